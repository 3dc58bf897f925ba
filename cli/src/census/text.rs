//! A census for people, and each of its soups as JSON.

use std::time::Duration;

use lifebits::Rule;
use lifebits::census::{Census, Outcome, Record, Report};
use serde_json::Value;

use super::table;
use crate::console::printable;
use crate::job::report::line;

/// The unresolved seeds and the records that the table shows. `--json` has them all.
const SHOWN_UNRESOLVED: usize = 10;
const SHOWN_RECORDS: usize = 3;

pub fn outcome_as_json(Outcome { seed, objects, .. }: &Outcome) -> String {
    let objects = objects.as_ref().map_or(Value::Null, table::as_json);
    format!(r#"{{"seed":{},"objects":{objects}}}"#, Value::from(&seed[..]))
}

pub fn summary(report: &Report) -> String {
    let Census { soups, objects, samples, unresolved, longest, diehards, largest, .. } =
        &report.census;
    let (rule, time) =
        (report.rule.parse().unwrap_or(Rule::CONWAY), Duration::from_secs_f64(report.seconds));
    let source = report.symmetry.as_deref().unwrap_or("your patterns");
    let rate = *soups as f64 / time.as_secs_f64();
    let mut lines = vec![
        line("soups", format!("{soups} of {rule}, {source}")),
        line("time", format!("{time:.1?}, {rate:.0} soups a second")),
        line("objects", objects.values().sum::<u64>()),
    ];
    if !unresolved.is_empty() {
        let shown = printable(&unresolved[..unresolved.len().min(SHOWN_UNRESOLVED)].join(" "));
        let more = if unresolved.len() > SHOWN_UNRESOLVED { " ... (--json has all)" } else { "" };
        lines.push(line("unresolved", format!("{}: {shown}{more}", unresolved.len())));
    }
    for (name, unit, list) in [
        ("longest", "generations", longest),
        ("diehards", "generations", diehards),
        ("largest", "cells", largest),
    ] {
        let shown = list
            .iter()
            .take(SHOWN_RECORDS)
            .map(|Record { seed, value }| format!("{seed} ({value} {unit})"));
        lines.extend(
            (!list.is_empty()).then(|| line(name, printable(&Vec::from_iter(shown).join(", ")))),
        );
    }
    if !objects.is_empty() {
        lines.push(String::new());
        lines.extend(table::lines(objects, rule, Some(samples)));
    }
    lines.join("\n")
}
