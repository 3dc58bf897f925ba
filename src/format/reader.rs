//! Reading a pattern, and deciding where its cells land.

use std::fmt;
use std::fs::File;
use std::io::Read;

use super::common::grid::{Grid, centre};
use super::common::memory::past_limit;
use super::common::rule::golly_inverts;
use super::common::{Error, Format, Location, Result};
use super::header::{self, Header};
use super::lists::{apgcode, life106};
use super::macrocell;
use super::read::sink::{BoardSink, ListSink, PlaneSink, Sink};
use super::read::{Input, Metadata, Packer};
use super::rows::{pbm, table};
use super::runs::{dblife, mcell, rle};
use crate::block::Point;
use crate::board::Board;
use crate::board::held::HeldRows;
use crate::geometry::Edges;
use crate::hashlife::tree::Tree;
use crate::plane::Plane;
use crate::rule::Rule;
use crate::rule::states::StateRule;
use crate::topology::{Topology, Tube};

const LATE_GRID: &str = "a line that changes the grid must come before the cells";

/// Reads one pattern in any [`Format`], which it tells by content.
///
/// Any input gives a pattern or an error, within the memory limit. A file of more than two states
/// needs [`World::read`](crate::World::read).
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
    input: Input<'a>,
    format: Format,
    metadata: Metadata,
    /// What the caller has chosen in place of the file's.
    edges: Option<Edges>,
    /// What else counts toward the limit for a board of some rule, edges, width and height.
    pub(crate) working_bytes: Box<dyn Fn(Rule, Edges, usize, usize) -> usize + 'a>,
    /// Which rows to keep of a board with some edges and height.
    pub(crate) held_rows:
        Box<dyn Fn(Edges, usize) -> std::result::Result<HeldRows, crate::error::Error>>,
}

impl<'a> Reader<'a> {
    /// Reads `input` as far as its first cell.
    ///
    /// # Errors
    ///
    /// If the input fails, is in no known format, or has a malformed header.
    pub fn new(input: impl Read + 'a) -> Result<Self> {
        Self::under(input, None)
    }

    /// A reader that knows any chosen rule from the start, since its states bear on the format.
    pub(crate) fn under(input: impl Read + 'a, rule: Option<StateRule>) -> Result<Self> {
        let (mut input, mut metadata) = (Input::new(input), Metadata::default());
        rule.into_iter().for_each(|rule| metadata.choose_rule(rule));
        let format = header::read(&mut input, &mut metadata).map_err(|e| e.at(input.location()))?;
        (metadata.format, metadata.is_past_header) = (Some(format), true);
        // Golly and lifebits pass a script on among the comments of what they save, and never run it.
        let is_saved = matches!(format, Format::Macrocell | Format::Pbm | Format::Plaintext);
        if let Some((word, at)) = metadata.script_word.take_if(|_| is_saved || metadata.is_saved) {
            metadata.warn(at, format!("the script's {word} is kept as a comment, and is not run"));
        }
        metadata.memory_limit = usize::try_from(8_u64 << 30).unwrap_or(usize::MAX);
        let (edges, working_bytes) = (None, Box::new(|_, _, _, _| 0));
        let held_rows = Box::new(|_, height| Ok(HeldRows { own: 0..height, halos: [0, 0] }));
        Ok(Self { input, format, metadata, edges, working_bytes, held_rows })
    }

    /// A reader that seeks past the rows that it does not keep. `file` is at its start, `P4`.
    pub(crate) fn of_binary_pbm(file: &'a File, rule: Option<StateRule>) -> Result<Self> {
        let mut reader = Self::under(file, rule)?;
        reader.input.file = Some(file).filter(|_| reader.metadata.is_binary);
        Ok(reader)
    }

    /// The format of the input.
    pub fn format(&self) -> Format {
        self.format
    }

    /// Whether the file describes a board: it is JSON, CSV or PBM, or its rule names a [`Grid`].
    /// Every other file expects the plane.
    pub fn is_bounded(&self) -> bool {
        !matches!(self.grid(), Ok(None)) || self.has_own_size()
    }

    /// Takes `rule` in place of the file's, even if that one would be refused or is in doubt. The
    /// grid that the file names stays.
    ///
    /// ```
    /// use lifebits::{Rule, format::Reader};
    ///
    /// let reader = Reader::new("x = 2, y = 1, rule = 23/3/4\n2o!".as_bytes())?;
    /// let (_, header) = reader.with_rule(Rule::CONWAY).read_plane()?;
    /// assert_eq!(header.rule(), Rule::CONWAY);
    /// # Ok::<(), lifebits::format::Error>(())
    /// ```
    #[must_use]
    pub fn with_rule(mut self, rule: Rule) -> Self {
        self.metadata.choose_rule(rule.into());
        self
    }

