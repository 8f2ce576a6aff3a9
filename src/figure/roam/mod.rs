//! A random walk: still, with its path, or animated, with a hopping knight and a fading trail.

mod animation;
mod background;
mod lone;
mod piece;
mod still;
mod stops;
mod symbols;
mod tangle;
pub(crate) mod together;
mod words;

use std::collections::HashSet;
use std::sync::Arc;

pub(crate) use self::animation::animation_spec;
pub(crate) use self::still::still_spec;
pub(crate) use self::tangle::MAX_TRACED;
use self::words::RoamWords;
use super::layout::{BoardBody, CellNeeds, Headings, Key, Note, Panel};
use super::phrases::CaseNames;
use super::style::{Labels, ResolvedLook};

use crate::analysis::graph::visits::Visits;
use crate::analysis::graph::walk::Walk;
use crate::chess::{Board, Case, Region, Square};
use crate::text::parse::choice;
use crate::text::prose::capitalised;

/// What colour shows in a roam.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum ColorBy {
    /// When each leap was made. The still of a lone walk picks out one strand of it.
    Time,
    /// Whether a square is dark or light, which is the parity of x + y.
    Parity,
    /// The remainders of x and y by the knight's common factor.
    Congruence,
}

choice!(ColorBy, "colouring": Time = "time", Parity = "parity", Congruence = "congruence");

#[derive(Clone, Copy)]
pub(crate) struct Roams<'a> {
    pub cases: &'a [Case],
    pub walks: &'a [Walk],
    pub seeds: &'a [u64],
    pub may_fall: bool,
    pub colour_by: ColorBy,
}

/// Returns the widest margin of squares that is drawn round a board for a knight to fall on.
pub(crate) fn margin(look: &ResolvedLook, case: &Case, may_fall: bool) -> (u32, u32) {
    const MAX_MARGIN: u32 = 2;
    let (x, y) = case.rim();
    if may_fall && !look.bare { (x.min(MAX_MARGIN), y.min(MAX_MARGIN)) } else { (0, 0) }
}

/// Returns the corners of a part of the board round `region`. It is `side` squares each way, unless the region is
/// larger or the board smaller.
fn square_around(board: Board, region: Region, side: u32) -> [Square; 2] {
    let span = |low: i64, length: u32, whole: u32| {
        let side = side.clamp(length, whole);
        let low = (low - i64::from(side - length) / 2).clamp(0, i64::from(whole - side));
        [low, low + i64::from(side) - 1]
    };
    let xs = span(region.low.x, region.width(), board.width());
    let ys = span(region.low.y, region.height(), board.height());
    [0, 1].map(|end| Square::new(xs[end], ys[end]))
}

/// What the still and the animation share.
#[derive(Clone)]
struct Subject<'a> {
    look: &'a ResolvedLook,
    roams: Roams<'a>,
    visits: Arc<[Visits]>,
}

impl<'a> Subject<'a> {
    fn new(look: &'a ResolvedLook, roams: Roams<'a>) -> Self {
        let visits = roams.cases.iter().zip(roams.walks).map(|(case, walk)| Visits::new(case, walk));
        Self { look, roams, visits: visits.collect() }
    }

    fn words(&self) -> RoamWords<'_> {
        let Roams { cases, walks, may_fall, .. } = self.roams;
        let has_equal_cases = cases.iter().collect::<HashSet<_>>().len() < cases.len();
        RoamWords {
            case_names: CaseNames::new(self.look, cases, true),
            walks,
            visits: &self.visits,
            may_fall,
            has_equal_cases,
        }
    }

    fn max_leaps(&self) -> usize {
        self.roams.walks.iter().map(Walk::leaps).max().unwrap_or(0)
    }

    fn max_steps(&self) -> usize {
        self.roams.walks.iter().map(Walk::steps).max().unwrap_or(0)
    }

    /// Returns whether stops should have the numbers of their moves. On a keypad, those would be read as keys.
    fn wants_numbers(&self) -> bool {
        let has_digits = || self.roams.cases.iter().any(|case| self.look.naming(case).numeral().is_some());
        self.look.labels == Labels::On || (self.look.labels == Labels::Auto && !has_digits())
    }

    /// Returns the title and the key phrase that say what `--color-by` shows of a lone walk.
    fn colouring_title(&self) -> Option<(String, String)> {
        match self.roams.colour_by {
            ColorBy::Time => None,
            ColorBy::Parity => self.words().parity_title(),
            ColorBy::Congruence => self.words().congruence_title(),
        }
    }

    /// Returns the headings, with the notes that every kind of picture has and then as many `extra_notes` as fit.
    fn headings(&self, how_shown: &str, extra_notes: Vec<Note>) -> Headings {
        const MAX_NOTES: usize = 2;
        let words = self.words();
        let fall = words.fall().map(|text| Note { symbol: Some(symbols::fall()), text });
        Headings {
            title: self.colouring_title().map_or_else(|| words.title(), |(title, _)| capitalised(&title)),
            subtitle: words.subtitle(how_shown),
            notes: fall.into_iter().chain(extra_notes).take(MAX_NOTES).collect(),
            details: words.details(),
            ..Headings::default()
        }
    }

    fn panels(&self, cell: CellNeeds) -> Vec<Panel> {
        let words = self.words();
        // All the panels have the margin that any fall needs, so that they stay alike.
        let overshoots = self.roams.walks.iter().map(Walk::overshoot);
        let needed = overshoots.fold((0, 0), |max, (x, y)| (max.0.max(x), max.1.max(y)));
        let panel = |(index, case): (usize, &Case)| {
            let widest = margin(self.look, case, self.roams.may_fall);
            let margin = (widest.0.min(needed.0), widest.1.min(needed.1));
            let body = BoardBody { margin, ..BoardBody::of(self.look, case, cell) };
            Panel { remark: words.remark(index), ..Panel::of_case(case, body, words.caption(index)) }
        };
        self.roams.cases.iter().enumerate().map(panel).collect()
    }

    fn add_fall_to(&self, key: &mut Key) {
        if self.roams.walks.iter().any(Walk::fell) {
            key.add(symbols::fall(), "the fall");
        }
    }
}
