//! What a saved game holds, for the feature `serde`: a board, its rule and its edges.
//!
//! These forms are stored, so they never change. `tests/release/` has an example.

use alloc::string::String;

use base64::Engine;
use base64::display::Base64Display;
use base64::prelude::BASE64_STANDARD;
use bitvec::prelude::{BitSlice, Msb0};
use serde::{Deserialize, Deserializer, Serialize, Serializer, de, ser};

use super::Board;
use crate::geometry::Edges;
use crate::memory::zeros;
use crate::rule::Rule;

#[derive(Serialize, Deserialize)]
#[serde(rename = "Board", deny_unknown_fields, expecting = "a board's width, height and cells")]
struct StoredBoard<Text> {
    width: usize,
    height: usize,
    cells: Text,
}

/// A struct of `width`, `height` and `cells`. The cells are a bit each, row after row without padding
/// and from each byte's top bit down, in base64.
impl<S: AsRef<[u64]>> Serialize for Board<S> {
    fn serialize<T: Serializer>(&self, serializer: T) -> Result<T::Ok, T::Error> {
        let bits = self.to_bitvec::<u8, Msb0>().map_err(ser::Error::custom)?;
        let cells = Base64Display::new(bits.as_raw_slice(), &BASE64_STANDARD);
        let (width, height) = self.size();
        StoredBoard { width, height, cells: format_args!("{cells}") }.serialize(serializer)
    }
}

/// The cells must fit the size exactly, so a short input cannot ask for a large board.
impl<'de> Deserialize<'de> for Board {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Board, D::Error> {
        let StoredBoard::<String> { width, height, cells } =
            Deserialize::deserialize(deserializer)?;
        let mut bytes =
            zeros(base64::decoded_len_estimate(cells.len())).map_err(de::Error::custom)?;
        let found = BASE64_STANDARD.decode_slice(cells, &mut bytes).map_err(|cause| {
            de::Error::custom(format_args!("a board's cells are not base64: {cause}"))
        })?;
        let area = width.checked_mul(height).filter(|area| area.div_ceil(8) == found);
        match area.zip(BitSlice::<u8, Msb0>::try_from_slice(&bytes[..found]).ok()) {
            Some((area, bits)) if bits[area..].not_any() => {
                Board::from_bits(&bits[..area], width, height).map_err(de::Error::custom)
            }
            _ => Err(de::Error::custom(format_args!(
                "{found} bytes of cells do not fit a {width}x{height} board"
            ))),
        }
    }
}

macro_rules! as_text {
    ($($name:ident),+) => {$(
        /// The text that it prints as.
        impl Serialize for $name {
            fn serialize<T: Serializer>(&self, serializer: T) -> Result<T::Ok, T::Error> {
                serializer.collect_str(self)
            }
        }

        /// Any text that it parses from.
        impl<'de> Deserialize<'de> for $name {
            fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<$name, D::Error> {
                String::deserialize(deserializer)?.parse().map_err(de::Error::custom)
            }
        }
    )+};
}

as_text!(Rule, Edges);
