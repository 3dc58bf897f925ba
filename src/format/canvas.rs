//! Where a reader's cells go.
//!
//! Coordinates here are `i128`, which no sum of a file's 64-bit numbers can overflow, so readers
//! add freely and only the canvas checks.

use super::{Error, ErrorKind, Result};
use crate::{Board, Plane};

pub type Point = (i128, i128);

/// About what a plane or a [`Sketch`] takes for the live cells of a 32x32 square.
const BYTES_PER_SQUARE: u128 = 512;

/// Takes live cells, in any order.
pub trait Canvas {
    /// Makes cell `(x + i, y)` alive for each set bit `i`, of which there is at least one.
    fn word(&mut self, at: Point, bits: u64) -> Result<()>;

    /// Makes `length` cells alive from `at` rightward.
    fn run(&mut self, at: Point, length: u64) -> Result<()>;

    /// Fails if live cells in that many separate 32x32 squares would be too many.
    fn expect_squares(&self, squares: u64) -> Result<()>;

    /// Takes a stretch of a row, as consecutive words.
    fn words(&mut self, at: Point, words: &[u64]) -> Result<()> {
        self.word_by_word(at, words)
    }

    fn word_by_word(&mut self, (x, y): Point, words: &[u64]) -> Result<()> {
        let mut live = (0..).zip(words).filter(|&(_, &bits)| bits != 0);
        live.try_for_each(|(index, &bits)| self.word((x + 64 * index, y), bits))
    }
}

/// The error for a `subject` that needs more memory than `limit` bytes.
pub fn past_memory_limit(subject: &str, limit: usize) -> Error {
    let (unit, shift) = [("GiB", 30), ("MiB", 20), ("KiB", 10)]
        .into_iter()
        .find(|&(_, shift)| limit != 0 && limit.trailing_zeros() >= shift)
        .unwrap_or(("bytes", 0));
    let cause = format!("{subject} needs more than the memory limit of {} {unit}", limit >> shift);
    Error::new(ErrorKind::TooLarge, cause)
}

fn check_memory(bytes: u128, limit: usize) -> Result<()> {
    if bytes <= limit as u128 { Ok(()) } else { Err(past_memory_limit("the pattern", limit)) }
}

/// Drops a word's leading dead cells, which may hang over the edge of the world.
fn align_to_first_cell(x: i128, bits: u64) -> (i128, u64) {
    (x + i128::from(bits.trailing_zeros()), bits >> bits.trailing_zeros())
}

/// The number of cells from a word's start to its last live one.
fn span(bits: u64) -> u64 {
    u64::from(u64::BITS - bits.leading_zeros())
}

/// The start of `length` cells as the plane's coordinates.
fn on_plane((x, y): Point, length: u64) -> Result<(i64, i64)> {
    let last = x + i128::from(length) - 1;
    match (i64::try_from(x), i64::try_from(last), i64::try_from(y)) {
        (Ok(x), Ok(_), Ok(y)) => Ok((x, y)),
        (first, ..) => {
            let x = if first.is_ok() { last } else { x };
            let cause =
                format!("the live cell at ({x}, {y}) is outside the 64-bit coordinate limit");
            Err(Error::new(ErrorKind::Outside, cause))
        }
    }
}

pub struct BoardCanvas {
    pub board: Board,
    /// The coordinates of the board's top-left cell.
    top_left: Point,
}

impl BoardCanvas {
    pub fn new((width, height): (u128, u128), top_left: Point, limit: usize) -> Result<Self> {
        // Rows without cells still take time, so they count as a word each.
        let fits = |&(width, height): &(usize, usize)| {
            Board::bytes_needed(width.max(1), height).is_some_and(|bytes| bytes <= limit)
        };
        let size = usize::try_from(width).ok().zip(usize::try_from(height).ok()).filter(fits);
        let (width, height) =
            size.ok_or_else(|| past_memory_limit(&format!("a {width}x{height} board"), limit))?;
        let board = Board::new(width, height).map_err(|e| Error::new(ErrorKind::TooLarge, e))?;
        Ok(Self { board, top_left })
    }

    /// The column and row at which `length` cells start.
    #[inline]
    fn locate(&self, (x, y): Point, length: u64) -> Result<(usize, usize)> {
        let (column, row) = (x - self.top_left.0, y - self.top_left.1);
        let starts_inside = (0..self.board.width() as i128).contains(&column)
            && (0..self.board.height() as i128).contains(&row);
        match starts_inside {
            true if column + i128::from(length) <= self.board.width() as i128 => {
                Ok((column as usize, row as usize))
            }
            true => Err(self.outside((x + i128::from(length) - 1, y))),
            false => Err(self.outside((x, y))),
        }
    }

    #[cold]
    fn outside(&self, (x, y): Point) -> Error {
        let (width, height, (left, top)) = (self.board.width(), self.board.height(), self.top_left);
        let cause = format!(
            "the live cell at ({x}, {y}) is outside the {width}x{height} board, \
             whose top-left cell is ({left}, {top})"
        );
        Error::new(ErrorKind::Outside, cause)
    }
}

impl Canvas for BoardCanvas {
    fn word(&mut self, (x, y): Point, bits: u64) -> Result<()> {
        let (x, bits) = align_to_first_cell(x, bits);
        let (column, row) = self.locate((x, y), span(bits))?;
        or_into_row(self.board.row_words_mut(row), column, bits);
        Ok(())
    }

