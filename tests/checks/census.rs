//! `analyse` and the search of soups, against a plain census that is written on `reference`.

use std::collections::{BTreeMap, BTreeSet};

use lifebits::census::{Analysis, Kind, Search, Symmetry};
use lifebits::world::{Options, Topology};
use lifebits::{Backend, Board, ErrorKind, Rule, World, reference};

use super::choices::{Choices, Choose};

type Cells = BTreeSet<(i64, i64)>;
/// A cell's generation, column and row.
type Event = (usize, i64, i64);
/// Every way in which some cells can rightly be counted, each as a sorted list of codes.
type Counts = BTreeSet<Vec<String>>;

/// The plain census goes no further than these.
const LATEST_START: u64 = 300;
const LONGEST_PERIOD: usize = 30;
const MOST_ISLANDS: usize = 6;
const MOST_CELLS: usize = 400;

/// Rules whose soups end soon.
const TAME_RULES: [&str; 6] = ["B3/S23", "B3/S23", "B36/S125", "B3/S2-i34q", "B38/S238", "B3/S13"];

/// Things that lean on each other, spark or fly, under Conway's rule.
const PIECES: [&str; 10] = [
    "OO\nOO",
    "OOOO\nO..O",
    "OO.O\nO.OO",
    ".OO.\nO..O\nOOOO",
    "OOO",
    "OO..\nOO..\n..OO\n..OO",
    ".O.\n..O\nOOO",
    ".O..O\nO....\nO...O\nOOOO.",
    ".OO...\nOO.OOO\n.OOOOO\n..OOO.",
    "..O....O..\nOO.OOOO.OO\n..O....O..",
];

#[derive(Debug)]
pub enum Case {
    Pattern { rule: Rule, cells: Cells },
    Soups { rule: Rule, symmetry: Symmetry, first: u64, backend: Backend },
}

impl Choose for Case {
    fn choose(choices: &mut Choices<'_>) -> Self {
        let tame = choices.pick(&TAME_RULES).parse().unwrap();
        if choices.one_in(16) {
            let symmetry = choices.pick(&Vec::from_iter(Symmetry::all()));
            let backend = choices.pick(&Vec::from_iter(Backend::available()));
            return Case::Soups { rule: tame, symmetry, first: choices.word() >> 1, backend };
        }
        let rule = match choices.among(0..=3) {
            0 if choices.one_in(2) => choices.pick(&["B2/S34H", "B2/S3H"]).parse().unwrap(),
            0 => choices.table_rule(),
            1 => tame,
            _ => Rule::CONWAY,
        };
        let (mut cells, mut x, mut y) = (Cells::new(), -3, -3);
        for _ in 0..choices.among(1..=4) {
            let piece = match choices.one_in(4) {
                true => Board::soup(choices.among(1..=5), 4, choices.word(), 0.5).unwrap(),
                false => choices.pick(&PIECES).parse().unwrap(),
            };
            let piece = piece.oriented(choices.pick(&lifebits::Orientation::ALL)).unwrap();
            cells.extend(piece.live_cells().map(|(i, j)| (x + i as i64, y + j as i64)));
            // Mostly the next piece lies one cell away, where it is hardest to tell from this one.
            let gap = choices.pick(&[1, 1, 1, 2, 3, 20]);
            let aside = choices.among(0..=4) as i64 - 2;
            (x, y) = match choices.one_in(2) {
                true => (x + piece.width() as i64 + gap, y + aside),
                false => (x + aside, y + piece.height() as i64 + gap),
            };
        }
        Case::Pattern { rule, cells }
    }
}

pub fn check(case: &Case) {
    is_compared(case);
}

/// Checks a case, and says whether the plain census could follow all of it.
pub fn is_compared(case: &Case) -> bool {
    match *case {
        Case::Pattern { rule, ref cells } => {
            let mut world = options(rule).with_memory_limit(4 << 20).empty().unwrap();
            cells.iter().for_each(|&(x, y)| world.set(x, y, true).unwrap());
            let found = world.analyse(256);
            assert!(found.as_ref().err().is_none_or(|it| it.kind() == ErrorKind::MemoryLimit));
            agrees(&found.unwrap_or_default(), cells, rule)
        }
        Case::Soups { rule, symmetry, first, backend } => {
            let search =
                Search::new().with_rule(rule).with_symmetry(symmetry).with_backend(backend);
            let mut soups = Vec::new();
            let (census, each) = (&mut Default::default(), &mut |soup| soups.push(soup));
            search.run_while(first..first + 3, census, each, &mut |_| true).unwrap();
            let compared = soups.into_iter().map(|soup| {
                let board = symmetry.soup(&soup.seed).unwrap();
                let cells = board.live_cells().map(|(x, y)| (x as i64, y as i64)).collect();
                let analysis = world_of(board, rule).analyse(1 << 15).unwrap();
                if analysis.objects.is_some() {
                    assert_eq!(soup.objects, analysis.objects, "{}", soup.seed);
                }
                agrees(&analysis, &cells, rule)
            });
            compared.filter(|&is_compared| is_compared).count() == 3
        }
    }
}

