//! The words of a tour, or of the reason that there is none.

use crate::analysis::tours::{Strands, TourOptions, Tours, Turn, Verdict};
use crate::chess::{Case, Route, Square};
use crate::figure::layout::{Headings, Note, Tone};
use crate::figure::phrases::{CaseNames, Tally, all_of, board_noun, counted_in_words, none_of, some_of};
use crate::figure::style::ResolvedLook;
use crate::text::prose::{capitalised, counted, grouped};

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
            _ => (self.joint_title(), self.joint_subtitle(), Vec::new()),
        };
        if self.tours.iter().any(Tours::is_undecided) {
            notes.push(self.options.advice());
        }
        let notes = notes.into_iter().map(Note::plain).collect();
        Headings { title: capitalised(&title), subtitle, notes, ..Headings::default() }
    }

    fn name(&self, square: Square) -> String {
        self.case_names.square(0, square)
    }

    fn lone_title(&self, tours: &Tours) -> String {
        let piece = self.case_names.subject();
        let squares = all_squares(tours);
        let region =
            if tours.leaves_some_out() { &squares } else { &format!("the {}", board_noun(&self.case_names.cases[0])) };
        match (tours.closed(), tours.open()) {
            (Verdict::Found, _) => match tours.symmetry().turn() {
                Some(turn) => format!("{piece} tours {squares} with {} symmetry", turn.adjective()),
                None => format!("{piece} tours {squares} and returns to its start"),
            },
            (_, Some(Verdict::Found)) if tours.square_count == 1 => format!("{piece} tours {squares} without a move"),
            (Verdict::Impossible, Some(Verdict::Found)) => {
                format!("{piece} tours {squares}, but cannot close the loop")
            }
            (Verdict::Unknown, Some(Verdict::Found)) => format!("{piece} tours {squares}"),
            (_, Some(Verdict::Impossible)) => {
                let start = tours.reason().and_then(|reason| reason.start);
                let from = start.map_or(String::new(), |start| format!(" from {}", self.name(start)));
                format!("{piece} cannot tour {region}{from}")
            }
            (Verdict::Impossible, None) => format!("{piece} has no {} of {region}", self.options.sought()),
            (Verdict::Impossible, _) => format!("{piece} has no closed tour of {region}"),
            (Verdict::Unknown, _) => {
                format!("no {} was found for {piece}, but there may be one", self.options.sought())
            }
        }
    }

    fn lone_subtitle(&self, tours: &Tours, is_numbered: bool) -> String {
        let piece = self.case_names.subject_with_leaps();
        let board = self.case_names.on_board();
        let Some(route) = &tours.route else {
            let back = if tours.open() == Some(Verdict::Impossible) { "" } else { " and return" };
            return match (tours.reason(), tours.symmetry().turn()) {
                (Some(_), Some(turn)) => {
                    format!("Why no closed tour by {piece} looks the same after a {}", turn.noun())
                }
                (Some(_), None) => format!("Why {piece} cannot visit every square once{back}"),
                (None, _) => format!("The search for {piece}{board} ran out of effort"),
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
                notes.push("No closed tour was found, but there may be one.".to_owned())
            }
            (None, Some(route)) => {
                notes.extend(tours.strands.as_ref().map(|strands| self.symmetry_note(route, strands)))
            }
            (None, None) => {}
        }
        if (tours.closed(), tours.open()) == (Verdict::Impossible, Some(Verdict::Unknown)) {
            notes.push("No open tour was found, but there may be one.".to_owned());
        }
        notes
    }

    fn symmetry_note(&self, route: &Route, strands: &Strands) -> String {
        let leaps = counted(strands.leaps as u64, "leap");
        if strands.is_reversed {
            let first = strands.first_steps[0];
            let [from, to] = [first, first + strands.leaps].map(|step| self.name(route.square(step % route.leaps())));
            return format!("One strand of {leaps}, from {from} to {to}, is played again backwards after a half turn.");
        }
        match strands.turn {
            Turn::Half => format!("One strand of {leaps} is played twice, with a half turn in between."),
            Turn::Quarter => format!("One strand of {leaps} is played four times, with a quarter turn each time."),
        }
    }

    fn joint_title(&self) -> String {
        let total = self.tours.len();
        let toured_count = self.tours.iter().filter(|tours| tours.route.is_some()).count();
        let are_closed = self.tours.iter().all(|tours| tours.route.is_none() || tours.closed() == Verdict::Found);
        let tour =
            TourOptions { only_closed: self.options.only_closed || (are_closed && toured_count > 0), ..self.options }
                .sought();
        let kind = self.case_names.kind();
        let share = match toured_count {
            0 if total == 2 => format!("neither of the {}", counted_in_words(2, kind.noun())),
            0 => none_of(total, kind.noun()),
            _ if toured_count == total => all_of(total, kind.noun()),
            _ => some_of(toured_count, total, kind.noun()),
        };
        let tally = Tally { subject: self.case_names.subject(), kind, successes: toured_count, share };
        tally.touring(&tour, self.tours.iter().any(Tours::is_undecided))
    }

    fn joint_subtitle(&self) -> String {
        let toured_count = self.tours.iter().filter(|tours| tours.route.is_some()).count();
        let proved_count = self.tours.iter().filter(|tours| tours.route.is_none() && tours.reason().is_some()).count();
        let what = match (toured_count, proved_count) {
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

    /// A lone panel gets no remark, because its title says as much.
    pub fn remark(&self, tours: &Tours) -> (String, Tone) {
        let gist = tours.reason().map_or("", |reason| reason.gist());
        match (tours.closed(), tours.open()) {
            _ if self.tours.len() == 1 => (String::new(), Tone::Plain),
            (Verdict::Found, _) => {
                (format!("{} tour", tours.symmetry().turn().map_or("closed", Turn::adjective)), Tone::Plain)
            }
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
        (count, false) => all_of(count as usize, "square"),
    }
}
