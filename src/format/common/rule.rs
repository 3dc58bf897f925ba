//! A rule as pattern files spell it.

use super::error::{Error, Result};
use super::grid::Grid;
use super::text::{is_blank, strip_prefix, trim};
use crate::rule::Rule;
use crate::rule::states::StateRule;

/// Parses a rule as pattern files spell it: whatever [`Rule`] parses, then perhaps `History` or
/// `Super`, then perhaps a suffix that names a [`Grid`].
///
/// # Errors
///
/// [`Unsupported`](crate::format::ErrorKind::Unsupported), by name, for a rule that [`Rule`] refuses and
/// for an infinite strip or tube.
/// [`Malformed`](crate::format::ErrorKind::Malformed) for a suffix that makes no sense.
///
/// ```
/// use lifebits::{Edges, Rule, format::parse_rule};
///
/// let (rule, grid) = parse_rule("b3/s23:t8")?;
/// let grid = grid.unwrap();
/// assert_eq!(rule, Rule::CONWAY);
/// assert_eq!((grid.width(), grid.height(), grid.edges()), (8, 8, Edges::Torus));
/// assert_eq!(format!("{rule}{grid}"), "B3/S23:T8,8");
/// # Ok::<(), lifebits::format::Error>(())
/// ```
pub fn parse_rule(text: &str) -> Result<(Rule, Option<Grid>)> {
    let parts = RuleParts::split(text);
    let rule = parts.rule()?.try_into().map_err(Error::unsupported)?;
    let grid = parts.suffix.map_or(Ok(None), Grid::parse)?;
    Ok((rule, grid.map(Grid::as_board).transpose()?))
}

/// Whether text that could be anything is meant as a rule, be it one that lifebits runs or not.
pub(crate) fn is_rule(text: &str) -> bool {
    let text = trim(text);
    let starts_with_counts = text.bytes().take(2).any(|byte| byte.is_ascii_digit());
    starts_with_counts && text.contains('/') && !text.contains(is_blank)
        || (starts_with_counts || text.len() > 2) && RuleParts::split(text).rule().is_ok()
}

/// The rule that a line such as `rule = B36/S23` or `Rule: HighLife (B36/S23)` names,
/// whether lifebits knows it or not. A sentence that starts with that word names none.
pub(crate) fn named_rule(line: &str) -> Option<&str> {
    let rest = strip_prefix(trim(line), "rule")?;
    let rest = strip_prefix(rest, "string").or(strip_prefix(rest, "s")).unwrap_or(rest);
    let is_filler = |c| is_blank(c) || c == '=' || c == ':';
    let name = rest.strip_prefix(is_filler)?.trim_start_matches(is_filler);
    let name = trim(name.split('(').next()?).trim_end_matches(['.', ',', ';']);
    let first_word = name.split(is_blank).next()?.trim_end_matches(['.', ',', ';']);
    let is_name = trim(rest).starts_with([':', '=']) && name.split(is_blank).count() <= 3;
    match is_rule(name) {
        false if first_word.contains('/') && is_rule(first_word) => Some(first_word),
        is_known => Some(name).filter(|name| !name.is_empty() && (is_known || is_name)),
    }
}

/// Whether Golly keeps the cells of this generation inverted, so that empty space stays dead.
pub(crate) fn golly_inverts(rule: Rule, generation: u64) -> bool {
    let stays_full = rule.next_cell(0b111_111_111);
    rule.births_from_nothing() && (stays_full || generation % 2 == 1)
}

/// A rule's text, split so that each part can fail alone.
pub(crate) struct RuleParts<'a> {
    name: &'a str,
    /// How many states a cell may have. Those of History and Super only annotate the two.
    pub states: u64,
    pub suffix: Option<&'a str>,
}

impl<'a> RuleParts<'a> {
    pub fn split(text: &'a str) -> Self {
        let (name, suffix) = text.split_once(':').unzip();
        let (name, suffix) = (trim(name.unwrap_or(text)), suffix.map(trim));
        let family = |(ending, states): (&str, u64)| {
            let (base, tail) = name.split_at_checked(name.len().checked_sub(ending.len())?)?;
            (!base.is_empty() && tail.eq_ignore_ascii_case(ending)).then_some((base, states))
        };
        let found = [("History", 7), ("Super", 26)].into_iter().find_map(family);
        let (name, states) = found.unwrap_or((name, 2));
        Self { name, states, suffix }
    }

    pub fn rule(&self) -> Result<StateRule> {
        self.name.parse().map_err(Error::unsupported)
    }
}
