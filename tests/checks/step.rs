//! The stepper against the reference. The fuzz target and the tests share this.

#[path = "batch.rs"]
pub mod batch;
#[path = "cellwise.rs"]
pub mod cellwise;
#[path = "strips.rs"]
mod strips;

use lifebits::{Backend, Board, Edges, Rule, Sides, Stepper, Tuning, game_of_life, reference};

use super::choices::{Choices, Choose};

/// One stepper, used on one board after another.
#[derive(Clone, Debug)]
pub struct Case {
    pub rule: Rule,
    pub edges: Edges,
    pub tuning: Tuning,
    pub threads: usize,
    pub runs: Vec<Run>,
    pub batch: Option<batch::Run>,
    pub cellwise: Option<cellwise::Run>,
}

#[derive(Clone, Debug)]
pub struct Run {
    pub start: Board,
    /// The generations of each call.
    pub calls: Vec<u64>,
    pub padding: Padding,
}

/// What surrounds a borrowed copy of a board.
#[derive(Clone, Copy, Debug)]
pub struct Padding {
    /// Where the board starts in its buffer, in words.
    pub offset: usize,
    /// The words between its rows.
    pub gap: usize,
    /// Seeds what fills the rest of that buffer.
    pub junk: u64,
}

/// # Panics
/// If any back end, on an owned or a borrowed board, differs from the reference after any call, or
/// changes a bit that is not a cell.
pub fn check(case: &Case) {
    let expected: Vec<Vec<Board>> = case.runs.iter().map(|run| case.reference(run)).collect();
    let mut stepper = Stepper::new(case.rule, case.edges).with_tuning(case.tuning, case.threads);
    case.batch.iter().for_each(|batch| batch.check(&mut stepper));
    case.cellwise.iter().for_each(|cellwise| cellwise.check(&stepper));
    // Strips step with the same stepper, so some of the cases are enough for them.
    for (run, expected) in case.runs.iter().zip(&expected).filter(|it| it.0.padding.junk % 4 == 0) {
        let count_and_halo = (1 + run.padding.offset, 1 + run.padding.gap % 10);
        strips::check((case.rule, case.edges), count_and_halo, &run.start, &run.calls, expected);
    }
    for backend in Backend::under_test() {
        // A clone has fresh buffers, but keeps the threads, which are slow to start.
        stepper = stepper.clone().with_backend(backend);
        for (run, expected) in case.runs.iter().zip(&expected) {
            let mut owned = run.start.clone();
            let mut buffer = run.padding.lay_out(&run.start);
            for (&generations, expected) in run.calls.iter().zip(expected) {
                stepper.step(&mut owned, generations);
                assert_eq!(owned, *expected, "{backend:?}, owned");

                let mut borrowed = run.padding.view(&mut buffer, expected.size());
                stepper.step(&mut borrowed, generations);
                assert_eq!(borrowed, *expected, "{backend:?}, borrowed");
                assert!(buffer == run.padding.lay_out(expected), "{backend:?} changed the padding");
            }
        }
    }
}

impl Case {
    /// The board after each call.
    fn reference(&self, run: &Run) -> Vec<Board> {
        let (width, height) = (run.start.width(), run.start.height());
        let mut grid = grid(&run.start);
        let after_call = |&generations: &u64| {
            for generation in 0..generations {
                let is_leetcode = (self.rule, self.edges) == (Rule::CONWAY, Edges::Dead);
                let before = (is_leetcode && generation == 0).then(|| grid.clone());
                reference::general(&mut grid, self.rule, self.edges);
                before.inspect(|before| check_leetcode_solutions(before, &grid));
            }
            let mut board = Board::new(width, height).unwrap();
            board.copy_from_rows(&grid).unwrap();
            board
        };
        run.calls.iter().map(after_call).collect()
    }
}

fn check_leetcode_solutions(before: &[Vec<i32>], after: &[Vec<i32>]) {
    let solved = |solution: fn(&mut [Vec<i32>])| {
        let mut grid = before.to_vec();
        solution(&mut grid);
        grid
    };
    assert!(solved(reference::second_bit) == after, "the second-bit solution differs");
    assert!(solved(reference::sentinel) == after, "the sentinel solution differs");
    assert!(solved(|grid| game_of_life(grid).unwrap()) == after, "game_of_life differs");
}

fn grid(board: &Board) -> Vec<Vec<i32>> {
    let mut grid = vec![vec![0; board.width()]; board.height()];
    board.live_cells().for_each(|(x, y)| grid[y][x] = 1);
    grid
}

