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

use alloc::boxed::Box;

use super::name::Engine;
use super::resources::Resources;
use crate::block::{Block, Region};
use crate::board::Board;
use crate::board::stamp::Blend;
use crate::error::Error;
use crate::geometry::{Edges, Rect};
use crate::hashlife::store::Halt;
use crate::hashlife::tree::Tree;
use crate::rule::Rule;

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

/// Cells under a rule, in the form that one engine steps.
pub trait Cells: Send + Sync + UnwindSafe + RefUnwindSafe {
    /// Never [`Engine::Auto`].
    fn engine(&self) -> Engine;

    /// The cells and their edges, if they are a board.
    fn board(&self) -> Option<(Board<&[u64]>, Edges)> {
        None
    }

    fn rule(&self) -> Rule;

    /// A failure changes nothing.
    fn set_rule(&mut self, rule: Rule, resources: Resources) -> Result<(), Error>;

    fn memory_used(&self) -> usize;

    /// If it has more than this, it gives back what it can.
    fn set_memory_limit(&mut self, bytes: usize);

    fn threads_for(&self, generations: u64) -> usize;

    fn try_clone(&self) -> Result<Box<dyn Cells>, Error>;

    /// Does one piece of work, which need not complete a generation.
    fn advance(&mut self, request: Request<'_>) -> Outcome;

    fn get(&self, x: i64, y: i64) -> bool;

    fn population(&self) -> u128;

    fn bounds(&self) -> Option<Rect<i64, u64>>;

    /// About how many blocks [`visit`](Cells::visit) has in all.
    fn block_count(&self) -> u64;

    /// Visits blocks that hold all the live cells of `region`. Their order is the same until the
    /// cells are stepped or edited.
    fn visit(&self, region: &Region, visit: Visitor<'_>) -> Result<(), Stop>;

    /// Blends a block in, dead cells too. What falls outside a board is clipped, and on the plane
    /// its corner is an `i64`. A failure changes no cell.
    fn blend(&mut self, block: &Block<'_>, blend: Blend) -> Result<(), Error>;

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

    #[cfg(feature = "std")]
    fn write(
        &self,
        writer: &crate::format::Writer,
        output: &mut dyn std::io::Write,
    ) -> Result<(), crate::format::Error>;
}

impl dyn Cells {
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

    /// A copy of the cells as a tree. It polls after each block.
    pub fn to_tree(
        &self,
        memory_limit: usize,
        poll: &mut dyn FnMut() -> Result<(), Halt>,
    ) -> Result<Tree, Halt> {
        let (mut tree, mut outcome) = (Tree::new(memory_limit)?, Ok(()));
        let _ = self.visit(&Region::EVERYWHERE, &mut |block| {
            outcome = tree.add_block(&block).map_err(Halt::Failed).and_then(|()| poll());
            if outcome.is_ok() { Ok(()) } else { Err(Stop) }
        });
        outcome?;
        Ok(tree.finish().map(|()| tree)?)
    }

    /// Whether the same cells are alive in both.
    pub fn has_cells_of(&self, other: &(dyn Cells + 'static)) -> bool {
        if let (Some(tree), Some(other)) = (self.tree(), other.tree()) {
            return tree == other;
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
