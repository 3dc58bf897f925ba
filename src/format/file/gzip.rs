//! Reading a pattern that may be gzipped.

use std::cell::Cell;
use std::io::{self, Read};

use flate2::read::MultiGzDecoder;

use crate::format::common::memory::past_limit;
use crate::format::common::{Error, Format};
use crate::format::reader::Reader;
use crate::rule::states::StateRule;

const MAGIC: [u8; 2] = [0x1f, 0x8b];

/// Hands `take` a reader of `input` under any chosen rule, or of what `input` expands to if it is gzip.
pub fn read<T>(
    mut input: impl Read,
    rule: Option<StateRule>,
    memory_limit: usize,
    take: impl FnOnce(Reader) -> Result<T, Error>,
) -> Result<T, Error> {
    let mut start = Vec::new();
    input.by_ref().take(MAGIC.len() as u64).read_to_end(&mut start)?;
    let input = start.as_slice().chain(input);
    if start != MAGIC {
        return take(Reader::under(input, rule)?);
    }

    // Until the format is known, the file gets what RLE does.
    let least = most_bytes_of_cells(Format::Rle, memory_limit as u64);
    let room = Cell::new(Some(least.saturating_add(HEADER_BYTES)));
    let mut expanded = Expanded { decoder: MultiGzDecoder::new(input), room: &room };
    let taken = Reader::under(&mut expanded, rule).and_then(|reader| {
        let more = most_bytes_of_cells(reader.format(), memory_limit as u64).saturating_sub(least);
        room.set(room.get().map(|room| room.saturating_add(more)));
        take(reader)
    });
    // The checksum is at the very end, and RLE is over at its `!`.
    let checked =
        taken.and_then(|taken| Ok(io::copy(&mut expanded, &mut io::sink()).map(|_| taken)?));
    if room.get().is_none() {
        return Err(past_limit("the gzip data expands so far that it", memory_limit));
    }
    checked
}

/// What any file may spend on its header and comments, however low the memory limit.
const HEADER_BYTES: u64 = 256 << 10;

/// The most that lifebits writes for cells within the memory limit. A stream that expands further
/// is a gzip bomb: it would take no more memory, but a thousand times its size in time.
fn most_bytes_of_cells(format: Format, memory_limit: u64) -> u64 {
    let cells = memory_limit.saturating_mul(8);
    match format {
        // A character for each cell, and the line ends.
        Format::Rle | Format::Macrocell => cells.saturating_add(memory_limit),
        // Two numbers of 64 bits for each cell.
        Format::Life106 => cells.saturating_mul(42),
        // The others spell out the space between a plane's cells too, up to the writer's limit.
        _ => memory_limit.max(1 << 30),
    }
}

/// What a gzip stream expands to, up to a limit that may yet rise.
struct Expanded<'a, R> {
    decoder: MultiGzDecoder<R>,
    /// How many more bytes may come, or `None` once too many have.
    room: &'a Cell<Option<u64>>,
}

impl<R: Read> Read for Expanded<'_, R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = self.decoder.read(buffer).map_err(name_damage)?;
        self.room.set(self.room.get().and_then(|room| room.checked_sub(count as u64)));
        self.room.get().map(|_| count).ok_or(io::ErrorKind::FileTooLarge.into())
    }
}

fn name_damage(error: io::Error) -> io::Error {
    match error.kind() {
        kind @ (io::ErrorKind::InvalidInput
        | io::ErrorKind::InvalidData
        | io::ErrorKind::UnexpectedEof) => {
            io::Error::new(kind, format!("the gzip data is damaged, padded or cut short ({error})"))
        }
        _ => error,
    }
}
