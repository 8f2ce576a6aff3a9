//! The words of a random walk.

use itertools::Itertools;

use crate::analysis::facts::squares::Squares;
use crate::analysis::facts::walk::{ParityPattern, keeps_to_grid, safe_leaps, stops};
use crate::analysis::graph::visits::Visits;
use crate::analysis::graph::walk::Walk;
use crate::chess::{Case, Square};
use crate::figure::phrases::{
    CaseKind, CaseNames, Whereabouts, all_of, counted_in_words, min_and_max, number, part_of, piece_noun, sentence,
    simple_share,
};
use crate::text::prose::{capitalised, counted, grouped};

pub(crate) const FIRST_VISITS: &str = "Numbers give each square’s first visit.";

pub(crate) struct RoamWords<'a> {
    pub case_names: CaseNames<'a>,
    pub walks: &'a [Walk],
    pub visits: &'a [Visits],
    pub may_fall: bool,
    /// Given walks may share their knight and their start, and then only a number tells them apart.
    pub has_equal_cases: bool,
}

/// Returns `once`, `twice` or `three times`.
pub(super) fn how_often(count: u32) -> String {
    match count {
        1 => "once".to_owned(),
        2 => "twice".to_owned(),
        _ => counted_in_words(count.into(), "time"),
    }
}

pub(super) fn move_number(step: usize) -> String {
    format!("move {}", grouped(step as u64))
}

