//! The one or two lines above a grid that give its size, as exercises have them.

use crate::format::common::error::Location;
use crate::format::common::text::{is_blank, quote};

/// The numbers of a line such as `7 5`, `7x5` or `7`. A third is often a count of generations.
pub fn numbers(line: &str) -> Option<Vec<u64>> {
    let words = line.split(|c| is_blank(c) || ",;xX×".contains(c)).filter(|word| !word.is_empty());
    let parse = |word: &str| word.parse().ok().filter(|_| !word.starts_with(['0', '+']));
    words.take(4).map(parse).collect::<Option<Vec<_>>>().filter(|all| (1..=3).contains(&all.len()))
}

pub struct StatedSize {
    pub numbers: Vec<u64>,
    pub at: Location,
}

impl StatedSize {
    /// Whether it gives these sides, in either order, or one of them alone.
    pub fn fits(&self, (width, height): (u64, u64)) -> bool {
        match self.numbers[..] {
            // A lone 1 is more likely a short row.
            [1] => (width, height) == (1, 1),
            [side] => side == width || side == height,
            _ => {
                self.numbers.windows(2).any(|two| two == [width, height] || two == [height, width])
            }
        }
    }

    /// What is wrong or odd about it above a grid of these sides, if anything.
    pub fn remark(&self, (width, height): (u64, u64)) -> Option<String> {
        let stated = quote(&Vec::from_iter(self.numbers.iter().map(u64::to_string)).join(" "));
        if self.fits((width, height)) {
            (self.numbers.len() > 2).then(|| format!("skipped {stated}, which is more than a size"))
        } else {
            Some(format!("{stated} is neither a row of the {width}x{height} grid nor its size"))
        }
    }
}
