//! A board without a tour: the squares that its reason is about, and the moves that a reader needs to check it.

use std::sync::Arc;

use super::move_lines::{self, LineKind, MoveLines};
use super::trace;
use crate::analysis::graph::nodes::distance_from_middle;
use crate::analysis::tours::{Fault, Forced, Proof, Reason, Tours, Use};
use crate::chess::{Case, Grid, Square};
use crate::figure::layout::{Entry, Key, Symbol, View};
use crate::figure::style::{PagePart, ResolvedLook, Theme};
use crate::scene::{Colour, Mark};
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

    /// The colours are tints, so that lines and numbers show on them.
    fn colour(self, theme: &Theme) -> Colour {
        let categories = theme.category_colours();
        let warm = categories[3 % categories.len()];
        let cool = categories[0];
        let tint = |colour: Colour, strength: f32| theme.background.mixed(colour, strength);
        match self {
            Self::Other => theme.dark_square,
            Self::LeftOut => trace::left_out_colour(theme),
            Self::Marked | Self::Captor => tint(warm, 0.6),
            Self::TakesOne => tint(cool, 0.22),
            Self::TakesTwo | Self::Captive | Self::Gate => tint(cool, 0.48),
        }
    }
}

pub(super) struct ProofPanel<'a> {
    theme: &'a Theme,
    /// The square that the proof starts from, if it has one and it is shown.
    start: Option<Square>,
    case: &'a Case,
    reason: Option<&'a Reason>,
    roles: Grid<Role>,
}

impl<'a> ProofPanel<'a> {
    pub fn new(look: &'a ResolvedLook, case: &'a Case, tours: &'a Tours) -> Self {
        let reason = tours.reason();
        let unmarked =
            |square| if tours.leaves_out(square) || !case.contains(square) { Role::LeftOut } else { Role::Other };
        let mut roles = Grid::on(case.board(), unmarked);
        let mut assign = |squares: &[Square], role: Role| roles.fill(squares.iter().copied(), &role);
        if let Some(reason) = reason {
            if let Proof::Bottleneck { takers, .. } = &reason.proof {
                for &(square, moves) in takers {
                    assign(&[square], if moves == 1 { Role::TakesOne } else { Role::TakesTwo });
                }
            }
            assign(&reason.squares, Role::Marked);
            match &reason.proof {
                Proof::Forced(Forced { fault: Fault::Apart { captors }, .. }) if !captors.is_empty() => {
                    assign(&reason.squares, Role::Captive);
                    assign(captors, Role::Captor);
                }
                Proof::Forced(Forced { fault: Fault::Gate(gate), .. }) => assign(&[*gate], Role::Gate),
                _ => {}
            }
        }
        let start = reason.and_then(|reason| reason.start).filter(|_| look.shows(PagePart::Start));
        Self { theme: &look.theme, start, case, reason, roles }
    }

    fn squares(&self, role: Role) -> impl Iterator<Item = Square> {
        self.roles.iter().filter(move |&(_, &assigned)| assigned == role).map(|(square, _)| square)
    }

    fn lines_from(&self, role: Role, kind: LineKind, colour: Colour, label: &'static str) -> MoveLines {
        MoveLines { moves: move_lines::moves_from(self.case, self.squares(role)), kind, colour, label }
    }

    /// Returns the sets of moves to draw, from the lowest to the topmost.
    fn line_sets(&self) -> Vec<MoveLines> {
        let ink = self.theme.ink;
        let faint = self.theme.muted.mixed(self.theme.dark_square, 0.35);
        let lines_from_others = || self.lines_from(Role::Other, LineKind::Thin, faint, "moves");
        let lines_from_marked = || self.lines_from(Role::Marked, LineKind::Thin, ink, "moves of marked squares");
        let mut line_sets = match self.reason.map(|reason| &reason.proof) {
            None | Some(Proof::Search) => vec![lines_from_others()],
            Some(Proof::Disconnected { .. }) => {
                vec![Some(lines_from_marked()).filter(MoveLines::is_drawn).unwrap_or_else(lines_from_others)]
            }
            Some(Proof::Asymmetric) => Vec::new(),
            Some(Proof::Colours { .. } | Proof::TurnedColours { .. } | Proof::Middle) => {
                let central = self.squares(Role::Marked).min_by_key(|&at| distance_from_middle(self.case.board(), at));
                let moves = move_lines::moves_from(self.case, central.into_iter());
                vec![MoveLines { moves, kind: LineKind::Arrow, colour: ink, label: "moves from one square" }]
            }
            Some(Proof::TooFewSquares | Proof::DeadEnds) => {
                vec![self.lines_from(Role::Marked, LineKind::Arrow, ink, "the only move")]
            }
            Some(Proof::Bottleneck { .. }) => vec![lines_from_marked()],
            Some(Proof::Forced(Forced { fault: Fault::Apart { captors }, .. })) if !captors.is_empty() => {
                vec![self.lines_from(Role::Captor, LineKind::Thin, ink, "moves that stay inside")]
            }
            Some(Proof::Forced(forced)) => self.lines_of_uses(forced, faint),
        };
        line_sets.retain(MoveLines::is_drawn);
        line_sets
    }

