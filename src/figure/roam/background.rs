//! The squares under a walk, the numbers in them, and their part of the key.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::words::colour_name;
use super::{ColorBy, Subject};
use crate::analysis::graph::visits::Visits;
use crate::chess::{Case, Square};
use crate::figure::layout::{CellNeeds, Key, ScaleKey, Symbol, View};
use crate::figure::phrases::remainders_in_words;
use crate::figure::route::ramp;
use crate::figure::style::{Labels, Scale};
use crate::figure::{chequer, keys};
use crate::scene::{Colour, Mark};

/// These are indices into [`Background::colours`], where the dark square is 0 and the rule's own shades come last.
const LIGHT_SQUARE: u8 = 1;
const OFF_BOARD: u8 = 2;
const FIRST_SHADE: u8 = 3;

/// The squares of a larger board are too small to be seen in the ramp's palest colours.
const MAX_PALE_SIDE: u32 = 60;
/// At most this many kinds get a colour of their own, and the key names each only if there are `MAX_NAMED_KINDS` or
/// fewer.
const MAX_KINDS: usize = 24;
const MAX_NAMED_KINDS: usize = 9;
/// The key lists each count of visits if there are at most this many counts, and otherwise shows a ramp.
const MAX_STEPS_IN_KEY: u32 = 12;

/// What the colour of a square shows, unless `--color-by` colours the squares by kind.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Shading {
    Nothing,
    Visited,
    Count,
}

#[derive(Clone)]
enum Rule {
    Chequer,
    /// Visited squares are a tinted chequer.
    Visited,
    Count(Scale),
    /// Each of these kinds has a faint colour, and a full one for its visited squares.
    Kinds(Arc<[u64]>),
}

#[derive(Clone)]
pub(super) struct Background {
    pub colours: Arc<[Colour]>,
    rule: Rule,
    by_parity: bool,
    visits: Arc<[Visits]>,
}

/// Returns a square's kind: its parity, or else its remainders by `factor`.
fn kind(by_parity: bool, factor: u32, square: Square) -> u64 {
    if by_parity { square.parity() } else { square.congruence(factor) }
}

/// Returns the kinds that get a colour: each parity on the board, or only the remainders that a walk visits.
fn coloured_kinds(subject: &Subject<'_>, by_parity: bool) -> Arc<[u64]> {
    let mut kinds = BTreeSet::new();
    for (case, visits) in subject.roams.cases.iter().zip(subject.visits.iter()) {
        if by_parity {
            kinds.extend((0..2).filter(|&parity| case.squares().any(|square| square.parity() == parity)));
        } else {
            kinds.extend(visits.visited().map(|square| square.congruence(case.knight().common_factor())));
        }
    }
    kinds.into_iter().collect()
}

fn min_visits(visits: &[Visits]) -> u32 {
    visits.iter().flat_map(|visits| visits.visited().map(|square| visits.count(square))).min().unwrap_or(1)
}

fn max_visits(visits: &[Visits]) -> u32 {
    visits.iter().map(|visits| visits.max).max().unwrap_or(1)
}

/// Draws the numbers in the squares after `step` moves, except under the knight. They are first visits under
/// `--labels on`, and otherwise counts.
pub(super) fn numbers(
    subject: &Subject<'_>,
    view: &View<'_>,
    step: usize,
    widest: &str,
    colour_of: impl Fn(Square) -> Colour,
) -> Mark<'static> {
    let Some(font) = view.label_font(widest) else { return Mark::NOTHING };
    let visits = &subject.visits[view.panel];
    let occupied = subject.roams.walks[view.panel].square(step);
    let label = |square: Square| {
        let Some(first) = visits.first(square).filter(|&first| first <= step && square != occupied) else {
            return Mark::NOTHING;
        };
        let number = if subject.look.labels == Labels::On { first } else { visits.count(square) as usize };
        view.label(square, &number.to_string(), font, colour_of(square))
    };
    Mark::Group(None, visits.visited().map(label).collect())
}

