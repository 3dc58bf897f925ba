//! Drives a 32x16 LED panel, and reseeds it whenever the pattern has shown all that it will.

use lifebits::{Board, Edges, Error, Rule, Stepper};

const WIDTH: usize = 32;
const HEIGHT: usize = 16;
const LONGEST_SHOW: u64 = 2000;

fn main() -> Result<(), Error> {
    let mut panel = Board::from_words([0; HEIGHT], WIDTH, HEIGHT, 1)?;
    let mut stepper = Stepper::new(Rule::CONWAY, Edges::Torus);
    let mut leds = [false; WIDTH * HEIGHT];

    for seed in 0..5 {
        panel.fill_soup(seed, 0.35)?;

        // Look ahead on a copy, to learn when this soup starts to repeat.
        let cycle = stepper.find_cycle(&mut panel.clone(), LONGEST_SHOW)?;
        let frames = cycle.map_or(LONGEST_SHOW, |cycle| cycle.start + cycle.period);

        for _ in 0..frames {
            stepper.step(&mut panel, 1);
            panel.copy_to_cells(&mut leds)?; // a real panel would be sent these
        }
        println!("seed {seed} ends after {frames} frames:\n{panel}");
    }
    Ok(())
}
