//! The class `World`. Its doc comments are the docstrings.

use std::cell::RefCell;
use std::fs::File;
use std::path::PathBuf;

use lifebits::format::Format;
use lifebits::world::Stable;
use lifebits::{Blend, Error, Rect};
use numpy::PyArray2;
use parking_lot::ReentrantMutex;
use pyo3::exceptions::PyRuntimeError;
use pyo3::prelude::*;
use pyo3::pybacked::{PyBackedBytes, PyBackedStr};
use pyo3::types::{PyBytes, PyDict};

use crate::arguments::{cell, natural};
use crate::arrays::{from_board, to_board};
use crate::census::Analysis;
use crate::error::{raise, raise_for};
use crate::options::Options;
use crate::picture;
use crate::signals::{Interruptible, Moment, Signals};

/// Cells on a board or on the unbounded plane, with their rule and their generation.
///
/// `World()` is an empty plane. It and `load`, `parse`, `from_numpy` and `soup` take these
/// keywords, which win over what a file says:
///
/// - `rule`: such as "B36/S23" or "B2-a/S12".
/// - `edges`: "dead", "torus", "klein", "cross-surface", "sphere" or "unbounded".
/// - `size`: the `(width, height)` of a board, with the cells in its middle.
/// - `engine`: "auto", "dense", "tiles" or "hash".
/// - `threads`: 1 unless you say; 0 is one for each core.
/// - `memory_limit`: in bytes, and 8 GiB unless you say.
///
/// A board's top-left cell is (0, 0), and `y` grows downward. Two worlds are equal if they have the
/// same cells, size, edges and rule. Threads may share a world.
#[derive(Debug)]
#[pyclass(frozen, module = "lifebits")]
pub struct World {
    /// Nothing waits for this while it holds the GIL. It is re-entrant because a signal handler
    /// may look at the world in the middle of a save.
    shared: ReentrantMutex<RefCell<lifebits::World>>,
    options: Options,
}

#[derive(FromPyObject)]
enum Text {
    #[pyo3(annotation = "str")]
    Characters(PyBackedStr),
    #[pyo3(annotation = "bytes")]
    Bytes(PyBackedBytes),
}

impl World {
    /// Makes a world without the GIL, and passes on its file's warnings.
    fn make(
        py: Python<'_>,
        keywords: Option<&Bound<'_, PyDict>>,
        make: impl FnOnce(lifebits::world::Options, &mut Signals) -> PyResult<lifebits::World> + Send,
    ) -> PyResult<World> {
        let options = Options::new(keywords)?;
        let world = Signals::during(py, |signals| make(options.library, signals))??;
        for warning in world.warnings() {
            py.import("warnings")?.call_method1("warn", (warning.to_string(),))?;
        }
        Ok(World { shared: RefCell::new(world).into(), options })
    }

    fn read<T: Send>(&self, py: Python<'_>, read: impl FnOnce(&lifebits::World) -> T + Send) -> T {
        py.detach(|| read(&self.shared.lock().borrow()))
    }

    fn change<T: Send>(
        &self,
        py: Python<'_>,
        change: impl FnOnce(&mut lifebits::World) -> Result<T, Error> + Send,
    ) -> PyResult<T> {
        py.detach(|| match self.shared.lock().try_borrow_mut() {
            Ok(mut world) => change(&mut world).map_err(raise),
            Err(_) => Err(PyRuntimeError::new_err("a world cannot change while it is being saved")),
        })
    }

    /// Calls `step` until it finds something or has done all the generations. Each call lasts a
    /// moment, and signal handlers and other threads get the world in between.
    fn advance(
        &self,
        py: Python<'_>,
        mut left: u64,
        step: impl Fn(&mut lifebits::World, u64, &mut Moment) -> Result<Option<Stable>, Error> + Sync,
    ) -> PyResult<Option<Stable>> {
        loop {
            let found = self.change(py, |world| {
                let start = world.generation();
                let found = step(world, left, &mut Moment::default())?;
                left = (left - (world.generation() - start)).min(u64::MAX - world.generation());
                Ok(found)
            })?;
            if found.is_some() || left == 0 {
                return Ok(found);
            }
            py.check_signals()?;
        }
    }
}

