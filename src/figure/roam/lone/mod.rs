//! The still of one walk. One strand is strong and the rest is quiet, or, if the walk is long, squares are shaded.

mod focus;
mod insets;
mod kind_by_move;
mod kinds;
mod leap_scrap;
mod loops;
mod path;
mod words;

use std::sync::Arc;

use self::focus::{Focus, Story, Strand};
use self::kinds::Kinds;
use self::path::Path;
use super::background::{self, Background, Shading};
use super::{ColorBy, Roams, Subject, piece, symbols, tangle};
use crate::analysis::graph::visits::Visits;
use crate::analysis::graph::walk::Walk;
use crate::chess::{Case, Move, Region, Square};
use crate::figure::chequer;
use crate::figure::direct_labels::DirectLabels;
use crate::figure::layout::{CellNeeds, Drawing, FigureSpec, Key, Placement, Symbol, View};
use crate::figure::style::{Labels, PagePart, Size, sizes};
use crate::scene::{Colour, Mark, Rect};

struct Lone<'a> {
    subject: Subject<'a>,
    case: &'a Case,
    walk: &'a Walk,
    story: Story,
    kinds: Option<Kinds>,
    /// A long walk's squares are shaded by their visits, unless colour shows their kinds.
    counts: Option<Background>,
    /// Small pictures show only this part of the board.
    part: Region,
}

/// The subject is one walk, which leaves its start.
pub(super) fn spec<'a>(subject: &Subject<'a>) -> FigureSpec<'a> {
    let (case, walk) = (&subject.roams.cases[0], &subject.roams.walks[0]);
    let kinds = Kinds::of(subject.roams.colour_by, case);
    let story = Story::new(case, walk, &subject.visits[0]);
    let story = if kinds.is_some() { story.evened(walk) } else { story };
    let counts = (story.strand == Strand::None && kinds.is_none()).then(|| {
        // Under `--color-by congruence`, a knight without a common factor has no kinds to show.
        let roams = Roams { colour_by: ColorBy::Time, ..subject.roams };
        Background::new(&Subject { roams, ..subject.clone() }, Shading::Count)
    });
    let lone = Arc::new(Lone {
        subject: subject.clone(),
        case,
        walk,
        story,
        kinds,
        counts,
        part: insets::walked_part(case, walk),
    });
    let (headings, key) = (words::headings(&lone), lone.key());
    let (for_words, for_drawing) = (Arc::clone(&lone), Arc::clone(&lone));
    FigureSpec::new(
        subject.look,
        subject.panels(lone.cell_needs()),
        move |placement| {
            let mut key = key.clone();
            key.entries.extend(for_words.label_ends(placement).1.entries);
            (headings.clone(), key)
        },
        move |placement| Drawing::Still(for_drawing.marks(placement)),
    )
    .with_insets(move || insets::insets(&lone))
}

impl<'a> Lone<'a> {
    fn visits(&self) -> &Visits {
        &self.subject.visits[0]
    }

    fn has_lines(&self) -> bool {
        self.story.strand != Strand::None
    }

    /// Returns whether the subject is the route that is left without the loops. Its stops are then numbered from 1.
    fn shows_route(&self) -> bool {
        self.story.strand == Strand::WithoutLoops
    }

    /// Returns whether the stops are dark and light like their squares, and so need no key.
    fn has_chequered_stops(&self) -> bool {
        self.has_lines() && self.kinds.is_some_and(Kinds::are_colours)
    }

    /// A walk with lines has its numbers on its stops instead.
    fn numbers_first_visits(&self) -> bool {
        !self.has_lines() && self.subject.look.labels == Labels::On
    }

    fn end(&self) -> Square {
        self.walk.square(self.walk.leaps())
    }

    /// Returns whether the walk is a speck on its board, and so is enlarged in an inset.
    fn has_close_up(&self) -> bool {
        const MIN_BOARD_SIDE: u32 = 28;
        let min_side = MIN_BOARD_SIDE.max(3 * self.part.width().max(self.part.height()));
        self.subject.look.shows_insets() && self.case.board().longer_side() >= min_side
    }

    fn cell_needs(&self) -> CellNeeds {
        /// A tall board is made taller, if that gives its squares this side.
        const TRACED_CELL: Size = Size(22.0);
        let (look, board) = (self.subject.look, self.case.board());
        match &self.counts {
            Some(counts) => counts.cell_needs(&self.subject),
            None if look.labels == Labels::On => CellNeeds::holding(look, &self.walk.leaps().to_string()),
            None if board.height() > board.width() => CellNeeds::of_size(look, TRACED_CELL),
            None => CellNeeds::PLAIN,
        }
    }

