//! A world that threads and signal handlers share.

use std::cell::{Ref, RefCell, RefMut};
use std::sync::atomic::{AtomicU32, Ordering::SeqCst};

use lifebits::world::Stable;
use lifebits::{Error, World};
use parking_lot::{ReentrantMutex, ReentrantMutexGuard};
use pyo3::exceptions::PyRuntimeError;
use pyo3::prelude::*;

use crate::error::raise;
use crate::signals::Signals;

/// Nothing waits for the lock while it holds the GIL. It is re-entrant because a signal handler may
/// look at the world in the middle of a save.
#[derive(Debug)]
pub struct Shared {
    world: ReentrantMutex<RefCell<World>>,
    /// The process that last asked for the lock.
    process: AtomicU32,
}

/// Fails only in a signal handler.
pub fn borrow(world: &RefCell<World>) -> PyResult<Ref<'_, World>> {
    let busy = |_| PyRuntimeError::new_err("a world cannot be read while it is being changed");
    world.try_borrow().map_err(busy)
}

/// Fails only in a signal handler.
pub fn borrow_mut(world: &RefCell<World>) -> PyResult<RefMut<'_, World>> {
    let busy = |_| PyRuntimeError::new_err("a world cannot change while it is being saved or used");
    world.try_borrow_mut().map_err(busy)
}

impl Shared {
    pub fn new(world: World) -> Shared {
        Shared { world: RefCell::new(world).into(), process: std::process::id().into() }
    }

    /// Fails in a child of `fork`, if the lock belongs to a thread that stayed with the parent.
    fn lock(&self) -> PyResult<ReentrantMutexGuard<'_, RefCell<World>>> {
        let is_taken = self.world.is_locked() && !self.world.is_owned_by_current_thread();
        let here = std::process::id();
        if is_taken && self.process.load(SeqCst) != here {
            return Err(PyRuntimeError::new_err(
                "this world cannot be used: another thread had it when the process was forked",
            ));
        }
        self.process.store(here, SeqCst);
        Ok(self.world.lock())
    }

    pub fn read<T: Send>(
        &self,
        py: Python<'_>,
        read: impl FnOnce(&World) -> T + Send,
    ) -> PyResult<T> {
        py.detach(|| Ok(read(&*borrow(&*self.lock()?)?)))
    }

    /// A long [`read`](Shared::read), which Ctrl-C can stop.
    pub fn work<T: Send>(
        &self,
        py: Python<'_>,
        work: impl FnOnce(&World, &mut Signals) -> PyResult<T> + Send,
    ) -> PyResult<T> {
        Signals::during(py, |signals| work(&*borrow(&*self.lock()?)?, signals))?
    }

    pub fn change<T: Send>(
        &self,
        py: Python<'_>,
        change: impl FnOnce(&mut World) -> Result<T, Error> + Send,
    ) -> PyResult<T> {
        py.detach(|| change(&mut *borrow_mut(&*self.lock()?)?).map_err(raise))
    }

    /// Works on this world and another, which may be the same.
    pub fn work_with<T: Send>(
        &self,
        py: Python<'_>,
        other: &Shared,
        work: impl FnOnce([&RefCell<World>; 2], &mut Signals) -> PyResult<T> + Send,
    ) -> PyResult<T> {
        Signals::during(py, |signals| {
            // Locking in the order of their addresses keeps `a | b` and `b | a` from a deadlock.
            let first = std::cmp::min_by_key(self, other, |&it| std::ptr::from_ref(it));
            let _first = first.lock()?;
            work([&*self.lock()?, &*other.lock()?], signals)
        })?
    }

    /// Calls `step` until it finds something or has done all the generations. Each call lasts a
    /// moment, and signal handlers and other threads get the world in between.
    pub fn advance(
        &self,
        py: Python<'_>,
        mut left: u64,
        step: impl Fn(&mut World, u64, &mut Signals) -> Result<Option<Stable>, Error> + Sync,
    ) -> PyResult<Option<Stable>> {
        loop {
            let found = Signals::during(py, |signals| {
                let lock = self.lock()?;
                let mut world = borrow_mut(&lock)?;
                let start = world.generation();
                let found = step(&mut world, left, signals);
                left = (left - (world.generation() - start)).min(u64::MAX - world.generation());
                PyResult::Ok(found)
            })??;
            if found != Err(Error::Interrupted) && (found != Ok(None) || left == 0) {
                return found.map_err(raise);
            }
            py.check_signals()?;
        }
    }
}
