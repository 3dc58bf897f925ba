//! The rows as they are printed: for people, as JSON or as CSV.

use std::io::{self, Write};

use indicatif::HumanCount;
use serde_json::{Value, json};

use super::args::{Args, Setup};
use super::measure::Speeds;
use crate::units::{Size, plural};

#[derive(Default)]
pub struct Row {
    pub setup: Setup,
    pub generations: u64,
    /// Those that step it, which may be fewer than were allowed.
    pub threads: usize,
    pub speeds: Speeds,
}

pub struct Table<'a> {
    args: &'a Args,
    ranks: Option<usize>,
    pub cpu: String,
    pub rows: Vec<Row>,
}

impl<'a> Table<'a> {
    pub fn new(args: &'a Args, ranks: Option<usize>) -> Self {
        let cpu = cpu_name().filter(|name| !name.is_empty());
        Self { args, ranks, cpu: cpu.unwrap_or(std::env::consts::ARCH.into()), rows: Vec::new() }
    }

    pub fn print_heading(&self) -> io::Result<()> {
        let mut out = io::stdout();
        if self.args.json {
            return Ok(());
        } else if self.args.csv {
            let keys = Vec::from_iter(self.fields(&Row::default()).map(|(key, _)| key));
            return writeln!(out, "width,height,{}", keys.join(","));
        }
        writeln!(out, "CPU       {}", self.cpu)?;
        self.ranks.map_or(Ok(()), |ranks| writeln!(out, "ranks     {ranks}"))?;
        let batch = |count| writeln!(out, "batch     {}", plural(count, "board"));
        self.args.count.map_or(Ok(()), batch)
    }

    /// Prints a row, and keeps it.
    pub fn add(&mut self, row: Row) -> io::Result<()> {
        let Size { width, height } = row.setup.size;
        let line = if self.args.json {
            let size = ("size", json!([width, height]));
            Value::from_iter(self.fields(&row).chain([size])).to_string()
        } else if self.args.csv {
            let values = Vec::from_iter(self.fields(&row).map(|(_, value)| csv_field(value)));
            format!("{width},{height},{}", values.join(","))
        } else {
            self.subheading(row.setup).unwrap_or_default() + &for_people(&row)
        };
        self.rows.push(row);
        writeln!(io::stdout(), "{line}")
    }

    /// What people see above the first row of each rule and back end.
    fn subheading(&self, Setup { rule, backend, .. }: Setup) -> Option<String> {
        let gap = match self.rows.last() {
            None => "",
            Some(Row { setup, .. }) if (setup.rule, setup.backend) == (rule, backend) => {
                return None;
            }
            Some(_) => "\n",
        };
        let work =
            format!("back end  {backend}\nwork      {rule} soups, {} edges", self.args.edges);
        let columns = "a call  threads  samples  best Gcups  median  generations/s";
        let limit = if self.ranks.is_none() { "  share  of the limit" } else { "" };
        Some(format!("{gap}{work}\n\n{:>13}  {columns}{limit}\n", "size"))
    }

    /// All the keys of the JSON but `size`, in the order of the CSV's columns.
    fn fields(&self, row: &Row) -> impl Iterator<Item = (&'static str, Value)> {
        let always = [
            ("generations", row.generations.into()),
            ("threads", row.threads.into()),
            ("gcups", row.speeds.best.into()),
            ("median_gcups", row.speeds.median.into()),
            ("limit_gcups", row.speeds.limit.map(|(gcups, _)| gcups).into()),
            ("rule", row.setup.rule.to_string().into()),
            ("edges", self.args.edges.to_string().into()),
            ("backend", row.setup.backend.name().into()),
            ("cpu", self.cpu.as_str().into()),
            ("version", env!("CARGO_PKG_VERSION").into()),
        ];
        let count = self.args.count.map(|count| ("count", count.into()));
        let ranks = self.ranks.map(|ranks| ("ranks", ranks.into()));
        always.into_iter().chain(count).chain(ranks).chain([("samples", row.speeds.samples.into())])
    }
}

fn for_people(row: &Row) -> String {
    let Row { setup: Setup { size, .. }, generations, threads, speeds } = row;
    let Speeds { best, median, limit, samples } = speeds;
    let rate = HumanCount((best * 1e9 / size.cells()).round() as u64).to_string();
    let limit = limit.map_or(String::new(), |(gcups, cause)| {
        format!("  {:>4.0}%  {gcups:>5.0} {cause}", 100.0 * best / gcups)
    });
    format!(
        "{size:>13}  {generations:>6}  {threads:>7}  {samples:>7}  {best:>10.1}  {median:>6.1}  {rate:>13}{limit}"
    )
}

fn csv_field(value: Value) -> String {
    match value {
        Value::Null => String::new(),
        Value::String(text) if text.contains([',', '"']) => {
            format!("\"{}\"", text.replace('"', "\"\""))
        }
        Value::String(text) => text,
        number => number.to_string(),
    }
}

#[cfg(target_os = "linux")]
fn cpu_name() -> Option<String> {
    let facts = std::fs::read_to_string("/proc/cpuinfo").ok()?;
    let line = facts.lines().find(|line| line.starts_with("model name"))?;
    Some(line.split_once(':')?.1.trim().into())
}

#[cfg(not(target_os = "linux"))]
fn cpu_name() -> Option<String> {
    use sysinfo::{CpuRefreshKind, RefreshKind, System};

    let wanted = RefreshKind::nothing().with_cpu(CpuRefreshKind::nothing());
    Some(System::new_with_specifics(wanted).cpus().first()?.brand().trim().into())
}

#[test]
fn a_field_of_csv_is_quoted_only_if_it_must_be() {
    let fields = [json!("B3/S23"), json!("A \"B\", 2 GHz"), json!(1.5), json!(null)];
    assert_eq!(fields.map(csv_field), ["B3/S23", "\"A \"\"B\"\", 2 GHz\"", "1.5", ""]);
}
