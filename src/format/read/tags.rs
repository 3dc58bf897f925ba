//! What the lines around the cells mean: `#` tags and named rules.
//!
//! A line is late if it lies below the header. Whatever has no meaning is kept as a comment.

use std::borrow::Cow;

use super::input::Input;
use super::marks;
use super::metadata::Metadata;
use crate::format::common::comment::split_tag;
use crate::format::common::fields::{block_position, number, point};
use crate::format::common::rule::{is_rule, named_rule};
use crate::format::common::text::{is_blank, trim, without_closing_tag};
use crate::format::common::{Comment, Error, Format, Location, Result, signature};

const NOT_A_RULE: &str = "skipped a line that may name a rule, but none that lifebits knows";

impl Metadata {
    /// Consumes the `#` or `!` line at the cursor.
    pub fn read_comment(&mut self, input: &mut Input) -> Result<()> {
        let (at, line) = (input.location(), input.peek_line_start()?);
        match line.strip_prefix('!') {
            Some(text) => self.add_comment(&Comment::from_plaintext(text), at)?,
            None => self.read_tag(&line, at)?,
        }
        input.skip_line()
    }

    /// Consumes white space and `#` lines, and peeks at what follows.
    pub fn skip_hash_lines(&mut self, input: &mut Input) -> Result<Option<u8>> {
        loop {
            match input.start_of_line()? {
                Some(b'#') => self.read_comment(input)?,
                other => return Ok(other),
            }
        }
    }

    /// Warns of any text below the end of a block of code, which may be another pattern.
    pub fn check_end(&mut self, input: &mut Input) -> Result<()> {
        if input.is_at_closing_tag()? && !without_closing_tag(&input.peek_text()?).is_empty() {
            self.warn(input.location(), "skipped the text below the pattern");
        }
        Ok(())
    }

    /// Takes in what a `#` line says.
    pub fn read_tag(&mut self, line: &str, at: Location) -> Result<()> {
        use Format::{Life105, Life106, Macrocell, Rle};

        let (line, format) = (&*self.with_spaced_tag(line, at), self.format);
        let is_late = self.is_past_header || format == Some(Rle);
        let has_signature = matches!(format, Some(Life105 | Life106 | Macrocell));
        let (tag, rest) = split_tag(&line[1..]);
        let is_one_word = !trim(rest).contains(is_blank);
        match (tag, format) {
            ("CXRLE", None) => self.read_fields(rest, &["pos", "gen"], at)?,
            // In RLE, `#R x y` is a position, which Golly ignores.
            ("R", _) if (is_late || !has_signature) && block_position(rest).is_ok() => {}
            ("R" | "r", _) => {
                let is_meant = (tag == "r" || has_signature) && (!is_late || is_one_word);
                if is_meant || is_rule(rest) || rest.contains('/') && !is_late {
                    self.replace_rule(rest, at)?;
                } else {
                    self.warn(at, NOT_A_RULE);
                }
            }
            ("N", Some(Life105 | Life106)) if trim(rest).is_empty() => {
                self.replace_rule("B3/S23", at)?;
            }
            ("P", Some(Life105)) => self.next_block = Some(block_position(rest)?),
            ("P", None | Some(Rle)) if block_position(rest).is_ok() => {
                self.next_block = block_position(rest).ok()
            }
            ("G", Some(Macrocell)) if !is_late || trim(rest).parse::<u64>().is_ok() => {
                self.generation = number(rest, "the generation")?;
            }
            ("CLL", Some(Macrocell)) if trim(rest) == "state-numbering lifelib" => {
                self.has_layers = true
            }
            ("FRAMES", Some(Macrocell)) => {
                return Err(Error::unsupported("a macrocell timeline is not supported"));
            }
            (_, None) if tag.starts_with("MCell") => {
                return Err(Error::malformed("an MCell file must start with its `#MCell` line"));
            }
            _ if is_late && signature(line).is_some() => {
                self.warn(at, "another pattern starts here, and its cells are added to the first");
            }
            _ => {
                if self.doubtful_comment.is_none() && marks::resembles_marks(line) {
                    self.doubtful_comment = Some(at);
                }
                self.read_named_rule(&line[1..], at)?;
                self.add_comment(&Comment::from_hash_line(&line[1..]), at)?;
            }
        }
        Ok(())
    }

    /// Puts a space after the tag of `#P-1 -1`, `#RB36S23` or `#G100`, but not of `#Pentomino`.
    fn with_spaced_tag<'a>(&mut self, line: &'a str, at: Location) -> Cow<'a, str> {
        let (tag, rest) = line.split_at_checked(2).unwrap_or_default();
        let is_tight = match tag {
            _ if rest.is_empty() || rest.starts_with(is_blank) => false,
            "#P" => {
                rest.chars().all(|c| c.is_ascii_digit() || is_blank(c) || "+-,".contains(c))
                    && rest.contains(|c: char| c.is_ascii_digit())
            }
            "#G" => self.format == Some(Format::Macrocell) && trim(rest).parse::<u128>().is_ok(),
            "#R" | "#r" if is_rule(rest) || point(rest).is_ok() && tag == "#R" => true,
            "#R" | "#r"
                if rest.starts_with(char::is_uppercase) && !trim(rest).contains(is_blank) =>
            {
                self.warn(at, NOT_A_RULE);
                false
            }
            _ => false,
        };
        if is_tight { format!("{tag} {rest}").into() } else { line.into() }
    }

    /// Takes in a line such as `rule = B36/S23` or `Rule: HighLife`, and returns whether it is one.
    pub fn read_named_rule(&mut self, line: &str, at: Location) -> Result<bool> {
        match named_rule(line) {
            Some(spelling) if is_rule(spelling) => {
                return self.replace_rule(spelling, at).map(|()| true);
            }
            Some(word) if line.contains([':', '=']) && !word.contains(is_blank) => {
                self.warn(at, NOT_A_RULE);
            }
            _ => {}
        }
        Ok(false)
    }
}
