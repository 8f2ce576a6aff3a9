//! The strips that take a tour apart.

use std::borrow::Cow;
use std::ops::Range;

use super::drawn_route::{DrawnRoute, Ending, MAX_UNTANGLED, STAGES};
use super::words::{strong_note, symmetry_note};
use super::{inks, trace};
use crate::analysis::facts::tours::toured_squares;
use crate::analysis::tours::{Strands, Tours, Turn};
use crate::chess::{Case, Grid, Route, Square};
use crate::figure::chequer;
use crate::figure::layout::{BoardBody, CellNeeds, Inset, Picture, View};
use crate::figure::route::Line;
use crate::figure::style::{ResolvedLook, Size, Style, sizes};
use crate::scene::{Colour, Mark, Outline, Point};
use crate::text::prose::{counted, grouped};

/// On a board of a greater area, a tour's line and a proof get no strip, since drawing each stage takes a pass over
/// the whole tour.
pub(super) const MAX_STAGED: usize = 250_000;
const MIN_CELL: Size = Size(4.0);

/// Returns the strip for a tour that is drawn with one strong stretch, unless it is too short to need one.
pub(super) fn of_route<'a>(look: &'a ResolvedLook, case: &Case, drawn: &DrawnRoute<'a>) -> Option<Inset<'a>> {
    let [colour, _] = drawn.colours(Style::new(look));
    let boards = Boards { look, case, drawn };
    let leaps = drawn.route.leaps();
    if let Some(strands) = &drawn.tours.strands {
        return Some(boards.copies(strands, colour));
    }
    let stage = |number: usize| {
        let steps = leaps * number / STAGES..leaps * (number + 1) / STAGES;
        let remark = match (number, drawn.ending) {
            (0, _) => "from the dot to the ring",
            (_, Ending::Closes) if steps.end == leaps => "and home again",
            _ if steps.end == leaps => "to the last square",
            (1, _) => "grey is already visited",
            _ => "filling the gaps",
        };
        let caption = leaps_caption(&steps);
        boards.picture(0..steps.start, vec![(steps, colour)]).captioned(caption, remark)
    };
    Some(Inset::strip("The same route in four stages", strong_note(drawn)?, (0..STAGES).map(stage).collect()))
}

fn leaps_caption(steps: &Range<usize>) -> String {
    match steps.len() {
        1 => format!("Leap {}", steps.end),
        _ => format!("Leaps {}–{}", steps.start + 1, steps.end),
    }
}

/// Small boards that each show some stretches of one route.
pub(super) struct Boards<'s, 'a> {
    pub look: &'a ResolvedLook,
    pub case: &'s Case,
    pub drawn: &'s DrawnRoute<'a>,
}

