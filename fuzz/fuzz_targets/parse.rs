//! Feeds any bytes to the pattern readers, and what they read to the writers.

#![no_main]

#[path = "../../tests/checks/parse.rs"]
mod parse;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| parse::check(bytes));
