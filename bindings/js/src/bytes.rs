//! Bytes in the module's memory, which JavaScript reads and writes in place.

use wasm_bindgen::prelude::*;

/// A buffer for which a lack of memory is an error.
#[wasm_bindgen]
pub struct Bytes(pub(crate) Vec<u8>);

#[wasm_bindgen]
impl Bytes {
    #[wasm_bindgen(constructor)]
    pub fn zeros(length: usize) -> Result<Bytes, JsError> {
        let mut bytes = Bytes::with_room(length)?;
        bytes.0.resize(length, 0);
        Ok(bytes)
    }

    pub fn address(&mut self) -> *mut u8 {
        self.0.as_mut_ptr()
    }

    pub fn length(&self) -> usize {
        self.0.len()
    }
}

/// The encoding that a byte-order mark names. The host decodes, since it has the tables anyway.
#[wasm_bindgen]
pub fn marked_encoding(start: &[u8]) -> Option<String> {
    encoding_rs::Encoding::for_bom(start).map(|(encoding, _)| encoding.name().into())
}

impl Bytes {
    pub fn with_room(length: usize) -> Result<Bytes, JsError> {
        let mut bytes = Vec::new();
        let refusal = |_| JsError::new(&format!("out of memory: cannot allocate {length} bytes"));
        bytes.try_reserve_exact(length).map_err(refusal)?;
        Ok(Bytes(bytes))
    }
}
