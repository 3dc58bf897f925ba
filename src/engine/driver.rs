//! Holding cells in one engine, and moving them to another.

use core::ops::Deref;

use alloc::boxed::Box;
use alloc::vec::Vec;

use super::auto::{Auto, WORK_PER_BLOCK};
use super::board::SteppedBoard;
use super::cells::{Cells, Outcome, PIECE, Progress, Request};
use super::name::Engine;
use super::resources::Resources;
use crate::block::{Block, Point};
use crate::board::Board;
use crate::board::stamp::Blend;
use crate::error::Error;
use crate::hashlife::life::HashLife;
use crate::hashlife::tree::Tree;
use crate::layers::Layers;
use crate::memory::boxed;
use crate::plane::Plane;
use crate::rule::Rule;
use crate::rule::states::StateRule;
use crate::topology::Topology;

/// HashLife's results are worth this much memory while tiles are the faster.
const MOST_IDLE_BYTES: usize = 32 << 20;

/// Cells in the engine that a caller has named, or that [`Auto`] chooses. It keeps the laws of
/// [`Cells`], which it derefs to for whatever only reads.
pub struct Driver {
    cells: Box<dyn Cells>,
    resources: Resources,
    /// `None` unless it chooses between the plane's engines.
    auto: Option<Auto>,
    /// While tiles have the cells: HashLife without them, but with its results.
    idle: Option<Box<dyn Cells>>,
    moving: Option<Move>,
    /// All that it has done.
    work: u64,
}

/// A copying of the cells to the other engine, which takes many pieces if they are many.
struct Move {
    target: Box<dyn Cells>,
    blocks_done: u64,
    /// Why the present engine cannot go on, if it cannot.
    cause: Option<Error>,
}

impl Deref for Driver {
    type Target = dyn Cells;

    fn deref(&self) -> &Self::Target {
        &*self.cells
    }
}

impl Driver {
    /// The cells must have been made with these resources.
    pub fn new(cells: Box<dyn Cells>, resources: Resources) -> Driver {
        let chooses = resources.engine == Engine::Auto && cells.layers().is_none();
        let auto = chooses.then(Auto::default);
        Driver { cells, resources, auto, idle: None, moving: None, work: 0 }
    }

    /// Takes over the layers of a board, or of some cells and their corner, in the engine that suits.
    pub fn of_layers(
        (mut boards, corner): (Vec<Board>, Point),
        rule: StateRule,
        topology: Topology,
        resources: Resources,
    ) -> Result<Driver, Error> {
        let layers = Layers { corner, boards: &boards };
        layers.check(rule.states())?;
        let cells: Box<dyn Cells> = match topology {
            _ if grows(rule, topology, resources.engine) => {
                growing((boards, corner), rule, topology, resources)?
            }
            Topology::Bounded(edges) => {
                let stepper = resources.stepper_for(boards[0].size(), rule.rule(), edges)?;
                boxed(SteppedBoard { board: boards.swap_remove(0), stepper })?
            }
            _ => {
                let mut plane = empty_plane(rule.rule(), resources)?;
                plane.blend_layers(layers, Blend::Or).map(|()| plane)?
            }
        };
        Ok(Driver::new(cells, resources))
    }

    pub fn resources(&self) -> Resources {
        self.resources
    }

    #[cfg(feature = "_testing")]
    pub fn work(&self) -> u64 {
        self.work
    }

    pub fn memory_used(&self) -> usize {
        let others = self.idle.iter().chain(self.moving.as_ref().map(|it| &it.target));
        others.map(|other| other.memory_used()).sum::<usize>() + self.cells.memory_used()
    }

    pub fn set_memory_limit(&mut self, bytes: usize) {
        self.resources.memory_limit = bytes;
        self.keep_only_cells();
    }

    pub fn try_clone(&self) -> Result<Driver, Error> {
        let mut copy = Driver::new(self.cells.try_clone()?, self.resources);
        copy.keep_only_cells();
        Ok(copy)
    }

    /// While the cells move they are held twice, each time within the limit. A failure changes nothing.
    pub fn set_engine(&mut self, engine: Engine) -> Result<(), Error> {
        let (rule, resources) = (self.state_rule(), Resources { engine, ..self.resources });
        self.keep_only_cells();
        if self.needs_other_cells(rule, engine) {
            return self.replace_cells(rule, resources);
        } else if self.layers().is_some() {
            // A new stepper would forget what has settled.
            (engine != self.resources.engine)
                .then(|| self.cells.set_rule(rule, resources))
                .transpose()?;
        } else if engine != Engine::Auto && engine != self.engine() {
            let mut target = self.target(resources)?;
            self.copy_to(&mut *target, 0, u64::MAX)?;
            self.cells = target;
        }
        self.resources = resources;
        self.auto = (engine == Engine::Auto && self.layers().is_none()).then(Auto::default);
        Ok(())
    }

