//! Reading a strip from a file that holds the whole board, and writing it to one.

use std::fs::File;
use std::io::{Read, Seek, Write};

use super::{Share, Strip};
use crate::error::Error::NoStrips;
use crate::format::{Comment, Error, Format, Header, Reader, Warning, Writer};
use crate::world::options::Options;

impl Options {
    /// One strip of the board that [`read`](Options::read) makes of the whole of `file`. The memory
    /// limit is the strip's.
    ///
    /// Of a binary PBM, only the header and the strip's own rows are read. Any other file is read
    /// to its end. A strip notices only the faults that it reads, and the live cells that lie
    /// beside its own rows or beyond the board's top or bottom.
    ///
    /// # Errors
    /// As for [`read`](Options::read) and [`soup_strip`](Options::soup_strip), or if `file` cannot
    /// seek.
    pub fn read_strip(&self, share: Share, mut file: &File) -> Result<Strip, Error> {
        let mut signature = Vec::new();
        file.rewind()?;
        file.take(2).read_to_end(&mut signature)?;
        file.rewind()?;
        match &signature[..] {
            b"P4" => self.take_strip(share, Reader::of_binary_pbm(file, self.rule)?),
            _ => self.open(file, |reader| self.take_strip(share, reader)),
        }
    }

    fn take_strip(&self, share: Share, reader: Reader) -> Result<Strip, Error> {
        let (mut reader, endless) = self.configure(reader)?;
        if let Some(topology) = endless {
            return Err(NoStrips(topology.to_string()).into());
        }
        reader.held_rows = Box::new(move |edges, height| share.rows_of(edges, height));
        let (sink, header) = reader.read_two_states(self.shape()?.size)?;
        let (board, held, height) = (sink.board, sink.held, sink.height);
        let size = (board.width(), board.height());
        let stepper = self.resources.dense().stepper_for(size, header.rule(), header.edges())?;
        let generation = header.generation();
        Ok(Strip { board, held, height, stepper, generation, header: Some(header) })
    }
}

impl Strip {
    /// Writes its rows to their place in a PBM of the whole board, and flushes `output`. The first
    /// strip also writes the header. Once every strip has done so, in any order or all at once, the
    /// file has the bytes that [`World::write`](crate::World::write) gives.
    ///
    /// # Errors
    /// If `output` fails.
    pub fn write_pbm(&self, mut output: impl Write + Seek) -> Result<(), Error> {
        let writer = Writer::new(Format::Pbm).with_generation(self.generation);
        writer.with_comments(self.comments()).write_pbm_rows(
            self.cells(),
            (self.held.own.start, self.height),
            (self.stepper.rule(), self.stepper.edges()),
            &mut output,
        )
    }

    /// The name, author and comment lines of the file that it was read from.
    pub fn comments(&self) -> &[Comment] {
        self.header.as_ref().map_or(&[], Header::comments)
    }

    /// What was [`skipped`](Header::skipped) of the file that it was read from.
    pub fn skipped(&self) -> &[&'static str] {
        self.header.as_ref().map_or(&[], Header::skipped)
    }

    /// What was odd about the file that it was read from.
    pub fn warnings(&self) -> &[Warning] {
        self.header.as_ref().map_or(&[], Header::warnings)
    }
}
