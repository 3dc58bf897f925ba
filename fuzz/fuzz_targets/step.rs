#![no_main]

#[path = "../../tests/checks/step.rs"]
mod step;

libfuzzer_sys::fuzz_target!(|case: step::Case| step::check(&case));
