//! When [`Engine::Auto`] changes between tiles and HashLife on the plane.
//!
//! Nothing but a trial tells whether HashLife suits a pattern, so the two take *turns*. Tiles give
//! HashLife a turn that is worth a share of the work that they have done or have ahead of
//! them, and twice as long as its last. When that is over, tiles step the cells for a moment, and
//! give them back if HashLife needed less work for a generation than they do.
//!
//! HashLife keeps its results from turn to turn, so no trial is wasted on a pattern that suits it.

use core::ops::Range;

use super::cells::{Cells, PIECE, Progress};
use super::name::Engine;
use crate::kernel::lanes::tile::REACH;
use crate::rule::Rule;

/// The work of moving one block of cells to the other engine.
pub const WORK_PER_BLOCK: u64 = 32;
/// A turn of HashLife is worth at least this many times the work of moving the cells.
const MOVES_PER_TURN: u64 = 2;
/// HashLife's turn is worth a share of the work that tiles have done since its last one. The share
/// is the least if that went badly, or if the pattern is dying down, as a soup does.
const LEAST_SHARE_OF_PAST: f64 = 1.0 / 16.0;
const FIRST_SHARE_OF_PAST: f64 = 1.0 / 4.0;
/// If HashLife came this near to the speed of tiles, it gets as much work as they do. It loses little
/// by that, and is often about to learn a long period.
const NEAR_MISS: f64 = 0.4;
/// A pattern is dying down once its rate is this share of what it was at a fraction of its age.
const DYING_DOWN: f64 = 0.8;
/// A turn may instead be worth a share of the work that tiles have ahead at their present rate.
const SHARE_OF_FUTURE: f64 = 1.0 / 32.0;
/// A pattern that grows gets ever slower on tiles, and seldom on HashLife. So its share of the
/// future is up to the first of the past, and HashLife keeps it even at this many times the rate of tiles.
const GROWING_HANDICAP: f64 = 1.5;
/// The area of a pattern that fills space grows as fast as the work of tiles, so no share of that
/// ever pays for the move. A growing pattern is therefore tried while it has so few blocks.
const EARLY_TRIALS: Range<u64> = 128..2048;
/// About a millisecond.
const SHORTEST_TURN: u64 = 1 << 13;
/// About a tenth of a second. A turn is longer only if the pattern is large or has run long.
const USUAL_TURN: u64 = 1 << 19;
/// Tiles are not tried while HashLife is this many times as fast as they last were.
const CLEAR_LEAD: f64 = 4.0;
/// Tiles are at their best in multiples of this many generations.
const VISIT: u64 = REACH as u64;

/// What a unit of this engine's work counts for. A longer circuit slows tiles far more than HashLife.
fn weight(cells: &dyn Cells) -> f64 {
    match cells.rule() {
        rule if rule == Rule::CONWAY || cells.engine() == Engine::Hash => 1.0,
        rule if rule.masks().is_some() => 1.5,
        _ => 4.0,
    }
}

impl Progress {
    /// The work for each generation.
    fn rate(self) -> f64 {
        self.work as f64 / self.generations.max(1) as f64
    }
}

#[derive(Clone, Copy, Default)]
pub struct Auto {
    /// The generations that it has seen.
    age: u64,
    /// What the present engine has done in its turn.
    turn: Progress,
    /// The latest part of that, from which its rate is taken.
    lap: Progress,
    /// The work at which HashLife's turn ends, or at which its last one did.
    hash_turn: u64,
    /// Each engine's latest rate.
    hash_rate: Option<f64>,
    tile_rate: Option<f64>,
    /// The rate of tiles over that of HashLife, when HashLife last lost.
    closeness: Option<f64>,
    /// The blocks and the rate of tiles when the age last gained a binary digit, and the time before.
    earlier: [(u64, f64); 2],
}

impl Auto {
    /// The most generations that `engine` may do before the next [`review`](Auto::review).
    pub fn most_generations(&self, engine: Engine) -> u64 {
        if engine == Engine::Hash { u64::MAX } else { self.lap_generations() }
    }

    /// A lap of tiles is a fair part of their turn, unless a piece of work is less.
    fn lap_generations(&self) -> u64 {
        ((self.turn.generations - self.lap.generations) / 2 / VISIT).max(2) * VISIT
    }

