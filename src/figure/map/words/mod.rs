//! The words of a map, for each of its fields.

mod arrival;
mod labels;
mod notes;
mod standouts;
mod titles;

use itertools::Itertools;

pub(crate) use self::labels::{
    MIN_PERCENTAGE, MIN_ROUNDED, MIN_WITHOUT_DECIMALS, amount_on_map, chance, highest_amount, kind_in_words,
    never_in_words, place, unit, value_on_map,
};
use self::labels::{amount, lowest_amount};
pub(crate) use self::notes::falls_at_once;
use self::notes::obstacles_note;
pub(crate) use self::standouts::{Leaps, StandoutWords, leaps_that_stay};
use crate::analysis::facts::extremes::Extremes;
use crate::analysis::facts::field::FieldFacts;
use crate::analysis::facts::squares::Squares;
use crate::analysis::fields::{Field, FieldQuery};
use crate::chess::Case;
use crate::figure::layout::Headings;
use crate::figure::phrases::{CaseNames, Whereabouts, counted_in_words};
use crate::text::prose::{capitalised, counted, grouped};

pub(crate) struct MapWords {
    pub headings: Headings,
    /// Each panel has one remark, which may be empty.
    pub remarks: Vec<String>,
    /// A standout is a set of squares that the map points out, such as those that tie for the highest value.
    pub standouts: Vec<StandoutWords>,
}

/// `panels` holds the facts of each case, which in an animation are those of the last step.
pub(crate) fn page_words(
    case_names: CaseNames<'_>,
    query: FieldQuery,
    panels: &[FieldFacts<'_>],
    is_animated: bool,
) -> MapWords {
    let panel_words: Vec<PanelWords<'_>> = case_names
        .cases
        .iter()
        .zip(panels)
        .map(|(case, facts)| PanelWords { case_names, case, query, facts, extremes: facts.extremes })
        .collect();
    let titles: Vec<String> = panel_words.iter().map(PanelWords::title).collect();
    let title = if titles.iter().all_equal() {
        titles[0].clone()
    } else {
        leader_title(case_names, query, panels).unwrap_or_else(|| query.field.in_words(query.steps))
    };
    let first = &panel_words[0];
    // Only the still of a single case has standouts, so this never replaces the title that several panels share.
    let (title, key_phrase) = first.standouts_title().unwrap_or_else(|| (title, first.key_phrase()));
    let standouts: Vec<_> = first.facts.standouts.iter().map(|standout| first.standout_words(standout)).collect();
    // An animation's words stay the same while its squares change, so it has no notes or remarks on their values.
    let notes = match &panel_words[..] {
        _ if is_animated => Vec::new(),
        _ if query.field == Field::Obstacles => Vec::from_iter(obstacles_note(panels)),
        [only] => only.notes(&standouts),
        _ => Vec::new(),
    };
    let has_remarks = panels.len() > 1 && !is_animated;
    let remark = |words: &PanelWords<'_>| if has_remarks { words.remark() } else { String::new() };
    let remarks = panel_words.iter().map(remark).collect();
    let details = if let [only] = &panel_words[..] { only.details() } else { String::new() };
    let subtitle = subtitle(case_names, query, is_animated, panels.iter().all(|facts| facts.is_stuck));
    let headings = Headings { title: capitalised(&title), key_phrase, subtitle, notes, details };
    MapWords { headings, remarks, standouts }
}

fn subtitle(case_names: CaseNames<'_>, query: FieldQuery, is_animated: bool, is_stuck: bool) -> String {
    let who = case_names.subject_with_leaps();
    let start = case_names.at_start();
    let board = case_names.on_board();
    let the_board = case_names.board().unwrap_or_else(|| "the board".to_owned());
    let steps = if is_animated { "so many steps".to_owned() } else { counted(query.steps, "step") };
    let has_blocks = case_names.cases.iter().any(Case::has_blocks);
    let what = match query.field {
        Field::Exits if has_blocks => {
            format!("The chance that {who} ends on each square outside the outline{start}{board}")
        }
        Field::Moves => format!("How many leaps of {who} stay on {the_board} from each square"),
        Field::Parity => format!("Even and odd squares, the two colours of a chessboard, for {who}{board}"),
        Field::Congruence => format!("The remainders of x and y by the common factor of the leaps, for {who}{board}"),
        Field::Classes => format!("Groups of squares that {who} can travel between{board}"),
        Field::Orbits => format!("Squares that turning or mirroring makes alike{board}"),
        Field::Obstacles => format!("What keeps {who} from each square that it misses{start}{board}"),
        Field::Survival => format!("The chance that {who} is still on {the_board} after {steps} from each square"),
        Field::Lifetime => {
            let board = case_names.board().map(|board| format!(" {board}")).unwrap_or_default();
            return format!("Expected number of random steps until {who} falls off{board}, the fall included");
        }
        Field::Occupancy => format!("The chance that {who} is on each square after {steps}{start}{board}"),
        Field::Visits => format!("Average visits to each square by {who}{start}{board}"),
        Field::Exits => format!("The chance that {who} ends on each square beyond the edge{start}{board}"),
        Field::Stationary => format!("The share of a long walk that {who} spends on each square{start}{board}"),
        Field::Return => format!("Average steps until {who} is back on the square that it left{board}"),
        // This walk ends on the square that `--from` names, so the words call that the goal and not the start.
        Field::Hitting => format!("Average steps from each square until {who} first reaches the goal{board}"),
        Field::Arrival => format!("Average steps{start} until {who} first stands on each square{board}"),
    };
    match query.walk_may_fall() {
        None => what,
        Some(true) if has_blocks => {
            format!("{what}. Every leap is equally likely, and one onto a missing square is a fall.")
        }
        Some(true) => format!("{what}. Every leap is equally likely, even one over the edge."),
        Some(false) if is_stuck => format!("{what}. With no move, it stays where it is."),
        Some(false) => format!("{what}. It leaps at random, but never off the board."),
    }
}

/// Returns a title that names the case that lasts best, unless there is a tie.
fn leader_title(case_names: CaseNames<'_>, query: FieldQuery, panels: &[FieldFacts<'_>]) -> Option<String> {
    let best = panels.iter().map(|facts| facts.extremes.high).fold(0.0, f64::max);
    let best_in_words = amount(query.field, best);
    let is_best = |panel: &usize| amount(query.field, panels[*panel].extremes.high) == best_in_words;
    let case = &case_names.cases[(0..panels.len()).filter(is_best).exactly_one().ok()?];
    let who = case_names.mention(case);
    match query.field {
        Field::Lifetime if panels.iter().all(|facts| facts.extremes.endless == 0) => {
            Some(format!("{who} lasts longest: {best_in_words} from its best square"))
        }
        Field::Survival => Some(format!(
            "{who} has the best chance to last {}: up to {best_in_words}",
            counted_in_words(query.steps, "step")
        )),
        _ => None,
    }
}

