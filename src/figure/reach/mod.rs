//! The reachability grid. Frame n shows the squares within n moves, and the still is the last.

mod bundle;
mod detour;
mod frame;
mod grid;
mod guides;
mod insets;
mod labels;
pub(crate) mod network;
mod numbers;
mod page;
pub(crate) mod race;
mod trip;
mod words;

use self::bundle::Weight;
use self::labels::RouteLabels;
use self::numbers::Numbers;
pub(crate) use self::page::{animation_spec, spec};
use super::keys::{self, MAX_STEPS};
use super::layout::{Entry, Key, Placement, ScaleKey, Symbol, Tone, View};
use super::style::{Labels, PagePart, ResolvedLook, Scale, Style, Theme};
use crate::analysis::facts::reach::{Detour, passes_over_block};
use crate::analysis::graph::distances::Distances;
use crate::analysis::graph::paths::{Bundle, Layers};
use crate::chess::{Case, Route, Square, SquareSet};
use crate::scene::Colour;

const MAX_CHEQUERED_SIDE: u32 = 64;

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

/// How a board shows the shortest paths other than the strong one, which is the path that is drawn in the accent
/// colour.
#[derive(Clone, Copy)]
enum OtherPaths<'a> {
    None,
    Lines(&'a Layers, Weight),
    Dotted(&'a SquareSet),
    Tinted(&'a SquareSet),
}

fn greatest_depth(distances: &[Distances]) -> u32 {
    distances.iter().map(Distances::depth).max().unwrap_or(0)
}

/// Fades a square's colour, so that the paths over it stand out.
fn faded(theme: &Theme, colour: Colour) -> Colour {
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

    /// Returns the rule of blocks, if a lone case's shortest paths pass over one and so might seem to break it.
    fn rule_of_blocks(&self) -> Option<String> {
        let [case] = self.cases else { return None };
        let kind = if case.surface().blocks()?.wall_count > 0 { "blocked" } else { "missing" };
        let layers = self.bundle(0).and_then(|bundle| bundle.layers.as_ref());
        let others =
            layers.into_iter().flat_map(|layers| layers.arcs.iter().map(|arc| (layers.square(arc.from), arc.step)));
        let passes = self.path(0)?.hops().chain(others).any(|(from, step)| passes_over_block(case, from, step));
        passes.then(|| format!("It may leap over {kind} squares, but not land on them."))
    }

    /// Returns how a chequered board draws a case's other paths, or `None` if they would be a tangle there.
    fn weight_of_others(&self, case: usize, has_detour: bool) -> Option<Weight> {
        const MAX_BOLD_PATHS: u64 = 3;
        const MAX_THIN_ARCS_PER_MOVE: usize = 3;
        const MAX_FAINT_ARCS_PER_MOVE: usize = 28;
        let (bundle, moves) = (self.bundle(case)?, self.path(case)?.leaps());
        let arcs = bundle.layers.as_ref()?.arcs.len();
        if bundle.count?.exact().is_some_and(|count| count <= MAX_BOLD_PATHS) {
            Some(Weight::Bold)
        } else if !has_detour && arcs <= MAX_THIN_ARCS_PER_MOVE * moves {
            Some(Weight::Thin)
        } else {
            // A large board has room for an arc to each square.
            (arcs <= (MAX_FAINT_ARCS_PER_MOVE * moves).max(self.cases[case].square_count())).then_some(Weight::Faint)
        }
    }

    /// Chooses how a board shows its other paths. With a `detour` their squares are not tinted, since a tint then marks
    /// the openings in the wall that every route must pass through.
    fn other_paths(&self, view: &View<'_>, detour: Option<&Detour>) -> OtherPaths<'a> {
        let Some(bundle) = self.bundle(view.panel) else { return OtherPaths::None };
        let look = view.style.look;
        // A dot needs a large square with no number in it.
        let has_dots = self.is_chequered(look) && look.labels != Labels::On && view.has_large_cells();
        let weight = if self.is_chequered(look) || detour.is_some() {
            let weight = self.weight_of_others(view.panel, detour.is_some());
            weight.map(|weight| if view.has_large_cells() || weight == Weight::Faint { weight } else { Weight::Thin })
        } else {
            Some(Weight::Thin)
        };
        match bundle::legible_layers(view, bundle).zip(weight) {
            Some((layers, weight)) => OtherPaths::Lines(layers, weight),
            None if has_dots => OtherPaths::Dotted(&bundle.squares),
            None if detour.is_some() => OtherPaths::None,
            None => OtherPaths::Tinted(&bundle.squares),
        }
    }

    /// Returns whether a lone route stands on a plain chessboard. Squares too small for a chequer keep a hint of
    /// their colours, as do those whose colours the author chose.
    fn is_chequered(&self, look: &ResolvedLook) -> bool {
        let has_own_colours = look.has_own_palette || self.cycle.is_some();
        matches!(self.cases, [case] if case.board().longer_side() <= MAX_CHEQUERED_SIDE)
            && self.has_paths()
            && !has_own_colours
    }

    /// Returns the fonts of a board's numbers. A close-up sizes them for the largest distance that it shows, and not
    /// for the whole board's.
    fn numbers<'v>(&self, view: &View<'v>, detour: Option<&Detour>) -> Numbers<'v> {
        let distances = &self.distances[view.panel];
        let largest = if view.is_close_up() {
            view.shown_squares().filter_map(|square| distances.to(square)).max().unwrap_or(0)
        } else {
            distances.depth()
        };
        let numbers = Numbers::new(view, largest, self.has_paths());
        let look = view.style.look;
        let has_others = self.is_chequered(look)
            && matches!(self.other_paths(view, detour), OtherPaths::Lines(..) | OtherPaths::Dotted(_));
        if has_others && look.labels == Labels::Auto { numbers.on_paths_only() } else { numbers }
    }

    /// Words stand on a lone board that has a path or no numbers.
    fn has_words(&self, view: &View<'_>) -> bool {
        self.cases.len() == 1 && labels::has_room(view) && (self.has_paths() || self.numbers(view, None).font.is_none())
    }

    fn route_labels(&self, placement: &Placement<'_>, view: &View<'_>, detour: Option<&Detour>) -> Option<RouteLabels> {
        let path = self.path(0).filter(|_| self.has_words(view))?;
        let others = match self.other_paths(view, detour) {
            OtherPaths::Lines(layers, weight) if self.is_chequered(view.style.look) => Some((layers, weight)),
            _ => None,
        };
        Some(labels::of_route(placement, view, path, others, detour))
    }

    /// Returns how many colours it takes to show the distances from 0 to `depth`.
    fn shade_count(&self, depth: u32) -> u64 {
        let layers = u64::from(depth) + 1;
        self.cycle.map_or(layers, |cycle| cycle.min(layers))
    }

    fn scale(&self, look: &ResolvedLook, theme: &Theme, depth: u32) -> Scale {
        /// Larger boards seldom have room for numbers.
        const MAX_SIDE_FOR_NUMBERED_SCALE: u32 = 32;
        let has_numbers =
            !look.bare && self.cases.iter().all(|case| case.board().longer_side() <= MAX_SIDE_FOR_NUMBERED_SCALE);
        let count = self.shade_count(depth);
        if has_numbers { Scale::numbered(theme, count) } else { Scale::whole(theme, 0, count) }
    }

    /// Returns [`Self::scale`], faded if paths are drawn over the squares.
    fn scale_of_picture(&self, look: &ResolvedLook, theme: &Theme, depth: u32) -> Scale {
        let mut scale = self.scale(look, theme, depth);
        if self.has_paths() {
            let shades = scale.ramp().into_iter().map(|shade| faded(theme, shade));
            scale.colours = std::iter::once(theme.unreached).chain(shades).collect();
        }
        scale
    }

    /// Returns a function that gives the colour of each distance, for a board in a terminal.
    pub fn colouring(&self, look: &ResolvedLook) -> impl Fn(Option<u32>) -> Colour + Clone + use<> {
        let scale = self.scale(look, &look.theme, greatest_depth(self.distances));
        move |distance| scale.colour(distance.map_or(f64::NAN, f64::from))
    }

    /// Returns the key to the scale that some panels share. It is a bar if there are more shades than `max_steps`.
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
        if self.is_chequered(look) {
            return Key::default();
        }
        let scale = (!has_scale_each).then(|| self.scale_key(look, self.distances, MAX_STEPS));
        let mut key = Key::of_scale(scale);
        let missed: usize = self
            .cases
            .iter()
            .zip(self.distances)
            .map(|(case, distances)| case.square_count() - distances.reached())
            .sum();
        if missed > 0 {
            let entry = |label: &str| Entry::new(Symbol::swatch(theme.unreached), label);
            key.entries.push(match (self.cases, missed) {
                ([_], 1) => entry("square never reached").counting(1),
                ([_], _) => entry("squares never reached").counting(missed as u64),
                _ => entry("not reached"),
            });
        }
        if look.shows_our_notes() && remarks.iter().any(|&(_, tone)| tone == Tone::Framed) {
            key.add(Symbol::frame(), "every square reached");
        }
        key
    }

    /// Returns the key's entries for the paths, which depend on how the page draws them.
    fn path_entries(&self, placement: &Placement<'_>, detour: Option<&Detour>) -> Vec<Entry> {
        let Style { look, theme, .. } = placement.style;
        let mut entries = Vec::new();
        let others: Vec<OtherPaths<'_>> = placement.views.iter().map(|view| self.other_paths(view, detour)).collect();
        // The subtitle of a chequered board names its path.
        if self.has_paths() && !(self.is_chequered(look) && matches!(others[..], [OtherPaths::None])) {
            entries.push(Entry::new(Symbol::arrow(theme.accent), "a shortest path"));
        }
        if let Some(&OtherPaths::Lines(_, weight)) =
            others.iter().find(|others| matches!(others, OtherPaths::Lines(..)))
        {
            let colour = weight.colour(theme);
            let symbol = if weight == Weight::Bold { Symbol::arrow(colour) } else { Symbol::line(colour, None) };
            let are_two = matches!(self.bundles, [bundle] if bundle.count.and_then(|count| count.exact()) == Some(2));
            entries.push(Entry::new(symbol, if are_two { "the other one" } else { "all the others" }));
        }
        if others.iter().any(|others| matches!(others, OtherPaths::Dotted(_))) {
            let dot = Symbol::square(|style, area| vec![bundle::dot(style.theme, area.centre(), area.height() * 0.22)]);
            entries.push(Entry::new(dot, "squares of the others"));
        }
        if others.iter().any(|others| matches!(others, OtherPaths::Tinted(_))) {
            entries.push(Entry::new(Symbol::swatch(bundle::square_colour(theme)), "squares of the others"));
        }
        if self.routes.iter().any(|(_, path)| path.is_none()) {
            entries.push(Entry::new(Symbol::outline(), "target, out of reach"));
        }
        entries
    }
}
