//! The headings and sentences of a lone case's insets.

use super::{ReachWords, roughly_counted};
use crate::analysis::facts::moves::count_moves_from;
use crate::analysis::facts::reach::{Alternation, Measure, Shortfall, SlowSquares};
use crate::analysis::graph::paths::RoughCount;
use crate::chess::Square;
use crate::figure::layout::{Inset, Picture};
use crate::figure::leaps::leap_in_words;
use crate::figure::phrases::{counted_in_words, number};
use crate::text::prose::{capitalised, counted, grouped};

impl ReachWords<'_> {
    pub fn stuck_inset<'a>(&self, picture: Picture<'a>) -> Inset<'a> {
        Inset::new("No leap fits", self.why_stuck(0, "it"), picture)
    }

    pub fn kept_squares_inset<'a>(&self, picture: Picture<'a>) -> Inset<'a> {
        let colour =
            if self.case_names.cases[0].knight().common_factor() == 1 { self.start_colour() } else { "shaded" };
        // The sentence takes the place of the note on the missed squares, if it is all that the note says.
        let text = match self.coverages[0].losses[..] {
            [_] => self.reasons(0, "it"),
            _ => format!("No leap leads off the {colour} squares."),
        };
        Inset::new(format!("Always {colour} to {colour}"), text, picture)
    }

    pub fn shut_out_inset<'a>(&self, square: Square, picture: Picture<'a>) -> Inset<'a> {
        let case = &self.case_names.cases[0];
        let coverage = &self.coverages[0];
        let is_whole_note = self.targets.is_empty() && coverage.is_only_cramped() && coverage.are_cramped_moveless;
        let text = match count_moves_from(case, square) {
            0 if case.has_blocks() => "No leap from it has a square to land on, so none leads in.".to_owned(),
            // The sentence takes the place of the note that it would repeat.
            0 if is_whole_note => self.reasons(0, "it"),
            0 => "Every leap from it would leave the board, so none leads in.".to_owned(),
            1 => "Only one leap from it fits, and that leads to another missed square.".to_owned(),
            count if count == u64::from(case.knight().move_count()) => {
                "Its leaps lead only to other missed squares.".to_owned()
            }
            count => format!("Only {} leaps from it fit, and they lead to other missed squares.", number(count)),
        };
        Inset::new(format!("No way in to {}", self.case_names.square(0, square)), text, picture)
    }

    /// `is_whole` says whether the picture is of the case's own board.
    pub fn wrapping_inset<'a>(&self, is_whole: bool, picture: Picture<'a>) -> Inset<'a> {
        let caveat = if is_whole { "" } else { ", as on this smaller board" };
        Inset::new(
            "A leap that wraps",
            format!("It leaves by one edge and comes back in at the opposite one{caveat}."),
            picture,
        )
    }

    pub fn slow_inset<'a>(&self, slow: &SlowSquares, picture: Picture<'a>) -> Inset<'a> {
        Inset::new("The long way round", self.slow_sentence(slow), picture)
    }

    pub fn centred_inset<'a>(&self, slow: &SlowSquares, picture: Picture<'a>) -> Inset<'a> {
        Inset::new("Centred on the start", self.slow_sentence(slow), picture)
    }

    pub fn thick_wall_inset<'a>(&self, picture: Picture<'a>) -> Inset<'a> {
        let longest = u64::from(self.case_names.cases[0].knight().longest_leap());
        let (leap, needed) = (counted_in_words(longest, "square"), number(longest + 1));
        Inset::new(
            "Too thick to leap",
            format!("A leap gains at most {leap}, and getting over takes {needed} or more."),
            picture,
        )
    }

    pub fn detour_inset<'a>(&self, picture: Picture<'a>) -> Inset<'a> {
        Inset::new("The costliest detour", self.delay_sentence().unwrap_or_default(), picture)
    }

    pub fn far_corner_inset<'a>(&self, moves: u32, picture: Picture<'a>) -> Inset<'a> {
        let text = format!("The far corner takes only {}.", counted_in_words(moves.into(), "move"));
        Inset::new("Far, but quick", text, picture)
    }

    pub fn longest_trip_inset<'a>(&self, square: Square, picture: Picture<'a>) -> Inset<'a> {
        let moves = counted_in_words(self.coverages[0].depth.into(), "move");
        let text = format!("No path to {} takes fewer than {moves}.", self.case_names.square(0, square));
        Inset::new("The longest trip", text, picture)
    }

    pub fn close_up_inset<'a>(&self, picture: Picture<'a>) -> Inset<'a> {
        let text = match self.coverages[0].telling_slow_squares() {
            Some(slow) => Some(self.slow_sentence(slow)),
            None => {
                self.case_names.cases[0].knight().plain().map(|leap| format!("Each leap goes {}.", leap_in_words(leap)))
            }
        };
        Inset::new("Round the start", text.unwrap_or_default(), picture)
    }

    pub fn shortcut_inset<'a>(&self, moves: usize, count: Option<RoughCount>, picture: Picture<'a>) -> Inset<'a> {
        let (setting, landing) =
            if self.is_shaped() { ("On a whole board", "missing") } else { ("With no blocks", "blocked") };
        let routes = match count.and_then(RoughCount::exact) {
            Some(1) => "The only such path lands".to_owned(),
            Some(2) => "Both such paths land".to_owned(),
            Some(count) => format!("All {} that short land", counted_in_words(count, "path")),
            None => "Every path that short lands".to_owned(),
        };
        let heading = format!("{setting}: {}", counted_in_words(moves as u64, "move"));
        Inset::new(heading, format!("{routes} on a {landing} square."), picture)
    }

    pub fn all_routes_inset<'a>(&self, count: RoughCount, picture: Picture<'a>) -> Inset<'a> {
        Inset::new(
            "Every shortest path",
            format!("There are {} of this length.", roughly_counted(count, "path")),
            picture,
        )
    }

    /// Returns the distance to the goal in words, such as `12 across + 10 up = 22 squares`.
    pub fn distance_to_goal(&self, shortfall: Shortfall) -> String {
        let Shortfall { offset, measure, distance, .. } = shortfall;
        let (squares, way) = (counted(distance, "square"), self.up_or_down(offset));
        match measure {
            Measure::Files => format!("to the goal: {squares} across"),
            Measure::Ranks => format!("to the goal: {squares} {way}"),
            Measure::FilesPlusRanks => {
                let [files, ranks] = [offset.dx, offset.dy].map(|length| grouped(length.unsigned_abs()));
                format!("{files} across + {ranks} {way} = {squares}")
            }
        }
    }

    pub fn shortfall_inset<'a>(&self, shortfall: Shortfall, picture: Picture<'a>) -> Inset<'a> {
        let Shortfall { measure, distance, gain_per_leap, leaps, alternation, .. } = shortfall;
        let gain = match (measure, self.case_names.cases[0].knight().plain()) {
            (Measure::FilesPlusRanks, Some((long, short @ 1..))) => format!("{long} + {short} = {}", long + short),
            _ => grouped(gain_per_leap),
        };
        let mut text = format!(
            "A leap covers at most {gain} of the {} to the goal, so {} {} only {}.",
            counted(distance, "square"),
            counted_in_words(leaps, "leap"),
            if leaps == 1 { "covers" } else { "cover" },
            grouped(shortfall.greatest_gain())
        );
        let Some(alternation) = alternation else {
            return Inset::banner(format!("Why not {}?", number(leaps)), text, picture);
        };
        let next = capitalised(&counted_in_words(leaps + 1, "leap"));
        text += &match alternation {
            Alternation::Colour => format!(" {next} end on the wrong colour, since each changes it."),
            Alternation::File => format!(" {next} miss its column, since each crosses an odd number."),
        };
        Inset::banner("Why not fewer?", text, picture)
    }

    pub fn falling_short_strip<'a>(&self, moves: usize, pictures: Vec<Picture<'a>>) -> Inset<'a> {
        let moves = capitalised(&counted_in_words(moves as u64, "move"));
        Inset::strip(format!("{moves} reach the shaded squares, but not the ringed goal"), "", pictures)
    }

    pub fn falling_short_inset<'a>(&self, moves: usize, picture: Picture<'a>) -> Inset<'a> {
        let verbs = if moves == 1 { ["is", "It reaches"] } else { ["are", "They reach"] };
        let heading = capitalised(&format!("{} {} too few", counted_in_words(moves as u64, "move"), verbs[0]));
        Inset::new(heading, format!("{} the shaded squares, but not the goal.", verbs[1]), picture)
    }
}
