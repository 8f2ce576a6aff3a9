//! The survival formula, to be pasted into a post as text or TeX.

use num_bigint::BigInt;
use num_traits::{One, Signed, Zero};
use serde::Serialize;

use super::tex::{self, Equation};
use crate::analysis::exact::formula::{Formula, LongRun};
use crate::chess::Case;
use crate::scene::Section;
use crate::text::prose::{rounded, superscript};

const MAX_LINE_LENGTH: usize = 64;

#[derive(Serialize)]
pub(super) struct Keys {
    recurrence: Vec<String>,
    initial: Vec<String>,
    numerator: Vec<String>,
    /// In the long run, survival is the decay rate to the nth power times the first of these for even n, and times the
    /// second for odd n.
    amplitude: Option<[f64; 2]>,
}

pub(super) fn keys(formula: &Formula) -> Keys {
    let strings = |numbers: &[BigInt]| numbers.iter().map(BigInt::to_string).collect();
    Keys {
        recurrence: strings(&formula.recurrence),
        initial: strings(&formula.initial),
        numerator: strings(&formula.numerator),
        amplitude: formula.amplitude(),
    }
}

/// How a format writes mathematics.
struct Notation {
    minus: &'static str,
    times: &'static str,
    power: fn(usize) -> String,
    to_the_n: &'static str,
    dots: &'static str,
    number: fn(&str) -> String,
}

impl Notation {
    /// Writes each term of a sum after its sign, and leaves out those that are zero.
    fn sum<'a>(&self, terms: impl Iterator<Item = (&'a BigInt, String)>) -> Vec<String> {
        let term = |(index, (coefficient, symbol)): (usize, (&BigInt, String))| {
            let sign = match (coefficient.is_negative(), index) {
                (false, 0) => String::new(),
                (true, 0) => self.minus.to_owned(),
                (false, _) => "+ ".to_owned(),
                (true, _) => format!("{} ", self.minus),
            };
            let magnitude = if coefficient.abs().is_one() && !symbol.is_empty() {
                String::new()
            } else {
                coefficient.abs().to_string()
            };
            format!("{sign}{magnitude}{symbol}")
        };
        let terms: Vec<String> =
            terms.filter(|(coefficient, _)| !coefficient.is_zero()).enumerate().map(term).collect();
        if terms.is_empty() { vec!["0".to_owned()] } else { terms }
    }

    fn polynomial(&self, coefficients: &[BigInt]) -> Vec<String> {
        let symbol = |power: usize| if power < 2 { "x".repeat(power) } else { format!("x{}", (self.power)(power)) };
        self.sum(coefficients.iter().enumerate().map(|(power, coefficient)| (coefficient, symbol(power))))
    }

    /// Returns four equations, each as its left side and the terms of its right side. They give the first counts, the
    /// recurrence, N(x) and D(x).
    fn equations(&self, formula: &Formula) -> [(String, Vec<String>); 4] {
        let order = formula.recurrence.len();
        let initial_names = if order < 3 {
            (0..order).map(|n| format!("c({n})")).collect::<Vec<_>>().join(", ")
        } else {
            format!("c(0), {}, c({})", self.dots, order - 1)
        };
        let counts = formula
            .initial
            .iter()
            .enumerate()
            .map(|(n, count)| format!("{count}{}", if n + 1 < order { "," } else { "" }));
        let earlier = formula
            .recurrence
            .iter()
            .zip(1..)
            .map(|(coefficient, back)| (coefficient, format!("c(n{}{back})", self.minus)));
        let denominator: Vec<BigInt> =
            std::iter::once(BigInt::one()).chain(formula.recurrence.iter().map(|r| -r)).collect();
        [
            (initial_names, counts.collect()),
            ("c(n)".to_owned(), self.sum(earlier)),
            ("N(x)".to_owned(), self.polynomial(&formula.numerator)),
            ("D(x)".to_owned(), self.polynomial(&denominator)),
        ]
    }

    /// Returns the terms of the approximation for large n.
    fn long_run(&self, LongRun { rate, steady, alternating }: LongRun) -> Vec<String> {
        let Self { minus, times, to_the_n, number, .. } = self;
        let rate = rounded(rate, 8);
        let weight = |weight: f64| number(&rounded(weight.abs(), 6));
        let mut terms = vec![format!("{}{times}{rate}{to_the_n}", weight(steady))];
        if alternating != 0.0 {
            let sign = if alternating < 0.0 { minus } else { "+" };
            terms.push(format!("{sign} {}{times}({minus}{rate}){to_the_n}", weight(alternating)));
        }
        terms
    }
}

