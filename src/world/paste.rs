//! Laying one world on another, at a cost that follows the live cells and not their bounds.

use super::state::World;
use crate::block::{Block, Point, Region};
use crate::board::Board;
use crate::board::orientation::Orientation;
use crate::board::stamp::{Blend, places_on_torus};
use crate::engine::cells::Stop;
use crate::error::Error;
use crate::geometry::Edges;
use crate::layers::Layers;

/// A pattern of no more area is pasted as a board, which leaves the engine what it has learnt.
const SMALL_AREA: u128 = 1 << 22;

impl World {
    /// Blends another world's cells in, as [`stamp`](World::stamp) does, so that its cell `(0, 0)`
    /// lands on `(x, y)`. What is laid down is the whole of a board, or the plane's
    /// [`bounds`](World::bounds). The two may have any sizes, edges and rules.
    ///
    /// # Errors
    /// A lack of memory, or [`Error::OutOfRange`]. No cell is changed.
    pub fn paste_world(
        &mut self,
        source: &World,
        x: i64,
        y: i64,
        blend: Blend,
    ) -> Result<(), Error> {
        self.paste_world_while(source, x, y, blend, || true)
    }

    /// As [`paste_world`](World::paste_world), but it gives up once `go_on` returns `false`.
    ///
    /// # Errors
    /// Those of `paste_world`, or [`Error::Interrupted`]. No cell is changed.
    pub fn paste_world_while(
        &mut self,
        source: &World,
        x: i64,
        y: i64,
        blend: Blend,
        mut go_on: impl FnMut() -> bool,
    ) -> Result<(), Error> {
        let (bounds, shift) = (source.cells.extent(), (i128::from(x), i128::from(y)));
        if !source.is_sparse() {
            return self.stamp_part(source, &bounds, shift, blend);
        } else if let Some((width, height)) = self.size() {
            if self.topology() != Edges::Torus.into() {
                let board = Region::new((-shift.0, -shift.1), width, height);
                return self.stamp_part(source, &bounds.within(&board), shift, blend);
            }
            let corner = (bounds.columns.end - width as i128, bounds.rows.end - height as i128);
            let last = Region::new(corner, width, height).within(&bounds);
            let boards = &[source.folded(&bounds, &last, blend, &mut go_on)?];
            let corner = last.shifted(shift).corner();
            return self.stamp_layers(Layers { corner, boards }, blend);
        }
        let small_area = SMALL_AREA / u128::from(self.resources().work_factor()).pow(2);
        if bounds.area() <= small_area || !self.is_sparse() {
            return self.stamp_part(source, &bounds, shift, blend);
        }
        *self = self.make_plane(&mut go_on, |algebra| {
            let [old, new] = [&*self, source].map(|it| it.import(algebra, Orientation::Identity));
            let (old, new) = (old?, algebra.shifted(new?, shift)?);
            let under = algebra.cropped(old, &bounds.shifted(shift))?;
            let around = algebra.combined(old, under, Blend::Difference)?;
            let blended = algebra.combined(under, new, blend)?;
            algebra.combined(around, blended, Blend::Or)
        })?;
        Ok(())
    }

    /// Stamps the cells that `source` has in `part`, moved by `shift`.
    pub(super) fn stamp_part(
        &mut self,
        source: &World,
        part: &Region,
        shift: Point,
        blend: Blend,
    ) -> Result<(), Error> {
        if part.area() == 0 {
            return Ok(());
        }
        let boards = &source.cells.layers_in(part, source.memory_limit)?;
        self.stamp_layers(Layers { corner: part.shifted(shift).corner(), boards }, blend)
    }

    /// A board to blend in at `last`, which does what all of `bounds` would, wound round a torus
    /// of that size. `last` is the part of `bounds` that is laid down last.
    fn folded(
        &self,
        bounds: &Region,
        last: &Region,
        blend: Blend,
        go_on: &mut dyn FnMut() -> bool,
    ) -> Result<Board, Error> {
        let mut fold = self.copy_of(last)?;
        let (size, (left, top)) = (fold.size(), last.corner());
        if blend == Blend::Copy || last.area() == bounds.area() || last.area() == 0 {
            return Ok(fold);
        }
        let mut lay = |fold: &mut Board, Block { corner: (x, y), cells }: Block<'_>, blend| {
            for (x, y) in places_on_torus(&cells, x - left, y - top, size) {
                fold.view_mut().blend(&cells, x, y, blend);
            }
            go_on().then_some(()).ok_or(Stop)
        };
        if blend != Blend::And {
            // Dead cells change nothing, so only the blocks with live ones matter.
            let blend = if blend == Blend::Xor { blend } else { Blend::Or };
            fold.clear();
            let laid = self.cells.visit(bounds, &mut |block| lay(&mut fold, block, blend));
            return laid.map(|()| fold).map_err(|Stop| Error::Interrupted);
        }
        // Dead cells kill, so this ends at the first turn of the torus that has no live ones.
        let columns = bounds.columns.clone().step_by(size.0);
        for corner in
            bounds.rows.clone().step_by(size.1).flat_map(|y| columns.clone().map(move |x| (x, y)))
        {
            let turn = self.copy_of(&Region::new(corner, size.0, size.1).within(bounds))?;
            lay(&mut fold, Block { corner, cells: turn.view() }, blend)
                .map_err(|Stop| Error::Interrupted)?;
            if fold.population() == 0 {
                break;
            }
        }
        Ok(fold)
    }
}
