//! The allocator of boards and rolling buffers.
#![allow(unsafe_code)]

use core::alloc::Layout;
use core::fmt;

use alloc::boxed::Box;

use crate::error::Error;
use crate::memory::advise_huge_pages;

/// Words in a cache line, and in the widest vector.
pub(crate) const LINE: usize = 8;

/// The storage of a [`Board`](crate::Board) that owns its cells: words that start on a cache
/// line, in huge pages where the system has them.
///
/// ```
/// let board: lifebits::Board<lifebits::Owned> = lifebits::Board::new(8, 8)?;
/// # Ok::<(), lifebits::Error>(())
/// ```
#[derive(Default)]
pub struct Owned {
    /// Asking the allocator for the alignment would make it write every page to zero it. So this
    /// is a line longer than needed, and the words in use begin at `start`.
    block: Box<[u64]>,
    start: usize,
    len: usize,
}

impl Owned {
    pub(crate) fn zeroed(len: usize) -> Result<Owned, Error> {
        let refused = || Error::OutOfMemory { bytes: len.saturating_mul(size_of::<u64>()) };
        let padded = len.checked_add(LINE).ok_or_else(refused)?;
        let layout = Layout::array::<u64>(padded).map_err(|_| refused())?;
        // SAFETY: the layout is at least a line long, so it is not empty.
        let first = unsafe { alloc::alloc::alloc_zeroed(layout) }.cast::<u64>();
        if first.is_null() {
            return Err(refused());
        }
        // SAFETY: the global allocator gave this block the layout of `padded` words, all zero.
        let block = unsafe { Box::from_raw(core::ptr::slice_from_raw_parts_mut(first, padded)) };
        advise_huge_pages(block.as_ptr(), padded);
        Ok(Owned { block, start: first.align_offset(size_of::<[u64; LINE]>()), len })
    }

    /// Makes room for at least `len` words. The contents may be lost.
    pub(crate) fn grow(&mut self, len: usize) -> Result<(), Error> {
        if self.len < len {
            *self = Owned::zeroed(len)?;
        }
        Ok(())
    }
}

impl AsRef<[u64]> for Owned {
    #[inline]
    fn as_ref(&self) -> &[u64] {
        &self.block[self.start..][..self.len]
    }
}

impl AsMut<[u64]> for Owned {
    #[inline]
    fn as_mut(&mut self) -> &mut [u64] {
        &mut self.block[self.start..][..self.len]
    }
}

impl Clone for Owned {
    fn clone(&self) -> Self {
        let mut copy = Owned::zeroed(self.len).unwrap_or_else(|error| panic!("{error}"));
        copy.as_mut().copy_from_slice(self.as_ref());
        copy
    }
}

impl fmt::Debug for Owned {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Owned({} words)", self.len)
    }
}
