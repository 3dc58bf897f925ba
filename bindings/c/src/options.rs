//! The choices for a new world, and the ways to make one.

use lifebits::Engine;
use lifebits::generations::StateBoard;
use lifebits::world::Topology;

use crate::arguments::{Text, array, given};
use crate::error::{Error, Status, create, guard};
use crate::world::World;

type Library = lifebits::world::Options;

/// Choices for new worlds, which win over what a file says. Wherever a call takes them, NULL
/// chooses nothing: it allows one thread and 8 GiB.
#[derive(Default)]
pub struct Options(Library);

fn chosen(options: Option<&Options>) -> Library {
    options.map_or_else(Library::new, |options| options.0)
}

fn choose(
    options: Option<&mut Options>,
    error: Option<&mut Error>,
    choice: impl FnOnce(Library) -> Result<Library, Error>,
) -> Status {
    guard(error, || {
        let options = given("options", options)?;
        choice(options.0).map(|changed| options.0 = changed)
    })
}

/// Makes options that choose nothing yet.
#[unsafe(no_mangle)]
pub extern "C" fn lifebits_options_new() -> Box<Options> {
    Box::default()
}

/// Chooses a rule, such as "B36/S23". A suffix such as ":T64,48" also chooses a size and edges.
#[unsafe(no_mangle)]
pub extern "C" fn lifebits_options_set_rule(
    options: Option<&mut Options>,
    rule: Text,
    error: Option<&mut Error>,
) -> Status {
    choose(options, error, |options| Ok(options.with_rule_text(rule.required("rule")?)?))
}

/// Chooses a board with the edges of this name, the plane with "unbounded", or a tube such as
/// "tube-0x30".
#[unsafe(no_mangle)]
pub extern "C" fn lifebits_options_set_edges(
    options: Option<&mut Options>,
    edges: Text,
    error: Option<&mut Error>,
) -> Status {
    choose(options, error, |options| {
        let topology = edges.required("edges")?.parse::<Topology>();
        Ok(options.with_topology(topology.map_err(lifebits::Error::from)?))
    })
}

/// Chooses a board of this size, with the cells in its middle.
#[unsafe(no_mangle)]
pub extern "C" fn lifebits_options_set_size(
    options: Option<&mut Options>,
    width: usize,
    height: usize,
    error: Option<&mut Error>,
) -> Status {
    choose(options, error, |options| Ok(options.with_size(width, height)))
}

/// Chooses "auto", "dense", "tiles", "hash" or "growing". Results never depend on it.
#[unsafe(no_mangle)]
pub extern "C" fn lifebits_options_set_engine(
    options: Option<&mut Options>,
    engine: Text,
    error: Option<&mut Error>,
) -> Status {
    choose(options, error, |it| Ok(it.with_engine(engine.required("engine")?.parse::<Engine>()?)))
}

/// Allows this many threads; 0 is one for each core.
#[unsafe(no_mangle)]
pub extern "C" fn lifebits_options_set_threads(
    options: Option<&mut Options>,
    threads: usize,
    error: Option<&mut Error>,
) -> Status {
    choose(options, error, |options| Ok(options.with_threads(threads)))
}

/// Allows each world this many bytes.
#[unsafe(no_mangle)]
pub extern "C" fn lifebits_options_set_memory_limit(
    options: Option<&mut Options>,
    bytes: usize,
    error: Option<&mut Error>,
) -> Status {
    choose(options, error, |options| Ok(options.with_memory_limit(bytes)))
}

/// Frees options. Worlds that were made with them live on.
#[unsafe(no_mangle)]
pub extern "C" fn lifebits_options_free(options: Option<Box<Options>>) {
    drop(options);
}

/// Makes a world of dead cells: the plane, unless the options choose a size.
#[unsafe(no_mangle)]
pub extern "C" fn lifebits_world_new(
    options: Option<&Options>,
    error: Option<&mut Error>,
) -> Option<Box<World>> {
    create(error, || Ok(World(chosen(options).empty()?)))
}

/// Reads the contents of a pattern file in any format, gzipped or not. They need not end in NUL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lifebits_world_parse(
    text: *const std::ffi::c_char,
    length: usize,
    options: Option<&Options>,
    error: Option<&mut Error>,
) -> Option<Box<World>> {
    create(error, || {
        // SAFETY: the caller gives an array with its length.
        let text = unsafe { array("text", text.cast::<u8>(), length) }?;
        Ok(World(chosen(options).read(text)?))
    })
}

/// Reads a pattern file in any format, gzipped or not.
#[unsafe(no_mangle)]
pub extern "C" fn lifebits_world_load(
    path: Text,
    options: Option<&Options>,
    error: Option<&mut Error>,
) -> Option<Box<World>> {
    create(error, || Ok(World(chosen(options).load(path.required("path")?)?)))
}

/// Makes a board of random cells. A seed gives the same cells on every machine.
#[unsafe(no_mangle)]
pub extern "C" fn lifebits_world_soup(
    width: usize,
    height: usize,
    seed: u64,
    density: f64,
    options: Option<&Options>,
    error: Option<&mut Error>,
) -> Option<Box<World>> {
    create(error, || Ok(World(chosen(options).soup(width, height, seed, density)?)))
}

/// Makes a board from a copy of `width * height` bytes, row after row. Each is 0 or 1, or under
/// Generations any of the rule's states.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lifebits_world_from_bytes(
    cells: *const u8,
    length: usize,
    width: usize,
    height: usize,
    options: Option<&Options>,
    error: Option<&mut Error>,
) -> Option<Box<World>> {
    create(error, || {
        // SAFETY: the caller gives an array with its length.
        let cells = unsafe { array("cells", cells, length) }?;
        let options = chosen(options);
        let board = StateBoard::from_cells(cells, width, height, options.states())?;
        Ok(World(options.state_board(board)?))
    })
}
