//! Tours, and the reasons against them, as JSON, CSV and text.

use serde::Serialize;

use super::csv::route_sheet;
use super::json::{Lazy, document, pair};
use super::text_board::{BLOCKED, TextBoard};
use super::wording::Wording;
use crate::analysis::tours::{Reason, TourOptions, Tours, Verdict};
use crate::chess::{Case, Square};
use crate::figure::ResolvedLook;
use crate::scene::{Section, Sheet};
use crate::text::parse::Choice;
use crate::text::prose::counted;

#[derive(Clone, Copy)]
pub(crate) struct Report<'a> {
    pub cases: &'a [Case],
    pub tours: &'a [Tours],
    pub options: TourOptions,
}

#[derive(Serialize)]
struct Keys<T, R> {
    closed: &'static str,
    open: Option<&'static str>,
    symmetry: &'static str,
    tour: Option<T>,
    reasons: Reasons<R>,
    #[serde(skip_serializing_if = "Option::is_none")]
    advice: Option<String>,
}

#[derive(Serialize)]
struct Reasons<R> {
    #[serde(skip_serializing_if = "Option::is_none")]
    closed: Option<R>,
    #[serde(skip_serializing_if = "Option::is_none")]
    open: Option<R>,
}

#[derive(Serialize)]
struct ReasonKeys<S> {
    kind: &'static str,
    explanation: String,
    squares: S,
}

fn reason_keys(reason: &Reason) -> impl Serialize {
    let squares = Lazy(|| reason.squares.squares().map(pair));
    ReasonKeys { kind: reason.kind(), explanation: reason.explanation(), squares }
}

impl<'a> Report<'a> {
    pub fn json(self) -> impl Serialize {
        document(self.cases, move |index| {
            let tours = &self.tours[index];
            Keys {
                closed: tours.closed().word(),
                open: tours.open().map(Verdict::word),
                symmetry: tours.symmetry().word(),
                tour: tours.route.is_some().then_some(Lazy(move || tours.squares().map(pair))),
                reasons: Reasons {
                    closed: tours.why_not_closed.as_ref().map(reason_keys),
                    open: tours.why_not_open.as_ref().map(reason_keys),
                },
                advice: tours.is_undecided().then(|| self.options.advice()),
            }
        })
    }

    pub fn csv(self) -> Sheet<'a> {
        let route = |tours: &'a Tours| Some((tours.route.as_ref()?, tours.square_count as usize));
        route_sheet(self.cases, self.tours.iter().map(route))
    }

    pub fn text(self, look: &ResolvedLook) -> Vec<Section<'a>> {
        let wording = Wording::new(look, self.cases);
        let mut sections = wording.opening();
        for (case, tours) in self.cases.iter().zip(self.tours) {
            let name = if self.options.keeps_start || self.options.only_reachable {
                wording.case(case)
            } else {
                case.without_start()
            };
            sections.extend(wording.note(format!("{name}: {}.", verdicts(tours))));
            if let Some(board) = board(look, case, tours) {
                sections.extend(wording.name_for_hidden_note(&name));
                sections.push(board);
            }
            let why = match (tours.reason(), &tours.route) {
                (Some(reason), None) => Some(reason.explanation()),
                (Some(reason), Some(_)) => Some(format!("None is closed, since {}.", reason.gist())),
                (None, _) => None,
            };
            let advice = tours.is_undecided().then(|| self.options.advice());
            sections.extend(why.into_iter().chain(advice).filter_map(|text| wording.note(text)));
        }
        sections
    }
}

fn verdicts(tours: &Tours) -> String {
    let squares = counted(tours.square_count, "square");
    let symmetry = tours.symmetry().turn().map_or(String::new(), |turn| format!(" with {} symmetry", turn.adjective()));
    match (tours.closed(), tours.open()) {
        (Verdict::Found, _) => format!("a closed tour of {squares}{symmetry}"),
        (Verdict::Impossible, Some(Verdict::Found)) => format!("an open tour of {squares}"),
        (Verdict::Unknown, Some(Verdict::Found)) => format!("an open tour of {squares}; a closed one is unknown"),
        (_, Some(Verdict::Impossible)) => "a tour is impossible".to_owned(),
        (Verdict::Impossible, Some(Verdict::Unknown)) => {
            "a closed tour is impossible; an open one is unknown".to_owned()
        }
        (Verdict::Impossible, None) => format!("a closed tour{symmetry} is impossible"),
        (Verdict::Unknown, Some(_)) => "whether there is a tour is unknown".to_owned(),
        (Verdict::Unknown, None) => format!("whether there is a closed tour{symmetry} is unknown"),
    }
}

/// Numbers the squares along the tour. Without a tour, it marks the squares of the proof with a star.
fn board<'a>(look: &ResolvedLook, case: &'a Case, tours: &'a Tours) -> Option<Section<'a>> {
    let board = case.board();
    let marked = tours.reason().filter(|_| tours.route.is_none()).map(|reason| &reason.squares);
    let steps = tours.steps(board);
    let entry = move |square: Square| match steps[board.index(square)] {
        _ if !case.contains(square) => BLOCKED.to_owned(),
        _ if marked.is_some_and(|marked| marked.contains(square)) => "*".to_owned(),
        Tours::UNVISITED => ".".to_owned(),
        step => (step + 1).to_string(),
    };
    let has_marks = marked.is_some_and(|marked| marked.count() > 0);
    (tours.route.is_some() || has_marks).then(|| Section::Table(TextBoard::new(look, case).table(entry)))
}
