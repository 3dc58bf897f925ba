//! The formats that spell out every cell of every row.
//!
//! Plaintext, Life 1.05, CSV, JSON and arrays from any language are all rows of two values, with
//! punctuation around them. So one reader serves for all. A `Layout` is taken from the first rows,
//! `token` splits the text by it, and a `Table` puts the tokens together as rows.
//!
//! ```text
//! .O.      - # -      0,1,0      [[0, 1, 0],      [".O.",      [0 1 0; 0 0 1]
//! ..O      - - #      0,0,1       [0, 0, 1]]       "..O"]
//! ```

pub mod brackets;
mod layout;
pub mod pbm;
mod picture;
pub mod table;
mod token;
pub mod write;
