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
        let chunks = *self.chunks;
        assert!(chunks.lanes == V::LANES);
        // Beside a few gates, a test in a loop would show.
        if const { !matches!(C::LENGTH, Length::Short) } {
            advance::<V, C>(circuit, self);
        } else if chunks.wraps {
            advance::<V, C>(circuit, Flat { chunks: &Chunks { wraps: true, ..chunks }, ..self });
        } else {
            advance::<V, C>(circuit, Flat { chunks: &Chunks { wraps: false, ..chunks }, ..self });
        }
    }
}

#[inline(always)]
fn advance<V: Vector, C: Circuit>(circuit: &C, flat: Flat<'_>) {
    let (chunks, words) = (*flat.chunks, &mut flat.words[..flat.chunks.words]);
    if chunks.stride == 1 {
        return advance_short::<V, C, 1>(circuit, words, chunks);
    } else if const { V::MOVES_LANES && matches!(C::LENGTH, Length::Short) } && chunks.stride == 2 {
        return advance_short::<V, C, 2>(circuit, words, chunks);
    }
    let board = Words { words, chunks, scratch: Cursor::new(flat.scratch), below: V::splat(0) };
    // A long circuit's rows would not fit the registers, and its gates hide the planes' loads.
    if const { !V::MOVES_LANES || matches!(C::LENGTH, Length::Long) } {
        return advance_in_chunks(circuit, board);
    }
    match chunks.stride.div_ceil(V::LANES) {
        1 => registers::advance::<V, C, 1, 0>(circuit, board),
        2 => registers::advance::<V, C, 2, 0>(circuit, board),
        _ => registers::advance::<V, C, 3, 0>(circuit, board),
    }
}

#[inline(always)]
fn advance_short<V: Vector, C: Circuit, const SHORT: usize>(
    circuit: &C,
    words: &mut [u64],
    chunks: Chunks,
) {
    let below = if chunks.wraps { repeated(&words[..SHORT]) } else { V::splat(0) };
    let chunks = Chunks { stride: SHORT, end: words.len(), has_padding: true, ..chunks };
    let board = Words { words, chunks, scratch: Cursor::NOWHERE, below };
    if const { matches!(C::LENGTH, Length::Short) } && chunks.last == SHORT * WORD - 1 {
        let chunks = Chunks { last: SHORT * WORD - 1, has_padding: false, ..chunks };
        return registers::advance::<V, C, 1, SHORT>(circuit, Words { chunks, ..board });
    }
    registers::advance::<V, C, 1, SHORT>(circuit, board)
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
