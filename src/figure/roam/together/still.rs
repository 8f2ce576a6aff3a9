//! The walks up to their first meeting. Only as many last moves as can be followed are arrows.

use std::collections::BTreeMap;
use std::ops::Range;

use super::tokens::{self, Token};
use super::{Company, FIRST_MEETING, meeting_side};
use crate::analysis::facts::meetings::{Barrier, position};
use crate::analysis::graph::walk::Walk;
use crate::chess::{Region, Square};
use crate::figure::direct_labels::DirectLabels;
use crate::figure::layout::{CellNeeds, Drawing, FigureSpec, Inset, Key, Picture, Placement, View};
use crate::figure::roam::{Roams, piece, square_around, stops, tangle};
use crate::figure::route::{Disc, Label, LeapArrow, Pen, Router, SectorLabel, Stop, knight, ramp};
use crate::figure::style::{ResolvedLook, Style, sizes};
use crate::scene::{Colour, Mark, Point, Rect};
use crate::text::prose::grouped;

#[derive(Clone)]
struct Still<'a> {
    company: Company<'a>,
    /// The walks are shown after this many moves.
    last_step: usize,
    /// The arrows begin after this many moves.
    first_step: usize,
    is_numbered: bool,
}

pub(crate) fn still_spec<'a>(look: &'a ResolvedLook, roams: Roams<'a>) -> FigureSpec<'a> {
    let company = Company::new(look, roams);
    let last_step = company.meetings.first.first().map_or(company.subject.max_leaps(), |meeting| meeting.step);
    let first_step = tangle::first_step_together(roams.cases[0].board(), roams.walks, last_step);
    let plain = Still { company, last_step, first_step, is_numbered: false };
    let has_numbers = (1..=stops::MAX_MOVES).contains(&last_step) && plain.company.subject.wants_numbers();
    match stops::cell_for_sectors(look, plain.max_sectors()).filter(|_| has_numbers) {
        Some(cell) => Still { is_numbered: true, ..plain.clone() }.spec(cell).or(plain.spec(CellNeeds::PLAIN)),
        None => plain.spec(CellNeeds::PLAIN),
    }
}

/// Returns the corners of a close-up of a sole first meeting, on a board whose own squares are too small for arrows.
fn close_up_corners(company: &Company<'_>) -> Option<[Square; 2]> {
    const MIN_BOARD_SIDE: u32 = 44;
    const SIDE: u32 = 13;
    let cases = company.subject.roams.cases;
    let [meeting] = &company.meetings.first[..] else { return None };
    let board = cases[0].board();
    let leaps_fit = cases.iter().all(|case| 2 * case.knight().longest_leap() < SIDE);
    let is_shown = leaps_fit && board.longer_side() >= MIN_BOARD_SIDE && company.subject.look.shows_insets();
    is_shown.then(|| square_around(board, Region::between([meeting.square; 2]), SIDE))
}

