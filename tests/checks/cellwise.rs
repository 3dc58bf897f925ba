//! What surrounds a step against a cell at a time: counts, blends, other people's bits and integers,
//! masks and chance. The fuzz target and the tests share this.

use lifebits::bitvec::prelude::*;
use lifebits::{Backend, Blend, Board, Stepper};
use rand::rngs::Xoshiro256PlusPlus;
use rand::{Rng, SeedableRng};

use super::super::choices::Choices;
use super::{Padding, by_reference, choose_width};

/// Two boards, each in a buffer of junk.
#[derive(Clone, Debug)]
pub struct Run {
    pub board: Board,
    /// What is compared with the board and pasted on it. Cut to its size, it is also its mask.
    pub other: Board,
    pub paddings: [Padding; 2],
    pub corner: (isize, isize),
    pub blend: Blend,
    /// The bits of a caller's buffer that come before the board's.
    pub first_bit: usize,
    pub alpha: f64,
    pub seed: u64,
    pub generations: u64,
}

type View<'a> = Board<&'a mut [u64]>;

impl Run {
    pub fn choose(choices: &mut Choices<'_>) -> Run {
        let size = |choices: &mut Choices<'_>| {
            let width = choose_width(choices, 2500);
            (width, choices.mostly_small((3000 / width.max(64)).max(3)))
        };
        let ((width, height), other_size) = (size(choices), size(choices));
        let other_size = choices.pick(&[(width, height), (width, other_size.1), other_size]);
        let [board, other] = [(width, height), other_size].map(|(width, height)| {
            let density = choices.pick(&[0.5, 0.5, 0.5, 0.375, 0.001, 0.0, 1.0]);
            Board::soup(width, height, choices.word(), density).unwrap()
        });
        let (own, any) = (Padding::choose(choices), Padding::choose(choices));
        let paddings = [own, choices.pick(&[own, any])];
        let mut offset = |before: usize, after: usize| {
            let any = choices.among(0..=before + after) as isize - before as isize;
            choices.pick(&[0, any, any % 64, any / 64 * 64])
        };
        let corner = (offset(other_size.0, width), offset(other_size.1, height));
        let blends = [Blend::Copy, Blend::Or, Blend::And, Blend::Xor, Blend::Difference];
        let any_alpha = choices.among(0..=1000) as f64 / 1000.0;
        Run {
            board,
            other,
            paddings,
            corner,
            blend: choices.pick(&blends),
            first_bit: choices.mostly_small(130),
            alpha: choices.pick(&[any_alpha, any_alpha, any_alpha, 0.5, 0.0, 1.0]),
            seed: choices.word(),
            generations: choices.among(0..=2) as u64,
        }
    }

    /// # Panics
    /// If on any back end a call gives other cells or counts than a cell at a time does, or changes
    /// a bit that is not a cell.
    pub fn check(&self, stepper: &Stepper) {
        let (board, (width, height)) = (&self.board, self.board.size());
        let mut other_words = self.paddings[1].lay_out(&self.other);
        let other = self.paddings[1].view(&mut other_words, self.other.size());
        let mask = self.made_of(|x, y| self.other.try_get(x, y) == Some(true));
        let mut mask_words = self.paddings[1].lay_out(&mask);
        let mask = self.paddings[1].view(&mut mask_words, (width, height));

        let population = places(board.size()).filter(|&(x, y)| board.get(x, y)).count() as u64;
        let differs = |&(x, y): &(usize, usize)| {
            board.try_get(x, y).unwrap_or(false) != other.try_get(x, y).unwrap_or(false)
        };
        let both = (width.max(other.width()), height.max(other.height()));
        let differences = places(both).filter(differs).count() as u64;
        self.check_call("counting", board, |view| {
            assert_eq!((view.population(), view.is_empty()), (population, population == 0));
            assert_eq!(view.count_differences(&other), differences);
            assert_eq!(*view == other, view.size() == other.size() && differences == 0);
            assert!(view == board);
        });

        self.check_call("clear", &self.made_of(|_, _| false), |view| view.clear());
        self.check_call("fill", &self.made_of(|_, _| true), |view| view.fill());
        self.check_call("invert", &self.made_of(|x, y| !board.get(x, y)), |view| view.invert());
        let (x, y) = self.corner;
        self.check_call("paste", &self.pasted(), |view| view.paste_with(&other, x, y, self.blend));

        let cells = Vec::from_iter(places(mask.size()).map(|(x, y)| mask.get(x, y)));
        let copy = self.made_of(|x, y| mask.get(x, y));
        match self.seed % 4 {
            0 => self.check_bits::<u8, Msb0>(&cells, &copy),
            1 => self.check_bits::<u16, Lsb0>(&cells, &copy),
            2 => self.check_bits::<usize, Msb0>(&cells, &copy),
            _ => self.check_integers(&cells, &copy),
        }
        if stepper.edges().check(width, height).is_ok() {
            self.check_partial_steps(stepper, &mask);
        }
    }

    /// On each back end, `call` must make `expected` of the board.
    fn check_call(&self, name: &str, expected: &Board, mut call: impl FnMut(&mut View<'_>)) {
        let [before, after] = [&self.board, expected].map(|it| self.paddings[0].lay_out(it));
        for backend in Backend::under_test() {
            let mut words = before.clone();
            backend.as_best(|| call(&mut self.paddings[0].view(&mut words, expected.size())));
            assert!(words == after, "{name} on {backend:?}");
        }
    }

    fn made_of(&self, is_alive: impl FnMut(usize, usize) -> bool) -> Board {
        Board::from_fn(self.board.width(), self.board.height(), is_alive).unwrap()
    }

    fn pasted(&self) -> Board {
        self.made_of(|x, y| {
            let from = |at: usize, corner: isize| at.wrapping_add_signed(-corner);
            let new = self.other.try_get(from(x, self.corner.0), from(y, self.corner.1));
            match (self.board.get(x, y), new, self.blend) {
                (old, None, _) => old,
                (old, Some(new), Blend::Or) => old || new,
                (old, Some(new), Blend::And) => old && new,
                (old, Some(new), Blend::Xor) => old != new,
                (old, Some(new), Blend::Difference) => old && !new,
                (_, Some(new), _) => new,
            }
        })
    }

    fn check_bits<T: BitStore, O: BitOrder>(&self, cells: &[bool], board: &Board) {
        let span = self.first_bit..self.first_bit + cells.len();
        let junk = BitVec::<T, O>::from_iter((0..span.end + 9).map(|at| at % 3 == 0));
        let mut bits = junk.clone();
        span.clone().zip(cells).for_each(|(at, &cell)| bits.set(at, cell));
        self.check_call("bits", board, |view| {
            view.copy_from_bits(&bits[span.clone()]).unwrap();
            let mut written = junk.clone();
            view.copy_to_bits(&mut written[span.clone()]).unwrap();
            let elements = |bits: &BitVec<T, O>| {
                Vec::from_iter(bits.as_raw_slice().iter().map(BitStore::load_value))
            };
            assert!(elements(&written) == elements(&bits), "copy_to_bits");
        });
    }

    fn check_integers(&self, cells: &[bool], board: &Board) {
        let integers = Vec::from_iter(cells.iter().map(|&cell| i32::from(cell)));
        self.check_call("integers", board, |view| {
            view.copy_from_cells(&integers).unwrap();
            let mut written = vec![7; integers.len()];
            view.copy_to_cells(&mut written).unwrap();
            assert!(written == integers, "copy_to_cells");
            if let Some(at) = (self.seed as usize / 4).checked_rem(written.len()) {
                written[at] = 2 << (self.first_bit % 31);
                assert!(view.copy_from_cells(&written).is_err());
                assert!(Board::from_cells(&written, view.width(), view.height()).is_err());
            }
        });
    }

    fn check_partial_steps(&self, stepper: &Stepper, mask: &View<'_>) {
        let new_rng = || Xoshiro256PlusPlus::seed_from_u64(self.seed);
        let (mut masked, mut by_chance, mut rng) =
            (self.board.clone(), self.board.clone(), new_rng());
        for _ in 0..self.generations {
            let (next, picked) = (by_reference(&masked, stepper, 1), self.picked(&mut rng));
            masked = self.made_of(|x, y| if mask.get(x, y) { &next } else { &masked }.get(x, y));
            let next = by_reference(&by_chance, stepper, 1);
            by_chance =
                self.made_of(|x, y| if picked.get(x, y) { &next } else { &by_chance }.get(x, y));
        }
        let stepper = || stepper.clone().with_backend(Backend::best());
        self.check_call("step_where", &masked, |view| {
            stepper().step_where(view, mask, self.generations).unwrap();
        });
        self.check_call("step_by_chance", &by_chance, |view| {
            stepper().step_by_chance(view, self.alpha, &mut new_rng(), self.generations).unwrap();
        });
    }

    /// The cells that a generation updates, by rand's own xoshiro256++ and a digit at a time.
    fn picked(&self, rng: &mut Xoshiro256PlusPlus) -> Board {
        let mut generators: [_; 8] = std::array::from_fn(|_| {
            let words = [(); 4].map(|()| rng.next_u64().to_le_bytes());
            Xoshiro256PlusPlus::from_seed(words.as_flattened().try_into().unwrap())
        });
        let row_words = self.board.width().div_ceil(64);
        let mut words = vec![0; (row_words * self.board.height()).next_multiple_of(8)];
        for group in words.chunks_mut(8) {
            let (mut rest, mut undecided, mut digits) = (self.alpha, [u64::MAX; 8], 0);
            while rest > 0.0 && (digits % 6 != 0 || undecided != [0; 8]) {
                for (at, generator) in generators.iter_mut().enumerate() {
                    let decided = undecided[at] & generator.next_u64();
                    group[at] |= if rest >= 0.5 { decided } else { 0 };
                    undecided[at] ^= decided;
                }
                (rest, digits) = ((rest * 2.0).fract(), digits + 1);
            }
        }
        self.made_of(|x, y| self.alpha == 1.0 || words[y * row_words + x / 64] >> (x % 64) & 1 == 1)
    }
}

fn places((width, height): (usize, usize)) -> impl Iterator<Item = (usize, usize)> {
    (0..height).flat_map(move |y| (0..width).map(move |x| (x, y)))
}
