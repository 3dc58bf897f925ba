//! The suffix that names a finite grid, read and written.

#![cfg(feature = "std")]

use lifebits::format::ErrorKind::{Malformed, Unsupported};
use lifebits::format::{Format, Reader, Writer, parse_rule};
use lifebits::{Board, Rule};

#[test]
fn each_suffix_names_its_edges_and_prints_in_canonical_form() {
    for (suffix, edges, canonical) in [
        (":p8", "dead", ":P8,8"),
        (":T8,", "torus", ":T8,8"),
        (":T8+0,6", "torus", ":T8,6"),
        (":T8+16,6-0", "torus", ":T8,6"),
        (":T8+2,6", "torus+2", ":T8+2,6"),
        (":T8-11", "torus-3", ":T8-3,8"),
        (": T 8 , 6 -1", "torus-sides-1", ":T8,6-1"),
        (":K8*,6", "klein", ":K8*,6"),
        (":K8*", "klein", ":K8*,8"),
        (":K8,6", "klein-sides", ":K8,6*"),
        (":K8*-3,6", "klein+1", ":K8*+1,6"),
        (":K7,6*+1", "klein-sides+1", ":K7,6*+1"),
        (":K7*+1,6", "klein", ":K7*,6"),
        (":c8,6", "cross-surface", ":C8,6"),
        (":S8", "sphere", ":S8"),
        (":S8,8", "sphere", ":S8"),
    ] {
        let grid = parse_rule(&format!("Life{suffix}")).unwrap().1.unwrap();
        assert_eq!([grid.edges().to_string(), grid.to_string()], [edges, canonical], "{suffix}");
    }
    for suffix in [":", ":T", ":P", ":k", ":T0", ":P0,0"] {
        assert_eq!(parse_rule(&format!("Life{suffix}")).unwrap(), (Rule::CONWAY, None));
    }
}

#[test]
fn a_suffix_that_names_no_finite_grid_is_refused_with_the_cause() {
    for (suffix, kind, cause) in [
        (":P0,6", Unsupported, "strip or tube"),
        (":T8+1,0", Unsupported, "strip or tube"),
        (":T0+1,8", Unsupported, "strip or tube"),
        (":S0", Unsupported, "dimension of 0"),
        (":Q8", Malformed, "names no grid"),
        (":é", Malformed, "names no grid"),
        (":T-8,6", Malformed, "width `-8` is negative"),
        (":T8,x", Malformed, "height `x`"),
        (":T8+,6", Malformed, "shift `+`"),
        (":T8+1,6+1", Malformed, "only one pair"),
        (":K8*,6*", Malformed, "only one pair"),
        (":K8+1,6", Malformed, "must follow its twist"),
        (":T8*,6", Malformed, "only a Klein bottle"),
        (":C8+1,6", Malformed, "can have a shift"),
        (":S8,6", Malformed, "must be square"),
    ] {
        let error = parse_rule(&format!("Life{suffix}")).unwrap_err();
        assert!(error.kind() == kind && error.to_string().contains(cause), "{suffix}: {error}");
    }
}

#[test]
fn a_board_keeps_its_rule_and_edges_in_a_file() {
    let board = Board::soup(10, 10, 0, 0.5).unwrap();
    let map = Rule::from_fn(|cells| cells % 7 < 3);
    for name in ["torus-3", "torus-sides+9", "klein", "klein-sides+1", "cross-surface", "sphere"] {
        for (format, rule) in [(Format::Rle, map), (Format::Pbm, map), (Format::Rle, Rule::CONWAY)]
        {
            let (edges, mut file) = (name.parse().unwrap(), Vec::new());
            Writer::new(format).write_board(&board, rule, edges, &mut file).unwrap();
            let (copy, header) = Reader::new(&file[..]).unwrap().read_board().unwrap();
            assert_eq!((&copy, header.rule(), header.edges()), (&board, rule, edges));
        }
    }
}

#[test]
fn edges_that_do_not_fit_a_board_are_neither_read_nor_written() {
    let reader = Reader::new(&b"x=1,y=1,rule=Life:S8\no!"[..]).unwrap();
    let error = reader.read_board_of_size(8, 6).unwrap_err();
    assert!(error.to_string().contains("must be square"), "{error}");

    let (board, mut file) = (Board::new(7, 6).unwrap(), Vec::new());
    let edges = "klein+1".parse().unwrap();
    let error = Writer::new(Format::Rle).write_board(&board, Rule::CONWAY, edges, &mut file);
    assert!(error.unwrap_err().to_string().contains("even length") && file.is_empty());
}
