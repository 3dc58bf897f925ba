//! What is timed: one board, or a batch of them.

use anyhow::{Result, ensure};
use lifebits::{Batch, Board, Stepper};

use super::check::{MOST_GENERATIONS, Prediction};
use crate::memory::Limit;
use crate::units::Size;

/// The cells that one row of the table times.
pub trait Subject {
    /// Steps by up to this many generations, and fails if the reference disagrees.
    fn check(&mut self, generations: u64) -> Result<()>;

    fn step(&mut self, generations: u64) -> Result<()>;

    fn threads_for(&self, generations: u64) -> usize;

    /// What the machine's limits are measured with, if one process holds all of the cells.
    fn stepper_and_words(&mut self) -> Option<(&Stepper, &mut [u64])> {
        None
    }
}

pub struct Soups {
    boards: Boards,
    stepper: Stepper,
}

enum Boards {
    One(Board),
    Many(Batch),
}

impl Soups {
    pub fn new(size: Size, count: Option<u64>, mut stepper: Stepper, limit: Limit) -> Result<Self> {
        let Size { width, height } = size;
        let scratch = stepper.scratch_bytes(width, height);
        Board::check_fits(width, height, scratch, limit.bytes).map_err(|it| limit.explain(it))?;
        stepper.reserve(width, height)?;
        let boards = match count.map(usize::try_from).transpose()? {
            None => Boards::One(Board::soup(width, height, 0, 0.5)?),
            Some(count) => {
                ensure!(
                    Batch::bytes_needed(count, width, height)
                        .is_some_and(|it| it <= limit.bytes - scratch),
                    "{count} boards of {size} need more than the memory limit of {}",
                    indicatif::HumanBytes(limit.bytes as u64)
                );
                Boards::Many(Batch::soups(count, width, height, 0, 0.5)?)
            }
        };
        Ok(Self { boards, stepper })
    }

    fn with_last<T>(&self, look: impl FnOnce(&Board) -> T) -> Result<T> {
        Ok(match &self.boards {
            Boards::One(board) => look(board),
            Boards::Many(batch) => look(&batch.board(batch.len() - 1)?),
        })
    }
}

impl Subject for Soups {
    fn check(&mut self, generations: u64) -> Result<()> {
        let generations = generations.min(MOST_GENERATIONS);
        let prediction =
            self.with_last(|last| Prediction::new(last, &self.stepper, generations))?;
        self.step(generations)?;
        self.with_last(|last| prediction.check(last, self.stepper.backend()))?
    }

    fn step(&mut self, generations: u64) -> Result<()> {
        match &mut self.boards {
            Boards::One(board) => self.stepper.step(board, generations),
            Boards::Many(batch) => self.stepper.try_step_batch(batch, generations)?,
        }
        Ok(())
    }

    fn threads_for(&self, generations: u64) -> usize {
        match &self.boards {
            Boards::One(it) => self.stepper.threads_for(it.width(), it.height(), generations),
            Boards::Many(batch) => self.stepper.threads_for_batch(batch, generations),
        }
    }

    fn stepper_and_words(&mut self) -> Option<(&Stepper, &mut [u64])> {
        let words = match &mut self.boards {
            Boards::One(board) => board.view_mut().into_words(),
            Boards::Many(batch) => batch.words_mut(),
        };
        Some((&self.stepper, words))
    }
}
