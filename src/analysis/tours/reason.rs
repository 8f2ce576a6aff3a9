//! The reasons why there is no tour, as marked squares and in words.

use super::symmetry::Turn;
use crate::chess::{Square, SquareSet};
use crate::text::prose::{counted, grouped};

#[derive(Debug, Clone)]
pub(crate) struct Reason {
    pub proof: Proof,
    /// The proof marks these squares.
    pub squares: SquareSet,
    pub rules_out_open: bool,
    /// The start is given if the proof is only about tours from there.
    pub start: Option<Square>,
    /// The turn is given if only tours that it leaves unchanged were sought.
    pub turn: Option<Turn>,
}

#[derive(Debug, Clone)]
pub(crate) enum Proof {
    /// No move joins the marked squares to the others.
    Disconnected {
        others: u64,
    },
    /// Every move joins a marked square to one of the others, which are fewer.
    Colours {
        others: u64,
    },
    /// A loop needs three squares.
    TooFewSquares,
    /// Each marked square has one move.
    DeadEnds,
    /// The marked squares need more moves than their neighbours can take. `takers` lists each neighbour with the number
    /// of moves that it can take.
    Bottleneck {
        needed: u64,
        takers: Vec<(Square, u8)>,
    },
    /// A tour could never leave the marked squares. The listed ones are captors: they have moves only to the other marked
    /// squares, their captives, and use up every move that the captives can make.
    Captors(Vec<Square>),
    Forced(Forced),
    /// The search tried every way, or found a flaw that has no squares to mark.
    Search,
    /// The turn takes each marked square to where there is no square to visit.
    Asymmetric,
    /// The turn keeps the marked square in place, and cannot reverse the tour.
    Middle,
    /// The turn swaps the marked colour with the other, but would move each square an even `shift` along the tour. Nor
    /// can it reverse the tour, since at most one move joins opposite squares.
    TurnedColours {
        shift: u64,
        has_crossing: bool,
    },
}

/// What remains once the moves that no tour can use are ruled out.
#[derive(Debug, Clone)]
pub(crate) struct Forced {
    pub fault: Fault,
    /// Each move is listed once. The list is empty on a large board.
    pub moves: Vec<([Square; 2], Use)>,
}

#[derive(Debug, Clone)]
pub(crate) enum Fault {
    /// No usable move joins the marked squares to the others.
    Apart,
    /// Usable moves join the marked squares to the others only through this one.
    Gate(Square),
    /// The marked squares cannot all get their moves.
    Starved,
}

/// A use says whether the deductions forced a move, left it free or barred it.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Use {
    Always,
    Maybe,
    Never,
}

