//! A chain's notes: the moves that are picked out, and why the classes are as they are.

use super::ChainWords;
use crate::chess::Case;
use crate::figure::chain::census::{Kind, Moves};
use crate::figure::phrases::{Squares, number, number_of, topology_noun};

/// More lone squares than this are left to the key.
const MAX_RINGED: u64 = 4;

impl ChainWords<'_> {
    pub fn example(&self, moves: Moves) -> String {
        let Some((case, census)) = self.only() else {
            return "Bold arrows pick out the moves from one square.".to_owned();
        };
        let Moves { staying, falling, .. } = moves;
        let opening =
            format!("From {} {} has", self.case_names.look.naming(case).square(moves.from), self.case_names.subject());
        let choice = format!("{opening} {} equally likely moves", number(staying + falling));
        let verb = |count: u64, verb: &str| format!("{} {verb}{}", number(count), if count == 1 { "s" } else { "" });
        let landings = moves.distinct_landings(census.chain);
        match (staying, falling) {
            (1, 0) => format!("{opening} only one move."),
            (_, 0) if landings < staying => format!("{choice}, which land on just {}.", number_of(landings, "square")),
            (_, 0) => format!("{choice}."),
            (0, _) => format!("{choice}, and all of them fall off."),
            _ => format!(
                "{choice}: {} on the {} and {} off.",
                verb(staying, "stay"),
                topology_noun(case.board()),
                verb(falling, "fall")
            ),
        }
    }

    /// The lone squares of a lone panel, if they are rare enough to ring. `reason` then names them.
    pub fn few_lone_squares(&self) -> Option<Squares> {
        let (_, census) = self.only()?;
        let count = census.on_board() - census.count(Kind::Roaming);
        let is_rare = (1..=MAX_RINGED).contains(&count) && census.count(Kind::Roaming) > 0 && !self.is_folded();
        is_rare.then(|| census.lone_squares().collect())
    }

    /// Why the classes are as they are.
    pub fn reason(&self) -> Option<String> {
        let (case, census) = self.only()?;
        if let Some(lone) = self.few_lone_squares() {
            let squares = lone.named(self.case_names.look.naming(case));
            return Some(format!("No move joins {squares} to the rest of the {}.", topology_noun(case.board())));
        }
        if census.count(Kind::Roaming) == 0 || self.is_folded() {
            return None;
        }
        if census.on_board() > 1 {
            return self.cause_of_split(case);
        }
        let has_period_two = census.classes.class(0).period() == Some(2);
        has_period_two.then(|| {
            format!("The {}’s class has period 2: a return takes an even number of moves.", topology_noun(case.board()))
        })
    }

    fn cause_of_split(&self, case: &Case) -> Option<String> {
        let knight = case.knight();
        let board = case.board();
        let survives_wrapping = |divisor: u32| {
            (!board.wraps_x() || board.width().is_multiple_of(divisor))
                && (!board.wraps_y() || board.height().is_multiple_of(divisor))
        };
        let factor = knight.common_factor();
        let keeps_colour = knight.parts().iter().all(|(a, b)| a % 2 == b % 2);
        if factor > 1 && survives_wrapping(factor) {
            Some(format!("Every move changes x and y by multiples of {factor}, so their remainders never change."))
        } else if keeps_colour && survives_wrapping(2) {
            Some(format!("On a chequered board, {} never leaves its own colour.", self.case_names.subject()))
        } else if factor == 1 && !keeps_colour && !board.wraps_x() && !case.has_blocks() {
            Some("The board is too cramped: on a large enough one, all the squares would be one class.".to_owned())
        } else {
            None
        }
    }
}
