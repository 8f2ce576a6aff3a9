//! The notes of a map: its extremes, and the reasons for them.

use super::PanelWords;
use super::labels::{greatest_amount, least_amount};
use crate::analysis::fields::{Field, FieldQuery};

use crate::analysis::facts::squares::{Landmark, Squares};
use crate::analysis::obstacles::Obstacle;
use crate::figure::layout::{Note, Symbol};
use crate::figure::phrases::{number, number_of, percentage, significant};
use crate::figure::pointers::{Marker, Pointers};
use crate::scene::Colour;

/// Values that are closer than this factor are not compared.
const MIN_TELLING_RATIO: f64 = 1.1;

impl PanelWords<'_> {
    pub(super) fn notes(&self, pointers: &mut Pointers) -> Vec<Note> {
        let Self { extremes, query: FieldQuery { field, steps, .. }, .. } = *self;
        if field == Field::Obstacles {
            return Vec::from_iter(obstacles_note(&|value| extremes.counts.contains_key(&value)));
        }
        if (field.is_whole() && field != Field::Moves)
            || extremes.is_empty()
            || extremes.is_uniform()
            || extremes.endless > 0
        {
            return Vec::new();
        }
        let mut notes = Vec::new();
        // The two ends of the ramp mark the centre and the corners well enough.
        let theme = &self.case_names.look.theme;
        let ramp = if field == Field::Moves { &theme.ramp } else { &theme.heat };
        let in_colour = |colour: Colour, text: String| Note { symbol: Some(Symbol::swatch(colour)), text };
        let is_landmark = |squares: &Squares| squares.landmark(self.case.board()).is_some();
        if extremes.highest.are_all_listed() {
            let text = self.extreme(true, &extremes.highest);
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
            notes.push(in_colour(ramp[0], self.extreme(false, &extremes.lowest)));
        }
        match field {
            Field::Occupancy if self.facts.loses_walks => {
                let chance = percentage(extremes.total.min(1.0), 3);
                notes.push(Note::plain(format!(
                    "Its chance to be on the board at all after {} is {chance}.",
                    number_of(steps, "step")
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

    /// Names an extreme, and the moves from its squares where those are the reason.
    fn extreme(&self, is_greatest: bool, squares: &Squares) -> String {
        let field = self.query.field;
        let word = match (field, is_greatest) {
            (Field::Lifetime | Field::Survival, true) => "Safest",
            (Field::Lifetime | Field::Survival, false) => "Riskiest",
            (Field::Return | Field::Hitting, true) => "Slowest",
            (Field::Occupancy | Field::Exits, _) => "Likeliest",
            _ => "Most",
        };
        let place = self.place(squares).with_preposition();
        let times = self.extremes.high / self.extremes.low;
        if field == Field::Lifetime && is_greatest && times >= MIN_TELLING_RATIO {
            let from = |squares: &Squares| self.place(squares).noun();
            let times = significant(times, 2);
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
                if is_greatest { greatest_amount(field, self.extremes) } else { least_amount(field, self.extremes) };
            return format!("{word} {place}, with {amount}{each}.");
        };
        let all = u64::from(self.case.knight().move_count());
        let only = if is_greatest == (field == Field::Return) { "only " } else { "" };
        let staying = match moves {
            0 => "no leap stays".to_owned(),
            1 => format!("{only}one of the {} leaps stays", number(all)),
            count if count == all => format!("all {} leaps stay", number(all)),
            count if 2 * count < all => format!("{only}{} of the {} leaps stay", number(count), number(all)),
            count => format!("{} of the {} leaps stay", number(count), number(all)),
        };
        format!("{word} {place}, where {staying} on the board.")
    }
}

/// What the obstacles among some values of that field are.
pub(crate) fn obstacles_note(occurs: &dyn Fn(u64) -> bool) -> Option<Note> {
    let explanation = |obstacle: Obstacle| match obstacle {
        Obstacle::CommonFactor => "Leaps with a common factor skip whole files and ranks.",
        Obstacle::Parity => "No mix of leaps adds up to a square of the wrong colour.",
        Obstacle::Cramped => "Where room is lacking, every way there leaves the board.",
        Obstacle::Blocked => "Squares that are cut off would be reached on the whole board.",
    };
    // A reached square has the value 0, and the obstacles follow.
    let occurring = Obstacle::ALL.into_iter().filter(|&obstacle| occurs(obstacle as u64 + 1));
    let sentences: Vec<&str> = occurring.map(explanation).collect();
    (!sentences.is_empty()).then(|| Note::plain(sentences.join(" ")))
}