fn in_lines(terms: &[String]) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    for term in terms {
        match lines.last_mut().filter(|line| line.chars().count() + term.chars().count() < MAX_LINE_LENGTH) {
            Some(line) => *line += &format!(" {term}"),
            None => lines.push(term.clone()),
        }
    }
    lines
}

pub(super) fn text(case: &Case, formula: &Formula) -> Vec<Section<'static>> {
    let notation = Notation {
        minus: "−",
        times: "·",
        power: |power| superscript(power as i64),
        to_the_n: "ⁿ",
        dots: "…",
        number: str::to_owned,
    };
    let display = |equations: &[(String, Vec<String>)]| {
        let lines = equations.iter().flat_map(|(left, terms)| {
            let indent = " ".repeat(left.chars().count() + " = ".len());
            in_lines(terms).into_iter().enumerate().map(move |(index, line)| {
                if index == 0 { format!("    {left} = {line}") } else { format!("    {indent}{line}") }
            })
        });
        Section::Lines(lines.collect())
    };
    let equations = notation.equations(formula);
    let move_count = case.knight().move_count();
    let order = formula.recurrence.len();
    let mut sections = vec![
        Section::Paragraph(format!(
            "Survival is S(n) = c(n)/{move_count}ⁿ, where c(n) counts the walks of n steps that stay on the board. Its least recurrence holds for n ≥ {order}:"
        )),
        display(&equations[..2]),
        Section::Paragraph("The generating function is Σ c(n)xⁿ = N(x)/D(x), where".to_owned()),
        display(&equations[2..]),
    ];
    if let Some(form) = formula.long_run {
        sections.extend([
            Section::Paragraph("In the long run,".to_owned()),
            Section::Lines(vec![format!("    S(n) ≈ {}", notation.long_run(form).join(" "))]),
        ]);
    }
    sections
}

pub(super) fn tex(case: &Case, formula: &Formula) -> Vec<Section<'static>> {
    let notation = Notation {
        minus: "-",
        times: r" \cdot ",
        power: |power| format!("^{{{power}}}"),
        to_the_n: "^n",
        dots: r"\dots",
        number: tex::number,
    };
    let equations = notation.equations(formula).map(|(left, terms)| Equation { left, relation: "=", terms });
    let move_count = case.knight().move_count();
    let order = formula.recurrence.len();
    let recurrence = [
        format!(r"Survival is \(S(n) = c(n)/{move_count}^n\), where \(c(n)\) counts the walks of \(n\) steps that"),
        format!(r"stay on the board. Its least recurrence holds for \(n \ge {order}\):"),
    ];
    let generating = r"The generating function is \(\sum_n c(n)x^n = N(x)/D(x)\), where";
    let mut sections = vec![
        Section::Lines(tex::displays(recurrence.join("\n"), &equations[..2])),
        Section::Lines(tex::displays(generating.to_owned(), &equations[2..])),
    ];
    if let Some(form) = formula.long_run {
        let equation = Equation { left: "S(n)".to_owned(), relation: r"\approx", terms: notation.long_run(form) };
        sections.push(Section::Lines(tex::displays("In the long run,".to_owned(), &[equation])));
    }
    sections
}
