//! What a save would lose. The command and every binding ask here.

use std::fmt;
use std::path::Path;

use super::state::World;
use crate::format::{Format, Header};
use crate::geometry::Edges;
use crate::rule::Rule;
use crate::rule::states::StateRule;
use crate::topology::Topology;

/// Something of a world that a file would not bring back. It prints as a sentence.
///
/// ```
/// use lifebits::{World, format::Format};
///
/// let world = World::parse("x = 3, y = 1, rule = HighLife\n3o!")?;
/// assert!(world.losses(Format::Rle).is_empty());
/// assert_eq!(world.losses(Format::Life106)[0].to_string(), "the file leaves out the rule (B36/S23)");
/// # Ok::<(), lifebits::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Loss {
    /// The format has only two states, so it is refused.
    States,
    /// The file would run under Conway's rule.
    Rule(StateRule),
    /// The file would open with other edges than these. A board's size goes with them.
    Edges(Topology, Option<(usize, usize)>),
    /// The file would open at generation 0.
    Generation(u64),
    /// Some of the comments, or all.
    Comments,
    /// What was [skipped](crate::format::Header::skipped) of the file that it was read from.
    Skipped(&'static str),
    /// lifebits would read all of it back, but Golly would not, for this reason.
    InGolly(&'static str),
}

impl World {
    /// What a file in this format would leave out. The generation does not count if the world was
    /// read from a format that has none, unless its background flashes.
    pub fn losses(&self, format: Format) -> Vec<Loss> {
        let (rule, topology, size) = (self.state_rule(), self.topology(), self.size());
        if rule.states() > 2 && !format.holds_states() {
            return vec![Loss::States];
        }
        let is_plaintext = format == Format::Plaintext;
        let named_rules = self.comments().iter().filter_map(|comment| comment.names(rule));
        let holds_rule = is_plaintext && named_rules.clone().any(|is_ours| is_ours);
        let holds_comments = is_plaintext && named_rules.clone().all(|is_ours| is_ours);
        let has_cells = size.is_some_and(|(width, height)| width > 0 && height > 0);
        let read_back_as = match format {
            Format::Rle | Format::Macrocell if size.is_none() => topology,
            _ if format.has_header() && has_cells => topology,
            Format::Pbm | Format::Json | Format::Csv => Edges::Dead.into(),
            _ => Topology::Unbounded,
        };
        let counts = self.generation > 0 && self.needs_generation();

        let without_header = [
            (rule != Rule::CONWAY.into() && !holds_rule).then_some(Loss::Rule(rule)),
            counts.then_some(Loss::Generation(self.generation)),
            (!self.comments().is_empty() && !holds_comments).then_some(Loss::Comments),
        ];
        let skipped = self.header.iter().flat_map(Header::skipped);
        (without_header.into_iter().flatten().filter(|_| !format.has_header()))
            .chain((read_back_as != topology).then_some(Loss::Edges(topology, size)))
            .chain(skipped.map(|what| Loss::Skipped(what)))
            .chain(self.loss_in_golly(format).map(Loss::InGolly))
            .collect()
    }

    pub(super) fn needs_generation(&self) -> bool {
        // Without a board, the cells of such a rule have another future in odd generations.
        let flashes = self.rule().births_from_nothing() && !self.rule().next_cell(0b111_111_111);
        self.source_format().is_none_or(Format::has_header) || flashes && self.size().is_none()
    }

    fn loss_in_golly(&self, format: Format) -> Option<&'static str> {
        let fits = |start: i64, length: u64| {
            let numbers = [start.into(), length.into(), i128::from(start) + i128::from(length)];
            numbers.into_iter().all(|number| i32::try_from(number).is_ok())
        };
        let is_small =
            || self.bounds().is_none_or(|it| fits(it.x, it.width) && fits(it.y, it.height));
        match format {
            Format::Rle if self.size().is_none() && !is_small() => {
                Some("its coordinates are past 32 bits; macrocell (.mc) has no such limit")
            }
            Format::Rle | Format::Macrocell
                if self.rule().births_from_nothing() && self.topology() == Edges::Dead.into() =>
            {
                Some("there the dead edges of a B0 rule come alive")
            }
            _ => None,
        }
    }

    /// Says which file it was [`read`](World::read) from, so that no lossy save replaces that.
    /// [`Options::load`](super::Options::load) does so by itself.
    pub fn set_source(&mut self, path: impl AsRef<Path>) {
        if let Some(header) = &mut self.header {
            header.path = path.as_ref().canonicalize().ok();
        }
    }

    /// Whether `path` leads to the file that it was read from.
    pub fn is_source(&self, path: impl AsRef<Path>) -> bool {
        let source = self.header.as_ref().and_then(|header| header.path.as_ref());
        source.is_some_and(|source| path.as_ref().canonicalize().is_ok_and(|path| path == *source))
    }
}

impl fmt::Display for Loss {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let what = match self {
            Self::Rule(rule) => format!("the rule ({rule})"),
            Self::Edges(edges, Some((width, height))) => {
                format!("the edges ({edges}, {width}x{height})")
            }
            Self::Edges(edges, None) => format!("the edges ({edges})"),
            Self::Generation(_) => "the generation".into(),
            Self::States => {
                return f.write_str("the format holds only two states, so it is refused");
            }
            Self::Comments => "comments".into(),
            Self::Skipped(what) => (*what).into(),
            Self::InGolly(cause) => return write!(f, "Golly misreads the file, since {cause}"),
        };
        write!(f, "the file leaves out {what}")
    }
}
