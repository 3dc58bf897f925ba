//! Stepping a world, and choosing the engine that does it.

use alloc::vec::Vec;

use super::state::World;
use crate::engine::name::Engine;
use crate::error::Error;
use crate::memory::{reserve, reserve_exact};

impl World {
    /// Advances by this many generations.
    ///
    /// # Errors
    /// [`Error::MemoryLimit`], [`Error::OutOfMemory`] or [`Error::OutOfRange`] if the plane can grow
    /// no further. The world then holds the whole of the last [`generation`](World::generation)
    /// that it reached. [`Error::TooManyGenerations`], before any work, if the count would overflow.
    pub fn step(&mut self, generations: u64) -> Result<(), Error> {
        self.advance(generations, None)
    }

    /// Advances like [`step`](World::step), but stops early, at a whole generation, once `go_on`
    /// returns `false`. This is how to honour Ctrl-C or the deadline of a frame.
    ///
    /// `go_on` is given the generation reached. It is called on this thread, each time that some
    /// work has been done and more is left. That is every few milliseconds, except that a large
    /// board does up to 64 generations in between, which it needs to reach full speed.
    ///
    /// HashLife may be stopped in the middle of a jump, and so with no generation gained. The next
    /// call carries on from there, so a run that is stopped takes no more work than one that is not.
    ///
    /// # Errors
    /// As for [`step`](World::step). Being stopped by `go_on` is no error.
    ///
    /// ```
    /// use std::time::{Duration, Instant};
    ///
    /// let mut world = lifebits::World::soup(1000, 1000, 0, 0.5)?;
    /// let deadline = Instant::now() + Duration::from_millis(16);
    /// world.step_while(1_000_000_000, |_| Instant::now() < deadline)?;
    /// assert!(world.generation() > 0);
    /// # Ok::<(), lifebits::Error>(())
    /// ```
    pub fn step_while(
        &mut self,
        generations: u64,
        mut go_on: impl FnMut(u64) -> bool,
    ) -> Result<(), Error> {
        self.advance(generations, Some(&mut go_on))
    }

    /// Advances like [`step`](World::step), and returns the population before the first generation
    /// and after each. The cells are counted as they are stepped.
    ///
    /// # Errors
    /// As for [`step`](World::step), and [`Error::OutOfMemory`], before any work, for the list.
    ///
    /// ```
    /// let mut world = lifebits::World::new();
    /// world.paste(&".OO\nOO.\n.O.".parse::<lifebits::Board>()?, 0, 0)?;
    /// assert_eq!(world.populations(4)?, [5, 6, 7, 9, 8]);
    /// # Ok::<(), lifebits::Error>(())
    /// ```
    pub fn populations(&mut self, generations: u64) -> Result<Vec<u128>, Error> {
        let (mut populations, len) = (Vec::new(), generations.saturating_add(1).try_into());
        reserve_exact(&mut populations, len.unwrap_or(usize::MAX))?;
        populations.push(self.population());
        self.populations_while(generations, &mut populations, |_| true).map(|()| populations)
    }

    /// Advances like [`step_while`](World::step_while), and adds the population after each generation
    /// to the end of `populations`.
    ///
    /// # Errors
    /// Those of [`step`](World::step), or [`Error::Interrupted`] once `go_on` has returned `false`.
    /// The list has every generation that was reached.
    pub fn populations_while(
        &mut self,
        generations: u64,
        populations: &mut Vec<u128>,
        mut go_on: impl FnMut(u64) -> bool,
    ) -> Result<(), Error> {
        let (last, mut piece) = (self.generation_after(generations)?, [0; 1024]);
        while self.generation < last {
            let most = (last - self.generation).min(piece.len() as u64);
            reserve(populations, most as usize)?;
            let (done, result) = self.cells_mut().advance(most, &mut piece[..most as usize], true);
            self.generation += done.generations;
            let counted = piece[..done.generations as usize].iter();
            populations.extend(counted.map(|&count| self.cells.whole_count(count)));
            result?;
            if self.generation < last && !go_on(self.generation) {
                return Err(Error::Interrupted);
            }
        }
        Ok(())
    }

    /// Steps with this engine from now on. While the cells move to another engine they are held
    /// twice, each time within the memory limit.
    ///
    /// # Errors
    /// [`Error::DenseOnPlane`], [`Error::HashOnBoard`], or a lack of memory for the cells in their
    /// new form. Nothing is then changed.
    pub fn set_engine(&mut self, engine: Engine) -> Result<(), Error> {
        if self.watch.as_ref().is_some_and(|watch| watch.copy.is_some()) {
            self.cells_mut();
        }
        self.cells.set_engine(engine)
    }

    /// The engine that has the cells at present, which is never [`Engine::Auto`].
    pub fn engine(&self) -> Engine {
        match self.cells.resources().engine {
            Engine::Auto => self.cells.engine(),
            chosen => chosen,
        }
    }

    fn advance(
        &mut self,
        generations: u64,
        mut go_on: Option<&mut dyn FnMut(u64) -> bool>,
    ) -> Result<(), Error> {
        let last = self.generation_after(generations)?;
        self.cells_mut();
        while self.generation < last {
            let (done, result) =
                self.cells.advance(last - self.generation, &mut [], go_on.is_some());
            self.generation += done.generations;
            result?;
            if self.generation < last && go_on.as_mut().is_some_and(|go_on| !go_on(self.generation))
            {
                break;
            }
        }
        Ok(())
    }
}
