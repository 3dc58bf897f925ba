//! Wide boards, stepped in place through raw pointers. A vector is a part of one row.
//!
//! The [`wavefront`] takes each band of rows through many generations, with one [`sweep`] for each.
//! [`weave`] and [`prefetch`] only make that faster.

pub mod prefetch;
mod sweep;
pub mod wavefront;
mod weave;
