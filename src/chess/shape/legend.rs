//! Decides which of a grid's characters are gaps, plain squares and names, and refuses a grid that leaves it in doubt.

use std::collections::BTreeMap;

use unicode_normalization::char::is_combining_mark;

use super::HINT;
use super::grid::TextGrid;
use crate::error::{Error, Result, quoted};
use crate::text::parse::is_zero_width;

pub(super) struct ShapeLegend {
    /// This holds how often each character stands in the grid. Blanks at the ends of rows are counted too.
    counts: BTreeMap<char, usize>,
    gaps: String,
    is_declared: bool,
}

impl ShapeLegend {
    /// `walls` are the characters that were declared to be gaps. Without them, the usual ones are.
    pub fn new(grid: &TextGrid<'_>, walls: Option<&str>) -> Self {
        let mut ascii = [0; 128];
        let mut counts = BTreeMap::new();
        for cell in grid.rows().flat_map(|(row, _)| row.chars()) {
            *ascii.get_mut(cell as usize).unwrap_or_else(|| counts.entry(cell).or_default()) += 1;
        }
        counts.extend(('\0'..).zip(ascii).filter(|&(cell, count)| count > 0 && cell != ' '));
        counts.insert(' ', (grid.width * grid.height).saturating_sub(counts.values().sum()));
        let mut legend = Self { counts, gaps: walls.unwrap_or("#* ").to_owned(), is_declared: walls.is_some() };
        if walls.is_none() {
            let crosses: String = "Xx".chars().filter(|&cross| legend.count(cross) > 1).collect();
            legend.gaps += &crosses;
        } else if grid.were_separated && !legend.has_only_blanks_for_squares() {
            // An empty cell holds no character, so it is a gap if the squares have one.
            legend.gaps.push(' ');
        }
        legend
    }

    pub fn count(&self, cell: char) -> usize {
        self.counts.get(&cell).copied().unwrap_or(0)
    }

    pub fn is_gap(&self, cell: char) -> bool {
        self.gaps.contains(cell)
    }

    /// Returns the characters in the grid that are neither gaps nor blanks.
    fn squares(&self) -> impl Iterator<Item = char> {
        self.counts.keys().copied().filter(|&cell| cell != ' ' && !self.is_gap(cell))
    }

    pub fn is_name(&self, cell: char) -> bool {
        !matches!(cell, '.' | '#' | ' ') && self.count(cell) == 1 && !self.is_gap(cell)
    }

    pub fn names(&self) -> impl Iterator<Item = char> {
        self.squares().filter(|&cell| self.is_name(cell))
    }

    /// Returns true if some character stands for a square without naming it.
    pub fn has_plain_squares(&self) -> bool {
        self.squares().any(|cell| !self.is_name(cell))
    }

    /// Returns the characters in the grid that are gaps, other than the blank.
    fn walls(&self) -> String {
        self.counts.keys().filter(|&&cell| cell != ' ' && self.is_gap(cell)).collect()
    }

    /// Returns true for a maze that draws its walls, and leaves its floor blank but for a few names.
    pub fn has_only_blanks_for_squares(&self) -> bool {
        !self.has_plain_squares() && !self.walls().is_empty() && self.count(' ') > self.names().count()
    }

    pub fn check(&self, grid: &TextGrid<'_>) -> Result<()> {
        // An accent looks like a part of the cell before it, but would push the rest of its row along.
        let joins_a_cell = |cell: char| is_combining_mark(cell) && !grid.were_separated;
        if let Some(cell) = self.squares().find(|&cell| is_unseen(cell) || joins_a_cell(cell)) {
            let name = if cell == '\t' { "a tab".to_owned() } else { format!("U+{:04X}", u32::from(cell)) };
            return Err(Error::input(format!("{name} stands in {}", first_place(grid, cell))).with_hint(HINT));
        }
        if self.is_declared {
            return self.check_letter_case().and_then(|()| self.check_rows(grid));
        }
        self.check_squares(grid)?;
        self.check_gaps(grid)
    }

    fn check_letter_case(&self) -> Result<()> {
        let is_miscased = |cell: &char| self.gaps.chars().any(|wall| wall.eq_ignore_ascii_case(cell));
        match self.squares().find(is_miscased).filter(|_| self.walls().is_empty()) {
            Some(cell) => Err(Error::input(format!("it has `{cell}`, which `--wall` gives in the other letter case"))
                .with_hint(format!("use `--wall {cell}`"))),
            None => Ok(()),
        }
    }

