//! Reading a pattern, and deciding where its cells land.

use std::fmt;
use std::io::Read;

use super::canvas::{BoardCanvas, Canvas, PlaneCanvas, Point, Sketch};
use super::grid::centre;
use super::pen::Pen;
use super::preamble::Preamble;
use super::source::Source;
use super::{Comment, Error, Format, Grid, Result, Warning};
use super::{json, life105, life106, macrocell, pbm, plaintext, rle};
use crate::{Board, Edges, Plane, Rule};

/// Reads one pattern in any [`Format`], which it tells by content.
///
/// Any input gives a pattern or an error, within the memory limit.
///
/// ```
/// use lifebits::{Edges, Stepper, format::Reader};
///
/// let reader = Reader::new("x = 3, y = 1, rule = B3/S23:T5,5\n3o!".as_bytes())?;
/// assert!(reader.is_bounded());
/// let (mut board, header) = reader.with_memory_limit(1 << 20).read_board()?;
/// assert_eq!((board.width(), header.edges()), (5, Edges::Torus));
///
/// Stepper::new(header.rule(), header.edges()).step(&mut board, 1);
/// assert!(board.live_cells().eq([(2, 1), (2, 2), (2, 3)]));
/// # Ok::<(), lifebits::format::Error>(())
/// ```
pub struct Reader<'a> {
    source: Source<'a>,
    format: Format,
    preamble: Preamble,
    grid: Option<Grid>,
    chosen_rule: Option<Rule>,
    memory_limit: usize,
}

impl<'a> Reader<'a> {
    /// Reads `input` as far as its first cell.
    ///
    /// # Errors
    ///
    /// If the input fails, is in no known format, has a malformed header, or names a topology that
    /// lifebits lacks.
    pub fn new(input: impl Read + 'a) -> Result<Self> {
        let mut source = Source::open(Box::new(input))?;
        let (format, preamble) =
            Preamble::read(&mut source).map_err(|e| e.at(source.location()))?;
        let grid = preamble.grid()?;
        let memory_limit = usize::try_from(8_u64 << 30).unwrap_or(usize::MAX);
        Ok(Self { source, format, preamble, grid, chosen_rule: None, memory_limit })
    }

    /// The format of the input.
    pub fn format(&self) -> Format {
        self.format
    }

    /// Whether the file describes a board: it is JSON or PBM, or its rule names a [`Grid`].
    /// Every other file expects the plane.
    pub fn is_bounded(&self) -> bool {
        self.grid.is_some() || matches!(self.format, Format::Json | Format::Pbm)
    }

    /// Takes `rule` in place of the file's, even if that one would be refused.
    ///
    /// ```
    /// use lifebits::{Rule, format::Reader};
    ///
    /// let reader = Reader::new("x = 2, y = 1, rule = B2-a/S12\n2o!".as_bytes())?;
    /// let (_, header) = reader.with_rule(Rule::CONWAY).read_plane()?;
    /// assert_eq!(header.rule(), Rule::CONWAY);
    /// # Ok::<(), lifebits::format::Error>(())
    /// ```
    #[must_use]
    pub fn with_rule(mut self, rule: Rule) -> Self {
        self.chosen_rule = Some(rule);
        self
    }

    /// Bounds the board or the plane, and apart from that, whatever is held while reading. The
    /// default is 8 GiB. A plane keeps the limit.
    #[must_use]
    pub fn with_memory_limit(mut self, bytes: usize) -> Self {
        self.memory_limit = bytes;
        self
    }

    /// Reads the cells onto a plane with the file's rule, at the file's position or else at (0, 0).
    /// A grid that the file names is left behind. The [module](super) has an example.
    ///
    /// # Errors
    ///
    /// If the input fails or is malformed, the rule is not Life-like or has B0, or the pattern is
    /// past the memory limit or the plane's coordinates.
    pub fn read_plane(mut self) -> Result<(Plane, Header)> {
        let (rule, limit) = (self.rule()?, self.memory_limit);
        let plane = Plane::new(rule).map_err(Error::unsupported)?.with_memory_limit(limit);
        let mut canvas = PlaneCanvas { plane, limit };
        self.draw(&mut canvas, self.position().unwrap_or((0, 0)))?;
        Ok((canvas.plane, self.into_header(rule)))
    }

    /// Reads the cells onto the board that the file names, placed as Golly places them. If it names
    /// none, the board is just large enough for the pattern's header and its live cells.
    ///
    /// # Errors
    ///
    /// If the input fails or is malformed, the rule is not Life-like, the board is past the memory
    /// limit, or a live cell is outside it.
    pub fn read_board(self) -> Result<(Board, Header)> {
        self.read_onto_board(None)
    }

    /// Reads the cells onto the middle of a board of the given size. The file's position is
    /// dropped, unless the file names a grid of this very size.
    ///
    /// # Errors
    ///
    /// As for [`read_board`](Self::read_board).
    ///
    /// ```
    /// use lifebits::format::Reader;
    ///
    /// let (board, _) = Reader::new("3o!".as_bytes())?.read_board_of_size(9, 5)?;
    /// assert!(board.live_cells().eq([(3, 2), (4, 2), (5, 2)]));
    /// # Ok::<(), lifebits::format::Error>(())
    /// ```
    pub fn read_board_of_size(self, width: usize, height: usize) -> Result<(Board, Header)> {
        self.read_onto_board(Some((width, height)))
    }

