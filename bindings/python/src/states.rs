//! The functions on arrays, under a Generations rule.

use lifebits::generations::StateBoard;
use lifebits::{Error, StateRule};
use numpy::{PyReadonlyArrayDyn, PyReadwriteArrayDyn, PyUntypedArrayMethods};
use pyo3::prelude::*;

use crate::arguments::natural;
use crate::arrays::board_size;
use crate::error::raise;
use crate::signals::Signals;
use crate::steppers::with_state_stepper;

/// About so many cells are updated between two looks for Ctrl-C.
const UPDATES_BETWEEN_POLLS: u64 = 1 << 24;

/// A generation of the smallest board takes as long as this many cells do.
const LEAST_UPDATES: u64 = 1 << 12;

#[pyfunction]
pub fn count_states(rule: &str) -> PyResult<u16> {
    Ok(rule.parse::<StateRule>().map_err(|error| raise(Error::from(error)))?.states())
}

/// Fills `frames` with states, or `counts` with populations. Their first frame is the generation
/// `first`, and then they have one for each `every`.
#[pyfunction]
#[pyo3(signature = (cells, first, every, rule, edges, threads, *, frames = None, counts = None))]
#[allow(clippy::too_many_arguments, reason = "they are those of the functions in Python")]
pub fn record_states(
    cells: PyReadonlyArrayDyn<u8>,
    #[pyo3(from_py_with = natural)] first: u64,
    #[pyo3(from_py_with = natural)] every: u64,
    rule: &str,
    edges: &str,
    #[pyo3(from_py_with = natural)] threads: usize,
    mut frames: Option<PyReadwriteArrayDyn<u8>>,
    mut counts: Option<PyReadwriteArrayDyn<u64>>,
) -> PyResult<()> {
    let (py, (width, height)) = (cells.py(), board_size(cells.shape())?);
    let (cells, area) = (cells.as_slice()?, width * height);
    let frames = frames.as_mut().map(|it| it.as_slice_mut()).transpose()?.unwrap_or_default();
    let counts = counts.as_mut().map(|it| it.as_slice_mut()).transpose()?.unwrap_or_default();
    let at_a_time = UPDATES_BETWEEN_POLLS.div_ceil(LEAST_UPDATES.max(area as u64));
    let recorded = Signals::during(py, |signals| {
        with_state_stepper((rule, edges, threads), area, |stepper, rule| {
            if cells.is_empty() {
                counts.fill(0);
                return Ok(());
            }
            let (boards, places) = (cells.len() / area, counts.len().max(frames.len() / area));
            let mut board = StateBoard::new(width, height, rule.states())?;
            for (index, cells) in cells.chunks(area).enumerate() {
                board.copy_from_cells(cells)?;
                for place in (index..places).step_by(boards) {
                    let mut left = if place == index { first } else { every };
                    while signals.go_on().then_some(left > 0).ok_or(Error::Interrupted)? {
                        stepper.step_states(&mut board, left.min(at_a_time))?;
                        left = left.saturating_sub(at_a_time);
                    }
                    match counts.get_mut(place) {
                        Some(count) => *count = board.population(),
                        None => board.copy_to_cells(&mut frames[place * area..][..area])?,
                    }
                }
            }
            Ok(())
        })
    });
    recorded?.map_err(raise)
}
