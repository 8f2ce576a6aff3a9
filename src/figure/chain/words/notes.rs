//! A chain's notes: the moves that are picked out, and why the classes are as they are.

use super::ChainWords;
use crate::analysis::facts::classes::{ClassKind, ExampleMoves, SplitCause};
use crate::analysis::facts::squares::Squares;
use crate::figure::phrases::{Whereabouts, counted_in_words, number, number_doing, topology_noun};

impl ChainWords<'_> {
    pub fn example(&self, moves: ExampleMoves) -> String {
        let Some((case, _)) = self.lone_case() else {
            return "Bold arrows pick out the moves from one square.".to_owned();
        };
        let ExampleMoves { staying, falling, distinct_landings: landings, .. } = moves;
        let opening =
            format!("From {} {} has", self.case_names.look.naming(case).square(moves.from), self.case_names.subject());
        let choice = format!("{opening} {} equally likely moves", number(staying + falling));

        match (staying, falling) {
            (1, 0) => format!("{opening} only one move."),
            (_, 0) if landings < staying => {
                format!("{choice}, which land on just {}.", counted_in_words(landings, "square"))
            }
            (_, 0) => format!("{choice}."),
            (0, _) => format!("{choice}, and all of them fall off."),
            _ => format!(
                "{choice}: {} on the {} and {} off.",
                number_doing(staying, "stay"),
                topology_noun(case.board()),
                number_doing(falling, "fall")
            ),
        }
    }

    /// Returns the squares that [`Self::reason`] names as cut off from the rest, for the picture to ring.
    pub fn lone_squares(&self) -> Option<&Squares> {
        self.lone_case()?.1.lone_squares.as_ref()
    }

    /// Explains why the classes are as they are, if there is a simple reason.
    pub fn reason(&self) -> Option<String> {
        let (case, facts) = self.lone_case()?;
        if let Some(lone) = self.lone_squares() {
            let squares = Whereabouts::named(lone, &self.case_names.look.naming(case)).noun();
            return Some(format!("No move joins {squares} to the rest of the {}.", topology_noun(case.board())));
        }
        if facts.count(ClassKind::Joined) == 0 || self.is_folded() {
            return None;
        }
        if facts.classes_on_board() > 1 {
            return SplitCause::of(case).map(|cause| self.cause_in_words(cause));
        }
        let has_period_two = facts.classes.class(0).period() == Some(2);
        has_period_two.then(|| {
            format!("The {}’s class has period 2: a return takes an even number of moves.", topology_noun(case.board()))
        })
    }

    fn cause_in_words(&self, cause: SplitCause) -> String {
        match cause {
            SplitCause::CommonFactor(factor) => {
                format!("Every move changes x and y by multiples of {factor}, so their remainders never change.")
            }
            SplitCause::KeepsColour => {
                format!("On a chequered board, {} never leaves its own colour.", self.case_names.subject())
            }
            SplitCause::Cramped => {
                "The board is too cramped: on a large enough one, all the squares would be one class.".to_owned()
            }
        }
    }
}