    pub fn set_rule(&mut self, rule: StateRule) -> Result<(), Error> {
        self.start_afresh();
        match self.needs_other_cells(rule, self.resources.engine) {
            true => self.replace_cells(rule, self.resources),
            false => self.cells.set_rule(rule, self.resources),
        }
    }

    pub fn set_generation(&mut self, generation: u64) {
        self.cells.set_generation(generation);
    }

    /// Whether only the growing board can run it, so that nothing else may take it for a plane or a
    /// board of two states.
    pub fn needs_growing_board(&self) -> bool {
        grows(self.state_rule(), self.topology(), Engine::Auto)
    }

    fn needs_other_cells(&self, rule: StateRule, engine: Engine) -> bool {
        let (present, topology) = (self.state_rule(), self.topology());
        rule.states() != present.states()
            || grows(rule, topology, engine) != grows(present, topology, self.resources.engine)
    }

    fn replace_cells(&mut self, rule: StateRule, resources: Resources) -> Result<(), Error> {
        let extent = self.extent();
        let layers = (self.copy_layers(&extent, resources.memory_limit)?, extent.corner());
        *self = Driver {
            work: self.work,
            ..Driver::of_layers(layers, rule, self.topology(), resources)?
        };
        Ok(())
    }

    pub fn clear(&mut self) {
        self.start_afresh();
        self.cells.clear();
    }

    pub fn blend(&mut self, block: &Block<'_>, blend: Blend) -> Result<(), Error> {
        self.edit(|cells| cells.blend(block, blend))
    }

    pub fn blend_layers(&mut self, layers: Layers<'_>, blend: Blend) -> Result<(), Error> {
        self.edit(|cells| cells.blend_layers(layers, blend))
    }

    fn edit(&mut self, edit: impl Fn(&mut dyn Cells) -> Result<(), Error>) -> Result<(), Error> {
        if self.moving.is_some() {
            self.give_up_move();
        }
        match edit(&mut *self.cells) {
            Err(error) if error.is_lack_of_memory() && self.idle.is_some() => {
                self.keep_only_cells();
                edit(&mut *self.cells)
            }
            outcome => outcome,
        }
    }

    /// Does one piece of work toward this many generations. `populations` is empty, or has a place
    /// for each. Unless the caller `polls` between pieces, one may be of any length.
    #[inline]
    pub fn advance(&mut self, generations: u64, populations: &mut [u64], polls: bool) -> Outcome {
        let work = match polls || self.auto.is_some() {
            true => (PIECE >> self.resources.work_factor().ilog2()).max(1),
            false => u64::MAX,
        };
        let request = Request { generations, populations, work };
        let outcome = match (&self.moving, self.auto) {
            (Some(_), _) => self.move_more(work),
            (None, Some(auto)) => self.advance_and_review(auto, request),
            (None, None) => self.cells.advance(request),
        };
        self.work = self.work.wrapping_add(outcome.0.work);
        outcome
    }

    fn advance_and_review(&mut self, mut auto: Auto, request: Request<'_>) -> Outcome {
        let (left, counts) = (request.generations, !request.populations.is_empty());
        let generations = left.min(auto.most_generations(self.engine()));
        let (done, result) = self.cells.advance(Request { generations, ..request });
        let counted = Progress { work: done.work * self.resources.work_factor(), ..done };
        let is_due = auto.review(&*self.cells, counted, left - done.generations, counts);
        self.auto = Some(auto);
        let is_large = |idle: &dyn Cells| idle.memory_used() > MOST_IDLE_BYTES;
        let result = match result {
            Err(error) if !error.is_lack_of_memory() => Err(error),
            Err(_) if self.idle.is_some() => {
                self.keep_only_cells();
                Ok(())
            }
            Err(error) if self.engine() == Engine::Hash => self.begin_move(Some(error)),
            Ok(()) if is_due => self.begin_move(None),
            Ok(()) if auto.favours_tiles() && self.idle.as_deref().is_some_and(is_large) => {
                self.keep_only_cells();
                Ok(())
            }
            result => result,
        };
        (done, result)
    }

    /// Empty cells in another of the plane's engines, unless it is plain that these would not fit.
    fn target(&self, resources: Resources) -> Result<Box<dyn Cells>, Error> {
        let needed = self.tree().map_or(0, Tree::bytes_as_tiles);
        if resources.engine == Engine::Tiles && needed > resources.memory_limit {
            return Err(Error::MemoryLimit { bytes: resources.memory_limit });
        }
        empty_plane(self.rule(), resources)
    }

