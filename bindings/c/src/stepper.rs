//! Stepping the caller's own words and bytes.

use lifebits::Board;

use crate::arguments::{Text, array_mut, given};
use crate::error::{Error, Status, create, guard};

/// A rule, a kind of edges, and the working memory to step boards of any size. Keep it between calls.
pub struct Stepper(pub lifebits::Stepper);

/// Makes a stepper. `rule` is such as "B36/S23" or "B2-a/S12", and NULL is Conway's. `edges` is
/// "dead", "torus", "klein", "cross-surface" or "sphere", and NULL is dead. It uses up to `threads`
/// threads of its own; 0 is one for each core.
#[unsafe(no_mangle)]
pub extern "C" fn lifebits_stepper_new(
    rule: Text,
    edges: Text,
    threads: usize,
    error: Option<&mut Error>,
) -> Option<Box<Stepper>> {
    create(error, || {
        let rule =
            rule.optional("rule")?.unwrap_or("B3/S23").parse().map_err(lifebits::Error::from)?;
        let edges =
            edges.optional("edges")?.unwrap_or("dead").parse().map_err(lifebits::Error::from)?;
        Ok(Stepper(lifebits::Stepper::new(rule, edges).with_threads(threads)))
    })
}

/// Advances a board of packed cells in place. Cell (x, y) is bit x % 64 of
/// words[y * stride + x / 64], where bit 0 is the lowest. Bits that are not cells are left alone.
/// It is fastest when the words start at a multiple of 64 bytes. So should each row of 1536 cells or
/// more, while shorter ones should have no words between them.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lifebits_step_words(
    stepper: Option<&mut Stepper>,
    words: *mut u64,
    length: usize,
    width: usize,
    height: usize,
    stride: usize,
    generations: u64,
    error: Option<&mut Error>,
) -> Status {
    guard(error, || {
        // SAFETY: the caller gives an array with its length.
        let words = unsafe { array_mut("words", words, length) }?;
        let mut board = Board::from_words(words, width, height, stride)?;
        Ok(given("stepper", stepper)?.0.try_step(&mut board, generations)?)
    })
}

/// Advances one board or many in place. Each cell is a byte, 0 or 1, board after board and row
/// after row. The number of boards follows from the length.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lifebits_step_bytes(
    stepper: Option<&mut Stepper>,
    cells: *mut u8,
    length: usize,
    width: usize,
    height: usize,
    generations: u64,
    error: Option<&mut Error>,
) -> Status {
    guard(error, || {
        // SAFETY: the caller gives an array with its length.
        let cells = unsafe { array_mut("cells", cells, length) }?;
        Ok(given("stepper", stepper)?.0.step_cells(cells, width, height, generations)?)
    })
}

/// Frees a stepper, and ends its threads.
#[unsafe(no_mangle)]
pub extern "C" fn lifebits_stepper_free(stepper: Option<Box<Stepper>>) {
    drop(stepper);
}
