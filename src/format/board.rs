//! A board from a pattern's text in one call.

use super::common::error::Error;
use super::reader::Reader;
use crate::board::Board;

impl Board {
    /// The cells of a pattern in RLE, with or without its header. Needs the feature `std`.
    ///
    /// This is [`Reader::read_board`] without the header, so it takes the other formats too.
    ///
    /// # Errors
    /// If the text is malformed, or the board is past the reader's memory limit.
    ///
    /// ```
    /// assert_eq!(lifebits::Board::from_rle("bo$2bo$3o!")?.to_string(), ".O.\n..O\nOOO\n");
    /// # Ok::<(), lifebits::Error>(())
    /// ```
    pub fn from_rle(text: &str) -> Result<Board, Error> {
        Ok(Reader::new(text.as_bytes())?.read_board()?.0)
    }
}
