//! Runs Life in a window of the caller's own one-bit framebuffer, and leaves the rest alone.

use lifebits::{Board, Edges, Error, Rule, Stepper};

const SCREEN_WIDTH: usize = 128;
const SCREEN_HEIGHT: usize = 16;
const STRIDE: usize = SCREEN_WIDTH / 64;

fn main() -> Result<(), Error> {
    let mut screen = [u64::MAX; STRIDE * SCREEN_HEIGHT];

    // A window starts on a word: this one at x = 64, y = 2.
    let mut window = Board::from_words(&mut screen[2 * STRIDE + 1..], 50, 12, STRIDE)?;
    window.clear();
    window.paste(&".O.\n..O\nOOO".parse::<Board>()?, 1, 1);

    let mut stepper = Stepper::new(Rule::CONWAY, Edges::Torus);
    for _frame in 0..60 {
        stepper.step(&mut window, 1);
    }

    print!("{}", Board::from_words(screen, SCREEN_WIDTH, SCREEN_HEIGHT, STRIDE)?);
    Ok(())
}
