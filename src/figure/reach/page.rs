//! The page of a reachability grid: its panels, its words and key once those are placed, and its frames.

use std::rc::Rc;

use super::frame::Frame;
use super::grid::ReachGrid;
use super::guides::Guides;
use super::labels::{self, SingledOut};
use super::trip::Trip;
use super::words::ReachWords;
use super::{MAX_CHEQUERED_SIDE, OtherPaths, Reaches, bundle, greatest_depth, insets};
use crate::analysis::facts::reach::{Detour, ReachFacts};
use crate::figure::keys::MAX_STEPS_OF_PANEL;
use crate::figure::layout::{
    BoardBody, CellNeeds, Drawing, FigureSpec, Headings, Key, Panel, Placement, Symbol, Tone, View,
};
use crate::figure::page_words::{PageWords, with_own_scales};
use crate::figure::phrases::{CaseNames, sentence};
use crate::figure::pointers::Pointers;
use crate::figure::style::scale::has_scale_each;
use crate::figure::style::{Labels, PagePart, ResolvedLook, Scale, Theme};
use crate::scene::{Colour, Mark};

pub(crate) fn spec<'a>(look: &'a ResolvedLook, reaches: Reaches<'a>) -> FigureSpec<'a> {
    let is_still = true;
    Subject::new(look, reaches, is_still).spec()
}

/// An animation has no insets and no words on its board, so it keeps its numbers and its whole key.
pub(crate) fn animation_spec<'a>(look: &'a ResolvedLook, reaches: Reaches<'a>) -> FigureSpec<'a> {
    let is_still = false;
    let subject = Subject::new(look, reaches, is_still);
    let has_path = reaches.routes.iter().any(|(_, path)| path.is_some());
    if has_path && !subject.traces_paths() {
        return subject.spec();
    }
    subject.spec().revealing(move |case, square| reaches.distances[case].to(square))
}

#[derive(Clone, Copy)]
struct Subject<'a> {
    look: &'a ResolvedLook,
    reaches: Reaches<'a>,
    is_still: bool,
    has_scale_each: bool,
}

/// All that is decided before the boards have their size.
struct Contents<'a> {
    subject: Subject<'a>,
    headings: Headings,
    key: Key,
    /// Each panel has a scale.
    scales: Vec<Scale>,
    pointers: Pointers,
    singled_out: Vec<SingledOut>,
    guides: Guides,
    detour: Option<Detour>,
}

impl<'a> Subject<'a> {
    fn new(look: &'a ResolvedLook, reaches: Reaches<'a>, is_still: bool) -> Self {
        let range = |depth: u32| (0.0, (reaches.shade_count(depth) - 1) as f64);
        let ranges: Vec<(f64, f64)> = reaches.distances.iter().map(|distances| range(distances.depth())).collect();
        Self { look, reaches, is_still, has_scale_each: has_scale_each(look, &ranges) }
    }

