//! The pattern tools against the same on a set of cells, for the check of a world.

use std::collections::BTreeSet;

use lifebits::world::Options;
use lifebits::{Blend, Board, Edges, Engine, Error, Orientation, Rect, World};

use super::super::choices::Choices;

/// Wider than the plane, so that a result can lie outside it.
pub type Cells = BTreeSet<(i128, i128)>;

const BLENDS: [Blend; 5] = [Blend::Copy, Blend::Or, Blend::And, Blend::Xor, Blend::Difference];

#[derive(Clone, Debug)]
pub enum Tool {
    Crop(Rect<i64, u64>),
    Shift(i64, i64),
    Orient(Orientation),
    /// With a copy of itself that is shifted so far.
    Combine(i64, i64, Blend),
    /// Pastes these cells, as a board or from the plane under this engine.
    Paste(Board, Engine, i64, i64, Blend),
}

impl Tool {
    /// It works near `(x, y)`.
    pub fn choose(choices: &mut Choices<'_>, (x, y): (i64, i64)) -> Tool {
        let mut distance = || match choices.one_in(6) {
            true => choices.word() as i64 >> choices.among(0..=63),
            false => choices.pick(&[-1, 1]) * choices.mostly_small(140) as i64,
        };
        let (dx, dy) = (distance(), distance());
        match choices.among(1..=5) {
            1 => Tool::Crop(Rect { x, y, width: dx.unsigned_abs(), height: dy.unsigned_abs() }),
            2 => Tool::Shift(dx, dy),
            3 => Tool::Orient(choices.pick(&Orientation::ALL)),
            4 => Tool::Combine(dx % 5, dy % 5, choices.pick(&BLENDS)),
            _ => {
                let (width, height) = (choices.mostly_small(70), choices.mostly_small(40));
                let soup = Board::soup(width, height, choices.word(), 0.3).unwrap();
                let engine = choices.pick(&[Engine::Dense, Engine::Tiles, Engine::Hash]);
                Tool::Paste(soup, engine, x, y, choices.pick(&BLENDS))
            }
        }
    }

    pub fn apply(&self, world: &mut World) -> Result<(), Error> {
        *world = match *self {
            Tool::Crop(rectangle) => world.cropped(rectangle)?,
            Tool::Shift(dx, dy) => world.shifted(dx, dy)?,
            Tool::Orient(orientation) => world.oriented(orientation)?,
            Tool::Combine(dx, dy, blend) => world.combined(&world.shifted(dx, dy)?, blend)?,
            Tool::Paste(ref board, engine, x, y, blend) => {
                let source = match engine {
                    Engine::Dense => Options::new().board(board.clone())?,
                    _ => {
                        let mut plane = Options::new().with_engine(engine).empty()?;
                        plane.paste(board, 0, 0).map(|()| plane)?
                    }
                };
                return world.paste_world(&source, x, y, blend);
            }
        };
        Ok(())
    }

    /// What it makes of `cells`, which are those of `world`.
    pub fn expected(&self, cells: &Cells, world: &World) -> Cells {
        let size = world.size().map(|(width, height)| (width as i128, height as i128));
        let land = |(x, y): (i128, i128), dx: i64, dy: i64| {
            let (x, y) = (x + i128::from(dx), y + i128::from(dy));
            match size {
                Some((width, height)) if world.topology() == Edges::Torus.into() => {
                    Some((x.rem_euclid(width), y.rem_euclid(height)))
                }
                Some((width, height)) if x < 0 || y < 0 || x >= width || y >= height => None,
                _ => Some((x, y)),
            }
        };
        let shifted = |dx, dy| Cells::from_iter(cells.iter().filter_map(|&it| land(it, dx, dy)));
        match *self {
            Tool::Crop(Rect { x, y, width, height }) => {
                let within = |cell, start: i64, len: u64| {
                    (0..len.into()).contains(&(cell - i128::from(start)))
                };
                let is_kept =
                    |cell: &(i128, i128)| within(cell.0, x, width) && within(cell.1, y, height);
                cells.iter().copied().filter(is_kept).collect()
            }
            Tool::Shift(dx, dy) => shifted(dx, dy),
            Tool::Orient(orientation) => cells
                .iter()
                .map(|&cell| turned(cell, size.unwrap_or((1, 1)), orientation))
                .collect(),
            Tool::Combine(dx, dy, blend) => {
                let other = shifted(dx, dy);
                let lives = |cell: &(i128, i128)| {
                    blended(cells.contains(cell), other.contains(cell), blend)
                };
                cells.union(&other).copied().filter(lives).collect()
            }
            Tool::Paste(ref board, engine, x, y, blend) => {
                let whole = Rect { x: 0, y: 0, width: board.width(), height: board.height() };
                let laid = if engine == Engine::Dense {
                    whole
                } else {
                    board.bounding_box().unwrap_or_default()
                };
                let mut cells = cells.clone();
                for row in laid.y..laid.y + laid.height {
                    for column in laid.x..laid.x + laid.width {
                        let Some(cell) = land((column as i128, row as i128), x, y) else {
                            continue;
                        };
                        if blended(cells.remove(&cell), board.get(column, row), blend) {
                            cells.insert(cell);
                        }
                    }
                }
                cells
            }
        }
    }
}

fn blended(old: bool, new: bool, blend: Blend) -> bool {
    match blend {
        Blend::Copy => new,
        Blend::Or => old || new,
        Blend::And => old && new,
        Blend::Xor => old != new,
        _ => old && !new,
    }
}

fn turned((x, y): (i128, i128), (width, height): (i128, i128), turn: Orientation) -> (i128, i128) {
    let (from_right, from_bottom) = (width - 1 - x, height - 1 - y);
    match turn {
        Orientation::Identity => (x, y),
        Orientation::Rotate90 => (from_bottom, x),
        Orientation::Rotate180 => (from_right, from_bottom),
        Orientation::Rotate270 => (y, from_right),
        Orientation::FlipLeftRight => (from_right, y),
        Orientation::FlipTopBottom => (x, from_bottom),
        Orientation::Transpose => (y, x),
        Orientation::AntiTranspose => (from_bottom, from_right),
    }
}
