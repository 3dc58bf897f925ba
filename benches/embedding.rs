//! Batches, flat cells, frames and drawing, each as a ratio to the plainest work of its size.
//!
//! The two take turns, and the best round of each counts. `cargo bench --bench embedding -- WORD`
//! runs only the lines that have that word. Under `cargo test` everything runs once, and small.

mod race;

use std::hint::black_box;

use lifebits::world::{Painter, Scale, Viewport};
use lifebits::{Batch, Board, Edges, Rule, Stepper, World, reference};
use race::{Bench, report};

fn on_torus() -> Stepper {
    Stepper::new(Rule::CONWAY, Edges::Torus)
}

fn on_torus_by_reference(board: &Board, generations: u64) -> Board {
    let mut grid = vec![vec![0; board.width()]; board.height()];
    board.copy_to_rows(&mut grid).unwrap();
    (0..generations).for_each(|_| reference::general(&mut grid, Rule::CONWAY, Edges::Torus));
    Board::from_rows(&grid).unwrap()
}

fn batches(bench: &Bench) {
    let (count, mut large) = (bench.scaled(20_000), Board::soup(1024, 1024, 0, 0.5).unwrap());
    let (mut stepper, mut large_stepper) = (on_torus(), Stepper::default());
    for side in [8, 9, 16, 25, 32, 48, 64] {
        let Some(name) = bench.wants(format!("batch/{count} of {side}x{side}")) else { continue };
        let mut batch = Batch::soups(count, side, side, 0, 0.5).unwrap();
        let expected = on_torus_by_reference(&batch.board(count - 1).unwrap(), 64);
        stepper.step_batch(&mut batch, 64);
        assert_eq!(batch.board(count - 1).unwrap(), expected);

        let [ours, plain] = bench.race(|is_ours| match is_ours {
            true => stepper.step_batch(&mut batch, 64),
            false => large_stepper.step(&mut large, 64),
        });
        let gcups = |cells: usize, seconds: f64| cells as f64 * 64.0 / seconds / 1e9;
        let (ours, plain) = (gcups(count * side * side, ours), gcups(1 << 20, plain));
        println!("{name:<32}{ours:>6.0} Gcups {:>6.2} of the speed at 1024x1024", ours / plain);
    }
}

/// The last 16 rows and columns of the last board, with `margin` more all round.
fn last_corner(cells: &[u8], (width, height): (usize, usize), margin: usize) -> Board {
    let (board, len) = (&cells[cells.len() - width * height..], 16 + 2 * margin);
    let at = |side: usize, offset: usize| (2 * side - 16 - margin + offset) % side;
    let corner = (0..len * len).map(|i| board[at(height, i / len) * width + at(width, i % len)]);
    Board::from_cells(&Vec::from_iter(corner), len, len).unwrap()
}

fn flat_cells(bench: &Bench, count: usize, size @ (width, height): (usize, usize), steps: u64) {
    let Some(name) = bench.wants(format!("cells/{count} of {width}x{height}")) else { return };
    let (mut cells, mut copy) = (vec![0; count * width * height], vec![1; count * width * height]);
    Batch::soups(count, width, height, 0, 0.5).unwrap().copy_to_cells(&mut cells).unwrap();
    let mut stepper = on_torus();
    let expected = on_torus_by_reference(&last_corner(&cells, size, 8), steps);
    stepper.step_cells(&mut cells, width, height, steps).unwrap();
    assert_eq!(last_corner(&cells, size, 0), expected.window(8, 8, 16, 16).unwrap());

    let times = bench.race(|is_ours| match is_ours {
        true => stepper.step_cells(&mut cells, width, height, steps).unwrap(),
        false => black_box(&mut copy).copy_from_slice(&cells),
    });
    report(&name, times, "a copy");
}

/// Each round starts from the soup, so that `World` finds nothing to skip.
fn frames(bench: &Bench) {
    let Some(name) = bench.wants("frames/320x240".into()) else { return };
    let mut board = Board::soup(320, 240, 0, 0.5).unwrap();
    let mut world = World::soup(320, 240, 0, 0.5).unwrap();
    let (soup, mut stepper) = (board.clone(), Stepper::default());
    let times = bench.race(|is_ours| {
        if is_ours {
            world = World::soup(320, 240, 0, 0.5).unwrap();
            (0..1000).for_each(|_| world.step(1).unwrap());
        } else {
            board.paste(&soup, 0, 0);
            (0..1000).for_each(|_| stepper.step(&mut board, 1));
        }
    });
    assert_eq!(world.to_board().unwrap(), board);
    report(&name, times, "the stepper");
}

fn drawing(bench: &Bench, (width, height): (usize, usize), scale: usize, trail: u8) {
    let (dead, alive) = ([13, 17, 28, 255], [255, 244, 200, 255]);
    let kind = if trail == 0 { "plain" } else { "trail" };
    let Some(name) = bench.wants(format!("draw/{width}x{height} {kind}, scale {scale}")) else {
        return;
    };
    let board = Board::soup(width.div_ceil(scale), height.div_ceil(scale), 0, 0.3).unwrap();
    let enlarged = Scale::enlarged(scale as u32).unwrap();
    let viewport = Viewport::new((0, 0), width as u32, height as u32, enlarged);
    let mut painter = Painter::new(dead, alive).with_trail(trail);
    let mut pixels = vec![[0; 4]; width * height];
    let mut draw = |pixels: &mut [[u8; 4]]| {
        painter.draw_board(&board, &viewport, pixels.as_flattened_mut(), width * 4).unwrap();
    };
    draw(&mut pixels);
    let colour = |i| if board.get(i % width / scale, i / width / scale) { alive } else { dead };
    assert!(pixels.iter().copied().eq((0..pixels.len()).map(colour)));

    let times = bench.race(|is_ours| match is_ours {
        true => draw(&mut pixels),
        false => black_box(&mut pixels).fill(dead),
    });
    report(&name, times, "a fill");
}

fn main() {
    let bench = Bench::from_args();
    batches(&bench);
    flat_cells(&bench, bench.scaled(1_000_000), (25, 25), 5);
    flat_cells(&bench, bench.scaled(20_000), (64, 64), 5);
    flat_cells(&bench, 1, (1600, 1200), 1);
    flat_cells(&bench, 1, (4096, 4096), 1);
    frames(&bench);
    for size in [(320, 240), (1920, 1080)] {
        for trail in [0, 16] {
            [1, 2, 3, 4, 5, 12].into_iter().for_each(|scale| drawing(&bench, size, scale, trail));
        }
    }
}
