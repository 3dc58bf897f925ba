//! What reading and writing share. A "grid" is always the board that a rule's suffix names.

pub mod comment;
pub mod error;
pub mod fields;
pub mod formats;
pub mod grid;
pub mod memory;
pub mod rule;
pub mod text;

pub use comment::Comment;
pub use error::{Error, ErrorKind, Warning};
pub(crate) use error::{Location, Result};
pub use formats::Format;
pub(crate) use formats::signature;
pub use grid::Grid;
