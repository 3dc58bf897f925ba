//! What a search runs: the soups of some seeds, or the user's own patterns.

use sha2::{Digest, Sha256};

use super::symmetry::{SIDE, Symmetry};
use crate::error::Error;
use crate::memory::{reserve, reserve_exact};
use crate::proof::budget::{Budget, List};
use crate::proof::points::{Point, in_word};
use crate::rule::Rule;
use crate::world::World;

/// A soup is unresolved if it is seen with more live cells than this.
pub const MOST_CELLS: usize = 100_000;

/// Patterns for a [`Search`](super::Search) to run in place of soups. A pattern's seed is its
/// number, from 0.
#[derive(Clone, Debug, Default)]
pub struct Patterns {
    /// The rule of the first.
    pub(super) rule: Option<Rule>,
    /// The cells of each, counted from its first.
    cells: Vec<Vec<Point>>,
}

impl Patterns {
    /// Adds the cells of a world.
    ///
    /// # Errors
    /// [`Error::Unsupported`] for a board, or for another rule than the first pattern's, or a lack of memory.
    pub fn push(&mut self, world: &World) -> Result<(), Error> {
        let (rule, first) = (world.rule(), self.rule.unwrap_or(world.rule()));
        if world.size().is_some() {
            return Err(Error::Unsupported("it is a board, but a census runs on the plane".into()));
        } else if world.cells.needs_growing_board() {
            return Err(Error::Unsupported("a census cannot run Generations, B0 or tubes".into()));
        } else if rule != first {
            return Err(Error::Unsupported(format!(
                "its rule is {rule}, but the first has {first}"
            )));
        }
        // A pattern that is past a limit stays so when it is cut.
        let (count, mut cells) = (world.population().min(MOST_CELLS as u128 + 1), Vec::new());
        reserve_exact(&mut cells, count as usize)?;
        let (left, top) = world.live_cells()?.next().unwrap_or_default();
        let from = |place: i64, first| place.saturating_sub(first).clamp(-1 << 61, 1 << 61);
        let all = world.live_cells()?.map(|(x, y)| Point { y: from(y, top), x: from(x, left) });
        cells.extend(all.take(count as usize));
        reserve(&mut self.cells, 1)?;
        self.cells.push(cells);
        self.rule = Some(rule);
        Ok(())
    }

    /// How many there are.
    pub fn count(&self) -> u64 {
        self.cells.len() as u64
    }

    /// A hash of all their cells, which tells them from any other patterns.
    pub(super) fn digest(&self) -> String {
        let mut hash = Sha256::new();
        for cells in &self.cells {
            hash.update((cells.len() as u64).to_le_bytes());
            cells.iter().flat_map(|it| [it.x, it.y]).for_each(|it| hash.update(it.to_le_bytes()));
        }
        hash.finalize().iter().map(|byte| format!("{byte:02x}")).collect()
    }
}

#[derive(Clone, Copy)]
pub enum Source<'a> {
    Soups { prefix: &'a str, symmetry: Symmetry, is_mirrored: bool },
    Patterns(&'a Patterns),
}

impl Source<'_> {
    pub fn seed(self, index: u64) -> String {
        match self {
            Source::Soups { prefix, .. } => format!("{prefix}{index}"),
            Source::Patterns(_) => index.to_string(),
        }
    }

    /// Lists the cells in order, and in words as [`in_word`] takes them. They lie near `(0, 0)`.
    pub fn words(self, index: u64, budget: &Budget) -> Result<List<(i64, i64, u64)>, Error> {
        match self {
            Source::Soups { symmetry, is_mirrored, .. } => {
                // The square of a soup without symmetry then lies around `(0, 0)`.
                let (low, high) = (-(SIDE as i64) / 2, -3 * SIDE as i64 / 2);
                let rows = (high..).zip(symmetry.rows(&self.seed(index), is_mirrored));
                budget.collect(
                    rows.map(|(y, row)| (if is_mirrored { low } else { high }, y, row.into())),
                )
            }
            Source::Patterns(all) => {
                budget.collect(all.cells[index as usize].iter().map(|cell| (cell.x, cell.y, 1)))
            }
        }
    }

    pub fn cells(self, index: u64, budget: &Budget) -> Result<List<Point>, Error> {
        budget.collect(self.words(index, budget)?.iter().copied().flat_map(in_word))
    }
}
