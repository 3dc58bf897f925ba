//! When a board's tiles are worth visiting one by one. None of it affects results.

use super::tiling::Tiling;
use crate::kernel::circuit::any::AnyCircuit;
use crate::kernel::circuit::general::General;
use crate::kernel::isa::Backend;
use crate::word::words_for;

/// Tests lower these, to reach on small boards the paths that start only on large ones.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Thresholds {
    /// With more due tiles than this it is faster to compute every cell: in visits of one
    /// generation, and in visits of six.
    pub most_due: [usize; 2],
    /// A first probe is worth it once this many generations have passed or are asked for.
    pub first_wait: u64,
    /// The generations from one probe to the next. Not 0.
    pub wait: u64,
    /// The tiles in a probe.
    pub samples: usize,
    /// A thread is worth waking for this many due tiles. Not 0.
    pub tiles_per_thread: usize,
    /// The most tiles in the journal.
    pub journal_tiles: usize,
}

/// Has tiles visited from the start, whatever that costs.
pub const EAGER: Thresholds = Thresholds {
    most_due: [usize::MAX; 2],
    first_wait: 0,
    wait: 6,
    samples: 1,
    tiles_per_thread: 1,
    journal_tiles: 1000,
};

impl Thresholds {
    pub(crate) fn new(tiling: &Tiling, backend: Backend, circuit: &AnyCircuit) -> Thresholds {
        let lanes = backend.lanes();
        let words = words_for(tiling.across.cells).saturating_mul(tiling.down.cells);
        // A generation of a visit costs as much as this many words do when all are computed.
        // Copying a tile takes the same time whatever the vectors and the rule.
        let copying = match circuit {
            AnyCircuit::Conway => 36 * lanes,
            AnyCircuit::General(General::TruthTable(..)) if backend.looks_up() => 12 * lanes,
            AnyCircuit::General(General::TruthTable(..)) => 4 * lanes,
            _ => 20 * lanes,
        };
        // A few tiles cost as much as a whole vector of them.
        let most_due = [26 + copying, 30 + copying / 6].map(|cost| words / cost / lanes * lanes);
        // Whatever a probe costs must be small beside the generations between two of them.
        let generations_for = |word_updates: usize| (word_updates / words) as u64;
        Thresholds {
            most_due,
            first_wait: generations_for(1 << 16).max(48),
            wait: generations_for(1 << 19).max(360).next_multiple_of(120),
            samples: (tiling.len() / 64).clamp(16, 256),
            tiles_per_thread: 256,
            journal_tiles: (tiling.len() / 128).max(2048),
        }
    }
}