    /// Takes `edges` in place of the file's, even if those would be refused. The size of the grid
    /// that the file names stays.
    ///
    /// ```
    /// use lifebits::{Edges, format::Reader};
    ///
    /// let reader = Reader::new("x = 2, y = 1, rule = B3/S23:Q8,6\n2o!".as_bytes())?;
    /// let (board, header) = reader.with_edges(Edges::Torus).read_board()?;
    /// assert_eq!((board.width(), board.height(), header.edges()), (8, 6, Edges::Torus));
    /// # Ok::<(), lifebits::format::Error>(())
    /// ```
    #[must_use]
    pub fn with_edges(mut self, edges: Edges) -> Self {
        self.edges = Some(edges);
        self
    }

    /// Bounds the board or the plane, and apart from that, whatever is held while reading. The
    /// default is 8 GiB. A plane keeps the limit.
    #[must_use]
    pub fn with_memory_limit(mut self, bytes: usize) -> Self {
        self.metadata.memory_limit = bytes;
        self
    }

    /// Reads the cells onto a plane with the file's rule, at the file's position or else at (0, 0).
    /// Any grid that the file names is left behind. The [module](super) has an example.
    ///
    /// # Errors
    ///
    /// If the input fails or is malformed, the rule is not supported or has B0, or the pattern is
    /// past the memory limit or the plane's coordinates.
    pub fn read_plane(mut self) -> Result<(Plane, Header)> {
        let (rule, limit) = (self.two_state_rule()?, self.metadata.memory_limit);
        let plane = Plane::new(rule)?.with_memory_limit(limit);
        let mut sink = PlaneSink { plane, limit };
        self.read_cells(&mut sink, self.metadata.position.unwrap_or((0, 0)))?;
        let rule = self.two_state_rule()?;
        if rule != sink.plane.rule() {
            sink.plane.set_rule(rule)?;
        }
        Ok((sink.plane, self.into_header_of_plane()?))
    }

    /// Like [`read_plane`](Self::read_plane), for a macrocell file, which is not expanded.
    pub(crate) fn read_tree(mut self) -> Result<(Tree, Header)> {
        // A rule that is refused says more than the first node that it would explain.
        self.two_state_rule()?;
        let tree = self.read_body(macrocell::read::read_tree)?;
        Ok((tree, self.into_header_of_plane()?))
    }

    /// Reads the cells onto the board that the file names, placed as Golly places them. If it names
    /// none, the board is just large enough for the pattern's header and its live cells.
    ///
    /// # Errors
    ///
    /// If the input fails or is malformed, the rule or its grid is not supported, the board is past
    /// the memory limit or does not fit its edges, or a live cell is outside it.
    pub fn read_board(self) -> Result<(Board, Header)> {
        self.read_two_states(None).map(|(sink, header)| (sink.board, header))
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
        self.read_two_states(Some((width, height))).map(|(sink, header)| (sink.board, header))
    }

    pub(crate) fn read_two_states(
        mut self,
        size: Option<(usize, usize)>,
    ) -> Result<(BoardSink, Header)> {
        self.two_state_rule()?;
        let sink = self.read_rows(size)?;
        self.two_state_rule()?;
        Ok((sink, self.into_header()?))
    }

    /// Reads the layers of the states and their corner: on the plane or in a tube if that is given,
    /// and otherwise on a board, as [`read_board`](Self::read_board) and its twin do.
    pub(crate) fn read_layers(
        mut self,
        size: Option<(usize, usize)>,
        endless: Option<Topology>,
    ) -> Result<((Vec<Board>, Point), Header)> {
        let sink = match endless {
            Some(topology) => self.read_around(topology)?,
            None => self.read_rows(size)?,
        };
        let corner = if endless.is_some() { sink.top_left } else { (0, 0) };
        let (states, limit) = (self.rule()?.states(), self.metadata.memory_limit);
        let boards = std::mem::take(&mut self.metadata.dying).into_layers(sink, states, limit)?;
        let header =
            if endless.is_some() { self.into_header_of_plane() } else { self.into_header() };
        Ok(((boards, corner), header?))
    }

    /// Reads onto a board that is just large enough for the cells, and as broad as any tube.
    fn read_around(&mut self, topology: Topology) -> Result<BoardSink> {
        let mut origin = (0, 0);
        if let Topology::Tube(tube) = topology {
            let ((column, row), (width, height)) =
                (centre(self.header_size(), tube.size()), tube.size());
            origin = (column - width as i128 / 2, row - height as i128 / 2);
        }
        let list = self.list_cells(self.metadata.position.unwrap_or(origin), None)?;
        let frame = list.bounds().across(topology);
        self.edges = Some(Edges::Dead);
        list.copy_to(self.board_around(frame.corner(), frame.size().into(), None)?)
    }

