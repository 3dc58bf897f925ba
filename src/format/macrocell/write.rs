//! Writing a tree as a macrocell file.

use std::io::Write;

use hashbrown::HashMap;

use crate::format::common::error::Result;
use crate::format::common::grid::Grid;
use crate::format::write::output::Output;
use crate::format::write::pattern::Pattern;
use crate::hashlife::node::{LEAF_LEVEL, Leaf};
use crate::hashlife::tree::{Part, Tree};
use crate::memory::reserve_in_map;

pub fn write(pattern: &Pattern, out: &mut Output) -> Result<()> {
    let made;
    let tree = match pattern.content.tree() {
        Some(tree) => tree,
        None => {
            let (left, top) = pattern.grid.map_or((0, 0), Grid::top_left);
            let words = pattern.content.live_words();
            let placed = words.map(|(x, y, bits)| (x + left as i64, y + top as i64, bits));
            made = Tree::from_words(placed, usize::MAX)?;
            &made
        }
    };
    writeln!(out, "[M2] (lifebits)\n#R {}\n#G {}", pattern.full_rule(), pattern.generation)?;
    pattern.comments.iter().try_for_each(|comment| comment.write_hash_line(out))?;
    let mut lines = Lines { out, count: 0, quarters: HashMap::new() };
    tree.fold(&mut |part| lines.part(part)).map(drop)
}

/// Writes nodes, and gives them their numbers.
struct Lines<'a, 'b> {
    out: &'a mut Output<'b>,
    count: u64,
    /// The number of each leaf of the file.
    quarters: HashMap<u64, u64>,
}

impl Lines<'_, '_> {
    fn part(&mut self, part: Part<u64>) -> Result<u64> {
        let (level, [nw, ne, sw, se]) = match part {
            Part::Node { level, quadrants } => (level, quadrants),
            Part::Leaf(leaf) => {
                let mut quarter = |index| self.quarter(quarter_of(leaf, index));
                (LEAF_LEVEL, [quarter(0)?, quarter(1)?, quarter(2)?, quarter(3)?])
            }
        };
        writeln!(self.out, "{level} {nw} {ne} {sw} {se}")?;
        self.count += 1;
        Ok(self.count)
    }

    fn quarter(&mut self, cells: u64) -> Result<u64> {
        if let Some(number) = if cells == 0 { Some(&0) } else { self.quarters.get(&cells) } {
            return Ok(*number);
        }
        for &row in &cells.to_le_bytes()[..=cells.ilog2() as usize / 8] {
            let marks: [u8; 8] = std::array::from_fn(|x| b".*"[usize::from(row >> x & 1)]);
            self.out.write_all(&marks[..8 - row.leading_zeros() as usize])?;
            self.out.write_all(b"$")?;
        }
        self.out.write_all(b"\n")?;
        self.count += 1;
        reserve_in_map(&mut self.quarters)?;
        self.quarters.insert(cells, self.count);
        Ok(self.count)
    }
}

fn quarter_of(leaf: &Leaf, index: usize) -> u64 {
    let row = |y| (leaf.row(index / 2 * 8 + y) >> (index % 2 * 8)) as u8;
    u64::from_le_bytes(std::array::from_fn(row))
}
