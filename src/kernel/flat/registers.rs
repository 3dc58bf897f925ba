//! One generation in one loop, which keeps the circuit's rows in registers.
//!
//! The words above a vector are the end of one earlier vector and the start of the next, and so are
//! the words below it. One move of lanes gives each, so no load crosses a cache line.
//!
//! ```text
//!   kept     [ 0     ][ 1     ][ 2     ][ 3     ][ 4     ]      A stride spans two vectors here.
//!                [ above ]     [ cells ]     [ below ]
//! ```

use super::chunks::Chunks;
use super::planes::{combine, dead};
use super::words::Words;
use crate::kernel::circuit::{Circuit, Length};
use crate::kernel::vector::Vector;

/// `SPAN` is the vectors that a stride spans, and at most 3. Unless the stride is a single word, the
/// vectors must [move lanes](Vector::MOVES_LANES).
#[inline(always)]
pub fn advance<V: Vector, C: Circuit, const SPAN: usize, const SHORT: usize>(
    circuit: &C,
    board: Words<'_, V, C, SHORT>,
) {
    let (Chunks { stride, period, .. }, lanes, len) = (board.chunks, V::LANES, board.words.len());
    assert!(stride.div_ceil(lanes) == SPAN);
    let (span, pair, mut kept) = (SPAN * lanes, 2 * lanes, [dead::<V, C>(); 8]);
    // The second loop is for the last few vectors, and for short rows beside more than a few gates.
    let inner_end = match const { SHORT == 0 || matches!(C::LENGTH, Length::Short) } {
        true => (len + 1).saturating_sub(span + pair + board.reach()),
        false => 0,
    };
    // SAFETY: the masks are read within a period and the five vectors after it. The reach is at most
    // `span`, so an inner row is read from `at` on, and `inner_end` keeps its end within the words.
    unsafe {
        unroll!(vector in [0, 1, 2] { if vector < SPAN {
            kept[vector] = board.row_above(span - vector * lanes);
            kept[SPAN + vector] = board.row(vector * lanes, board.scratch.after(vector * lanes));
        }});
        let (mut at, mut phase) = (0, 0);
        unroll!(is_inner in [true, false] { while at < if is_inner { inner_end } else { len } {
            let (masks, mut rows) = (board.scratch.after(phase), [[kept[0]; 3]; 2]);
            unroll!(vector in [0, 1] {
                let (newest, ahead) = (2 * SPAN + vector, span + vector * lanes);
                let cells = board.words.as_ptr().wrapping_add(at + ahead);
                kept[newest] = match is_inner {
                    true => board.inner_row(cells, masks.after(ahead)),
                    false => board.row(at + ahead, masks.after(ahead)),
                };
                let (up, down) = (span - stride, stride + lanes - span);
                let above = combine::<V, C>([kept[vector], kept[vector + 1]], #[inline(always)]
                    |a, b| if SHORT == 1 { b.lanes_up(a) } else { a.lanes_from(up, b) });
                let below = combine::<V, C>([kept[newest - 1], kept[newest]], #[inline(always)]
                    |a, b| if SHORT == 1 { a.lanes_down(b) } else { a.lanes_from(down, b) });
                rows[vector] = [above, kept[SPAN + vector], below];
            });
            let cells = board.words.as_mut_ptr().add(at);
            let count = if is_inner { pair } else { pair.min(len - at) };
            board.write(circuit, (cells, count), rows, masks);
            // Plane by plane, since the compiler leaves in memory a row that is only copied whole.
            unroll!(index in [0, 1, 2, 3, 4, 5] { if index < 2 * SPAN {
                kept[index] = combine::<V, C>([kept[index], kept[index + 2]], |_, later| later);
            }});
            (at, phase) = (at + pair, if phase + pair == period { 0 } else { phase + pair });
        }});
    }
}
