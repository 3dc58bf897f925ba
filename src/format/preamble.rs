//! Everything that a file says before its cells.

use super::comment::{LONGEST_COMMENT, split_tag};
use super::detect::{Found, detect, life_signature};
use super::error::Location;
use super::grid::RuleParts;
use super::source::{Source, WINDOW};
use super::{Comment, Error, ErrorKind, Format, Grid, Result, Warning};
use super::{pbm, plaintext, rle, text};
use crate::Rule;

/// The most memory that a file's comments may take, in bytes.
const COMMENT_ALLOWANCE: usize = 4 << 20;

/// Comments that would take more than this are not even skipped: they are a bomb.
const COMMENT_LIMIT: usize = 256 << 20;

#[derive(Default)]
pub struct Preamble {
    /// The rule as it is spelled, and where.
    rule: Option<(String, Location)>,
    /// Where the first cell of the first row lies.
    pub position: Option<(i64, i64)>,
    /// The width and height in the header. RLE's may be wrong.
    pub size: (u64, u64),
    pub generation: u64,
    /// Where Life 1.05's first block lies.
    pub first_block: Option<(i64, i64)>,
    /// Whether a PBM file has a bit per cell, as opposed to a digit.
    pub is_binary: bool,
    pub comments: Vec<Comment>,
    comment_bytes: usize,
    has_cut_comments: bool,
    pub warnings: Vec<Warning>,
}

impl Preamble {
    /// Consumes `source` up to its first cell.
    pub fn read(source: &mut Source) -> Result<(Format, Self)> {
        let mut preamble = Self::default();
        let format = preamble.read_to_cells(source)?;
        Ok((format, preamble))
    }

    fn read_to_cells(&mut self, source: &mut Source) -> Result<Format> {
        if let Some(format) = self.read_hash_lines(source, None)? {
            return Ok(format);
        }
        let window = source.ahead(WINDOW)?;
        if window.is_empty() {
            let what = if self.comments.is_empty() { "" } else { " apart from comments" };
            let cause = format_args!("the file is empty{what}");
            return Err(Error::new(ErrorKind::Unrecognised, cause));
        }
        let (format, is_announced) = match detect(&String::from_utf8_lossy(window)) {
            Found::Announced { format, lines_above } => {
                self.skip_prose(source, lines_above)?;
                (format, true)
            }
            Found::Bare(Format::Plaintext) if self.first_block.is_some() => {
                (Format::Life105, false)
            }
            Found::Bare(format) => (format, false),
            Found::Nothing => {
                let cause = "format not recognised; lifebits reads RLE, plaintext, \
                             Life 1.05 and 1.06, macrocell, JSON grids and PBM";
                return Err(Error::new(ErrorKind::Unrecognised, cause));
            }
        };
        match format {
            Format::Rle if is_announced => rle::read_header(source, self)?,
            Format::Pbm => pbm::read_header(source, self)?,
            Format::Plaintext => plaintext::read_comments(source, self)?,
            Format::Life105 | Format::Life106 | Format::Macrocell if is_announced => {
                source.skip_line()?;
                self.read_hash_lines(source, Some(format))?;
            }
            _ => {}
        }
        Ok(format)
    }

    /// Consumes a title, or the like, that was pasted above the header.
    fn skip_prose(&mut self, source: &mut Source, lines: usize) -> Result<()> {
        if lines > 0 {
            self.warn(source.location(), "skipped the text above the pattern");
        }
        for _ in 0..lines {
            if source.skip_blanks()? == Some(b'#') {
                self.read_hash_line(source, None)?;
            }
            source.skip_line()?;
        }
        source.skip_blanks().map(drop)
    }

    /// Consumes blank lines and `#` lines. Returns the format, if it is known by then.
    fn read_hash_lines(
        &mut self,
        source: &mut Source,
        mut format: Option<Format>,
    ) -> Result<Option<Format>> {
        while source.skip_white_space()? == Some(b'#') {
            match life_signature(&source.peek_line_start()?[1..]) {
                Some(named) if format.is_none() => format = Some(named),
                _ => self.read_hash_line(source, format)?,
            }
            source.skip_line()?;
        }
        Ok(format)
    }

