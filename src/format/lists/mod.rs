//! The formats that list live cells, singly or a column at a time.

pub mod apgcode;
pub mod life106;
