//! Whole boards against the reference, on every back end.

use std::panic::{AssertUnwindSafe, catch_unwind};

use lifebits::{Backend, Board, Edges, Rule, Stepper, Tuning, reference};

use crate::checks::step::{Case, Padding, Run, check};
use crate::checks::{cases, step};

const EDGES: [Edges; 2] = [Edges::Dead, Edges::Torus];

fn wavefront_only() -> Tuning {
    Tuning { stack_below_width: 0, ..stacked() }
}

/// Stacks whatever can be stacked.
fn stacked() -> Tuning {
    Tuning { flat_below: Some(0), stack_from: Some(1), ..Tuning::default() }
}

fn flat(chunk_words: usize) -> Tuning {
    Tuning { flat_below: Some(u64::MAX), chunk_words, ..Tuning::default() }
}

/// Checks a soup under both edges, for Conway's rule and for one with B0 and S8.
fn check_size(tuning: Tuning, threads: usize, width: usize, height: usize, calls: &[u64]) {
    let rules = [Rule::CONWAY, "B0357/S1358".parse().unwrap()];
    check_rules(&rules, tuning, threads, (width, height), calls);
}

fn check_rules(
    rules: &[Rule],
    tuning: Tuning,
    threads: usize,
    (width, height): (usize, usize),
    calls: &[u64],
) {
    println!("{width}x{height}, calls of {calls:?}");
    let start = Board::soup(width, height, (width + height) as u64, 0.4).unwrap();
    let run = Run {
        start,
        calls: calls.to_vec(),
        padding: Padding { offset: 1, gap: width % 3, junk: 0x9e37_79b9_7f4a_7c15 },
    };
    for &rule in rules {
        for edges in EDGES {
            check(&Case {
                rule,
                edges,
                tuning,
                threads,
                runs: vec![run.clone()],
                batch: None,
                cellwise: None,
            });
        }
    }
}

fn around(constants: impl IntoIterator<Item = usize>) -> impl Iterator<Item = usize> {
    constants.into_iter().flat_map(|constant| constant - 1..=constant + 1)
}

#[test]
fn random_cases() {
    cases::random(3000, check);
}

#[test]
fn fuzz_seeds() {
    cases::seeds("step", check);
}

#[test]
fn tiny_boards() {
    for width in 0..=3 {
        for height in 0..=3 {
            check_size(Tuning::default(), 1, width, height, &[0, 1, 2, 9]);
            check_size(wavefront_only(), 1, width, height, &[0, 1, 2, 9]);
        }
    }
}

#[test]
fn widths_around_each_word_and_vector() {
    for width in around((1..=17).map(|words| 64 * words)) {
        check_size(wavefront_only(), 1, width, 3, &[1, 1]);
        check_size(stacked(), 1, width, 9, &[width as u64 / 64]);
    }
}

#[test]
fn widths_around_each_woven_group() {
    let tuning = Tuning { weave_from: 1, ..wavefront_only() };
    for width in around([1, 2, 3, 4, 6, 7, 8, 15, 16, 18].map(|vectors| 512 * vectors)) {
        check_size(tuning, 1, width, 3, &[2]);
    }
}

#[test]
fn every_width_up_to_two_of_the_widest_vectors() {
    let tuning = Tuning { weave_from: 1, ..wavefront_only() };
    for width in 1..=1025 {
        check_size(tuning, 1, width, 2, &[1]);
    }
}

#[test]
fn rows_of_two_vectors_in_several_bands_and_slabs() {
    let tuning =
        Tuning { weave_from: 1, rows_per_halo_row: 1, updates_per_thread: 1, ..wavefront_only() };
    for width in [128, 256, 512, 1024] {
        for threads in [1, 2] {
            check_size(tuning, threads, width, 21, &[3]);
        }
    }
}

