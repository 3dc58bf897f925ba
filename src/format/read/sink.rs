//! Where a reader's cells go.
//!
//! Coordinates here are `i128`, which no sum of a file's 64-bit numbers can overflow, so readers
//! add freely and only the sink checks.

use std::ops::Range;

use crate::block::{Point, Region};
use crate::board::Board;
use crate::board::held::HeldRows;
use crate::format::common::memory::{about, past_limit, push};
use crate::format::common::{Error, ErrorKind, Result};
use crate::plane::Plane;
use crate::word::or_at;

const PATTERN: &str = "the pattern";

/// About what a plane or a [`ListSink`] takes for the live cells of a 32x32 square.
const BYTES_PER_SQUARE: u128 = 512;

/// Takes live cells, in any order.
pub trait Sink {
    /// Makes cell `(x + i, y)` alive for each set bit `i`, of which there is at least one.
    fn word(&mut self, at: Point, bits: u64) -> Result<()>;

    /// Makes `length` cells alive from `at` rightward.
    fn run(&mut self, at: Point, length: u64) -> Result<()>;

    /// Fails if live cells in that many separate 32x32 squares would be too many. A board
    /// need not: it is paid for already, and the first cell outside it ends the reading.
    fn expect_squares(&self, _squares: u64) -> Result<()> {
        Ok(())
    }

    /// Those of the first `height` rows that it needs to see.
    fn wanted_rows(&self, height: u64) -> Range<u64> {
        0..height
    }

    /// Takes a stretch of a row, as consecutive words.
    fn words(&mut self, at: Point, words: &[u64]) -> Result<()> {
        self.word_by_word(at, words)
    }

    fn word_by_word(&mut self, (x, y): Point, words: &[u64]) -> Result<()> {
        let mut live = (0..).zip(words).filter(|&(_, &bits)| bits != 0);
        live.try_for_each(|(index, &bits)| self.word((x + 64 * index, y), bits))
    }
}

fn check_memory(bytes: u128, limit: usize) -> Result<()> {
    if bytes <= limit as u128 { Ok(()) } else { Err(past_limit(PATTERN, limit)) }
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
    let narrow = |x: i128| i64::try_from(x).ok().zip(i64::try_from(y).ok()).ok_or(x);
    narrow(x).and_then(|start| narrow(x + i128::from(length) - 1).map(|_| start)).map_err(|x| {
        let cause = format!("the live cell at ({x}, {y}) is outside the 64-bit coordinate limit");
        Error::new(ErrorKind::Outside, cause)
    })
}

/// Keeps the cells of a board, or of some of its rows.
pub struct BoardSink {
    pub board: Board,
    pub held: HeldRows,
    /// The height of the whole board, and the coordinates of its top-left cell.
    pub height: usize,
    pub top_left: Point,
}

impl BoardSink {
    /// The column and row at which `length` cells are stored, unless their row is not kept.
    #[inline]
    fn locate(&self, (x, y): Point, length: u64) -> Result<Option<(usize, usize)>> {
        let (column, row) = (x - self.top_left.0, y - self.top_left.1);
        let (width, height) = (self.board.width() as i128, self.height as i128);
        if !(0..width).contains(&column) || !(0..height).contains(&row) {
            return Err(self.outside((x, y)));
        } else if column + i128::from(length) > width {
            return Err(self.outside((x + i128::from(length) - 1, y)));
        }
        Ok(self.held.place_of(row as usize).map(|row| (column as usize, row)))
    }

    #[cold]
    fn outside(&self, (x, y): Point) -> Error {
        let (width, height, (left, top)) = (self.board.width(), self.height, self.top_left);
        let cause = format!(
            "the live cell at ({x}, {y}) is outside the {width}x{height} board, \
             whose top-left cell is ({left}, {top})"
        );
        Error::new(ErrorKind::Outside, cause)
    }
}

impl Sink for BoardSink {
    fn word(&mut self, (x, y): Point, bits: u64) -> Result<()> {
        let (x, bits) = align_to_first_cell(x, bits);
        let Some((column, row)) = self.locate((x, y), span(bits))? else { return Ok(()) };
        or_at(self.board.row_words_mut(row), column, bits);
        Ok(())
    }

    fn words(&mut self, at: Point, words: &[u64]) -> Result<()> {
        let Some((&last, whole)) = words.split_last() else { return Ok(()) };
        // What hangs over an edge may be all dead, and so no error.
        let Ok(place) = self.locate(at, 64 * whole.len() as u64 + span(last).max(1)) else {
            return self.word_by_word(at, words);
        };
        let Some((column, row)) = place else { return Ok(()) };
        let row = self.board.row_words_mut(row);
        for (index, &bits) in words.iter().enumerate() {
            or_at(row, column + 64 * index, bits);
        }
        Ok(())
    }

    fn run(&mut self, at: Point, length: u64) -> Result<()> {
        let Some((column, row)) = self.locate(at, length)? else { return Ok(()) };
        self.board.set_run(column, row, length as usize);
        Ok(())
    }

