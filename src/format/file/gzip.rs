//! Reading a pattern that may be gzipped, and writing one that is.

use std::cell::Cell;
use std::io::{self, BufRead, BufReader, Read, Write};

use flate2::Compression;
use flate2::bufread::GzDecoder;
use flate2::write::GzEncoder;

use crate::format::common::memory::past_limit;
use crate::format::common::{Error, Format};
use crate::format::reader::Reader;

const MAGIC: [u8; 2] = [0x1f, 0x8b];

/// Compresses whatever `fill` writes into `output`. Needs the feature `gzip`.
///
/// # Errors
/// If `fill` or `output` fails.
///
/// ```
/// use lifebits::{World, format::Format, world::gzipped};
///
/// let (world, mut file) = (World::soup(64, 64, 0, 0.5)?, Vec::new());
/// gzipped(&mut file, |output| world.write(Format::Rle, output))?;
/// assert_eq!(World::read(&file[..])?, world);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn gzipped<E: From<io::Error>>(
    output: impl Write,
    fill: impl FnOnce(&mut dyn Write) -> Result<(), E>,
) -> Result<(), E> {
    let mut encoder = GzEncoder::new(output, Compression::new(3));
    fill(&mut encoder)?;
    Ok(encoder.finish()?.flush()?)
}

/// Hands `take` a reader of `input`, or of what `input` expands to if it is gzip.
pub fn read<T>(
    mut input: impl Read,
    memory_limit: usize,
    take: impl FnOnce(Reader) -> Result<T, Error>,
) -> Result<T, Error> {
    let mut start = Vec::new();
    input.by_ref().take(MAGIC.len() as u64).read_to_end(&mut start)?;
    let input = start.as_slice().chain(input);
    if start != MAGIC {
        return take(Reader::new(input)?);
    }

    // Until the format is known, the file gets what RLE does.
    let least = most_bytes_of_cells(Format::Rle, memory_limit as u64);
    let room = Cell::new(Some(least.saturating_add(HEADER_BYTES)));
    let mut expanded =
        Expanded { member: Some(GzDecoder::new(BufReader::new(input))), room: &room };
    let taken = Reader::new(&mut expanded).and_then(|reader| {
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

/// The members of a gzip stream, decompressed one after another.
struct Expanded<'a, R> {
    /// `None` once the stream is over.
    member: Option<GzDecoder<R>>,
    /// How many more bytes may come, or `None` once too many have.
    room: &'a Cell<Option<u64>>,
}

impl<R: BufRead> Read for Expanded<'_, R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        while let Some(member) = self.member.as_mut().filter(|_| !buffer.is_empty()) {
            let count = member.read(buffer).map_err(name_damage)?;
            if count != 0 {
                self.room.set(self.room.get().and_then(|room| room.checked_sub(count as u64)));
                return self.room.get().map(|_| count).ok_or(io::ErrorKind::FileTooLarge.into());
            }
            let has_more = skip_zeros(member.get_mut())?;
            let rest = self.member.take().filter(|_| has_more).map(GzDecoder::into_inner);
            self.member = rest.map(GzDecoder::new);
        }
        Ok(0)
    }
}

fn name_damage(error: io::Error) -> io::Error {
    match error.kind() {
        kind @ (io::ErrorKind::InvalidInput
        | io::ErrorKind::InvalidData
        | io::ErrorKind::UnexpectedEof) => {
            io::Error::new(kind, format!("the gzip data is damaged or cut short ({error})"))
        }
        _ => error,
    }
}

/// Skips the zero bytes with which tapes and archives pad a member, as `gzip` does, and returns
/// whether anything follows them.
fn skip_zeros(input: &mut impl BufRead) -> io::Result<bool> {
    loop {
        let bytes = input.fill_buf()?;
        match bytes.iter().take_while(|&&byte| byte == 0).count() {
            0 => return Ok(!bytes.is_empty()),
            zeros => input.consume(zeros),
        }
    }
}
