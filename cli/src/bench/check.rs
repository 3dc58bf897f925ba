//! Checks the engine's answer before its time is believed.
//!
//! The reference is too slow for a whole large board. But a patch's future depends only on the
//! cells within one step per generation of it, so the reference can run that surrounding alone.

use std::ops::Range;

use anyhow::{Result, bail};
use lifebits::{Backend, Board, Edges, Stepper, reference};

const PATCH_SIDE: usize = 64;

/// The most generations that the reference is asked to run.
pub const MOST_GENERATIONS: u64 = 64;

/// What the reference makes of patches at two corners and the centre of a board.
pub struct Prediction(Vec<(usize, usize, u8)>);

/// The state of the cell in a column and a row.
pub type States<'a> = &'a dyn Fn(usize, usize) -> u8;

impl Prediction {
    pub fn new<S: AsRef<[u64]>>(board: &Board<S>, stepper: &Stepper, generations: u64) -> Self {
        Self::of_states(&|x, y| board.get(x, y).into(), board.size(), 2, stepper, generations)
    }

    pub fn of_states(
        cells: States,
        size: (usize, usize),
        states: u16,
        stepper: &Stepper,
        generations: u64,
    ) -> Self {
        let (mut coming, edges) = (Vec::new(), stepper.edges());
        for halves in 0..=2 {
            let [columns, rows] =
                [size.0, size.1].map(|side| Span::new(side, halves, generations as usize, edges));
            let row = |&y: &usize| columns.cells.iter().map(|&x| cells(x, y).into()).collect();
            let mut grid: Vec<Vec<i32>> = rows.cells.iter().map(row).collect();
            (0..generations).for_each(|_| {
                reference::generations(&mut grid, stepper.rule(), states.into(), edges)
            });
            for row in rows.patch {
                let cell = |column: usize| {
                    (columns.cells[column], rows.cells[row], grid[row][column] as u8)
                };
                coming.extend(columns.patch.clone().map(cell));
            }
        }
        Self(coming)
    }

    /// Drops what it says of other rows.
    pub fn keep_rows(&mut self, rows: Range<usize>) {
        self.0.retain(|(_, y, _)| rows.contains(y));
    }

    pub fn check<S: AsRef<[u64]>>(&self, board: &Board<S>, backend: Backend) -> Result<()> {
        self.check_states(&|x, y| board.get(x, y).into(), backend)
    }

    pub fn check_states(&self, cells: States, backend: Backend) -> Result<()> {
        match self.0.iter().find(|&&(x, y, state)| cells(x, y) != state) {
            Some((x, y, _)) => bail!(
                "the {backend} back end differs from the reference at ({x}, {y}), \
                 which is a bug in lifebits"
            ),
            None => Ok(()),
        }
    }
}

/// A patch with its surrounding, along one axis.
struct Span {
    /// The board's columns, or its rows.
    cells: Vec<usize>,
    /// Which of `cells` are the patch itself.
    patch: Range<usize>,
}

impl Span {
    /// The patch lies 0, 1 or 2 `halves` of the way along `side`.
    fn new(side: usize, halves: usize, reach: usize, edges: Edges) -> Self {
        let length = PATCH_SIDE.min(side);
        let start = (side - length) * halves / 2;
        let (before, after) = match edges {
            Edges::Torus => (reach, reach),
            _ => (reach.min(start), reach.min(side - start - length)),
        };
        let first = start + side - before % side;
        let cells = (first..first + before + length + after).map(|cell| cell % side).collect();
        Self { cells, patch: before..before + length }
    }
}

#[cfg(test)]
mod tests {
    use lifebits::Rule;

    use super::*;

    #[test]
    fn the_patches_tell_right_edges_from_wrong_ones() {
        for (width, height) in [(300, 200), (100, 7)] {
            let soup = Board::soup(width, height, 0, 0.5).unwrap();
            for edges in [Edges::Dead, Edges::Torus] {
                let expected = Prediction::new(&soup, &Stepper::new(Rule::CONWAY, edges), 20);
                for stepped_with in [Edges::Dead, Edges::Torus] {
                    let mut board = soup.clone();
                    Stepper::new(Rule::CONWAY, stepped_with).step(&mut board, 20);
                    let agrees = expected.check(&board, Backend::best()).is_ok();
                    assert_eq!(agrees, stepped_with == edges);
                }
            }
        }
    }
}
