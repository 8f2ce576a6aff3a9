//! Cases set out on two axes: the table of panels, and the atlas.

use std::collections::BTreeSet;

use crate::chess::{Board, Case, Topology};
use crate::error::{Error, Result};
use crate::figure::Axes;
use crate::figure::atlas::Plane;
use crate::limits;
use crate::options::{Knights, Options};
use crate::words::capitalised;

fn axes(pairs: impl Iterator<Item = (u32, u32)>) -> Axes {
    let (across, along): (BTreeSet<u32>, BTreeSet<u32>) = pairs.unzip();
    Axes { across: Vec::from_iter(across), along: Vec::from_iter(along) }
}

/// The values of a and of b as they were typed, so that a range fills its whole rectangle.
fn knight_axes(options: &Options, figure: &str) -> Result<Axes> {
    let mut pairs = Vec::new();
    for choice in &options.knights {
        match &choice.knights {
            Knights::Range(a, b) => {
                pairs.extend(a.values().map(|value| (value, *b.values().start())));
                pairs.extend(b.values().map(|value| (*a.values().start(), value)));
            }
            Knights::One(knight) => pairs.push(knight.plain().ok_or_else(|| {
                let error = Error::input(format!("the compound {knight} has no place on the a and b axes of {figure}"));
                error.with_hint("use plain knights, like 1..4,1..4").about("knights")
            })?),
        }
    }
    Ok(axes(pairs.into_iter()))
}

fn distinct<T: Ord>(cases: &[Case], part: impl Fn(&Case) -> T) -> usize {
    cases.iter().map(part).collect::<BTreeSet<T>>().len()
}

pub(super) fn table(options: &Options, cases: &[Case]) -> Result<Axes> {
    if distinct(cases, |case| case.knight().clone()) < cases.len() {
        return Err(Error::input("`--table` has one place for each knight, and a knight has several cases")
            .with_hint("choose one board, topology and start, or put them in the file's name, like {topology}.png")
            .about("table"));
    }
    let axes = knight_axes(options, "a table")?;
    limits::PANELS.check(axes.across.len() as f64 * axes.along.len() as f64, || "the table".to_owned())?;
    Ok(axes)
}

pub(super) fn atlas(options: &Options, cases: &[Case]) -> Result<Plane> {
    let size = |case: &Case| (case.board().width(), case.board().height());
    let (knights, sizes) = (distinct(cases, |case| case.knight().clone()), distinct(cases, size));
    let follows_knight = matches!(options.board[..], [board] if board.follows_knight())
        && options.knights.iter().all(|choice| choice.board.is_none());
    if knights > 1 && sizes > 1 && !follows_knight {
        return Err(Error::input(format!("an atlas cannot run over both knights ({knights}) and boards ({sizes})"))
            .with_hint("choose one knight or one board, or put {knight} or {board} in the file's name")
            .about("board"));
    }
    let over_boards = knights == 1 && (sizes > 1 || cases[0].knight().plain().is_none());
    let axes = if over_boards { axes(cases.iter().map(size)) } else { knight_axes(options, "an atlas")? };
    let shape = Board::new(axes.across.len() as u32, axes.along.len() as u32, Topology::Bounded)?;

    let (many_topologies, many_starts) = (options.topology.len() > 1, options.from.len() > 1);
    let mut panels: Vec<(String, Vec<usize>)> = Vec::new();
    limits::PANELS.check((options.topology.len() * options.from.len()) as f64, || "the atlas".to_owned())?;
    for (topology, start) in
        options.topology.iter().flat_map(|topology| options.from.iter().map(move |start| (topology, start)))
    {
        let belongs = |&number: &usize| {
            cases[number].board().topology() == *topology && cases[number].start() == start.on(cases[number].board())
        };
        let parts = [many_topologies.then(|| topology.to_string()), many_starts.then(|| format!("from {start}"))];
        let panel =
            (parts.into_iter().flatten().collect::<Vec<_>>().join(" "), (0..cases.len()).filter(belongs).collect());
        if !panels.contains(&panel) {
            panels.push(panel);
        }
    }

    let topology = if many_topologies { String::new() } else { format!("{} ", options.topology[0]) };
    let (width, height) = size(&cases[0]);
    let mut shared = match options.board[..] {
        _ if over_boards => format!("{} on {topology}boards", cases[0].knight().in_words()),
        [board] if sizes > 1 => format!("each (a,b)-knight on its own {topology}{board} board"),
        _ => format!("each (a,b)-knight on {topology}{width}×{height}"),
    };
    shared.extend((!many_starts).then(|| format!(" from {}", options.from[0])));
    Ok(Plane { over_boards, axes, shape, panels, shared: capitalised(&shared) })
}