fn options(rule: Rule) -> Options {
    Options::new().with_rule(rule).with_topology(Topology::Unbounded)
}

pub fn world_of(board: Board, rule: Rule) -> World {
    options(rule).board(board).unwrap()
}

/// Panics if the analysis is wrong. Returns whether the plain census could tell.
fn agrees(analysis: &Analysis, cells: &Cells, rule: Rule) -> bool {
    let (Some(start @ ..=LATEST_START), Some(objects)) = (analysis.start, &analysis.objects) else {
        assert!(Repeating::find(cells, rule).is_none(), "{analysis:?}");
        return false;
    };
    // Ships get time to leave the others behind.
    let (start, later) =
        (start as usize, start as usize + if analysis.kind == Kind::Ash { 60 } else { 0 });
    let Some(history) = evolve(cells, rule, later + 2 * LONGEST_PERIOD) else { return false };
    let clusters = connected(&history[later..], (2, false), None);
    let clusters = clusters.iter().map(|cluster| Repeating::find(&phase(cluster, 0), rule));
    let Some(clusters) = clusters.collect::<Option<Vec<_>>>() else { return false };

    let is_ash = |generation: usize| {
        let at = |cluster: &Repeating| cluster.at(generation as i64 - later as i64);
        let mut cells = Vec::from_iter(clusters.iter().flat_map(at));
        cells.sort_unstable();
        cells.iter().eq(&history[generation])
    };
    assert!(
        (start..history.len()).all(is_ash) && (start == 0 || !is_ash(start - 1)),
        "{analysis:?}"
    );

    match Repeating::find(&history[start], rule) {
        Some(whole) => {
            let period = whole.phases.len();
            let kind = match (whole.displacement, period) {
                ((0, 0), 1) => Kind::Still,
                ((0, 0), _) => Kind::Oscillator,
                _ => Kind::Spaceship,
            };
            assert_eq!((analysis.kind, analysis.period), (kind, Some(period as u64)));
            assert_eq!(analysis.displacement, Some(whole.displacement));
            assert_eq!(analysis.apgcode, Some(whole.code(rule)));
            let changes = |t| whole.at(t).symmetric_difference(&whole.at(t + 1)).count();
            let heat = (0..period as i64).map(changes).sum::<usize>() as f64 / period as f64;
            assert!((analysis.heat.unwrap() - heat).abs() < 1e-9, "{analysis:?}");
            let sizes = || whole.phases.iter().map(|cells| cells.len() as u64);
            assert_eq!(analysis.population, sizes().min().zip(sizes().max()));
            let ever = Cells::from_iter(whole.phases.iter().flatten().copied());
            let changes = |cell: &&_| whole.phases.iter().any(|cells| !cells.contains(*cell));
            let share = ever.iter().filter(changes).count() as f64 / ever.len() as f64;
            assert_eq!(
                analysis.volatility,
                Some(if kind == Kind::Spaceship { 1.0 } else { share })
            );
        }
        None if clusters.is_empty() => assert_eq!(analysis.kind, Kind::Empty),
        None => {
            assert!(analysis.kind == Kind::Ash || analysis.period > Some(LONGEST_PERIOD as u64))
        }
    }

    let Some(counts) = together(clusters.iter().map(|cluster| cluster.counts(rule))) else {
        return false;
    };
    let found =
        Vec::from_iter(objects.iter().flat_map(|(code, &n)| vec![code.to_string(); n as usize]));
    assert!(counts.contains(&found), "{found:?} is not among {counts:?}");
    true
}

