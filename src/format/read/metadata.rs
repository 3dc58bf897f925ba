//! Everything that a file says besides its cells.
//!
//! Whatever would change the cells, the rule or the grid is applied, or else it is an error. Only
//! other text may be skipped, and that is always noted, since a save would lose it.

use super::claim::Claim;
use super::dying::Dying;
use super::packer::Packer;
use crate::block::Point;
use crate::format::common::comment::LONGEST_COMMENT;
use crate::format::common::fields::{fields, number, point};
use crate::format::common::memory::push;
use crate::format::common::rule::named_rule;
use crate::format::common::text::{is_blank, quote, trim};
use crate::format::common::{Comment, Error, Format, Grid, Location, Result, Warning};
use crate::rule::states::StateRule;

/// The most memory that a file's comments may take, in bytes.
const COMMENT_ALLOWANCE: usize = 4 << 20;

/// Comments that would take more than this are not even skipped: they are a bomb.
const COMMENT_LIMIT: usize = 256 << 20;

#[derive(Default)]
pub struct Metadata {
    /// The format, once a line has shown it. What a `#` line means depends on it.
    pub format: Option<Format>,
    /// What its header and its tags say of the rule.
    pub stated: Claim,
    /// What its comments say, which counts only if nothing else names a rule.
    commented: Claim,
    /// What the caller has chosen in place of the file's.
    chosen_rule: Option<StateRule>,
    pub memory_limit: usize,
    /// The states of the rule so far, or 0 before it has one.
    pub states: u16,
    pub dying: Dying,
    /// How many states its cells may have beyond 0 and 1, which only annotate those.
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
    /// Whether a `#CXRLE` line shows that a program saved the file.
    pub is_saved: bool,
    /// Whether that line or the signature has the form in which lifebits writes it.
    pub may_be_ours: bool,
    /// Whether the cells are stored inverted, if the file says.
    pub is_inverted: Option<bool>,
    /// How many nodes the last line of a macrocell file says that it has.
    pub node_count: Option<u64>,
    /// Whether MCell's board wraps round, and where the file says so.
    pub wraps: Option<Location>,
    /// The first word of a viewer's script that adds cells.
    pub script_word: Option<(&'static str, Location)>,
    /// Whether a viewer script's `[[` is open.
    pub is_in_script: bool,
    /// Whether the header is over, so that the world for the cells is chosen.
    pub is_past_header: bool,
    pub comments: Vec<Comment>,
    comment_bytes: usize,
    pub warnings: Vec<Warning>,
    /// What was in the file, and is not in the pattern or its comments.
    pub skipped: Vec<&'static str>,
}

impl Metadata {
    /// Takes in a line's `key = value` fields, which should have these `keys`.
    pub fn read_fields(&mut self, line: &str, keys: &[&str], at: Location) -> Result<()> {
        let fields = fields(line);
        if fields.is_empty() && !trim(line).is_empty() {
            let cause = format!("expected `key = value`, found {}", quote(trim(line)));
            return Err(Error::malformed(cause));
        }
        for (key, value) in &fields {
            match key.as_str() {
                key if !keys.contains(&key) => {
                    let cause = format!("the key {} is none of {}", quote(key), keys.join(", "));
                    match keys.contains(&"rule") {
                        true => self.doubt_rule(cause, at),
                        false => return Err(Error::malformed(cause)),
                    }
                }
                "x" => self.size.0 = number(value, "the header's width")?,
                "y" => self.size.1 = number(value, "the header's height")?,
                "pos" => self.position = Some(point(value)?),
                "gen" => self.generation = number(value, "the generation")?,
                _ => self.state_rule(value, at),
            }
        }
        Ok(())
    }

    /// What counts, of all that the file has said of its rule so far.
    fn claim(&self) -> &Claim {
        if self.stated.says_nothing_of_the_rule() { &self.commented } else { &self.stated }
    }

    pub fn own_rule(&self) -> Result<StateRule> {
        self.claim().rule()
    }

    /// The rule so far: a line among the cells may yet change it.
    pub fn rule(&self) -> Result<StateRule> {
        self.chosen_rule.map_or_else(|| self.own_rule(), Ok)
    }

