//! The plane as sparse tiles.

use alloc::boxed::Box;

use super::cells::{Cells, Outcome, Progress, Request, Stop, Visitor};
use super::name::Engine;
use super::resources::Resources;
use crate::block::{Block, Region};
use crate::board::stamp::Blend;
use crate::error::{Error, StepError};
use crate::geometry::Rect;
use crate::memory::boxed;
use crate::plane::Plane;
use crate::rule::Rule;
use crate::rule::states::StateRule;

impl Cells for Plane {
    fn engine(&self) -> Engine {
        Engine::Tiles
    }

    fn rule(&self) -> Rule {
        self.rule()
    }

    fn set_rule(&mut self, rule: StateRule, _: Resources) -> Result<(), Error> {
        self.set_rule(rule.rule())
    }

    fn memory_used(&self) -> usize {
        self.memory_used()
    }

    fn set_memory_limit(&mut self, bytes: usize) {
        self.set_memory_limit(bytes);
    }

    fn threads_for(&self, _generations: u64) -> usize {
        self.useful_threads()
    }

    fn try_clone(&self) -> Result<Box<dyn Cells>, Error> {
        Ok(boxed(self.try_clone()?)?)
    }

    fn advance(&mut self, Request { generations, populations, work }: Request<'_>) -> Outcome {
        let (before, visits) = (self.visits(), work.saturating_mul(self.threads() as u64));
        let (generations, result) = match self.advance(generations, populations, visits) {
            Ok(done) => (done, Ok(())),
            Err(StepError { generations_done, cause }) => (generations_done, Err(cause)),
        };
        (Progress { work: self.visits() - before, generations }, result)
    }

    fn get(&self, x: i64, y: i64) -> bool {
        self.get(x, y)
    }

    fn population(&self) -> u128 {
        self.population().into()
    }

    fn bounds(&self) -> Option<Rect<i64, u64>> {
        self.bounding_box()
    }

    fn block_count(&self) -> u64 {
        self.tile_count() as u64
    }

    fn visit(&self, region: &Region, visit: Visitor<'_>) -> Result<(), Stop> {
        self.for_each_block(region, visit)
    }

    fn blend(&mut self, block: &Block<'_>, blend: Blend) -> Result<(), Error> {
        self.blend(&block.cells, block.corner.0 as i64, block.corner.1 as i64, blend)
    }

    fn clear(&mut self) {
        self.clear();
    }

    #[cfg(feature = "std")]
    fn content(&self) -> crate::format::Content<'_> {
        crate::format::Content::Plane(self)
    }
}
