//! `lifebits census`: run random soups, and count the objects that they leave.

mod args;
mod patterns;
mod store;
pub mod table;
mod text;

use std::cell::RefCell;
use std::io::{self, BufWriter, IsTerminal, Write};
use std::path::Path;
use std::process::ExitCode;
use std::time::{Duration, Instant};

use anyhow::Result;
use indicatif::{FormattedDuration, HumanCount, ProgressBar};
use lifebits::census::{Census, Outcome, Report, Search};

use crate::console::{describe, is_closed_pipe, note, warn};
use crate::destination::Destination;
use crate::job::progress;
use crate::memory::{Headroom, Limit};
use crate::signals;
use crate::units::plural;
pub use args::Args;
use store::Store;

pub fn main(args: &Args) -> Result<ExitCode> {
    let limit = Limit::new(args.max_memory);
    let (search, soups) = args.search(limit)?;
    signals::install();
    let mut earlier = search.report(args.first);
    let store = args.output.as_deref().map(|path| Store::open(path, &mut earlier)).transpose()?;
    if earlier.census.soups > soups {
        let kept = plural(earlier.census.soups, "soup");
        note(format_args!("the file already has {kept}, not just {soups}; the census is of all"));
    }
    signals::defer(true);
    // The file is there from the start, and so belongs to this search.
    store.iter().filter(|it| it.file().is_some()).try_for_each(|store| store.save(&earlier))?;
    let (report, searched) = run(args, (&search, soups), &earlier, store.as_ref());
    let (searched, done) = (searched.map_err(|error| limit.explain(error)), report.census.soups);
    if searched.is_err() && done == earlier.census.soups && signals::exit_status().is_none() {
        return searched.map(|()| ExitCode::SUCCESS);
    }

    let saved = store.as_ref().map_or(Ok(()), |store| store.save(&report));
    let mut kept =
        store.as_ref().and_then(Store::file).filter(|_| saved.is_ok()).map(Path::to_owned);
    let stdout = Destination::open(Path::new("-"))?;
    // Ctrl-C reaches the whole pipeline, so even a write that succeeds may have no reader.
    let is_piped =
        (stdout.is_pipe() && !args.each) || store.is_some_and(|it| it.destination.is_pipe());
    if kept.is_none() && (saved.is_err() || (is_piped && signals::exit_status().is_some())) {
        kept = store::rescue(&report);
    }
    let printed = stdout.write(1, |out| match args.output.as_deref() {
        path if args.each || path == Some(Path::new("-")) => Ok(()),
        _ if args.json => store::write_json(out, &report),
        _ => Ok(writeln!(out, "{}", text::summary(&report))?),
    });
    let status = signals::exit_status();
    if kept.is_none()
        && printed.as_ref().is_err_and(|error| status.is_some() || !is_closed_pipe(error))
    {
        kept = store::rescue(&report);
    }

    let result = saved.and(searched).and(printed);
    let has_lost_its_reader = result.as_ref().is_err_and(is_closed_pipe);
    if done < soups && (status.is_some() || !has_lost_its_reader) {
        let skipped = if kept.is_some() { 0 } else { done };
        note(format_args!("stopped after {}; to carry on:", plural(done, "soup")));
        note(format_args!(
            "  {}",
            args.command(args.first + skipped, soups - skipped, kept.as_deref())
        ));
    }
    match status {
        Some(status) if has_lost_its_reader || (result.is_ok() && done < soups) => {
            Ok(status.into())
        }
        _ => result.map(|()| ExitCode::SUCCESS),
    }
}

/// Runs those of the soups that an earlier report lacks. Being stopped by a signal is no error.
fn run(
    args: &Args,
    (search, soups): (&Search, u64),
    earlier: &Report,
    store: Option<&Store>,
) -> (Report, Result<()>) {
    let (mut census, resumed, started) =
        (earlier.census.clone(), earlier.census.soups, Instant::now());
    // A bar would tear the lines that share its screen.
    let bar = progress::bar(soups).filter(|_| !(args.each && io::stdout().is_terminal()));
    let (output, mut saved) = (RefCell::new(BufWriter::new(io::stdout())), started);
    let mut each = |outcome: Outcome| {
        if args.each {
            _ = writeln!(output.borrow_mut(), "{}", text::outcome_as_json(&outcome));
        }
    };
    let mut go_on = |census: &Census| {
        bar.iter().for_each(|bar| show_progress(bar, resumed, census.soups, started.elapsed()));
        if let Some(store) = store.filter(|store| store.file().is_some())
            && (signals::take_save_request() || saved.elapsed() >= Search::SAVE_INTERVAL)
        {
            // The next one may find room.
            store
                .save(&earlier.with(census, started.elapsed()))
                .unwrap_or_else(|it| warn(describe(&it)));
            saved = Instant::now();
        }
        output.borrow_mut().flush().is_ok() && signals::exit_status().is_none()
    };
    let searched = Headroom::new().and_then(|_headroom| {
        let left = args.first + resumed.min(soups)..args.first + soups;
        match search.run_while(left, &mut census, &mut each, &mut go_on) {
            // What could not be written is still in the buffer, and so fails again here.
            Ok(()) | Err(lifebits::Error::Interrupted) => Ok(output.borrow_mut().flush()?),
            Err(error) => Err(error.into()),
        }
    });
    (earlier.with(&census, started.elapsed()), searched)
}

/// This run began with `resumed` soups done.
fn show_progress(bar: &ProgressBar, resumed: u64, done: u64, time: Duration) {
    if done > resumed && done != bar.position() {
        let rate = (done - resumed) as f64 / time.as_secs_f64();
        let left = bar.length().unwrap_or(done).saturating_sub(done);
        let left = FormattedDuration(Duration::from_secs((left as f64 / rate) as u64));
        bar.set_position(done);
        bar.set_message(format!(
            "{} soups  {} soups/s  {left} left",
            HumanCount(done),
            HumanCount(rate as u64)
        ));
    }
}
