//! What an engine may use of the machine.

use alloc::boxed::Box;

use super::name::Engine;
use crate::board::Board;
use crate::error::Error;
use crate::geometry::Edges;
use crate::kernel::isa::Backend;
use crate::memory::boxed;
use crate::plane::Plane;
use crate::rule::Rule;
use crate::stepper::Stepper;
use crate::stepper::settled::thresholds::EAGER;

#[derive(Clone, Copy, Debug)]
pub struct Resources {
    pub engine: Engine,
    #[cfg(feature = "_testing")]
    pub work_factor: u64,
    pub backend: Backend,
    /// The most threads; 0 is one per core.
    #[cfg(feature = "threads")]
    pub threads: usize,
    pub memory_limit: usize,
}

impl Resources {
    /// What all work is multiplied by. Only tests raise it, so that small patterns pause, skip and
    /// change engine as large ones do.
    #[inline]
    pub fn work_factor(self) -> u64 {
        #[cfg(feature = "_testing")]
        return self.work_factor;
        #[cfg(not(feature = "_testing"))]
        1
    }

    pub fn dense(self) -> Resources {
        Resources { engine: Engine::Dense, ..self }
    }

    pub fn stepper(self, rule: Rule, edges: Edges) -> Stepper {
        let stepper = Stepper::new(rule, edges).with_backend(self.backend);
        #[cfg(feature = "threads")]
        let stepper = stepper.with_threads(self.threads);
        stepper
    }

    /// A stepper that has its working memory, if that and a board of this size are within the
    /// limit. `auto` does without skipping when there is no room for it.
    pub fn stepper_for(
        self,
        (width, height): (usize, usize),
        rule: Rule,
        edges: Edges,
    ) -> Result<Box<Stepper>, Error> {
        let reserve = |skips| {
            let mut stepper = self.stepper(rule, edges).with_skipping(skips);
            if skips && self.work_factor() > 1 {
                stepper = stepper.skipping_by(EAGER);
            }
            let working_bytes = stepper.scratch_bytes(width, height);
            Board::check_fits(width, height, working_bytes, self.memory_limit)?;
            stepper.reserve(width, height)?;
            boxed(stepper)
        };
        match self.engine {
            Engine::Auto => reserve(true).or_else(|_: Error| reserve(false)),
            Engine::Tiles => reserve(true),
            Engine::Dense => reserve(false),
            Engine::Hash => Err(Error::HashOnBoard),
            Engine::Growing => Err(Error::Unsupported(
                "a board of a fixed size cannot take the growing engine".into(),
            )),
        }
    }

    pub fn equip(self, plane: Plane) -> Plane {
        #[cfg(feature = "threads")]
        let plane = plane.with_threads(self.threads);
        plane.with_backend(self.backend).with_memory_limit(self.memory_limit)
    }
}
