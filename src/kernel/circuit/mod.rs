//! The rules as gates.
//!
//! A row's [`Sum`] serves three rows of output. Rows are produced in pairs, because two
//! neighbouring rows share two of their three sums, and so can share the gates that add those.
//!
//! | Gates per vector of cells | Row sum | Shared by a pair | Own | In all |
//! |---|---|---|---|---|
//! | Conway, three inputs | 2 | 3 | 4 | 7.5 |
//! | Conway, two inputs | 5 | 6 | 9 | 17 |
//!
//! Both Conway circuits came from a search, so not every wire has a meaning of its own. The tests
//! prove each circuit on all of its inputs.

use super::Vector;
use crate::Rule;

/// A vector of cells, and in the same positions their left and right neighbours.
#[derive(Clone, Copy)]
pub struct Neighbours<V> {
    pub left: V,
    pub centre: V,
    pub right: V,
}

/// For each position, a number from 0 to 3.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct Sum<V> {
    pub ones: V,
    pub twos: V,
}

/// A full adder.
#[inline(always)]
fn add<V: Vector>(a: V, b: V, c: V) -> Sum<V> {
    if V::THREE_INPUT_GATES {
        Sum { ones: V::gate::<PARITY>(a, b, c), twos: V::gate::<MAJORITY>(a, b, c) }
    } else {
        let differ = a.xor(b);
        Sum { ones: differ.xor(c), twos: a.and(b).or(differ.and(c)) }
    }
}

const PARITY: i32 = 0x96;
const MAJORITY: i32 = 0xe8;
/// The majority of `a`, `b` and not `c`.
const MAJORITY_BUT_NOT_C: i32 = 0xd4;
const EXACTLY_ONE: i32 = 0x16;
/// `(a | b) & c`.
const EITHER_AND_C: i32 = 0xa8;
/// `a & b ^ c`.
const BOTH_XOR_C: i32 = 0x6a;

/// A rule, as a function of row sums.
pub trait Circuit {
    /// Whether an unrolled sweep of it in two-input gates fits a CPU's cache of decoded
    /// instructions.
    const IS_SMALL: bool;

    /// The next state of a row of `cells`. `shared` are the sums of that row and of one
    /// neighbour, upper first; `outer` is the sum of the other neighbour.
    ///
    /// Both rows of a pair pass the same `shared`, so gates that depend on nothing else are
    /// computed once.
    fn next<V: Vector>(&self, shared: [Sum<V>; 2], outer: Sum<V>, cells: V) -> V;
}

/// What must be remembered of the rows passed, to carry on down a column in place.
#[derive(Clone, Copy)]
pub struct Window<V> {
    /// The old sums of the last row written and of the next to be written.
    pub sums: [Sum<V>; 2],
    /// The old cells of the next row to be written.
    pub cells: V,
}

impl<V: Vector> Window<V> {
    /// A window that is about to write `first`.
    #[inline(always)]
    pub fn new(above: Neighbours<V>, first: Neighbours<V>) -> Self {
        Window { sums: [above.sum(), first.sum()], cells: first.centre }
    }

    /// Takes in the next two rows, and returns the next generation of the two rows that end one
    /// row higher.
    #[inline(always)]
    pub fn advance(&mut self, circuit: &impl Circuit, incoming: [Neighbours<V>; 2]) -> [V; 2] {
        let [above, upper] = self.sums;
        let lower = incoming[0].sum();
        let next_upper = circuit.next([upper, lower], above, self.cells);
        let below = incoming[1].sum();
        let next_lower = circuit.next([upper, lower], below, incoming[0].centre);
        *self = Window { sums: [lower, below], cells: incoming[1].centre };
        [next_upper, next_lower]
    }
}

impl<V: Vector> Neighbours<V> {
    /// For lanes that are unrelated to each other, and run on in the vectors on either side.
    #[inline(always)]
    pub fn between(before: V, centre: V, after: V) -> Self {
        let (left, right) = (centre.left_neighbours(before), centre.right_neighbours(after));
        Neighbours { left, centre, right }
    }

    /// The next generation of one row alone, with nothing shared.
    #[inline(always)]
    pub fn next_of_middle(circuit: &impl Circuit, [above, middle, below]: [Self; 3]) -> V {
        circuit.next([above.sum(), middle.sum()], below.sum(), middle.centre)
    }

    #[inline(always)]
    fn sum(self) -> Sum<V> {
        add(self.left, self.centre, self.right)
    }
}

/// The circuit for a rule.
#[derive(Clone, Debug)]
pub enum Logic {
    Conway,
    General(General),
}

impl Logic {
    pub fn new(rule: Rule) -> Logic {
        if rule == Rule::CONWAY { Logic::Conway } else { Logic::General(General::new(rule)) }
    }
}

/// `B3/S23`: alive if the 3x3 window holds 3, or holds 4 and the cell is alive.
///
/// A total of 4 is even and 3 is odd, so both forms end in `(cells | odd) & is_3_or_4`.
pub struct Conway;

