//! A user's program, with which the packaging and an unoptimised build are checked.

use lifebits::{Backend, Board, Edges, Error, Rule, Stepper};

/// The stack of a main thread on Windows. An unoptimised kernel has large frames.
const STACK: usize = 1 << 20;

fn main() -> Result<(), Error> {
    let mut grid = vec![vec![0, 1, 0], vec![0, 0, 1], vec![1, 1, 1], vec![0, 0, 0]];
    lifebits::game_of_life(&mut grid)?;
    assert_eq!(grid, [[0, 0, 0], [1, 0, 1], [0, 1, 1], [0, 1, 0]]);

    let thread = std::thread::Builder::new().stack_size(STACK).spawn(|| {
        // Only a user's build lets `portable` share another back end's code.
        Backend::available().try_for_each(step_in_every_way)
    });
    thread.unwrap().join().unwrap()
}

fn step_in_every_way(backend: Backend) -> Result<(), Error> {
    let mut board = Board::new(9, 7)?;
    board.paste(&".O.\n..O\nOOO".parse::<Board>()?, 0, 0);
    let mut stepper =
        Stepper::new(Rule::CONWAY, Edges::Torus).with_backend(backend).with_threads(2);
    assert_eq!(stepper.find_cycle(&mut board, 1000)?.map(|cycle| cycle.period), Some(252));

    for rule in ["B3/S23", "B36/S23", "B3/S2-i34q"].map(|text| text.parse().unwrap()) {
        stepper.set_rule(rule);
        for width in [64, 100, 300, 600, 1400, 2100] {
            let mut board = Board::soup(width, 40, 1, 0.5)?;
            let mut expected = board.clone();
            (0..30).for_each(|_| stepper.step(&mut board, 1));
            Stepper::new(rule, Edges::Torus).step(&mut expected, 30);
            assert_eq!(board, expected);
        }
    }
    Ok(())
}