    /// Refuses a character that is neither `.` nor a name.
    fn check_squares(&self, grid: &TextGrid<'_>) -> Result<()> {
        let unknown: Vec<char> =
            self.squares().filter(|&cell| cell != '.' && !(self.is_name(cell) && can_name(cell))).collect();
        let Some(&cell) = unknown.first() else { return Ok(()) };
        if unknown.iter().all(|digit| matches!(digit, '0' | '1')) && self.count('.') == 0 && self.walls().is_empty() {
            return Err(Error::input("in a grid of 0 and 1, either may be the gaps")
                .with_hint("say which, with `--wall 1` or `--wall 0`"));
        }
        let places: Vec<String> = grid.places(cell).take(2).collect();
        let verb = if can_name(cell) { "names two squares," } else { "stands" };
        let message = format!("{} {verb} in {}", quoted(&cell.to_string()), places.join(" and in "));
        // Beside dots an unknown character is probably a wall, and beside walls it is probably the floor.
        let mut walls = self.walls();
        if self.count('.') > 0 || walls.is_empty() {
            walls.extend(unknown.iter().take(if self.count('.') > 0 { 8 } else { 1 }));
        }
        Err(Error::input(message).with_hint(format!("{HINT}, or list the gaps, like {}", wall_option(&walls))))
    }

    fn check_gaps(&self, grid: &TextGrid<'_>) -> Result<()> {
        let walls = self.walls();
        if self.has_only_blanks_for_squares() {
            // Some square must remain, so without names the blanks can be gaps only if the walls are not.
            let (adverb, gaps_with_blanks) =
                if self.names().next().is_some() { ("too", walls.clone() + " ") } else { ("instead", " ".into()) };
            return Err(Error::input(format!(
                "it has {} and blanks but no `.`, so the blanks may be squares",
                quoted(&walls)
            ))
            .with_hint(format!(
                "use {} if they are, or {} if they are gaps {adverb}",
                wall_option(&walls),
                wall_option(&gaps_with_blanks)
            )));
        }
        self.check_rows(grid)?;
        let has_gaps = !walls.is_empty() || self.count(' ') > 0;
        match self.names().find(|name| matches!(name, 'X' | 'x')) {
            Some(cross) if !has_gaps && self.has_plain_squares() => {
                Err(Error::input(format!("the one `{cross}`, in {}, may be a gap or a name", first_place(grid, cross)))
                    .with_hint(format!("use `--wall {cross}` for a gap, or `--wall '#'` for a name")))
            }
            _ => Ok(()),
        }
    }

    /// Refuses an empty row, unless `--wall` was given and either includes `#` or leaves blanks as the floor.
    fn check_rows(&self, grid: &TextGrid<'_>) -> Result<()> {
        let is_settled = self.is_declared && (self.is_gap('#') || self.has_only_blanks_for_squares());
        let Some((_, number)) = grid.rows().find(|(row, _)| row.is_empty() && !is_settled) else { return Ok(()) };
        Err(Error::input(format!("line {number} is empty, and may be a row of gaps or only spacing"))
            .with_hint(format!("delete the line, or keep it as gaps with {}", self.confirming_option(grid))))
    }

    /// Returns the end of a hint that offers to keep a doubtful line or column. It is empty if the gaps are in doubt
    /// too, since the option would settle those unasked.
    pub fn or_keep_as_squares(&self, grid: &TextGrid<'_>) -> String {
        let offer = |()| format!(", or keep it as named squares with {}", self.confirming_option(grid));
        self.check(grid).map(offer).unwrap_or_default()
    }

    /// Returns the `--wall` that keeps these gaps. Its `#` says that the grid is meant just as it stands.
    fn confirming_option(&self, grid: &TextGrid<'_>) -> String {
        let has_blank_gaps = self.is_gap(' ') && !grid.were_separated && grid.rows().any(|(row, _)| row.contains(' '));
        wall_option(&format!("#{}{}", self.walls().replace('#', ""), if has_blank_gaps { " " } else { "" }))
    }
}

/// Returns true for what shows nothing, such as a stray byte-order mark, and for what XML cannot hold.
fn is_unseen(cell: char) -> bool {
    cell.is_control() || cell.is_whitespace() || is_zero_width(cell) || "\u{feff}\u{fffe}\u{ffff}".contains(cell)
}

/// Returns false for punctuation that may be a slip, and for what looks like a wall.
fn can_name(cell: char) -> bool {
    !",;:\"'`-_|/\\[]·•⬛".contains(cell) && !('\u{2500}'..='\u{25ff}').contains(&cell)
}

fn first_place(grid: &TextGrid<'_>, cell: char) -> String {
    grid.places(cell).next().unwrap_or_default()
}

/// Writes the option as a shell takes it.
fn wall_option(walls: &str) -> String {
    let is_plain = walls.chars().all(|wall| wall.is_ascii_alphanumeric());
    quoted(&if is_plain { format!("--wall {walls}") } else { format!("--wall '{}'", walls.replace('\'', r"'\''")) })
}
