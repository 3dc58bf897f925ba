//! Which cells a picture shows, and how large.

use lifebits::world::{Scale, Subject};

use crate::units::{parse_count, parse_rectangle};

#[derive(Clone, Copy, clap::Args)]
#[group(skip)]
pub struct Framing {
    /// The cells to show: X,Y,W,H, or `core` for their bulk without escaping gliders
    /// [default: all]
    #[arg(long, value_name = "X,Y,W,H", allow_hyphen_values = true, help_heading = "Pictures")]
    #[arg(value_parser = parse_subject)]
    pub viewport: Option<Subject>,

    /// Pixels per cell: 8 enlarges, and 1/4 shades each pixel by 4x4 cells [default: to suit]
    #[arg(long, value_name = "N", value_parser = parse_scale, help_heading = "Pictures")]
    pub scale: Option<Scale>,
}

fn parse_subject(text: &str) -> Result<Subject, String> {
    match text.trim().eq_ignore_ascii_case("core") {
        true => Ok(Subject::Core),
        false if !text.contains(',') => {
            Err("expected X,Y,W,H, as in -50,-50,100,100, or `core`".into())
        }
        false => parse_rectangle(text).map(|rectangle| Subject::Area(rectangle.into())),
    }
}

fn parse_scale(text: &str) -> Result<Scale, &'static str> {
    let scale = match text.strip_prefix("1/") {
        Some(cells) => parse_count(cells).ok().and_then(Scale::shrunk),
        None => text.parse().ok().and_then(Scale::enlarged),
    };
    scale.ok_or("expected a whole number such as 8, or one over a power of two such as 1/4")
}
