//! A world against a set of cells, on every engine. The fuzz target and the tests share this.

#[path = "tools.rs"]
mod tools;

use std::collections::BTreeSet;

use lifebits::format::Format;
use lifebits::world::{Options, Scale, Topology, Viewport};
use lifebits::{Backend, Blend, Board, Edges, Engine, Error, Rect, Rule, World, reference};

use super::choices::{Choices, Choose};
use tools::Tool;

type Cells = BTreeSet<(i64, i64)>;

#[derive(Clone, Debug)]
pub struct Case {
    pub rule: Rule,
    pub board: Option<(usize, usize, Edges)>,
    pub backend: Backend,
    pub memory_limit: usize,
    /// How many times sooner than usual it polls and changes engine.
    pub work_factor: u64,
    /// Bounds the reference, which takes most of a case's time: a step is cut short when this many
    /// cells have been updated, unless the pattern has repeated by then.
    pub cell_updates: usize,
    pub actions: Vec<Action>,
}

#[derive(Clone, Debug)]
pub enum Action {
    /// Steps, but stops at the poll of this number. If it is `true`, every poll refuses, and that
    /// many calls are made.
    Step(u64, u32, bool),
    Set(i64, i64, bool),
    Stamp(i64, i64, Board, Blend),
    Tool(Tool),
    /// Steps with a list of the populations.
    Count(u64),
    SetEngine(Engine),
    SetRule(Rule),
    /// Compares a window and a picture that start here, the picture at `1 << shift` cells a pixel.
    Look(i64, i64, u32),
    Reread(Format),
    Clone,
    Clear,
}

/// Under no limit from here on does a case run out of memory.
const AMPLE_MEMORY: usize = 1 << 24;

/// # Panics
/// If the world differs from the set after any action, or fails without cause.
pub fn check(case: &Case) {
    let options = Options::new().with_backend(case.backend).with_memory_limit(case.memory_limit);
    let options = options.with_work_factor(case.work_factor);
    let shaped = case.board.map_or(options, |(width, height, edges)| {
        options.with_size(width, height).with_topology(edges)
    });
    let mut world = shaped.with_rule(case.rule).empty().unwrap();
    let (mut cells, mut budget, mut chosen) = (Cells::new(), case.cell_updates, Engine::Auto);
    for action in &case.actions {
        let outcome = match *action {
            Action::Step(generations, polls, refuses) => {
                // These compute every generation of a ship, and so may `auto` when it lacks room.
                let (generations, polls) = match chosen {
                    Engine::Dense => (generations % 300, polls),
                    Engine::Tiles => (generations, polls.min(4)),
                    Engine::Auto if case.memory_limit < AMPLE_MEMORY => {
                        (generations, polls.min(30))
                    }
                    _ => (generations, polls),
                };
                let future = Future::of(&cells, &world, generations, &mut budget);
                world.set_generation(0);
                let run = if refuses { crawl } else { step };
                let outcome = run(&mut world, future.reach(generations), polls);
                cells = future.at(world.generation());
                outcome
            }
            Action::Set(x, y, alive) => world.set(x, y, alive).map(|()| {
                _ = if alive { cells.insert((x, y)) } else { cells.remove(&(x, y)) };
            }),
            Action::Stamp(x, y, ref board, blend) => {
                // Only `paste` is clipped on a torus.
                let wraps = world.topology() == Edges::Torus.into();
                let (outcome, blend) = match blend {
                    _ if wraps || blend == Blend::Copy => (world.paste(board, x, y), Blend::Copy),
                    _ => (world.stamp(board, x, y, blend), blend),
                };
                outcome.map(|()| stamp(&mut cells, board, (x, y), blend, world.size()))
            }
            Action::Tool(ref tool) => use_tool(tool, &mut world, &mut cells),
            Action::Count(generations) => {
                let future = Future::of(&cells, &world, generations, &mut budget);
                let (known, mut counted) = (&future.generations[1..], Vec::new());
                world.set_generation(0);
                let outcome = world.populations_while(known.len() as u64, &mut counted, |_| true);
                let reached = known[..world.generation() as usize].iter();
                assert!(reached.map(|cells| cells.len() as u128).eq(counted));
                assert!(outcome.is_err() || world.generation() == known.len() as u64);
                cells = future.at(world.generation());
                outcome
            }
            Action::SetEngine(engine) => world.set_engine(engine).map(|()| {
                assert!(engine == Engine::Auto || world.engine() == engine);
                chosen = engine;
            }),
            Action::SetRule(rule) => world.set_rule(rule),
            Action::Look(x, y, shift) => look(&world, &cells, (x, y), shift),
            Action::Reread(format) => {
                reread(&mut world, format, options.with_engine(chosen));
                Ok(())
            }
            Action::Clone => world.try_clone().map(|copy| {
                assert!(copy == world);
                world = copy.clone();
            }),
            Action::Clear => {
                world.clear();
                cells.clear();
                Ok(())
            }
        };
        if let Err(error) = outcome {
            assert!(has_cause(&error, case, action, &world, &cells), "{action:?} failed: {error}");
        }
        compare(&world, &cells);
        assert!(world.memory_used() <= case.memory_limit);
    }
}

