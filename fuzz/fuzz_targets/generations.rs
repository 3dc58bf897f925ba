#![no_main]

#[path = "../../tests/checks/generations.rs"]
mod generations;

use lifebits_fuzz::{Decoded, choices};

libfuzzer_sys::fuzz_target!(|case: Decoded<generations::Case>| generations::check(&case.0));
