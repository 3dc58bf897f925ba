//! Stepping a board of states.

use super::board::{StateBoard, check_states};
use crate::batch::layout::count_boards;
use crate::board::Board;
use crate::error::Error;
use crate::kernel::cellwise::age::Age;
use crate::kernel::cellwise::{Area, Cellwise};
use crate::kernel::isa::Backend;
use crate::stepper::Stepper;
use crate::word::WORD;

impl Stepper {
    /// Advances under the Generations rule that has this stepper's rule and the board's number of
    /// states. Needs the feature `generations`, whose [module](crate::generations) has an example.
    ///
    /// # Errors
    /// As for [`try_step`](Stepper::try_step). The board is left as it was.
    pub fn step_states(&mut self, board: &mut StateBoard, generations: u64) -> Result<(), Error> {
        let last_state = board.states() - 1;
        let age = match board.boards.len() {
            _ if board.size().0.min(board.size().1) == 0 || generations == 0 => None,
            1 => None,
            count => Some(
                [age::<3>, age::<4>, age::<5>, age::<6>, age::<7>, age::<8>, age::<9>][count - 3],
            ),
        };
        let Some(age) = age else { return self.try_step(&mut board.boards[0], generations) };
        for _ in 0..generations {
            self.try_step(&mut board.boards[0], 1)?;
            age(&mut board.boards, last_state, self.backend());
        }
        Ok(())
    }

    /// [`step_cells`](Stepper::step_cells) for cells of so many states. With more than two, the
    /// boards are stepped one by one. Needs the feature `generations`.
    ///
    /// # Errors
    /// Those of `step_cells`, or a state that is too high, whose row is counted through all boards. The
    /// cells are left as they were.
    pub fn step_state_cells(
        &mut self,
        cells: &mut [u8],
        width: usize,
        height: usize,
        states: u16,
        generations: u64,
    ) -> Result<(), Error> {
        if states == 2 || count_boards(cells.len(), width, height)? == 0 {
            return self.step_cells(cells, width, height, generations);
        }
        let mut board = StateBoard::new(width, height, states)?;
        check_states(cells, width, states)?;
        // Only the first board can fail, since the others need no more memory.
        cells.chunks_mut(width * height).try_for_each(|cells| {
            board.copy_from_cells(cells)?;
            self.step_states(&mut board, generations)?;
            board.copy_to_cells(cells)
        })
    }
}

fn age<const COUNT: usize>(boards: &mut [Board], last_state: u16, backend: Backend) {
    // Their padding is no cell's concern, so each is taken as one row, without masks.
    let words = (boards[0].height() - 1) * boards[0].stride() + boards[0].row_words(0).len();
    let area = Area { first_bit: 0, width: words * WORD, height: 1 };
    let boards: &mut [Board; COUNT] = boards.try_into().expect("they were counted");
    let outputs = boards.each_mut().map(|board| board.view_mut().into_operand());
    backend.run_without_circuit(Age { boards: Cellwise { area, outputs, inputs: [] }, last_state });
}
