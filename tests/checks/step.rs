//! The stepper against the reference. The fuzz target and the tests share this.

use arbitrary::{Arbitrary, Unstructured};
use lifebits::{Backend, Board, Edges, Rule, Stepper, Tuning, game_of_life, reference};

/// One stepper, used on one board after another.
#[derive(Clone, Debug)]
pub struct Case {
    pub rule: Rule,
    pub edges: Edges,
    pub tuning: Tuning,
    pub threads: usize,
    pub runs: Vec<Run>,
}

#[derive(Clone, Debug)]
pub struct Run {
    pub start: Board,
    /// The generations of each call.
    pub calls: Vec<u64>,
    /// Where a borrowed copy of the board starts in its buffer, in words.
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
    assert!(Backend::under_test().count() > Backend::available().count());
    for backend in Backend::under_test() {
        let mut stepper = Stepper::new(case.rule, case.edges)
            .with_backend(backend)
            .with_tuning(case.tuning, case.threads);
        for (run, expected) in case.runs.iter().zip(&expected) {
            let (width, height) = (run.start.width(), run.start.height());
            let mut owned = run.start.clone();
            let mut buffer = run.lay_out(&run.start);
            for (&generations, expected) in run.calls.iter().zip(expected) {
                stepper.step(&mut owned, generations);
                assert_eq!(owned, *expected, "{backend:?}, owned");

                let words = &mut buffer[run.offset..];
                let mut borrowed = Board::from_words(words, width, height, run.stride()).unwrap();
                stepper.step(&mut borrowed, generations);
                assert_eq!(borrowed, *expected, "{backend:?}, borrowed");
                assert!(buffer == run.lay_out(expected), "{backend:?} changed the padding");
            }
        }
    }
}

impl Case {
    /// The board after each call.
    fn reference(&self, run: &Run) -> Vec<Board> {
        let (width, height) = (run.start.width(), run.start.height());
        let mut grid = vec![vec![0; width]; height];
        run.start.live_cells().for_each(|(x, y)| grid[y][x] = 1);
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

impl Run {
    fn stride(&self) -> usize {
        self.start.width().div_ceil(64) + self.gap
    }

    /// A buffer of junk with the board in it. It ends with the last row's last word, so that a
    /// sanitizer sees any access beyond.
    fn lay_out(&self, board: &Board) -> Box<[u64]> {
        let len = (board.height() * self.stride()).saturating_sub(self.gap);
        let junk = |at: usize| (self.junk.rotate_left(at as u32)).wrapping_mul(2 * at as u64 + 1);
        let mut buffer: Box<[u64]> = (0..self.offset + len).map(junk).collect();
        for y in 0..board.height() {
            for (index, cells) in board.row_words(y).iter().enumerate() {
                let mask = u64::MAX >> (64 * (index + 1)).saturating_sub(board.width());
                let word = &mut buffer[self.offset + y * self.stride() + index];
                *word = (*word & !mask) | (cells & mask);
            }
        }
        buffer
    }
}

impl<'a> Arbitrary<'a> for Case {
    fn arbitrary(u: &mut Unstructured<'a>) -> arbitrary::Result<Self> {
        let rule = Rule::from_masks(u.int_in_range(0..=511)?, u.int_in_range(0..=511)?).unwrap();
        let tuning = Tuning {
            small_below_rows: *u.choose(&[0, 0, 100, u64::MAX])?,
            stack_below_width: *u.choose(&[0, 512, usize::MAX])?,
            stack_words: u.int_in_range(1..=255)?,
            stack_depth: u.int_in_range(1..=12)?,
            rolling_words: 1 << u.int_in_range(0..=15)?,
            rows_per_halo_row: u.int_in_range(1..=4)?,
            weave_from: u.int_in_range(1..=4)?,
            updates_per_thread: 1 << u.int_in_range(0..=12)?,
        };
        Ok(Case {
            rule: if u.arbitrary()? { rule } else { Rule::CONWAY },
            edges: *u.choose(&[Edges::Dead, Edges::Torus])?,
            tuning: if u.ratio(1, 8)? { Tuning::default() } else { tuning },
            threads: *u.choose(&[1, 1, 1, 1, 1, 2, 3, 5])?,
            runs: (0..u.int_in_range(1..=2)?).map(|_| u.arbitrary()).collect::<Result<_, _>>()?,
        })
    }
}

impl<'a> Arbitrary<'a> for Run {
    fn arbitrary(u: &mut Unstructured<'a>) -> arbitrary::Result<Self> {
        // Bounds the time. Small cases find most faults, and many more of them can be tried.
        let updates: usize = *u.choose(&[6_000, 6_000, 6_000, 20_000, 20_000, 100_000])?;
        let width: usize = match u.int_in_range(0..=7)? {
            0..=2 => u.int_in_range(0..=140)?,
            3..=4 => u.int_in_range(0..=1600)?,
            5..=6 => 64 * u.int_in_range(1..=24)?,
            // Up to woven groups of 8, 4 and 2 of the widest vectors, a plain one and a tail.
            _ => u.int_in_range(0..=8300)?,
        };
        let height = u.int_in_range(0..=(updates / 2 / width.max(1)).clamp(2, 90))?;
        let density = f64::from(u.int_in_range(0..=8)?) / 8.0;
        let mut start = Board::soup(width, height, u.arbitrary::<u8>()?.into(), density).unwrap();
        for _ in 0..u.int_in_range(0..=5)? {
            start.try_set(u.int_in_range(0..=width)?, u.int_in_range(0..=height)?, u.arbitrary()?);
        }

        let mut generations_left = (updates / (width.max(64) * height.max(8))).clamp(2, 70) as u64;
        let mut calls = Vec::new();
        for _ in 0..u.int_in_range(1..=3)? {
            let most = generations_left.min(*u.choose(&[2, 10, 70])?);
            calls.push(most - u.int_in_range(0..=most)?);
            generations_left -= calls[calls.len() - 1];
        }
        let (offset, gap) = (u.int_in_range(0..=8)?, u.int_in_range(0..=9)?);
        Ok(Run { start, calls, offset, gap, junk: !u.arbitrary::<u64>()? })
    }
}
