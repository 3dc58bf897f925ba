//! A board under a stepper, which computes every cell or skips what has settled.

use alloc::boxed::Box;

use super::cells::{Cells, Outcome, Progress, Request, Stop, Visitor};
use super::name::Engine;
use super::resources::Resources;
use crate::block::{Block, Region};
use crate::board::Board;
use crate::board::stamp::{Blend, Overlap};
use crate::error::Error;
use crate::geometry::Rect;
use crate::kernel::lanes::tile::{HEIGHT, REACH};
use crate::layers::Layers;
use crate::memory::boxed;
use crate::rule::Rule;
use crate::rule::states::StateRule;
use crate::stepper::Stepper;
use crate::topology::Topology;
use crate::word::words_for;

/// Tiles are fastest in whole visits.
const VISIT: u64 = REACH as u64;

pub struct SteppedBoard {
    pub board: Board,
    /// It has reserved its working rows, so stepping cannot fail.
    pub stepper: Box<Stepper>,
}

impl SteppedBoard {
    fn words(&self) -> u64 {
        (words_for(self.board.width()) as u64).saturating_mul(self.board.height() as u64)
    }

    /// The generations that take about the work asked for, or the least that run at full speed.
    fn generations_for(&self, request: &Request<'_>) -> u64 {
        /// In the time of a unit of work, this many words advance by a generation.
        const WORDS_PER_WORK: u64 = 1 << 11;
        /// A piece that is long for the sake of speed is no more than this many times too long.
        const MOST_EXCESS: u64 = 64;
        const FULL_SPEED_GENERATIONS: u64 = 64;
        let (left, stepper, counts) =
            (request.generations, &self.stepper, !request.populations.is_empty());
        if left == 1 || self.words() == 0 {
            return left;
        }
        // Counting is that much slower, and so is a rule that does more than count neighbours. A
        // tiny board costs as much as 64 words.
        let cost = if counts || stepper.rule().masks().is_none() { 16 } else { 1 };
        let words = self.words().max(64).saturating_mul(cost);
        let asked = request.work.saturating_mul(WORDS_PER_WORK);
        let most = asked.saturating_mul(MOST_EXCESS * stepper.threads() as u64) / words;
        let least = if counts { 1 } else { most.clamp(1, FULL_SPEED_GENERATIONS) };
        let unit = if counts || stepper.is_skipping() { VISIT } else { 1 };
        let period = stepper.period().filter(|_| !counts);
        let whole_periods = period.map_or(0, |period| left - left % period);
        match request.work {
            u64::MAX => left,
            _ => (asked / words).max(least).next_multiple_of(unit).max(whole_periods).min(left),
        }
    }
}

impl Cells for SteppedBoard {
    fn engine(&self) -> Engine {
        if self.stepper.is_skipping() { Engine::Tiles } else { Engine::Dense }
    }

    fn topology(&self) -> Topology {
        self.stepper.edges().into()
    }

    fn layers(&self) -> Option<Layers<'_>> {
        Some(Layers { corner: (0, 0), boards: core::slice::from_ref(&self.board) })
    }

    fn rule(&self) -> Rule {
        self.stepper.rule()
    }

    fn set_rule(&mut self, rule: StateRule, resources: Resources) -> Result<(), Error> {
        self.stepper =
            resources.stepper_for(self.board.size(), rule.rule(), self.stepper.edges())?;
        Ok(())
    }

    fn memory_used(&self) -> usize {
        let (width, height) = self.board.size();
        Board::bytes_needed(width, height).unwrap_or(0) + self.stepper.scratch_bytes(width, height)
    }

    /// A board neither grows nor shrinks.
    fn set_memory_limit(&mut self, _bytes: usize) {}

    fn threads_for(&self, generations: u64) -> usize {
        self.stepper.threads_for(self.board.width(), self.board.height(), generations)
    }

    fn try_clone(&self) -> Result<Box<dyn Cells>, Error> {
        let mut stepper = boxed(Stepper::clone(&self.stepper))?;
        stepper.reserve(self.board.width(), self.board.height())?;
        Ok(boxed(SteppedBoard { board: self.board.try_clone()?, stepper })?)
    }

    fn advance(&mut self, request: Request<'_>) -> Outcome {
        let (generations, before) = (self.generations_for(&request), self.stepper.visits());
        let (board, stepper) = (self.board.view_mut(), &mut self.stepper);
        match request.populations {
            [] => stepper.resume(board, generations),
            all => stepper.resume_counting(board, &mut all[..generations as usize]),
        }
        let work = match self.stepper.visits().zip(before) {
            Some((after, before)) => after.wrapping_sub(before),
            None => self.words().saturating_mul(generations) / (HEIGHT as u64 * VISIT),
        };
        (Progress { work, generations }, Ok(()))
    }

    fn get(&self, x: i64, y: i64) -> bool {
        let cell = x.try_into().ok().zip(y.try_into().ok());
        cell.and_then(|(x, y)| self.board.try_get(x, y)) == Some(true)
    }

    fn population(&self) -> u128 {
        self.board.population().into()
    }

    fn bounds(&self) -> Option<Rect<i64, u64>> {
        let Rect { x, y, width, height } = self.board.bounding_box()?;
        Some(Rect { x: x as i64, y: y as i64, width: width as u64, height: height as u64 })
    }

    fn block_count(&self) -> u64 {
        1
    }

    fn visit(&self, _region: &Region, visit: Visitor<'_>) -> Result<(), Stop> {
        visit(Block { corner: (0, 0), cells: self.board.view() })
    }

    fn blend(&mut self, block: &Block<'_>, blend: Blend) -> Result<(), Error> {
        let Block { corner: (x, y), ref cells } = *block;
        let columns = Overlap::new(x, cells.width(), self.board.width());
        let rows = Overlap::new(y, cells.height(), self.board.height());
        if columns.len != 0 && rows.len != 0 {
            self.board.view_mut().blend(cells, x, y, blend);
            let [columns, rows] = [columns, rows].map(|it| it.target..it.target + it.len);
            self.stepper.disturb(columns, rows);
        }
        Ok(())
    }

    fn clear(&mut self) {
        self.board.clear();
        self.stepper.forget();
    }

    #[cfg(feature = "std")]
    fn content(&self) -> crate::format::Content<'_> {
        crate::format::Content::Block(Block { corner: (0, 0), cells: self.board.view() })
    }
}
