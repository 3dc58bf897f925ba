#![no_main]

#[path = "../../tests/checks/plane.rs"]
mod plane;

libfuzzer_sys::fuzz_target!(|case: plane::Case| plane::check(&case));
