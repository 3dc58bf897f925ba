//! `analyse` and `step_until_stable` on ships that fly at things, against a plain run that goes on.

use lifebits::census::Kind;
use lifebits::world::Options;
use lifebits::{Board, Edges, Engine, Orientation, World};

use super::choices::{Choices, Choose};

/// Things that repeat, with how far they move in a period, and the period. Many throw sparks,
/// and the last three have parts that act on each other without touching.
const PIECES: [(&str, (i64, i64), u64); 15] = [
    ("bo$2bo$3o!", (1, 1), 4),
    ("bo$2bo$3o!", (1, 1), 4),
    ("bo2bo$o$o3bo$4o!", (-2, 0), 4),
    ("3bo$bo3bo$o$o4bo$5o!", (-2, 0), 4),
    ("3b2o$bo4bo$o$o5bo$6o!", (-2, 0), 4),
    ("bo2bo$o$o3bo$4o9b2o$6b3o5b2o$6b2ob2o6b3o$6b3o5b2o$4o9b2o$o3bo$o$bo2bo!", (-6, 0), 12),
    ("4b6o$2b2o5bo$2obo5bo$4bo3bo$6bo$6b2o$5b4o$5b2ob2o$7b2o!", (8, 0), 16),
    ("2o$2o!", (0, 0), 1),
    ("2o$obo$2bo$2b2o!", (0, 0), 1),
    ("3o!", (0, 0), 2),
    ("2o$2obo$4bo$bo$2bob2o$4b2o!", (0, 0), 8),
    ("2bo4bo$2ob4ob2o$2bo4bo!", (0, 0), 15),
    ("2o$2o2$4o$o2bo!", (0, 0), 1),
    ("2o$o2bo$b3o2$3b3o$3bo2bo$5b2o!", (0, 0), 1),
    ("b2o$2ob3o$b5o$2b3o2$2b3o$b5o$2ob3o$b2o!", (-2, 0), 4),
];
/// Every period of those divides this, and so does that of nearly all debris.
const PERIOD: usize = 240;
/// Nothing is asked about a later generation, and the plain run goes on for as long again.
const LIMIT: u64 = 720;

#[derive(Debug)]
pub struct Case {
    /// Each piece with its phase, its orientation, and the place that it reaches at the meeting.
    pieces: Vec<(usize, u64, Orientation, (i64, i64))>,
    /// The generation of the meeting, which is a multiple of every ship's period.
    meeting: u64,
    /// A lone cell, which dies at once unless it is near a piece.
    spark: Option<(i64, i64)>,
    torus: Option<(usize, usize)>,
    engine: Engine,
    /// The length of a call.
    call: u64,
}

impl Choose for Case {
    fn choose(choices: &mut Choices<'_>) -> Self {
        let reach = choices.pick(&[6, 12, 24]);
        let place =
            |choices: &mut Choices| [(); 2].map(|()| choices.among(0..=reach) as i64).into();
        let piece = |choices: &mut Choices| {
            let (index, phase) = (choices.among(0..=PIECES.len() - 1), choices.among(0..=15));
            (index, phase as u64, choices.pick(&Orientation::ALL), place(choices))
        };
        let pieces = Vec::from_iter((0..choices.pick(&[1, 2, 2, 2, 3, 4])).map(|_| piece(choices)));
        let size = (choices.among(24..=40), choices.among(24..=40));
        Case {
            pieces,
            meeting: 48 * choices.among(0..=8) as u64,
            spark: choices.one_in(4).then(|| place(choices)),
            torus: choices.one_in(4).then_some(size),
            engine: choices.pick(&[Engine::Auto, Engine::Tiles, Engine::Tiles, Engine::Hash]),
            call: choices.pick(&[LIMIT, LIMIT, 7, 100]),
        }
    }
}

fn plane_of(board: &Board) -> World {
    let mut world = World::new();
    world.paste(board, 0, 0).unwrap();
    world
}