    /// Returns the steps whose leaps are drawn strongly, and those drawn quietly. A repeated leap is drawn once.
    fn strong_and_quiet_steps(&self) -> (Vec<usize>, Vec<usize>) {
        let leap_of = |step: usize| (self.walk.square(step), self.walk.square(step + 1));
        let is_strong = |step: &usize| self.story.strong_steps.iter().any(|&other| leap_of(other) == leap_of(*step));
        tangle::distinct_steps(self.walk, 0).into_iter().partition(is_strong)
    }

    /// Returns the accent colour, unless that marks the squares of a grid or the author's palette replaces it.
    fn strand_colour(&self) -> Colour {
        let theme = &self.subject.look.theme;
        match self.kinds {
            Some(Kinds::Colours { .. }) => theme.accent,
            Some(Kinds::Grid { .. }) => theme.ink,
            None if self.subject.look.has_own_palette => theme.categories[0],
            None => theme.accent,
        }
    }

    fn quiet_colour(&self) -> Colour {
        let theme = &self.subject.look.theme;
        if self.has_chequered_stops() {
            return theme.accent;
        }
        let is_blue = self.shows_route() && !self.subject.look.has_own_palette;
        theme.light_square.mixed(if is_blue { theme.categories[0] } else { theme.muted }, 0.62)
    }

    /// Returns the squares that have an outline: the last to be found, or else a long walk's few busiest.
    fn outlined(&self) -> Vec<Square> {
        const MAX_BUSIEST: usize = 4;
        match self.story.focus {
            _ if self.kinds.is_some() || !self.subject.look.shows_our_notes() => Vec::new(),
            Focus::Cover(last) => vec![last],
            Focus::Repeats | Focus::Visits if !self.has_lines() => {
                let busiest: Vec<Square> = self.visits().busiest().take(MAX_BUSIEST + 1).collect();
                if busiest.len() <= MAX_BUSIEST && self.visits().max > 2 { busiest } else { Vec::new() }
            }
            _ => Vec::new(),
        }
    }

    fn missed(&self) -> &[Square] {
        match &self.story.focus {
            Focus::Missed(missed) if self.kinds.is_none() => missed,
            _ => &[],
        }
    }

