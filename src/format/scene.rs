//! What a format's writer is given: a board or a plane seen the same way.

use std::io::{self, BufWriter, Write};

use super::canvas::or_into_row;
use super::{Comment, Grid};
use crate::word::WORD;
use crate::{Board, Plane, Rect, Rule};

pub type Output<'a> = BufWriter<&'a mut dyn Write>;

/// A word's column and row, and its cells: bit `i` is the one at column `x + i`.
pub type LiveWord = (i64, i64, u64);

const NOWHERE: Rect<i64, u64> = Rect { x: 0, y: 0, width: 0, height: 0 };

pub trait Cells {
    /// The smallest rectangle around the live cells.
    fn bounds(&self) -> Rect<i64, u64>;

    /// The rectangle that is shown by a format that spells out dead cells.
    fn frame(&self) -> Rect<i64, u64>;

    /// The words that hold live cells, in row order.
    fn live_words(&self) -> Box<dyn Iterator<Item = LiveWord> + '_>;

    /// Calls `visit` with each row of the frame, in which the bits past the width are 0.
    fn for_each_row(&self, visit: &mut dyn FnMut(&[u64]) -> io::Result<()>) -> io::Result<()>;
}

impl Cells for Plane {
    fn bounds(&self) -> Rect<i64, u64> {
        self.bounding_box().unwrap_or(NOWHERE)
    }

    fn frame(&self) -> Rect<i64, u64> {
        self.bounds()
    }

    fn live_words(&self) -> Box<dyn Iterator<Item = LiveWord> + '_> {
        Box::new(Plane::live_words(self))
    }

    fn for_each_row(&self, visit: &mut dyn FnMut(&[u64]) -> io::Result<()>) -> io::Result<()> {
        let frame = self.frame();
        let mut row = vec![0; frame.width.div_ceil(64) as usize];
        let mut words = Plane::live_words(self).peekable();
        (0..frame.height).try_for_each(|index| {
            row.fill(0);
            while let Some((x, _, bits)) = words.next_if(|word| word.1.abs_diff(frame.y) == index) {
                // The word may start left of the frame, but its first live cell does not.
                let dead = bits.trailing_zeros();
                let column = (x + i64::from(dead)).abs_diff(frame.x);
                or_into_row(&mut row, column as usize, bits >> dead);
            }
            visit(&row)
        })
    }
}

impl<S: AsRef<[u64]>> Cells for Board<S> {
    fn bounds(&self) -> Rect<i64, u64> {
        self.bounding_box().map_or(NOWHERE, |Rect { x, y, width, height }| Rect {
            x: x as i64,
            y: y as i64,
            width: width as u64,
            height: height as u64,
        })
    }

    fn frame(&self) -> Rect<i64, u64> {
        Rect { width: self.width() as u64, height: self.height() as u64, ..NOWHERE }
    }

    fn live_words(&self) -> Box<dyn Iterator<Item = LiveWord> + '_> {
        Box::new(Board::live_words(self).map(|(x, y, bits)| (x as i64, y as i64, bits)))
    }

    fn for_each_row(&self, visit: &mut dyn FnMut(&[u64]) -> io::Result<()>) -> io::Result<()> {
        let mut row = Vec::new();
        (0..self.height()).try_for_each(|y| {
            let (whole, last) = self.split_row(y);
            row.clear();
            row.extend(whole);
            row.extend((!self.width().is_multiple_of(WORD)).then_some(last));
            visit(&row)
        })
    }
}

pub struct Scene<'a> {
    pub cells: &'a dyn Cells,
    pub rule: Rule,
    pub grid: Option<Grid>,
    pub generation: u64,
    pub comments: &'a [Comment],
}

impl Scene<'_> {
    /// The rule with its grid suffix.
    pub fn full_rule(&self) -> String {
        self.grid.map_or_else(|| self.rule.to_string(), |grid| format!("{}{grid}", self.rule))
    }

    pub fn for_each_row(&self, mut visit: impl FnMut(Row) -> io::Result<()>) -> io::Result<()> {
        let width = usize::try_from(self.cells.frame().width).map_err(io::Error::other)?;
        self.cells.for_each_row(&mut |words| visit(Row { words, width }))
    }
}

pub struct Row<'a> {
    pub words: &'a [u64],
    pub width: usize,
}

impl Row<'_> {
    /// Each word, and how many of its bits are cells.
    pub fn words_with_lengths(&self) -> impl Iterator<Item = (u64, usize)> {
        let lengths = (0..self.width).step_by(64).map(|x| (self.width - x).min(64));
        self.words.iter().copied().zip(lengths)
    }
}
