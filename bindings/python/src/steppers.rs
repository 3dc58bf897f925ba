//! Keeping each thread's last stepper, since making one takes longer than a short call's work.

use std::cell::Cell;

use lifebits::{Error, Rule, StateRule, Stepper};

/// A stepper keeps up to a bit for each cell of its last call, so a larger call's is dropped.
const MOST_CELLS: usize = 1 << 25;

/// The rule and the edges as they were spelt, their stepper, and the whole rule.
type Kept = Box<(String, String, (Stepper, StateRule))>;

thread_local!(static LAST: Cell<Option<Kept>> = const { Cell::new(None) });

/// Does `work` on this many cells with a stepper of these settings. It refuses Generations.
pub fn with_stepper<T>(
    settings: (&str, &str, usize),
    cells: usize,
    work: impl FnOnce(&mut Stepper) -> Result<T, Error>,
) -> Result<T, Error> {
    with_state_stepper(settings, cells, |stepper, rule| {
        Rule::try_from(rule)?;
        work(stepper)
    })
}

/// As [`with_stepper`], for any rule.
pub fn with_state_stepper<T>(
    (rule, edges, threads): (&str, &str, usize),
    cells: usize,
    work: impl FnOnce(&mut Stepper, StateRule) -> Result<T, Error>,
) -> Result<T, Error> {
    let new = || {
        let rule: StateRule = rule.parse()?;
        Ok::<_, Error>((Stepper::new(rule.rule(), edges.parse()?), rule))
    };
    // Threads would not survive a fork.
    if threads != 1 || cells > MOST_CELLS {
        let (stepper, rule) = new()?;
        return work(&mut stepper.with_threads(threads), rule);
    }
    let mut kept = match LAST.take() {
        Some(last) if last.0 == rule && last.1 == edges => last,
        _ => Box::new((rule.into(), edges.into(), new()?)),
    };
    let (stepper, rule) = &mut kept.2;
    let result = work(stepper, *rule);
    LAST.set(Some(kept));
    result
}
