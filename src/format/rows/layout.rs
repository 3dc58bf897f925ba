//! How a grid or a picture is laid out, as its first rows show.

use crate::format::common::text::{is_blank, is_closing_tag, quote, trim};
use crate::format::common::{Error, Result};
use crate::format::read::marks::{self, QUOTES, words};
use crate::format::read::{Input, LOOKAHEAD};

pub const BRACKETS: [char; 6] = ['[', '{', '(', ']', '}', ')'];

/// A live cell of the command's own pictures, in which a dead one is a dot and a space.
pub const DOUBLE_BLOCK: &str = "██";

/// The lines that it takes to tell labels and double spacing, with a CR before each LF.
const LEAST_LINES: usize = 12;

#[derive(Clone, Copy, Default)]
pub struct Layout {
    /// Whether the cells are marks, as opposed to values.
    pub is_picture: bool,
    /// The digit that is a live mark.
    pub digit: Option<char>,
    pub is_bracketed: bool,
    /// Whether the cells stand side by side, a character each.
    pub is_joined: bool,
    /// What splits the cells, unless blanks or nothing do.
    pub separator: Option<char>,
    /// The blanks between two marks, if the picture is spaced.
    pub gap: u64,
    /// The indentation that is not cells, in the first row and in the others. Only a picture
    /// without punctuation has one.
    pub margins: Option<[u64; 2]>,
    pub is_double_spaced: bool,
    /// Whether the first row, and the first column, only count 0, 1, 2 and so on.
    pub has_header: bool,
    pub has_index: bool,
    /// Whether each cell takes two characters, as in the command's own pictures.
    pub is_doubled: bool,
    /// Whether blanks may be the only dead cells.
    pub has_dead_blanks: bool,
    /// Whether a number may be a state past 1.
    pub has_states: bool,
}

impl Layout {
    /// The layout of the rows in brackets with which `text` starts.
    pub fn of_brackets(text: &str, states: u16) -> Result<Self> {
        let code = without_comments(text);
        let code = code.split([':', '=']).next().unwrap_or_default();
        let rows =
            Vec::from_iter(code.split(BRACKETS).filter(|row| marks::row_format(row).is_some()));
        let (first, digit) = (rows.first().copied().unwrap_or_default(), marks::live_digit(&rows));
        let is_picture = digit.is_some() || marks::resembles_marks(first);
        let is_joined = match is_picture {
            true => has_joined_marks(&rows),
            false => trim(first).starts_with(QUOTES) && words(first).next().is_some_and(is_digits),
        };
        if !is_picture && !is_joined && states <= 2 {
            refuse_pairs(&rows, code.split(first).next().is_some_and(|it| it.ends_with('(')))?;
        }
        // A semicolon ends a row, unless it is the first thing to split two cells.
        let is_split_by_semicolons =
            first.split_once(';').is_some_and(|it| words(it.0).count() < 2);
        let separator = Some(if is_split_by_semicolons { ';' } else { ',' });
        let (gap, is_bracketed) = (u64::from(!is_joined), true);
        Ok(Self { is_picture, digit, is_bracketed, is_joined, separator, gap, ..Self::default() })
    }

    /// The layout of a file that has a row on each line, below any `title`.
    pub fn of_lines(
        input: &mut Input,
        title: &str,
        is_picture: bool,
        hash_is_live: bool,
        states: u16,
    ) -> Result<Self> {
        let indentation = " ".repeat(input.indentation().min(LOOKAHEAD as u64) as usize);
        let text = input.peek_lines(LEAST_LINES, indentation)?;
        let lines = text.lines().take_while(|line| !is_closing_tag(trim(line).as_bytes()));
        let lines = Vec::from_iter(lines.filter(|line| match trim(line) {
            line if marks::is_hash_row(line) => hash_is_live,
            line => !line.starts_with(['!', '#']),
        }));
        let rows = Vec::from_iter(lines.iter().copied().filter(|line| !trim(line).is_empty()));
        let first = rows.first().map_or("", |row| trim(row));
        let inner = first.trim_matches(|c| is_blank(c) || ",;".contains(c) || QUOTES.contains(&c));
        let separator = [';', '\t', ','].into_iter().find(|&c| inner.contains(c));
        let is_joined = words(first).count() == 1 && is_digits(inner) && states <= 10;
        // Among states, only an empty corner tells labels from cells.
        if !is_picture && states > 2 && !has_corner(first) && !has_corner(title) {
            return Ok(Self { is_joined, separator, ..Self::default() });
        } else if !is_picture {
            refuse_pairs(&rows, false)?;
            return Self { is_joined, separator, ..Self::default() }.with_labels(title, &rows);
        }
        let (digit, is_joined) = (marks::live_digit(&rows), has_joined_marks(&rows));
        let (separator, gap) =
            (separator.filter(|&c| c != '\t' && !is_joined), (!is_joined).into());
        let layout = Self { is_picture, digit, is_joined, separator, gap, ..Self::default() };
        if separator.is_some() || first.starts_with(QUOTES) {
            return Ok(layout);
        }
        // The last line in sight may be cut short.
        let is_cut = !text.ends_with('\n') && input.ahead(LOOKAHEAD)?.len() >= LOOKAHEAD;
        let is_double_spaced =
            is_double_spaced(&lines[..lines.len().saturating_sub(is_cut.into())]);
        Ok(Self { is_double_spaced, ..layout.with_spacing(&rows) })
    }

