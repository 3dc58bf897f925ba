//! Statuses and messages, and the guard around every call that can fail.

use std::error::Error as _;
use std::ffi::{CString, c_char};
use std::panic::{AssertUnwindSafe, catch_unwind};

use lifebits::format::{self, ErrorKind};

/// How a call went. Later releases may add more, so take any but LIFEBITS_STATUS_OK for a failure.
#[derive(Clone, Copy, Default)]
#[repr(C)]
pub enum Status {
    /// It succeeded.
    #[default]
    Ok = 0,
    /// A NULL, a wrong length, an unknown name, a rule that lifebits does not run, and the like.
    BadArgument = 1,
    /// A cell is neither 0 nor 1, nor another of its rule's states.
    BadCell = 2,
    /// A pattern is malformed, or in no known format.
    BadPattern = 3,
    /// A file or a callback failed.
    Io = 4,
    /// The system refused memory or threads, or a limit on size was reached.
    TooLarge = 5,
    /// A cell lies outside its board, or a coordinate or a generation would pass 64 bits.
    OutOfRange = 6,
    /// A bug in lifebits. Free the handles of the call, and do not use them again.
    Internal = 7,
}

/// The status and the message of the latest call that it was passed to.
#[derive(Default)]
pub struct Error {
    status: Status,
    message: CString,
}

impl Error {
    pub fn new(status: Status, message: impl Into<Vec<u8>>) -> Error {
        Error { status, message: CString::new(message).unwrap_or_default() }
    }
}

impl<E: Into<format::Error>> From<E> for Error {
    fn from(error: E) -> Error {
        use lifebits::ErrorKind::{BadCell, OutsideBoard, Overflow, Threads};

        let error = error.into();
        let cause = error.source().and_then(|cause| cause.downcast_ref());
        let status = match (error.kind(), cause.map(lifebits::Error::kind)) {
            (_, Some(BadCell)) => Status::BadCell,
            (ErrorKind::TooLarge, _) | (_, Some(Threads)) => Status::TooLarge,
            (ErrorKind::Outside, _) | (_, Some(OutsideBoard | Overflow)) => Status::OutOfRange,
            (ErrorKind::Io(_), _) => Status::Io,
            (ErrorKind::Malformed | ErrorKind::Unrecognised, _) => Status::BadPattern,
            _ => Status::BadArgument,
        };
        Error::new(status, error.to_string())
    }
}

/// Does `work`, stops any panic, and says how it went.
pub fn guard(report: Option<&mut Error>, work: impl FnOnce() -> Result<(), Error>) -> Status {
    let outcome = catch_unwind(AssertUnwindSafe(work))
        .unwrap_or_else(|_| Err(Error::new(Status::Internal, "a bug in lifebits")));
    match (outcome, report) {
        (Ok(()), Some(report)) => report.status = Status::Ok,
        (Ok(()), None) => {}
        (Err(error), report) => {
            let status = error.status;
            if let Some(report) = report {
                *report = error;
            }
            return status;
        }
    }
    Status::Ok
}

/// As [`guard`], for a call that returns a handle.
pub fn create<T>(
    report: Option<&mut Error>,
    make: impl FnOnce() -> Result<T, Error>,
) -> Option<Box<T>> {
    let mut made = None;
    guard(report, || make().map(|value| made = Some(Box::new(value))));
    made
}

/// Makes an error, which any number of calls can use in turn.
#[unsafe(no_mangle)]
pub extern "C" fn lifebits_error_new() -> Box<Error> {
    Box::default()
}

/// The status of the latest call.
#[unsafe(no_mangle)]
pub extern "C" fn lifebits_error_status(error: Option<&Error>) -> Status {
    error.map_or(Status::Ok, |error| error.status)
}

/// One line that names the cause, or "" after a success. It is never NULL, and is valid until the
/// error is next used or freed.
#[unsafe(no_mangle)]
pub extern "C" fn lifebits_error_message(error: Option<&Error>) -> *const c_char {
    let failure = error.filter(|error| !matches!(error.status, Status::Ok));
    failure.map_or(c"", |error| &error.message).as_ptr()
}

/// Frees an error.
#[unsafe(no_mangle)]
pub extern "C" fn lifebits_error_free(error: Option<Box<Error>>) {
    drop(error);
}
