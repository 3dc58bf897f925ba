//! The log of populations.
//!
//! Its rows are the first generation, the multiples of an interval, and the last generation. A run
//! that finds a log drops the rows from its own first generation on, so the file ends up the same
//! however often the job was stopped, and however far past its checkpoint it was killed.

use std::fs::{File, OpenOptions};
use std::io::{BufRead, BufReader, BufWriter, Read, Seek, SeekFrom, Write};
use std::path::Path;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use lifebits::world::Draft;

use super::simulation::Simulation;
use crate::destination::open_stream;

const HEADER: &str = "generation,population";
/// No row is nearly so long.
const LONGEST_LINE: u64 = 256;
/// Rows are held back no longer than this, for those who follow the file.
const FLUSH_INTERVAL: Duration = Duration::from_millis(100);

pub struct Log {
    file: BufWriter<File>,
    is_stream: bool,
    /// The start of each error message.
    context: String,
    pub every: u64,
    /// The generation of the last row.
    latest: Option<u64>,
    next_flush: Instant,
}

impl Log {
    /// Starts a log or carries one on, with a row for the present generation if one is due.
    pub fn open(path: &Path, every: u64, cells: &impl Simulation) -> Result<Self> {
        let context = format!("cannot write the log {}", path.display());
        let open = || -> Result<_> {
            if let Some(mut stream) = open_stream(path)? {
                writeln!(stream, "{HEADER}")?;
                return Ok((stream, true, None));
            }
            // On Windows, a file that is opened to append cannot be shortened.
            let mut file = OpenOptions::new()
                .read(true)
                .write(true)
                .create(true)
                .truncate(false)
                .open(path)?;
            let (length, latest) = rows_before(cells.generation(), &file)?;
            file.set_len(length)?;
            file.seek(SeekFrom::Start(length))?;
            if length == 0 {
                writeln!(file, "{HEADER}")?;
            }
            Ok((file, false, latest))
        };
        let (file, is_stream, latest) = open().context(context.clone())?;
        let file = BufWriter::new(file);
        let mut log = Self { file, is_stream, context, every, latest, next_flush: Instant::now() };
        log.record_if_due(cells)?;
        Ok(log)
    }

    /// The generation that gets the next row.
    pub fn next_due(&self) -> u64 {
        self.latest.map_or(0, |latest| (latest - latest % self.every).saturating_add(self.every))
    }

    pub fn record_if_due(&mut self, cells: &impl Simulation) -> Result<()> {
        if cells.generation() >= self.next_due() { self.record(cells) } else { Ok(()) }
    }

    /// Gives the present generation a row, unless it has one.
    pub fn record(&mut self, cells: &impl Simulation) -> Result<()> {
        match self.latest == Some(cells.generation()) {
            true => Ok(()),
            false => self.add_rows(cells.generation(), &[cells.population()]),
        }
    }

    /// Writes the populations of the generations that end with `last`.
    pub fn add_rows(&mut self, last: u64, populations: &[u128]) -> Result<()> {
        self.latest = Some(last);
        let mut rows = populations.iter().zip((0..populations.len() as u64).rev());
        let mut written =
            rows.try_for_each(|(count, ago)| writeln!(self.file, "{},{count}", last - ago));
        if Instant::now() >= self.next_flush {
            written = written.and_then(|()| self.file.flush());
            self.next_flush = Instant::now() + FLUSH_INTERVAL;
        }
        written.with_context(|| self.context.clone())
    }

    /// Puts the rows on the disk. A checkpoint that got there before them could leave a gap.
    pub fn sync(&mut self) -> Result<()> {
        let mut written = self.file.flush();
        if !self.is_stream {
            written = written.and_then(|()| Draft::sync(self.file.get_ref()));
        }
        written.with_context(|| self.context.clone())
    }
}

/// The length of the header and the whole rows before `generation`, and the last of those.
fn rows_before(generation: u64, file: &File) -> Result<(u64, Option<u64>)> {
    let (mut reader, mut bytes) = (BufReader::new(file), Vec::new());
    let (mut length, mut latest) = (0, None);
    for number in 1_u64.. {
        bytes.clear();
        reader.by_ref().take(LONGEST_LINE).read_until(b'\n', &mut bytes)?;
        // A kill can leave the last line unfinished.
        let is_whole = bytes.ends_with(b"\n");
        let line = String::from_utf8_lossy(&bytes);
        let line = line.trim_start_matches('\u{feff}').trim_end();
        if number == 1 {
            let is_header = if is_whole { line == HEADER } else { HEADER.starts_with(line) };
            ensure!(is_header, "it holds something else, since it does not start with `{HEADER}`");
        } else if is_whole && !line.is_empty() {
            let row = line.split_once(',').and_then(|(first, _)| first.parse::<u64>().ok());
            match row.with_context(|| format!("line {number} is not a row of `{HEADER}`"))? {
                row if row < generation => latest = Some(row),
                _ => break,
            }
        }
        if !is_whole {
            break;
        }
        length += bytes.len() as u64;
    }
    Ok((length, latest))
}
