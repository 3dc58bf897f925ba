//! Whole numbers whose errors say what is allowed.

use lifebits::Rect;
use pyo3::exceptions::{PyOverflowError, PyValueError};
use pyo3::prelude::*;

/// A count, a size or a seed. A negative one is a `ValueError`, as it is for NumPy.
pub fn natural<T: TryFrom<u64>>(number: &Bound<'_, PyAny>) -> PyResult<T> {
    let too_large = || PyOverflowError::new_err(format!("{number} is past the limit of 64 bits"));
    match number.extract::<u64>() {
        Ok(number) => number.try_into().map_err(|_| too_large()),
        Err(error) if !error.is_instance_of::<PyOverflowError>(number.py()) => Err(error),
        Err(_) if number.gt(0)? => Err(too_large()),
        Err(_) => Err(PyValueError::new_err(format!("expected 0 or more, but got {number}"))),
    }
}

/// [`natural`], for the package's Python files.
#[pyfunction(name = "natural")]
pub fn checked_natural(#[pyo3(from_py_with = natural)] number: u64) -> u64 {
    number
}

/// `(x, y, width, height)`.
pub fn rectangle<T: TryFrom<u64>>(numbers: &Bound<'_, PyAny>) -> PyResult<Rect<i64, T>> {
    let [x, y, width, height]: [Bound<'_, PyAny>; 4] = numbers.extract()?;
    Ok(Rect {
        x: x.extract()?,
        y: y.extract()?,
        width: natural(&width)?,
        height: natural(&height)?,
    })
}

/// A cell's state, which its rule may yet lack.
pub fn cell(value: &Bound<'_, PyAny>) -> PyResult<i64> {
    value.extract::<bool>().map(i64::from).or_else(|_| value.extract())
}
