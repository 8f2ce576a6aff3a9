//! Prose and titles, escaped so that TeX sets them as text and can break every line.

use crate::text::parse::is_zero_width;

/// This ends a paragraph whose lines need not be full. A web page would show it as text, so prose has it only if
/// needed.
const RAGGED_END: &str = r"{\raggedright\par}";
/// This many characters of our prose never fill the first line of a paragraph, so no line can break among them.
const MIN_FIRST_LINE_LENGTH: usize = 60;
/// TeX cannot hyphenate a word with digits, and can stretch a line past one only if it is this short.
const MAX_RIGID_WORD_LENGTH: usize = 4;
/// A longer word leaves its line too few spaces to stretch.
const MAX_WORD_LENGTH: usize = 20;
/// This many of the widest bold letters still fit a line.
const MAX_UNBROKEN: usize = 24;

pub(in crate::report) fn title(title: &str) -> String {
    format!(r"\textbf{{{}}}{RAGGED_END}", escaped(title))
}

/// Escapes a paragraph, and sets it ragged if it has a word round which TeX might fail to justify a line.
pub(in crate::report) fn paragraph(prose: &str) -> String {
    let mut end = 0;
    for word in prose.split(' ') {
        let length = word.chars().count();
        end += length + 1;
        let has_digits = word.contains(|letter: char| letter.is_ascii_digit());
        // A square's name is in quotation marks, and may be as hard to hyphenate.
        let is_rigid = word.starts_with('“') || (end > MIN_FIRST_LINE_LENGTH && has_digits);
        if length > MAX_WORD_LENGTH || (length > MAX_RIGID_WORD_LENGTH && is_rigid) {
            return escaped(prose) + RAGGED_END;
        }
    }
    escaped(prose)
}

pub(in crate::report) fn escaped(prose: &str) -> String {
    let mut source = String::new();
    let mut unbroken_length = 0;
    let mut previous = ' ';
    for letter in prose.chars().filter(|&letter| !is_zero_width(letter)) {
        // The name of a compound knight breaks best between its parts.
        let follows_a_part = previous == '+' && letter == '(' && unbroken_length >= MAX_UNBROKEN / 2;
        if letter == ' ' {
            unbroken_length = 0;
        } else if follows_a_part || unbroken_length == MAX_UNBROKEN {
            source += r"\allowbreak{}";
            unbroken_length = 1;
        } else {
            unbroken_length += 1;
        }
        if forms_ligature(previous, letter) {
            // Empty braces would not prevent the ligature in LuaTeX.
            source += r"\/";
        }
        match command_for(letter) {
            Some(command) => source += command,
            None => source.push(letter),
        }
        previous = letter;
    }
    source
}

/// Returns true if TeX's fonts would set the two as another sign: a dash, a quotation mark, `¡` or `¿`.
fn forms_ligature(first: char, second: char) -> bool {
    matches!(
        (first, second),
        ('-' | '‐' | '–', '-' | '‐')
            | ('\'' | '’', '\'' | '’')
            | ('`' | '‘' | '!' | '?', '`' | '‘')
            | (',', ',')
            | ('<', '<')
            | ('>', '>')
    )
}

/// Returns the command that sets a special character. Other letters are left for the document's fonts to set.
fn command_for(letter: char) -> Option<&'static str> {
    Some(match letter {
        '\\' => r"\textbackslash{}",
        '~' => r"\textasciitilde{}",
        '^' => r"\textasciicircum{}",
        '<' => r"\textless{}",
        '>' => r"\textgreater{}",
        '|' => r"\textbar{}",
        '#' => r"\#",
        '$' => r"\$",
        '%' => r"\%",
        '&' => r"\&",
        '_' => r"\_",
        '{' => r"\{",
        '}' => r"\}",
        // Some of babel's languages treat these three as commands. Among LaTeX's default fonts, only the typewriter has
        // a straight `"`.
        '"' => r#"\texttt{\string"}"#,
        '`' => r"\textquoteleft{}",
        '\'' => r"\textquoteright{}",
        '“' => r"\textquotedblleft{}",
        '”' => r"\textquotedblright{}",
        // The braces keep a line from breaking there.
        '×' => r"\({\times}\)",
        '→' => r"\(\to\)",
        '−' => r"\(-\)",
        '≤' => r"\(\le\)",
        '≥' => r"\(\ge\)",
        '≠' => r"\(\ne\)",
        '≈' => r"\(\approx\)",
        '≡' => r"\(\equiv\)",
        '∞' => r"\(\infty\)",
        // Some of babel's languages put a `~` on the next letter.
        '\u{a0}' | '\u{202f}' => r"\nobreakspace{}",
        _ if letter.is_whitespace() => " ",
        _ => return None,
    })
}