#[test]
fn heights_around_each_band_and_layer() {
    for height in (1..=35).chain(around([64])) {
        check_size(wavefront_only(), 1, 70, height, &[1, 3]);
        check_size(stacked(), 1, 70, height, &[1, 3]);
        check_size(flat(1), 1, 70, height, &[1, 3]);
        check_size(stacked(), 1, 64 - height % 3, height, &[3]);
        check_size(Tuning::default(), 1, 64 - height % 3, height, &[1, 3, 40]);
    }
}

/// Each back end has its own longest stride, and its own number of words in a full chunk.
#[test]
fn flat_boards_of_each_stride_around_a_full_chunk() {
    for words in 1..=25 {
        check_size(flat(1), 1, 64 * words - words % 2, 17, &[2]);
    }
    for (words, chunk_words) in [(2, 128), (8, 128), (16, 256), (3, 384), (23, 368), (24, 384)] {
        for height in around([chunk_words / words]) {
            check_size(flat(usize::MAX), 1, 64 * words - height % 2, height, &[1]);
        }
    }
}

/// A board can end in any lane of a pair of vectors, and can be lower than the rows that are read ahead.
#[test]
fn flat_boards_of_each_stride_that_end_in_each_lane() {
    let rules = ["B3/S23", "B36/S23", "B02-a3/S12-k4i"].map(|text| text.parse().unwrap());
    for words in 1..=24 {
        for height in 1..=if words < 10 { 16 } else { 8 } {
            // The three widths get gaps of 0, 1 and 2 words between their rows.
            let width = 64 * words - (height + words) % 3;
            check_rules(&rules, flat(1), 1, (width, height), &[1]);
        }
    }
}

#[test]
fn windows_of_a_wider_image_around_the_longest_gap_that_is_stepped_flat() {
    for (width, gap) in
        [25, 100, 500].into_iter().flat_map(|it| [1, 3, 4, 7, 8, 15, 16].map(|gap| (it, gap)))
    {
        let start = Board::soup(width, 19, 0, 0.4).unwrap();
        let padding = Padding { offset: 0, gap, junk: u64::MAX };
        let runs = vec![Run { start, calls: vec![1, 2], padding }];
        let (rule, edges, tuning) = (Rule::CONWAY, EDGES[gap % 2], Tuning::default());
        check(&Case { rule, edges, tuning, threads: 1, runs, batch: None, cellwise: None });
    }
}

#[test]
fn generations_around_each_depth() {
    let tuning = Tuning { rows_per_halo_row: 1, ..wavefront_only() };
    let weave_from = tuning.weave_from as usize;
    for generations in around([weave_from, Tuning::MAX_DEPTH, 2 * Tuning::MAX_DEPTH]) {
        check_size(tuning, 1, 130, Tuning::MAX_DEPTH + 3, &[generations as u64]);
    }
}

#[test]
fn calls_longer_than_a_threaded_board_is_tall() {
    let tuning = Tuning { rows_per_halo_row: 1, updates_per_thread: 1, ..wavefront_only() };
    check_size(tuning, 2, 70, 16, &[Tuning::MAX_DEPTH as u64]);
}

#[test]
fn stretches_of_full_height_with_full_margins() {
    let tuning = Tuning { stack_words: 64, stack_depth: 32, ..stacked() };
    check_size(tuning, 1, 20, 3 * 64, &[32]);
}

#[test]
fn heights_around_a_stacked_stretch() {
    let Tuning { stack_words, stack_depth, .. } = Tuning::default();
    for height in around([stack_words]) {
        check_size(stacked(), 1, 3, height, &[stack_depth as u64 + 1]);
    }
}

#[test]
fn threads_on_slabs_of_every_small_height() {
    for stack_below_width in [0, usize::MAX] {
        let tuning = Tuning {
            stack_below_width,
            stack_words: 1,
            rows_per_halo_row: 1,
            weave_from: 1,
            updates_per_thread: 1,
            ..stacked()
        };
        for height in (15..60).step_by(4) {
            check_size(tuning, 2 + height % 3, 129, height, &[1, 11]);
        }
    }
}

