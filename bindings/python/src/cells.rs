//! The functions on arrays.

use lifebits::{Batch, Board};
use numpy::{PyArray1, PyArray2, PyArrayDyn, PyArrayMethods, PyUntypedArrayMethods};
use pyo3::prelude::*;

use crate::arguments::natural;
use crate::arrays::{board_size, from_board};
use crate::error::raise;
use crate::signals::Signals;
use crate::steppers::with_stepper;

type Cells<'py> = Bound<'py, PyArrayDyn<u8>>;

/// Steps `before` into `after`, or without it `after` in place.
#[pyfunction]
#[pyo3(signature = (before, after, generations, rule, edges, threads))]
pub fn step(
    before: Option<&Cells<'_>>,
    after: &Cells<'_>,
    #[pyo3(from_py_with = natural)] generations: u64,
    rule: &str,
    edges: &str,
    #[pyo3(from_py_with = natural)] threads: usize,
) -> PyResult<()> {
    let (py, (width, height)) = (after.py(), board_size(after.shape())?);
    let (before, mut after) =
        (before.map(|it| it.try_readonly()).transpose()?, after.try_readwrite()?);
    let (from, to) = (before.as_ref().map(|it| it.as_slice()).transpose()?, after.as_slice_mut()?);
    let stepped = Signals::during(py, |signals| {
        with_stepper((rule, edges, threads), to.len(), |stepper| {
            let go_on = || signals.go_on();
            // One board is written only when it is finished.
            if from.is_some() || Some(to.len()) == width.checked_mul(height) {
                return stepper
                    .step_cells_while(from, to, width, height, generations, go_on)
                    .map(drop);
            }
            // The packed copy costs a bit for each cell, and lets Ctrl-C leave them all as they were.
            let mut batch = Batch::from_cells(to, width, height)?;
            match stepper.step_batch_while(&mut batch, generations, go_on)? == generations {
                true => batch.copy_to_cells(to),
                false => Ok(()),
            }
        })
    });
    stepped?.map_err(raise)
}

/// `target` is one board, or as many as `candidates`.
#[pyfunction]
pub fn count_wrong<'py>(
    candidates: &Cells<'py>,
    target: &Cells<'py>,
    #[pyo3(from_py_with = natural)] generations: u64,
    rule: &str,
    edges: &str,
    #[pyo3(from_py_with = natural)] threads: usize,
) -> PyResult<Bound<'py, PyArray1<u64>>> {
    let (py, (width, height)) = (candidates.py(), board_size(candidates.shape())?);
    let (candidates, target) = (candidates.try_readonly()?, target.try_readonly()?);
    let (is_shared, cells, target) =
        (target.ndim() == 2, candidates.as_slice()?, target.as_slice()?);
    let counts = Signals::during(py, |signals| {
        let mut batch = Batch::from_cells(cells, width, height)?;
        with_stepper((rule, edges, threads), cells.len(), |stepper| {
            stepper.step_batch_while(&mut batch, generations, || signals.go_on())
        })?;
        match is_shared {
            true => batch.count_differences(&Board::from_cells(target, width, height)?),
            false => batch.count_pairwise_differences(&Batch::from_cells(target, width, height)?),
        }
    });
    Ok(PyArray1::from_vec(py, counts?.map_err(raise)?))
}

/// Return random cells, as a uint8 array of the shape `(height, width)`.
///
/// A seed gives the same cells on every machine, and those of `lifebits run --soup`.
#[pyfunction]
#[pyo3(signature = (width, height, seed = 0, density = 0.5))]
pub fn soup(
    py: Python<'_>,
    #[pyo3(from_py_with = natural)] width: usize,
    #[pyo3(from_py_with = natural)] height: usize,
    #[pyo3(from_py_with = natural)] seed: u64,
    density: f64,
) -> PyResult<Bound<'_, PyArray2<u8>>> {
    from_board(py, (width, height), || Board::soup(width, height, seed, density).map_err(raise))
}