impl Case {
    fn world(&self) -> World {
        let mut world = match self.torus {
            Some((width, height)) => {
                Options::new().with_size(width, height).with_topology(Edges::Torus).empty().unwrap()
            }
            None => World::new(),
        };
        let mut set = |x: i64, y: i64| {
            let wrap = |(width, height)| (x.rem_euclid(width as i64), y.rem_euclid(height as i64));
            let (x, y) = self.torus.map_or((x, y), wrap);
            world.set(x, y, true).unwrap();
        };
        for &(index, phase, orientation, (x, y)) in &self.pieces {
            let (text, step, period) = PIECES[index];
            let mut piece =
                plane_of(&Board::from_rle(text).unwrap().oriented(orientation).unwrap());
            let [before, after] = [phase, period].map(|generations| {
                piece.step(generations).map(|()| piece.bounds().unwrap()).unwrap()
            });
            let (dx, dy) = (after.x - before.x, after.y - before.y);
            assert_eq!(dx.abs() + dy.abs(), step.0.abs() + step.1.abs(), "{text}");
            let periods = (self.meeting / period) as i64;
            let (x, y) = (x - after.x - dx * periods, y - after.y - dy * periods);
            piece.live_cells().unwrap().for_each(|(i, j)| set(x + i, y + j));
        }
        self.spark.into_iter().for_each(|(x, y)| set(x, y));
        world
    }
}

pub fn check(case: &Case) {
    answers(case);
}

/// Checks a case, and says whether it was found to be stable, and whether it was analysed.
pub fn answers(case: &Case) -> [bool; 2] {
    let mut world = case.world();
    let (first, mut last) = (world.try_clone().unwrap(), world.try_clone().unwrap());
    let populations = last.populations(2 * LIMIT).unwrap();
    let is_periodic = |from: u64, period: usize| {
        let rest = &populations[from as usize..];
        rest.iter().zip(&rest[period..]).all(|(earlier, later)| earlier == later)
    };

    let mut calls = (0..LIMIT / case.call).map(|_| world.step_until_stable(case.call).unwrap());
    let stable = calls.find_map(|stable| stable);
    if let Some(stable) = stable {
        let (from, period) = (stable.generation, stable.period as usize);
        assert!(is_periodic(from, period) && (from == 0 || !is_periodic(from - 1, period)));
        assert!((1..period).all(|shorter| !is_periodic(from, shorter)), "{stable:?}");
    }
    if case.torus.is_some() {
        // A collision may lie far ahead, but a board that has been here before has none.
        let mut board = world.to_board().unwrap();
        let mut stepper = lifebits::Stepper::new(world.rule(), Edges::Torus);
        let cycle = stable.map(|_| stepper.find_cycle(&mut board, 2 * LIMIT).unwrap());
        assert!(
            cycle.is_none_or(|cycle| cycle.is_some_and(|cycle| cycle.start == 0)),
            "{stable:?}"
        );
        return [stable.is_some(), false];
    }

    world = first.try_clone().unwrap();
    world.set_engine(case.engine).unwrap();
    let [early, found] = [0, LIMIT / 2].map(|limit| world.analyse(limit).unwrap());
    assert!(early.kind == Kind::Unknown || early == found, "{early:?} and then {found:?}");
    if let ([(index, ..)], None) = (&case.pieces[..], case.spark) {
        assert_eq!((early.start, early.period), (Some(0), Some(PIECES[*index].2)));
        assert_eq!(early.objects.map(|objects| objects.values().sum()), Some(1_u64));
        assert_eq!(stable.map(|stable| stable.generation), Some(0));
    }
    let (Some(start), Some(objects)) = (found.start, &found.objects) else {
        return [stable.is_some(), false];
    };
    let period = found.period.map_or(PERIOD, |period| period as usize);
    assert!(period > LIMIT as usize || is_periodic(start, period), "{found:?}");
    // Long after the meeting, the ships are far from everything and hard to mistake. Two
    // oscillators side by side may still need time, for their joint period.
    assert_eq!(last.analyse(4 * LIMIT).unwrap().objects.as_ref(), Some(objects));
    if let (Some(period @ ..=LIMIT), Some((dx, dy))) = (found.period, found.displacement) {
        let cycle = populations[start as usize..][..period as usize].iter().map(|&it| it as u64);
        assert_eq!(found.population, cycle.clone().min().zip(cycle.max()));
        world.step(start).unwrap();
        let moved = Vec::from_iter(world.live_cells().unwrap().map(|(x, y)| (x + dx, y + dy)));
        world.step(period).unwrap();
        assert!(world.live_cells().unwrap().eq(moved), "{found:?}");
    }
    [stable.is_some(), true]
}