impl Background {
    pub fn new(subject: &Subject<'_>, shading: Shading) -> Self {
        const VISITED_TINT: f32 = 0.26;
        /// Arrows and numbers must still stand out on a visited square.
        const KIND_STRENGTH: f32 = 0.62;
        let theme = &subject.look.theme;
        let by_parity = subject.roams.colour_by == ColorBy::Parity;
        let chequer = [theme.dark_square, theme.light_square];
        let mut colours = Vec::from(chequer);
        colours.push(theme.page_colour());
        let rule = match shading {
            _ if subject.roams.colour_by != ColorBy::Time => {
                let shades = |colour: Colour| [theme.tint(colour), theme.background.mixed(colour, KIND_STRENGTH)];
                colours.extend(theme.category_colours().into_iter().take(MAX_KINDS).flat_map(shades));
                Rule::Kinds(coloured_kinds(subject, by_parity))
            }
            Shading::Nothing => Rule::Chequer,
            Shading::Visited => {
                colours.extend(chequer.map(|square| square.mixed(theme.categories[0], VISITED_TINT)));
                Rule::Visited
            }
            Shading::Count => {
                let (min, max) = (min_visits(&subject.visits), max_visits(&subject.visits));
                let is_huge = subject.roams.cases.iter().any(|case| case.board().longer_side() > MAX_PALE_SIDE);
                let make_scale = if is_huge { ramp::for_tiny_squares } else { Scale::whole };
                let scale = make_scale(theme, min.into(), (max - min + 1).into());
                colours.extend(scale.colours.iter());
                Rule::Count(scale)
            }
        };
        Self { colours: colours.into(), rule, by_parity, visits: Arc::clone(&subject.visits) }
    }

    /// Returns a function that gives the index of each square's colour after `step` moves.
    fn colouring(&self, view: &View<'_>, case: &Case, step: usize) -> impl Fn(Square) -> u8 + Send + Sync + use<> {
        let background = self.clone();
        let panel = view.panel;
        let board = view.board;
        let factor = case.knight().common_factor();
        let shade = chequer::shades(view);
        move |square| {
            if !board.contains(square) {
                return OFF_BOARD;
            }
            let visits = &background.visits[panel];
            let is_visited = visits.first(square).is_some_and(|first| first <= step);
            match &background.rule {
                Rule::Visited if is_visited => FIRST_SHADE + shade(square),
                Rule::Chequer | Rule::Visited => shade(square),
                Rule::Count(scale) if is_visited => FIRST_SHADE + scale.index(visits.count(square).into()),
                // A scale's first colour is that of squares with no value.
                Rule::Count(_) => FIRST_SHADE,
                Rule::Kinds(kinds) => kinds
                    .binary_search(&kind(background.by_parity, factor, square))
                    .map_or(LIGHT_SQUARE, |position| background.faint_index(position) + u8::from(is_visited)),
            }
        }
    }

    /// Returns the index of a kind's faint colour, which its full colour follows. Colours repeat when they run out.
    fn faint_index(&self, position: usize) -> u8 {
        let colour_pairs = (self.colours.len() - usize::from(FIRST_SHADE)) / 2;
        FIRST_SHADE + 2 * (position % colour_pairs) as u8
    }

