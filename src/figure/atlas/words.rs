//! The words of an atlas, which sum up all its knights or boards.

use itertools::Itertools;

use super::{Chart, Measure};
use crate::analysis::obstacles::ReachSummary;
use crate::analysis::tours::{TourOptions, Verdict, Verdicts};
use crate::figure::layout::{Headings, Note, Tone};
use crate::figure::page_words::PageWords;
use crate::figure::phrases::{
    CaseKind, CaseNames, Tally, all_of, counted_in_words, explain_obstacles, none_of, number, part_of,
};
use crate::figure::pointers::{Marker, Pointers};
use crate::text::prose::{capitalised, counted, grouped};

pub(crate) fn page_words(
    names: CaseNames<'_>,
    chart: &Chart,
    summaries: &[ReachSummary],
    measure: Measure,
) -> PageWords {
    let is_connected = |case: usize| summaries[case].is_connected();
    let value = |case: usize| measure.of(&summaries[case]) as u64;
    let max = (0..summaries.len()).map(value).max().unwrap_or(0);
    let mut pointers = Pointers::default();
    let mut notes = Vec::new();

    let title = if matches!(measure, Measure::Classes | Measure::Depth) && max > 1 {
        let (opening, amount, ending) = match measure {
            Measure::Classes => ("the squares fall into as many as", format!("{} separate groups", number(max)), ""),
            _ => ("the farthest square is up to", counted_in_words(max, "move"), " away"),
        };
        let leader = (0..summaries.len()).filter(|&case| value(case) == max).exactly_one().ok();
        if let Some(leader) = leader.filter(|_| summaries.len() > 1) {
            let panel = chart.panels.iter().position(|(_, members)| members.contains(&leader)).unwrap_or(0);
            let grid = chart.cells(names.cases, &chart.panels[panel].1);
            let cells: Vec<_> = grid.iter().filter(|&(_, &case)| case == Some(leader)).map(|(cell, _)| cell).collect();
            let text = format!("The most, {amount}, for {}.", names.mention(&names.cases[leader]));
            notes.push(pointers.note(panel, Marker::Outline, &cells, text));
        }
        format!("{opening} {amount}{ending}")
    } else {
        match summaries {
            [only] if only.is_connected() => format!("{} reaches every square", names.subject()),
            [_] => format!("{} does not reach every square", names.subject()),
            _ => tally(names, chart, is_connected).reaching("every square"),
        }
    };
    if measure == Measure::Obstacles {
        let comes_first = |obstacle| summaries.iter().any(|summary| summary.obstacles().next() == Some(obstacle));
        notes.extend(explain_obstacles(comes_first).map(Note::plain));
    }
    let remarks = remarks(chart, "every square", is_connected);
    PageWords { headings: headings(&title, chart, measure, notes), remarks, pointers }
}

/// The words count the cases with a closed tour, or those with an open tour if no case has a closed one.
pub(crate) fn page_words_of_tours(
    names: CaseNames<'_>,
    chart: &Chart,
    verdicts: &[Verdicts],
    options: TourOptions,
) -> PageWords {
    let has_closed = verdicts.iter().any(|verdicts| verdicts.closed == Verdict::Found);
    let tour = if has_closed { "closed tour" } else { "tour" };
    let verdict = |case: usize| if has_closed { verdicts[case].closed } else { verdicts[case].open };
    let is_toured = |case: usize| verdict(case) == Verdict::Found;
    let title = match (verdicts.len(), verdict(0)) {
        (1, Verdict::Found) => format!("{} has a {tour}", names.subject()),
        (1, Verdict::Impossible) => format!("{} has no {tour}", names.subject()),
        (1, Verdict::Unknown) => format!("no {tour} was found for {}", names.subject()),
        (count, _) => {
            let is_any_unknown = (0..count).any(|case| verdict(case) == Verdict::Unknown);
            tally(names, chart, is_toured).touring(tour, is_any_unknown)
        }
    };
    let advice = verdicts.iter().any(Verdicts::is_undecided).then(|| Note::plain(options.advice()));
    let headings = headings(&title, chart, Measure::Tours, Vec::from_iter(advice));
    PageWords { headings, remarks: remarks(chart, tour, is_toured), pointers: Pointers::default() }
}

fn headings(title: &str, chart: &Chart, measure: Measure, notes: Vec<Note>) -> Headings {
    let what = match measure {
        Measure::Share => "The share of the squares reached by",
        Measure::Classes => "The separate groups of squares for",
        Measure::Depth => "The moves to the farthest square reached by",
        Measure::Obstacles => "The first obstacle in the way of",
        Measure::Tours => "Whether every square can be visited once by",
    };
    Headings { title: capitalised(title), subtitle: format!("{what} {}", chart.shared), notes, ..Headings::default() }
}

/// Counts each panel's successes, as in `closed tour: 3 of 12 boards`. A lone panel's count is in the title.
fn remarks(chart: &Chart, success: &str, succeeds: impl Fn(usize) -> bool) -> Vec<(String, Tone)> {
    if chart.panels.len() == 1 {
        return vec![(String::new(), Tone::Plain)];
    }
    let remark = |members: &[usize]| {
        let successes = members.iter().filter(|&&case| succeeds(case)).count() as u64;
        format!("{success}: {} of {}", grouped(successes), counted(members.len() as u64, chart.noun()))
    };
    chart.panels.iter().map(|(_, members)| (remark(members), Tone::Plain)).collect()
}

fn tally(names: CaseNames<'_>, chart: &Chart, succeeds: impl Fn(usize) -> bool) -> Tally {
    let total = names.cases.len();
    let successes = (0..total).filter(|&case| succeeds(case)).count();
    let kind = match (chart.panels.len(), chart.over_boards) {
        (1, true) => CaseKind::Board,
        (1, false) => CaseKind::Knight,
        _ => CaseKind::Mixed,
    };
    let share = match successes {
        0 => none_of(total, kind.noun()),
        _ if successes == total => all_of(total, kind.noun()),
        _ => part_of(successes as u64, total as u64, kind.noun()),
    };
    Tally { subject: names.subject(), kind, successes, total, share }
}
