//! `lifebits bench`: how fast this CPU steps boards of each size.

mod args;
pub mod check;
mod limit;
mod measure;
pub mod soups;
mod table;

use std::iter::repeat;

use anyhow::Result;
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use lifebits::Stepper;

use crate::console::{describe, usage, warn};
use crate::units::Size;
pub use args::Args;
use measure::measure;
use soups::{Soups, Subject};
use table::{Row, Table};

pub fn main(args: &Args) -> Result<()> {
    let stepper = Stepper::new(args.rule, args.edges).with_backend(args.engine.backend()?);
    let limit = args.memory_limit();
    time_rows(args, None, |size, threads| {
        Soups::new(size, args.count, stepper.clone().with_threads(threads), limit)
    })
}

/// Prints the rows for what `make` gives for each size and number of threads. So many `ranks` of
/// MPI may share it.
pub fn time_rows<S: Subject>(
    args: &Args,
    ranks: Option<usize>,
    mut make: impl FnMut(Size, usize) -> Result<S>,
) -> Result<()> {
    if let Some(size) = args.size.iter().find(|size| size.cells() == 0.0) {
        return Err(usage(format_args!("a {size} board has no cells to time")));
    }
    let (table, sizes) = (Table::new(args, args.engine.backend()?, ranks), args.sizes());
    table.print_heading()?;
    let style =
        ProgressStyle::with_template("{bar:24.cyan/blue} timing {msg}")?.progress_chars("━╸─");
    let progress = ProgressBar::new((sizes.len() * args.threads.len()) as u64)
        .with_style(style)
        .with_finish(ProgressFinish::AndClear);
    for (size, &threads) in sizes.iter().flat_map(|&size| repeat(size).zip(&args.threads)) {
        progress.set_message(size.to_string());
        match make(size, threads) {
            Ok(mut subject) => {
                let cells = size.cells() * args.count.unwrap_or(1) as f64;
                for &generations in args.generations() {
                    subject.check(generations)?;
                    let speeds = measure(&mut subject, cells, generations)?;
                    let threads = subject.threads_for(generations);
                    let row = Row { size, generations, threads, speeds };
                    progress.suspend(|| table.print_row(&row))?;
                }
            }
            Err(error) if args.size.is_empty() => {
                progress.suspend(|| warn(format_args!("left out {size}: {}", describe(&error))));
            }
            Err(error) => return Err(error),
        }
        progress.inc(1);
    }
    Ok(())
}
