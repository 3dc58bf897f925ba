//! What every engine does, and what it owes.
//!
//! 1. **Progress.** An engine works in pieces, and keeps all that a piece has done. It never learns
//!    whether its caller paused in between. Work that cannot end within the memory limit is an error.
//! 2. **Response.** A piece is the work asked for, or a few passes over the memory that it holds.
//! 3. **Memory.** Whatever grows with the pattern counts against the limit, and may be refused.
//! 4. **Locality.** An edit costs what it touches, and what is known of the rest stays known.
//! 5. **Wholeness.** After an error it holds a whole generation, and answers every query.

use core::ops::AddAssign;
use core::panic::{RefUnwindSafe, UnwindSafe};

use alloc::borrow::Cow;
use alloc::boxed::Box;
use alloc::vec::Vec;

use super::name::Engine;
use super::resources::Resources;
use crate::block::{Block, Point, Region};
use crate::board::Board;
use crate::board::orientation::Orientation;
use crate::board::stamp::Blend;
use crate::error::Error;
use crate::geometry::{Edges, Rect};
use crate::hashlife::algebra::Algebra;
use crate::hashlife::node::Square;
use crate::hashlife::store::Halt;
use crate::hashlife::tree::Tree;
use crate::layers::{Layers, blank_layers, layers_for};
use crate::rule::Rule;
use crate::rule::states::StateRule;
use crate::topology::Topology;

/// A few milliseconds of work. The unit is a tile's visit or a node's result, which take about as
/// long as each other. Work is counted, and never timed, so a run is the same everywhere.
pub const PIECE: u64 = 1 << 14;

/// What an engine is asked to do next.
pub struct Request<'a> {
    /// The most generations, and not 0.
    pub generations: u64,
    /// Empty, or a place for the population after each of those.
    pub populations: &'a mut [u64],
    /// The work after which it returns as soon as it can, and not 0.
    pub work: u64,
}

/// Some work, and the generations that it has completed.
#[derive(Clone, Copy, Default)]
pub struct Progress {
    pub work: u64,
    pub generations: u64,
}

impl AddAssign for Progress {
    fn add_assign(&mut self, more: Progress) {
        self.work = self.work.saturating_add(more.work);
        self.generations = self.generations.saturating_add(more.generations);
    }
}

/// How far a piece has come, and whether it ended well.
pub type Outcome = (Progress, Result<(), Error>);

/// What a visitor gives to end the visit early.
pub struct Stop;

