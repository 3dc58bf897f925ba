//! Running soups fast. A soup has few tiles awake, so several soups share each visit.
//!
//! Nearly every soup ends with its tiles asleep and its spaceships gone, and is counted on the
//! spot. Any other is handed to [`fate`]. What is done with a soup depends on that soup alone, and
//! so no result depends on which thread ran it, or beside which others.

mod islands;
mod ships;
mod tiles;

use std::mem::replace;
use std::rc::Rc;

use super::fate::{Fate, fate};
use super::lifespan::{Ending, ending};
use super::objects::{Objects, objects_of};
use super::orientation::{Orientation, are_hexagonal};
use super::run::Run;
use super::source::{MOST_CELLS, Source};
use super::tally::Outcome;
use crate::engine::name::Engine;
use crate::error::Error;
use crate::kernel::lanes::tile::REACH;
use crate::memory::reserve;
use crate::plane::tile::TileId;
use crate::proof::budget::{Budget, List, Map};
use crate::proof::observer::Observer;
use crate::proof::orbit::Orbit;
use crate::proof::points::{Bounds, Point};
use islands::Islands;
use ships::{ROUND, Ship};
use tiles::{SOUPS, Tiles};

/// A soup that needs more memory than this is unresolved. Under a lower limit, that is an error.
pub const OBSERVER_BYTES: usize = 256 << 20;
/// A pattern that reaches further than this is handed over at once.
const FARTHEST_START: i64 = 1000;

/// The generations between two counts of a soup's population. Most periods divide it.
const REVIEW: i64 = 240;
/// The age at which a soup is handed over in any case.
const OLD_AGE: u64 = 50 * REVIEW as u64;
/// A soup is mostly proved this soon after its end, if it is handed over and if it sleeps.
const USUAL_LEADS: [u64; 2] = [5 * REVIEW as u64, 4 * ROUND as u64];
const MOST_KNOWN: usize = 1 << 12;

/// The two parts of an [`Outcome`] that say what a soup has left.
type Remains = (Option<Objects>, Option<[Ending; 2]>);

#[derive(Default)]
struct Soup {
    /// `None` while its place in the pool is vacant.
    index: Option<u64>,
    generation: i64,
    /// The last generation at which its tiles were awake.
    last_awake: i64,
    ships: Vec<Ship>,
    /// That of its tiles, at each review.
    populations: Vec<usize>,
}

impl Soup {
    fn finish_round(&mut self) {
        self.generation += ROUND;
        self.ships.iter_mut().for_each(Ship::finish_round);
    }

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
    /// The soups that are over, in no order.
    pub outcomes: Vec<Outcome>,
    observer: Observer<'a>,
    orientations: Vec<Orientation>,
    source: Source<'a>,
    /// The longest lifespan that counts.
    limit: u64,
    tiles: Tiles,
    soups: [Soup; SOUPS],
    islands: Islands,
    /// The last small pattern that each tile held, with the index and the generation of its soup.
    patterns: List<(u64, Option<u64>, i64)>,
    /// Tiles that may hold one ship, with that pattern and its corner.
    candidates: List<(TileId, u64, Point)>,
    /// What each small pattern is, if it lies at `(0, 0)`.
    known_ships: Map<u64, Option<Ship>>,
}

impl<'a> Pool<'a> {
    /// The observer has a budget of its own, so that no soup's company decides whether it fits.
    pub fn new(
        observer: Observer<'a>,
        budget: &Budget,
        source: Source<'a>,
        limit: u64,
    ) -> Result<Self, Error> {
        let (rule, backend) = (observer.plane().rule(), observer.plane().backend());
        let orientations = Orientation::all_keeping(rule);
        Ok(Pool {
            outcomes: Vec::new(),
            observer,
            source,
            limit,
            tiles: Tiles::new(rule, backend, budget)?,
            soups: Default::default(),
            islands: Islands::new(budget, are_hexagonal(&orientations)),
            orientations,
            patterns: budget.list(),
            candidates: budget.list(),
            known_ships: budget.map(),
        })
    }

