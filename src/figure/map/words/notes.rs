//! The notes of a map: the squares that stand out, and what its values add up to.

use super::{PanelWords, StandoutWords, chance};
use crate::analysis::facts::danger::first_risk;
use crate::analysis::facts::field::FieldFacts;
use crate::analysis::fields::{Field, FieldQuery};
use crate::chess::Case;
use crate::figure::layout::Note;
use crate::figure::map::highlights;
use crate::figure::phrases::{counted_in_words, explain_obstacles, obstacle_with_value, percentage, significant};

impl PanelWords<'_> {
    pub(super) fn notes(&self, standout_words: &[StandoutWords]) -> Vec<Note> {
        let Self { extremes, query: FieldQuery { field, steps, .. }, .. } = *self;
        if !self.has_range() || extremes.endless > 0 {
            return Vec::new();
        }
        let mut notes = Vec::new();
        for (index, (standout, words)) in self.facts.standouts.iter().zip(standout_words).enumerate() {
            let symbol = (!standout.border.is_empty()).then(|| highlights::symbol(index));
            // A sentence about leaps leaves the name and the value to the heading of its inset.
            let lacks_heading = words.leaps.is_some() && !self.case_names.look.shows_insets();
            let text =
                if lacks_heading { format!("{}. {}", words.heading, words.sentence) } else { words.sentence.clone() };
            notes.push(Note { symbol, text });
        }
        match field {
            Field::Occupancy if self.facts.loses_walks => {
                let chance = chance(extremes.total.min(1.0), 3);
                notes.push(Note::plain(format!(
                    "Its chance to be on the board at all after {} is {chance}.",
                    counted_in_words(steps, "step")
                )));
            }
            Field::Visits => notes.push(Note::plain(format!(
                "The visits add up to {}, the steps that it lasts on average.",
                significant(extremes.total, 3)
            ))),
            Field::Exits => notes.extend(falls_at_once(self.case).map(Note::plain)),
            _ => {}
        }
        notes
    }
}

/// Says how often the first leap falls, if it ever does.
pub(crate) fn falls_at_once(case: &Case) -> Option<String> {
    let risk = first_risk(case);
    (risk > 0.0).then(|| format!("{} of walks fall at their very first leap.", percentage(risk, 3)))
}

pub(super) fn obstacles_note(panels: &[FieldFacts<'_>]) -> Option<Note> {
    let values = || panels.iter().flat_map(|facts| facts.extremes.counts.keys());
    explain_obstacles(|obstacle| values().any(|&value| obstacle_with_value(value) == Some(obstacle))).map(Note::plain)
}
