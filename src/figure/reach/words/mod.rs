//! What a reachability grid found: who gets everywhere, how fast, and what is in the way.

mod notes;
mod titles;

use crate::analysis::graph::distances::Distances;
use crate::analysis::survey::Survey;
use crate::chess::{Route, Square, Topology};
use crate::figure::layout::{Headings, Tone};
use crate::figure::page_words::Story;
use crate::figure::phrases::{CaseNames, sentence};
use crate::figure::pointers::Pointers;
use crate::text::prose::{capitalised, counted, grouped};

/// More panels are too narrow for long remarks.
const MAX_WIDE_PANELS: usize = 6;

struct Narrator<'a> {
    cast: CaseNames<'a>,
    surveys: Vec<Survey>,
    /// Each case's target and the moves to it, if a path was asked for.
    targets: Vec<(Square, Option<u32>)>,
    /// Whether some path leaves its window on the plane.
    leaves_window: bool,
    pointers: Pointers,
}

pub(crate) fn story(cast: CaseNames<'_>, distances: &[Distances], routes: &[(Square, Option<Route>)]) -> Story {
    let surveys = cast.cases.iter().zip(distances).map(|(case, distances)| Survey::new(case, distances)).collect();
    let targets =
        routes.iter().zip(distances).map(|(&(target, _), distances)| (target, distances.to(target))).collect();
    let leaves_window = routes
        .iter()
        .zip(cast.cases)
        .any(|((_, path), case)| path.as_ref().is_some_and(|path| path.squares().any(|square| !case.contains(square))));
    let mut narrator = Narrator { cast, surveys, targets, leaves_window, pointers: Pointers::default() };
    let is_lone = cast.cases.len() == 1;
    let title = match (is_lone, narrator.targets.is_empty()) {
        (true, true) => narrator.lone_title(),
        (true, false) => narrator.lone_route_title(),
        (false, true) => narrator.joint_title(),
        (false, false) => narrator.joint_route_title(),
    };
    let notes = if is_lone { narrator.lone_notes() } else { narrator.joint_notes() };
    let subtitle = subtitle(cast);
    let details = if is_lone { narrator.lone_details() } else { String::new() };
    let remarks = (0..cast.cases.len()).map(|panel| narrator.remark(panel)).collect();
    Story {
        finding: Headings { title: capitalised(&title), subtitle, notes, details },
        remarks,
        pointers: narrator.pointers,
    }
}

fn subtitle(cast: CaseNames<'_>) -> String {
    let mut words = format!("Fewest moves{} to each square", cast.at_start());
    if !cast.knights_vary {
        words += &format!(", for {}{}", cast.subject_with_leaps(), cast.on_board());
    } else if cast.cases.iter().all(|case| case.board().topology() == Topology::Modular && !case.has_blocks()) {
        words += ", when a leap over one edge comes back in at the opposite one";
    } else {
        words += &cast.on_board();
    }
    if cast.cases.iter().any(|case| case.board().is_window()) {
        words += ". Paths may leave this window.";
    }
    let is_on_axes = |a: u32, b: u32| {
        cast.look.table_axes.as_ref().is_some_and(|axes| axes.across.contains(&a) && axes.along.contains(&b))
    };
    let mut leaps = cast.cases.iter().filter_map(|case| case.knight().plain());
    if cast.look.is_table() && leaps.any(|(a, b)| a != b && is_on_axes(a, b) && is_on_axes(b, a)) {
        words = format!("{} (a,b) and (b,a) are one piece, shown twice.", sentence(&words));
    }
    words
}

impl Narrator<'_> {
    fn name(&self, panel: usize, square: Square) -> String {
        self.cast.look.naming(&self.cast.cases[panel]).square(square)
    }

    /// The panels in which every square is reached.
    fn complete(&self) -> Vec<usize> {
        (0..self.surveys.len()).filter(|&panel| self.surveys[panel].missed() == 0).collect()
    }

    fn lone_details(&self) -> String {
        let Survey { squares, reached, depth, .. } = self.surveys[0];
        if reached == 1 {
            return String::new();
        }
        format!(
            "It reaches {} of {}, the farthest in {}",
            grouped(reached),
            counted(squares, "square"),
            counted(depth.into(), "move")
        )
    }

    fn mention(&self, panel: usize) -> String {
        self.cast.among_others(&self.cast.cases[panel])
    }

    fn remark(&self, panel: usize) -> (String, Tone) {
        let panels = self.surveys.len();
        if panels == 1 {
            return (String::new(), Tone::Plain);
        }
        if let Some(&(target, moves)) = self.targets.get(panel) {
            let target = self.name(panel, target);
            return match moves {
                Some(moves) => (format!("{} to {target}", counted(moves.into(), "move")), Tone::Plain),
                None => (format!("no way to {target}"), Tone::Accent),
            };
        }
        let survey = &self.surveys[panel];
        let squares = grouped(survey.squares);
        let moves = counted(survey.depth.into(), "move");
        let complete = self.complete().len();
        let is_wide = panels <= MAX_WIDE_PANELS && !self.cast.look.is_table();
        let words = match survey.missed() {
            0 if survey.squares == 1 => "nowhere to go".to_owned(),
            0 if self.cast.look.is_table() => format!("all {squares}"),
            _ if self.cast.look.is_table() => format!("{} of {squares}", grouped(survey.reached)),
            0 if complete == panels => format!("within {moves}"),
            0 if is_wide => format!("all {squares} squares within {moves}"),
            0 => format!("all {squares}, in {moves}"),
            missed if is_wide => format!("misses {} of {squares} squares", grouped(missed)),
            _ => format!("reaches {} of {squares}", grouped(survey.reached)),
        };
        let tone = match survey.missed() {
            // A frame would close a window on the plane.
            0 if complete < panels && self.cast.cases[panel].board().is_window() => Tone::Accent,
            0 if complete < panels => Tone::Framed,
            1.. if complete == 0 && is_wide => Tone::Accent,
            _ => Tone::Plain,
        };
        (words, tone)
    }
}
