//! The rows as they are printed: for people, as JSON or as CSV.

use std::io::{self, Write};

use indicatif::HumanCount;
use lifebits::Backend;
use serde_json::{Value, json};

use super::args::Args;
use super::measure::Speeds;
use crate::units::{Size, plural};

#[derive(Default)]
pub struct Row {
    pub size: Size,
    pub generations: u64,
    /// Those that step it, which may be fewer than were allowed.
    pub threads: usize,
    pub speeds: Speeds,
}

pub struct Table<'a> {
    args: &'a Args,
    cpu: String,
    backend: Backend,
    ranks: Option<usize>,
}

impl<'a> Table<'a> {
    pub fn new(args: &'a Args, backend: Backend, ranks: Option<usize>) -> Self {
        let cpu = cpu_name().filter(|name| !name.is_empty());
        Self { args, cpu: cpu.unwrap_or(std::env::consts::ARCH.into()), backend, ranks }
    }

    pub fn print_heading(&self) -> io::Result<()> {
        let (Args { rule, edges, count, .. }, mut out) = (self.args, io::stdout());
        if self.args.json {
            return Ok(());
        } else if self.args.csv {
            let keys = Vec::from_iter(self.fields(&Row::default()).map(|(key, _)| key));
            return writeln!(out, "width,height,{}", keys.join(","));
        }
        writeln!(out, "CPU       {}", self.cpu)?;
        writeln!(out, "back end  {}", self.backend)?;
        self.ranks.map_or(Ok(()), |ranks| writeln!(out, "ranks     {ranks}"))?;
        writeln!(out, "work      {rule} soups, {edges} edges")?;
        count.map_or(Ok(()), |count| writeln!(out, "batch     {}", plural(count, "board")))?;
        let limit = if self.ranks.is_none() { "  share  of the limit" } else { "" };
        writeln!(out, "\n{:>13}  a call  threads  best Gcups  median  generations/s{limit}", "size")
    }

    pub fn print_row(&self, row: &Row) -> io::Result<()> {
        let Size { width, height } = row.size;
        let line = if self.args.json {
            let size = ("size", json!([width, height]));
            Value::from_iter(self.fields(row).chain([size])).to_string()
        } else if self.args.csv {
            let values = Vec::from_iter(self.fields(row).map(|(_, value)| csv_field(value)));
            format!("{width},{height},{}", values.join(","))
        } else {
            for_people(row)
        };
        writeln!(io::stdout(), "{line}")
    }

    /// All the keys of the JSON but `size`, in the order of the CSV's columns.
    fn fields(&self, row: &Row) -> impl Iterator<Item = (&'static str, Value)> {
        let always = [
            ("generations", row.generations.into()),
            ("threads", row.threads.into()),
            ("gcups", row.speeds.best.into()),
            ("median_gcups", row.speeds.median.into()),
            ("limit_gcups", row.speeds.limit.map(|(gcups, _)| gcups).into()),
            ("rule", self.args.rule.to_string().into()),
            ("edges", self.args.edges.to_string().into()),
            ("backend", self.backend.name().into()),
            ("cpu", self.cpu.as_str().into()),
            ("version", env!("CARGO_PKG_VERSION").into()),
        ];
        let count = self.args.count.map(|count| ("count", count.into()));
        always.into_iter().chain(count).chain(self.ranks.map(|ranks| ("ranks", ranks.into())))
    }
}

fn for_people(row: &Row) -> String {
    let Row { size, generations, threads, speeds: Speeds { best, median, limit } } = row;
    let rate = HumanCount((best * 1e9 / size.cells()).round() as u64).to_string();
    let limit = limit.map_or(String::new(), |(gcups, cause)| {
        format!("  {:>4.0}%  {gcups:>5.0} {cause}", 100.0 * best / gcups)
    });
    format!(
        "{size:>13}  {generations:>6}  {threads:>7}  {best:>10.1}  {median:>6.1}  {rate:>13}{limit}"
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
