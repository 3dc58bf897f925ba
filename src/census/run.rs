//! A copy of a pattern in any engine, which is stepped within an observer's budget.

use crate::engine::driver::Driver;
use crate::engine::name::Engine;
use crate::engine::resources::Resources;
use crate::error::Error;
use crate::memory::boxed;
use crate::proof::budget::Charge;
use crate::proof::observer::Observer;
use crate::proof::points::Point;
use crate::world::options::Options;

pub struct Run {
    pub cells: Driver,
    /// The generations since the pattern that is asked about.
    pub age: u64,
    charge: Charge,
}

/// Something that is asked of a run.
type Question<'a> = dyn FnMut(&mut Observer, &Run) -> Result<bool, Error> + 'a;

impl Run {
    pub fn copy_of(observer: &Observer, cells: &Driver) -> Result<Run, Error> {
        // A copy of a tree leaves HashLife's results behind, and so may be far smaller.
        let bytes = if cells.tree().is_some() { 0 } else { cells.memory_used() };
        let (mut charge, cells) = (observer.budget.charge(bytes)?, cells.try_clone()?);
        charge.set(cells.memory_used()).map(|()| Run { cells, age: 0, charge })
    }

    pub fn of(observer: &mut Observer, cells: &[Point], engine: Engine) -> Result<Run, Error> {
        observer.load(cells)?;
        let mut charge = observer.budget.charge(observer.plane().memory_used())?;
        let (backend, memory_limit) = (observer.plane().backend(), charge.room() / 2);
        let resources = Resources { backend, memory_limit, ..Options::new().resources };
        let mut cells = Driver::new(boxed(observer.plane().try_clone()?)?, resources);
        let moved = cells.set_engine(engine);
        charge.settle(cells.memory_used(), moved).map(|()| Run { cells, age: 0, charge })
    }

    pub fn try_clone(&self, observer: &Observer) -> Result<Run, Error> {
        Ok(Run { age: self.age, ..Run::copy_of(observer, &self.cells)? })
    }

    /// Does one piece of work toward this age.
    pub fn approach(&mut self, observer: &mut Observer, age: u64) -> Result<(), Error> {
        observer.poll()?;
        // HashLife would take all that it may, so half is kept for the other work.
        let room = self.charge.room();
        if self.cells.resources().memory_limit > room {
            self.cells.set_memory_limit(self.cells.memory_used().max(room / 2));
        }
        let (done, result) = self.cells.advance(age - self.age, &mut [], true);
        self.age += done.generations;
        self.charge.settle(self.cells.memory_used(), result)
    }

    pub fn advance(&mut self, observer: &mut Observer, generations: u64) -> Result<(), Error> {
        let age = self.age + generations;
        while self.age < age {
            self.approach(observer, age)?;
        }
        Ok(())
    }

    /// Advances to the first generation of which `holds` is true. That must be so from there on, and
    /// is known of the generation that lies `span` ahead.
    pub fn advance_to_first(
        &mut self,
        observer: &mut Observer,
        mut span: u64,
        holds: &mut Question<'_>,
    ) -> Result<(), Error> {
        if span == 0 || holds(observer, self)? {
            return Ok(());
        }
        while span > 1 {
            let (mut middle, half) = (self.try_clone(observer)?, span / 2);
            middle.advance(observer, half)?;
            if holds(observer, &middle)? {
                span = half;
            } else {
                (*self, span) = (middle, span - half);
            }
        }
        self.advance(observer, span)
    }
}
