//! Generations, tubes and `B0` rules on the plane give the reference's cells, through steps, edits,
//! changes of rule, pattern tools, files and pictures.

use std::collections::BTreeMap;
use std::ops::Range;

use lifebits::format::Format;
use lifebits::generations::StateBoard;
use lifebits::world::{Options, Painter, Scale, Topology, Tube, Viewport};
use lifebits::{
    Backend, Blend, Edges, Engine, ErrorKind, Rect, Rule, Sides, StateRule, World, reference,
};

use super::choices::{Choices, Choose};

type Cells = BTreeMap<(i64, i64), u8>;

#[derive(Debug)]
pub struct Case {
    rule: StateRule,
    topology: Topology,
    size: (usize, usize),
    backend: usize,
    memory_limit: usize,
    actions: Vec<Action>,
}

#[derive(Debug)]
enum Action {
    Step(u64),
    Count(u64),
    /// A patch of this width, at a place.
    Stamp(Vec<u8>, usize, (i64, i64), Blend),
    SetRule(StateRule),
    Shift(i64, i64),
    Crop(Rect<i64, u64>),
    Transpose,
    Reread(Format),
}

fn choose_rule(choices: &mut Choices<'_>) -> StateRule {
    let any = choices.among(2..=256) as u16;
    let states = choices.pick(&[2, 2, 3, 3, 4, 5, 8, 9, 25, 26, 129, 256, any]);
    let masks = [0, 0].map(|_| choices.among(0..=511) as u16);
    let rule = match choices.among(0..=5) {
        0 => choices.table_rule(),
        1 => Rule::CONWAY,
        2 => Rule::from_masks(0b100, masks[1] & !0b111).unwrap(),
        _ => Rule::from_masks(masks[0] & if states == 2 { !0 } else { !1 }, masks[1]).unwrap(),
    };
    StateRule::new(rule, states).unwrap()
}

impl Choose for Case {
    fn choose(choices: &mut Choices<'_>) -> Case {
        let (rule, sides) =
            (choose_rule(choices), choices.pick(&[Sides::TopBottom, Sides::LeftRight]));
        let mut size = (1 + choices.mostly_small(600), 1 + choices.mostly_small(12));
        let breadth = (1 + choices.mostly_small(70) as u32).try_into().unwrap();
        let tube = Topology::Tube(Tube { sides, breadth, is_joined: choices.one_in(2) });
        let (klein, shifted) =
            (Edges::Klein { sides, shifted: false }, Edges::ShiftedTorus { sides, shift: 1 });
        let edges = choices.pick(&[
            Edges::Dead,
            Edges::Torus,
            klein,
            shifted,
            Edges::CrossSurface,
            Edges::Sphere,
        ]);
        if edges == Edges::Sphere {
            size.0 = size.1;
        }
        let topology = choices.pick(&[edges.into(), tube, Topology::Unbounded]);
        let near =
            |choices: &mut Choices<'_>| choices.mostly_small(90) as i64 * choices.pick(&[1, -1]);
        let action = |choices: &mut Choices<'_>, kind| match kind {
            0..=2 => {
                let (width, height) = (1 + choices.mostly_small(70), 1 + choices.mostly_small(6));
                let cell = |_| {
                    let any = choices.among(0..=usize::from(rule.states()) - 1) as u8;
                    choices.pick(&[0, 0, 1, 1, any])
                };
                let cells = (0..width * height).map(cell).collect();
                Action::Stamp(
                    cells,
                    width,
                    (near(choices), near(choices) / 4),
                    choices.pick(&[Blend::Copy, Blend::Or]),
                )
            }
            3..=6 => Action::Step(choices.mostly_small(50) as u64),
            7 => Action::Count(choices.mostly_small(20) as u64),
            8 => Action::SetRule(choose_rule(choices)),
            9 => Action::Shift(near(choices), near(choices)),
            10 => Action::Crop(Rect { x: near(choices), y: -9, width: 70, height: 15 }),
            11 => Action::Transpose,
            _ => {
                Action::Reread(choices.pick(&[Format::Rle, Format::Rle, Format::Json, Format::Csv]))
            }
        };
        let mut actions = vec![action(choices, 0)];
        for _ in 0..choices.among(1..=6) {
            let kind = choices.among(0..=13);
            actions.push(action(choices, kind));
        }
        let memory_limit = choices.pick(&[1 << 30, 1 << 30, 1 << 30, 60_000]);
        Case { rule, topology, size, backend: choices.among(0..=59), memory_limit, actions }
    }
}

/// The cells that are not in state 0, stepped by the reference.
struct Model {
    cells: Cells,
    rule: StateRule,
    topology: Topology,
    size: (usize, usize),
    generation: u64,
}

