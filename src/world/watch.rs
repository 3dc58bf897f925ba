//! Stepping cells for a [`History`], and proving that a period which it has found lasts for ever.

use super::history::{History, Need, Stable};
use crate::engine::driver::Driver;
use crate::error::Error;
use crate::kernel::lanes::tile::REACH;
use crate::proof::ash::{Ash, Verdict};
use crate::proof::budget::Budget;
use crate::proof::observer::{MOST_LISTED, Observer};
use crate::proof::recurrence::Comparison;

/// Cells are compared with their copy after each whole visit, since that is how tiles step best.
const VISIT: u64 = REACH as u64;

pub struct Watch {
    history: History,
    /// The cells at the last attempt, if they are awaited again. Otherwise those before the first
    /// generation that was leapt over, in case its population is asked for.
    pub copy: Option<Driver>,
    /// What the cells and the copy share, half and half.
    memory_limit: usize,
    may_leap: bool,
    /// What it last tried to prove, and at what age. It tries again at twice that age.
    attempt: Option<(Stable, u64)>,
    comparison: Comparison,
    /// A proof that is stopped must begin again. So that it ends all the same, it makes this many
    /// polls without asking the caller. They double with each stop, so the first few come at once.
    unasked_polls: u64,
    proved: Option<Stable>,
}

impl Watch {
    /// For cells of this population, whose longer side has `extent` cells.
    pub fn new(population: u128, extent: u64, memory_limit: usize) -> Result<Watch, Error> {
        Ok(Watch {
            history: History::new(population as u64, extent)?,
            copy: None,
            memory_limit,
            may_leap: true,
            attempt: None,
            comparison: Comparison::default(),
            unasked_polls: 0,
            proved: None,
        })
    }

    /// For cells that leave no room for a copy. It counts every generation.
    pub fn without_leaps(self) -> Watch {
        Watch { may_leap: false, ..self }
    }

    pub fn memory_used(&self) -> usize {
        self.copy.as_ref().map_or(0, Driver::memory_used)
    }

    /// Whether the answer for the present generation has to wait for some that were leapt over.
    pub fn is_behind(&self) -> bool {
        matches!(self.history.need(), Need::Replay)
    }

    /// What has been proved by the `present` generation.
    pub fn look(
        &mut self,
        present: u64,
        cells: &mut Driver,
        go_on: &mut dyn FnMut() -> bool,
    ) -> Result<Option<Stable>, Error> {
        let age = self.history.age();
        if let (Some((stable, then)), Some(copy)) = (self.attempt, &self.copy)
            && age > then
            && [VISIT, stable.period].iter().all(|&period| (age - then).is_multiple_of(period))
            && self.comparison.is_same(&**cells, &**copy)
            && self.history.periodic_part(present) == Some(stable)
        {
            self.proved = Some(stable);
        }
        let found = if self.proved.is_none() { self.history.look(present) } else { None };
        self.attempt.take_if(|&mut (stable, then)| {
            self.proved.is_some()
                || self.history.found() != Some(stable)
                || (found.is_some() && age >= 2 * then)
        });
        if self.attempt.is_none() && !self.history.has_gap() && self.copy.take().is_some() {
            cells.set_memory_limit(self.memory_limit);
        }
        if let Some(stable) = found {
            if self.attempt.is_none() {
                self.try_to_prove(stable, cells, go_on)?;
                self.attempt = Some((stable, age));
            }
            self.history.pass_look();
        }
        Ok(self.proved)
    }

    /// Ash is proved at once. A board, a plane with too many cells to list, and whatever needs the
    /// growing board are copied and awaited.
    fn try_to_prove(
        &mut self,
        stable: Stable,
        cells: &mut Driver,
        go_on: &mut dyn FnMut() -> bool,
    ) -> Result<(), Error> {
        if cells.size().is_none() && !cells.needs_growing_board() {
            let (mut polls, unasked) = (0, self.unasked_polls);
            // HashLife's results may have filled the limit.
            if cells.memory_used() > self.memory_limit / 2 {
                cells.set_memory_limit(self.memory_limit / 2);
                cells.set_memory_limit(self.memory_limit);
            }
            let is_ash = self.is_ash(stable, cells, &mut || {
                polls += 1;
                polls <= unasked || go_on()
            });
            self.unasked_polls =
                if is_ash == Err(Error::Interrupted) { 2 * unasked + 1 } else { 0 };
            if let Some(is_ash) = is_ash? {
                self.proved = is_ash.then_some(stable);
                return Ok(());
            }
        }
        self.copy = Some(self.copy_of(cells)?);
        Ok(())
    }

    /// Whether the plane is ash whose population keeps this period. `None` if it cannot be listed.
    fn is_ash(
        &self,
        Stable { period, .. }: Stable,
        cells: &Driver,
        go_on: &mut dyn FnMut() -> bool,
    ) -> Result<Option<bool>, Error> {
        let (budget, age) = (Budget::new(self.memory_limit)?, self.history.age() as i64);
        let _cells = budget.charge(cells.memory_used())?;
        let observer = &mut Observer::new(cells.rule(), cells.resources().backend, &budget, go_on)?;
        let Ok(list) = observer.list(&**cells, MOST_LISTED)? else { return Ok(None) };
        match Ash::find(observer, &list, age, age)? {
            Verdict::Over(ash) => {
                ash.follows(observer, &list, self.history.latest(period)).map(Some)
            }
            Verdict::Waiting | Verdict::Unproved => Ok(Some(false)),
        }
    }

    /// Does a piece of work, and returns by how many of the generations `left` that advanced `cells`.
    pub fn advance(&mut self, cells: &mut Driver, mut left: u64) -> (u64, Result<(), Error>) {
        if matches!(self.history.need(), Need::Leap(_)) && self.copy.is_none() {
            self.copy = self.may_leap.then(|| self.copy_of(cells).ok()).flatten();
            self.history.begin_gap(self.copy.is_some());
        } else if self.attempt.is_some() && self.copy.is_some() {
            left = left.min(VISIT - self.history.age() % VISIT);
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

    fn copy_of(&self, cells: &mut Driver) -> Result<Driver, Error> {
        cells.set_memory_limit(self.memory_limit / 2);
        let copy = match cells.memory_used() <= self.memory_limit / 2 {
            true => cells.try_clone(),
            false => Err(Error::MemoryLimit { bytes: self.memory_limit }),
        };
        copy.inspect_err(|_| cells.set_memory_limit(self.memory_limit))
    }
}
