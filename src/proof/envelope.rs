//! The cells that were alive at any time in some generations, and the clusters that they form.

use hashbrown::HashMap;

use super::budget::{Budget, Charge, List};
use super::observer::{MOST_LISTED, Observer};
use super::points::{INFLUENCE, Point, in_word};
use super::sets::Sets;
use crate::error::Error;
use crate::kernel::lanes::tile::{REACH, TileRows};
use crate::plane::tile::Place;

/// An envelope is too large to go through if it has a million cells, and 16 times the pattern's.
const MANY_CELLS: usize = 1 << 20;

pub struct Envelope {
    tiles: HashMap<Place, TileRows>,
    charge: Charge,
}

impl Envelope {
    pub fn new(budget: &Budget) -> Result<Envelope, Error> {
        Ok(Envelope { tiles: HashMap::new(), charge: budget.charge(0)? })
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
        observer.walk(cells, horizon - 1, &mut |_, plane| {
            for tile in plane.slots().iter().filter(|tile| !tile.is_empty()) {
                self.charge.reserve_in(&mut self.tiles)?;
                let rows = self.tiles.entry(tile.place).or_default();
                rows.iter_mut().zip(&tile.cells).for_each(|(ever, row)| *ever |= row);
            }
            Ok(self.tiles.len() <= most_tiles)
        })?;
        observer.load(&[])?;
        let count = self.tiles.values().flatten().map(|row| row.count_ones() as usize).sum();
        if count > most || self.tiles.len() > most_tiles {
            return Ok(None);
        }
        let mut all = observer.budget.list();
        all.reserve(count)?;
        for (place, rows) in &self.tiles {
            let (x, y) = place.corner();
            (y..).zip(rows).try_for_each(|(y, row)| all.extend(in_word((x, y, row >> REACH))))?;
        }
        all.sort_unstable();

        let mut sets = Sets::new(&observer.budget, all.len())?;
        // For a cell's own row and those above it, the first cell that is not too far to the left.
        let mut firsts = [0; INFLUENCE as usize + 1];
        for (index, &cell) in (0..).zip(&*all) {
            for (first, y) in firsts.iter_mut().zip(cell.y - INFLUENCE..) {
                let [left, right] = [-INFLUENCE, INFLUENCE].map(|way| Point { y, x: cell.x + way });
                *first += all[*first..].iter().take_while(|&&other| other < left).count();
                let near =
                    all[*first..].iter().take_while(|&&other| other <= right && other < cell);
                near.zip(*first..).for_each(|(_, other)| _ = sets.join(index, other as u32));
            }
            if index % (1 << 16) == 0 {
                observer.poll()?;
            }
        }
        let (mut labels, mut kept) = (sets.into_labels(), 0);
        for (index, cell) in all.iter().enumerate() {
            labels[kept] = labels[index];
            kept += usize::from(cells.get(kept) == Some(cell));
        }
        labels.truncate(kept);
        Ok(Some(labels))
    }
}
