//! What a format's writer is given: a board, a plane or a tree, seen the same way.

use std::cell::RefCell;
use std::io::{self, Write};
use std::ops::Range;

use crate::block::Block;
use crate::board::Board;
use crate::format::common::{Comment, Grid};
use crate::geometry::{Edges, Rect};
use crate::hashlife::rows::LiveWords;
use crate::hashlife::tree::Tree;
use crate::layers::Layers;
use crate::plane::Plane;
use crate::rule::states::StateRule;
use crate::topology::Tube;
use crate::word::{WORD, or_at, words_for};

/// The most words in a [`Segment`].
pub const SEGMENT_WORDS: usize = 512;

pub struct Pattern<'a> {
    pub content: &'a dyn Content,
    /// The same cells, if they have more than two states.
    pub states: Option<Layers<'a>>,
    pub rule: StateRule,
    pub grid: Option<Grid>,
    pub tube: Option<Tube>,
    pub generation: u64,
    pub comments: &'a [Comment],
    /// Whether `content` has the cells inverted, as Golly wants some of those of a `B0` rule.
    pub is_inverted: bool,
}

impl Pattern<'_> {
    /// The rule with its grid suffix.
    pub fn full_rule(&self) -> String {
        let of_tube = self.tube.map(|tube| {
            let (edges, (width, height)) =
                (if tube.is_joined { Edges::Torus } else { Edges::Dead }, tube.size());
            Grid { width, height, edges }
        });
        self.grid
            .or(of_tube)
            .map_or_else(|| self.rule.to_string(), |grid| format!("{}{grid}", self.rule))
    }

    /// Writes the `#` lines that RLE and macrocell share.
    pub fn write_hash_lines(&self, out: &mut impl Write) -> io::Result<()> {
        if self.rule.rule().births_from_nothing() {
            writeln!(out, "#INVERTED {}", if self.is_inverted { "yes" } else { "no" })?;
        }
        self.comments.iter().try_for_each(|comment| comment.write_hash_line(out))
    }
}

pub trait Content {
    /// The smallest rectangle around the live cells.
    fn bounds(&self) -> Rect<i64, u64>;

    /// The rectangle that is shown by a format that spells out dead cells.
    fn frame(&self) -> Rect<i64, u64> {
        self.bounds()
    }

    /// The cells as a tree, if they are one already.
    fn tree(&self) -> Option<&Tree> {
        None
    }

    /// Otherwise they lie in so many blocks.
    fn block_count(&self) -> usize {
        0
    }

    fn block(&self, _index: usize) -> Option<Block<'_>> {
        None
    }

    /// The words that hold live cells, in row order. In `(x, y, bits)`, bit `i` is cell `(x + i, y)`.
    fn live_words(&self) -> Box<dyn Iterator<Item = (i64, i64, u64)> + '_>;

    /// Calls `visit` with each segment of each row of the frame.
    fn for_each_segment(&self, visit: &mut dyn FnMut(Segment) -> io::Result<()>) -> io::Result<()> {
        let frame = self.frame();
        // A word may start left of the frame, but its first live cell does not.
        let aligned = self.live_words().map(|(x, y, bits)| {
            let dead = bits.trailing_zeros();
            ((x + i64::from(dead)).abs_diff(frame.x), y.abs_diff(frame.y), bits >> dead)
        });
        let mut live = aligned.peekable();
        // The extra word takes the cells that reach into the next segment.
        let mut words = [0; SEGMENT_WORDS + 1];
        segments(frame).try_for_each(|(column, row, length, ends_row)| {
            words[0] = std::mem::take(&mut words[SEGMENT_WORDS]);
            words[1..words_for(length)].fill(0);
            let end = column + length as u64;
            while let Some((x, _, bits)) = live.next_if(|&(x, y, _)| y == row && x < end) {
                or_at(&mut words, (x - column) as usize, bits);
            }
            visit(Segment { words: &words[..words_for(length)], length, ends_row })
        })
    }
}

/// A part of a row, which is short so that writing takes no more memory for a wider pattern.
pub struct Segment<'a> {
    /// The bits past `length` are not cells, and may be set.
    pub words: &'a [u64],
    pub length: usize,
    pub ends_row: bool,
}

