//! A grid that has a header above it and a label before each row, as pandas and R write one, or a pivot table.

use std::collections::HashSet;

use itertools::Itertools;

use super::cells::{are_numbers, is_number, is_word};
use super::grid::{fits, ragged};
use super::{Cell, Found, Layout, Size};
use crate::chess::Square;
use crate::error::{Error, Result, quoted};
use crate::text::delimited::{Row, in_line, whole_number};
use crate::text::parse::clean;

/// A header is looked for under at most this many rows of titles.
pub(super) const MAX_ROWS_ABOVE: usize = 20;

/// The labels along one side of a grid.
#[derive(Clone, PartialEq, Eq)]
pub(super) enum SideLabels {
    Numbers(Vec<i64>),
    /// Each letter is given as its file's x.
    Letters(Vec<i64>),
    Names,
}

impl SideLabels {
    /// Returns `None` unless the texts all differ, and are all whole numbers or all words.
    pub fn of<'a>(texts: impl Iterator<Item = &'a str> + Clone) -> Option<Self> {
        if texts.clone().next().is_none() || !texts.clone().all_unique() {
            return None;
        }
        let file = |text: &str| format!("{text}1").parse::<Square>().ok().filter(|_| text.len() == 1).map(|at| at.x);
        let numbers = texts.clone().map(whole_number).collect::<Option<_>>().map(Self::Numbers);
        let letters = || texts.clone().map(file).collect::<Option<_>>().map(Self::Letters);
        numbers.or_else(letters).or_else(|| texts.clone().all(is_word).then_some(Self::Names))
    }

    /// Returns the first label, if the labels count up by one from 0 or 1, or from `a`.
    pub fn counts_from(&self) -> Option<i64> {
        let (Self::Numbers(labels) | Self::Letters(labels)) = self else { return None };
        let max_first = i64::from(matches!(self, Self::Numbers(_)));
        ((0..=max_first).contains(&labels[0]) && labels.iter().zip(labels[0]..).all(|(&label, next)| label == next))
            .then_some(labels[0])
    }

    /// Returns whether the labels count up or down by one, from or to 0, 1 or `a`.
    pub fn is_a_count(&self) -> bool {
        let reversed = match self {
            Self::Numbers(labels) => Self::Numbers(labels.iter().rev().copied().collect()),
            Self::Letters(labels) => Self::Letters(labels.iter().rev().copied().collect()),
            Self::Names => return false,
        };
        self.counts_from().or(reversed.counts_from()).is_some()
    }
}

/// Returns true if `labels` stand apart from `words`: some of the words repeat, and none of them is a label.
pub(super) fn stand_apart<'a>(mut labels: impl Iterator<Item = &'a str>, words: impl Iterator<Item = &'a str>) -> bool {
    let words: Vec<&str> = words.filter(|word| !word.is_empty()).collect();
    let distinct: HashSet<&str> = words.iter().copied().collect();
    distinct.len() < words.len() && !labels.any(|label| distinct.contains(label))
}

struct LabelledGrid<'a> {
    header: &'a Row,
    /// This is the name of the rows' labels, in lower case.
    corner: String,
    files: SideLabels,
    ranks: SideLabels,
    /// Each of these rows has its label in this column, and then `width` values.
    rows: &'a [&'a Row],
    label_column: usize,
    width: usize,
}

