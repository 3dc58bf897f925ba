//! Whether a board is within a memory limit.

use super::Board;
use crate::error::Error;

impl Board {
    /// Checks, without allocating, that a board of this size and `extra_bytes` besides, such as a
    /// stepper's [working rows](crate::Stepper::scratch_bytes), take at most `limit` bytes.
    ///
    /// It is public for `lifebits bench`, with no promise of stability.
    #[doc(hidden)]
    pub fn check_fits(
        width: usize,
        height: usize,
        extra_bytes: usize,
        limit: usize,
    ) -> Result<(), Error> {
        match Board::bytes_needed(width, height).and_then(|bytes| bytes.checked_add(extra_bytes)) {
            Some(needed) if needed <= limit => Ok(()),
            needed => Err(Error::BoardPastLimit { width, height, needed, limit }),
        }
    }
}