    /// Finds the header and the index that pandas writes.
    fn with_labels(self, title: &str, rows: &[&str]) -> Result<Self> {
        let Some(&first) = rows.first() else { return Ok(self) };
        let (width, names) = (words(first).count(), words(title).count());
        let may_be_header = width > 2 && !has_corner(title) || has_corner(first);
        let has_header = rows.len() > 1 && may_be_header && counts_up(words(first));
        let body = &rows[usize::from(has_header)..];
        let labels = Vec::from_iter(body.iter().filter_map(|row| words(row).next()).take(4));
        let may_be_index = counts_up(labels.iter().copied().take(3));
        let has_index = may_be_index
            && match has_header {
                true => has_corner(first) || words(body[0]).count() == width + 1,
                false => width > 2 && labels.len() > 2 || has_corner(title) && names + 1 == width,
            };
        // So few rows count only 0 and 1, which are cells too.
        let is_unclear = may_be_index && !has_index && labels.len() < 3 && width > 1;
        let has_names = width > 2 && (names == width || names + 1 == width);
        if has_header && words(body[0]).count() < width + usize::from(has_index) {
            Err(Error::malformed("the header counts more columns than the rows have"))
        } else if is_unclear && (has_names || body.iter().all(|row| sets_first_apart(row))) {
            let cause = "the first column may be cells, or only number the rows; \
                         save the table without its labels";
            Err(Error::malformed(cause))
        } else {
            Ok(Self { has_header, has_index, ..self })
        }
    }

    /// Finds the margins and the gap.
    fn with_spacing(self, rows: &[&str]) -> Self {
        /// The widths of the blanks before, between and after the marks.
        fn blanks(row: &str) -> impl Iterator<Item = u64> {
            let width = |text: &str| text.chars().filter(|c| c.is_whitespace()).count() as u64;
            row.split(|c| !is_blank(c)).map(width)
        }
        let length = |row: &str| trim(row).chars().count() as u64;
        let indentation = |row: &str| blanks(row).next().unwrap_or(0);
        let gaps = rows.iter().flat_map(|row| blanks(trim(row)));
        let (is_doubled, has_dead_blanks) = (is_doubled(rows), has_dead_blanks(rows));
        let is_spaced = !self.is_joined && !has_dead_blanks;
        let gap = gaps.filter(|_| is_spaced).find(|&gap| gap > 0).unwrap_or(0);

        // A paste often loses the indentation of its first line alone, and then the others stick out.
        let margins = if let [first, rest @ ..] = rows
            && !has_dead_blanks
            && let Some(margin) = rest.first().map(|row| indentation(row))
            && indentation(first) == 0
            && rest.iter().all(|row| indentation(row) == margin)
            && rest.iter().any(|row| margin + length(row) > length(first))
            && (margin > 1
                || rest.iter().all(|r| r.starts_with('\t') || length(r) == length(first)))
        {
            [0, margin]
        } else {
            [rows.iter().map(|row| indentation(row)).min().unwrap_or(0); 2]
        };
        Self {
            margins: Some(margins),
            gap,
            is_joined: gap == 0,
            is_doubled,
            has_dead_blanks,
            ..self
        }
    }
}

