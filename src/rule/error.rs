//! Why a rule's text was refused.

use alloc::string::String;
use core::fmt;

/// Text that is not a [`Rule`](crate::Rule). The message says what is wrong with it, or names its
/// family if that is one which this crate does not run.
///
/// ```
/// let error = "23/3/4".parse::<lifebits::Rule>().unwrap_err();
/// assert!(error.to_string().contains("Generations"));
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct RuleError {
    text: String,
    cause: String,
}

impl fmt::Display for RuleError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "rule {:?}: {}", self.text, self.cause)
    }
}

impl core::error::Error for RuleError {}

impl RuleError {
    const QUOTED_CHARS: usize = 48;

    pub(super) fn new(text: &str, cause: String) -> RuleError {
        RuleError { text: text.trim().chars().take(RuleError::QUOTED_CHARS).collect(), cause }
    }
}
