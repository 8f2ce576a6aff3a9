//! The piece, its targets, and an arrow to each. A leap is an (a,b) pair, and a move is one of its directions.

pub(crate) mod together;
mod words;

use self::words::{LeapWords, legs_in_words};
pub(crate) use self::words::{is_fitted, leap_in_words};
use super::chequer;
use super::layout::{
    BoardBody, CellNeeds, Drawing, Entry, FigureSpec, Headings, Key, Note, Panel, Placement, Symbol, View,
};
use super::phrases::CaseNames;
use super::route::{LeapArrow, Pen, Router, Stop};
use super::style::{Labels, ResolvedLook, Size, Theme, sizes};
use crate::analysis::leaps::Target;
use crate::chess::{Case, Move, Square};
use crate::scene::{Align, Colour, Mark, Outline, Point};

const LINE_SHARE: f32 = 0.05;
const LEG_DASHES: [f32; 2] = [1.0, 5.0];
/// Smaller squares have no room for the lengths of the legs.
const MEASURED_CELL: Size = Size(30.0);

pub(crate) fn spec<'a>(look: &'a ResolvedLook, cases: &'a [Case], targets: &'a [Vec<Target>]) -> FigureSpec<'a> {
    let words = LeapWords::new(look, cases, targets);
    let measurable = measured_target(look, cases, targets);
    let cell = if measurable.is_some() { CellNeeds::of_size(look, MEASURED_CELL) } else { CellNeeds::PLAIN };
    let panel = |(number, case): (usize, &Case)| Panel {
        remark: words.remark(number),
        ..Panel::of_case(case, BoardBody::of(look, case, cell), words.case_names.caption(case))
    };
    let panels = cases.iter().enumerate().map(panel).collect();
    let measured = move |placement: &Placement<'_>| measurable.filter(|_| placement.has_room_for_labels());
    let headings_and_key =
        move |placement: &Placement<'_>| (headings(&words, measured(placement)), key(look, cases, targets));
    FigureSpec::new(look, panels, headings_and_key, move |placement| {
        let measured = measured(placement);
        let draw = |view: &View<'a>| board(view, &cases[view.panel], &targets[view.panel], measured, cases.len() == 1);
        Drawing::Still(placement.views.iter().flat_map(draw).collect())
    })
}

/// Returns the move whose two legs are drawn with their lengths. Only a lone, plain knight has one.
fn measured_target(look: &ResolvedLook, cases: &[Case], targets: &[Vec<Target>]) -> Option<Target> {
    let [case] = cases else { return None };
    if look.labels == Labels::Off || case.knight().plain().is_none() {
        return None;
    }
    // If any square's name is a number, the legs' lengths would be mistaken for names.
    if look.labels == Labels::Auto && look.naming(case).numeral().is_some() {
        return None;
    }
    let start = case.start();
    let has_two_legs = |target: &&Target| {
        let Move { dx, dy } = target.step;
        // A move that wraps has no legs to draw.
        dx != 0 && dy != 0 && target.square == Square::new(start.x + dx, start.y + dy)
    };
    // The legs and their numbers could not be read on blocked squares.
    let has_clear_legs = |target: &&Target| {
        let between = |from: i64, to: i64| from.min(to)..=from.max(to);
        let (files, ranks) = (between(start.x, target.square.x), between(start.y, target.square.y));
        !case
            .blocked()
            .any(|Square { x, y }| (y == start.y && files.contains(&x)) || (x == target.square.x && ranks.contains(&y)))
    };
    targets[0]
        .iter()
        .filter(has_two_legs)
        .filter(has_clear_legs)
        .max_by_key(|target| (target.step.dx, target.step.dy))
        .copied()
}

fn headings(words: &LeapWords<'_>, measured: Option<Target>) -> Headings {
    let CaseNames { look, cases, .. } = words.case_names;
    let legs = measured.map(|target| Note { symbol: Some(dotted(look.theme.ink)), text: legs_in_words(target.step) });
    let notes = legs.into_iter().chain(words.colour_note().map(Note::plain)).collect();
    Headings {
        title: words.title(),
        key_phrase: if leap_colour(look, &cases[0], 0) == look.theme.accent {
            words.key_phrase()
        } else {
            String::new()
        },
        subtitle: words.subtitle(),
        notes,
        details: words.details(),
    }
}

/// This symbol is as narrow as the key's dots, so that the words beside them line up.
fn dotted(colour: Colour) -> Symbol {
    Symbol::square(move |style, area| {
        let [from, to] = [area.left, area.right].map(|x| Point::new(x, area.centre().y));
        let dashes = LEG_DASHES.map(|length| length * style.unit);
        vec![Mark::line(from, to, style.length(sizes::LINE), colour).dashed(Some(dashes))]
    })
}

/// Returns the index of the knight's leap that a move belongs to.
fn leap_index(case: &Case, step: Move) -> usize {
    let (x, y) = (step.dx.unsigned_abs(), step.dy.unsigned_abs());
    let is_same_leap = |&(a, b): &(u32, u32)| (u64::from(a), u64::from(b)) == (x.max(y), x.min(y));
    case.knight().parts().iter().position(is_same_leap).unwrap_or(0)
}

