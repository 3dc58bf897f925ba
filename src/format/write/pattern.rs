//! What a format's writer is given: a board, states, a plane or a tree, seen the same way.

use std::io::Write;
use std::ops::Range;

use crate::block::{Block, Point, Region};
use crate::format::common::{Comment, Grid, Result};
use crate::hashlife::tree::Tree;
use crate::layers::Layers;
use crate::plane::Plane;
use crate::rule::states::StateRule;
use crate::word::{WORD, or_at, words_for};

/// The most words in a [`Segment`].
pub const SEGMENT_WORDS: usize = 512;

pub struct Pattern<'a> {
    pub content: Content<'a>,
    /// What a format shows that spells out dead cells: the whole of a board, or else the bounds.
    pub frame: Region,
    pub rule: StateRule,
    pub grid: Option<Grid>,
    pub generation: u64,
    pub comments: &'a [Comment],
    /// Whether `content` has the cells inverted, as Golly wants some of those of a `B0` rule.
    pub is_inverted: bool,
}

/// Cells in the form in which they are held.
pub enum Content<'a> {
    Block(Block<'a>),
    /// More than two states.
    #[cfg_attr(not(feature = "generations"), expect(dead_code))]
    States(Layers<'a>),
    Plane(&'a Plane),
    Tree(&'a Tree),
}

impl Content<'_> {
    /// The smallest region around the cells that are not dead.
    pub fn bounds(&self) -> Region {
        match self {
            Content::Block(block) => block.bounds(),
            Content::States(layers) => layers.occupied_region(),
            Content::Plane(plane) => plane.bounding_box().unwrap_or_default().into(),
            Content::Tree(tree) => tree.bounds().unwrap_or_default().into(),
        }
    }

    /// The words that hold live cells, in row order. In `(x, y, bits)`, bit `i` is cell `(x + i, y)`.
    pub fn live_words(&self) -> Result<Box<dyn Iterator<Item = (i64, i64, u64)> + '_>> {
        Ok(match self {
            &Content::Block(Block { corner: (left, top), ref cells }) => {
                let (left, top) = (left as i64, top as i64);
                Box::new(
                    cells
                        .live_words()
                        .map(move |(x, y, bits)| (left + x as i64, top + y as i64, bits)),
                )
            }
            Content::States(_) => unreachable!("only the formats that hold states are given them"),
            Content::Plane(plane) => Box::new(plane.live_words()),
            Content::Tree(tree) => Box::new(tree.live_words()?),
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

impl Pattern<'_> {
    /// The rule with its grid suffix.
    pub fn full_rule(&self) -> String {
        self.grid.map_or_else(|| self.rule.to_string(), |grid| format!("{}{grid}", self.rule))
    }

    /// The coordinates that Golly gives the content's cell (0, 0). A tube has Golly's own.
    pub fn origin(&self) -> Point {
        self.grid.filter(|grid| grid.tube().is_none()).map_or((0, 0), Grid::top_left)
    }

    /// Writes the `#` lines that RLE and macrocell share.
    pub fn write_hash_lines(&self, out: &mut impl Write) -> Result<()> {
        if self.rule.rule().births_from_nothing() {
            writeln!(out, "#INVERTED {}", if self.is_inverted { "yes" } else { "no" })?;
        }
        Ok(self.comments.iter().try_for_each(|comment| comment.write_hash_line(out))?)
    }

    /// Visits each segment of each row of the frame.
    pub fn for_each_segment(&self, visit: &mut dyn FnMut(Segment) -> Result<()>) -> Result<()> {
        const LONGEST: usize = SEGMENT_WORDS * WORD;
        let ((left, top), [width, height]) =
            (self.frame.corner(), self.frame.size().map(|it| it as u64));
        // A word may start left of the frame, but its first live cell does not.
        let aligned = self.content.live_words()?.map(|(x, y, bits)| {
            let dead = bits.trailing_zeros();
            ((x + i64::from(dead)).abs_diff(left as i64), y.abs_diff(top as i64), bits >> dead)
        });
        let mut live = aligned.peekable();
        let whole_board = match &self.content {
            Content::Block(block) if block.region() == self.frame => Some(&block.cells),
            _ => None,
        };
        // The extra word takes the cells that reach into the next segment.
        let mut gathered = [0; SEGMENT_WORDS + 1];
        for row in (0..height).take_while(|_| width > 0) {
            for column in (0..width).step_by(LONGEST) {
                let length = (width - column).min(LONGEST as u64) as usize;
                let end = column + length as u64;
                let words = if let Some(board) = whole_board {
                    &board.row_words(row as usize)[column as usize / WORD..]
                } else {
                    gathered[0] = std::mem::take(&mut gathered[SEGMENT_WORDS]);
                    gathered[1..words_for(length)].fill(0);
                    while let Some((x, _, bits)) = live.next_if(|&(x, y, _)| y == row && x < end) {
                        or_at(&mut gathered, (x - column) as usize, bits);
                    }
                    &gathered
                };
                visit(Segment {
                    words: &words[..words_for(length)],
                    length,
                    ends_row: end == width,
                })?;
            }
        }
        Ok(())
    }
}

/// The states of these columns of a row.
pub fn states_of_row(
    layers: Layers<'_>,
    columns: Range<i128>,
    y: i128,
) -> impl Iterator<Item = u8> {
    let words = columns.clone().step_by(WORD).flat_map(move |x| {
        let mut states = [0; WORD];
        layers.read_row((x, y), &mut states);
        states
    });
    words.take((columns.end - columns.start) as usize)
}