    /// Returns the ruled-out, usable and forced moves of the marked squares. No other moves bear on the proof.
    fn lines_of_uses(&self, forced: &Forced, faint: Colour) -> Vec<MoveLines> {
        let marked_ends = |ends: [Square; 2]| ends.iter().filter(|&&end| *self.roles.at(end) == Role::Marked).count();
        let lines = |wanted: Use, kind: LineKind, colour: Colour, label: &'static str| {
            let is_shown = |&&(ends, used): &&([Square; 2], Use)| used == wanted && marked_ends(ends) > 0;
            let moves = forced.moves.iter().filter(is_shown).map(|&(ends, _)| ends).collect();
            MoveLines { moves, kind, colour, label }
        };
        vec![
            lines(Use::Never, LineKind::Dashed, self.theme.accent, "ruled out"),
            lines(Use::Maybe, LineKind::Thin, faint, "usable move"),
            lines(Use::Always, LineKind::Bold, self.theme.ink, "forced move"),
        ]
    }

    /// Adds the entries that the key still lacks. Only a lone panel's entries have counts.
    pub fn add_to(&self, key: &mut Key, is_lone: bool, has_room: bool) {
        let mut entries = Vec::new();
        for role in Role::ALL {
            let count = self.squares(role).count() as u64;
            if let Some(label) = self.label(role, is_lone).filter(|_| count > 0) {
                let entry = Entry::new(Symbol::swatch(role.colour(self.theme)), label);
                entries.push(if is_lone { entry.with_detail(counted(count, "square")) } else { entry });
            }
        }
        entries
            .extend(self.line_sets().iter().filter(|_| has_room).map(|lines| Entry::new(lines.symbol(), lines.label)));
        entries.extend(self.start.map(|_| Entry::new(Symbol::start_ring(), "start")));
        entries.retain(|entry| key.entries.iter().all(|known| known.label != entry.label));
        key.entries.extend(entries);
    }

    fn label(&self, role: Role, is_lone: bool) -> Option<&'static str> {
        let proof = &self.reason?.proof;
        Some(match role {
            Role::Marked => "marked",
            Role::Captor => "marked, with no way out",
            Role::Captive => "marked, with no move to spare",
            Role::TakesOne => "can take one move",
            Role::TakesTwo => "can take two moves",
            Role::Gate => "the one way through",
            Role::Other
                if is_lone
                    && matches!(
                        proof,
                        Proof::Colours { .. } | Proof::TurnedColours { .. } | Proof::Disconnected { .. }
                    ) =>
            {
                "the others"
            }
            Role::Other | Role::LeftOut => return None,
        })
    }

    pub fn mark(&self, view: &View<'a>) -> Mark<'a> {
        let colours: Arc<[Colour]> = Role::ALL.iter().map(|role| role.colour(self.theme)).collect();
        let indices = self.roles.map(|_, &role| role as u8);
        let mut marks = vec![view.cells(&colours, move |y, row| row.copy_from_slice(indices.row(y)))];
        if move_lines::has_room(view) {
            marks.extend(self.line_sets().iter().map(|lines| lines.mark(view, self.case)));
        }
        // A few marked squares would be lost on a large board, so they are outlined.
        const MAX_OUTLINED: usize = 12;
        let marked = self.reason.map_or(&[][..], |reason| &reason.squares);
        if !view.style.look.bare && !view.has_large_cells() && marked.len() <= MAX_OUTLINED {
            marks.extend(marked.iter().map(|&square| view.outline(square, square)));
        }
        marks.extend(self.start.map(|start| view.ring(start, self.theme.knight)));
        Mark::Group(None, marks)
    }
}
