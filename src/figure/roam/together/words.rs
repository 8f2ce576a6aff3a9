//! The words of several walks on one board: when the pieces meet, or why they do not.

use crate::analysis::facts::meetings::{Barrier, Meeting, Meetings, position};
use crate::analysis::graph::walk::Walk;
use crate::figure::layout::{Headings, Note};
use crate::figure::phrases::{all_of, counted_in_words, number, piece_noun, plural, sentence};
use crate::figure::roam::symbols;
use crate::figure::roam::words::{RoamWords, how_often, move_number};
use crate::figure::route::pieces::Piece;
use crate::text::prose::{capitalised, listed};

pub(super) struct TogetherWords<'a> {
    pub roams: RoamWords<'a>,
    pub pieces: &'a [Piece],
    pub meetings: &'a Meetings,
}

fn reason(barrier: Barrier) -> &'static str {
    match barrier {
        Barrier::OwnColours => "one keeps to dark squares, the other to light",
        Barrier::NoCommonSquare => "no square is within reach of both",
        Barrier::OppositeColours => "they always stand on opposite colours",
        Barrier::OutOfStep => "they are always out of step",
    }
}

fn explanation(barrier: Barrier) -> Option<&'static str> {
    match barrier {
        Barrier::OwnColours => Some("They start on opposite colours, and no move changes a piece’s colour."),
        Barrier::NoCommonSquare => None,
        Barrier::OppositeColours => Some("They start on opposite colours, and both change colour with every move."),
        Barrier::OutOfStep => {
            Some("Where one can be after an even number of moves, the other can be only after an odd number.")
        }
    }
}