/// Blanks out each `//` or `# ` outside quotes, and the rest of its line.
pub fn without_comments(text: &str) -> String {
    let blank_out = |line: &str| {
        let mut is_quoted = false;
        let comment = line.char_indices().find(|&(at, c)| {
            is_quoted ^= QUOTES.contains(&c);
            let is_apart = line[..at].ends_with([' ', '\t', ',', ']', '}', ')']) || at == 0;
            is_apart && !is_quoted && (line[at..].starts_with("//") || line[at..].starts_with("# "))
        });
        let code = &line[..comment.map_or(line.len(), |(at, _)| at)];
        code.to_owned() + &" ".repeat(line.len() - code.len())
    };
    Vec::from_iter(text.split('\n').map(blank_out)).join("\n")
}

/// Whether a line starts with an empty cell, as the header above an index does.
fn has_corner(line: &str) -> bool {
    trim(line).trim_start_matches(QUOTES).starts_with([',', ';'])
}

fn counts_up<'a>(labels: impl Iterator<Item = &'a str>) -> bool {
    labels.zip(0_u64..).all(|(label, count)| label == count.to_string())
}

/// Whether a row spells its first value unlike the others, as in `1,0.0,1.0` or `"1",0,1`.
fn sets_first_apart(row: &str) -> bool {
    let mut lengths = row.split([',', ';', '\t', ' ']).map(str::len).filter(|&length| length > 0);
    lengths.next().is_some_and(|first| lengths.all(|length| length != first))
}

fn has_joined_marks(rows: &[&str]) -> bool {
    rows.iter().flat_map(|row| words(row)).any(|word| word.chars().nth(1).is_some())
}

/// Whether the rows are the command's own picture of some cells, and not of twice as many.
fn is_doubled(rows: &[&str]) -> bool {
    let is_cells =
        |word: &str| word.strip_suffix('·').unwrap_or(word).split(DOUBLE_BLOCK).all(str::is_empty);
    rows.iter().flat_map(|row| words(row)).all(is_cells)
        && rows.iter().all(|row| !trim(row).contains("█ "))
        && rows.iter().any(|row| trim(row).contains("· "))
}

/// Whether the rows have only live marks and spaces, and cannot be meant with two characters for
/// each cell. That would put each mark in every other column, or each run of them.
fn has_dead_blanks(rows: &[&str]) -> bool {
    let is_space = |c: char| is_blank(c) && c != '\t';
    let parities = |is_counted: fn(char, char) -> bool| {
        let pairs = rows.iter().flat_map(|row| {
            (" ".chars().chain(row.chars())).zip(row.trim_end().chars().chain([' '])).enumerate()
        });
        pairs
            .filter(|&(_, (last, c))| is_counted(last, c))
            .fold(0, |all, (at, _)| all | 1 << (at % 2))
    };
    rows.iter().flat_map(|row| row.chars()).all(|c| is_space(c) || marks::cell(c) == Some(true))
        && parities(|_, c| !is_blank(c)) == 0b11
        && parities(|last, c| (last == '█') != (c == '█')) != 0b01
}

/// Whether `word` is several digits side by side, as opposed to one value.
fn is_digits(word: &str) -> bool {
    word.len() > 1 && !word.contains(['.', 'e', 'E'])
}

/// Whether three or more rows of one width have exactly one blank line in every gap.
fn is_double_spaced(lines: &[&str]) -> bool {
    let width = |line: &&str| line.trim_end_matches(is_blank).chars().count();
    let last = lines.iter().rposition(|line| width(line) > 0).unwrap_or(0);
    let expected = |index: usize| if index % 2 == 1 { 0 } else { width(&lines[0]) };
    last >= 4 && lines[..=last].iter().enumerate().all(|(at, line)| width(line) == expected(at))
}

/// Pairs of only 0 and 1 are a board of two columns, unless they are tuples.
fn refuse_pairs(rows: &[&str], are_tuples: bool) -> Result<()> {
    let rows = &rows[..rows.len().min(100)];
    let others = Vec::from_iter(rows.iter().filter(|row| are_tuples || marks::is_point(row)));
    let is_pair = |row: &&str| marks::is_point(row) || marks::count_values(row) == Some(2);
    // One other value in two rows is more likely a slip.
    match others.first().filter(|_| rows.len() + others.len() > 3) {
        Some(row) if rows.iter().all(is_pair) => Err(Error::malformed(format_args!(
            "{} is no row of 0 and 1, and the rows seem to be pairs of coordinates; write \
             `#Life 1.06`, and below it one `x y` on each line",
            quote(trim(row))
        ))),
        _ => Ok(()),
    }
}
