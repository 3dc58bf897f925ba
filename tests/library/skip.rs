//! Boards that skip what has settled.

use lifebits::{Board, Edges, Rule, Stepper};

use crate::checks::{cases, skip};

const GLIDER: &str = ".O.\n..O\nOOO";

fn board_with(width: usize, height: usize, pictures: &[(&str, isize, isize)]) -> Board {
    let mut board = Board::new(width, height).unwrap();
    for (picture, x, y) in pictures {
        board.paste(&picture.parse::<Board>().unwrap(), *x, *y);
    }
    board
}

#[test]
fn random_cases() {
    cases::random(4000, skip::check);
}

#[test]
fn fuzz_seeds() {
    cases::seeds("skip", skip::check);
}

#[test]
fn a_settling_soup_equals_the_dense_one() {
    for edges in [Edges::Dead, Edges::Torus] {
        let mut board = Board::soup(700, 500, 4, 0.4).unwrap();
        let (mut expected, mut dense) = (board.clone(), Stepper::new(Rule::CONWAY, edges));
        let mut skipping = dense.clone().with_skipping(true);
        for call in [1, 2500, 61, 5003] {
            skipping.step(&mut board, call);
            dense.step(&mut expected, call);
            assert!(board == expected, "{edges}, after a call of {call}");
        }
    }
}

/// None of these would ever return, if the board were not seen to repeat.
#[test]
fn a_board_that_repeats_reaches_any_generation_at_once() {
    let pentadecathlon = ("..O....O..\nOO.OOOO.OO\n..O....O..", 45, 20);
    let klein: Edges = "klein".parse().unwrap();
    for (mut board, edges, period) in [
        (board_with(3, 3, &[("OOO", 0, 1)]), Edges::Dead, 2),
        (board_with(8, 8, &[(GLIDER, 0, 0)]), Edges::Torus, 32),
        (board_with(64, 64, &[(GLIDER, 0, 0)]), klein, 512),
        (board_with(400, 300, &[(GLIDER, 0, 0)]), Edges::Torus, 4800),
        (board_with(3000, 2000, &[("OOO", 2000, 1000), ("OO\nOO", 0, 0)]), Edges::Dead, 2),
        (board_with(3000, 2000, &[("OOO", 2000, 1000), pentadecathlon]), Edges::Torus, 30),
    ] {
        let (mut expected, mut dense) = (board.clone(), Stepper::new(Rule::CONWAY, edges));
        dense.clone().with_skipping(true).step(&mut board, u64::MAX - 2);
        dense.step(&mut expected, (u64::MAX - 2) % period);
        assert!(board == expected, "{}x{}, {edges}", board.width(), board.height());
    }
}

#[test]
fn a_stepper_takes_nothing_for_granted_from_its_last_call() {
    let mut stepper = Stepper::default().with_skipping(true);
    let mut board = board_with(500, 500, &[("OO\nOO", 0, 0)]);
    stepper.step(&mut board, 1 << 40);
    board = board_with(500, 500, &[(GLIDER, 100, 100)]);
    stepper.step(&mut board, 1200);
    assert!(board == board_with(500, 500, &[(GLIDER, 400, 400)]));
}

#[test]
fn skipping_needs_little_memory_beside_a_large_board() {
    let (dense, board) = (Stepper::default(), Board::bytes_needed(16384, 16384).unwrap());
    let extra = dense.clone().with_skipping(true).scratch_bytes(16384, 16384)
        - dense.scratch_bytes(16384, 16384);
    assert!((1..board / 8).contains(&extra), "{extra}");
    assert!(dense.with_skipping(true).scratch_bytes(usize::MAX, usize::MAX) > board);
}
