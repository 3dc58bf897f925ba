//! `lifebits bench`: how fast this CPU steps boards of each size.

mod args;
pub mod check;
mod limit;
mod measure;
mod plot;
pub mod soups;
mod states;
mod table;

use anyhow::{Context, Result};
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use lifebits::Stepper;

use crate::console::{describe, usage, warn};
use crate::destination::Destination;
pub use args::{Args, Setup};
use measure::measure;
use soups::{Soups, Subject};
use states::StateSoup;
use table::{Row, Table};

pub fn main(args: &Args) -> Result<()> {
    if args.count.is_some() && args.setups()?.iter().any(|setup| setup.rule.states() > 2) {
        return Err(usage("a batch has two states, so --count cannot go with Generations"));
    }
    let limit = args.memory_limit();
    time_rows(args, None, |_, setup @ Setup { rule, backend, size, threads }| {
        let stepper =
            Stepper::new(rule.rule(), args.edges).with_backend(backend).with_threads(threads);
        Ok(match rule.states() {
            2 => Box::new(Soups::new(size, args.count, stepper, limit)?),
            _ => Box::new(StateSoup::new(setup, stepper, limit)?),
        })
    })
}

/// Prints the rows for what `make` gives for each of [`Args::setups`] and its index. So many `ranks`
/// of MPI may share it.
pub fn time_rows<'a>(
    args: &Args,
    ranks: Option<usize>,
    mut make: impl FnMut(usize, Setup) -> Result<Box<dyn Subject + 'a>>,
) -> Result<()> {
    if let Some(size) = args.size.iter().find(|size| size.cells() == 0.0) {
        return Err(usage(format_args!("a {size} board has no cells to time")));
    }
    let (setups, mut table) = (args.setups()?, Table::new(args, ranks));
    let cannot_plot =
        || format!("cannot write {}", args.plot.clone().unwrap_or_default().display());
    let plot = args.plot.as_deref().map(Destination::open).transpose().with_context(cannot_plot)?;
    table.print_heading()?;
    let style =
        ProgressStyle::with_template("{bar:24.cyan/blue} timing {msg}")?.progress_chars("━╸─");
    let progress = ProgressBar::new(setups.len() as u64)
        .with_style(style)
        .with_finish(ProgressFinish::AndClear);
    for (index, setup @ Setup { size, .. }) in setups.into_iter().enumerate() {
        progress.set_message(size.to_string());
        match make(index, setup) {
            Ok(mut subject) => {
                let cells = size.cells() * args.count.unwrap_or(1) as f64;
                for &generations in &args.generations {
                    subject.check(generations)?;
                    let speeds = measure(&mut *subject, cells, generations)?;
                    let threads = subject.threads_for(generations);
                    progress.suspend(|| table.add(Row { setup, generations, threads, speeds }))?;
                }
            }
            Err(error) if args.size.is_empty() => {
                progress.suspend(|| warn(format_args!("left out {size}: {}", describe(&error))));
            }
            Err(error) => return Err(error),
        }
        progress.inc(1);
    }
    if let Some(plot) = plot {
        let svg = plot::draw(&table.cpu, &table.rows)?;
        plot.write(0, |out| Ok(out.write_all(svg.as_bytes())?)).with_context(cannot_plot)?;
    }
    Ok(())
}
