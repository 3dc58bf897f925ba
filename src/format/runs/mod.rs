//! The formats in which a count repeats a cell.

pub mod dblife;
pub mod mcell;
pub mod rle;