fn by_reference(board: &Board, stepper: &Stepper, generations: u64) -> Board {
    let mut grid = grid(board);
    (0..generations).for_each(|_| reference::general(&mut grid, stepper.rule(), stepper.edges()));
    Board::from_fn(board.width(), board.height(), |x, y| grid[y][x] == 1).unwrap()
}

impl Padding {
    fn choose(choices: &mut Choices<'_>) -> Padding {
        // A long gap makes the board a window of a wider image.
        let (offset, most_gap) = (choices.among(0..=8), choices.pick(&[9, 9, 9, 30]));
        Padding { offset, gap: choices.mostly_small(most_gap), junk: choices.word() }
    }

    fn stride(&self, width: usize) -> usize {
        width.div_ceil(64) + self.gap
    }

    /// The board that [`lay_out`](Padding::lay_out) has put in a buffer.
    fn view<'a>(&self, buffer: &'a mut [u64], size: (usize, usize)) -> Board<&'a mut [u64]> {
        Board::from_words(&mut buffer[self.offset..], size.0, size.1, self.stride(size.0)).unwrap()
    }

    /// A buffer of junk with the board in it. It ends with the last row's last word, so that a
    /// sanitizer sees any access beyond.
    fn lay_out(&self, board: &Board) -> Box<[u64]> {
        let stride = self.stride(board.width());
        let len = (board.height() * stride).saturating_sub(self.gap);
        let junk = |at: usize| (self.junk.rotate_left(at as u32)).wrapping_mul(2 * at as u64 + 1);
        let mut buffer: Box<[u64]> = (0..self.offset + len).map(junk).collect();
        for y in 0..board.height() {
            for (index, cells) in board.row_words(y).iter().enumerate() {
                let mask = u64::MAX >> (64 * (index + 1)).saturating_sub(board.width());
                let word = &mut buffer[self.offset + y * stride + index];
                *word = (*word & !mask) | (cells & mask);
            }
        }
        buffer
    }
}

impl Choose for Case {
    fn choose(choices: &mut Choices<'_>) -> Case {
        let (rule, edges) = (choose_rule(choices), choose_edges(choices));
        let tuning = choose_tuning(choices);
        let threads = if choices.one_in(6) { choices.among(2..=5) } else { 1 };
        let width = (tuning.flat_below == Some(u64::MAX)).then(|| choose_flat_width(choices));
        let mut runs = vec![choose_run(choices, threads, width)];
        if choices.one_in(4) {
            // What a stepper keeps from one board is likeliest to mislead it on a similar one.
            let width = choices.one_in(2).then_some(runs[0].start.width());
            runs.push(choose_run(choices, threads, width));
        }
        let batch = choices.one_in(12).then(|| batch::Run::choose(choices));
        let cellwise = choices.one_in(4).then(|| cellwise::Run::choose(choices));
        Case { rule, edges, tuning, threads, runs, batch, cellwise }
    }
}

fn choose_rule(choices: &mut Choices<'_>) -> Rule {
    match choices.among(0..=5) {
        // Each cell is the parity of its neighbours, so an error spreads at the speed of light.
        0 => "B1357/S1357".parse().unwrap(),
        1..=2 => Rule::CONWAY,
        3 => {
            Rule::from_masks(choices.among(0..=511) as u16, choices.among(0..=511) as u16).unwrap()
        }
        _ => {
            let (table, is_inverted) = (choices.table_rule(), choices.one_in(3));
            Rule::from_fn(|cells| table.next_cell(cells) != is_inverted)
        }
    }
}

/// Mostly the kernel's own two, since only they take many generations in a pass. The others need
/// not fit the board: a sphere that is not square must step like the reference too.
fn choose_edges(choices: &mut Choices<'_>) -> Edges {
    let sides = choices.pick(&[Sides::TopBottom, Sides::LeftRight]);
    let shift = choices.word() as i32 >> choices.among(0..=31);
    match choices.among(1..=18) {
        1..=6 => Edges::Dead,
        7..=12 => Edges::Torus,
        13..=14 => Edges::ShiftedTorus { sides, shift },
        15..=16 => Edges::Klein { sides, shifted: choices.one_in(2) },
        17 => Edges::CrossSurface,
        _ => Edges::Sphere,
    }
}

