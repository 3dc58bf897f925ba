//! What `World.analyse` returns. The doc comments are the docstrings.

use std::collections::BTreeMap;

use lifebits::census::{self, Objects};
use pyo3::prelude::*;

pub type Counts = BTreeMap<String, u64>;

pub fn counts(objects: Objects) -> Counts {
    objects.into_iter().map(|(code, count)| (code.to_string(), count)).collect()
}

/// The class's name, and these of its attributes.
pub fn describe(object: &Bound<'_, PyAny>, attributes: &[&str]) -> PyResult<String> {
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
    /// The least and the most live cells over a period.
    population: Option<(u64, u64)>,
    /// The first generation at which the whole is itself again, perhaps turned or reflected.
    r#mod: Option<u64>,
    /// The share of the cells that are ever alive which are not always so.
    volatility: Option<f64>,
    /// A spaceship's speed, such as "c/4 diagonal".
    speed: Option<String>,
    /// "linear" or "quadratic".
    growth: Option<String>,
    /// Why its kind is unknown.
    reason: Option<String>,
}

impl From<census::Analysis> for Analysis {
    fn from(analysis: census::Analysis) -> Analysis {
        Analysis {
            kind: analysis.kind.to_string(),
            start: analysis.start,
            period: analysis.period,
            displacement: analysis.displacement,
            speed: analysis.speed(),
            apgcode: analysis.apgcode,
            heat: analysis.heat,
            objects: analysis.objects.map(counts),
            population: analysis.population,
            r#mod: analysis.modulus,
            volatility: analysis.volatility,
            growth: analysis.growth.map(|growth| growth.to_string()),
            reason: analysis.reason.map(|reason| reason.to_string()),
        }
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
