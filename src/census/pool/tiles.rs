//! The tiles of several soups, which are visited together so that every lane has work.
//!
//! These are the plane's tiles, and the plane's visit steps them. But a soup is small and short
//! lived, so its tiles are found in a fixed grid, and none is freed until the soup is over.

use crate::error::Error;
use crate::kernel::circuit::any::AnyCircuit;
use crate::kernel::isa::Backend;
use crate::kernel::lanes::tile::{self, Directions, HEIGHT, REACH, WIDTH};
use crate::kernel::vector::MAX_LANES;
use crate::plane::tile::{NO_TILE, Place, Tile, TileId, opposite};
use crate::plane::visit::{Notes, Visit, VisitKind};
use crate::proof::budget::{Budget, List};
use crate::proof::points::{Bounds, Point};
use crate::rule::Rule;
use crate::word::{WORD, low_bits, ones};

/// The soups that run at once.
pub const SOUPS: usize = 16;

/// The size of a soup's grid. The grids lie one below the other, and so do the soups' coordinates.
const COLUMNS: i64 = 128;
const ROWS: i64 = 256;
/// A soup must leave when it is this many tiles from the rim, which a round cannot cross.
const MARGIN: i64 = 6;
/// It must also leave when it has this many tiles, which bounds the pool's memory.
const MOST_TILES: usize = 2048;

const TILE: Point = Point { y: HEIGHT as i64, x: WIDTH as i64 };

pub struct Tiles {
    backend: Backend,
    circuit: AnyCircuit,
    slots: List<Tile>,
    free: List<TileId>,
    grid: List<TileId>,
    /// The tiles of each soup, and the cells that they cover.
    owned: [List<TileId>; SOUPS],
    bounds: [Bounds; SOUPS],
    /// For each slot, 1 if the next visit needs it, and padded to whole words of 64.
    is_awake: List<u8>,
    /// The tiles of the present visit, or of the last.
    queue: List<TileId>,
    staged: List<tile::TileRows>,
    notes: List<Notes>,
}

pub fn soup_of(tile: &Tile) -> usize {
    tile.place.y as usize / ROWS as usize
}

/// The cell that bit 0 of a tile's first row stands for.
pub fn corner(tile: &Tile) -> Point {
    let (x, y) = tile.place.corner();
    Point { y, x: x - REACH as i64 }
}

/// The cell in the middle of a soup's middle tile.
pub fn centre(soup: usize) -> Point {
    Point {
        y: (soup as i64 * ROWS + ROWS / 2) * TILE.y + TILE.y / 2,
        x: COLUMNS / 2 * TILE.x + TILE.x / 2,
    }
}

fn index(place: Place) -> usize {
    (place.y * COLUMNS + place.x) as usize
}

/// Marks a tile's neighbours in these directions. Branches would be mispredicted half of the time, so
/// the other directions mark [`NO_TILE`].
#[inline]
fn wake(tile: &Tile, directions: Directions, is_awake: &mut [u8]) {
    for (direction, neighbour) in tile.neighbours.into_iter().enumerate() {
        is_awake[(neighbour * TileId::from(directions >> direction & 1)) as usize] = 1;
    }
}

impl Tiles {
    pub fn new(rule: Rule, backend: Backend, budget: &Budget) -> Result<Tiles, Error> {
        Ok(Tiles {
            backend,
            circuit: AnyCircuit::new(rule),
            slots: budget.collect([Tile::default()])?,
            is_awake: budget.collect([0; WORD])?,
            free: budget.list(),
            grid: budget
                .collect(core::iter::repeat_n(NO_TILE, SOUPS * (ROWS * COLUMNS) as usize))?,
            owned: core::array::from_fn(|_| budget.list()),
            bounds: core::array::from_fn(|soup| Bounds::at(centre(soup))),
            queue: budget.list(),
            staged: budget.list(),
            notes: budget.list(),
        })
    }

    /// Every tile's id is below this.
    pub fn slots(&self) -> usize {
        self.slots.len()
    }

    pub fn bounds(&self, soup: usize) -> Bounds {
        self.bounds[soup]
    }