impl<'a> Boards<'_, 'a> {
    fn copies(&self, strands: &Strands, colour: Colour) -> Inset<'a> {
        let steps = |copy: usize| strands.first_steps[copy]..strands.first_steps[copy] + strands.leaps;
        if strands.turn == Turn::Quarter {
            let copy = |(copy, caption): (usize, &str)| {
                let picture = self.picture(0..steps(copy).start, vec![(steps(copy), colour)]);
                picture.captioned(caption, leaps_caption(&steps(copy)).to_lowercase())
            };
            let captions = ["The pattern", "Turned once", "Turned twice", "Turned again, and home"];
            let pictures = captions.into_iter().enumerate().map(copy).collect();
            return Inset::strip("One pattern, four ways round", symmetry_note(strands), pictures);
        }
        let copies = [(steps(0), colour), (steps(1), inks::cool(&self.look.theme))];
        let [first, second] = copies.clone().map(|copy| self.picture(0..0, vec![copy]));
        let joins = self.drawn.route.leaps() - 2 * strands.leaps;
        let remarks = if strands.is_reversed {
            let joined = format!("joined by {}", if joins == 1 { "one more leap" } else { "two more leaps" });
            [counted(strands.leaps as u64, "leap"), "and played backwards".to_owned(), joined]
        } else {
            let [first, second] = [0, 1].map(|copy| leaps_caption(&steps(copy)).to_lowercase());
            [first, second, "every square once".to_owned()]
        };
        let pictures = [first, second, self.picture(0..0, copies.into())].into_iter();
        let pictures = pictures.zip(["The pattern", "Turned upside down", "Both together"]).zip(remarks);
        let pictures = pictures.map(|((picture, caption), remark)| picture.captioned(caption, remark)).collect();
        Inset::strip("One pattern, two ways up", symmetry_note(strands), pictures)
    }

    /// Draws each stretch of leaps on squares of its tint. The squares of the steps in `past` are grey.
    pub fn picture(&self, past: Range<usize>, stretches: Vec<(Range<usize>, Colour)>) -> Picture<'a> {
        let theme = &self.look.theme;
        let route = self.drawn.route.clone();
        let is_closed = self.drawn.ending == Ending::Closes;
        let is_stuck = self.drawn.ending == Ending::Stuck;
        let tours = self.drawn.tours;
        // On a closed tour a stretch leaves its last square to the next one, unless a leap of their own joins the two.
        let keeps_end = !is_closed || tours.strands.as_ref().is_some_and(|strands| strands.is_reversed);
        let mut shades = Grid::on(self.case.board(), |_| 0);
        let length = route.leaps() + usize::from(!is_closed);
        shades.fill(route.squares().take(past.end), &1);
        let page = theme.background;
        let mut colours = vec![if page.is_dark() { page } else { theme.light_square }, page.mixed(theme.muted, 0.24)];
        for (steps, colour) in &stretches {
            let squares = (steps.start..steps.end + usize::from(keeps_end)).map(|step| route.square(step % length));
            shades.fill(squares, &(colours.len() as u8));
            colours.push(page.mixed(*colour, if page.is_dark() { 0.36 } else { 0.24 }));
        }
        let missed: Vec<Square> =
            toured_squares(self.case, tours).filter(|&square| is_stuck && *shades.at(square) == 0).collect();
        let body = BoardBody::of(self.look, self.case, CellNeeds::of_size(self.look, MIN_CELL));
        Picture::board(body, move |view| {
            let shades = shades.clone();
            let mut marks = vec![chequer::cells(view, &colours.as_slice().into(), move |square| *shades.at(square))];
            marks.extend(missed.iter().map(|&square| inks::cross(view.style, view.centre(square), view.cell * 0.18)));
            // Where both halves are shown, so are any leaps that join them.
            if let [(first, _), (second, _)] = &stretches[..] {
                // The second half may be numbered on past the tour's end, or from 0 again.
                let is_in_second = |step: usize| second.contains(&step) || second.contains(&(step % route.leaps()));
                let joins = (first.end..first.start + route.leaps()).filter(|&step| !is_in_second(step));
                marks.extend(joins.map(|step| lines(view, &route, step..step + 1, view.style.theme.ink)));
            }
            marks.extend(stretches.iter().map(|(steps, colour)| stretch(view, &route, steps.clone(), *colour)));
            marks
        })
    }
}

fn line_width(view: &View<'_>) -> f32 {
    (view.cell * 0.09).clamp(0.7 * view.style.unit, 1.6 * view.style.unit)
}

