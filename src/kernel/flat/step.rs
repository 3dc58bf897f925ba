//! One generation of a flat board.

use super::chunks::{Chunks, Mask, most_chunk_words, most_stride};
use super::planes::{Cursor, next_pair};
use super::single;
use crate::kernel::circuit::{Circuit, Job, Length, Neighbours, Window};
use crate::kernel::vector::Vector;
use crate::word::WORD;

/// Advances a whole board by one generation.
pub struct Flat<'a> {
    pub words: &'a mut [u64],
    pub chunks: &'a Chunks,
    /// Starts on a cache line, and has the masks.
    pub scratch: &'a mut [u64],
}

impl Job for Flat<'_> {
    const SHIFTS_ACROSS_WORDS: bool = true;

    #[inline(always)]
    fn run<V: Vector, C: Circuit>(self, circuit: &C) {
        let Flat { words, chunks, scratch } = self;
        let Chunks { lanes, stride, last, wraps, has_padding, end, chunk: most, .. } = *chunks;
        assert!(lanes == V::LANES);
        let words = &mut words[..chunks.words];
        if stride == 1 {
            return match (wraps, has_padding) {
                (false, false) if const { is_short::<C>() } => {
                    single::advance::<V, C, false, false>(circuit, words, last)
                }
                (true, false) if const { is_short::<C>() } => {
                    single::advance::<V, C, true, false>(circuit, words, last)
                }
                (false, _) => single::advance::<V, C, false, true>(circuit, words, last),
                (true, _) => single::advance::<V, C, true, true>(circuit, words, last),
            };
        }
        let chunk = Cursor::<V, C>::new(scratch);
        let first = chunk.after(most_chunk_words(V::LANES) + most_stride(V::LANES));
        let margin = (stride + V::LANES - 1) & !(V::LANES - 1);
        // SAFETY: `Chunks::new` keeps a chunk and the stride within what a plane has room for, and
        // each chunk starts within the words.
        unsafe {
            if wraps {
                BoardWords::<true> { words, last }.take_in_row(end - stride, stride, chunk);
            } else {
                chunk.before(margin).write_row(None, stride);
            }
            let mut start = 0;
            loop {
                let rest = end - start;
                let (taken, is_last) = (rest.min(most + stride), rest <= most);
                if wraps {
                    BoardWords::<true> { words, last }.take_in(start, taken, chunk);
                    if start == 0 {
                        if is_last { chunk.after(rest) } else { first }
                            .write_row(Some(chunk), stride);
                    } else if is_last {
                        chunk.after(rest).write_row(Some(first), stride);
                    }
                } else {
                    BoardWords::<false> { words, last }.take_in(start, taken, chunk);
                    if is_last {
                        chunk.after(rest).write_row(None, stride);
                    }
                }
                let stop = if is_last { words.len() } else { start + most };
                let rows = [chunk.before(stride), chunk, chunk.after(stride)];
                write_out(circuit, words.get_unchecked_mut(start..stop), has_padding, rows);
                if is_last {
                    return;
                }
                chunk.before(margin).write_row(Some(chunk.after(most - margin)), stride);
                start = stop;
            }
        }
    }
}

/// Whether the circuit gains enough from a loop of its own for rows without padding.
const fn is_short<C: Circuit>() -> bool {
    matches!(C::LENGTH, Length::Short)
}

/// A board's words. `WRAPS` is whether opposite edges meet. The unsafe methods have the contract of
/// a [`Cursor`].
#[derive(Clone, Copy)]
struct BoardWords<'a, const WRAPS: bool> {
    words: &'a [u64],
    /// A row's last cell.
    last: usize,
}

