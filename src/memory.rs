//! Asking for memory without aborting, and hints that make it quicker to reach.
#![allow(unsafe_code)]

use core::hash::Hash;

use alloc::boxed::Box;
use alloc::vec::Vec;

use hashbrown::HashMap;

use crate::error::Error;

/// The error for a list of this many items that the system has refused.
pub fn refusal<T>(count: usize) -> Error {
    Error::OutOfMemory { bytes: count.saturating_mul(size_of::<T>()) }
}

/// Makes room for `more` items.
pub fn reserve<T>(list: &mut Vec<T>, more: usize) -> Result<(), Error> {
    list.try_reserve(more).map_err(|_| refusal::<T>(list.len().saturating_add(more)))
}

/// Makes room for just `capacity` items in all, which must be no fewer than it has.
pub fn reserve_exact<T>(list: &mut Vec<T>, capacity: usize) -> Result<(), Error> {
    list.try_reserve_exact(capacity - list.len()).map_err(|_| refusal::<T>(capacity))
}

/// `vec![0; len]`.
pub fn zeros<T: Clone + Default>(len: usize) -> Result<Vec<T>, Error> {
    let mut list = Vec::new();
    reserve_exact(&mut list, len)?;
    list.resize(len, T::default());
    Ok(list)
}

/// `Box::new`, for where memory may just have run out.
pub fn boxed<T>(value: T) -> Result<Box<T>, Error> {
    let mut list = Vec::new();
    reserve_exact(&mut list, 1)?;
    list.push(value);
    // SAFETY: a slice of one item is laid out as that item.
    Ok(unsafe { Box::from_raw(Box::into_raw(list.into_boxed_slice()).cast()) })
}

/// Makes room for one more entry.
#[inline]
pub fn reserve_in_map<K: Eq + Hash, V>(map: &mut HashMap<K, V>) -> Result<(), Error> {
    map.try_reserve(1).map_err(|_| refusal::<(K, V)>(2 * map.len()))
}

/// The same, unless the map would then take more than `room` bytes. Returns whether it has.
#[inline]
pub fn reserve_in_map_within<K: Eq + Hash, V>(
    map: &mut HashMap<K, V>,
    room: usize,
) -> Result<bool, Error> {
    // While it grows, the old table lies beside one of twice the size.
    let grown = || (3 * map.allocation_size()).max(5 * size_of::<(K, V)>() + 32);
    if map.len() == map.capacity() && grown() > room {
        return Ok(false);
    }
    reserve_in_map(map).map(|()| true)
}

/// Asks for huge pages under `count` items. Large boards and tables touch more small pages than
/// the TLB holds.
#[cfg(all(target_os = "linux", feature = "std"))]
pub fn advise_huge_pages<T>(first: *const T, count: usize) {
    const HUGE_PAGE: usize = 2 << 20;
    let bytes = count * size_of::<T>();
    if bytes >= HUGE_PAGE {
        // SAFETY: neither call reads or changes any contents. If the system declines the advice,
        // small pages still work.
        unsafe {
            // Advice on a part would split the block's mapping, and growing it would take a copy.
            let before = first.addr() % libc::sysconf(libc::_SC_PAGESIZE) as usize;
            let page = first.wrapping_byte_sub(before).cast_mut();
            libc::madvise(page.cast(), before + bytes, libc::MADV_HUGEPAGE);
        }
    }
}

#[cfg(not(all(target_os = "linux", feature = "std")))]
pub fn advise_huge_pages<T>(_first: *const T, _count: usize) {}

/// Starts to fetch the cache line at any address, valid or not.
#[inline(always)]
pub fn prefetch<T>(_address: *const T) {
    #[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
    // SAFETY: a prefetch never faults, and the build has SSE.
    unsafe {
        use core::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
        _mm_prefetch::<_MM_HINT_T0>(_address.cast());
    }
    #[cfg(target_arch = "aarch64")]
    // SAFETY: a prefetch never faults, and changes no register or memory.
    unsafe {
        core::arch::asm!("prfm pldl1keep, [{}]", in(reg) _address, options(nostack, readonly, preserves_flags));
    }
}
