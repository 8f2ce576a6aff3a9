//! What an atlas found, over all its knights or boards.

use super::{Chart, Measure};
use crate::analysis::obstacles::Census;
use crate::analysis::tours::{TourOptions, Verdict, Verdicts};
use crate::figure::layout::{Headings, Note, Tone};
use crate::figure::map::words::obstacles_note;
use crate::figure::page_words::PageWords;
use crate::figure::phrases::{CaseNames, all_of, number, number_of};
use crate::figure::pointers::{Marker, Pointers};
use crate::text::prose::{capitalised, counted, grouped};

pub(crate) fn page_words(case_names: CaseNames<'_>, chart: &Chart, censuses: &[Census], measure: Measure) -> PageWords {
    let noun = chart.noun();
    let connected = |members: &[usize]| members.iter().filter(|&&case| censuses[case].is_connected()).count() as u64;
    let remark = |(_, members): &(String, Vec<usize>)| match chart.panels.len() {
        1 => (String::new(), Tone::Plain),
        _ => (
            format!("every square: {} of {}", grouped(connected(members)), counted(members.len() as u64, noun)),
            Tone::Plain,
        ),
    };
    let everyone: Vec<usize> = (0..censuses.len()).collect();
    let mut title = who_connects(case_names, chart, connected(&everyone));
    let mut pointers = Pointers::default();
    let mut notes = Vec::new();

    let value = |case: usize| measure.of(&censuses[case]) as u64;
    let most = everyone.iter().map(|&case| value(case)).max().unwrap_or(0);
    if matches!(measure, Measure::Classes | Measure::Depth) && most > 1 {
        let greatest = match measure {
            Measure::Classes => format!("{} separate groups", number(most)),
            _ => number_of(most, "move"),
        };
        title = match measure {
            Measure::Classes => format!("the squares fall into as many as {greatest}"),
            _ => format!("the farthest square is up to {greatest} away"),
        };
        let holders: Vec<usize> = everyone.iter().copied().filter(|&case| value(case) == most).collect();
        if let (&[holder], 2..) = (&holders[..], censuses.len()) {
            let panel = chart.panels.iter().position(|(_, members)| members.contains(&holder)).unwrap_or(0);
            let cells = chart.cells(case_names.cases, &chart.panels[panel].1);
            let squares: Vec<_> =
                cells.iter().filter(|&(_, &case)| case == Some(holder)).map(|(cell, _)| cell).collect();
            let text = format!("The most, {greatest}, for {}.", case_names.among_others(&case_names.cases[holder]));
            notes.push(pointers.note(panel, Marker::Outline, &squares, text));
        }
    }
    if measure == Measure::Obstacles {
        notes.extend(obstacles_note(&|obstacle| everyone.iter().any(|&case| value(case) == obstacle)));
    }
    let headings =
        Headings { title: capitalised(&title), subtitle: subtitle(chart, measure), notes, details: String::new() };
    PageWords { headings, remarks: chart.panels.iter().map(remark).collect(), pointers }
}

fn subtitle(chart: &Chart, measure: Measure) -> String {
    let what = match measure {
        Measure::Share => "The share of the squares reached by",
        Measure::Classes => "The separate groups of squares for",
        Measure::Depth => "The moves to the farthest square reached by",
        Measure::Obstacles => "The first obstacle in the way of",
        Measure::Tours => "Whether every square can be visited once by",
    };
    format!("{what} {}", chart.shared)
}

/// It counts closed tours, or open ones if none is closed.
pub(crate) fn page_words_of_tours(
    case_names: CaseNames<'_>,
    chart: &Chart,
    verdicts: &[Verdicts],
    options: TourOptions,
) -> PageWords {
    let has_closed = verdicts.iter().any(|own| own.closed == Verdict::Found);
    let kind = if has_closed { "closed tour" } else { "tour" };
    let verdict = |case: usize| if has_closed { verdicts[case].closed } else { verdicts[case].open };
    let count =
        |members: &[usize], wanted: Verdict| members.iter().filter(|&&case| verdict(case) == wanted).count() as u64;
    let everyone: Vec<usize> = (0..verdicts.len()).collect();
    let (toured, is_settled) = (count(&everyone, Verdict::Found), count(&everyone, Verdict::Unknown) == 0);
    let (plural, share) = share(case_names, chart, toured);
    let title = match plural {
        _ if verdicts.len() == 1 && !is_settled => format!("no {kind} was found for {}", case_names.subject()),
        _ if verdicts.len() == 1 => {
            format!("{} has {} {kind}", case_names.subject(), if toured == 1 { "a" } else { "no" })
        }
        _ if !is_settled => format!("a {kind} was found for {share}"),
        "boards" => format!("{} has a {kind} on {share}", case_names.subject()),
        _ => format!("{share} {} a {kind}", if toured > 1 { "have" } else { "has" }),
    };
    let is_undecided = verdicts.iter().any(Verdicts::is_undecided);
    let notes = Vec::from_iter(is_undecided.then(|| Note::plain(options.advice())));
    let remark = |(_, members): &(String, Vec<usize>)| {
        let tally = format!(
            "{kind}: {} of {}",
            grouped(count(members, Verdict::Found)),
            counted(members.len() as u64, chart.noun())
        );
        (if chart.panels.len() == 1 { String::new() } else { tally }, Tone::Plain)
    };
    let headings = Headings {
        title: capitalised(&title),
        subtitle: subtitle(chart, Measure::Tours),
        notes,
        details: String::new(),
    };
    PageWords { headings, remarks: chart.panels.iter().map(remark).collect(), pointers: Pointers::default() }
}

/// What the cases are called, and so many of them: `boards`, and `3 of the 12 boards`.
fn share(case_names: CaseNames<'_>, chart: &Chart, count: u64) -> (&'static str, String) {
    let all = case_names.cases.len();
    let plural = if chart.panels.len() > 1 {
        "cases"
    } else if chart.over_boards {
        "boards"
    } else {
        "knights"
    };
    let share = match count {
        0 => format!("none of the {} {plural}", grouped(all as u64)),
        _ if count == all as u64 => all_of(all, plural),
        _ => format!("{} of the {} {plural}", grouped(count), grouped(all as u64)),
    };
    (plural, share)
}

/// How many of the cases reach every square.
fn who_connects(case_names: CaseNames<'_>, chart: &Chart, connected: u64) -> String {
    let (all, subject) = (case_names.cases.len(), case_names.subject());
    let (plural, share) = share(case_names, chart, connected);
    match plural {
        _ if all == 1 && connected == 1 => format!("{subject} reaches every square"),
        _ if all == 1 => format!("{subject} does not reach every square"),
        "knights" if connected <= 1 => format!("{share} reaches every square"),
        "knights" => format!("{share} reach every square"),
        "boards" => format!("{subject} reaches every square on {share}"),
        _ => format!("every square is reached in {share}"),
    }
}
