//! The live cells of one generation, sorted by a label and kept in whole words.
//!
//! A *patch* is the cells with one label in a tile of the plane, and in a border of one cell around
//! it. So the patches of a tile hold every neighbour of its cells.

use core::array::from_fn;

use crate::error::Error;
use crate::kernel::lanes::tile::{HEIGHT, OWN, REACH, TileRows, WIDTH, tiles_within};
use crate::plane::Plane;
use crate::plane::tile::Place;
use crate::proof::budget::{Budget, List, Map};
use crate::proof::points::Point;
use crate::proof::sets::Sets;
use crate::word::ones;

/// A label, and its cells among the 3x3 around some cell, as a rule takes them.
pub type Share = (u32, u16);

/// Takes the shares in the neighbourhood of one cell.
type Visitor<'a> = dyn FnMut(&mut dyn Iterator<Item = Share>) -> Result<(), Error> + 'a;

#[derive(PartialEq)]
struct Patch {
    label: u32,
    rows: [u64; 1 + HEIGHT + 1],
}

impl Patch {
    /// The places in the tile that lie on one of its cells, or beside one.
    fn reach(&self) -> TileRows {
        from_fn(|y| {
            let columns = self.rows[y] | self.rows[y + 1] | self.rows[y + 2];
            (columns << 1 | columns | columns >> 1) & OWN
        })
    }

    /// Its share around this bit of a row of the tile.
    fn share(&self, bit: usize, y: usize) -> Share {
        let three = |row: usize| (self.rows[y + row] >> (bit - 1) & 0b111) as u16;
        (self.label, three(0) | three(1) << 3 | three(2) << 6)
    }
}

pub struct Patches {
    tiles: Map<Place, List<Patch>>,
    budget: Budget,
}

impl Patches {
    pub fn new(budget: &Budget) -> Patches {
        Patches { tiles: budget.map(), budget: budget.clone() }
    }

    pub fn add_cell(&mut self, cell: Point, label: u32) -> Result<(), Error> {
        let ((place, x, y), mut cells) = (Place::of_cell(cell.x, cell.y), TileRows::default());
        cells[y] = 1 << (REACH + x);
        self.add(place, label, &cells)
    }

    /// The label of a live cell.
    pub fn label_of(&self, cell: Point) -> u32 {
        let (place, x, y) = Place::of_cell(cell.x, cell.y);
        let holds_it = |patch: &&Patch| patch.rows[1 + y] >> (REACH + x) & 1 == 1;
        self.tiles[&place].iter().find(holds_it).expect("the cell lives").label
    }

    /// Adds some cells of a tile to its patches, and to the borders of its neighbours'.
    fn add(&mut self, place: Place, label: u32, cells: &TileRows) -> Result<(), Error> {
        let columns = cells.iter().fold(0, |all, row| all | row);
        for direction in ones(tiles_within(1, WIDTH, [cells[0], columns, cells[HEIGHT - 1]]).into())
        {
            let rows = &mut self.patch(place.neighbour(direction), label)?.rows;
            let (up, down) = [(WIDTH, 0), (0, 0), (0, WIDTH)][direction % 3];
            let moved = |y: usize| cells[y] << up >> down;
            match direction / 3 {
                0 => rows[1 + HEIGHT] |= moved(0),
                1 => (0..HEIGHT).for_each(|y| rows[1 + y] |= moved(y)),
                _ => rows[0] |= moved(HEIGHT - 1),
            }
        }
        Ok(())
    }

    fn patch(&mut self, place: Place, label: u32) -> Result<&mut Patch, Error> {
        let patches = self.tiles.entry(place)?.or_insert_with(|| self.budget.list());
        let index = patches.iter().rposition(|it| it.label == label).unwrap_or(patches.len());
        if index == patches.len() {
            patches.push(Patch { label, rows: [0; _] })?;
        }
        Ok(&mut patches[index])
    }

    /// Takes the cells of the plane, which is one generation after `earlier`. Each gets the label of
    /// the earlier cells that it touches, and those must be in one set.
    pub fn follow(
        &mut self,
        earlier: &Patches,
        plane: &Plane,
        sets: &mut Sets,
    ) -> Result<(), Error> {
        // The lists that were in use will mostly be needed again.
        self.tiles.retain(|_, patches| !patches.is_empty());
        self.tiles.values_mut().for_each(|patches| patches.truncate(0));
        for tile in plane.slots().iter().filter(|tile| !tile.is_empty()) {
            match &*earlier.tiles[&tile.place] {
                [only] => self.add(tile.place, sets.smallest(only.label), &tile.cells)?,
                several => several.iter().try_for_each(|patch| {
                    let reach = patch.reach();
                    let cells = from_fn(|y| tile.cells[y] & reach[y]);
                    self.add(tile.place, sets.smallest(patch.label), &cells)
                })?,
            }
        }
        Ok(())
    }

    /// Passes on each *contact*: a neighbourhood that has cells with more than one label. It skips
    /// the tiles that were the same in `earlier`.
    pub fn for_each_contact(&self, earlier: &Patches, visit: &mut Visitor) -> Result<(), Error> {
        for (place, patches) in self.tiles.iter().filter(|(_, patches)| patches.len() > 1) {
            let (mut once, mut twice) = (TileRows::default(), TileRows::default());
            for reach in patches.iter().map(Patch::reach) {
                twice = from_fn(|y| twice[y] | once[y] & reach[y]);
                once = from_fn(|y| once[y] | reach[y]);
            }
            if twice == [0; _] || earlier.tiles.get(place).is_some_and(|old| **old == **patches) {
                continue;
            }
            for (y, row) in twice.into_iter().enumerate() {
                for bit in ones(row) {
                    visit(&mut patches.iter().map(|it| it.share(bit, y)).filter(|it| it.1 != 0))?;
                }
            }
        }
        Ok(())
    }
}
