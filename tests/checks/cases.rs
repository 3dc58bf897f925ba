//! Feeds a fuzz target's check from `cargo test`.

use std::fmt::Debug;

use arbitrary::{Arbitrary, Unstructured};
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed, TestRunner};

/// Runs the check on `count` seeded random inputs, and shrinks one that fails.
pub fn random<Case: for<'a> Arbitrary<'a> + Debug>(count: u32, check: fn(&Case)) {
    let config = Config {
        cases: count,
        rng_seed: RngSeed::Fixed(289),
        failure_persistence: None,
        max_shrink_iters: 100,
        ..Config::default()
    };
    let cases = prop::collection::vec(any::<u8>(), 256).prop_map(|bytes| decode(&bytes));
    let outcome = TestRunner::new(config).run(&cases, |case| {
        check(&case);
        Ok(())
    });
    outcome.unwrap_or_else(|failure| panic!("{failure}"));
}

/// Runs the check on each of the target's seeds, which include every input that ever failed.
pub fn seeds<Case: for<'a> Arbitrary<'a>>(target: &str, check: fn(&Case)) {
    let folder = format!("{}/fuzz/seeds/{target}", env!("CARGO_MANIFEST_DIR"));
    let paths =
        Vec::from_iter(std::fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()));
    assert!(!paths.is_empty());
    for path in paths {
        println!("{}", path.display());
        check(&decode(&std::fs::read(path).unwrap()));
    }
}

fn decode<Case: for<'a> Arbitrary<'a>>(bytes: &[u8]) -> Case {
    Case::arbitrary_take_rest(Unstructured::new(bytes)).unwrap()
}