/// Draws some leaps. On a closed route they may run on through the start.
fn lines(view: &View<'_>, route: &Route, steps: Range<usize>, colour: Colour) -> Mark<'static> {
    let pieces = |step: usize| view.pieces(view.flight(route.square(step), route.move_after(step)));
    Mark::stroked(
        Outline::lines(steps.flat_map(|step| pieces(step % route.leaps()))),
        Point::ZERO,
        line_width(view),
        colour,
    )
}

/// Draws some leaps from a dot to a ring.
fn stretch(view: &View<'_>, route: &Route, steps: Range<usize>, colour: Colour) -> Mark<'static> {
    let Style { theme, unit, .. } = view.style;
    let centre =
        |step: usize| view.centre(route.square(if step > route.leaps() { step % route.leaps() } else { step }));
    let mut marks = vec![lines(view, route, steps.clone(), colour)];
    marks.extend(steps.clone().map(|step| Mark::disc(centre(step), line_width(view) * 1.2, colour)));
    let radius = (view.cell * 0.26).clamp(2.5 * unit, 4.5 * unit);
    marks.extend([
        Mark::disc(centre(steps.start), radius, theme.ink),
        Mark::disc(centre(steps.end), radius, theme.ink),
        Mark::disc(centre(steps.end), radius * 0.62, theme.background),
    ]);
    Mark::Group(None, marks)
}

/// Returns the strip for a tour that is drawn as a coloured line: its start enlarged, and how it grows.
pub(super) fn of_line<'a>(
    look: &'a ResolvedLook,
    case: &Case,
    (tours, route): (&'a Tours, &'a Route),
    has_mirrored_scale: bool,
) -> Option<Inset<'a>> {
    let leaps = route.leaps();
    if leaps <= MAX_UNTANGLED || case.board().area() > MAX_STAGED {
        return None;
    }
    let stage = |(quarters, remark): (usize, &str)| {
        let made = leaps * quarters / STAGES;
        let draw = move |view: &View<'a>| {
            let theme = view.style.theme;
            let line = Line::new(view, route, &trace::time_scale(theme, leaps, has_mirrored_scale), 0.0);
            let edge = Mark::frame(view.area, view.style.pixels(sizes::HAIRLINE), theme.dark_square);
            vec![Mark::SolidRect(view.area, theme.light_square), edge, line.prefix(made, 0.0)]
        };
        let picture = Picture::board(BoardBody::of(look, case, CellNeeds::SCALED), draw);
        picture.captioned(format!("After {} leaps", grouped(made as u64)), remark)
    };
    let stages = [(1, "a quarter of the way"), (2, "halfway"), (3, "three quarters")].map(stage);
    let close_up = start_enlarged(look, case, tours, route);
    let heading = if close_up.is_some() { "The start enlarged, and how the tour grows" } else { "How the tour grows" };
    Some(Inset::strip(heading, "", close_up.into_iter().chain(stages).collect()))
}

/// Enlarges the first leaps and the one that closes the tour, unless the leap is too long for that to help.
fn start_enlarged<'a>(look: &ResolvedLook, case: &Case, tours: &'a Tours, route: &'a Route) -> Option<Picture<'a>> {
    const MAX_SIDE: u32 = 19;
    let board = case.board();
    let side = (2 * case.knight().longest_leap() + 1).max(8);
    if side > MAX_SIDE || 2 * side > board.longer_side() {
        return None;
    }
    let start = route.square(0);
    let span = |at: i64, length: u32| {
        let side = i64::from(side.min(length));
        let low = (at - side / 2).clamp(0, i64::from(length) - side);
        [low, low + side - 1]
    };
    let (xs, ys) = (span(start.x, board.width()), span(start.y, board.height()));
    let is_inside = |at: &Square| (xs[0]..=xs[1]).contains(&at.x) && (ys[0]..=ys[1]).contains(&at.y);
    let first_leaps = route.squares().take(MAX_UNTANGLED).take_while(is_inside).count();
    let mut drawn = DrawnRoute { strong: 0..first_leaps, ..DrawnRoute::new(tours, Cow::Borrowed(route)) };
    let is_closed = drawn.ending == Ending::Closes;
    // The close-up shows only how the tour begins, and not how an open one ends.
    if !is_closed {
        drawn.ending = Ending::Open;
    }
    let (caption, remark) = if is_closed {
        ("The closing leap", "the arrow into the start")
    } else {
        ("The first leaps", "in bold, from the start")
    };
    let corners = [0, 1].map(|end| Square::new(xs[end], ys[end]));
    let draw = move |view: &View<'a>| vec![trace::background(view, tours), drawn.mark(view)];
    Some(Picture::redrawn_close_up(corners, Style::new(look).length(MIN_CELL), draw).captioned(caption, remark))
}
