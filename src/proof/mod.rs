//! The proof that a pattern is over, which `step_until_stable`, `analyse` and the census share.
//!
//! A board is over when it comes back to an earlier state. A pattern on the plane is over when it
//! is *ash*: clusters that each repeat, in place or as spaceships, and that will never meet.
//! Whole patterns are compared, so a hash can speed an answer up but never decide it.
#![cfg_attr(not(feature = "census"), allow(dead_code))]

// Imports run down this list.
pub mod ash;
pub mod recurrence;

pub mod envelope;
pub mod meetings;

pub mod observer;
pub mod orbit;
pub mod track;

pub mod budget;
pub mod points;
pub mod sets;
