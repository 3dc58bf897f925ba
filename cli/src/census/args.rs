//! The flags of `lifebits census`.

use std::path::{Path, PathBuf};

use anyhow::{Result, bail};
use lifebits::census::{Search, Symmetry};
use lifebits::world::Options;
use lifebits::{Rule, format};

use super::patterns;
use crate::console::usage;
use crate::job::resume::for_shell;
use crate::memory::Limit;
use crate::units::{parse_bytes, parse_count};

const EXAMPLES: &str = "\
Examples:
  lifebits census --soups 1e5                     Count what 100,000 soups leave
  lifebits census --soups 1e9 --prefix mine_ --symmetry D8_1 -o mine.json
                                                  After a stop, the same command carries on
  lifebits census --patterns collisions.rle -g 1000
  lifebits census --soups 1000 --rule B36/S23 --each
  lifebits view --census-seed k_lifebits7800      Watch one of the soups";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
#[group(skip)]
pub struct Args {
    /// How many soups to run
    #[arg(long, value_name = "N", value_parser = parse_count, allow_negative_numbers = true)]
    #[arg(required_unless_present = "patterns")]
    soups: Option<u64>,

    /// Run the RLEs in this file in place of soups; `-` is standard input. A seed is then a
    /// pattern's number, from 0
    #[arg(long, value_name = "FILE", conflicts_with_all = ["prefix", "symmetry"])]
    patterns: Option<PathBuf>,

    /// A soup's seed is this text and its index, as in apgsearch
    #[arg(long, value_name = "TEXT", default_value = Search::PREFIX)]
    prefix: String,

    /// The index of the first soup
    #[arg(long, value_name = "INDEX", default_value = "0", value_parser = parse_count)]
    #[arg(allow_negative_numbers = true)]
    pub first: u64,

    /// One of apgsearch's 16, such as C1, C2_4, D2_+1, D4_x1 or D8_1
    #[arg(long, value_name = "NAME", default_value = "C1")]
    symmetry: Symmetry,

    /// Any rule of two states without B0, such as B36/S23 or B2-a/S12 [default: the patterns', or B3/S23]
    #[arg(long, value_parser = parse_rule)]
    rule: Option<Rule>,

    /// A soup that lives longer than this is unresolved
    #[arg(short, long, value_name = "N", default_value_t = Search::MOST_GENERATIONS)]
    #[arg(value_parser = parse_count, allow_negative_numbers = true)]
    generations: u64,

    /// Keep the census in this JSON file, every minute and at any stop, and carry on from it
    #[arg(short, long, value_name = "FILE")]
    pub output: Option<PathBuf>,

    /// The limit for all threads [default: 8GiB, or what this process can have if less]
    #[arg(long, value_name = "SIZE", value_parser = parse_bytes)]
    pub max_memory: Option<usize>,

    /// The most threads; the results do not depend on it [default: one per core]
    #[arg(long, value_name = "N")]
    threads: Option<usize>,

    /// Print the census as one JSON object
    #[arg(long)]
    pub json: bool,

    /// Print a line of JSON for each soup, in place of the census
    #[arg(long)]
    pub each: bool,
}

fn parse_rule(text: &str) -> Result<Rule, String> {
    match format::parse_rule(text).map_err(|error| error.to_string())? {
        (rule, None) => Ok(rule),
        (_, Some(grid)) => Err(format!("soups run on the unbounded plane, so leave out `{grid}`")),
    }
}

impl Args {
    /// The search, and how many soups it has.
    pub fn search(&self, limit: Limit) -> Result<(Search, u64)> {
        if let Some(rule) = self.rule.filter(|rule| rule.births_from_nothing()) {
            bail!("a census cannot run a B0 rule such as {rule}");
        } else if self.output.as_ref().is_some_and(|path| path.extension() == Some("gz".as_ref())) {
            return Err(usage("a census is kept as plain JSON; leave out .gz"));
        }
        let mut search = Search::new()
            .with_rule(self.rule.unwrap_or(Rule::CONWAY))
            .with_symmetry(self.symmetry)
            .with_prefix(&self.prefix)
            .with_generations(self.generations)
            .with_threads(self.threads.unwrap_or(0))
            .with_memory_limit(limit.bytes);
        let mut soups = self.soups.unwrap_or(u64::MAX);
        if let Some(path) = &self.patterns {
            let options = Options::new().with_memory_limit(limit.bytes);
            let all =
                patterns::read(path, self.rule.map_or(options, |rule| options.with_rule(rule)))?;
            if self.first >= all.count() {
                return Err(usage(format_args!(
                    "--first is past the last pattern, number {}",
                    all.count() - 1
                )));
            }
            soups = soups.min(all.count() - self.first);
            search = search.with_patterns(all);
        } else if self.first.checked_add(soups).is_none() {
            return Err(usage("--first and --soups add up to more than 64 bits"));
        }
        Ok((search, soups))
    }

    /// The same command for these soups, and with this file for `-o`.
    pub fn command(&self, first: u64, soups: u64, output: Option<&Path>) -> String {
        let text = |path: &Path| path.to_string_lossy().into_owned();
        let of_soups = |value: String| self.patterns.is_none().then_some(value);
        let flags = [
            ("soups", Some(soups.to_string())),
            ("first", Some(first.to_string())),
            ("prefix", of_soups(self.prefix.clone())),
            ("symmetry", of_soups(self.symmetry.to_string())),
            ("patterns", self.patterns.as_deref().map(text)),
            ("rule", self.rule.map(|rule| rule.to_string())),
            ("generations", Some(self.generations.to_string())),
            ("threads", self.threads.map(|threads| threads.to_string())),
            ("max-memory", self.max_memory.map(|bytes| bytes.to_string())),
            ("output", output.map(text)),
        ];
        let mut words = vec!["lifebits".to_owned(), "census".to_owned()];
        for (name, value) in flags.into_iter().filter_map(|(name, value)| Some((name, value?))) {
            match value.starts_with('-') {
                true => words.push(format!("--{name}={value}")),
                false => words.extend([format!("--{name}"), value]),
            }
        }
        words.extend(self.json.then(|| "--json".to_owned()));
        words.extend(self.each.then(|| "--each".to_owned()));
        for_shell(&words)
    }
}
