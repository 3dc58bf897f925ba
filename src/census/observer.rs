//! Following lists of cells through their generations, and remembering those that repeat.

use std::collections::BTreeMap;
use std::rc::Rc;
use std::sync::Arc;

use hashbrown::HashMap;

use super::apgcode::{apgcode, orientations_of};
use super::cells::{self, Cells, INFLUENCE, Point, Sets, in_word, list_for, moved};
use super::orbit::Orbit;
use super::separation::split;
use crate::error::Error;
use crate::kernel::isa::Backend;
use crate::plane::Plane;
use crate::rule::Rule;
use crate::world::{Engine, Options, Topology, World};

/// How many objects there are of each apgcode.
pub type Objects = BTreeMap<Arc<str>, u64>;

/// The remembered orbits are forgotten when their phases have this many cells in all.
const MOST_REMEMBERED: usize = 1 << 20;

/// Why work ended without an answer.
pub enum Halt {
    /// The caller asked for it.
    Stopped,
    Failed(Error),
}

impl From<Error> for Halt {
    fn from(error: Error) -> Halt {
        Halt::Failed(error)
    }
}

pub struct Observer<'a> {
    /// The most live cells that it goes through to answer one question, over all generations.
    pub effort: usize,
    pub orientations: Vec<u8>,
    plane: Plane,
    memory_limit: usize,
    /// By their first phases.
    orbits: HashMap<Cells, Rc<Orbit>>,
    remembered: usize,
    go_on: &'a mut dyn FnMut() -> bool,
}

