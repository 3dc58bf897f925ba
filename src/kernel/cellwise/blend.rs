//! Replacing a board's cells with a function of themselves and of other boards' cells.

use super::{Area, Cellwise, Input, Output};
use crate::kernel::vector::{Vector, VectorJob};
use crate::word::WORD;

/// A word of all ones or all zeros.
fn spread(bit: bool) -> u64 {
    u64::from(bit).wrapping_neg()
}

/// Gives each dead cell one state, and each live cell another.
pub struct Replace<'a> {
    pub board: Cellwise<'a, 1, 0>,
    pub if_dead: bool,
    pub if_alive: bool,
}

impl VectorJob for Replace<'_> {
    #[inline(always)]
    fn run<V: Vector>(self) {
        let (if_dead, if_alive) = (V::splat(spread(self.if_dead)), V::splat(spread(self.if_alive)));
        self.board.run::<V>(
            #[inline(always)]
            |[old], [], _| [old.select(if_alive, if_dead)],
        );
    }
}

/// Lays a source on a target. A cell that is dead on both stays dead.
pub struct Paste<'a> {
    pub area: Area,
    pub target: Output<'a>,
    pub source: Input<'a>,
    /// The bit of the source's word that lands on bit 0 of the target's.
    pub shift: usize,
    /// Whether a cell lives if it is alive only on the target, only on the source, and on both.
    pub lives: [bool; 3],
}

impl VectorJob for Paste<'_> {
    #[inline(always)]
    fn run<V: Vector>(self) {
        // A copy must not read its target, or each page of a new board would be faulted in twice.
        if self.lives == [false, true, true] {
            return self.blend_by::<V>(
                #[inline(always)]
                |_, new| new,
            );
        }
        let [old_alone, new_alone, both] = self.lives.map(spread);
        let (old_alone, new_alone, both) =
            (V::splat(old_alone), V::splat(new_alone), V::splat(both));
        self.blend_by::<V>(
            #[inline(always)]
            |old, new| old.select(new.select(both, old_alone), new.and(new_alone)),
        );
    }
}

impl Paste<'_> {
    #[inline(always)]
    fn blend_by<V: Vector>(self, blend: impl Fn(V, V) -> V) {
        let Paste { area, target, source, shift, .. } = self;
        if shift == 0 {
            return Cellwise { area, outputs: [target], inputs: [source] }.run::<V>(
                #[inline(always)]
                |[old], [new], _| [blend(old, new)],
            );
        }
        // Each word takes its cells from two of the source's.
        let next = Input { start: source.start.wrapping_add(1), ..source };
        Cellwise { area, outputs: [target], inputs: [source, next] }.run::<V>(
            #[inline(always)]
            |[old], [low, high], _| [blend(old, low.shr(shift).or(high.shl(WORD - shift)))],
        );
    }
}

/// Gives the output the second input's cells, where the first input is alive.
pub struct TakeWhere<'a>(pub Cellwise<'a, 1, 2>);

impl VectorJob for TakeWhere<'_> {
    #[inline(always)]
    fn run<V: Vector>(self) {
        self.0.run::<V>(
            #[inline(always)]
            |[own], [mask, other], _| [mask.select(other, own)],
        );
    }
}
