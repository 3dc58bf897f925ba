//! Finding where a board starts to repeat, as every board does in the end.

use super::fate::advance_to_first;
use super::observer::{Halt, advance};
use crate::world::World;

/// Advances the board to the first generation that comes back, and returns the period. `None` if
/// that is not seen within `limit` generations.
pub fn enter_cycle(
    world: &mut World,
    limit: u64,
    go_on: &mut dyn FnMut() -> bool,
) -> Result<Option<u64>, Halt> {
    // Each generation is compared with a mark, which moves up whenever the run is twice as old.
    let (mut mark, mut marked, mut ahead) = (world.try_clone()?, 0, world.try_clone()?);
    for elapsed in 1..=limit.max(1).saturating_mul(2) {
        advance(&mut ahead, 1, go_on)?;
        let period = elapsed - marked;
        if ahead == mark {
            drop((ahead, mark));
            advance_to_first(world, marked, go_on, &mut |world, go_on| {
                let mut later = world.try_clone()?;
                advance(&mut later, period, go_on).map(|()| later == *world)
            })?;
            return Ok(Some(period));
        }
        if elapsed == limit || (elapsed < limit && elapsed.is_power_of_two()) {
            (mark, marked) = (ahead.try_clone()?, elapsed);
        }
    }
    Ok(None)
}

/// The mean number of cells that change in each of the next `period` generations.
pub fn heat(world: &mut World, period: u64, go_on: &mut dyn FnMut() -> bool) -> Result<f64, Halt> {
    let (mut old, mut changes) = (world.to_board()?, 0.0);
    for _ in 0..period {
        advance(world, 1, go_on)?;
        let new = world.to_board()?;
        changes += new.count_differences(&old) as f64;
        old = new;
    }
    Ok(changes / period as f64)
}
