//! Any rule that counts the six neighbours of a hexagonal grid, as a polynomial in the bits of that
//! count. With the two corners masked out, it counts von Neumann's four.
//!
//! ```text
//!   a a .
//!   a . b      One adder takes the cells `a`, and another the cells `b`.
//!   . b b
//! ```

use super::polynomial::{Polynomial, functions_of};
use super::sum::add;
use super::{Neighbours, Window};
use crate::kernel::vector::Vector;
use crate::rule::Rule;
use crate::rule::stencil::Stencil;

const CENTRE: u16 = 1 << 4;

#[derive(Clone, Debug)]
pub struct Hexagonal {
    /// All ones if the corners count.
    corners: u64,
    next: Polynomial<true>,
}

impl Hexagonal {
    /// `None` unless the rule only counts one of those two sets of neighbours.
    pub fn new(rule: Rule) -> Option<Hexagonal> {
        [(Stencil::HEXAGONAL, u64::MAX), (Stencil::VON_NEUMANN, 0)].into_iter().find_map(
            |(stencil, corners)| {
                // For each count, whether a dead cell is born and whether a live one survives.
                let count = |cells: u16| (cells & stencil.cells & !CENTRE).count_ones() as usize;
                let state = |cells: u16| if cells & CENTRE == 0 { 1 } else { 2 };
                let mut lives = [0; 8];
                for cells in (0..512).filter(|&cells| rule.next_cell(cells)) {
                    lives[count(cells)] |= state(cells);
                }
                (0..512)
                    .all(|cells| rule.next_cell(cells) == (lives[count(cells)] & state(cells) != 0))
                    .then(|| Hexagonal { corners, next: Polynomial::new(lives) })
            },
        )
    }

    #[inline(always)]
    pub fn next<V: Vector>(&self, window: Window<V, Neighbours<V>>) -> V {
        let ([above, row, below], corners) = (window.rows, V::splat(self.corners));
        let a = add(above.left.and(corners), above.centre, row.left);
        let b = add(below.right.and(corners), below.centre, row.right);
        let high = add(a.twos, b.twos, a.ones.and(b.ones));
        self.next.evaluate(&functions_of(row.centre), [a.ones.xor(b.ones), high.ones, high.twos])
    }
}