impl RoamWords<'_> {
    /// Returns the walk if there is just one. Several walks get no notes.
    fn lone_walk(&self) -> Option<(&Walk, &Visits)> {
        (self.walks.len() == 1).then(|| (&self.walks[0], &self.visits[0]))
    }

    fn is_given(&self) -> bool {
        self.walks[0].is_given
    }

    pub fn moves(&self, count: usize) -> String {
        counted_in_words(count as u64, if self.is_given() { "move" } else { "random move" })
    }

    pub fn name(&self, square: Square) -> String {
        self.case_names.square(0, square)
    }

    pub fn title(&self) -> String {
        capitalised(&match self.lone_walk() {
            Some((walk, visits)) => self.lone_title(walk, visits),
            None if self.walks.iter().any(Walk::fell) => self.falling_walk_title(),
            None => self.visits_title(),
        })
    }

    fn lone_title(&self, walk: &Walk, visits: &Visits) -> String {
        let piece = self.case_names.subject();
        let start = self.name(walk.square(0));
        let area = self.case_names.cases[0].square_count() as u64;
        let squares = match simple_share(visits.squares, area) {
            Some(share) => format!("{share} of the board"),
            None => part_of(visits.squares, area, "square"),
        };
        let moves = self.moves(walk.steps());
        match walk.steps() {
            0 => format!("{piece} has yet to leave {start}"),
            _ if walk.is_stuck() => format!("{piece} has no move from {start}"),
            steps if self.case_names.cases[0].surface().is_blocked(walk.square(steps)) => {
                format!("{piece} lands on a missing square on {}", move_number(steps))
            }
            1 if walk.fell() => format!("{piece} falls off the board on its first move"),
            steps if walk.fell() => format!("{piece} falls off the board on {}", move_number(steps)),
            _ if visits.squares == 1 => format!("every move brings {piece} back to {start}"),
            _ if visits.covers_board() => {
                format!("{piece} takes {} to visit every square", self.moves(visits.last_discovery))
            }
            _ if walk.is_given => format!("{piece} visits {squares} in {moves}"),
            _ if self.may_fall && self.has_outside() => format!("{piece} survives {moves} and visits {squares}"),
            _ => format!("this {} visits {squares} in {moves}", piece_noun(self.case_names.cases[0].knight())),
        }
    }

    /// Returns a title on the colours of a lone walk's squares, and its key phrase.
    pub fn parity_title(&self) -> Option<(String, String)> {
        let (walk, visits) = self.lone_walk().filter(|(_, visits)| visits.squares > 1)?;
        let (piece, moves) = (self.case_names.subject(), self.moves(safe_leaps(walk)));
        let start_parity = walk.square(0).parity();
        let [own, other] = [start_parity, 1 - start_parity].map(colour_name);
        let phrase = format!("{own} squares");
        let title = match ParityPattern::of(walk, visits) {
            Some(ParityPattern::Constant) => format!("in {moves} {piece} never leaves the {phrase}"),
            Some(ParityPattern::Alternating) => {
                format!("{piece}’s even moves all land on {phrase}, and its odd moves on {other} ones")
            }
            None => {
                let count = stops(walk).skip(1).filter(|square| square.parity() == start_parity).count() as u64;
                if count == 0 {
                    format!("in {moves} {piece} never returns to the {phrase}")
                } else {
                    let verb = if count == 1 { "ends" } else { "end" };
                    format!("{piece} keeps to no one colour: {} of its {moves} {verb} on {phrase}", number(count))
                }
            }
        };
        Some((title, phrase))
    }

    /// Returns a title on the grid of squares that a lone walk keeps to, and its key phrase.
    pub fn congruence_title(&self) -> Option<(String, String)> {
        let (walk, visits) = self.lone_walk().filter(|(_, visits)| visits.squares > 1)?;
        let (piece, case) = (self.case_names.subject(), &self.case_names.cases[0]);
        let factor = case.knight().common_factor();
        if factor == 1 {
            return Some((
                format!("{piece}’s leaps have no common factor, so no wider grid holds its walk"),
                String::new(),
            ));
        }
        let grid = format!("a grid of squares {} apart", number(factor.into()));
        let title = if keeps_to_grid(case, visits) {
            format!("in {} {piece} never leaves {grid}", self.moves(safe_leaps(walk)))
        } else {
            format!("only by crossing the joined edges does {piece} escape {grid}")
        };
        Some((title, grid))
    }

    fn has_outside(&self) -> bool {
        self.case_names.cases.iter().any(|case| case.surface().has_outside())
    }

    fn falling_walk_title(&self) -> String {
        let fallen = self.walks.iter().filter(|walk| walk.fell()).count();
        let longest = self.walks.iter().map(Walk::steps).max().unwrap_or(0);
        let total = self.walks.len();
        let within = counted_in_words(longest as u64, "move");
        match fallen {
            _ if fallen == total && longest == 1 => format!("{} leave the board at once", all_of(total, "walk")),
            _ if fallen == total => format!("{} leave the board within {within}", all_of(total, "walk")),
            1 => format!("one of {} walks leaves the board within {within}", number(total as u64)),
            _ => format!("{} of {} walks leave the board within {within}", number(fallen as u64), number(total as u64)),
        }
    }

    fn visits_title(&self) -> String {
        let (fewest, most) = min_and_max(self.visits.iter().map(|visits| visits.squares));
        let all = all_of(self.walks.len(), "walk");
        let (shortest, steps) = min_and_max(self.walks.iter().map(|walk| walk.steps() as u64));
        let moves = format!("{}{}", if shortest < steps { "at most " } else { "" }, self.moves(steps as usize));
        let leader = (0..self.visits.len()).filter(|&panel| self.visits[panel].squares == most).exactly_one().ok();
        match leader {
            _ if steps == 0 => format!("{all} have yet to begin"),
            _ if most == 1 => format!("{all} stay where they start"),
            _ if self.visits.iter().all(Visits::covers_board) => format!("in {moves} {all} visit every square"),
            _ if fewest == most => format!("in {moves} {all} visit {}", counted(most, "square")),
            Some(panel) if self.case_names.kind() == CaseKind::Knight => {
                let piece = piece_noun(self.case_names.cases[panel].knight());
                format!("in {moves} the {piece} visits the most squares")
            }
            _ => format!("in {moves} the walks visit from {} to {} squares", grouped(fewest), grouped(most)),
        }
    }

    /// `how_shown` is a sentence on how the walk is shown, or nothing.
    pub fn subtitle(&self, how_shown: &str) -> String {
        let case_names = &self.case_names;
        let start = if case_names.starts_vary {
            String::new()
        } else {
            format!(" starts on {} and", case_names.start(&case_names.cases[0]))
        };
        let walk = format!("{}{start} {}.", capitalised(&case_names.subject_with_leaps()), self.way_of_moving());
        if how_shown.is_empty() { walk } else { format!("{walk} {how_shown}") }
    }

    /// Returns a phrase like `follows a given path on the 8×8 board`.
    pub fn way_of_moving(&self) -> String {
        let board = self.case_names.board().unwrap_or_else(|| "its board".to_owned());
        if self.is_given() {
            format!("follows a given path on {board}")
        } else if !self.has_outside() {
            format!("picks each move at random on {board}")
        } else if self.may_fall {
            format!("picks each move at random from all that it has, even those that leave {board}")
        } else {
            format!("picks each move at random from those that stay on {board}")
        }
    }

    pub fn caption(&self, panel: usize) -> String {
        match self.case_names.caption(&self.case_names.cases[panel]) {
            caption if !self.has_equal_cases => caption,
            caption if caption.is_empty() => format!("Walk {}", panel + 1),
            caption => format!("{caption} (walk {})", panel + 1),
        }
    }

    /// A lone panel gets no remark, because its title says as much.
    pub fn remark(&self, panel: usize) -> String {
        let walk = &self.walks[panel];
        let visits = &self.visits[panel];
        match self.lone_walk() {
            Some(_) => String::new(),
            None if walk.is_stuck() => "has no move".to_owned(),
            None if walk.fell() => format!("falls on {}", move_number(walk.steps())),
            None => format!("visits {}", counted(visits.squares, "square")),
        }
    }

    pub fn details(&self) -> String {
        const MAX_NAMED: usize = 41;
        let Some((walk, visits)) = self.lone_walk().filter(|(walk, _)| walk.leaps() > 0) else { return String::new() };
        format!("The walk visits {}, and {}", counted(visits.squares, "square"), self.itinerary(walk, MAX_NAMED))
    }

    /// Returns `goes a1 → b3`, or `begins a1 → b3` if the walk has more than `max_named` squares.
    fn itinerary(&self, walk: &Walk, max_named: usize) -> String {
        let naming = self.case_names.naming(0);
        let square_count = safe_leaps(walk) + 1;
        let names: Vec<String> = stops(walk).take(max_named).map(|square| naming.label(square)).collect();
        let verb = if square_count > max_named { "begins" } else { "goes" };
        let fall = if walk.fell() && square_count <= max_named { " → off the board" } else { "" };
        format!("{verb} {}{fall}", names.join(" → "))
    }

    /// Lists the squares that the walk spells or dials, if every square has a name of its own.
    pub fn spelling(&self) -> Option<String> {
        const MAX_SPELT: usize = 16;
        let case = &self.case_names.cases[0];
        let (walk, _) = self.lone_walk().filter(|(_, visits)| visits.squares > 1)?;
        let is_named = self.case_names.look.naming(case).names_all_of(case.surface());
        is_named.then(|| format!("It {}.", self.itinerary(walk, MAX_SPELT)))
    }

    pub fn fall(&self) -> Option<String> {
        let (walk, _) = self.lone_walk().filter(|(walk, _)| walk.fell())?;
        let (x, y) = walk.overshoot();
        let from = self.name(walk.square(walk.steps() - 1));
        if x.max(y) == 0 {
            return Some(format!(
                "It leaps from {from} onto {}, and the walk ends.",
                self.name(walk.square(walk.steps()))
            ));
        }
        Some(format!(
            "It leaps from {from}, and lands {} beyond the edge.",
            counted_in_words(x.max(y).into(), "square")
        ))
    }

    pub fn busiest(&self, squares: &[Square]) -> Option<String> {
        let (_, visits) = self.lone_walk().filter(|_| !squares.is_empty())?;
        let squares: Squares = squares.iter().copied().collect();
        let names = Whereabouts::named(&squares, &self.case_names.naming(0)).noun();
        let times = how_often(visits.max);
        Some(match squares.count {
            1 => format!("The busiest square is {names}, visited {times}."),
            _ => sentence(&format!("{names} are the busiest, each visited {times}")),
        })
    }

    pub fn revisits(&self, revisited: u64) -> Option<String> {
        let (_, visits) = self.lone_walk().filter(|(_, visits)| visits.max > 1)?;
        let often = if visits.max == 2 { "twice" } else { "more than once" };
        let discs = if revisited == 1 { "a split disc" } else { "split discs" };
        Some(format!("It visits {} {often}, shown as {discs}.", counted_in_words(revisited, "square")))
    }

    pub fn ending(&self) -> Option<String> {
        let (walk, _) = self.lone_walk().filter(|(walk, visits)| !walk.fell() && visits.squares > 1)?;
        let end = walk.square(walk.steps());
        let again = if end == walk.square(0) { ", where it began" } else { "" };
        Some(format!("The walk ends on {}{again}.", self.name(end)))
    }
}

