//! Writing a pattern.

use std::io::{Seek, SeekFrom, Write};

use super::common::memory::past_limit;
use super::common::rule::golly_inverts;
use super::common::{Comment, Error, Format, Grid, Result};
use super::lists::life106;
use super::macrocell;
use super::rows::{self, pbm};
use super::runs::rle;
use super::write::{Content, Output, Pattern};
use crate::block::{Block, Region};
use crate::board::Board;
use crate::geometry::Edges;
use crate::plane::Plane;
use crate::rule::Rule;
use crate::rule::states::StateRule;
use crate::topology::Topology;

/// The most that is written in a format that spells out every dead cell, in GiB.
const DENSE_LIMIT: u128 = 1;

/// Up to this many live cells are written from a tree in any format, whatever the memory limit.
const LISTED_CELLS: u128 = 1 << 28;

/// Like the buffer of the output, this much working memory is not counted against a limit.
const LEAST_ROOM: usize = 256 << 10;

/// Writes boards and planes in one [`Format`], leaving out whatever that format cannot hold.
///
/// Plaintext, JSON, CSV and PBM show the whole of a board, or a plane's bounding box. They spell out
/// every dead cell, so they are refused past 1 GiB. Only a board as PBM has no such limit, being no
/// larger than the board itself. An empty plane is one dead cell as CSV or PBM.
///
/// Writing needs next to no memory: it only takes longer when none is left. But where Golly wants
/// the cells of a `B0` rule inverted, RLE and macrocell take a copy of the board.
///
/// ```
/// use lifebits::format::{Comment, Format, Writer};
/// use lifebits::{Board, Edges, Rule};
///
/// let mut board = Board::new(5, 2)?;
/// board.set_run(1, 1, 3);
///
/// let mut file = Vec::new();
/// Writer::new(Format::Plaintext)
///     .with_comments(&[Comment::Name("Blinker".into())])
///     .write_board(&board, Rule::CONWAY, Edges::Dead, &mut file)?;
/// assert_eq!(file, b"!Name: Blinker\n.....\n.OOO.\n");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Writer {
    format: Format,
    generation: u64,
    comments: Vec<Comment>,
    memory_limit: usize,
    /// What the cells have left of that.
    room: usize,
}

impl Writer {
    /// A writer for generation 0, without comments.
    pub fn new(format: Format) -> Self {
        Self {
            format,
            generation: 0,
            comments: Vec::new(),
            memory_limit: usize::MAX,
            room: usize::MAX,
        }
    }

    /// Keeps within a memory limit, of which the cells take `used` bytes.
    pub(crate) fn within(self, memory_limit: usize, used: usize) -> Self {
        Self { memory_limit, room: memory_limit.saturating_sub(used).max(LEAST_ROOM), ..self }
    }

    /// Sets the generation, which RLE, macrocell and PBM hold.
    #[must_use]
    pub fn with_generation(mut self, generation: u64) -> Self {
        self.generation = generation;
        self
    }

    /// Sets the comments, which RLE, plaintext, macrocell and PBM hold.
    #[must_use]
    pub fn with_comments(mut self, comments: &[Comment]) -> Self {
        self.comments = comments.iter().map(Comment::cleaned).collect();
        self
    }

    /// Writes `plane` with its rule, and flushes `output`. The [module](super) has an example.
    ///
    /// # Errors
    ///
    /// If the output fails; or, before anything is written, if the format is read only or the file
    /// would be past the size limit.
    pub fn write_plane(&self, plane: &Plane, mut output: impl Write) -> Result<()> {
        self.write(Content::Plane(plane), plane.rule().into(), Topology::Unbounded, &mut output)
    }

    /// Writes `board` with the rule and the edges that it runs under, and flushes `output`.
    ///
    /// # Errors
    ///
    /// As for [`write_plane`](Self::write_plane), and if the edges do not fit the board.
    pub fn write_board<S: AsRef<[u64]>>(
        &self,
        board: &Board<S>,
        rule: Rule,
        edges: Edges,
        mut output: impl Write,
    ) -> Result<()> {
        edges.check(board.width(), board.height()).map_err(Error::unsupported)?;
        let block = Block { corner: (0, 0), cells: board.view() };
        self.write(Content::Block(block), rule.into(), edges.into(), &mut output)
    }

