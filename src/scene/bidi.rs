//! The order of text that mixes left-to-right and right-to-left scripts, by Unicode's bidirectional algorithm.

use std::ops::Range;

use unicode_bidi::format_chars::{ALM, FSI, LRE, LRI, LRM, LRO, PDF, PDI, RLE, RLI, RLM, RLO};
use unicode_bidi::{BidiClass, BidiDataSource, Level, ParagraphBidiInfo};

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Direction {
    LeftToRight,
    RightToLeft,
}

/// Unicode's classes, except that `→` runs from left to right. Otherwise a route through squares with Hebrew names
/// would be reversed, and its arrows would point from each square to the one before.
struct ForwardArrows;

impl BidiDataSource for ForwardArrows {
    fn bidi_class(&self, letter: char) -> BidiClass {
        if letter == '→' { BidiClass::L } else { unicode_bidi::bidi_class(letter) }
    }
}

fn analysed(text: &str) -> ParagraphBidiInfo<'_> {
    match unicode_bidi::get_base_direction(text) {
        unicode_bidi::Direction::Rtl => ParagraphBidiInfo::new(text, None),
        _ => ParagraphBidiInfo::new_with_data_source(&ForwardArrows, text, Some(Level::ltr())),
    }
}

/// Returns whether `letter` only steers the order of the others, and is never drawn.
pub(super) fn is_control(letter: char) -> bool {
    matches!(letter, ALM | LRM | RLM | LRE | RLE | LRO | RLO | PDF | LRI | RLI | FSI | PDI)
}

pub(crate) fn has_right_to_left(text: &str) -> bool {
    !text.is_ascii() && analysed(text).has_rtl()
}

/// Cuts a line into runs of one direction, and lists them from the left.
pub(super) fn runs(line: &str) -> Vec<(&str, Direction)> {
    if !has_right_to_left(line) {
        return vec![(line, Direction::LeftToRight)];
    }
    let (levels, runs) = analysed(line).visual_runs(0..line.len());
    let direction = |level: Level| if level.is_rtl() { Direction::RightToLeft } else { Direction::LeftToRight };
    runs.into_iter().map(|run| (&line[run.clone()], direction(levels[run.start]))).collect()
}

/// Cuts a paragraph into lines that can each be set alone.
///
/// The order of a line depends on the whole paragraph. A line that would take another order alone is given control
/// characters that force the right one.
pub(super) fn cut_lines(paragraph: &str, lines: Vec<Range<usize>>) -> Vec<String> {
    if !has_right_to_left(paragraph) {
        return lines.into_iter().map(|line| paragraph[line].to_owned()).collect();
    }
    let whole = analysed(paragraph);
    let cut = |line: Range<usize>| {
        let (text, levels) = (&paragraph[line.clone()], &whole.levels[line]);
        if analysed(text).levels == levels { text.to_owned() } else { forced(text, levels) }
    };
    lines.into_iter().map(cut).collect()
}

/// Nests each letter in overrides as deep as its level, so that nothing round it can change its place.
fn forced(text: &str, levels: &[Level]) -> String {
    // The first override of a left-to-right line opens level 2, so every letter ends up two levels deeper.
    let mut line = String::from_iter([LRM, LRO]);
    let mut depth = 0;
    for (start, letter) in text.char_indices().filter(|&(_, letter)| !is_control(letter)) {
        let level = levels[start].number();
        line.extend((depth..level).map(|outer| if outer % 2 == 0 { RLO } else { LRO }));
        line.extend((level..depth).map(|_| PDF));
        line.push(letter);
        depth = level;
    }
    line.extend((0..=depth).map(|_| PDF));
    line
}
