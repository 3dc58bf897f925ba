//! Rules as lists of neighbour counts: `B3/S23`, `B2/S34H` and `B2-a/S12`.

use alloc::format;
use alloc::string::String;

use super::hensel::{self, Letters};
use super::stencil::Stencil;
use super::{NEIGHBOURHOODS, Rule, is_alive, neighbours};

const EXPECTED: &str = "expected birth and survival counts, as in B3/S23";

/// For each count of neighbours, the letters that give a live cell.
type List = [Letters; 9];

/// Whether text in small letters is meant as such a rule, be it right or wrong.
pub fn resembles(text: &str) -> bool {
    let fits = |c: char| c.is_ascii_digit() || "bshv/_-".contains(c) || hensel::is_letter(c);
    let has_digit = text.contains(|c: char| c.is_ascii_digit());
    text.chars().all(fits) && (has_digit || !text.contains(hensel::is_letter))
}

/// Parses text in small letters and without spaces.
pub fn parse(text: &str) -> Result<Rule, String> {
    let (text, stencil) = match (text.strip_suffix('v'), text.strip_suffix('h')) {
        (Some(text), _) => (text, Stencil::VON_NEUMANN),
        (_, Some(text)) => (text, Stencil::HEXAGONAL),
        _ => (text, Stencil::MOORE),
    };
    let (birth, survival) = halves(text).ok_or(EXPECTED)?;
    let lists = [parse_list(birth, stencil)?, parse_list(survival, stencil)?];
    Ok(Rule::from_fn(|cells| {
        let (count, letter) = classify(cells, stencil);
        lists[usize::from(is_alive(cells))][count] & letter != 0
    }))
}

/// The birth list and the survival list. One label is enough to tell which is which, and without
/// any, survival comes first.
fn halves(text: &str) -> Option<(&str, &str)> {
    let (first, second) = text.split_once(['/', '_']).or_else(|| {
        // Without a slash, the last label starts the second half.
        text.rfind(['b', 's']).map(|label| text.split_at(label))
    })?;
    let birth_is_first = first.starts_with('b') || second.starts_with('s');
    let (birth, survival) = if birth_is_first { (first, second) } else { (second, first) };
    Some((birth.strip_prefix('b').unwrap_or(birth), survival.strip_prefix('s').unwrap_or(survival)))
}

/// Each count may be followed by the letters that it takes, or by `-` and those that it does not.
/// Two counts with only a `-` between them are a range.
fn parse_list(mut text: &str, stencil: Stencil) -> Result<List, String> {
    let (mut list, mut listed, mut negated) = (List::default(), [false; 9], [false; 9]);
    while let Some(first) = text.chars().next() {
        let count = first.to_digit(10).ok_or(EXPECTED)? as usize;
        let most = neighbours(stencil.cells);
        if count > most {
            return Err(format!("a cell has at most {most} neighbours"));
        }
        let rest = &text[1..];
        let (names, rest) =
            rest.split_at(rest.find(|c: char| c.is_ascii_digit()).unwrap_or(rest.len()));
        let excluded = names.strip_prefix('-');
        let letters = parse_letters(excluded.unwrap_or(names), count, stencil)?;
        negated[count] |= excluded.is_some();
        if listed[count] && negated[count] {
            return Err(format!("{count} is listed twice, once with a minus sign"));
        }
        listed[count] = true;
        if let Some(last) =
            rest.chars().next().and_then(|c| c.to_digit(10)).filter(|_| names == "-")
        {
            let backward = || format!("the range {count}-{last} runs backward");
            let between = list.get_mut(count + 1..(last as usize).min(most + 1));
            between.ok_or_else(backward)?.fill(!0);
        }
        list[count] |= if names.is_empty() || excluded.is_some() { !letters } else { letters };
        text = rest;
    }
    Ok(list)
}

fn parse_letters(names: &str, count: usize, stencil: Stencil) -> Result<Letters, String> {
    let allowed = hensel::letters_after(count);
    names.chars().try_fold(0, |letters, name| {
        if !hensel::is_letter(name) {
            Err(EXPECTED.into())
        } else if stencil != Stencil::MOORE {
            Err(format!("letters are not supported together with {}", stencil.suffix))
        } else if allowed == 0 {
            Err(format!("{count} takes no Hensel letters"))
        } else if allowed & hensel::letter(name) == 0 {
            let allowed = String::from_iter(hensel::spell(allowed));
            Err(format!("{count} takes only the Hensel letters {allowed}, not {name}"))
        } else {
            Ok(letters | hensel::letter(name))
        }
    })
}

/// All that this notation can see of the neighbours: their count and their letter.
fn classify(cells: u16, stencil: Stencil) -> (usize, Letters) {
    let letter =
        if stencil == Stencil::MOORE { hensel::letter_of(cells) } else { hensel::UNLETTERED };
    (neighbours(cells & stencil.cells), letter)
}

/// `None` if the rule tells apart two neighbourhoods that this notation cannot.
pub fn print(rule: &Rule, stencil: Stencil) -> Option<String> {
    let [birth, survival] = [false, true].map(|alive| print_list(rule, alive, stencil));
    Some(format!("B{}/S{}{}", birth?, survival?, stencil.suffix))
}

fn print_list(rule: &Rule, alive: bool, stencil: Stencil) -> Option<String> {
    let (mut taken, mut left) = (List::default(), List::default());
    for cells in (0..NEIGHBOURHOODS).filter(|&cells| is_alive(cells) == alive) {
        let (count, letter) = classify(cells, stencil);
        let list = if rule.next_cell(cells) { &mut taken } else { &mut left };
        list[count] |= letter;
    }
    let mut text = String::new();
    for ((digit, taken), left) in ('0'..='8').zip(taken).zip(left) {
        if taken & left != 0 {
            return None;
        } else if taken == 0 {
            continue;
        }
        text.push(digit);
        // The shorter spelling wins, and in a tie the one without a minus sign.
        if left != 0 && taken.count_ones() <= left.count_ones() + 1 {
            text.extend(hensel::spell(taken));
        } else if left != 0 {
            text.push('-');
            text.extend(hensel::spell(left));
        }
    }
    Some(text)
}
