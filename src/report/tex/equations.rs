//! Equations broken into lines, and their lines into displays that a page can end between.

use super::math::fraction_parts;
use super::width::{self, LINE_WIDTH};

/// Two displays of this many lines fill a page.
const MAX_LINES_IN_DISPLAY: usize = 16;
/// This much room is kept for the relation on an equation's first line, and for the indent on the others.
const INDENT: f64 = 14.0;
/// This sign ends a line in the middle of a number, as in `bc`.
const CONTINUED: &str = r"\backslash";
const CONTINUED_NOTE: &str = "A backslash continues a number on the next line.";

pub(in crate::report) struct Equation {
    pub left: String,
    pub relation: &'static str,
    /// A line may end between any two terms of the right side. A fraction is a term of its own.
    pub terms: Vec<String>,
}

/// A line is one row of an `aligned` environment.
pub(super) struct Line(String);

impl Line {
    /// Returns the height, counted in lines that have no fraction.
    fn height(&self) -> usize {
        if self.0.contains(r"\frac") { 2 } else { 1 }
    }

    fn ends_within_a_number(&self) -> bool {
        self.0.ends_with(CONTINUED)
    }
}

impl Equation {
    /// Breaks the equation into lines. `left_width` is that of the widest left side among those aligned with it.
    pub(super) fn lines(&self, left_width: f64) -> Vec<Line> {
        let room = LINE_WIDTH - left_width - INDENT;
        let mut lines: Vec<Line> = Vec::new();
        let mut used = 0.0;
        for piece in self.terms.iter().flat_map(|term| pieces(term, room)) {
            let width = width::in_display(&piece);
            match lines.last_mut() {
                Some(line) if used + width <= room && !line.ends_within_a_number() => {
                    line.0 += &format!(" {piece}");
                    used += width;
                }
                Some(_) => {
                    lines.push(Line(format!(r"&\quad {piece}")));
                    used = width;
                }
                None => {
                    lines.push(Line(format!("{} &{} {piece}", self.left, self.relation)));
                    used = width;
                }
            }
        }
        lines
    }
}

/// Cuts a term into pieces that are no wider than `room`. Words are cut only at their spaces, and a fraction that is
/// too wide is written with a slash.
fn pieces(term: &str, room: f64) -> Vec<String> {
    if width::in_display(term) <= room {
        return vec![term.to_owned()];
    }
    if let Some(words) = term.strip_prefix(r"\text{").and_then(|rest| rest.strip_suffix('}')) {
        return words.split_inclusive(' ').map(|word| format!(r"\text{{{word}}}")).collect();
    }
    match fraction_parts(term) {
        Some((numerator, denominator)) => {
            [cut_number(numerator, room), cut_number(&format!("/ {denominator}"), room)].concat()
        }
        None => cut_number(term, room),
    }
}

/// Cuts the first number in a term wherever a line is full.
fn cut_number(term: &str, room: f64) -> Vec<String> {
    let is_digit = |letter: char| letter.is_ascii_digit();
    let (mut sign, rest) = term.split_at(term.find(is_digit).unwrap_or(0));
    let (mut digits, symbol) = rest.split_at(rest.find(|letter| !is_digit(letter)).unwrap_or(rest.len()));
    let mut pieces = Vec::new();
    loop {
        let room_for_digits_beside =
            |other: &str| ((room - width::in_display(sign) - width::in_display(other)) / width::DIGIT) as usize;
        if digits.len() <= room_for_digits_beside(symbol).max(1) {
            pieces.push(format!("{sign}{digits}{symbol}"));
            return pieces;
        }
        // The symbol keeps a digit, so that it never stands alone.
        let (line, after) = digits.split_at(room_for_digits_beside(CONTINUED).clamp(1, digits.len() - 1));
        pieces.push(format!("{sign}{line}{CONTINUED}"));
        sign = "";
        digits = after;
    }
}

/// Returns the source of a sentence and of the equations that follow it, which are aligned on their relations.
pub(in crate::report) fn displays(sentence: String, equations: &[Equation]) -> Vec<String> {
    let left_width = equations.iter().map(|equation| width::in_display(&equation.left)).fold(0.0, f64::max);
    let lines: Vec<Line> = equations.iter().flat_map(|equation| equation.lines(left_width)).collect();
    let cuts_a_number = lines.iter().any(Line::ends_within_a_number);
    let mut source = vec![sentence];
    source.extend(in_displays(lines.into_iter(), left_width));
    if cuts_a_number {
        source.push(CONTINUED_NOTE.to_owned());
    }
    source
}

pub(super) fn in_displays(lines: impl Iterator<Item = Line>, left_width: f64) -> impl Iterator<Item = String> {
    let mut lines = lines.peekable();
    let mut is_one_of_several = false;
    std::iter::from_fn(move || {
        lines.peek()?;
        let mut rows = Vec::new();
        let mut height = 0;
        while let Some(line) = lines.next_if(|line| height + line.height() <= MAX_LINES_IN_DISPLAY) {
            height += line.height();
            rows.push(line.0);
        }
        let mut body = rows.join(" \\\\\n");
        is_one_of_several |= lines.peek().is_some();
        if is_one_of_several {
            // Displays are centred, so they line up only if an unseen row makes them equally wide.
            let right_width = LINE_WIDTH - left_width;
            body += &format!(" \\\\[-1.5em]\n\\hspace{{{left_width:.1}pt}} & \\hspace{{{right_width:.1}pt}}");
        }
        Some([r"\[", r"\begin{aligned}", &body, r"\end{aligned}", r"\]"].join("\n"))
    })
}
