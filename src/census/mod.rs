//! What a pattern is, and what random soups leave behind. Needs the feature `census`.
//!
//! [`World::analyse`](crate::World::analyse) says what becomes of one pattern. A [`Search`] runs
//! the soups that apgsearch makes from the same seeds, and counts their objects under the codes
//! that Catagolue gives them.
//!
//! ```
//! use lifebits::census::{Kind, Search};
//!
//! let analysis = lifebits::World::parse("bo$2bo$3o!")?.analyse(1000)?;
//! assert_eq!((analysis.kind, analysis.apgcode.as_deref()), (Kind::Spaceship, Some("xq4_153")));
//!
//! let census = Search::new().with_prefix("k_lifebits").run(0..1)?;
//! assert_eq!(census.objects["xs4_33"], 37); // blocks
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

// Imports run down this list. `pool` exists for speed alone: it finishes the common soups, and
// hands the others to `fate`, which can do any.
mod analysis;
mod search;

mod board;
mod fate;
mod pool;

mod ash;
mod growth;
mod observer;

mod apgcode;
mod orbit;
mod separation;
mod track;

mod cells;
mod names;
mod symmetry;

pub use analysis::Analysis;
pub use fate::Kind;
pub use names::common_name;
pub use observer::Objects;
pub use search::{Census, Search, Soup};
pub use symmetry::{Symmetry, SymmetryError};
