//! A stepper's own threads. Without the feature `threads` there is only ever one.

#[cfg(feature = "threads")]
pub use rayon::join;

#[cfg(not(feature = "threads"))]
pub fn join(first: impl FnOnce(), second: impl FnOnce()) {
    first();
    second();
}

use crate::Error;

/// A pool that starts when it is first needed. Clones share one that has started.
#[derive(Clone, Debug, Default)]
pub struct Pool {
    #[cfg(feature = "threads")]
    started: Option<std::sync::Arc<rayon::ThreadPool>>,
}

#[cfg(feature = "threads")]
impl Pool {
    /// Makes sure that there are this many threads to share work among.
    pub fn start(&mut self, threads: usize) -> Result<(), Error> {
        use alloc::string::ToString;

        if threads > self.started.as_ref().map_or(1, |pool| pool.current_num_threads()) {
            let builder = rayon::ThreadPoolBuilder::new().num_threads(threads);
            let pool = builder.thread_name(|index| alloc::format!("lifebits-{index}")).build();
            self.started = Some(pool.map_err(|cause| Error::Threads(cause.to_string()))?.into());
        }
        Ok(())
    }

    /// Runs `work` where it can [`join`] on this many threads, which must have been started.
    pub fn install(&self, threads: usize, work: impl FnOnce() + Send) {
        match &self.started {
            Some(pool) if threads > 1 => pool.install(work),
            _ => work(),
        }
    }
}

#[cfg(not(feature = "threads"))]
impl Pool {
    pub fn start(&mut self, _threads: usize) -> Result<(), Error> {
        Ok(())
    }

    pub fn install(&self, _threads: usize, work: impl FnOnce()) {
        work();
    }
}

#[cfg(all(test, feature = "threads"))]
mod tests {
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
}
