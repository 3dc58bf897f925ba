//! The progress bar, which shows only on a terminal, and only once a run has taken a moment.

use std::io::{self, IsTerminal};
use std::time::{Duration, Instant};

use indicatif::{FormattedDuration, HumanCount, ProgressBar, ProgressFinish, ProgressStyle};

use crate::units::{Size, gcups};

pub const REDRAW_INTERVAL: Duration = Duration::from_millis(250);

pub struct Progress {
    bar: Option<ProgressBar>,
    size: Option<Size>,
    first: u64,
    /// The time of the last redraw.
    drawn: Instant,
}

/// A bar with a message beside it, if standard error is a terminal.
pub fn bar(length: u64) -> Option<ProgressBar> {
    io::stderr().is_terminal().then(|| {
        let style = ProgressStyle::with_template("{wide_bar:.cyan/blue} {percent:>3}%  {msg}");
        ProgressBar::new(length)
            .with_style(style.expect("the template is valid").progress_chars("━╸─"))
            .with_finish(ProgressFinish::AndClear)
    })
}

impl Progress {
    pub fn new(size: Option<Size>, first: u64, last: u64) -> Self {
        Self { bar: bar(last - first), size, first, drawn: Instant::now() }
    }

    pub fn update(&mut self, generation: u64) {
        let is_due = |_: &&ProgressBar| self.drawn.elapsed() >= REDRAW_INTERVAL;
        let Some(bar) = self.bar.as_ref().filter(is_due) else { return };
        self.drawn = Instant::now();
        bar.set_position(generation - self.first);
        let rate = bar.per_sec();
        let speed = match self.size {
            Some(size) => format!("{:.0} Gcups", rate * gcups(size, 1, Duration::from_secs(1))),
            None => format!("{} gen/s", HumanCount(rate as u64)),
        };
        let (count, left) = (HumanCount(generation), FormattedDuration(bar.eta()));
        bar.set_message(format!("generation {count}  {speed}  {left} left"));
    }

    /// Takes the bar off the screen while `print` runs.
    pub fn suspend(&self, print: impl FnOnce()) {
        match &self.bar {
            Some(bar) => bar.suspend(print),
            None => print(),
        }
    }

    pub fn clear(&mut self) {
        self.bar = None;
    }
}