/// Returns `None` if the grid lacks a header or labels. `filled` are the rows that are not blank.
pub(super) fn find<'a>(filled: &'a [&'a Row], board: Option<Size>) -> Result<Option<Found<'a>>> {
    let is_title = |row: &&&Row| row.cells().any(is_word);
    let title_count = filled.iter().take(MAX_ROWS_ABOVE).take_while(is_title).count();
    let Some(grid) = (0..=title_count).find_map(|header| LabelledGrid::under_header(&filled[header..])) else {
        return Ok(None);
    };
    if let Some(larger @ (all_files, all_ranks)) = grid.size_if_header_is_values() {
        let (width, height) = (grid.width as u32, grid.rows.len() as u32);
        if board == Some(larger) {
            return Ok(None);
        }
        if board != Some((width, height)) {
            let hint =
                format!("add `--board {width}x{height}` if it is a header, or `--board {all_files}x{all_ranks}`");
            return Err(in_line(Error::input("this row may be a header or values").with_hint(hint), grid.header.line));
        }
    }
    let [xs, ys] = grid.coordinates().map_err(|error| in_line(error, grid.header.line))?;
    let is_transposed = grid.is_transposed();
    let end = grid.label_column + 1 + grid.width;
    let mut cells = Vec::new();
    for (index, &row) in grid.rows.iter().enumerate() {
        if !fits(row, end) {
            return Err(ragged(row, end));
        }
        cells.extend(row.cells().skip(grid.label_column + 1).take(grid.width).enumerate().map(|(column, text)| {
            let (x, y) = if is_transposed { (index, column) } else { (column, index) };
            Cell { square: Square::new(xs[x], ys[y]), line: row.line, text }
        }));
    }
    // A pivot lacks the files and ranks that have no value, so it may be only a part of the board.
    let is_complete = |axis: &[i64]| axis.iter().all(|place| (0..axis.len() as i64).contains(place));
    let size = (xs.len() as u32, ys.len() as u32);
    let is_part =
        !is_complete(&xs) || !is_complete(&ys) || (grid.is_pivot() && board.is_some_and(|board| board != size));
    Ok(Some(Found { name: "", layout: if is_part { Layout::List } else { Layout::Grid(size) }, cells }))
}

impl<'a> LabelledGrid<'a> {
    /// Takes the first of these rows for the header, if it can be one.
    fn under_header(rows: &'a [&'a Row]) -> Option<Self> {
        let (&header, mut rows) = rows.split_first()?;
        let filled_width = |row: &Row| row.cells().len() - row.cells().rev().take_while(|cell| cell.is_empty()).count();
        let label_column = rows.first()?.cells().position(|cell| !cell.is_empty())?;
        let mut corner = header.cell(label_column);
        // pandas gives the name of the labels a row of its own, if the columns have a name too.
        if filled_width(rows[0]) == label_column + 1
            && ["x", "y", "file", "rank", "row"].contains(&rows[0].cell(label_column))
        {
            (corner, rows) = (rows[0].cell(label_column), &rows[1..]);
        }
        // R, and columns that only spaces separate, leave the corner out.
        let lacks_corner = rows.iter().all(|row| filled_width(row) == header.cells().len() + 1);
        let first_name = if lacks_corner { 0 } else { label_column + 1 };
        let corner = if lacks_corner { "" } else { corner };
        let names: Vec<&str> = header.cells().take(filled_width(header)).skip(first_name).collect();
        let files = SideLabels::of(names.iter().copied())?;
        let ranks = SideLabels::of(rows.iter().map(|row| row.cell(label_column)))?;
        let is_left_empty = rows.iter().all(|row| row.cells().take(label_column).all(str::is_empty));
        let grid = Self { header, corner: clean(corner), files, ranks, rows, label_column, width: names.len() };
        (is_left_empty && !is_number(corner) && grid.is_labelled()).then_some(grid)
    }

    fn values(&self) -> impl Iterator<Item = &str> {
        self.rows.iter().flat_map(|row| row.cells().skip(self.label_column + 1))
    }

    /// Labels show themselves by their name, by counting, or by being unlike the values.
    fn is_labelled(&self) -> bool {
        let has_numbers = are_numbers(self.values());
        let are_unlike_values = |labels: &SideLabels| matches!(labels, SideLabels::Numbers(_)) != has_numbers;
        let stand_out = |labels: &SideLabels| labels.is_a_count() || are_unlike_values(labels);
        let are_chess_files =
            matches!(self.files, SideLabels::Letters(_)) && self.files.is_a_count() && self.corner.is_empty();
        // Under a header of words, a column that counts is an index only if it has no name, or an index's.
        let is_index = ["", "index", "unnamed: 0", "row"].contains(&&self.corner[..])
            || self.files.is_a_count()
            || are_unlike_values(&self.ranks);
        let are_names_of_words = || {
            let labels = self.header.cells().chain(self.rows.iter().map(|row| row.cell(self.label_column)));
            !has_numbers && self.corner.is_empty() && stand_apart(labels, self.values())
        };
        self.rows.iter().any(|row| fits(row, self.label_column + 1 + self.width))
            && (self.is_pivot()
                || (stand_out(&self.files) && (stand_out(&self.ranks) || are_chess_files) && is_index)
                || are_names_of_words())
    }

    /// Returns the size of the board if the header is a rank of it, when the header looks like one.
    fn size_if_header_is_values(&self) -> Option<Size> {
        let (width, height) = (self.width as u32, self.rows.len() as u32);
        let counts_from_one = |labels: &SideLabels| labels.counts_from() == Some(1);
        let are_whole = || self.values().all(|text| text.is_empty() || text.parse::<i64>().is_ok());
        let is_corner_like_a_number = self.corner.trim_start_matches(['-', '−']).starts_with(char::is_numeric);
        match (&self.files, &self.ranks) {
            _ if self.is_pivot() => None,
            // Whole numbers that count from an empty corner may be the distances from it.
            (files, ranks) if self.corner.is_empty() => {
                (counts_from_one(files) && counts_from_one(ranks) && are_whole()).then_some((width + 1, height + 1))
            }
            // A corner like `1/2` may be meant as a value, and so may any corner if the labels leave just one.
            (SideLabels::Numbers(_), SideLabels::Numbers(_))
                if is_corner_like_a_number || (width, height) == (1, 1) =>
            {
                Some((width + 1, height + 1))
            }
            // The corner may be the name of one more row.
            (SideLabels::Numbers(_), SideLabels::Letters(_) | SideLabels::Names) if are_numbers(self.values()) => {
                Some((width, height + 1))
            }
            _ => None,
        }
    }

    /// A pivot's corner says which coordinate its rows are.
    fn is_pivot(&self) -> bool {
        use SideLabels::{Letters, Numbers};
        matches!(
            (&self.corner[..], &self.ranks, &self.files),
            ("x" | "y", Numbers(_), Numbers(_))
                | ("rank", Numbers(_), Letters(_) | Numbers(_))
                | ("file", Letters(_) | Numbers(_), Numbers(_))
        )
    }

    fn is_transposed(&self) -> bool {
        self.is_pivot() && ["x", "file"].contains(&&self.corner[..])
    }

    /// Returns the x of each file, and the y of each rank, in the order in which they are written.
    fn coordinates(&self) -> Result<[Vec<i64>; 2]> {
        use SideLabels::{Letters, Numbers};
        let from_one = |labels: &[i64]| labels.iter().map(|label| label.saturating_sub(1)).collect();
        let top_first = (0..self.rows.len() as i64).rev().collect();
        let counts_upwards = self.rows.len() > 1 && self.ranks.counts_from() == Some(1);
        Ok(match (&self.corner[..], &self.files, &self.ranks) {
            ("y", Numbers(xs), Numbers(ys)) | ("x", Numbers(ys), Numbers(xs)) => [xs.clone(), ys.clone()],
            ("rank", Letters(xs), Numbers(ranks)) | ("file", Numbers(ranks), Letters(xs)) => {
                [xs.clone(), from_one(ranks)]
            }
            ("rank", Numbers(files), Numbers(ranks)) | ("file", Numbers(ranks), Numbers(files)) => {
                [from_one(files), from_one(ranks)]
            }
            (corner, Letters(_), _) if counts_upwards && corner != "row" => {
                let message = format!(
                    "the row {} under these letters may be the top row or the first rank",
                    quoted(self.rows[0].cell(self.label_column))
                );
                return Err(Error::input(message).with_hint("write `row` or `rank` in the header's first cell"));
            }
            (_, Letters(xs), Numbers(ranks))
                if self.files.is_a_count() && !ranks.contains(&0) && self.corner != "row" =>
            {
                [xs.clone(), from_one(ranks)]
            }
            _ => [(0..self.width as i64).collect(), top_first],
        })
    }
}