    /// The rows beyond the board may hold no live cell, which the nearest strip checks.
    fn wanted_rows(&self, height: u64) -> Range<u64> {
        let Range { start, end } = self.held.own;
        let in_file = |row: usize| (self.top_left.1 + row as i128).clamp(0, height.into()) as u64;
        let first = if start == 0 { 0 } else { in_file(start) };
        first..if end == self.height { height } else { in_file(end) }
    }
}

pub struct PlaneSink {
    pub plane: Plane,
    pub limit: usize,
}

impl Sink for PlaneSink {
    fn word(&mut self, (x, y): Point, bits: u64) -> Result<()> {
        let (x, bits) = align_to_first_cell(x, bits);
        let (x, y) = on_plane((x, y), span(bits))?;
        self.plane.add_word(x, y, bits).map_err(|error| about(PATTERN, error))
    }

    fn run(&mut self, at: Point, length: u64) -> Result<()> {
        let (x, y) = on_plane(at, length)?;
        self.plane.set_run(x, y, length).map_err(|error| about(PATTERN, error))
    }

    fn expect_squares(&self, squares: u64) -> Result<()> {
        check_memory(u128::from(squares) * BYTES_PER_SQUARE, self.limit)
    }
}

/// Holds cells until their extent, and so their place on a board, is known. For rows that are
/// spelled out it takes little more than the board will.
#[derive(Default)]
pub struct ListSink {
    /// Each word, after how far it lies from the one before, in words across and in rows down.
    words: Vec<([i8; 2], [u8; 8])>,
    /// Where each word lies whose move is [`JUMP`].
    jumps: Vec<(i64, i64)>,
    last_word: (i64, i64),
    /// Each run's start and length.
    runs: Vec<((i64, i64), u64)>,
    /// The top-left and bottom-right corners of the live cells.
    corners: Option<(Point, Point)>,
    /// The size of the board that they are for, if it is chosen already.
    board_size: Option<(usize, usize)>,
    limit: usize,
}

const JUMP: [i8; 2] = [i8::MIN; 2];

impl ListSink {
    pub fn new(board_size: Option<(usize, usize)>, limit: usize) -> Self {
        Self { board_size, limit, ..Self::default() }
    }

    /// The smallest region around the cells.
    pub fn bounds(&self) -> Region {
        let Some(((left, top), (right, bottom))) = self.corners else { return Region::default() };
        Region { columns: left..right + 1, rows: top..bottom + 1 }
    }

    pub fn copy_to(&self, mut sink: BoardSink) -> Result<BoardSink> {
        let (mut jumps, mut at) = (self.jumps.iter().copied(), (0, 0));
        for &(step, bits) in &self.words {
            let jump = if step == JUMP { jumps.next() } else { None };
            at =
                jump.unwrap_or_else(|| (at.0 + 64 * i64::from(step[0]), at.1 + i64::from(step[1])));
            sink.word((at.0.into(), at.1.into()), u64::from_ne_bytes(bits))?;
        }
        for &((x, y), length) in &self.runs {
            sink.run((x.into(), y.into()), length)?;
        }
        Ok(sink)
    }

    /// Accounts for `length` more cells, of which the first and the last are alive.
    fn admit(&mut self, (x, y): Point, length: u64) -> Result<(i64, i64)> {
        let Self { words, jumps, runs, .. } = &*self;
        let bytes = size_of_val(&words[..]) + size_of_val(&jumps[..]) + size_of_val(&runs[..]);
        check_memory(bytes as u128, self.limit)?;
        let last = x + i128::from(length) - 1;
        let ((left, top), (right, bottom)) = self.corners.unwrap_or(((x, y), (last, y)));
        self.corners = Some(((left.min(x), top.min(y)), (right.max(last), bottom.max(y))));
        on_plane((x, y), length)
    }
}

impl Sink for ListSink {
    fn word(&mut self, (x, y): Point, bits: u64) -> Result<()> {
        let (first, aligned) = align_to_first_cell(x, bits);
        let (first, y) = self.admit((first, y), span(aligned))?;
        let (x, bits) = i64::try_from(x).map_or((first, aligned), |x| (x, bits));
        let (last_x, last_y) = std::mem::replace(&mut self.last_word, (x, y));
        let short = |distance: Option<i64>| i8::try_from(distance?).ok();
        let across = short(x.checked_sub(last_x).filter(|cells| cells % 64 == 0).map(|c| c / 64));
        let step = across.zip(short(y.checked_sub(last_y))).map_or(JUMP, Into::into);
        if step == JUMP {
            push(&mut self.jumps, (x, y))?;
        }
        push(&mut self.words, (step, bits.to_ne_bytes()))
    }

    fn run(&mut self, at: Point, length: u64) -> Result<()> {
        let at = self.admit(at, length)?;
        push(&mut self.runs, (at, length))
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
