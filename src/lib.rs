//! A Game of Life engine.

#[cfg(feature = "std")]
pub mod format;
