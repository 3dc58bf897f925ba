//! The command that carries a stopped job on.

use std::path::Path;

use clap::parser::ValueSource;
use clap::{Arg, ArgMatches, Command};

/// The flags whose work is done once the cells are in a file, or that are worked out anew.
const SPENT: [&str; 10] = [
    "file",
    "soup",
    "seed",
    "density",
    "census_seed",
    "symmetry",
    "rule",
    "size",
    "edges",
    "generations",
];

pub struct Resume {
    /// The program and its subcommand.
    start: Vec<String>,
    /// The id and the words of each flag that was typed and still applies.
    flags: Vec<(String, Vec<String>)>,
}

impl Resume {
    pub fn new(program: &Command, matches: &ArgMatches) -> Self {
        let mut resume = Self { start: vec![program.get_name().to_owned()], flags: Vec::new() };
        if let Some((name, matches)) = matches.subcommand()
            && let Some(subcommand) = program.find_subcommand(name)
        {
            resume.start.push(name.to_owned());
            for flag in subcommand.get_arguments() {
                let id = flag.get_id().as_str();
                if matches.value_source(id) == Some(ValueSource::CommandLine)
                    && !SPENT.contains(&id)
                {
                    resume.flags.push((id.to_owned(), words(flag, matches)));
                }
            }
        }
        resume
    }

    /// The command that runs `file` for the generations that are `left`.
    pub fn command(&self, file: &Path, left: u64) -> String {
        let has = |wanted: &str| self.flags.iter().any(|(id, _)| id == wanted);
        // In place, `--to` is refused beside the flags that would act again on each repeat.
        let keeps_to = has("to") && !["shift", "orient", "until_stable"].into_iter().any(has);
        let (file, mut words) = (file.to_string_lossy(), self.start.clone());
        words.push(if file.starts_with('-') { format!("./{file}") } else { file.into() });
        if !keeps_to {
            words.extend(["-g".to_owned(), left.to_string()]);
        }
        let flags = self.flags.iter().filter(|(id, _)| keeps_to || id != "to");
        words.extend(flags.flat_map(|(_, words)| words).cloned());
        for_shell(&words)
    }
}

fn words(flag: &Arg, matches: &ArgMatches) -> Vec<String> {
    let long = format!("--{}", flag.get_long().unwrap_or_default());
    let value = matches.get_raw(flag.get_id().as_str()).and_then(|mut values| values.next());
    match value.filter(|_| flag.get_action().takes_values()).map(|value| value.to_string_lossy()) {
        Some(value) if value.starts_with('-') && value != "-" => vec![format!("{long}={value}")],
        Some(value) => vec![flag.get_short().map_or(long, |c| format!("-{c}")), value.into()],
        None => vec![long],
    }
}

pub fn for_shell(words: &[String]) -> String {
    // Only a NUL cannot be quoted, and no argument of a process holds one.
    shlex::try_join(words.iter().map(String::as_str)).unwrap_or_default()
}
