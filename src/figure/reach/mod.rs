//! The reachability grid. Frame n shows the squares within n moves, and the still is the last.

mod words;

use super::keys::{self, MAX_STEPS, MAX_STEPS_OF_PANEL};
use super::layout::{BoardBody, CellNeeds, Drawing, Entry, FigureSpec, Key, Panel, ScaleKey, Symbol, Tone, View};
use super::page_words::{PageWords, with_own_scales};
use super::phrases::CaseNames;
use super::route;
use super::style::scale::has_scale_each;
use super::style::{BLANK, PagePart, ResolvedLook, Scale, Style, Theme, sizes};
use crate::analysis::facts::reach::ReachFacts;
use crate::analysis::graph::distances::Distances;
use crate::chess::{Case, Route, Square};
use crate::scene::{Colour, Mark, Outline, Point};

#[derive(Clone, Copy)]
pub(crate) struct Reaches<'a> {
    pub cases: &'a [Case],
    pub distances: &'a [Distances],
    /// Each case has a target, and a path there if one exists. The slice is empty without `--to`.
    pub routes: &'a [(Square, Option<Route>)],
    /// The colours repeat after this many moves.
    pub cycle: Option<u64>,
}

fn greatest_depth(distances: &[Distances]) -> u32 {
    distances.iter().map(Distances::depth).max().unwrap_or(0)
}

impl Reaches<'_> {
    /// Returns how many colours it takes to show the distances from 0 to `depth`.
    fn shade_count(&self, depth: u32) -> u64 {
        let layers = u64::from(depth) + 1;
        self.cycle.map_or(layers, |cycle| cycle.min(layers))
    }

    fn scale(&self, look: &ResolvedLook, theme: &Theme, depth: u32) -> Scale {
        /// Larger boards seldom have room for numbers.
        const MAX_NUMBERED_SIDE: u32 = 32;
        let has_numbers = !look.bare && self.cases.iter().all(|case| case.board().longer_side() <= MAX_NUMBERED_SIDE);
        let count = self.shade_count(depth);
        if has_numbers { Scale::numbered(theme, count) } else { Scale::whole(theme, 0, count) }
    }

    /// Returns a function that gives the colour of each distance, for a board in a terminal.
    pub fn colouring(&self, look: &ResolvedLook) -> impl Fn(Option<u32>) -> Colour + Clone + use<> {
        let scale = self.scale(look, &look.theme, greatest_depth(self.distances));
        move |distance| scale.colour(distance.map_or(f64::NAN, f64::from))
    }

    /// Returns the key to the scale that some panels share.
    fn scale_key(&self, look: &ResolvedLook, distances: &[Distances], max_steps: u64) -> ScaleKey {
        let depth = greatest_depth(distances);
        let scale = self.scale(look, &look.theme, depth);
        let shades = self.shade_count(depth);
        let title = if shades <= depth.into() { format!("Moves, modulo {shades}") } else { "Moves".to_owned() };
        // The counts cost a pass over the squares, which a hidden key is not worth.
        if shades > max_steps || !look.shows(PagePart::Legend) {
            return keys::whole_ramp(&scale, &title, 0..=shades - 1);
        }
        let mut counts = vec![0; shades as usize];
        for (distance, count) in distances.iter().flat_map(|distances| distances.layers().into_iter().enumerate()) {
            counts[distance % shades as usize] += count as u64;
        }
        keys::steps(&scale, &title, "Squares", (0..).zip(counts))
    }

    fn key(&self, look: &ResolvedLook, theme: &Theme, has_scale_each: bool, remarks: &[(String, Tone)]) -> Key {
        let scale = (!has_scale_each).then(|| self.scale_key(look, self.distances, MAX_STEPS));
        let mut key = Key::of_scale(scale);
        let missed: usize = self
            .cases
            .iter()
            .zip(self.distances)
            .map(|(case, distances)| case.square_count() - distances.reached())
            .sum();
        if missed > 0 {
            let entry = Entry::new(Symbol::swatch(theme.unreached), "not reached");
            key.entries.push(if self.cases.len() == 1 { entry.counting(missed as u64) } else { entry });
        }
        if look.shows(PagePart::Start) {
            key.add(Symbol::knight(), "start");
        }
        if look.shows_our_notes() && remarks.iter().any(|&(_, tone)| tone == Tone::Framed) {
            key.add(Symbol::frame(), "every square reached");
        }
        if self.routes.iter().any(|(_, path)| path.as_ref().is_some_and(|path| path.leaps() > 0)) {
            key.add(Symbol::arrow(look.theme.accent), "a shortest path");
        }
        if self.routes.iter().any(|(_, path)| path.is_none()) {
            key.add(Symbol::outline(), "target, out of reach");
        }
        key
    }
}

