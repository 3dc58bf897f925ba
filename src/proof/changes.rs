//! What changes from one generation of a plane to the next, which is often far less than what lives.

use hashbrown::HashMap;

use super::budget::{Budget, Charge, List};
use super::points::{Point, in_word};
use crate::error::Error;
use crate::kernel::lanes::tile::{REACH, TileRows};
use crate::plane::Plane;
use crate::plane::tile::Place;

/// The cells of a word that are born and that die. Its bit 0 lies at `first`.
pub struct Change {
    pub first: Point,
    pub born: u64,
    pub died: u64,
}

impl Change {
    pub fn cells(&self, bits: u64) -> impl Iterator<Item = Point> + use<> {
        in_word((self.first.x, self.first.y, bits))
    }
}

pub struct Changes {
    /// The live tiles as they were last seen, and whether they have been seen again.
    tiles: HashMap<Place, (TileRows, bool)>,
    charge: Charge,
    latest: List<Change>,
}

impl Changes {
    pub fn new(budget: &Budget) -> Result<Changes, Error> {
        Ok(Changes { tiles: HashMap::new(), charge: budget.charge(0)?, latest: budget.list() })
    }

    /// All that has changed since the last call. In the first, every cell is born.
    pub fn in_plane(&mut self, plane: &Plane) -> Result<&[Change], Error> {
        self.latest.truncate(0);
        let mut compare = |place: Place, old: &TileRows, new: &TileRows| {
            let (x, top) = place.corner();
            let rows = (top..).zip(old.iter().zip(new)).filter(|(_, (old, new))| old != new);
            self.latest.extend(rows.map(|(y, (old, new))| Change {
                first: Point { y, x },
                born: (new & !old) >> REACH,
                died: (old & !new) >> REACH,
            }))
        };
        for tile in plane.slots().iter().filter(|tile| !tile.is_empty()) {
            self.charge.reserve_in(&mut self.tiles)?;
            let last = self.tiles.entry(tile.place).or_default();
            compare(tile.place, &last.0, &tile.cells)?;
            *last = (tile.cells, true);
        }
        for (place, (old, _)) in self.tiles.extract_if(|_, (_, is_seen)| !core::mem::take(is_seen))
        {
            compare(place, &old, &TileRows::default())?;
        }
        Ok(&self.latest)
    }
}
