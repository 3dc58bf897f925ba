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

// Reading goes bytes > `source` > `preamble` and `detect` > one format's file > `canvas`.
// Writing goes `writer` > `scene` > one format's file.
mod canvas;
mod comment;
mod detect;
mod error;
mod grid;
mod json;
mod life105;
mod life106;
mod macrocell;
mod pbm;
mod pen;
mod plaintext;
mod preamble;
mod reader;
mod rle;
mod scene;
mod source;
mod text;
mod writer;

use std::fmt;

pub use comment::Comment;
pub use error::{Error, ErrorKind, Warning};
pub use grid::{Grid, parse_rule};
pub use reader::{Header, Reader};
pub use writer::Writer;

type Result<T, E = Error> = std::result::Result<T, E>;

/// A kind of pattern file.
///
/// ```
/// use lifebits::format::{Format, Reader};
///
/// let format = Reader::new("!Name: blinker\nOOO".as_bytes())?.format();
/// assert_eq!(format, Format::Plaintext);
/// assert_eq!(format.to_string(), "plaintext");
/// # Ok::<(), lifebits::format::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Format {
    /// Run-length encoding, `.rle`. It holds the rule, the edges, the position and the generation.
    Rle,
    /// Rows of `.` and `O`, `.cells`.
    Plaintext,
    /// Blocks of `.` and `*`, `.lif`. Read only.
    Life105,
    /// One `x y` line per live cell, `.lif`.
    Life106,
    /// Golly's quadtree, `.mc`. Read only.
    Macrocell,
    /// An array of rows of 0 and 1, as in `[[0,1],[1,0]]`.
    Json,
    /// A portable bitmap in which black is live. It holds a board's rule, edges and generation.
    Pbm,
}

impl fmt::Display for Format {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Rle => "RLE",
            Self::Plaintext => "plaintext",
            Self::Life105 => "Life 1.05",
            Self::Life106 => "Life 1.06",
            Self::Macrocell => "macrocell",
            Self::Json => "JSON",
            Self::Pbm => "PBM",
        })
    }
}
