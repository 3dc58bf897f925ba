//! The threads of a stepper or a plane. Without the feature `threads` there is only ever one.

#[cfg(feature = "threads")]
pub use rayon::join;

#[cfg(not(feature = "threads"))]
pub fn join(first: impl FnOnce(), second: impl FnOnce()) {
    first();
    second();
}

use crate::error::Error;

/// The threads to use when a caller asks for this many: no more than the cores, and for 0 all.
#[cfg(feature = "threads")]
pub fn at_most(threads: usize) -> usize {
    // Counting the cores reads files, which takes longer than many a small run.
    if threads == 1 {
        return 1;
    }
    let cores = std::thread::available_parallelism().map_or(1, usize::from);
    if threads == 0 { cores } else { threads.min(cores) }
}

/// A pool that starts when it is first needed. Clones share one that has started.
#[derive(Clone, Debug, Default)]
pub struct Pool {
    #[cfg(feature = "threads")]
    started: Option<std::sync::Arc<Started>>,
}

// A panic in a job leaves the pool fit for use. Without these, a `Plane` could not be used in
// `catch_unwind`.
impl core::panic::UnwindSafe for Pool {}
impl core::panic::RefUnwindSafe for Pool {}

#[cfg(feature = "threads")]
#[derive(Debug)]
struct Started {
    /// The process that has the threads. A child of `fork` has only a copy of their handles.
    process: u32,
    /// Dropped in this order: the pool tells its threads to end, and then they are waited for.
    threads: Option<(rayon::ThreadPool, JoinOnDrop)>,
}

#[cfg(feature = "threads")]
impl Drop for Started {
    fn drop(&mut self) {
        if self.process != std::process::id() {
            core::mem::forget(self.threads.take());
        }
    }
}

/// rayon alone would let its threads outlive the pool, which leak checkers report.
#[cfg(feature = "threads")]
#[derive(Debug, Default)]
struct JoinOnDrop(alloc::vec::Vec<std::thread::JoinHandle<()>>);

#[cfg(feature = "threads")]
impl Drop for JoinOnDrop {
    fn drop(&mut self) {
        // A panic in a job has already been passed to the job's caller.
        self.0.drain(..).for_each(|thread| _ = thread.join());
    }
}

#[cfg(feature = "threads")]
impl Pool {
    /// Makes sure that there are this many threads to share work among.
    pub fn start(&mut self, count: usize) -> Result<(), Error> {
        use alloc::string::ToString;

        if count > 1 && count > self.running().map_or(1, rayon::ThreadPool::current_num_threads) {
            check_room_for(count)?;
            let mut threads = JoinOnDrop::default();
            let builder =
                rayon::ThreadPoolBuilder::new().num_threads(count).spawn_handler(|worker| {
                    let name = alloc::format!("lifebits-{}", worker.index());
                    threads.0.push(std::thread::Builder::new().name(name).spawn(|| worker.run())?);
                    Ok(())
                });
            let pool = builder.build().map_err(|cause| Error::Threads(cause.to_string()))?;
            self.started = Some(
                Started { process: std::process::id(), threads: Some((pool, threads)) }.into(),
            );
        }
        Ok(())
    }

    /// The pool, if it has been started in this process.
    fn running(&self) -> Option<&rayon::ThreadPool> {
        let started = self.started.as_ref().filter(|it| it.process == std::process::id())?;
        started.threads.as_ref().map(|(pool, _)| pool)
    }

    /// Runs `work` where it can [`join`] on this many threads, which must have been started.
    pub fn install(&self, threads: usize, work: impl FnOnce() + Send) {
        match (threads > 1).then(|| self.running()).flatten() {
            Some(pool) => pool.install(work),
            None => work(),
        }
    }

    /// Whether `work` returns `true` for every share. Several shares run side by side, if threads
    /// have been started.
    pub fn all<T: Send>(
        &self,
        shares: impl ExactSizeIterator<Item = T>,
        work: impl Fn(T) -> bool + Sync,
    ) -> bool {
        use core::sync::atomic::{AtomicBool, Ordering::Relaxed};

        let Some(pool) = (shares.len() > 1).then(|| self.running()).flatten() else {
            return shares.into_iter().all(work);
        };
        let all = AtomicBool::new(true);
        let run = &|share| _ = all.fetch_and(work(share), Relaxed);
        pool.in_place_scope(|scope| shares.for_each(|it| scope.spawn(move |_| run(it))));
        all.into_inner()
    }
}

/// A thread that gets its stack, and then no memory for its first few steps, aborts the process.
#[cfg(feature = "threads")]
fn check_room_for(threads: usize) -> Result<(), Error> {
    const STACK_AND_MORE: usize = 3 << 20;
    let (bytes, mut room) = (threads.saturating_mul(STACK_AND_MORE), alloc::vec::Vec::<u8>::new());
    crate::memory::reserve_exact(&mut room, bytes)?;
    core::hint::black_box(room);
    Ok(())
}

#[cfg(not(feature = "threads"))]
impl Pool {
    pub fn start(&mut self, _count: usize) -> Result<(), Error> {
        Ok(())
    }

    pub fn install(&self, _threads: usize, work: impl FnOnce()) {
        work();
    }

    pub fn all<T>(&self, mut shares: impl Iterator<Item = T>, work: impl Fn(T) -> bool) -> bool {
        shares.all(work)
    }
}

#[cfg(all(test, feature = "threads"))]
mod tests {
    use std::cell::Cell;
    use std::sync::Arc;

    use super::*;

    /// The size of the pool that `work` finds itself in.
    fn pool_size(pool: &Pool, threads: usize) -> Option<usize> {
        let mut size = None;
        pool.install(threads, || {
            size = rayon::current_thread_index().map(|_| rayon::current_num_threads())
        });
        size
    }

    #[test]
    fn threads_start_when_asked_for_and_one_thread_is_the_callers() {
        let mut pool = Pool::default();
        pool.start(1).unwrap();
        assert!(pool.started.is_none());
        for (asked, size) in [(2, 2), (3, 3), (2, 3)] {
            pool.start(asked).unwrap();
            assert_eq!(pool_size(&pool, asked), Some(size));
        }
        assert_eq!(pool_size(&pool, 1), None);
    }

    #[test]
    fn threads_have_ended_when_the_pool_is_dropped() {
        std::thread_local!(static HELD: Cell<Option<Arc<()>>> = const { Cell::new(None) });
        let token = Arc::new(());
        for _ in 0..20 {
            let mut pool = Pool::default();
            pool.start(3).unwrap();
            pool.install(3, || _ = rayon::broadcast(|_| HELD.set(Some(token.clone()))));
            assert_eq!(Arc::strong_count(&token), 4);
            drop(pool);
            assert_eq!(Arc::strong_count(&token), 1);
        }
    }
}
