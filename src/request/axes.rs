//! Cases set out on two axes: the table of panels, and the atlas.

use std::collections::{BTreeSet, HashSet};
use std::hash::Hash;

use super::cases::{BOARD, BoardChoice, Cases, KNIGHTS, Knights, size};
use crate::chess::{Board, Case, SquareChoice, Topology};
use crate::error::Result;
use crate::figure::atlas::Chart;
use crate::figure::{Axes, ResolvedLook, look};
use crate::limits;
use crate::text::prose::counted;

fn axes_of(pairs: impl Iterator<Item = (u32, u32)>) -> Axes {
    let (across, along): (BTreeSet<u32>, BTreeSet<u32>) = pairs.unzip();
    Axes { across: Vec::from_iter(across), along: Vec::from_iter(along) }
}

/// Returns the values of a and of b as they were typed, so that a range fills its whole rectangle.
fn knight_axes(cases: &Cases, figure: &str) -> Result<Axes> {
    let mut pairs = Vec::new();
    for choice in &cases.options().knights {
        match &choice.knights {
            Knights::Range(a, b) => {
                // The axes keep only the distinct values, so one row and one column of the rectangle give them all.
                pairs.extend(a.values().map(|value| (value, *b.values().start())));
                pairs.extend(b.values().map(|value| (*a.values().start(), value)));
            }
            Knights::One(knight) => {
                let Some(leap) = knight.plain() else {
                    let message = format!("the compound {knight} has no place on the a and b axes of {figure}");
                    return Err(KNIGHTS.refusal(message, "use plain knights, like 1..4,1..4"));
                };
                pairs.push(leap);
            }
        }
    }
    Ok(axes_of(pairs.into_iter()))
}

fn count_distinct<T: Eq + Hash>(cases: &[Case], property: fn(&Case) -> T) -> usize {
    cases.iter().map(property).collect::<HashSet<T>>().len()
}

pub(super) fn table(cases: &Cases) -> Result<Axes> {
    if count_distinct(cases, |case| case.knight().clone()) < cases.len() {
        return Err(look::TABLE.refusal(
            "`--table` has one place for each knight, and a knight has several cases",
            "choose one board, topology and start, or put them in the file's name, like {topology}.png",
        ));
    }
    let axes = knight_axes(cases, "a table")?;
    limits::PANELS.check(axes.across.len() as f64 * axes.along.len() as f64, || "the table".to_owned())?;
    Ok(axes)
}

pub(crate) fn atlas(cases: &Cases, look: &ResolvedLook) -> Result<Chart> {
    let knight_count = count_distinct(cases, |case| case.knight().clone());
    let size_count = count_distinct(cases, size);
    let follows_knight = matches!(cases.options().boards[..], [board] if board.follows_knight())
        && cases.options().knights.iter().all(|choice| choice.board.is_none());
    if knight_count > 1 && size_count > 1 && !follows_knight {
        return Err(BOARD.refusal(
            format!("an atlas cannot run over both knights ({knight_count}) and boards ({size_count})"),
            "choose one knight or one board, or put {knight} or {board} in the file's name",
        ));
    }
    // A compound has no place on the axes of a and b, so its atlas runs over boards even if there is just one.
    let over_boards = knight_count == 1 && (size_count > 1 || cases[0].knight().plain().is_none());
    let axes = if over_boards { axes_of(cases.iter().map(size)) } else { knight_axes(cases, "an atlas")? };
    let shape = Board::new(axes.across.len() as u32, axes.along.len() as u32, Topology::Bounded)?;

    let topology = match cases.options().topologies[..] {
        [Topology::Cylinder] => "cylindrical ".to_owned(),
        [topology] => format!("{topology} "),
        _ => String::new(),
    };
    let on_own_board = |side: &str| format!("each (a,b)-knight on its own {topology}board of {side}");
    let (width, height) = size(&cases[0]);
    let mut shared = match cases.options().boards[..] {
        _ if over_boards => format!("the {} on {topology}boards", cases[0].knight().in_words()),
        [BoardChoice::Auto] if size_count > 1 => on_own_board("side max(8, 2a + 2b)"),
        [BoardChoice::Prime] if size_count > 1 => on_own_board("prime side"),
        [BoardChoice::Fit] if size_count > 1 => on_own_board("side 2 max(a,b) + 1"),
        _ => format!("each (a,b)-knight on {topology}{width}×{height}"),
    };
    let blocked_count = cases[0].surface().blocked_count();
    if cases.iter().any(|case| case.surface().blocked_count() != blocked_count) {
        shared += " less their blocked squares";
    } else if blocked_count > 0 {
        shared += &format!(" less {}", counted(blocked_count as u64, "square"));
    }
    if let [start] = cases.options().starts[..] {
        shared += &format!(" from {}", start_in_words(cases, look, start));
    }
    Ok(Chart { over_boards, axes, shape, panels: atlas_panels(cases, look)?, shared })
}

/// Names the start in the author's coordinates. A landmark that differs among the boards stays as it was typed.
fn start_in_words(cases: &Cases, look: &ResolvedLook, start: SquareChoice) -> String {
    let square = start.on(cases[0].surface());
    let is_one_square = cases.iter().all(|case| start.on(case.surface()) == square);
    match cases.iter().find(|case| is_one_square && square == Ok(case.start())) {
        Some(case) => look.start_name(case, cases.options().starts.len() > 1),
        None => start.to_string(),
    }
}

/// Returns a caption and the indices of the cases for each pair of a topology and a start.
fn atlas_panels(cases: &Cases, look: &ResolvedLook) -> Result<Vec<(String, Vec<usize>)>> {
    limits::PANELS
        .check((cases.options().topologies.len() * cases.options().starts.len()) as f64, || "the atlas".to_owned())?;
    let mut panels = Vec::new();
    // If no start was given, each board has its default one, and they share a panel.
    let starts =
        if cases.options().starts.is_empty() { vec![None] } else { cases.options().starts.iter().map(Some).collect() };
    for &topology in &cases.options().topologies {
        for start in &starts {
            let mut caption = Vec::new();
            if cases.options().topologies.len() > 1 {
                caption.push(topology.to_string());
            }
            if let (Some(start), 2..) = (start, starts.len()) {
                caption.push(format!("from {}", start_in_words(cases, look, **start)));
            }
            let belongs = |case: &Case| {
                case.board().topology() == topology
                    && start.is_none_or(|start| start.on(case.surface()) == Ok(case.start()))
            };
            let members: Vec<usize> = (0..cases.len()).filter(|&index| belongs(&cases[index])).collect();
            let has_cases = !members.is_empty();
            let panel = (caption.join(" "), members);
            if has_cases && !panels.contains(&panel) {
                panels.push(panel);
            }
        }
    }
    Ok(panels)
}
