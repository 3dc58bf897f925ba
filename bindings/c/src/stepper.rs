//! Stepping the caller's own words and bytes.

use lifebits::{Batch, Board, StateRule};

use crate::arguments::{Text, array, array_mut, bad, given};
use crate::error::{Error, Status, create, guard};

/// A rule, a kind of edges, and the working memory to step boards of any size. Keep it between calls.
pub struct Stepper {
    stepper: lifebits::Stepper,
    rule: StateRule,
}

/// For the calls that hold a cell in one bit.
pub fn of_two_states(stepper: Option<&mut Stepper>) -> Result<&mut lifebits::Stepper, Error> {
    let Stepper { stepper, rule } = given("stepper", stepper)?;
    let fault = || format!("has the Generations rule {rule}, which only lifebits_step_bytes runs");
    (rule.states() == 2).then_some(stepper).ok_or_else(|| bad("stepper", &fault()))
}

/// Makes a stepper. `rule` is such as "B36/S23" or "B2-a/S12", and NULL is Conway's. `edges` is
/// "dead", "torus", "klein", "cross-surface" or "sphere", and NULL is dead. It uses up to `threads`
/// threads of its own; 0 is one for each core. A Generations rule, such as "345/2/4", serves only
/// lifebits_step_bytes.
#[unsafe(no_mangle)]
pub extern "C" fn lifebits_stepper_new(
    rule: Text,
    edges: Text,
    threads: usize,
    error: Option<&mut Error>,
) -> Option<Box<Stepper>> {
    create(error, || {
        let rule: StateRule =
            rule.optional("rule")?.unwrap_or("B3/S23").parse().map_err(lifebits::Error::from)?;
        let edges =
            edges.optional("edges")?.unwrap_or("dead").parse().map_err(lifebits::Error::from)?;
        Ok(Stepper {
            stepper: lifebits::Stepper::new(rule.rule(), edges).with_threads(threads),
            rule,
        })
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
        Ok(of_two_states(stepper)?.try_step(&mut board, generations)?)
    })
}

/// Advances one board or many in place. Each cell is a byte, board after board and row after row.
/// It is 0 or 1, or under Generations any of the rule's states. The number of boards follows from
/// the length.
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
        let Stepper { stepper, rule } = given("stepper", stepper)?;
        Ok(stepper.step_state_cells(cells, width, height, rule.states(), generations)?)
    })
}

/// As lifebits_step_words, but a cell whose bit in `mask` is 0 keeps its state, and still counts as a
/// neighbour. The mask has the same length and stride as the words, and lies apart from them.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lifebits_step_words_where(
    stepper: Option<&mut Stepper>,
    words: *mut u64,
    mask: *const u64,
    length: usize,
    width: usize,
    height: usize,
    stride: usize,
    generations: u64,
    error: Option<&mut Error>,
) -> Status {
    guard(error, || {
        // SAFETY: the caller gives an array with its length.
        let mask = unsafe { array("mask", mask, length) }?;
        if words.addr().abs_diff(mask.as_ptr().addr()) < size_of_val(mask) {
            return Err(bad("mask", "overlaps the words"));
        }
        // SAFETY: the caller gives an array with its length, and the mask lies apart from it.
        let words = unsafe { array_mut("words", words, length) }?;
        let mut board = Board::from_words(words, width, height, stride)?;
        let mask = Board::from_words(mask, width, height, stride)?;
        Ok(of_two_states(stepper)?.step_where(&mut board, &mask, generations)?)
    })
}

/// As lifebits_step_bytes, but a cell whose byte in `mask` is 0 keeps its state, and still counts as a
/// neighbour. The mask is one board for all, or one for each.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lifebits_step_bytes_where(
    stepper: Option<&mut Stepper>,
    cells: *mut u8,
    length: usize,
    mask: *const u8,
    mask_length: usize,
    width: usize,
    height: usize,
    generations: u64,
    error: Option<&mut Error>,
) -> Status {
    guard(error, || {
        let stepper = of_two_states(stepper)?;
        // SAFETY: the caller gives an array with its length. It is packed before any cell changes.
        let mask = Batch::from_cells(unsafe { array("mask", mask, mask_length) }?, width, height);
        let mask = mask.map_err(|cause| bad("mask", &format!("is wrong: {cause}")))?;
        // SAFETY: the caller gives an array with its length.
        let cells = unsafe { array_mut("cells", cells, length) }?;
        let mut batch = Batch::from_cells(cells, width, height)?;
        stepper.step_batch_partly_while(&mut batch, Some(&mask), None, generations, |_| true)?;
        Ok(batch.copy_to_cells(cells)?)
    })
}

/// Frees a stepper, and ends its threads.
#[unsafe(no_mangle)]
pub extern "C" fn lifebits_stepper_free(stepper: Option<Box<Stepper>>) {
    drop(stepper);
}
