//! What a file says of its rule and its grid, and whatever puts either in doubt.
//!
//! A doubt is an error, but only once the fact is asked for. So a caller who chooses a rule or
//! edges of their own has settled it.

use crate::format::common::rule::RuleParts;
use crate::format::common::text::{quote, trim};
use crate::format::common::{Error, Grid, Location, Result};
use crate::rule::Rule;
use crate::rule::states::StateRule;

#[derive(Default)]
pub struct Claim {
    /// The rule as it is spelled, without its suffix.
    name: Option<(String, Location)>,
    /// What names the grid, as it would follow the rule's `:`.
    pub suffix: Option<(String, Location)>,
    rule_doubt: Option<(String, Location)>,
    pub grid_doubt: Option<(String, Location)>,
}

impl Claim {
    /// Takes in a rule, with or without a suffix. One that differs from the last is a doubt.
    pub fn add(&mut self, spelling: &str, at: Location) {
        let (name, suffix) = spelling.split_once(':').unzip();
        let name = trim(name.unwrap_or(spelling));
        let differs =
            |old: &str| RuleParts::split(old).rule().ok() != RuleParts::split(name).rule().ok();
        if name.is_empty() && suffix.is_none() {
            return;
        } else if let Some((old, _)) = self.name.take().filter(|(old, _)| differs(old)) {
            let cause = format!("the file names two rules, {} and {}", quote(&old), quote(name));
            self.doubt(cause, at);
        }
        self.name = Some((name.into(), at));
        self.add_suffix(suffix.map(trim), at);
    }

    /// Takes in what names the grid, or its absence. One that undoes an earlier grid is a doubt.
    pub fn add_suffix(&mut self, suffix: Option<&str>, at: Location) {
        let parse =
            |text: Option<&str>| text.map_or(Ok(None), Grid::parse).map_err(|it| it.to_string());
        let old = parse(self.suffix.as_ref().map(|(old, _)| old.as_str()));
        if old != Ok(None) && old != parse(suffix) {
            self.grid_doubt = Some(("the file names two grids".into(), at));
        }
        self.suffix = suffix.map(|suffix| (suffix.into(), at));
    }

    /// Notes something that may stand for another rule.
    pub fn doubt(&mut self, cause: impl Into<String>, at: Location) {
        self.rule_doubt.get_or_insert_with(|| (cause.into(), at));
    }

    pub fn says_nothing_of_the_rule(&self) -> bool {
        self.name.is_none() && self.rule_doubt.is_none()
    }

    /// How many states a cell may have.
    pub fn states(&self) -> u64 {
        self.name.as_ref().map_or(2, |(name, _)| RuleParts::split(name).states)
    }

    pub fn rule(&self) -> Result<StateRule> {
        settled(&self.rule_doubt, "a rule")?;
        let Some((name, at)) = &self.name else { return Ok(Rule::CONWAY.into()) };
        RuleParts::split(name).rule().map_err(|error| error.at(*at))
    }

    pub fn grid(&self) -> Result<Option<Grid>> {
        settled(&self.grid_doubt, "edges")?;
        let Some((suffix, at)) = &self.suffix else { return Ok(None) };
        Grid::parse(suffix).map_err(|error| error.at(*at))
    }
}

fn settled(doubt: &Option<(String, Location)>, choice: &str) -> Result<()> {
    let Some((cause, at)) = doubt else { return Ok(()) };
    Err(Error::unsupported(format_args!("{cause}; mend the file, or choose {choice}")).at(*at))
}
