//! Everything that a file says besides its cells.

use crate::block::Point;
use crate::format::common::comment::LONGEST_COMMENT;
use crate::format::common::fields::{fields, number, point};
use crate::format::common::memory::push;
use crate::format::common::rule::{RuleParts, named_rule};
use crate::format::common::text::{is_blank, quote, trim};
use crate::format::common::{Comment, Error, Format, Grid, Location, Result, Warning};
use crate::rule::Rule;

/// The most memory that a file's comments may take, in bytes.
const COMMENT_ALLOWANCE: usize = 4 << 20;

/// Comments that would take more than this are not even skipped: they are a bomb.
const COMMENT_LIMIT: usize = 256 << 20;

#[derive(Default)]
pub struct Metadata {
    /// The format, once a line has shown it. What a `#` line means depends on it.
    pub format: Option<Format>,
    /// The rule as it is spelled, and where.
    rule: Option<(String, Location)>,
    /// How many states its cells may have beyond 0 and 1.
    pub extra_states: u64,
    /// Whether each bit of a state is a layer of lifelib's, of which the lowest holds the cells.
    pub has_layers: bool,
    /// Where the first cell of the first row lies.
    pub position: Option<Point>,
    /// The width and height in the header. RLE's may be wrong.
    pub size: (u64, u64),
    pub generation: u64,
    /// Where Life 1.05's next block lies.
    pub next_block: Option<Point>,
    /// Whether a PBM file has a bit per cell, as opposed to a digit.
    pub is_binary: bool,
    /// Whether a bracket is still open before the rows' own, as in a call or an object.
    pub is_enclosed: bool,
    /// The size that the lines above a grid give, and where.
    pub stated_size: Option<(Vec<u64>, Location)>,
    /// The last line of prose above the pattern, which may name a grid's columns.
    pub title: String,
    /// The program that a signature names as the file's writer.
    pub program: Option<String>,
    /// The first comment that could be a row of `#` with a slip in it.
    pub doubtful_comment: Option<Location>,
    /// The first comment that names a rule other than Conway's.
    commented_rule: Option<Location>,
    /// Whether a viewer script's `[[` is open.
    pub is_in_script: bool,
    /// Whether the header is over, so that the world for the cells is chosen.
    pub is_past_header: bool,
    pub comments: Vec<Comment>,
    comment_bytes: usize,
    pub warnings: Vec<Warning>,
}

impl Metadata {
    /// Takes in a line's `key = value` fields, which should have these `keys`.
    pub fn read_fields(&mut self, line: &str, keys: &[&str], at: Location) -> Result<()> {
        let fields = fields(line);
        if fields.is_empty() && !trim(line).is_empty() {
            self.warn(at, "skipped a header that has no `key = value`");
        }
        for (key, value) in &fields {
            match key.as_str() {
                key if !keys.contains(&key) => {
                    self.warn(at, format!("skipped the unknown key {}", quote(key)));
                }
                "x" => self.size.0 = number(value, "the header's width")?,
                "y" => self.size.1 = number(value, "the header's height")?,
                "pos" => self.position = Some(point(value)?),
                "gen" => self.generation = number(value, "the generation")?,
                _ => self.replace_rule(value, at)?,
            }
        }
        Ok(())
    }

    pub fn set_rule(&mut self, spelling: &str, at: Location) {
        if !trim(spelling).is_empty() {
            self.rule = Some((spelling.to_owned(), at));
            self.extra_states = RuleParts::split(spelling).states - 2;
        }
    }

    /// As in Golly, a later rule wins. Once cells are placed, their grid cannot change.
    pub fn replace_rule(&mut self, spelling: &str, at: Location) -> Result<()> {
        let (was_stated, rule, grid) = (self.rule.is_some(), self.rule().ok(), self.grid().ok());
        self.set_rule(spelling, at);
        if was_stated && (rule, grid) != (self.rule().ok(), self.grid().ok()) {
            self.warn(at, "this rule replaces the one above it");
        }
        if self.is_past_header && grid != self.grid().ok() {
            let cause = "a rule that changes the grid must come before the cells";
            return Err(Error::malformed(cause).at(at));
        }
        Ok(())
    }

    pub fn rule(&self) -> Result<Rule> {
        let Some((spelling, at)) = &self.rule else { return Ok(Rule::CONWAY) };
        RuleParts::split(spelling).rule().map_err(|error| error.at(*at))
    }

    /// The rule's suffix, and where the rule is.
    pub fn suffix(&self) -> Option<(&str, Location)> {
        let (spelling, at) = self.rule.as_ref()?;
        Some((RuleParts::split(spelling).suffix?, *at))
    }

    pub fn grid(&self) -> Result<Option<Grid>> {
        self.suffix().map_or(Ok(None), |(suffix, at)| Grid::parse(suffix).map_err(|e| e.at(at)))
    }

    /// Whether a cell in this state is alive. History and Super have their live states odd.
    pub fn is_alive(&self, state: u64) -> Result<bool> {
        if self.has_layers {
            Ok(state % 2 == 1)
        } else if state >= 2 + self.extra_states {
            let name = state_name(state);
            Err(Error::malformed(format_args!("the rule has no cell state `{name}`")))
        } else if state == 6 {
            Err(Error::unsupported("state 6, the boundary state `F`, is not supported"))
        } else {
            Ok(state % 2 == 1)
        }
    }

    pub fn add_comment(&mut self, comment: &Comment, at: Location) -> Result<()> {
        self.comment_bytes += size_of::<Comment>() + comment.text().len();
        if self.comment_bytes > COMMENT_LIMIT {
            let cause = format!("the comments go on past the limit of {} MiB", COMMENT_LIMIT >> 20);
            return Err(Error::malformed(cause));
        }
        self.watch_script(comment.text(), at);
        let has_room = self.comment_bytes <= COMMENT_ALLOWANCE;
        if has_room {
            push(&mut self.comments, comment.cleaned())?;
        }
        let rule = named_rule(comment.text()).and_then(|text| RuleParts::split(text).rule().ok());
        if rule.is_some_and(|rule| rule != Rule::CONWAY) {
            self.commented_rule.get_or_insert(at);
        }
        if !has_room || comment.text().chars().count() > LONGEST_COMMENT {
            let cause = "comments are cut at the limit of 4000 characters a line and 4 MiB in all";
            self.warn(at, cause);
        }
        Ok(())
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

    /// A comment may be left from another run, so the rule that it names is only pointed out.
    pub fn check_commented_rule(&mut self) {
        if let (None, Some(at)) = (&self.rule, self.commented_rule) {
            self.warn(at, "the rule in this comment is not used: the file runs under Conway's");
        }
    }

    /// Each cause is told once, however often it occurs, and only the first few are.
    pub fn warn(&mut self, at: Location, cause: impl AsRef<str>) {
        if self.warnings.len() < 32
            && self.warnings.iter().all(|warning| warning.cause != cause.as_ref())
        {
            self.warnings.push(Warning { line: at.line, cause: cause.as_ref().into() });
        }
    }
}

/// RLE's letters for a state above 0, or else its number.
fn state_name(state: u64) -> String {
    let letter = char::from(b'A' + ((state - 1) % 24) as u8);
    match (state - 1) / 24 {
        0 => letter.into(),
        prefix @ ..=10 => format!("{}{letter}", char::from(b'o' + prefix as u8)),
        _ => state.to_string(),
    }
}
