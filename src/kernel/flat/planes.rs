//! Reading and writing the scratch of a flat board.

use core::marker::PhantomData;

use super::chunks::{MASKS, Mask, most_stride, plane_len, scratch_words};
use crate::kernel::circuit::{Circuit, Neighbours};
use crate::kernel::vector::Vector;

/// Points at one word of a chunk, in every mask and plane at once.
///
/// The unsafe methods share one contract: the vector at each cursor lies within the room that
/// [`chunks`](super::chunks) describes, and for a mask, within the chunk and two of the longest
/// rows below it.
pub struct Cursor<V, C>(*mut u64, PhantomData<(V, C)>);

impl<V, C> Copy for Cursor<V, C> {}

impl<V, C> Clone for Cursor<V, C> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<V: Vector, C: Circuit> Cursor<V, C> {
    const PLANES: usize = size_of::<C::Row<V>>() / size_of::<V>();

    /// For a board that has no masks. It must not be read.
    pub const NOWHERE: Self = Cursor(core::ptr::null_mut(), PhantomData);

    /// At the start of the chunk.
    #[inline(always)]
    pub fn new(scratch: &mut [u64]) -> Self {
        Cursor(scratch[..scratch_words(V::LANES, Self::PLANES)].as_mut_ptr(), PhantomData)
    }

    #[inline(always)]
    pub fn after(self, words: usize) -> Self {
        Cursor(self.0.wrapping_add(words), PhantomData)
    }

    #[inline(always)]
    pub fn before(self, words: usize) -> Self {
        Cursor(self.0.wrapping_sub(words), PhantomData)
    }

    #[inline(always)]
    pub fn next_pair(self) -> Self {
        Cursor(next_pair::<V>(self.0), PhantomData)
    }

    /// From the start of the chunk to that of the first row.
    #[inline(always)]
    pub fn first_row(self) -> Self {
        self.before(2 * most_stride(V::LANES))
    }

    #[inline(always)]
    fn in_plane(self, plane: usize) -> *mut u64 {
        let start = (MASKS.len() + plane) * plane_len(V::LANES);
        self.0.wrapping_add(start + 2 * most_stride(V::LANES))
    }

    #[inline(always)]
    pub unsafe fn mask(self, mask: Mask) -> V {
        // SAFETY: the caller keeps the cursor within the words that a mask covers.
        unsafe { V::read(self.0.add(mask as usize * plane_len(V::LANES))) }
    }

    #[inline(always)]
    pub unsafe fn write(self, mut row: C::Row<V>) {
        for (plane, vector) in vectors_of::<V, C>(&mut row).iter().enumerate() {
            // SAFETY: the caller keeps the cursor within the room that each plane has.
            unsafe { vector.write(self.in_plane(plane)) };
        }
    }

    #[inline(always)]
    pub unsafe fn read(self) -> C::Row<V> {
        let mut row = dead::<V, C>();
        for (plane, vector) in vectors_of::<V, C>(&mut row).iter_mut().enumerate() {
            // SAFETY: the caller keeps the cursor within the room that each plane has.
            *vector = unsafe { V::read(self.in_plane(plane)) };
        }
        row
    }
}

/// Makes one row of two, plane by plane.
#[inline(always)]
pub fn combine<V: Vector, C: Circuit>(
    [mut a, mut b]: [C::Row<V>; 2],
    of: impl Fn(V, V) -> V,
) -> C::Row<V> {
    const { assert!(Cursor::<V, C>::PLANES <= 4) };
    let (planes, others) = (vectors_of::<V, C>(&mut a), vectors_of::<V, C>(&mut b));
    unroll!(plane in [0, 1, 2, 3] { if plane < planes.len() {
        planes[plane] = of(planes[plane], others[plane]);
    }});
    a
}

/// What a circuit keeps of a row, as one vector for each plane.
#[inline(always)]
fn vectors_of<V: Vector, C: Circuit>(row: &mut C::Row<V>) -> &mut [V] {
    // SAFETY: a row is laid out as an array of vectors, by the contract of `Circuit`.
    unsafe { core::slice::from_raw_parts_mut((&raw mut *row).cast(), Cursor::<V, C>::PLANES) }
}

#[inline(always)]
pub fn dead<V: Vector, C: Circuit>() -> C::Row<V> {
    let cells = V::splat(0);
    C::row(Neighbours { left: cells, centre: cells, right: cells })
}

/// Moves a pointer on by two vectors, where the compiler cannot see it. It would otherwise keep one
/// index for all of a loop's pointers, and Intel's CPUs split an indexed instruction in two.
#[inline(always)]
pub fn next_pair<V: Vector>(words: *mut u64) -> *mut u64 {
    #[allow(unused_mut)]
    let mut words = words.wrapping_add(2 * V::LANES);
    #[cfg(all(target_arch = "x86_64", not(miri)))]
    #[allow(clippy::pointers_in_nomem_asm_block, reason = "nothing is read through it")]
    // SAFETY: the assembly is empty, so it changes nothing.
    unsafe {
        core::arch::asm!("/* {} */", inout(reg) words, options(pure, nomem, nostack, preserves_flags));
    }
    words
}