pub type Visitor<'a> = &'a mut dyn FnMut(Block<'_>) -> Result<(), Stop>;

/// Some of the live cells: themselves, or how many lie in the square around a cell.
pub enum Count<'a> {
    Block(Block<'a>),
    Around(Point, u128),
}

/// Cells under a rule, in the form that one engine steps. Wherever a method knows only dead and
/// alive, a dying cell counts as alive.
pub trait Cells: Send + Sync + UnwindSafe + RefUnwindSafe {
    /// Never [`Engine::Auto`].
    fn engine(&self) -> Engine;

    fn topology(&self) -> Topology {
        Topology::Unbounded
    }

    /// The cells in place, if they lie in one rectangle. That of a board is the whole of it.
    fn layers(&self) -> Option<Layers<'_>> {
        None
    }

    /// A board's width and height.
    fn size(&self) -> Option<(usize, usize)> {
        let layers = self.layers().filter(|_| matches!(self.topology(), Topology::Bounded(_)))?;
        Some(layers.boards[0].size())
    }

    fn rule(&self) -> Rule;

    fn state_rule(&self) -> StateRule {
        self.rule().into()
    }

    /// The rule has as many states as the present one. A failure changes nothing.
    fn set_rule(&mut self, rule: StateRule, resources: Resources) -> Result<(), Error>;

    /// Only a background that flashes depends on it.
    fn set_generation(&mut self, _generation: u64) {}

    /// Whether such a background is at an odd generation, so that the same cells have another future.
    fn is_between_flashes(&self) -> bool {
        false
    }

    fn memory_used(&self) -> usize;

    /// If it has more than this, it gives back what it can.
    fn set_memory_limit(&mut self, bytes: usize);

    fn threads_for(&self, generations: u64) -> usize;

    fn try_clone(&self) -> Result<Box<dyn Cells>, Error>;

    /// Does one piece of work, which need not complete a generation.
    fn advance(&mut self, request: Request<'_>) -> Outcome;

    fn get(&self, x: i64, y: i64) -> bool;

    #[cfg(feature = "generations")]
    fn state(&self, x: i64, y: i64) -> u8 {
        self.get(x, y).into()
    }

    fn population(&self) -> u128;

    fn bounds(&self) -> Option<Rect<i64, u64>>;

    /// About how many blocks [`visit`](Cells::visit) has in all.
    fn block_count(&self) -> u64;

    /// Visits blocks that hold all the live cells of `region`. Their order is the same until the
    /// cells are stepped or edited.
    fn visit(&self, region: &Region, visit: Visitor<'_>) -> Result<(), Stop>;

    /// As [`visit`](Cells::visit), for a caller that only counts cells in squares of `1 << shift` a
    /// side. In place of blocks, it may be given counts for the square around a cell.
    fn visit_counts(&self, region: &Region, _shift: u32, visit: &mut dyn FnMut(Count<'_>)) {
        let _ = self.visit(region, &mut |block| {
            visit(Count::Block(block));
            Ok(())
        });
    }

    /// The population that [`advance`](Cells::advance) has just given as `count`, which has only 64 bits.
    fn whole_count(&self, count: u64) -> u128 {
        count.into()
    }

    /// Blends a block in, dead cells too. What falls outside a board is clipped, and on the plane
    /// its corner is an `i64`. A failure changes no cell.
    fn blend(&mut self, block: &Block<'_>, blend: Blend) -> Result<(), Error>;

    /// [`blend`](Cells::blend) for any states, of which one that the rule lacks is an error.
    fn blend_layers(&mut self, source: Layers<'_>, blend: Blend) -> Result<(), Error> {
        source.check(2)?;
        source.blocks().take(1).try_for_each(|block| self.blend(&block, blend))
    }

    /// A quicker [`Blend::Or`] for the blocks of another engine. After the last of them comes `None`,
    /// and until then the cells are not read.
    fn receive(&mut self, block: Option<&Block<'_>>) -> Result<(), Error> {
        block.map_or(Ok(()), |block| self.blend(block, Blend::Or))
    }

    fn clear(&mut self);

    /// The cells as a tree, if they are one. That can have far too many blocks to visit.
    fn tree(&self) -> Option<&Tree> {
        None
    }

    /// The cells for a file.
    #[cfg(feature = "std")]
    fn content(&self) -> crate::format::Content<'_>;
}

impl dyn Cells {
    /// The cells and their edges, if they are a board of two states.
    pub fn board(&self) -> Option<(Board<&[u64]>, Edges)> {
        match (self.layers()?.boards, self.topology()) {
            ([board], Topology::Bounded(edges)) => Some((board.view(), edges)),
            _ => None,
        }
    }

    /// The whole of a board, or else the bounds of the cells.
    pub fn extent(&self) -> Region {
        let board = self.size().map(|(width, height)| Region::new((0, 0), width, height));
        board.unwrap_or_else(|| self.bounds().unwrap_or_default().into())
    }

    /// A copy of the states in `region`, within a memory limit.
    pub fn copy_layers(&self, region: &Region, limit: usize) -> Result<Vec<Board>, Error> {
        let mut boards = blank_layers(layers_for(self.state_rule().states()), region, limit)?;
        self.add_layers_to(&mut boards, region);
        Ok(boards)
    }

    /// The same, but lent in place of a copy if they lie in just that rectangle, as a board's do.
    pub fn layers_in(&self, region: &Region, limit: usize) -> Result<Cow<'_, [Board]>, Error> {
        match self.layers().filter(|layers| layers.region() == *region) {
            Some(layers) => Ok(Cow::Borrowed(layers.boards)),
            None => self.copy_layers(region, limit).map(Cow::Owned),
        }
    }

    /// Gives the states in `region` to dead boards of its size, one for each of their bits.
    pub fn add_layers_to(&self, boards: &mut [Board], region: &Region) {
        let add =
            |board: &mut Board, block: Block<'_>| block.add_to(board.view_mut(), region.corner());
        match self.layers() {
            Some(layers) => {
                boards.iter_mut().zip(layers.blocks()).for_each(|(to, from)| add(to, from))
            }
            None => self.for_each_block(region, |block| add(&mut boards[0], block)),
        }
    }

    pub fn for_each_block(&self, region: &Region, mut visit: impl FnMut(Block<'_>)) {
        let _ = self.visit(region, &mut |block| {
            visit(block);
            Ok(())
        });
    }

    /// Adds up to `most` blocks to `target`, from the block numbered `first` on. Returns whether that
    /// was the last of them.
    pub fn copy_to(&self, target: &mut dyn Cells, first: u64, most: u64) -> Result<bool, Error> {
        let (mut next, mut outcome) = (0, Ok(()));
        let visited = self.visit(&Region::EVERYWHERE, &mut |block| {
            if next >= first {
                if next - first == most {
                    return Err(Stop);
                }
                outcome = target.receive(Some(&block));
            }
            next += 1;
            if outcome.is_ok() { Ok(()) } else { Err(Stop) }
        });
        outcome?;
        visited.map_or(Ok(false), |()| target.receive(None).map(|()| true))
    }

    /// Brings the cells into `algebra`, by way of a tree that is within the limit.
    pub fn import(
        &self,
        algebra: &mut Algebra<'_>,
        turn: Orientation,
        limit: usize,
    ) -> Result<Square, Halt> {
        if let Some(tree) = self.tree() {
            return algebra.import(tree, turn);
        }
        let (mut tree, mut outcome) = (Tree::new(limit)?, Ok(()));
        let _ = self.visit(&Region::EVERYWHERE, &mut |block| {
            outcome = tree.add_block(&block).map_err(Halt::Failed).and_then(|()| algebra.poll());
            if outcome.is_ok() { Ok(()) } else { Err(Stop) }
        });
        outcome?;
        tree.finish()?;
        algebra.import(&tree, turn)
    }

    /// How far these cells lie from those of `earlier`, if they are the same but for that, and will
    /// go on as those did. It knows only of cells that lie in one rectangle.
    pub fn moved_from(&self, earlier: &dyn Cells) -> Option<Point> {
        let (ours, theirs) = self.layers().zip(earlier.layers())?;
        let [now, then] = [ours, theirs].map(Layers::occupied_region);
        let (x, y) = (now.columns.start - then.columns.start, now.rows.start - then.rows.start);
        let stays_within = match self.topology() {
            Topology::Bounded(_) => (x, y) == (0, 0),
            Topology::Tube(tube) => 0 == if tube.size().0 == 0 { y } else { x },
            Topology::Unbounded => true,
        };
        let moved = Layers { corner: (theirs.corner.0 + x, theirs.corner.1 + y), ..theirs };
        let is_in_step =
            self.is_between_flashes() == earlier.is_between_flashes() || now.area() == 0;
        (stays_within && is_in_step && now.size() == then.size() && ours == moved).then_some((x, y))
    }

    /// Whether both have the same cells, given the same number of states.
    pub fn has_cells_of(&self, other: &(dyn Cells + 'static)) -> bool {
        if let (Some(tree), Some(other)) = (self.tree(), other.tree()) {
            return tree == other;
        } else if let Some((ours, theirs)) = self.layers().zip(other.layers()) {
            return ours == theirs;
        }
        let (population, mut shared) = (self.population(), 0);
        population == other.population() && {
            self.for_each_block(&Region::EVERYWHERE, |ours| {
                other.for_each_block(&ours.region(), |theirs| shared += ours.count_shared(&theirs));
            });
            population == shared.into()
        }
    }
}
