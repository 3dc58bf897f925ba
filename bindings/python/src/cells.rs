//! The functions on arrays.

use std::num::NonZeroU64;

use lifebits::rand::{SeedableRng, rngs::Xoshiro256PlusPlus};
use lifebits::{Batch, Board, Error, Stepper};
use numpy::{
    Element, PyArray1, PyArrayDyn, PyArrayMethods, PyReadonlyArray1, PyReadonlyArrayDyn,
    PyUntypedArrayMethods,
};
use pyo3::prelude::*;

use crate::arguments::natural;
use crate::arrays::board_size;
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
    let settings = (rule, edges, threads);
    if from.is_some() {
        let stepped = Signals::during(py, |signals| {
            with_stepper(settings, to.len(), |stepper| {
                stepper.step_cells_while(from, to, width, height, generations, || signals.go_on())
            })
        });
        return stepped?.map(drop).map_err(raise);
    }
    in_place(py, to, (width, height), |batch, signals| {
        with_stepper(settings, batch.len() * width * height, |stepper| {
            stepper.step_batch_while(batch, generations, |_| signals.go_on())
        })
    })
}

/// As [`step`], but it updates only the cells of `mask`, each with the probability `alpha`.
#[pyfunction]
#[pyo3(signature = (before, after, generations, rule, edges, threads, *, mask, alpha, seed))]
#[allow(clippy::too_many_arguments, reason = "they are those of the function in Python")]
pub fn step_partly(
    before: Option<&Cells<'_>>,
    after: &Cells<'_>,
    #[pyo3(from_py_with = natural)] generations: u64,
    rule: &str,
    edges: &str,
    #[pyo3(from_py_with = natural)] threads: usize,
    mask: Option<&Cells<'_>>,
    alpha: f64,
    #[pyo3(from_py_with = natural)] seed: u64,
) -> PyResult<()> {
    let (py, (width, height)) = (after.py(), board_size(after.shape())?);
    // The mask may be the very cells, so it is packed before they are borrowed.
    let mask = mask.map(to_batch).transpose()?;
    let advance = |batch: &mut Batch, signals: &mut Signals| {
        let chance = Some((alpha, &mut Xoshiro256PlusPlus::seed_from_u64(seed) as _));
        with_stepper((rule, edges, threads), batch.len() * width * height, |stepper| {
            let go_on = |_| signals.go_on();
            stepper.step_batch_partly_while(batch, mask.as_ref(), chance, generations, go_on)
        })
    };
    let mut after = after.try_readwrite()?;
    let to = after.as_slice_mut()?;
    let Some(mut batch) = before.map(to_batch).transpose()? else {
        return in_place(py, to, (width, height), advance);
    };
    let stepped = Signals::during(py, |signals| {
        advance(&mut batch, signals).and_then(|()| batch.copy_to_cells(to))
    });
    stepped?.map_err(raise)
}

fn to_batch(cells: &Cells<'_>) -> PyResult<Batch> {
    let (py, (width, height)) = (cells.py(), board_size(cells.shape())?);
    let cells = cells.try_readonly()?;
    let cells = cells.as_slice()?;
    py.detach(|| Batch::from_cells(cells, width, height)).map_err(raise)
}

/// Has `advance` step a packed copy of the cells, and writes it back. After any exception, they are
/// as they were.
fn in_place(
    py: Python<'_>,
    cells: &mut [u8],
    (width, height): (usize, usize),
    advance: impl FnOnce(&mut Batch, &mut Signals) -> Result<(), Error> + Send,
) -> PyResult<()> {
    let stepped = Signals::during(py, |signals| {
        let before = Batch::from_cells(cells, width, height)?;
        let mut batch = before.try_clone()?;
        advance(&mut batch, signals)?;
        batch.copy_to_cells(cells).map(|()| before)
    });
    let before = stepped?.map_err(raise)?;
    // Python would otherwise raise a late Ctrl-C's exception as soon as this has returned.
    py.check_signals().map_err(|late| before.copy_to_cells(cells).map_or_else(raise, |()| late))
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
            stepper.step_batch_while(&mut batch, generations, |_| signals.go_on())
        })?;
        match is_shared {
            true => batch.count_differences(&Board::from_cells(target, width, height)?),
            false => batch.count_pairwise_differences(&Batch::from_cells(target, width, height)?),
        }
    });
    Ok(PyArray1::from_vec(py, counts?.map_err(raise)?))
}

