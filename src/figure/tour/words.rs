//! What a search for tours came to, in words.

use crate::analysis::tours::{TourOptions, Tours, Verdict};
use crate::chess::{Case, Square};
use crate::figure::layout::{Headings, Note, Tone};
use crate::figure::phrases::{CaseNames, all_of, board_noun, number, sentence};
use crate::figure::style::resolved_look::ResolvedLook;
use crate::text::prose::{capitalised, grouped};

pub(crate) struct TourWords<'a> {
    pub case_names: CaseNames<'a>,
    tours: &'a [Tours],
    options: TourOptions,
}

impl<'a> TourWords<'a> {
    pub fn new(look: &'a ResolvedLook, cases: &'a [Case], tours: &'a [Tours], options: TourOptions) -> Self {
        Self { case_names: CaseNames::new(look, cases, options.keeps_start), tours, options }
    }

    pub fn headings(&self, is_numbered: bool) -> Headings {
        let (title, subtitle, mut notes) = match self.tours {
            [tours] => (self.lone_title(tours), self.lone_subtitle(tours, is_numbered), self.lone_notes(tours)),
            _ => (self.tally(), self.shared_subtitle(), Vec::new()),
        };
        if self.tours.iter().any(Tours::is_undecided) {
            notes.push(self.options.advice());
        }
        let notes = notes.into_iter().map(Note::plain).collect();
        Headings { title: capitalised(&title), subtitle, notes, details: String::new() }
    }

    fn name(&self, square: Square) -> String {
        self.case_names.look.naming(&self.case_names.cases[0]).square(square)
    }

    /// What is to be toured: `the 8×8 board`, or `the 32 squares that it can reach`.
    fn ground(&self, tours: &Tours) -> String {
        if tours.leaves_some_out() {
            all_squares(tours)
        } else {
            format!("the {}", board_noun(&self.case_names.cases[0]))
        }
    }

    fn lone_title(&self, tours: &Tours) -> String {
        let piece = self.case_names.subject();
        let squares = all_squares(tours);
        let ground = self.ground(tours);
        match (tours.closed(), tours.open()) {
            (Verdict::Found, _) => format!("{piece} tours {squares} and returns to its start"),
            (_, Some(Verdict::Found)) if tours.square_count == 1 => format!("{piece} tours {squares} without a move"),
            (Verdict::Impossible, Some(Verdict::Found)) => {
                format!("{piece} tours {squares}, but cannot close the loop")
            }
            (Verdict::Unknown, Some(Verdict::Found)) => format!("{piece} tours {squares}"),
            (_, Some(Verdict::Impossible)) => {
                let start = tours.reason().and_then(|reason| reason.start);
                let from = start.map_or(String::new(), |start| format!(" from {}", self.name(start)));
                format!("{piece} cannot tour {ground}{from}")
            }
            (Verdict::Impossible, _) => format!("{piece} has no closed tour of {ground}"),
            (Verdict::Unknown, _) => format!("no {} was found for {piece}, but there may be one", self.sought()),
        }
    }

    fn sought(&self) -> &'static str {
        if self.options.only_closed { "closed tour" } else { "tour" }
    }

    fn lone_subtitle(&self, tours: &Tours, is_numbered: bool) -> String {
        let piece = self.case_names.subject_with_leaps();
        let board = self.case_names.on_board();
        let Some(route) = &tours.route else {
            let back = if tours.open() == Some(Verdict::Impossible) { "" } else { " and return" };
            return match tours.reason() {
                Some(_) => format!("Why {piece} cannot visit every square once{back}"),
                None => format!("The search for {piece}{board} ran out of effort"),
            };
        };
        let first = self.name(route.square(0));
        let (kind, ends) = match tours.closed() {
            Verdict::Found => ("A closed", format!("from {first}")),
            _ if route.leaps() == 0 => return format!("An open tour by {piece}{board}"),
            _ => ("An open", format!("from {first} to {}", self.name(route.end()))),
        };
        format!("{kind} tour by {piece}{board}, {} {ends}", if is_numbered { "numbered" } else { "coloured" })
    }

    fn lone_notes(&self, tours: &Tours) -> Vec<String> {
        let mut notes = Vec::new();
        match (tours.reason(), &tours.route) {
            (Some(reason), Some(_)) => notes.push(format!("No closed tour exists: {}.", reason.gist())),
            (Some(reason), None) => notes.push(reason.explanation()),
            (None, Some(_)) if tours.is_undecided() => {
                notes.push(sentence("no closed tour was found, but there may be one"))
            }
            (None, _) => {}
        }
        if (tours.closed(), tours.open()) == (Verdict::Impossible, Some(Verdict::Unknown)) {
            notes.push(sentence("no open tour was found, but there may be one"));
        }
        notes
    }

    /// How many of several cases have a tour. One that is undecided is never said to have none.
    fn tally(&self) -> String {
        let all = self.tours.len();
        let toured = self.tours.iter().filter(|tours| tours.route.is_some()).count();
        let are_closed = self.tours.iter().all(|tours| tours.route.is_none() || tours.closed() == Verdict::Found);
        let kind = if are_closed && toured > 0 { "closed tour" } else { self.sought() };
        let plural = self.case_names.plural();
        let share = match toured {
            0 => format!("{} of the {} {plural}", if all == 2 { "neither" } else { "none" }, number(all as u64)),
            _ if toured == all => all_of(all, plural),
            _ => format!("{} of the {} {plural}", number(toured as u64), number(all as u64)),
        };
        match plural {
            _ if self.tours.iter().any(Tours::is_undecided) => format!("a {kind} was found for {share}"),
            "boards" => format!("{} has a {kind} on {share}", self.case_names.subject()),
            "starts" => format!("{} has a {kind} from {share}", self.case_names.subject()),
            _ => format!("{share} {} a {kind}", if toured > 1 { "have" } else { "has" }),
        }
    }

    fn shared_subtitle(&self) -> String {
        let toured = self.tours.iter().filter(|tours| tours.route.is_some()).count();
        let proved = self.tours.iter().filter(|tours| tours.route.is_none() && tours.reason().is_some()).count();
        let what = match (toured, proved) {
            (0, 0) => "The moves of",
            (0, _) => "What stops",
            (_, 0) => "Every square once, by",
            _ => "A tour, or what prevents one, for",
        };
        format!(
            "{what} {}{}{}",
            self.case_names.subject_with_leaps(),
            self.case_names.on_board(),
            self.case_names.at_start()
        )
    }

    /// Under a panel's caption, if there are several.
    pub fn remark(&self, tours: &Tours) -> (String, Tone) {
        let gist = tours.reason().map_or("", |reason| reason.gist());
        match (tours.closed(), tours.open()) {
            _ if self.tours.len() == 1 => (String::new(), Tone::Plain),
            (Verdict::Found, _) => ("closed tour".to_owned(), Tone::Plain),
            (_, Some(Verdict::Found)) => ("open tour".to_owned(), Tone::Plain),
            (Verdict::Impossible, Some(Verdict::Unknown)) => (format!("none closed: {gist}"), Tone::Accent),
            (Verdict::Impossible, _) => (format!("none: {gist}"), Tone::Accent),
            (Verdict::Unknown, _) => ("undecided".to_owned(), Tone::Plain),
        }
    }
}

fn all_squares(tours: &Tours) -> String {
    let count = grouped(tours.square_count);
    match (tours.square_count, tours.leaves_some_out()) {
        (1, _) => "its one square".to_owned(),
        (_, true) => format!("the {count} squares in its reach"),
        (count, false) => all_of(count as usize, "squares"),
    }
}