/// A lone plain knight's leaps have the accent colour, as does their count in the title. A bare figure has no title.
fn leap_colour(look: &ResolvedLook, case: &Case, index: usize) -> Colour {
    let Theme { accent, ref categories, .. } = *look.theme;
    let is_stressed = case.knight().plain().is_some() && !look.bare && !look.has_own_palette;
    if is_stressed { accent } else { categories[index % categories.len()] }
}

/// Only a lone compound knight has a colour for each leap, since the key could not name the leaps of several.
fn key(look: &ResolvedLook, cases: &[Case], targets: &[Vec<Target>]) -> Key {
    let mut key = Key::default();
    let [case] = cases else { return key };
    for (number, (a, b)) in case.knight().parts().iter().enumerate() {
        let count = targets[0].iter().filter(|target| leap_index(case, target.step) == number).count();
        if count > 0 {
            let squares = if count == 1 { "square" } else { "squares" };
            let how =
                if case.knight().plain().is_some() { "one leap away".to_owned() } else { format!("by ({a},{b})") };
            let colour = leap_colour(look, case, number);
            let dot = Symbol::square(move |_, area| vec![Mark::disc(area.centre(), area.height() * 0.4, colour)]);
            key.entries.push(Entry::new(dot, format!("{squares} {how}")).counting(count as u64));
        }
    }
    key
}

fn dot_radius(view: &View<'_>) -> f32 {
    const SHARE: f32 = 0.17;
    (view.cell * SHARE).max(view.marker_style().length(sizes::BOLD_LINE).min(view.cell))
}

/// Returns the distance from a knight's centre at which its arrows begin.
fn knight_radius(view: &View<'_>) -> f32 {
    const SHARE: f32 = 0.52;
    (view.cell * SHARE).max(view.marker_style().length(sizes::SYMBOL) / 2.0)
}

fn board<'a>(
    view: &View<'a>,
    case: &Case,
    targets: &[Target],
    measured: Option<Target>,
    is_lone: bool,
) -> Vec<Mark<'a>> {
    let theme = view.style.theme;
    let colour = |target: &Target| {
        if is_lone { leap_colour(view.style.look, case, leap_index(case, target.step)) } else { theme.categories[0] }
    };
    let pen = Pen::new(view, LINE_SHARE);
    let (dot_radius, knight_radius) = (dot_radius(view), knight_radius(view));

    let mut stops = vec![Stop { centre: view.centre(case.start()), radius: knight_radius }];
    let stop = |target: &Target| Stop { centre: view.centre(target.square), radius: dot_radius + pen.width };
    stops.extend(targets.iter().map(stop));
    let arrow = |target: &Target| LeapArrow { flight: view.flight(case.start(), target.step), colour: colour(target) };
    let arrows: Vec<LeapArrow> = targets.iter().map(arrow).collect();

    let mut marks = vec![chequer::cells(view, &[theme.dark_square, theme.light_square].into(), chequer::shades(view))];
    marks.extend(measured.map(|target| legs(view, case.start(), target, knight_radius)));
    marks.push(Router { view, pen, stops: &stops }.arrows(&arrows));
    for target in targets {
        marks.push(if target.square == case.start() {
            view.ring(target.square, colour(target))
        } else {
            Mark::disc(view.centre(target.square), dot_radius, colour(target))
        });
    }
    marks.push(view.knight(case.start()));
    marks
}

/// Draws a dotted line along the rank and then the file, with the length of each leg on its outer side.
fn legs(view: &View<'_>, start: Square, target: Target, clearance: f32) -> Mark<'static> {
    const NUMBER_SHARE: f32 = 0.24;
    let style = view.style;
    let [from, corner, to] = [start, Square::new(target.square.x, start.y), target.square].map(|end| view.centre(end));
    let along_rank = (corner - from).unit();
    let along_file = (to - corner).unit();
    let line = Outline::lines([[from + along_rank * clearance, corner, to]]);
    let width = style.length(sizes::LINE) * 1.2;
    let dashes = LEG_DASHES.map(|length| length * style.unit);
    let font = style.bold(sizes::SMALL);
    let font = font.sized(font.size.max(view.cell * NUMBER_SHARE));
    let ink = style.theme.ink.legible_on(style.theme.dark_square).legible_on(style.theme.light_square);
    let label = |squares: i64, at: Point| Mark::from(font.text(squares.abs().to_string(), at, Align::Centre, ink));
    let marks = vec![
        Mark::stroked(line, Point::ZERO, width, style.theme.ink).dashed(Some(dashes)),
        label(target.step.dx, (from + along_rank * clearance).towards(corner, 0.6) - along_file * (font.size * 0.75)),
        label(target.step.dy, corner.towards(to, 0.45) + along_rank * (font.size * 0.65)),
    ];
    Mark::Group(None, marks)
}
