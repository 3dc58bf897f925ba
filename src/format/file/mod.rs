//! Patterns on disk: their names, their compression, and replacing a file safely.

#[cfg(feature = "save")]
pub mod draft;
#[cfg(feature = "gzip")]
pub mod gzip;
pub mod name;
