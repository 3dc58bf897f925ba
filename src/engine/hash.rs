//! The plane under HashLife.

use alloc::boxed::Box;

use super::cells::{Cells, Outcome, PIECE, Progress, Request, Stop, Visitor};
use super::name::Engine;
use super::resources::Resources;
use crate::block::{Block, Region};
use crate::board::stamp::Blend;
use crate::error::Error;
use crate::geometry::Rect;
use crate::hashlife::life::HashLife;
use crate::hashlife::tree::Tree;
use crate::memory::boxed;
use crate::rule::Rule;
use crate::rule::states::StateRule;

impl Cells for HashLife {
    fn engine(&self) -> Engine {
        Engine::Hash
    }

    fn rule(&self) -> Rule {
        self.rule()
    }

    fn set_rule(&mut self, rule: StateRule, _: Resources) -> Result<(), Error> {
        self.set_rule(rule.rule())
    }

    fn memory_used(&self) -> usize {
        self.tree().memory_used()
    }

    fn set_memory_limit(&mut self, bytes: usize) {
        self.set_memory_limit(bytes);
    }

    fn threads_for(&self, _generations: u64) -> usize {
        1
    }

    fn try_clone(&self) -> Result<Box<dyn Cells>, Error> {
        Ok(boxed(self.try_clone()?)?)
    }

    fn advance(&mut self, Request { generations, populations, work }: Request<'_>) -> Outcome {
        let (before, most) = (self.work(), if populations.is_empty() { generations } else { 1 });
        // Only between pieces is a jump that has proved too long given up.
        let jumped = self.jump(most, work.min(PIECE));
        if let (Ok(1), Some(population)) = (&jumped, populations.first_mut()) {
            *population = self.population() as u64;
        }
        let generations = *jumped.as_ref().unwrap_or(&0);
        (Progress { work: self.work() - before, generations }, jumped.map(drop))
    }

    fn get(&self, x: i64, y: i64) -> bool {
        self.tree().get(x, y)
    }

    fn population(&self) -> u128 {
        self.tree().summary().population
    }

    fn bounds(&self) -> Option<Rect<i64, u64>> {
        self.tree().bounds()
    }

    fn block_count(&self) -> u64 {
        self.tree().summary().live_squares
    }

    fn visit(&self, region: &Region, visit: Visitor<'_>) -> Result<(), Stop> {
        self.tree().for_each_block(region, visit)
    }

    fn blend(&mut self, block: &Block<'_>, blend: Blend) -> Result<(), Error> {
        self.tree_mut().blend(block, blend)
    }

    fn receive(&mut self, block: Option<&Block<'_>>) -> Result<(), Error> {
        let tree = self.tree_mut();
        match block {
            Some(block) => tree.add_block(block),
            None => tree.finish(),
        }
    }

    fn clear(&mut self) {
        self.tree_mut().clear();
    }

    fn tree(&self) -> Option<&Tree> {
        Some(self.tree())
    }

    #[cfg(feature = "std")]
    fn write(
        &self,
        writer: &crate::format::Writer,
        output: &mut dyn std::io::Write,
    ) -> Result<(), crate::format::Error> {
        writer.write_tree(self.tree(), self.rule(), output)
    }
}
