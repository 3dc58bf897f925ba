//! A job steps cells to some generation, with progress, a log, checkpoints and an ear for signals.
//! Nothing here depends on where the cells are, so a job across many machines is run the same way.

pub mod args;
mod log;
pub mod progress;
pub mod report;
pub mod resume;
pub mod runner;
pub mod simulation;
