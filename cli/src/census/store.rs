//! Keeping a census: in the file of `-o`, or else in a rescue copy.

use std::fs::File;
use std::io::{self, BufReader, BufWriter, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use encoding_rs_io::DecodeReaderBytesBuilder;
use lifebits::census::Report;

use crate::console::{describe, note, warn};
use crate::destination::{Destination, keep_rescue_copy};

pub struct Store<'a> {
    path: &'a Path,
    pub destination: Destination,
}

impl<'a> Store<'a> {
    /// Gives `report` what the file holds, unless that is missing or empty.
    pub fn open(path: &'a Path, report: &mut Report) -> Result<Store<'a>> {
        let mut open = || -> Result<_> {
            let store = Store { path, destination: Destination::open(path)? };
            if store.file().is_some() && path.metadata().is_ok_and(|file| file.len() > 0) {
                let text = DecodeReaderBytesBuilder::new().strip_bom(true).build(File::open(path)?);
                let stored = serde_json::from_reader(BufReader::new(text));
                report.resume(stored.context("it holds no census that can be carried on")?)?;
            }
            Ok(store)
        };
        open().with_context(|| refusal(path))
    }

    /// `None` for a stream.
    pub fn file(&self) -> Option<&'a Path> {
        matches!(self.destination, Destination::File(_)).then_some(self.path)
    }

    pub fn save(&self, report: &Report) -> Result<()> {
        self.destination.write(1, |out| write_json(out, report)).with_context(|| refusal(self.path))
    }
}

fn refusal(path: &Path) -> String {
    format!("cannot keep the census in {}", path.display())
}

pub fn write_json(out: &mut dyn Write, report: &Report) -> Result<()> {
    let mut out = BufWriter::new(out);
    serde_json::to_writer(&mut out, report).map_err(io::Error::from)?;
    Ok(writeln!(out).and_then(|()| out.flush())?)
}

/// Saves it in the system's temporary directory, and says where.
pub fn rescue(report: &Report) -> Option<PathBuf> {
    let saved = keep_rescue_copy(".json", |out| write_json(out, report));
    let saved = saved.inspect(|path| note(format_args!("kept the census in {}", path.display())));
    saved
        .inspect_err(|error| warn(format_args!("cannot keep a rescue copy: {}", describe(error))))
        .ok()
}
