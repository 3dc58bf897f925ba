//! Reading a macrocell file into a tree.

use super::{PROGRAM, QUARTER_LEVEL};
use crate::block::{Block, Region};
use crate::board::stamp::Blend;
use crate::format::common::fields::number;
use crate::format::common::memory::{about, past_limit, push};
use crate::format::common::{Error, Result, text};
use crate::format::read::{Input, Metadata, Sink};
use crate::hashlife::node::{Id, LEAF_LEVEL, LEAF_SIDE, Leaf};
use crate::hashlife::tree::{CENTRE, LOWEST_ROOT, Part, Tree};

/// A node of this level is 32x32 cells, the unit in which the tree is counted.
const SQUARE_LEVEL: u32 = 5;
/// Any higher, and a node's corners would not fit an `i128`.
const HIGHEST_LEVEL: u32 = 120;

/// A line of the file.
#[derive(Clone, Copy)]
struct Node {
    level: u32,
    /// How many of its 32x32 squares hold live cells, saturating.
    squares: u64,
    /// Its id in the tree, or up to 8x8 its cells, a byte for each row.
    content: u64,
    /// Whether a later node refers to it.
    is_used: bool,
}

impl Node {
    fn of_cells(level: u32, content: u64) -> Node {
        Node { level, squares: (content != 0).into(), content, is_used: false }
    }
}

struct Parser {
    tree: Tree,
    /// In file order, after an empty one for the number 0.
    nodes: Vec<Node>,
}

pub fn read_tree(input: &mut Input, metadata: &mut Metadata) -> Result<Tree> {
    Parser::read(input, metadata)?.into_tree()
}

pub fn read(input: &mut Input, metadata: &mut Metadata, sink: &mut dyn Sink) -> Result<()> {
    let parser = Parser::read(input, metadata)?;
    sink.expect_squares(parser.root().squares)?;
    parser.into_tree()?.for_each_block(&Region::EVERYWHERE, |Block { corner, cells }| {
        let mut rows = cells.occupied_rows();
        rows.try_for_each(|y| sink.words((corner.0, corner.1 + y as i128), cells.row_words(y)))
    })
}

fn explain(error: crate::error::Error) -> Error {
    about("the macrocell tree", error)
}

impl Parser {
    fn read(input: &mut Input, metadata: &mut Metadata) -> Result<Parser> {
        let memory_limit = metadata.memory_limit;
        let nodes = vec![Node { level: QUARTER_LEVEL, squares: 0, content: 0, is_used: true }];
        let tree = Tree::new(memory_limit).map_err(explain)?;
        let mut parser = Parser { tree, nodes };
        while let Some(first) = metadata.skip_hash_lines(input)? {
            let line = input.peek_line()?;
            let node = if first.is_ascii_digit() {
                parser.parse_branch(&line, metadata)
            } else {
                parse_leaf(&line)
            };
            if parser.nodes.len() >= memory_limit / size_of::<Node>() {
                return Err(past_limit("the macrocell tree", memory_limit));
            }
            push(&mut parser.nodes, node?)?;
            input.skip_line()?;
        }
        let (count, level) = (parser.nodes.len() as u64 - 1, parser.root().level);
        let unused = parser.nodes.iter().rev().skip(1).filter(|node| !node.is_used).count();
        // A cut just after the first subtree leaves a whole tree, which only its size can give away.
        let lowest_root = match metadata.program {
            Some(_) if metadata.may_be_ours => LOWEST_ROOT,
            Some(_) if metadata.extra_states == 0 => LEAF_LEVEL,
            _ => 0,
        };
        let promises_count = metadata.program.as_deref() == Some(PROGRAM);
        let sign = if promises_count && metadata.node_count != Some(count) {
            format!("its {count} nodes are not followed by `#END {count}`")
        } else if unused > 0 {
            format!("its last node is no root, since it misses {unused} of the others")
        } else if count > 0 && level < lowest_root {
            "its last node is too small for a root".into()
        } else {
            return Ok(parser);
        };
        Err(Error::malformed(format_args!("the file is cut short: {sign}")))
    }

