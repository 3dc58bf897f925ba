//! The options of a picture, and the picture that a notebook shows.

use std::path::Path;

use lifebits::World;
use lifebits::world::{Picture, Scale, Subject};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

use crate::arguments::rectangle;
use crate::error::raise;

/// In a notebook, small patterns are enlarged up to this many pixels, and large ones shrunk to twice
/// as many.
const NOTEBOOK_SIDE: u32 = 400;

pub fn framed(viewport: Option<&Bound<'_, PyAny>>, scale: Option<f64>) -> PyResult<Picture> {
    let mut picture = Picture::default();
    picture.subject = match viewport.map(|it| (it, it.extract::<&str>())) {
        None => Subject::All,
        Some((_, Ok("core"))) => Subject::Core,
        Some((numbers, Err(_))) => Subject::Area(rectangle(numbers)?.into()),
        Some((_, Ok(other))) => {
            let message =
                format!("viewport must be (x, y, width, height) or \"core\", not {other:?}");
            return Err(PyValueError::new_err(message));
        }
    };
    let wrong = |scale| {
        let message =
            format!("scale must be a whole number, or one over a power of two, not {scale}");
        PyValueError::new_err(message)
    };
    picture.scale = scale.map(|it| Scale::from_pixels(it).ok_or_else(|| wrong(it))).transpose()?;
    Ok(picture)
}

pub fn for_notebook(world: &World) -> PyResult<Vec<u8>> {
    let (mut picture, mut file) = (Picture::default(), Vec::new());
    picture.scale = Some(world.area().scale_toward(NOTEBOOK_SIDE));
    picture.write_png(world, &mut file).map(|()| file).map_err(raise)
}

/// The extension before any `.gz`, in small letters.
pub fn extension(path: &Path) -> Option<String> {
    let name = path.file_name()?.to_string_lossy().to_lowercase();
    Some(Path::new(name.strip_suffix(".gz").unwrap_or(&name)).extension()?.to_string_lossy().into())
}