    /// Draws the squares. `fill` picks one of `fills` for a square, or leaves it its own colour.
    fn cells(
        &self,
        view: &View<'a>,
        fills: &[Colour],
        fill: impl Fn(&Visits, Square) -> Option<usize> + Send + Sync + 'a,
    ) -> Mark<'a> {
        const OFF_BOARD: u8 = 2;
        const FIRST_GROUND: u8 = 3;
        const FIRST_FILL: u8 = 5;
        let theme = view.style.theme;
        // A fine chequer in its usual colours would compete with the lines on it.
        let darkness = if view.has_large_cells() { [1.0, 0.0] } else { [0.6, 0.2] };
        let chequer = darkness.map(|share| theme.light_square.mixed(theme.dark_square, share));
        let grounds = self.kinds.map_or(chequer, |kinds| kinds.grounds(theme));
        let colours = [&chequer[..], &[theme.page_colour()], &grounds, fills].concat().into();
        let (visits, kinds) = (Arc::clone(&self.subject.visits), self.kinds);
        let (board, shade) = (view.board, chequer::shades(view));
        chequer::cells(view, &colours, move |square| {
            if !board.contains(square) {
                return OFF_BOARD;
            }
            match (fill(&visits[0], square), kinds) {
                (Some(index), _) => FIRST_FILL + index as u8,
                (None, Some(kinds)) => FIRST_GROUND + kinds.index(square) as u8,
                (None, None) => shade(square),
            }
        })
    }

    fn marks(&self, placement: &Placement<'a>) -> Vec<Mark<'a>> {
        let view = &placement.views[0];
        let (theme, path) = (view.style.theme, Path::new(self, view));
        let filled_kinds = self.kinds.filter(|_| !self.has_lines());
        let mut marks = vec![match &self.counts {
            Some(counts) => counts.cells(view, self.case, self.walk.leaps()),
            None => self.cells(view, &Kinds::inks(theme), move |visits, square| {
                filled_kinds.filter(|_| visits.count(square) > 0).map(|kinds| kinds.index(square))
            }),
        }];
        let dot_radius = (view.cell * 0.3).max(view.marker_style().length(sizes::LINE));
        marks.extend(self.missed().iter().map(|&square| Mark::disc(view.centre(square), dot_radius, theme.accent)));
        marks.extend(self.outlined().into_iter().map(|square| view.outline(square, square)));
        if self.has_lines() {
            marks.extend(path.marks());
        } else if self.walk.fell() {
            marks.extend(piece::hop(view, self.walk, self.walk.leaps() - 1, 1.0, theme.accent, 0.0));
        }
        let leaps = self.walk.leaps();
        marks.extend(self.counts.iter().map(|counts| counts.numbers(&self.subject, view, leaps)));
        if let Some(kinds) = filled_kinds.filter(|_| self.numbers_first_visits()) {
            let fill = |square| Kinds::inks(theme)[kinds.index(square)];
            marks.push(background::numbers(&self.subject, view, leaps, &leaps.to_string(), fill));
        }
        marks.push(self.label_ends(placement).0);
        marks.extend(path.ends());
        marks
    }

    /// Returns the labels of the start and the end, and key entries for those that get none.
    fn label_ends(&self, placement: &Placement<'a>) -> (Mark<'static>, Key) {
        let (view, look) = (&placement.views[0], self.subject.look);
        let path = Path::new(self, view);
        let start = self.walk.square(0);
        let mut ends = Vec::new();
        if look.shows(PagePart::Start) && start != self.end() {
            ends.push((start, "start", Symbol::start_ring()));
        }
        if !self.walk.fell() {
            ends.push((self.end(), if start == self.end() { "start and end" } else { "end" }, Symbol::knight()));
        }
        let mut labels = DirectLabels::new(view, &[]);
        path.make_room(&mut labels);
        let has_counts = self.counts.as_ref().is_some_and(|counts| counts.has_numbers(&self.subject, view));
        if has_counts || self.numbers_first_visits() {
            let numbered = view.shown_squares().filter(|&square| self.visits().count(square) > 0);
            let height = (view.cell * 0.4).max(view.style.length(sizes::MIN_LARGE_CELL));
            for area in numbered.map(|square| view.cell_area(square)) {
                labels.keep_clear(Rect::new(area.left, area.centre().y - height / 2.0, area.width(), height));
            }
        }
        let mut key = Key::default();
        for (square, word, symbol) in ends {
            let is_labelled = look.shows_our_notes()
                && !view.is_close_up()
                && !self.has_close_up()
                && labels.add(&placement.label(word), view.centre(square), path.radius(square) * 0.86, look.theme.ink);
            if !is_labelled {
                key.add(symbol, word);
            }
        }
        (labels.finish(), key)
    }

    /// Returns the key, but for the start and the end.
    fn key(&self) -> Key {
        let (theme, board) = (&self.subject.look.theme, self.case.board());
        let mut key = self.counts.as_ref().map_or_else(Key::default, |counts| counts.key(&self.subject, false));
        key.stays_below = self.counts.is_none() && board.height() <= board.width();
        if !self.missed().is_empty() {
            // If every unvisited square has a dot, the entry for "never visited" would say the same.
            if self.visits().squares + self.missed().len() as u64 == self.case.square_count() as u64 {
                key.entries.clear();
            }
            key.add(symbols::dot(theme.accent), "missed");
        }
        if let Some(kinds) = self.kinds.filter(|_| !self.has_chequered_stops()) {
            for (index, name) in words::kind_names(kinds).into_iter().enumerate() {
                let ink = Kinds::inks(theme)[index];
                if self.visits().visited().any(|square| kinds.index(square) == index) {
                    key.add(if self.has_lines() { symbols::dot(ink) } else { Symbol::swatch(ink) }, name);
                }
            }
        }
        if let Some([strong, quiet]) = words::strand_names(self.story.strand)
            && !self.strong_and_quiet_steps().1.is_empty()
        {
            key.add(Symbol::arrow(self.strand_colour()), strong);
            key.add(Symbol::line(self.quiet_colour(), None), quiet);
        }
        if !self.way_back().is_empty() {
            key.add(Symbol::line(theme.ink, Some(path::DASHES)), "a shortest way back");
        }

        // The note on a fall has its cross.
        if !self.subject.look.shows_our_notes() {
            self.subject.add_fall_to(&mut key);
        }
        key
    }

    fn way_back(&self) -> &[(Square, Move)] {
        match &self.story.focus {
            Focus::WayBack(leaps) if self.subject.roams.colour_by == ColorBy::Time => leaps,
            _ => &[],
        }
    }
}
