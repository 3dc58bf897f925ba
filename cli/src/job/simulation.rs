//! What a job needs of its cells.

use lifebits::World;
use lifebits::world::Stable;

/// The methods mean what [`World`]'s do.
pub trait Simulation {
    fn generation(&self) -> u64;

    fn population(&self) -> u128;

    fn size(&self) -> Option<(usize, usize)>;

    fn step_while(
        &mut self,
        generations: u64,
        go_on: &mut dyn FnMut(u64) -> bool,
    ) -> anyhow::Result<()>;

    /// Steps for a moment, by at most this many generations, and lists the population after each.
    fn count(&mut self, _most: u64, populations: &mut Vec<u128>) -> anyhow::Result<()> {
        self.step_while(1, &mut |_| true).map(|()| populations.push(self.population()))
    }

    fn step_until_stable_while(
        &mut self,
        _limit: u64,
        _go_on: &mut dyn FnMut(u64) -> bool,
    ) -> anyhow::Result<Option<Stable>> {
        anyhow::bail!("these cells cannot be run until they are stable")
    }
}

impl Simulation for World {
    fn generation(&self) -> u64 {
        self.generation()
    }

    fn population(&self) -> u128 {
        self.population()
    }

    fn size(&self) -> Option<(usize, usize)> {
        self.size()
    }

    fn step_while(
        &mut self,
        generations: u64,
        go_on: &mut dyn FnMut(u64) -> bool,
    ) -> anyhow::Result<()> {
        Ok(self.step_while(generations, go_on)?)
    }

    fn count(&mut self, most: u64, populations: &mut Vec<u128>) -> anyhow::Result<()> {
        match self.populations_while(most, populations, |_| false) {
            Err(lifebits::Error::Interrupted) => Ok(()),
            counted => Ok(counted?),
        }
    }

    fn step_until_stable_while(
        &mut self,
        limit: u64,
        go_on: &mut dyn FnMut(u64) -> bool,
    ) -> anyhow::Result<Option<Stable>> {
        match self.step_until_stable_while(limit, go_on) {
            Err(lifebits::Error::Interrupted) => Ok(None),
            stable => Ok(stable?),
        }
    }
}