struct PanelWords<'a> {
    case_names: CaseNames<'a>,
    case: &'a Case,
    query: FieldQuery,
    facts: &'a FieldFacts<'a>,
    extremes: &'a Extremes,
}

impl PanelWords<'_> {
    fn place(&self, squares: &Squares) -> Whereabouts {
        place(self.case_names.look, self.case, squares)
    }

    fn remark(&self) -> String {
        let Self { extremes, query: FieldQuery { field, .. }, .. } = *self;
        let kinds = extremes.counts.len() as u64;
        let squares = self.case.square_count() as u64;
        match field {
            Field::Parity | Field::Congruence => String::new(),
            Field::Classes => counted(kinds, "group"),
            Field::Orbits => counted(kinds, "kind"),
            Field::Obstacles => format!("reaches {} of {}", grouped(extremes.counts[&0]), grouped(squares)),
            Field::Lifetime if extremes.endless > 0 && !extremes.is_empty() => {
                format!("without end from {}", counted(extremes.endless, "square"))
            }
            _ if extremes.endless > 0 => "without end".to_owned(),
            Field::Exits if extremes.is_empty() => "never falls".to_owned(),
            _ if extremes.is_empty() => never_in_words(self.query, extremes.low),
            _ if amount(field, extremes.low) == amount(field, extremes.high) => amount(field, extremes.high),
            _ => {
                let low = value_on_map(field, extremes, extremes.low);
                format!("{low} to {}", amount_on_map(field, extremes, extremes.high))
            }
        }
    }

    /// Returns whether the field measures something, and its values differ.
    fn has_range(&self) -> bool {
        !self.query.field.is_categorical() && !self.extremes.is_empty() && !self.extremes.is_uniform()
    }

    fn details(&self) -> String {
        let Self { extremes, query: FieldQuery { field, .. }, .. } = *self;
        if !self.has_range() {
            return String::new();
        }
        let [low, high] = [lowest_amount(field, extremes), highest_amount(field, extremes)];
        format!(
            "The values run from {low} {} to {high} {}",
            self.place(&extremes.lowest).with_preposition(),
            self.place(&extremes.highest).with_preposition()
        )
    }
}
