//! Masks, chance and the other calls around a step, where the random cases of `step` do not reach.

use lifebits::bitvec::index::{BitIdx, BitPos};
use lifebits::bitvec::mem::{BitRegister, bits_of};
use lifebits::bitvec::prelude::*;
use lifebits::rand::rngs::Xoshiro256PlusPlus;
use lifebits::rand::{Rng, SeedableRng};
use lifebits::{Backend, Batch, Blend, Board, Edges, Error, Rule, Stepper};

use crate::checks::step::{Padding, cellwise};

fn rng(seed: u64) -> Xoshiro256PlusPlus {
    Xoshiro256PlusPlus::seed_from_u64(seed)
}

/// Under this rule, a cell that is updated always changes.
fn inverting(edges: Edges) -> Stepper {
    Stepper::new("B012345678/S".parse().unwrap(), edges)
}

#[test]
fn boards_of_each_stride_and_of_more_than_one_stream_of_bits() {
    let strides = (1..=34).map(|words| (64 * words - words % 2, 5 + 260 / words));
    let sizes = strides.chain([(65_535, 1), (65_536, 2), (65_600, 2), (100, 700)]);
    for (index, (width, height)) in sizes.enumerate() {
        for seed in if width * height > 60_000 { 0..2 } else { index as u64..index as u64 + 1 } {
            let [board, other] = [0, 1].map(|seed| Board::soup(width, height, seed, 0.5).unwrap());
            let run = cellwise::Run {
                board,
                other,
                paddings: [Padding { offset: 1, gap: index % 3, junk: !289 }; 2],
                corner: (index as isize % 5 - 2, 0),
                blend: Blend::Xor,
                first_bit: index,
                alpha: 0.9,
                seed,
                generations: 1,
            };
            run.check(&Stepper::default());
        }
    }
}

#[test]
fn one_cell_anywhere_makes_a_board_differ_from_an_empty_one() {
    let empty = Board::new(70, 700).unwrap();
    for y in 0..700 {
        let mut board = empty.clone();
        board.toggle(y % 70, y);
        assert!(!board.is_empty() && board != empty, "row {y}");
    }
}

#[test]
fn operators_blend_any_two_storages() {
    let other = Board::from_words([0b1010], 4, 1, 1).unwrap();
    let [mut and, mut or, mut xor] = [(); 3].map(|()| "..OO".parse::<Board>().unwrap());
    and &= &other;
    or |= &other;
    xor ^= &other;
    assert_eq!([and, or, xor].map(|it| it.to_string()), ["...O\n", ".OOO\n", ".OO.\n"]);
}

#[test]
#[should_panic = "a 3x2 board cannot go with one of 2x3"]
fn an_operator_panics_for_another_size() {
    let mut board = Board::new(2, 3).unwrap();
    board ^= &Board::new(3, 2).unwrap();
}

#[test]
fn a_bit_order_that_the_caller_defines_is_followed() {
    struct Rotated;

    // SAFETY: a rotation gives each index a position of its own.
    #[allow(unsafe_code)]
    unsafe impl BitOrder for Rotated {
        fn at<R: BitRegister>(index: BitIdx<R>) -> BitPos<R> {
            BitPos::new((index.into_inner() + 3) % bits_of::<R>() as u8).unwrap()
        }
    }

    let board = Board::soup(77, 5, 0, 0.5).unwrap();
    let mut bits = BitVec::<u16, Rotated>::repeat(true, 3 + 77 * 5);
    board.copy_to_bits(&mut bits[3..]).unwrap();
    assert!(bits[..3].iter().all(|bit| *bit));
    assert_eq!(Board::from_fn(77, 5, |x, y| bits[3 + y * 77 + x]).unwrap(), board);
    assert_eq!(Board::from_bits(&bits[3..], 77, 5).unwrap(), board);
}

#[test]
fn rle_keeps_the_size_and_the_place_of_the_cells() {
    for (width, height) in [(0, 0), (0, 3), (3, 0), (1, 1), (64, 5), (200, 70)] {
        for density in [0.0, 0.01, 0.5, 1.0] {
            let board = Board::soup(width, height, 0, density).unwrap();
            assert_eq!(Board::from_rle(&board.to_rle()).unwrap(), board);
        }
    }
}

