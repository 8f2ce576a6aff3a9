//! A board without a tour: the squares that its reason is about, and the moves that a reader needs to check it.

mod beads;
mod insets;
mod turn;
mod words;

use std::borrow::Cow;
use std::sync::Arc;

use super::drawn_route::DrawnRoute;
use super::move_lines::{self, LineKind, MoveLines};
use super::{inks, stages, trace};
use crate::analysis::facts::tours::{attempt, chequer_colour};
use crate::analysis::graph::nodes::distance_from_middle;
use crate::analysis::tours::{Fault, Forced, Proof, Reason, Tours, Use};
use crate::chess::{Case, Grid, Square};
use crate::figure::chequer;
use crate::figure::direct_labels::DirectLabels;
use crate::figure::layout::{Entry, Key, Symbol, View};
use crate::figure::style::{PagePart, ResolvedLook, Theme, sizes};
use crate::scene::{Align, Colour, Mark, Point, Rect};
use crate::text::prose::counted;

/// What a square is to a proof, in the order of the key.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Role {
    Marked,
    /// The square is marked, and its moves lead only to captives.
    Captor,
    /// The square is marked, and the captors need all its moves.
    Captive,
    /// The square neighbours the marked ones, and a tour can use two of its moves.
    TakesTwo,
    TakesOne,
    /// The square is the only way between the marked squares and the rest.
    Gate,
    Other,
    LeftOut,
}

impl Role {
    const ALL: [Self; 8] = [
        Self::Marked,
        Self::Captor,
        Self::Captive,
        Self::TakesTwo,
        Self::TakesOne,
        Self::Gate,
        Self::Other,
        Self::LeftOut,
    ];
}

pub(super) struct ProofPanel<'a> {
    look: &'a ResolvedLook,
    theme: &'a Theme,
    /// The square that the proof starts from, if it has one and it is shown.
    start: Option<Square>,
    case: &'a Case,
    tours: &'a Tours,
    reason: Option<&'a Reason>,
    roles: Grid<Role>,
    /// If the proof is about dark and light squares, this says whether the marked ones are dark. They are drawn dark
    /// whenever the two sets are not a chessboard's.
    marks_dark: Option<bool>,
    /// The dark and light squares are those of a chessboard.
    is_chequer: bool,
}

impl<'a> ProofPanel<'a> {
    pub fn new(look: &'a ResolvedLook, case: &'a Case, tours: &'a Tours) -> Self {
        let reason = tours.reason();
        let unmarked =
            |square| if tours.leaves_out(square) || !case.contains(square) { Role::LeftOut } else { Role::Other };
        let mut roles = Grid::on(case.board(), unmarked);
        if let Some(reason) = reason {
            // A taker that is marked too is drawn as marked.
            if let Proof::Bottleneck { takers, .. } = &reason.proof {
                for &(square, moves) in takers {
                    roles.fill([square].into_iter(), if moves == 1 { &Role::TakesOne } else { &Role::TakesTwo });
                }
            }
            roles.fill(reason.squares.squares(), &Role::Marked);
            match &reason.proof {
                Proof::Captors(captors) => {
                    roles.fill(reason.squares.squares(), &Role::Captive);
                    roles.fill(captors.iter().copied(), &Role::Captor);
                }
                Proof::Forced(Forced { fault: Fault::Gate(gate), .. }) => roles.fill([*gate].into_iter(), &Role::Gate),
                _ => {}
            }
        }
        let start = reason.and_then(|reason| reason.start).filter(|_| look.shows(PagePart::Start));
        let parity = reason.and_then(|reason| chequer_colour(case, tours, reason));
        let keeps_colour = || case.knight().parts().iter().all(|(long, short)| (long + short) % 2 == 0);
        let marks_dark = match reason.map(|reason| &reason.proof) {
            Some(Proof::Colours { .. } | Proof::TurnedColours { .. }) => Some(parity != Some(1)),
            Some(Proof::Disconnected { .. }) if keeps_colour() => parity.map(|parity| parity == 0),
            _ => None,
        };
        Self { look, theme: &look.theme, start, case, tours, reason, roles, marks_dark, is_chequer: parity.is_some() }
    }

