//! Checks the engine's answer before its time is believed.
//!
//! The reference is too slow for a whole large board. But a patch's future depends only on the
//! cells within one step per generation of it, so the reference can run that surrounding alone.

use std::ops::Range;

use anyhow::{Result, ensure};
use lifebits::{Board, Edges, Stepper, reference};

const PATCH_SIDE: usize = 64;
const MOST_GENERATIONS: u64 = 64;

/// Steps `board` as a timed call would, up to 64 generations, and compares patches at two corners
/// and the centre with the reference.
pub fn step_and_compare(board: &mut Board, stepper: &mut Stepper, generations: u64) -> Result<()> {
    let generations = generations.min(MOST_GENERATIONS);
    let patches = [0, 1, 2].map(|halves| {
        let span = |side| Span::new(side, halves, generations as usize, stepper.edges());
        let (columns, rows) = (span(board.width()), span(board.height()));
        let row = |&y: &usize| columns.cells.iter().map(|&x| board.get(x, y).into()).collect();
        let grid: Vec<Vec<i32>> = rows.cells.iter().map(row).collect();
        (columns, rows, grid)
    });
    stepper.step(board, generations);

    for (columns, rows, mut grid) in patches {
        (0..generations)
            .for_each(|_| reference::general(&mut grid, stepper.rule(), stepper.edges()));
        for (row, column) in rows.patch.flat_map(|row| columns.patch.clone().map(move |c| (row, c)))
        {
            let (x, y) = (columns.cells[column], rows.cells[row]);
            ensure!(
                board.get(x, y) == (grid[row][column] == 1),
                "the {} back end differs from the reference at ({x}, {y}), which is a bug in lifebits",
                stepper.backend()
            );
        }
    }
    Ok(())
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
