//! A lack of memory is an error, whether a limit or the system sets the bound.

use super::error::{Error, Result};
use crate::error::Error::{MemoryLimit, OutOfMemory};
use crate::error::describe_bytes;

/// The error for a `subject` that needs more memory than `limit` bytes.
pub fn past_limit(subject: &str, limit: usize) -> Error {
    let cause = format!("{subject} needs more than the memory limit of {}", describe_bytes(limit));
    Error::too_large(cause).caused_by(MemoryLimit { bytes: limit })
}

/// `Vec::push`, but a refusal is an error.
#[inline]
pub fn push<T>(list: &mut Vec<T>, item: T) -> Result<()> {
    if list.try_reserve(1).is_err() {
        return Err(OutOfMemory { bytes: 2 * size_of_val(&list[..]) }.into());
    }
    list.push(item);
    Ok(())
}
