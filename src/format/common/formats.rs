//! The formats and their names.

use std::fmt;

use super::text::{strip_prefix, trim};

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
    /// A picture with a character for each cell, `.cells`. It is written with `.` and `O`.
    Plaintext,
    /// Blocks of `.` and `*`, `.lif`. Read only.
    Life105,
    /// One `x y` line per live cell, `.lif`.
    Life106,
    /// Golly's quadtree, `.mc`. It holds what RLE does, and patterns of any population.
    Macrocell,
    /// An array of rows of 0 and 1, as in `[[0,1],[1,0]]`.
    Json,
    /// A portable bitmap in which black is live. It holds a board's rule, edges and generation.
    Pbm,
    /// Rows of 0 and 1, `.csv`. It is written with commas, and read with any separator or none.
    Csv,
    /// Catagolue's name for an object, such as `xq4_153`. Read only.
    Apgcode,
    /// Rows such as `23.O2.3O`, from David Bell's Life program. Read only.
    Dblife,
    /// Runs in `#L` lines, from Mirek's Cellebration, `.mcl`. Read only.
    Mcell,
}

/// The format that a line such as `#Life 1.05` or `[M2]` names, and the rest of that line.
pub(crate) fn signature(line: &str) -> Option<(Format, &str)> {
    let life = |version| trim(strip_prefix(line, "#Life")?).strip_prefix(version);
    (line.strip_prefix("[M2]").map(|rest| (Format::Macrocell, rest)))
        .or(life("1.05").map(|rest| (Format::Life105, rest)))
        .or(life("1.06").map(|rest| (Format::Life106, rest)))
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
            Self::Csv => "CSV",
            Self::Apgcode => "apgcode",
            Self::Dblife => "dblife",
            Self::Mcell => "MCell",
        })
    }
}
