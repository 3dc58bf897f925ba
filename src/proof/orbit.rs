//! A pattern that repeats, in one place or as a spaceship.

use alloc::rc::Rc;

use hashbrown::HashMap;

use super::budget::{Budget, Charge, List};
use super::points::{Bounds, Point};
use super::track::Track;
use crate::error::Error;

/// Phases are kept up to this many cells in all. Later ones are computed again when they are needed.
const MOST_KEPT_CELLS: usize = 1 << 12;

pub struct Orbit {
    /// The first phases, one after the other. The first cell is `(0, 0)`.
    cells: List<Point>,
    /// Where each phase begins among the cells of all phases, and where the last one ends.
    starts: List<u64>,
    pub track: Track,
    /// The least and the most live cells in a phase.
    pub population_range: [u64; 2],
    /// How many times a cell changes in a period.
    pub changes: u64,
    /// For an oscillator, the cells that are alive in any phase and in every phase.
    pub ever_alive: u64,
    pub always_alive: u64,
    /// The codes of the objects that it consists of, once they have been asked for.
    #[cfg(feature = "census")]
    pub codes: core::cell::OnceCell<List<std::sync::Arc<str>>>,
    _charge: Charge,
}

impl Orbit {
    /// The cells of a generation of the first period, if they are kept. The first always is.
    pub fn phase(&self, generation: usize) -> Option<&[Point]> {
        self.cells.get(self.starts[generation] as usize..self.starts[generation + 1] as usize)
    }

    pub fn first_phase(&self) -> &[Point] {
        &self.cells[..self.starts[1] as usize]
    }

    pub fn population(&self, generation: i64) -> u64 {
        let phase = generation.rem_euclid(self.track.period) as usize;
        self.starts[phase + 1] - self.starts[phase]
    }

    /// About the memory that it takes.
    pub fn bytes(&self) -> usize {
        OVERHEAD + size_of_val(&*self.cells) + size_of_val(&*self.starts)
    }
}

/// The memory of an orbit itself, and of its entries in tables of codes.
const OVERHEAD: usize = 512;

/// Makes an orbit from its generations.
pub struct Recorder {
    orbit: Orbit,
    /// The cells of an oscillator that have been seen to change.
    rotor: HashMap<Point, ()>,
    rotor_charge: Charge,
}

impl Recorder {
    /// The track's bounds are yet to be found.
    pub fn new(budget: &Budget, track: Track) -> Result<Recorder, Error> {
        let orbit = Orbit {
            cells: budget.list(),
            starts: budget.collect([0])?,
            track,
            population_range: [u64::MAX, 0],
            changes: 0,
            ever_alive: 0,
            always_alive: 0,
            #[cfg(feature = "census")]
            codes: Default::default(),
            _charge: budget.charge(OVERHEAD)?,
        };
        Ok(Recorder { orbit, rotor: HashMap::new(), rotor_charge: budget.charge(0)? })
    }

    /// Takes in the next phase, with the generation that follows it.
    pub fn add(&mut self, mut old: &[Point], mut new: &[Point]) -> Result<(), Error> {
        let Orbit { cells, starts, track, population_range: [least, most], changes, .. } =
            &mut self.orbit;
        let generation = starts.len() - 1;
        let end = starts[generation] + old.len() as u64;
        if generation == 0 || end <= MOST_KEPT_CELLS as u64 {
            cells.extend(old.iter().copied())?;
        }
        starts.push(end)?;
        (*least, *most) = ((*least).min(old.len() as u64), (*most).max(old.len() as u64));
        let now = Track { bounds: Bounds::of(old), ..*track };
        track.bounds = track.bounds.union(now.later(-(generation as i64)).bounds);
        while let Some(&cell) = old.first().into_iter().chain(new.first()).min() {
            let [was_alive, is_alive] = [old, new].map(|rest| rest.first() == Some(&cell));
            (old, new) = (&old[was_alive.into()..], &new[is_alive.into()..]);
            *changes += u64::from(was_alive != is_alive);
            if !track.is_moving() && was_alive != is_alive {
                self.rotor_charge.reserve_in(&mut self.rotor)?;
                self.rotor.insert(cell, ());
            }
        }
        Ok(())
    }

    pub fn finish(self) -> Rc<Orbit> {
        let stator = self.orbit.first_phase().iter().filter(|&cell| !self.rotor.contains_key(cell));
        let always_alive = stator.count() as u64;
        let ever_alive = always_alive + self.rotor.len() as u64;
        Rc::new(Orbit { ever_alive, always_alive, ..self.orbit })
    }
}

/// An orbit in its place.
#[derive(Clone)]
pub struct Cluster {
    pub orbit: Rc<Orbit>,
    /// Where the orbit's `(0, 0)` lies at generation 0.
    pub origin: Point,
}

impl Cluster {
    pub fn track(&self) -> Track {
        self.orbit.track.moved(self.origin)
    }
}
