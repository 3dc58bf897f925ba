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

/// Any Life-like rule, as a polynomial over XOR and AND in the bits of the window's total. The
/// rule is all in the coefficients, so one circuit serves every rule.
#[derive(Clone, Debug)]
pub struct General {
    /// Term `t` multiplies the bits of the total that are set in `t`.
    terms: [Coefficient; 9],
}

/// The cells for which a term counts. Loading it from a table of the four takes no gate.
#[derive(Clone, Copy, Debug)]
#[repr(usize)]
enum Coefficient {
    Never,
    IfDead,
    IfAlive,
    Always,
}

impl General {
    fn new(rule: Rule) -> General {
        let [dead, alive] = [false, true].map(|alive| {
            let next = |neighbours| rule.next_state(alive, neighbours);
            let eight_differs = next(8) ^ next(0);
            let mut terms: [bool; 9] = core::array::from_fn(|total| match (alive, total) {
                // Without this term, 8 neighbours would look like none.
                (_, 8) => eight_differs,
                (false, _) => next(total),
                // A live cell never has a total of 0, so this entry is free to suit a total of 8.
                (true, 0) => next(7) ^ eight_differs,
                (true, _) => next(total - 1),
            });
            // From a truth table to coefficients (the Möbius transform).
            for bit in [1, 2, 4] {
                for term in (0..8).filter(|term| term & bit != 0) {
                    terms[term] ^= terms[term - bit];
                }
            }
            terms
        });
        let terms = core::array::from_fn(|term| match (dead[term], alive[term]) {
            (false, false) => Coefficient::Never,
            (true, false) => Coefficient::IfDead,
            (false, true) => Coefficient::IfAlive,
            (true, true) => Coefficient::Always,
        });
        General { terms }
    }

    /// Four terms from `first` on, as if they were terms 0 to 3.
    #[inline(always)]
    fn four_terms<V: Vector>(&self, first: usize, coefficients: &[V; 4], ones: V, twos: V) -> V {
        let terms = &self.terms[first..];
        let constant =
            linear(coefficients[terms[0] as usize], coefficients[terms[1] as usize], ones);
        let slope = linear(coefficients[terms[2] as usize], coefficients[terms[3] as usize], ones);
        linear(constant, slope, twos)
    }
}

impl Circuit for General {
    #[inline(always)]
    fn next<V: Vector>(&self, [upper, lower]: [Sum<V>; 2], outer: Sum<V>, cells: V) -> V {
        let low = add(upper.ones, lower.ones, outer.ones);
        let high = add(upper.twos, lower.twos, outer.twos);
        let twos = low.twos.xor(high.ones);
        let carry = low.twos.and(high.ones);
        let (fours, eights) = (high.twos.xor(carry), high.twos.and(carry));

        let always = V::splat(u64::MAX);
        let coefficients = [V::splat(0), always.xor(cells), cells, always];
        let below_8 = linear(
            self.four_terms(0, &coefficients, low.ones, twos),
            self.four_terms(4, &coefficients, low.ones, twos),
            fours,
        );
        linear(below_8, coefficients[self.terms[8] as usize], eights)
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