#[test]
fn a_new_rule_takes_effect_even_where_the_stepper_skips() {
    for skips in [false, true] {
        let mut stepper = Stepper::default().with_skipping(skips);
        for rule in ["B3/S23", "B36/S23", "B2-a/S12", "B3/S23"].map(|it| it.parse().unwrap()) {
            let [mut board, mut expected] = [(); 2].map(|()| Board::soup(300, 99, 0, 0.4).unwrap());
            stepper.set_rule(rule);
            stepper.step(&mut board, 70);
            Stepper::new(rule, Edges::Dead).step(&mut expected, 70);
            assert_eq!(board, expected, "{rule}");
        }
    }
}

#[test]
fn a_large_board_steps_by_slabs_as_it_does_whole() {
    let whole = lifebits::Tuning { stack_words: 1 << 30, ..Default::default() };
    for (edges, width, height) in [(Edges::Dead, 3000, 1001), (Edges::Torus, 130, 9001)] {
        let [soup, mask] = [0, 1].map(|seed| Board::soup(width, height, seed, 0.5).unwrap());
        let stepper = Stepper::new("B03/S23".parse().unwrap(), edges);
        let boards = [stepper.clone().with_tuning(whole, 1), stepper].map(|mut stepper| {
            let mut board = soup.clone();
            stepper.step_where(&mut board, &mask, 2).unwrap();
            stepper.step(&mut board, 1);
            stepper.step_by_chance(&mut board, 0.9, &mut rng(0), 2).unwrap();
            board
        });
        assert!(boards[0] == boards[1] && boards[0] != soup);
    }
}

#[test]
fn a_bad_mask_or_alpha_changes_nothing() {
    let (soup, mut stepper) = (Board::soup(5, 4, 0, 0.5).unwrap(), Stepper::default());
    let (mut board, mut generator) = (soup.clone(), rng(0));
    let error = stepper.step_where(&mut board, &Board::new(4, 5).unwrap(), 1).unwrap_err();
    assert_eq!(error.to_string(), "a 4x5 board cannot go with one of 5x4");
    for alpha in [-0.1, 1.1, f64::NAN] {
        let error = stepper.step_by_chance(&mut board, alpha, &mut generator, 1).unwrap_err();
        assert_eq!(error.kind(), lifebits::ErrorKind::BadArgument);
        assert_eq!(error.to_string(), "alpha is a probability, so it must be between 0 and 1");
    }
    let mut on_sphere = Stepper::new(Rule::CONWAY, Edges::Sphere);
    let result = on_sphere.step_by_chance(&mut board, 0.5, &mut generator, 1);
    assert!(matches!(result, Err(Error::Edges(_))));
    assert!(board == soup && generator == rng(0));
}

#[test]
fn cells_are_updated_independently_and_with_the_probability_alpha() {
    for alpha in [0.001, 0.3, 0.5, 0.911] {
        let mut generator = rng(1);
        let [first, second] = [(); 2].map(|()| {
            let mut board = Board::new(1000, 1000).unwrap();
            inverting(Edges::Dead).step_by_chance(&mut board, alpha, &mut generator, 1).unwrap();
            board
        });
        let assert_share = |board: &Board, share: f64| {
            let (expected, deviation) = (1e6 * share, (1e6 * share * (1.0 - share)).sqrt());
            assert!(
                (board.population() as f64 - expected).abs() < 6.0 * deviation + 2.0,
                "{alpha}"
            );
        };
        assert_share(&first, alpha);
        for (other, x, y) in [(&second, 0, 0), (&first, 1, 0), (&first, 64, 0), (&first, 0, 1)] {
            let mut both = first.clone();
            both.paste_wrapped(other, x, y, Blend::And);
            assert_share(&both, alpha * alpha);
        }
    }
}

