//! Generations: rules such as Brian's Brain, under which a cell takes several generations to die.
//! Needs the feature `generations`.
//!
//! A [`StateRule`](crate::StateRule) describes them, and a [`World`](crate::World) runs them on any
//! edges, with files and pictures. To step your own cells, use a [`StateBoard`]:
//!
//! ```
//! use lifebits::{Edges, StateRule, Stepper, generations::StateBoard};
//!
//! let brain: StateRule = "Brian's Brain".parse()?;
//! let mut board = StateBoard::from_cells(&[2, 1, 0, 2, 1, 0], 3, 2, brain.states())?;
//! Stepper::new(brain.rule(), Edges::Dead).step_states(&mut board, 1)?;
//! let mut cells = [0; 6];
//! board.copy_to_cells(&mut cells)?;
//! assert_eq!(cells, [0, 2, 1, 0, 2, 1]);
//! # Ok::<(), lifebits::Error>(())
//! ```
//!
//! Only live cells count as neighbours. So a generation is the usual step of a board of those, and
//! one pass that brings the states up to date. They lie beside it, in a board for each of their bits.

mod board;
mod occupied;
mod step;

pub use board::StateBoard;
