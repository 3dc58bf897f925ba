//! `lifebits census`: run random soups, and count the objects that they leave.

pub mod table;

use std::cell::{Cell, RefCell};
use std::io::{self, BufWriter, IsTerminal, Write};
use std::process::ExitCode;
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use indicatif::{FormattedDuration, HumanCount, ProgressBar};
use lifebits::census::{Census, Search, Soup, Symmetry};
use lifebits::{Rule, format};
use serde_json::{Value, json};

use crate::console::{note, printable, usage};
use crate::job::progress;
use crate::job::report::line;
use crate::job::resume::for_shell;
use crate::signals;
use crate::units::{parse_count, plural};

const EXAMPLES: &str = "\
Examples:
  lifebits census --soups 1e5                     Count what 100,000 soups leave
  lifebits census --soups 1e9 --prefix mine_ --symmetry D8_1
                                                  Ctrl-C prints the census so far
  lifebits census --soups 1000 --rule B36/S23 --each
  lifebits view --census-seed k_lifebits7800      Watch one of the soups";

/// The unresolved seeds that the table shows. `--json` has them all.
const SHOWN_UNRESOLVED: usize = 10;

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
#[group(skip)]
pub struct Args {
    /// How many soups to run
    #[arg(long, value_name = "N", value_parser = parse_count, allow_negative_numbers = true)]
    soups: u64,

    /// A soup's seed is this text and its index, as in apgsearch
    #[arg(long, value_name = "TEXT", default_value = Search::PREFIX)]
    prefix: String,

    /// The index of the first soup
    #[arg(long, value_name = "INDEX", default_value = "0", value_parser = parse_count)]
    #[arg(allow_negative_numbers = true)]
    first: u64,

    /// One of apgsearch's 16, such as C1, C2_4, D2_+1, D4_x1 or D8_1
    #[arg(long, value_name = "NAME", default_value = "C1")]
    symmetry: Symmetry,

    /// Any rule that the plane runs, such as B36/S23 or B2-a/S12
    #[arg(long, default_value = "B3/S23", value_parser = parse_rule)]
    rule: Rule,

    /// The most threads; the results do not depend on it [default: one per core]
    #[arg(long, value_name = "N")]
    threads: Option<usize>,

    /// Print the census as one JSON object
    #[arg(long)]
    json: bool,

    /// Print a line of JSON for each soup, in place of the census
    #[arg(long)]
    each: bool,
}

fn parse_rule(text: &str) -> Result<Rule, String> {
    match format::parse_rule(text).map_err(|error| error.to_string())? {
        (rule, None) => Ok(rule),
        (_, Some(grid)) => Err(format!("soups run on the unbounded plane, so leave out `{grid}`")),
    }
}

pub fn main(args: &Args) -> Result<ExitCode> {
    let end = args
        .first
        .checked_add(args.soups)
        .context("--first and --soups add up to more than 64 bits");
    let end = end.map_err(usage)?;
    let search = Search::new().with_rule(args.rule).with_symmetry(args.symmetry);
    let search = search.with_prefix(&args.prefix).with_threads(args.threads.unwrap_or(0));
    signals::install();
    signals::defer(true);

    let (mut census, done, started) = (Census::default(), Cell::new(0), Instant::now());
    // A bar would tear the lines that share its screen.
    let bar = progress::bar(args.soups).filter(|_| !(args.each && io::stdout().is_terminal()));
    let (output, mut written) = (RefCell::new(BufWriter::new(io::stdout())), Ok(()));
    let mut each = |soup: Soup| {
        done.set(done.get() + 1);
        match args.each {
            true => _ = writeln!(output.borrow_mut(), "{}", soup_as_json(&soup)),
            false => census.add(soup),
        }
    };
    search.run_while(args.first..end, &mut each, &mut || {
        bar.iter().for_each(|bar| show_progress(bar, done.get(), args.soups, started.elapsed()));
        // What could not be written is still in the buffer, and so fails again here.
        written = output.borrow_mut().flush();
        written.is_ok() && signals::exit_status().is_none()
    })?;
    let (time, done, mut output) = (started.elapsed(), done.get(), output.into_inner());
    drop(bar);
    written?;

    if !args.each {
        let text = if args.json {
            as_json(&census, time)
        } else {
            as_lines(&census, args, time).join("\n")
        };
        writeln!(output, "{text}")?;
    }
    output.flush()?;
    let Some(status) = signals::exit_status().filter(|_| done < args.soups) else {
        return Ok(ExitCode::SUCCESS);
    };
    note(format_args!("stopped after {}; to carry on:", plural(done, "soup")));
    note(format_args!("  {}", command_after(args, done)));
    Ok(status.into())
}

fn show_progress(bar: &ProgressBar, done: u64, soups: u64, time: Duration) {
    if done > 0 && time >= progress::REDRAW_INTERVAL {
        let rate = done as f64 / time.as_secs_f64();
        let left = FormattedDuration(Duration::from_secs(((soups - done) as f64 / rate) as u64));
        bar.set_position(done);
        bar.set_message(format!(
            "{} soups  {} soups/s  {left} left",
            HumanCount(done),
            HumanCount(rate as u64)
        ));
    }
}

/// The command that runs the soups that are left.
fn command_after(args: &Args, done: u64) -> String {
    let mut words = vec!["lifebits".to_owned(), "census".to_owned()];
    let mut flag = |name: &str, value: String| match value.starts_with('-') {
        true => words.push(format!("--{name}={value}")),
        false => words.extend([format!("--{name}"), value]),
    };
    flag("soups", (args.soups - done).to_string());
    flag("first", (args.first + done).to_string());
    flag("prefix", args.prefix.clone());
    flag("symmetry", args.symmetry.to_string());
    flag("rule", args.rule.to_string());
    args.threads.iter().for_each(|threads| flag("threads", threads.to_string()));
    words.extend(args.json.then(|| "--json".to_owned()));
    words.extend(args.each.then(|| "--each".to_owned()));
    for_shell(&words)
}

fn soup_as_json(Soup { seed, objects, .. }: &Soup) -> String {
    let objects = objects.as_ref().map_or(Value::Null, table::as_json);
    format!(r#"{{"seed":{},"objects":{objects}}}"#, Value::from(&seed[..]))
}

fn as_json(census: &Census, time: Duration) -> String {
    let samples = census.samples.iter().map(|(code, seeds)| (code.to_string(), json!(seeds)));
    let object = json!({
        "soups": census.soups,
        "objects": table::as_json(&census.objects),
        "samples": Value::from_iter(samples),
        "unresolved": census.unresolved,
        "seconds": time.as_secs_f64(),
    });
    object.to_string()
}

fn as_lines(census: &Census, args: &Args, time: Duration) -> Vec<String> {
    let Census { soups, objects, samples, unresolved, .. } = census;
    let rate = *soups as f64 / time.as_secs_f64();
    let mut lines = vec![
        line("soups", format!("{soups} of {}, {}", args.rule, args.symmetry)),
        line("time", format!("{time:.1?}, {rate:.0} soups a second")),
        line("objects", objects.values().sum::<u64>()),
    ];
    if !unresolved.is_empty() {
        let shown = printable(&unresolved[..unresolved.len().min(SHOWN_UNRESOLVED)].join(" "));
        let more = if unresolved.len() > SHOWN_UNRESOLVED { " ... (--json has all)" } else { "" };
        lines.push(line("unresolved", format!("{}: {shown}{more}", unresolved.len())));
    }
    if !objects.is_empty() {
        lines.push(String::new());
        lines.extend(table::lines(objects, args.rule, Some(samples)));
    }
    lines
}
