//! Words for a set of cases: what they share goes under the title, and what varies names each one.

use crate::chess::Case;
use crate::words::{capitalised, walk_in_words};

pub(crate) struct Captions {
    /// Which of the knight, the board and the start are the same in every case.
    same: [bool; 3],
    first: [String; 3],
    with_start: bool,
}

fn parts(case: &Case) -> [String; 3] {
    [case.knight().in_words(), case.board().to_string(), case.start().to_string()]
}

impl Captions {
    /// `with_start` is whether the figure depends on the start.
    pub fn new(cases: &[Case], with_start: bool) -> Self {
        let first = &cases[0];
        let same = [
            cases.iter().all(|case| case.knight() == first.knight()),
            cases.iter().all(|case| case.board() == first.board()),
            cases.iter().all(|case| case.start() == first.start()),
        ];
        Self { same, first: parts(first), with_start }
    }

    fn phrase(&self, parts: &[String; 3], shared: bool) -> String {
        let shown = |place: usize| self.same[place] == shared && (place < 2 || self.with_start);
        let board_word = if shown(0) || shared { "on " } else { "" };
        let phrases = ["", board_word, "from "].into_iter().zip(parts).enumerate();
        let phrases: Vec<String> =
            phrases.filter(|(place, _)| shown(*place)).map(|(_, (word, part))| format!("{word}{part}")).collect();
        phrases.join(" ")
    }

    /// `(2,1)-knight on 8×8 from 0,0`, less whatever varies.
    pub fn shared(&self) -> String {
        capitalised(&self.phrase(&self.first, true))
    }

    pub fn own(&self, case: &Case) -> String {
        self.phrase(&parts(case), false)
    }

    /// What is shared, and then which walk is shown.
    pub fn with_walk(&self, may_fall: Option<bool>) -> String {
        let walk = may_fall.map_or("", walk_in_words);
        let sentences = [self.shared(), walk.to_owned()];
        sentences.into_iter().filter(|sentence| !sentence.is_empty()).collect::<Vec<_>>().join("\n")
    }
}

pub(crate) fn parity_in_words(parity: u64) -> String {
    format!("x + y {}", if parity == 0 { "even" } else { "odd" })
}

/// Names a value of `Square::congruence`, by its remainders if the knights share their factor.
pub(crate) fn remainders_in_words(cases: &[Case], value: u64) -> String {
    let factor = cases[0].knight().common_factor();
    match cases.iter().all(|case| case.knight().common_factor() == factor) {
        true => format!("x ≡ {}, y ≡ {} (mod {factor})", value % u64::from(factor), value / u64::from(factor)),
        false => format!("(x mod g) + g·(y mod g) = {value}"),
    }
}
