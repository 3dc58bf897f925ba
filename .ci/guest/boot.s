# A boot sector that runs a static Linux program on a bare Bochs machine, which saves emulating a
# kernel's start. The program's ELF file follows it on the disk. Memory is mapped one to one and
# starts as zeros, and everything runs in ring 0.

        .intel_syntax noprefix

        PAGE_TABLES = 0x10000
        STACK_TOP   = 0x2000000         # far above the program, which is linked at 2 or 4 MiB
        ELF_FILE    = 0x2000000
        HEAP        = 0x3000000
        # PROGRAM_SECTORS comes from the command line.

        .code16
        cli
        xor     ax, ax
        mov     ds, ax
        mov     al, 2                   # open the A20 gate
        out     0x92, al

        # Map the first GiB with 2 MiB pages.
        push    PAGE_TABLES >> 4
        pop     es
        mov     dword ptr es:[0], PAGE_TABLES + 0x1003
        mov     dword ptr es:[0x1000], PAGE_TABLES + 0x2003
        mov     di, 0x2000
        mov     eax, 0x83
1:      mov     es:[di], eax
        add     eax, 0x200000
        add     di, 8
        cmp     di, 0x3000
        jb      1b
        mov     eax, PAGE_TABLES
        mov     cr3, eax

        mov     eax, 0x50620            # PAE, OSFXSR, OSXMMEXCPT, FSGSBASE, OSXSAVE
        mov     cr4, eax
        mov     ecx, 0xc0000080         # EFER: long mode, syscall
        mov     eax, 0x101
        xor     edx, edx
        wrmsr
        lgdt    gdt_pointer
        mov     eax, 0x80000023         # paging, native FPU, protection
        mov     cr0, eax
        ljmp    8, offset long_mode

        .code64
long_mode:
        xor     ecx, ecx                # XCR0: the registers of x87, SSE, AVX and AVX-512
        mov     eax, 0xe7
        xsetbv
        mov     ecx, 0xc0000082         # LSTAR: where `syscall` goes
        mov     eax, offset system_call
        wrmsr

        # Read the file from the first ATA disk, a sector at a time.
        mov     edi, ELF_FILE
        mov     ebx, 1
1:      mov     dx, 0x1f2
        mov     eax, ebx                # the bytes for ports 0x1f2 to 0x1f7: count, LBA, drive, READ
        shl     eax, 8
        mov     rcx, 0x20e000000001
        or      rax, rcx
2:      out     dx, al
        shr     rax, 8
        jz      3f
        inc     edx
        jmp     2b
3:      in      al, dx
        test    al, 0x80                # busy
        jnz     3b
        mov     dx, 0x1f0
        mov     ecx, 256
        rep insw
        inc     ebx
        cmp     ebx, PROGRAM_SECTORS
        jbe     1b

        # Copy each loadable segment into place.
        mov     ebp, ELF_FILE
        mov     ebx, [rbp + 32]         # e_phoff
        add     ebx, ebp
        movzx   edx, word ptr [rbp + 56] # e_phnum
        mov     esp, STACK_TOP
        push    0                       # the auxiliary vector, from its end
        push    0
        push    rbp
        push    25                      # AT_RANDOM
        push    0x1000
        push    6                       # AT_PAGESZ
        push    rdx
        push    5                       # AT_PHNUM
        push    rbx
        push    3                       # AT_PHDR
1:      cmp     dword ptr [rbx], 1      # PT_LOAD
        jne     2f
        mov     esi, [rbx + 8]          # p_offset
        add     esi, ebp
        mov     edi, [rbx + 16]         # p_vaddr
        mov     ecx, [rbx + 32]         # p_filesz
        rep movsb
2:      add     ebx, 56
        dec     edx
        jnz     1b

        push    rdx                     # no environment and no arguments
        push    rdx
        push    rdx
        jmp     [rbp + 24]              # e_entry

# The calls that the C library cannot do without. It must not touch the stack, for the red zone.
system_call:
        cmp     eax, 1
        je      write
        cmp     eax, 12
        je      brk
        cmp     eax, 158
        je      arch_prctl
        cmp     eax, 10                 # mprotect
        je      succeed
        cmp     eax, 231
        je      exit_group
        cmp     eax, 234                # tgkill, from abort, which would go on to halt for ever
        je      exit_group
        mov     rax, -38                # ENOSYS
        jmp     rcx

write:  xor     eax, eax
1:      cmp     rax, rdx
        je      return
        mov     r11, rax
        mov     al, [rsi + r11]
        out     0xe9, al                # Bochs prints this port
        lea     rax, [r11 + 1]
        jmp     1b

# The heap never shrinks, because malloc takes new memory to be zeros.
brk:    mov     eax, [heap_end]
        cmp     edi, eax
        cmova   eax, edi
        mov     [heap_end], eax
return: jmp     rcx

arch_prctl:
        cmp     edi, 0x1002             # ARCH_SET_FS
        jne     succeed
        wrfsbase rsi
succeed:
        xor     eax, eax
        jmp     rcx

# No exception has a handler, so any ends the emulation.
exit_group:
        ud2

heap_end:
        .long   HEAP
gdt:    .quad   0, 0x00209a0000000000
gdt_pointer:
        .word   15
        .long   gdt

        .org    510
        .word   0xaa55