fn use_tool(tool: &Tool, world: &mut World, cells: &mut Cells) -> Result<(), Error> {
    let wide = cells.iter().map(|&(x, y)| (x.into(), y.into())).collect();
    let (expected, generation) = (tool.expected(&wide, world), world.generation());
    let is_near_end = |&(x, y): &(i128, i128)| x.abs().max(y.abs()) > (1 << 63) - 256;
    match tool.apply(world) {
        Err(Error::OutOfRange) if expected.union(&wide).any(is_near_end) => return Ok(()),
        outcome => outcome?,
    }
    let narrow = |cell: i128| i64::try_from(cell).expect("it has left the plane");
    *cells = expected.iter().map(|&(x, y)| (narrow(x), narrow(y))).collect();
    assert_eq!(world.generation(), generation);
    let by_rows = Cells::from_iter(cells.iter().map(|&(x, y)| (y, x)));
    assert!(world.live_cells()?.map(|(x, y)| (y, x)).eq(by_rows));
    Ok(())
}

fn step(world: &mut World, generations: u64, mut polls: u32) -> Result<(), Error> {
    let mut latest = 0;
    let outcome = world.step_while(generations, |generation| {
        assert!(polls > 0 && (latest..generations).contains(&generation));
        (latest, polls) = (generation, polls - 1);
        polls > 0
    });
    assert_eq!(world.generation() == generations, outcome.is_ok() && polls > 0);
    assert!(world.generation() >= latest);
    outcome
}

/// Each call must be short, and only a collection of garbage may make a few of them seem idle.
fn crawl(world: &mut World, generations: u64, calls: u32) -> Result<(), Error> {
    let mut idle_calls = 0;
    for _ in 0..calls {
        let (generation, work) = (world.generation(), world.work());
        if generation == generations {
            break;
        }
        world.step_while(generations - generation, |_| false)?;
        let is_idle = (generation, work) == (world.generation(), world.work());
        idle_calls = if is_idle { idle_calls + 1 } else { 0 };
        assert!(idle_calls < 100 && world.work().wrapping_sub(work) < 1 << 16);
    }
    Ok(())
}

/// The generations to come, as far as the reference has got.
struct Future {
    generations: Vec<Cells>,
    /// The generation whose shape the last one has.
    repeats: Option<usize>,
}

impl Future {
    fn of(cells: &Cells, world: &World, most: u64, budget: &mut usize) -> Future {
        let mut future = Future { generations: vec![cells.clone()], repeats: None };
        let mut last = cells.clone();
        while future.generations.len() as u64 <= most && *budget > 0 && future.repeats.is_none() {
            let cost = world.size().map_or(last.len(), |(width, height)| width * height / 16);
            *budget = budget.saturating_sub(cost + 1);
            last = next(&last, world);
            let is_alike = |old: &Cells| {
                let (x, y) = if world.size().is_some() { (0, 0) } else { offset(old, &last) };
                let moved = old.iter().map(|cell| (i128::from(cell.0) + x, i128::from(cell.1) + y));
                old.len() == last.len() && moved.eq(last.iter().map(|&(x, y)| (x.into(), y.into())))
            };
            future.repeats = future.generations.iter().position(is_alike);
            future.generations.push(last.clone());
        }
        future
    }

    fn reach(&self, most: u64) -> u64 {
        if self.repeats.is_some() { most } else { most.min(self.generations.len() as u64 - 1) }
    }