impl Model {
    /// The columns and the rows, where they are bounded, and whether they then wrap round.
    fn limits(&self) -> ([Option<Range<i64>>; 2], bool) {
        match self.topology {
            Topology::Bounded(edges) => {
                ([self.size.0, self.size.1].map(|it| Some(0..it as i64)), edges == Edges::Torus)
            }
            Topology::Tube(Tube { sides, breadth, is_joined }) => {
                let breadth = i64::from(breadth.get());
                let span = Some(-(breadth / 2)..breadth - breadth / 2);
                (if sides == Sides::LeftRight { [span, None] } else { [None, span] }, is_joined)
            }
            Topology::Unbounded => ([None, None], false),
        }
    }

    /// Where a cell that is laid down lands, unless it is clipped.
    fn place(&self, (x, y): (i64, i64)) -> Option<(i64, i64)> {
        let ([columns, rows], wraps) = self.limits();
        let along = |at: i64, span: Option<Range<i64>>| match span {
            Some(span) if wraps => {
                Some(span.start + (at - span.start).rem_euclid(span.end - span.start))
            }
            Some(span) => span.contains(&at).then_some(at),
            None => Some(at),
        };
        along(x, columns).zip(along(y, rows))
    }

    /// Without a board, the true cells of a `B0` rule are the opposite of ours while this is 1.
    fn background(&self) -> i32 {
        let (rule, is_board) = (self.rule.rule(), matches!(self.topology, Topology::Bounded(_)));
        (rule.births_from_nothing()
            && !is_board
            && (rule.next_cell(511) || self.generation % 2 == 1))
            .into()
    }

    fn step(&mut self) {
        let ((limits, wraps), before) = (self.limits(), self.background());
        let edges = if let Topology::Bounded(edges) = self.topology { Some(edges) } else { None };
        // Two cells of background make a torus as good as endless, or as a strip's dead edge.
        let [columns, rows] = [0, 1].map(|axis| {
            let places = || self.cells.keys().map(|&(x, y)| [x, y][axis]);
            match limits[axis].clone() {
                Some(span) if wraps || edges.is_some() => span,
                Some(span) => span.start - 1..span.end + 1,
                None => places().min().unwrap_or(0) - 2..places().max().unwrap_or(0) + 3,
            }
        });
        let mut grid = vec![vec![before; columns.clone().count()]; rows.clone().count()];
        for (&(x, y), &state) in &self.cells {
            grid[(y - rows.start) as usize][(x - columns.start) as usize] ^= i32::from(state);
        }
        reference::generations(
            &mut grid,
            self.rule.rule(),
            self.rule.states().into(),
            edges.unwrap_or(Edges::Torus),
        );
        self.generation += 1;
        let after = self.background();
        let all = rows.zip(grid).flat_map(|(y, row)| {
            columns.clone().zip(row).map(move |(x, state)| ((x, y), (state ^ after) as u8))
        });
        self.cells = all.filter(|&(at, state)| state != 0 && self.place(at).is_some()).collect();
    }

    fn move_cells(&mut self, to: impl Fn(i64, i64) -> Option<(i64, i64)>) {
        self.cells = self
            .cells
            .iter()
            .filter_map(|(&(x, y), &state)| Some((self.place(to(x, y)?)?, state)))
            .collect();
    }
}

pub fn check(case: &Case) {
    let &Case { rule, topology, size, memory_limit, .. } = case;
    let backend = Backend::under_test().nth(case.backend % Backend::under_test().count()).unwrap();
    let machine = Options::new()
        .with_backend(backend)
        .with_memory_limit(memory_limit)
        .with_work_factor(1 << 10);
    let options = match topology {
        Topology::Bounded(_) => machine.with_size(size.0, size.1),
        _ => machine.with_engine(Engine::Growing),
    };
    let is_shortage =
        |error: &lifebits::Error| error.kind() == ErrorKind::MemoryLimit && memory_limit < 1 << 30;
    let mut world = match options.with_state_rule(rule).with_topology(topology).empty() {
        Ok(world) => world,
        Err(error) => return assert!(is_shortage(&error), "{error}"),
    };
    let mut model = Model { cells: Cells::new(), rule, topology, size, generation: 0 };
    for action in &case.actions {
        // After any error, the world must still equal the model.
        if let Err(error) = apply(action, &mut world, &mut model, machine) {
            let lacks_state = error.kind() == ErrorKind::BadCell;
            assert!(is_shortage(&error) || lacks_state, "{action:?}: {error}");
        }
        assert!(world.memory_used() <= memory_limit);
        compare(&world, &model);
    }
}

