//! The class `World`. Its doc comments are the docstrings.

use std::fs::File;
use std::num::NonZeroU64;
use std::path::PathBuf;

use lifebits::format::Format;
use lifebits::world::Transform;
use lifebits::{Blend, Rect};
use numpy::{PyArray2, PyArrayMethods};
use pyo3::IntoPyObjectExt;
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::pybacked::{PyBackedBytes, PyBackedStr};
use pyo3::types::{PyBytes, PyDict};

use crate::analysis::Analysis;
use crate::arguments::{cell, natural, rectangle};
use crate::arrays::{empty, from_board, to_board};
use crate::error::{raise, raise_for};
use crate::options::Options;
use crate::picture;
use crate::shared::{Shared, borrow, borrow_mut};
use crate::signals::{Interruptible, Moment, Signals};

/// Cells on a board or on the unbounded plane, with their rule and their generation.
///
/// `World()` is an empty plane. It and `load`, `parse`, `from_numpy` and `soup` take these
/// keywords, which win over what a file says:
///
/// - `rule`: such as "B36/S23", "B2-a/S12" or "345/2/4".
/// - `edges`: "dead", "torus", "klein", "cross-surface", "sphere", "unbounded", or a tube such as
///   "tube-0x30".
/// - `size`: the `(width, height)` of a board, with the cells in its middle.
/// - `engine`: "auto", "dense", "tiles", "hash" or "growing".
/// - `threads`: 1 unless you say; 0 is one for each core.
/// - `memory_limit`: in bytes, and 8 GiB unless you say.
///
/// A board's top-left cell is (0, 0), and `y` grows downward. Two worlds are equal if they have the
/// same cells, size, edges and rule. `a | b`, `a & b`, `a ^ b` and `a - b` combine the cells of two
/// that differ in nothing else. Threads may share a world.
///
/// Under a Generations rule, arrays, `get` and `set` have the cells' states. Everywhere else a dying
/// cell counts as alive.
#[derive(Debug)]
#[pyclass(frozen, module = "lifebits")]
pub struct World {
    shared: Shared,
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
        world.warnings().iter().try_for_each(|warning| warn(py, warning.to_string()))?;
        Ok(World { shared: Shared::new(world), options })
    }

    pub fn copy_of_cells(&self, py: Python<'_>) -> PyResult<lifebits::World> {
        self.shared.read(py, lifebits::World::try_clone)?.map_err(raise)
    }

    /// Another world with this one's options.
    fn of(&self, world: Result<lifebits::World, lifebits::Error>) -> PyResult<World> {
        let world = world.map_err(raise)?;
        Ok(World { shared: Shared::new(world), options: self.options })
    }

    fn transformed(&self, py: Python<'_>, transform: Transform<'_>) -> PyResult<World> {
        self.shared
            .work(py, |it, signals| self.of(it.transformed_while(transform, || signals.go_on())))
    }

    fn combined(&self, py: Python<'_>, other: &World, blend: Blend) -> PyResult<World> {
        self.shared.work_with(py, &other.shared, |[ours, theirs], signals| {
            let (ours, theirs) = (borrow(ours)?, borrow(theirs)?);
            self.of(ours.transformed_while(Transform::Combine(&theirs, blend), || signals.go_on()))
        })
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
            let world = File::open(&path).map_err(Into::into).and_then(read);
            let mut world = world.map_err(|error| raise_for(&path, error))?;
            world.set_source(&path);
            Ok(world)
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
        let board = to_board(cells, Options::new(options)?.library.states())?;
        World::make(cells.py(), options, |options, _| options.state_board(board).map_err(raise))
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
    fn generation(&self, py: Python<'_>) -> PyResult<u64> {
        self.shared.read(py, lifebits::World::generation)
    }

    #[setter]
    fn set_generation(&self, py: Python<'_>, generation: &Bound<'_, PyAny>) -> PyResult<()> {
        let generation = natural(generation)?;
        self.shared.change(py, |world| {
            world.set_generation(generation);
            Ok(())
        })
    }

    /// The rule, in its canonical form. It can be set.
    #[getter]
    fn rule(&self, py: Python<'_>) -> PyResult<String> {
        self.shared.read(py, |world| world.state_rule().to_string())
    }

    #[setter]
    fn set_rule(&self, py: Python<'_>, rule: &str) -> PyResult<()> {
        self.shared.change(py, |world| world.set_state_rule(rule.parse()?))
    }

    /// The number of states that a cell can have, which is 2 but under Generations.
    #[getter]
    fn states(&self, py: Python<'_>) -> PyResult<u16> {
        self.shared.read(py, |world| world.state_rule().states())
    }

    /// The number of live cells.
    #[getter]
    fn population(&self, py: Python<'_>) -> PyResult<u128> {
        self.shared.read(py, lifebits::World::population)
    }

    /// The `(x, y, width, height)` around the live cells, or `None` if there are none.
    #[getter]
    fn bounds(&self, py: Python<'_>) -> PyResult<Option<(i64, i64, u64, u64)>> {
        self.shared.read(py, |world| world.bounds().map(|it| (it.x, it.y, it.width, it.height)))
    }

    /// A board's `(width, height)`, or `None` on the plane and in a tube.
    #[getter]
    fn size(&self, py: Python<'_>) -> PyResult<Option<(usize, usize)>> {
        self.shared.read(py, lifebits::World::size)
    }

    /// What lies beyond the cells, such as "dead", "torus" or "unbounded".
    #[getter]
    fn edges(&self, py: Python<'_>) -> PyResult<String> {
        self.shared.read(py, |world| world.topology().to_string())
    }

    /// The engine that has the cells at present: "dense", "tiles", "hash" or "growing".
    #[getter]
    fn engine(&self, py: Python<'_>) -> PyResult<&'static str> {
        self.shared.read(py, |world| world.engine().name())
    }

    /// The name, author and comment lines of the file that it was read from.
    #[getter]
    fn comments(&self, py: Python<'_>) -> PyResult<Vec<String>> {
        self.shared.read(py, |world| world.comments().iter().map(|it| it.text().into()).collect())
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
        let step = |world: &mut lifebits::World, left, _: &mut Signals| {
            let mut moment = Moment::default();
            world.step_while(left, |_| moment.lasts()).map(|()| None)
        };
        self.shared.advance(py, generations, step).map(drop)
    }

    /// Advance until the population has become periodic, for at most `limit` generations.
    ///
    /// Returns the generation from which it is periodic, and the period; or `None` at the limit.
    /// The world is then some way past that generation. The answer is proved.
    #[pyo3(signature = (limit = 1000000))]
    fn step_until_stable(
        &self,
        py: Python<'_>,
        #[pyo3(from_py_with = natural)] limit: u64,
    ) -> PyResult<Option<(u64, u64)>> {
        let found = self.shared.advance(py, limit, |world, left, signals| {
            // A pause would restart the plane's proof. So a call that stands still waits for Ctrl-C.
            let start = world.size().is_none().then(|| world.generation());
            let mut moment = Moment::default();
            world.step_until_stable_while(left, |at| {
                moment.lasts() || (Some(at) == start && signals.go_on())
            })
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
        let copy = self.copy_of_cells(py)?;
        let analysis =
            Signals::during(py, |signals| copy.analyse_while(limit, &mut || signals.go_on()));
        Ok(analysis?.map_err(raise)?.into())
    }

    /// Whether the cell in column `x` and row `y` is alive, or under Generations its state.
    fn get(&self, py: Python<'_>, x: i64, y: i64) -> PyResult<Py<PyAny>> {
        match self.shared.read(py, |world| (world.state(x, y), world.state_rule().states()))? {
            (state, 2) => (state == 1).into_py_any(py),
            (state, _) => state.into_py_any(py),
        }
    }

    /// Make a cell alive or dead, or give it a state of Generations. One outside a board is an `IndexError`.
    #[pyo3(signature = (x, y, alive = 1), text_signature = "($self, x, y, alive=True)")]
    fn set(
        &self,
        py: Python<'_>,
        x: i64,
        y: i64,
        #[pyo3(from_py_with = cell)] alive: i64,
    ) -> PyResult<()> {
        let states = self.states(py)?;
        match u8::try_from(alive) {
            Ok(0 | 1) => self.shared.change(py, |world| world.set(x, y, alive == 1)),
            Ok(state) if states > 2 => self.shared.change(py, |world| world.set_state(x, y, state)),
            _ => {
                let allowed = if states == 2 { "0 or 1" } else { "one of the rule's states" };
                Err(PyValueError::new_err(format!("a cell must be {allowed}, not {alive}")))
            }
        }
    }

    /// Lay an array or another world on the cells, so that its cell `(0, 0)` lands on `(x, y)`. It
    /// wraps round a torus, and is clipped by other edges.
    ///
    /// `blend` is "copy", "or", "and", "xor" or "difference". Unless you say, an array is copied, dead
    /// cells too, and a world only adds its live ones. What a plane covers is its `bounds`.
    #[pyo3(signature = (cells, x, y, blend = None))]
    fn paste(&self, cells: &Bound<'_, PyAny>, x: i64, y: i64, blend: Option<&str>) -> PyResult<()> {
        let (py, blend) = (cells.py(), blend.map(str::parse).transpose().map_err(raise)?);
        let Ok(source) = cells.cast::<World>().map(Bound::get) else {
            let (board, blend) = (to_board(cells, self.states(py)?)?, blend.unwrap_or(Blend::Copy));
            return self.shared.change(py, |world| world.stamp_states(&board, x, y, blend));
        };
        let copy = std::ptr::eq(self, source).then(|| self.copy(py)).transpose()?;
        self.shared.work_with(
            py,
            &copy.as_ref().unwrap_or(source).shared,
            |[ours, theirs], signals| {
                let (mut ours, blend) = (borrow_mut(ours)?, blend.unwrap_or(Blend::Or));
                ours.paste_world_while(&*borrow(theirs)?, x, y, blend, || signals.go_on())
                    .map_err(raise)
            },
        )
    }

    /// Return a world of only the live cells in `(x, y, width, height)`, where they were. A board
    /// keeps its size.
    fn cropped(&self, window: &Bound<'_, PyAny>) -> PyResult<World> {
        self.transformed(window.py(), Transform::Crop(rectangle(window)?))
    }

    /// Return a world of the cells moved right and down. They wrap round a torus, and are clipped by
    /// other edges.
    fn shifted(&self, py: Python<'_>, dx: i64, dy: i64) -> PyResult<World> {
        self.transformed(py, Transform::Shift(dx, dy))
    }

    /// Return a world of the cells turned clockwise or mirrored: "identity", "rotate90", "rotate180",
    /// "rotate270", "flip-left-right", "flip-top-bottom", "transpose" or "anti-transpose".
    ///
    /// A board turns as a whole, and the plane about the cell (0, 0).
    fn oriented(&self, py: Python<'_>, orientation: &str) -> PyResult<World> {
        self.transformed(py, Transform::Orient(orientation.parse().map_err(raise)?))
    }

    fn __or__(&self, py: Python<'_>, other: &World) -> PyResult<World> {
        self.combined(py, other, Blend::Or)
    }

    fn __and__(&self, py: Python<'_>, other: &World) -> PyResult<World> {
        self.combined(py, other, Blend::And)
    }

    fn __xor__(&self, py: Python<'_>, other: &World) -> PyResult<World> {
        self.combined(py, other, Blend::Xor)
    }

    fn __sub__(&self, py: Python<'_>, other: &World) -> PyResult<World> {
        self.combined(py, other, Blend::Difference)
    }

    /// Return the `x` and `y` of each live cell, by row and then by column, as an int64 array of the
    /// shape `(population, 2)`.
    fn live_cells<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyArray2<i64>>> {
        // The array is the larger, so it is asked for first. Another thread may change the world meanwhile.
        let (array, cells) = loop {
            let count = self.population(py)?;
            let array = empty(py, (count, 2))?;
            let list = |it: &lifebits::World| (it.population() == count).then(|| it.live_cells());
            if let Some(cells) = self.shared.read(py, list)? {
                break (array, cells.map_err(raise)?);
            }
        };
        let mut pairs = array.try_readwrite()?;
        let (pairs, mut cells) = (pairs.as_slice_mut()?.as_chunks_mut::<2>().0, cells);
        Signals::during(py, |signals| {
            for pairs in pairs.chunks_mut(1 << 16).take_while(|_| signals.go_on()) {
                pairs.iter_mut().zip(&mut cells).for_each(|(pair, cell)| *pair = cell.into());
            }
        })?;
        Ok(array)
    }

    /// Kill every cell.
    fn clear(&self, py: Python<'_>) -> PyResult<()> {
        self.shared.change(py, |world| {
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
        window: Option<&Bound<'py, PyAny>>,
    ) -> PyResult<Bound<'py, PyArray2<u8>>> {
        let window = window.map(rectangle).transpose()?;
        let board = self.shared.read(py, |world| {
            let Rect { x, y, width, height } = window.unwrap_or_else(|| extent(world));
            world.state_window(x, y, width, height)
        });
        let board = board?.map_err(raise)?;
        from_board(py, board.size(), |cells| board.copy_to_cells(cells))
    }

    /// Return a pattern file: "rle", "mc", "cells", "life106", "json", "csv" or "pbm".
    #[pyo3(signature = (format = "rle"))]
    fn to_bytes<'py>(&self, py: Python<'py>, format: &str) -> PyResult<Bound<'py, PyBytes>> {
        let format = Format::for_writing(format).map_err(raise)?;
        let file = self.shared.read(py, |world| world.to_bytes(format))?.map_err(raise)?;
        copy_to_bytes(py, &file)
    }

    /// Say what a file in this format would leave out, in a sentence for each thing.
    #[pyo3(signature = (format = "rle"))]
    fn losses(&self, py: Python<'_>, format: &str) -> PyResult<Vec<String>> {
        let format = Format::for_writing(format).map_err(raise)?;
        self.shared.read(py, |world| world.losses(format).iter().map(ToString::to_string).collect())
    }

    /// Save it in the format that the extension names, and gzipped if the name ends in `.gz`.
    ///
    /// Each of its `losses` is a warning. If it would replace the file that was loaded, they are a
    /// `ValueError`.
    ///
    /// A `.png` or `.gif` is a picture. Its `viewport` is `(x, y, width, height)`, or "core" for the
    /// bulk of the cells without escaping gliders. Its `scale` is the pixels for each cell: 8 enlarges,
    /// and 1/4 shades each pixel by 4x4 cells.
    ///
    /// After an error or Ctrl-C, any old file is as it was.
    #[pyo3(signature = (path, *, viewport = None, scale = None))]
    fn save(
        &self,
        py: Python<'_>,
        path: PathBuf,
        viewport: Option<&Bound<'_, PyAny>>,
        scale: Option<f64>,
    ) -> PyResult<()> {
        let (picture, is_framed) =
            (picture::framed(viewport, scale)?, viewport.is_some() || scale.is_some());
        let losses = self.shared.work(py, |world, signals| {
            let go_on = || signals.go_on();
            let saved = match picture::extension(&path).as_deref() {
                Some("png") => picture.save_png(world, &path, go_on),
                Some("gif") => picture.save_gif(world, 0, &path, go_on),
                _ if is_framed => {
                    return Err(PyValueError::new_err(
                        "viewport and scale apply only to a PNG or a GIF",
                    ));
                }
                _ => world.save_while(&path, go_on),
            };
            saved.map_err(|error| raise_for(&path, error))?;
            Ok(Format::for_path(&path).map_or(Vec::new(), |format| world.losses(format)))
        })?;
        losses.iter().try_for_each(|loss| warn(py, format!("{}: {loss}", path.display())))
    }

    /// Save the present generation and this many more as a GIF. The world is left as it is.
    ///
    /// From one frame to the next lie `every` generations, by default enough for at most 200 frames,
    /// and `delay` milliseconds. The rest is as for `save`.
    #[pyo3(signature = (path, generations, *, every = None, delay = 60, viewport = None, scale = None))]
    fn animate(
        this: &Bound<'_, World>,
        path: PathBuf,
        #[pyo3(from_py_with = natural)] generations: u64,
        every: Option<&Bound<'_, PyAny>>,
        #[pyo3(from_py_with = natural)] delay: u64,
        viewport: Option<&Bound<'_, PyAny>>,
        scale: Option<f64>,
    ) -> PyResult<()> {
        let (mut picture, wrong) = (picture::framed(viewport, scale)?, PyValueError::new_err);
        let every = every.map(natural).transpose()?.map(NonZeroU64::new);
        picture.every = every.map(|it| it.ok_or(wrong("every must be 1 or more"))).transpose()?;
        let delay = delay.try_into().ok().filter(|&delay| delay >= 20);
        picture.delay = Some(delay.ok_or(wrong("delay must be from 20 to 65535 milliseconds"))?);
        if picture::extension(&path).is_some_and(|extension| extension != "gif") {
            return Err(wrong("an animation is a GIF, so its name must end in .gif"));
        }
        this.get().shared.work(this.py(), |world, signals| {
            let saved = picture.save_gif(world, generations, &path, || signals.go_on());
            saved.map_err(|error| raise_for(&path, error))
        })
    }

    /// Return an independent copy.
    fn copy(&self, py: Python<'_>) -> PyResult<World> {
        self.of(self.shared.read(py, lifebits::World::try_clone)?)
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
        let (file, edges, size, memory_limit) = self.shared.read(py, |world| {
            let file = world.to_bytes(world.whole_format());
            (file, world.topology().to_string(), world.size(), world.memory_limit())
        })?;
        let keywords = PyDict::new(py);
        keywords.set_item("edges", edges)?;
        // RLE cannot hold the size of a board without cells.
        keywords.set_item("size", size.filter(|&(width, height)| width.min(height) == 0))?;
        keywords.set_item("engine", self.options.engine.name())?;
        keywords.set_item("threads", self.options.threads)?;
        keywords.set_item("memory_limit", memory_limit)?;
        let parse = py.get_type::<World>().getattr("parse")?;
        let restore = py.import("functools")?.call_method("partial", (parse,), Some(&keywords))?;
        Ok((restore, (copy_to_bytes(py, &file.map_err(raise)?)?,)))
    }

    fn __eq__(&self, py: Python<'_>, other: &World) -> PyResult<bool> {
        self.shared.work_with(py, &other.shared, |[a, b], _| Ok(*borrow(a)? == *borrow(b)?))
    }

    fn __repr__(&self, py: Python<'_>) -> PyResult<String> {
        self.shared.read(py, |world| {
            let size = world.size().map_or(String::new(), |size| format!("{}x{} ", size.0, size.1));
            let (rule, edges) = (world.state_rule(), world.topology());
            let (generation, cells) = (world.generation(), world.population());
            format!("<World {rule}, {size}{edges}, generation {generation}, population {cells}>")
        })
    }

    /// The picture that a notebook shows.
    fn _repr_png_(&self, py: Python<'_>) -> PyResult<Vec<u8>> {
        self.shared.read(py, picture::for_notebook)?
    }
}

/// The whole of a board, or else the bounds.
fn extent(world: &lifebits::World) -> Rect<i64, usize> {
    if let Some((width, height)) = world.size() {
        return Rect { x: 0, y: 0, width, height };
    }
    let Rect { x, y, width, height } = world.bounds().unwrap_or_default();
    let [width, height] = [width, height].map(|side| side.try_into().unwrap_or(usize::MAX));
    Rect { x, y, width, height }
}

fn warn(py: Python<'_>, message: String) -> PyResult<()> {
    py.import("warnings")?.call_method1("warn", (message,)).map(drop)
}

/// `PyBytes::new` panics when memory is lacking.
fn copy_to_bytes<'py>(py: Python<'py>, file: &[u8]) -> PyResult<Bound<'py, PyBytes>> {
    PyBytes::new_with(py, file.len(), |bytes| {
        bytes.copy_from_slice(file);
        Ok(())
    })
}
