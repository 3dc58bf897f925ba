//! Ctrl-C during a call that has released the GIL.

use std::io::{self, Read};
use std::time::{Duration, Instant};

use pyo3::prelude::*;

/// How often a long call looks for signals. Taking the GIL can cost 5 ms beside a busy thread.
const INTERVAL: Duration = Duration::from_millis(100);

/// An [`INTERVAL`] from when it is first asked, so that a short call never reads the clock.
#[derive(Default)]
pub struct Moment(Option<Instant>);

impl Moment {
    pub fn lasts(&mut self) -> bool {
        self.0.get_or_insert_with(Instant::now).elapsed() < INTERVAL
    }
}

/// Runs Python's signal handlers now and then, and keeps the exception that one of them raises.
#[derive(Default)]
pub struct Signals {
    until_check: Moment,
    exception: Option<PyErr>,
}

impl Signals {
    /// Does `work` without the GIL. A handler's exception takes the place of its result.
    pub fn during<T: Send>(
        py: Python<'_>,
        work: impl FnOnce(&mut Signals) -> T + Send,
    ) -> PyResult<T> {
        let mut signals = Signals::default();
        let result = py.detach(|| work(&mut signals));
        signals.exception.map_or(Ok(result), Err)
    }

    pub fn go_on(&mut self) -> bool {
        if !self.until_check.lasts() {
            self.check();
        }
        self.exception.is_none()
    }

    fn check(&mut self) {
        // There is no interpreter to attach to if it is exiting around a daemon thread.
        let raised = Python::try_attach(|py| py.check_signals().err()).flatten();
        self.exception = self.exception.take().or(raised);
        self.until_check = Moment(Some(Instant::now()));
    }
}

/// An input that fails once a signal handler has raised an exception.
pub struct Interruptible<'a, R>(pub R, pub &'a mut Signals);

impl<R: Read> Read for Interruptible<'_, R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if !self.1.go_on() {
            return Err(io::Error::other("stopped by a signal"));
        }
        // A read that waits on a pipe is retried, and would then wait again.
        self.0.read(buffer).inspect_err(|_| self.1.check())
    }
}
