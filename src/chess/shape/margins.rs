//! The lines round a grid that are not its rows: its size, which is skipped, and titles and headings, which are refused.

use std::collections::BTreeSet;

use itertools::Itertools;

use super::grid::TextGrid;
use super::legend::ShapeLegend;
use crate::error::{Error, Result, quoted};
use crate::text::parse::{lines, names_delimiter};

/// A first line of one or two numbers, which may be the grid's size.
pub(super) struct SizeLine<'a> {
    line: &'a str,
    sides: [usize; 2],
}

/// Returns the lines that hold more than separators, each with its number.
fn filled_lines(text: &str) -> impl Iterator<Item = (&str, usize)> {
    let is_filled = |line: &str| words(line).next().is_some() && !names_delimiter(line);
    lines(text).zip(1..).filter(move |(line, _)| is_filled(line))
}

fn words(line: &str) -> impl Iterator<Item = &str> {
    line.split(|letter: char| letter.is_whitespace() || ",;\"".contains(letter)).filter(|word| !word.is_empty())
}

fn is_number(word: &str) -> bool {
    word.bytes().all(|byte| byte.is_ascii_digit())
}

impl<'a> SizeLine<'a> {
    pub fn find(text: &'a str) -> Option<Self> {
        let (line, _) = filled_lines(text).next()?;
        let numbers = words(line).flat_map(|word| word.split(['x', '×'])).filter(|word| !word.is_empty());
        // A row like `0010` is no size.
        let side = |word: &str| word.parse().ok().filter(|_| is_number(word) && !word.starts_with('0'));
        match numbers.take(3).map(side).collect::<Option<Vec<usize>>>()?[..] {
            [side] if words(line).all(is_number) => Some(Self { line, sides: [side, side] }),
            [first, second] => Some(Self { line, sides: [first, second] }),
            _ => None,
        }
    }

    /// Returns the text with this line left blank, so that the others keep their numbers.
    pub fn erased_from(&self, text: &str) -> String {
        text.replacen(self.line, " ", 1)
    }

    /// Returns true if this line is the grid's size, in either order: programming contests give the rows first, and
    /// people the columns. Above a keypad, digits that the grid lacks are only more keys.
    pub fn describes(&self, grid: &TextGrid<'_>, legend: &ShapeLegend) -> bool {
        let is_keypad = !legend.has_plain_squares() && legend.names().any(|name| name.is_ascii_digit());
        let are_keys = is_keypad && !self.line.chars().any(|digit| digit.is_ascii_digit() && legend.count(digit) > 0);
        !are_keys && [[grid.width, grid.height], [grid.height, grid.width]].contains(&self.sides)
    }
}

/// Refuses a PBM or its kin. Its header cannot just be skipped, since its lines need not be its rows.
pub(super) fn refuse_netpbm(text: &str) -> Result<()> {
    let header: Vec<&str> = lines(text).filter(|line| !line.starts_with('#')).flat_map(words).take(3).collect();
    match header[..] {
        [kind @ ("P1" | "P2" | "P3" | "P4" | "P5" | "P6"), width, height] if is_number(width) && is_number(height) => {
            Err(Error::input(format!("`{kind}` begins the header of a Netpbm picture, such as a PBM"))
                .with_hint("save it as a PNG, or delete the header and keep each row on one line"))
        }
        _ => Ok(()),
    }
}

/// Refuses a first or last line of words or numbers, such as a title, or the count of test cases or the start and goal
/// in a programming contest's input. `or_keep` gives [`ShapeLegend::or_keep_as_squares`] for the whole text.
pub(super) fn refuse_stray_lines(text: &str, walls: Option<&str>, or_keep: impl Fn(&str) -> String) -> Result<()> {
    let (Some(first), Some(last)) = (filled_lines(text).next(), filled_lines(text).last()) else { return Ok(()) };
    // The first fault found is reported, so the order matters. A stray last line makes a correct size in the first line
    // look stray too, and a title makes the last row look short.
    let has_title = is_title(first.0, || filled_lines(text).skip(1).map(|(line, _)| line));
    for (line, number) in if has_title { [first, last] } else { [last, first] } {
        let others = || filled_lines(text).filter(|&(_, other)| other != number).map(|(line, _)| line);
        let is_one_word = words(line).nth(1).is_none();
        let is_laid_out_as_a_row = is_one_word || !line.trim().contains(' ') || line.contains([',', ';', '\t']);
        let may_be_names = is_laid_out_as_a_row && has_no_repeats(line);
        let is_declared_a_row = may_be_names && confirms_grid(walls);
        let is_stray = is_title(line, others) || is_stray_numbers(line, others, number == first.1);
        if is_stray && !is_declared_a_row {
            let message =
                format!("{} in line {number} is neither the grid's size nor like its rows", quoted(line.trim()));
            let or_keep = if may_be_names { or_keep(text) } else { String::new() };
            return Err(Error::input(message).with_hint(format!("delete the line{or_keep}")));
        }
    }
    Ok(())
}

