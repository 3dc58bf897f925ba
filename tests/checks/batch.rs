//! Batches and flat cells against the reference. The fuzz target and the tests share this.

use std::num::NonZeroU64;

use lifebits::{Backend, Batch, Board, Stepper};

use super::super::choices::Choices;
use super::{by_reference, grid};

/// Many boards that are copies of a few, so that the reference has little to do.
#[derive(Clone, Debug)]
pub struct Run {
    /// At least one, and all of one size.
    pub starts: Vec<Board>,
    pub count: usize,
    /// Seeds which of them each board is.
    pub order: u64,
    /// The generations of each call.
    pub calls: Vec<u64>,
}

impl Run {
    /// Mostly at or beside a whole number of some back end's vectors.
    pub fn choose(choices: &mut Choices<'_>) -> Run {
        let (whole, any) = (choices.pick(&[64, 128, 256, 512, 1024]), choices.mostly_small(1100));
        let count = choices.pick(&[whole - 1, whole, whole + 1, any]);
        let area = (40_000 / count.max(1)).min(700);
        let long = 1 + choices.mostly_small(area.min(70) - 1);
        let short = choices.among(1..=(area / long).min(12));
        let (width, height) = match choices.among(1..=40) {
            1 => choices.pick(&[(0, long), (long, 0)]),
            _ => choices.pick(&[(long, short), (short, long)]),
        };
        let soup = |_| Board::soup(width, height, choices.word(), 0.4).unwrap();
        let starts = (0..3).map(soup).collect();
        let calls = (0..choices.among(1..=2)).map(|_| choices.among(0..=3) as u64).collect();
        Run { starts, count, order: choices.word(), calls }
    }

    /// # Panics
    /// If on any back end a batch, or flat cells in place or copied, differ from the reference.
    pub fn check(&self, stepper: &mut Stepper) {
        let (width, height) = (self.starts[0].width(), self.starts[0].height());
        let mut stages = vec![self.starts.clone()];
        for &generations in &self.calls {
            let step = |board| by_reference(board, stepper, generations);
            stages.push(stages[stages.len() - 1].iter().map(step).collect());
        }
        let cells = Vec::from_iter(stages.iter().map(|boards| self.cells(boards)));
        let batch_of = |cells: &Vec<u8>| {
            let mut batch = Batch::new(self.count, width, height).unwrap();
            batch.copy_from_cells(cells).unwrap();
            batch
        };
        let batches = Vec::from_iter(cells.iter().map(batch_of));
        self.check_contents(&batches, &stages);

        let fits = stepper.edges().check(width, height).is_ok();
        for backend in Backend::under_test() {
            *stepper = stepper.clone().with_backend(backend);
            if let (Some(every), true) = (NonZeroU64::new(self.calls[0]), fits) {
                // The second call is a frame too, if it is as long as the first.
                let frames = 1 + self.calls.iter().take_while(|&&it| it == every.get()).count();
                let generations = every.get() * frames as u64 - 1;
                let trajectory = stepper.trajectory(&batches[0], generations, every);
                assert!(trajectory.unwrap() == cells[..frames].concat(), "{backend:?}, frames");
                let counts = batches[..frames].iter().flat_map(|it| it.populations().unwrap());
                assert_eq!(
                    stepper.populations(&batches[0], generations, every),
                    Ok(counts.collect())
                );
            }
            let (mut batch, mut flat) = (batches[0].clone(), cells[0].clone());
            for (call, &generations) in self.calls.iter().enumerate() {
                stepper.step_batch(&mut batch, generations);
                assert!(batch == batches[call + 1], "{backend:?}, batch");

                let result = if (call + self.count).is_multiple_of(2) {
                    stepper.step_cells(&mut flat, width, height, generations)
                } else {
                    flat.fill(7);
                    stepper.step_cells_into(&cells[call], &mut flat, width, height, generations)
                };
                assert_eq!(result.is_ok(), fits, "{backend:?}: {result:?}");
                assert!(!fits || flat == cells[call + 1], "{backend:?}, flat cells");
            }
        }
    }

    /// Checks what the last batch says of its boards.
    fn check_contents(&self, batches: &[Batch], stages: &[Vec<Board>]) {
        let (batch, boards) = (&batches[batches.len() - 1], &stages[stages.len() - 1]);
        let expected = |count: &dyn Fn(usize) -> u64| {
            let counts = Vec::from_iter((0..boards.len()).map(count));
            Ok(Vec::from_iter((0..self.count).map(|index| counts[self.source(index)])))
        };
        assert_eq!(batch.populations(), expected(&|at| boards[at].population()));
        let target = &self.starts[0];
        let from_target = expected(&|at| boards[at].count_differences(target));
        assert_eq!(batch.count_differences(target), from_target);
        let from_start = expected(&|at| boards[at].count_differences(&self.starts[at]));
        assert_eq!(batch.count_pairwise_differences(&batches[0]), from_start);
        for index in (0..self.count).rev().step_by(61) {
            assert_eq!(batch.board(index).unwrap(), boards[self.source(index)]);
        }
    }

    /// Which of the few boards this one is.
    fn source(&self, index: usize) -> usize {
        let mixed = (index as u64 ^ self.order).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        ((mixed ^ mixed >> 29).wrapping_mul(0xbf58_476d_1ce4_e5b9) >> 40) as usize
            % self.starts.len()
    }

    fn cells(&self, boards: &[Board]) -> Vec<u8> {
        let flat = |board: &Board| Vec::from_iter(grid(board).concat().iter().map(|&it| it as u8));
        let flat = Vec::from_iter(boards.iter().map(flat));
        Vec::from_iter((0..self.count).map(|index| &flat[self.source(index)][..])).concat()
    }
}
