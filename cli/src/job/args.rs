//! The flags that say how far a job goes, and what it records on the way.

use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result, ensure};

use crate::console::usage;
use crate::units::{parse_count, parse_duration, parse_positive};

/// How far `--until-stable` looks, unless it is told.
const USUAL_LIMIT: u64 = 1_000_000;

#[derive(Clone, clap::Args)]
#[group(skip)]
pub struct Args {
    /// How many generations to advance; 0 converts or inspects [default: 1]
    #[arg(short, long, value_name = "N", value_parser = parse_count, allow_negative_numbers = true)]
    pub generations: Option<u64>,

    /// Advance to this generation, so that a requeued job can repeat its command line
    #[arg(long, value_name = "N", value_parser = parse_count, allow_negative_numbers = true)]
    #[arg(conflicts_with = "generations", help_heading = "Long jobs")]
    pub to: Option<u64>,

    /// Save to -o this often, as in 30s or 10m
    #[arg(long, value_name = "DURATION", value_parser = parse_duration)]
    #[arg(requires = "output", help_heading = "Long jobs")]
    pub checkpoint: Option<Duration>,

    /// Record generation and population as CSV; a resumed run carries the file on
    #[arg(long, value_name = "FILE", help_heading = "Long jobs")]
    pub log: Option<PathBuf>,

    /// Log the multiples of this, besides the first generation and the last
    #[arg(long, value_name = "N", default_value = "1", value_parser = parse_positive)]
    #[arg(requires = "log", help_heading = "Long jobs")]
    pub log_every: u64,

    /// Print the summary as one JSON object
    #[arg(long)]
    pub json: bool,

    /// Whether to stop once the cells are proved stable. Only `lifebits run` has a flag for it.
    #[arg(skip)]
    pub until_stable: bool,
}

impl Args {
    /// Fails if two of the summary, the log and `output` would be written to one place.
    pub fn check_beside(&self, output: Option<&Path>) -> Result<()> {
        let place = |path: &Path| path.canonicalize().or_else(|_| std::path::absolute(path)).ok();
        if self.json && output == Some(Path::new("-")) {
            Err(usage("--json and `-o -` cannot share standard output"))
        } else if self.json && self.logs_to_standard_output() {
            Err(usage("--json and `--log -` cannot share standard output"))
        } else if self.log.as_deref().zip(output).is_some_and(|(a, b)| place(a) == place(b)) {
            Err(usage("--log and -o cannot share a file"))
        } else if self.log.as_ref().is_some_and(|log| log.extension() == Some("gz".as_ref())) {
            Err(usage("a log is carried on in place, so it cannot be gzipped; leave out .gz"))
        } else {
            Ok(())
        }
    }

    pub fn logs_to_standard_output(&self) -> bool {
        self.log.as_deref() == Some(Path::new("-"))
    }

    /// The generation at which a job that starts from `first` is complete.
    pub fn last_generation(&self, first: u64) -> Result<u64> {
        if let Some(last) = self.to {
            ensure!(first <= last, "the input is at generation {first}, which is past --to {last}");
            return Ok(last);
        }
        if self.until_stable {
            return Ok(first.saturating_add(self.generations.unwrap_or(USUAL_LIMIT)));
        }
        let generations = self.generations.unwrap_or(1);
        first.checked_add(generations).with_context(|| {
            format!("{generations} more after generation {first} is past the limit of 64 bits")
        })
    }
}