    fn parse_branch(&mut self, line: &str, metadata: &Metadata) -> Result<Node> {
        let numbers = line.split_whitespace().map(|word| number(word, "the node's field"));
        let Ok([level, children @ ..]) = <[u64; 5]>::try_from(numbers.collect::<Result<Vec<_>>>()?)
        else {
            return Err(Error::malformed(
                "expected a level and four node numbers; is the line cut short?",
            ));
        };
        let level = match u32::try_from(level) {
            Ok(0) => return Err(Error::malformed("a node's level cannot be 0")),
            Ok(level @ ..=HIGHEST_LEVEL) => level,
            _ => {
                let cause = format!("level {level} is past the limit of {HIGHEST_LEVEL}");
                return Err(Error::too_large(cause));
            }
        };
        let (mut contents, mut squares) = ([0; 4], 0_u64);
        for (content, number) in contents.iter_mut().zip(children) {
            if level == 1 {
                *content = metadata.is_alive(number)?.into();
                continue;
            }
            let Some(child) = usize::try_from(number).ok().and_then(|at| self.nodes.get_mut(at))
            else {
                return Err(Error::malformed(format_args!("node {number} is not defined yet")));
            };
            if number != 0 && child.level != level - 1 {
                let cause = format!("node {number} is of level {}, not {}", child.level, level - 1);
                return Err(Error::malformed(cause));
            }
            (*content, squares) = (child.content, squares.saturating_add(child.squares));
            child.is_used = true;
        }
        if level <= QUARTER_LEVEL {
            let (half, [nw, ne, sw, se]) = (1 << (level - 1), contents);
            return Ok(Node::of_cells(level, nw | ne << half | (sw | se << half) << (8 * half)));
        }
        let id = match level {
            LEAF_LEVEL => self.tree.add(Part::Leaf(&join_quarters(contents))),
            _ => self.tree.add(Part::Node { level, quadrants: contents.map(|id| id as Id) }),
        };
        let squares = if level <= SQUARE_LEVEL { squares.min(1) } else { squares };
        Ok(Node { level, squares, content: id.map_err(explain)?.into(), is_used: false })
    }

    fn root(&self) -> Node {
        self.nodes[self.nodes.len() - 1]
    }

    fn into_tree(mut self) -> Result<Tree> {
        let Node { level, content, .. } = self.root();
        let leaf = match level {
            ..=QUARTER_LEVEL => join_quarters([content, 0, 0, 0]),
            LEAF_LEVEL => *self.tree.leaf(content as Id),
            _ => return self.tree.plant(content as Id, level).map(|()| self.tree).map_err(explain),
        };
        // So small a root straddles the tree's leaves.
        let half = 1 << (level - 1);
        let rows: [u64; LEAF_SIDE] = std::array::from_fn(|y| leaf.row(y).into());
        let block = Block::of_rows((CENTRE.0 - half, CENTRE.1 - half), &rows);
        self.tree.blend(&block, Blend::Or).map(|()| self.tree).map_err(explain)
    }
}

fn parse_leaf(line: &str) -> Result<Node> {
    let (mut content, mut x, mut y) = (0, 0, 0);
    for mark in text::trim(line).chars() {
        match mark {
            '$' => (x, y) = (0, y + 1),
            '.' | '*' if x < 8 && y < 8 => {
                content |= u64::from(mark == '*') << (8 * y + x);
                x += 1;
            }
            '.' | '*' => return Err(Error::malformed("a leaf holds at most 8x8 cells")),
            _ => return Err(Error::malformed(format!("expected `.`, `*` or `$`, found `{mark}`"))),
        }
    }
    Ok(Node::of_cells(QUARTER_LEVEL, content))
}

fn join_quarters(quarters: [u64; 4]) -> Leaf {
    let mut leaf = Leaf::default();
    for (index, quarter) in quarters.into_iter().enumerate() {
        for (y, row) in quarter.to_le_bytes().into_iter().enumerate() {
            leaf.flip(index / 2 * 8 + y, u16::from(row) << (index % 2 * 8));
        }
    }
    leaf
}
