//! The module that `wasm.mjs` runs.

use lifebits::Backend;

#[link(wasm_import_module = "host")]
unsafe extern "C" {
    fn print_error(text: *const u8, len: usize);
}

/// Gives the number of cases that passed, or traps at the first that fails.
#[unsafe(no_mangle)]
extern "C" fn check() -> usize {
    std::panic::set_hook(Box::new(|panic| {
        let text = panic.to_string();
        // SAFETY: the host only reads these bytes, during the call.
        unsafe { print_error(text.as_ptr(), text.len()) }
    }));
    assert_eq!(Backend::best().name(), "simd128");
    crate::check(1000)
}
