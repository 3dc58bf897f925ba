//! Rules and their notations.

use std::collections::HashSet;

use lifebits::{Board, Rule};

const CONWAYS_MAP: &str =
    "MAPARYXfhZofugWaH7oaIDogBZofuhogOiAaIDogIAAgAAWaH7oaIDogGiA6ICAAIAAaIDogIAAgACAAIAAAAAAAA";

fn rule(text: &str) -> Rule {
    text.parse().unwrap()
}

/// Whether a dead or live cell lives on in this picture, whose rows are split by spaces.
fn lives(rule: Rule, picture: &str) -> bool {
    let cells = picture.replace(' ', "");
    rule.next_cell(cells.match_indices('O').map(|(place, _)| 1 << place).sum())
}

#[test]
fn every_spelling_of_conways_rule_is_understood() {
    let padded = format!("{CONWAYS_MAP}==");
    let with_both_labels = ["B3/S23", "b3s23", "S23/B3", "s32b3", "B3 / S23", "B3_S23"];
    let with_fewer = ["23/3", "B3/23", "23/B3", "3/S23", "S23/3", "3S23", "23B3"];
    let names = [" Life ", "CONWAY", "Conway's Life"];
    let long_ways = ["B3aceijknqry/S2-3", "B3/S2ace32ikn", CONWAYS_MAP, &padded];
    for text in [&with_both_labels[..], &with_fewer, &names, &long_ways].concat() {
        assert_eq!(text.parse(), Ok(Rule::CONWAY), "{text}");
    }
}

#[test]
fn rules_print_in_canonical_form() {
    for (text, canonical) in [
        ("/2", "B2/S"),
        ("8/0", "B0/S8"),
        ("B234", "B234/S"),
        ("S23", "B/S23"),
        ("HighLife", "B36/S23"),
        ("seeds", "B2/S"),
        ("Dry Life", "B37/S23"),
        ("Day & Night", "B3678/S34678"),
        ("day_and_night", "B3678/S34678"),
        ("MAZE", "B3/S12345"),
        ("2x2", "B36/S125"),
        ("3-4 Life", "B34/S34"),
        ("Just Friends", "B2-a/S12"),
        ("B2NIC/S", "B2cin/S"),
        ("B2ceikn_S", "B2-a/S"),
        ("B4-qjrtwz/S", "B4aceikny/S"),
        ("B2-aceikn3/S", "B3/S"),
        ("B1-c/S7-e", "B1e/S7c"),
        ("34/2h", "B2/S34H"),
        ("b2s013v", "B2/S013V"),
        ("B/S01234V", "B/S012345678"),
        ("w110", "W110"),
        ("W0", "B/S012345678"),
        ("MAPEjRWeP", "MAPEjRWeA"),
    ] {
        assert_eq!(rule(text).to_string(), canonical);
    }
}

#[test]
fn rules_of_every_family_survive_printing() {
    for bits in (0..1u32 << 18).step_by(371) {
        let rule = Rule::from_masks((bits >> 9) as u16, bits as u16 & 511).unwrap();
        assert_eq!(rule.to_string().parse(), Ok(rule));
    }
    for number in (2..=254).step_by(2) {
        assert_eq!(rule(&format!("W{number}")).to_string(), format!("W{number}"));
    }
    for (stencil, digits) in [(0b010_111_010, 6), (0b110_111_011, 22), (0b111_111_111, 86)] {
        for seed in 0..20 {
            let table = Board::soup(512, 1, seed, 0.5).unwrap();
            let rule = Rule::from_fn(|cells| table.get((cells & stencil).into(), 0));
            assert_eq!(rule.to_string().len(), "MAP".len() + digits);
            assert_eq!(rule.to_string().parse(), Ok(rule));
        }
    }
}

#[test]
fn hensels_letters_name_each_class_of_turns_and_reflections_once() {
    let moved = |cells: u16, to: [u16; 9]| (0..9).map(|at| (cells >> at & 1) << to[at]).sum();
    let (turn, mirror) = ([2, 5, 8, 1, 4, 7, 0, 3, 6], [2, 1, 0, 5, 4, 3, 8, 7, 6]);
    let (mut named, mut classes) = (HashSet::new(), 0);
    for text in (1..=7).flat_map(|count| ('a'..='z').map(move |name| format!("B{count}{name}/S"))) {
        let Ok(rule) = text.parse::<Rule>() else { continue };
        assert_eq!(rule.to_string(), text);
        for cells in (0..512).filter(|&cells| rule.next_cell(cells)) {
            assert!(rule.next_cell(moved(cells, turn)) && rule.next_cell(moved(cells, mirror)));
            assert!(named.insert(cells), "{text}");
        }
        classes += 1;
    }
    // Eight neighbours fall into 51 classes, of which two are none and all.
    assert_eq!((classes, named.len()), (49, 254));
}

