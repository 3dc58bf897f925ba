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

use super::{Circuit, Length, Neighbours, Window};
use crate::kernel::vector::Vector;
use crate::rule::Rule;

type Table = [u8; 64];

/// For the first and the second cell of a code, the bit whose number is its row of three.
const ONE_HOT: [Table; 2] = {
    let (mut tables, mut code) = ([[0; 64]; 2], 0);
    while code < 64 {
        (tables[0][code], tables[1][code]) = (1 << row_of(code), 1 << row_of(code >> 1));
        code += 1;
    }
    tables
};

/// The three cells at the even bits of a code or an index.
const fn row_of(bits: usize) -> u16 {
    (bits & 1 | bits >> 1 & 2 | bits >> 2 & 4) as u16
}

/// It runs only on vectors that [look up](Vector::LOOKS_UP).
#[derive(Clone, Debug)]
pub struct Lookup {
    /// For when the third row lies above the two of the index, and for when it lies below.
    tables: [Table; 2],
}

impl Lookup {
    pub fn new(rule: Rule) -> Lookup {
        let table = |inner_at: u16, outer_at: u16| {
            core::array::from_fn(|index| {
                let inner = (row_of(index) | row_of(index >> 1) << 3) << inner_at;
                (0..8).map(|row| u8::from(rule.next_cell(inner | row << outer_at)) << row).sum()
            })
        };
        Lookup { tables: [table(3, 0), table(0, 6)] }
    }
}

// SAFETY: a row is an array of vectors.
#[allow(unsafe_code)]
unsafe impl Circuit for Lookup {
    const LENGTH: Length = Length::Long;
    type Row<V: Vector> = [V; 4];

    #[inline(always)]
    fn row<V: Vector>(Neighbours { left, centre, right }: Neighbours<V>) -> [V; 4] {
        let (pairs, halves) = (in_each_byte::<V>(0x33), in_each_byte::<V>(0x0f));
        let (even, odd) = (pairs.select(left, centre.shl(2)), pairs.select(left.shr(2), centre));
        [
            halves.select(even, right.shl(4)),
            halves.select(odd, right.shl(2)),
            halves.select(even.shr(4), right),
            halves.select(odd.shr(4), right.shr(2)),
        ]
    }

    #[inline(always)]
    fn next_of<V: Vector>(&self, [a, b]: [Window<V, [V; 4]>; 2]) -> [V; 2] {
        let mut next = [V::splat(0); 2];
        unroll!(code in [0, 1, 2, 3] {
            let (a, b) = (&a.rows, &b.rows);
            next[0] = with_two_bits(next[0], code, &self.tables[0], [&a[1], &a[2], &a[0]]);
            next[1] = with_two_bits(next[1], code, &self.tables[1], [&b[0], &b[1], &b[2]]);
        });
        next
    }
}

/// Adds the next state of the two cells in each byte of a code.
#[inline(always)]
fn with_two_bits<V: Vector>(mut next: V, code: usize, table: &Table, rows: [&[V; 4]; 3]) -> V {
    let (upper, lower, outer) = (rows[0][code], rows[1][code], rows[2][code]);
    let even = in_each_byte::<V>(0x55);
    let indices = [even.select(upper, lower.shl(1)), even.select(upper.shr(1), lower)];
    unroll!(cell in [0, 1] {
        let bit = in_each_byte(1 << (2 * code + cell));
        next = next.add_looked_up(bit, [indices[cell], outer], [table, &ONE_HOT[cell]]);
    });
    next
}

#[inline(always)]
fn in_each_byte<V: Vector>(byte: u8) -> V {
    V::splat(u64::from_ne_bytes([byte; 8]))
}
