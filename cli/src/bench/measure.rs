//! Timing one row: the calls, in turns with the two limits, so that all meet the same machine.

use std::time::{Duration, Instant};

use anyhow::Result;

use super::limit;
use super::soups::Subject;

const TIME_PER_ROW: Duration = Duration::from_secs(1);
/// Work is timed in runs at least this long, so that the clock's own cost does not show.
const SHORTEST_SAMPLE: Duration = Duration::from_millis(5);
/// Other work on the machine can spoil any one sample, and a spoiled limit would flatter the calls.
const FEWEST_SAMPLES: usize = 3;

/// The speeds are in Gcups.
#[derive(Default)]
pub struct Speeds {
    pub best: f64,
    pub median: f64,
    /// The lower of the two limits, and its name.
    pub limit: Option<(f64, &'static str)>,
    /// Of the calls, and as many of each limit.
    pub samples: usize,
}

/// Times calls of so many `generations` on a subject of so many `cells`.
pub fn measure(subject: &mut dyn Subject, cells: f64, generations: u64) -> Result<Speeds> {
    let (updates, threads) = (cells * generations as f64, subject.threads_for(generations));
    let [mut calls, mut gates, mut passes] = [(); 3].map(|()| Samples::new());
    let start = Instant::now();
    while calls.gcups.len() < FEWEST_SAMPLES || start.elapsed() < TIME_PER_ROW {
        calls.take(|times| {
            (0..times).try_for_each(|_| subject.step(generations))?;
            Ok(updates * times as f64)
        })?;
        if let Some((stepper, words)) = subject.stepper_and_words() {
            gates.take(|times| limit::run_gates(stepper, threads, times))?;
            passes.take(|times| {
                limit::pass_over(words, stepper, threads, times)?;
                Ok(updates * times as f64)
            })?;
        }
    }
    let lower =
        |(gates, memory)| if gates <= memory { (gates, "gates") } else { (memory, "memory") };
    let last = calls.gcups.len() - 1;
    Ok(Speeds {
        best: calls.gcups[last],
        median: calls.gcups[last / 2],
        limit: gates.best().zip(passes.best()).map(lower),
        samples: calls.gcups.len(),
    })
}

struct Samples {
    /// How often the work is repeated in a sample.
    times: u64,
    /// Slowest first.
    gcups: Vec<f64>,
}

impl Samples {
    fn new() -> Self {
        Self { times: 1, gcups: Vec::new() }
    }

    /// Adds a sample. `work` repeats itself so many times, and returns the cell updates made.
    fn take(&mut self, mut work: impl FnMut(u64) -> Result<f64>) -> Result<()> {
        loop {
            let start = Instant::now();
            let (updates, time) = (work(self.times)?, start.elapsed());
            if time >= SHORTEST_SAMPLE {
                let gcups = updates / time.as_secs_f64() / 1e9;
                self.gcups.insert(self.gcups.partition_point(|&it| it < gcups), gcups);
                return Ok(());
            }
            self.times *= 2;
        }
    }

    fn best(&self) -> Option<f64> {
        self.gcups.last().copied()
    }
}