pub(crate) fn spec<'a>(look: &'a ResolvedLook, reaches: Reaches<'a>) -> FigureSpec<'a> {
    let Reaches { cases, distances, routes, .. } = reaches;
    let case_names = CaseNames::new(look, cases, true);
    let PageWords { mut headings, remarks, pointers } = if look.bare && look.alt.is_some() {
        PageWords::empty(cases.len())
    } else {
        words::page_words(case_names, &ReachFacts::new(cases, distances, routes))
    };

    let depth = greatest_depth(distances);
    let ranges: Vec<(f64, f64)> =
        distances.iter().map(|distances| (0.0, (reaches.shade_count(distances.depth()) - 1) as f64)).collect();
    let has_scale_each = has_scale_each(look, &ranges);
    if has_scale_each {
        headings.subtitle = with_own_scales(&headings.subtitle);
    }
    let stresses_unreached = !look.bare && routes.is_empty() && remarks.iter().all(|&(_, tone)| tone == Tone::Accent);
    let theme = if stresses_unreached { look.theme.stressing_unreached() } else { Theme::clone(&look.theme) };
    let key = reaches.key(look, &theme, has_scale_each, &remarks);
    let mut panels = Vec::new();
    let mut scales = Vec::new();
    for (panel, ((case, distances), (remark, tone))) in cases.iter().zip(distances).zip(remarks).enumerate() {
        let path = routes.get(panel).and_then(|(_, path)| path.as_ref());
        let margin = path.map_or((0, 0), |path| case.board().overshoot(path.squares()));
        let body =
            BoardBody { margin, ..BoardBody::of(look, case, CellNeeds::holding(look, &distances.depth().to_string())) };
        let scale =
            has_scale_each.then(|| reaches.scale_key(look, std::slice::from_ref(distances), MAX_STEPS_OF_PANEL));
        let key = Key::of_scale(scale);
        panels.push(Panel { remark, tone, key, ..Panel::of_case(case, body, case_names.caption(case)) });
        scales.push(reaches.scale(look, &theme, if has_scale_each { distances.depth() } else { depth }));
    }
    FigureSpec::with_fixed_words(look, panels, (headings, key), move |placement| {
        let flat_colours = scales.iter().flat_map(|scale| scale.colours.iter().copied()).collect();
        Drawing::frames_of_views(placement, depth as usize + 1, flat_colours, move |view, frame| {
            let mut marks = layers(view, reaches, &scales[view.panel], frame as u32);
            marks.extend(pointers.marks(view));
            marks.extend(start_and_path(view, reaches, frame));
            marks
        })
    })
}

/// Draws the squares within `moves` moves, and their numbers.
///
/// Squares that a later frame reaches are empty boxes, since the key keeps the unreached colour for those that
/// are never reached. A bare board has no key, and needs no boxes.
fn layers<'a>(view: &View<'a>, reaches: Reaches<'a>, scale: &Scale, moves: u32) -> Vec<Mark<'a>> {
    let Style { look, theme, .. } = view.style;
    let distances = &reaches.distances[view.panel];
    let depth = distances.depth();
    let mut colours = scale.colours.to_vec();
    let mut index_by_distance: Vec<u8> = (0..=moves.min(depth)).map(|distance| scale.index(distance.into())).collect();
    let cells = |colours: &[Colour], mut index_by_distance: Vec<u8>| {
        // The last entry serves every greater distance, and the unreached squares.
        index_by_distance.push(BLANK);
        view.cells(colours, move |y, row| distances.look_up_row(y as usize, &index_by_distance, row))
    };
    if look.bare {
        return vec![cells(&colours, index_by_distance)];
    }
    index_by_distance.resize(depth as usize + 1, colours.len() as u8);
    colours.push(theme.background);
    let mut marks = vec![cells(&colours, index_by_distance)];

    let font = view.label_font(&depth.to_string());
    if font.is_some() || view.has_large_cells() {
        let empty_box = empty_box(view);
        let min_labelled_distance = u32::from(look.shows(PagePart::Start));
        // Each square keeps its index in the list, so that frames differ only where they must.
        let content = |square: Square| match (distances.to(square), font) {
            (Some(distance), _) if distance > moves => {
                Mark::filled(empty_box.clone(), view.cell_area(square).corner(), theme.rule)
            }
            (Some(distance), Some(font)) if distance >= min_labelled_distance => {
                view.label(square, &distance.to_string(), font, scale.colour(distance.into()))
            }
            _ => Mark::NOTHING,
        };
        marks.push(Mark::Group(None, distances.reached_squares().map(content).collect()));
    } else {
        // Tiny squares share one box, unless something else shows where the board ends.
        let is_boxed = moves < depth && !view.has_outline() && !view.board.is_window();
        marks.push(if is_boxed { Mark::frame(view.area.grown(1.0), 1.0, theme.rule) } else { Mark::NOTHING });
    }
    marks
}

/// Returns a hairline box just inside the lines between squares, measured from a square's corner.
fn empty_box(view: &View<'_>) -> Outline {
    // A shape's outline is wider than those lines.
    let min_inset = if view.has_outline() { view.style.pixels(sizes::LINE) } else { 0.0 };
    let near = (view.gap / 2.0).ceil().max(min_inset);
    let far = view.cell - (view.gap / 2.0).floor().max(min_inset);
    let corners =
        |low: f32, high: f32| [(low, low), (high, low), (high, high), (low, high)].map(|(x, y)| Point::new(x, y));
    let mut hole = corners(near + 1.0, far - 1.0);
    hole.reverse();
    Outline::polygons([corners(near, far), hole])
}

/// Draws the start, and the target with the first `moves` moves of the path to it.
fn start_and_path(view: &View<'_>, reaches: Reaches<'_>, moves: usize) -> Vec<Mark<'static>> {
    let mut marks = Vec::new();
    if let Some((target, path)) = reaches.routes.get(view.panel) {
        // A path's last ring marks its target.
        if path.is_none() {
            marks.push(view.outline(*target, *target));
        }
        marks.extend(path.iter().map(|path| route::shortest_path(view, path, moves)));
    }
    if view.style.look.shows(PagePart::Start) {
        marks.push(view.knight(reaches.cases[view.panel].start()));
    }
    marks
}
