//! Noticing that cells have come back to an earlier state: in the same place or, on the growing
//! board, in any that has the same future.

use crate::engine::cells::Cells;
use crate::word::cell_mask;

/// Compares cells with a copy again and again. On a board, the row that differed last time will
/// probably do so again, so a comparison that fails is mostly over at once.
#[derive(Default)]
pub struct Comparison {
    row: usize,
}

impl Comparison {
    pub fn is_same(&mut self, a: &(dyn Cells + 'static), b: &(dyn Cells + 'static)) -> bool {
        let (Some((a, _)), Some((b, _))) = (a.board(), b.board()) else {
            return if a.layers().and(b.layers()).is_some() {
                a.moved_from(b).is_some()
            } else {
                a.has_cells_of(b)
            };
        };
        let differs = |&y: &usize| {
            let mut words = a.row_words(y).iter().zip(b.row_words(y)).enumerate();
            words.any(|(index, (ours, theirs))| (ours ^ theirs) & cell_mask(a.width(), index) != 0)
        };
        let row = (self.row..a.height()).chain(0..self.row).find(differs);
        self.row = row.unwrap_or(0);
        row.is_none()
    }
}
