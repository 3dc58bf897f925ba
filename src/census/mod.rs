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
mod report;

mod search;

mod pool;
mod tally;

mod answer;
mod board;
mod lifespan;
mod source;

mod fate;
mod growth;
mod objects;
mod run;

mod apgcode;
mod separation;
mod symmetry;

mod colouring;
mod names;
mod orientation;
mod patches;

pub use answer::{Analysis, Growth, Kind};
pub use fate::Reason;
pub use names::common_name;
pub use objects::Objects;
pub use report::Report;
pub use search::Search;
pub use source::Patterns;
pub use symmetry::{Symmetry, SymmetryError};
pub use tally::{Census, Outcome, Record};
