//! `lifebits analyse`: say what a pattern is.

use std::io::{self, Write};

use anyhow::Result;
use lifebits::Rule;
use lifebits::census::{Analysis, Kind};
use serde_json::json;

use crate::census::table;
use crate::job::report::line;
use crate::load;
use crate::memory::Limit;
use crate::units::parse_count;

const EXAMPLES: &str = "\
Examples:
  lifebits analyse acorn.rle                   When it is over, and what it leaves
  lifebits analyse gosper-gun.rle --json
  lifebits analyse --census-seed k_lifebits7   The same for a soup of a census
  echo xq4_6frc | lifebits analyse -";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
#[group(skip)]
pub struct Args {
    /// The most generations to wait for an answer
    #[arg(short, long, value_name = "N", default_value = "1e6", value_parser = parse_count)]
    #[arg(allow_negative_numbers = true)]
    generations: u64,

    /// Print the answer as one JSON object
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    input: load::Args,
}

pub fn main(args: &Args) -> Result<()> {
    let limit = Limit::new(args.input.engine.max_memory);
    let world = args.input.load(limit)?;
    let analysis = world.analyse(args.generations).map_err(|error| limit.explain(error))?;
    let text =
        if args.json { as_json(&analysis) } else { as_lines(&analysis, world.rule()).join("\n") };
    Ok(writeln!(io::stdout(), "{text}")?)
}

fn as_json(analysis: &Analysis) -> String {
    let Analysis { kind, start, period, displacement, apgcode, heat, objects, .. } = analysis;
    let object = json!({
        "kind": kind.to_string(),
        "start": start,
        "period": period,
        "displacement": displacement,
        "apgcode": apgcode,
        "heat": heat,
        "objects": objects.as_ref().map(table::as_json),
    });
    object.to_string()
}

fn as_lines(analysis: &Analysis, rule: Rule) -> Vec<String> {
    let Analysis { kind, start, period, displacement, apgcode, heat, objects, .. } = analysis;
    if *kind == Kind::Unknown {
        return vec![line("kind", "unknown: it explodes, is too large, or needs a larger -g")];
    }
    let named = |code: &String| match table::name(code, rule) {
        "" => code.clone(),
        name => format!("{code} ({name})"),
    };
    let facts = [
        Some(line("kind", kind)),
        start.map(|start| line("start", format!("generation {start}"))),
        period.map(|period| line("period", period)),
        displacement
            .filter(|&step| step != (0, 0))
            .map(|(x, y)| line("moves", format!("({x}, {y})"))),
        heat.map(|heat| line("heat", (heat * 100.0).round() / 100.0)),
        apgcode.as_ref().map(|code| line("apgcode", named(code))),
    ];
    let mut lines = Vec::from_iter(facts.into_iter().flatten());
    // One object alone has been named already.
    if let Some(objects) = objects.as_ref().filter(|objects| objects.values().sum::<u64>() > 1) {
        lines.push(String::new());
        lines.extend(table::lines(objects, rule, None));
    }
    lines
}
