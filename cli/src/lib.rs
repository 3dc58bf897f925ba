//! The parts of the `lifebits` command. They are a library so that this project's other commands
//! can share them, and they carry no promise of stability.
#![allow(
    missing_docs,
    missing_debug_implementations,
    clippy::missing_errors_doc,
    clippy::missing_panics_doc,
    reason = "this is no public API"
)]

// Imports run down this list. First come the subcommands, and then what they share.
pub mod analyse;
pub mod bench;
pub mod census;
pub mod run;
pub mod view;

pub mod destination;
pub mod job;
pub mod load;
mod text;

pub mod console;
pub mod memory;
pub mod signals;
pub mod units;
