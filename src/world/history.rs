//! The populations that a world has gone through, and whether they have become periodic.
//!
//! It looks for a period now and then, in a window of the latest generations. A *sample* of them
//! that has no period rules out every window that holds it. So the generations between samples need
//! not be counted. They are a *gap*, which is filled in only if the sample after it has a period.

use core::ops::Range;

use alloc::vec::Vec;

use crate::error::Error;
use crate::memory::reserve;

/// The bounds of the window: the generations for which a population must have been periodic.
const SHORTEST_WINDOW: u64 = 300;
const LONGEST_WINDOW: u64 = 1 << 16;
/// A period that began two windows ago has been found by an earlier look.
const KEPT: usize = 2 * LONGEST_WINDOW as usize;

const LONGEST_PERIOD: usize = 1024;

/// The generations in a sample. They are enough to rule out the longest period.
const SAMPLE: u64 = 1200;
/// A shorter window is counted whole.
const SHORTEST_SAMPLED: u64 = 4096;
/// The most generations that are asked to be counted at a time.
const MOST_COUNTED: u64 = 6 << 10;

/// How the population of a world has become periodic. It is what
/// [`World::step_until_stable`](crate::World::step_until_stable) finds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Stable {
    /// The first generation from which the population has been periodic.
    pub generation: u64,
    /// The period of the population, which may be less than that of the cells: a blinker has 1.
    pub period: u64,
}

/// The generations that a step has done, and whether it ended well.
type Done = (u64, Result<(), Error>);

/// What a history needs next.
pub enum Need {
    /// Up to this many more generations, with their populations.
    Count(u64),
    /// Up to this many more generations, which need not be counted.
    Leap(u64),
    /// The populations of its gap.
    Replay,
}

pub struct History {
    /// The latest ones, up to the present generation. Only their low 64 bits are kept.
    populations: Vec<u64>,
    /// The generations since the first population that it was given.
    age: u64,
    /// The age at which to look for a period next. It depends on nothing but the ages before, so
    /// that the answer does not depend on the engine or on the length of calls.
    next_look: u64,
    /// The window, until a quarter of the age is more.
    first_window: u64,
    /// Up to this age it can do without populations.
    leap_end: u64,
    /// The ages after which a population is missing.
    gap: Range<u64>,
    /// What the last look has found.
    found: Option<Stable>,
}

impl History {
    /// For a world of this population, whose longer side has `extent` cells.
    pub fn new(population: u64, extent: u64) -> Result<History, Error> {
        // A glider takes 4 generations for each cell, and no proof is worth trying until it hits.
        let first_window = extent.saturating_mul(4).clamp(SHORTEST_WINDOW, LONGEST_WINDOW);
        let next_look = first_window.next_multiple_of(6);
        let leap_end = if first_window < SHORTEST_SAMPLED { 0 } else { next_look - SAMPLE };
        let (mut populations, gap) = (Vec::new(), 0..0);
        reserve(&mut populations, 1)?;
        populations.push(population);
        Ok(History { populations, age: 0, next_look, first_window, leap_end, gap, found: None })
    }

    /// It must have had its [`look`](History::look). From one look to the next lies a multiple of
    /// 6 generations, which suits tiles.
    pub fn need(&self) -> Need {
        match self.age {
            age if age < self.leap_end => Need::Leap(self.leap_end - age),
            age if age < self.next_look => Need::Count((self.next_look - age).min(MOST_COUNTED)),
            _ => Need::Replay,
        }
    }

    pub fn has_gap(&self) -> bool {
        !self.gap.is_empty()
    }

    /// Must come before a leap. If it `could_be_filled` there is a gap, and otherwise no leap.
    pub fn begin_gap(&mut self, could_be_filled: bool) {
        self.leap_end = if could_be_filled { self.leap_end } else { self.age };
        self.gap = self.age..self.leap_end;
    }

    /// Has `step` do up to this many more generations, and gives it a place for the population of
    /// each. It must return how many it did, and that is passed on.
    pub fn extend(&mut self, generations: u64, step: impl FnOnce(&mut [u64]) -> Done) -> Done {
        if self.populations.len() > KEPT + KEPT / 2 {
            self.populations.drain(..self.populations.len() - KEPT);
        }
        if let Err(error) = reserve(&mut self.populations, generations as usize) {
            return (0, Err(error));
        }
        let len = self.populations.len();
        self.populations.resize(len + generations as usize, 0);
        let (done, result) = step(&mut self.populations[len..]);
        self.populations.truncate(len + done as usize);
        self.age += done;
        (done, result)
    }

    /// Has `step` count the first generations of the gap, as for [`extend`](History::extend).
    pub fn fill_gap(&mut self, step: impl FnOnce(&mut [u64]) -> Done) -> Result<(), Error> {
        let first = self.populations.len() - (self.age - self.gap.start) as usize;
        let count = (self.gap.end - self.gap.start) as usize;
        let (done, result) = step(&mut self.populations[first..][..count]);
        self.gap.start += done;
        result
    }

    pub fn age(&self) -> u64 {
        self.age
    }

    /// If it is time, looks for a period in the window that ends at the `present` generation. One
    /// that is found is found again, until the caller [passes](History::pass_look) this look.
    pub fn look(&mut self, present: u64) -> Option<Stable> {
        if self.age < self.next_look {
            return None;
        }
        let window = self.window_at(self.age);
        if window >= SHORTEST_SAMPLED && self.period_of_latest(SAMPLE, LONGEST_PERIOD).is_none() {
            while self.next_look - self.window_at(self.next_look) <= self.age - SAMPLE {
                self.pass_look();
            }
            (self.leap_end, self.gap, self.found) = (self.next_look - SAMPLE, 0..0, None);
        } else if !self.has_gap() {
            self.found = self.periodic_part(present);
            if self.found.is_none() {
                self.pass_look();
            }
        }
        self.found
    }

    pub fn found(&self) -> Option<Stable> {
        self.found
    }

    /// How the population has been periodic throughout the window, if it has. There must be no gap.
    pub fn periodic_part(&self, present: u64) -> Option<Stable> {
        let window = self.window_at(self.age);
        let period = self.period_of_latest(window, LONGEST_PERIOD.min(window as usize / 3))?;
        let all = self.populations.iter().rev();
        let pairs = all.clone().zip(all.skip(period));
        let periodic = period + pairs.take_while(|(later, earlier)| later == earlier).count();
        let stable = Stable { generation: present - (periodic as u64 - 1), period: period as u64 };
        if periodic >= KEPT { self.found.or(Some(stable)) } else { Some(stable) }
    }

    /// The populations of this many generations, up to the present one.
    pub fn latest(&self, generations: u64) -> &[u64] {
        &self.populations[self.populations.len() - generations as usize..]
    }

    fn window_at(&self, age: u64) -> u64 {
        (age / 4).clamp(self.first_window, LONGEST_WINDOW)
    }

    pub fn pass_look(&mut self) {
        self.next_look += (self.window_at(self.next_look) / 8).next_multiple_of(6);
    }

    /// The least period of the populations of the latest generations, up to `longest`.
    fn period_of_latest(&self, generations: u64, longest: usize) -> Option<usize> {
        let latest = self.latest(generations);
        (1..=longest).find(|&period| {
            latest[period] == latest[0] && latest[period..] == latest[..latest.len() - period]
        })
    }
}
