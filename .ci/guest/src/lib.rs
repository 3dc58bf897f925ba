//! The checks against the reference, for machines that cannot run `cargo test`.

#[path = "../../../tests/checks/choices.rs"]
mod choices;
#[path = "../../../tests/checks/plane.rs"]
mod plane;
#[path = "../../../tests/checks/step.rs"]
mod step;
#[cfg(target_arch = "wasm32")]
mod wasm;

use choices::Choose;
use lifebits::{Backend, Board, Edges, Rule, Tuning};

/// Checks some chosen boards, and `random` seeded cases each of the stepper and the plane. Gives
/// the number of cases.
///
/// # Panics
/// If a back end differs from the reference.
pub fn check(random: u32) -> usize {
    let steps = chosen_cases().chain(random_cases(random)).map(|case| step::check(&case));
    let planes = random_cases(random)
        .map(|case| plane::check(&plane::Case { backends: vec![Backend::best()], ..case }));
    steps.chain(planes).fold(0, |passed, ()| passed + 1)
}

/// Reaches each path of the widest vectors, whatever the random cases do.
fn chosen_cases() -> impl Iterator<Item = step::Case> {
    let plain =
        Tuning { flat_below: Some(0), stack_below_width: 0, weave_from: 2, ..Tuning::default() };
    let stacking = Tuning { stack_below_width: usize::MAX, stack_from: Some(1), ..plain };
    let ragged_tails = (1..=17).map(move |words| (plain, 64 * words - words % 3, 3));
    let woven_groups = [2 * 512, 4 * 512 + 1, 8 * 512, 15 * 512 + 200].map(|wide| (plain, wide, 3));
    let stacked = [(1, 8), (25, 25), (64, 17), (130, 35)].map(|(x, y)| (stacking, x, y));
    let flattening = Tuning { flat_below: Some(u64::MAX), ..plain };
    let flat = [(1, 1), (25, 25), (64, 64), (130, 9), (320, 12), (640, 11), (1100, 10)];
    let flat = flat.map(|(x, y)| (flattening, x, y));

    ragged_tails.chain(woven_groups).chain(stacked).chain(flat).flat_map(
        |(tuning, width, height)| {
            let start = Board::soup(width, height, width as u64, 0.4).unwrap();
            let count = if width < 64 { 130 } else { 2 };
            let starts = vec![start.clone(), Board::new(width, height).unwrap()];
            let batch = step::batch::Run { starts, count, order: 0, calls: vec![1] };
            let batch = (tuning.stack_below_width == usize::MAX).then_some(batch);
            let padding = step::Padding { offset: 1, gap: width % 3, junk: !289 };
            let run = step::Run { start, calls: vec![1, 2], padding };
            ["B3/S23", "B0357/S1358", "B02-a3/S12-k4i"]
                .map(|text| text.parse::<Rule>().unwrap())
                .into_iter()
                .flat_map(|rule| [(rule, Edges::Dead), (rule, Edges::Torus)])
                .map(move |(rule, edges)| step::Case {
                    rule,
                    edges,
                    tuning,
                    threads: 1,
                    runs: vec![run.clone()],
                    batch: batch.clone(),
                    cellwise: None,
                })
        },
    )
}

fn random_cases<Case: Choose>(count: u32) -> impl Iterator<Item = Case> {
    (0..count).map(|seed| Case::decode(&seed.to_be_bytes()))
}
