//! What explains a proof: its rule at one square, its count as beads, and an attempt that fails.

use std::rc::Rc;

use super::beads::{self, Clasp, MAX_IN_A_RING, Ring, Row};
use super::words::Step;
use super::{ProofPanel, Role};
use crate::analysis::tours::{Proof, Reason, Turn};
use crate::chess::{Move, Region, Square};
use crate::figure::insets::colour_flips;
use crate::figure::layout::{BoardBody, CellNeeds, Inset, Picture, View, trim};
use crate::figure::style::{Size, Style, sprite};
use crate::figure::tour::drawn_route::{DrawnRoute, Ending};
use crate::figure::tour::inks;
use crate::figure::tour::stages::Boards;
use crate::scene::{Colour, Mark, Outline, Rect};
use crate::text::prose::{counted, grouped};

/// The squares round a longer leap are too small to see.
const MAX_LEAP: u32 = 16;
const MIN_CELL: Size = Size(5.0);
/// A column beside the board holds this many insets.
const MAX_INSETS: usize = 2;

impl<'a> ProofPanel<'a> {
    /// `shown` is the tour or the attempt that the main panel has in place of the proof's squares.
    pub fn insets(self: &Rc<Self>, shown: Option<&DrawnRoute<'a>>) -> Vec<Inset<'a>> {
        let Some(reason) = self.reason else { return Vec::new() };
        let (rule, count) = self.steps(reason);
        let inset = |step: Step, picture: Option<Picture<'a>>| Some(Inset::new(step.heading, step.text, picture?));
        let board = self.case.board();
        let is_proof_hidden = shown.is_some() && self.marks_dark.is_none();
        // Under a wide tour there is no column to fill, so one inset gives the whole proof.
        if is_proof_hidden && self.tours.route.is_some() && 2 * board.width() > 3 * board.height() {
            let text = count.map_or(rule.text.clone(), |count| format!("{} {}", rule.text, count.text));
            return vec![Inset::new("Why no tour can close", text, self.whole_picture())];
        }
        let rule_picture = match reason.proof {
            Proof::TooFewSquares => None,
            _ if is_proof_hidden => Some(self.whole_picture()),
            Proof::Asymmetric => reason.turn.and_then(|turn| self.turned_board(turn)),
            Proof::Search | Proof::Forced(_) => None,
            Proof::Captors(_) => self.central(Role::Captor).and_then(|square| self.leaps_from(square)),
            _ => self.central(Role::Marked).and_then(|square| self.leaps_from(square)),
        };
        let has_whole_route = shown.is_some_and(|drawn| drawn.ending != Ending::Stuck);
        let count_picture = self.count_picture(reason, has_whole_route);
        let is_in_two_steps = rule_picture.is_some() && count.is_some() && count_picture.is_some();
        let numbered = |number: u8, step: Step| {
            if is_in_two_steps { Step { heading: format!("{number}. {}", step.heading), ..step } } else { step }
        };
        let count = count.and_then(|count| inset(numbered(2, count), count_picture));
        let last = std::iter::once_with(|| match shown {
            _ if self.marks_dark.is_some() && matches!(reason.proof, Proof::Disconnected { .. }) => self.even_steps(),
            Some(drawn) => self.last_square(drawn),
            None => self.attempt_inset(),
        });
        [inset(numbered(1, rule), rule_picture), count].into_iter().chain(last).flatten().take(MAX_INSETS).collect()
    }

    /// Shows why a knight keeps its colour, by the longest of its leaps.
    fn even_steps(&self) -> Option<Inset<'a>> {
        let knight = self.case.knight();
        let (long, short) = knight.parts().iter().copied().max().filter(|&(long, _)| long <= MAX_LEAP)?;
        let leap = if knight.plain().is_some() { "A leap" } else { "This leap" };
        let text = format!("{leap} is {} single steps. Each flips the colour, so it ends as it began.", long + short);
        Some(Inset::new("An even number of steps", text, colour_flips(knight, Square::new(0, 0))?))
    }

