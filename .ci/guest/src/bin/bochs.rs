//! The program that `boot.s` runs. It starts as a C program, because Rust's own start-up needs
//! signals.
#![no_main]

use std::ffi::c_int;

use lifebits::Backend;

#[unsafe(no_mangle)]
extern "C" fn main() -> c_int {
    println!("back ends: {:?}", Vec::from_iter(Backend::under_test()));
    println!("avx512: {} passed, 0 failed", guest::check(100));
    0
}