impl TogetherWords<'_> {
    /// `how_shown` is a sentence on how the walks are shown, or nothing. They are shown up to move `last_step`.
    pub fn headings(&self, how_shown: &str, last_step: usize) -> Headings {
        const MAX_NOTES: usize = 2;
        let on_meetings = self.notes_on_meetings().into_iter().map(Note::plain);
        let falls = self.falls(last_step).map(|text| Note { symbol: Some(symbols::fall()), text });
        Headings {
            title: capitalised(&self.title()),
            key_phrase: self.key_phrase(),
            subtitle: format!("{} {how_shown}", self.how_they_move()).trim_end().to_owned(),
            notes: falls.into_iter().chain(on_meetings).take(MAX_NOTES).collect(),
            details: self.details(last_step),
        }
    }

    /// Returns the part of the title that says where the pieces meet, as the frame on the board does.
    fn key_phrase(&self) -> String {
        let squares: Vec<String> = self.meetings.first.iter().map(|meeting| self.square(meeting)).collect();
        let place = format!("on {}", listed(&squares, "and"));
        let title = self.title();
        let phrases = ["first meet", "meet again,", "meet again", "meet,", "meet", "first meetings are"]
            .map(|verb| format!("{verb} {place}"));
        phrases.into_iter().find(|phrase| !squares.is_empty() && title.contains(phrase)).unwrap_or_default()
    }

    fn noun(&self) -> String {
        let case_names = &self.roams.case_names;
        if case_names.knights_vary { "piece".to_owned() } else { piece_noun(case_names.cases[0].knight()) }
    }

    /// Returns `the two knights`, `the three pieces` or `the camel and the zebra`.
    fn everyone(&self) -> String {
        let case_names = &self.roams.case_names;
        if self.pieces.len() == 2 && (case_names.knights_vary || self.pieces.iter().any(|piece| piece.is_renamed)) {
            return self.mentions(&[0, 1]);
        }
        format!("the {} {}", number(self.pieces.len() as u64), plural(&self.noun()))
    }

    fn mentions(&self, pieces: &[usize]) -> String {
        listed(&pieces.iter().map(|&piece| &self.pieces[piece].mention).collect::<Vec<_>>(), "and")
    }

    fn square(&self, meeting: &Meeting) -> String {
        self.roams.name(meeting.square)
    }

    fn title(&self) -> String {
        let walks = self.roams.walks;
        let everyone = self.everyone();
        let is_pair = walks.len() == 2;
        let max_leaps = walks.iter().map(Walk::leaps).max().unwrap_or(0);
        let standing_count = walks.iter().filter(|walk| !walk.fell()).count();
        let meet = format!("meet{}", self.again(&Vec::from_iter(0..walks.len())));
        match (&self.meetings.first[..], &self.meetings.barriers[..]) {
            _ if walks.iter().all(Walk::is_stuck) => format!("{everyone} have no move"),
            ([meeting], _) => self.meeting_title(meeting),
            ([first, ..], _) => {
                let squares: Vec<String> = self.meetings.first.iter().map(|meeting| self.square(meeting)).collect();
                format!("the first meetings are on {}, after {}", listed(&squares, "and"), self.roams.moves(first.step))
            }
            (_, [(_, barrier)]) => format!("{everyone} can never meet: {}", reason(*barrier)),
            (_, [_, ..]) => format!("no two of {everyone} can ever meet"),
            _ if max_leaps == 0 => format!("{everyone} have yet to move"),
            _ if is_pair && standing_count == 0 => format!("{everyone} both fall before they can {meet}"),
            _ if is_pair && standing_count == 1 => format!("{everyone} do not {meet} before one of them falls"),
            _ if is_pair => format!("{everyone} do not {meet} in {}", self.roams.moves(max_leaps)),
            _ => format!("no two of {everyone} {meet} in {}", self.roams.moves(max_leaps)),
        }
    }

    /// Returns ` again`, with its space, if these pieces start on one square.
    fn again(&self, pieces: &[usize]) -> &'static str {
        let start = self.pieces[pieces[0]].start;
        if pieces.iter().all(|&piece| self.pieces[piece].start == start) { " again" } else { "" }
    }

    fn meeting_title(&self, meeting: &Meeting) -> String {
        let again = self.again(&meeting.pieces);
        let who_meets = match (meeting.pieces.len(), self.pieces.len()) {
            (_, 2) if again.is_empty() => format!("{} first meet", self.everyone()),
            (_, 2) => format!("{} meet again", self.everyone()),
            (count, all) if count == all => format!("{} meet{again}", all_of(all, &self.noun())),
            _ => format!("{} are the first to meet{again},", self.mentions(&meeting.pieces)),
        };
        format!("{who_meets} on {} after {}", self.square(meeting), self.roams.moves(meeting.step))
    }

    fn how_they_move(&self) -> String {
        let case_names = &self.roams.case_names;
        let start = if case_names.starts_vary {
            String::new()
        } else {
            format!("start on {}, ", case_names.start(&case_names.cases[0]))
        };
        let all = if self.pieces.len() == 2 { "Both" } else { "All" };
        let timing = if start.is_empty() { "move at the same time" } else { "and move at the same time" };
        format!("{all} {start}{timing}. Each {}.", self.roams.way_of_moving())
    }

    fn notes_on_meetings(&self) -> Vec<String> {
        let Meetings { first, later_count, foreseen, barriers } = self.meetings;
        let is_pair = self.pieces.len() == 2;
        if let Some(meeting) = foreseen {
            let who = if is_pair { "they".to_owned() } else { self.mentions(&meeting.pieces) };
            let (square, step) = (self.square(meeting), move_number(meeting.step));
            return vec![format!("If the walks went on, {who} would meet on {square}, on {step}.")];
        }
        if let [(_, barrier)] = barriers[..] {
            return explanation(barrier).map(str::to_owned).into_iter().collect();
        }
        if first.is_empty() {
            let mut barriers = barriers.clone();
            barriers.sort_by_key(|&(_, barrier)| barrier as u8);
            barriers.dedup_by_key(|(_, barrier)| *barrier);
            let note = |(pair, barrier): &([usize; 2], Barrier)| {
                sentence(&format!("{}: {}", self.mentions(pair), reason(*barrier)))
            };
            return barriers.iter().map(note).collect();
        }
        let last_step = self.roams.walks.iter().map(Walk::leaps).max().unwrap_or(0);
        let by_end = format!("by {}", move_number(last_step));
        match *later_count {
            0 => Vec::new(),
            count if is_pair => vec![format!("They meet {} more {by_end}.", how_often(count as u32))],
            1 => vec![format!("One more meeting follows {by_end}.")],
            count => vec![sentence(&format!("{} follow {by_end}", counted_in_words(count as u64, "more meeting")))],
        }
    }

    fn falls(&self, last_step: usize) -> Option<String> {
        const MAX_NAMED: usize = 3;
        let fallen = self.pieces.iter().zip(self.roams.walks).filter(|(_, walk)| position(walk, last_step).is_none());
        let fall = |(piece, walk): (&Piece, &Walk)| format!("{} falls on {}", piece.mention, move_number(walk.steps()));
        let falls: Vec<String> = fallen.map(fall).collect();
        match falls.len() {
            0 => None,
            1..=MAX_NAMED => Some(sentence(&listed(&falls, "and"))),
            count => Some(sentence(&format!("{} of them fall", number(count as u64)))),
        }
    }

    fn details(&self, last_step: usize) -> String {
        let course = |(piece, walk): (&Piece, &Walk)| {
            let start = self.roams.name(piece.start);
            let course = match position(walk, last_step) {
                None => format!("goes from {start} off the board"),
                Some(_) if walk.leaps() == 0 => format!("stays on {start}"),
                Some(end) if end == piece.start => format!("comes back to {start}"),
                Some(end) => format!("goes from {start} to {}", self.roams.name(end)),
            };
            sentence(&format!("{} {course}", piece.mention))
        };
        self.pieces.iter().zip(self.roams.walks).map(course).collect::<Vec<_>>().join(" ")
    }
}