impl Circuit for Conway {
    const IS_SMALL: bool = true;

    #[inline(always)]
    fn next<V: Vector>(&self, [upper, lower]: [Sum<V>; 2], outer: Sum<V>, cells: V) -> V {
        if V::THREE_INPUT_GATES {
            let p = V::gate::<MAJORITY>(upper.ones, upper.twos, lower.twos);
            let q = V::gate::<MAJORITY_BUT_NOT_C>(upper.twos, lower.twos, p);
            let r = V::gate::<MAJORITY>(upper.ones, lower.ones, q);

            let odd = V::gate::<PARITY>(upper.ones, lower.ones, outer.ones);
            let s = V::gate::<MAJORITY>(q, r, odd);
            let is_3_or_4 = V::gate::<EXACTLY_ONE>(p, outer.twos, s);
            V::gate::<EITHER_AND_C>(cells, odd, is_3_or_4)
        } else {
            // The shared sums add up to `ones` and from 0 to 3 twos.
            let ones = upper.ones.xor(lower.ones);
            let carry = upper.ones.and(lower.ones);
            let upper_differs = upper.twos.xor(carry);
            let one_or_two_twos = upper_differs.or(lower.twos.xor(carry));
            let odd_twos = upper_differs.xor(lower.twos);

            // The total is 3 or 4 if half of it, rounded up, is 2.
            let odd = ones.xor(outer.ones);
            let rounded_up = ones.or(outer.ones);
            let half_is_odd = outer.twos.xor(rounded_up).xor(odd_twos);
            let half_is_2_if_even = one_or_two_twos.xor(outer.twos.and(rounded_up));
            cells.or(odd).and(half_is_2_if_even).and_not(half_is_odd)
        }
    }
}

/// Any Life-like rule, as a polynomial over XOR and AND in the cell and the bits of its window's
/// total. Each coefficient is a word of all zeros or all ones, so one circuit serves every rule.
#[derive(Clone, Debug)]
pub struct General {
    /// Term `t` multiplies the inputs that its bits pick from cell, ones, twos and fours.
    terms: [u64; 16],
    /// Totals of 8 and 9 look like 0 and 1 to those terms. These two correct for that: the first
    /// applies to any cell, the second to a live one.
    eights: [u64; 2],
}

impl General {
    fn new(rule: Rule) -> General {
        let next =
            |alive, neighbours| if rule.next_state(alive, neighbours) { u64::MAX } else { 0 };
        let eight_differs = |alive| next(alive, 8) ^ next(alive, 0);
        let mut terms: [u64; 16] = core::array::from_fn(|inputs| match (inputs % 2, inputs / 2) {
            (0, total) => next(false, total),
            // A live cell never has a total of 0, so this entry is free to suit a total of 8.
            (_, 0) => next(true, 7) ^ eight_differs(true),
            (_, total) => next(true, total - 1),
        });
        // From a truth table to coefficients (the Möbius transform).
        for input in [1, 2, 4, 8] {
            for term in (0..16).filter(|term| term & input != 0) {
                terms[term] ^= terms[term - input];
            }
        }
        General {
            terms,
            eights: [eight_differs(false), eight_differs(false) ^ eight_differs(true)],
        }
    }
}

impl Circuit for General {
    const IS_SMALL: bool = false;

    #[inline(always)]
    fn next<V: Vector>(&self, [upper, lower]: [Sum<V>; 2], outer: Sum<V>, cells: V) -> V {
        let low = add(upper.ones, lower.ones, outer.ones);
        let high = add(upper.twos, lower.twos, outer.twos);
        let twos = low.twos.xor(high.ones);
        let carry = low.twos.and(high.ones);
        let (fours, eights) = (high.twos.xor(carry), high.twos.and(carry));

        let below_8 = linear(
            self.eight_terms(0, cells, low.ones, twos),
            self.eight_terms(8, cells, low.ones, twos),
            fours,
        );
        linear(below_8, linear(V::splat(self.eights[0]), V::splat(self.eights[1]), cells), eights)
    }
}

impl General {
    #[inline(always)]
    fn eight_terms<V: Vector>(&self, first: usize, cells: V, ones: V, twos: V) -> V {
        linear(self.four_terms(first, cells, ones), self.four_terms(first + 4, cells, ones), twos)
    }

    #[inline(always)]
    fn four_terms<V: Vector>(&self, first: usize, cells: V, ones: V) -> V {
        let terms = &self.terms[first..];
        let constant = linear(V::splat(terms[0]), V::splat(terms[1]), cells);
        linear(constant, linear(V::splat(terms[2]), V::splat(terms[3]), cells), ones)
    }
}

/// `constant + slope * input`, modulo 2.
#[inline(always)]
fn linear<V: Vector>(constant: V, slope: V, input: V) -> V {
    if V::THREE_INPUT_GATES {
        V::gate::<BOTH_XOR_C>(slope, input, constant)
    } else {
        slope.and(input).xor(constant)
    }
}

#[cfg(test)]
mod tests;