impl<'a> Still<'a> {
    fn spec(self, cell: CellNeeds) -> FigureSpec<'a> {
        let (look, panel, still) = (self.company.subject.look, self.company.panel(cell), self.clone());
        let words = move |placement: &Placement<'_>| {
            let how_shown = if still.has_arrows(&placement.views[0]) { still.how_shown() } else { String::new() };
            (still.company.headings(&how_shown, still.last_step), still.key(placement))
        };
        let close_up = close_up_corners(&self.company).map(|corners| {
            let picture = Picture::close_up(corners, Style::new(look).length(sizes::MIN_LARGE_CELL));
            Inset::new("How they meet", "Arrows are their last moves.", picture)
        });
        FigureSpec::new(look, vec![panel], words, move |placement| Drawing::Still(self.marks(placement)))
            .with_insets(move || close_up.into_iter().collect())
    }

    /// On tiny squares, a few last moves would be lost under their knight.
    fn has_arrows(&self, view: &View<'_>) -> bool {
        self.first_step == 0 || view.has_large_cells()
    }

    fn how_shown(&self) -> String {
        let ends_early = |walk: &Walk| (1..self.last_step).contains(&walk.leaps());
        let [first, last] = [self.first_step + 1, self.last_step].map(|step| grouped(step as u64));
        match self.last_step - self.first_step {
            _ if self.first_step == 0 => String::new(),
            _ if self.company.walks().iter().any(ends_early) => "Arrows show their last moves.".to_owned(),
            1 => format!("Arrows show move {last}."),
            2 => format!("Arrows show moves {first} and {last}."),
            _ => format!("Arrows show moves {first} to {last}."),
        }
    }

    /// Walks that are drawn whole need no tints, and a title about the squares' own colours must not have them.
    fn has_tints(&self) -> bool {
        self.first_step > 0 && !matches!(self.company.meetings.barriers[..], [(_, Barrier::OppositeColours)])
    }

    /// Returns the labels of the first meeting and of the pieces on tokens, and the words that found room.
    fn labels(&self, placement: &Placement<'a>) -> (Mark<'static>, Vec<&str>) {
        let (view, company) = (&placement.views[0], &self.company);
        if !view.style.look.shows_our_notes() || view.is_close_up() {
            return (Mark::NOTHING, Vec::new());
        }
        let mut labels = DirectLabels::new(view, &[]);
        let tokens = Token::all(company, view, self.last_step);
        tokens.iter().for_each(|token| labels.keep_clear(token.area.grown(-token.area.height() * 0.15)));
        for square in self.stops().into_keys().filter(|_| self.is_numbered) {
            labels.keep_clear(Rect::around(view.centre(square), view.cell * 0.75));
        }
        for walk in company.walks() {
            self.drawn_steps(walk).for_each(|step| labels.avoid_line(piece::flight(view, walk, step)));
        }
        let frame = close_up_corners(company).map(|[low, high]| view.cell_area(low).union(view.cell_area(high)));
        frame.into_iter().for_each(|frame| labels.keep_clear(frame));
        let mut placed = Vec::new();
        for token in &tokens {
            let word = match token.pieces[..] {
                _ if token.is_meeting => FIRST_MEETING,
                [piece] if tokens::are_needed(view) => &company.pieces[piece].name,
                _ => continue,
            };
            let area = frame.filter(|_| token.is_meeting).map_or(token.area, |frame| frame.grown(view.style.unit));
            if labels.add(&placement.label(word), area.centre(), area.width() / 2.0, token.colour) {
                placed.push(word);
            }
        }
        (labels.finish(), placed)
    }

    fn key(&self, placement: &Placement<'a>) -> Key {
        let mut key = self.company.key(self.last_step);
        let (_, labelled) = self.labels(placement);
        key.entries.retain(|entry| !labelled.contains(&entry.label.as_str()));
        if self.has_tints() {
            self.company.add_tints_to(&mut key);
        }
        let board = self.company.subject.roams.cases[0].board();
        Key { stays_below: board.height() <= board.width(), ..key }
    }

    /// Returns the steps whose leaps are arrows. A walk that ends early shows its own last moves.
    fn drawn_steps(&self, walk: &Walk) -> Range<usize> {
        tangle::last_steps(walk, self.last_step, self.last_step - self.first_step)
    }

    fn has_piece_on(&self, square: Square) -> bool {
        self.company.walks().iter().any(|walk| position(walk, self.last_step) == Some(square))
    }

    /// Returns the move and the piece's colour of each stop that an arrow leaves, by square.
    fn stops(&self) -> BTreeMap<Square, Vec<(usize, Colour)>> {
        let mut stops: BTreeMap<Square, Vec<_>> = BTreeMap::new();
        for (piece, walk) in self.company.pieces.iter().zip(self.company.walks()) {
            for step in self.drawn_steps(walk) {
                stops.entry(walk.square(step)).or_default().push((step, piece.colour));
            }
        }
        stops
    }

    fn max_sectors(&self) -> usize {
        self.stops().values().map(Vec::len).max().unwrap_or(1)
    }

    fn discs(&self, view: &View<'a>, pen: Pen) -> Vec<Disc<'a>> {
        const DOT_SHARE: f32 = 0.1;
        /// A larger disc would hide too much of a knight beside it.
        const MAX_SHARE_BESIDE_KNIGHT: f32 = 0.22;
        let font = stops::font_for_sectors(view, self.max_sectors());
        let lone_radius = Disc::radius_for_numbers(1) * font.size;
        let disc = |(square, arrivals): (Square, Vec<(usize, Colour)>)| {
            let mut centre = view.centre(square);
            if self.has_piece_on(square) {
                if !self.is_numbered || arrivals.len() > 1 || lone_radius > view.cell * MAX_SHARE_BESIDE_KNIGHT {
                    return None;
                }
                // The number of an earlier visit stands in the corner behind the knight.
                centre = centre + Point::new(1.0, -1.0) * (view.cell / 2.0 - lone_radius * 0.7);
            }
            let colours = arrivals.iter().map(|&(_, colour)| colour);
            if !self.is_numbered {
                return Some(Disc::new(centre, (view.cell * DOT_SHARE).max(pen.width), colours));
            }
            let label = if arrivals.len() > 1 && arrivals.iter().all(|&(step, _)| step == 0) {
                Label::OnHub { text: "0".to_owned(), font, hub_radius: lone_radius * 0.8 }
            } else {
                let labels = arrivals.iter().map(|(step, _)| SectorLabel::Text(step.to_string())).collect();
                Label::Sectors { labels, font, zoom: 1.0 }
            };
            let radius = Disc::radius_for_numbers(arrivals.len()) * font.size;
            let fills = colours.map(|colour| ramp::under_text(view.style.theme, colour));
            Some(Disc { label, is_cased: true, ..Disc::new(centre, radius, fills) })
        };
        self.stops().into_iter().filter_map(disc).collect()
    }

    fn arrows(&self, view: &View<'_>, pen: Pen, discs: &[Disc<'_>]) -> Mark<'static> {
        let company = &self.company;
        let mut stops = Vec::new();
        let mut leaps = Vec::new();
        for meeting in company.meetings.first.iter().filter(|_| view.has_large_cells()) {
            stops.push(Stop { centre: view.centre(meeting.square), radius: meeting_side(view) * 0.58 });
        }
        for (piece, walk) in company.pieces.iter().zip(company.walks()) {
            let steps = self.drawn_steps(walk);
            // A leap that is made again needs no second arrow.
            let is_repeated = |step: usize| {
                (step + 1..steps.end).any(|later| {
                    (walk.square(later), walk.move_after(later)) == (walk.square(step), walk.move_after(step))
                })
            };
            let flights: Vec<_> =
                steps.clone().filter(|&step| !is_repeated(step)).map(|step| piece::flight(view, walk, step)).collect();
            let end = flights.last().map_or(view.centre(piece.start), |&[_, to]| to + view.wrapping(to));
            stops.extend(view.has_large_cells().then(|| Stop { centre: end, radius: knight::side(view) * 0.45 }));
            leaps.extend(flights.into_iter().map(|flight| LeapArrow { flight, colour: piece.colour }));
        }
        stops.extend(discs.iter().map(|disc| disc.stop(view.style, view.style.length(sizes::LINE))));
        Router { view, pen, stops: &stops }.arrows(&leaps)
    }

    fn marks(&self, placement: &Placement<'a>) -> Vec<Mark<'a>> {
        const WIDTH_SHARE: f32 = 0.04;
        let (view, company) = (&placement.views[0], &self.company);
        let pen = Pen::new(view, WIDTH_SHARE);
        let discs = if self.has_arrows(view) { self.discs(view, pen) } else { Vec::new() };
        let mut marks = vec![company.cells(view, self.has_tints().then_some(self.last_step))];
        if self.last_step > 0 {
            marks.push(company.start_rings(view));
        }
        marks.extend(self.has_arrows(view).then(|| self.arrows(view, pen, &discs)));
        if tokens::are_needed(view) {
            marks.extend(discs.iter().map(|disc| disc.mark(view.style)));
            marks.extend(tokens::marks(company, view, self.last_step));
            marks.push(self.labels(placement).0);
            return marks;
        }
        marks.push(company.meeting_frames(view, self.last_step));
        for (index, knight) in company.knights(view, self.last_step, [0.0; 2]).into_iter().enumerate() {
            let is_alone = company.shift_in_crowd(index, self.last_step) == Point::ZERO;
            // Among tiny squares of its own tint, a knight needs the disc that the board gives it.
            marks.push(match position(&company.walks()[index], self.last_step) {
                Some(square) if is_alone && !view.has_large_cells() => company.pieces[index].view(view).knight(square),
                _ => knight,
            });
        }
        marks.extend(discs.iter().map(|disc| disc.mark(view.style)));
        marks.push(self.labels(placement).0);
        marks
    }
}
