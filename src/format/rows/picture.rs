//! What a picture's marks and blanks stand for.

use super::layout::Layout;
use crate::format::common::{Error, Location, Result};
use crate::format::read::{Input, marks};

const UNEVEN: &str = "the rows are indented unevenly; write dead cells as `.`, not as spaces";

/// How a picture draws its cells, as far as it has been read.
#[derive(Default)]
pub struct Picture {
    pub dead: Option<char>,
    /// Each live mark, and where it first appears.
    pub live: Vec<(char, Location)>,
    /// Whether a line of `#` and dead marks is a row, once there has been one.
    hash_is_live: Option<bool>,
    /// The first blank that would be a dead cell, had the picture no mark for one, and the remedy.
    blank: Option<(Location, &'static str)>,
}

impl Picture {
    /// Whether the `#` lines that could be rows are, from the cursor on.
    pub fn has_hash_rows(&mut self, input: &mut Input) -> Result<bool> {
        let known = self.hash_is_live.or(self.live.first().map(|&(mark, _)| mark == '#'));
        Ok(*self.hash_is_live.insert(known.map_or_else(|| marks::hash_is_live(input), Ok)?))
    }

    /// The dead cells that a row's indentation stands for. The cursor is on its first mark.
    pub fn indent(&mut self, input: &Input, layout: &Layout, margin: u64) -> Result<u64> {
        if layout.margins.is_some_and(|[_, usual]| input.indentation() != usual) {
            self.blank.get_or_insert((input.location(), UNEVEN));
        }
        let cells = input.indentation().checked_sub(margin).filter(|&n| n == 0 || layout.gap == 0);
        cells.ok_or_else(|| Error::malformed(UNEVEN))
    }

    /// The dead cells that the blanks before a mark stand for.
    pub fn space(&mut self, layout: &Layout, blanks: u64, at: Location) -> Result<u64> {
        if blanks > 0 {
            self.blank.get_or_insert((at, "a space within a row; write dead cells as `.`"));
        }
        match layout.gap {
            0 if layout.is_doubled && blanks <= 1 => Ok(0),
            0 => Ok(blanks),
            gap if gap == blanks => Ok(0),
            _ => Err(Error::malformed("the marks are spaced unevenly").at(at)),
        }
    }

    pub fn add(&mut self, mark: char, alive: bool, at: Location) -> Result<()> {
        let clash = |other, fault| Err(Error::malformed(format!("`{other}` and `{mark}` {fault}")));
        match (alive, self.dead, self.live.first()) {
            (false, Some(other), _) if other != mark => {
                return clash(other, "are both dead marks, and a picture has only one");
            }
            (false, ..) => self.dead = Some(mark),
            _ if self.live.iter().any(|&(known, _)| known == mark) => {}
            (.., Some(&(other, _))) if other == '#' || mark == '#' => {
                return clash(other, "are both live marks, and `#` cannot go with another");
            }
            _ => self.live.push((mark, at)),
        }
        Ok(())
    }

    /// Fails if the picture has no dead mark, and something else may stand for one.
    pub fn check(&self, layout: &Layout) -> Result<()> {
        match (self.dead, &self.live[..], self.blank.filter(|_| !layout.has_dead_blanks)) {
            (None, [(first, _), (second, at), ..], _) => Err(Error::malformed(format_args!(
                "`{first}` and `{second}` are both live marks, and there is no dead one; \
                 write dead cells as `.`"
            ))
            .at(*at)),
            (None, _, Some((at, cause))) => Err(Error::malformed(cause).at(at)),
            _ => Ok(()),
        }
    }
}
