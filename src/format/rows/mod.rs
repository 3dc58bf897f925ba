//! The formats that spell out every cell of every row.

pub mod csv;
pub mod json;
pub mod life105;
pub mod pbm;
pub mod plaintext;
