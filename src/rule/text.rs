//! A rule's text: which notation it is in, or why it is in none.

use core::fmt;

use alloc::string::String;

use super::stencil::Stencil;
use super::{Rule, counts, map, names, wolfram};

impl fmt::Display for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        // A rule that ignores its neighbours fits every stencil, and needs no suffix.
        let stencils: &[_] = if self.masks().is_some() { &[Stencil::MOORE] } else { &Stencil::ALL };
        let counts = stencils.iter().find_map(|&stencil| counts::print(self, stencil));
        f.pad(&counts.or_else(|| wolfram::print(self)).unwrap_or_else(|| map::print(self)))
    }
}

impl fmt::Debug for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Rule({self})")
    }
}

/// Parses a rule of two states, without spaces, that is not given by name.
pub fn parse(as_given: &str) -> Result<Rule, String> {
    let text = as_given.to_ascii_lowercase();
    let is_number =
        |digits: &&str| !digits.is_empty() && digits.bytes().all(|c| c.is_ascii_digit());
    if text.contains(':') {
        Err("a grid suffix is not part of the rule; give the size and edges separately".into())
    } else if text.starts_with("map") {
        map::parse(&as_given["map".len()..])
    } else if let Some(number) = text.strip_prefix('w').filter(is_number) {
        wolfram::parse(number)
    } else if let Some(family) = unsupported_family(&text) {
        Err(String::from(family) + " are not supported")
    } else if counts::resembles(&text) {
        counts::parse(&text)
    } else {
        Err("unknown rule, or a rule table, which is not supported; expected a Life-like rule such \
             as B3/S23 or HighLife, an isotropic one such as B2-a/S12, or a MAP"
            .into())
    }
}

/// The family of a rule that we do not run, where its notation or its name gives it away.
fn unsupported_family(text: &str) -> Option<&'static str> {
    let is_digit = |c: char| c.is_ascii_digit();
    let starts_numbered =
        |letter| text.strip_prefix(letter).is_some_and(|n| n.starts_with(is_digit));
    if text.contains('|') {
        Some("alternating rules")
    } else if starts_numbered('r') && text.contains([',', 'b']) {
        Some("Larger than Life rules")
    } else if text.contains("/n") && text.contains(is_digit) {
        Some("rules with another neighbourhood than the 3x3 square")
    } else if text.ends_with("super") || text.ends_with("investigator") {
        Some("Super and Investigator rules, with more than two states,")
    } else if starts_numbered('b') && text.ends_with('h') && text.contains(['m', 'o', 'p']) {
        Some("hexagonal rules with letters")
    } else if names::is_table(text) {
        Some("rule tables")
    } else {
        None
    }
}
