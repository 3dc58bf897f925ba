//! Ctrl-C and SIGTERM: they end the process at once, except while there is work to save.

use std::ffi::c_int;
use std::io;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};

use signal_hook::consts::{SIGINT, SIGTERM};
use signal_hook::flag;

pub struct Signals {
    exits_at_once: Arc<AtomicBool>,
    /// The exit status of the signal that has arrived, or 0.
    status: Arc<AtomicUsize>,
}

impl Signals {
    pub fn install() -> io::Result<Self> {
        let signals = Self { exits_at_once: Arc::new(true.into()), status: Arc::default() };
        signals.watch(SIGINT)?;
        signals.watch(SIGTERM)?;
        // With a handler, a file size limit is a failed write that can be cleaned up after.
        #[cfg(unix)]
        flag::register(signal_hook::consts::SIGXFSZ, Arc::default())?;
        Ok(signals)
    }

    /// Treats `signal` like the two others.
    pub fn watch(&self, signal: c_int) -> io::Result<()> {
        let status = 128 + signal;
        flag::register_conditional_shutdown(signal, status, Arc::clone(&self.exits_at_once))?;
        flag::register_usize(signal, Arc::clone(&self.status), status as usize).map(drop)
    }

    /// From now on a signal is only noted, for [`Self::exit_status`].
    pub fn defer(&self) {
        self.exits_at_once.store(false, Ordering::SeqCst);
    }

    /// From now on a signal ends the process.
    pub fn stop_deferring(&self) {
        self.exits_at_once.store(true, Ordering::SeqCst);
    }

    /// The status to exit with, if a signal has arrived.
    pub fn exit_status(&self) -> Option<u8> {
        Some(self.status.load(Ordering::SeqCst) as u8).filter(|&status| status != 0)
    }
}