    fn spec(self) -> FigureSpec<'a> {
        let Self { look, reaches, .. } = self;
        let Reaches { cases, distances, routes, bundles, .. } = reaches;
        let case_names = CaseNames::new(look, cases, true);
        // A bare picture needs facts only for its default description.
        let facts = (!look.bare || look.alt.is_none()).then(|| ReachFacts::new(cases, distances, routes));
        let (contents, remarks) = self.contents(case_names, facts.as_ref());
        let panels = remarks.into_iter().enumerate().map(|(panel, remark)| self.panel(case_names, panel, remark));
        let detail = contents.guides.detail.clone();
        let insets = move || match facts {
            Some(facts) => insets::insets(look, reaches, &facts, detail, &ReachWords::new(case_names, &facts, bundles)),
            None => Vec::new(),
        };
        let contents = Rc::new(contents);
        let headings_and_key = {
            let contents = Rc::clone(&contents);
            move |placement: &Placement<'_>| contents.headings_and_key(placement)
        };
        FigureSpec::new(look, panels.collect(), headings_and_key, move |placement| contents.draw(placement))
            .with_insets(insets)
    }

    fn has_insets(self) -> bool {
        self.is_still && self.reaches.cases.len() == 1 && self.look.shows_insets()
    }

    /// Returns whether the frames colour the squares of a path, and keep its line for the last. A line that grows makes
    /// the encoders compare whole frames, which takes too long if there are very many.
    fn traces_paths(self) -> bool {
        /// No path on a chequered board is longer, so its squares keep their colours.
        const MAX_MOVES_OF_GROWING_LINE: u32 = MAX_CHEQUERED_SIDE * MAX_CHEQUERED_SIDE;
        !self.is_still && greatest_depth(self.reaches.distances) > MAX_MOVES_OF_GROWING_LINE
    }

    fn is_one_large_board(self) -> bool {
        matches!(self.reaches.cases, [case] if case.board().longer_side() > insets::MAX_NUMBERED_SIDE)
    }

    /// Returns the contents, and each panel's remark.
    fn contents(self, case_names: CaseNames<'_>, facts: Option<&ReachFacts>) -> (Contents<'a>, Vec<(String, Tone)>) {
        let Self { look, reaches, is_still, has_scale_each } = self;
        let Reaches { cases, distances, routes, bundles, .. } = reaches;
        let words = facts.map(|facts| ReachWords::new(case_names, facts, bundles));
        let PageWords { mut headings, remarks, pointers } =
            words.as_ref().map_or_else(|| PageWords::empty(cases.len()), ReachWords::page_words);
        let singled_out = words.as_ref().map(ReachWords::singled_out).unwrap_or_default();
        let guides = match facts {
            Some(facts) if self.has_insets() && self.is_one_large_board() && routes.is_empty() => {
                Guides::new(look, (&cases[0], &distances[0]), &facts.coverages[0], &singled_out)
            }
            _ => Guides::default(),
        };
        // A detour's marks go with the notes that explain them.
        let detour = facts.filter(|_| look.shows_our_notes()).and_then(|facts| facts.targets.first()?.detour.clone());

        if let Some(words) = words.filter(|_| reaches.is_chequered(look)) {
            headings.subtitle = words.route_subtitle();
        }
        if let Some(rule) = reaches.rule_of_blocks() {
            headings.subtitle = format!("{} {rule}", sentence(&headings.subtitle));
        }
        if has_scale_each {
            headings.subtitle = with_own_scales(&headings.subtitle);
        }

        // Without a target, a remark has the accent only if missed squares are its point, so those get the accent too.
        let stresses_unreached =
            !look.bare && routes.is_empty() && remarks.iter().all(|&(_, tone)| tone == Tone::Accent);
        let theme = if stresses_unreached { look.theme.stressing_unreached() } else { Theme::clone(&look.theme) };
        let shared_depth = greatest_depth(distances);
        let depths = distances.iter().map(|own| if has_scale_each { own.depth() } else { shared_depth });
        let scales = depths.map(|depth| reaches.scale_of_picture(look, &theme, depth)).collect();
        // Without insets, a key beside such a board would leave most of its column empty.
        let stays_below = is_still && !self.has_insets() && (self.is_one_large_board() || reaches.is_chequered(look));
        let key = Key { stays_below, ..reaches.key(look, &theme, has_scale_each, &remarks) };
        (Contents { subject: self, headings, key, scales, pointers, singled_out, guides, detour }, remarks)
    }

    fn panel(self, case_names: CaseNames<'_>, panel: usize, (remark, tone): (String, Tone)) -> Panel {
        let Self { look, reaches, .. } = self;
        let (case, distances) = (&reaches.cases[panel], &reaches.distances[panel]);
        let margin = reaches.path(panel).map_or((0, 0), |path| bundle::margin(case, path, &reaches.bundles[panel]));
        // A large lone board gives up its numbers to its insets, one of which enlarges a part.
        let has_close_up = self.has_insets() && self.is_one_large_board() && look.labels == Labels::Auto;
        let cell =
            if has_close_up { CellNeeds::PLAIN } else { CellNeeds::holding(look, &distances.depth().to_string()) };
        let body = BoardBody { margin, ..BoardBody::of(look, case, cell) };
        let scale =
            self.has_scale_each.then(|| reaches.scale_key(look, std::slice::from_ref(distances), MAX_STEPS_OF_PANEL));
        Panel { remark, tone, key: Key::of_scale(scale), ..Panel::of_case(case, body, case_names.caption(case)) }
    }
}