    fn read_onto_board(mut self, size: Option<(usize, usize)>) -> Result<(Board, Header)> {
        let rule = self.rule()?;
        let own_grid = self.grid.filter(|grid| size.is_none_or(|s| s == (grid.width, grid.height)));
        let canvas = match own_grid {
            _ if self.format == Format::Pbm => {
                let mut canvas = self.canvas_around((0, 0), self.header_size(), size)?;
                self.draw(&mut canvas, (0, 0))?;
                canvas
            }
            Some(grid) if self.format != Format::Json => self.draw_on_grid(grid)?,
            _ => self.draw_centred(size)?,
        };
        Ok((canvas.board, self.into_header(rule)))
    }

    fn draw_on_grid(&mut self, grid: Grid) -> Result<BoardCanvas> {
        let (left, top) = grid.top_left();
        let size = (grid.width as u128, grid.height as u128);
        let mut canvas = BoardCanvas::new(size, (left, top), self.memory_limit)?;
        let (column, row) = centre(self.header_size(), (grid.width, grid.height));
        self.draw(&mut canvas, self.position().unwrap_or((left + column, top + row)))?;
        Ok(canvas)
    }

    /// Reads every cell before making the board, since only the cells tell the true extent.
    fn draw_centred(&mut self, size: Option<(usize, usize)>) -> Result<BoardCanvas> {
        let mut sketch = Sketch::new(size, self.memory_limit);
        self.draw(&mut sketch, (0, 0))?;
        let (mut top_left, mut extent) = ((0, 0), self.header_size());
        if let Some((first, (right, bottom))) = sketch.corners {
            if matches!(self.format, Format::Life105 | Format::Life106 | Format::Macrocell) {
                top_left = first;
            }
            extent.0 = extent.0.max(right.abs_diff(top_left.0) + 1);
            extent.1 = extent.1.max(bottom.abs_diff(top_left.1) + 1);
        }
        let mut canvas = self.canvas_around(top_left, extent, size)?;
        sketch.copy_to(&mut canvas)?;
        Ok(canvas)
    }

    /// A board of `size` with the given rectangle in its middle, or else that very rectangle.
    fn canvas_around(
        &self,
        (left, top): Point,
        extent: (u128, u128),
        size: Option<(usize, usize)>,
    ) -> Result<BoardCanvas> {
        let (column, row) = size.map_or((0, 0), |size| centre(extent, size));
        let size = size.map_or(extent, |(width, height)| (width as u128, height as u128));
        BoardCanvas::new(size, (left - column, top - row), self.memory_limit)
    }

    /// Streams the cells to `canvas`. Formats without coordinates of their own start at `origin`.
    fn draw(&mut self, canvas: &mut dyn Canvas, origin: Point) -> Result<()> {
        let (source, preamble) = (&mut self.source, &mut self.preamble);
        let drawn = match self.format {
            Format::Rle => rle::read(source, preamble, Pen::new(canvas, origin)),
            Format::Plaintext => plaintext::read(source, preamble, Pen::new(canvas, origin)),
            Format::Json => json::read(source, preamble, Pen::new(canvas, origin)),
            Format::Pbm => pbm::read(source, preamble, canvas, origin),
            Format::Life105 => life105::read(source, preamble, canvas),
            Format::Life106 => life106::read(source, canvas),
            Format::Macrocell => macrocell::read(source, canvas, self.memory_limit),
        };
        drawn.map_err(|error| error.at(self.source.location()))
    }

    fn rule(&self) -> Result<Rule> {
        self.chosen_rule.map_or_else(|| self.preamble.rule(), Ok)
    }

    fn position(&self) -> Option<Point> {
        self.preamble.position.map(|(x, y)| (x.into(), y.into()))
    }

    fn header_size(&self) -> (u128, u128) {
        (self.preamble.size.0.into(), self.preamble.size.1.into())
    }

    fn into_header(self, rule: Rule) -> Header {
        let Preamble { generation, comments, warnings, .. } = self.preamble;
        let edges = self.grid.map_or(Edges::Dead, Grid::edges);
        Header { rule, edges, generation, comments, warnings }
    }
}

impl fmt::Debug for Reader<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Reader").field("format", &self.format).finish_non_exhaustive()
    }
}

/// What a file says besides its cells.
///
/// ```
/// use lifebits::{Edges, format::Reader};
///
/// let file = "#CXRLE Gen=40\nx = 3, y = 1, rule = 23/36:T8,8\n3o!";
/// let (_, header) = Reader::new(file.as_bytes())?.read_board()?;
/// assert_eq!(header.rule().to_string(), "B36/S23");
/// assert_eq!((header.edges(), header.generation()), (Edges::Torus, 40));
/// assert!(header.comments().is_empty() && header.warnings().is_empty());
/// # Ok::<(), lifebits::format::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Header {
    rule: Rule,
    edges: Edges,
    generation: u64,
    comments: Vec<Comment>,
    warnings: Vec<Warning>,
}

impl Header {
    /// The rule: Conway's unless the file or [`Reader::with_rule`] names another.
    pub fn rule(&self) -> Rule {
        self.rule
    }

    /// The edges for a board: dead unless the file names a torus.
    pub fn edges(&self) -> Edges {
        self.edges
    }

    /// The generation at which the file was saved, or 0.
    pub fn generation(&self) -> u64 {
        self.generation
    }

    /// The name, author and comment lines above the cells, in order.
    pub fn comments(&self) -> &[Comment] {
        &self.comments
    }

    /// What was odd about the file.
    pub fn warnings(&self) -> &[Warning] {
        &self.warnings
    }
}
