//! Generates a cave for a game. Live cells are rock, and a mask keeps the border solid and a hall open.

use lifebits::{Board, Edges, Error, Stepper};

const WIDTH: usize = 78;
const HEIGHT: usize = 30;

fn main() -> Result<(), Error> {
    let is_border = |x, y| x == 0 || y == 0 || x == WIDTH - 1 || y == HEIGHT - 1;
    let border = Board::from_fn(WIDTH, HEIGHT, is_border)?;
    let mut mask = Board::from_fn(WIDTH, HEIGHT, |x, y| x.abs_diff(39) > 8 || y.abs_diff(15) > 2)?;

    let mut cave = Board::soup(WIDTH, HEIGHT, 7, 0.45)?;
    cave &= &mask;
    cave |= &border;
    mask ^= &border;

    // A cell becomes rock if five of the nine cells around it are.
    let mut stepper = Stepper::new("B5678/S45678".parse()?, Edges::Dead);
    stepper.step_where(&mut cave, &mask, 5)?;

    print!("{}", cave.to_string().replace('O', "#").replace('.', " "));
    Ok(())
}
