//! Run-length encoding.
//!
//! ```text
//! #CXRLE Pos=-1,-1 Gen=4          where the top-left cell lies, and the generation
//! x = 3, y = 3, rule = B3/S23
//! bo$2bo$3o!                      [count] then b (dead), o (live) or $ (next row); ! ends it
//! ```

mod read;
mod write;

pub use read::{read, read_extension, read_header};
pub use write::write;