/// The cells, and this many generations after them.
fn evolve(cells: &Cells, rule: Rule, generations: usize) -> Option<Vec<Cells>> {
    let next =
        |cells: &Cells| (cells.len() <= MOST_CELLS).then(|| reference::unbounded(cells, rule));
    let history =
        Vec::from_iter(std::iter::successors(Some(cells.clone()), next).take(generations + 1));
    (history.len() > generations).then_some(history)
}

fn shifted(cells: &Cells, (dx, dy): (i64, i64)) -> Cells {
    cells.iter().map(|(x, y)| (x + dx, y + dy)).collect()
}

fn phase(events: &[Event], generation: usize) -> Cells {
    events.iter().filter(|event| event.0 == generation).map(|&(_, x, y)| (x, y)).collect()
}

/// The sets of cells that are linked by steps of at most `distance` and one generation, on a grid that
/// may be hexagonal. With a displacement, the last generation is the first again, moved by that much.
fn connected(
    history: &[Cells],
    (distance, is_hexagonal): (i64, bool),
    wrap: Option<(i64, i64)>,
) -> Vec<Vec<Event>> {
    let events = history
        .iter()
        .enumerate()
        .flat_map(|(t, cells)| cells.iter().map(move |&(x, y)| (t, x, y)));
    let (mut left, mut sets, last) = (BTreeSet::from_iter(events), Vec::new(), history.len() - 1);
    while let Some(first) = left.pop_first() {
        let (mut set, mut done) = (vec![first], 0);
        while let Some(&(t, x, y)) = set.get(done) {
            let mut near = Vec::new();
            for t in t.saturating_sub(1)..=t + 1 {
                for x in x - distance..=x + distance {
                    near.extend(left.range((t, x, y - distance)..=(t, x, y + distance)));
                }
            }
            near.retain(|&(_, i, j)| !is_hexagonal || ((i - x) - (j - y)).abs() <= distance);
            near.extend(wrap.filter(|_| t == 0).map(|(dx, dy)| (last, x + dx, y + dy)));
            near.extend(wrap.filter(|_| t == last).map(|(dx, dy)| (0, x - dx, y - dy)));
            set.extend(near.into_iter().filter(|event| left.remove(event)));
            done += 1;
        }
        sets.push(set);
    }
    sets
}

/// The counts of several patterns side by side.
fn together(mut parts: impl Iterator<Item = Option<Counts>>) -> Option<Counts> {
    parts.try_fold(Counts::from([vec![]]), |sums, part| {
        let part = part?;
        let pairs = sums.iter().flat_map(|sum| part.iter().map(|codes| [&sum[..], codes].concat()));
        Some(pairs.map(|mut codes| (codes.sort(), codes).1).collect())
    })
}

struct Repeating {
    phases: Vec<Cells>,
    displacement: (i64, i64),
}

impl Repeating {
    fn find(cells: &Cells, rule: Rule) -> Option<Repeating> {
        let (&(x, y), mut phases) = (cells.first()?, vec![cells.clone()]);
        while phases.len() <= LONGEST_PERIOD {
            let next = evolve(phases.last()?, rule, 1)?.pop()?;
            let displacement = next.first().map(|(i, j)| (i - x, j - y))?;
            if next == shifted(cells, displacement) {
                return Some(Repeating { phases, displacement });
            }
            phases.push(next);
        }
        None
    }

    fn at(&self, generation: i64) -> Cells {
        let (period, (dx, dy)) = (self.phases.len() as i64, self.displacement);
        let turns = generation.div_euclid(period);
        shifted(&self.phases[generation.rem_euclid(period) as usize], (dx * turns, dy * turns))
    }

    /// Tries every grouping of the islands. Some patterns can be split in more than one way.
    fn counts(&self, rule: Rule) -> Option<Counts> {
        let history = Vec::from_iter((0..=self.phases.len() as i64).map(|t| self.at(t)));
        let is_hexagonal = ways_keeping(rule).len() == 12;
        let islands = connected(&history, (1, is_hexagonal), Some(self.displacement));
        if islands.len() > MOST_ISLANDS {
            return None;
        }
        // The counts of each set of islands that can do without the others, by its bits.
        let mut known = BTreeMap::<usize, Counts>::new();
        for set in 1..1 << islands.len() {
            let members = islands.iter().enumerate().filter(|(index, _)| set >> index & 1 == 1);
            let events = Vec::from_iter(members.flat_map(|(_, island)| island.clone()));
            let wanted = Vec::from_iter((0..history.len()).map(|t| phase(&events, t)));
            if evolve(&wanted[0], rule, self.phases.len())? == wanted {
                let mut counts = partitions(set, &known);
                // Islands of the hexagonal grid may touch at a corner once they are turned.
                if counts.is_empty() || is_hexagonal {
                    counts.insert(vec![Repeating::find(&wanted[0], rule)?.code(rule)]);
                }
                known.insert(set, counts);
            }
        }
        known.remove(&((1 << islands.len()) - 1))
    }

