//! What the formats share when writing.

mod output;
pub mod pattern;

pub use output::Output;
pub use pattern::{Content, Pattern, SEGMENT_WORDS, Segment, TreeContent};