    /// Fills the vacant places from `supply`, and advances every soup by two visits. Returns whether
    /// there were any.
    pub fn round(&mut self, supply: &mut dyn FnMut() -> Option<u64>) -> Result<bool, Error> {
        self.observer.poll()?;
        let mut has_soups = false;
        for place in 0..SOUPS {
            if self.soups[place].index.is_none()
                && let Some(index) = supply()
            {
                self.begin(place, index)?;
                has_soups = true;
            }
        }
        self.tiles.advance()?;
        self.tiles.advance()?;
        self.soups.iter_mut().for_each(Soup::finish_round);
        self.patterns.resize(self.tiles.slots(), Default::default())?;
        let mut awake = 0_u32;
        for (id, tile, has_changed) in self.tiles.visited() {
            awake |= u32::from(has_changed) << tiles::soup_of(tile);
            // One branch, which is seldom taken, costs less than two that cannot be predicted.
            if has_changed & ships::is_narrow(tile)
                && let Some((pattern, corner)) = ships::small_pattern(tile)
            {
                let soup = &self.soups[tiles::soup_of(tile)];
                // Small patterns are legion, so only one that has come back is worth a closer look.
                let now = (pattern, soup.index, soup.generation);
                if replace(&mut self.patterns[id as usize], now) == (now.0, now.1, now.2 - ROUND) {
                    self.candidates.push((id, pattern, corner))?;
                }
            }
        }
        while let Some((id, pattern, corner)) = self.candidates.pop() {
            self.take_out_ship(id, pattern, corner)?;
        }
        for place in 0..SOUPS {
            let Some(index) = self.soups[place].index else { continue };
            has_soups = true;
            let soup = &mut self.soups[place];
            soup.last_awake = soup.last_awake.max(soup.generation * i64::from(awake >> place & 1));
            if let Some(remains) = self.review(place).transpose() {
                self.deliver(index, remains)?;
                self.tiles.clear(place)?;
                self.soups[place] = Soup::default();
            }
        }
        Ok(has_soups)
    }

    fn begin(&mut self, place: usize, index: u64) -> Result<(), Error> {
        let (budget, near) =
            (self.observer.budget.clone(), Bounds::default().widened(FARTHEST_START));
        let words = self.source.words(index, &budget)?;
        let is_near = |&(x, y, _): &_| near.contains(Bounds::at(Point { y, x }));
        // A pattern with too many cells has been cut, and so must never be stepped.
        if words.len() > MOST_CELLS || !words.iter().all(is_near) {
            let remains = self.follow(&self.source.cells(index, &budget)?, 0);
            return self.deliver(index, remains);
        }
        self.soups[place] = Soup { index: Some(index), ..Soup::default() };
        let centre = tiles::centre(place);
        words.iter().try_for_each(|&(x, y, bits)| self.tiles.add(centre + Point { y, x }, bits))
    }

    /// Takes a tile's cells out if they are one ship with room around it.
    fn take_out_ship(&mut self, id: TileId, pattern: u64, corner: Point) -> Result<(), Error> {
        let place = tiles::soup_of(self.tiles.tile_mut(id));
        let soup = &mut self.soups[place];
        if !self.known_ships.contains_key(&pattern) {
            if self.known_ships.len() == MOST_KNOWN {
                self.known_ships.clear();
            }
            let cluster = self.observer.cluster(&ships::cells_of_pattern(pattern), 1..=ROUND)?;
            self.known_ships.insert(pattern, cluster.and_then(Ship::new))?;
        }
        let Some(mut ship) = self.known_ships[&pattern].clone() else { return Ok(()) };
        ship.shift(corner);
        let cells = core::mem::take(&mut self.tiles.tile_mut(id).cells);
        if ship.is_clear(&self.tiles, place) && !soup.ships.iter().any(|other| ship.may_meet(other))
        {
            reserve(&mut soup.ships, 1)?;
            soup.ships.push(ship);
        } else {
            self.tiles.tile_mut(id).cells = cells;
        }
        Ok(())
    }

    /// Readies a soup for its next round, or returns what it has left.
    fn review(&mut self, place: usize) -> Result<Option<Remains>, Error> {
        let (soup, tiles) = (&mut self.soups[place], &mut self.tiles);
        loop {
            while let Some(at) = soup.ships.iter().position(|ship| !ship.is_clear(tiles, place)) {
                soup.ships.swap_remove(at).cells().try_for_each(|cell| tiles.add(cell, 1))?;
                soup.last_awake = soup.generation;
            }
            if soup.last_awake == soup.generation {
                break;
            } else if soup.ships.iter().all(|ship| ship.has_left(tiles.bounds(place))) {
                return self.count(place).map(Some);
            }
            // While the tiles sleep, only the ships need to go on.
            soup.finish_round();
        }
        let mut must_leave =
            tiles.is_cramped(place) || soup.generation as u64 >= self.limit.min(OLD_AGE);
        if soup.generation % REVIEW == 0 {
            let population = tiles.population(place);
            if population > MOST_CELLS {
                return Ok(Some(Remains::default()));
            }
            soup.populations.push(population);
            must_leave |= soup.seems_periodic();
        }
        must_leave.then(|| self.hand_over(place)).transpose()
    }

