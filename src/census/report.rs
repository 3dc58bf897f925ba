//! A census together with its search, in the form that is stored.

use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::search::Search;
use super::tally::Census;
use crate::error::Error;

/// A census with all that has decided it, so that its search can carry on. As JSON, it is what
/// `lifebits census` prints and keeps.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Report {
    /// The rule, as it prints.
    pub rule: String,
    /// The symmetry, if it ran soups.
    pub symmetry: Option<String>,
    /// The start of every seed, if it ran soups.
    pub prefix: Option<String>,
    /// A hash of the patterns, if it ran those.
    pub patterns: Option<String>,
    /// The index of the first soup.
    pub first: u64,
    /// The longest lifespan that counts.
    pub generations: u64,
    /// What the soups have left.
    #[serde(flatten)]
    pub census: Census,
    /// How long it has taken.
    pub seconds: f64,
}

impl Search {
    /// The report of none of its soups from `first` on.
    pub fn report(&self, first: u64) -> Report {
        Report {
            rule: self.rule.to_string(),
            symmetry: self.patterns.is_none().then(|| self.symmetry.to_string()),
            prefix: self.patterns.is_none().then(|| self.prefix.clone()),
            patterns: self.patterns.as_ref().map(|patterns| patterns.digest()),
            first,
            generations: self.generations,
            census: Census::default(),
            seconds: 0.0,
        }
    }
}

impl Report {
    /// Takes the place of this report, if it is of the same search.
    ///
    /// # Errors
    /// [`Error::Unsupported`], which names the difference.
    pub fn resume(&mut self, stored: Report) -> Result<(), Error> {
        let facts = |it: &Report| {
            let shown =
                |text: &Option<String>| text.as_ref().map_or("none".into(), |it| format!("{it:?}"));
            [
                ("rule", format!("{:?}", it.rule)),
                ("hash of patterns", shown(&it.patterns)),
                ("symmetry", shown(&it.symmetry)),
                ("prefix", shown(&it.prefix)),
                ("first soup", it.first.to_string()),
                ("limit of generations", it.generations.to_string()),
            ]
        };
        let difference = facts(&stored).into_iter().zip(facts(self)).find(|(a, b)| a != b);
        if let Some(((name, theirs), (_, ours))) = difference {
            return Err(Error::Unsupported(format!(
                "it is of another search, whose {name} is {theirs} and not {ours}"
            )));
        }
        let sum =
            stored.census.objects.values().try_fold(0_u64, |sum, &count| sum.checked_add(count));
        if sum.is_none_or(|sum| sum >= 1 << 62) || !(0.0..1e12).contains(&stored.seconds) {
            return Err(Error::Unsupported("its numbers are damaged".into()));
        }
        *self = stored;
        Ok(())
    }

    /// The same search's report of a later census, which has taken this much more time.
    #[must_use]
    pub fn with(&self, census: &Census, time: Duration) -> Report {
        Report {
            census: census.clone(),
            seconds: self.seconds + time.as_secs_f64(),
            ..self.clone()
        }
    }
}
