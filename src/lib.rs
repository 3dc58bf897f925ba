//! Conway's Game of Life and every other 3x3 rule, stepped in place with SIMD bitwise adders.
//!
//! ```
//! use lifebits::{Board, Edges, Rule, Stepper};
//!
//! // A board holds the cells, and a stepper advances them.
//! let mut board = Board::soup(1024, 1024, 42, 0.5)?; // width, height, seed, density
//! board.set(1, 2, true);
//! let mut stepper = Stepper::new(Rule::CONWAY, Edges::Dead);
//! stepper.step(&mut board, 100);
//! println!("{} cells live", board.population());
//!
//! // A board can lie in your own memory.
//! let mut words = [0u64; 2 * 50];
//! let mut view = Board::from_words(&mut words[..], 100, 50, 2)?; // width, height, stride
//! Stepper::new("B36/S23".parse()?, Edges::Torus).step(&mut view, 1);
//!
//! // LeetCode's function.
//! let mut grid = vec![vec![0, 1, 0], vec![0, 0, 1], vec![1, 1, 1], vec![0, 0, 0]];
//! lifebits::game_of_life(&mut grid)?;
//! # Ok::<(), lifebits::Error>(())
//! ```
//!
//! A [`World`] is a board or the unbounded [`Plane`] behind one face, with files and pictures.
//! A [`Batch`] is any number of boards of one size, which are stepped together.
//! [`mod@reference`] has the cell-by-cell solutions that all of this is tested against.
//!
//! # Features
//! The first two are on by default. Without any, the crate is `no_std` and needs only `alloc`.
//! - `std`: huge pages on Linux, and pattern files in `format`.
//! - `threads`: `Stepper::with_threads`.
//! - `gzip`: a [`World`] reads gzipped patterns.
//! - `save`: `World::save`, which replaces a file whole or not at all. It includes `gzip`.
//! - `pictures`: `world::Picture`, which writes PNG and GIF files. It includes `save`.
//! - `generations`: rules of more than two states in `generations`, and a [`World`] that runs those,
//!   tubes, and `B0` rules on the plane.
//! - `census`: `World::analyse`, which says what a pattern is, and the search of soups in `census`.
//! - `serde`: `Serialize` and `Deserialize` for [`Board`], [`Rule`] and [`Edges`].
//!
//! # Debug builds
//! The kernel is compiled in this crate, so this in your `Cargo.toml` makes them fast too:
//!
//! ```toml
//! [profile.dev.package.lifebits]
//! opt-level = 3
//! ```
#![cfg_attr(not(feature = "std"), no_std)]

extern crate alloc;

mod batch;
mod block;
mod board;
#[cfg(feature = "census")]
pub mod census;
mod cpu;
mod engine;
mod error;
#[cfg(feature = "std")]
pub mod format;
#[cfg(feature = "generations")]
pub mod generations;
mod geometry;
mod hashlife;
mod kernel;
mod layers;
mod leetcode;
mod memory;
mod picture;
mod plane;
mod proof;
pub mod reference;
mod rule;
mod stepper;
mod strip;
#[cfg(feature = "_testing")]
mod testing;
mod topology;
mod word;
pub mod world;

pub use {bitvec, rand};

pub use batch::Batch;
pub use board::Board;
pub use board::cells::{ByteCell, Cell};
pub use board::orientation::Orientation;
pub use board::owned::Owned;
pub use board::stamp::Blend;
pub use error::{Error, ErrorKind, StepError};
pub use geometry::{Edges, EdgesError, Rect, Sides};
pub use kernel::isa::Backend;
pub use leetcode::game_of_life;
pub use plane::Plane;
pub use rule::states::StateRule;
pub use rule::{Rule, RuleError};
pub use stepper::Stepper;
pub use stepper::cycle::Cycle;
#[cfg(feature = "_testing")]
#[doc(hidden)]
pub use stepper::{plan::Tuning, settled::thresholds::Thresholds};
pub use world::{Engine, World};

/// How [`World::save`] replaces a file, for the commands and the Python package. It is no part of the API.
#[cfg(feature = "save")]
#[doc(hidden)]
pub mod internal {
    pub use crate::format::file::draft::{Draft, is_descriptor};
}

#[cfg(doctest)]
#[doc = include_str!("../docs/rules.md")]
struct RulesGuide;

#[cfg(doctest)]
#[doc = include_str!("../docs/embedding.md")]
struct EmbeddingGuide;

#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct Readme;