    /// Takes in the `#` line at the cursor, whose meaning depends on the format if that is known.
    fn read_hash_line(&mut self, source: &mut Source, format: Option<Format>) -> Result<()> {
        use Format::{Life105, Life106, Macrocell};

        let at = source.location();
        let line = source.peek_line_start()?;
        let line = &line[1..];
        let (tag, rest) = split_tag(line);
        match (tag, format) {
            ("CXRLE", None) => rle::read_extension(rest, self)?,
            ("r", _) | ("R", Some(_)) => self.set_rule(rest, at),
            // Without a signature, `#R x y` is a position, which Golly ignores.
            ("R", None) if rest.contains('/') => self.set_rule(rest, at),
            ("R", None) => {}
            ("N", Some(Life105 | Life106)) if text::trim(rest).is_empty() => self.rule = None,
            ("P", Some(Life105)) => self.first_block = Some(super::life105::block_position(rest)?),
            ("P", None) => self.first_block = super::life105::block_position(rest).ok(),
            ("G", Some(Macrocell)) => self.generation = text::number(rest, "the generation")?,
            ("FRAMES", Some(Macrocell)) => {
                return Err(Error::unsupported("macrocell timelines are not supported"));
            }
            ("MCell", None) => return Err(Error::unsupported("the MCell format is not supported")),
            // A rule with no space before it, as in `#r23/36`.
            _ if is_tight_rule(tag) => self.set_rule(&line[1..], at),
            _ => self.add_comment(&Comment::from_hash_line(line), at)?,
        }
        Ok(())
    }

    pub fn set_rule(&mut self, spelling: &str, at: Location) {
        if !text::trim(spelling).is_empty() {
            self.rule = Some((spelling.to_owned(), at));
        }
    }

    pub fn rule(&self) -> Result<Rule> {
        self.rule.as_ref().map_or(Ok(Rule::CONWAY), |(spelling, at)| {
            RuleParts::split(spelling).rule().map_err(|error| error.at(*at))
        })
    }

    pub fn grid(&self) -> Result<Option<Grid>> {
        self.rule.as_ref().map_or(Ok(None), |(spelling, at)| {
            RuleParts::split(spelling).grid().map_err(|error| error.at(*at))
        })
    }

    /// Whether the cells have LifeHistory's states.
    pub fn has_history(&self) -> bool {
        self.rule.as_ref().is_some_and(|(spelling, _)| RuleParts::split(spelling).has_history)
    }

    pub fn add_comment(&mut self, comment: &Comment, at: Location) -> Result<()> {
        self.comment_bytes += size_of::<Comment>() + comment.text().len();
        if self.comment_bytes > COMMENT_LIMIT {
            let cause = format!("the comments go on past the limit of {} MiB", COMMENT_LIMIT >> 20);
            return Err(Error::malformed(cause));
        }
        let has_room = self.comment_bytes <= COMMENT_ALLOWANCE;
        if has_room {
            self.comments.push(comment.cleaned());
        }
        if !self.has_cut_comments && (!has_room || comment.text().chars().count() > LONGEST_COMMENT)
        {
            self.has_cut_comments = true;
            let mebibytes = COMMENT_ALLOWANCE >> 20;
            let limits = format!("{LONGEST_COMMENT} characters a line and {mebibytes} MiB in all");
            self.warn(at, format!("comments are cut at the limit of {limits}"));
        }
        Ok(())
    }

    pub fn warn(&mut self, at: Location, cause: impl Into<String>) {
        self.warnings.push(Warning::new(at, cause));
    }
}

fn is_tight_rule(tag: &str) -> bool {
    tag.strip_prefix(['r', 'R'])
        .is_some_and(|rule| rule.contains('/') && RuleParts::split(rule).rule().is_ok())
}
