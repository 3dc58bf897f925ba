//! The calls into the kernel's pass over several boards. They are not generic, so that the kernel is
//! compiled in this crate, with this crate's profile.

use super::Board;
use crate::kernel::cellwise::blend::{Replace, TakeWhere};
use crate::kernel::cellwise::count::CountOdd;
use crate::kernel::cellwise::{Area, Cellwise, Operand};
use crate::kernel::isa::Backend;

impl<S> Board<S> {
    /// The area of a pass over all of its cells.
    pub(crate) fn area(&self) -> Area {
        Area { first_bit: 0, width: self.width, height: self.height }
    }

    /// The board as an input or an output of a pass that starts at its top-left cell.
    pub(crate) fn into_operand(self) -> Operand<S> {
        Operand { words: self.words, start: 0, stride: self.stride }
    }
}

impl Board<&[u64]> {
    /// Its live cells within `area`.
    #[inline(never)]
    pub(super) fn count_live(self, area: Area) -> u64 {
        count_odd(Cellwise { area, outputs: [], inputs: [self.into_operand()] })
    }

    /// The cells within `area` that are alive on just one of the two boards.
    #[inline(never)]
    pub(super) fn count_differing(self, other: Board<&[u64]>, area: Area) -> u64 {
        let inputs = [self.into_operand(), other.into_operand()];
        count_odd(Cellwise { area, outputs: [], inputs })
    }
}

fn count_odd<const IN: usize>(boards: Cellwise<'_, 0, IN>) -> u64 {
    let mut count = 0;
    Backend::best().run_without_circuit(CountOdd { boards, count: &mut count });
    count
}

impl Board<&mut [u64]> {
    /// Gives each dead cell one state, and each live cell another.
    #[inline(never)]
    pub(super) fn replace(self, if_dead: bool, if_alive: bool) {
        let board = Cellwise { area: self.area(), outputs: [self.into_operand()], inputs: [] };
        Backend::best().run_without_circuit(Replace { board, if_dead, if_alive });
    }

    /// Takes the cells of `other` where `mask` is alive. All three have one size.
    #[inline(never)]
    pub(crate) fn take_where(self, backend: Backend, mask: Board<&[u64]>, other: Board<&[u64]>) {
        let (area, inputs) = (self.area(), [mask.into_operand(), other.into_operand()]);
        let boards = Cellwise { area, outputs: [self.into_operand()], inputs };
        backend.run_without_circuit(TakeWhere(boards));
    }
}
