//! The log of populations.
//!
//! Its rows are the first generation, the multiples of an interval, and the last generation. A run
//! that finds a log drops the rows from its own first generation on, so the file ends up the same
//! however often the job was stopped, and however far past its checkpoint it was killed.
//!
//! First the log must prove to be this job's, by the population in its row for that generation. A
//! checkpoint may lie between two rows. Then the next one is the proof, once the run gets there.

use std::fs::{File, OpenOptions};
use std::io::{BufRead, BufReader, BufWriter, Read, Seek, SeekFrom, Write};
use std::path::Path;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use lifebits::internal::Draft;

use super::simulation::Simulation;
use crate::destination::open_stream;

const HEADER: &str = "generation,population";
const UNRELATED: &str = "so it is not the log of this job; name another file, or remove it";
/// No row is nearly so long.
const LONGEST_LINE: u64 = 256;
/// Rows are held back no longer than this, for those who follow the file.
const FLUSH_INTERVAL: Duration = Duration::from_millis(100);

/// A generation and its population.
type Row = (u64, u128);

pub struct Log {
    file: BufWriter<File>,
    is_stream: bool,
    /// The start of each error message.
    context: String,
    pub every: u64,
    /// The generation of the last row.
    latest: Option<u64>,
    /// The row that the run has yet to match, and where it starts. Until then nothing is written.
    unproved: Option<(Row, u64)>,
    has_failed: bool,
    next_flush: Instant,
}

impl Log {
    /// Starts a log or carries one on, with a row for the present generation if one is due.
    pub fn open(path: &Path, every: u64, cells: &impl Simulation) -> Result<Self> {
        let context = format!("cannot write the log {}", path.display());
        let stream = open_stream(path).context(context.clone())?;
        let is_stream = stream.is_some();
        // On Windows, a file that is opened to append cannot be shortened.
        let open =
            || OpenOptions::new().read(true).write(true).create(true).truncate(false).open(path);
        let file = BufWriter::new(stream.map_or_else(open, Ok).context(context.clone())?);
        let (latest, unproved, has_failed, next_flush) = (None, None, false, Instant::now());
        let mut log =
            Self { file, is_stream, context, every, latest, unproved, has_failed, next_flush };
        log.attempt(|log| match is_stream {
            true => Ok(writeln!(log.file, "{HEADER}")?),
            false => log.find_place(cells.generation()),
        })?;
        log.record_if_due(cells)?;
        Ok(log)
    }

    /// Reads the rows before `generation`, and the first of the others.
    fn find_place(&mut self, generation: u64) -> Result<()> {
        let (mut reader, mut bytes) = (BufReader::new(self.file.get_ref()), Vec::new());
        let (mut length, mut is_on_time) = (0, true);
        for number in 1_u64.. {
            bytes.clear();
            reader.by_ref().take(LONGEST_LINE).read_until(b'\n', &mut bytes)?;
            // A kill can leave the last line unfinished.
            let is_whole = bytes.ends_with(b"\n");
            let line = String::from_utf8_lossy(&bytes);
            let line = line.trim_start_matches('\u{feff}').trim_end();
            if number == 1 {
                let is_header = if is_whole { line == HEADER } else { HEADER.starts_with(line) };
                ensure!(
                    is_header,
                    "it holds something else, since it does not start with `{HEADER}`"
                );
            } else if (is_whole || bytes.len() as u64 == LONGEST_LINE) && !line.is_empty() {
                let row =
                    line.split_once(',').and_then(|(a, b)| a.parse().ok().zip(b.parse().ok()));
                let row: Row =
                    row.with_context(|| format!("line {number} is not a row of `{HEADER}`"))?;
                if row.0 >= generation {
                    self.unproved = Some((row, length));
                    break;
                }
                is_on_time =
                    self.latest.replace(row.0).is_none() || row.0.is_multiple_of(self.every);
            }
            if !is_whole {
                break;
            }
            length += bytes.len() as u64;
        }
        let (next, due) = (self.unproved.map(|((next, _), _)| next), self.after_latest());
        let is_between = is_on_time && generation < due && next.is_none_or(|next| next <= due);
        ensure!(
            is_between || next == Some(generation) || next.or(self.latest).is_none(),
            "it has no row for generation {generation}, {UNRELATED}"
        );
        if next.is_none() { self.cut_at(length) } else { Ok(()) }
    }

    fn cut_at(&mut self, length: u64) -> Result<()> {
        self.file.get_ref().set_len(length)?;
        self.file.seek(SeekFrom::Start(length))?;
        if length == 0 {
            writeln!(self.file, "{HEADER}")?;
        }
        Ok(())
    }

    fn after_latest(&self) -> u64 {
        self.latest.map_or(0, |latest| (latest - latest % self.every).saturating_add(self.every))
    }

    /// The next generation that the log must see.
    pub fn next_due(&self) -> u64 {
        self.unproved.map_or(self.after_latest(), |((generation, _), _)| generation)
    }

    pub fn record_if_due(&mut self, cells: &impl Simulation) -> Result<()> {
        let now = cells.generation();
        if let Some(((_, theirs), start)) = self.unproved.take_if(|((at, _), _)| *at == now) {
            self.attempt(|log| {
                let ours = cells.population();
                ensure!(
                    ours == theirs,
                    "it has {theirs} cells at generation {now}, not {ours}, {UNRELATED}"
                );
                log.cut_at(start)
            })?;
        }
        if now >= self.next_due() { self.add_rows(now, &[cells.population()]) } else { Ok(()) }
    }

    /// Gives the last generation a row, unless it has one, and puts all on the disk.
    pub fn finish(&mut self, cells: &impl Simulation) -> Result<()> {
        if self.latest != Some(cells.generation()) && self.unproved.is_none() && !self.has_failed {
            self.add_rows(cells.generation(), &[cells.population()])?;
        }
        self.sync()
    }

    /// Writes the populations of the generations that end with `last`.
    pub fn add_rows(&mut self, last: u64, populations: &[u128]) -> Result<()> {
        self.latest = Some(last);
        self.attempt(|log| {
            for (count, ago) in populations.iter().zip((0..populations.len() as u64).rev()) {
                writeln!(log.file, "{},{count}", last - ago)?;
            }
            if Instant::now() >= log.next_flush {
                log.next_flush = Instant::now() + FLUSH_INTERVAL;
                log.file.flush()?;
            }
            Ok(())
        })
    }

    /// Puts the rows on the disk. A checkpoint that got there before them could leave a gap.
    pub fn sync(&mut self) -> Result<()> {
        self.attempt(|log| {
            log.file.flush()?;
            Ok(if log.is_stream { Ok(()) } else { Draft::sync(log.file.get_ref()) }?)
        })
    }

    /// Whether the file is behind the cells.
    pub fn lacks_rows(&self) -> bool {
        self.has_failed && !self.is_stream
    }

    fn attempt(&mut self, work: impl FnOnce(&mut Self) -> Result<()>) -> Result<()> {
        work(self).inspect_err(|_| self.has_failed = true).with_context(|| self.context.clone())
    }
}
