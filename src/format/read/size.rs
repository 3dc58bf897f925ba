//! The one or two lines above a grid that give its size, as exercises have them.

use super::metadata::Metadata;
use crate::format::common::text::{is_blank, quote};
use crate::format::common::{Error, Result};

/// The numbers of a line such as `7 5`, `7x5` or `7`. A third is often a count of generations.
pub fn numbers(line: &str) -> Option<Vec<u64>> {
    let words = line.split(|c| is_blank(c) || ",;xX×".contains(c)).filter(|word| !word.is_empty());
    let parse = |word: &str| word.parse().ok().filter(|_| !word.starts_with(['0', '+']));
    words.take(4).map(parse).collect::<Option<Vec<_>>>().filter(|all| (1..=3).contains(&all.len()))
}

/// Compares a grid with the size above it, which gives its sides in either order, or one alone.
pub fn check(metadata: &mut Metadata) -> Result<()> {
    let Some((numbers, at)) = metadata.stated_size.take() else { return Ok(()) };
    let (width, height) = metadata.size;
    let fits = match numbers[..] {
        // A lone 1 is more likely a short row.
        [1] => (width, height) == (1, 1),
        [side] => side == width || side == height,
        _ => numbers.windows(2).any(|two| two == [width, height] || two == [height, width]),
    };
    let stated = quote(&Vec::from_iter(numbers.iter().map(u64::to_string)).join(" "));
    if !fits {
        let cause = format!("{stated} is neither a row of the {width}x{height} grid nor its size");
        return Err(Error::malformed(cause).at(at));
    } else if numbers.len() > 2 {
        metadata.warn(at, format!("skipped {stated}, which is more than a size"));
        metadata.skip("the numbers above the grid");
    }
    Ok(())
}
