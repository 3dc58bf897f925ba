//! Counting, listing and comparing cells.

use core::hash::{Hash, Hasher};
use core::ops::Range;

use super::Board;
use crate::geometry::Rect;
use crate::kernel::cellwise::Area;
use crate::word::{WORD, cell_mask, ones, words_for};

/// With fewer words, a pass would mostly be the time that it takes to start.
const SHORTEST_STRETCH: usize = 128;

impl<S: AsRef<[u64]>> Board<S> {
    /// The number of live cells.
    ///
    /// ```
    /// assert_eq!("OO\n.O".parse::<lifebits::Board>()?.population(), 3);
    /// # Ok::<(), lifebits::Error>(())
    /// ```
    pub fn population(&self) -> u64 {
        self.view().count_live(self.area())
    }

    /// Whether no cell is alive. It stops soon after the first that is.
    ///
    /// ```
    /// assert!(lifebits::Board::new(3, 2)?.is_empty());
    /// assert!(!"..O".parse::<lifebits::Board>()?.is_empty());
    /// # Ok::<(), lifebits::Error>(())
    /// ```
    pub fn is_empty(&self) -> bool {
        self.stretches().all(|rows| self.rows(rows).population() == 0)
    }

    /// Cuts the rows into stretches of growing length, for a search that may end early.
    fn stretches(&self) -> impl Iterator<Item = Range<usize>> {
        let (mut start, end) = (0, self.occupied_rows().end);
        let least = SHORTEST_STRETCH.div_ceil(words_for(self.width).max(1));
        core::iter::from_fn(move || {
            let rows = start..start + (end - start).min(start.max(least));
            start = rows.end;
            (!rows.is_empty()).then_some(rows)
        })
    }

    /// The smallest rectangle that holds every live cell, or `None` if there is none.
    ///
    /// ```
    /// let bounds = "...\n.OO".parse::<lifebits::Board>()?.bounding_box().unwrap();
    /// assert_eq!((bounds.x, bounds.y, bounds.width, bounds.height), (1, 1, 2, 1));
    /// # Ok::<(), lifebits::Error>(())
    /// ```
    pub fn bounding_box(&self) -> Option<Rect> {
        let live_span = |y| {
            let indexed = (0..words_for(self.width)).map(|index| (index, self.word(index, y)));
            let mut live = indexed.filter(|&(_, word)| word != 0);
            let first = live.next()?;
            let last = live.next_back().unwrap_or(first);
            let left = first.0 * WORD + first.1.trailing_zeros() as usize;
            Some((left, y, last.0 * WORD + last.1.ilog2() as usize, y))
        };
        let (x, y, right, bottom) = (self.occupied_rows().filter_map(live_span))
            .reduce(|above, row| (above.0.min(row.0), above.1, above.2.max(row.2), row.3))?;
        Some(Rect { x, y, width: right - x + 1, height: bottom - y + 1 })
    }

    /// The live cells as `(x, y)`, row by row and left to right.
    ///
    /// ```
    /// let board: lifebits::Board = ".O\nO.".parse()?;
    /// assert!(board.live_cells().eq([(1, 0), (0, 1)]));
    /// # Ok::<(), lifebits::Error>(())
    /// ```
    pub fn live_cells(&self) -> impl Iterator<Item = (usize, usize)> {
        self.live_words().flat_map(cells_of)
    }

    /// The live cells in the same order, up to 64 at a time: in `(x, y, bits)`, bit `i` is cell
    /// `(x + i, y)`. `x` is a multiple of 64, and `bits` is never 0.
    ///
    /// ```
    /// let board: lifebits::Board = "...\n.OO".parse()?;
    /// assert!(board.live_words().eq([(0, 1, 0b110)]));
    /// # Ok::<(), lifebits::Error>(())
    /// ```
    pub fn live_words(&self) -> impl Iterator<Item = (usize, usize, u64)> {
        self.occupied_rows().flat_map(|y| {
            let (whole, last) = self.split_row(y);
            let words = whole.iter().copied().chain([last]).enumerate();
            words.filter(|&(_, bits)| bits != 0).map(move |(index, bits)| (index * WORD, y, bits))
        })
    }

    /// The cells that are alive on just one of the two boards, in row order. If the sizes differ,
    /// the top-left corners are aligned, and a cell beyond a board counts as dead on it.
    ///
    /// ```
    /// let (old, new): (lifebits::Board, lifebits::Board) = ("OO.".parse()?, ".OO".parse()?);
    /// assert!(old.differences(&new).eq([(0, 0), (2, 0)]));
    /// # Ok::<(), lifebits::Error>(())
    /// ```
    pub fn differences<T: AsRef<[u64]>>(
        &self,
        other: &Board<T>,
    ) -> impl Iterator<Item = (usize, usize)> {
        let height = self.occupied_rows().end.max(other.occupied_rows().end);
        let indices = 0..words_for(self.width.max(other.width));
        let places = (0..height).flat_map(move |y| indices.clone().map(move |index| (index, y)));
        let differing = |(index, y)| (index * WORD, y, self.word(index, y) ^ other.word(index, y));
        places.map(differing).flat_map(cells_of)
    }

    /// The number of [`differences`](Board::differences), counted a vector at a time.
    ///
    /// ```
    /// let (old, new): (lifebits::Board, lifebits::Board) = ("OO.".parse()?, ".OO".parse()?);
    /// assert_eq!(old.count_differences(&new), 2);
    /// # Ok::<(), lifebits::Error>(())
    /// ```
    pub fn count_differences<T: AsRef<[u64]>>(&self, other: &Board<T>) -> u64 {
        let (width, height) = (self.width.min(other.width), self.height.min(other.height));
        let shared = Area { first_bit: 0, width, height };
        let beyond = |board: Board<&[u64]>| match board.size() == (width, height) {
            true => 0,
            false => board.population() - board.count_live(shared),
        };
        self.view().count_differing(other.view(), shared)
            + beyond(self.view())
            + beyond(other.view())
    }

    /// A word of a row without its padding; zero outside the board.
    pub(super) fn word(&self, index: usize, y: usize) -> u64 {
        let word = (y < self.height).then(|| self.row_words(y).get(index)).flatten();
        word.map_or(0, |word| word & cell_mask(self.width, index))
    }

    /// The words of a row that are all cells, and the cells that are left over.
    fn split_row(&self, y: usize) -> (&[u64], u64) {
        let whole = self.width / WORD;
        (&self.row_words(y)[..whole], self.word(whole, y))
    }
}

fn cells_of((x, y, bits): (usize, usize, u64)) -> impl Iterator<Item = (usize, usize)> {
    ones(bits).map(move |bit| (x + bit, y))
}

impl<S: AsRef<[u64]>, T: AsRef<[u64]>> PartialEq<Board<T>> for Board<S> {
    fn eq(&self, other: &Board<T>) -> bool {
        let is_equal =
            |rows: Range<usize>| self.rows(rows.clone()).count_differences(&other.rows(rows)) == 0;
        self.size() == other.size() && self.stretches().all(is_equal)
    }
}

impl<S: AsRef<[u64]>> Eq for Board<S> {}

impl<S: AsRef<[u64]>> Hash for Board<S> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (self.width, self.height).hash(state);
        for (whole, last) in self.occupied_rows().map(|y| self.split_row(y)) {
            u64::hash_slice(whole, state);
            last.hash(state);
        }
    }
}
