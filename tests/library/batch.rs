//! Batches and flat cells: single boards, soups, stopping early and bad input. `kernel.rs` compares
//! their generations with the reference.

use lifebits::{Batch, Board, Edges, Error, Rule, Stepper, Tuning};

/// A count and a size for each layout.
const SHAPES: [(usize, usize, usize); 3] = [(600, 7, 5), (520, 70, 3), (3, 130, 70)];

fn cells_of(batch: &Batch) -> Vec<u8> {
    let mut cells = vec![7; batch.len() * batch.width() * batch.height()];
    batch.copy_to_cells(&mut cells).unwrap();
    cells
}

fn message<T: std::fmt::Debug>(result: Result<T, Error>) -> String {
    result.unwrap_err().to_string()
}

#[test]
fn soups_single_boards_and_flat_cells_agree() {
    for (count, width, height) in SHAPES {
        let soups = Batch::soups(count, width, height, u64::MAX, 0.3).unwrap();
        let cells = cells_of(&soups);
        let mut one_by_one = Batch::soups(count, width, height, 0, 1.0).unwrap();
        for (index, cells) in cells.chunks(width * height).enumerate() {
            let soup = Board::soup(width, height, (index as u64).wrapping_sub(1), 0.3).unwrap();
            assert_eq!(soups.board(index).unwrap(), soup);
            assert_eq!(Board::from_cells(cells, width, height).unwrap(), soup);
            assert_ne!(one_by_one, soups);
            one_by_one.set_board(index, &soup).unwrap();
        }
        assert_eq!(one_by_one, soups);
        let as_bools = Vec::from_iter(cells.iter().map(|&cell| cell == 1));
        assert_eq!(Batch::from_cells(&as_bools, width, height).unwrap(), soups);
    }
}

#[test]
fn a_bad_cell_is_named_and_nothing_is_changed() {
    for (count, width, height) in SHAPES {
        let original = Batch::soups(count, width, height, 0, 0.5).unwrap();
        for (board, x, y, value) in [(0, 0, 0, 2), (count - 1, width - 1, height - 1, 128)] {
            let mut bad = cells_of(&original);
            bad[(board * height + y) * width + x] = value;
            let (mut batch, mut cells, mut to) =
                (original.clone(), bad.clone(), vec![7; bad.len()]);
            let mut stepper = Stepper::default();
            let messages = [
                message(Batch::from_cells(&bad, width, height)),
                message(batch.copy_from_cells(&bad)),
                message(stepper.step_cells(&mut cells, width, height, 1)),
                message(stepper.step_cells_into(&bad, &mut to, width, height, 0)),
            ];
            let expected =
                format!("the cell at row {y}, column {x} of board {board} is {value}, not 0 or 1");
            assert_eq!(messages, [&expected; 4].map(String::clone));
            assert!(batch == original && cells == bad && to.iter().all(|&cell| cell == 7));
        }
    }
    let mut one_block = [1_u8, 0, 0, 3];
    let error = Stepper::default().step_cells(&mut one_block, 2, 2, 1);
    assert!(matches!(error, Err(Error::BadBatchCell { x: 1, y: 1, .. })));
    assert_eq!(one_block, [1, 0, 0, 3]);
}

