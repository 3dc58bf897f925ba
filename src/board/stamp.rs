//! Laying one board on another: blended, and clipped or wrapped.

use core::str::FromStr;

use super::Board;
use crate::error::{Error, find_by_name};
use crate::word::{WORD, low_bits, merge, pieces, read_at};

/// What a cell becomes when another is laid on it. [`Board::paste_with`] has an example.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Blend {
    /// The new cell, dead or alive.
    #[default]
    Copy,
    /// Alive if either is.
    Or,
    /// Alive if both are.
    And,
    /// Alive if just one is.
    Xor,
    /// Alive if the old cell is, and the new one is not.
    Difference,
}

impl Blend {
    #[inline(always)]
    pub(crate) fn apply(self, old: u64, new: u64) -> u64 {
        match self {
            Blend::Copy => new,
            Blend::Or => old | new,
            Blend::And => old & new,
            Blend::Xor => old ^ new,
            Blend::Difference => old & !new,
        }
    }
}

/// Takes `copy`, `or`, `and`, `xor` or `difference`, and otherwise fails with [`Error::UnknownName`].
impl FromStr for Blend {
    type Err = Error;

    fn from_str(name: &str) -> Result<Blend, Error> {
        let all = [Blend::Copy, Blend::Or, Blend::And, Blend::Xor, Blend::Difference];
        find_by_name("blend", "copy or and xor difference", all, name)
    }
}

impl<S: AsRef<[u64]> + AsMut<[u64]>> Board<S> {
    /// Copies `source`, dead cells too, so that its top-left cell lands on `(x, y)`. What falls
    /// outside this board is clipped.
    ///
    /// ```
    /// let mut board = lifebits::Board::new(3, 2)?;
    /// board.paste(&"OO\n.O".parse::<lifebits::Board>()?, -1, 0);
    /// assert_eq!(board.to_string(), "O..\nO..\n");
    /// # Ok::<(), lifebits::Error>(())
    /// ```
    pub fn paste<T: AsRef<[u64]>>(&mut self, source: &Board<T>, x: isize, y: isize) {
        self.paste_with(source, x, y, Blend::Copy);
    }

    /// As [`paste`](Board::paste), but blends the cells of `source` with those under them.
    ///
    /// ```
    /// let mut board: lifebits::Board = "OO..".parse()?;
    /// board.paste_with(&"OO".parse::<lifebits::Board>()?, 1, 0, lifebits::Blend::Xor);
    /// assert_eq!(board.to_string(), "O.O.\n");
    /// # Ok::<(), lifebits::Error>(())
    /// ```
    pub fn paste_with<T: AsRef<[u64]>>(
        &mut self,
        source: &Board<T>,
        x: isize,
        y: isize,
        blend: Blend,
    ) {
        self.view_mut().blend(&source.view(), x as i128, y as i128, blend);
    }

    /// As [`paste_with`](Board::paste_with), but on a torus: what passes an edge comes in at the
    /// opposite one. A source that is larger than this board is laid over itself, in row order.
    ///
    /// ```
    /// let mut board = lifebits::Board::new(4, 1)?;
    /// board.paste_wrapped(&"OOO".parse::<lifebits::Board>()?, -1, 0, lifebits::Blend::Or);
    /// assert_eq!(board.to_string(), "OO.O\n");
    /// # Ok::<(), lifebits::Error>(())
    /// ```
    pub fn paste_wrapped<T: AsRef<[u64]>>(
        &mut self,
        source: &Board<T>,
        x: isize,
        y: isize,
        blend: Blend,
    ) {
        let source = source.view();
        for (x, y) in places_on_torus(&source, x as i128, y as i128, (self.width, self.height)) {
            self.view_mut().blend(&source, x, y, blend);
        }
    }

    pub(crate) fn paste_far<T: AsRef<[u64]>>(&mut self, source: &Board<T>, x: i128, y: i128) {
        self.view_mut().blend(&source.view(), x, y, Blend::Copy);
    }
}

impl Board<&mut [u64]> {
    pub(crate) fn blend(&mut self, source: &Board<&[u64]>, x: i128, y: i128, blend: Blend) {
        let columns = Overlap::new(x, source.width, self.width);
        let rows = Overlap::new(y, source.occupied_rows().end, self.occupied_rows().end);
        for offset in (0..rows.len).take_while(|_| columns.len != 0) {
            let from = source.row_words(rows.source + offset);
            blend_row(from, self.row_words_mut(rows.target + offset), &columns, blend);
        }
    }
}

fn blend_row(from: &[u64], to: &mut [u64], columns: &Overlap, blend: Blend) {
    let Overlap { source, target, len } = *columns;
    // Between a head and a tail lie whole words, which need no mask.
    let head = (target.wrapping_neg() % WORD).min(len);
    let (rest, shift) = (&from[(source + head) / WORD..], (source + head) % WORD);
    let whole = ((len - head) / WORD).min(rest.len().saturating_sub(1));
    for (word, pair) in to[(target + head) / WORD..][..whole].iter_mut().zip(rest.windows(2)) {
        *word = blend.apply(*word, pair[0] >> shift | pair[1] << 1 << (WORD - 1 - shift));
    }
    for (mut done, end) in [(0, head), (head + whole * WORD, len)] {
        for (index, bit, count) in pieces(target + done, end - done) {
            let cells = blend.apply(to[index], read_at(from, source + done) << bit);
            merge(&mut to[index], low_bits(count) << bit, cells);
            done += count;
        }
    }
}

/// Where to lay clipped copies of `source`, so that together they are one that wraps round.
pub(crate) fn places_on_torus(
    source: &Board<&[u64]>,
    x: i128,
    y: i128,
    (width, height): (usize, usize),
) -> impl Iterator<Item = (i128, i128)> + use<> {
    let is_empty = [source.width, source.height, width, height].contains(&0);
    let along = move |start: i128, len: usize, period: usize| {
        let period = period as i128;
        let first = (!is_empty).then(|| start.rem_euclid(period));
        core::iter::successors(first, move |at| Some(at - period).filter(|at| at + len as i128 > 0))
    };
    let columns = along(x, source.width, width);
    along(y, source.height, height).flat_map(move |y| columns.clone().map(move |x| (x, y)))
}

/// Along one axis, the stretch that a source shares with the target that it is laid on.
pub(crate) struct Overlap {
    pub source: usize,
    pub target: usize,
    pub len: usize,
}

impl Overlap {
    pub fn new(offset: i128, source_len: usize, target_len: usize) -> Overlap {
        let clamp = |distance: i128| usize::try_from(distance.max(0)).unwrap_or(usize::MAX);
        let (source, target) = (clamp(-offset), clamp(offset));
        let len = source_len.saturating_sub(source).min(target_len.saturating_sub(target));
        Overlap { source, target, len }
    }
}
