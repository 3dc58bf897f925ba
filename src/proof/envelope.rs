//! The cells that were alive at any time in some generations, and the clusters that they form.

use super::budget::{Budget, List, Map};
use super::observer::{MOST_LISTED, Observer};
use super::points::{INFLUENCE, Point, in_word};
use super::sets::Sets;
use crate::error::Error;
use crate::kernel::lanes::tile::{REACH, TileRows};
use crate::plane::tile::Place;

/// An envelope is too large to go through if it has a million cells, and 16 times the pattern's.
const MANY_CELLS: usize = 1 << 20;

pub struct Envelope {
    tiles: Map<Place, TileRows>,
}

impl Envelope {
    pub fn new(budget: &Budget) -> Envelope {
        Envelope { tiles: budget.map() }
    }

    /// Takes in `horizon` generations, from that of `cells` on. Then labels those cells, so that
    /// two with different labels have no influence on each other meanwhile, unless that is too much.
    pub fn label(
        &mut self,
        observer: &mut Observer,
        cells: &[Point],
        horizon: i64,
    ) -> Result<Option<List<u32>>, Error> {
        let most = MANY_CELLS.max(16 * cells.len().min(MOST_LISTED / 16)).max(2 * cells.len());
        // A track across a tile has more than 16 cells.
        let most_tiles = most / 16 + cells.len();
        observer.load(cells)?;
        for _ in 0..horizon {
            for tile in observer.plane().slots().iter().filter(|tile| !tile.is_empty()) {
                let rows = self.tiles.entry(tile.place)?.or_default();
                rows.iter_mut().zip(&tile.cells).for_each(|(ever, row)| *ever |= row);
            }
            if self.tiles.len() > most_tiles {
                return Ok(None);
            }
            observer.advance(1, &mut [])?;
        }
        observer.load(&[])?;
        let rows = self.tiles.values().flatten();
        if rows.map(|row| row.count_ones() as usize).sum::<usize>() > most {
            return Ok(None);
        }
        let mut runs = observer.budget.list();
        for (place, rows) in self.tiles.iter() {
            let (x, top) = place.corner();
            for (y, row) in (top..).zip(rows.map(|row| row >> REACH)) {
                let ends = |inner: u64| in_word((x, y, row & !inner));
                runs.extend(ends(row << 1).zip(ends(row >> 1)))?;
            }
        }
        runs.sort_unstable();
        let (labels, mut at) = (connect(observer, &runs, |run| run, INFLUENCE)?.into_labels(), 0);
        // The cells lie in those runs, and in the same order.
        let label_of = |&cell: &Point| {
            at += runs[at..].iter().take_while(|&&(_, last)| last < cell).count();
            labels[at]
        };
        observer.budget.collect(cells.iter().map(label_of)).map(Some)
    }
}

/// The indices of some runs of cells, in the sets that steps of this length link. It is at most
/// [`INFLUENCE`]. Each run lies in one row, and `ends` gives its first and its last cell.
pub fn connect<T: Copy>(
    observer: &mut Observer,
    runs: &[T],
    ends: impl Fn(T) -> (Point, Point),
    step: i64,
) -> Result<Sets, Error> {
    let mut sets = Sets::new(&observer.budget, runs.len())?;
    // For a run's own row and those above it, the first run that is not too far to the left.
    let mut starts = [0; INFLUENCE as usize + 1];
    for (index, (first, last)) in runs.iter().map(|&run| ends(run)).enumerate() {
        for (start, y) in starts.iter_mut().zip(first.y - step..=first.y) {
            let [left, right] = [first.x - step, last.x + step].map(|x| Point { y, x });
            *start += runs[*start..].iter().take_while(|&&run| ends(run).1 < left).count();
            let near = (*start..index).take_while(|&other| ends(runs[other]).0 <= right);
            near.for_each(|other| sets.join(index as u32, other as u32));
        }
        if index % (1 << 16) == 0 {
            observer.poll()?;
        }
    }
    Ok(sets)
}