    fn code(&self, rule: Rule) -> String {
        let views = ways_keeping(rule).into_iter().flat_map(|way| {
            self.phases
                .iter()
                .map(move |cells| cells.iter().map(|&cell| turned(cell, way)).collect())
        });
        let best = views.filter_map(picture).min_by_key(|picture| (picture.len(), picture.clone()));
        let kind = match (self.displacement, self.phases.len()) {
            ((0, 0), 1) => format!("s{}", self.phases[0].len()),
            ((0, 0), period) => format!("p{period}"),
            (_, period) => format!("q{period}"),
        };
        best.map_or(format!("ov_{kind}"), |picture| format!("x{kind}_{picture}"))
    }
}

/// One of the 81 maps of the grid that move a neighbour by no more than a place.
fn turned((x, y): (i64, i64), way: i64) -> (i64, i64) {
    let [a, b, c, d] = [1, 3, 9, 27].map(|digit| way / digit % 3 - 1);
    (a * x + b * y, c * x + d * y)
}

/// Those that turn or reflect either grid, and keep the rule.
fn ways_keeping(rule: Rule) -> Vec<i64> {
    let keeps_rule = |&way: &i64| {
        let ((a, c), (b, d)) = (turned((1, 0), way), turned((0, 1), way));
        let bit = |(x, y): (i64, i64)| {
            if x.abs() < 2 && y.abs() < 2 { 1 << (3 * y + x + 4) } else { 0 }
        };
        let image = |cells: u16| {
            (0..9).map(|i| (cells >> i & 1) * bit(turned((i % 3 - 1, i / 3 - 1), way))).sum()
        };
        let is_square = a * b + c * d == 0 && a * a + c * c == 1;
        let is_hexagonal =
            [(a, c), (b, d), (a + b, c + d)].iter().all(|(x, y)| x * x - x * y + y * y == 1);
        (a * d - b * c).abs() == 1
            && (is_square || is_hexagonal)
            && (0..512).all(|cells| rule.next_cell(cells) == rule.next_cell(image(cells)))
    };
    (0..81).filter(keeps_rule).collect()
}

/// The counts of every way to make up a set of islands from the known sets.
fn partitions(set: usize, known: &BTreeMap<usize, Counts>) -> Counts {
    if set == 0 {
        return Counts::from([vec![]]);
    }
    let lowest = 1 << set.trailing_zeros();
    let firsts = known.iter().filter(|&(part, _)| part & !set == 0 && part & lowest != 0);
    let ways = firsts.map(|(part, counts)| [counts.clone(), partitions(set & !part, known)]);
    ways.flat_map(|parts| together(parts.map(Some).into_iter()).unwrap()).collect()
}

fn picture(cells: Cells) -> Option<String> {
    let (left, right) = (cells.first()?.0, cells.last()?.0);
    let rows = || cells.iter().map(|cell| cell.1);
    let (top, bottom) = (rows().min()?, rows().max()?);
    if (right - left + 3) * (bottom - top + 3) > 40_000 {
        return None;
    }
    let strips = (top..=bottom).step_by(5).map(|y| {
        let column = |x| (0..5).map(|row| u32::from(cells.contains(&(x, y + row))) << row).sum();
        let digits =
            String::from_iter((left..=right).map(|x| char::from_digit(column(x), 32).unwrap()));
        // Until the end, `!` stands for the 0 of `y0`, which is no blank column.
        let mut strip = digits.trim_end_matches('0').to_owned();
        for gap in (4..40).rev() {
            let digit = if gap == 4 { '!' } else { char::from_digit(gap - 4, 36).unwrap() };
            strip = strip.replace(&"0".repeat(gap as usize), &format!("y{digit}"));
        }
        strip.replace("000", "x").replace("00", "w").replace('!', "0")
    });
    Some(Vec::from_iter(strips).join("z")).filter(|picture| picture.len() <= 1280)
}
