//! What the formats share when writing.

mod output;
mod pattern;

pub use output::Output;
pub use pattern::{Content, Pattern, SEGMENT_WORDS, Segment, states_of_row};
