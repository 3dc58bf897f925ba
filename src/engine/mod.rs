//! The engines behind one trait.
//!
//! | Module | Job |
//! |---|---|
//! | [`name`] | the names that a caller chooses among |
//! | [`resources`] | what an engine may use of the machine |
//! | [`cells`] | the trait, and the five laws that every engine keeps |
//! | [`board`], [`tiles`], [`hash`], `growing` | its four adapters |
//! | [`auto`] | when the plane changes engine |
//! | [`driver`] | holds the present engine, and moves the cells to another |

mod auto;
mod board;
pub mod cells;
pub mod driver;
#[cfg(feature = "generations")]
mod growing;
mod hash;
pub mod name;
pub mod resources;
mod tiles;
#[cfg(feature = "generations")]
mod turns;
