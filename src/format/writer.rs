//! Writing a pattern.

use std::io::{Seek, SeekFrom, Write};

use super::common::memory::past_limit;
use super::common::rule::golly_inverts;
use super::common::{Comment, Error, Format, Grid, Result};
use super::lists::life106;
use super::macrocell;
use super::rows::{self, pbm};
use super::runs::rle;
use super::write::{Content, Output, Pattern, TreeContent};
use crate::board::Board;
use crate::geometry::Edges;
use crate::hashlife::tree::Tree;
use crate::plane::Plane;
use crate::rule::Rule;
#[cfg(feature = "generations")]
use crate::{
    format::write::pattern::LayersContent, layers::Layers, rule::states::StateRule,
    topology::Topology,
};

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
        self.write_unbounded(plane, plane.rule(), &mut output)
    }

    fn write_unbounded(
        &self,
        content: &dyn Content,
        rule: Rule,
        output: &mut dyn Write,
    ) -> Result<()> {
        self.check_size(content)?;
        if self.format == Format::Pbm && content.bounds().width == 0 {
            // Other programs refuse an image without pixels.
            return self.write(&Board::from_words([0], 1, 1, 1)?, rule, None, output);
        }
        self.write(content, rule, None, output)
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
        if self.format != Format::Pbm {
            self.check_size(board)?;
        }
        let (width, height) = (board.width(), board.height());
        edges.check(width, height).map_err(Error::unsupported)?;
        // In a suffix, a size of 0 would mean an infinite one.
        let grid = (width > 0 && height > 0).then_some(Grid { width, height, edges });
        if !self.inverts(rule, grid) {
            return self.write(board, rule, grid, &mut output);
        }
        let mut inverted = Board::new(width, height)?;
        inverted.paste(board, 0, 0);
        inverted.invert();
        self.write(&inverted, rule, grid, &mut output)
    }

    /// Writes the cells of the growing board.
    #[cfg(feature = "generations")]
    pub(crate) fn write_layers(
        &self,
        layers: Layers<'_>,
        rule: StateRule,
        topology: Topology,
        output: &mut dyn Write,
    ) -> Result<()> {
        let (format, (width, height)) = (self.format, layers.boards[0].size());
        let (grid, tube) = match topology {
            Topology::Bounded(edges) => {
                ((width > 0 && height > 0).then_some(Grid { width, height, edges }), None)
            }
            Topology::Tube(tube) => (None, Some(tube)),
            Topology::Unbounded => (None, None),
        };
        let content = LayersContent(layers, matches!(topology, Topology::Bounded(_)));
        if rule.states() > 2 && !format.holds_states() {
            let cause = format!(
                "{format} holds only two states, but {rule} has more; use RLE, JSON or CSV"
            );
            return Err(Error::unsupported(cause));
        } else if format == Format::Pbm {
            return self.write_unbounded(&content, rule.rule(), output);
        }
        self.check_size(&content)?;
        // Without a board, the cells of a `B0` rule are as Golly has them already.
        let is_inverted = rule.states() == 2 && golly_inverts(rule.rule(), self.generation);
        let (states, plain) =
            (Some(layers).filter(|_| rule.states() > 2), self.pattern(&content, rule.rule(), grid));
        self.write_pattern(&Pattern { states, rule, tube, is_inverted, ..plain }, output)
    }

    /// Whether the cells are stored inverted, for Golly. With dead edges it would go wrong anyway.
    fn inverts(&self, rule: Rule, grid: Option<Grid>) -> bool {
        matches!(self.format, Format::Rle | Format::Macrocell)
            && grid.is_some_and(|grid| grid.edges != Edges::Dead)
            && golly_inverts(rule, self.generation)
    }

    /// Like [`write_plane`](Self::write_plane), for a tree. That can hold far more cells than any
    /// format but macrocell, so the others are refused if the file could not be read back.
    pub(crate) fn write_tree(&self, tree: &Tree, rule: Rule, output: &mut dyn Write) -> Result<()> {
        let format = self.format;
        if format == Format::Macrocell {
            return self.write(&TreeContent { tree, words: None }, rule, None, output);
        }
        let population = tree.summary().population;
        if population > LISTED_CELLS && tree.bytes_as_tiles() > self.memory_limit {
            return Err(Error::too_large(format_args!(
                "{population} live cells are too many for {format}, which could not be read back \
                 within the memory limit; macrocell (.mc) holds any number"
            )));
        }
        if tree.bytes_to_list() > self.room {
            return Err(past_limit("the widest row of the pattern", self.memory_limit));
        }
        let content = TreeContent { tree, words: Some(tree.live_words()?.into()) };
        self.write_unbounded(&content, rule, output)
    }

    /// Writes `rows` to their place in a PBM of a board of this height, in which they start at row
    /// `first`. The top rows come with the header.
    pub(crate) fn write_pbm_rows(
        &self,
        rows: &Board<&[u64]>,
        (first, height): (usize, usize),
        (rule, edges): (Rule, Edges),
        output: &mut (impl Write + Seek),
    ) -> Result<()> {
        let width = rows.width();
        let grid = (width > 0).then_some(Grid { width, height, edges });
        let pattern = Pattern { is_inverted: false, ..self.pattern(rows, rule, grid) };
        let mut header = Vec::new();
        pbm::write_header(&pattern, height as u64, &mut header)?;
        if first == 0 {
            output.rewind()?;
            output.write_all(&header)?;
        }
        let above = (first as u64).saturating_mul(width.div_ceil(8) as u64);
        output.seek(SeekFrom::Start(above.saturating_add(header.len() as u64)))?;
        let mut output = Output::new(output);
        pbm::write_rows(rows, &mut output)?;
        Ok(output.flush()?)
    }

    fn check_size(&self, content: &dyn Content) -> Result<()> {
        let bytes_per_row: fn(u128) -> u128 = match self.format {
            Format::Plaintext => |width| width + width.min(1),
            Format::Json => |width| 2 * width + 2,
            Format::Csv => |width| 2 * width,
            Format::Pbm => |width| width.div_ceil(8),
            _ => return Ok(()),
        };
        let frame = content.frame();
        let (width, height, format) = (frame.width, frame.height, self.format);
        if bytes_per_row(width.into()).saturating_mul(height.into()) <= DENSE_LIMIT << 30 {
            return Ok(());
        }
        let cause = format!(
            "{width}x{height} cells as {format} are past the limit of {DENSE_LIMIT} GiB \
             for a format that spells out every dead cell; RLE and macrocell (.mc) leave those out"
        );
        Err(Error::too_large(cause))
    }

    fn pattern<'a>(
        &'a self,
        content: &'a dyn Content,
        rule: Rule,
        grid: Option<Grid>,
    ) -> Pattern<'a> {
        let (generation, comments) = (self.generation, &self.comments);
        let (is_inverted, rule) = (self.inverts(rule, grid), rule.into());
        Pattern { content, states: None, rule, grid, tube: None, generation, comments, is_inverted }
    }

    fn write(
        &self,
        content: &dyn Content,
        rule: Rule,
        grid: Option<Grid>,
        output: &mut dyn Write,
    ) -> Result<()> {
        self.write_pattern(&self.pattern(content, rule, grid), output)
    }

    fn write_pattern(&self, pattern: &Pattern, output: &mut dyn Write) -> Result<()> {
        let mut output = Output::new(output);
        match self.format {
            Format::Rle => rle::write(pattern, &mut output)?,
            Format::Plaintext => rows::write::plaintext(pattern, &mut output)?,
            Format::Life106 => life106::write(pattern, &mut output)?,
            Format::Macrocell => macrocell::write::write(pattern, self.room, &mut output)?,
            Format::Json => rows::write::json(pattern, &mut output)?,
            Format::Csv => rows::write::csv(pattern, &mut output)?,
            Format::Pbm => pbm::write(pattern, &mut output)?,
            other => {
                return Err(Error::unsupported(format!("{other} can be read, but not written")));
            }
        }
        Ok(output.flush()?)
    }
}
