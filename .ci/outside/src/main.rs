//! A user's program, with which the packaging is checked.

use lifebits::{Backend, Board, Edges, Error, Rule, Stepper};

fn main() -> Result<(), Error> {
    let mut grid = vec![vec![0, 1, 0], vec![0, 0, 1], vec![1, 1, 1], vec![0, 0, 0]];
    lifebits::game_of_life(&mut grid)?;
    assert_eq!(grid, [[0, 0, 0], [1, 0, 1], [0, 1, 1], [0, 1, 0]]);

    let mut board = Board::new(9, 7)?;
    board.paste(&".O.\n..O\nOOO".parse::<Board>()?, 0, 0);
    // Only a user's build lets `portable` share another back end's code.
    for backend in Backend::available() {
        let mut stepper =
            Stepper::new(Rule::CONWAY, Edges::Torus).with_backend(backend).with_threads(2);
        assert_eq!(stepper.find_cycle(&mut board, 1000)?.map(|cycle| cycle.period), Some(252));
        let [mut wide, mut expected] =
            [Board::soup(300, 200, 1, 0.5)?, Board::soup(300, 200, 1, 0.5)?];
        stepper.step(&mut wide, 1);
        Stepper::new(Rule::CONWAY, Edges::Torus).step(&mut expected, 1);
        assert_eq!(wide, expected);
    }
    Ok(())
}
