//! Stepping a world until its population has become periodic.

use super::history::Stable;
use super::state::World;
use super::watch::Watch;
use crate::error::Error;

impl World {
    /// Advances until the population has become periodic, for at most `limit` generations. This
    /// tells when a soup is over, even though its gliders fly on.
    ///
    /// It is a heuristic, which checks that the population has repeated with a period of up to
    /// 1024, at least three times, throughout a window of the latest generations. The window is
    /// the longest of these, but no more than 65,536 generations:
    ///
    /// - 300 generations;
    /// - a quarter of the generations watched;
    /// - the time that a glider takes to cross the board, or on the plane the cells that were
    ///   there when the watch began: 4 generations for each cell of the longer side.
    ///
    /// A collision that comes later than that is missed. [`Plane::find_cycle`] and
    /// [`Stepper::find_cycle`] are exact, but only for patterns that repeat as a whole.
    ///
    /// With `Some`, the world has stopped at the end of that window, and so is some way past
    /// [`Stable::generation`]. With `None` it has advanced by `limit`. A call carries on the watch
    /// of the one before, so a run can be split into calls in any way. The watch begins afresh
    /// once the world has been stepped otherwise, edited, renumbered or cloned. A limit that would
    /// pass the last generation of 64 bits ends there.
    ///
    /// When the window is long, most of it is stepped at full speed without counting, and the answer
    /// is the same. That holds a second copy of the cells, so it is done only while they take less
    /// than half of the memory limit. If they outgrow that on the way, the watch begins afresh.
    ///
    /// # Errors
    /// As for [`step`](World::step).
    ///
    /// ```
    /// let mut world = lifebits::World::new();
    /// world.paste(&".OO\nOO.\n.O.".parse::<lifebits::Board>()?, 0, 0)?; // the R-pentomino
    /// let stable = world.step_until_stable(1_000_000)?.unwrap();
    /// assert_eq!((stable.generation, stable.period, world.population()), (1103, 1, 116));
    /// # Ok::<(), lifebits::Error>(())
    /// ```
    ///
    /// [`Plane::find_cycle`]: crate::Plane::find_cycle
    /// [`Stepper::find_cycle`]: crate::Stepper::find_cycle
    pub fn step_until_stable(&mut self, limit: u64) -> Result<Option<Stable>, Error> {
        self.step_until_stable_while(limit, |_| true)
    }

    /// As [`step_until_stable`](World::step_until_stable), but it also stops, with `None`, once
    /// `go_on` returns `false`. That is called as in [`step_while`](World::step_while).
    ///
    /// # Errors
    /// As for [`step`](World::step). Being stopped by `go_on` is no error.
    pub fn step_until_stable_while(
        &mut self,
        limit: u64,
        mut go_on: impl FnMut(u64) -> bool,
    ) -> Result<Option<Stable>, Error> {
        let last = self.generation.saturating_add(limit);
        loop {
            let mut watch = match self.watch.take() {
                Some(watch) => watch,
                None => Watch::new(self.population(), self.extent(), self.memory_limit)?,
            };
            let stable = watch.look(self.generation, &mut self.cells);
            if stable.is_some() || self.generation == last && !watch.is_behind() {
                self.watch = Some(watch);
                return Ok(stable);
            }
            let (done, result) = watch.advance(&mut self.cells, last - self.generation);
            self.generation += done;
            if watch.copy.is_some() && result.as_ref().is_err_and(Error::is_lack_of_memory) {
                self.cells.set_memory_limit(self.memory_limit);
                // With no room for a copy, the next watch counts every generation.
                self.watch = Some(Watch::new(self.population(), self.extent(), 0)?);
                continue;
            }
            self.watch = Some(watch);
            result?;
            if self.generation < last && !go_on(self.generation) {
                return Ok(None);
            }
        }
    }

    /// The longer side of the board, or of the plane's live cells.
    fn extent(&self) -> u64 {
        match self.size() {
            Some((width, height)) => width.max(height) as u64,
            None => self.bounds().map_or(0, |bounds| bounds.width.max(bounds.height)),
        }
    }
}
