//! The system's calls for signals. The usual crates can neither tell that a signal is ignored nor
//! let one interrupt a stalled write.
#![allow(unsafe_code)]

use std::ffi::c_int;

/// It must do nothing that is unsafe in a signal handler, such as allocating.
pub type Handler = extern "C" fn(c_int);

pub const STOPPING: &[c_int] = &[
    libc::SIGINT,
    libc::SIGTERM,
    #[cfg(unix)]
    libc::SIGHUP,
    #[cfg(unix)]
    libc::SIGXCPU,
];

/// Has `handler` take `signal`, unless that is ignored, as `nohup` arranges. A system call that it
/// interrupts either `restarts` or fails.
#[cfg(unix)]
pub fn handle(signal: c_int, handler: Handler, restarts: bool) {
    // SAFETY: all zeros are a valid `sigaction`, and without a new action the first call only reads.
    // Without `SA_SIGINFO`, a handler has the type `Handler`.
    unsafe {
        let mut action: libc::sigaction = std::mem::zeroed();
        libc::sigaction(signal, std::ptr::null(), &mut action);
        if action.sa_sigaction != libc::SIG_IGN {
            action.sa_sigaction = handler as libc::sighandler_t;
            action.sa_flags = if restarts { libc::SA_RESTART } else { 0 };
            libc::sigaction(signal, &action, std::ptr::null_mut());
        }
    }
}

#[cfg(windows)]
pub fn handle(signal: c_int, handler: Handler, _restarts: bool) {
    // SAFETY: a handler has the type `Handler`.
    unsafe { libc::signal(signal, handler as libc::sighandler_t) };
}

pub fn exit(status: u8) -> ! {
    // SAFETY: the call runs none of the program's code, and is allowed in a handler.
    unsafe { libc::_exit(status.into()) }
}