#[test]
fn a_large_board_with_stock_tuning_on_two_threads() {
    let start = Board::soup(4200, 2100, 1, 0.4).unwrap();
    for edges in EDGES {
        let mut stepper = Stepper::new(Rule::CONWAY, edges).with_tuning(Tuning::default(), 2);
        assert_eq!(stepper.threads_for(4200, 2100, 40), 2);
        let (mut together, mut singly) = (start.clone(), start.clone());
        stepper.step(&mut together, 40);
        // The reference is too slow here; the other tests tie single steps to it.
        let mut plain = Stepper::new(Rule::CONWAY, edges);
        (0..40).for_each(|_| plain.step(&mut singly, 1));
        assert_eq!(together, singly);
    }
}

#[test]
fn batches_of_areas_around_each_vector_and_past_the_largest_slice() {
    let rules = [Rule::CONWAY, "B0357/S1358".parse().unwrap(), "B2-a/S12".parse().unwrap()];
    let sizes = around([8, 16, 32, 64]).map(|width| (width, 1, 130));
    let sizes = sizes.chain([(1, 1, 1025), (3, 11, 1025), (128, 64, 350), (129, 64, 5)]);
    for (index, (width, height, count)) in sizes.enumerate() {
        let starts = (0..3).map(|seed| Board::soup(width, height, seed, 0.4).unwrap()).collect();
        let batch = Some(step::batch::Run { starts, count, order: 1, calls: vec![1, 2] });
        let (rule, edges) = (rules[index % 3], EDGES[index % 2]);
        let tuning = Tuning { updates_per_thread: 1, ..Tuning::default() };
        check(&Case { rule, edges, tuning, threads: 3, runs: Vec::new(), batch, cellwise: None });
    }
}

#[test]
fn every_4x4_board() {
    for edges in EDGES {
        let stepper = |backend| {
            Stepper::new(Rule::CONWAY, edges).with_backend(backend).with_tuning(wavefront_only(), 1)
        };
        let mut steppers: Vec<Stepper> = Backend::under_test().map(stepper).collect();
        steppers.push(Stepper::new(Rule::CONWAY, edges));
        let mut grid = vec![vec![0; 4]; 4];
        for cells in 0..1u64 << 16 {
            let start = Board::from_words([0, 4, 8, 12].map(|at| cells >> at), 4, 4, 1).unwrap();
            start.copy_to_rows(&mut grid).unwrap();
            reference::general(&mut grid, Rule::CONWAY, edges);
            let expected = Board::from_rows(&grid).unwrap();
            for stepper in &mut steppers {
                let mut board = start.clone();
                stepper.step(&mut board, 1);
                assert_eq!(board, expected, "{stepper:?} from {start:?}");
            }
        }
    }
}

/// Storage that lends all of its words to be written once, and only `later_len` of them after that.
struct Shrinking {
    words: Vec<u64>,
    len: usize,
    later_len: usize,
}

impl AsRef<[u64]> for Shrinking {
    fn as_ref(&self) -> &[u64] {
        &self.words
    }
}

impl AsMut<[u64]> for Shrinking {
    fn as_mut(&mut self) -> &mut [u64] {
        &mut self.words[..std::mem::replace(&mut self.len, self.later_len)]
    }
}

/// The kernel writes through raw pointers, so it is sound only if it checks the length itself, in
/// every call.
#[test]
fn storage_that_shrinks_causes_a_panic_and_is_not_written_past_its_end() {
    let check = |stepper: &mut Stepper, width: usize, height: usize, lost_words: usize| {
        let stride = width.div_ceil(64);
        let words = vec![0x0123_4567_89ab_cdef; stride * height];
        let (len, later_len) = (words.len(), words.len() - lost_words);
        let storage = Shrinking { words, len, later_len };
        let mut board = Board::from_words(storage, width, height, stride).unwrap();
        stepper.step(&mut board, 1);
        let before = Vec::from_iter((0..height).flat_map(|y| board.row_words(y).to_vec()));
        assert!(catch_unwind(AssertUnwindSafe(|| stepper.step(&mut board, 7))).is_err());
        assert_eq!(board.into_words().words[later_len..], before[later_len..], "{stepper:?}");
    };
    let threaded = Tuning { updates_per_thread: 1, ..wavefront_only() };
    for (tuning, threads) in [(wavefront_only(), 1), (threaded, 2), (flat(1), 1)] {
        for (edges, backend) in Backend::under_test().flat_map(|b| EDGES.map(|edges| (edges, b))) {
            let stepper = Stepper::new(Rule::CONWAY, edges).with_backend(backend);
            let mut stepper = stepper.with_tuning(tuning, threads);
            for (width, height) in [(100, 40), (4096, 17)] {
                check(&mut stepper, width, height, 1);
                check(&mut stepper, width, height, height);
            }
        }
    }
}

