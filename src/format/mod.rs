//! Pattern files: read them as people have them, and write them so that Golly carries on.
//!
//! A [`Reader`] tells the [`Format`] by content and streams the cells into a
//! [`Plane`](crate::Plane) or a [`Board`](crate::Board). A [`Writer`] streams them out again.
//!
//! ```
//! use lifebits::format::{Format, Reader, Writer};
//!
//! let file = "x = 3, y = 3\nbo$2bo$3o!".as_bytes(); // or any other `io::Read`
//! let (mut plane, _) = Reader::new(file)?.read_plane()?;
//! plane.step(4)?;
//!
//! let mut rle = Vec::new(); // or any other `io::Write`
//! Writer::new(Format::Rle).with_generation(4).write_plane(&plane, &mut rle)?;
//! assert_eq!(rle, b"#CXRLE Pos=1,1 Gen=4\nx = 3, y = 3, rule = B3/S23\nbo$2bo$3o!\n");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! Both buffer for themselves. For a gzipped file, hand them a decoder or an encoder.

// Imports run down this list. First come the public faces, and then the families of formats.
mod board;
mod detect;
pub(crate) mod file;
mod header;
mod reader;
mod writer;

mod lists;
mod macrocell;
mod rows;
mod runs;

mod read;
mod write;

mod common;

pub(crate) use common::rule::RuleParts;
pub use common::rule::parse_rule;
pub use common::{Comment, Error, ErrorKind, Format, Grid, Warning};
pub use header::Header;
pub use reader::Reader;
pub(crate) use write::Content;
pub use writer::Writer;
