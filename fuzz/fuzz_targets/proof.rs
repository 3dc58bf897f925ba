#![no_main]

#[path = "../../tests/checks/proof.rs"]
mod proof;

use lifebits_fuzz::{Decoded, choices};

libfuzzer_sys::fuzz_target!(|case: Decoded<proof::Case>| proof::check(&case.0));
