//! Any Life-like rule, as a polynomial in the bits of the 3x3 neighbourhood's total, whose
//! coefficients are functions of the cell itself.
//!
//! The total's third bit is taken as in a Gray code, XORed with the second, which saves a gate.

use super::Length;
use super::polynomial::{Polynomial, functions_of, linear};
use super::sum::{Counting, Sum, add};
use crate::kernel::vector::{Gates, Vector};
use crate::rule::Rule;

#[derive(Clone, Debug)]
pub struct LifeLike {
    below_eight: Polynomial<true>,
    /// The coefficient of the total's highest bit. Without it, 8 neighbours would look like none.
    eight: u8,
}

impl LifeLike {
    pub fn new(rule: Rule) -> LifeLike {
        let eight_differs = |alive| rule.next_state(alive, 8) ^ rule.next_state(alive, 0);
        let function = |if_dead, if_alive| u8::from(if_dead) | u8::from(if_alive) << 1;
        let at_total = |total: usize| {
            // A live cell never has a total of 0, so that entry is free to suit a total of 8.
            let if_alive = match total {
                0 => rule.next_state(true, 7) ^ eight_differs(true),
                _ => rule.next_state(true, total - 1),
            };
            function(rule.next_state(false, total), if_alive)
        };
        let eight = function(eight_differs(false), eight_differs(true));
        let at_code = core::array::from_fn(|code| at_total(code ^ (code & 2) << 1));
        LifeLike { below_eight: Polynomial::new(at_code), eight }
    }
}

impl Counting for LifeLike {
    const LENGTH: Length = Length::Medium;

    #[inline(always)]
    fn next<V: Vector>(&self, [upper, lower]: [Sum<V>; 2], outer: Sum<V>, cells: V) -> V {
        // The total is `odd + 2 * count + 4 * fours`. The count is of three bits: `twos` is their
        // parity, and they are mixed if they are not all equal.
        let (odd, twos, mixed, fours) = if matches!(V::GATES, Gates::TwoInputs) {
            let pair_ones = upper.ones.xor(lower.ones);
            let pair = add(upper.twos, lower.twos, upper.ones.and(lower.ones));

            let (carry, differ) = (pair_ones.and(outer.ones), pair.ones.xor(outer.twos));
            let mixed = differ.or(pair.ones.xor(carry));
            (pair_ones.xor(outer.ones), differ.xor(carry), mixed, pair.twos)
        } else {
            let low = add(upper.ones, lower.ones, outer.ones);
            let high = add(upper.twos, lower.twos, outer.twos);
            (low.ones, low.twos.xor(high.ones), low.twos.or(high.ones), high.twos)
        };
        let function = functions_of(cells);
        let next = self.below_eight.evaluate(&function, [odd, twos, fours.xor(mixed)]);
        match self.eight {
            0 => next,
            eight => linear(next, function(eight.into()), fours.and(mixed).and_not(twos)),
        }
    }
}
