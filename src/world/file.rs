//! Reading a world from a pattern file, and writing it to one.

use std::fs::File;
use std::io::{self, Read, Write};
use std::path::Path;

use super::options::{Options, Shape};
use super::state::World;
use crate::engine::driver::{Driver, grows};
use crate::engine::name::Engine;
use crate::format::{Comment, Error, Format, Grid, Header, Reader, RuleParts, Warning, Writer};
use crate::hashlife::life::HashLife;
use crate::memory::reserve;
use crate::topology::Topology;

impl Options {
    /// Like [`with_rule`](Options::with_rule), for a rule as pattern files spell it. A suffix such
    /// as `:T64,48` stands in for a size and a topology, unless those are chosen too.
    ///
    /// # Errors
    /// As for [`parse_rule`](crate::format::parse_rule), but Generations and tubes are accepted.
    ///
    /// ```
    /// let world = lifebits::world::Options::new().with_rule_text("B36/S23:T64,48")?.empty()?;
    /// assert_eq!((world.size(), world.topology().to_string()), (Some((64, 48)), "torus".into()));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn with_rule_text(mut self, text: &str) -> Result<Options, Error> {
        let parts = RuleParts::split(text);
        self.suffix = match parts.suffix.map(Grid::parse).transpose()? {
            None => Shape::default(),
            Some(None) => Shape { size: None, topology: Some(Topology::Unbounded) },
            Some(Some(grid)) => {
                let topology = grid.tube().map_or(grid.edges.into(), Topology::Tube);
                Shape {
                    size: Some(grid.size()).filter(|_| grid.tube().is_none()),
                    topology: Some(topology),
                }
            }
        };
        Ok(self.with_state_rule(parts.rule()?))
    }

    /// Reads a pattern in any [`Format`], which it tells by content. With the feature `gzip`, the
    /// pattern may be gzipped.
    ///
    /// # Errors
    /// If the input fails or is malformed, or for the reasons of [`board`](Options::board). An
    /// [`Error`](crate::Error) of that kind is the `source` of the one returned.
    pub fn read(&self, input: impl Read) -> Result<World, Error> {
        self.open(input, |reader| self.take(reader))
    }

    /// [`read`](Options::read) for the file of this name.
    ///
    /// # Errors
    /// As for [`read`](Options::read).
    pub fn load(&self, path: impl AsRef<Path>) -> Result<World, Error> {
        let mut world = self.read(File::open(&path)?)?;
        world.set_source(path);
        Ok(world)
    }

    /// [`read`](Options::read) for a pattern that is already text.
    ///
    /// # Errors
    /// As for [`read`](Options::read).
    pub fn parse(&self, text: &str) -> Result<World, Error> {
        self.read(text.as_bytes())
    }

    pub(crate) fn open<T>(
        &self,
        input: impl Read,
        take: impl FnOnce(Reader) -> Result<T, Error>,
    ) -> Result<T, Error> {
        #[cfg(feature = "gzip")]
        return crate::format::file::gzip::read(
            input,
            self.rule,
            self.resources.memory_limit,
            take,
        );
        #[cfg(not(feature = "gzip"))]
        take(Reader::under(input, self.rule)?)
    }

    /// Tells `reader` what is chosen. Gives the plane or the tube, unless its cells go onto a board.
    pub(crate) fn configure<'a>(
        &self,
        reader: Reader<'a>,
    ) -> Result<(Reader<'a>, Option<Topology>), Error> {
        let (Shape { size, topology }, resources) = (self.shape()?, self.resources);
        let mut reader = reader.with_memory_limit(resources.memory_limit);
        reader.working_bytes = Box::new(move |rule, edges, width, height| {
            resources.stepper(rule, edges).scratch_bytes(width, height)
        });
        let endless = match topology {
            Some(Topology::Bounded(edges)) => return Ok((reader.with_edges(edges), None)),
            Some(endless) => Some(endless),
            None if size.is_some() => None,
            None if reader.is_bounded() => reader.tube().map(Topology::Tube),
            None => Some(Topology::Unbounded),
        };
        Ok((reader, endless))
    }

    fn take(&self, reader: Reader) -> Result<World, Error> {
        let (reader, endless) = self.configure(reader)?;
        let (format, rule, resources) = (reader.format(), reader.rule()?, self.resources);
        let is_sparse = endless.is_some_and(|topology| !grows(rule, topology, resources.engine));
        let (mut cells, header) = if is_sparse && format == Format::Macrocell {
            let (tree, header) = reader.read_tree()?;
            let hashlife = HashLife::new(tree, header.rule(), resources.backend)?;
            (Driver::new(Box::new(hashlife), resources), header)
        } else if is_sparse {
            let (plane, header) = reader.read_plane()?;
            (Driver::new(Box::new(resources.equip(plane)), resources), header)
        } else {
            let (layers, header) = reader.read_layers(self.shape()?.size, endless)?;
            let topology = endless.unwrap_or(header.edges().into());
            (Driver::of_layers(layers, header.rule, topology, resources)?, header)
        };
        if is_sparse {
            cells.set_engine(resources.engine)?;
        }
        cells.set_generation(header.generation());
        Ok(World { generation: header.generation(), header: Some(header), ..World::of(cells) })
    }
}

