//! `B3/S23`: a cell lives if its 3x3 neighbourhood holds 3, or holds 4 and the cell is alive.
//!
//! | Gates per vector of cells | Row sum | Shared by a pair | Own | In all |
//! |---|---|---|---|---|
//! | three inputs | 2 | 3 | 4 | 7.5 |
//! | two inputs and select | 3 | 6 | 6 | 12 |
//! | two inputs | 5, or 4 in woven rows | 3 | 10 | 16.5, or 15.5 |
//!
//! These circuits came from a search, so not every wire has a meaning of its own.

use super::Length;
use super::sum::{Counting, MAJORITY, PARITY, Sum};
use crate::kernel::vector::{Gates, Vector};

/// The majority of `a`, `b` and not `c`.
const MAJORITY_BUT_NOT_C: i32 = 0xd4;
const EXACTLY_ONE: i32 = 0x16;
/// `(a | b) & c`.
const EITHER_AND_C: i32 = 0xa8;

pub struct Conway;

impl Counting for Conway {
    const LENGTH: Length = Length::Short;

    /// Each arm opens with the gates that the pair shares.
    #[inline(always)]
    fn next<V: Vector>(&self, [upper, lower]: [Sum<V>; 2], outer: Sum<V>, cells: V) -> V {
        match V::GATES {
            Gates::ThreeInputs => {
                let p = V::gate::<MAJORITY>(upper.ones, upper.twos, lower.twos);
                let q = V::gate::<MAJORITY_BUT_NOT_C>(upper.twos, lower.twos, p);
                let r = V::gate::<MAJORITY>(upper.ones, lower.ones, q);

                let odd = V::gate::<PARITY>(upper.ones, lower.ones, outer.ones);
                let s = V::gate::<MAJORITY>(q, r, odd);
                let is_3_or_4 = V::gate::<EXACTLY_ONE>(p, outer.twos, s);
                V::gate::<EITHER_AND_C>(cells, odd, is_3_or_4)
            }
            Gates::Select => {
                let ones_differ = upper.ones.xor(lower.ones);
                let p = upper.ones.or(lower.ones).xor(lower.twos);
                let q = p.xor(upper.twos);
                let r = p.select(upper.twos, lower.twos);
                let s = r.select(q, ones_differ);

                let odd = ones_differ.xor(outer.ones);
                let candidate = q.xor(outer.twos).select(odd, odd.select(ones_differ, cells));
                candidate.and_not(outer.twos.select(r, s))
            }
            Gates::TwoInputs => {
                let ones_differ = upper.ones.xor(lower.ones);
                let (both_twos, twos_differ) =
                    (upper.twos.and(lower.twos), upper.twos.xor(lower.twos));

                // Three bits are mixed if they are not all equal. The adder has already found this one.
                let outer_mixed = outer.ones.xor(outer.twos);
                let outer_differs = upper.ones.xor(outer.ones);
                let ones_mixed = outer_differs.or(ones_differ);
                let odd = outer_differs.xor(lower.ones);
                let candidate = both_twos.xor(ones_mixed.or(outer_mixed));
                let spoiled = twos_differ.xor(outer.twos).xor(ones_mixed);
                cells.or(odd).and(candidate.and_not(spoiled))
            }
        }
    }
}
