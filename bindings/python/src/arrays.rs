//! Between NumPy's arrays and boards.

use lifebits::Board;
use numpy::{Element, PyArray2, PyArrayMethods, PyReadonlyArrayDyn, PyUntypedArrayMethods};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

use crate::error::raise;

/// The width and the height of the boards in an array of this shape.
pub fn board_size(shape: &[usize]) -> PyResult<(usize, usize)> {
    let size = shape.last_chunk().map(|&[height, width]| (width, height));
    size.ok_or_else(|| PyValueError::new_err("cells must have a height and a width"))
}

/// Packs anything that `numpy.asarray` makes one board of.
pub fn to_board(cells: &Bound<'_, PyAny>) -> PyResult<Board> {
    let bytes = cells.py().import("lifebits._arrays")?.call_method1("as_bytes", (cells,))?;
    let bytes: PyReadonlyArrayDyn<u8> = bytes.extract()?;
    let (&[height, width], flat) = (bytes.shape(), bytes.as_slice()?) else {
        let shape = bytes.getattr("shape")?;
        return Err(PyValueError::new_err(format!("expected one board, but the shape is {shape}")));
    };
    cells.py().detach(|| Board::from_cells(flat, width, height)).map_err(raise)
}

/// The numpy crate's own constructors panic when memory is lacking.
pub fn empty<T: Element>(py: Python<'_>, shape: (u128, usize)) -> PyResult<Bound<'_, PyArray2<T>>> {
    let array = py.import("lifebits._arrays")?.call_method1("empty", (shape, T::get_dtype(py)))?;
    Ok(array.cast_into()?)
}

/// A new array of the given size, with the cells of the board that `make` gives. The array comes
/// first, since it is the larger and so the likelier to be refused.
pub fn from_board<'py>(
    py: Python<'py>,
    (width, height): (usize, usize),
    make: impl FnOnce() -> PyResult<Board> + Send,
) -> PyResult<Bound<'py, PyArray2<u8>>> {
    let array = empty(py, (height as u128, width))?;
    let mut cells = array.try_readwrite()?;
    let flat = cells.as_slice_mut()?;
    py.detach(|| make()?.copy_to_cells(flat).map_err(raise))?;
    Ok(array)
}