/// Mostly thresholds so low that a small board takes the paths of a large one.
fn choose_tuning(choices: &mut Choices<'_>) -> Tuning {
    let lowered = Tuning {
        flat_below: choices.pick(&[Some(0), Some(0), Some(0), Some(3), Some(u64::MAX), None]),
        chunk_words: choices.pick(&[1, 1, 40, usize::MAX]),
        stack_below_width: choices.pick(&[0, 0, 512, usize::MAX]),
        stack_from: choices.pick(&[Some(1), Some(1), Some(3), None]),
        stack_words: 1 + choices.mostly_small(255),
        stack_depth: choices.among(1..=12),
        rolling_words: 1 << (15 - choices.mostly_small(13)),
        rows_per_halo_row: choices.pick(&[1, 1, 2, 4]),
        weave_from: choices.pick(&[1, 1, 2, 4, u64::MAX]),
        updates_per_thread: 1 << choices.mostly_small(12),
    };
    if choices.one_in(10) { Tuning::default() } else { lowered }
}

fn choose_run(choices: &mut Choices<'_>, threads: usize, width: Option<usize>) -> Run {
    // The cell updates to spend. Small cases find most faults, so each size gets about equal time.
    let updates = match choices.among(1..=25) {
        1..=20 => 4_000,
        21..=24 => 20_000,
        _ => 100_000,
    };
    // A thread needs a slab of eight rows.
    let least_height = if threads > 1 { 8 * threads } else { 1 };
    let width = width.unwrap_or_else(|| choose_width(choices, 3 * updates / least_height));
    let least_generations = choices.pick(&[2, 2, 2, 8, 32]);
    let most_height = (updates / least_generations / width.max(1)).clamp(least_height + 1, 100);
    let height = match choices.among(1..=50) {
        1 => 0,
        // Bands, layers and chunks all end at a power of two.
        2..=16 if width <= 130 => choices.pick(&[15, 16, 17, 32, 33, 63, 64, 64, 64, 65]),
        // The budget would keep a wide board lower than a band, whose rows each have their own code.
        17..=40 if most_height < 8 && width <= 4096 => choices.among(8..=10),
        _ => choices.among(least_height..=most_height),
    };

    // Under Conway's rule a very sparse or dense soup dies at once, and then shows nothing.
    let density = choices.pick(&[0.375, 0.375, 0.375, 0.5, 0.5, 0.25, 0.125, 0.875, 0.0, 1.0]);
    let mut start = Board::soup(width, height, choices.word(), density).unwrap();
    for _ in 0..choices.mostly_small(5) {
        start.try_set(choices.among(0..=width), choices.among(0..=height), choices.one_in(2));
    }

    let mut generations_left = (updates / (width.max(8) * height.max(2))).clamp(2, 70);
    let mut calls = Vec::new();
    for _ in 0..choices.pick(&[1, 1, 2, 3]) {
        let most = generations_left.min(choices.pick(&[2, 10, 70, 70]));
        let generations = if choices.one_in(20) { 0 } else { most - choices.among(0..=most / 2) };
        calls.push(generations as u64);
        generations_left -= generations;
    }
    Run { start, calls, padding: Padding::choose(choices) }
}

/// A few words, or any flat stride, or one on either side of a whole number of the widest vectors.
fn choose_flat_width(choices: &mut Choices<'_>) -> usize {
    let words = match choices.among(1..=4) {
        1 => 1,
        2 => 2 + choices.mostly_small(8),
        3 => choices.among(2..=24),
        _ => choices.pick(&[8, 16, 24]) + choices.among(0..=2) - 1,
    };
    64 * words - choices.mostly_small(63)
}

/// Mostly at or beside a whole number of words, or of some back end's vectors.
fn choose_width(choices: &mut Choices<'_>, most: usize) -> usize {
    let (unit, most_units) = match choices.among(1..=8) {
        1..=2 => return choices.mostly_small(140),
        3..=4 => (64, 3),
        // Enough for woven groups of 8, 4 and 2 vectors and a plain one, or for two groups of 8.
        _ => (choices.pick(&[64, 128, 256, 512, 512]), 17),
    };
    let units = choices.among(1..=most_units.min(most / unit).max(1));
    // A row of a power of two is a single woven group, which meets both edges.
    let whole = unit * choices.pick(&[units, 1 << units.ilog2()]);
    let tail = choices.among(0..=unit);
    choices.pick(&[whole, whole, whole - 1, whole + 1, whole + tail / 64 * 64, whole - tail])
}
