//! Following lists of cells through their generations, and remembering those that repeat.

use core::hash::{BuildHasher, Hash, Hasher};

use alloc::rc::Rc;

use super::budget::{Budget, Charge, List, Map};
use super::orbit::{Cluster, Orbit, Recorder};
use super::points::{Bounds, Point, displacement, in_word};
use super::track::Track;
use crate::block::Region;
use crate::engine::cells::{Cells, PIECE};
use crate::error::Error;
use crate::kernel::isa::Backend;
use crate::plane::Plane;
use crate::rule::Rule;

/// The most cells that are ever listed, and how far out they may lie. Their indices then fit in 32
/// bits, and sums of their coordinates in 64.
pub const MOST_LISTED: usize = 1 << 27;
const FARTHEST: u64 = 1 << 60;
/// The longest period that is looked for. Products of two periods and a coordinate fit in 128 bits.
pub const LONGEST_PERIOD: i64 = 1 << 20;
/// The orbits are forgotten when they take this many bytes, or an eighth of the memory limit.
const MOST_REMEMBERED: usize = 16 << 20;
/// Clearing a plane takes time for all the tiles that it ever had, so a larger one is replaced.
const MOST_REUSED: usize = 1 << 18;
/// Populations are counted in whole visits, and this many at a time.
const SOME_GENERATIONS: i64 = 192;

/// Why a pattern's cells cannot be listed.
pub enum Unlisted {
    TooMany,
    TooFar,
}

/// Whatever it holds counts against its budget, and it asks often whether to go on.
pub struct Observer<'a> {
    pub budget: Budget,
    plane: Plane,
    plane_charge: Charge,
    /// By a hash of their first phases.
    orbits: Map<u64, Rc<Orbit>>,
    remembered: usize,
    go_on: &'a mut dyn FnMut() -> bool,
}

