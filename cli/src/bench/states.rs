//! What is timed under a Generations rule.

use anyhow::Result;
use lifebits::Stepper;
use lifebits::generations::StateBoard;
use lifebits::world::Options;

use super::args::Setup;
use super::check::{MOST_GENERATIONS, Prediction};
use super::soups::Subject;
use crate::memory::Limit;

pub struct StateSoup {
    board: StateBoard,
    stepper: Stepper,
}

impl StateSoup {
    pub fn new(Setup { rule, size, .. }: Setup, stepper: Stepper, limit: Limit) -> Result<Self> {
        let options = Options::new().with_state_rule(rule).with_memory_limit(limit.bytes / 2);
        let soup = options.soup(size.width, size.height, 0, 0.5).map_err(|it| limit.explain(it))?;
        Ok(Self { board: soup.state_window(0, 0, size.width, size.height)?, stepper })
    }
}

impl Subject for StateSoup {
    fn check(&mut self, generations: u64) -> Result<()> {
        let (generations, board) = (generations.min(MOST_GENERATIONS), &self.board);
        let prediction = Prediction::of_states(
            &|x, y| board.get(x, y),
            board.size(),
            board.states(),
            &self.stepper,
            generations,
        );
        self.step(generations)?;
        prediction.check_states(&|x, y| self.board.get(x, y), self.stepper.backend())
    }

    fn step(&mut self, generations: u64) -> Result<()> {
        Ok(self.stepper.step_states(&mut self.board, generations)?)
    }

    fn threads_for(&self, _generations: u64) -> usize {
        self.stepper.threads_for(self.board.size().0, self.board.size().1, 1)
    }
}
