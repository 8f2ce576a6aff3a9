//! What a walk's stops hold: the numbers of the moves that land on them, or their squares' own names.

use std::collections::BTreeMap;

use crate::analysis::facts::walk::stops;
use crate::analysis::graph::walk::Walk;
use crate::chess::Square;
use crate::figure::layout::{CellNeeds, View};
use crate::figure::route::{Disc, Label, Ring, SectorLabel, Stop, ramp};
use crate::figure::style::{PagePart, ResolvedLook, Size, Style, sizes};
use crate::scene::{Colour, Font};

/// A longer walk has neither numbered nor named stops.
pub(super) const MAX_MOVES: usize = 99;
/// The radius of a numbered disc is at most this share of a square's side.
const MAX_RADIUS_SHARE: f32 = 0.5;
/// The widest name takes at most this share of a square's side.
const NAME_WIDTH_SHARE: f32 = 0.32;

/// Returns the numbers of the moves that land on each visited square. A fall makes no stop.
pub(super) fn arrivals(walk: &Walk) -> BTreeMap<Square, Vec<usize>> {
    let mut arrivals: BTreeMap<Square, Vec<usize>> = BTreeMap::new();
    for (step, square) in stops(walk).enumerate() {
        arrivals.entry(square).or_default().push(step);
    }
    arrivals
}

fn ends_on(walk: &Walk, square: Square) -> bool {
    !walk.fell() && square == walk.square(walk.leaps())
}

/// A numbered disc has a sector for each arrival, and one for the knight where the walk ends.
fn max_sectors(walk: &Walk) -> usize {
    arrivals(walk).iter().map(|(&square, steps)| steps.len() + usize::from(ends_on(walk, square))).max().unwrap_or(1)
}

/// Returns the side that a square needs, as a multiple of the font size of the numbers on it.
fn side_per_font_size(max_sectors: usize) -> f32 {
    /// The radius of a disc with a single number is at most this share of a square's side.
    const WHOLE_DISC_SHARE: f32 = 0.29;
    (Disc::radius_for_numbers(1) / WHOLE_DISC_SHARE).max(Disc::radius_for_numbers(max_sectors) / MAX_RADIUS_SHARE)
}

/// Returns the size of square that numbered stops need, or `None` if the walks are too long or too repetitive.
pub(super) fn cell_for_numbers(look: &ResolvedLook, walks: &[Walk]) -> Option<CellNeeds> {
    if !(1..=MAX_MOVES).contains(&walks.iter().map(Walk::leaps).max()?) {
        return None;
    }
    cell_for_sectors(look, walks.iter().map(max_sectors).max()?)
}

/// Returns the size of square that a disc with so many numbers needs, or `None` if they are too many.
pub(super) fn cell_for_sectors(look: &ResolvedLook, sectors: usize) -> Option<CellNeeds> {
    const MAX_SECTORS: usize = 8;
    let side = Size((sizes::MIN_NUMBER.0 * side_per_font_size(sectors)).ceil());
    (sectors <= MAX_SECTORS).then(|| CellNeeds::of_size(look, side))
}

pub(super) fn font_for_sectors<'a>(view: &View<'a>, sectors: usize) -> Font<'a> {
    const SIZE_SHARE: f32 = 0.18;
    let smallest = Style::new(view.style.look).semibold(sizes::MIN_NUMBER);
    let preferred = (view.cell * SIZE_SHARE).max(smallest.size * 1.1);
    smallest.sized(preferred.min(view.cell / side_per_font_size(sectors)).max(smallest.size))
}

/// Returns the numbered discs, each with the circle at which its arrows end.
///
/// `colour` gives each move's colour.
pub(super) fn numbered<'a>(view: &View<'a>, walk: &Walk, colour: impl Fn(usize) -> Colour) -> Vec<(Disc<'a>, Stop)> {
    let style = view.style;
    let font = font_for_sectors(view, max_sectors(walk));

    let stop = |(square, steps): (Square, Vec<usize>)| {
        let is_start = square == walk.square(0);
        let ring = (is_start && style.look.shows(PagePart::Start)).then_some(Ring::Thin(style.theme.knight));
        let disc = Disc { ring, ..split_disc(view, square, &steps, ends_on(walk, square), font, &colour) };
        let stop = disc.stop(style, style.length(sizes::LINE));
        (Disc { is_cased: true, ..disc }, stop)
    };
    arrivals(walk).into_iter().map(stop).collect()
}

