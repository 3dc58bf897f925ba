//! What signals do.
//!
//! Ctrl-C, SIGTERM, SIGHUP and SIGXCPU ask the command to *stop*. That ends it at once, except while
//! it has work to save: then the request is only noted, and it takes a further Ctrl-C to end it.
//! SIGUSR1 asks for a save.
//!
//! The handlers are here, and touch only atomics and the clock.

mod system;

use std::ffi::c_int;
use std::sync::OnceLock;
use std::sync::atomic::Ordering::SeqCst;
use std::sync::atomic::{AtomicBool, AtomicU8, AtomicU64, AtomicUsize};
use std::time::Instant;

/// `timeout`, and a shell that hangs up, each send their signal twice. So soon, that counts as one.
const ECHO_MILLISECONDS: u64 = 50;

static IS_DEFERRING: AtomicBool = AtomicBool::new(false);
static IS_SAVE_REQUESTED: AtomicBool = AtomicBool::new(false);
/// The exit status for the first request to stop, or 0.
static STATUS: AtomicU8 = AtomicU8::new(0);
static STOP_REQUESTS: AtomicUsize = AtomicUsize::new(0);
static INSTALLED: OnceLock<Instant> = OnceLock::new();
/// The milliseconds after `INSTALLED` until which a request to stop is an echo of the last.
static ECHOES_END: AtomicU64 = AtomicU64::new(0);
static HAS_DRAFT: AtomicBool = AtomicBool::new(false);
static IS_ENDING: AtomicBool = AtomicBool::new(false);

/// Handles the signals above, except those that are ignored already.
pub fn install() {
    INSTALLED.get_or_init(Instant::now);
    system::STOPPING.iter().for_each(|&signal| system::handle(signal, on_stop, false));
    #[cfg(unix)]
    {
        system::handle(libc::SIGUSR1, on_save, true);
        // With a handler, a file size limit is a failed write that can be cleaned up after.
        system::handle(libc::SIGXFSZ, on_nothing, true);
    }
}

/// Makes SIGQUIT a request to stop too, for a command that has to restore the terminal.
pub fn stop_on_quit() {
    #[cfg(unix)]
    system::handle(libc::SIGQUIT, on_stop, false);
}

/// Whether a request to stop is only noted from now on, for [`exit_status`].
pub fn defer(is_deferring: bool) {
    IS_DEFERRING.store(is_deferring, SeqCst);
}

/// The status to exit with, if a signal has asked to stop.
pub fn exit_status() -> Option<u8> {
    Some(STATUS.load(SeqCst)).filter(|&status| status != 0)
}

/// Notes that a signal has asked another process of this job to stop.
pub fn request_stop(status: u8) {
    _ = STATUS.compare_exchange(0, status, SeqCst, SeqCst);
}

/// How often a signal has asked to stop.
pub fn stop_requests() -> usize {
    STOP_REQUESTS.load(SeqCst)
}

pub fn is_save_requested() -> bool {
    IS_SAVE_REQUESTED.load(SeqCst)
}

/// Like [`is_save_requested`], but the caller then answers for the request.
pub fn take_save_request() -> bool {
    IS_SAVE_REQUESTED.swap(false, SeqCst)
}

/// Does `work`, which has a draft on the disk. A signal that would end the process waits for it to
/// remove that, which it should do once [`is_ending`]. Only yet another signal does not wait.
pub fn with_draft<T>(work: impl FnOnce() -> T) -> T {
    HAS_DRAFT.store(true, SeqCst);
    let result = work();
    HAS_DRAFT.store(false, SeqCst);
    if is_ending() {
        system::exit(STATUS.load(SeqCst));
    }
    result
}

pub fn is_ending() -> bool {
    IS_ENDING.load(SeqCst)
}

extern "C" fn on_stop(signal: c_int) {
    // Windows forgets a handler each time that it calls it.
    #[cfg(windows)]
    system::handle(signal, on_stop, false);
    let now = INSTALLED.get().map_or(0, |start| start.elapsed().as_millis() as u64);
    if now < ECHOES_END.load(SeqCst) {
        return;
    }
    ECHOES_END.store(now + ECHO_MILLISECONDS, SeqCst);
    let status = 128 + signal as u8;
    let is_first = STATUS.compare_exchange(0, status, SeqCst, SeqCst).is_ok();
    STOP_REQUESTS.fetch_add(1, SeqCst);
    let ends = !IS_DEFERRING.load(SeqCst) || (signal == libc::SIGINT && !is_first);
    if ends && (IS_ENDING.swap(true, SeqCst) || !HAS_DRAFT.load(SeqCst)) {
        system::exit(status);
    }
}

#[cfg(unix)]
extern "C" fn on_save(_: c_int) {
    IS_SAVE_REQUESTED.store(true, SeqCst);
}

#[cfg(unix)]
extern "C" fn on_nothing(_: c_int) {}
