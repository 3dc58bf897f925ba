//! One generation of a flat board, and the two loops that take it through the planes.

use super::chunks::Chunks;
use super::planes::{Cursor, next_pair};
use super::registers;
use super::words::{Words, repeated};
use crate::kernel::circuit::{Circuit, Job, Length};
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
        let Chunks { lanes, stride, .. } = *self.chunks;
        assert!(lanes == V::LANES);
        if stride == 1 {
            self.specialise::<V, C, 1, 1>(circuit);
        } else if const { !V::MOVES_LANES || matches!(C::LENGTH, Length::Long) } {
            // A long circuit's rows would not fit the registers, and its gates hide the planes' loads.
            self.specialise::<V, C, IN_PLANES, 0>(circuit);
        } else if const { matches!(C::LENGTH, Length::Short) } && stride == 2 {
            self.specialise::<V, C, 1, 2>(circuit);
        } else {
            match stride.div_ceil(V::LANES) {
                1 => self.specialise::<V, C, 1, 0>(circuit),
                2 => self.specialise::<V, C, 2, 0>(circuit),
                _ => self.specialise::<V, C, 3, 0>(circuit),
            }
        }
    }
}

/// In place of a span of [`registers`].
const IN_PLANES: usize = 0;

impl Flat<'_> {
    /// Beside a few gates, a test in a loop would show. So each outcome gets a loop of its own.
    #[inline(always)]
    fn specialise<V: Vector, C: Circuit, const SPAN: usize, const SHORT: usize>(self, circuit: &C) {
        let Chunks { wraps, has_padding, .. } = *self.chunks;
        let whole = |it| Chunks { last: SHORT * WORD - 1, has_padding: false, ..it };
        if const { !matches!(C::LENGTH, Length::Short) } {
            self.advance::<V, C, SPAN, SHORT>(circuit, |it| it);
        } else if const { SHORT != 0 } && !has_padding && wraps {
            self.advance::<V, C, SPAN, SHORT>(circuit, |it| Chunks { wraps: true, ..whole(it) });
        } else if const { SHORT != 0 } && !has_padding {
            self.advance::<V, C, SPAN, SHORT>(circuit, |it| Chunks { wraps: false, ..whole(it) });
        } else if wraps {
            self.advance::<V, C, SPAN, SHORT>(circuit, |it| Chunks { wraps: true, ..it });
        } else {
            self.advance::<V, C, SPAN, SHORT>(circuit, |it| Chunks { wraps: false, ..it });
        }
    }

    /// `known` spells out for the compiler what the caller has tested.
    #[inline(always)]
    fn advance<V: Vector, C: Circuit, const SPAN: usize, const SHORT: usize>(
        self,
        circuit: &C,
        known: impl FnOnce(Chunks) -> Chunks,
    ) {
        V::in_own_frame(
            #[inline(always)]
            || {
                let (chunks, words) = (*self.chunks, &mut self.words[..self.chunks.words]);
                if const { SHORT != 0 } {
                    let chunks = known(Chunks {
                        stride: SHORT,
                        end: words.len(),
                        has_padding: true,
                        ..chunks
                    });
                    let below = if chunks.wraps { repeated(&words[..SHORT]) } else { V::splat(0) };
                    let board = Words { words, chunks, scratch: Cursor::NOWHERE, below };
                    return registers::advance::<V, C, SPAN, SHORT>(circuit, board);
                }
                let (chunks, scratch) = (known(chunks), Cursor::new(self.scratch));
                let board = Words { words, chunks, scratch, below: V::splat(0) };
                match const { SPAN == IN_PLANES } {
                    true => advance_in_chunks(circuit, board),
                    false => registers::advance::<V, C, SPAN, 0>(circuit, board),
                }
            },
        );
    }
}

#[inline(always)]
fn advance_in_chunks<V: Vector, C: Circuit>(circuit: &C, board: Words<'_, V, C, 0>) {
    let (Chunks { stride, chunk: most, .. }, chunk) = (board.chunks, board.scratch);
    let (len, pair, margin) = (board.words.len(), 2 * V::LANES, stride.next_multiple_of(V::LANES));
    // SAFETY: `Chunks::new` keeps a chunk and its margins within what a plane has room for. The reach is
    // at most a margin, so an inner row is read from `start` on, and `inner` keeps its end within the
    // words. Each pair that is written lies within them too.
    unsafe {
        for at in (0..margin).step_by(V::LANES) {
            chunk.after(at).before(margin).write(board.row_above(margin - at));
            chunk.after(at).write(board.row(at, chunk.after(at)));
        }
        let mut start = 0;
        loop {
            let count = most.min(len - start);
            let inner =
                (len - start).saturating_sub(margin + board.reach()).min(count) & !(pair - 1);
            let mut cells = board.words.as_ptr().wrapping_add(start + margin).cast_mut();
            let (mut to, end) = (chunk.after(margin), cells.wrapping_add(inner));
            while cells != end {
                unroll!(at in [0, V::LANES] {
                    to.after(at).write(board.inner_row(cells.add(at), to.after(at)));
                });
                (cells, to) = (next_pair::<V>(cells), to.next_pair());
            }
            for at in (margin + inner..margin + count).step_by(V::LANES) {
                chunk.after(at).write(board.row(start + at, chunk.after(at)));
            }

            let mut cells = board.words.as_mut_ptr().add(start);
            let end = cells.add(count & !(pair - 1));
            let mut rows = [chunk.before(stride), chunk, chunk.after(stride)];
            while cells != end {
                board.write(circuit, (cells, pair), read_pair(rows), rows[1]);
                cells = next_pair::<V>(cells);
                rows = [rows[0].next_pair(), rows[1].next_pair(), rows[2].next_pair()];
            }
            if count % pair != 0 {
                board.write(circuit, (cells, count % pair), read_pair(rows), rows[1]);
            }
            start += most;
            if start >= len {
                return;
            }
            for at in (0..2 * margin).step_by(V::LANES) {
                chunk.after(at).before(margin).write(chunk.after(most + at).before(margin).read());
            }
        }
    }
}

/// The rows above, at and below two vectors. It has the contract of a [`Cursor`].
#[inline(always)]
unsafe fn read_pair<V: Vector, C: Circuit>([a, b, c]: [Cursor<V, C>; 3]) -> [[C::Row<V>; 3]; 2] {
    let [d, e, f] = [a.after(V::LANES), b.after(V::LANES), c.after(V::LANES)];
    // SAFETY: the caller vouches for a pair of vectors at each cursor.
    unsafe { [[a.read(), b.read(), c.read()], [d.read(), e.read(), f.read()]] }
}
