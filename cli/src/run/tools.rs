//! The flags that crop, turn and move the result of a run.

use anyhow::{Context, Result};
use lifebits::world::Transform;
use lifebits::{Orientation, Rect, World};

use crate::signals;
use crate::units::{parse_offset, parse_rectangle};

#[derive(clap::Args)]
#[command(next_help_heading = "Changing the result, in this order")]
#[group(skip)]
pub struct Args {
    /// Keep only the live cells within this rectangle, where they are
    #[arg(long, value_name = "X,Y,W,H", allow_hyphen_values = true, value_parser = parse_rectangle)]
    pub crop: Option<Rect<i64, u64>>,

    /// Turn or mirror: rotate90, rotate180, rotate270, flip-left-right, flip-top-bottom, transpose
    /// or anti-transpose
    #[arg(long, value_name = "NAME")]
    orient: Option<Orientation>,

    /// Move the cells right and down
    #[arg(long, value_name = "DX,DY", allow_hyphen_values = true, value_parser = parse_offset)]
    shift: Option<(i64, i64)>,
}

impl Args {
    pub fn transforms(&self) -> impl Iterator<Item = (&'static str, Transform<'static>)> {
        let all = [
            ("--crop", self.crop.map(Transform::Crop)),
            ("--orient", self.orient.map(Transform::Orient)),
            ("--shift", self.shift.map(|(dx, dy)| Transform::Shift(dx, dy))),
        ];
        all.into_iter().filter_map(|(flag, transform)| Some((flag, transform?)))
    }

    /// Whether they change a result again that they have changed before.
    pub fn moves_cells(&self) -> bool {
        self.orient.is_some() || self.shift.is_some()
    }

    /// Changes `world` by all of the flags or by none. A signal is an error.
    pub fn apply(&self, world: &mut World) -> Result<()> {
        let mut result = None;
        for (flag, transform) in self.transforms() {
            let source = result.as_ref().unwrap_or(&*world);
            let made = source.transformed_while(transform, || signals::exit_status().is_none());
            result = Some(made.with_context(|| format!("cannot apply {flag}"))?);
        }
        if let Some(result) = result {
            *world = result;
        }
        Ok(())
    }
}