#[test]
fn chance_does_not_depend_on_the_threads_or_the_split_into_calls() {
    let [mut whole, mut split] = [(); 2].map(|()| Board::soup(300, 200, 0, 0.4).unwrap());
    let (mut stepper, mut generator) = (Stepper::default(), rng(2));
    stepper.step_by_chance(&mut whole, 0.7, &mut rng(2), 9).unwrap();
    let tuning = lifebits::Tuning { updates_per_thread: 1, ..Default::default() };
    let mut stepper = stepper.with_skipping(true).with_tuning(tuning, 3);
    for generations in [1, 0, 5, 3] {
        let generator: &mut dyn Rng = &mut generator;
        stepper.step_by_chance(&mut split, 0.7, generator, generations).unwrap();
    }
    assert_eq!(split, whole);
}

#[test]
fn each_board_of_a_batch_steps_as_it_would_alone() {
    let klein = "klein".parse().unwrap();
    for (count, side, edges) in [(600, 9, Edges::Torus), (513, 6, klein), (3, 100, Edges::Dead)] {
        let start = Batch::soups(count, side, side, 0, 0.4).unwrap();
        for masks in [1, count].map(|count| Batch::soups(count, side, side, 5, 0.7).unwrap()) {
            let mut results = Backend::under_test().map(|backend| {
                let (mut batch, mut picks) =
                    (start.clone(), Batch::new(count, side, side).unwrap());
                for (batch, stepper) in [
                    (&mut batch, Stepper::new(Rule::CONWAY, edges)),
                    (&mut picks, inverting(edges)),
                ] {
                    let (mut stepper, mut generator) = (stepper.with_backend(backend), rng(3));
                    let chance = Some((0.5, &mut generator as _));
                    let stepped =
                        stepper.step_batch_partly_while(batch, Some(&masks), chance, 1, |_| true);
                    stepped.unwrap();
                }
                (batch, picks)
            });
            let (batch, picks) = results.next().unwrap();
            assert!(results.all(|other| other.0 == batch && other.1 == picks));
            let share = picks.populations().unwrap().iter().sum::<u64>() as f64
                / (masks.populations().unwrap().iter().cycle().take(count)).sum::<u64>() as f64;
            assert!((0.48..0.52).contains(&share) && picks.board(0) != picks.board(1), "{share}");

            let (mut masked, mut stepper) = (start.clone(), Stepper::new(Rule::CONWAY, edges));
            stepper.step_batch_partly_while(&mut masked, Some(&masks), None, 3, |_| true).unwrap();
            for index in 0..count {
                let (mask, picked) = (masks.board(index % masks.len()), picks.board(index));
                let (mut mask, picked) = (mask.unwrap(), picked.unwrap());
                for (batch, mask, generations) in [(&masked, &mask, 3), (&batch, &picked, 1)] {
                    let mut alone = start.board(index).unwrap();
                    stepper.step_where(&mut alone, mask, generations).unwrap();
                    assert_eq!(batch.board(index).unwrap(), alone);
                }
                mask &= &picked;
                assert_eq!(mask, picked);
            }
        }
    }
}

#[test]
fn a_batch_that_is_stopped_holds_a_whole_generation() {
    let (start, mut stepper) = (Batch::soups(2000, 25, 25, 0, 0.4).unwrap(), Stepper::default());
    let (mut stopped, mut whole, mut done) = (start.clone(), start, 0);
    let stop = |generations| {
        done = generations;
        false
    };
    let result =
        stepper.step_batch_partly_while(&mut stopped, None, Some((0.5, &mut rng(0))), !0, stop);
    assert_eq!(result, Err(Error::Interrupted));
    let chance = Some((0.5, &mut rng(0) as _));
    stepper.step_batch_partly_while(&mut whole, None, chance, done, |_| true).unwrap();
    assert!(done > 0 && stopped == whole);

    let masks = Batch::new(2, 25, 25).unwrap();
    let result = stepper.step_batch_partly_while(&mut whole, Some(&masks), None, 1, |_| true);
    assert!(matches!(result, Err(Error::WrongBoardCount { found: 2, .. })));
}