    pub fn is_cramped(&self, soup: usize) -> bool {
        let reach = Point { y: (ROWS / 2 - MARGIN) * TILE.y, x: (COLUMNS / 2 - MARGIN) * TILE.x };
        !Bounds { low: centre(soup) - reach, high: centre(soup) + reach }
            .contains(self.bounds[soup])
            || self.owned[soup].len() > MOST_TILES
    }

    pub fn of(&self, soup: usize) -> impl Iterator<Item = &Tile> {
        self.owned[soup].iter().map(|&id| &self.slots[id as usize])
    }

    pub fn tile_mut(&mut self, id: TileId) -> &mut Tile {
        &mut self.slots[id as usize]
    }

    pub fn population(&self, soup: usize) -> usize {
        let rows = self.of(soup).flat_map(|tile| &tile.cells);
        rows.map(|row| row.count_ones() as usize).sum()
    }

    /// The live cells of a soup, in no order.
    pub fn cells(&self, soup: usize) -> impl Iterator<Item = Point> {
        self.of(soup).flat_map(Tile::live_cells).map(|(x, y)| Point { y, x })
    }

    /// Whether any of a soup's cells lives within `area`.
    #[inline]
    pub fn any_alive(&self, soup: usize, area: Bounds) -> bool {
        let Some(Bounds { low, high }) = area.intersection(self.bounds[soup]) else { return false };
        let (first, last) = (Place::of_cell(low.x, low.y).0, Place::of_cell(high.x, high.y).0);
        let mut alive = 0;
        for y in first.y..last.y + 1 {
            let top = (low.y - y * TILE.y).max(0) as usize;
            let bottom = (high.y + 1 - y * TILE.y).min(TILE.y) as usize;
            for x in first.x..last.x + 1 {
                let left = (low.x - x * TILE.x).max(0) as usize;
                let right = (high.x + 1 - x * TILE.x).min(TILE.x) as usize;
                let rows =
                    &self.slots[self.grid[index(Place { y, x })] as usize].cells[top..bottom];
                alive |= rows.iter().fold(0, |all, row| all | row)
                    & low_bits(right - left) << (REACH + left);
            }
        }
        alive != 0
    }

    /// Brings the cells `(x + i, y)` to life for each set bit `i`, and wakes the tiles around them.
    pub fn add(&mut self, Point { y, mut x }: Point, mut bits: u64) -> Result<(), Error> {
        while bits != 0 {
            let (place, column, row) = Place::of_cell(x, y);
            let (room, own) = (WIDTH - column, bits & low_bits(WIDTH - column));
            if own != 0 {
                let id = self.find_or_make(place)?;
                self.slots[id as usize].cells[row] |= own << (REACH + column);
                wake(&self.slots[id as usize], Directions::MAX, &mut self.is_awake);
            }
            (x, bits) = (x + room as i64, bits >> room);
        }
        Ok(())
    }

    /// Frees a soup's tiles.
    pub fn clear(&mut self, soup: usize) -> Result<(), Error> {
        while let Some(id) = self.owned[soup].pop() {
            self.grid[index(self.slots[id as usize].place)] = NO_TILE;
            self.is_awake[id as usize] = 0;
            self.free.push(id)?;
        }
        self.bounds[soup] = Bounds::at(centre(soup));
        Ok(())
    }

    /// A tile that is made here joins any visit that is under way.
    fn find_or_make(&mut self, place: Place) -> Result<TileId, Error> {
        if self.grid[index(place)] != NO_TILE {
            return Ok(self.grid[index(place)]);
        }
        let id = self.free.pop().unwrap_or(self.slots.len() as TileId);
        if id as usize == self.slots.len() {
            self.slots.push(Tile::default())?;
            self.is_awake.resize(self.slots.len().next_multiple_of(WORD), 0)?;
        }
        self.grid[index(place)] = id;
        let neighbours =
            core::array::from_fn(|direction| self.grid[index(place.neighbour(direction))]);
        for (direction, neighbour) in neighbours.into_iter().enumerate() {
            // What this writes to `NO_TILE` is never read.
            self.slots[neighbour as usize].neighbours[opposite(direction)] = id;
        }
        let tile = &mut self.slots[id as usize];
        *tile = Tile { place, neighbours, ..Tile::default() };
        let (soup, (x, y)) = (soup_of(tile), place.corner());
        let last = Point { y: y + TILE.y - 1, x: x + TILE.x - 1 };
        self.bounds[soup] = self.bounds[soup].union(Bounds { low: Point { y, x }, high: last });
        self.owned[soup].push(id)?;
        self.queue.push(id).map(|()| id)
    }

