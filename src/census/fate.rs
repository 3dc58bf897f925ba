//! Running a pattern on the plane until it proves to be ash, or to grow.

use core::fmt;

use super::ash::{Ash, USUAL_HORIZON};
use super::cells::Cells;
use super::growth::Growth;
use super::observer::{Halt, Observer, advance, cells_of};
use crate::world::World;

/// The pattern is looked at in the beginning, after this many generations, and then whenever it is
/// twice as old. So looking takes a bounded share of the time, and HashLife gets long jumps.
const FIRST_STEP: u64 = 64;
/// The most generations from which a law of growth is read.
const LONGEST_WINDOW: usize = 1 << 15;
/// Counting a cell is about this many times cheaper than listing it.
const COUNTING_SPEED: usize = 32;

/// What becomes of a pattern in the end.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Kind {
    /// No cell lives.
    Empty,
    /// No cell changes.
    Still,
    /// The whole repeats in its place.
    Oscillator,
    /// The whole repeats in another place.
    Spaceship,
    /// Several objects that will never meet, and that do not all move alike.
    Ash,
    /// The population grows by a linear or a quadratic law.
    Growing,
    /// None of these has been established within the limits.
    #[default]
    Unknown,
}

/// Its name in lower case.
impl fmt::Display for Kind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&format!("{self:?}").to_lowercase())
    }
}

pub enum Fate {
    Ash(Ash),
    /// With the cells from which the law was read.
    Growth(Growth, Cells),
    Unknown,
}

/// Advances the world by at most `limit` generations, to the one at which its fate is known. It
/// gives up on more than `most_cells`.
pub fn fate(
    observer: &mut Observer,
    world: &mut World,
    limit: u64,
    most_cells: usize,
) -> Result<Fate, Halt> {
    let (mut elapsed, mut earlier_population) = (0, usize::MAX);
    while let Some(cells) = cells_of(world, most_cells)? {
        let age = usize::try_from(elapsed).unwrap_or(usize::MAX).min(observer.effort);
        if cells.len() > earlier_population {
            let window =
                age.min(LONGEST_WINDOW).min(COUNTING_SPEED * observer.effort / cells.len());
            if let Some(growth) = Growth::fit(observer, &cells, window.max(1))?
                && growth.lasts(observer, &cells)?
            {
                return Ok(Fate::Growth(growth, cells));
            }
        }
        let step = elapsed.max(FIRST_STEP).min(limit - elapsed);
        // Only the last look may cost more than the stepping that has led to it.
        let horizon = if step == 0 { age } else { age / COUNTING_SPEED };
        if let Some(ash) = Ash::find(observer, &cells, USUAL_HORIZON.max(horizon as i64))? {
            return Ok(Fate::Ash(ash));
        }
        if step == 0 {
            break;
        }
        observer.advance(world, step)?;
        (elapsed, earlier_population) = (elapsed + step, cells.len());
    }
    Ok(Fate::Unknown)
}

/// Something that is asked of a world. It may take long, and so is given the means to poll.
type Question<'a> = dyn FnMut(&World, &mut dyn FnMut() -> bool) -> Result<bool, Halt> + 'a;

/// Advances the world to the first generation of which `holds` is true. That must be so from there
/// on, and is known of the generation that lies `span` ahead.
pub fn advance_to_first(
    world: &mut World,
    mut span: u64,
    go_on: &mut dyn FnMut() -> bool,
    holds: &mut Question<'_>,
) -> Result<(), Halt> {
    if holds(world, go_on)? {
        return Ok(());
    }
    while span > 1 {
        let (mut middle, half) = (world.try_clone()?, span / 2);
        advance(&mut middle, half, go_on)?;
        if holds(&middle, go_on)? {
            span = half;
        } else {
            (*world, span) = (middle, span - half);
        }
    }
    advance(world, span, go_on)
}
