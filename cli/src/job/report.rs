//! What a job says about its result on standard output.

use std::io::{self, Write};
use std::time::Duration;

use lifebits::world::{Stable, Topology};
use lifebits::{Backend, Engine, Rect, StateRule, World};
use serde::{Serialize, Serializer};
use serde_json::json;

use super::runner::Outcome;
use crate::units::{describe_shape, gcups, plural};

/// The fields are the keys of `--json`.
#[derive(Serialize)]
pub struct Report {
    pub generation: u64,
    pub population: u128,
    pub bounds: Option<(i64, i64, u64, u64)>,
    #[serde(serialize_with = "as_text")]
    pub rule: StateRule,
    #[serde(serialize_with = "as_text")]
    pub edges: Topology,
    pub size: Option<(usize, usize)>,
    #[serde(serialize_with = "as_text")]
    pub engine: Engine,
    #[serde(serialize_with = "as_text")]
    pub backend: Backend,
    pub threads: usize,
    pub seconds: f64,
    #[serde(serialize_with = "as_object")]
    pub stable: Option<Stable>,
}

fn as_object<S: Serializer>(stable: &Option<Stable>, out: S) -> Result<S::Ok, S::Error> {
    let object =
        |Stable { generation, period, .. }| json!({ "generation": generation, "period": period });
    stable.map(object).serialize(out)
}

fn as_text<S: Serializer>(value: &impl std::fmt::Display, out: S) -> Result<S::Ok, S::Error> {
    out.collect_str(value)
}

impl Report {
    pub fn of(world: &World, outcome: &Outcome) -> Self {
        Self {
            generation: world.generation(),
            population: world.population(),
            bounds: world.bounds().map(|Rect { x, y, width, height }| (x, y, width, height)),
            rule: world.state_rule(),
            edges: world.topology(),
            size: world.size(),
            engine: world.engine(),
            backend: world.backend(),
            threads: world.threads_for(outcome.done),
            seconds: outcome.stepping_time.as_secs_f64(),
            stable: outcome.stable,
        }
    }

    pub fn print_json(&self) -> io::Result<()> {
        writeln!(io::stdout(), "{}", serde_json::to_string(self)?)
    }

    /// The summary for people, of a job that did so many `generations`.
    pub fn lines(&self, generations: u64) -> Vec<String> {
        let mut lines =
            vec![line("generation", self.generation), line("population", self.population)];
        if let Some((x, y, width, height)) = self.bounds {
            lines.push(line("bounds", format!("{width}x{height} at ({x}, {y})")));
        }
        let shape = describe_shape(self.size, self.edges);
        lines.push(line("world", format!("{}, {shape}", self.rule)));
        if generations > 0 {
            let time = Duration::from_secs_f64(self.seconds);
            let speed = self.size.map(|size| gcups(size.into(), generations, time));
            let speed = speed.filter(|&speed| speed >= 0.1);
            let speed = speed.map_or(String::new(), |speed| format!("{speed:.1} Gcups, "));
            let threads = plural(self.threads as u64, "thread");
            let Report { engine, backend, .. } = self;
            lines.push(line(
                "stepping",
                format!("{time:.1?}, {speed}{engine}, {backend}, {threads}"),
            ));
        }
        lines
    }
}

pub fn line(label: &str, value: impl std::fmt::Display) -> String {
    format!("{label:<12}{value}")
}
