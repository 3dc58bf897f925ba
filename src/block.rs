//! The form in which cells pass between engines, pictures and files: a board in its place.

use core::ops::Range;

use crate::board::Board;
use crate::board::stamp::{Blend, Overlap};
use crate::word::{WORD, cell_mask, read_at};

/// A cell, as `(x, y)`. Squares and margins reach past the plane, so this is wider than `i64`.
pub type Point = (i128, i128);

/// A rectangle of cells.
#[derive(Clone)]
pub struct Region {
    pub columns: Range<i128>,
    pub rows: Range<i128>,
}

impl Region {
    /// Far more than the plane.
    pub const EVERYWHERE: Region =
        Region { columns: -(1 << 100)..1 << 100, rows: -(1 << 100)..1 << 100 };

    pub fn new((x, y): Point, width: usize, height: usize) -> Region {
        Region { columns: x..x + width as i128, rows: y..y + height as i128 }
    }

    #[inline]
    pub fn overlaps(&self, other: &Region) -> bool {
        let meet = |a: &Range<i128>, b: &Range<i128>| a.start.max(b.start) < a.end.min(b.end);
        meet(&self.columns, &other.columns) && meet(&self.rows, &other.rows)
    }
}

/// Some of a pattern's live cells. The blocks of one pattern may overlap, but each live cell is
/// alive in only one of them.
pub struct Block<'a> {
    /// Where the board's top-left cell lies.
    pub corner: Point,
    pub cells: Board<&'a [u64]>,
}

impl<'a> Block<'a> {
    /// A block that is one word wide.
    #[inline]
    pub fn of_rows(corner: Point, rows: &'a [u64]) -> Block<'a> {
        let cells = Board::from_words(rows, WORD, rows.len(), 1).expect("a word holds each row");
        Block { corner, cells }
    }

    #[inline]
    pub fn region(&self) -> Region {
        Region::new(self.corner, self.cells.width(), self.cells.height())
    }

    /// Brings its live cells to life on a board whose top-left cell is `(x, y)`.
    pub fn add_to(&self, mut board: Board<&mut [u64]>, (x, y): Point) {
        board.blend(&self.cells, self.corner.0 - x, self.corner.1 - y, Blend::Or);
    }

    /// Visits the words that have live cells and reach into `region`, row by row. In `(x, y, bits)`,
    /// bit `i` is cell `(x + i, y)`.
    #[inline]
    pub fn for_each_word(&self, region: &Region, mut visit: impl FnMut(i128, i128, u64)) {
        let (Block { corner: (left, top), cells }, width) = (self, self.cells.width());
        let clip = |range: &Range<i128>, start: i128, len: usize| {
            let within = |cell: i128| (cell - start).clamp(0, len as i128) as usize;
            within(range.start)..within(range.end)
        };
        let columns = clip(&region.columns, *left, width);
        let indices = columns.start / WORD..columns.end.div_ceil(WORD);
        for y in clip(&region.rows, *top, cells.occupied_rows().end) {
            for (index, word) in indices.clone().zip(&cells.row_words(y)[indices.clone()]) {
                let bits = word & cell_mask(width, index);
                if bits != 0 {
                    visit(left + (index * WORD) as i128, top + y as i128, bits);
                }
            }
        }
    }

    /// How many cells are alive in both.
    pub fn count_shared(&self, other: &Block<'_>) -> u64 {
        let (mut count, (left, top)) = (0, other.corner);
        self.for_each_word(&other.region(), |x, y, bits| {
            let Overlap { source, target, len } = Overlap::new(x - left, WORD, other.cells.width());
            let theirs = read_at(other.cells.row_words((y - top) as usize), target);
            let ours = bits.unbounded_shr(source as u32) & cell_mask(len, 0);
            count += u64::from((ours & theirs).count_ones());
        });
        count
    }
}