impl<'a> Contents<'a> {
    fn headings_and_key(&self, placement: &Placement<'_>) -> (Headings, Key) {
        let Subject { look, reaches, is_still, .. } = self.subject;
        let (mut headings, mut key, detour) = (self.headings.clone(), self.key.clone(), self.detour.as_ref());
        // Tinted squares may hide a whole layer, whose swatch would stand for nothing, so the key becomes a bar.
        let is_tinted = |view: &View<'_>| matches!(reaches.other_paths(view, detour), OtherPaths::Tinted(_));
        if key.scale.is_some() && placement.views.iter().any(is_tinted) {
            key.scale = Some(reaches.scale_key(look, reaches.distances, 0));
        }
        let has_words = is_still && placement.views.iter().all(|view| reaches.has_words(view));
        // A path's words name the start, and so does the subtitle of a page with words and insets.
        let is_start_named = has_words && (reaches.has_paths() || self.subject.has_insets());
        if look.shows(PagePart::Start) && !is_start_named {
            key.add(Symbol::knight(), "start");
        }
        key.entries.extend(reaches.path_entries(placement, detour));
        if has_words {
            key.entries.extend(self.guides.trip.as_ref().map(Trip::entry));
        }
        let has_numbers = |view: &View<'_>| reaches.numbers(view, detour).font.is_some();
        if reaches.is_chequered(look) && placement.views.iter().all(has_numbers) {
            headings.subtitle = sentence(&headings.subtitle) + " Each number is the fewest moves to its square.";
        }
        if is_still
            && reaches.cases[0].has_blocks()
            && let Some(labels) = placement.views.first().and_then(|view| reaches.route_labels(placement, view, detour))
        {
            key.omits_blocks = labels.names_blocks;
            if labels.explains_detour {
                headings.move_notes_to_details();
            }
        }
        (headings, key)
    }

    fn draw(&self, placement: &Placement<'a>) -> Drawing<'a> {
        // A table may show a panel twice, so a grid belongs to a view and not to a panel.
        let grids: Vec<(View<'a>, ReachGrid<'a>)> =
            placement.views.iter().map(|view| (view.clone(), self.grid(placement, view))).collect();
        let pointers = self.pointers.clone();
        let last = greatest_depth(self.subject.reaches.distances);
        Drawing::frames(last as usize + 1, self.flat_colours(), move |number| {
            let frame = Frame::new(number, last);
            let draw = |(view, grid): &(View<'a>, ReachGrid<'a>)| {
                let mut marks = grid.squares(view, frame);
                marks.extend(pointers.marks(view));
                marks.extend(grid.start_and_paths(view, frame));
                Mark::Group(None, marks)
            };
            grids.iter().map(draw).collect()
        })
    }

    fn grid(&self, placement: &Placement<'a>, view: &View<'a>) -> ReachGrid<'a> {
        let (Subject { reaches, is_still, .. }, detour) = (self.subject, self.detour.as_ref());
        let grid = |words: Mark<'static>| ReachGrid::new(view, reaches, &self.scales[view.panel], detour, words);
        if self.subject.traces_paths() {
            return grid(Mark::NOTHING).with_traced_path(view);
        }
        if !(is_still && reaches.has_words(view)) {
            return grid(Mark::NOTHING);
        }
        let words = match reaches.route_labels(placement, view, detour) {
            Some(labels) => labels.mark,
            None => labels::of_squares(view, &reaches.cases[0], &self.singled_out, &self.guides),
        };
        grid(words).with_trip(self.guides.trip.as_ref().map_or(Mark::NOTHING, |trip| trip.mark(view)))
    }

    fn flat_colours(&self) -> Vec<Colour> {
        let Subject { look, reaches, .. } = self.subject;
        let mut colours: Vec<Colour> = self.scales.iter().flat_map(|scale| scale.colours.iter().copied()).collect();
        colours.extend(reaches.has_paths().then(|| bundle::square_colour(&look.theme)));
        if reaches.is_chequered(look) {
            colours.extend([look.theme.dark_square, look.theme.light_square]);
        }
        colours
    }
}
