//! One tour on its board: numbered stops if there is room, and otherwise a line that is coloured along its length.

use std::sync::Arc;

use crate::analysis::tours::{Tours, Verdict};
use crate::chess::{Naming, Route, Square, Surface};
use crate::figure::chequer;
use crate::figure::layout::{CellNeeds, View};
use crate::figure::route::knight::in_flight;
use crate::figure::route::{Disc, Line, ramp};
use crate::figure::style::{BLANK, Labels, PagePart, ResolvedLook, Scale, Size, Style, Theme, sizes, sprite};
use crate::scene::{Colour, Font, Mark};
use crate::text::prose::grouped;

/// A numbered stop's radius is the first of these shares of a large square's side, and at most the second.
const STOP_SHARE: f32 = 0.21;
pub(super) const MAX_STOP_SHARE: f32 = 0.29;
/// Unless numbers are asked for, a longer tour has none.
const MAX_NUMBERED: u64 = 200;

/// Returns the radius of a disc that holds a tour's last number, as a multiple of its font size.
fn radius_per_font_size(look: &ResolvedLook, tours: &Tours) -> f32 {
    const MARGIN: f32 = 0.3;
    const MIN: f32 = 0.8;
    let font = Style::new(look).semibold(sizes::MIN_NUMBER).sized(1.0);
    (font.width(&tours.square_count.to_string()) / 2.0 + MARGIN).max(MIN)
}

pub(super) fn wants_numbers(look: &ResolvedLook, tours: &Tours) -> bool {
    look.labels == Labels::On || (look.labels == Labels::Auto && tours.square_count <= MAX_NUMBERED)
}

/// Returns the radius of a numbered stop, which is at most `max_share` of a square's side, and its font.
pub(super) fn stop_size<'a>(view: &View<'a>, tours: &Tours, max_share: f32) -> (f32, Font<'a>) {
    let font = Style::new(view.style.look).semibold(sizes::MIN_NUMBER);
    let radius_per_font_size = radius_per_font_size(view.style.look, tours);
    let radius = (view.cell * STOP_SHARE).max(font.size * radius_per_font_size).min(view.cell * max_share);
    // The font's size is rounded to half a pixel.
    (radius, font.sized(((2.0 * radius / radius_per_font_size).round() / 2.0).max(1.0)))
}

pub(super) fn cell_needs(look: &ResolvedLook, tours: &Tours, max_stop_share: f32) -> CellNeeds {
    let min_radius = sizes::MIN_NUMBER.0 * radius_per_font_size(look, tours);
    if wants_numbers(look, tours) {
        CellNeeds::of_size(look, Size(min_radius / max_stop_share))
    } else {
        CellNeeds::PLAIN
    }
}

pub(super) fn is_numbered(view: &View<'_>, tours: &Tours) -> bool {
    let look = view.style.look;
    wants_numbers(look, tours) && (look.labels == Labels::On || view.has_room_for_labels())
}

/// Returns whether the stops hold their squares' names in place of numbers, which on a keypad would be read as keys.
pub(super) fn are_stops_named(look: &ResolvedLook, naming: &Naming, surface: &Surface) -> bool {
    let are_short = naming.own_names().iter().all(|(_, name)| name.chars().count() == 1);
    look.labels == Labels::Auto && are_short && naming.names_all_of(surface)
}

/// Returns the colours of the start and of each move.
pub(super) fn time_scale(theme: &Theme, leaps: usize, has_mirrored_scale: bool) -> Scale {
    let onward = ramp::for_moves(theme, leaps);
    if !has_mirrored_scale {
        return onward;
    }
    // The lighter end goes in the middle, so that the centre glows.
    let mut inward = onward.ramp();
    if inward[0].contrast(Colour::WHITE) < inward[inward.len() - 1].contrast(Colour::WHITE) {
        inward.reverse();
    }
    let there_and_back = inward.iter().chain(inward.iter().rev()).copied().collect();
    Scale::whole(&theme.with_unaltered_ramp(there_and_back), 0, leaps as u64 + 1)
}