    /// Returns the proof that the colours keep a tour from closing, unless the board is too large for insets.
    pub fn of_colours(look: &'a ResolvedLook, case: &'a Case, tours: &'a Tours) -> Option<Self> {
        let is_about_colours = matches!(tours.reason()?.proof, Proof::Colours { .. });
        (is_about_colours && case.board().area() <= stages::MAX_STAGED).then(|| Self::new(look, case, tours))
    }

    /// The colours are tints, so that lines and numbers show on them.
    fn colour(&self, role: Role) -> Colour {
        let theme = self.theme;
        let tint = |colour: Colour, strength: f32| theme.background.mixed(colour, strength);
        // A bare board has no words to speak of dark and light, so it only marks the squares.
        match (role, self.marks_dark.filter(|_| !self.look.bare)) {
            (Role::LeftOut, Some(_)) => theme.background,
            (_, Some(marks_dark)) => {
                let is_light = (role == Role::Marked) != marks_dark;
                chequer::strong(theme)[usize::from(is_light)]
            }
            (Role::Other, _) => theme.dark_square,
            (Role::LeftOut, _) => trace::left_out_colour(theme),
            (Role::Marked | Role::Captor, _) => {
                tint(inks::warm(theme, self.look.bare), if self.look.bare { 0.6 } else { 0.5 })
            }
            (Role::TakesOne, _) => tint(inks::cool(theme), 0.22),
            (Role::TakesTwo | Role::Captive | Role::Gate, _) => tint(inks::cool(theme), 0.48),
        }
    }