impl Reason {
    /// Returns the reason's name in JSON and CSV.
    pub fn kind(&self) -> &'static str {
        match self.proof {
            Proof::Disconnected { .. } => "disconnected",
            Proof::Colours { .. } => "colours",
            Proof::TooFewSquares | Proof::DeadEnds => "dead-end",
            Proof::Bottleneck { .. } => "bottleneck",
            Proof::Captors(_) | Proof::Forced(_) => "forced",
            Proof::Search => "search",
            Proof::Asymmetric => "asymmetric",
            Proof::Middle => "middle",
            Proof::TurnedColours { .. } => "turned-colours",
        }
    }

    /// Returns a few words that need no picture.
    pub fn gist(&self) -> &'static str {
        match self.proof {
            Proof::Disconnected { .. } => "some squares are out of reach",
            Proof::Colours { .. } if self.start.is_some() => "it starts on the wrong colour",
            Proof::Colours { .. } => "one colour has more squares",
            Proof::TooFewSquares => "a loop needs three squares",
            Proof::DeadEnds if self.squares.count() == 1 => "one square is a dead end",
            Proof::DeadEnds => "some squares are dead ends",
            Proof::Bottleneck { .. } => "some squares have too few neighbours",
            Proof::Forced(Forced { fault: Fault::Starved, .. }) => "the forced moves leave too few others",
            Proof::Captors(_) | Proof::Forced(_) => "the usable moves fall apart",
            Proof::Search => "every way was tried",
            Proof::Asymmetric => "the board lacks the symmetry",
            Proof::Middle => "the middle square stays in place",
            Proof::TurnedColours { .. } => "the turn swaps the colours",
        }
    }

    /// Returns whether the reason leaves room for closed tours without the symmetry.
    pub fn is_about_turn(&self) -> bool {
        self.turn.is_some()
            && matches!(self.proof, Proof::Search | Proof::Asymmetric | Proof::Middle | Proof::TurnedColours { .. })
    }

    /// Returns a sentence to follow the proof, if a symmetry was sought but the proof holds without it.
    pub fn wider_conclusion(&self) -> Option<String> {
        let turn = self.turn.filter(|_| !self.is_about_turn())?;
        Some(format!("That rules out every closed tour, with {} symmetry or without.", turn.adjective()))
    }

    /// Returns the proof in words, for a reader who sees its squares marked.
    pub fn explanation(&self) -> String {
        match self.wider_conclusion() {
            Some(conclusion) => format!("{} {conclusion}", self.argument()),
            None => self.argument(),
        }
    }

    fn argument(&self) -> String {
        let count = self.squares.count() as u64;
        let marked = if count == 1 { "marked square".to_owned() } else { counted(count, "marked square") };
        let tour = if self.rules_out_open { "tour" } else { "closed tour" };
        let turn = self.turn.map_or("turn", Turn::noun);
        let is_half_turn = self.turn == Some(Turn::Half);
        match &self.proof {
            Proof::Disconnected { others: 1 } => format!("No move joins the {marked} to the other one."),
            Proof::Disconnected { others } => {
                format!("No move joins the {marked} to the other {}.", counted(*others, "square"))
            }
            Proof::Colours { others } => {
                let rule = match (self.rules_out_open, self.start) {
                    (false, _) => "a closed tour needs as many of each",
                    (true, None) => "a tour has at most one more of either",
                    (true, Some(_)) => "a tour must start and end on a marked one",
                };
                let others = if *others == 1 { "one".to_owned() } else { counted(*others, "square") };
                format!("Every move goes between the {marked} and the other {others}, so {rule}.")
            }
            Proof::TooFewSquares => "A closed tour needs three squares or more.".to_owned(),
            Proof::DeadEnds => {
                let verb = if count == 1 { "has only one move" } else { "have only one move each" };
                let rule = match (self.rules_out_open, self.start) {
                    (false, _) => "a closed tour must enter every square by one move and leave it by another",
                    (true, None) => "a tour can only start or end on such a square, and it has just two ends",
                    (true, Some(_)) => "a tour that starts elsewhere must end on such a square, and it ends just once",
                };
                format!("The {marked} {verb}, but {rule}.")
            }
            Proof::Bottleneck { needed, takers } => {
                let taken = grouped(takers.iter().map(|&(_, moves)| u64::from(moves)).sum());
                let ends = match 2 * count - needed {
                    0 if self.rules_out_open => ", since the tour must end on the other colour",
                    0 => "",
                    1 => ", less one for the only end of the tour that can lie there",
                    _ => ", less two for the tour's ends",
                };
                let need = match count {
                    1 => format!("needs {needed} moves"),
                    _ => format!("need {} moves: two each", grouped(*needed)),
                };
                let takers =
                    if takers.len() == 1 { "one square".to_owned() } else { counted(takers.len() as u64, "square") };
                format!("The {marked} {need}{ends}. The {takers} a move away can take only {taken}.")
            }
            Proof::Captors(captors) => {
                let (captives, they) = match count - captors.len() as u64 {
                    1 => ("one".to_owned(), "it"),
                    captives => (grouped(captives), "those"),
                };
                format!(
                    "Of the {marked}, {} have moves only to the other {captives}, and need every move that {they} can \
                     make. So a {tour} could never leave the marked squares.",
                    grouped(captors.len() as u64)
                )
            }
            Proof::Forced(forced) => forced.fault.explanation(&marked, tour),
            Proof::Search if self.turn.is_some() => format!(
                "An exhaustive search tried every way to make a closed tour that a {turn} leaves unchanged, and each one \
                 fails."
            ),
            Proof::Search => format!("An exhaustive search tried every way to make a {tour}, and each one fails."),
            Proof::Asymmetric => format!(
                "A {turn} about the middle takes the {marked} to where there is no square to visit, so it changes every \
                 tour."
            ),
            Proof::Middle if is_half_turn => format!(
                "A half turn keeps the {marked} in place, so it would have to reverse the tour. The move halfway round \
                 would then join two opposite squares, but no move does."
            ),
            Proof::Middle => format!(
                "A quarter turn keeps the {marked} in place, so each move there has four copies, but a tour makes only two."
            ),
            Proof::TurnedColours { shift, has_crossing } => {
                let mut text = format!(
                    "Every move goes between the {marked} and the others, and a {turn} swaps the two kinds. But the turn \
                     would take each square {} along the tour, and an even number of moves ends on the same kind.",
                    counted(*shift, "move")
                );
                if is_half_turn {
                    let crossings = if *has_crossing { "only one" } else { "none" };
                    text += &format!(
                        " To reverse the tour instead, it needs two moves between opposite squares, and there is {crossings}."
                    );
                }
                text
            }
        }
    }
}

impl Fault {
    fn explanation(&self, marked: &str, tour: &str) -> String {
        let ruled_out = "the moves that would leave some square short of moves, or close a loop too soon";
        match self {
            Self::Apart => format!("Without {ruled_out}, nothing joins the {marked} to the others."),
            Self::Gate(_) => format!(
                "The moves that a {tour} could use join the {marked} to the others through just one square, which it \
                 would have to visit twice."
            ),
            Self::Starved => format!("Without {ruled_out}, too few are left for the {marked}."),
        }
    }
}