#[cfg(unix)]
#[allow(unsafe_code)]
mod guard_pages {
    use super::*;

    /// Lends whole pages of words, with an inaccessible page on either side.
    fn with_guarded_words(pages: usize, work: impl FnOnce(&mut [u64])) {
        // SAFETY: the mapping is private to this function, and only its middle is made
        // accessible and lent out.
        unsafe {
            let page = libc::sysconf(libc::_SC_PAGESIZE) as usize;
            let flags = libc::MAP_PRIVATE | libc::MAP_ANONYMOUS;
            let len = (pages + 2) * page;
            let mapping = libc::mmap(std::ptr::null_mut(), len, libc::PROT_NONE, flags, -1, 0);
            assert_ne!(mapping, libc::MAP_FAILED);
            let middle = mapping.byte_add(page);
            assert_eq!(libc::mprotect(middle, pages * page, libc::PROT_READ | libc::PROT_WRITE), 0);
            work(std::slice::from_raw_parts_mut(middle.cast(), pages * page / 8));
            assert_eq!(libc::munmap(mapping, len), 0);
        }
    }

    #[test]
    fn a_borrowed_board_is_not_read_past_either_end() {
        with_guarded_words(2, |words| {
            for width in around((1..=24).chain([64, 65]).map(|words| 64 * words)) {
                let (height, stride) = (9, width.div_ceil(64));
                let start = Board::soup(width, height, 0, 0.4).unwrap();
                for offset in [0, words.len() - height * stride] {
                    for (edges, generations) in
                        [(Edges::Dead, 1), (Edges::Torus, 1), (Edges::Torus, 9)]
                    {
                        let mut expected = start.clone();
                        Stepper::new(Rule::CONWAY, edges).step(&mut expected, generations);
                        for backend in Backend::under_test() {
                            for tuning in [flat(1), stacked(), wavefront_only()] {
                                let words = &mut words[offset..][..height * stride];
                                let mut board =
                                    Board::from_words(words, width, height, stride).unwrap();
                                board.paste(&start, 0, 0);
                                let stepper =
                                    Stepper::new(Rule::CONWAY, edges).with_backend(backend);
                                stepper.with_tuning(tuning, 1).step(&mut board, generations);
                                assert_eq!(board, expected, "{backend:?}, {edges:?}");
                            }
                        }
                    }
                }
            }
        });
    }

    #[test]
    fn counting_and_pasting_do_not_read_past_either_end() {
        with_guarded_words(1, |words| {
            for width in around((1..=18).map(|words| 64 * words)) {
                let (soup, stride) = (Board::soup(width, 3, 0, 0.5).unwrap(), width.div_ceil(64));
                for offset in [0, words.len() - 3 * stride] {
                    let words = &mut words[offset..][..3 * stride];
                    let mut board = Board::from_words(words, width, 3, stride).unwrap();
                    for backend in Backend::under_test() {
                        backend.as_best(|| {
                            board.paste(&soup, 0, 0);
                            assert_eq!(board.count_differences(&soup), 0);
                            for x in [-5, 5] {
                                assert_eq!(
                                    board.window(x, 0, width, 3),
                                    soup.window(x, 0, width, 3)
                                );
                            }
                        });
                    }
                }
            }
        });
    }
}