    fn at(mut self, generation: u64) -> Cells {
        let last = self.generations.len() - 1;
        let Some(start) = self.repeats.filter(|_| generation > last as u64) else {
            return self.generations.swap_remove(generation as usize);
        };
        let (since, period) = (generation - start as u64, (last - start) as u64);
        let (x, y) = offset(&self.generations[start], &self.generations[last]);
        let moved = |from: i64, by: i128| i128::from(from) + by * i128::from(since / period);
        let phase = self.generations[start + (since % period) as usize].iter();
        let narrow = |cell: i128| i64::try_from(cell).expect("it has left the plane");
        phase.map(|cell| (narrow(moved(cell.0, x)), narrow(moved(cell.1, y)))).collect()
    }
}

/// From the first cell of one set to that of another.
fn offset(from: &Cells, to: &Cells) -> (i128, i128) {
    let [from, to] = [from, to].map(|cells| cells.first().copied().unwrap_or_default());
    (i128::from(to.0) - i128::from(from.0), i128::from(to.1) - i128::from(from.1))
}

fn next(cells: &Cells, world: &World) -> Cells {
    let (Some((width, height)), Topology::Bounded(edges)) = (world.size(), world.topology()) else {
        return reference::unbounded(cells, world.rule());
    };
    let mut grid = vec![vec![0; width]; height];
    cells.iter().for_each(|&(x, y)| grid[y as usize][x as usize] = 1);
    reference::general(&mut grid, world.rule(), edges);
    let places = (0..height).flat_map(|y| (0..width).map(move |x| (x, y)));
    places.filter(|&(x, y)| grid[y][x] == 1).map(|(x, y)| (x as i64, y as i64)).collect()
}

fn is_within(cell: (i64, i64), (x, y): (i64, i64), (width, height): (usize, usize)) -> bool {
    let within = |cell: i64, start: i64, len| cell >= start && cell.abs_diff(start) < len as u64;
    within(cell.0, x, width) && within(cell.1, y, height)
}

fn stamp(
    cells: &mut Cells,
    board: &Board,
    (x, y): (i64, i64),
    blend: Blend,
    size: Option<(usize, usize)>,
) {
    let live = board.live_cells().map(|(column, row)| (x + column as i64, y + row as i64));
    let new =
        Cells::from_iter(live.filter(|&it| size.is_none_or(|size| is_within(it, (0, 0), size))));
    let is_beside = |cell| !is_within(cell, (x, y), (board.width(), board.height()));
    match blend {
        Blend::Or => {}
        Blend::Xor => return *cells = &*cells ^ &new,
        Blend::And => return cells.retain(|&cell| is_beside(cell) || new.contains(&cell)),
        _ => cells.retain(|&cell| is_beside(cell)),
    }
    cells.extend(new);
}

fn look(world: &World, cells: &Cells, (x, y): (i64, i64), shift: u32) -> Result<(), Error> {
    let (width, height) = (37, 21);
    let window = world.window(x, y, width, height)?;
    let seen = window.live_cells().map(|(column, row)| (x + column as i64, y + row as i64));
    let inside = cells.iter().filter(|&&cell| is_within(cell, (x, y), (width, height)));
    assert_eq!(Cells::from_iter(seen), Cells::from_iter(inside.copied()));

    let mut on_tiles = Options::new().with_engine(Engine::Tiles).empty().unwrap();
    cells.iter().for_each(|&(x, y)| on_tiles.set(x, y, true).unwrap());
    let scale = Scale::shrunk(1 << shift).unwrap();
    let viewport = Viewport::centred_on((x.into(), y.into()), 9, 6, scale);
    let [picture, expected] = [world, &on_tiles].map(|world| {
        let mut pixels = [0; 9 * 6];
        world.draw(&viewport, &mut pixels, |shade| shade).map(|()| pixels).unwrap()
    });
    assert_eq!(picture, expected);
    if world.size().is_none() {
        on_tiles.set_rule(world.rule()).unwrap();
        assert!(*world == on_tiles);
    }
    Ok(())
}

/// Reading holds more than the cells, so a world under a tight limit is only compared with its file.
fn reread(world: &mut World, format: Format, options: Options) {
    let file = world.to_bytes(format).unwrap();
    let copy = options.with_memory_limit(AMPLE_MEMORY).read(&file[..]).unwrap();
    assert!(copy == *world && copy.generation() == world.generation());
    if world.memory_limit() == AMPLE_MEMORY {
        *world = copy;
    }
}

