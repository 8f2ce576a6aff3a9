//! What a map found, for each of its fields.

mod labels;
mod notes;
mod titles;

pub(crate) use self::labels::{
    MIN_PERCENTAGE, amount, greatest_amount, is_chance, kind_in_words, nothing_in_words, place, unit,
};
use self::labels::{least_amount, value_in_words};
pub(crate) use self::notes::obstacles_note;
use crate::analysis::facts::extremes::Extremes;
use crate::analysis::facts::field::FieldFacts;
use crate::analysis::facts::squares::Squares;
use crate::analysis::fields::{Field, FieldQuery};
use crate::chess::Case;
use crate::figure::layout::{Headings, Tone};
use crate::figure::page_words::PageWords;
use crate::figure::phrases::{CaseNames, Place, number_of};
use crate::figure::pointers::Pointers;
use crate::text::prose::{capitalised, counted, grouped};

/// `panels` are each case's values, at the last step if the figure `is_animated`.
pub(crate) fn page_words(
    case_names: CaseNames<'_>,
    query: FieldQuery,
    panels: &[FieldFacts<'_>],
    is_animated: bool,
) -> PageWords {
    let panel_words: Vec<PanelWords<'_>> = case_names
        .cases
        .iter()
        .zip(panels)
        .map(|(case, facts)| PanelWords { case_names, case, query, facts, extremes: facts.extremes })
        .collect();
    let titles: Vec<String> = panel_words.iter().map(PanelWords::title).collect();
    let title = if titles.iter().all(|title| *title == titles[0]) {
        titles[0].clone()
    } else {
        leader(case_names, query, panels).unwrap_or_else(|| query.field.in_words(query.steps))
    };
    let mut pointers = Pointers::default();
    let (mut notes, mut details, mut remarks) =
        (Vec::new(), String::new(), vec![(String::new(), Tone::Plain); panels.len()]);
    if let [words] = &panel_words[..] {
        details = words.details();
        // An animation's squares change, and its page holds still.
        if !is_animated {
            notes = words.notes(&mut pointers);
        }
    } else if !is_animated {
        if query.field == Field::Obstacles {
            notes
                .extend(obstacles_note(&|value| panels.iter().any(|facts| facts.extremes.counts.contains_key(&value))));
        }
        remarks = panel_words.iter().map(|words| (words.remark(), Tone::Plain)).collect();
    }
    let subtitle = subtitle(case_names, query, is_animated, panels.iter().all(|facts| facts.is_stuck));
    let headings = Headings { title: capitalised(&title), subtitle, notes, details };
    PageWords { headings, remarks, pointers }
}

fn subtitle(case_names: CaseNames<'_>, query: FieldQuery, is_animated: bool, is_stuck: bool) -> String {
    let who = case_names.subject_with_leaps();
    let start = case_names.at_start();
    let board = case_names.on_board();
    let steps = if is_animated { "so many steps".to_owned() } else { counted(query.steps, "step") };
    let has_blocks = case_names.cases.iter().any(Case::has_blocks);
    let what = match query.field {
        Field::Exits if has_blocks => {
            format!("The chance that {who} ends on each square outside the outline{start}{board}")
        }
        Field::Moves => format!(
            "How many leaps of {who} stay{} from each square",
            if board.is_empty() { " on the board" } else { &board }
        ),
        Field::Parity => format!("Even and odd squares, the two colours of a chessboard, for {who}{board}"),
        Field::Congruence => format!("The remainders of x and y by the common factor of the leaps, for {who}{board}"),
        Field::Classes => format!("Groups of squares that {who} can travel between{board}"),
        Field::Orbits => format!("Squares that turning or mirroring makes alike{board}"),
        Field::Obstacles => format!("What keeps {who} from each square that it misses{start}{board}"),
        Field::Survival => format!(
            "The chance that {who} is still{} after {steps} from each square",
            if board.is_empty() { " on the board" } else { &board }
        ),
        Field::Lifetime => {
            let board = board.replacen(" on", "", 1);
            return format!("Expected number of random steps until {who} falls off{board}, the fall included");
        }
        Field::Occupancy => format!("The chance that {who} is on each square after {steps}{start}{board}"),
        Field::Visits => format!("Average visits to each square by {who}{start}{board}"),
        Field::Exits => format!("The chance that {who} ends on each square beyond the edge{start}{board}"),
        Field::Stationary => format!("The share of a long walk that {who} spends on each square{start}{board}"),
        Field::Return => format!("Average steps until {who} is back on the square that it left{board}"),
        Field::Hitting => format!("Average steps from each square until {who} first reaches the goal{board}"),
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

/// The one case that lasts best, if there is one.
fn leader(case_names: CaseNames<'_>, query: FieldQuery, panels: &[FieldFacts<'_>]) -> Option<String> {
    let best = panels.iter().map(|facts| facts.extremes.high).fold(0.0, f64::max);
    let best_in_words = amount(query.field, best);
    let mut leaders = case_names
        .cases
        .iter()
        .zip(panels)
        .filter(|(_, facts)| amount(query.field, facts.extremes.high) == best_in_words);
    let ((case, _), None) = (leaders.next()?, leaders.next()) else { return None };
    let who = case_names.among_others(case);
    match query.field {
        Field::Lifetime if panels.iter().all(|facts| facts.extremes.endless == 0) => {
            Some(format!("{who} lasts longest: {best_in_words} from its best square"))
        }
        Field::Survival => {
            Some(format!("{who} has the best chance to last {}: up to {best_in_words}", number_of(query.steps, "step")))
        }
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
    fn place(&self, squares: &Squares) -> Place {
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
            _ if extremes.is_empty() => nothing_in_words(self.query, extremes.low),
            _ if amount(field, extremes.low) == amount(field, extremes.high) => amount(field, extremes.high),
            _ => format!("{} to {}", value_in_words(field, extremes.low), amount(field, extremes.high)),
        }
    }

    fn details(&self) -> String {
        let Self { extremes, query: FieldQuery { field, .. }, .. } = *self;
        if (field.is_whole() && field != Field::Moves) || extremes.is_empty() || extremes.is_uniform() {
            return String::new();
        }
        let [least, most] = [least_amount(field, extremes), greatest_amount(field, extremes)];
        format!(
            "The values run from {least} {} to {most} {}",
            self.place(&extremes.lowest).with_preposition(),
            self.place(&extremes.highest).with_preposition()
        )
    }
}
