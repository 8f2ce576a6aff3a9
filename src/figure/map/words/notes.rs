//! The notes of a map: its extremes, and the reasons for them.

use super::PanelWords;
use super::labels::{highest_amount, lowest_amount};
use crate::analysis::facts::field::FieldFacts;
use crate::analysis::facts::squares::{Landmark, Squares};
use crate::analysis::fields::{Field, FieldQuery};
use crate::figure::layout::{Note, Symbol};
use crate::figure::phrases::{
    counted_in_words, explain_obstacles, number, obstacle_with_value, percentage, significant,
};
use crate::figure::pointers::{Marker, Pointers};
use crate::scene::Colour;

/// A note compares two values only if they differ by at least this factor.
const MIN_COMPARED_RATIO: f64 = 1.1;

impl PanelWords<'_> {
    pub(super) fn notes(&self, pointers: &mut Pointers) -> Vec<Note> {
        let Self { extremes, query: FieldQuery { field, steps, .. }, .. } = *self;
        if !self.has_range() || extremes.endless > 0 {
            return Vec::new();
        }
        if let Some(notes) = self.contrast_notes(pointers) {
            return notes;
        }
        let mut notes = Vec::new();
        // A landmark is easy to find, so its note shows a colour of the ramp in place of an outline.
        let theme = &self.case_names.look.theme;
        let ramp = if field.is_count() { &theme.ramp } else { &theme.heat };
        let in_colour = |colour: Colour, text: String| Note { symbol: Some(Symbol::swatch(colour)), text };
        let is_landmark = |squares: &Squares| squares.landmark(self.case.board()).is_some();
        if extremes.highest.are_all_listed() {
            let text = self.extreme_in_words(true, &extremes.highest);
            // The start has a ring already.
            let is_start = field.depends_on_start() && extremes.highest.listed == [self.case.start()];
            if is_landmark(&extremes.highest) || is_start {
                notes.push(in_colour(ramp[ramp.len() - 1], text));
            } else {
                notes.push(pointers.note(0, Marker::Outline, &extremes.highest.listed, text));
            }
        }
        // The key names the low end, so it gets a note only to give its reason.
        if matches!(field, Field::Lifetime | Field::Survival) && is_landmark(&extremes.lowest) {
            notes.push(in_colour(ramp[0], self.extreme_in_words(false, &extremes.lowest)));
        }
        match field {
            Field::Occupancy if self.facts.loses_walks => {
                let chance = percentage(extremes.total.min(1.0), 3);
                notes.push(Note::plain(format!(
                    "Its chance to be on the board at all after {} is {chance}.",
                    counted_in_words(steps, "step")
                )));
            }
            Field::Visits => notes.push(Note::plain(format!(
                "The visits add up to {}, the steps that it lasts on average.",
                significant(extremes.total, 3)
            ))),
            _ => {}
        }
        notes
    }

    /// Says where the highest or lowest value is, and how many moves its squares have if that explains it.
    fn extreme_in_words(&self, is_greatest: bool, squares: &Squares) -> String {
        let field = self.query.field;
        let word = match (field, is_greatest) {
            (Field::Lifetime | Field::Survival, true) => "Safest",
            (Field::Lifetime | Field::Survival, false) => "Riskiest",
            (Field::Return | Field::Hitting | Field::Arrival, true) => "Slowest",
            (Field::Occupancy | Field::Exits, _) => "Likeliest",
            _ => "Most",
        };
        let place = self.place(squares).with_preposition();
        let ratio = self.extremes.high / self.extremes.low;
        if field == Field::Lifetime && is_greatest && ratio >= MIN_COMPARED_RATIO {
            let from = |squares: &Squares| self.place(squares).noun();
            let times = significant(ratio, 2);
            return format!(
                "A walk from {} lasts {times} times as long as one from {}.",
                from(squares),
                from(&self.extremes.lowest)
            );
        }
        let moves = if is_greatest { self.facts.moves_from_highest } else { self.facts.moves_from_lowest };
        let Some(moves) = moves else {
            let each = if squares.count > 1 && squares.landmark(self.case.board()) != Some(Landmark::Corner) {
                " each"
            } else {
                ""
            };
            let amount =
                if is_greatest { highest_amount(field, self.extremes) } else { lowest_amount(field, self.extremes) };
            return format!("{word} {place}, with {amount}{each}.");
        };
        let total = u64::from(self.case.knight().move_count());
        // Few moves explain the highest return or arrival time, but the lowest value of any other field.
        let only = if is_greatest == matches!(field, Field::Return | Field::Arrival) { "only " } else { "" };
        let staying = match moves {
            0 => "no leap stays".to_owned(),
            1 => format!("{only}one of the {} leaps stays", number(total)),
            count if count == total => format!("all {} leaps stay", number(total)),
            count if 2 * count < total => {
                format!("{only}{} of the {} leaps stay", number(count), number(total))
            }
            count => format!("{} of the {} leaps stay", number(count), number(total)),
        };
        format!("{word} {place}, where {staying} on the board.")
    }
}

pub(super) fn obstacles_note(panels: &[FieldFacts<'_>]) -> Option<Note> {
    let values = || panels.iter().flat_map(|facts| facts.extremes.counts.keys());
    explain_obstacles(|obstacle| values().any(|&value| obstacle_with_value(value) == Some(obstacle))).map(Note::plain)
}