    /// Both engines must fit in the limit at once. A move without a `cause` is optional, so it must
    /// leave room to spare, and its failure is no error.
    fn begin_move(&mut self, cause: Option<Error>) -> Result<(), Error> {
        let limit = self.resources.memory_limit;
        let (engine, needed) = match self.tree() {
            Some(tree) => (Engine::Tiles, tree.bytes_as_tiles()),
            None => (Engine::Hash, self.cells.memory_used()),
        };
        if needed > if cause.is_some() { limit } else { limit / 4 } {
            self.give_up_move();
            return cause.map_or(Ok(()), Err);
        } else if engine == Engine::Tiles {
            self.cells.set_memory_limit(limit.saturating_sub(needed.saturating_mul(4)));
        }
        let memory_limit = limit.saturating_sub(self.cells.memory_used());
        let fresh =
            |driver: &Driver| driver.target(Resources { engine, memory_limit, ..driver.resources });
        let Ok(mut target) = self.idle.take().map_or_else(|| fresh(self), Ok) else {
            self.give_up_move();
            return cause.map_or(Ok(()), Err);
        };
        target.set_memory_limit(memory_limit);
        self.moving = Some(Move { target, blocks_done: 0, cause });
        Ok(())
    }

    fn move_more(&mut self, work: u64) -> Outcome {
        let Some(mut moving) = self.moving.take() else { return (Progress::default(), Ok(())) };
        // The blocks that are done are passed over again, so each piece is a share of them.
        let blocks = (work / WORK_PER_BLOCK).max(moving.blocks_done / 8).max(1);
        let copied = self.cells.copy_to(&mut *moving.target, moving.blocks_done, blocks);
        let work = blocks.min(self.block_count()) * WORK_PER_BLOCK;
        moving.blocks_done += blocks;
        let mut result = Ok(());
        match copied {
            Ok(false) => self.moving = Some(moving),
            Ok(true) => self.finish_move(moving),
            Err(_) => {
                self.give_up_move();
                result = moving.cause.map_or(Ok(()), Err);
            }
        }
        (Progress { work, generations: 0 }, result)
    }

    fn finish_move(&mut self, Move { target, cause, .. }: Move) {
        let mut old = core::mem::replace(&mut self.cells, target);
        self.auto.iter_mut().for_each(Auto::begin_turn);
        if old.engine() == Engine::Hash && cause.is_none() {
            old.clear();
            self.cells
                .set_memory_limit(self.resources.memory_limit.saturating_sub(old.memory_used()));
            self.idle = Some(old);
        } else {
            self.keep_only_cells();
        }
    }

    fn give_up_move(&mut self) {
        self.auto.iter_mut().for_each(Auto::begin_turn);
        self.keep_only_cells();
    }

    /// Drops the other engine, and gives the whole limit to the one that has the cells.
    fn keep_only_cells(&mut self) {
        (self.idle, self.moving) = (None, None);
        self.auto.iter_mut().for_each(Auto::forget_hashlife);
        self.cells.set_memory_limit(self.resources.memory_limit);
    }

    /// For a change after which nothing that is known of the pattern holds.
    fn start_afresh(&mut self) {
        self.keep_only_cells();
        self.auto = self.auto.map(|_| Auto::default());
    }
}

fn empty_plane(rule: Rule, resources: Resources) -> Result<Box<dyn Cells>, Error> {
    Ok(match resources.engine {
        Engine::Auto | Engine::Tiles | Engine::Growing => {
            boxed(resources.equip(Plane::new(rule)?))?
        }
        Engine::Hash => {
            boxed(HashLife::new(Tree::new(resources.memory_limit)?, rule, resources.backend)?)?
        }
        Engine::Dense => return Err(Error::DenseOnPlane),
    })
}

/// Whether it takes the growing board.
pub fn grows(rule: StateRule, topology: Topology, engine: Engine) -> bool {
    rule.states() > 2
        || match topology {
            Topology::Bounded(_) => false,
            Topology::Tube(_) => true,
            Topology::Unbounded => rule.rule().births_from_nothing() || engine == Engine::Growing,
        }
}

#[cfg(feature = "generations")]
fn growing(
    layers: (Vec<Board>, Point),
    rule: StateRule,
    topology: Topology,
    resources: Resources,
) -> Result<Box<dyn Cells>, Error> {
    Ok(boxed(super::growing::GrowingBoard::new(layers, rule, topology, resources)?)?)
}

#[cfg(not(feature = "generations"))]
fn growing(
    _: (Vec<Board>, Point),
    rule: StateRule,
    _: Topology,
    _: Resources,
) -> Result<Box<dyn Cells>, Error> {
    Err(match Rule::try_from(rule) {
        Ok(rule) if rule.births_from_nothing() => Error::RuleFillsPlane(rule),
        _ => Error::Unsupported(
            "Generations, tubes and the growing engine need the feature `generations`".into(),
        ),
    })
}
