//! Any function of the 3x3 neighbourhood, looked up in tables that each fill a vector.
//!
//! A row is kept as four vectors of *codes*. Each byte of the first has bits 0 and 1 of the same byte
//! of the left neighbours, the cells and the right neighbours. The second has bits 2 and 3, and so on.
//!
//! ```text
//!   bit     5   4   3   2   1   0
//!   code    r1  r0  c1  c0  l1  l0     Two cells of one row.
//!   index   R0  r0  C0  c0  L0  l0     One of them, and the cell below it.
//! ```
//!
//! A table's byte at that index has a result for each value of the neighbourhood's third row, and a
//! second look-up gives the bit that picks among them. Both rows of a pair have the same index.

use core::array::from_fn;

use super::{Circuit, Length, Neighbours, Window};
use crate::kernel::vector::Vector;
use crate::rule::Rule;

const EACH_BYTE: u64 = u64::MAX / 0xff;

/// It runs only on vectors that [look up](Vector::LOOKS_UP).
#[derive(Clone, Debug)]
pub struct Lookup {
    /// For when the third row lies above the two of the index, and for when it lies below.
    results: [[u8; 64]; 2],
    /// For the first and the second cell of a code, the bit whose number is its row of three.
    pickers: [[u8; 64]; 2],
}

impl Lookup {
    pub fn new(rule: Rule) -> Lookup {
        // The three cells at the even bits of a code or an index.
        let row_of = |bits: usize| (bits & 1 | bits >> 1 & 2 | bits >> 2 & 4) as u16;
        let results = [(3, 0), (0, 6)].map(|(inner_at, outer_at)| {
            from_fn(|index| {
                let inner = (row_of(index) | row_of(index >> 1) << 3) << inner_at;
                (0..8).map(|row| u8::from(rule.next_cell(inner | row << outer_at)) << row).sum()
            })
        });
        Lookup { results, pickers: from_fn(|cell| from_fn(|code| 1 << row_of(code >> cell))) }
    }
}

// SAFETY: a row is an array of vectors.
#[allow(unsafe_code)]
unsafe impl Circuit for Lookup {
    const LENGTH: Length = Length::Long;
    type Row<V: Vector> = [V; 4];

    #[inline(always)]
    fn row<V: Vector>(Neighbours { left, centre, right }: Neighbours<V>) -> [V; 4] {
        let (pairs, halves) = (V::splat(0x33 * EACH_BYTE), V::splat(0x0f * EACH_BYTE));
        let (even, odd) = (pairs.select(left, centre.shl(2)), pairs.select(left.shr(2), centre));
        [
            halves.select(even, right.shl(4)),
            halves.select(odd, right.shl(2)),
            halves.select(even.shr(4), right),
            halves.select(odd.shr(4), right.shr(2)),
        ]
    }

    #[inline(always)]
    fn next_of<V: Vector>(&self, windows: [Window<V, [V; 4]>; 2]) -> [V; 2] {
        let (mut next, even) = ([V::splat(0); 2], V::splat(0x55 * EACH_BYTE));
        unroll!(code in [0, 1, 2, 3] { unroll!(y in [0, 1] {
            let rows = &windows[y].rows;
            let (upper, lower, outer) = (rows[1 - y][code], rows[2 - y][code], rows[2 * y][code]);
            let indices = [even.select(upper, lower.shl(1)), even.select(upper.shr(1), lower)];
            unroll!(cell in [0, 1] {
                let bit = V::splat(EACH_BYTE << (2 * code + cell));
                let tables = [&self.results[y], &self.pickers[cell]];
                next[y] = next[y].add_looked_up(bit, [indices[cell], outer], tables);
            });
        }); });
        next
    }
}