#[pyfunction]
pub fn fill_trajectory(
    cells: &Cells<'_>,
    frames: &Cells<'_>,
    every: NonZeroU64,
    rule: &str,
    edges: &str,
) -> PyResult<()> {
    fill_frames(cells, frames, (rule, edges), |stepper, batch, frames, signals| {
        stepper.trajectory_while(batch, every, frames, || signals.go_on())
    })
}

#[pyfunction]
pub fn fill_populations(
    cells: &Cells<'_>,
    counts: &Bound<'_, PyArrayDyn<u64>>,
    every: NonZeroU64,
    rule: &str,
    edges: &str,
) -> PyResult<()> {
    fill_frames(cells, counts, (rule, edges), |stepper, batch, counts, signals| {
        stepper.populations_while(batch, every, counts, || signals.go_on())
    })
}

fn fill_frames<T: Element>(
    cells: &Cells<'_>,
    frames: &Bound<'_, PyArrayDyn<T>>,
    (rule, edges): (&str, &str),
    fill: impl FnOnce(&mut Stepper, &Batch, &mut [T], &mut Signals) -> Result<(), Error> + Send,
) -> PyResult<()> {
    let (py, (width, height)) = (cells.py(), board_size(cells.shape())?);
    let count = cells.shape().iter().rev().skip(2).product();
    let (cells, mut frames) = (cells.try_readonly()?, frames.try_readwrite()?);
    let (cells, frames) = (cells.as_slice()?, frames.as_slice_mut()?);
    let filled = Signals::during(py, |signals| {
        let batch = match cells {
            [] => Batch::new(count, width, height)?,
            _ => Batch::from_cells(cells, width, height)?,
        };
        with_stepper((rule, edges, 1), cells.len(), |stepper| {
            fill(stepper, &batch, frames, signals)
        })
    });
    filled?.map_err(raise)
}

/// There is one density for all boards, or one for each.
#[pyfunction]
pub fn fill_soups(
    cells: &Cells<'_>,
    #[pyo3(from_py_with = natural)] seed: u64,
    densities: PyReadonlyArray1<f64>,
) -> PyResult<()> {
    let (py, (width, height)) = (cells.py(), board_size(cells.shape())?);
    let mut cells = cells.try_readwrite()?;
    let (cells, densities) = (cells.as_slice_mut()?, densities.as_slice()?);
    let filled = Signals::during(py, |signals| {
        densities.iter().try_for_each(|&density| Board::default().fill_soup(seed, density))?;
        let mut soup = if cells.is_empty() { Board::default() } else { Board::new(width, height)? };
        let boards = cells.chunks_mut((width * height).max(1)).zip(densities.iter().cycle());
        for (index, (cells, &density)) in (0..).zip(boards).take_while(|_| signals.go_on()) {
            soup.fill_soup(seed.wrapping_add(index), density)?;
            soup.copy_to_cells(cells)?;
        }
        Ok::<_, Error>(())
    });
    filled?.map_err(raise)
}

/// Whether each byte is 0 or 1.
#[pyfunction]
pub fn are_cells(cells: PyReadonlyArrayDyn<u8>) -> PyResult<bool> {
    Ok(cells.as_slice()?.iter().fold(0, |all, cell| all | cell) <= 1)
}

/// Runs the handlers of any signals that are pending.
#[pyfunction]
pub fn check_signals(py: Python<'_>) -> PyResult<()> {
    py.check_signals()
}
