//! A pattern that repeats, in one place or as a spaceship.

use core::array::from_fn;

use alloc::rc::Rc;

use super::budget::{Budget, Charge, List, Map};
use super::points::{Bounds, Point, in_word};
use super::track::Track;
use crate::error::Error;
use crate::kernel::lanes::tile::TileRows;
use crate::plane::Plane;
use crate::plane::tile::Place;

/// Phases are kept up to this many cells in all. Later ones are computed again when they are needed.
const MOST_KEPT_CELLS: usize = 1 << 12;

pub struct Orbit {
    /// The first phases, one after the other, where they were first seen.
    cells: List<Point>,
    /// Where each phase begins among the cells of all phases, and where the last one ends.
    starts: List<u64>,
    pub track: Track,
    /// The least and the most live cells in a phase.
    pub population_range: [u64; 2],
    /// That of the smallest bounding box of a phase, with a border of one cell.
    pub least_area: i64,
    /// How many cells are born in a period. As many die.
    pub births: u64,
    /// For an oscillator, the cells that are alive in any phase, and those of them that change.
    pub ever_alive: u64,
    pub rotor: u64,
    /// Its own code, and those of the objects that it consists of, once they have been asked for.
    #[cfg(feature = "census")]
    pub code: core::cell::OnceCell<std::sync::Arc<str>>,
    #[cfg(feature = "census")]
    pub objects: core::cell::OnceCell<List<std::sync::Arc<str>>>,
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

/// What has been seen of a tile.
#[derive(Default)]
struct Trace {
    /// Its cells when it last had any, and the generation after that.
    cells: TileRows,
    next_generation: i64,
    ever_born: TileRows,
}

/// Makes an orbit from its generations.
pub struct Recorder {
    orbit: Orbit,
    tiles: Map<Place, Trace>,
}

fn count(rows: impl IntoIterator<Item = u64>) -> u64 {
    rows.into_iter().map(|row| u64::from(row.count_ones())).sum()
}

impl Recorder {
    /// The track's bounds are widened as the phases come in.
    pub fn new(budget: &Budget, track: Track) -> Result<Recorder, Error> {
        let orbit = Orbit {
            cells: budget.list(),
            starts: budget.collect([0])?,
            track,
            population_range: [u64::MAX, 0],
            least_area: i64::MAX,
            births: 0,
            ever_alive: 0,
            rotor: 0,
            #[cfg(feature = "census")]
            code: Default::default(),
            #[cfg(feature = "census")]
            objects: Default::default(),
            _charge: budget.charge(OVERHEAD)?,
        };
        Ok(Recorder { orbit, tiles: budget.map() })
    }

    /// Takes in each generation, from the first to its return.
    pub fn add(&mut self, generation: i64, plane: &Plane) -> Result<(), Error> {
        let Recorder { orbit, tiles } = self;
        for tile in plane.slots().iter().filter(|tile| !tile.is_empty()) {
            let trace = tiles.entry(tile.place)?.or_default();
            if generation > 0 {
                let before = if trace.next_generation == generation { trace.cells } else { [0; _] };
                let born: TileRows = from_fn(|y| tile.cells[y] & !before[y]);
                orbit.births += count(born);
                trace.ever_born = from_fn(|y| trace.ever_born[y] | born[y]);
            }
            (trace.cells, trace.next_generation) = (tile.cells, generation + 1);
        }
        // A ship's wake is forgotten now and then.
        if orbit.track.is_moving() && generation % 64 == 0 {
            tiles.retain(|_, trace| trace.next_generation > generation);
        }
        if generation == orbit.track.period {
            // Every cell that changes has been born by now, and any other is in each phase.
            for Trace { cells, ever_born, .. } in tiles.values() {
                orbit.rotor += count(*ever_born);
                orbit.ever_alive += count(cells.iter().zip(ever_born).map(|(a, b)| a | b));
            }
            return Ok(());
        }
        let (population, [least, most]) = (plane.population(), orbit.population_range);
        let end = orbit.starts[generation as usize] + population;
        if generation == 0 || end <= MOST_KEPT_CELLS as u64 {
            orbit.cells.reserve(population as usize)?;
            orbit.cells.extend(plane.live_words().flat_map(in_word))?;
        }
        let now = Track { bounds: Bounds::of_plane(plane), ..orbit.track };
        orbit.track.bounds = orbit.track.bounds.union(now.later(-generation).bounds);
        orbit.least_area = orbit.least_area.min(now.bounds.widened(1).area());
        orbit.population_range = [least.min(population), most.max(population)];
        orbit.starts.push(end)
    }

    pub fn finish(self) -> Rc<Orbit> {
        Rc::new(self.orbit)
    }
}

/// An orbit in its place.
#[derive(Clone)]
pub struct Cluster {
    pub orbit: Rc<Orbit>,
    /// The step from the orbit's first phase to its own generation 0.
    pub offset: Point,
}

impl Cluster {
    pub fn track(&self) -> Track {
        self.orbit.track.moved(self.offset)
    }
}