pub(super) fn colour_name(parity: u64) -> &'static str {
    if parity == 0 { "dark" } else { "light" }
}

pub(super) fn moves_made(step: usize, last_step: usize) -> String {
    format!("{} / {}", grouped(step as u64), grouped(last_step as u64))
}

/// Returns the text that follows `Move` over an animated board.
pub(crate) fn counter(case: &Case, walk: &Walk, step: usize, shows_remainders: bool) -> String {
    let moves = moves_made(step, walk.leaps());
    if !shows_remainders {
        return moves;
    }
    let factor = i64::from(case.knight().common_factor());
    let signed = |value: i64| format!("{}{}", if value < 0 { "−" } else { "" }, value.abs());
    let with_remainder = |value: i64| {
        format!("{} + {factor}·{} = {}", value.rem_euclid(factor), signed(value.div_euclid(factor)), signed(value))
    };
    let square = walk.square(step);
    format!("{moves}:  x = {},  y = {}", with_remainder(square.x), with_remainder(square.y))
}

pub(crate) fn widest_counter(case: &Case, walk: &Walk, shows_remainders: bool) -> String {
    let first_step = if shows_remainders { 0 } else { walk.leaps() };
    let counters = (first_step..=walk.leaps()).map(|step| counter(case, walk, step, shows_remainders));
    counters.max_by_key(String::len).unwrap_or_default()
}