    pub fn choose_rule(&mut self, rule: StateRule) {
        self.chosen_rule = Some(rule);
        self.count_states();
    }

    fn count_states(&mut self) {
        self.extra_states = self.claim().states() - 2;
        self.states = self.rule().map_or(2, StateRule::states);
    }

    /// A tag may give the grid, where only a comment names the rule.
    pub fn grid(&self) -> Result<Option<Grid>> {
        self.stated.grid()?.map_or_else(|| self.claim().grid(), |grid| Ok(Some(grid)))
    }

    pub fn suffix(&self) -> Option<&(String, Location)> {
        self.stated.suffix.as_ref().or(self.claim().suffix.as_ref())
    }

    pub fn state_rule(&mut self, spelling: &str, at: Location) {
        self.stated.add(spelling, at);
        self.count_states();
    }

    pub fn suggest_rule(&mut self, spelling: &str, at: Location) {
        self.commented.add(spelling, at);
        self.count_states();
    }

    /// Notes something that may stand for another rule, and is skipped if the caller chooses one.
    pub fn doubt_rule(&mut self, cause: impl Into<String>, at: Location) {
        self.stated.doubt(cause, at);
        self.skip("what the input says of its rule");
    }

    /// Passes a run of one state on to `packer`, and notes it if the cells are dying.
    pub fn add_run(
        &mut self,
        packer: &mut Packer,
        count: u64,
        state: u64,
        at: Location,
    ) -> Result<()> {
        if (2..self.states.into()).contains(&state) && self.extra_states == 0 {
            self.dying.add(packer.place(), count, state as u8, at, self.memory_limit)?;
            return packer.run(count, true);
        }
        packer.run(count, self.is_alive(state)?)
    }

    /// How many states the rows of a grid may show. An object around them may yet name its rule.
    pub fn states_in_grid(&self) -> u16 {
        if self.is_enclosed { 256 } else { self.states }
    }

    /// Whether a cell in this state is alive. History and Super have their live states odd.
    pub fn is_alive(&self, state: u64) -> Result<bool> {
        if self.has_layers {
            Ok(state % 2 == 1)
        } else if (2 + self.extra_states..self.states.into()).contains(&state) {
            Err(Error::unsupported("dying cells are not supported in this format; use RLE"))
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
        if let Some(spelling) = named_rule(comment.text()) {
            self.suggest_rule(spelling, at);
        }
        self.watch_script(comment.text(), at);
        let (has_room, clean) = (self.comment_bytes <= COMMENT_ALLOWANCE, comment.cleaned());
        let replaced = |comment: &Comment| comment.text().matches('\u{fffd}').count();
        if replaced(&clean) > replaced(comment) {
            self.skip("the control characters of the input's comments");
        }
        if has_room {
            push(&mut self.comments, clean)?;
        }
        if !has_room || comment.text().chars().count() > LONGEST_COMMENT {
            let cause = "comments are cut at the limit of 4000 characters a line and 4 MiB in all";
            self.warn(at, cause);
            self.skip("the ends of the input's comments");
        }
        Ok(())
    }

    /// Follows LifeViewer's `[[ ... ]]`.
    pub fn watch_script(&mut self, line: &str, at: Location) {
        for word in line.split(is_blank) {
            self.is_in_script = word == "[[" || self.is_in_script && word != "]]";
            let adding = ["PASTE", "RANDOMIZE"].into_iter().find(|&it| it == word);
            if let Some(word) = adding.filter(|_| self.is_in_script) {
                self.script_word.get_or_insert((word, at));
            }
        }
    }

    /// Notes what a save of the pattern would not have of the file.
    pub fn skip(&mut self, what: &'static str) {
        if !self.skipped.contains(&what) {
            self.skipped.push(what);
        }
    }

    /// Each cause is told once, however often it occurs.
    pub fn warn(&mut self, at: Location, cause: impl AsRef<str>) {
        if self.warnings.iter().all(|warning| warning.cause != cause.as_ref()) {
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
