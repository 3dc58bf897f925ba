//! Stepping, reading, changing and writing a world.

use std::ffi::{c_char, c_void};
use std::io::{self, Write};

use lifebits::format::Format;

use crate::arguments::{Text, array_mut, given};
use crate::error::{Error, Status, create, guard};

/// Cells on a board or on the unbounded plane, with their rule and their generation. A board's
/// top-left cell is (0, 0), and y grows downward. Under Generations, a dying cell counts as alive
/// wherever a call does not speak of states.
pub struct World(pub lifebits::World);

/// A rectangle of cells, and the top-left one of them.
#[derive(Default)]
#[repr(C)]
pub struct Rect {
    x: i64,
    y: i64,
    width: u64,
    height: u64,
}

/// Makes an independent copy.
#[unsafe(no_mangle)]
pub extern "C" fn lifebits_world_clone(
    world: Option<&World>,
    error: Option<&mut Error>,
) -> Option<Box<World>> {
    create(error, || Ok(World(given("world", world)?.0.try_clone()?)))
}

/// Advances by this many generations. If a limit stops it, the world holds the whole of the last
/// generation that it reached.
#[unsafe(no_mangle)]
pub extern "C" fn lifebits_world_step(
    world: Option<&mut World>,
    generations: u64,
    error: Option<&mut Error>,
) -> Status {
    guard(error, || Ok(given("world", world)?.0.step(generations)?))
}

/// As lifebits_world_step, but it calls `go_on` on this thread every few milliseconds, and stops at
/// a whole generation once that returns false. Stopping is no error. The callback must not use the
/// world, throw or jump out.
#[unsafe(no_mangle)]
pub extern "C" fn lifebits_world_step_while(
    world: Option<&mut World>,
    generations: u64,
    go_on: Option<extern "C" fn(context: *mut c_void, generation: u64) -> bool>,
    context: *mut c_void,
    error: Option<&mut Error>,
) -> Status {
    guard(error, || {
        let (world, go_on) = (given("world", world)?, given("go_on", go_on)?);
        Ok(world.0.step_while(generations, |generation| go_on(context, generation))?)
    })
}

/// The generation of the file that it was read from, or 0, plus those stepped since.
#[unsafe(no_mangle)]
pub extern "C" fn lifebits_world_generation(world: Option<&World>) -> u64 {
    world.map_or(0, |world| world.0.generation())
}

/// The low 64 bits of the number of live cells. The others go to `high`, unless that is NULL.
#[unsafe(no_mangle)]
pub extern "C" fn lifebits_world_population(
    world: Option<&World>,
    high: Option<&mut std::mem::MaybeUninit<u64>>,
) -> u64 {
    let population = world.map_or(0, |world| world.0.population());
    high.map(|high| high.write((population >> 64) as u64));
    population as u64
}

/// The smallest rectangle around the live cells. It is all 0 if there are none.
#[unsafe(no_mangle)]
pub extern "C" fn lifebits_world_bounds(world: Option<&World>) -> Rect {
    let lifebits::Rect { x, y, width, height } =
        world.and_then(|it| it.0.bounds()).unwrap_or_default();
    Rect { x, y, width, height }
}

/// The whole of a board. It is all 0 for the plane and for a tube.
#[unsafe(no_mangle)]
pub extern "C" fn lifebits_world_size(world: Option<&World>) -> Rect {
    let (width, height) = world.and_then(|world| world.0.size()).unwrap_or_default();
    Rect { width: width as u64, height: height as u64, ..Rect::default() }
}

/// The warning of this number, from 0, about the file that the world was read from. It is copied to
/// `text` as snprintf would, and its whole length is returned. That is 0 past the last warning.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lifebits_world_warning(
    world: Option<&World>,
    index: usize,
    text: *mut c_char,
    length: usize,
) -> usize {
    // SAFETY: the caller gives an array with its length.
    unsafe { copy_text(world.and_then(|world| world.0.warnings().get(index)), text, length) }
}