    /// Shows why a route goes no further than its last square.
    fn last_square(self: &Rc<Self>, drawn: &DrawnRoute<'a>) -> Option<Inset<'a>> {
        let number = drawn.route.leaps() + 1;
        let (heading, text) = match drawn.ending {
            Ending::Stuck => ("No leap left", format!("Every square in reach of square {number} is already visited.")),
            Ending::CannotClose => {
                ("No leap home", format!("None of the leaps from square {number} lands on the start."))
            }
            Ending::Closes | Ending::Open => return None,
        };
        Some(Inset::new(heading, text, self.leaps_from(drawn.route.end())?))
    }

    fn body(&self) -> BoardBody {
        BoardBody::of(self.look, self.case, CellNeeds::of_size(self.look, MIN_CELL))
    }

    fn whole_picture(self: &Rc<Self>) -> Picture<'a> {
        let proof = Rc::clone(self);
        Picture::board(self.body(), move |view| vec![proof.mark(view)])
    }

    fn attempt_inset(&self) -> Option<Inset<'a>> {
        let drawn = self.attempt()?;
        let leaps = drawn.route.leaps();
        let total = self.tours.square_count;
        let text = match drawn.ending {
            Ending::Stuck => {
                let crosses = if leaps as u64 + 2 == total { "cross" } else { "crosses" };
                format!(
                    "This route is stuck after {} of the {} squares, and misses the {crosses}.",
                    leaps + 1,
                    grouped(total)
                )
            }
            _ => "This route visits every square, but ends with no leap home.".to_owned(),
        };
        let boards = Boards { look: self.look, case: self.case, drawn: &drawn };
        Some(Inset::new("An attempt", text, boards.picture(0..0, vec![(0..leaps, inks::cool(self.theme))])))
    }

    /// Draws every leap from one square. Those that land on no square end in a cross.
    fn leaps_from(self: &Rc<Self>, from: Square) -> Option<Picture<'a>> {
        let reach = Some(self.case.knight().longest_leap()).filter(|&leap| leap <= MAX_LEAP).map(i64::from)?;
        let corners = [-reach, reach].map(|offset| Square::new(from.x + offset, from.y + offset));
        let proof = Rc::clone(self);
        Some(Picture::region(self.body(), corners, move |view| proof.leap_marks(view, from, Region::between(corners))))
    }

    fn leap_marks(&self, view: &View<'_>, from: Square, region: Region) -> Vec<Mark<'static>> {
        let Style { theme, unit, .. } = view.style;
        let landing = |at: Square| self.case.landing(from, Move { dx: at.x - from.x, dy: at.y - from.y });
        let is_block = |at: Square| self.case.board().contains(at) && self.case.surface().is_blocked(at);
        let mut marks = Vec::new();
        for at in region.squares() {
            let colour =
                landing(at).map(|square| self.colour(*self.roles.at(square))).or(is_block(at).then_some(theme.blocked));
            let area = view.cell_area(at);
            let area = Rect { right: area.right - 1.0, bottom: area.bottom - 1.0, ..area };
            marks.extend(colour.map(|colour| Mark::SolidRect(area, colour)));
        }
        let radius = (view.cell * 0.24).max(2.5 * unit);
        let fill_of = |square: Square| self.bead(*self.roles.at(square));
        let bead = |at: Square, fill: Colour| {
            [Mark::disc(view.centre(at), radius, theme.muted), Mark::disc(view.centre(at), radius - unit, fill)]
        };
        for step in self.case.knight().move_list() {
            let to = Square::new(from.x + step.dx, from.y + step.dy);
            let mut line = [[view.centre(from), view.centre(to)]];
            trim(&mut line, 0.0, radius + unit);
            let [start, end] = line[0];
            if let Some(square) = landing(to) {
                marks.extend(sprite::arrow([start, end], 1.4 * unit, 6.5 * unit, theme.ink));
                marks.extend(bead(to, fill_of(square)));
            } else {
                marks.push(Mark::line(start, end, unit, theme.muted).dashed(Some([1.5 * unit, 3.5 * unit])));
                let ink = if is_block(to) { theme.ink_on(theme.blocked) } else { theme.muted };
                marks.push(Mark::stroked(Outline::cross(radius * 0.65), view.centre(to), 1.5 * unit, ink));
            }
        }
        marks.extend(bead(from, fill_of(from)));
        marks
    }

    /// `has_whole_route` says that the main panel shows a route through every square.
    fn count_picture(&self, reason: &Reason, has_whole_route: bool) -> Option<Picture<'a>> {
        let theme = self.theme;
        let count = reason.squares.count() as u64;
        let total = self.tours.square_count;
        let [ours, theirs] = self.names();
        let [our_colour, their_colour] = [Role::Marked, Role::Other].map(|role| self.bead(role));
        let alternating = |count: u64| [our_colour, their_colour].into_iter().cycle().take(count as usize).collect();
        let pairs = |longer: (u64, String), shorter: (u64, String)| {
            let row = |(count, label), colour| Row { count, colour, label };
            Some(beads::pairs([row(longer, our_colour), row(shorter, their_colour)]))
        };
        let named = |count: u64, name: &str| (count, format!("{} {name}", grouped(count)));
        let ring =
            |beads, circled, clasp, words| Some(beads::ring(Ring { beads, circled, clasp, words, is_route: false }));
        match &reason.proof {
            &Proof::Colours { others } if count == others + 1 && total <= MAX_IN_A_RING => {
                let clasp = if reason.rules_out_open { Clasp::Open } else { Clasp::Refused };
                let words = [named(count, ours).1, named(others, theirs).1];
                let circled = vec![0, total as usize - 1];
                Some(beads::ring(Ring { beads: alternating(total), circled, clasp, words, is_route: has_whole_route }))
            }
            &Proof::Colours { others } => pairs(named(count, ours), named(others, theirs)),
            Proof::DeadEnds if reason.rules_out_open => {
                // A given start uses up one of the tour's two ends.
                let ends = 2 - u64::from(reason.start.is_some());
                pairs((count, counted(count, "dead end")), (ends, format!("{} to use", counted(ends, "end"))))
            }
            Proof::Bottleneck { needed, takers } => {
                let taken = takers.iter().map(|&(_, moves)| u64::from(moves)).sum();
                pairs(named(*needed, "leaps needed"), named(taken, "on offer"))
            }
            Proof::Captors(_) => {
                if !(3..=MAX_IN_A_RING).contains(&count) {
                    return None;
                }
                let clasp = if reason.rules_out_open { Clasp::Open } else { Clasp::Joined };
                ring(
                    alternating(count),
                    Vec::new(),
                    clasp,
                    [format!("only {count}"), format!("out of {}", grouped(total))],
                )
            }
            Proof::Middle if reason.turn == Some(Turn::Half) => {
                let half = (total.min(MAX_IN_A_RING) / 2) as usize;
                let beads = [vec![inks::cool(theme); half], vec![theme.accent], vec![theme.muted; half]].concat();
                let words = ["two halves".to_owned(), format!("of {}", counted(total / 2, "leap"))];
                ring(beads, vec![0, 2 * half], Clasp::Refused, words).filter(|_| total <= MAX_IN_A_RING)
            }
            Proof::Middle => pairs(named(4, "copies"), named(2, "leaps allowed")),
            &Proof::TurnedColours { shift, .. } if total <= MAX_IN_A_RING => {
                let words = [format!("{} on,", counted(shift, "leap")), format!("{ours} again")];
                ring(alternating(total), vec![0, shift as usize], Clasp::Joined, words)
            }
            _ => None,
        }
    }
}
