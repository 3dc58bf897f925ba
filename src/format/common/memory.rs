//! A lack of memory is an error, whether a limit or the system sets the bound.

use super::error::{Error, Result};
use crate::error::Error::MemoryLimit;
use crate::error::describe_bytes;
use crate::memory::reserve;

/// The error for a `subject` that needs more memory than `limit` bytes.
pub fn past_limit(subject: &str, limit: usize) -> Error {
    let cause = format!("{subject} needs more than the memory limit of {}", describe_bytes(limit));
    Error::too_large(cause).caused_by(MemoryLimit { bytes: limit })
}

/// Converts an engine's error, and names the `subject` if that has passed the memory limit.
pub fn about(subject: &str, error: crate::error::Error) -> Error {
    if let MemoryLimit { bytes } = error { past_limit(subject, bytes) } else { error.into() }
}

/// `Vec::push`, but a refusal is an error.
#[inline]
pub fn push<T>(list: &mut Vec<T>, item: T) -> Result<()> {
    Ok(reserve(list, 1).map(|()| list.push(item))?)
}
