//! Stepping cells for a [`History`], which asks for some generations to be counted and others not.

use super::history::{History, Need, Stable};
use crate::engine::driver::Driver;
use crate::error::Error;

pub struct Watch {
    history: History,
    /// The cells before the first generation that was leapt over, in case those are asked for.
    pub copy: Option<Driver>,
    /// What the cells and the copy share, half and half.
    memory_limit: usize,
}

impl Watch {
    /// For cells of this population, whose longer side has `extent` cells.
    pub fn new(population: u128, extent: u64, memory_limit: usize) -> Result<Watch, Error> {
        Ok(Watch { history: History::new(population as u64, extent)?, copy: None, memory_limit })
    }

    pub fn memory_used(&self) -> usize {
        self.copy.as_ref().map_or(0, Driver::memory_used)
    }

    /// Whether the answer for the present generation has to wait for some that were leapt over.
    pub fn is_behind(&self) -> bool {
        matches!(self.history.need(), Need::Replay)
    }

    pub fn look(&mut self, present: u64, cells: &mut Driver) -> Option<Stable> {
        let stable = self.history.look(present);
        if !self.history.has_gap() && self.copy.take().is_some() {
            cells.set_memory_limit(self.memory_limit);
        }
        stable
    }

    /// Does a piece of work, and returns by how many of the generations `left` that advanced `cells`.
    pub fn advance(&mut self, cells: &mut Driver, left: u64) -> (u64, Result<(), Error>) {
        if matches!(self.history.need(), Need::Leap(_)) && self.copy.is_none() {
            self.copy = self.copy_of(cells);
            self.history.begin_gap(self.copy.is_some());
        }
        let advance = |cells: &mut Driver, generations, populations: &mut [u64]| {
            let (done, result) = cells.advance(generations, populations, true);
            (done.generations, result)
        };
        match (self.history.need(), &mut self.copy) {
            (Need::Replay, copy) => {
                let copy = copy.as_mut().expect("a gap begins with a copy");
                (0, self.history.fill_gap(|all| advance(copy, all.len() as u64, all)))
            }
            (Need::Leap(most), _) => {
                self.history.extend(most.min(left), |all| advance(cells, all.len() as u64, &mut []))
            }
            (Need::Count(most), _) => {
                self.history.extend(most.min(left), |all| advance(cells, all.len() as u64, all))
            }
        }
    }

    fn copy_of(&self, cells: &mut Driver) -> Option<Driver> {
        let (whole, half) = (cells.resources().memory_limit, self.memory_limit / 2);
        if half == 0 {
            return None;
        }
        cells.set_memory_limit(half);
        let copy = (cells.memory_used() <= half).then(|| cells.try_clone().ok()).flatten();
        if copy.is_none() {
            cells.set_memory_limit(whole);
        }
        copy
    }
}
