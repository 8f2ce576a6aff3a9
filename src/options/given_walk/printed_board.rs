//! Tours in the text and Markdown that `tour` writes: boards of step numbers, with their ranks and files.

use super::grid::{self, Entry};
use super::saved_for::SavedFor;
use super::{GivenWalk, Squares};
use crate::chess::Square;
use crate::error::Result;
use crate::text::parse::lines;

pub(super) fn read(text: &str) -> Result<Option<Vec<GivenWalk>>> {
    if !text.contains('|') {
        return Ok(None);
    }
    let lines: Vec<(usize, &str)> = (1..).zip(lines(text)).collect();
    let mut walks = None;
    let mut heading: &[(usize, &str)] = &[];
    let paragraphs = lines.split(|(_, line)| line.trim().is_empty()).filter(|paragraph| !paragraph.is_empty());
    for paragraph in paragraphs {
        if let Some(entries) = entries(paragraph) {
            let squares = Squares::Exact(grid::in_order(entries)?);
            walks.get_or_insert_with(Vec::new).push(GivenWalk { squares, saved_for: saved_for(heading) });
        }
        heading = paragraph;
    }
    Ok(walks)
}

fn words(line: &str) -> Vec<&str> {
    line.split(['|', ' ', '\t']).filter(|word| !word.is_empty()).collect()
}

/// Reads `4 | 7 12 23`, or Markdown's `| **4** | 7 | 12 | 23 |`, as a rank and its steps.
fn ranked_row(line: &str) -> Option<(i64, Vec<Option<u32>>)> {
    let (rank, cells) = match line.trim_start().strip_prefix('|') {
        Some(rest) => rest.trim_start().strip_prefix("**")?.split_once("**")?,
        None => line.split_once('|')?,
    };
    let steps = words(cells).into_iter().map(|cell| grid::step(cell.trim_start_matches('\\')).ok());
    Some((rank.trim().parse().ok()?, steps.collect::<Option<_>>()?))
}

/// Reads the names of the files as numbers that grow with x.
fn files(line: &str) -> Option<Vec<i64>> {
    let from_letters = |name: &str| {
        let digit = |letter: char| letter.is_ascii_lowercase().then(|| letter as i64 - 'a' as i64 + 1);
        name.chars().try_fold(0, |number: i64, letter| number.checked_mul(26)?.checked_add(digit(letter)?))
    };
    let names = words(line.trim_start().trim_start_matches("x ="));
    names.into_iter().map(|name| name.parse().ok().or_else(|| from_letters(name))).collect()
}

/// Returns `None` unless the paragraph is a board. Its labels may begin anywhere and run either way, since `--coords`,
/// `--origin` and `--flip` change them.
fn entries(paragraph: &[(usize, &str)]) -> Option<Vec<Entry>> {
    let rows: Vec<_> = paragraph.iter().filter_map(|&(line, text)| Some((line, ranked_row(text)?))).collect();
    let ranks: Vec<i64> = rows.iter().map(|(_, (rank, _))| *rank).collect();
    let mut other_lines = paragraph.iter().filter(|(_, text)| ranked_row(text).is_none());
    let files = other_lines.find_map(|(_, text)| files(text).filter(|files| grid::is_axis(files)))?;
    if !grid::is_axis(&ranks) || rows.iter().any(|(_, (_, steps))| steps.len() != files.len()) {
        return None;
    }
    let (first_file, first_rank) = (*files.iter().min()?, *ranks.iter().min()?);
    let mut entries = Vec::new();
    for (line, (rank, steps)) in rows {
        let entry = |(step, file): (Option<u32>, &i64)| {
            Some(Entry { step: step?, square: Square::new(file - first_file, rank - first_rank), line })
        };
        entries.extend(steps.into_iter().zip(&files).filter_map(entry));
    }
    Some(entries)
}

/// Reads a heading like `(2,1)-knight on 5×5 from a1: an open tour of 25 squares.`
fn saved_for(heading: &[(usize, &str)]) -> Option<SavedFor> {
    let heading = heading.iter().map(|(_, line)| line.trim()).collect::<Vec<_>>().join(" ");
    let (case, _) = heading.split_once(':')?;
    let without_start = case.split(" from ").next()?;
    without_start.contains('×').then(|| SavedFor::Words(without_start.to_owned()))
}
