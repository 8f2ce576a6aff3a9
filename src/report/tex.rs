//! Pieces of LaTeX that amsmath, MathJax and KaTeX all set.

use crate::analysis::exact::fraction::Fraction;

/// Prose or a user's title, with nothing left that TeX would obey.
pub(super) fn text(words: &str) -> String {
    let escape = |letter: char| match letter {
        '\\' => r"\textbackslash{}".to_owned(),
        '~' => r"\textasciitilde{}".to_owned(),
        '^' => r"\textasciicircum{}".to_owned(),
        '<' => r"\textless{}".to_owned(),
        '>' => r"\textgreater{}".to_owned(),
        '|' => r"\textbar{}".to_owned(),
        '×' => r"$\times$".to_owned(),
        '#' | '$' | '%' | '&' | '_' | '{' | '}' => format!(r"\{letter}"),
        _ => letter.to_string(),
    };
    words.chars().map(escape).collect()
}

/// A number as [`crate::words::rounded`] gives it.
pub(super) fn number(digits: &str) -> String {
    digits.split_once('e').map_or(digits.to_owned(), |(mantissa, power)| format!(r"{mantissa} \times 10^{{{power}}}"))
}

pub(super) fn fraction(value: &Fraction) -> String {
    if value.is_integer() { value.to_string() } else { format!(r"\frac{{{}}}{{{}}}", value.numer(), value.denom()) }
}

/// A displayed table, ruled under its header and after its first column.
pub(super) fn array(header: &[String], rows: impl Iterator<Item = Vec<String>>) -> Vec<String> {
    let opening = format!(r"\begin{{array}}{{c|{}}}", "c".repeat(header.len().saturating_sub(1)));
    let lines = [r"\[".to_owned(), opening, format!(r"{} \\ \hline", header.join(" & "))].into_iter();
    lines
        .chain(rows.map(|row| format!(r"{} \\[3pt]", row.join(" & "))))
        .chain([r"\end{array}".to_owned(), r"\]".to_owned()])
        .collect()
}