    fn read_rows(&mut self, size: Option<(usize, usize)>) -> Result<BoardSink> {
        let (grid, _) = (self.grid()?, self.rule()?);
        let own_grid = grid.filter(|grid| size.is_none_or(|size| size == grid.size()));
        let mut sink = match own_grid {
            _ if self.format == Format::Pbm => {
                let mut sink = self.board_around((0, 0), self.header_size(), size)?;
                self.read_cells(&mut sink, (0, 0))?;
                sink
            }
            // An MCell file is centred by its live cells.
            Some(grid) if self.format == Format::Mcell => {
                let list = self.list_cells((0, 0), Some(grid.size()))?;
                let top_left = mcell::top_left(list.bounds().size(), grid);
                list.copy_to(self.board_around(top_left, (0, 0), Some(grid.size()))?)?
            }
            Some(grid) if !self.has_own_size() => {
                let (left, top) = grid.top_left();
                let mut sink = self.board_around((left, top), (0, 0), Some(grid.size()))?;
                let (column, row) = centre(self.header_size(), grid.size());
                let origin = self.metadata.position.unwrap_or((left + column, top + row));
                self.read_cells(&mut sink, origin)?;
                sink
            }
            _ => self.read_centred(size)?,
        };
        let (width, height) = (sink.board.width(), sink.height);
        if let Some(grid) = self.grid()?.filter(|it| size.is_none() && it.size() != (width, height))
        {
            let cause =
                format!("the rule names the grid {grid}, but the rows are {width}x{height}");
            return Err(Error::malformed(cause + "; mend the file, or choose a size"));
        }
        if self.is_inverted()? {
            sink.board.invert();
        }
        Ok(sink)
    }

    /// Whether the file has the opposite of each cell, as Golly's do under a `B0` rule.
    fn is_inverted(&mut self) -> Result<bool> {
        let Metadata { is_inverted, may_be_ours, generation, .. } = self.metadata;
        let with_b0 = |rule: Result<StateRule>| {
            Rule::try_from(rule.ok()?).ok().filter(|it| it.births_from_nothing())
        };
        let own_rule = with_b0(self.metadata.own_rule());
        let is_gollys = matches!(self.format, Format::Rle | Format::Macrocell)
            && is_inverted.is_none()
            && with_b0(self.rule()).is_some();
        if is_inverted == Some(true) && self.rule()?.states() > 2 {
            return Err(Error::unsupported("only cells of two states can be stored inverted"));
        }
        let Some(rule) = own_rule.filter(|_| is_gollys) else {
            return Ok(is_inverted == Some(true));
        };
        if may_be_ours {
            // Golly's `#CXRLE` has the same form as that of our early files, except at generation 0.
            if self.format == Format::Rle && generation > 0 && golly_inverts(rule, generation) {
                let cause = "took the cells of this B0 rule as they stand, as lifebits saved them; \
                             if Golly saved the file, add the line `#INVERTED yes`";
                self.metadata.warn(Location { line: 1, column: 1 }, cause);
            }
            return Ok(false);
        } else if self.edges.is_none() && self.grid()?.is_some_and(|it| it.edges == Edges::Dead) {
            return Err(Error::unsupported(
                "under a B0 rule Golly's dead edges come alive, which is not supported; choose \
                 edges, or add the line `#INVERTED no` if the cells are meant as they stand",
            ));
        }
        Ok(golly_inverts(rule, generation))
    }

    /// Reads every cell before making the board, since only the cells tell the true extent.
    fn read_centred(&mut self, size: Option<(usize, usize)>) -> Result<BoardSink> {
        let list = self.list_cells((0, 0), size)?;
        let (bounds, (width, height)) = (list.bounds(), self.header_size());
        let (left, top) = match self.format {
            Format::Life105 | Format::Life106 | Format::Macrocell => bounds.corner(),
            _ => (0, 0),
        };
        let reach = (bounds.columns.end.abs_diff(left), bounds.rows.end.abs_diff(top));
        list.copy_to(self.board_around(
            (left, top),
            (width.max(reach.0), height.max(reach.1)),
            size,
        )?)
    }

    fn list_cells(
        &mut self,
        origin: Point,
        board_size: Option<(usize, usize)>,
    ) -> Result<ListSink> {
        let mut list = ListSink::new(board_size, self.metadata.memory_limit);
        self.read_cells(&mut list, origin).map(|()| list)
    }