/// The counter numbers the squares from 1, as the stops do. The leap that closes a tour adds none.
pub(super) fn counter(leaps_made: usize, tours: &Tours) -> String {
    let visited = (leaps_made as u64 + 1).min(tours.square_count);
    format!("{} / {}", grouped(visited), grouped(tours.square_count))
}

pub(super) struct Trace<'a> {
    view: View<'a>,
    tours: &'a Tours,
    route: &'a Route,
    background: Mark<'a>,
    line: Line<'a>,
    time_scale: Scale,
    /// The step that arrives on each square. It is kept only if a line too fine to follow would hide squares that are
    /// no part of the tour.
    arrivals: Option<Arc<[u32]>>,
    /// The numbered discs in order, and their radius. They are empty and 0 if there is no room.
    stops: Vec<Mark<'static>>,
    stop_radius: f32,
}

impl<'a> Trace<'a> {
    pub fn new(view: &View<'a>, tours: &'a Tours, route: &'a Route, has_mirrored_scale: bool) -> Self {
        let time_scale = time_scale(view.style.theme, route.leaps(), has_mirrored_scale);
        let mut stops = Vec::new();
        let mut radius = 0.0;
        let mut background = background(view, tours);
        if is_numbered(view, tours) {
            let font;
            (radius, font) = stop_size(view, tours, MAX_STOP_SHARE);
            stops =
                tours.squares().enumerate().map(|stop| numbered_stop(view, stop, radius, font, &time_scale)).collect();
            if are_stops_named(view.style.look, &view.naming, &view.surface) && !view.has_tags() {
                background = Mark::Group(None, vec![background, names_left_out(view, tours, font)]);
            }
        }
        let line = Line::new(view, route, &time_scale, 0.0);
        let hides_some = line.fills_squares() && tours.square_count < view.board.area() as u64;
        let arrivals = hides_some.then(|| tours.steps(view.board).into());
        Self { view: view.clone(), tours, route, background, line, time_scale, arrivals, stops, stop_radius: radius }
    }

    pub fn whole(&self) -> Mark<'a> {
        Mark::Group(None, self.layers(self.route.leaps(), None))
    }

    /// Draws the tour after `leaps_made` leaps. `progress` is how far the knight is through the next leap, in this
    /// frame and the next.
    pub fn frame(&self, leaps_made: usize, progress: Option<[f32; 2]>) -> Mark<'a> {
        let view = &self.view;
        let route = self.route;
        let leaps_made = leaps_made.min(route.leaps());
        let progress = progress.filter(|_| leaps_made < route.leaps());
        let knight = |at| in_flight(view, view.flight(route.square(leaps_made), route.move_after(leaps_made)), at);
        let mut marks = self.layers(leaps_made, progress.map(|[now, _]| now));
        marks.extend([view.counter(&counter(leaps_made, self.tours)), progress.map_or(Mark::NOTHING, knight)]);
        Mark::Group(None, marks)
    }

    /// `progress` is how far the knight is through the next leap, if it is shown.
    fn layers(&self, leaps_made: usize, progress: Option<f32>) -> Vec<Mark<'a>> {
        let Style { look, theme, .. } = self.view.style;
        // At rest the knight would hide all but a sliver of its own stop, which is drawn once it leaves.
        let stop_count = if progress == Some(0.0) { leaps_made } else { leaps_made + 1 };
        let mut rings = Vec::new();
        if stop_count > 0 && look.shows(PagePart::Start) {
            rings.extend(self.ring(self.route.square(0), theme.knight));
        }
        if leaps_made == self.route.leaps() && leaps_made > 0 && self.tours.closed() != Verdict::Found && !look.bare {
            rings.extend(self.ring(self.route.end(), theme.accent));
        }
        let stops = self.stops.iter().take(stop_count).cloned().collect();
        let line = match &self.arrivals {
            Some(arrivals) => self.coloured_squares(Arc::clone(arrivals), leaps_made),
            None => self.line.prefix(leaps_made, progress.unwrap_or(0.0)),
        };
        vec![self.background.clone(), line, Mark::Group(None, stops), Mark::Group(None, rings)]
    }

    fn coloured_squares(&self, arrivals: Arc<[u32]>, leaps_made: usize) -> Mark<'a> {
        let view = &self.view;
        let time_scale = self.time_scale.clone();
        let board = self.view.board;
        let colours: Arc<[Colour]> =
            time_scale.colours.iter().copied().chain([left_out_colour(view.style.theme)]).collect();
        let left_out_index = (colours.len() - 1) as u8;
        let index_of = move |square: Square| match arrivals[board.index(square)] {
            Tours::UNVISITED => left_out_index,
            step if step as usize <= leaps_made => time_scale.index(step.into()),
            _ => BLANK,
        };
        Mark::Cells(view.plain_cells(&colours, chequer::by_rank(view, index_of)))
    }

    fn ring(&self, square: Square, colour: Colour) -> Vec<Mark<'static>> {
        const MIN: Size = Size(5.0);
        let view = &self.view;
        let style = view.marker_style();
        let radius = (self.stop_radius + style.length(sizes::BOLD_LINE)).max(view.cell * STOP_SHARE);
        let radius = radius.max(style.length(MIN));
        sprite::ring(style, view.centre(square), radius, colour)
    }
}

