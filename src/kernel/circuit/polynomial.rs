//! Functions that are chosen at run time, as polynomials over XOR and AND in three bits.
//!
//! A coefficient is itself a function of a few more bits. It is looked up in an array of all such
//! functions, which takes no gate. So the rule is all in the indices, and the gates are fixed.

use crate::kernel::vector::{Gates, Vector};

/// `a & b ^ c`.
const BOTH_XOR_C: i32 = 0x6a;

/// Term `t` multiplies the bits that are set in `t`. The truth table of its coefficient lies in the
/// term's own four bits. `SKIPS` leaves out the first two terms if they are 0, as for most counts.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Polynomial<const SKIPS: bool>(u32);

impl<const SKIPS: bool> Polynomial<SKIPS> {
    /// From the coefficient that it must equal at each value of the bits (the Möbius transform).
    pub fn new(mut terms: [u8; 8]) -> Self {
        for bit in [1, 2, 4] {
            for term in (0..8).filter(|term| term & bit != 0) {
                terms[term] ^= terms[term - bit];
            }
        }
        Polynomial(terms.iter().rev().fold(0, |packed, &term| packed << 4 | u32::from(term)))
    }

    /// The bits are lowest first. `function` gives the one that has a truth table.
    #[inline(always)]
    pub fn evaluate<V: Vector>(&self, function: &impl Fn(usize) -> V, [a, b, c]: [V; 3]) -> V {
        let (with_b, skips) = (self.pair(1, function, a), SKIPS && self.0 & 0xff == 0);
        let low = if skips { with_b.and(b) } else { linear(self.pair(0, function, a), with_b, b) };
        linear(low, linear(self.pair(2, function, a), self.pair(3, function, a), b), c)
    }

    /// Term `2 * pair` and the next, but for their higher bits.
    #[inline(always)]
    fn pair<V: Vector>(&self, pair: usize, function: &impl Fn(usize) -> V, lowest: V) -> V {
        let [constant, slope] = [0, 1].map(|at| (self.0 >> (8 * pair + 4 * at)) as usize % 16);
        linear(function(constant), function(slope), lowest)
    }
}

/// `constant + slope * input`, modulo 2.
#[inline(always)]
pub fn linear<V: Vector>(constant: V, slope: V, input: V) -> V {
    match V::GATES {
        Gates::ThreeInputs => V::gate::<BOTH_XOR_C>(slope, input, constant),
        _ => slope.and(input).xor(constant),
    }
}

#[inline(always)]
pub fn not<V: Vector>(bit: V) -> V {
    V::splat(u64::MAX).xor(bit)
}

/// The four functions of one bit, by their truth tables.
#[inline(always)]
pub fn functions_of<V: Vector>(bit: V) -> impl Fn(usize) -> V {
    let all = [V::splat(0), not(bit), bit, V::splat(u64::MAX)];
    let entry = |table: usize| (table as u64 & 1).wrapping_neg();
    #[inline(always)]
    move |table| match V::GATES {
        // One gate is quicker than storing such wide vectors and loading them again.
        Gates::ThreeInputs => bit.select(V::splat(entry(table >> 1)), V::splat(entry(table))),
        _ => all[table % 4],
    }
}

/// The 16 functions of two bits, in the order of their truth tables. `a` is the lower bit.
#[inline(always)]
#[rustfmt::skip]
pub fn functions_of_two<V: Vector>(a: V, b: V) -> [V; 16] {
    let (only_a, only_b, both, either) = (a.and_not(b), b.and_not(a), a.and(b), a.or(b));
    [
        V::splat(0), not(either),   only_a,   not(b),
        only_b,      not(a),        a.xor(b), not(both),
        both,        not(a.xor(b)), a,        not(only_b),
        b,           not(only_a),   either,   V::splat(u64::MAX),
    ]
}
