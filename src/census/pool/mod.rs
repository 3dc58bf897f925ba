//! Running soups fast. A soup has few tiles awake, so several soups share each visit.
//!
//! Nearly every soup ends with its tiles asleep and its spaceships gone, and is counted on the
//! spot. Any other is handed to [`fate`]. What is done with a soup depends on that soup alone, and
//! so no result depends on which thread ran it, or beside which others.

mod islands;
mod ships;
mod tiles;

use hashbrown::HashMap;

use super::cells::{Cells, Point};
use super::fate::{Fate, fate};
use super::observer::{Halt, Objects, Observer};
use super::symmetry::{SIDE, SoupRows};
use crate::error::Error;
use crate::kernel::isa::Backend;
use crate::plane::tile::TileId;
use crate::rule::Rule;
use crate::world::Engine;
use islands::Islands;
use ships::{ROUND, Ship};
use tiles::{SOUPS, Tiles};

/// A soup is unresolved past either of these.
pub const MOST_GENERATIONS: u64 = 200_000;
pub const MOST_CELLS: usize = 100_000;

/// The generations between two counts of a soup's population. Most periods divide it.
const REVIEW: i64 = 240;
/// The age at which a soup is handed over in any case.
const OLD_AGE: i64 = 50 * REVIEW;
const MOST_KNOWN: usize = 1 << 16;

/// A soup's index with its objects, or with `None` if it is unresolved.
pub type Outcome = (u64, Option<Objects>);

#[derive(Default)]
struct Soup {
    /// `None` while its place in the pool is vacant.
    index: Option<u64>,
    generation: i64,
    ships: Vec<Ship>,
    /// That of its tiles, at each review.
    populations: Vec<usize>,
}

impl Soup {
    /// Whether it looks finished although it does not sleep, as with an oscillator of period 15.
    fn seems_periodic(&self) -> bool {
        let latest = || self.populations.iter().rev();
        let repeats = |lag: usize| {
            latest().zip(latest().skip(lag)).take_while(|(a, b)| a == b).count() > lag + 1
        };
        (1..=16).any(repeats)
    }
}

pub struct Pool<'a> {
    observer: Observer<'a>,
    tiles: Tiles,
    soups: [Soup; SOUPS],
    islands: Islands,
    /// The last small pattern that each tile held, with the index and the generation of its soup.
    patterns: Vec<(u64, Option<u64>, i64)>,
    /// What each small pattern is, if it lies at `(0, 0)`.
    known_ships: HashMap<u64, Option<Ship>>,
}

