//! The library's errors as Python's usual exceptions.

use std::error::Error as _;
use std::io;
use std::path::Path;

use lifebits::ErrorKind::{OutsideBoard, Overflow, Threads};
use lifebits::format::{self, ErrorKind};
use pyo3::exceptions::{
    PyIndexError, PyMemoryError, PyOSError, PyOverflowError, PyRuntimeError, PyValueError,
};
use pyo3::prelude::*;

pub fn raise(error: impl Into<format::Error>) -> PyErr {
    let error = error.into();
    exception(&error, error.to_string())
}

/// As [`raise`], with the file's name.
pub fn raise_for(path: &Path, error: impl Into<format::Error>) -> PyErr {
    let error = error.into();
    let message = error.to_string();
    match error.source().and_then(|cause| cause.downcast_ref::<io::Error>()?.raw_os_error()) {
        // Python picks the subclass, such as `FileNotFoundError`, by the number.
        Some(number) if cfg!(unix) => {
            let message = message.replace(&format!(" (os error {number})"), "");
            PyOSError::new_err((number, message, path.as_os_str().to_owned()))
        }
        _ => exception(&error, format!("{}: {message}", path.display())),
    }
}

fn exception(error: &format::Error, message: String) -> PyErr {
    let cause = error.source().and_then(|cause| cause.downcast_ref());
    match (error.kind(), cause.map(lifebits::Error::kind)) {
        (ErrorKind::Io(kind), _) => io::Error::new(kind, message).into(),
        (ErrorKind::TooLarge, _) => PyMemoryError::new_err(message),
        (_, Some(Overflow)) => PyOverflowError::new_err(message),
        (_, Some(OutsideBoard)) => PyIndexError::new_err(message),
        (_, Some(Threads)) => PyRuntimeError::new_err(message),
        _ => PyValueError::new_err(message),
    }
}
