//! The words of several pieces on one board: who gets to the most squares first, or to the target.

use super::ways;
use crate::analysis::facts::squares::Squares;
use crate::analysis::graph::race::Race;
use crate::chess::{Case, Square};
use crate::figure::layout::{Headings, Note, Symbol};
use crate::figure::phrases::{CaseNames, Whereabouts, all_of, counted_in_words, none_of, number};
use crate::figure::reach::Reaches;
use crate::figure::route::pieces::Piece;
use crate::figure::style::sprite;
use crate::text::prose::{capitalised, counted, grouped, listed};

/// A title names at most this many pieces that share the lead.
const MAX_NAMED: usize = 3;

pub(crate) struct RaceWords<'a> {
    pub case_names: CaseNames<'a>,
    pub reaches: Reaches<'a>,
    pub pieces: &'a [Piece],
    pub race: &'a Race,
}

impl RaceWords<'_> {
    pub fn headings(&self) -> Headings {
        let (title, notes) = match self.target() {
            Some(target) => (self.route_title(target), Vec::new()),
            None => (self.title(), Vec::from_iter(self.tie_note())),
        };
        let results =
            self.pieces.iter().enumerate().map(|(index, piece)| format!("{}: {}", piece.name, self.result(index)));
        Headings {
            title: capitalised(&title),
            subtitle: self.subtitle(),
            notes,
            details: results.collect::<Vec<_>>().join("; "),
            ..Headings::default()
        }
    }

    fn target(&self) -> Option<Square> {
        self.reaches.routes.first().map(|&(target, _)| target)
    }

    /// Returns how one piece fares, for the key.
    pub fn result(&self, piece: usize) -> String {
        let Some(target) = self.target() else {
            return format!("first to {}", counted(self.race.wins[piece], "square"));
        };
        let name = self.case_names.square(0, target);
        match (self.reaches.distances[piece].to(target), self.reaches.bundles[piece].count) {
            (None, _) => format!("no way to {name}"),
            (Some(0), _) => format!("starts on {name}"),
            (Some(moves), None) => counted(moves.into(), "move"),
            (Some(moves), Some(count)) => format!("{}, {}", counted(moves.into(), "move"), ways(count)),
        }
    }

    /// Returns the pieces' own name if they are all alike, and otherwise `piece`.
    fn noun(&self) -> String {
        if self.case_names.knights_vary {
            "piece".to_owned()
        } else {
            self.case_names.subject().trim_start_matches("the ").to_owned()
        }
    }

    /// Returns `both knights`, `the camel and the zebra` or `five pieces`.
    fn group(&self, members: &[usize]) -> String {
        match members.len() {
            count if count == self.pieces.len() => all_of(count, &self.noun()),
            ..=MAX_NAMED => {
                listed(&members.iter().map(|&piece| &self.pieces[piece].mention).collect::<Vec<_>>(), "and")
            }
            count => counted_in_words(count as u64, &self.noun()),
        }
    }

    fn title(&self) -> String {
        let Race { ref wins, ties, .. } = *self.race;
        let most = wins.iter().copied().max().unwrap_or(0);
        let leaders: Vec<usize> = (0..wins.len()).filter(|&piece| wins[piece] == most).collect();
        let squares = counted(most, "square");
        match leaders[..] {
            _ if most == 0 => format!("{} gets to any square first", none_of(wins.len(), &self.noun())),
            [leader] if wins.len() == 2 => {
                let (winner, loser) = (&self.pieces[leader].mention, &self.pieces[1 - leader].mention);
                let rest = if wins[1 - leader] == 0 { "none".to_owned() } else { grouped(wins[1 - leader]) };
                format!("{winner} gets to {squares} first, and {loser} to {rest}")
            }
            [leader] => {
                let all = grouped(self.reaches.cases[0].square_count() as u64);
                format!("{} gets to the most squares first: {} of {all}", self.pieces[leader].mention, grouped(most))
            }
            _ if leaders.len() == wins.len() => {
                let tied = match ties {
                    0 => "none is a tie".to_owned(),
                    1 => "one is a tie".to_owned(),
                    _ => format!("{} are ties", grouped(ties)),
                };
                format!("each {} gets to {squares} first, and {tied}", self.noun())
            }
            _ => format!("{} lead, each first to {squares}", self.group(&leaders)),
        }
    }

    fn route_title(&self, target: Square) -> String {
        let name = self.case_names.square(0, target);
        let moves: Vec<Option<u32>> = self.reaches.distances.iter().map(|distances| distances.to(target)).collect();
        let Some(&fewest) = moves.iter().flatten().min() else {
            return format!("{} can get to {name}", none_of(moves.len(), &self.noun()));
        };
        let leaders: Vec<usize> = (0..moves.len()).filter(|&piece| moves[piece] == Some(fewest)).collect();
        let (who, taken) = (self.group(&leaders), counted_in_words(fewest.into(), "move"));
        match (leaders.len(), fewest) {
            (1, 0) => format!("{who} already stands on {name}"),
            (_, 0) => format!("{who} already stand on {name}"),
            (1, _) if moves.iter().flatten().count() == 1 => format!("only {who} can get to {name}, in {taken}"),
            (1, _) => format!("{who} gets to {name} first, in {taken}"),
            _ => format!("{who} get to {name} in {taken}: a tie"),
        }
    }

    fn subtitle(&self) -> String {
        let names = self.case_names;
        let who = if names.knights_vary { String::new() } else { format!(" for {}", names.subject_with_leaps()) };
        let mut words =
            format!("Who needs the fewest moves{} to each square,{who}{}.", names.at_start(), names.on_board());
        if self.reaches.has_paths() {
            words += " Arrows show one shortest path of each piece.";
        }
        if names.cases[0].board().is_window() {
            words += " Paths may leave this window.";
        }
        words
    }

    /// Points at the earliest ties, or says why there are none.
    fn tie_note(&self) -> Option<Note> {
        let Race { earliest_tie, earliest_tied_squares: ref squares, contested, ties, .. } = *self.race;
        let Some(moves) = earliest_tie else {
            return match contested {
                0 => Some(Note::plain("No square can be reached by more than one of them.")),
                _ => (ties == 0 && self.are_out_of_step()).then(|| {
                    Note::plain("They start on different colours and change colour with every move, so they never tie.")
                }),
            };
        };
        let moves = counted_in_words(moves.into(), "move");
        let listed: Squares = squares.iter().copied().collect();
        let text = match Whereabouts::named(&listed, &self.case_names.naming(0)) {
            Whereabouts::Count(count) => format!("The first {} ties come after {moves}.", number(count)),
            place if squares.len() == 1 => format!("The first tie comes after {moves}, on {}.", place.noun()),
            place => format!("The first ties come after {moves}, on {}.", place.noun()),
        };
        let ring =
            Symbol::square(|style, area| sprite::ring(style, area.centre(), area.height() * 0.38, style.theme.ink));
        Some(Note { symbol: (!self.ringed_ties().is_empty()).then_some(ring), text })
    }

    /// Returns the earliest ties, if they are few enough to point at and no path competes with them.
    pub fn ringed_ties(&self) -> &[Square] {
        const MAX_RINGED: usize = 16;
        let squares = &self.race.earliest_tied_squares;
        if self.target().is_none() && squares.len() <= MAX_RINGED { squares } else { &[] }
    }

    /// Returns whether two pieces always stand on different colours after the same number of moves.
    fn are_out_of_step(&self) -> bool {
        let [first, second] = self.reaches.cases else { return false };
        let changes_colour = |case: &Case| case.knight().parts().iter().all(|(a, b)| (a + b) % 2 == 1);
        // Wrapping can put two squares of one colour side by side.
        !first.board().wraps_x()
            && changes_colour(first)
            && changes_colour(second)
            && first.start().parity() != second.start().parity()
    }
}
