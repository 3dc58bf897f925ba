//! What a format leaves out that changes how the file runs, and the flags that bring it back.

use lifebits::Rule;
use lifebits::format::Format;

use crate::world::{Topology, World};

pub struct Losses {
    pub facts: Vec<&'static str>,
    /// Each with a space before it.
    pub flags: String,
    /// What even those flags do not bring back.
    pub caveat: &'static str,
}

impl Losses {
    pub fn of(format: Format, world: &World) -> Self {
        let (rule, topology, size) = (world.rule(), world.topology(), world.size());
        let mut losses = Self { facts: Vec::new(), flags: String::new(), caveat: "" };
        if rule != Rule::CONWAY && !matches!(format, Format::Rle | Format::Pbm) {
            losses.add("the rule", &format!("--rule {rule}"));
        }
        let read_back_as = match format {
            Format::Rle if size.is_some_and(|size| size.cells() == 0.0) => Topology::Unbounded,
            Format::Rle => topology,
            Format::Pbm if topology == Topology::Torus => topology,
            Format::Pbm | Format::Json => Topology::Dead,
            _ => Topology::Unbounded,
        };
        if read_back_as != topology {
            let fact = if size.is_some() { "the edges" } else { "the plane's lack of edges" };
            losses.add(fact, &format!("--edges {topology}"));
        }
        if let (Format::Life106, Some(size)) = (format, size) {
            losses.add("the position on a board", &format!("--size {size}"));
            losses.caveat = " (which centres the cells anew)";
        }
        losses
    }

    fn add(&mut self, fact: &'static str, flag: &str) {
        self.facts.push(fact);
        self.flags = format!("{} {flag}", self.flags);
    }
}