    /// For a soup whose tiles sleep, and whose ships have left.
    fn count(&mut self, place: usize) -> Result<Remains, Error> {
        let mut orbits = self.observer.budget.list();
        if !self.islands.list(&mut self.observer, (&mut self.tiles, place), &mut orbits)? {
            return self.hand_over(place);
        }
        let soup = &self.soups[place];
        orbits.extend(soup.ships.iter().map(|ship| ship.cluster.orbit.clone()))?;
        self.remains(&mut orbits, (soup.last_awake + REACH as i64) as u64)
    }

    fn cells(&self, place: usize) -> Result<List<Point>, Error> {
        let all =
            self.tiles.cells(place).chain(self.soups[place].ships.iter().flat_map(Ship::cells));
        // Nothing may depend on the soup's place in the pool.
        self.observer.budget.collect(all.map(|cell| cell - tiles::centre(place)))
    }

    #[cold]
    fn hand_over(&mut self, place: usize) -> Result<Remains, Error> {
        self.follow(&self.cells(place)?, self.soups[place].generation as u64)
    }

    /// Runs a soup again that is ash by generation `latest`. The pool must have no other.
    pub fn ending(&mut self, index: u64, latest: u64) -> Result<Option<Ending>, Error> {
        let mut starts = vec![(self.source.cells(index, &self.observer.budget)?, 0)];
        self.tiles.clear(0)?;
        self.soups[0] = Soup::default();
        let ages = USUAL_LEADS.map(|lead| latest.min(OLD_AGE).saturating_sub(lead) as i64);
        if ages[1] > 0 {
            self.begin(0, index)?;
        }
        for age in ages {
            while self.soups[0].generation < age && self.round(&mut || None)? {}
            if self.soups[0].index.is_some() {
                starts.push((self.cells(0)?, self.soups[0].generation as u64));
            }
        }
        ending(&mut self.observer, &starts, latest)
    }

    /// What the cells of a soup of this age will leave.
    fn follow(&mut self, cells: &[Point], age: u64) -> Result<Remains, Error> {
        let observer = &mut self.observer;
        let mut run = Run::of(observer, cells, Engine::Auto)?;
        run.age = age;
        match fate(observer, &mut run, self.limit, MOST_CELLS)? {
            Fate::Ash(ash, found) => {
                let mut orbits =
                    observer.budget.collect(ash.clusters.iter().map(|it| it.orbit.clone()))?;
                self.remains(&mut orbits, found)
            }
            Fate::Growth(law, cells) => {
                Ok((law.objects(observer, &self.orientations, &cells)?, None))
            }
            Fate::Unknown(_) => Ok(Remains::default()),
        }
    }

    /// For a soup that is these orbits by generation `latest`.
    fn remains(&mut self, orbits: &mut [Rc<Orbit>], latest: u64) -> Result<Remains, Error> {
        let [least, most] =
            [0, 1].map(|end| orbits.iter().map(|it| it.population_range[end]).sum());
        let ending = [(0, least), (latest, most)]
            .map(|(lifespan, population)| Ending { lifespan, population });
        Ok((Some(objects_of(&mut self.observer, &self.orientations, orbits)?), Some(ending)))
    }

    fn deliver(&mut self, index: u64, mut remains: Result<Remains, Error>) -> Result<(), Error> {
        if let Ok((objects, Some([_, most]))) = &mut remains
            && most.lifespan > self.limit
        {
            let cells = self.source.cells(index, &self.observer.budget)?;
            remains = ending(&mut self.observer, &[(cells, 0)], most.lifespan).map(|exact| {
                let exact = exact.filter(|exact| exact.lifespan <= self.limit);
                (exact.and(objects.take()), exact.map(|exact| [exact; 2]))
            });
        }
        let (objects, ending) = match remains {
            Err(Error::MemoryLimit { bytes: OBSERVER_BYTES }) => Remains::default(),
            remains => remains?,
        };
        reserve(&mut self.outcomes, 1)?;
        self.outcomes.push(Outcome { seed: self.source.seed(index), objects, index, ending });
        Ok(())
    }
}
