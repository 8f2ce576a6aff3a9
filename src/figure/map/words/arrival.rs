//! The title of a map of arrival times.

use super::PanelWords;
use super::labels::{amount, amount_on_map, highest_amount, value_on_map};
use crate::analysis::facts::arrival::{Contrast, Goal};
use crate::analysis::facts::squares::Squares;
use crate::analysis::fields::Field;
use crate::figure::phrases::{Whereabouts, counted_in_words};
use crate::text::prose::listed;

impl PanelWords<'_> {
    pub(super) fn arrival_title(&self, who: &str) -> String {
        if let Some(contrast @ Contrast { far, .. }) = self.contrast() {
            return format!(
                "{who} averages {}, but only {} to {}",
                self.slow_to_get_near(contrast),
                value_on_map(Field::Arrival, self.extremes, far.steps),
                self.reach("far-off", far)
            );
        }
        let slowest = &self.extremes.highest;
        let steps = format!("{}{}", self.about(), highest_amount(Field::Arrival, self.extremes));
        let shortest = self.facts.arrival.as_ref().and_then(|facts| facts.moves_to_slowest);
        match (self.any_of(slowest), shortest) {
            (Some(goal), Some(moves)) if self.extremes.high >= 2.0 * f64::from(moves) => {
                let moves = counted_in_words(moves.into(), "move");
                format!("{who} can reach {goal} in {moves}, but at random it averages {steps}")
            }
            (Some(goal), _) => format!("{who} averages {steps} to reach {goal}"),
            (None, _) if self.extremes.is_uniform() => format!("{who} averages {steps} to any square that it reaches"),
            (None, _) => {
                format!("{who} averages up to {} to reach a square", amount(Field::Arrival, self.extremes.high))
            }
        }
    }

    /// Returns `135 steps to get next door`.
    pub(super) fn slow_to_get_near(&self, Contrast { near, is_next_door, are_nearest_alike, .. }: &Contrast) -> String {
        let get_near = match (is_next_door, are_nearest_alike) {
            (true, true) => "get next door".to_owned(),
            (true, false) => self.reach("next-door", near),
            (false, _) => self.reach("nearby", near),
        };
        format!("{} to {get_near}", amount_on_map(Field::Arrival, self.extremes, near.steps))
    }

    pub(super) fn contrast(&self) -> Option<&Contrast> {
        self.facts.arrival.as_ref()?.contrast.as_ref()
    }

    /// Returns `reach far-off g7`, or `reach a far-off square` if the squares are too many to name.
    fn reach(&self, adjective: &str, goal: &Goal) -> String {
        match self.any_of(&goal.squares) {
            Some(names) => format!("reach {adjective} {names}"),
            None => format!("reach a {adjective} square"),
        }
    }

    /// Names one or two squares. The names of more would make a title too long.
    pub(super) fn any_of(&self, squares: &Squares) -> Option<String> {
        match Whereabouts::named(squares, &self.case_names.look.naming(self.case)) {
            Whereabouts::Names(names) if names.len() <= 2 => Some(listed(&names, "or")),
            _ => None,
        }
    }
}
