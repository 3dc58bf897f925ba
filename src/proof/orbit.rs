//! A pattern that repeats, in one place or as a spaceship.

use alloc::rc::Rc;

use hashbrown::HashMap;

use super::budget::{Budget, Charge, List};
use super::changes::{Change, Changes};
use super::points::{Bounds, Point, in_word};
use super::track::Track;
use crate::error::Error;
use crate::plane::Plane;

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
    /// That of the smallest bounding box of a phase, with a border of one cell.
    pub least_area: i64,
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
    changes: Changes,
    population: u64,
    /// For each word of an oscillator, the cells that have ever been born and that have ever died.
    words: HashMap<Point, [u64; 2]>,
    words_charge: Charge,
}

impl Recorder {
    /// The track's bounds are yet to be found.
    pub fn new(budget: &Budget, track: Track) -> Result<Recorder, Error> {
        let orbit = Orbit {
            cells: budget.list(),
            starts: budget.collect([0])?,
            track,
            population_range: [u64::MAX, 0],
            least_area: i64::MAX,
            changes: 0,
            ever_alive: 0,
            always_alive: 0,
            #[cfg(feature = "census")]
            codes: Default::default(),
            _charge: budget.charge(OVERHEAD)?,
        };
        let (changes, words_charge) = (Changes::new(budget)?, budget.charge(0)?);
        Ok(Recorder { orbit, changes, population: 0, words: HashMap::new(), words_charge })
    }

    /// Takes in each generation, from the first to its return.
    pub fn add(&mut self, generation: i64, plane: &Plane) -> Result<(), Error> {
        let Recorder { orbit, population, .. } = self;
        for &Change { first, born, died } in self.changes.in_plane(plane)? {
            let [births, deaths] = [born, died].map(|bits| u64::from(bits.count_ones()));
            *population = *population + births - deaths;
            orbit.changes += if generation > 0 { births + deaths } else { 0 };
            if !orbit.track.is_moving() {
                self.words_charge.reserve_in(&mut self.words)?;
                let ever = self.words.entry(first).or_default();
                *ever = [ever[0] | born, ever[1] | died];
            }
        }
        if generation == orbit.track.period {
            return Ok(());
        }
        let (end, [least, most]) =
            (orbit.starts[generation as usize] + *population, orbit.population_range);
        if generation == 0 || end <= MOST_KEPT_CELLS as u64 {
            orbit.cells.reserve(*population as usize)?;
            orbit.cells.extend(plane.live_words().flat_map(in_word))?;
        }
        let now = Track { bounds: Bounds::of_plane(plane), ..orbit.track };
        orbit.track.bounds = orbit.track.bounds.union(now.later(-generation).bounds);
        orbit.least_area = orbit.least_area.min(now.bounds.widened(1).area());
        orbit.population_range = [least.min(*population), most.max(*population)];
        orbit.starts.push(end)
    }

    pub fn finish(self) -> Rc<Orbit> {
        let count = |which: usize| {
            self.words.values().map(|ever| u64::from(ever[which].count_ones())).sum()
        };
        let [ever_alive, ever_died]: [u64; 2] = [0, 1].map(count);
        Rc::new(Orbit { ever_alive, always_alive: ever_alive - ever_died, ..self.orbit })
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
