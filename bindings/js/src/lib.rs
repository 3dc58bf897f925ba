//! The WebAssembly side of the npm package. The TypeScript in `ts/` is its only caller, and checks
//! the range of every number first, since wasm-bindgen would wrap a bad one silently.
//!
//! A panic or a failed allocation would leave an object borrowed for good. So no long string or
//! slice is an argument or a result: wasm-bindgen aborts when it cannot allocate for one. They
//! travel in [`Bytes`](bytes::Bytes).

mod bytes;
mod cells;
mod options;
mod output;
mod world;

#[cfg(all(target_arch = "wasm32", not(target_feature = "simd128")))]
compile_error!("RUSTFLAGS hides .cargo/config.toml: unset it, or add `-C target-feature=+simd128`");
