//! The words of a tour, or of the reason that there is none.

use super::drawn_route::{DrawnRoute, Ending};
use super::proof::ProofPanel;
use crate::analysis::tours::{Strands, TourOptions, Tours, Turn, Verdict};
use crate::chess::{Case, Square};
use crate::figure::layout::{Headings, Note, Tone};
use crate::figure::phrases::{CaseNames, Tally, all_of, board_noun, counted_in_words, none_of, some_of};
use crate::figure::style::ResolvedLook;
use crate::text::prose::{capitalised, grouped};

pub(super) struct TourWords<'a> {
    pub case_names: CaseNames<'a>,
    tours: &'a [Tours],
    options: TourOptions,
}

impl<'a> TourWords<'a> {
    pub fn new(look: &'a ResolvedLook, cases: &'a [Case], tours: &'a [Tours], options: TourOptions) -> Self {
        Self { case_names: CaseNames::new(look, cases, options.keeps_start), tours, options }
    }

    /// `proof` is that of a lone case, and so is `ending`, if its route is drawn with one strong stretch.
    pub fn headings(&self, proof: Option<&ProofPanel<'_>>, ending: Option<Ending>) -> Headings {
        let ((title, key_phrase), subtitle, mut notes) = match self.tours {
            [tours] => (
                self.lone_title(tours, proof, ending),
                self.lone_subtitle(tours, ending),
                self.lone_notes(tours, proof),
            ),
            _ => ((self.joint_title(), String::new()), self.joint_subtitle(), Vec::new()),
        };
        if self.tours.iter().any(Tours::is_undecided) {
            notes.push(self.options.advice());
        }
        let notes = notes.into_iter().map(Note::plain).collect();
        // A line in all the colours has no marks in the accent.
        let has_accent = ending.is_some() || self.tours.iter().all(|tours| tours.route.is_none());
        let key_phrase = if has_accent { key_phrase } else { String::new() };
        Headings { title: capitalised(&title), key_phrase, subtitle, notes, details: self.ends() }
    }

    /// Names the first and the last square of a lone tour.
    fn ends(&self) -> String {
        match self.tours {
            [Tours { route: Some(route), .. }] if route.leaps() > 0 => {
                format!("It goes from {} to {}", self.name(route.square(0)), self.name(route.end()))
            }
            _ => String::new(),
        }
    }

    fn name(&self, square: Square) -> String {
        self.case_names.square(0, square)
    }

    /// Returns the title and its key phrase.
    fn lone_title(&self, tours: &Tours, proof: Option<&ProofPanel<'_>>, ending: Option<Ending>) -> (String, String) {
        let piece = self.case_names.subject();
        let squares = all_squares(tours);
        let region =
            if tours.leaves_some_out() { &squares } else { &format!("the {}", board_noun(&self.case_names.cases[0])) };
        let ending_in = |opening: String, phrase: &str| (format!("{opening}{phrase}"), phrase.to_owned());
        let because = |verdict: String| match proof.and_then(ProofPanel::cause) {
            Some(cause) => ending_in(format!("{verdict}: "), &cause),
            None => (verdict, String::new()),
        };
        let cannot_close = || ending_in(format!("{piece} tours {squares}, but "), "cannot close the loop");
        match (tours.closed(), tours.open()) {
            (Verdict::Found, _) => match &tours.strands {
                Some(strands) => {
                    let pattern = format!("One {}-leap pattern", grouped(strands.leaps as u64));
                    let played = match strands.turn {
                        Turn::Half if strands.is_reversed => "forwards and back",
                        Turn::Half => "twice",
                        Turn::Quarter => "four times",
                    };
                    (format!("{pattern}, played {played}, takes {piece} round {squares}"), pattern)
                }
                None => ending_in(format!("{piece} tours {squares} and "), "returns to its start"),
            },
            (_, Some(Verdict::Found)) if tours.square_count == 1 => {
                (format!("{piece} tours {squares} without a move"), String::new())
            }
            (Verdict::Impossible, Some(Verdict::Found)) => cannot_close(),
            (Verdict::Unknown, Some(Verdict::Found)) => (format!("{piece} tours {squares}"), String::new()),
            (_, Some(Verdict::Impossible)) => {
                let start = tours.reason().and_then(|reason| reason.start);
                let from = start.map_or(String::new(), |start| format!(" from {}", self.name(start)));
                because(format!("{piece} cannot tour {region}{from}"))
            }
            (Verdict::Impossible, _) if ending == Some(Ending::CannotClose) => cannot_close(),
            (Verdict::Impossible, None) => because(format!("{piece} has no {} of {region}", self.options.sought())),
            (Verdict::Impossible, _) => because(format!("{piece} has no closed tour of {region}")),
            (Verdict::Unknown, _) => {
                (format!("no {} was found for {piece}, but there may be one", self.options.sought()), String::new())
            }
        }
    }

