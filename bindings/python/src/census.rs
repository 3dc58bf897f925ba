//! `census`, and what it and `World.analyse` return. The doc comments are the docstrings.

use std::collections::BTreeMap;

use lifebits::census::{self, Objects, Search, Symmetry};
use pyo3::exceptions::{PyOverflowError, PyValueError};
use pyo3::prelude::*;

use crate::arguments::natural;
use crate::arrays::from_board;
use crate::error::raise;
use crate::signals::Signals;

type Counts = BTreeMap<String, u64>;

fn counts(objects: Objects) -> Counts {
    objects.into_iter().map(|(code, count)| (code.to_string(), count)).collect()
}

/// The class's name, and these of its attributes.
fn describe(object: &Bound<'_, PyAny>, attributes: &[&str]) -> PyResult<String> {
    let mut parts = Vec::new();
    for name in attributes {
        parts.push(format!("{name}={}", object.getattr(name)?.repr()?));
    }
    Ok(format!("{}({})", object.get_type().name()?, parts.join(", ")))
}

/// What `World.analyse` has established. A value that does not apply is `None`.
#[derive(Debug)]
#[pyclass(frozen, get_all, module = "lifebits")]
pub struct Analysis {
    /// "empty", "still", "oscillator", "spaceship", "ash", "growing" or "unknown".
    kind: String,
    /// The first generation from which that holds.
    start: Option<u64>,
    /// The true period of the whole, or that of the law by which its population grows.
    period: Option<u64>,
    /// How far the whole moves in a period, as `(dx, dy)`.
    displacement: Option<(i64, i64)>,
    /// Catagolue's code for the whole.
    apgcode: Option<String>,
    /// The mean number of cells that change in a generation.
    heat: Option<f64>,
    /// How many objects it leaves of each apgcode.
    objects: Option<Counts>,
}

impl From<census::Analysis> for Analysis {
    fn from(analysis: census::Analysis) -> Analysis {
        let census::Analysis { kind, start, period, displacement, apgcode, heat, objects, .. } =
            analysis;
        let (kind, objects) = (kind.to_string(), objects.map(counts));
        Analysis { kind, start, period, displacement, apgcode, heat, objects }
    }
}

#[pymethods]
impl Analysis {
    fn __repr__(this: &Bound<'_, Self>) -> PyResult<String> {
        describe(
            this.as_any(),
            &["kind", "start", "period", "displacement", "apgcode", "heat", "objects"],
        )
    }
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
    /// How long it took.
    seconds: f64,
}

#[pymethods]
impl Census {
    fn __repr__(this: &Bound<'_, Self>) -> PyResult<String> {
        describe(this.as_any(), &["soups", "seconds", "objects"])
    }
}

fn parse_symmetry(name: &str) -> PyResult<Symmetry> {
    name.parse().map_err(|error: census::SymmetryError| PyValueError::new_err(error.to_string()))
}

/// Run random soups on the unbounded plane, and count the objects that they leave.
///
/// They are apgsearch's soups for the seeds `prefix + str(i)`, from `i = first` on, in one of its
/// 16 symmetries. `threads=0` is one for each core; the results do not depend on it.
#[pyfunction]
#[pyo3(
    name = "census",
    signature = (soups, *, prefix = "k_lifebits", first = 0, symmetry = "C1", rule = "B3/S23", threads = 1)
)]
pub fn run(
    py: Python<'_>,
    #[pyo3(from_py_with = natural)] soups: u64,
    prefix: &str,
    #[pyo3(from_py_with = natural)] first: u64,
    symmetry: &str,
    rule: &str,
    #[pyo3(from_py_with = natural)] threads: usize,
) -> PyResult<Census> {
    let too_far = || PyOverflowError::new_err("first + soups is past the limit of 64 bits");
    let indices = first..first.checked_add(soups).ok_or_else(too_far)?;
    let rule = rule.parse().map_err(|error| raise(lifebits::Error::from(error)))?;
    let search = Search::new().with_rule(rule).with_symmetry(parse_symmetry(symmetry)?);
    let search = search.with_prefix(prefix).with_threads(threads);
    let (mut found, started) = (census::Census::default(), std::time::Instant::now());
    let work = |signals: &mut Signals| {
        search.run_while(indices, &mut |soup| found.add(soup), &mut || signals.go_on())
    };
    Signals::during(py, work)?.map_err(raise)?;
    Ok(Census {
        soups: found.soups,
        objects: counts(found.objects),
        samples: found.samples.into_iter().map(|(code, seeds)| (code.to_string(), seeds)).collect(),
        unresolved: found.unresolved,
        seconds: started.elapsed().as_secs_f64(),
    })
}

/// Return the cells of the soup that `census` runs for this seed.
#[pyfunction]
#[pyo3(signature = (seed, symmetry = "C1"))]
pub fn census_soup<'py>(
    py: Python<'py>,
    seed: &str,
    symmetry: &str,
) -> PyResult<Bound<'py, numpy::PyArray2<u8>>> {
    let soup = parse_symmetry(symmetry)?.soup(seed).map_err(raise)?;
    from_board(py, (soup.width(), soup.height()), || Ok(soup))
}