#[test]
fn wrong_lengths_and_sizes_are_errors() {
    let (mut batch, mut stepper) = (Batch::new(2, 3, 2).unwrap(), Stepper::default());
    let partial =
        "10 cells are not a whole number of 3x2 boards: board 1 has no cell at row 1, column 1";
    assert_eq!(message(Batch::from_cells(&[true; 10], 3, 2)), partial);
    assert_eq!(message(batch.copy_to_cells(&mut [true; 10])), partial);
    assert_eq!(message(stepper.step_cells(&mut [true; 10], 3, 2, 1)), partial);

    let too_few = "the number of boards is 1, but must be 2";
    assert_eq!(message(batch.copy_from_cells(&[true; 6])), too_few);
    assert_eq!(message(stepper.step_cells_into(&[true; 12], &mut [true; 6], 3, 2, 1)), too_few);
    assert_eq!(message(batch.count_pairwise_differences(&Batch::new(1, 3, 2).unwrap())), too_few);

    let turned = Board::new(2, 3).unwrap();
    let wrong_size = "a 2x3 board cannot go with one of 3x2";
    assert_eq!(message(batch.set_board(0, &turned)), wrong_size);
    assert_eq!(message(batch.count_differences(&turned)), wrong_size);
    assert_eq!(message(batch.board(2)), "there is no board 2 in a batch of 2");

    assert!(matches!(Batch::new(usize::MAX, 100, 100), Err(Error::BatchTooLarge { .. })));
    assert!(matches!(Batch::new(0, usize::MAX, 2), Err(Error::TooLarge { .. })));
    assert_eq!(Batch::soups(0, 1, 1, 0, f64::NAN), Err(Error::BadDensity));
    assert!(stepper.step_cells(&mut [true], 0, 1, 1).is_err());
    let mut on_sphere = Stepper::new(Rule::CONWAY, Edges::Sphere);
    assert!(matches!(on_sphere.try_step_batch(&mut batch, 1), Err(Error::Edges(_))));
    assert_eq!(batch, Batch::new(2, 3, 2).unwrap());
}

#[test]
fn a_call_that_is_stopped_leaves_whole_generations() {
    let start = Batch::soups(1100, 16, 16, 0, 0.4).unwrap();
    let stepper = Stepper::new(Rule::CONWAY, Edges::Torus);
    let after = |generations| {
        let mut batch = start.clone();
        stepper.clone().step_batch(&mut batch, generations);
        batch
    };
    // So many that a block takes two polls.
    let generations = 8000;
    let (before, finished) = (cells_of(&start), cells_of(&after(generations)));
    for (threads, polls, boards) in [(1, 0, 0), (1, 1, 512), (2, 1, 1024), (2, 9, 1100)] {
        let mut stepper = stepper.clone().with_tuning(Tuning::default(), threads);
        let (mut cells, mut polls) = (before.clone(), 0..polls);
        let go_on = || polls.next().is_some();
        assert_eq!(
            stepper.step_cells_while(None, &mut cells, 16, 16, generations, go_on),
            Ok(boards)
        );
        assert!(cells == [&finished[..boards * 256], &before[boards * 256..]].concat());
    }

    let mut batch = start.clone();
    let mut done = 0;
    let result = stepper.clone().step_batch_while(&mut batch, u64::MAX, |generations| {
        done = generations;
        false
    });
    assert!(result == Err(Error::Interrupted) && done > 0 && batch == after(done));
}

#[test]
fn tiny_boards_with_twisted_edges_are_polled_for_what_their_seams_cost() {
    let mut stepper = Stepper::new(Rule::CONWAY, "klein".parse().unwrap());
    let (mut batch, mut first_poll) = (Batch::soups(1000, 4, 4, 0, 0.5).unwrap(), 0);
    let result = stepper.step_batch_while(&mut batch, u64::MAX, |generations| {
        first_poll = generations;
        false
    });
    assert!(result == Err(Error::Interrupted) && first_poll < 100, "{first_poll}");
    let every = std::num::NonZeroU64::new(100).unwrap();
    let counted = stepper.populations_while(&batch, every, &mut [0; 2000], || false);
    let recorded = stepper.trajectory_while(&batch, every, &mut [0_u8; 32_000], || false);
    assert_eq!([counted, recorded], [Err(Error::Interrupted), Err(Error::Interrupted)]);
}

#[test]
fn the_fullest_sliced_boards_are_counted_at_each_frame() {
    let mut stepper = Stepper::new("B/S012345678".parse().unwrap(), Edges::Torus);
    for (width, height) in [(8192, 1), (1, 8192), (90, 91)] {
        let batch = Batch::soups(512, width, height, 0, 1.0).unwrap();
        let counts = stepper.populations(&batch, 2, std::num::NonZeroU64::MIN).unwrap();
        assert_eq!(counts, [(width * height) as u64; 3 * 512]);
    }
}