impl<'a> Observer<'a> {
    pub fn new(
        rule: Rule,
        backend: Backend,
        budget: &Budget,
        go_on: &'a mut dyn FnMut() -> bool,
    ) -> Result<Observer<'a>, Error> {
        Ok(Observer {
            budget: budget.clone(),
            plane: Plane::new(rule)?.with_backend(backend),
            plane_charge: budget.charge(0)?,
            orbits: budget.map(),
            remembered: 0,
            go_on,
        })
    }

    pub fn poll(&mut self) -> Result<(), Error> {
        if (self.go_on)() { Ok(()) } else { Err(Error::Interrupted) }
    }

    /// The cells that it is following.
    pub fn plane(&self) -> &Plane {
        &self.plane
    }

    fn change<T>(&mut self, work: impl FnOnce(&mut Plane) -> Result<T, Error>) -> Result<T, Error> {
        self.poll()?;
        self.plane.set_memory_limit(self.plane_charge.room());
        let result = work(&mut self.plane);
        self.plane_charge.settle(self.plane.memory_used(), result)
    }

    /// Begins to follow these cells, which may be in any order.
    pub fn load(&mut self, cells: &[Point]) -> Result<(), Error> {
        if self.plane.memory_used() > MOST_REUSED {
            self.plane = Plane::new(self.plane.rule())?.with_backend(self.plane.backend());
        }
        self.plane.clear();
        cells.chunks(PIECE as usize).try_for_each(|some| {
            self.change(|plane| some.iter().try_for_each(|cell| plane.set(cell.x, cell.y, true)))
        })
    }

    /// `populations` is empty, or has a place for each generation.
    pub fn advance(&mut self, generations: i64, populations: &mut [u64]) -> Result<(), Error> {
        let mut done = 0;
        while done < generations as u64 {
            let (left, rest) = (generations as u64 - done, populations.get_mut(done as usize..));
            let advance = |plane: &mut Plane| plane.advance(left, rest.unwrap_or_default(), PIECE);
            done += self.change(|plane| advance(plane).map_err(|error| error.cause))?;
        }
        Ok(())
    }

    /// The cells that it is following, as a list.
    pub fn cells(&self) -> Result<List<Point>, Error> {
        let mut cells = self.budget.list();
        cells.reserve(self.plane.population() as usize)?;
        cells.extend(self.plane.live_words().flat_map(in_word)).map(|()| cells)
    }

    /// What some cells have become after this many generations.
    pub fn later(&mut self, cells: &[Point], generations: i64) -> Result<List<Point>, Error> {
        self.load(cells)?;
        self.advance(generations, &mut [])?;
        self.cells()
    }

    /// The population of `cells`, and those of this many generations after them.
    pub fn populations(&mut self, cells: &[Point], generations: i64) -> Result<List<u64>, Error> {
        self.populations_within(cells, generations, &mut { u64::MAX })
    }

    /// The same, but each visit to a tile is taken from `effort`, and it ends when that runs out.
    pub fn populations_within(
        &mut self,
        cells: &[Point],
        generations: i64,
        effort: &mut u64,
    ) -> Result<List<u64>, Error> {
        let mut populations = self.budget.collect([cells.len() as u64])?;
        self.load(cells)?;
        while populations.len() as i64 <= generations && *effort > 0 {
            let (done, before) = (populations.len(), self.plane.visits());
            let more = SOME_GENERATIONS.min(generations + 1 - done as i64);
            populations.resize(done + more as usize, 0)?;
            self.advance(more, &mut populations[done..])?;
            *effort = effort.saturating_sub(self.plane.visits() - before);
        }
        Ok(populations)
    }

    /// Some cells as a cluster, if they come back after one of these periods. Those are in order, and
    /// have no multiple of the true one without that itself.
    pub fn cluster(
        &mut self,
        cells: &[Point],
        mut periods: impl Iterator<Item = i64>,
    ) -> Result<Option<Cluster>, Error> {
        let mut hasher = self.orbits.hasher().build_hasher();
        cells.iter().for_each(|&cell| (cell - cells[0]).hash(&mut hasher));
        if let Some(orbit) = self.orbits.get(&hasher.finish())
            && let Some(offset) = displacement(orbit.first_phase(), cells)
        {
            let is_wanted = periods.any(|period| period == orbit.track.period);
            return Ok(is_wanted.then(|| Cluster { orbit: orbit.clone(), offset }));
        }
        let Some(orbit) = self.orbit(cells, &mut periods)? else { return Ok(None) };
        if self.remembered > MOST_REMEMBERED.min(self.budget.limit() / 8) {
            self.orbits.clear();
            self.remembered = 0;
        }
        self.remembered += orbit.bytes();
        self.orbits.insert(hasher.finish(), orbit.clone())?;
        Ok(Some(Cluster { orbit, offset: Point::ZERO }))
    }

    /// Waits for the cells to come back, and then records one period.
    fn orbit(
        &mut self,
        cells: &[Point],
        periods: &mut dyn Iterator<Item = i64>,
    ) -> Result<Option<Rc<Orbit>>, Error> {
        let mut age = 0;
        self.load(cells)?;
        for period in periods {
            self.advance(period - core::mem::replace(&mut age, period), &mut [])?;
            match self.plane.population() as usize {
                0 => break,
                population if population != cells.len() => continue,
                _ => {}
            }
            let Some(displacement) = displacement(cells, &self.cells()?) else { continue };
            let track = Track { bounds: Bounds::at(cells[0]), displacement, period };
            let mut recorder = Recorder::new(&self.budget, track)?;
            self.load(cells)?;
            for generation in 0..=period {
                recorder.add(generation, &self.plane)?;
                self.advance(i64::from(generation < period), &mut [])?;
            }
            return Ok(Some(recorder.finish()));
        }
        Ok(None)
    }

    /// The cells of some clusters at any generation, past ones too, as if each were alone.
    pub fn cells_at<'c>(
        &mut self,
        clusters: impl IntoIterator<Item = &'c Cluster>,
        generation: i64,
    ) -> Result<List<Point>, Error> {
        let mut all = self.budget.list();
        for Cluster { orbit, offset } in clusters {
            let Track { period, displacement, .. } = orbit.track;
            let step = *offset + displacement.times(generation.div_euclid(period));
            let mut add = |cells: &[Point]| all.extend(cells.iter().map(|&cell| cell + step));
            let phase = generation.rem_euclid(period);
            match orbit.phase(phase as usize) {
                Some(cells) => add(cells)?,
                None => add(&self.later(orbit.first_phase(), phase)?)?,
            }
        }
        all.sort_unstable();
        Ok(all)
    }

    /// The live cells of any engine, if there are at most `most`.
    pub fn list(
        &self,
        cells: &(dyn Cells + 'static),
        most: usize,
    ) -> Result<Result<List<Point>, Unlisted>, Error> {
        let (area, population) = (cells.bounds().unwrap_or_default(), cells.population());
        let lengths = [area.x.unsigned_abs(), area.y.unsigned_abs(), area.width, area.height];
        if population > most.min(MOST_LISTED) as u128 {
            return Ok(Err(Unlisted::TooMany));
        } else if lengths.iter().any(|&length| length > FARTHEST) {
            return Ok(Err(Unlisted::TooFar));
        }
        let mut list =
            self.budget.collect(core::iter::repeat_n(Point::ZERO, population as usize))?;
        let mut places = list.iter_mut();
        cells.for_each_block(&Region::EVERYWHERE, |block| {
            block.for_each_word(&Region::EVERYWHERE, |x, y, bits| {
                in_word((x as i64, y as i64, bits))
                    .zip(&mut places)
                    .for_each(|(cell, to)| *to = cell);
            });
        });
        list.sort_unstable();
        Ok(Ok(list))
    }
}