fn split_disc<'a>(
    view: &View<'a>,
    square: Square,
    steps: &[usize],
    has_knight: bool,
    font: Font<'a>,
    colour: impl Fn(usize) -> Colour,
) -> Disc<'a> {
    const MAX_ZOOM: f32 = 1.3;
    let theme = view.style.theme;
    let mut labels: Vec<SectorLabel> = steps.iter().map(|step| SectorLabel::Text(step.to_string())).collect();
    let mut fills: Vec<Colour> = steps.iter().map(|&step| ramp::under_text(theme, colour(step))).collect();
    if has_knight {
        // Two colours would suggest a second visit, so a lone number gets the same pale fill as the knight's sector.
        if let [only] = &mut fills[..] {
            *only = theme.knight_outline;
        }
        labels.insert(0, SectorLabel::Knight(colour(steps[steps.len() - 1])));
        fills.insert(0, theme.knight_outline);
    }
    let radius = Disc::radius_for_numbers(labels.len()) * font.size;
    // The knight's disc is larger where there is room, so that the knight can be made out.
    let zoom = if has_knight { (view.cell * MAX_RADIUS_SHARE * 0.8 / radius).clamp(1.0, MAX_ZOOM) } else { 1.0 };
    Disc { label: Label::Sectors { labels, font, zoom }, ..Disc::new(view.centre(square), radius * zoom, fills) }
}

fn widest_name(font: Font<'_>, names: &[(Square, String)]) -> f32 {
    names.iter().map(|(_, name)| font.width(name)).fold(0.0, f32::max)
}

/// Returns the size of square that stops with these names need.
pub(super) fn cell_for_names(look: &ResolvedLook, names: &[(Square, String)]) -> CellNeeds {
    const MIN_CELL: Size = Size(36.0);
    let style = Style::new(look);
    let for_widest = widest_name(style.semibold(sizes::MIN_TEXT), names) / NAME_WIDTH_SHARE;
    CellNeeds { side_for_labels: for_widest.ceil().max(style.pixels(MIN_CELL)), ..CellNeeds::PLAIN }
}

/// Returns each square's name, on a disc with a sector for each visit, and the circle that arrows keep out of.
///
/// `colour` gives each move's colour, and `background` each square's.
pub(super) fn named<'a>(
    view: &View<'a>,
    walk: &Walk,
    colour: impl Fn(usize) -> Colour,
    background: impl Fn(Square) -> Colour,
) -> Vec<(Disc<'a>, Stop)> {
    const RADIUS_SHARE: f32 = 0.27;
    const HUB_SHARE: f32 = 0.19;
    const SIZE_SHARE: f32 = 0.28;
    let style = view.style;
    let names = view.naming.own_names();
    let smallest = Style::new(style.look).semibold(sizes::MIN_TEXT);
    let fitting_size = view.cell * NAME_WIDTH_SHARE / widest_name(smallest.sized(1.0), names);
    let font = smallest.sized((view.cell * SIZE_SHARE).min(fitting_size).max(smallest.size));
    let arrivals = arrivals(walk);
    let stop = |(square, text): (Square, String)| {
        let centre = view.centre(square);
        let Some(steps) = arrivals.get(&square) else {
            let stop = Stop { centre, radius: view.cell * NAME_WIDTH_SHARE / 2.0 };
            return (Disc::unvisited(centre, text, font, background(square)), stop);
        };
        let ring = if square == walk.square(0) && style.look.shows(PagePart::Start) {
            Some(Ring::Bold(style.theme.knight))
        } else {
            ends_on(walk, square).then_some(Ring::Bold(style.theme.accent))
        };
        let label = Label::OnHub { text, font, hub_radius: view.cell * HUB_SHARE };
        let fills = steps.iter().map(|&step| colour(step));
        let disc = Disc { is_cased: true, ring, label, ..Disc::new(centre, view.cell * RADIUS_SHARE, fills) };
        let stop = disc.stop(style, style.length(sizes::BOLD_LINE));
        (disc, stop)
    };
    names.iter().filter(|(square, _)| view.surface.contains(*square)).cloned().map(stop).collect()
}
