//! `census`, and what it returns. The doc comments are the docstrings.

use std::collections::BTreeMap;
use std::fs::File;
use std::io::{BufReader, Write};
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::time::Instant;

use lifebits::Rule;
use lifebits::census::{self, Patterns, Record, Report, Search, Symmetry};
use lifebits::internal::Draft;
use pyo3::exceptions::{PyOverflowError, PyTypeError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::PyString;

use crate::analysis::{Counts, counts, describe};
use crate::arguments::natural;
use crate::arrays::from_board;
use crate::error::{raise, raise_for};
use crate::signals::Signals;
use crate::world::World;

type Records = Vec<BTreeMap<&'static str, Field>>;

#[derive(Clone, Debug, IntoPyObject)]
enum Field {
    Seed(String),
    Value(u64),
}

fn records(list: Vec<Record>, key: &'static str) -> Records {
    let record =
        |Record { seed, value }| [("seed", Field::Seed(seed)), (key, Field::Value(value))].into();
    list.into_iter().map(record).collect()
}

/// What some soups have left, in all.
#[derive(Debug)]
#[pyclass(frozen, get_all, module = "lifebits")]
pub struct Census {
    /// How many soups were run, the unresolved ones included.
    soups: u64,
    /// How many objects there are of each apgcode.
    objects: Counts,
    /// The seeds of the first ten soups that left each apgcode.
    samples: BTreeMap<String, Vec<String>>,
    /// The seeds of the soups that exploded or never ended.
    unresolved: Vec<String>,
    /// The ten longest lifespans, as `{"seed": ..., "lifespan": ...}`.
    longest: Records,
    /// The same among the soups that leave nothing.
    diehards: Records,
    /// The ten largest final populations, as `{"seed": ..., "population": ...}`.
    largest: Records,
    /// The rule that was run.
    rule: String,
    /// The symmetry of the soups, or `None` for your own patterns.
    symmetry: Option<String>,
    /// The start of every seed, or `None` for your own patterns.
    prefix: Option<String>,
    /// The index of the first soup.
    first: u64,
    /// How long it took.
    seconds: f64,
}

#[pymethods]
impl Census {
    fn __repr__(this: &Bound<'_, Self>) -> PyResult<String> {
        describe(this.as_any(), &["soups", "seconds", "objects"])
    }
}

fn parse_rule(text: &str) -> PyResult<Rule> {
    text.parse().map_err(|error| raise(lifebits::Error::from(error)))
}

fn parse_symmetry(name: &str) -> PyResult<Symmetry> {
    name.parse().map_err(|error: census::SymmetryError| PyValueError::new_err(error.to_string()))
}

/// Run random soups on the unbounded plane, and count the objects that they leave.
///
/// They are apgsearch's soups for the seeds `prefix + str(i)`, from `i = first` on, in one of its
/// 16 symmetries. `patterns` takes their place: worlds or the texts of files, whose seeds are their
/// numbers. `rule` is theirs unless you say, and otherwise "B3/S23". A soup that lives longer than
/// `generations` is unresolved. `threads=0` is one for each core; the results do not depend on it.
///
/// The census is kept as JSON in the file `output`, every minute and at any stop, and the same
/// call carries on from there. A file that already has more than `soups` is returned whole.
#[pyfunction]
#[pyo3(name = "census", signature = (
    soups = None, *, prefix = "k_lifebits", first = 0, symmetry = "C1", rule = None, threads = 1,
    patterns = None, generations = 200000, output = None, memory_limit = None
))]
#[expect(clippy::too_many_arguments, reason = "they are Python's keywords")]
pub fn run(
    py: Python<'_>,
    soups: Option<Bound<'_, PyAny>>,
    prefix: &str,
    #[pyo3(from_py_with = natural)] first: u64,
    symmetry: &str,
    rule: Option<&str>,
    #[pyo3(from_py_with = natural)] threads: usize,
    patterns: Option<Bound<'_, PyAny>>,
    #[pyo3(from_py_with = natural)] generations: u64,
    output: Option<PathBuf>,
    memory_limit: Option<Bound<'_, PyAny>>,
) -> PyResult<Census> {
    let (rule, symmetry) = (rule.map(parse_rule).transpose()?, parse_symmetry(symmetry)?);
    let mut search = Search::new().with_rule(rule.unwrap_or(Rule::CONWAY)).with_symmetry(symmetry);
    search = search.with_prefix(prefix).with_threads(threads).with_generations(generations);
    if let Some(rule) = rule.filter(|rule| rule.births_from_nothing()) {
        return Err(PyValueError::new_err(format!("a census cannot run a B0 rule such as {rule}")));
    } else if output.as_ref().is_some_and(|path| path.extension() == Some("gz".as_ref())) {
        return Err(PyValueError::new_err("a census is kept as plain JSON; leave out .gz"));
    }
    if let Some(bytes) = memory_limit {
        search = search.with_memory_limit(natural(&bytes)?);
    }
    if let Some(patterns) = &patterns {
        if prefix != Search::PREFIX || symmetry != Symmetry::default() {
            return Err(PyValueError::new_err("patterns have no prefix and no symmetry"));
        }
        search = search.with_patterns(collect(patterns, rule)?);
    }
    let too_far = || PyOverflowError::new_err("first + soups is past the limit of 64 bits");
    let end = match soups {
        Some(soups) => first.checked_add(natural(&soups)?).ok_or_else(too_far)?,
        None if patterns.is_some() => u64::MAX,
        None => return Err(PyTypeError::new_err("census() needs soups or patterns")),
    };
    let work = |signals: &mut Signals| carry_on(&search, first..end, output.as_deref(), signals);
    let Report { census: found, rule, symmetry, prefix, seconds, .. } = Signals::during(py, work)??;
    Ok(Census {
        soups: found.soups,
        objects: counts(found.objects),
        samples: found.samples.into_iter().map(|(code, seeds)| (code.to_string(), seeds)).collect(),
        unresolved: found.unresolved,
        longest: records(found.longest, "lifespan"),
        diehards: records(found.diehards, "lifespan"),
        largest: records(found.largest, "population"),
        rule,
        symmetry,
        prefix,
        first,
        seconds,
    })
}

