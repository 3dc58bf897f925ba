//! Stepping a world until its population has become periodic.

use super::history::Stable;
use super::state::World;
use super::watch::Watch;
use crate::error::Error;

impl World {
    /// Advances until the population has become periodic, for at most `limit` generations. This
    /// tells when a soup is over, even though its gliders fly on.
    ///
    /// The answer is proved. A population that has repeated for a while, with a period of up to
    /// 1024, only prompts the proof: a board must come back to an earlier state, and the plane must
    /// hold nothing but objects that repeat and will never meet. Otherwise the run goes on.
    ///
    /// With `Some`, the world has stopped where the proof was complete, which is some way past
    /// [`Stable::generation`]. With `None` it has advanced by `limit`. A call carries on the watch
    /// of the one before, so a run can be split into calls in any way. The watch begins afresh
    /// once the world has been stepped otherwise, edited, renumbered or cloned. A limit that would
    /// pass the last generation of 64 bits ends there.
    ///
    /// # Errors
    /// As for [`step`](World::step). The proof counts against the memory limit: it holds a second
    /// copy of a board, or lists of the plane's live cells.
    ///
    /// ```
    /// let mut world = lifebits::World::new();
    /// world.paste(&".OO\nOO.\n.O.".parse::<lifebits::Board>()?, 0, 0)?; // the R-pentomino
    /// let stable = world.step_until_stable(1_000_000)?.unwrap();
    /// assert_eq!((stable.generation, stable.period, world.population()), (1103, 1, 116));
    /// # Ok::<(), lifebits::Error>(())
    /// ```
    pub fn step_until_stable(&mut self, limit: u64) -> Result<Option<Stable>, Error> {
        self.step_until_stable_while(limit, |_| true)
    }

    /// As [`step_until_stable`](World::step_until_stable), but it calls `go_on` as
    /// [`step_while`](World::step_while) does. The next call carries on after a stop, but a proof that
    /// was under way begins again. So that it ends all the same, it goes twice as far each time
    /// before it calls `go_on`. To stay responsive, do not stop twice at one generation for a pause.
    ///
    /// # Errors
    /// [`Error::Interrupted`] once `go_on` returns `false`, and those of
    /// [`step_until_stable`](World::step_until_stable).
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
            let present = self.generation;
            let stable = watch.look(present, &mut self.cells, &mut || go_on(present));
            if stable != Ok(None) || present == last && !watch.is_behind() {
                self.watch = Some(watch);
                return stable;
            }
            let (done, result) = watch.advance(&mut self.cells, last - self.generation);
            self.generation += done;
            if watch.copy.is_some() && result.as_ref().is_err_and(Error::is_lack_of_memory) {
                self.cells.set_memory_limit(self.memory_limit);
                let watch = Watch::new(self.population(), self.extent(), self.memory_limit)?;
                self.watch = Some(watch.without_leaps());
                continue;
            }
            self.watch = Some(watch);
            result?;
            if self.generation < last && !go_on(self.generation) {
                return Err(Error::Interrupted);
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
