//! The plane under HashLife.

use core::convert::Infallible;

use alloc::boxed::Box;

use super::cells::{Cells, Count, Outcome, PIECE, Progress, Request, Stop, Visitor};
use super::name::Engine;
use super::resources::Resources;
use crate::block::{Block, Region};
use crate::board::stamp::Blend;
use crate::error::Error;
use crate::geometry::Rect;
use crate::hashlife::life::HashLife;
use crate::hashlife::node::{EMPTY, LEAF_LEVEL};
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

    /// For large squares, this takes a time that follows their number, however many cells they hold.
    fn visit_counts(&self, region: &Region, shift: u32, visit: &mut dyn FnMut(Count<'_>)) {
        // A regular pattern has the same few squares in most places.
        let (tree, mut recent) = (self.tree(), [(EMPTY, 0, 0); 512]);
        let Ok::<(), Infallible>(()) = match shift {
            ..LEAF_LEVEL => tree.for_each_block(region, |block| {
                visit(Count::Block(block));
                Ok(())
            }),
            _ => tree.for_each_square(region, shift, &mut |square| {
                let known = &mut recent[square.id as usize % 512];
                if known.0 != square.id {
                    let summary = tree.summary_of(square);
                    *known = (square.id, summary.in_last_row, summary.population);
                }
                // A tree's squares lie one row lower than the caller's do.
                let ((x, y), (_, in_last_row, all)) = (square.corner, *known);
                visit(Count::Around((x, y), all - u128::from(in_last_row)));
                visit(Count::Around((x, y + square.side() - 1), in_last_row.into()));
                Ok(())
            }),
        };
    }

    /// It counts only one generation in a piece.
    fn whole_count(&self, _count: u64) -> u128 {
        self.population()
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
    fn content(&self) -> crate::format::Content<'_> {
        crate::format::Content::Tree(self.tree())
    }
}