/// The column, row and length of each segment of `frame`, and whether it ends its row.
fn segments(frame: Rect<i64, u64>) -> impl Iterator<Item = (u64, u64, usize, bool)> {
    const LONGEST: usize = SEGMENT_WORDS * WORD;
    let height = if frame.width == 0 { 0 } else { frame.height };
    (0..height).flat_map(move |row| {
        (0..frame.width).step_by(LONGEST).map(move |column| {
            let length = (frame.width - column).min(LONGEST as u64);
            (column, row, length as usize, column + length == frame.width)
        })
    })
}

impl Content for Plane {
    fn bounds(&self) -> Rect<i64, u64> {
        self.bounding_box().unwrap_or_default()
    }

    fn block_count(&self) -> usize {
        self.slots().len()
    }

    fn block(&self, index: usize) -> Option<Block<'_>> {
        // A free slot still has the place of its last tile, but no live cells.
        Some(self.slots()[index].block())
    }

    fn live_words(&self) -> Box<dyn Iterator<Item = (i64, i64, u64)> + '_> {
        Box::new(Plane::live_words(self))
    }
}

/// Layers, and whether they are the whole of a board. Only for one layer are its blocks and its
/// words the cells.
#[cfg(feature = "generations")]
pub struct LayersContent<'a>(pub Layers<'a>, pub bool);

#[cfg(feature = "generations")]
impl Content for LayersContent<'_> {
    fn bounds(&self) -> Rect<i64, u64> {
        self.0.bounds().unwrap_or_default()
    }

    fn frame(&self) -> Rect<i64, u64> {
        if self.1 { self.0.boards[0].frame() } else { self.bounds() }
    }

    fn block_count(&self) -> usize {
        1
    }

    fn block(&self, _index: usize) -> Option<Block<'_>> {
        self.0.blocks().next()
    }

    fn live_words(&self) -> Box<dyn Iterator<Item = (i64, i64, u64)> + '_> {
        let (left, top) = (self.0.corner.0 as i64, self.0.corner.1 as i64);
        let words = self.0.boards[0].live_words();
        Box::new(words.map(move |(x, y, bits)| (left + x as i64, top + y as i64, bits)))
    }
}

/// Visits the states of these columns of a row.
pub fn for_each_state(
    layers: Layers<'_>,
    columns: Range<i128>,
    y: i128,
    mut visit: impl FnMut(u8) -> io::Result<()>,
) -> io::Result<()> {
    let mut states = [0; 1024];
    columns.clone().step_by(states.len()).try_for_each(|x| {
        let states = &mut states[..(columns.end - x).min(1024) as usize];
        layers.read_row((x, y), states);
        states.iter().try_for_each(|&state| visit(state))
    })
}

pub struct TreeContent<'a> {
    pub tree: &'a Tree,
    /// Made beforehand, since that can fail. A format that does not take the tree reads them once.
    pub words: Option<RefCell<LiveWords<'a>>>,
}

impl Content for TreeContent<'_> {
    fn bounds(&self) -> Rect<i64, u64> {
        self.tree.bounds().unwrap_or_default()
    }

    fn tree(&self) -> Option<&Tree> {
        Some(self.tree)
    }

    fn live_words(&self) -> Box<dyn Iterator<Item = (i64, i64, u64)> + '_> {
        Box::new(std::iter::from_fn(|| self.words.as_ref()?.borrow_mut().next()))
    }
}

impl<S: AsRef<[u64]>> Content for Board<S> {
    fn bounds(&self) -> Rect<i64, u64> {
        let Rect { x, y, width, height } = self.bounding_box().unwrap_or_default();
        Rect { x: x as i64, y: y as i64, width: width as u64, height: height as u64 }
    }

    fn frame(&self) -> Rect<i64, u64> {
        Rect { x: 0, y: 0, width: self.width() as u64, height: self.height() as u64 }
    }

    fn block_count(&self) -> usize {
        1
    }

    fn block(&self, _index: usize) -> Option<Block<'_>> {
        Some(Block { corner: (0, 0), cells: self.view() })
    }

    fn live_words(&self) -> Box<dyn Iterator<Item = (i64, i64, u64)> + '_> {
        Box::new(Board::live_words(self).map(|(x, y, bits)| (x as i64, y as i64, bits)))
    }

    fn for_each_segment(&self, visit: &mut dyn FnMut(Segment) -> io::Result<()>) -> io::Result<()> {
        segments(self.frame()).try_for_each(|(column, row, length, ends_row)| {
            let words = &self.row_words(row as usize)[column as usize / WORD..];
            visit(Segment { words: &words[..words_for(length)], length, ends_row })
        })
    }
}
