//! Between NumPy's arrays and boards.

use lifebits::Error;
use lifebits::generations::StateBoard;
use numpy::{Element, PyArray2, PyArrayMethods, PyReadonlyArrayDyn, PyUntypedArrayMethods};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

use crate::error::raise;

/// The width and the height of the boards in an array of this shape.
pub fn board_size(shape: &[usize]) -> PyResult<(usize, usize)> {
    let size = shape.last_chunk().map(|&[height, width]| (width, height));
    size.ok_or_else(|| PyValueError::new_err("cells must have a height and a width"))
}

/// Packs anything that `numpy.asarray` makes one board of, under a rule of so many states.
pub fn to_board(cells: &Bound<'_, PyAny>, states: u16) -> PyResult<StateBoard> {
    let bytes = cells
        .py()
        .import("lifebits._arrays")?
        .call_method1("as_bytes", (cells, "cells", states))?;
    let bytes: PyReadonlyArrayDyn<u8> = bytes.extract()?;
    let (&[height, width], flat) = (bytes.shape(), bytes.as_slice()?) else {
        let shape = bytes.getattr("shape")?;
        return Err(PyValueError::new_err(format!("expected one board, but the shape is {shape}")));
    };
    let pack = || {
        // Cells of which none is dying can be blended in more ways.
        let has_dying = states > 2 && flat.iter().any(|&state| state > 1);
        StateBoard::from_cells(flat, width, height, if has_dying { states } else { 2 })
    };
    cells.py().detach(pack).map_err(raise)
}

/// The numpy crate's own constructors panic when memory is lacking.
pub fn empty<T: Element>(py: Python<'_>, shape: (u128, usize)) -> PyResult<Bound<'_, PyArray2<T>>> {
    let array = py.import("lifebits._arrays")?.call_method1("empty", (shape, T::get_dtype(py)))?;
    Ok(array.cast_into()?)
}

/// A new array of the given size, which `copy` fills.
pub fn from_board<'py>(
    py: Python<'py>,
    (width, height): (usize, usize),
    copy: impl FnOnce(&mut [u8]) -> Result<(), Error> + Send,
) -> PyResult<Bound<'py, PyArray2<u8>>> {
    let array = empty(py, (height as u128, width))?;
    let mut cells = array.try_readwrite()?;
    let flat = cells.as_slice_mut()?;
    py.detach(|| copy(flat)).map_err(raise)?;
    Ok(array)
}