    pub fn cells<'a>(&self, view: &View<'a>, case: &Case, step: usize) -> Mark<'a> {
        let index_of = self.colouring(view, case, step);
        match self.rule {
            Rule::Chequer | Rule::Visited => chequer::cells(view, &self.colours, index_of),
            Rule::Count(_) | Rule::Kinds(_) => view.cells(&self.colours, chequer::by_rank(view, index_of)),
        }
    }

    pub fn colour_of(&self, view: &View<'_>, case: &Case, step: usize) -> impl Fn(Square) -> Colour {
        let index_of = self.colouring(view, case, step);
        move |square| self.colours[usize::from(index_of(square))]
    }

    /// Returns the widest number in a square. That is a first visit under `--labels on`, and otherwise a count, if
    /// counts are shown.
    fn widest_number(&self, subject: &Subject<'_>) -> Option<String> {
        if subject.look.labels == Labels::On {
            return Some(subject.max_leaps().to_string());
        }
        matches!(self.rule, Rule::Count(_)).then(|| max_visits(&self.visits).to_string())
    }

    pub fn cell_needs(&self, subject: &Subject<'_>) -> CellNeeds {
        self.widest_number(subject).map_or(CellNeeds::PLAIN, |widest| CellNeeds::holding(subject.look, &widest))
    }

    pub fn has_numbers(&self, subject: &Subject<'_>, view: &View<'_>) -> bool {
        self.widest_number(subject).is_some_and(|widest| view.label_font(&widest).is_some())
    }

    pub fn numbers(&self, subject: &Subject<'_>, view: &View<'_>, step: usize) -> Mark<'static> {
        let Some(widest) = self.widest_number(subject) else { return Mark::NOTHING };
        numbers(subject, view, step, &widest, self.colour_of(view, &subject.roams.cases[view.panel], step))
    }

    pub fn key(&self, subject: &Subject<'_>, is_animated: bool) -> Key {
        let mut key = Key::default();
        let swatch = |index: u8| Symbol::swatch(self.colours[usize::from(index)]);
        match &self.rule {
            Rule::Chequer => {}
            Rule::Visited => key.add(swatch(FIRST_SHADE + LIGHT_SQUARE), "visited"),
            Rule::Count(scale) => {
                key.scale = Some(self.count_key(scale));
                if !self.visits.iter().all(Visits::covers_board) {
                    key.add(swatch(FIRST_SHADE), "never visited");
                }
            }
            Rule::Kinds(kinds) => self.add_kinds(&mut key, subject, kinds, is_animated),
        }
        key
    }

    fn add_kinds(&self, key: &mut Key, subject: &Subject<'_>, kinds: &[u64], is_animated: bool) {
        let cases = subject.roams.cases;
        // Each member is a shade that appears: the position of its kind, and whether it is the full one.
        let mut shown = BTreeSet::new();
        for (case, visits) in cases.iter().zip(self.visits.iter()) {
            let factor = case.knight().common_factor();
            for square in case.squares() {
                let Ok(position) = kinds.binary_search(&kind(self.by_parity, factor, square)) else { continue };
                shown.insert((position, visits.first(square).is_some()));
                if is_animated && square != case.start() {
                    shown.insert((position, false));
                }
            }
        }
        let swatch = |(position, is_visited): (usize, bool)| {
            Symbol::swatch(self.colours[usize::from(self.faint_index(position) + u8::from(is_visited))])
        };
        if kinds.len() > MAX_NAMED_KINDS {
            key.add(swatch((0, true)), "a colour for each pair of remainders");
        } else {
            for (position, &kind) in kinds.iter().enumerate() {
                let name = match kinds {
                    _ if self.by_parity => format!("a chessboard’s {} squares", colour_name(kind)),
                    [_] => "the grid that its leaps keep to".to_owned(),
                    _ => remainders_in_words(cases, kind),
                };
                key.add(swatch((position, shown.contains(&(position, true)))), name);
            }
        }
        if let Some(&unvisited) = shown.iter().find(|(_, is_visited)| !is_visited) {
            key.add(swatch(unvisited), if is_animated { "faint: not yet visited" } else { "faint: never visited" });
        }
    }

    fn count_key(&self, scale: &Scale) -> ScaleKey {
        let min = min_visits(&self.visits);
        let max = max_visits(&self.visits);
        if max - min >= MAX_STEPS_IN_KEY {
            return keys::whole_ramp(scale, "Visits", min.into()..=max.into());
        }
        let mut square_counts = vec![0; (max - min) as usize + 1];
        for visits in self.visits.iter() {
            for square in visits.visited() {
                square_counts[(visits.count(square) - min) as usize] += 1;
            }
        }
        keys::steps(scale, "Visits", "Squares", (u64::from(min)..).zip(square_counts))
    }
}
