//! The library's tests. They share one program, which is compiled and linked once.

#[path = "../checks/mod.rs"]
mod checks;

mod batch;
mod board;
mod cellwise;
#[cfg(feature = "census")]
mod census;
mod edges;
mod engines;
mod formats;
mod formats_properties;
#[cfg(all(feature = "generations", feature = "std"))]
mod generations;
mod grids;
mod imports;
mod kernel;
mod plane;
mod rule;
mod serde;
mod skip;
mod stable;
mod stepper;
mod strips;
mod tools;
mod world;
