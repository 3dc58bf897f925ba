//! Writing a macrocell file.
//!
//! A tree has its nodes already. Other cells are cut into quadrants as they are written, and no
//! tree is built. Sharing equal nodes only shortens the file, so those that have been written are
//! remembered for as long as there is room.

use std::hash::Hash;
use std::io::Write;

use hashbrown::HashMap;

use super::{PROGRAM, QUARTER_LEVEL};
use crate::block::Block;
use crate::board::Board;
use crate::format::common::{Error, Result};
use crate::format::write::{Content, Output, Pattern};
use crate::hashlife::node::{EMPTY, LEAF_LEVEL, Square};
use crate::hashlife::tree::{LOWEST_ROOT, Part, centred};
use crate::memory::{reserve_exact, reserve_in_map_within};
use crate::word::WORD;

/// A node's line among the nodes of the file, from 1. An empty one is 0.
type Number = u32;

/// Gives the pattern's block of an index.
type BlockAt<'a, 'b> = &'a dyn Fn(u32) -> Block<'b>;

/// Takes at most `room` bytes, besides four for each of the pattern's nodes or blocks.
pub fn write(pattern: &Pattern, room: usize, out: &mut Output) -> Result<()> {
    writeln!(out, "[M2] ({PROGRAM})\n#R {}\n#G {}", pattern.full_rule(), pattern.generation)?;
    pattern.write_hash_lines(out)?;
    let (quarters, nodes) = (HashMap::new(), HashMap::new());
    let mut lines = Lines { out, count: 0, room, quarters, nodes };
    write_nodes(pattern, &mut lines)?;
    Ok(writeln!(lines.out, "#END {}", lines.count)?)
}

fn write_nodes(pattern: &Pattern, lines: &mut Lines) -> Result<()> {
    let (count, block): (usize, BlockAt) = match pattern.content {
        Content::Tree(tree) => {
            lines.room = lines.room.saturating_sub(tree.bytes_to_fold());
            return tree.fold(&mut |part| lines.part(part)).map(drop);
        }
        // A free slot still has the place of its last tile, but no live cells.
        Content::Plane(plane) => (plane.slots().len(), &|at| plane.slots()[at as usize].block()),
        Content::Block(Block { corner, ref cells }) => {
            (1, &move |_| Block { corner, cells: cells.view() })
        }
        Content::States(_) => unreachable!("only the formats that hold states are given them"),
    };
    let mut indices = Vec::new();
    reserve_exact(&mut indices, count)?;
    indices.extend((0..count).map(|index| index as u32));

    let (left, top) = pattern.origin();
    let in_content = |level| {
        let Square { id, corner: (x, y), .. } = centred(EMPTY, level);
        Square { id, level, corner: (x - left, y - top) }
    };
    let bounds = pattern.content.bounds();
    let holds_all = |square: &Square| square.region().around(&bounds) == square.region();
    let root = (LOWEST_ROOT..).map(in_content).find(holds_all);
    root.map_or(Ok(0), |root| lines.square(block, root, &mut indices)).map(drop)
}

/// Writes nodes, and gives them their numbers.
struct Lines<'a, 'b> {
    out: &'a mut Output<'b>,
    count: Number,
    /// The bytes that the two maps may take.
    room: usize,
    quarters: HashMap<u64, Number>,
    nodes: HashMap<[Number; 4], Number>,
}

impl Lines<'_, '_> {
    fn part(&mut self, part: Part) -> Result<Number> {
        match part {
            Part::Node { level, quadrants } => self.node(level, quadrants),
            Part::Leaf(leaf) => {
                let rows: [u64; 16] = std::array::from_fn(|y| leaf.row(y).into());
                let quarters = self.quadrants(&rows, 0)?;
                self.node(LEAF_LEVEL, quarters)
            }
        }
    }

    /// `indices` has that of each block that may reach into the square. It only reorders them.
    fn square(&mut self, block: BlockAt, square: Square, indices: &mut [u32]) -> Result<Number> {
        let (region, mut count) = (square.region(), 0);
        for at in 0..indices.len() {
            if block(indices[at]).region().overlaps(&region) {
                indices.swap(count, at);
                count += 1;
            }
        }
        let (indices, mut numbers) = (&mut indices[..count], [0; 4]);
        if count != 0 && square.side() == WORD as i128 {
            let mut rows = [0; WORD];
            for &index in indices.iter() {
                block(index)
                    .add_to(Board::from_words(&mut rows[..], WORD, WORD, 1)?, square.corner);
            }
            numbers = self.quadrants(&rows, 0)?;
        } else if count != 0 {
            for (number, quadrant) in numbers.iter_mut().zip(square.split([EMPTY; 4])) {
                *number = self.square(block, quadrant, indices)?;
            }
        }
        self.shared_node(square.level, numbers)
    }

    /// The quadrants of the square that has these rows, from this column on.
    fn quadrants(&mut self, rows: &[u64], column: usize) -> Result<[Number; 4]> {
        let (half, mut numbers) = (rows.len() / 2, [0; 4]);
        for (index, number) in numbers.iter_mut().enumerate() {
            let (rows, column) = (&rows[index / 2 * half..][..half], column + index % 2 * half);
            *number = match half.ilog2() {
                QUARTER_LEVEL => {
                    self.quarter(std::array::from_fn(|y| (rows[y] >> column) as u8))?
                }
                level => self.quadrants(rows, column).and_then(|it| self.shared_node(level, it))?,
            };
        }
        Ok(numbers)
    }

    fn shared_node(&mut self, level: u32, quadrants: [Number; 4]) -> Result<Number> {
        let known = if quadrants == [0; 4] { Some(&0) } else { self.nodes.get(&quadrants) };
        if let Some(&number) = known {
            return Ok(number);
        }
        let number = self.node(level, quadrants)?;
        remember(&mut self.nodes, self.room / 2, quadrants, number);
        Ok(number)
    }

    fn node(&mut self, level: u32, [nw, ne, sw, se]: [Number; 4]) -> Result<Number> {
        writeln!(self.out, "{level} {nw} {ne} {sw} {se}")?;
        self.next_number()
    }

    fn quarter(&mut self, rows: [u8; 8]) -> Result<Number> {
        let cells = u64::from_le_bytes(rows);
        if let Some(&number) = if cells == 0 { Some(&0) } else { self.quarters.get(&cells) } {
            return Ok(number);
        }
        for &row in &rows[..=cells.ilog2() as usize / 8] {
            let marks: [u8; 8] = std::array::from_fn(|x| b".*"[usize::from(row >> x & 1)]);
            self.out.write_all(&marks[..8 - row.leading_zeros() as usize])?;
            self.out.write_all(b"$")?;
        }
        self.out.write_all(b"\n")?;
        let number = self.next_number()?;
        remember(&mut self.quarters, self.room / 2, cells, number);
        Ok(number)
    }

    fn next_number(&mut self) -> Result<Number> {
        let too_many = || Error::too_large("a macrocell file holds fewer than 2^32 nodes");
        self.count = self.count.checked_add(1).ok_or_else(too_many)?;
        Ok(self.count)
    }
}

/// A map that cannot grow is begun afresh.
fn remember<K: Eq + Hash>(map: &mut HashMap<K, Number>, room: usize, key: K, number: Number) {
    if reserve_in_map_within(map, room) != Ok(true) {
        map.clear();
    }
    if map.len() < map.capacity() {
        map.insert(key, number);
    }
}