#[pymethods]
impl World {
    #[new]
    #[pyo3(signature = (**options))]
    fn new(py: Python<'_>, options: Option<&Bound<'_, PyDict>>) -> PyResult<World> {
        World::make(py, options, |options, _| options.empty().map_err(raise))
    }

    /// Read a pattern file in any format, gzipped or not.
    #[staticmethod]
    #[pyo3(signature = (path, **options))]
    fn load(py: Python<'_>, path: PathBuf, options: Option<&Bound<'_, PyDict>>) -> PyResult<World> {
        World::make(py, options, |options, signals| {
            let read = |file| options.read(Interruptible(file, signals));
            File::open(&path).map_err(Into::into).and_then(read).map_err(|it| raise_for(&path, it))
        })
    }

    /// Read the text or the bytes of a pattern file in any format.
    #[staticmethod]
    #[pyo3(signature = (text, **options))]
    fn parse(py: Python<'_>, text: Text, options: Option<&Bound<'_, PyDict>>) -> PyResult<World> {
        let bytes: &[u8] = match &text {
            Text::Characters(text) => text.as_ref(),
            Text::Bytes(bytes) => bytes,
        };
        World::make(py, options, |options, signals| {
            options.read(Interruptible(bytes, signals)).map_err(raise)
        })
    }

    /// Copy an array of the shape `(height, width)` to a board, or with `edges="unbounded"` to the
    /// plane.
    #[staticmethod]
    #[pyo3(signature = (cells, **options))]
    fn from_numpy(
        cells: &Bound<'_, PyAny>,
        options: Option<&Bound<'_, PyDict>>,
    ) -> PyResult<World> {
        let board = to_board(cells)?;
        World::make(cells.py(), options, |options, _| options.board(board).map_err(raise))
    }

    /// Make a board of random cells, or with `edges="unbounded"` put them on the plane.
    #[staticmethod]
    #[pyo3(signature = (width, height, seed = 0, density = 0.5, **options))]
    fn soup(
        py: Python<'_>,
        #[pyo3(from_py_with = natural)] width: usize,
        #[pyo3(from_py_with = natural)] height: usize,
        #[pyo3(from_py_with = natural)] seed: u64,
        density: f64,
        options: Option<&Bound<'_, PyDict>>,
    ) -> PyResult<World> {
        World::make(py, options, |it, _| it.soup(width, height, seed, density).map_err(raise))
    }

    /// The file's generation, or 0, plus those stepped since. Setting it changes no cell.
    #[getter]
    fn generation(&self, py: Python<'_>) -> u64 {
        self.read(py, lifebits::World::generation)
    }

    #[setter]
    fn set_generation(&self, py: Python<'_>, generation: &Bound<'_, PyAny>) -> PyResult<()> {
        let generation = natural(generation)?;
        self.change(py, |world| {
            world.set_generation(generation);
            Ok(())
        })
    }

    /// The rule, in its canonical form. It can be set.
    #[getter]
    fn rule(&self, py: Python<'_>) -> String {
        self.read(py, |world| world.rule().to_string())
    }

    #[setter]
    fn set_rule(&self, py: Python<'_>, rule: &str) -> PyResult<()> {
        self.change(py, |world| world.set_rule(rule.parse()?))
    }

    /// The number of live cells.
    #[getter]
    fn population(&self, py: Python<'_>) -> u128 {
        self.read(py, lifebits::World::population)
    }

    /// The `(x, y, width, height)` around the live cells, or `None` if there are none.
    #[getter]
    fn bounds(&self, py: Python<'_>) -> Option<(i64, i64, u64, u64)> {
        self.read(py, lifebits::World::bounds).map(|it| (it.x, it.y, it.width, it.height))
    }

    /// A board's `(width, height)`, or `None` on the plane.
    #[getter]
    fn size(&self, py: Python<'_>) -> Option<(usize, usize)> {
        self.read(py, lifebits::World::size)
    }

    /// What lies beyond the cells, such as "dead", "torus" or "unbounded".
    #[getter]
    fn edges(&self, py: Python<'_>) -> String {
        self.read(py, |world| world.topology().to_string())
    }