    /// A board of `size` with the given rectangle in its middle, or else that very rectangle.
    fn board_around(
        &self,
        (left, top): Point,
        extent: (u128, u128),
        size: Option<(usize, usize)>,
    ) -> Result<BoardSink> {
        let (column, row) = size.map_or((0, 0), |size| centre(extent, size));
        let size = size.map_or(extent, |(width, height)| (width as u128, height as u128));
        let (rule, edges, limit) = (self.rule()?.rule(), self.edges(), self.metadata.memory_limit);
        let too_large = || past_limit(&format!("a {}x{} board", size.0, size.1), limit);
        let size = usize::try_from(size.0).ok().zip(usize::try_from(size.1).ok());
        let (width, height) = size.ok_or_else(too_large)?;
        let held = (self.held_rows)(edges, height)?;
        let working_bytes = (self.working_bytes)(rule, edges, width, held.height());
        Board::check_fits(width, held.height(), working_bytes, limit)?;
        edges.check(width, height).map_err(Error::unsupported)?;
        let board = Board::new(width, held.height())?;
        Ok(BoardSink { board, held, height, top_left: (left - column, top - row) })
    }

    /// Streams the cells to `sink`. Rows of text start at `origin`.
    fn read_cells(&mut self, sink: &mut dyn Sink, origin: Point) -> Result<()> {
        let format = self.format;
        self.read_body(|input, metadata| match format {
            Format::Rle => rle::read(input, metadata, Packer::new(sink, origin)),
            Format::Mcell => mcell::read(input, metadata, Packer::new(sink, origin)),
            Format::Life105 => table::read(input, metadata, Packer::new(sink, (0, 0))),
            Format::Plaintext | Format::Json | Format::Csv => {
                table::read(input, metadata, Packer::new(sink, origin))
            }
            Format::Pbm => pbm::read(input, metadata, sink),
            Format::Life106 => life106::read(input, metadata, sink),
            Format::Dblife => dblife::read(input, metadata, Packer::new(sink, origin)),
            Format::Apgcode => apgcode::read(input, metadata, sink),
            Format::Macrocell => macrocell::read::read(input, metadata, sink),
        })
    }

    /// Has `read` take all that follows the header, and then checks what only the whole file shows.
    fn read_body<T>(
        &mut self,
        read: impl FnOnce(&mut Input, &mut Metadata) -> Result<T>,
    ) -> Result<T> {
        let (input, metadata) = (&mut self.input, &mut self.metadata);
        let before = metadata.grid().ok();
        let body = read(input, metadata).and_then(|body| metadata.check_end(input).map(|()| body));
        let body = body.map_err(|error| error.at(input.location()))?;
        metadata.dying.check(metadata.rule()?.states())?;

        let after = metadata.grid().ok();
        // Some boards are made last, so their edges may come late.
        let is_in_time = match self.format {
            Format::Json | Format::Csv => true,
            Format::Mcell => before.flatten().map(Grid::size) == after.flatten().map(Grid::size),
            _ => before == after,
        };
        if is_in_time { Ok(body) } else { Err(Error::malformed(LATE_GRID)) }
    }

    fn has_own_size(&self) -> bool {
        matches!(self.format, Format::Json | Format::Csv | Format::Pbm)
    }

    /// The rule so far: a line among the cells may yet change it.
    pub(crate) fn rule(&self) -> Result<StateRule> {
        self.metadata.rule()
    }

    fn two_state_rule(&self) -> Result<Rule> {
        self.rule()?.try_into().map_err(Error::unsupported)
    }

    /// The tube or the strip that the file names.
    pub(crate) fn tube(&self) -> Option<Tube> {
        self.metadata.grid().ok()??.tube()
    }

    /// The board that the file names. With chosen edges, one that is refused still gives its size.
    fn grid(&self) -> Result<Option<Grid>> {
        let own = self.metadata.grid().and_then(|grid| grid.map(Grid::as_board).transpose());
        match (own, self.metadata.suffix(), self.edges) {
            (Err(_), suffix, Some(edges)) => {
                Ok(suffix.and_then(|(suffix, _)| Grid::with_size_of(suffix, edges)))
            }
            (Err(error), Some(&(_, at)), None) => Err(error.at(at)),
            (own, ..) => own,
        }
    }

    fn edges(&self) -> Edges {
        self.edges.or(self.grid().ok().flatten().map(Grid::edges)).unwrap_or_default()
    }

    fn header_size(&self) -> (u128, u128) {
        (self.metadata.size.0.into(), self.metadata.size.1.into())
    }

    fn into_header_of_plane(self) -> Result<Header> {
        if self.metadata.is_inverted == Some(true) && !self.rule()?.rule().births_from_nothing() {
            return Err(Error::unsupported("the cells are stored inverted, so they need a board"));
        }
        self.into_header()
    }

    fn into_header(self) -> Result<Header> {
        let (format, rule, edges) = (self.format, self.rule()?, self.edges());
        let Metadata { generation, comments, warnings, skipped, .. } = self.metadata;
        Ok(Header { format, rule, edges, generation, comments, warnings, skipped, path: None })
    }
}

impl fmt::Debug for Reader<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Reader").field("format", &self.format).finish_non_exhaustive()
    }
}
