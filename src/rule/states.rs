//! A rule with its number of states, and the notations of Generations.

use core::fmt;
use core::str::FromStr;

use alloc::format;
use alloc::string::{String, ToString};

use super::error::RuleError;
use super::{Rule, map, names, text};

/// A [`Rule`] with its number of states, from 2 to 256. With more than two it is a *Generations* rule.
///
/// State 0 is dead, and state 1 is alive. A live cell that does not survive goes through each higher
/// state, one in each generation, before it is dead. Meanwhile it is no neighbour, and cannot be born.
///
/// It parses from whatever a `Rule` does, and from `345/2/4`, `B2/S345/C4`, `g4b2s345` or a name. It
/// prints as Golly does.
///
/// ```
/// let rule: lifebits::StateRule = "Brian's Brain".parse()?;
/// assert_eq!((rule.to_string().as_str(), rule.states()), ("/2/3", 3));
/// assert_eq!(rule.rule(), "B2/S".parse()?);
/// # Ok::<(), lifebits::RuleError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct StateRule {
    rule: Rule,
    states: u16,
}

impl StateRule {
    /// `None` unless there are from 2 to 256 states.
    pub fn new(rule: Rule, states: u16) -> Option<StateRule> {
        (2..=256).contains(&states).then_some(StateRule { rule, states })
    }

    /// What decides births and survival.
    pub fn rule(self) -> Rule {
        self.rule
    }

    /// The number of states.
    pub fn states(self) -> u16 {
        self.states
    }
}

impl Default for StateRule {
    fn default() -> StateRule {
        Rule::CONWAY.into()
    }
}

impl From<Rule> for StateRule {
    fn from(rule: Rule) -> StateRule {
        StateRule { rule, states: 2 }
    }
}

/// Fails for more than two states.
impl TryFrom<StateRule> for Rule {
    type Error = RuleError;

    fn try_from(rule: StateRule) -> Result<Rule, RuleError> {
        let cause = "it is a Generations rule, but here a cell has only two states";
        (rule.states == 2)
            .then_some(rule.rule)
            .ok_or_else(|| RuleError::new(&rule.to_string(), cause.into()))
    }
}

impl FromStr for Rule {
    type Err = RuleError;

    fn from_str(text: &str) -> Result<Rule, RuleError> {
        text.parse::<StateRule>()?.try_into()
    }
}

impl FromStr for StateRule {
    type Err = RuleError;

    fn from_str(as_given: &str) -> Result<StateRule, RuleError> {
        let joined = String::from_iter(as_given.split_whitespace());
        let named = names::counts(&joined.to_ascii_lowercase()).unwrap_or(&joined);
        let (rule, states) = split_off_states(named).unwrap_or_else(|| (named.into(), "2"));
        let parsed = text::parse(&rule).and_then(|rule| {
            let counted = states.parse().ok().and_then(|states| StateRule::new(rule, states));
            counted.ok_or_else(|| "a Generations rule has from 2 to 256 states".into())
        });
        parsed.map_err(|cause| RuleError::new(as_given, cause))
    }
}

/// The rule of two states and the number of states, if `text` has such a number.
fn split_off_states(text: &str) -> Option<(String, &str)> {
    fn number(text: &str) -> Option<(&str, &str)> {
        let rest = text.trim_start_matches(|c: char| c.is_ascii_digit());
        Some((&text[..text.len() - rest.len()], rest)).filter(|(digits, _)| !digits.is_empty())
    }
    if let Some((states, rule)) = text.strip_prefix(['g', 'G']).and_then(number) {
        return Some((rule.trim_start_matches('/').into(), states));
    }
    let (rule, last) = text.rsplit_once('/')?;
    let (states, stencil) = number(last.strip_prefix(['c', 'C', 'g', 'G']).unwrap_or(last))?;
    // A slash is also a digit of base 64.
    let is_whole = match text.get(..3).is_some_and(|start| start.eq_ignore_ascii_case("map")) {
        true => map::parse(&text[3..]).is_err(),
        false => rule.contains('/') || rule.contains(['b', 'B']) && rule.contains(['s', 'S']),
    };
    (is_whole && ["", "h", "H", "v", "V"].contains(&stencil))
        .then(|| ([rule, stencil].concat(), states))
}

impl fmt::Display for StateRule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (text, states) = (self.rule.to_string(), self.states);
        f.pad(&match text.strip_prefix('B').and_then(|lists| lists.split_once("/S")) {
            _ if states == 2 => text,
            Some((birth, rest)) => {
                let (survival, stencil) = rest.split_at(rest.trim_end_matches(['H', 'V']).len());
                format!("{survival}/{birth}/{states}{stencil}")
            }
            None => format!("{}/{states}", map::print(&self.rule)),
        })
    }
}
