//! What each fuzz target checks, and the cases that `cargo test` gives it.

pub mod cases;
#[cfg(feature = "census")]
pub mod census;
pub mod choices;
#[cfg(all(feature = "generations", feature = "std"))]
pub mod generations;
#[cfg(feature = "std")]
pub mod parse;
pub mod plane;
#[cfg(feature = "census")]
pub mod proof;
pub mod skip;
pub mod step;
#[cfg(feature = "std")]
pub mod world;