    fn words(&mut self, at: Point, words: &[u64]) -> Result<()> {
        let Some((&last, whole)) = words.split_last() else { return Ok(()) };
        // What hangs over an edge may be all dead, and so no error.
        let Ok((column, row)) = self.locate(at, 64 * whole.len() as u64 + span(last).max(1)) else {
            return self.word_by_word(at, words);
        };
        let row = self.board.row_words_mut(row);
        for (index, &bits) in words.iter().enumerate() {
            or_into_row(row, column + 64 * index, bits);
        }
        Ok(())
    }

    fn run(&mut self, at: Point, length: u64) -> Result<()> {
        let (column, row) = self.locate(at, length)?;
        self.board.set_run(column, row, length as usize);
        Ok(())
    }

    /// The board is paid for already, and the first cell outside it ends the reading.
    fn expect_squares(&self, _: u64) -> Result<()> {
        Ok(())
    }
}

/// Adds a word of cells to a row at any column. Its live cells must lie within the row.
#[inline]
pub fn or_into_row(row: &mut [u64], column: usize, bits: u64) {
    let wide = u128::from(bits) << (column % 64);
    row[column / 64] |= wide as u64;
    if let Some(next) = row.get_mut(column / 64 + 1) {
        *next |= (wide >> 64) as u64;
    }
}

pub struct PlaneCanvas {
    pub plane: Plane,
    pub limit: usize,
}

impl PlaneCanvas {
    fn explain(&self, error: crate::Error) -> Error {
        match error {
            crate::Error::MemoryLimit { .. } => past_memory_limit("the pattern", self.limit),
            crate::Error::OutOfRange => Error::new(ErrorKind::Outside, error),
            _ => Error::new(ErrorKind::TooLarge, error),
        }
    }
}

impl Canvas for PlaneCanvas {
    fn word(&mut self, (x, y): Point, bits: u64) -> Result<()> {
        let (x, bits) = align_to_first_cell(x, bits);
        let (x, y) = on_plane((x, y), span(bits))?;
        self.plane.add_word(x, y, bits).map_err(|error| self.explain(error))
    }

    fn run(&mut self, at: Point, length: u64) -> Result<()> {
        let (x, y) = on_plane(at, length)?;
        self.plane.set_run(x, y, length).map_err(|error| self.explain(error))
    }

    fn expect_squares(&self, squares: u64) -> Result<()> {
        check_memory(u128::from(squares) * BYTES_PER_SQUARE, self.limit)
    }
}

/// Holds cells until their extent, and so their place on a board, is known.
pub struct Sketch {
    words: Vec<Stroke>,
    runs: Vec<Stroke>,
    /// The top-left and bottom-right corners of the live cells.
    pub corners: Option<(Point, Point)>,
    /// The size of the board that they are for, if it is chosen already.
    board_size: Option<(usize, usize)>,
    limit: usize,
}

/// A word's or a run's start, and then its bits or its length.
type Stroke = ((i64, i64), u64);

impl Sketch {
    pub fn new(board_size: Option<(usize, usize)>, limit: usize) -> Self {
        Self { words: Vec::new(), runs: Vec::new(), corners: None, board_size, limit }
    }

    pub fn copy_to(&self, canvas: &mut impl Canvas) -> Result<()> {
        let point = |(x, y): (i64, i64)| (x.into(), y.into());
        self.words.iter().try_for_each(|&(at, bits)| canvas.word(point(at), bits))?;
        self.runs.iter().try_for_each(|&(at, length)| canvas.run(point(at), length))
    }

    /// Accounts for one more stroke of `length` cells.
    fn admit(&mut self, (x, y): Point, length: u64) -> Result<(i64, i64)> {
        let strokes = self.words.len() + self.runs.len() + 1;
        check_memory(strokes as u128 * size_of::<Stroke>() as u128, self.limit)?;
        let reserved = self.words.try_reserve(1).and(self.runs.try_reserve(1));
        reserved.map_err(|error| Error::new(ErrorKind::TooLarge, error))?;
        let last = x + i128::from(length) - 1;
        let ((left, top), (right, bottom)) = self.corners.unwrap_or(((x, y), (last, y)));
        self.corners = Some(((left.min(x), top.min(y)), (right.max(last), bottom.max(y))));
        on_plane((x, y), length)
    }
}

impl Canvas for Sketch {
    fn word(&mut self, (x, y): Point, bits: u64) -> Result<()> {
        let (x, bits) = align_to_first_cell(x, bits);
        let at = self.admit((x, y), span(bits))?;
        self.words.push((at, bits));
        Ok(())
    }

    fn run(&mut self, at: Point, length: u64) -> Result<()> {
        let at = self.admit(at, length)?;
        self.runs.push((at, length));
        Ok(())
    }

    fn expect_squares(&self, squares: u64) -> Result<()> {
        let squares_along = |side: usize| side as u128 / 32 + 2;
        if let Some((width, height)) = self.board_size
            && u128::from(squares) > squares_along(width) * squares_along(height)
        {
            let cause =
                format!("the pattern does not fit: cells lie outside the {width}x{height} board");
            return Err(Error::new(ErrorKind::Outside, cause));
        }
        check_memory(u128::from(squares) * BYTES_PER_SQUARE, self.limit)
    }
}