impl<const WRAPS: bool> BoardWords<'_, WRAPS> {
    /// Keeps the row that starts at `start` as the one above the chunk.
    #[inline(always)]
    unsafe fn take_in_row<V: Vector, C: Circuit>(
        self,
        start: usize,
        stride: usize,
        chunk: Cursor<V, C>,
    ) {
        let mut at = 0;
        while at < stride {
            // SAFETY: each plane has room for a row above the chunk, and the masks cover its first.
            unsafe {
                chunk.after(at).before(stride).write(self.outer_row(start + at, chunk.after(at)))
            };
            at += V::LANES;
        }
    }

    /// Keeps `count` words from `start` on, where a chunk starts.
    #[inline(always)]
    unsafe fn take_in<V: Vector, C: Circuit>(
        self,
        start: usize,
        count: usize,
        chunk: Cursor<V, C>,
    ) {
        let BoardWords { words, last } = self;
        // How far beyond a vector its neighbours lie.
        let reach = if WRAPS { last / WORD } else { 1 };
        let inner_end = words.len().saturating_sub(start + reach).min(count + V::LANES - 1);
        // SAFETY: the inner loop reads no farther than `reach` on either side of its pair of
        // vectors, and its two bounds keep that within the words. A row has two words or more.
        unsafe {
            let mut at = 0;
            loop {
                if start + at >= reach {
                    let len = inner_end.saturating_sub(at) & !(2 * V::LANES - 1);
                    let mut cells = words.as_ptr().wrapping_add(start + at).cast_mut();
                    let (mut to, cells_end) = (chunk.after(at), cells.wrapping_add(len));
                    while cells != cells_end {
                        unroll!(vector in [0, V::LANES] {
                            let (cells, to) = (cells.add(vector), to.after(vector));
                            to.write(self.row(#[inline(always)] |offset| V::read(cells.offset(offset)), to));
                        });
                        (cells, to) = (next_pair::<V>(cells), to.next_pair());
                    }
                    at += len;
                }
                if at >= count {
                    return;
                }
                chunk.after(at).write(self.outer_row(start + at, chunk.after(at)));
                at += V::LANES;
                if at >= count {
                    return;
                }
            }
        }
    }

    /// [`row`](BoardWords::row) for the vector at `index`, which may reach past the words.
    #[inline(always)]
    unsafe fn outer_row<V: Vector, C: Circuit>(
        self,
        index: usize,
        masks: Cursor<V, C>,
    ) -> C::Row<V> {
        // SAFETY: the caller keeps `masks` within the masks, and `load_within` checks the words.
        unsafe {
            self.row(
                #[inline(always)]
                |offset| V::load_within(self.words, index.wrapping_add_signed(offset)),
                masks,
            )
        }
    }

    /// What the circuit keeps of a vector, given a way to read the words at an offset from it.
    #[inline(always)]
    unsafe fn row<V: Vector, C: Circuit>(
        self,
        read: impl Fn(isize) -> V,
        masks: Cursor<V, C>,
    ) -> C::Row<V> {
        // SAFETY: the caller keeps `masks` within the chunk and the row below it.
        let [has_left, has_right] =
            unsafe { [masks.mask(Mask::HasLeft), masks.mask(Mask::HasRight)] };
        let (centre, last) = (read(0), self.last);
        let Neighbours { mut left, mut right, .. } = Neighbours::between(read(-1), centre, read(1));
        if WRAPS {
            let distance = (last / WORD) as isize;
            left = has_left.select(left, read(distance).shr(last % WORD));
            right = has_right.select(right, read(-distance).shl(last % WORD));
        } else {
            left = left.and(has_left);
            right = right.and(has_right);
        }
        C::row(Neighbours { left, centre, right })
    }
}

/// Replaces the words of a chunk with their next generation, from the planes above, at and below them.
///
/// # Safety
/// The planes must have room for the words, in whole pairs of vectors, and for a row on either side.
#[inline(always)]
unsafe fn write_out<V: Vector, C: Circuit>(
    circuit: &C,
    words: &mut [u64],
    has_padding: bool,
    mut rows: [Cursor<V, C>; 3],
) {
    let (pairs, tail) = words.split_at_mut(words.len() & !(2 * V::LANES - 1));
    // SAFETY: the caller vouches for the planes.
    unsafe {
        if const { is_short::<C>() } && !has_padding {
            write_pairs::<V, C, false>(circuit, pairs, &mut rows);
        } else {
            write_pairs::<V, C, true>(circuit, pairs, &mut rows);
        }
        if !tail.is_empty() {
            let old = [V::load_within(tail, 0), V::load_within(tail, V::LANES)];
            V::store_pair_within(next::<V, C, true>(circuit, old, rows), tail);
        }
    }
}

/// [`write_out`] for whole pairs of vectors. It moves the rows on past them.
#[inline(always)]
unsafe fn write_pairs<V: Vector, C: Circuit, const PADDED: bool>(
    circuit: &C,
    words: &mut [u64],
    rows: &mut [Cursor<V, C>; 3],
) {
    let mut cells = words.as_mut_ptr_range();
    while cells.start != cells.end {
        // SAFETY: a whole pair is left.
        unsafe {
            let second = cells.start.add(V::LANES);
            let new = next::<V, C, PADDED>(circuit, [V::read(cells.start), V::read(second)], *rows);
            new[0].write(cells.start);
            new[1].write(second);
        }
        cells.start = next_pair::<V>(cells.start);
        *rows = [rows[0].next_pair(), rows[1].next_pair(), rows[2].next_pair()];
    }
}

/// The next generation of a pair of vectors.
#[inline(always)]
unsafe fn next<V: Vector, C: Circuit, const PADDED: bool>(
    circuit: &C,
    old: [V; 2],
    [above, at, below]: [Cursor<V, C>; 3],
) -> [V; 2] {
    let second = V::LANES;
    // SAFETY: the caller of `write_out` vouches for a pair of vectors at each of the three cursors.
    unsafe {
        let new = circuit.next_of([
            Window { rows: [above.read(), at.read(), below.read()], cells: old[0] },
            Window {
                rows: [
                    above.after(second).read(),
                    at.after(second).read(),
                    below.after(second).read(),
                ],
                cells: old[1],
            },
        ]);
        match PADDED {
            true => [
                at.mask(Mask::Cells).select(new[0], old[0]),
                at.after(second).mask(Mask::Cells).select(new[1], old[1]),
            ],
            false => new,
        }
    }
}
