//! `lifebits._native`. The package's Python files bring arrays into the one form that this takes:
//! contiguous bytes, with two axes or more.

mod analysis;
mod arguments;
mod arrays;
mod cells;
mod census;
mod error;
mod options;
mod picture;
mod shared;
mod signals;
mod states;
mod steppers;
mod world;

use pyo3::prelude::*;

#[pymodule]
fn _native(module: &Bound<'_, PyModule>) -> PyResult<()> {
    module.add("__version__", env!("CARGO_PKG_VERSION"))?;
    module.add_class::<world::World>()?;
    module.add_class::<analysis::Analysis>()?;
    module.add_class::<census::Census>()?;
    module.add_function(wrap_pyfunction!(census::run, module)?)?;
    module.add_function(wrap_pyfunction!(census::census_soup, module)?)?;
    module.add_function(wrap_pyfunction!(cells::step, module)?)?;
    module.add_function(wrap_pyfunction!(cells::step_partly, module)?)?;
    module.add_function(wrap_pyfunction!(cells::count_wrong, module)?)?;
    module.add_function(wrap_pyfunction!(cells::fill_trajectory, module)?)?;
    module.add_function(wrap_pyfunction!(cells::fill_populations, module)?)?;
    module.add_function(wrap_pyfunction!(cells::fill_soups, module)?)?;
    module.add_function(wrap_pyfunction!(states::count_states, module)?)?;
    module.add_function(wrap_pyfunction!(states::record_states, module)?)?;
    module.add_function(wrap_pyfunction!(cells::are_cells, module)?)?;
    module.add_function(wrap_pyfunction!(cells::check_signals, module)?)?;
    module.add_function(wrap_pyfunction!(arguments::checked_natural, module)?)
}
