//! The title and notes of a map of arrival times.

use super::PanelWords;
use super::labels::{amount, highest_amount, value_in_words};
use crate::analysis::facts::arrival::{Contrast, Goal};
use crate::analysis::facts::squares::Squares;
use crate::analysis::fields::Field;
use crate::figure::layout::Note;
use crate::figure::phrases::{Whereabouts, counted_in_words};
use crate::figure::pointers::{Marker, Pointers};
use crate::text::prose::listed;

impl PanelWords<'_> {
    pub(super) fn arrival_title(&self, who: &str) -> String {
        if let Some(Contrast { near, far, is_next_door, are_nearest_alike }) = self.contrast() {
            let get_near = match (is_next_door, are_nearest_alike) {
                (true, true) => "get next door".to_owned(),
                (true, false) => self.reach("next-door", near),
                (false, _) => self.reach("nearby", near),
            };
            return format!(
                "{who} averages {} to {get_near}, but only {} to {}",
                amount(Field::Arrival, near.steps),
                value_in_words(Field::Arrival, far.steps),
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

    /// Returns the notes that mark the squares of the title's contrast, if it has one.
    pub(super) fn contrast_notes(&self, pointers: &mut Pointers) -> Option<Vec<Note>> {
        let Contrast { near, far, is_next_door, .. } = self.contrast()?;
        let ways_explain_it = near.ways_in.zip(far.ways_in).is_some_and(|(near, far)| near < far);
        let mut note = |marker: Marker, goal: &Goal, place: &str, only: &str| {
            let names = Whereabouts::named(&goal.squares, &self.case_names.look.naming(self.case)).noun();
            let (has, takes) = if goal.squares.count == 1 { ("has", "takes") } else { ("each have", "each take") };
            let fact = match goal.ways_in.filter(|_| ways_explain_it) {
                Some(ways) => format!("{has} {only}{} in", counted_in_words(ways, "way")),
                None => format!("{takes} {}", amount(Field::Arrival, goal.steps)),
            };
            pointers.note(0, marker, &goal.squares.listed, format!("{place}, {names} {fact}."))
        };
        let near_place = if *is_next_door { "Next door" } else { "Nearby" };
        Some(vec![note(Marker::Outline, near, near_place, "only "), note(Marker::Ring, far, "Far off", "")])
    }

    fn contrast(&self) -> Option<&Contrast> {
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
    fn any_of(&self, squares: &Squares) -> Option<String> {
        match Whereabouts::named(squares, &self.case_names.look.naming(self.case)) {
            Whereabouts::Names(names) if names.len() <= 2 => Some(listed(&names, "or")),
            _ => None,
        }
    }
}
