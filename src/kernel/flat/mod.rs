//! Short calls on a narrow board, which is taken as one run of words so that every lane is busy.
//!
//! ```text
//!   words      a0 a1 a2 b0 b1 b2 c0 c1 c2 d0 ...      Rows a, b, c and d, of three words each.
//!   vectors   [           ][           ][    ...      A vector does not care where a row ends.
//! ```
//!
//! The words above and below a vector lie one stride before and after it. Masks that repeat with
//! the stride keep cells from being carried between rows, and leave the padding alone.
//!
//! Where one instruction can move lanes by a stride, what the circuit needs of each word, such as its
//! sums, stays in [`registers`]. Otherwise the board is cut into [`chunks`] of rows, and each takes
//! two loops. The first keeps the sums in the [`planes`]. The second reads those at three places, and
//! overwrites the cells.

pub mod chunks;
mod planes;
mod registers;
pub mod step;
mod words;