    fn visit(&mut self, generations: usize, tiles: core::ops::Range<usize>) -> Result<(), Error> {
        if self.staged.len() < tiles.end {
            self.staged.resize(tiles.end, tile::TileRows::default())?;
            self.notes.resize(tiles.end, Notes::default())?;
        }
        Visit {
            kind: VisitKind { generations, counts: false },
            slots: &self.slots,
            queue: &self.queue[tiles.clone()],
            staged: &mut self.staged[tiles.clone()],
            notes: &mut self.notes[tiles],
        }
        .run_in_jobs(usize::MAX, self.backend, &self.circuit);
        Ok(())
    }

    /// Advances every soup by [`REACH`] generations.
    pub fn advance(&mut self) -> Result<(), Error> {
        self.fill_queue()?;
        let mut done = 0;
        while done < self.queue.len() {
            // A part of a batch costs as much as a whole one, so it waits for the tiles made here.
            let left = self.queue.len() - done;
            let tiles = done..done + if left < MAX_LANES { left } else { left - left % MAX_LANES };
            done = tiles.end;
            self.visit(REACH, tiles.clone())?;
            for at in tiles {
                for direction in ones(self.notes[at].lacks.into()) {
                    self.find_or_make(
                        self.slots[self.queue[at] as usize].place.neighbour(direction),
                    )?;
                }
            }
        }
        let (slots, is_awake) = (&mut self.slots[..], &mut self.is_awake[..]);
        for ((&id, cells), notes) in self.queue.iter().zip(&*self.staged).zip(&*self.notes) {
            slots[id as usize].cells = *cells;
            wake(&slots[id as usize], notes.disturbs, is_awake);
        }
        Ok(())
    }

    /// Moves the marks to the queue.
    fn fill_queue(&mut self) -> Result<(), Error> {
        self.queue.truncate(0);
        self.is_awake[NO_TILE as usize] = 0;
        for (first, marks) in (0..).step_by(WORD).zip(self.is_awake.as_chunks_mut::<WORD>().0) {
            // The product gathers the low bits of eight bytes in its top byte.
            let byte = |eight: &[u8; 8]| {
                u64::from_le_bytes(*eight).wrapping_mul(0x0102_0408_1020_4080) >> 56
            };
            let bits =
                marks.as_chunks().0.iter().rev().fold(0, |bits, eight| bits << 8 | byte(eight));
            self.queue.extend(ones(bits).map(|bit| first + bit as TileId))?;
            *marks = [0; WORD];
        }
        Ok(())
    }

    /// The tiles that the last call of [`advance`](Tiles::advance) has visited, and whether they changed.
    pub fn visited(&self) -> impl Iterator<Item = (TileId, &Tile, bool)> {
        let all = self.queue.iter().zip(&*self.notes);
        all.map(|(&id, notes)| (id, &self.slots[id as usize], notes.disturbs != 0))
    }

    /// Each tile of a sleeping soup with its next cells, if the soup's period is 1 or 2.
    pub fn both_phases(
        &mut self,
        soup: usize,
    ) -> Result<Option<impl Iterator<Item = (&Tile, &tile::TileRows)>>, Error> {
        self.queue.truncate(0);
        self.queue.extend(self.owned[soup].iter().copied())?;
        let count = self.queue.len();
        self.visit(2, 0..count)?;
        let repeats = self.notes[..count].iter().all(|notes| notes.disturbs == 0);
        self.visit(1, 0..count)?;
        Ok(repeats.then(|| self.of(soup).zip(&*self.staged)))
    }
}
