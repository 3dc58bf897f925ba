//! Cells as pixels.
//!
//! An *area* is a rectangle of cells. A *scale* turns each square of cells into a *dot*, which is
//! a square of pixels; either the one square or the other is 1x1. A *viewport* is a picture's
//! size, its scale and its first cell. A dot's *shade* tells how many of its cells are alive.
//!
//! A dot of many cells starts at a multiple of its side, so a pattern keeps its look while the
//! viewport pans. Coordinates are `i128`, so that margins and panning cannot overflow at the far
//! ends of the plane.

pub mod area;
mod colours;
#[cfg(feature = "pictures")]
mod encoders;
#[cfg(feature = "pictures")]
pub mod file;
mod framing;
pub mod painter;
mod pixels;
pub mod rows;
pub mod scale;
pub mod shade;
mod tally;
pub mod viewport;