    /// The engine that has the cells at present: "dense", "tiles" or "hash".
    #[getter]
    fn engine(&self, py: Python<'_>) -> &'static str {
        self.read(py, |world| world.engine().name())
    }

    /// The name, author and comment lines of the file that it was read from.
    #[getter]
    fn comments(&self, py: Python<'_>) -> Vec<String> {
        self.read(py, |world| world.comments().iter().map(|it| it.text().into()).collect())
    }

    /// Advance by this many generations.
    ///
    /// After Ctrl-C or a `MemoryError`, the world holds the whole of the generation that it reached.
    #[pyo3(signature = (generations = 1))]
    fn step(
        &self,
        py: Python<'_>,
        #[pyo3(from_py_with = natural)] generations: u64,
    ) -> PyResult<()> {
        let step = |world: &mut lifebits::World, left, moment: &mut Moment| {
            world.step_while(left, |_| moment.lasts()).map(|()| None)
        };
        self.advance(py, generations, step).map(drop)
    }

    /// Advance until the population has become periodic, for at most `limit` generations.
    ///
    /// Returns the generation from which it is periodic, and the period; or `None` at the limit.
    /// The world is then some way past that generation. This is a heuristic: it watches the
    /// population for at least 300 generations, and misses a collision that comes later.
    #[pyo3(signature = (limit = 1000000))]
    fn step_until_stable(
        &self,
        py: Python<'_>,
        #[pyo3(from_py_with = natural)] limit: u64,
    ) -> PyResult<Option<(u64, u64)>> {
        let found = self.advance(py, limit, |world, left, moment| {
            world.step_until_stable_while(left, |_| moment.lasts())
        });
        Ok(found?.map(|stable| (stable.generation, stable.period)))
    }

    /// Say what the pattern is, or what becomes of it within `limit` generations.
    ///
    /// The world is left as it is. What has not been established is "unknown", never a guess.
    #[pyo3(signature = (limit = 1_000_000))]
    fn analyse(
        &self,
        py: Python<'_>,
        #[pyo3(from_py_with = natural)] limit: u64,
    ) -> PyResult<Analysis> {
        // With a copy, other threads need not wait for the answer.
        let copy = self.read(py, lifebits::World::try_clone).map_err(raise)?;
        let analysis =
            Signals::during(py, |signals| copy.analyse_while(limit, &mut || signals.go_on()));
        Ok(analysis?.map_err(raise)?.into())
    }

    /// Whether the cell in column `x` and row `y` is alive.
    fn get(&self, py: Python<'_>, x: i64, y: i64) -> bool {
        self.read(py, |world| world.get(x, y))
    }

    /// Make a cell alive or dead. One outside a board is an `IndexError`.
    #[pyo3(signature = (x, y, alive = true))]
    fn set(
        &self,
        py: Python<'_>,
        x: i64,
        y: i64,
        #[pyo3(from_py_with = cell)] alive: bool,
    ) -> PyResult<()> {
        self.change(py, |world| world.set(x, y, alive))
    }

    /// Copy an array, dead cells too, so that its top-left cell lands on `(x, y)`. It wraps round
    /// a torus, and is clipped by other edges.
    fn paste(&self, cells: &Bound<'_, PyAny>, x: i64, y: i64) -> PyResult<()> {
        let board = to_board(cells)?;
        self.change(cells.py(), |world| world.stamp(&board, x, y, Blend::Copy))
    }

    /// Kill every cell.
    fn clear(&self, py: Python<'_>) -> PyResult<()> {
        self.change(py, |world| {
            world.clear();
            Ok(())
        })
    }

    /// Copy cells to a uint8 array of the shape `(height, width)`.
    ///
    /// `window` is `(x, y, width, height)`. The default is the whole of a board, or the plane's
    /// `bounds`.
    #[pyo3(signature = (window = None))]
    fn to_numpy<'py>(
        &self,
        py: Python<'py>,
        window: Option<[Bound<'py, PyAny>; 4]>,
    ) -> PyResult<Bound<'py, PyArray2<u8>>> {
        let board = match window {
            Some([x, y, width, height]) => {
                let (x, y) = (x.extract()?, y.extract()?);
                let window = Rect { x, y, width: natural(&width)?, height: natural(&height)? };
                self.read(py, |it| it.window(window.x, window.y, window.width, window.height))
            }
            None => self.read(py, lifebits::World::to_board),
        };
        let board = board.map_err(raise)?;
        from_board(py, (board.width(), board.height()), || Ok(board))
    }