#[test]
fn each_notation_looks_at_the_right_cells() {
    assert!(lives(rule("B2a/S"), "OO. ... ...") && !lives(rule("B2-a/S"), "OO. ... ..."));
    assert!(lives(rule("B/S6i"), "O.O OOO O.O"));
    assert!(lives(rule("B1/SV"), "OOO ... O.O") && !lives(rule("B1/SV"), "O.. ... ..."));
    assert!(lives(rule("B1/SH"), "O.O ... O..") && !lives(rule("B1/SH"), "..O ... ..."));
    assert!(lives(rule("W2"), "..O ... ...") && !lives(rule("W2"), "O.. ... ..O"));
    // The second entry of a table is for its last cell alone.
    assert!(lives(rule("MAPQAAAAA"), "... ... .O.") && !lives(rule("MAPQAAAAA"), ".O. ... ..."));
    // A hexagonal table's last cell is the one to the north.
    assert!(lives(rule("MAPQAAAAAAAAAAAAAAAAAAAAA"), ".O. ... ..."));
}

#[test]
fn a_closure_that_only_counts_gives_a_life_like_rule() {
    let by_count =
        |cells: u16| cells.count_ones() == 3 || (cells.count_ones(), cells & 16) == (4, 16);
    assert_eq!(Rule::from_fn(by_count), Rule::CONWAY);

    let rule = Rule::from_masks(0b1_0100_1001, 0b0_1001_0110).unwrap();
    assert_eq!(rule.masks(), Some((0b1_0100_1001, 0b0_1001_0110)));
    assert_eq!(Rule::from_fn(|cells| rule.next_cell(cells)), rule);
}

#[test]
fn next_state_holds_only_for_counts_that_always_give_life() {
    let rule = rule("B2-a3/S12e");
    let counts = |alive| Vec::from_iter((0..12).filter(|&count| rule.next_state(alive, count)));
    assert_eq!((counts(false), counts(true), rule.masks()), (vec![3], vec![1], None));
}

#[test]
fn other_families_and_mistakes_are_refused_by_name() {
    let too_long = format!("{CONWAYS_MAP}AAAA");
    let refusals = [
        ("23/3/3", "Generations"),
        ("B3/S23|B36/S23", "alternating"),
        ("B2/S3/NC2", "neighbourhood"),
        ("r5b34t45s34t58", "Larger than Life"),
        ("B2/S/C3", "Generations"),
        ("g4b2s345", "Generations"),
        ("Brian's Brain", "Generations"),
        ("R5,C0,M1,S34..58,B34..45,NM", "Larger than Life"),
        ("LifeSuper", "more than two states"),
        ("WireWorld", "rule tables"),
        ("Langtons-Loops", "rule tables"),
        ("B2o/S2m34H", "hexagonal rules with letters"),
        ("B2a/S12V", "together with V"),
        ("B39/S23", "at most 8"),
        ("B7/SH", "at most 6"),
        ("B5/SV", "at most 4"),
        ("B1a/S", "only the Hensel letters ce, not a"),
        ("B3/S8c", "8 takes no"),
        ("B2-a2c/S", "listed twice"),
        ("MAPARYX", "6, 22 or 86"),
        ("MAPARYXé", "6, 22 or 86"),
        (&too_long, "6, 22 or 86"),
        ("W111", "even number"),
        ("W256", "even number"),
        ("B3/S23:T8,6", "suffix"),
        ("B3/B23", "birth and survival"),
        ("S3S23", "birth and survival"),
        ("Ba3/S23", "birth and survival"),
        ("23", "birth and survival"),
        ("", "birth and survival"),
        ("Lfie", "unknown"),
        ("Conway--", "unknown"),
        ("_Life", "unknown"),
        ("Bees", "unknown"),
        ("\u{1b}[2J", "unknown"),
    ];
    for (text, cause) in refusals {
        let message = text.parse::<Rule>().unwrap_err().to_string();
        assert!(message.split_once("\": ").unwrap().1.contains(cause), "{message}");
        assert!(!message.contains(char::is_control));
    }
}
