//! Timing some work beside its yardstick. The two take turns, and the best round of each counts.

use std::time::{Duration, Instant};

pub struct Bench {
    pub is_timed: bool,
    filter: String,
}

impl Bench {
    pub fn from_args() -> Bench {
        let (flags, words): (Vec<_>, Vec<_>) =
            std::env::args().skip(1).partition(|it| it.starts_with('-'));
        Bench { is_timed: flags.contains(&"--bench".into()), filter: words.join(" ") }
    }

    /// `count` when timing, and otherwise a hundredth of it.
    pub fn scaled(&self, count: usize) -> usize {
        if self.is_timed { count } else { count / 100 }
    }

    pub fn wants(&self, name: String) -> Option<String> {
        name.contains(&self.filter).then_some(name)
    }

    /// The best seconds of `work(true)` and of `work(false)`, its yardstick.
    pub fn race(&self, mut work: impl FnMut(bool)) -> [f64; 2] {
        let (start, mut best) = (Instant::now(), [f64::INFINITY; 2]);
        for round in 1.. {
            for (best, is_ours) in best.iter_mut().zip([true, false]) {
                let start = Instant::now();
                work(is_ours);
                *best = best.min(start.elapsed().as_secs_f64());
            }
            if !self.is_timed || round >= 10 && start.elapsed() > Duration::from_millis(300) {
                break;
            }
        }
        best
    }
}

pub fn report(name: &str, [ours, plain]: [f64; 2], yardstick: &str) {
    println!("{name:<42}{:>12.2} µs {:>6.2} times {yardstick}", ours * 1e6, ours / plain);
}
