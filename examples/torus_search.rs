//! Searches random soups on small tori for the longest period.

use lifebits::{Board, Edges, Error, Rule, Stepper};

fn main() -> Result<(), Error> {
    let mut stepper = Stepper::new(Rule::CONWAY, Edges::Torus);
    for side in 5..=10 {
        let mut board = Board::new(side, side)?;
        let mut best = (0, 0);
        for seed in 0..100 {
            board.fill_soup(seed, 0.4)?;
            if let Some(cycle) = stepper.find_cycle(&mut board, 10_000)? {
                best = best.max((cycle.period, seed));
            }
        }
        println!("{side}x{side}: period {} from seed {}", best.0, best.1);
    }
    Ok(())
}
