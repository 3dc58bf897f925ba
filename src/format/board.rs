//! Between a board and a pattern's text, in one call.

use std::io::Write;

use super::common::error::Error;
use super::reader::Reader;
use super::runs::rle;
use super::write::{Content, Output};
use crate::block::Block;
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

impl<S: AsRef<[u64]>> Board<S> {
    /// The size and the cells in RLE, from which [`Board::from_rle`] makes an equal board. Needs the
    /// feature `std`. A [`Writer`](super::Writer) adds the rule and the edges.
    ///
    /// ```
    /// let board: lifebits::Board = "....\n.OO.".parse()?;
    /// assert_eq!(board.to_rle(), "x = 4, y = 2\n$b2o!\n");
    /// # Ok::<(), lifebits::Error>(())
    /// ```
    #[allow(clippy::missing_panics_doc, reason = "a vector takes every write, and RLE is ASCII")]
    pub fn to_rle(&self) -> String {
        let mut text = format!("x = {}, y = {}\n", self.width(), self.height()).into_bytes();
        let mut output = Output::new(&mut text);
        let content = Content::Block(Block { corner: (0, 0), cells: self.view() });
        rle::write_runs(&content, (0, 0), &mut output).unwrap();
        output.flush().unwrap();
        drop(output);
        String::from_utf8(text).unwrap()
    }
}
