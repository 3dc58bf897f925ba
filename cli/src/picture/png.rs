//! One generation as a PNG.

use std::io::{BufWriter, Write};

use anyhow::Result;
use png::{ColorType, Encoder, EncodingError};

use super::{Area, Scale, palette, render};
use crate::world::World;

/// The size in pixels that a small pattern is enlarged toward; twice this is shrunk.
const USUAL_SIDE: u32 = 1024;

pub fn write(world: &World, scale: Option<Scale>, out: &mut dyn Write) -> Result<()> {
    let area = Area::around(world);
    let viewport = area.viewport(scale.unwrap_or(area.scale_toward(USUAL_SIDE)))?;
    let pixels = render(world, &viewport).pixels();

    let mut out = BufWriter::new(out);
    let mut encoder =
        Encoder::new(&mut out, viewport.width.try_into()?, viewport.height.try_into()?);
    encoder.set_color(ColorType::Indexed);
    encoder.set_palette(palette());
    let written = encoder.write_header().and_then(|mut png| {
        png.write_image_data(&pixels)?;
        png.finish()
    });
    match written {
        // Laid bare, so that a closed pipe is recognised.
        Err(EncodingError::IoError(error)) => Err(error.into()),
        other => Ok(other?),
    }
}
