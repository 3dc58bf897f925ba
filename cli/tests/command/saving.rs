//! Outputs: their formats, what they lose, and that no file is ever half written.

use crate::{Folder, GLIDER, Outcome};

#[test]
fn saving_and_carrying_on_equals_one_run() {
    let folder = Folder::new();
    for (world, names) in [
        (
            "--soup 131x70 --edges torus --rule B36/S23",
            &["a.rle", "a.pbm", "a.RLE.gz", "a.pbm.gz"][..],
        ),
        ("--soup 9x9 --size 201x90", &["a.rle", "a.pbm"]),
        ("--soup 40x40 --edges unbounded --rule B36/S23", &["a.rle", "a"]),
    ] {
        let whole = folder.succeed(&format!("run {world} -g 100 -o -"));
        for name in names {
            folder.succeed(&format!("run {world} -g 37 -o {name}"));
            assert_eq!(folder.read(name).starts_with(b"\x1f\x8b"), name.ends_with(".gz"));
            folder.succeed(&format!("run {name} -g 13 -o {name}"));
            assert_eq!(folder.succeed(&format!("run {name} -g 50 -o -")), whole, "{world} {name}");
        }
    }
}

#[test]
fn the_format_is_the_flag_or_else_the_extension() {
    let folder = Folder::new();
    for (output, start) in [
        ("a.cells", "!Name: Glider\n.O.\n"),
        ("a.lif", "#Life 1.06\n"),
        ("a.txt --format life106", "#Life 1.06\n"),
        ("a.cells --format rle", "#CXRLE Pos=0,0 Gen=0\n#N Glider\n"),
    ] {
        assert_eq!(folder.run(&format!("run glider.rle -g 0 -o {output}")).status, Some(0));
        assert!(folder.text(output.split(' ').next().unwrap()).starts_with(start), "{output}");
    }
}

#[test]
fn a_lossy_export_says_once_what_it_leaves_out() {
    let folder = Folder::new();
    folder.write("wide", "x = 0, y = 0\no4999999999bo!");
    folder.write("nearly.rle", "#CXRLE Pos=2147483640,0\nbo$2bo$3o!");
    for (line, lost) in [
        (
            "--soup 20x9 --edges torus --rule B36/S23 -g 0 -o a.cells",
            &["rule (B36/S23)", "edges (torus, 20x9)"][..],
        ),
        ("--soup 20x9 --edges torus -g 5 -o a.json", &["edges (torus", "the generation"]),
        ("--soup 20x9 --edges unbounded -g 5 -o a.pbm", &["edges (unbounded)"]),
        ("glider.rle -g 0 -o a.lif", &["comments"]),
        ("wide -g 0 -o a.rle", &["32 bits; macrocell"]),
        ("wide -g 0 -o a.mc", &[]),
        ("nearly.rle -g 100 -o a.rle", &["32 bits; macrocell"]),
    ] {
        let Outcome { status, stderr, .. } = folder.run(&format!("run {line}"));
        assert_eq!((status, stderr.lines().count()), (Some(0), lost.len()), "{stderr}");
        for (warning, words) in stderr.lines().zip(lost) {
            assert!(warning.starts_with("warning: a.") && warning.contains(words), "{stderr}");
        }
    }
}