    /// Return a pattern file: "rle", "mc", "cells", "life106", "json", "csv" or "pbm".
    #[pyo3(signature = (format = "rle"))]
    fn to_bytes<'py>(&self, py: Python<'py>, format: &str) -> PyResult<Bound<'py, PyBytes>> {
        let format = Format::for_writing(format).map_err(raise)?;
        let file = self.read(py, |world| world.to_bytes(format)).map_err(raise)?;
        copy_to_bytes(py, &file)
    }

    /// Save it in the format that the extension names, and gzipped if the name ends in `.gz`.
    ///
    /// After an error or Ctrl-C, any old file is as it was.
    fn save(&self, py: Python<'_>, path: PathBuf) -> PyResult<()> {
        let saved = Signals::during(py, |signals| {
            self.shared.lock().borrow().save_while(&path, || signals.go_on())
        });
        saved?.map_err(|error| raise_for(&path, error))
    }

    /// Return an independent copy.
    fn copy(&self, py: Python<'_>) -> PyResult<World> {
        let copy = self.read(py, lifebits::World::try_clone).map_err(raise)?;
        Ok(World { shared: RefCell::new(copy).into(), options: self.options })
    }

    fn __copy__(&self, py: Python<'_>) -> PyResult<World> {
        self.copy(py)
    }

    #[pyo3(signature = (memo, /))]
    fn __deepcopy__(&self, memo: &Bound<'_, PyAny>) -> PyResult<World> {
        self.copy(memo.py())
    }

    /// A pickle is a pattern file, which every later release reads, and a call to `parse`.
    fn __reduce__<'py>(
        &self,
        py: Python<'py>,
    ) -> PyResult<(Bound<'py, PyAny>, (Bound<'py, PyBytes>,))> {
        let (file, edges, memory_limit) = self.read(py, |world| {
            let format = if world.size().is_some() { Format::Pbm } else { Format::Macrocell };
            (world.to_bytes(format), world.topology().to_string(), world.memory_limit())
        });
        let keywords = PyDict::new(py);
        keywords.set_item("edges", edges)?;
        keywords.set_item("engine", self.options.engine.name())?;
        keywords.set_item("threads", self.options.threads)?;
        keywords.set_item("memory_limit", memory_limit)?;
        let parse = py.get_type::<World>().getattr("parse")?;
        let restore = py.import("functools")?.call_method("partial", (parse,), Some(&keywords))?;
        Ok((restore, (copy_to_bytes(py, &file.map_err(raise)?)?,)))
    }

    fn __eq__(&self, py: Python<'_>, other: &World) -> bool {
        // Locking in the order of their addresses keeps `a == b` and `b == a` from a deadlock.
        let mut pair = [self, other];
        pair.sort_by_key(|&world| std::ptr::from_ref(world));
        pair[0].read(py, |first| *first == *pair[1].shared.lock().borrow())
    }

    fn __repr__(&self, py: Python<'_>) -> String {
        self.read(py, |world| {
            let size = world.size().map_or(String::new(), |size| format!("{}x{} ", size.0, size.1));
            let (rule, edges) = (world.rule(), world.topology());
            let (generation, cells) = (world.generation(), world.population());
            format!("<World {rule}, {size}{edges}, generation {generation}, population {cells}>")
        })
    }

    /// The picture that a notebook shows.
    fn _repr_png_(&self, py: Python<'_>) -> PyResult<Vec<u8>> {
        self.read(py, picture::png)
    }
}

/// `PyBytes::new` panics when memory is lacking.
fn copy_to_bytes<'py>(py: Python<'py>, file: &[u8]) -> PyResult<Bound<'py, PyBytes>> {
    PyBytes::new_with(py, file.len(), |bytes| {
        bytes.copy_from_slice(file);
        Ok(())
    })
}