    /// Takes in what `cells` have just done. Returns whether the other engine should have them for
    /// the generations `left`. Only tiles count populations well, so they keep cells that `count`.
    pub fn review(&mut self, cells: &dyn Cells, done: Progress, left: u64, counts: bool) -> bool {
        let age = self.age.saturating_add(done.generations);
        if age.leading_zeros() < core::mem::replace(&mut self.age, age).leading_zeros() {
            self.earlier = [(cells.block_count(), self.tile_rate.unwrap_or(0.0)), self.earlier[0]];
        }
        let done = Progress { work: (done.work as f64 * weight(cells)) as u64, ..done };
        self.turn += done;
        self.lap += done;
        // A run of short calls is expected to go on for as long as it has lasted.
        let ahead = left.max(self.age) as f64;
        match cells.engine() {
            _ if done.generations == 0 => false,
            Engine::Hash => self.review_hashlife(cells.block_count(), ahead),
            _ => !counts && self.review_tiles(cells.block_count(), ahead),
        }
    }

    /// Must be told once the cells have moved, and also if they could not.
    pub fn begin_turn(&mut self) {
        (self.turn, self.lap) = Default::default();
    }

    /// HashLife has lost its results or its room, so its rate no longer holds.
    pub fn forget_hashlife(&mut self) {
        self.hash_rate = None;
    }

    /// Whether tiles were last seen to be the faster.
    pub fn favours_tiles(&self) -> bool {
        self.hash_rate.is_none()
    }

    fn review_tiles(&mut self, blocks: u64, ahead: f64) -> bool {
        let is_long = self.lap.work >= PIECE && self.lap.generations >= 2 * VISIT;
        if !is_long && self.lap.generations < self.lap_generations() {
            return false;
        }
        let lap = core::mem::take(&mut self.lap);
        // The first lap visits every tile, awake or not.
        if lap.generations == self.turn.generations {
            return false;
        }
        let (rate, moving) = (lap.rate(), blocks * WORK_PER_BLOCK);
        self.tile_rate = Some(rate);
        let (earlier_blocks, earlier_rate) = self.earlier[1];
        let is_growing = earlier_blocks != 0 && blocks > earlier_blocks + earlier_blocks / 2;
        let least = (MOVES_PER_TURN * moving).max(2 * self.hash_turn).max(SHORTEST_TURN);
        if let Some(hash_rate) = self.hash_rate.take() {
            let handicap = if is_growing { GROWING_HANDICAP } else { 1.0 };
            if (handicap * rate - hash_rate) * ahead > moving as f64 {
                self.hash_turn = least.min(USUAL_TURN.max(8 * moving));
                return true;
            }
            self.closeness = Some(rate / hash_rate);
        }
        let share_of_past = match self.closeness.map(|closeness| closeness / NEAR_MISS) {
            _ if rate < DYING_DOWN * earlier_rate && !is_growing => LEAST_SHARE_OF_PAST,
            Some(nearness) => (nearness * nearness).clamp(LEAST_SHARE_OF_PAST, 1.0),
            None => FIRST_SHARE_OF_PAST,
        };
        let share_of_future =
            if is_growing { share_of_past.min(FIRST_SHARE_OF_PAST) } else { SHARE_OF_FUTURE };
        let past = (share_of_past * self.turn.work as f64) as u64;
        let future = (share_of_future * rate * ahead) as u64;
        let turn = past.max(future.min(USUAL_TURN.max(least)));
        let is_early_trial =
            is_growing && EARLY_TRIALS.contains(&blocks) && self.hash_turn < least / 8;
        let is_due = is_early_trial || turn >= least && rate * ahead > least as f64;
        if is_due {
            self.hash_turn = turn.max(least);
        }
        is_due
    }

    fn review_hashlife(&mut self, blocks: u64, ahead: f64) -> bool {
        let moving = blocks.saturating_mul(WORK_PER_BLOCK);
        let length = self.hash_turn.max(SHORTEST_TURN).max(moving.saturating_mul(MOVES_PER_TURN));
        // HashLife speeds up as it learns, so its rate is that of the end of its turn.
        if self.turn.work < length / 2 {
            self.lap = Progress::default();
        }
        if self.turn.work < length {
            return false;
        }
        let rate = self.lap.rate();
        let is_clear = self.tile_rate.is_some_and(|tile_rate| CLEAR_LEAD * rate < tile_rate);
        (self.hash_turn, self.hash_rate) = (self.turn.work, Some(rate));
        if is_clear || rate * ahead < 2.0 * moving as f64 {
            self.hash_turn = self.hash_turn.min(USUAL_TURN);
            self.begin_turn();
            return false;
        }
        true
    }
}