/// As `lifebits_world_warning`, for the things that a file in `format` would leave out. The formats
/// are those of `lifebits_world_write`, and the message for any other names them.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lifebits_world_loss(
    world: Option<&World>,
    format: Text,
    index: usize,
    text: *mut c_char,
    length: usize,
) -> usize {
    let loss = match Format::for_writing(format.required("format").unwrap_or_default()) {
        Ok(format) => world.and_then(|it| it.0.losses(format).get(index).map(ToString::to_string)),
        Err(error) => (index == 0).then(|| error.to_string()),
    };
    // SAFETY: the caller gives an array with its length.
    unsafe { copy_text(loss, text, length) }
}

/// As `snprintf` does. `text` must be NULL, or an array of this length.
unsafe fn copy_text(message: Option<impl ToString>, text: *mut c_char, length: usize) -> usize {
    let message = message.map_or(String::new(), |message| message.to_string());
    // SAFETY: the caller gives an array with its length.
    if let Ok(text @ [_, ..]) = unsafe { array_mut("text", text.cast::<u8>(), length) } {
        let kept = message.len().min(text.len() - 1);
        text[..kept].copy_from_slice(&message.as_bytes()[..kept]);
        text[kept] = 0;
    }
    message.len()
}

/// Whether a cell is alive. No cell outside a board is.
#[unsafe(no_mangle)]
pub extern "C" fn lifebits_world_get(world: Option<&World>, x: i64, y: i64) -> bool {
    world.is_some_and(|world| world.0.get(x, y))
}

/// Makes a cell alive or dead.
#[unsafe(no_mangle)]
pub extern "C" fn lifebits_world_set(
    world: Option<&mut World>,
    x: i64,
    y: i64,
    alive: bool,
    error: Option<&mut Error>,
) -> Status {
    guard(error, || Ok(given("world", world)?.0.set(x, y, alive)?))
}

/// Gives a cell a state: 0 is dead, 1 is alive, and those that Generations adds are dying.
#[unsafe(no_mangle)]
pub extern "C" fn lifebits_world_set_state(
    world: Option<&mut World>,
    x: i64,
    y: i64,
    state: u8,
    error: Option<&mut Error>,
) -> Status {
    guard(error, || Ok(given("world", world)?.0.set_state(x, y, state)?))
}

/// Copies the states in the rectangle whose top-left cell is (x, y) to `width * height` bytes, row
/// after row.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lifebits_world_window(
    world: Option<&World>,
    x: i64,
    y: i64,
    width: usize,
    height: usize,
    cells: *mut u8,
    length: usize,
    error: Option<&mut Error>,
) -> Status {
    guard(error, || {
        // SAFETY: the caller gives an array with its length.
        let cells = unsafe { array_mut("cells", cells, length) }?;
        Ok(given("world", world)?.0.state_window(x, y, width, height)?.copy_to_cells(cells)?)
    })
}

/// Writes a pattern file in pieces to `write`, which returns false to fail. `format` is "rle", "mc",
/// "cells", "life106", "json", "csv" or "pbm". The callback must not change the world, throw or
/// jump out.
#[unsafe(no_mangle)]
pub extern "C" fn lifebits_world_write(
    world: Option<&World>,
    format: Text,
    write: Option<extern "C" fn(context: *mut c_void, bytes: *const c_char, length: usize) -> bool>,
    context: *mut c_void,
    error: Option<&mut Error>,
) -> Status {
    guard(error, || {
        let (format, write) =
            (Format::for_writing(format.required("format")?)?, given("write", write)?);
        let output = Callback(|bytes: &[u8]| write(context, bytes.as_ptr().cast(), bytes.len()));
        Ok(given("world", world)?.0.write(format, output)?)
    })
}

/// Saves it in the format that the extension names, and gzipped if the name ends in ".gz". A
/// failure leaves any old file whole. The file that it was loaded from is not replaced if there is
/// any `lifebits_world_loss`.
#[unsafe(no_mangle)]
pub extern "C" fn lifebits_world_save(
    world: Option<&World>,
    path: Text,
    error: Option<&mut Error>,
) -> Status {
    guard(error, || Ok(given("world", world)?.0.save(path.required("path")?)?))
}

/// Frees a world.
#[unsafe(no_mangle)]
pub extern "C" fn lifebits_world_free(world: Option<Box<World>>) {
    drop(world);
}

struct Callback<F>(F);

impl<F: Fn(&[u8]) -> bool> Write for Callback<F> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0(bytes).then_some(bytes.len()).ok_or_else(|| io::Error::other("the callback failed"))
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
