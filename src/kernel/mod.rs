//! One generation, a vector of cells at a time.
//!
//! A bit is a cell, so a bitwise gate works on 64 to 512 cells at once, and Life becomes a small
//! circuit. Add each row to copies of itself moved one cell left and right, which gives a two-bit
//! sum for every cell. Three such sums, one above the other, count a cell's 3x3 neighbourhood:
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
//! | Module | Job |
//! |---|---|
//! | [`vector`] | what an instruction set must provide |
//! | [`isa`] | one file for each, and the back end that picks among them |
//! | [`circuit`] | the rules as gates |
//! | [`walk`] | takes a circuit down a column of vectors |
//! | [`flat`] | a vector is a part of the whole board, whatever rows it spans |
//! | [`rows`] | a vector is a part of one row, which is stepped where it lies |
//! | [`lanes`] | each lane of a vector holds cells from another place, in a small copy |
//! | [`cellwise`] | counts, compares and blends, in one pass over the same words of several boards |
//! | [`chance`] | draws random cells |
//! | [`bits`], [`bytes`], [`integers`] | pack and unpack a caller's bit, byte or `i32` for each cell |
//! | [`yardsticks`] | run a circuit alone, and pass over memory alone |
//! | [`slab`] | the names for sets of rows |
//!
//! All generic code here is `#[inline(always)]`, so that it is compiled into each instruction set's
//! entry point, with that set's features. That goes for closures with vector work in them too.

/// A loop that is sure to be unrolled, so that the arrays it indexes can live in registers.
macro_rules! unroll {
    ($index:ident in [$($value:expr),+] $body:block) => {
        $({
            let $index = $value;
            $body
        })+
    };
}

pub mod bits;
#[allow(unsafe_code)]
pub mod bytes;
#[allow(unsafe_code)]
pub mod cellwise;
pub mod chance;
pub mod circuit;
#[allow(unsafe_code)]
pub mod flat;
pub mod integers;
#[allow(unsafe_code)]
pub mod isa;
pub mod lanes;
#[allow(unsafe_code)]
pub mod rows;
pub mod slab;
#[allow(unsafe_code)]
pub mod vector;
pub mod walk;
pub mod yardsticks;