impl<'a> Pool<'a> {
    pub fn new(
        rule: Rule,
        backend: Backend,
        go_on: &'a mut dyn FnMut() -> bool,
    ) -> Result<Pool<'a>, Error> {
        Ok(Pool {
            observer: Observer::new(rule, backend, 256 << 20, go_on)?,
            tiles: Tiles::new(rule, backend),
            soups: Default::default(),
            islands: Islands::default(),
            patterns: Vec::new(),
            known_ships: HashMap::new(),
        })
    }

    /// Fills the vacant places from `supply`, advances every soup by two visits, and passes on those
    /// that are over. Returns whether there were any to advance.
    pub fn round(
        &mut self,
        supply: &mut dyn FnMut() -> Option<(u64, SoupRows)>,
        deliver: &mut dyn FnMut(Outcome),
    ) -> Result<bool, Halt> {
        self.observer.poll()?;
        for (place, soup) in
            self.soups.iter_mut().enumerate().filter(|(_, soup)| soup.index.is_none())
        {
            let Some((index, rows)) = supply() else { break };
            // The square of a soup without symmetry then lies in the middle of one tile.
            let corner = tiles::centre(place) - Point { y: 1, x: 1 }.times(3 * SIDE as i64 / 2);
            (0..)
                .zip(rows)
                .for_each(|(y, row)| self.tiles.add(corner + Point { y, x: 0 }, row.into()));
            (soup.index, soup.generation) = (Some(index), 0);
        }
        self.tiles.advance();
        self.tiles.advance();
        for soup in &mut self.soups {
            soup.generation += ROUND;
            soup.ships.iter_mut().for_each(Ship::finish_round);
        }
        let (mut is_awake, mut candidates) = ([false; SOUPS], Vec::new());
        self.patterns.resize(self.tiles.slots(), Default::default());
        for (id, tile) in self.tiles.changed() {
            let place = tiles::soup_of(tile);
            is_awake[place] = true;
            if let Some((pattern, corner)) = ships::small_pattern(tile) {
                // Small patterns are legion, so only one that has come back is worth a closer look.
                let Soup { index, generation, .. } = self.soups[place];
                let last = core::mem::replace(
                    &mut self.patterns[id as usize],
                    (pattern, index, generation),
                );
                if last == (pattern, index, generation - ROUND) {
                    candidates.push((id, pattern, corner));
                }
            }
        }
        for (id, pattern, corner) in candidates {
            self.take_out_ship(id, pattern, corner)?;
        }
        let mut has_soups = false;
        for (place, is_awake) in is_awake.into_iter().enumerate() {
            let Some(index) = self.soups[place].index else { continue };
            has_soups = true;
            if let Some(objects) = self.review(place, is_awake)? {
                deliver((index, objects));
                self.tiles.clear(place);
                let soup = &mut self.soups[place];
                soup.index = None;
                soup.ships.clear();
                soup.populations.clear();
            }
        }
        Ok(has_soups)
    }

    /// Takes a tile's cells out if they are one ship with room around it.
    fn take_out_ship(&mut self, id: TileId, pattern: u64, corner: Point) -> Result<(), Halt> {
        let place = tiles::soup_of(self.tiles.tile_mut(id));
        let soup = &mut self.soups[place];
        if !self.known_ships.contains_key(&pattern) {
            if self.known_ships.len() == MOST_KNOWN {
                self.known_ships.clear();
            }
            let cells = ships::cells_of_pattern(pattern);
            let orbit = self.observer.orbit(&cells, ROUND)?;
            self.known_ships.insert(pattern, orbit.and_then(|orbit| Ship::new(orbit, cells[0])));
        }
        let Some(mut ship) = self.known_ships[&pattern].clone() else { return Ok(()) };
        ship.shift(corner);
        let cells = core::mem::take(&mut self.tiles.tile_mut(id).cells);
        if ship.is_clear(&self.tiles, place) && !soup.ships.iter().any(|other| ship.may_meet(other))
        {
            soup.ships.push(ship);
        } else {
            self.tiles.tile_mut(id).cells = cells;
        }
        Ok(())
    }

    /// Readies a soup for its next round, or returns its outcome.
    fn review(
        &mut self,
        place: usize,
        mut is_awake: bool,
    ) -> Result<Option<Option<Objects>>, Halt> {
        let (soup, tiles) = (&mut self.soups[place], &mut self.tiles);
        while let Some(at) = soup.ships.iter().position(|ship| !ship.is_clear(tiles, place)) {
            soup.ships.swap_remove(at).cells().into_iter().for_each(|cell| tiles.add(cell, 1));
            is_awake = true;
        }
        if !is_awake && soup.ships.iter().all(|ship| ship.has_left(tiles.bounds(place))) {
            let Some(mut objects) = self.islands.count(&mut self.observer, tiles, place)? else {
                return self.hand_over(place).map(Some);
            };
            soup.ships
                .iter()
                .try_for_each(|ship| self.observer.count(&ship.orbit, &mut objects))?;
            return Ok(Some(Some(objects)));
        }
        let mut must_leave = tiles.is_cramped(place) || soup.generation >= OLD_AGE;
        if soup.generation % REVIEW == 0 {
            let population = tiles.population(place);
            if population > MOST_CELLS {
                return Ok(Some(None));
            }
            soup.populations.push(population);
            must_leave |= is_awake && soup.seems_periodic();
        }
        must_leave.then(|| self.hand_over(place)).transpose()
    }

    #[cold]
    fn hand_over(&mut self, place: usize) -> Result<Option<Objects>, Halt> {
        let (soup, observer) = (&self.soups[place], &mut self.observer);
        let mut cells: Cells = self.tiles.cells(place);
        soup.ships.iter().for_each(|ship| cells.extend(ship.cells()));
        // Nothing may depend on the soup's place in the pool.
        cells.iter_mut().for_each(|cell| *cell = *cell - tiles::centre(place));
        let mut world = observer.world_of(&cells, Engine::Auto)?;
        match fate(observer, &mut world, MOST_GENERATIONS - soup.generation as u64, MOST_CELLS) {
            Ok(Fate::Ash(ash)) => ash.objects(observer).map(Some),
            Ok(Fate::Growth(growth, cells)) => growth.objects(observer, &cells),
            Ok(Fate::Unknown) | Err(Halt::Failed(Error::MemoryLimit { .. })) => Ok(None),
            Err(halt) => Err(halt),
        }
    }
}
