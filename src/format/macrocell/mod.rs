//! Golly's macrocell format: a quadtree in which equal nodes are shared.
//!
//! ```text
//! [M2]
//! .*$..*$***$      node 1: a leaf of 8x8 cells, which is level 3
//! 4 0 0 0 1        node 2: its level, then its NW, NE, SW and SE quadrants; 0 is an empty one
//! ```
//!
//! A file for a rule with more states has no such leaves, but nodes of level 1, with four states.
//! The last node is the root, and its south-east quadrant starts at (0, 1). It is read into, and
//! written from, HashLife's own `Tree`, whose leaves are the file's nodes of level 4. Sharing lets
//! a few lines describe 2^60 cells, so the tree is counted before it is ever expanded.

pub mod read;
pub mod write;

/// Follows `[M2]` in the files that lifebits writes. It promises a last line that counts the nodes,
/// since a file that is cut between two lines may still be a whole tree.
const PROGRAM: &str = "lifebits, to #END";

/// The level of the file's leaves, each of which is a quarter of one of a tree's.
const QUARTER_LEVEL: u32 = crate::hashlife::node::LEAF_LEVEL - 1;