    /// Returns a good try at a tour, where one can be followed. A proof about a turn is no reason for it to fail.
    fn attempt(&self) -> Option<DrawnRoute<'a>> {
        let reason = self.reason.filter(|reason| !reason.is_about_turn())?;
        let route = attempt(self.case, self.tours, reason.start).filter(|route| route.leaps() > 1)?;
        Some(self.coloured(DrawnRoute::new(self.tours, Cow::Owned(route))))
    }

    /// Returns an attempt for the main panel, if it shows more than the proof's squares would.
    pub fn main_attempt(&self) -> Option<DrawnRoute<'a>> {
        (self.marks_dark.is_some() || matches!(self.reason?.proof, Proof::Search)).then(|| self.attempt())?
    }

    /// Makes the stops of a route as dark or light as their squares, if the colours are why it fails.
    pub fn coloured(&self, drawn: DrawnRoute<'a>) -> DrawnRoute<'a> {
        let beads = self.marks_dark.map(|_| [0, 1].map(|step| self.bead(*self.roles.at(drawn.route.square(step)))));
        DrawnRoute { beads, ..drawn }
    }

    /// Returns the colour of a bead that stands for a square.
    fn bead(&self, role: Role) -> Colour {
        match (self.marks_dark, role) {
            (Some(marks_dark), _) => {
                let is_light = (role == Role::Marked) != marks_dark;
                chequer::beads(self.theme)[usize::from(is_light)]
            }
            (None, Role::Marked | Role::Captor) => self.theme.accent,
            (None, _) => inks::cool(self.theme),
        }
    }

    /// Returns the square with a role that is nearest the middle.
    fn central(&self, role: Role) -> Option<Square> {
        self.squares(role).min_by_key(|&square| distance_from_middle(self.case.board(), square))
    }

    fn squares(&self, role: Role) -> impl Iterator<Item = Square> {
        self.roles.iter().filter(move |&(_, &assigned)| assigned == role).map(|(square, _)| square)
    }

    fn lines_from(&self, role: Role, kind: LineKind, colour: Colour, label: &'static str) -> MoveLines {
        MoveLines { moves: move_lines::moves_from(self.case, self.squares(role)), kind, colour, label }
    }

    fn arrows_from_one_square(&self) -> MoveLines {
        let moves = move_lines::moves_from(self.case, self.central(Role::Marked).into_iter());
        MoveLines { moves, kind: LineKind::Arrow, colour: self.theme.accent, label: "leaps from one square" }
    }

    /// Returns the sets of moves to draw, from the lowest to the topmost.
    fn line_sets(&self) -> Vec<MoveLines> {
        let ink = self.theme.ink;
        let faint = self.theme.muted.mixed(self.theme.dark_square, 0.35);
        let lines_from_others = || self.lines_from(Role::Other, LineKind::Thin, faint, "leaps");
        let lines_from_marked = || self.lines_from(Role::Marked, LineKind::Thin, ink, "leaps of those squares");
        let mut line_sets = match self.reason.map(|reason| &reason.proof) {
            None | Some(Proof::Search) => vec![lines_from_others()],
            Some(Proof::Disconnected { .. }) if self.marks_dark.is_some() => vec![self.arrows_from_one_square()],
            Some(Proof::Disconnected { .. }) => {
                vec![Some(lines_from_marked()).filter(MoveLines::is_drawn).unwrap_or_else(lines_from_others)]
            }
            Some(Proof::Asymmetric | Proof::TurnedColours { .. } | Proof::Middle) => Vec::new(),
            Some(Proof::Colours { .. }) => vec![self.arrows_from_one_square()],
            Some(Proof::TooFewSquares | Proof::DeadEnds) => {
                vec![self.lines_from(Role::Marked, LineKind::Arrow, ink, "the only leap")]
            }
            Some(Proof::Bottleneck { .. }) => vec![lines_from_marked()],
            Some(Proof::Captors(_)) => {
                vec![self.lines_from(Role::Captor, LineKind::Thin, ink, "leaps that stay inside")]
            }
            Some(Proof::Forced(forced)) => self.lines_of_uses(forced, faint),
        };
        line_sets.retain(MoveLines::is_drawn);
        line_sets
    }

    /// Returns the ruled-out, usable and forced moves of the marked squares and a gate. No other moves bear on the proof.
    fn lines_of_uses(&self, forced: &Forced, faint: Colour) -> Vec<MoveLines> {
        let lines = |wanted: Use, kind: LineKind, colour: Colour, label: &'static str| {
            let is_shown = |&&(ends, used): &&([Square; 2], Use)| used == wanted && self.bears_on_proof(ends);
            let moves = forced.moves.iter().filter(is_shown).map(|&(ends, _)| ends).collect();
            MoveLines { moves, kind, colour, label }
        };
        vec![
            lines(Use::Never, LineKind::Dashed, self.theme.accent, "ruled out"),
            lines(Use::Maybe, LineKind::Thin, faint, "usable leap"),
            lines(Use::Always, LineKind::Bold, self.theme.ink, "forced leap"),
        ]
    }

    fn bears_on_proof(&self, ends: [Square; 2]) -> bool {
        ends.iter().any(|&end| matches!(self.roles.at(end), Role::Marked | Role::Gate))
    }

    /// Adds the entries that the key still lacks. Only a lone panel's entries have counts, and it needs few, since its
    /// notes name the colours. `has_room` says that the squares are large enough for moves to be drawn.
    pub fn add_to(&self, key: &mut Key, is_lone: bool, has_room: bool) {
        let is_explained = is_lone && self.look.shows_our_notes();
        let mut entries = Vec::new();
        for role in Role::ALL.into_iter().filter(|_| !is_explained) {
            let count = self.squares(role).count() as u64;
            if let Some(label) = self.label(role, is_lone).filter(|_| count > 0) {
                let entry = Entry::new(Symbol::swatch(self.colour(role)), label);
                entries.push(if is_lone { entry.with_detail(counted(count, "square")) } else { entry });
            }
        }
        let line_sets = self.line_sets();
        if has_room && (!is_explained || line_sets.len() > 1) {
            entries.extend(line_sets.iter().map(|lines| Entry::new(lines.symbol(), lines.label)));
        }
        entries.extend(self.start.map(|_| Entry::new(Symbol::start_ring(), "start")));
        if self.tours.leaves_some_out() {
            entries.push(Entry::new(Symbol::swatch(self.colour(Role::LeftOut)), "out of reach"));
        }
        entries.retain(|entry| key.entries.iter().all(|known| known.label != entry.label));
        key.entries.extend(entries);
    }

    /// Draws the squares alone.
    pub fn cells(&self, view: &View<'a>) -> Mark<'a> {
        let colours: Arc<[Colour]> = Role::ALL.iter().map(|&role| self.colour(role)).collect();
        let indices = self.roles.map(|_, &role| role as u8);
        view.cells(&colours, move |y, row| row.copy_from_slice(indices.row(y)))
    }

    pub fn mark(&self, view: &View<'a>) -> Mark<'a> {
        let mut marks = vec![self.cells(view)];
        if move_lines::has_room(view) {
            marks.extend(self.line_sets().iter().map(|lines| lines.mark(view, self.case)));
            marks.extend(view.shown_squares().flat_map(|square| self.token(view, square)));
        }
        if !self.look.bare {
            marks.extend(self.turn_marks(view));
        }
        // A few marked squares would be lost on a large board, so they are outlined.
        const MAX_OUTLINED: usize = 12;
        let few = self.reason.map(|reason| &reason.squares).filter(|marked| marked.count() <= MAX_OUTLINED);
        if let Some(marked) = few.filter(|_| !view.style.look.bare && !view.has_large_cells()) {
            marks.extend(marked.squares().map(|square| view.outline(square, square)));
        }
        marks.extend(self.start.map(|start| view.ring(start, self.theme.knight)));
        Mark::Group(None, marks)
    }

    /// Draws a dot on a marked square, and a ring on one that it depends on. At a bottleneck, the ring holds the number
    /// of leaps that its square can take.
    fn token(&self, view: &View<'_>, square: Square) -> Vec<Mark<'static>> {
        let theme = self.theme;
        let centre = view.centre(square);
        let radius = (view.cell * 0.2).max(view.style.length(sizes::MIN_NUMBER) * 0.8).min(view.cell * 0.34);
        let ring =
            || vec![Mark::disc(centre, radius, inks::cool(theme)), Mark::disc(centre, radius * 0.84, theme.background)];
        let numbered = |digit: &str| {
            let font = view.style.semibold(sizes::MIN_NUMBER);
            let size = (radius * 1.25).round();
            let text =
                (size >= font.size).then(|| font.sized(size).text(digit, centre, Align::Centre, theme.ink).into());
            ring().into_iter().chain(text).collect()
        };
        match self.roles.at(square) {
            Role::Marked | Role::Captor if self.marks_dark.is_none() => {
                vec![Mark::disc(centre, radius * 0.6, theme.accent)]
            }
            Role::TakesOne => numbered("1"),
            Role::TakesTwo => numbered("2"),
            Role::Captive | Role::Gate => ring(),
            _ => Vec::new(),
        }
    }

    /// Names one square of each role on the board.
    pub fn labels(&self, view: &View<'a>) -> Mark<'static> {
        let mut labels = DirectLabels::new(view, &[]);
        if !self.look.shows_our_notes() || view.is_close_up() || !move_lines::has_room(view) {
            return labels.finish();
        }
        if self.marks_dark.is_some() {
            self.label_turn(view, &mut labels);
            return labels.finish();
        }
        let is_plain = |role: Role| matches!(role, Role::Other | Role::LeftOut);
        for square in view.shown_squares().filter(|&square| !is_plain(*self.roles.at(square))) {
            labels.keep_clear(Rect::around(view.centre(square), view.cell * 0.4));
            // A label beside its square would seem to name the next one.
            labels.avoid_line([-1.0, 1.0].map(|side| view.centre(square) + Point::new(side * view.cell, 0.0)));
        }
        for ends in self.line_sets().iter().flat_map(|lines| &lines.moves) {
            labels.avoid_line(ends.map(|end| view.centre(end)));
        }
        const MAX_TRIED: usize = 12;
        for role in Role::ALL {
            let Some(text) = self.label(role, true) else { continue };
            let is_warm = matches!(role, Role::Marked | Role::Captor);
            let colour = if is_warm { self.theme.accent } else { inks::cool(self.theme) };
            let mut squares: Vec<Square> = self.squares(role).collect();
            // The outermost squares have the fewest lines round them.
            squares.sort_by_key(|&square| -distance_from_middle(self.case.board(), square));
            squares.into_iter().take(MAX_TRIED).any(|at| labels.add(text, view.centre(at), view.cell * 0.22, colour));
        }
        labels.finish()
    }
}