fn apply(
    action: &Action,
    world: &mut World,
    model: &mut Model,
    machine: Options,
) -> Result<(), lifebits::Error> {
    match *action {
        Action::Step(generations) => {
            let stepped = world.step_while(generations, |_| true);
            (model.generation..world.generation()).for_each(|_| model.step());
            stepped?;
        }
        Action::Count(generations) => {
            let mut populations = Vec::new();
            let stepped = world.populations_while(generations, &mut populations, |_| true);
            for population in populations {
                model.step();
                assert_eq!(population, model.cells.len() as u128);
            }
            stepped?;
        }
        Action::Stamp(ref cells, width, (left, top), blend) => {
            let states = cells.iter().map(|&state| u16::from(state) + 1).fold(2, u16::max);
            let patch = StateBoard::from_cells(cells, width, cells.len() / width, states)?;
            let stamped = world.stamp_states(&patch, left, top, blend);
            assert!(stamped.is_err() || states <= model.rule.states());
            stamped?;
            for (index, &state) in
                cells.iter().enumerate().filter(|it| blend == Blend::Copy || *it.1 != 0)
            {
                let at = model.place((left + (index % width) as i64, top + (index / width) as i64));
                model.cells.extend(at.map(|at| (at, state)));
            }
            model.cells.retain(|_, state| *state != 0);
        }
        Action::SetRule(rule) => {
            let (changed, fits) = (
                world.set_state_rule(rule),
                model.cells.values().all(|&it| u16::from(it) < rule.states()),
            );
            assert!(
                changed
                    .as_ref()
                    .map_or_else(|it| it.kind() != ErrorKind::BadCell || !fits, |()| fits)
            );
            changed.map(|()| model.rule = rule)?;
        }
        Action::Shift(dx, dy) => {
            *world = world.shifted(dx, dy)?;
            model.move_cells(|x, y| Some((x + dx, y + dy)));
        }
        Action::Crop(Rect { x: left, y: top, width, height }) => {
            *world = world.cropped(Rect { x: left, y: top, width, height })?;
            model.move_cells(|x, y| {
                ((left..left + width as i64).contains(&x)
                    && (top..top + height as i64).contains(&y))
                .then_some((x, y))
            });
        }
        Action::Transpose => {
            *world = world.oriented("transpose".parse()?)?;
            (model.topology, model.size) = (world.topology(), (model.size.1, model.size.0));
            model.move_cells(|x, y| Some((y, x)));
        }
        // Only RLE has a place on the plane.
        Action::Reread(format) if format == Format::Rle || world.size().is_some() => {
            let options = match format {
                Format::Rle => machine,
                _ => machine.with_state_rule(model.rule).with_topology(model.topology),
            };
            let copy =
                options.with_memory_limit(1 << 30).read(&world.to_bytes(format)?[..]).unwrap();
            assert!(
                copy == *world
                    && (format != Format::Rle || copy.generation() == world.generation())
            );
        }
        Action::Reread(_) => {}
    }
    Ok(())
}

fn compare(world: &World, model: &Model) {
    assert_eq!((world.generation(), world.state_rule()), (model.generation, model.rule));
    assert_eq!(world.population(), model.cells.len() as u128);
    assert!(model.cells.iter().all(|(&(x, y), &state)| world.state(x, y) == state));
    let Some(Rect { x, y, width, height }) = world.bounds() else {
        return assert!(model.cells.is_empty());
    };
    let ends = |axis: usize| {
        let places = || model.cells.keys().map(|&(x, y)| [x, y][axis]);
        (places().min().unwrap(), places().max().unwrap() + 1)
    };
    assert_eq!([ends(0), ends(1)], [(x, x + width as i64), (y, y + height as i64)]);

    // A picture of one corner: dying cells are dimmer the older they are.
    let viewport = Viewport::new(((x - 1).into(), y.into()), 70, 3, Scale::ONE);
    let (mut shades, mut pixels) = ([0; 210], [0; 840]);
    world.draw(&viewport, &mut shades, |shade| shade).unwrap();
    Painter::from_fn(|shade| [shade; 4]).draw_world(world, &viewport, &mut pixels, 280).unwrap();
    assert!(pixels.iter().step_by(4).eq(&shades));
    for (index, shade) in (0..).zip(shades) {
        match model.cells.get(&(x - 1 + index % 70, y + index / 70)) {
            None => assert_eq!(shade, 0),
            Some(1) => assert_eq!(shade, 255),
            Some(2) => assert_eq!(shade, 160),
            Some(&state) => assert!(
                (64..=160).contains(&shade) && (shade < 160 || state < 5),
                "{state}: {shade}"
            ),
        }
    }
}
