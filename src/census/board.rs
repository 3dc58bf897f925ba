//! Finding where a board starts to repeat, as every board does in the end, and what it does then.

use core::iter::repeat_n;

use super::fate::Reason;
use super::run::Run;
use crate::error::Error;
use crate::geometry::Edges;
use crate::proof::observer::Observer;
use crate::proof::recurrence::Comparison;
use crate::word::{cell_mask, words_for};

/// Cells that spread to more than this, and four times their first area, are given up.
const LARGEST_AREA: u128 = 1 << 20;

/// Advances the board to the first generation that comes back, and returns the period, unless
/// that is not seen within `limit` generations. Cells without edges may come back elsewhere.
pub fn enter_cycle(
    observer: &mut Observer,
    run: &mut Run,
    limit: u64,
) -> Result<Result<u64, Reason>, Error> {
    // Each generation is compared with a mark, which moves up whenever the run is twice as old.
    let (mut ahead, mut comparison) = (run.try_clone(observer)?, Comparison::default());
    let (mut mark, largest) = (None::<Run>, LARGEST_AREA.max(4 * run.cells.extent().area()));
    while ahead.age < 2 * limit.max(1) {
        ahead.advance(observer, 1)?;
        let Run { cells, age: marked, .. } = mark.as_ref().unwrap_or(run);
        if comparison.is_same(&*ahead.cells, &**cells) {
            let (marked, period) = (*marked, ahead.age - marked);
            drop((ahead, mark));
            run.advance_to_first(observer, marked, &mut |observer, run| {
                let mut later = run.try_clone(observer)?;
                later.advance(observer, period)?;
                Ok(comparison.is_same(&*later.cells, &*run.cells))
            })?;
            return Ok(Ok(period));
        }
        if ahead.age.is_multiple_of(64) && ahead.cells.extent().area() > largest {
            return Ok(Err(Reason::Population));
        } else if ahead.age == limit || (ahead.age < limit && ahead.age.is_power_of_two()) {
            drop(mark);
            mark = Some(ahead.try_clone(observer)?);
        }
    }
    Ok(Err(Reason::Generations))
}

/// What the cells of something that repeats do in one period.
pub struct Activity {
    /// The least and the most.
    pub population: Option<(u64, u64)>,
    /// The mean number of cells that change in a generation.
    pub heat: f64,
    /// The cells that are alive in any generation, and those of them that change.
    pub ever_alive: u64,
    pub rotor: u64,
}

/// Takes a board through its period, and looks only at the rows that can have changed.
pub fn activity(observer: &mut Observer, run: &mut Run, period: u64) -> Result<Activity, Error> {
    let (board, edges) = run.cells.board().expect("the cells are a board");
    let (width, height, stride) = (board.width(), board.height(), words_for(board.width()));
    // For each word: its last cells, and those that have ever changed.
    let mut words = observer.budget.list();
    words.reserve(stride * height)?;
    for y in 0..height {
        let row = board.row_words(y).iter().enumerate();
        words.extend(row.map(|(index, word)| (word & cell_mask(width, index), 0)))?;
    }
    // The last generation in which each row has changed.
    let mut changed = observer.budget.collect(repeat_n(0, height))?;
    let (mut population, mut changes) = (board.population(), 0);
    let (mut least, mut most) = (population, population);
    // Any other edge joins rows that lie far apart.
    let is_local = matches!(edges, Edges::Dead | Edges::Torus);
    for generation in 1..=period {
        run.advance(observer, 1)?;
        let (board, _) = run.cells.board().expect("the cells are a board");
        for y in 0..height {
            let near =
                [y.checked_sub(1).unwrap_or(height - 1), y, if y + 1 < height { y + 1 } else { 0 }];
            if is_local && near.iter().all(|&row| changed[row] + 1 < generation) {
                continue;
            }
            let row = words[y * stride..].iter_mut().zip(board.row_words(y));
            for (index, ((old, rotor), new)) in row.enumerate() {
                let new = new & cell_mask(width, index);
                if new != *old {
                    population =
                        population + u64::from(new.count_ones()) - u64::from(old.count_ones());
                    changes += u64::from((new ^ *old).count_ones());
                    (*old, *rotor, changed[y]) = (new, *rotor | (new ^ *old), generation);
                }
            }
        }
        (least, most) = (least.min(population), most.max(population));
    }
    let count = |bits: fn(&(u64, u64)) -> u64| {
        words.iter().map(|it| u64::from(bits(it).count_ones())).sum()
    };
    Ok(Activity {
        population: Some((least, most)),
        heat: changes as f64 / period as f64,
        ever_alive: count(|(cells, rotor)| cells | rotor),
        rotor: count(|&(_, rotor)| rotor),
    })
}
