//! `lifebits analyse`: say what a pattern is.

use std::io::{self, Write};

use anyhow::Result;
use lifebits::Rule;
use lifebits::census::{Analysis, Reason};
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
    let object = json!({
        "kind": analysis.kind.to_string(),
        "start": analysis.start,
        "period": analysis.period,
        "displacement": analysis.displacement,
        "speed": analysis.speed(),
        "apgcode": analysis.apgcode,
        "heat": analysis.heat,
        "population": analysis.population,
        "mod": analysis.modulus,
        "volatility": analysis.volatility,
        "growth": analysis.growth.map(|growth| growth.to_string()),
        "reason": analysis.reason.map(|reason| reason.to_string()),
        "objects": analysis.objects.as_ref().map(table::as_json),
    });
    object.to_string()
}

fn as_lines(analysis: &Analysis, rule: Rule) -> Vec<String> {
    let Analysis { kind, start, period, displacement, apgcode, heat, objects, .. } = analysis;
    let Analysis { population, modulus, volatility, growth, reason, .. } = analysis;
    if let Some(reason) = reason {
        let hint = if *reason == Reason::Generations { " (see -g)" } else { "" };
        return vec![line("kind", format!("{kind}: {reason}{hint}"))];
    }
    let of_population = if growth.is_some() { " (of its population)" } else { "" };
    let rounded = |value: f64| (value * 100.0).round() / 100.0;
    let named = |code: &String| match table::name(code, rule) {
        "" => code.clone(),
        name => format!("{code} ({name})"),
    };
    let facts = [
        Some(line("kind", kind)),
        start.map(|start| line("start", format!("generation {start}"))),
        growth.map(|growth| line("growth", growth)),
        period.map(|period| line("period", format!("{period}{of_population}"))),
        modulus.map(|modulus| line("mod", modulus)),
        displacement
            .filter(|&step| step != (0, 0))
            .map(|(x, y)| line("moves", format!("({x}, {y})"))),
        analysis.speed().map(|speed| line("speed", speed)),
        population.map(|(least, most)| match least == most {
            true => line("population", least),
            false => line("population", format!("{least} to {most}")),
        }),
        heat.map(|heat| line("heat", rounded(heat))),
        volatility.map(|volatility| line("volatility", rounded(volatility))),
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
