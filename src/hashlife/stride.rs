//! How far to jump next.
//!
//! One jump could cover any count, but it would leave no whole generation to stop at, and no chance
//! to change engine. Short jumps waste work instead, on the notes of the levels that are too high
//! for them. So the stride grows for as long as notes are a fair share of the work.

use super::jump::Work;

const FIRST: u64 = 64;
const LONGEST: u64 = 1 << 62;
/// So little work that it does not matter whether it is wasted.
const SMALL_WORK: u64 = 1 << 12;
/// How often memory may run out, each time with a shorter stride to follow, before it is an error.
const MOST_SHORTAGES: u32 = 32;

#[derive(Clone, Copy)]
pub struct Stride {
    generations: u64,
    /// The work done before the present jump, which may have been paused since.
    before: Work,
    /// The work of the dearest of the last few jumps.
    recent: u64,
    shortages: u32,
}

impl Stride {
    pub fn new() -> Stride {
        Stride { generations: FIRST, before: Work::default(), recent: 0, shortages: 0 }
    }

    pub fn generations(&self) -> u64 {
        self.generations
    }

    /// Whether a jump of this length is worth more work, in a store of so many `bytes`.
    ///
    /// A long one is given up for a shorter one if the pattern has turned less regular on the way.
    /// Its results stay, so little is lost. A single generation is given up only once it has found
    /// many times the results that the store holds: it is then losing them as fast as it finds them.
    pub fn goes_on(&self, generations: u64, work: Work, bytes: usize) -> bool {
        const BYTES_PER_RESULT: u64 = 64;
        let usual = if generations == 1 { bytes as u64 / BYTES_PER_RESULT } else { self.recent };
        work.all - self.before.all < 8 * (usual + SMALL_WORK)
    }

    pub fn after_success(&mut self, generations: u64, work: Work) {
        let (all, notes) = (work.all - self.before.all, work.notes - self.before.notes);
        (self.before, self.recent) = (work, all.max(self.recent / 2));
        if generations == self.generations {
            let doublings = match () {
                _ if all < SMALL_WORK || notes > all / 4 => 2,
                _ if notes > all / 64 => 1,
                _ => 0,
            };
            self.generations = generations.saturating_mul(1 << doublings).min(LONGEST);
        }
    }

    /// Shortens the stride after a jump of this length was given up, if there is a shorter one.
    pub fn shorten(&mut self, generations: u64, work: Work) -> bool {
        (self.before, self.recent) = (work, self.recent / 2);
        self.generations = (generations.next_power_of_two() / 8).max(1);
        generations > 1
    }

    /// Like [`shorten`](Stride::shorten), after memory ran out. It gives up in the end, since a
    /// pattern that grows slowly could otherwise crawl along just under the limit for ever.
    pub fn shorten_for_memory(&mut self, generations: u64, work: Work) -> bool {
        self.shortages = (self.shortages + 1) % MOST_SHORTAGES;
        self.shorten(generations, work) && self.shortages != 0
    }
}
