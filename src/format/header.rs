//! What a file says besides its cells, and reading as far as the first of them.

use std::path::PathBuf;

use super::common::text::{quote, trim};
use super::common::{Comment, Error, ErrorKind, Format, Result, Warning, signature};
use super::detect::detect;
use super::read::tags::POSITION_LINE;
use super::read::{Input, Metadata, marks, size};
use super::rows::{brackets, pbm};
use super::runs::{mcell, rle};
use crate::geometry::Edges;
use crate::rule::Rule;
use crate::rule::states::StateRule;

/// What a file says besides its cells.
///
/// ```
/// use lifebits::{Edges, format::Reader};
///
/// let file = "#CXRLE Gen=40\nx = 3, y = 1, rule = 23/36:T8,8\n3o!";
/// let (_, header) = Reader::new(file.as_bytes())?.read_board()?;
/// assert_eq!(header.rule().to_string(), "B36/S23");
/// assert_eq!((header.edges(), header.generation()), (Edges::Torus, 40));
/// assert!(header.comments().is_empty() && header.warnings().is_empty());
/// # Ok::<(), lifebits::format::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Header {
    pub(crate) format: Format,
    pub(crate) rule: StateRule,
    pub(super) edges: Edges,
    pub(super) generation: u64,
    pub(super) comments: Vec<Comment>,
    pub(super) warnings: Vec<Warning>,
    pub(super) skipped: Vec<&'static str>,
    /// Where the file is, with every link followed, if that is known.
    pub(crate) path: Option<PathBuf>,
}

impl Header {
    /// The rule: Conway's unless the file or [`with_rule`](super::Reader::with_rule) names another.
    pub fn rule(&self) -> Rule {
        self.rule.rule()
    }

    /// The edges for a board: dead unless the file or
    /// [`with_edges`](super::Reader::with_edges) names others.
    pub fn edges(&self) -> Edges {
        self.edges
    }

    /// The generation at which the file was saved, or 0.
    pub fn generation(&self) -> u64 {
        self.generation
    }

    /// The name, author and comment lines, in order.
    pub fn comments(&self) -> &[Comment] {
        &self.comments
    }

    /// What was odd about the file.
    pub fn warnings(&self) -> &[Warning] {
        &self.warnings
    }

    /// What the file has that is in neither the cells nor this header, such as a second pattern.
    /// None of it changes how the cells run, but a save would lose it.
    pub fn skipped(&self) -> &[&'static str] {
        &self.skipped
    }
}

/// Consumes `input` up to its first cell.
pub(super) fn read(input: &mut Input, metadata: &mut Metadata) -> Result<Format> {
    if mcell::is_next(input)? {
        return mcell::read_header(input, metadata).map(|()| Format::Mcell);
    } else if let Some(format) = read_hash_lines(input, metadata)? {
        return Ok(format);
    } else if input.peek()?.is_none() {
        let rest = if metadata.comments.is_empty() { "" } else { " apart from comments" };
        return Err(Error::new(ErrorKind::Unrecognised, format_args!("the file is empty{rest}")));
    }
    let (format, lines_above) = detect(input, metadata.states > 2)?;
    skip_prose(input, metadata, format, lines_above)?;
    if metadata.next_block.is_some() && format != Format::Plaintext {
        metadata.skip(POSITION_LINE);
    }
    match format {
        Format::Rle => rle::read_header(input, metadata)?,
        Format::Pbm => pbm::read_header(input, metadata)?,
        Format::Plaintext if metadata.next_block.is_some() => return Ok(Format::Life105),
        Format::Plaintext | Format::Dblife => {
            while input.skip_white_space()? == Some(b'!') {
                metadata.read_comment(input)?;
            }
        }
        Format::Json => return brackets::read_before(input, metadata),
        Format::Life105 | Format::Life106 | Format::Macrocell => {
            read_hash_lines(input, metadata)?;
        }
        _ => {}
    }
    Ok(format)
}

/// Consumes what was pasted above the pattern: a title, a script, a grid's size or the like.
fn skip_prose(
    input: &mut Input,
    metadata: &mut Metadata,
    format: Format,
    lines: usize,
) -> Result<()> {
    let end = input.location().line + lines as u64;
    while let Some(first) = input.skip_markup()?.filter(|_| input.location().line < end) {
        let (at, line) = (input.location(), input.peek_line_start()?.into_owned());
        let is_grid = matches!(format, Format::Plaintext | Format::Csv);
        if matches!(first, b'#' | b'!') {
            metadata.read_comment(input)?;
            continue;
        } else if let Some(numbers) = size::numbers(&line).filter(|_| is_grid) {
            metadata.stated_size.get_or_insert((Vec::new(), at)).0.extend(numbers);
        } else if metadata.is_in_script || line.starts_with("[[ ") || trim(&line) == "[[" {
            metadata.add_comment(&Comment::Text(line), at)?;
        } else if !metadata.read_named_rule(&line, at) {
            metadata.skip_prose(&line, "the text above the pattern", at);
            metadata.title = line;
        }
        input.skip_line()?;
    }
    Ok(())
}

/// Consumes blank lines, a signature, and the `#` lines that are not cells. Returns the format, if
/// it is known by then.
fn read_hash_lines(input: &mut Input, metadata: &mut Metadata) -> Result<Option<Format>> {
    let mut may_be_picture = true;
    while let Some(first @ (b'#' | b'[')) = input.skip_markup()? {
        let (at, line) = (input.location(), input.peek_line_start()?);
        match (metadata.format, signature(&line)) {
            (None, Some((format, rest))) => {
                // The name of a program may follow, in parentheses, and so may words.
                let rest = trim(rest);
                let program = rest.strip_prefix('(').and_then(|it| it.strip_suffix(')'));
                let is_prose =
                    rest.contains(char::is_alphabetic) && !rest.contains(['(', '#', '*']);
                match program {
                    None if is_prose => metadata.add_comment(&Comment::Text(rest.into()), at)?,
                    None if !rest.is_empty() => {
                        let cause = format!("{} cannot follow the format's name", quote(rest));
                        return Err(Error::malformed(cause + "; is a line cut short or joined?"));
                    }
                    _ => metadata.may_be_ours = program == Some("lifebits"),
                }
                (metadata.format, metadata.program) = (Some(format), program.map(String::from));
                input.skip_line()?;
            }
            _ if first == b'[' => break,
            (None, _) if marks::starts_with_error(&line) => break,
            (None, _) if may_be_picture && marks::is_hash_row(&line) => {
                if marks::hash_is_live(input)? {
                    return Ok(Some(Format::Plaintext));
                }
                may_be_picture = false;
            }
            _ => metadata.read_comment(input)?,
        }
    }
    Ok(metadata.format)
}
