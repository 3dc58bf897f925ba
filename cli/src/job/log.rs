//! The log of populations.
//!
//! Its rows are the first generation, the multiples of an interval, and the last generation. A run
//! that finds a log replaces the rows from its own first generation on, so the file ends up the same
//! however often the job was stopped, and however far past its checkpoint it was killed.
//!
//! The log must prove to be this job's. The run compares each old row as it gets there, and changes
//! nothing while they are the rows that it would write. A checkpoint may lie between two rows.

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
    /// The rows that the run has yet to reach. Nothing is written while there are any.
    old: Option<OldRows>,
    has_failed: bool,
    next_flush: Instant,
}

/// A cursor on the rows that a log already has.
struct OldRows {
    reader: BufReader<File>,
    lines: u64,
    row: Row,
    /// Where in the file the last line that was read starts and ends.
    start: u64,
    end: u64,
    has_matched: bool,
}

impl OldRows {
    /// Moves to the next row, and returns whether there is one.
    fn advance(&mut self) -> Result<bool> {
        let mut bytes = Vec::new();
        loop {
            bytes.clear();
            self.reader.by_ref().take(LONGEST_LINE).read_until(b'\n', &mut bytes)?;
            // A kill can leave the last line unfinished.
            let is_whole = bytes.ends_with(b"\n");
            let line = String::from_utf8_lossy(&bytes);
            let line = line.trim_start_matches('\u{feff}').trim_end();
            (self.lines, self.start) = (self.lines + 1, self.end);
            self.end += bytes.len() as u64;
            if self.lines == 1 {
                let is_header = if is_whole { line == HEADER } else { HEADER.starts_with(line) };
                ensure!(
                    is_header,
                    "it holds something else, since it does not start with `{HEADER}`"
                );
            } else if (is_whole || bytes.len() as u64 == LONGEST_LINE) && !line.is_empty() {
                let row =
                    line.split_once(',').and_then(|(a, b)| a.parse().ok().zip(b.parse().ok()));
                self.row =
                    row.with_context(|| format!("line {} is not a row of `{HEADER}`", self.lines))?;
                return Ok(true);
            }
            if !is_whole {
                return Ok(false);
            }
        }
    }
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
        let (latest, old, has_failed, next_flush) = (None, None, false, Instant::now());
        let mut log = Self { file, is_stream, context, every, latest, old, has_failed, next_flush };
        log.attempt(|log| match is_stream {
            true => Ok(writeln!(log.file, "{HEADER}")?),
            false => log.find_place(cells.generation()),
        })?;
        log.record_if_due(cells)?;
        Ok(log)
    }

    /// Reads the rows before `generation`, and the first of the others.
    fn find_place(&mut self, generation: u64) -> Result<()> {
        let reader = BufReader::new(self.file.get_ref().try_clone()?);
        let mut old =
            OldRows { reader, lines: 0, row: (0, 0), start: 0, end: 0, has_matched: false };
        let (mut next, mut is_on_time) = (None, true);
        while next.is_none() && old.advance()? {
            let (at, _) = old.row;
            if at >= generation {
                next = Some(at);
            } else {
                is_on_time = self.latest.replace(at).is_none() || at.is_multiple_of(self.every);
            }
        }
        let due = self.after_latest();
        let is_between = is_on_time && generation < due && next.is_none_or(|next| next <= due);
        ensure!(
            is_between || next == Some(generation) || next.or(self.latest).is_none(),
            "it has no row for generation {generation}, {UNRELATED}"
        );
        if next.is_none() {
            return self.cut_at(old.start);
        }
        self.old = Some(old);
        Ok(())
    }

    fn cut_at(&mut self, length: u64) -> Result<()> {
        self.old = None;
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
        self.after_latest().min(self.old.as_ref().map_or(u64::MAX, |old| old.row.0))
    }

    pub fn record_if_due(&mut self, cells: &impl Simulation) -> Result<()> {
        let now = cells.generation();
        if now >= self.next_due() { self.add_rows(now, &[cells.population()]) } else { Ok(()) }
    }

    /// Ends the log with a row for the last generation, and puts all on the disk.
    pub fn finish(&mut self, cells: &impl Simulation) -> Result<()> {
        if !self.has_failed && self.old.as_ref().is_none_or(|old| old.has_matched) {
            self.attempt(|log| {
                let now = cells.generation();
                if log.latest != Some(now) {
                    log.add_row((now, cells.population()), true)?;
                }
                log.old.take().map_or(Ok(()), |old| log.cut_at(old.start))
            })?;
        }
        self.sync()
    }

    /// Takes the populations of the generations that end with `last`.
    pub fn add_rows(&mut self, last: u64, populations: &[u128]) -> Result<()> {
        self.attempt(|log| {
            for (&count, ago) in populations.iter().zip((0..populations.len() as u64).rev()) {
                log.add_row((last - ago, count), last - ago >= log.after_latest())?;
            }
            if Instant::now() >= log.next_flush {
                log.next_flush = Instant::now() + FLUSH_INTERVAL;
                log.file.flush()?;
            }
            Ok(())
        })
    }

    /// Compares a row with any old one for its generation, and sees that the log has it if it is due.
    fn add_row(&mut self, (now, ours): Row, is_due: bool) -> Result<()> {
        if is_due {
            self.latest = Some(now);
        }
        if let Some(old) = &mut self.old {
            let ((at, theirs), start) = (old.row, old.start);
            ensure!(
                at != now || theirs == ours,
                "it has {theirs} cells at generation {now}, not {ours}, {UNRELATED}"
            );
            // A crash can leave anything after the rows that were synced.
            if at == now && is_due && old.advance().is_ok_and(|has_row| has_row && old.row.0 > now)
            {
                old.has_matched = true;
                return Ok(());
            }
            self.cut_at(start)?;
        }
        Ok(if is_due { writeln!(self.file, "{now},{ours}") } else { Ok(()) }?)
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