/// A `#` in `--wall` also says that the grid is meant just as it stands.
fn confirms_grid(walls: Option<&str>) -> bool {
    walls.is_some_and(|walls| walls.contains('#'))
}

fn has_no_repeats(line: &str) -> bool {
    line.chars().filter(|letter| letter.is_alphanumeric()).all_unique()
}

/// Returns true for rows that draw squares or gaps, and do not only list names.
fn is_drawn(row: &str) -> bool {
    row.contains('.') || !has_no_repeats(row) || (row.contains("##") && !row.contains(char::is_alphanumeric))
}

/// Returns true if `line` has a word with several letters that the `others`, which draw a grid, do not use.
fn is_title<'a, I: Iterator<Item = &'a str>>(line: &str, others: impl Fn() -> I) -> bool {
    const MIN_LETTERS: usize = 3;
    /// Above rows with more letters and digits than this, as on a keyboard, a word is only more names.
    const MAX_NAMES: usize = 6;
    let has_spaces = line.trim().contains(' ');
    // A title of several words may go on in other lines, so lines with both spaces and small letters are not rows.
    let rows = || others().filter(|row| !has_spaces || !row.trim().contains(' ') || !row.contains(char::is_lowercase));
    let has_own_letters = |word: &str| {
        let letters: BTreeSet<char> = word.chars().filter(|letter| letter.is_alphabetic()).collect();
        let is_new = |&&letter: &&char| !rows().any(|row| row.contains(letter));
        // Capitals are the usual names, so they make a word only if it can be spoken, like `MAZE` or `END`.
        let is_spoken = word.contains(['A', 'E', 'I', 'O', 'U']) && !counts_up(word.chars());
        (word.contains(char::is_lowercase) || is_spoken) && letters.iter().filter(is_new).nth(MIN_LETTERS - 1).is_some()
    };
    // A `.` or `#` inside a word is a cell, as are two dots at the end, so such a line is a row.
    let is_prose = words(line).all(|word| !word.trim_end_matches('.').contains(['.', '#']) || word == "#");
    is_prose
        && !line.trim_end().ends_with("..")
        && words(line).take(20).any(has_own_letters)
        && rows().any(is_drawn)
        && rows().flat_map(str::chars).filter(|cell| cell.is_alphanumeric()).collect::<BTreeSet<_>>().len() <= MAX_NAMES
}

/// Returns true if `line` holds only numbers, and is spaced otherwise or is shorter than the grid in the `others`.
fn is_stray_numbers<'a, I: Iterator<Item = &'a str>>(line: &str, others: impl Fn() -> I, is_first: bool) -> bool {
    if !words(line).all(is_number) {
        return false;
    }
    // Further lines of numbers may stand beside this one, so it is compared with the longest rows.
    let cell_count = |row: &str| words(row).map(|word| word.chars().count()).sum::<usize>();
    let width = others().map(cell_count).max().unwrap_or(0);
    let rows = || others().filter(|row| cell_count(row) == width);
    let is_grid = rows().count() > 1 && rows().any(is_drawn);
    let word_count = words(line).count();
    if word_count > 1 && line.trim().contains(' ') && rows().all(|row| words(row).count() == 1) {
        return is_grid;
    }
    // A short row ends in gaps, so it is stray only if nothing in the grid is like it.
    let is_rectangle = others().filter(|row| !words(row).all(is_number)).map(cell_count).all_equal();
    let has_digit_names = rows().any(|row| row.contains('.') && row.contains(|letter: char| letter.is_ascii_digit()));
    let is_indented =
        line.starts_with([' ', ',', ';', '\t']) && !rows().all(|row| row.starts_with([' ', ',', ';', '\t']));
    // A lone number in the last line may name a square, but a lone 0 ends a programming contest's input.
    let is_unlike_a_name = is_first || word_count > 1 || line.trim() == "0";
    is_grid && is_rectangle && !has_digit_names && !is_indented && cell_count(line) < width && is_unlike_a_name
}

