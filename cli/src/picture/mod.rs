//! The flags of a picture, and cells as text.

pub mod framing;
pub mod text;
