//! One generation, a vector of cells at a time.
//!
//! A bit is a cell, so a bitwise gate works on 64 to 512 cells at once, and Life becomes a small
//! circuit. Add each row to copies of itself moved one cell left and right, which gives a two-bit
//! sum for every cell. Three such sums, one above the other, count a cell's 3x3 window:
//!
//! ```text
//!    . O .        1  1  1      sum of the row above
//!    . . O   ->   0  1  1      sum of this row        ->  total 3: alive;  total 4: unchanged
//!    O O O        2  3  2      sum of the row below
//! ```
//!
//! Once its sums are taken, a row's old cells matter to no other row, so it can be overwritten.
//! That is the whole trick of stepping in place: sums roll down the board, and no second board
//! exists.
//!
//! | File | Job |
//! |---|---|
//! | `vector` | what an instruction set must provide |
//! | `isa/` | one file for each, and the [`Backend`] that picks among them |
//! | `circuit` | the gates, and the [`Window`] that slides them down a column |
//! | `sweep` | one generation of a band of rows, in place |
//! | `wavefront` | many generations in one pass down a [`Slab`] of rows |
//! | `prefetch` | asks memory for the next band ahead of time |
//! | `weave` | a reordering of each row that spares long runs most of their shifts |
//! | `short` | the sweep again, for woven rows of just two vectors |
//! | `stack` | narrow boards, with different rows in each lane of a vector |
//! | `small` | boards of up to 64x64, for a few generations |
//!
//! All generic code here is `#[inline(always)]`, so that it is compiled into each instruction set's
//! entry point, with that set's features. That goes for closures with vector work in them too.
#![allow(unsafe_code)]

/// A loop that is sure to be unrolled, so that the arrays it indexes can live in registers.
macro_rules! unroll {
    ($index:ident in [$($value:expr),+] $body:block) => {
        $({
            let $index = $value;
            $body
        })+
    };
}

mod circuit;
mod isa;
mod prefetch;
mod short;
mod slab;
pub mod small;
pub mod stack;
mod sweep;
mod vector;
pub mod wavefront;
mod weave;

pub use circuit::{Circuit, Logic, Neighbours, Window};
pub use isa::Backend;
pub use slab::{Rows, Slab, share};
pub use vector::{MAX_LANES, Vector, deal};

/// Work that is written once, and compiled for each instruction set and circuit.
pub trait Job {
    /// Must be `#[inline(always)]`.
    fn run<V: Vector>(self, circuit: &impl Circuit);
}
