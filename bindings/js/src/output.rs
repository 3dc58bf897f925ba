//! A file that goes to JavaScript piece by piece.

use std::io::{self, Write};

use wasm_bindgen::prelude::*;

#[wasm_bindgen]
extern "C" {
    pub type Output;

    /// Copies a piece, and says whether the file is still wanted. It never throws.
    #[wasm_bindgen(method, structural)]
    fn take(this: &Output, piece: &[u8]) -> bool;
}

impl Write for Output {
    fn write(&mut self, piece: &[u8]) -> io::Result<usize> {
        if self.take(piece) { Ok(piece.len()) } else { Err(io::ErrorKind::BrokenPipe.into()) }
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
