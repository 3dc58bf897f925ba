//! The calls around a step, batches, flat cells, frames and drawing, each as a ratio to the plainest
//! work of its size.
//!
//! The two take turns, and the best round of each counts. `cargo bench --bench embedding -- WORD`
//! runs only the lines that have that word. Under `cargo test` everything runs once, and small.

mod race;

use std::cell::RefCell;
use std::hint::black_box;

use lifebits::bitvec::prelude::*;
use lifebits::world::{Painter, Scale, Viewport};
use lifebits::{Backend, Batch, Blend, Board, Edges, Rule, Stepper, World, reference};
use race::{Bench, report};
use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;

fn on_torus() -> Stepper {
    Stepper::new(Rule::CONWAY, Edges::Torus)
}

fn on_torus_by_reference(board: &Board, generations: u64) -> Board {
    let mut grid = vec![vec![0; board.width()]; board.height()];
    board.copy_to_rows(&mut grid).unwrap();
    (0..generations).for_each(|_| reference::general(&mut grid, Rule::CONWAY, Edges::Torus));
    Board::from_rows(&grid).unwrap()
}

/// Times calls on a board of one size, in Conway steps of that board.
struct InSteps<'a> {
    bench: &'a Bench,
    soup: &'a Board,
}

impl InSteps<'_> {
    /// `call` works on a copy of the soup. `is_right` sees that copy and the result of a first call.
    fn time<T>(
        &self,
        name: &str,
        mut call: impl FnMut(&mut Board) -> T,
        is_right: impl FnOnce(&Board, T) -> bool,
    ) {
        let ((width, height), backend) = (self.soup.size(), Backend::best());
        let Some(name) = self.bench.wants(format!("steps/{backend} {width}x{height} {name}"))
        else {
            return;
        };
        let (mut board, mut stepper) = (self.soup.clone(), Stepper::default());
        let result = call(&mut board);
        assert!(is_right(&board, result), "{name}");

        // A single call on a small board is too short for the clock.
        let calls = self.bench.scaled(1 << 23).div_ceil(width * height);
        let times = self.bench.race(|is_ours| match is_ours {
            true => (0..calls).for_each(|_| drop(black_box(call(black_box(&mut board))))),
            false => (0..calls).for_each(|_| stepper.step(black_box(&mut board), 1)),
        });
        report(&name, times.map(|seconds| seconds / calls as f64), "a step");
    }
}

/// Whether the first and the last rows have these cells.
fn has_cells(board: &Board, is_alive: impl Fn(usize, usize) -> bool) -> bool {
    let rows = (0..4).chain(board.height() - 4..board.height());
    rows.into_iter().all(|y| (0..board.width()).all(|x| board.get(x, y) == is_alive(x, y)))
}

fn around_a_step(bench: &Bench, (width, height): (usize, usize)) {
    let [soup, other] = [0, 1].map(|seed| Board::soup(width, height, seed, 0.5).unwrap());
    let (mut next, mut stepper) = (soup.clone(), Stepper::default());
    stepper.step(&mut next, 1);
    let steps = InSteps { bench, soup: &soup };

    let is_population = |board: &Board, count| count == board.live_cells().count() as u64;
    steps.time("population", |board| board.population(), is_population);
    let are_differences = |board: &Board, count| count == board.differences(&other).count() as u64;
    steps.time("count_differences", |board| board.count_differences(&other), are_differences);

    let xor = |x, y| soup.get(x, y) != other.get(x, y);
    steps.time("^=", |board| *board ^= &other, |board, ()| has_cells(board, xor));
    for left in [0, 3] {
        let or = |x: usize, y| soup.get(x, y) || (x >= left && other.get(x - left, y));
        let paste = |board: &mut Board| board.paste_with(&other, left as isize, 0, Blend::Or);
        steps.time(&format!("paste_with at x = {left}"), paste, |board, ()| has_cells(board, or));
    }

    let masked = |x, y| if other.get(x, y) { next.get(x, y) } else { soup.get(x, y) };
    let step_where = |board: &mut Board| stepper.step_where(board, &other, 1).unwrap();
    steps.time("step_where", step_where, |board, ()| has_cells(board, masked));
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(0);
    let by_chance = |board: &mut Board| stepper.step_by_chance(board, 0.9, &mut rng, 1).unwrap();
    steps.time("step_by_chance", by_chance, |board, ()| {
        let share = board.count_differences(&soup) as f64 / next.count_differences(&soup) as f64;
        (0.85..0.95).contains(&share)
    });

    let bits = other.to_bitvec::<u8, Msb0>().unwrap();
    let from_bits = |board: &mut Board| board.copy_from_bits(&bits).unwrap();
    steps.time("copy_from_bits", from_bits, |board, ()| {
        has_cells(board, |x, y| bits[y * width + x])
    });
    let bits = RefCell::new(bits);
    let to_bits = |board: &mut Board| board.copy_to_bits(&mut bits.borrow_mut()).unwrap();
    steps.time("copy_to_bits", to_bits, |board, ()| {
        has_cells(board, |x, y| bits.borrow()[y * width + x])
    });
}

fn integers(bench: &Bench, (width, height): (usize, usize)) {
    let Some(name) = bench.wants(format!("cells/{width}x{height} as i32, in and out")) else {
        return;
    };
    let (soup, mut board) =
        (Board::soup(width, height, 0, 0.5).unwrap(), Board::new(width, height).unwrap());
    let (mut integers, mut bytes) = (vec![0i32; width * height], vec![0u8; width * height]);
    let times = bench.race(|is_ours| {
        match is_ours {
            true => {
                soup.copy_to_cells(&mut integers).and_then(|()| board.copy_from_cells(&integers))
            }
            false => soup.copy_to_cells(&mut bytes).and_then(|()| board.copy_from_cells(&bytes)),
        }
        .unwrap()
    });
    assert!(board == soup && integers.into_iter().eq(bytes.into_iter().map(i32::from)));
    report(&name, times, "u8");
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
    let is_timed = |backend: &Backend| *backend == Backend::best() || backend.name() == "avx2";
    for backend in Vec::from_iter(Backend::available().filter(is_timed)) {
        // The rows of the first two sizes end within a word.
        let sizes = [(25, 25), (300, 200), (320, 240), (1920, 1080)];
        for size in sizes.into_iter().chain([(8192, bench.scaled(8192))]) {
            backend.as_best(|| around_a_step(&bench, size));
        }
    }
    integers(&bench, (320, 240));
    integers(&bench, (1920, 1080));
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