fn numbered_stop(
    view: &View<'_>,
    (step, square): (usize, Square),
    radius: f32,
    font: Font<'_>,
    time_scale: &Scale,
) -> Mark<'static> {
    let is_named = are_stops_named(view.style.look, &view.naming, &view.surface);
    let label = if is_named { view.naming.label(square) } else { (step + 1).to_string() };
    let disc = Disc::with_text(view.style, view.centre(square), radius, time_scale.colour(step as f64), label, font);
    Disc { is_cased: true, ..disc }.mark(view.style)
}

/// Draws the names of the squares that have no stop to hold them.
fn names_left_out(view: &View<'_>, tours: &Tours, font: Font<'_>) -> Mark<'static> {
    let background = left_out_colour(view.style.theme);
    let name = |square: Square| {
        Disc::unvisited(view.centre(square), view.naming.label(square), font, background).mark(view.style)
    };
    Mark::Group(None, view.surface.squares().filter(|&square| tours.leaves_out(square)).map(name).collect())
}

/// Returns a light colour for the squares that are out of reach. The toured squares are then all dark.
pub(super) fn left_out_colour(theme: &Theme) -> Colour {
    /// A dark theme's two squares are too close to be told apart without a chequer.
    const LIGHTENING: f32 = 0.3;
    if theme.background.is_dark() { theme.light_square.mixed(theme.muted, LIGHTENING) } else { theme.light_square }
}

/// Draws a chequer under a tour that can be followed, and one flat colour under a fine line, which a chequer would
/// muddle.
pub(super) fn background<'a>(view: &View<'a>, tours: &'a Tours) -> Mark<'a> {
    let theme = view.style.theme;
    let colours: Arc<[Colour]> = Arc::new([theme.dark_square, theme.light_square, left_out_colour(theme)]);
    chequer::cells(view, &colours, ground_index(view, tours))
}

/// Returns the colour of a toured square in the [`background`].
pub(super) fn ground_colour(view: &View<'_>, tours: &Tours, square: Square) -> Colour {
    let theme = view.style.theme;
    let has_gaps = view.surface.blocks().is_some_and(|blocks| blocks.has_gaps());
    let colours = if has_gaps { theme.deepened_chequer() } else { [theme.dark_square, theme.light_square] };
    colours[usize::from(ground_index(view, tours)(square) == 1)]
}

/// Returns a function that gives 0 for a dark square, 1 for a light one and 2 for one that is out of reach. A flat
/// ground has whichever of the first two is nearer the page's colour.
fn ground_index<'t>(view: &View<'_>, tours: &'t Tours) -> impl Fn(Square) -> u8 + Send + Sync + use<'t> {
    const MIN_CHEQUERED: Size = Size(28.0);
    let theme = view.style.theme;
    let is_chequered = view.cell >= Style::new(view.style.look).length(MIN_CHEQUERED);
    let flat_index =
        u8::from(theme.light_square.contrast(theme.background) < theme.dark_square.contrast(theme.background));
    move |square| match square {
        _ if tours.leaves_some_out() => 2 * u8::from(tours.leaves_out(square)),
        _ if is_chequered => square.parity() as u8,
        _ => flat_index,
    }
}