fn has_cause(error: &Error, case: &Case, action: &Action, world: &World, cells: &Cells) -> bool {
    let is_near_end = |(x, y): (i64, i64)| x.unsigned_abs().max(y.unsigned_abs()) > (1 << 63) - 256;
    match (error, action) {
        (Error::MemoryLimit { bytes, .. }, _) => {
            *bytes == case.memory_limit && *bytes < AMPLE_MEMORY
        }
        (Error::OutOfRange, Action::Step(..) | Action::Count(_)) => {
            cells.iter().copied().any(is_near_end)
        }
        (Error::BoardPastLimit { .. }, Action::Tool(_)) => case.memory_limit < AMPLE_MEMORY,
        (
            Error::OutOfRange,
            &Action::Set(x, y, _)
            | &Action::Stamp(x, y, ..)
            | &Action::Tool(Tool::Paste(_, _, x, y, _)),
        ) => is_near_end((x, y)),
        (Error::OutsideBoard { .. }, &Action::Set(x, y, _)) => {
            world.size().is_some_and(|size| !is_within((x, y), (0, 0), size))
        }
        (Error::HashOnBoard, Action::SetEngine(Engine::Hash)) => case.board.is_some(),
        (Error::DenseOnPlane, Action::SetEngine(Engine::Dense)) => case.board.is_none(),
        _ => false,
    }
}

fn compare(world: &World, cells: &Cells) {
    assert_eq!(world.population(), cells.len() as u128);
    assert!(cells.iter().all(|&(x, y)| world.get(x, y)));
    let rows = || cells.iter().map(|&(_, y)| y);
    let bounds = cells.first().zip(cells.last()).map(|(&(x, _), &(right, _))| {
        let (y, bottom) = (rows().min().unwrap(), rows().max().unwrap());
        Rect { x, y, width: right.abs_diff(x) + 1, height: bottom.abs_diff(y) + 1 }
    });
    assert_eq!(world.bounds(), bounds);
}

/// HashLife's faults hide where squares meet, in counts of many bits, and in collections that come
/// in the middle of a jump. So a case puts small things near a corner of large squares, often
/// under a limit that holds only a few hundred nodes.
impl Choose for Case {
    fn choose(choices: &mut Choices<'_>) -> Case {
        let backend = choices.pick(&Vec::from_iter(Backend::under_test()));
        let board = choices.one_in(6).then(|| {
            let edges = choices.pick(&[Edges::Dead, Edges::Torus]);
            (choices.among(1..=200), choices.among(1..=60), edges)
        });
        let is_tight = board.is_none() && choices.one_in(2);
        let memory_limit =
            if is_tight { 1000 + choices.mostly_small(40_000) } else { AMPLE_MEMORY };
        let mut origin = || match choices.among(1..=12) {
            _ if board.is_some() => 20,
            1 => choices.pick(&[i64::MAX - 150, i64::MIN + 150]),
            2 | 3 => choices.pick(&[-1, 1]) << choices.among(4..=62),
            _ => 0,
        };
        let origin = (origin(), origin());
        let mut actions = vec![choose_engine(choices)];
        for _ in 0..choices.among(1..=4) {
            actions.push(choose_paste(choices, origin));
            for _ in 0..choices.among(1..=4) {
                actions.push(choose_step(choices));
                if choices.one_in(2) {
                    actions.push(choose_other(choices, origin));
                }
            }
        }
        // What an engine remembers is likeliest to mislead it on the same cells.
        if choices.one_in(4) {
            let (paste, step) = (actions[1].clone(), actions[2].clone());
            let change = Action::SetRule(choose_rule(choices));
            actions.splice(3..3, [change, Action::Clear, paste, step]);
        }
        if choices.one_in(5) {
            actions.extend(choose_tiling(choices, origin));
        }
        let (rule, work_factor) = (choose_rule(choices), choices.pick(&[1 << 6, 1 << 6, 1 << 11]));
        let cell_updates = choices.pick(&[150, 150, 150, 150, 150, 150, 600, 2500]);
        Case { rule, board, backend, memory_limit, work_factor, cell_updates, actions }
    }
}

