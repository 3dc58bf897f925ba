//! The ways to turn and reflect a pattern, on the square grid and on the hexagonal one.

use crate::error::Error;
use crate::proof::budget::{Budget, List};
use crate::proof::points::Point;
use crate::rule::Rule;

/// A linear map, by the images of a step to the right and of a step down.
#[derive(Clone, Copy, PartialEq)]
pub struct Orientation([Point; 2]);

impl Orientation {
    pub const IDENTITY: Orientation = Orientation::new([(1, 0), (0, 1)]);
    /// Left and right change places.
    pub const MIRROR: Orientation = Orientation::new([(-1, 0), (0, 1)]);
    pub const TURN: Orientation = Orientation::new([(0, 1), (-1, 0)]);
    /// The hexagonal grid is sheared onto the square one, without north-east and south-west.
    const HEXAGONAL_TURN: Orientation = Orientation::new([(1, 1), (-1, 0)]);

    const fn new([right, down]: [(i64, i64); 2]) -> Orientation {
        Orientation([Point { x: right.0, y: right.1 }, Point { x: down.0, y: down.1 }])
    }

    /// The powers of a turn, each also with rows and columns exchanged, as both grids allow.
    fn group(turn: Orientation, order: usize) -> impl Iterator<Item = Orientation> {
        let next = move |last: &Orientation| Some(Orientation(last.0.map(|step| turn.apply(step))));
        let turns = core::iter::successors(Some(Orientation::IDENTITY), next).take(order);
        turns.flat_map(|Orientation([right, down])| [[right, down], [down, right]].map(Orientation))
    }

    pub fn square() -> impl Iterator<Item = Orientation> {
        Orientation::group(Orientation::TURN, 4)
    }

    /// Those in which every pattern behaves alike: eight under an isotropic rule, and twelve under
    /// a hexagonal one.
    pub fn all_keeping(rule: Rule) -> Vec<Orientation> {
        let [square, hexagonal] = [(Orientation::TURN, 4), (Orientation::HEXAGONAL_TURN, 6)]
            .map(|(turn, order)| Orientation::group(turn, order).filter(|way| way.keeps(rule)))
            .map(Vec::from_iter);
        if square.len() == 8 || square.len() >= hexagonal.len() { square } else { hexagonal }
    }

    pub fn apply(self, Point { y, x }: Point) -> Point {
        self.0[0].times(x) + self.0[1].times(y)
    }

    pub fn mirrored(self) -> Orientation {
        Orientation(self.0.map(|step| Orientation::MIRROR.apply(step)))
    }

    pub fn keeps(self, rule: Rule) -> bool {
        // A neighbour whose image leaves the neighbourhood is dropped, so the rule must ignore it.
        let images: [u16; 9] = core::array::from_fn(|bit| {
            let Point { y, x } = self.apply(Point { y: bit as i64 / 3 - 1, x: bit as i64 % 3 - 1 });
            if y.abs() <= 1 && x.abs() <= 1 { 1 << (3 * y + x + 4) } else { 0 }
        });
        let image = |cells: u16| (0..9).map(|bit| (cells >> bit & 1) * images[bit]).sum();
        (0..512).all(|cells| rule.next_cell(cells) == rule.next_cell(image(cells)))
    }

    pub fn image(self, budget: &Budget, cells: &[Point]) -> Result<List<Point>, Error> {
        let mut image = budget.collect(cells.iter().map(|&cell| self.apply(cell)))?;
        image.sort_unstable();
        Ok(image)
    }
}

/// Whether these are all the orientations of the hexagonal grid.
pub fn are_hexagonal(orientations: &[Orientation]) -> bool {
    orientations.len() == 12
}
