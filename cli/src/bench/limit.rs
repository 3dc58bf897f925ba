//! What the machine could do at best: the rule's gates alone, and one pass over the cells' memory.

use std::thread;

use anyhow::{Context, Result};
use lifebits::Stepper;

/// The rounds of gates that count as one repetition, so that a call's own cost does not show.
const ROUNDS: usize = 2048;

/// Runs the circuit on each of `threads`, and returns the cell updates that this stands for.
pub fn run_gates(stepper: &Stepper, threads: usize, times: u64) -> Result<f64> {
    on_threads(0..threads, |_| (0..times).map(|_| stepper.run_gates(ROUNDS) as f64).sum())
}

/// Reads and rewrites every word, so many `times`. Each of `threads` keeps to its own part.
pub fn pass_over(words: &mut [u64], stepper: &Stepper, threads: usize, times: u64) -> Result<()> {
    let pass = |part: &mut [u64]| {
        (0..times).for_each(|_| stepper.pass_over(part));
        0.0
    };
    on_threads(words.chunks_mut(words.len().div_ceil(threads)), pass).map(drop)
}

/// The sum of `work` on each part. The first stays on this thread, and so in its caches.
fn on_threads<T: Send>(
    mut parts: impl Iterator<Item = T>,
    work: impl Fn(T) -> f64 + Copy + Send,
) -> Result<f64> {
    thread::scope(|scope| {
        let first = parts.next();
        let start = |part| thread::Builder::new().spawn_scoped(scope, move || work(part));
        let others: Vec<_> =
            parts.map(start).collect::<Result<_, _>>().context("cannot start a thread")?;
        let here = first.map_or(0.0, work);
        Ok(others.into_iter().map(|it| it.join().expect("it does not panic")).sum::<f64>() + here)
    })
}