fn choose_rule(choices: &mut Choices<'_>) -> Rule {
    let (birth, survival) = (2 * choices.among(0..=255) as u16, choices.among(0..=511) as u16);
    match choices.among(1..=10) {
        1..=5 => Rule::CONWAY,
        6 => Rule::from_masks(birth, survival).unwrap(),
        // Only what moves at the speed of light needs all the room that a long jump leaves. A cell
        // that copies one neighbour makes any pattern a ship, and two opposite ones make it grow.
        7 | 8 => {
            let neighbour = choices.pick(&[0, 1, 2, 3, 5, 6, 7, 8]);
            let seen = 1 << neighbour | u16::from(choices.one_in(3)) << (8 - neighbour);
            Rule::from_fn(|cells| (cells & seen).count_ones() == 1)
        }
        _ => choices.table_rule(),
    }
}

fn choose_engine(choices: &mut Choices<'_>) -> Action {
    use Engine::{Auto, Dense, Hash, Tiles};
    Action::SetEngine(choices.pick(&[Hash, Hash, Hash, Auto, Auto, Tiles, Dense]))
}

fn choose_place(choices: &mut Choices<'_>, (x, y): (i64, i64)) -> (i64, i64) {
    let mut near = |origin: i64| origin + choices.pick(&[-1, 1]) * choices.mostly_small(70) as i64;
    (near(x), near(y))
}

fn choose_paste(choices: &mut Choices<'_>, origin: (i64, i64)) -> Action {
    let ships = [".O.\n..O\nOOO", "OOO\nO..\n.O.", ".O..O\nO....\nO...O\nOOOO."];
    let board = if choices.one_in(2) {
        choices.pick(&ships).parse().unwrap()
    } else {
        let (width, height) = (choices.mostly_small(70), choices.mostly_small(18));
        Board::soup(width, height, choices.word(), choices.pick(&[0.0, 0.4, 0.4, 1.0])).unwrap()
    };
    let (x, y) = choose_place(choices, origin);
    Action::Stamp(x, y, board, choices.pick(&[Blend::Copy, Blend::Copy, Blend::Or, Blend::Xor]))
}

/// Equal squares are one node, so only a periodic pattern shows what a tool wrongly remembers of one.
fn choose_tiling(choices: &mut Choices<'_>, origin: (i64, i64)) -> [Action; 2] {
    let [width, height] = [(); 2].map(|()| choices.pick(&[8, 16, 16, 32, 24]));
    let motif = Board::soup(width, height, choices.word(), 0.015).unwrap();
    let size = (choices.among(70..=140), choices.among(70..=140));
    let board = Board::from_fn(size.0, size.1, |x, y| motif.get(x % width, y % height)).unwrap();
    let (x, y) = choose_place(choices, origin);
    let (x, y, mut inside) = (x - 70, y - 70, || choices.among(0..=40) as i64);
    let (left, top, wide, high) = (x + inside(), y + inside(), 3 * inside(), 3 * inside());
    let tool = match choices.one_in(2) {
        true => Tool::Crop(Rect { x: left, y: top, width: wide as u64, height: high as u64 }),
        false => Tool::choose(choices, (left, top)),
    };
    [Action::Stamp(x, y, board, Blend::Copy), Action::Tool(tool)]
}

/// Only HashLife can take a ship far, so every step has a last poll.
fn choose_step(choices: &mut Choices<'_>) -> Action {
    let generations = match choices.among(1..=6) {
        1 => choices.word() >> choices.among(0..=63),
        2 => 1 << choices.among(0..=8),
        _ => choices.mostly_small(200) as u64,
    };
    let polls = match choices.among(1..=4) {
        1 => 1 + choices.mostly_small(8) as u32,
        _ => 200,
    };
    Action::Step(generations, polls, choices.one_in(3))
}

fn choose_other(choices: &mut Choices<'_>, origin: (i64, i64)) -> Action {
    let (x, y) = choose_place(choices, origin);
    match choices.among(1..=27) {
        18..=25 => Action::Tool(Tool::choose(choices, (x, y))),
        26..=27 => Action::Count(choices.mostly_small(40) as u64),
        1..=4 => choose_engine(choices),
        5..=6 => Action::Set(x, y, choices.one_in(2)),
        7..=9 => Action::Look(x, y, choices.mostly_small(62) as u32),
        10..=12 => Action::Reread(choices.pick(&[Format::Macrocell, Format::Rle])),
        13..=14 => Action::SetRule(choose_rule(choices)),
        15 => Action::Clone,
        16 => Action::Stamp(x, y, Board::soup(40, 9, choices.word(), 0.5).unwrap(), Blend::And),
        _ => Action::Clear,
    }
}