    /// Writes any cells. Those of a board come whole, with their corner at (0, 0).
    pub(crate) fn write(
        &self,
        content: Content<'_>,
        rule: StateRule,
        topology: Topology,
        output: &mut dyn Write,
    ) -> Result<()> {
        let mut inverted;
        let mut pattern = self.pattern(content, rule, topology);
        self.check(&pattern, topology)?;
        // Without a board, the cells of a `B0` rule are as Golly has them already.
        if let (Topology::Bounded(_), Content::Block(block)) = (topology, &mut pattern.content)
            && pattern.is_inverted
        {
            inverted = Board::new(block.cells.width(), block.cells.height())?;
            inverted.paste(&block.cells, 0, 0);
            inverted.invert();
            block.cells = inverted.view();
        }
        let mut output = Output::new(output);
        match self.format {
            Format::Rle => rle::write(&pattern, &mut output)?,
            Format::Plaintext => rows::write::plaintext(&pattern, &mut output)?,
            Format::Life106 => life106::write(&pattern, &mut output)?,
            Format::Macrocell => macrocell::write::write(&pattern, self.room, &mut output)?,
            Format::Json => rows::write::json(&pattern, &mut output)?,
            Format::Csv => rows::write::csv(&pattern, &mut output)?,
            Format::Pbm => pbm::write(&pattern, &mut output)?,
            other => {
                return Err(Error::unsupported(format!("{other} can be read, but not written")));
            }
        }
        Ok(output.flush()?)
    }

    /// Writes `rows` to their place in a PBM of a board of this height, in which they start at row
    /// `first`. The top rows come with the header.
    pub(crate) fn write_pbm_rows(
        &self,
        rows: Board<&[u64]>,
        (first, height): (usize, usize),
        (rule, edges): (Rule, Edges),
        output: &mut (impl Write + Seek),
    ) -> Result<()> {
        let width = rows.width();
        let content = Content::Block(Block { corner: (0, 0), cells: rows });
        let mut pattern = self.pattern(content, rule.into(), edges.into());
        pattern.grid = Grid::of(edges.into(), (width, height));
        let mut header = Vec::new();
        pbm::write_header(&pattern, height as u128, &mut header)?;
        if first == 0 {
            output.rewind()?;
            output.write_all(&header)?;
        }
        let above = (first as u64).saturating_mul(width.div_ceil(8) as u64);
        output.seek(SeekFrom::Start(above.saturating_add(header.len() as u64)))?;
        let mut output = Output::new(output);
        pbm::write_rows(&pattern, &mut output)?;
        Ok(output.flush()?)
    }

    fn pattern<'a>(
        &'a self,
        content: Content<'a>,
        rule: StateRule,
        topology: Topology,
    ) -> Pattern<'a> {
        let Writer { format, generation, ref comments, .. } = *self;
        let is_board = matches!(topology, Topology::Bounded(_));
        let mut frame = match &content {
            Content::Block(block) if is_board => block.region(),
            Content::States(layers) if is_board => layers.region(),
            _ => content.bounds(),
        };
        let mut grid = Grid::of(topology, frame.size().map(|side| side as usize).into());
        if format == Format::Pbm && !is_board {
            // An image is read back as a board, and other programs refuse one without pixels.
            grid = None;
            frame = frame.around(&Region::new(frame.corner(), 1, 1));
        }
        // With dead edges Golly would go wrong anyway.
        let is_inverted = matches!(format, Format::Rle | Format::Macrocell)
            && topology != Edges::Dead.into()
            && Rule::try_from(rule).is_ok_and(|rule| golly_inverts(rule, generation));
        Pattern { content, frame, rule, grid, generation, comments, is_inverted }
    }

    /// Refuses what the format cannot hold, or what could not be read back from it.
    fn check(&self, pattern: &Pattern, topology: Topology) -> Result<()> {
        let (format, rule, [width, height]) = (self.format, pattern.rule, pattern.frame.size());
        if rule.states() > 2 && !format.holds_states() {
            let cause = format!("{format} holds only two states, but {rule} has more");
            return Err(Error::unsupported(cause + "; use RLE, JSON or CSV"));
        }
        // A tree can hold far more cells than any other format.
        if let Content::Tree(tree) = pattern.content
            && format != Format::Macrocell
        {
            let population = tree.summary().population;
            if population > LISTED_CELLS && tree.bytes_as_tiles() > self.memory_limit {
                return Err(Error::too_large(format_args!(
                    "{population} live cells are too many for {format}, which could not be read back \
                     within the memory limit; macrocell (.mc) holds any number"
                )));
            } else if tree.bytes_to_list() > self.room {
                return Err(past_limit("the widest row of the pattern", self.memory_limit));
            }
        }
        let bytes_per_row = match format {
            Format::Plaintext => width + width.min(1),
            Format::Json => 2 * width + 2,
            Format::Csv => 2 * width,
            Format::Pbm if !matches!(topology, Topology::Bounded(_)) => width.div_ceil(8),
            _ => 0,
        };
        if bytes_per_row.saturating_mul(height) > DENSE_LIMIT << 30 {
            return Err(Error::too_large(format_args!(
                "{width}x{height} cells as {format} are past the limit of {DENSE_LIMIT} GiB \
                 for a format that spells out every dead cell; RLE and macrocell (.mc) leave those out"
            )));
        }
        Ok(())
    }
}
