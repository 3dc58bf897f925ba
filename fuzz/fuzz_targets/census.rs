#![no_main]

#[path = "../../tests/checks/census.rs"]
mod census;

use lifebits_fuzz::{Decoded, choices};

libfuzzer_sys::fuzz_target!(|case: Decoded<census::Case>| census::check(&case.0));
