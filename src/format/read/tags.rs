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
use crate::format::common::text::{
    is_blank, strip_prefix, trim, without_closing_tag, without_markup,
};
use crate::format::common::{Comment, Error, Format, Location, Result, signature};

pub const RULE_TABLE: &str = "a rule table or tree, as `@RULE` starts one, is not supported";
pub const SECOND_PATTERN: &str = "another pattern starts here; give each a file of its own";
pub const POSITION_LINE: &str = "the input's `#P` or `#R` position, which Golly ignores too";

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

    /// Takes in the text below the end of a block of code, and checks what only the whole file shows.
    pub fn check_end(&mut self, input: &mut Input) -> Result<()> {
        if input.is_at_closing_tag()? {
            let (at, text) = (input.location(), input.peek_text()?);
            for line in without_closing_tag(&text).lines().map(without_markup) {
                if signature(line).is_some() {
                    self.skip_other_patterns(at);
                    break;
                } else if let Some(rule) = strip_prefix(line, "#r").filter(|it| is_rule(it)) {
                    self.state_rule(rule, at);
                }
                self.skip_prose(line, "the text below the pattern", at);
            }
        }
        if input.has_replaced {
            self.skip("the input's characters that are not UTF-8");
        }
        if input.has_tags {
            self.skip("the forum's text around the pattern");
        }
        if self.extra_states > 0 || self.has_layers {
            self.skip("the input's states beyond dead and alive");
        }
        let Some((word, at)) = self.script_word else { return Ok(()) };
        let cause =
            format!("the script's {word} would add cells, which is not supported; remove it");
        Err(Error::unsupported(cause).at(at))
    }

    /// Skips a line that is no part of the pattern, but for any rule that it names.
    pub fn skip_prose(&mut self, line: &str, what: &'static str, at: Location) {
        self.read_named_rule(line.trim_start_matches(['#', '!']), at);
        self.watch_script(line, at);
        self.skip(what);
        self.warn(at, format!("skipped {what}"));
    }

    pub fn skip_other_patterns(&mut self, at: Location) {
        self.warn(at, "the file holds another pattern, and only the first is opened");
        self.skip("the input's other patterns");
    }

    /// Takes in what a `#` line says.
    pub fn read_tag(&mut self, line: &str, at: Location) -> Result<()> {
        use Format::{Life105, Life106, Macrocell, Rle};

        let (line, format) = (&*self.with_spaced_tag(line, at), self.format);
        let is_late = self.is_past_header || format == Some(Rle);
        let has_signature = matches!(format, Some(Life105 | Life106 | Macrocell));
        let (tag, rest) = split_tag(&line[1..]);
        // xlife's tags take a name, and then at most numbers.
        let mut words = rest.split_whitespace();
        let is_xlife = words.next().is_some() && words.all(|word| word.parse::<i64>().is_ok());
        match (tag, format) {
            ("CXRLE", None) => {
                self.may_be_ours = rest.starts_with("Pos=") && rest.contains(" Gen=");
                self.is_saved = true;
                self.read_fields(rest, &["pos", "gen"], at)?;
            }
            ("INVERTED", None | Some(Rle | Macrocell)) => {
                let answer = ["no", "yes"].iter().position(|&answer| answer == trim(rest));
                let answer = answer.ok_or_else(|| Error::malformed("expected `yes` or `no`"))?;
                self.is_inverted = Some(answer == 1);
            }
            // In RLE, `#R x y` is a position, which Golly ignores.
            ("R", _) if (is_late || !has_signature) && block_position(rest).is_ok() => {
                self.skip(POSITION_LINE);
            }
            ("R" | "r", _) => self.state_rule(rest, at),
            ("N", Some(Life105 | Life106)) if trim(rest).is_empty() => {
                self.state_rule("B3/S23", at)
            }
            ("P", Some(Life105)) => self.next_block = Some(block_position(rest)?),
            ("P", None | Some(Rle)) if block_position(rest).is_ok() => {
                self.next_block = block_position(rest).ok()
            }
            ("U", _) if is_xlife => self.doubt_rule("xlife's `#U` names a rule table", at),
            ("I" | "B", _) if is_xlife => {
                let cause =
                    "xlife's `#I` and `#B`, which build a pattern of parts, are not supported";
                return Err(Error::unsupported(cause));
            }
            ("G", Some(Macrocell)) if !is_late || trim(rest).parse::<u64>().is_ok() => {
                self.generation = number(rest, "the generation")?;
            }
            ("END", Some(Macrocell)) => self.node_count = trim(rest).parse().ok(),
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
                return Err(Error::malformed(SECOND_PATTERN));
            }
            _ => {
                if self.doubtful_comment.is_none() && marks::resembles_marks(line) {
                    self.doubtful_comment = Some(at);
                }
                self.read_named_rule(&line[1..], at);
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
            // `#RWireWorld` names a rule, and `#README` does not.
            "#R" | "#r" => {
                let is_word = !trim(rest).contains(is_blank)
                    && rest.contains(|c: char| c.is_ascii_lowercase());
                if is_word && rest.starts_with(|c: char| c.is_ascii_uppercase()) {
                    self.suggest_rule(rest, at);
                }
                false
            }
            _ => false,
        };
        if is_tight { format!("{tag} {rest}").into() } else { line.into() }
    }

    /// Takes in a line such as `rule = B36/S23` or `Rule: HighLife`, and returns whether it is one.
    /// A name that is not known may be prose, so it weighs no more than a comment.
    pub fn read_named_rule(&mut self, line: &str, at: Location) -> bool {
        match named_rule(line) {
            Some(spelling) if is_rule(spelling) => {
                self.state_rule(spelling, at);
                return true;
            }
            Some(spelling) => self.suggest_rule(spelling, at),
            None if line.starts_with("@RULE") => self.doubt_rule(RULE_TABLE, at),
            None => {}
        }
        false
    }
}
