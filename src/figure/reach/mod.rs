//! The reachability grid. Frame n shows the squares within n moves, and the still is the last.

mod bundle;
mod grid;
pub(crate) mod network;
mod numbers;
pub(crate) mod race;
mod words;

use self::grid::Grid;
use super::keys::{self, MAX_STEPS, MAX_STEPS_OF_PANEL};
use super::layout::{
    BoardBody, CellNeeds, Drawing, Entry, FigureSpec, Key, Panel, Placement, ScaleKey, Symbol, Tone, View,
};
use super::page_words::{PageWords, with_own_scales};
use super::phrases::CaseNames;
use super::style::scale::has_scale_each;
use super::style::{PagePart, ResolvedLook, Scale, Theme};
use crate::analysis::facts::reach::ReachFacts;
use crate::analysis::graph::distances::Distances;
use crate::analysis::graph::paths::Bundle;
use crate::chess::{Case, Route, Square};
use crate::scene::{Colour, Mark};

#[derive(Clone, Copy)]
pub(crate) struct Reaches<'a> {
    pub cases: &'a [Case],
    pub distances: &'a [Distances],
    /// Each case has a target, and a path there if one exists. The slice is empty without `--to`.
    pub routes: &'a [(Square, Option<Route>)],
    /// Each target has all its shortest paths.
    pub bundles: &'a [Bundle],
    /// The colours repeat after this many moves.
    pub cycle: Option<u64>,
}

fn greatest_depth(distances: &[Distances]) -> u32 {
    distances.iter().map(Distances::depth).max().unwrap_or(0)
}

/// Returns a square's colour when paths are the subject.
fn stepped_back(theme: &Theme, colour: Colour) -> Colour {
    const SHARE_OF_COLOUR: f32 = 0.18;
    theme.light_square.mixed(colour, SHARE_OF_COLOUR)
}

impl<'a> Reaches<'a> {
    /// Returns a case's path to its target, if that takes any moves.
    fn path(&self, case: usize) -> Option<&'a Route> {
        self.routes.get(case)?.1.as_ref().filter(|path| path.leaps() > 0)
    }

    fn has_paths(&self) -> bool {
        (0..self.cases.len()).any(|case| self.path(case).is_some())
    }

    /// Returns a case's shortest paths, if it has more than the one.
    fn bundle(&self, case: usize) -> Option<&'a Bundle> {
        self.path(case)?;
        self.bundles.get(case).filter(|bundle| bundle.count.is_none_or(|count| count.exact() != Some(1)))
    }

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

    fn scale_of_picture(&self, look: &ResolvedLook, theme: &Theme, depth: u32) -> Scale {
        let mut scale = self.scale(look, theme, depth);
        if self.has_paths() {
            let shades = scale.ramp().into_iter().map(|shade| stepped_back(theme, shade));
            scale.colours = std::iter::once(theme.unreached).chain(shades).collect();
        }
        scale
    }

    /// Returns a function that gives the colour of each distance, for a board in a terminal.
    pub fn colouring(&self, look: &ResolvedLook) -> impl Fn(Option<u32>) -> Colour + Clone + use<> {
        let scale = self.scale(look, &look.theme, greatest_depth(self.distances));
        move |distance| scale.colour(distance.map_or(f64::NAN, f64::from))
    }

    /// Returns the key to the scale that some panels share.
    fn scale_key(&self, look: &ResolvedLook, distances: &[Distances], max_steps: u64) -> ScaleKey {
        let depth = greatest_depth(distances);
        let scale = self.scale_of_picture(look, &look.theme, depth);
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
        key
    }

    /// Returns the key's entries for the paths, which depend on how the page draws them.
    fn path_entries(&self, placement: &Placement<'_>) -> Vec<Entry> {
        let theme = placement.style.theme;
        let mut entries = Vec::new();
        if self.has_paths() {
            entries.push(Entry::new(Symbol::arrow(theme.accent), "a shortest path"));
        }
        let has_lines = |view: &View<'_>| Some(bundle::legible_layers(view, self.bundle(view.panel)?).is_some());
        let have_lines: Vec<bool> = placement.views.iter().filter_map(has_lines).collect();
        if have_lines.contains(&true) {
            entries.push(Entry::new(Symbol::line(bundle::line_colour(theme), None), "all the others"));
        }
        if have_lines.contains(&false) {
            entries.push(Entry::new(Symbol::swatch(bundle::square_colour(theme)), "squares of the others"));
        }
        if self.routes.iter().any(|(_, path)| path.is_none()) {
            entries.push(Entry::new(Symbol::outline(), "target, out of reach"));
        }
        entries
    }
}

pub(crate) fn spec<'a>(look: &'a ResolvedLook, reaches: Reaches<'a>) -> FigureSpec<'a> {
    let Reaches { cases, distances, routes, bundles, .. } = reaches;
    let case_names = CaseNames::new(look, cases, true);
    let PageWords { mut headings, remarks, pointers } = if look.bare && look.alt.is_some() {
        PageWords::empty(cases.len())
    } else {
        words::page_words(case_names, &ReachFacts::new(cases, distances, routes), bundles)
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
        let margin = reaches.path(panel).map_or((0, 0), |path| bundle::margin(case, path, &bundles[panel]));
        let body =
            BoardBody { margin, ..BoardBody::of(look, case, CellNeeds::holding(look, &distances.depth().to_string())) };
        let scale =
            has_scale_each.then(|| reaches.scale_key(look, std::slice::from_ref(distances), MAX_STEPS_OF_PANEL));
        let key = Key::of_scale(scale);
        panels.push(Panel { remark, tone, key, ..Panel::of_case(case, body, case_names.caption(case)) });
        scales.push(reaches.scale_of_picture(look, &theme, if has_scale_each { distances.depth() } else { depth }));
    }
    let headings_and_key = move |placement: &Placement<'_>| {
        let mut key = key.clone();
        // Tinted squares may hide a whole layer, whose swatch would then stand for nothing.
        let is_tinted =
            |view: &View<'_>| reaches.bundle(view.panel).is_some_and(|all| bundle::legible_layers(view, all).is_none());
        if key.scale.is_some() && placement.views.iter().any(is_tinted) {
            key.scale = Some(reaches.scale_key(look, distances, 0));
        }
        key.entries.extend(reaches.path_entries(placement));
        (headings.clone(), key)
    };
    FigureSpec::new(look, panels, headings_and_key, move |placement| {
        let mut flat_colours: Vec<Colour> = scales.iter().flat_map(|scale| scale.colours.iter().copied()).collect();
        flat_colours.extend(reaches.has_paths().then(|| bundle::square_colour(&look.theme)));
        // A table may show a panel twice, so a view is known by its place.
        let grids: Vec<(View<'a>, Grid<'a>)> =
            placement.views.iter().map(|view| (view.clone(), Grid::new(view, reaches, &scales[view.panel]))).collect();
        let pointers = pointers.clone();
        Drawing::frames(depth as usize + 1, flat_colours, move |frame| {
            let draw = |(view, grid): &(View<'a>, Grid<'a>)| {
                let mut marks = grid.layers(view, frame as u32);
                marks.extend(pointers.marks(view));
                marks.extend(grid.start_and_paths(view, frame));
                Mark::Group(None, marks)
            };
            grids.iter().map(draw).collect()
        })
    })
}
