//! Guessing when a plane that advances in short visits has settled.
//!
//! A visit of [`REACH`] generations shows by itself that nothing changes. Shorter ones cannot,
//! since a blinker changes in them. So they keep a checksum of the cells, and when an earlier value
//! comes round again, the plane tries a long visit without keeping its result.

use super::store::Store;
use crate::kernel::lanes::tile::{REACH, TileRows};

#[derive(Clone, Copy, Default)]
pub struct Recurrence {
    /// The sum of what short visits have added to the rows of all tiles.
    checksum: u64,
    /// Their generations, modulo [`REACH`].
    phase: usize,
    /// For each phase, the checksum that it last had, and how many times in a row that came again.
    seen: [Option<(u64, u64)>; REACH],
}

impl Recurrence {
    /// Takes in a visit that has been staged, and returns whether a long one is worth a try.
    pub fn advance(&mut self, generations: usize, store: &Store) -> bool {
        self.seen[self.phase].get_or_insert((self.checksum, 0));
        let sum = |cells: &TileRows| cells.iter().copied().fold(0, u64::wrapping_add);
        for (&id, next) in store.queue.iter().zip(&store.staged) {
            self.checksum =
                self.checksum.wrapping_add(sum(next)).wrapping_sub(sum(&store[id].cells));
        }
        self.phase = (self.phase + generations) % REACH;
        let repeats = match self.seen[self.phase] {
            Some((checksum, repeats)) if checksum == self.checksum => repeats + 1,
            _ => 0,
        };
        self.seen[self.phase] = Some((self.checksum, repeats));
        // Some patterns fool the checksum for ever, so the tries become ever rarer.
        repeats.is_power_of_two()
    }
}
