//! What the formats share when reading. Bytes come from an `Input`, and cells go to a `Sink`, often
//! by way of a `Packer`. Whatever else a file says goes to its `Metadata`.

mod claim;
mod dying;
pub mod input;
pub mod marks;
pub mod metadata;
pub mod packer;
pub mod sink;
pub mod size;
pub mod tags;

pub use input::{Input, LOOKAHEAD};
pub use metadata::Metadata;
pub use packer::Packer;
pub use sink::Sink;
