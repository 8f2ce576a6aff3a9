//! The title of a map, for each field.

use super::PanelWords;
use super::labels::{amount_on_map, highest_amount, value_on_map};
use crate::analysis::facts::extremes::Extremes;
use crate::analysis::facts::moves::ColourChange;
use crate::analysis::fields::Field;
use crate::analysis::obstacles::Obstacle;
use crate::figure::phrases::{board_noun, counted_in_words, hedge, number, obstacle_with_value, part_of, significant};
use crate::text::prose::grouped;

impl PanelWords<'_> {
    pub(super) fn title(&self) -> String {
        let who = self.case_names.subject();
        match self.query.field {
            Field::Return | Field::Hitting if self.facts.is_stuck => self.no_moves_title(),
            Field::Occupancy | Field::Visits | Field::Stationary | Field::Arrival
                if self.facts.is_stuck && !self.is_before_first_step() =>
            {
                self.stuck_title()
            }
            Field::Arrival if self.extremes.is_empty() => {
                self.never(&format!("leaves {}", self.case_names.start(self.case)))
            }
            Field::Arrival => self.arrival_title(&who),
            Field::Moves => self.moves_title(&who),
            Field::Parity | Field::Congruence => self.remainders_title(&who),
            Field::Classes | Field::Orbits => self.kinds_title(&who),
            Field::Obstacles => self.obstacles_title(&who),
            Field::Survival | Field::Occupancy => self.chances_title(&who),
            Field::Lifetime | Field::Visits | Field::Exits => self.falling_walk_title(&who),
            Field::Stationary | Field::Return | Field::Hitting => self.long_run_title(&who),
        }
    }

    /// Returns a negative title. Several knights get `no knight`, because `each knight has no move` is poor English.
    fn negative_title(&self, after_subject: &str, after_no_knight: &str) -> String {
        if self.case_names.knights_vary {
            format!("no knight {after_no_knight}")
        } else {
            format!("{} {after_subject}", self.case_names.subject())
        }
    }

    fn no_moves_title(&self) -> String {
        self.negative_title("has no move from any square", "has a move from any square")
    }

    fn never(&self, does: &str) -> String {
        self.negative_title(&format!("never {does}"), &format!("ever {does}"))
    }

    fn cannot(&self, verb: &str) -> String {
        self.negative_title(&format!("cannot {verb}"), &format!("can {verb}"))
    }

    fn is_before_first_step(&self) -> bool {
        self.query.field.runs_over_steps() && self.query.steps == 0
    }

    fn stuck_title(&self) -> String {
        let who = self.case_names.subject();
        let start = self.case_names.start(self.case);
        let fate = if self.query.walk_may_fall() == Some(true) { "falls at its first step" } else { "stays there" };
        format!("with no move from {start}, {who} {fate}")
    }

    /// Returns `about ` if squares tie only in their labels' few digits.
    pub(super) fn about(&self) -> &'static str {
        self.extremes.highest_label.as_deref().map_or("", hedge)
    }

    fn moves_title(&self, who: &str) -> String {
        let (low, high) = (self.extremes.low as u64, self.extremes.high as u64);
        let moves = counted_in_words(high, "move");
        let place = self.place(&self.extremes.lowest).with_preposition();
        match (low, high) {
            (_, 0) => self.no_moves_title(),
            _ if low == high => format!("{who} has {moves} from every square"),
            (0, _) => format!("{who} has up to {moves}, and none {place}"),
            _ => format!("{who} has up to {moves}, but only {} {place}", number(low)),
        }
    }

    fn remainders_title(&self, who: &str) -> String {
        let factor = self.case.knight().common_factor();
        match (self.query.field, self.facts.colour_change) {
            (Field::Parity, Some(ColourChange::Always)) => format!("{who} changes colour with every move"),
            (Field::Parity, Some(ColourChange::Sometimes)) => format!("{who} can keep its colour or change it"),
            (Field::Parity, Some(ColourChange::Never)) => self.never("leaves its colour"),
            (Field::Parity, _) => self.no_moves_title(),
            _ if factor == 1 => format!("the leaps of {who} share no factor, so all squares are alike"),
            (_, Some(ColourChange::Always | ColourChange::Sometimes)) => {
                format!("only by wrapping round can {who} leave its own grid of squares")
            }
            _ if self.extremes.counts.len() == 1 || self.case_names.knights_vary => {
                self.never("leaves its own grid of squares")
            }
            _ => {
                let grids = counted_in_words(self.extremes.counts.len() as u64, "interwoven grid");
                format!("the board is {grids}, and {who} never leaves its own")
            }
        }
    }

    fn kinds_title(&self, who: &str) -> String {
        let kinds = self.extremes.counts.len() as u64;
        let squares = self.case.square_count() as u64;
        match self.query.field {
            _ if squares == 1 => format!("{who} has a single square to stand on"),
            Field::Orbits if kinds == 1 => "by symmetry, all the squares are alike".to_owned(),
            Field::Orbits if kinds == squares => "no symmetry makes any two squares alike".to_owned(),
            Field::Orbits => {
                format!("by symmetry, the {} squares are of only {} kinds", grouped(squares), number(kinds))
            }
            _ if kinds == 1 => format!("{who} can get from any square to any other"),
            _ if kinds == squares => self.cannot("get from any square to another"),
            _ => format!("for {who}, the board falls into {} separate groups", number(kinds)),
        }
    }

    fn obstacles_title(&self, who: &str) -> String {
        let counts = &self.extremes.counts;
        let obstacles: Vec<Obstacle> = counts.keys().copied().filter_map(obstacle_with_value).collect();
        let cause = match obstacles[..] {
            [] if self.case_names.knights_vary => return "nothing stands in the way of any knight".to_owned(),
            [] => return format!("nothing stands in the way of {who}"),
            [Obstacle::CommonFactor] => "a common factor keeps".to_owned(),
            [Obstacle::Parity] => "colour keeps".to_owned(),
            [Obstacle::Cramped] => "the edges keep".to_owned(),
            [Obstacle::Blocked] => "the missing squares keep".to_owned(),
            _ => format!("{} obstacles keep", number(obstacles.len() as u64)),
        };
        let squares = self.case.square_count() as u64;
        let shown = if self.case.board().is_window() { " shown" } else { "" };
        format!("{cause} {who} from {}{shown}", part_of(squares - counts[&0], squares, "square"))
    }

    fn chances_title(&self, who: &str) -> String {
        let Self { extremes, query, .. } = *self;
        let steps = counted_in_words(query.steps, "step");
        let best = highest_amount(query.field, extremes);
        let place = self.place(&extremes.highest);
        let squares = counted_in_words(extremes.highest.count, "square");
        let is_evenly_spread = extremes.is_uniform() && extremes.highest.count > 1;
        match query.field {
            Field::Survival if self.facts.is_stuck => self.cannot(&format!("last {steps}")),
            // A walk that has a move can go back and forth for ever, so its chances are only too small for a float.
            _ if extremes.is_empty() => format!("{who} is all but sure to fall within {steps}"),
            Field::Survival if query.steps == 0 => format!("before its first step, {who} is still on the board"),
            Field::Survival if is_evenly_spread && extremes.never == 0 => {
                format!("from any square, {who} lasts {steps} with a chance of {best}")
            }
            Field::Survival => format!("at best, {who} lasts {steps} with a chance of {best}"),
            _ if query.steps == 0 => format!("before its first step, {who} is on its start"),
            _ if is_evenly_spread => format!("after {steps}, {who} is {}as likely on each of {squares}", self.about()),
            _ if extremes.is_uniform() => format!("after {steps}, {who} can only be {}", place.with_preposition()),
            _ if place.is_exact() => format!("after {steps}, {who} is likeliest {}", place.with_preposition()),
            _ => format!(
                "after {steps}, no square holds {who} with a chance above {}",
                amount_on_map(query.field, extremes, extremes.high)
            ),
        }
    }

    fn falling_walk_title(&self, who: &str) -> String {
        let Self { extremes, query, .. } = *self;
        let greatest = highest_amount(query.field, extremes);
        let place = self.place(&extremes.highest);
        match query.field {
            _ if extremes.is_empty() => self.never(&format!("falls off the {}", board_noun(self.case))),
            Field::Lifetime if extremes.endless > 0 => {
                format!("from {}, {who} can never meet a block", counted_in_words(extremes.endless, "square"))
            }
            Field::Lifetime if extremes.is_uniform() => {
                format!("from any square, {who} falls off in {greatest} on average")
            }
            Field::Lifetime if place.is_exact() => {
                format!("{who} lasts longest {}: {greatest} on average", place.with_preposition())
            }
            Field::Lifetime => format!("at best, {who} lasts {greatest} on average"),
            Field::Visits if place.is_exact() => {
                format!("before it falls, {who} spends most time {}", place.with_preposition())
            }
            Field::Visits => format!("before it falls, {who} averages at most {greatest} to a square"),
            _ if extremes.on_scale == 1 => format!("{who} always falls onto the same square"),
            _ if extremes.is_uniform() => {
                let squares = counted_in_words(extremes.highest.count, "square");
                format!("{who} is {}as likely to fall onto each of {squares}", self.about())
            }
            _ => format!("{who} falls onto its likeliest landing {greatest} of the time"),
        }
    }

    fn long_run_title(&self, who: &str) -> String {
        let Self { extremes, query, .. } = *self;
        let Extremes { low, high, .. } = *extremes;
        let greatest = highest_amount(query.field, extremes);
        let goal = self.case_names.start(self.case);
        match query.field {
            Field::Stationary if extremes.is_uniform() && extremes.highest.count == 1 => {
                self.never(&format!("leaves {goal}"))
            }
            Field::Stationary if extremes.is_uniform() && extremes.highest_label.is_some() => {
                format!("in the long run, {who} spends about {greatest} of its time on each of its squares")
            }
            Field::Stationary if extremes.is_uniform() => {
                format!("in the long run, {who} favours none of its {} squares", grouped(extremes.highest.count))
            }
            Field::Stationary if significant(high / low, 3) == "2" => {
                format!("{who} visits some squares twice as often as others")
            }
            Field::Stationary => {
                format!("{who} visits some squares {} times as often as others", significant(high / low, 3))
            }
            Field::Return if extremes.is_empty() => self.never("leaves its square"),
            Field::Return if extremes.is_uniform() && extremes.never > 0 => {
                format!("if it can leave its square, {who} returns in {greatest} on average")
            }
            Field::Return if extremes.is_uniform() => format!("{who} returns to any square in {greatest} on average"),
            Field::Return => {
                format!("{who} takes {} to {greatest} to return, on average", value_on_map(query.field, extremes, low))
            }
            _ if extremes.is_empty() => self.cannot(&format!("get to {goal} from any other square")),
            _ => format!("{who} needs up to {greatest} on average to find {goal}"),
        }
    }
}