    fn lone_subtitle(&self, tours: &Tours, ending: Option<Ending>) -> String {
        let piece = self.case_names.subject_with_leaps();
        let board = self.case_names.on_board();
        let Some(route) = &tours.route else {
            let back = if tours.open() == Some(Verdict::Impossible) { "" } else { " and return" };
            return match (tours.reason(), tours.symmetry().turn()) {
                _ if ending.is_some() => {
                    format!("One attempt by {piece}{board} to visit every square once{back}")
                }
                (Some(_), Some(turn)) => {
                    format!("Why no closed tour by {piece} looks the same after a {}", turn.noun())
                }
                (Some(_), None) => format!("Why {piece} cannot visit every square once{back}"),
                (None, _) => format!("The search for {piece}{board} ran out of effort"),
            };
        };
        let squares = if tours.leaves_some_out() { "each square in its reach" } else { "every square" };
        match tours.closed() {
            Verdict::Found => format!(
                "A closed tour by {piece}{board}: it lands on {squares} exactly once, and its last leap returns to the start"
            ),
            _ if route.leaps() == 0 => format!("An open tour by {piece}{board}"),
            _ => format!("An open tour by {piece}{board}: it lands on {squares} exactly once"),
        }
    }

    fn lone_notes(&self, tours: &Tours, proof: Option<&ProofPanel<'_>>) -> Vec<String> {
        let mut notes = Vec::new();
        match (tours.reason(), proof) {
            (Some(_), Some(proof)) => notes.extend(proof.notes()),
            (Some(reason), None) => notes.push(format!("No closed tour exists: {}.", reason.gist())),
            (None, _) if tours.route.is_some() && tours.is_undecided() => {
                notes.push("No closed tour was found, but there may be one.".to_owned())
            }
            (None, _) => notes.extend(tours.strands.as_ref().map(symmetry_note)),
        }
        if (tours.closed(), tours.open()) == (Verdict::Impossible, Some(Verdict::Unknown)) {
            notes.push("No open tour was found, but there may be one.".to_owned());
        }
        notes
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
        let tally = Tally { subject: self.case_names.subject(), kind, successes: toured_count, total, share };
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

/// Says why only a part of a route is strong, unless it is a symmetric tour's pattern.
pub(super) fn strong_note(drawn: &DrawnRoute<'_>) -> Option<String> {
    let is_cut = drawn.tours.strands.is_none() && !drawn.is_all_strong();
    is_cut.then(|| format!("The first {} leaps are drawn in bold, and the rest in grey.", drawn.strong.len()))
}

pub(super) fn symmetry_note(strands: &Strands) -> String {
    match strands.turn {
        Turn::Half if strands.is_reversed => "After a half turn of the board, the pattern is played again backwards.",
        Turn::Half => "After a half turn of the board, the pattern lands on just the squares that it missed.",
        Turn::Quarter => "With a quarter turn of the board each time, each copy starts where the last one ends.",
    }
    .to_owned()
}

fn all_squares(tours: &Tours) -> String {
    let count = grouped(tours.square_count);
    match (tours.square_count, tours.leaves_some_out()) {
        (1, _) => "its one square".to_owned(),
        (_, true) => format!("the {count} squares in its reach"),
        (count, false) => all_of(count as usize, "square"),
    }
}
