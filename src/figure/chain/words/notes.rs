//! A chain's notes: the moves that are picked out, and why the classes are as they are.

use super::ChainWords;
use crate::analysis::facts::classes::{ClassFacts, ClassKind, ExampleMoves, SplitCause};
use crate::analysis::facts::endings::Amounts;
use crate::analysis::facts::groups::{Journey, Spread};
use crate::analysis::facts::squares::Squares;
use crate::figure::phrases::{Whereabouts, counted_in_words, number, number_doing, percentage, topology_noun};
use crate::text::prose::counted;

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

    /// Returns the squares that [`Self::lone_note`] names as cut off from the rest, for the picture to ring.
    pub fn lone_squares(&self) -> Option<&Squares> {
        self.lone_case()?.1.lone_squares.as_ref()
    }

    pub fn lone_note(&self) -> Option<String> {
        let (case, _) = self.lone_case()?;
        let squares = Whereabouts::named(self.lone_squares()?, &self.case_names.look.naming(case)).noun();
        Some(format!("No move joins {squares} to the rest of the {}.", topology_noun(case.board())))
    }

    /// Returns why a lone board has several groups.
    pub fn cause(&self) -> Option<SplitCause> {
        let (case, facts) = self.lone_case()?;
        let is_split = facts.count(ClassKind::Joined) > 0 && facts.classes_on_board() > 1 && !self.is_folded();
        SplitCause::of(case).filter(|_| is_split)
    }

    /// Explains a picture's groups, if there is a simple reason that [`Self::lone_note`] does not give.
    pub fn plain_reason(&self) -> Option<String> {
        let (case, facts) = self.lone_case()?;
        let text = match (self.cause(), case.knight().plain()) {
            (Some(SplitCause::CommonFactor(factor)), _) => {
                format!("It leaps a multiple of {factor} each way, so it never lands in between.")
            }
            (Some(SplitCause::KeepsColour), Some((long, short))) => {
                let steps = long + short;
                format!(
                    "A leap is {long} + {short} = {steps} single steps. Each flips the colour, so {steps} bring it back."
                )
            }
            (Some(SplitCause::KeepsColour), None) => {
                "Each leap is an even number of steps, so it lands on the colour that it left.".to_owned()
            }
            (Some(SplitCause::Cramped), _) if facts.count(ClassKind::Joined) > 1 || facts.lone_squares.is_none() => {
                "On a large enough board, all the squares would be one group.".to_owned()
            }
            _ if self.has_period_two(facts) && !facts.has_falls() => {
                "A round trip always takes an even number of moves.".to_owned()
            }
            _ => return None,
        };
        Some(text)
    }

    /// Returns whether the squares are one class, in which every round trip takes an even number of moves.
    fn has_period_two(&self, facts: &ClassFacts<'_>) -> bool {
        facts.classes_on_board() == 1 && !self.is_folded() && facts.classes.class(0).period() == Some(2)
    }

    pub fn numbers(&self) -> String {
        format!("Numbers count the fewest moves from where {} stands.", self.case_names.subject())
    }

    pub fn longest_journey(&self, journey: &Journey) -> String {
        let [from, to] = [journey.from, journey.to].map(|square| self.case_names.square(0, square));
        let moves = counted_in_words(journey.leaps.len() as u64, "move");
        format!("From {from} to {to} takes {moves}, and no trip needs more.")
    }

    pub fn shades(&self, spreads: &[Spread]) -> String {
        let depth = spreads.iter().map(|spread| spread.distances.depth()).max().unwrap_or(0);
        format!(
            "The stronger the shade, the more moves from {}: up to {}.",
            self.case_names.subject(),
            number(depth.into())
        )
    }

    pub fn moves_of_one(&self, group: u32) -> String {
        format!("A group’s squares share a colour. Lines show the moves in one group of {}.", self.squares_of(group))
    }

    pub fn one_in_full(&self, group: u32) -> String {
        format!("One group, of {}, is in full colour, and the rest are pale.", self.squares_of(group))
    }

    fn squares_of(&self, group: u32) -> String {
        counted(self.class_facts[0].classes.class(group).size() as u64, "square")
    }

    pub fn landings(&self, chances: &Amounts) -> String {
        let max = percentage(chances.max(), 2);
        format!("Shades show the chance that a walk from a random square ends there: at most {max}.")
    }

    /// Explains in DOT why the classes are as they are, if there is a simple reason.
    pub fn reason(&self) -> Option<String> {
        let (case, facts) = self.lone_case()?;
        if let Some(note) = self.lone_note() {
            return Some(note);
        }
        if let Some(cause) = self.cause() {
            return Some(self.cause_in_words(cause));
        }
        self.has_period_two(facts).then(|| {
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
