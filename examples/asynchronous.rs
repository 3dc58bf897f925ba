//! The phase transition of asynchronous Life, near alpha = 0.91 (Blok and Bergersen, Physical Review
//! E 59, 1999). Below it a labyrinth lives on, and above it a soup settles into ash.

use lifebits::rand::{SeedableRng, rngs::Xoshiro256PlusPlus};
use lifebits::{Board, Edges, Error, Rule, Stepper};

const SIDE: usize = 256;

fn main() -> Result<(), Error> {
    let mut stepper = Stepper::new(Rule::CONWAY, Edges::Torus);
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(1);
    println!("alpha   alive  changing");
    for alpha in [0.5, 0.8, 0.88, 0.89, 0.90, 0.91, 0.92, 0.93, 0.95] {
        let mut board = Board::soup(SIDE, SIDE, 0, 0.5)?;
        stepper.step_by_chance(&mut board, alpha, &mut rng, 20_000)?;

        let mut next = board.clone();
        stepper.step(&mut next, 1);
        let percent = |cells: u64| 100.0 * cells as f64 / (SIDE * SIDE) as f64;
        let (alive, changing) = (board.population(), board.count_differences(&next));
        println!("{alpha:5.2} {:6.1}% {:8.1}%", percent(alive), percent(changing));
    }
    Ok(())
}
