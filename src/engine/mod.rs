//! The engines behind one trait.
//!
//! | Module | Job |
//! |---|---|
//! | [`name`] | the names that a caller chooses among |
//! | [`resources`] | what an engine may use of the machine |
//! | [`cells`] | the trait, and the five laws that every engine keeps |
//! | [`board`], [`tiles`], [`hash`] | its three adapters |
//! | [`auto`] | when the plane changes engine |
//! | [`driver`] | holds the present engine, and moves the cells to another |

mod auto;
mod board;
pub mod cells;
pub mod driver;
mod hash;
pub mod name;
pub mod resources;
mod tiles;
