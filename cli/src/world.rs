//! A board or the plane, behind one face.

use std::fmt;

use anyhow::{Result, ensure};
use lifebits::format::{self, Comment, Format, Writer};
use lifebits::{Backend, Board, Edges, Plane, Rect, Rule, StepError, Stepper};

use crate::units::{Bytes, Size};

/// What lies beyond the cells, as `--edges` names it.
#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub enum Topology {
    Dead,
    Torus,
    Unbounded,
}

impl Topology {
    pub fn edges(self) -> Option<Edges> {
        match self {
            Self::Dead => Some(Edges::Dead),
            Self::Torus => Some(Edges::Torus),
            Self::Unbounded => None,
        }
    }
}

impl From<Edges> for Topology {
    fn from(edges: Edges) -> Self {
        if edges == Edges::Torus { Self::Torus } else { Self::Dead }
    }
}

impl fmt::Display for Topology {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Dead => "dead",
            Self::Torus => "torus",
            Self::Unbounded => "unbounded",
        })
    }
}

pub enum Cells {
    Board(Board, Stepper),
    Plane(Plane),
}

pub struct World {
    pub cells: Cells,
    pub generation: u64,
    pub comments: Vec<Comment>,
    /// The format that it was read from, unless it is a soup.
    pub read_from: Option<Format>,
}

impl World {
    /// Advances by `generations`, or by as many as the plane's limits allow.
    pub fn step(&mut self, generations: u64) -> Result<(), StepError> {
        let result = match &mut self.cells {
            Cells::Board(board, stepper) => {
                stepper.step(board, generations);
                Ok(())
            }
            Cells::Plane(plane) => plane.step(generations),
        };
        let done = result.as_ref().map_or_else(StepError::generations_done, |()| generations);
        self.generation = self.generation.saturating_add(done);
        result
    }

    pub fn rule(&self) -> Rule {
        match &self.cells {
            Cells::Board(_, stepper) => stepper.rule(),
            Cells::Plane(plane) => plane.rule(),
        }
    }

    pub fn topology(&self) -> Topology {
        match &self.cells {
            Cells::Board(_, stepper) => stepper.edges().into(),
            Cells::Plane(_) => Topology::Unbounded,
        }
    }

    pub fn backend(&self) -> Backend {
        match &self.cells {
            Cells::Board(_, stepper) => stepper.backend(),
            Cells::Plane(plane) => plane.backend(),
        }
    }

    /// How many threads a call of `generations` uses.
    pub fn threads(&self, generations: u64) -> usize {
        match &self.cells {
            Cells::Board(board, stepper) => {
                stepper.threads_for(board.width(), board.height(), generations)
            }
            Cells::Plane(_) => 1,
        }
    }

    pub fn size(&self) -> Option<Size> {
        match &self.cells {
            Cells::Board(board, _) => Some(Size { width: board.width(), height: board.height() }),
            Cells::Plane(_) => None,
        }
    }

    pub fn population(&self) -> u64 {
        match &self.cells {
            Cells::Board(board, _) => board.population(),
            Cells::Plane(plane) => plane.population(),
        }
    }

    /// The smallest rectangle around the live cells.
    pub fn bounds(&self) -> Option<Rect<i64, u64>> {
        match &self.cells {
            Cells::Board(board, _) => board.bounding_box().map(|found| Rect {
                x: found.x as i64,
                y: found.y as i64,
                width: found.width as u64,
                height: found.height as u64,
            }),
            Cells::Plane(plane) => plane.bounding_box(),
        }
    }

    /// `64x48 torus`, and the like.
    pub fn describe(&self) -> String {
        match (self.size(), self.topology()) {
            (Some(size), Topology::Torus) => format!("{size} torus"),
            (Some(size), _) => format!("{size} board with dead edges"),
            (None, _) => "unbounded plane".into(),
        }
    }

    pub fn write(&self, format: Format, out: impl std::io::Write) -> Result<(), format::Error> {
        let writer =
            Writer::new(format).with_generation(self.generation).with_comments(&self.comments);
        match &self.cells {
            Cells::Board(board, stepper) => {
                writer.write_board(board, stepper.rule(), stepper.edges(), out)
            }
            Cells::Plane(plane) => writer.write_plane(plane, out),
        }
    }
}

/// Fails unless a board of `size`, and `extra` bytes besides, fit within `limit`.
pub fn check_board_fits(size: Size, extra: usize, limit: Bytes) -> Result<()> {
    // Rows without cells still take time, so they count as a word each.
    let board = Board::bytes_needed(size.width.max(1), size.height);
    let needed = board.and_then(|bytes| bytes.checked_add(extra)).map(Bytes);
    let amount = needed.map_or(String::new(), |needed| format!(" {needed},"));
    ensure!(
        needed.is_some_and(|needed| needed <= limit),
        "a {size} board needs{amount} more than the memory limit of {limit} (see --max-memory)"
    );
    Ok(())
}
