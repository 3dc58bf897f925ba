//! Any Life-like rule, as a polynomial in the bits of the 3x3 neighbourhood's total, whose
//! coefficients are functions of the cell itself.

use super::Length;
use super::polynomial::{Polynomial, functions_of, linear};
use super::sum::{Counting, Sum, add};
use crate::kernel::vector::Vector;
use crate::rule::Rule;

#[derive(Clone, Debug)]
pub struct LifeLike {
    below_eight: Polynomial<4>,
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
        LifeLike { below_eight: Polynomial::new(core::array::from_fn(at_total)), eight }
    }
}

impl Counting for LifeLike {
    const LENGTH: Length = Length::Medium;

    #[inline(always)]
    fn next<V: Vector>(&self, [upper, lower]: [Sum<V>; 2], outer: Sum<V>, cells: V) -> V {
        let low = add(upper.ones, lower.ones, outer.ones);
        let high = add(upper.twos, lower.twos, outer.twos);
        let (twos, carry) = (low.twos.xor(high.ones), low.twos.and(high.ones));
        let (fours, eights) = (high.twos.xor(carry), high.twos.and(carry));

        let functions = functions_of(cells);
        let below_eight = self.below_eight.evaluate(&functions, [low.ones, twos, fours]);
        linear(below_eight, functions[usize::from(self.eight) % 4], eights)
    }
}
