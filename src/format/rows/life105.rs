//! Life 1.05: blocks of plaintext rows, each at its own position.
//!
//! ```text
//! #Life 1.05
//! #R 23/3
//! #P -1 -1
//! .*
//! ..*
//! ***
//! ```

use super::plaintext::Picture;
use crate::format::common::error::Result;
use crate::format::common::formats::Format;
use crate::format::read::input::Input;
use crate::format::read::metadata::Metadata;
use crate::format::read::packer::Packer;
use crate::format::read::sink::Sink;

pub fn read(input: &mut Input, metadata: &mut Metadata, sink: &mut dyn Sink) -> Result<()> {
    let (mut packer, mut picture) = (Packer::new(sink, (0, 0)), Picture::default());
    while metadata.skip_hash_lines(input, Format::Life105)?.is_some() {
        if let Some(origin) = metadata.next_block.take() {
            packer.move_to(origin)?;
        }
        picture.read_row(input, &mut packer)?;
        input.skip_line()?;
    }
    picture.check()
}