impl<'a> Observer<'a> {
    pub fn new(
        rule: Rule,
        backend: Backend,
        memory_limit: usize,
        go_on: &'a mut dyn FnMut() -> bool,
    ) -> Result<Observer<'a>, Error> {
        Ok(Observer {
            // A cell takes 16 bytes in a list, and is in a few lists at a time.
            effort: (memory_limit / 64).min(1 << 24),
            orientations: orientations_of(rule),
            plane: Plane::new(rule)?.with_backend(backend).with_memory_limit(memory_limit),
            memory_limit,
            orbits: HashMap::new(),
            remembered: 0,
            go_on,
        })
    }

    pub fn poll(&mut self) -> Result<(), Halt> {
        (self.go_on)().then_some(()).ok_or(Halt::Stopped)
    }

    pub fn advance(&mut self, world: &mut World, generations: u64) -> Result<(), Halt> {
        advance(world, generations, self.go_on)
    }

    pub fn world_of(&self, cells: &[Point], engine: Engine) -> Result<World, Error> {
        let options =
            Options::new().with_rule(self.plane.rule()).with_topology(Topology::Unbounded);
        let options = options.with_backend(self.plane.backend()).with_engine(Engine::Tiles);
        let mut world = options.with_memory_limit(self.memory_limit).empty()?;
        cells.iter().try_for_each(|cell| world.set(cell.x, cell.y, true))?;
        world.set_engine(engine).map(|()| world)
    }

    fn load(&mut self, cells: &[Point]) -> Result<(), Error> {
        self.plane.clear();
        cells.iter().try_for_each(|cell| self.plane.set(cell.x, cell.y, true))
    }

    fn step(&mut self) -> Result<(), Halt> {
        self.poll()?;
        Ok(self.plane.step(1).map_err(|error| error.cause)?)
    }

    fn live_cells(&self) -> Result<Cells, Error> {
        let mut cells = list_for(self.plane.population() as usize)?;
        self.plane.live_words().for_each(|word| cells.extend(in_word(word)));
        Ok(cells)
    }

    pub fn next_generation(&mut self, cells: &[Point]) -> Result<Cells, Halt> {
        self.load(cells)?;
        self.step()?;
        Ok(self.live_cells()?)
    }

    /// The populations of this many generations, from that of `cells` on.
    pub fn populations(&mut self, cells: &[Point], count: usize) -> Result<Vec<u64>, Halt> {
        self.load(cells)?;
        let mut populations = list_for(count)?;
        populations.resize(count, cells.len() as u64);
        for some in populations[1..].chunks_mut(96) {
            self.poll()?;
            self.plane.advance(some.len() as u64, some, u64::MAX).map_err(|error| error.cause)?;
        }
        Ok(populations)
    }

    /// Cuts a pattern into clusters that cannot act on each other within `horizon` generations.
    /// `None` if that is past the effort.
    pub fn clusters(&mut self, cells: &[Point], horizon: i64) -> Result<Option<Vec<Cells>>, Halt> {
        self.load(cells)?;
        let (mut ever_alive, mut seen) = (HashMap::<(i64, i64), u64>::new(), 0);
        for _ in 0..horizon {
            for (x, y, bits) in self.plane.live_words() {
                *ever_alive.entry((x, y)).or_default() |= bits;
                seen += bits.count_ones() as usize;
            }
            if seen > self.effort {
                return Ok(None);
            }
            self.step()?;
        }
        let mut envelope =
            list_for(ever_alive.values().map(|bits| bits.count_ones() as usize).sum())?;
        ever_alive.into_iter().for_each(|((x, y), bits)| envelope.extend(in_word((x, y, bits))));
        envelope.sort_unstable();
        let mut sets = Sets::new(envelope.len())?;
        cells::for_each_near_pair((&envelope, &envelope), INFLUENCE, &mut |a, b| sets.join(a, b));
        let (labels, count) = sets.into_labels();
        let cluster_of = |index| labels[envelope.partition_point(|cell| *cell < cells[index])];
        Ok(Some(cells::deal(cells, count, &cluster_of)))
    }

    /// The orbit of some cells, if they come back within `horizon` generations and the effort.
    pub fn orbit(&mut self, cells: &[Point], horizon: i64) -> Result<Option<Rc<Orbit>>, Halt> {
        let first = moved(cells, Point::ZERO - cells[0]);
        if let Some(orbit) = self.orbits.get(&first) {
            return Ok((orbit.track.period <= horizon).then(|| orbit.clone()));
        }
        self.load(&first)?;
        let (mut phases, mut seen) = (vec![first.clone()], first.len());
        let displacement = loop {
            self.step()?;
            let next = self.live_cells()?;
            let Some(&step) = next.first() else { return Ok(None) };
            if next.len() == first.len() && next.iter().zip(&first).all(|(&a, &b)| a == b + step) {
                break step;
            }
            seen += next.len();
            if phases.len() as i64 >= horizon || seen > self.effort {
                return Ok(None);
            }
            phases.push(next);
        };
        if self.remembered > MOST_REMEMBERED {
            (self.orbits, self.remembered) = (HashMap::new(), 0);
        }
        self.remembered += seen;
        let orbit = Rc::new(Orbit::new(phases, displacement));
        self.orbits.insert(first, orbit.clone());
        Ok(Some(orbit))
    }

    /// Adds the objects that an orbit consists of.
    pub fn count(&mut self, orbit: &Rc<Orbit>, objects: &mut Objects) -> Result<(), Halt> {
        if orbit.codes.get().is_none() {
            _ = orbit.codes.set(self.codes(orbit)?);
        }
        for code in orbit.codes.get().into_iter().flatten() {
            *objects.entry(code.clone()).or_default() += 1;
        }
        Ok(())
    }

    fn codes(&mut self, orbit: &Rc<Orbit>) -> Result<Vec<Arc<str>>, Halt> {
        let (mut codes, mut parts) = (Vec::new(), vec![orbit.clone()]);
        while let Some(part) = parts.pop() {
            if let Some(known) = part.codes.get() {
                codes.extend_from_slice(known);
                continue;
            }
            self.poll()?;
            let (groups, period) = (split(&part, self.plane.rule())?, part.track.period);
            if groups.len() == 1 {
                let phase = |generation| part.at(generation, Point::ZERO);
                let code = apgcode(period, part.track.is_moving(), &phase, &self.orientations);
                codes.extend_from_slice(part.codes.get_or_init(|| vec![code.into()]));
                continue;
            }
            for group in groups {
                parts.push(self.orbit(&group, period)?.expect("a group repeats with the whole"));
            }
        }
        Ok(codes)
    }
}

/// Steps by all of these generations, or says why not.
pub fn advance(
    world: &mut World,
    generations: u64,
    go_on: &mut dyn FnMut() -> bool,
) -> Result<(), Halt> {
    let last = world.generation_after(generations)?;
    world.step_while(generations, |_| go_on())?;
    (world.generation() == last && go_on()).then_some(()).ok_or(Halt::Stopped)
}

/// A world's live cells. `None` if there are more than `most`, or if they lie so far out that sums
/// of their coordinates could overflow.
pub fn cells_of(world: &World, most: usize) -> Result<Option<Cells>, Error> {
    const FARTHEST: u64 = 1 << 60;
    let (bounds, population) = (world.bounds().unwrap_or_default(), world.population());
    let lengths = [bounds.x.unsigned_abs(), bounds.y.unsigned_abs(), bounds.width, bounds.height];
    if population > most as u128 || lengths.iter().any(|&length| length > FARTHEST) {
        return Ok(None);
    }
    let mut cells = list_for(population as usize)?;
    world.visit_live_words(&mut |x, y, bits| cells.extend(in_word((x, y, bits))));
    cells.sort_unstable();
    Ok(Some(cells))
}