#[test]
fn a_lossy_file_never_replaces_its_input() {
    let folder = Folder::new();
    let files: [(_, &[u8], _, _); 13] = [
        ("a.lif", b"#Life 1.06\n#R 23/36\n0 0\n", "", "the rule"),
        ("a.lif", b"#Life 1.05\n#D a note\n***\n", "", "comments"),
        ("a.rle", b"x = 3, y = 1\n3o!\nx = 2, y = 2\n2o$2o!\n", "", "other patterns"),
        ("a.rle", b"My notes\nx = 3, y = 1\n3o!\n", "", "text above"),
        ("a.rle", b"#C caf\xe9\n3o!\n", "", "UTF-8"),
        ("a.rle", b"x = 2, y = 1, rule = LifeHistory\nBC!\n", "", "states"),
        ("a.rle", GLIDER.as_bytes(), "--format cells", "generation"),
        ("a.rle", GLIDER.as_bytes(), "--format png", "picture"),
        ("a.json", br#"{"author": "me", "cells": [[1,1,1]]}"#, "", "leaves out"),
        ("a.json", b"[[1,1,1]]", "--edges torus", "the edges"),
        ("a.csv", b"a,b,c\n1,1,1\n", "", "leaves out"),
        ("a.cells", b"OOO\n", "--rule B2/S", "the rule"),
        ("a.cells", b"!Rule: B03/S23\nOOO\n", "", "generation"),
    ];
    for (name, contents, flags, words) in files {
        folder.write(name, contents);
        let outcome = folder.run(&format!("run {name} -g 1e18 -o ./{name} {flags}"));
        let error = outcome.stderr.lines().last().unwrap();
        assert!(error.contains("it is the input") && error.contains(words), "{error}");
        assert_eq!((outcome.status, &folder.read(name)[..]), (Some(1), contents));
    }
    for (name, before, after) in [
        ("a.cells", "!Rule: HighLife\nOOO\n", "!Rule: HighLife\nO\nO\nO\n"),
        ("a.json", "[[1,1,1]]", "[[0,1,0]]\n"),
    ] {
        folder.write(name, before);
        folder.succeed(&format!("run {name} -o {name}"));
        assert_eq!(folder.text(name), after);
    }
}

#[test]
fn an_output_that_cannot_be_written_is_found_before_an_endless_run() {
    let folder = Folder::new();
    std::fs::create_dir(folder.path("folder.rle")).unwrap();
    let long_name = "n".repeat(300);
    for output in ["missing/a.rle", "folder.rle", "glider.rle/a.rle", "new.rle/", &long_name] {
        folder.fail(&format!("run --soup 64x64 -g 1e18 -o {output}"), 1, "cannot write");
    }
    folder.fail("run glider.rle --size 40000x40000 -g 1e18 -o a.cells", 1, "limit of 1 GiB");
    folder.fail("run --soup 64x64 -g 1e18 -o a.png --scale 1000", 1, "limit");
    assert_eq!(folder.names(), ["folder.rle", "glider.rle"]);
}

#[test]
fn a_failed_run_leaves_the_old_output() {
    let folder = Folder::new();
    folder.write("bad", "x = 1, y = 1\n?!");
    folder.fail("run bad -o glider.rle", 1, "bad: line 2, column 1");
    assert_eq!(folder.text("glider.rle"), GLIDER);
    assert_eq!(folder.names(), ["bad", "glider.rle"]);
}

#[cfg(unix)]
mod unix {
    use std::fs::{self, Permissions};
    use std::io::Read;
    use std::os::unix::fs::{FileTypeExt, PermissionsExt, symlink};
    use std::process::Stdio;

    use crate::{Folder, GLIDER, Outcome};

    #[test]
    fn a_write_that_runs_out_of_room_leaves_the_input_whole() {
        let folder = Folder::new();
        folder.succeed("run --soup 500x500 -o soup.rle");
        let before = folder.read("soup.rle");
        let outcome = folder.shell(r#"ulimit -f 8; "$0" run soup.rle -o soup.rle"#);
        assert!(
            outcome.status == Some(1) && outcome.stderr.contains("cannot write"),
            "{outcome:?}"
        );
        assert!(folder.read("soup.rle") == before);
        assert_eq!(folder.names(), ["glider.rle", "soup.rle"]);
    }

    #[test]
    fn links_and_permissions_are_kept() {
        let folder = Folder::new();
        let mode = |name| fs::metadata(folder.path(name)).unwrap().permissions().mode() & 0o777;
        let usual_mode = mode("glider.rle");
        fs::set_permissions(folder.path("glider.rle"), Permissions::from_mode(0o640)).unwrap();
        symlink("glider.rle", folder.path("link.rle")).unwrap();
        symlink("new.rle", folder.path("dangling.rle")).unwrap();
        folder.succeed("run link.rle -o link.rle");
        folder.succeed("run link.rle -o dangling.rle");
        assert!(folder.path("link.rle").is_symlink() && folder.path("dangling.rle").is_symlink());
        assert!(folder.text("new.rle").contains("Gen=2"));
        assert_eq!((mode("glider.rle"), mode("new.rle")), (0o640, usual_mode));
    }

    /// Where no mode can be changed, the saved file shows the one with which its draft was created.
    #[cfg(target_os = "linux")]
    #[test]
    #[allow(unsafe_code)]
    fn a_draft_is_private_from_the_start() {
        use std::os::unix::process::CommandExt;

        use libc::{BPF_ABS, BPF_JEQ, BPF_JMP, BPF_LD, BPF_RET, BPF_W};

        let line = |code: u32, k, jf| libc::sock_filter { code: code as u16, jt: 0, jf, k };
        let mut refuse_fchmod = [
            line(BPF_LD | BPF_W | BPF_ABS, 0, 0),
            line(BPF_JMP | BPF_JEQ, libc::SYS_fchmod as u32, 1),
            line(BPF_RET, libc::SECCOMP_RET_ERRNO | libc::EPERM as u32, 0),
            line(BPF_RET, libc::SECCOMP_RET_ALLOW, 0),
        ];
        let folder = Folder::new();
        let mut command = folder.command("run glider.rle -o glider.rle");
        // SAFETY: these calls are allowed between `fork` and `exec`, and the filter outlives them.
        unsafe {
            command.pre_exec(move || {
                let program = libc::sock_fprog { len: 4, filter: refuse_fchmod.as_mut_ptr() };
                libc::umask(0);
                libc::prctl(libc::PR_SET_NO_NEW_PRIVS, 1_u64, 0_u64, 0_u64, 0_u64);
                match libc::prctl(libc::PR_SET_SECCOMP, libc::SECCOMP_MODE_FILTER, &program) {
                    0 => Ok(()),
                    _ => Err(std::io::Error::last_os_error()),
                }
            })
        };
        // The second would be kept if the filter let the change of mode through.
        for mode in [0o600, 0o700] {
            fs::set_permissions(folder.path("glider.rle"), Permissions::from_mode(mode)).unwrap();
            assert!(command.status().unwrap().success());
            let saved = fs::metadata(folder.path("glider.rle")).unwrap();
            assert_eq!(saved.permissions().mode() & 0o777, 0o600);
        }
    }

    #[cfg(target_os = "linux")]
    #[test]
    fn an_acl_is_kept_and_none_is_gained() {
        use rustix::fs::{XattrFlags, getxattr, setxattr};

        // A version, and then the rights of the owner, user 1234, the group, the mask and others.
        let mut acl = 2_u32.to_le_bytes().to_vec();
        for (tag, rights, user) in [(1, 6, !0), (2, 6, 1234), (4, 0, !0), (16, 6, !0), (32, 0, !0)]
        {
            acl.extend([tag | rights << 16, user].map(u32::to_le_bytes).concat());
        }
        let (folder, access) = (Folder::new(), "system.posix_acl_access");
        let set =
            |name, kind| setxattr(folder.path(name), kind, &acl, XattrFlags::empty()).unwrap();
        let get = |name| {
            let mut found = [0_u8; 100];
            let length = getxattr(folder.path(name), access, &mut found).ok()?;
            Some(found[..length].to_vec())
        };
        folder.write("plain.rle", GLIDER);
        set("glider.rle", access);
        folder.succeed("run glider.rle -o glider.rle");
        set(".", "system.posix_acl_default");
        folder.succeed("run plain.rle -o plain.rle");
        assert_eq!((get("glider.rle"), get("plain.rle")), (Some(acl), None));
    }

    #[test]
    fn a_pipe_or_a_descriptor_is_written_to_and_not_replaced() {
        let folder = Folder::new();
        let expected = folder.succeed("run glider.rle -o -");
        let piped = folder.shell(r#"mkfifo pipe; "$0" run glider.rle -o pipe & cat pipe; wait"#);
        assert_eq!(piped.stdout, expected);
        assert!(fs::metadata(folder.path("pipe")).unwrap().file_type().is_fifo());
        folder.shell(r#""$0" run glider.rle -o /dev/fd/3 3>> glider.rle"#);
        assert_eq!(folder.text("glider.rle"), format!("{GLIDER}{expected}"));
    }

    #[test]
    fn a_closed_pipe_ends_quietly() {
        let folder = Folder::new();
        for format in ["rle", "json", "png", "gif"] {
            let mut command =
                folder.command(&format!("run --soup 1000x1000 -g 0 -o - --format {format}"));
            let mut child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
            child.stdout.take().unwrap().read_exact(&mut [0]).unwrap();
            let outcome = Outcome::from(child.wait_with_output().unwrap());
            assert_eq!((outcome.status, &outcome.stderr[..]), (Some(0), ""), "{format}");
        }
    }

    #[cfg(target_os = "linux")]
    #[test]
    fn a_descriptor_is_appended_to_under_any_of_its_names() {
        let folder = Folder::new();
        let expected = folder.succeed("run glider.rle -o -");
        symlink("/proc/self/fd/1", folder.path("link")).unwrap();
        for path in ["/proc/self/fd/1", "/proc/thread-self/fd/1", "/dev/./stdout", "link"] {
            folder.write("old.rle", GLIDER);
            folder.shell(&format!(r#""$0" run glider.rle -o {path} >> old.rle"#));
            assert_eq!(folder.text("old.rle"), format!("{GLIDER}{expected}"), "{path}");
        }
        folder.succeed("run glider.rle -o /proc/self/cwd/old.rle");
        assert_eq!(folder.text("old.rle"), expected);
    }

    #[test]
    fn the_input_is_known_through_a_link_or_standard_input() {
        let folder = Folder::new();
        folder.write("two.rle", "x = 1, y = 1\no!\n2o$2o!\n");
        symlink("two.rle", folder.path("link.rle")).unwrap();
        let mut lines = vec!["link.rle -o two.rle", "two.rle -o link.rle"];
        lines.extend(cfg!(target_os = "linux").then_some("- -o two.rle < two.rle"));
        for line in lines {
            assert!(
                folder.shell(&format!(r#""$0" run {line}"#)).stderr.contains("it is the input")
            );
        }
        assert_eq!(folder.text("two.rle"), "x = 1, y = 1\no!\n2o$2o!\n");
    }
}
