//! A viewport's rows as PNG and as GIF. Neither holds more of a picture than its compressed form.

use std::borrow::Cow;
use std::io::{self, BufWriter, Write};

use super::shade::colour;
use super::viewport::Viewport;
use crate::format::Error;
use crate::world::file::Memory;
use crate::world::state::World;

const BITS_PER_PIXEL: u8 = 8;
const CHUNK_BYTES: usize = 64 << 10;

fn palette() -> Vec<u8> {
    (0..=u8::MAX).flat_map(colour).collect()
}

/// The encoder disguises some failures of `output` and drops others, so the caller must watch that.
pub fn write_png(world: &World, viewport: &Viewport, output: &mut dyn Write) -> Result<(), Error> {
    let mut encoder = png::Encoder::new(output, viewport.width(), viewport.height());
    encoder.set_color(png::ColorType::Indexed);
    encoder.set_palette(palette());
    let mut png = encoder.write_header().map_err(Error::unsupported)?;
    let mut pixels = png.stream_writer_with_size(CHUNK_BYTES).map_err(Error::unsupported)?;
    let mut rows = world.rows(viewport)?;
    while let Some(row) = rows.next_row() {
        pixels.write_all(row)?;
    }
    pixels.finish().map_err(Error::unsupported)?;
    png.finish().map_err(Error::unsupported)
}

pub struct Gif<'a> {
    encoder: gif::Encoder<BufWriter<&'a mut dyn Write>>,
    viewport: Viewport,
    /// What all frames share.
    blank: gif::Frame<'static>,
}

impl<'a> Gif<'a> {
    /// The viewport's sides must fit 16 bits.
    pub fn new(
        viewport: Viewport,
        milliseconds: u16,
        output: &'a mut dyn Write,
    ) -> Result<Self, Error> {
        let (width, height) = (viewport.width() as u16, viewport.height() as u16);
        let encoder = gif::Encoder::new(BufWriter::new(output), width, height, &palette());
        let mut encoder = encoder.map_err(gif_error)?;
        encoder.set_repeat(gif::Repeat::Infinite).map_err(gif_error)?;
        let delay = milliseconds.saturating_add(5) / 10;
        Ok(Gif {
            encoder,
            viewport,
            blank: gif::Frame { width, height, delay, ..Default::default() },
        })
    }

    pub fn add_frame(&mut self, world: &World) -> Result<(), Error> {
        let mut compressed = Memory(vec![BITS_PER_PIXEL]);
        let mut lzw = weezl::encode::Encoder::new(weezl::BitOrder::Lsb, BITS_PER_PIXEL);
        let mut stream = lzw.into_stream(&mut compressed);
        stream.set_buffer_size(16 << 10);
        let mut rows = world.rows(&self.viewport)?;
        while let Some(row) = rows.next_row() {
            stream.encode(row).status?;
        }
        stream.encode_all(io::empty()).status?;
        let frame = gif::Frame { buffer: Cow::Owned(compressed.0), ..self.blank.clone() };
        self.encoder.write_lzw_pre_encoded_frame(&frame).map_err(gif_error)
    }

    pub fn finish(self) -> Result<(), Error> {
        Ok(self.encoder.into_inner().map_err(gif_error)?.flush()?)
    }
}

/// Callers tell a closed pipe or a full disk by the output's own error.
fn gif_error(error: gif::EncodingError) -> Error {
    match error {
        gif::EncodingError::Io(error) => error.into(),
        other => Error::unsupported(other),
    }
}
