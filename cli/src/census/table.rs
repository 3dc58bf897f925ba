//! Objects and their counts, for people and as JSON.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::sync::Arc;

use lifebits::Rule;
use lifebits::census::{Objects, common_name};
use serde_json::Value;

use crate::console::printable;

/// An object is rare, and shown with a seed, if less than one in this many is of its kind, or if
/// there are no more of it than this.
const RARE_ONE_IN: u64 = 10_000;
const FEW: u64 = 10;

/// The pulsar's. A longer code pushes the rest of its own row aside, and not that of every row.
const WIDEST_CODE: usize = 45;

/// Empty if it has none. Under another rule, the same code may be quite another thing.
pub fn name(code: &str, rule: Rule) -> &'static str {
    common_name(code).filter(|_| rule == Rule::CONWAY).unwrap_or_default()
}

pub fn as_json(objects: &Objects) -> Value {
    objects.iter().map(|(code, &count)| (code.to_string(), count)).collect()
}

/// A heading, and a row for each code, the commonest first.
pub fn lines(
    objects: &Objects,
    rule: Rule,
    samples: Option<&BTreeMap<Arc<str>, Vec<String>>>,
) -> Vec<String> {
    let total: u64 = objects.values().sum();
    let mut rows = Vec::from_iter(objects);
    rows.sort_by_key(|&(_, count)| Reverse(count));
    let codes = objects.keys().map(|code| code.len()).fold(4, usize::max).min(WIDEST_CODE);
    let names = objects.keys().map(|code| name(code, rule).len()).fold(4, usize::max);
    let counts = total.to_string().len().max(5);
    let row = |code: &str, count: &str, share: &str, name: &str, seed: &str| {
        format!("{code:codes$}  {count:>counts$}  {share:>12}  {name:names$}  {seed}")
            .trim_end()
            .to_owned()
    };
    let mut lines = vec![row("code", "count", "share", "name", samples.map_or("", |_| "seed"))];
    for (code, &count) in rows {
        let is_rare = count <= FEW.max(total / RARE_ONE_IN);
        let share = match count < total / RARE_ONE_IN {
            true => format!("1 in {}", total / count.max(1)),
            false => format!("{:.3}%", 100.0 * count as f64 / total as f64),
        };
        let seed = samples.filter(|_| is_rare).and_then(|samples| samples.get(code)?.first());
        let seed = seed.map_or("", String::as_str);
        lines.push(printable(&row(code, &count.to_string(), &share, name(code, rule), seed)));
    }
    lines
}
