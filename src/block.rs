//! The form in which cells pass between engines, pictures and files: a board in its place.

use core::ops::Range;

use crate::board::Board;
use crate::board::stamp::{Blend, Overlap};
use crate::geometry::Rect;
use crate::topology::Topology;
use crate::word::{WORD, cell_mask, read_at};

/// A cell, as `(x, y)`. Squares and margins reach past the plane, so this is wider than `i64`.
pub type Point = (i128, i128);

/// A rectangle of cells.
#[derive(Clone, Default, PartialEq)]
pub struct Region {
    pub columns: Range<i128>,
    pub rows: Range<i128>,
}

impl From<Rect<i64, u64>> for Region {
    fn from(Rect { x, y, width, height }: Rect<i64, u64>) -> Region {
        let span = |start: i64, len: u64| start.into()..i128::from(start) + i128::from(len);
        Region { columns: span(x, width), rows: span(y, height) }
    }
}

impl Region {
    /// Far more than the plane.
    pub const EVERYWHERE: Region =
        Region { columns: -(1 << 100)..1 << 100, rows: -(1 << 100)..1 << 100 };

    pub fn new((x, y): Point, width: usize, height: usize) -> Region {
        Region { columns: x..x + width as i128, rows: y..y + height as i128 }
    }

    pub fn of_spans([columns, rows]: [Range<i128>; 2]) -> Region {
        Region { columns, rows }
    }

    /// The columns and the rows.
    pub fn spans(&self) -> [Range<i128>; 2] {
        [self.columns.clone(), self.rows.clone()]
    }

    pub fn corner(&self) -> Point {
        (self.columns.start, self.rows.start)
    }

    /// The smallest region around both, of which either may be empty.
    pub fn around(&self, other: &Region) -> Region {
        let both = |a: &Range<i128>, b: &Range<i128>| a.start.min(b.start)..a.end.max(b.end);
        match (self.area(), other.area()) {
            (0, _) => other.clone(),
            (_, 0) => self.clone(),
            _ => Region {
                columns: both(&self.columns, &other.columns),
                rows: both(&self.rows, &other.rows),
            },
        }
    }

    /// In a tube, the region of its length that reaches from side to side. Elsewhere it is as it was.
    pub fn across(&self, topology: Topology) -> Region {
        match topology {
            Topology::Tube(tube) => Region::of_spans(tube.across(self.spans())),
            _ => self.clone(),
        }
    }

    /// The width and the height.
    pub fn size(&self) -> [u128; 2] {
        [&self.columns, &self.rows].map(|span| (span.end - span.start).max(0) as u128)
    }

    /// The number of cells, saturating.
    pub fn area(&self) -> u128 {
        self.size().into_iter().fold(1, u128::saturating_mul)
    }

    pub fn shifted(&self, (x, y): Point) -> Region {
        let moved = |span: &Range<i128>, by| span.start + by..span.end + by;
        Region { columns: moved(&self.columns, x), rows: moved(&self.rows, y) }
    }

    /// The cells that are in both.
    #[inline]
    pub fn within(&self, other: &Region) -> Region {
        let both = |a: &Range<i128>, b: &Range<i128>| a.start.max(b.start)..a.end.min(b.end);
        Region { columns: both(&self.columns, &other.columns), rows: both(&self.rows, &other.rows) }
    }

    #[inline]
    pub fn overlaps(&self, other: &Region) -> bool {
        let Region { columns, rows } = self.within(other);
        !columns.is_empty() && !rows.is_empty()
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

    /// The smallest region around its live cells.
    pub fn bounds(&self) -> Region {
        let Rect { x, y, width, height } = self.cells.bounding_box().unwrap_or_default();
        Region::new((x as i128, y as i128), width, height).shifted(self.corner)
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