impl World {
    /// [`Options::read`] with no option chosen, so the file decides everything.
    ///
    /// # Errors
    /// As for [`Options::read`].
    pub fn read(input: impl Read) -> Result<World, Error> {
        Options::new().read(input)
    }

    /// [`Options::parse`] with no option chosen.
    ///
    /// # Errors
    /// As for [`Options::read`].
    ///
    /// ```
    /// use lifebits::{World, format::Format};
    ///
    /// let mut world = World::parse("x = 3, y = 3\nbo$2bo$3o!")?;
    /// world.step(4)?;
    /// let mut rle = Vec::new();
    /// world.write(Format::Rle, &mut rle)?;
    /// assert_eq!(rle, b"#CXRLE Pos=1,1 Gen=4\nx = 3, y = 3, rule = B3/S23\nbo$2bo$3o!\n");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn parse(text: &str) -> Result<World, Error> {
        Options::new().parse(text)
    }

    /// Writes the cells, with the rule, the edges, the generation and the comments, but for the
    /// [`losses`](World::losses) of `format`. It flushes `output`.
    ///
    /// # Errors
    /// As for [`Writer::write_plane`]. Only [`Format::Macrocell`] takes more than 2^28 live cells
    /// that would not fit the memory limit as tiles; the others refuse before anything is written.
    pub fn write(&self, format: Format, mut output: impl Write) -> Result<(), Error> {
        let writer = Writer::new(format).within(self.memory_limit(), self.memory_used());
        let writer = writer.with_generation(self.generation).with_comments(self.comments());
        writer.write(self.cells.content(), self.state_rule(), self.topology(), &mut output)
    }

    /// [`write`](World::write) into memory, where a lack of that is an error.
    ///
    /// # Errors
    /// As for [`write`](World::write).
    ///
    /// ```
    /// let world = lifebits::World::parse("3o!")?;
    /// assert_eq!(world.to_bytes(lifebits::format::Format::Csv)?, b"1,1,1\n");
    /// # Ok::<(), lifebits::format::Error>(())
    /// ```
    pub fn to_bytes(&self, format: Format) -> Result<Vec<u8>, Error> {
        let mut file = Memory(Vec::new());
        self.write(format, &mut file).map(|()| file.0)
    }

    /// The format that holds all of it, and is the quickest to write and to read.
    pub fn whole_format(&self) -> Format {
        match (self.size(), self.engine()) {
            _ if self.state_rule().states() > 2 => Format::Rle,
            (Some(_), _) => Format::Pbm,
            (None, Engine::Hash) => Format::Macrocell,
            (None, _) => Format::Rle,
        }
    }

    /// The format of the file that it was read from, if it was.
    pub fn source_format(&self) -> Option<Format> {
        self.header.as_ref().map(|header| header.format)
    }

    /// The name, author and comment lines of the file that it was read from.
    pub fn comments(&self) -> &[Comment] {
        self.header.as_ref().map_or(&[], Header::comments)
    }

    /// What was odd about the file that it was read from.
    pub fn warnings(&self) -> &[Warning] {
        self.header.as_ref().map_or(&[], Header::warnings)
    }
}

/// Writing to a plain `Vec` aborts when that cannot grow.
pub(crate) struct Memory(pub Vec<u8>);

impl Write for Memory {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        reserve(&mut self.0, bytes.len())
            .map_err(|error| io::Error::new(io::ErrorKind::OutOfMemory, error))?;
        self.0.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
