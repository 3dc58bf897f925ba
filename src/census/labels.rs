//! A number for each live cell of the plane, kept in small squares.

use core::array::from_fn;

use hashbrown::HashMap;

use crate::error::Error;
use crate::proof::budget::{Budget, Charge, List};
use crate::proof::points::Point;

pub const DEAD: u32 = u32::MAX;
const SIDE: usize = 16;

/// Stands for several labels.
const MIXED: u32 = DEAD - 1;

struct Square {
    rows: [[u32; SIDE]; SIDE],
    /// The one label that it has had since it was last renamed, or `DEAD`, or `MIXED`.
    only: u32,
}

const EMPTY: Square = Square { rows: [[DEAD; SIDE]; SIDE], only: DEAD };

pub struct Labels {
    /// The first is empty, and stands for any that is missing.
    squares: List<Square>,
    indices: HashMap<Point, usize>,
    charge: Charge,
}

/// The one label that two stand for, if there is one.
fn both(a: u32, b: u32) -> u32 {
    if a == b || a.max(b) == DEAD { a.min(b) } else { MIXED }
}

/// A cell's square, and its row and column there.
fn locate(Point { y, x }: Point) -> (Point, usize, usize) {
    (Point { y: y >> SIDE.ilog2(), x: x >> SIDE.ilog2() }, y as usize % SIDE, x as usize % SIDE)
}

impl Labels {
    pub fn new(budget: &Budget) -> Result<Labels, Error> {
        let squares = budget.collect([EMPTY])?;
        Ok(Labels { squares, indices: HashMap::new(), charge: budget.charge(0)? })
    }

    #[inline]
    pub fn set(&mut self, cell: Point, label: u32) -> Result<(), Error> {
        let (square, y, x) = locate(cell);
        self.charge.reserve_in(&mut self.indices)?;
        let index = *self.indices.entry(square).or_insert(self.squares.len());
        if index == self.squares.len() {
            self.squares.push(EMPTY)?;
        }
        let Square { rows, only } = &mut self.squares[index];
        (rows[y][x], *only) = (label, both(*only, label));
        Ok(())
    }

    /// The one label among the `N` by `N` cells that have this one in their middle, if that is plain.
    /// Otherwise all of their labels.
    #[inline]
    pub fn around<const N: usize>(&self, cell: Point) -> Result<u32, [[u32; N]; N]> {
        let (first, top, left) = locate(cell - Point { y: 1, x: 1 }.times(N as i64 / 2));
        let square =
            |y, x| &self.squares[*self.indices.get(&(first + Point { y, x })).unwrap_or(&0)];
        let (down, right) = (i64::from(top + N > SIDE), i64::from(left + N > SIDE));
        let four = match down + right {
            0 => [square(0, 0); 4],
            _ => [square(0, 0), square(0, right), square(down, 0), square(down, right)],
        };
        let only = four.iter().fold(DEAD, |only, square| both(only, square.only));
        if only != MIXED {
            return Ok(only);
        }
        let label =
            |y: usize, x: usize| four[(y / SIDE * 2 + x / SIDE) % 4].rows[y % SIDE][x % SIDE];
        Err(from_fn(|y| from_fn(|x| label(top + y, left + x))))
    }

    /// Renames the labels of the squares that are mixed, or whose one label has a new name.
    pub fn rename(&mut self, mut name: impl FnMut(u32) -> u32) {
        for Square { rows, only } in self.squares.iter_mut() {
            if *only == MIXED || (*only != DEAD && name(*only) != *only) {
                let live = rows.as_flattened_mut().iter_mut().filter(|label| **label != DEAD);
                *only = live.fold(DEAD, |only, label| {
                    *label = name(*label);
                    both(only, *label)
                });
            }
        }
    }
}