/// Refuses a first row like `ABC` or `012` above rows with no names, or with only their own numbers before them.
pub(super) fn refuse_headings(grid: &TextGrid<'_>, legend: &ShapeLegend, walls: Option<&str>) -> Result<()> {
    let (Some(first), Some(last)) = (grid.rows().next(), grid.rows().last()) else { return Ok(()) };
    let min_labels = if grid.were_separated { 2 } else { 3 };
    for (row, number) in [first, last] {
        let labels = row.trim();
        let others = || grid.rows().filter(|&(_, other)| other != number).map(|(row, _)| row);
        let row_labels: String = others().filter_map(|row| row.chars().next()).take(100).collect();
        let has_row_labels =
            row.starts_with(' ') && (counts_up(row_labels.chars()) || counts_up(row_labels.chars().rev()));
        if !counts_up(labels.chars()) || labels.len() < min_labels || grid.height == 1 {
            continue;
        }
        let is_own_name = |name: char| labels.contains(name) || (has_row_labels && row_labels.contains(name));
        let is_full_width = labels.len() + usize::from(has_row_labels) == grid.width;
        let are_names = labels.chars().all(|label| legend.count(label) == 1);
        // A row like `01` is ordinary in a grid of digits, whose other rows have all its digits too.
        let are_cells = labels.chars().all(|label| legend.count(label) > 1) && !(has_row_labels && labels.len() > 2);
        // `01` is probably a row of bits even if only one of its digits recurs.
        let is_bits = labels == "01" && !are_names;
        let is_heading = is_full_width
            && !are_cells
            && !is_bits
            && legend.has_plain_squares()
            && (has_row_labels || (number == first.1 && legend.names().all(is_own_name)));
        // Once `--wall` has listed the gaps, labels that are not among them are taken for names.
        let is_declared_a_row = are_names && walls.is_some_and(|walls| !walls.contains(|wall| labels.contains(wall)));
        if is_heading && !is_declared_a_row {
            let message =
                format!("{} in line {number} may be the columns' headings or a row of named squares", quoted(labels));
            let or_keep = if are_names && walls.is_none() { legend.or_keep_as_squares(grid) } else { String::new() };
            return Err(Error::input(message).with_hint(format!("delete the headings of columns and rows{or_keep}")));
        }
    }
    Ok(())
}

/// Refuses a first column like `321` or `012`, unless other digits name squares too.
pub(super) fn refuse_row_numbers(grid: &TextGrid<'_>, legend: &ShapeLegend, walls: Option<&str>) -> Result<()> {
    // A count has at most ten digits, so an eleventh row is enough to rule it out.
    let labels: String = grid.rows().take(11).map(|(row, _)| row.chars().next().unwrap_or(' ')).collect();
    let is_count = is_number(&labels) && (counts_up(labels.chars()) || counts_up(labels.chars().rev()));
    let has_no_other_digits = legend.names().all(|name| !name.is_ascii_digit() || labels.contains(name));
    if is_count && grid.height > 2 && has_no_other_digits && legend.has_plain_squares() && !confirms_grid(walls) {
        let message = format!("the first column, {}, may be the rows' numbers or named squares", quoted(&labels));
        let hint = format!("delete the column{}", legend.or_keep_as_squares(grid));
        return Err(Error::input(message).with_hint(hint));
    }
    Ok(())
}

/// Returns true for a series like `ABC`, `abc`, `012` or `123`.
fn counts_up(mut labels: impl Iterator<Item = char>) -> bool {
    let first = labels.next().filter(|&first| "Aa01".contains(first));
    first.is_some_and(|first| {
        labels.zip((first..).skip(1)).all(|(label, next)| label == next && label.is_ascii_alphanumeric())
    })
}
