//! Stands in for the crate `crc32fast`, whose tables would add 16 KB to the download.

use std::sync::LazyLock;

/// The CRC-32 of gzip.
#[derive(Clone, Debug, Default)]
pub struct Hasher {
    sum: u32,
    length: u64,
}

/// What each byte leaves when it is divided by the polynomial.
static REMAINDERS: LazyLock<[u32; 256]> = LazyLock::new(|| {
    let halved = |it: u32, _| (it >> 1) ^ ((it & 1) * 0xedb8_8320);
    std::array::from_fn(|byte| (0..8).fold(byte as u32, halved))
});

fn shifted(remainder: u32) -> u32 {
    (remainder >> 8) ^ REMAINDERS[usize::from(remainder as u8)]
}

impl Hasher {
    pub fn new() -> Hasher {
        Hasher::default()
    }

    pub fn reset(&mut self) {
        *self = Hasher::new();
    }

    pub fn update(&mut self, bytes: &[u8]) {
        self.sum = !bytes.iter().fold(!self.sum, |it, &byte| shifted(it ^ u32::from(byte)));
        self.length += bytes.len() as u64;
    }

    /// Carries on as if it had been given the bytes that `next` was.
    pub fn combine(&mut self, next: &Hasher) {
        self.sum = (0..next.length).fold(self.sum, |it, _| shifted(it)) ^ next.sum;
        self.length += next.length;
    }

    pub fn finalize(self) -> u32 {
        self.sum
    }
}
