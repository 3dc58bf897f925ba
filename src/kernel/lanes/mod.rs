//! Cells that have been copied so that each lane of a vector has rows of its own. Shifts then need
//! no carry between lanes, and all of it is safe code.
//!
//! [`column`](mod@column) steps such rows, for the [`stack`] of a narrow board and for a [`tile`].
//! [`sliced`] takes many small boards at once.

pub mod column;
pub mod sliced;
pub mod stack;
pub mod tile;
