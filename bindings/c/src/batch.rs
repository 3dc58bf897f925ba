//! Many boards that stay packed between calls.

use lifebits::Board;

use crate::arguments::{array, array_mut, bad, given};
use crate::error::{Error, Status, create, guard};
use crate::stepper::{Stepper, of_two_states};

/// Any number of boards of one size, packed so that small ones step as fast as a large one does.
pub struct Batch(lifebits::Batch);

/// Packs boards of 0 and 1 that are laid out as for lifebits_step_bytes.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lifebits_batch_from_bytes(
    cells: *const u8,
    length: usize,
    width: usize,
    height: usize,
    error: Option<&mut Error>,
) -> Option<Box<Batch>> {
    create(error, || {
        // SAFETY: the caller gives an array with its length.
        let cells = unsafe { array("cells", cells, length) }?;
        Ok(Batch(lifebits::Batch::from_cells(cells, width, height)?))
    })
}

/// Makes random boards. Board i is the soup of the seed `seed + i`.
#[unsafe(no_mangle)]
pub extern "C" fn lifebits_batch_soups(
    count: usize,
    width: usize,
    height: usize,
    seed: u64,
    density: f64,
    error: Option<&mut Error>,
) -> Option<Box<Batch>> {
    create(error, || Ok(Batch(lifebits::Batch::soups(count, width, height, seed, density)?)))
}

/// The number of boards.
#[unsafe(no_mangle)]
pub extern "C" fn lifebits_batch_count(batch: Option<&Batch>) -> usize {
    batch.map_or(0, |batch| batch.0.len())
}

/// Advances every board.
#[unsafe(no_mangle)]
pub extern "C" fn lifebits_step_batch(
    stepper: Option<&mut Stepper>,
    batch: Option<&mut Batch>,
    generations: u64,
    error: Option<&mut Error>,
) -> Status {
    guard(error, || {
        let (stepper, batch) = (of_two_states(stepper)?, given("batch", batch)?);
        Ok(stepper.try_step_batch(&mut batch.0, generations)?)
    })
}

/// Unpacks all boards, laid out as for lifebits_step_bytes.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lifebits_batch_to_bytes(
    batch: Option<&Batch>,
    cells: *mut u8,
    length: usize,
    error: Option<&mut Error>,
) -> Status {
    guard(error, || {
        // SAFETY: the caller gives an array with its length.
        let cells = unsafe { array_mut("cells", cells, length) }?;
        Ok(given("batch", batch)?.0.copy_to_cells(cells)?)
    })
}

/// Fills `counts`, which has an item for each board, with the number of live cells.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lifebits_batch_populations(
    batch: Option<&Batch>,
    counts: *mut u64,
    length: usize,
    error: Option<&mut Error>,
) -> Status {
    guard(error, || {
        // SAFETY: the caller gives an array with its length.
        let counts = unsafe { array_mut("counts", counts, length) }?;
        fill(counts, &given("batch", batch)?.0.populations()?)
    })
}

/// Fills `counts`, which has an item for each board, with the number of cells that differ from
/// `target`, which is one board of bytes.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lifebits_batch_count_differences(
    batch: Option<&Batch>,
    target: *const u8,
    target_length: usize,
    counts: *mut u64,
    length: usize,
    error: Option<&mut Error>,
) -> Status {
    guard(error, || {
        // SAFETY: the caller gives two arrays with their lengths.
        let (target, counts) = unsafe {
            (array("target", target, target_length)?, array_mut("counts", counts, length)?)
        };
        let Batch(batch) = given("batch", batch)?;
        let target = Board::from_cells(target, batch.width(), batch.height())?;
        fill(counts, &batch.count_differences(&target)?)
    })
}

/// Frees a batch.
#[unsafe(no_mangle)]
pub extern "C" fn lifebits_batch_free(batch: Option<Box<Batch>>) {
    drop(batch);
}

fn fill(counts: &mut [u64], found: &[u64]) -> Result<(), Error> {
    if counts.len() != found.len() {
        let fault = format!("has {} items, but there are {} boards", counts.len(), found.len());
        return Err(bad("counts", &fault));
    }
    counts.copy_from_slice(found);
    Ok(())
}