fn collect(items: &Bound<'_, PyAny>, rule: Option<Rule>) -> PyResult<Patterns> {
    if items.is_instance_of::<PyString>() {
        return Err(PyTypeError::new_err(
            "patterns must be a list of worlds or texts, not one text",
        ));
    }
    let (py, mut patterns) = (items.py(), Patterns::default());
    for item in items.try_iter()? {
        let mut item = item?;
        if !item.is_instance_of::<World>() {
            item = py.get_type::<World>().call_method1("parse", (item,))?;
        }
        let mut world = item.cast::<World>()?.get().copy_of_cells(py)?;
        let pushed =
            rule.map_or(Ok(()), |rule| world.set_rule(rule)).and_then(|()| patterns.push(&world));
        pushed
            .map_err(|error| raise_for(format!("pattern {}", patterns.count()).as_ref(), error))?;
        py.check_signals()?;
    }
    Ok(patterns)
}

/// Runs the soups that the file lacks, if there is one, and keeps the census there.
fn carry_on(
    search: &Search,
    Range { start, end }: Range<u64>,
    file: Option<&Path>,
    signals: &mut Signals,
) -> PyResult<Report> {
    let (mut earlier, started) = (search.report(start), Instant::now());
    if let Some(path) = file.filter(|path| path.metadata().is_ok_and(|file| file.len() > 0)) {
        let text = BufReader::new(File::open(path).map_err(|error| raise_for(path, error))?);
        let stored = serde_json::from_reader(text).map_err(|error| {
            let path = path.display();
            PyValueError::new_err(format!(
                "{path}: it holds no census that can be carried on: {error}"
            ))
        })?;
        earlier.resume(stored).map_err(|error| raise_for(path, error))?;
    }
    let save = |found: &census::Census| {
        let report = earlier.with(found, started.elapsed());
        let write = |path| {
            let draft = Draft::new(path)?;
            writeln!(draft.file(), "{}", serde_json::to_string(&report)?)?;
            draft.commit()
        };
        file.map_or(Ok(()), |path| write(path).map_err(|error| raise_for(path, error)))
            .map(|()| report)
    };
    let (mut found, mut saved) = (save(&earlier.census)?.census, started);
    let left = start.saturating_add(found.soups).min(end)..end;
    let searched = search.run_while(left, &mut found, &mut |_| {}, &mut |found| {
        if saved.elapsed() >= Search::SAVE_INTERVAL {
            // A failure that lasts is raised by the last save.
            (_, saved) = (save(found), Instant::now());
        }
        signals.go_on()
    });
    save(&found).and_then(|report| searched.map(|()| report).map_err(raise))
}

/// Return the cells of the soup that `census` runs for this seed.
#[pyfunction]
#[pyo3(signature = (seed, symmetry = "C1", rule = "B3/S23"))]
pub fn census_soup<'py>(
    py: Python<'py>,
    seed: &str,
    symmetry: &str,
    rule: &str,
) -> PyResult<Bound<'py, numpy::PyArray2<u8>>> {
    let soup = parse_symmetry(symmetry)?.soup_under(seed, parse_rule(rule)?).map_err(raise)?;
    from_board(py, soup.size(), |cells| soup.copy_to_cells(cells))
}
