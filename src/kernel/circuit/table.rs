//! Any function of the 3x3 neighbourhood.
//!
//! ```text
//!   0 1 2      The four sides (1, 3, 5 and 7) pick one of 16 cases. Each case is a polynomial in
//!   3 4 5      three corners (2, 6 and 8), whose coefficients are functions of the fourth corner
//!   6 7 8      and the cell itself (0 and 4).
//! ```
//!
//! An isotropic rule gives the same result for every reflection of a neighbourhood. So each
//! neighbourhood is first reflected until its sides are in a standard order, which leaves 6 cases.

use super::conway::Conway;
use super::polynomial::{Polynomial, functions_of_two, not};
use super::sum::Sum;
use super::{Circuit, Neighbours, Window};
use crate::kernel::vector::Vector;
use crate::rule::Rule;

/// The cells that each reflection exchanges: top and bottom, left and right, rows and columns.
const REFLECTIONS: [[(usize, usize); 3]; 3] =
    [[(0, 6), (1, 7), (2, 8)], [(0, 2), (3, 5), (6, 8)], [(1, 3), (2, 6), (5, 7)]];

const NORTH: usize = 1;
const WEST: usize = 3;
const EAST: usize = 5;
const SOUTH: usize = 7;

#[derive(Clone, Debug)]
pub struct TruthTable {
    is_isotropic: bool,
    /// Whether the cases are only the rule's exceptions to Conway's, whose gates take as long as two.
    is_near_life: bool,
    /// The first `len` are the cases that can arise, and in which a cell can live.
    cases: [Case; 16],
    len: usize,
}

#[derive(Clone, Copy, Debug, Default)]
struct Case {
    /// As two numbers of two bits: north and south, and west and east.
    sides: [u8; 2],
    next: Polynomial<false>,
}

impl TruthTable {
    pub fn new(rule: Rule) -> TruthTable {
        let differs = Rule::from_fn(|cells| rule.next_cell(cells) != Rule::CONWAY.next_cell(cells));
        let (whole, rest) = (TruthTable::of(rule, false), TruthTable::of(differs, true));
        if rest.len + 2 < whole.len { rest } else { whole }
    }

    fn of(rule: Rule, is_near_life: bool) -> TruthTable {
        let reflected = |cells: u16, pairs: &[(usize, usize); 3]| {
            let differing = pairs.iter().filter(|&(a, b)| (cells >> a ^ cells >> b) & 1 == 1);
            differing.fold(cells, |cells, (a, b)| cells ^ (1 << a | 1 << b))
        };
        let is_isotropic = REFLECTIONS.iter().all(|pairs| {
            (0..512).all(|cells| rule.next_cell(cells) == rule.next_cell(reflected(cells, pairs)))
        });
        // The bits of `number`, lowest first, as the cells at `places`.
        let spread = |number: usize, places: &[usize]| -> u16 {
            places.iter().enumerate().map(|(bit, at)| (number as u16 >> bit & 1) << at).sum()
        };
        let mut table = TruthTable { is_isotropic, is_near_life, cases: <_>::default(), len: 0 };
        for sides in 0..16 {
            let (vertical, horizontal) = (sides as u8 % 4, sides as u8 / 4);
            let is_standard = vertical != 2 && horizontal != 2 && horizontal <= vertical;
            let next = Polynomial::new(core::array::from_fn(|corners| {
                let fixed =
                    spread(sides, &[NORTH, SOUTH, WEST, EAST]) | spread(corners, &[2, 6, 8]);
                (0..4).map(|at| u8::from(rule.next_cell(fixed | spread(at, &[0, 4]))) << at).sum()
            }));
            if (is_standard || !is_isotropic) && next != Polynomial::default() {
                table.cases[table.len] = Case { sides: [vertical, horizontal], next };
                table.len += 1;
            }
        }
        table
    }

    /// The next state of the middle rows. This is long, so its callers share one copy.
    #[inline(always)]
    pub fn next_of<V: Vector>(&self, rows: [[Neighbours<V>; 3]; 2]) -> [V; 2] {
        V::in_own_function(
            #[inline(always)]
            || {
                let mut live = [V::splat(0); 2];
                if self.is_near_life {
                    live = Conway.next_of([summed(&rows[0]), summed(&rows[1])]);
                }
                let upper = neighbourhood(&rows[0], self.is_isotropic);
                let upper_functions = functions_of_two(upper[0], upper[4]);
                let upper_sides = values_of_sides(&upper);
                let lower = neighbourhood(&rows[1], self.is_isotropic);
                let lower_functions = functions_of_two(lower[0], lower[4]);
                let lower_sides = values_of_sides(&lower);
                for case in &self.cases[..self.len] {
                    live[0] = live[0].xor(case.live(&upper, &upper_functions, &upper_sides));
                    live[1] = live[1].xor(case.live(&lower, &lower_functions, &lower_sides));
                }
                live
            },
        )
    }
}

impl Case {
    /// The cells that are in this case, and will live.
    #[inline(always)]
    fn live<V: Vector>(&self, cells: &[V; 9], functions: &[V; 16], sides: &[V; 8]) -> V {
        let [vertical, horizontal] = self.sides.map(|value| usize::from(value) % 4);
        let is_case = sides[vertical].and(sides[4 + horizontal]);
        is_case.and(self.next.evaluate(&|table| functions[table], [cells[2], cells[6], cells[8]]))
    }
}

#[inline(always)]
fn summed<V: Vector>(&[a, b, c]: &[Neighbours<V>; 3]) -> Window<V, Sum<V>> {
    Window { rows: [Conway::row(a), Conway::row(b), Conway::row(c)], cells: b.centre }
}

/// The nine cells of three rows, reflected into the standard order if the rule allows.
#[inline(always)]
fn neighbourhood<V: Vector>(rows: &[Neighbours<V>; 3], is_isotropic: bool) -> [V; 9] {
    let mut cells = [V::splat(0); 9];
    unroll!(y in [0, 1, 2] {
        let Neighbours { left, centre, right } = rows[y];
        (cells[3 * y], cells[3 * y + 1], cells[3 * y + 2]) = (left, centre, right);
    });
    if is_isotropic {
        unroll!(reflection in [0, 1, 2] {
            let [north, west, east, south] = [cells[NORTH], cells[WEST], cells[EAST], cells[SOUTH]];
            let is_needed = match reflection {
                0 => south.and_not(north),
                1 => east.and_not(west),
                _ => west.and_not(north).or(east.and_not(south)),
            };
            unroll!(pair in [0, 1, 2] {
                let (a, b) = REFLECTIONS[reflection][pair];
                let change = is_needed.and(cells[a].xor(cells[b]));
                (cells[a], cells[b]) = (cells[a].xor(change), cells[b].xor(change));
            });
        });
    }
    cells
}

/// Where north and south, as a number of two bits, are 0, 1, 2 and 3, and then west and east.
#[inline(always)]
fn values_of_sides<V: Vector>(cells: &[V; 9]) -> [V; 8] {
    let (n, s, w, e) = (cells[NORTH], cells[SOUTH], cells[WEST], cells[EAST]);
    let (neither_n_s, neither_w_e) = (not(n.or(s)), not(w.or(e)));
    [
        neither_n_s,
        n.and_not(s),
        s.and_not(n),
        n.and(s),
        neither_w_e,
        w.and_not(e),
        e.and_not(w),
        w.and(e),
    ]
}
