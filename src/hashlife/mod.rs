//! HashLife: the plane as a quadtree in which equal squares are one node, and each node remembers
//! its future.
//!
//! A node of *level* `k` is a square of `2^k` cells a side. News travels one cell in a generation,
//! so the square alone decides what its middle half will be `2^(k-2)` generations later. That is
//! its *result*. It comes from the results of 13 squares of the level below, in two rounds:
//!
//! ```text
//!    +---+---+---+---+
//!    |               |      +---+---+---+
//!    +   1   2   3   +      | 1 | 2 | 3 |      +---+---+
//!    |               |      +---A---B---+      | A | B |
//!    +   4   5   6   +  ->  | 4 | 5 | 6 |  ->  +---+---+
//!    |               |      +---C---D---+      | C | D |
//!    +   7   8   9   +      | 7 | 8 | 9 |      +---+---+
//!    |               |      +---+---+---+
//!    +---+---+---+---+
//!    nine overlapping       their results,     whose results
//!    squares, by centre     in four squares    are the quadrants
//! ```
//!
//! A square that has been seen before, at any place or time, costs one look-up. So a regular
//! pattern leaps billions of generations, while a chaotic one only fills the memory.
//!
//! Nearly all of the time goes on waiting for those look-ups. Nodes are therefore small, and the
//! recursion takes a batch of them at a time, so that their cache misses overlap and their leaves
//! fill the lanes of a vector.
//!
//! Imports run up this list.
//!
//! | Module | Job |
//! |---|---|
//! | [`node`] | nodes, leaves and their ids |
//! | [`table`] | gives equal entries the same id |
//! | [`summary`] | a square's population and bounds |
//! | [`store`] | the two tables within a memory limit, and the collection of garbage |
//! | [`leaves`] | steps the smallest squares on the kernel's circuits |
//! | [`jump`] | the recursion |
//! | [`tree`] | a root in a store, which is a pattern |
//! | [`inspect`], `rows`, [`edit`] | reading and changing its cells |
//! | [`algebra`] | turning, shifting, cropping and combining whole trees |
//! | [`stride`] | how far to jump next |
//! | [`life`] | a tree under a rule |

pub mod algebra;
mod edit;
mod inspect;
mod jump;
mod leaves;
pub mod life;
pub mod node;
#[cfg(feature = "std")]
pub mod rows;
pub mod store;
mod stride;
pub mod summary;
mod table;
pub mod tree;
