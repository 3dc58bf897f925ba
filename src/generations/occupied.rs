//! The cells that are not in state 0, as a whole.

use crate::block::{Block, Region};
use crate::board::Board;
use crate::geometry::Rect;
use crate::layers::Layers;
use crate::word::{WORD, words_for};

/// The words of a block in which several layers are merged.
const MERGED_WORDS: usize = 1024;

impl Layers<'_> {
    /// The [`occupied_region`](Layers::occupied_region), if it is not empty. Its corner must be an `i64`.
    pub fn bounds(self) -> Option<Rect<i64, u64>> {
        let region = Some(self.occupied_region()).filter(|region| region.area() > 0)?;
        let ((x, y), [width, height]) = (region.corner(), region.size().map(|side| side as u64));
        Some(Rect { x: x as i64, y: y as i64, width, height })
    }

    /// Visits blocks in which the occupied cells of `region` are alive.
    pub fn visit<E>(
        self,
        region: &Region,
        visit: &mut dyn FnMut(Block<'_>) -> Result<(), E>,
    ) -> Result<(), E> {
        if let [board] = self.boards {
            return visit(Block { corner: self.corner, cells: board.view() });
        }
        let (left, top) = self.corner;
        let wanted = self.region().within(region).shifted((-left, -top));
        let [columns, rows] =
            wanted.spans().map(|span| span.start as usize..span.end.max(0) as usize);
        let mut merged = [0; MERGED_WORDS];
        for x in (columns.start / WORD * WORD..columns.end).step_by(MERGED_WORDS * WORD) {
            let width = (columns.end - x).min(MERGED_WORDS * WORD);
            let stride = words_for(width);
            for y in rows.clone().step_by(MERGED_WORDS / stride) {
                let height = (rows.end - y).min(MERGED_WORDS / stride);
                merged[..stride * height].fill(0);
                for (y, merged) in (y..y + height).zip(merged.chunks_mut(stride)) {
                    for row in self.boards.iter().map(|board| &board.row_words(y)[x / WORD..]) {
                        merged.iter_mut().zip(row).for_each(|(all, word)| *all |= word);
                    }
                }
                let cells =
                    Board::from_words(&merged[..], width, height, stride).expect("they fit");
                visit(Block { corner: (left + x as i128, top + y as i128), cells })?;
            }
        }
        Ok(())
    }

    pub fn population(self) -> u64 {
        let mut count = 0;
        let Ok(()) = self.visit::<core::convert::Infallible>(&Region::EVERYWHERE, &mut |block| {
            count += block.cells.population();
            Ok(())
        });
        count
    }
}
