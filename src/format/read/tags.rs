//! What the lines around the cells mean: `#` tags, named rules and viewer scripts.
//!
//! A line is late if it lies below the header. The rule may be late, but no comment is kept.

use std::borrow::Cow;

use super::input::Input;
use super::marks;
use super::metadata::Metadata;
use crate::format::common::comment::{Comment, split_tag};
use crate::format::common::error::{Error, Location, Result};
use crate::format::common::fields::{block_position, number, point};
use crate::format::common::formats::Format;
use crate::format::common::rule::{is_rule, named_rule};
use crate::format::common::text::{is_blank, trim};

const NOT_A_RULE: &str = "skipped a line that may name a rule, but none that lifebits knows";

impl Metadata {
    /// Takes in the `#` line at the cursor, whose meaning depends on the format if that is known.
    pub fn read_hash_line(&mut self, input: &mut Input, format: Option<Format>) -> Result<()> {
        let (at, line) = (input.location(), input.peek_line_start()?);
        if self.read_tag(&line, format, false, at)? {
            return Ok(());
        }
        self.add_comment(&Comment::from_hash_line(&line[1..]), at)
    }

    /// The same for a late line.
    pub fn read_late_line(&mut self, input: &mut Input, format: Format) -> Result<()> {
        let (at, line) = (input.location(), input.peek_line_start()?);
        self.read_tag(&line, Some(format), true, at).map(drop)
    }

    /// Consumes white space and late `#` lines, and peeks at what follows.
    pub fn skip_hash_lines(&mut self, input: &mut Input, format: Format) -> Result<Option<u8>> {
        loop {
            match input.start_of_line()? {
                Some(b'#') => self.read_late_line(input, format)?,
                other => return Ok(other),
            }
            input.skip_line()?;
        }
    }

    /// Takes in what a `#` line says, and returns whether that is all there is to it.
    pub fn read_tag(
        &mut self,
        line: &str,
        format: Option<Format>,
        is_late: bool,
        at: Location,
    ) -> Result<bool> {
        use Format::{Life105, Life106, Macrocell};

        let refuse = |what| Err(Error::unsupported(format_args!("{what} is not supported")));
        let line = &*self.with_spaced_tag(line, format, at);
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
                    self.take_rule(rest, is_late, at)?;
                } else {
                    self.warn(at, NOT_A_RULE);
                }
            }
            ("N", Some(Life105 | Life106)) if trim(rest).is_empty() => {
                self.take_rule("B3/S23", is_late, at)?;
            }
            ("P", Some(Life105)) => self.next_block = Some(block_position(rest)?),
            ("P", None) => self.next_block = block_position(rest).ok(),
            ("G", Some(Macrocell)) if !is_late || trim(rest).parse::<u64>().is_ok() => {
                self.generation = number(rest, "the generation")?;
            }
            ("FRAMES", Some(Macrocell)) => return refuse("a macrocell timeline"),
            (_, None) if tag.starts_with("MCell") => return refuse("the MCell format"),
            _ => {
                self.watch_script(line, at);
                if self.doubtful_comment.is_none() && marks::resembles_row(line) {
                    self.doubtful_comment = Some(at);
                }
                self.read_named_rule(&line[1..], is_late, at)?;
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// Puts a space after the tag of `#P-1 -1`, `#RB36S23` or `#G100`, but not of `#Pentomino`.
    fn with_spaced_tag<'a>(
        &mut self,
        line: &'a str,
        format: Option<Format>,
        at: Location,
    ) -> Cow<'a, str> {
        let (tag, rest) = line.split_at_checked(2).unwrap_or_default();
        let is_tight = match tag {
            _ if rest.is_empty() || rest.starts_with(is_blank) => false,
            "#P" => {
                rest.chars().all(|c| c.is_ascii_digit() || is_blank(c) || "+-,".contains(c))
                    && rest.contains(|c: char| c.is_ascii_digit())
            }
            "#G" => format == Some(Format::Macrocell) && trim(rest).parse::<u128>().is_ok(),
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
    pub fn read_named_rule(&mut self, line: &str, is_late: bool, at: Location) -> Result<bool> {
        match named_rule(line) {
            Some(spelling) if is_rule(spelling) => {
                return self.take_rule(spelling, is_late, at).map(|()| true);
            }
            Some(word) if line.contains([':', '=']) && !word.contains(is_blank) => {
                self.warn(at, NOT_A_RULE);
            }
            _ => {}
        }
        Ok(false)
    }

    /// Follows LifeViewer's `[[ ... ]]` through comments and prose.
    pub fn watch_script(&mut self, line: &str, at: Location) {
        for word in line.split(is_blank) {
            match word {
                "[[" => self.is_in_script = true,
                "]]" => self.is_in_script = false,
                "PASTE" | "RANDOMIZE" if self.is_in_script => {
                    self.warn(at, format!("the cells that the script's {word} adds are left out"));
                }
                _ => {}
            }
        }
    }

    fn take_rule(&mut self, spelling: &str, is_late: bool, at: Location) -> Result<()> {
        if is_late {
            return self.set_late_rule(spelling, at);
        }
        self.set_rule(spelling, at);
        Ok(())
    }
}
