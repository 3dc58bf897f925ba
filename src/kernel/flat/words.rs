//! Reading and writing a flat board's words, with all that its edges and its padding call for.

use super::chunks::{Chunks, Mask};
use super::planes::{Cursor, combine, dead};
use crate::kernel::circuit::{Circuit, Neighbours, Window};
use crate::kernel::vector::{MAX_LANES, Vector};
use crate::word::{WORD, low_bits};

/// A board in the course of one generation. Where a field is known to the compiler, a loop does not
/// test it.
///
/// The unsafe methods have the contract of a [`Cursor`], for one at the same place in the masks as the
/// vector has in its row.
///
/// `SHORT` is the stride if that is one word or two, and otherwise 0. Each vector then holds whole rows,
/// so the scratch is never touched.
pub struct Words<'a, V, C, const SHORT: usize> {
    pub words: &'a mut [u64],
    pub chunks: Chunks,
    pub scratch: Cursor<V, C>,
    /// For short rows, the one below the last.
    pub below: V,
}

impl<V: Vector, C: Circuit, const SHORT: usize> Words<'_, V, C, SHORT> {
    /// How far beyond a vector its row is read. It is at most the stride, in whole vectors.
    #[inline(always)]
    pub fn reach(&self) -> usize {
        let around = if self.chunks.wraps { self.chunks.last / WORD } else { 0 };
        if SHORT != 0 { 0 } else { around.max(if V::MOVES_LANES { V::LANES } else { 1 }) }
    }

    /// What the circuit keeps of the vector that starts this many words above the board.
    #[inline(always)]
    pub unsafe fn row_above(&self, back: usize) -> C::Row<V> {
        let Chunks { wraps, end, period, .. } = self.chunks;
        // SAFETY: `back` is at most a stride in whole vectors, and a period is no shorter.
        unsafe {
            match wraps {
                false => dead::<V, C>(),
                true if SHORT != 0 => self.short_row(repeated(&self.words[end - SHORT..end])),
                true => self.outer_row(end.wrapping_sub(back), self.scratch.after(period - back)),
            }
        }
    }

    /// The same for any vector from the board's start on. Those of the first row must be asked for
    /// this way and in order, since a torus needs them again below the last.
    #[inline(always)]
    pub unsafe fn row(&self, at: usize, masks: Cursor<V, C>) -> C::Row<V> {
        let Chunks { wraps, end, stride, .. } = self.chunks;
        let count = end.saturating_sub(at);
        // SAFETY: the caller vouches for the masks, and short rows leave no gap before `end`. The first
        // row is read from less than a vector before it to a vector after it, within the scratch.
        unsafe {
            if SHORT != 0 {
                let cells = self.words.as_ptr().wrapping_add(at);
                return self.short_row(match count {
                    _ if count >= V::LANES => V::read(cells),
                    0 => self.below,
                    _ => first_lanes::<V>(count).select(V::read_first(cells, count), self.below),
                });
            }
            let own = if count == 0 { dead::<V, C>() } else { self.outer_row(at, masks) };
            let first = self.scratch.first_row();
            if wraps && at < stride {
                first.after(at).write(own);
            }
            let below = match wraps {
                _ if count >= V::LANES => return own,
                true => first.after(at.min(end + stride)).before(end).read(),
                false => dead::<V, C>(),
            };
            let is_own = first_lanes::<V>(count);
            combine::<V, C>(
                [own, below],
                #[inline(always)]
                |own, below| is_own.select(own, below),
            )
        }
    }

    /// The same for a vector that lies within the words together with its [`reach`](Words::reach).
    #[inline(always)]
    pub unsafe fn inner_row(&self, cells: *const u64, masks: Cursor<V, C>) -> C::Row<V> {
        // SAFETY: the caller vouches for the masks and the words.
        unsafe {
            match SHORT != 0 {
                true => self.short_row(V::read(cells)),
                false => self.masked_row(
                    #[inline(always)]
                    |by| V::read(cells.offset(by)),
                    masks,
                ),
            }
        }
    }

    #[inline(always)]
    unsafe fn outer_row(&self, at: usize, masks: Cursor<V, C>) -> C::Row<V> {
        // SAFETY: the caller vouches for the masks, and `load_within` checks the words.
        unsafe {
            self.masked_row(
                #[inline(always)]
                |by| V::load_within(self.words, at.wrapping_add_signed(by)),
                masks,
            )
        }
    }

    #[inline(always)]
    fn short_row(&self, centre: V) -> C::Row<V> {
        let (cells, last) = (centre.and(self.short_cells()), self.chunks.last % WORD);
        // Each row's first word in the place of its last, and the other way round.
        let (mut first, mut second) = (cells, cells);
        let (mut left, mut right) = (cells.shl(1), cells.shr(1));
        if SHORT == 2 {
            first = cells.lanes_up(cells).and(repeated(&[0, u64::MAX]));
            second = cells.lanes_down(cells).and(repeated(&[u64::MAX, 0]));
            (left, right) = (cells.left_neighbours(first), cells.right_neighbours(second));
        }
        if self.chunks.wraps {
            (left, right) = (left.or(second.shr(last)), right.or(first.shl(last)));
        }
        C::row(Neighbours { left, centre, right })
    }

    #[inline(always)]
    fn short_cells(&self) -> V {
        repeated(&[u64::MAX, low_bits(self.chunks.last % WORD + 1)][2 - SHORT..])
    }

    /// `read` gives the words at an offset from the vector.
    #[inline(always)]
    unsafe fn masked_row(&self, read: impl Fn(isize) -> V, masks: Cursor<V, C>) -> C::Row<V> {
        // SAFETY: the caller vouches for the masks.
        let [has_left, has_right] =
            unsafe { [masks.mask(Mask::HasLeft), masks.mask(Mask::HasRight)] };
        let (centre, last, lanes) = (read(0), self.chunks.last, V::LANES as isize);
        // A vector as wide as a cache line would cross one whenever it was read a word aside.
        let (before, after) = match V::MOVES_LANES {
            true => (centre.lanes_up(read(-lanes)), centre.lanes_down(read(lanes))),
            false => (read(-1), read(1)),
        };
        let Neighbours { mut left, mut right, .. } = Neighbours::between(before, centre, after);
        if self.chunks.wraps {
            let distance = (last / WORD) as isize;
            left = has_left.select(left, read(distance).shr(last % WORD));
            right = has_right.select(right, read(-distance).shl(last % WORD));
        } else {
            (left, right) = (left.and(has_left), right.and(has_right));
        }
        C::row(Neighbours { left, centre, right })
    }

    /// Replaces `count` words at `cells`, at least one and at most two vectors, with their next generation.
    #[inline(always)]
    pub unsafe fn write(
        &self,
        circuit: &C,
        (cells, count): (*mut u64, usize),
        rows: [[C::Row<V>; 3]; 2],
        masks: Cursor<V, C>,
    ) {
        // SAFETY: the caller vouches for the words, and no more than those are read.
        let (old, words) = unsafe {
            let old = match count.saturating_sub(V::LANES) {
                0 => [V::read_first(cells, count); 2],
                rest if rest < V::LANES => {
                    [V::read(cells), V::read_first(cells.add(V::LANES), rest)]
                }
                _ => [V::read(cells), V::read(cells.add(V::LANES))],
            };
            (old, core::slice::from_raw_parts_mut(cells, count))
        };
        let windows =
            [Window { rows: rows[0], cells: old[0] }, Window { rows: rows[1], cells: old[1] }];
        let mut new = circuit.next_of(windows);
        if self.chunks.has_padding {
            unroll!(vector in [0, 1] {
                let is_cell = match SHORT != 0 {
                    true => self.short_cells(),
                    // SAFETY: the caller vouches for the masks.
                    false => unsafe { masks.after(vector * V::LANES).mask(Mask::Cells) },
                };
                new[vector] = is_cell.select(new[vector], old[vector]);
            });
        }
        V::store_pair_within(new, words);
    }
}

/// All ones in so many lanes, which are fewer than a vector has.
#[inline(always)]
fn first_lanes<V: Vector>(count: usize) -> V {
    const ONES_THEN_ZEROS: &[u64] = [[u64::MAX; MAX_LANES], [0; _]].as_flattened();
    V::load(&ONES_THEN_ZEROS[MAX_LANES - count..])
}

/// A row of one word or two, again and again.
#[inline(always)]
pub fn repeated<V: Vector>(row: &[u64]) -> V {
    V::load(&core::array::from_fn::<_, MAX_LANES, _>(|lane| row[lane % row.len()]))
}
