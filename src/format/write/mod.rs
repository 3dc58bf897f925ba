//! What the formats share when writing.

pub mod output;
pub mod pattern;

pub use output::Output;
pub use pattern::Pattern;
