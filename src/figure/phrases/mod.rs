//! Pieces, boards, numbers and places as a careful author would put them.

mod case_names;

pub(crate) use self::case_names::CaseNames;
use crate::chess::{Board, Case, Knight, Naming, Square, Topology};
use crate::text::prose::{capitalised, counted, grouped, listed, percent, rounded, superscript};

/// With a capital and a full stop.
pub(crate) fn sentence(text: &str) -> String {
    let has_stop = text.ends_with(['.', '?', '!', '。', '？', '！']);
    // A square's name keeps its small letter.
    let starts_with_square =
        text.split(' ').next().is_some_and(|word| word.contains(|letter: char| letter.is_ascii_digit()));
    format!(
        "{}{}",
        if starts_with_square { text.to_owned() } else { capitalised(text) },
        if has_stop { "" } else { "." }
    )
}

/// `knight`, `camel` or `(5,2)-knight`.
pub(crate) fn piece(knight: &Knight) -> String {
    knight.name().map_or_else(|| format!("{}-knight", knight.bracketed()), str::to_owned)
}

/// `board`, `torus`, `cylinder` or `plane`.
pub(crate) fn topology_noun(board: Board) -> &'static str {
    match board.topology() {
        Topology::Bounded => "board",
        Topology::Modular => "torus",
        Topology::Cylinder => "cylinder",
        Topology::Plane => "plane",
    }
}

/// `8×8 board`, `7×7 torus`, `shaped 3×4 board` or `endless plane`.
pub(crate) fn board_noun(case: &Case) -> String {
    let board = case.board();
    let kind = match case.surface().blocks() {
        None if board.is_window() => return "endless plane".to_owned(),
        None => "",
        Some(blocks) if blocks.has_gaps() => "shaped ",
        Some(_) => "partly blocked ",
    };
    format!("{kind}{}×{} {}", board.width(), board.height(), topology_noun(board))
}

/// Small numbers as words.
pub(crate) fn number(value: u64) -> String {
    const WORDS: [&str; 13] =
        ["no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve"];
    WORDS.get(value as usize).map_or_else(|| grouped(value), |&word| word.to_owned())
}

/// `one move`, `six moves` or `76 moves`.
pub(crate) fn number_of(value: u64, noun: &str) -> String {
    counted(value, noun).replacen(&grouped(value), &number(value), 1)
}

/// `both knights` or `all three knights`.
pub(crate) fn all_of(count: usize, plural: &str) -> String {
    if count == 2 { format!("both {plural}") } else { format!("all {} {plural}", number(count as u64)) }
}

pub(crate) fn none_of(count: usize, plural: &str) -> String {
    if count == 2 {
        format!("neither {}", plural.trim_end_matches('s'))
    } else {
        format!("none of the {} {plural}", number(count as u64))
    }
}

/// `half`, `a quarter` and so on, if `part` is exactly such a share of `whole`.
pub(crate) fn simple_share(part: u64, whole: u64) -> Option<&'static str> {
    let shares = [(2, "half"), (3, "a third"), (4, "a quarter"), (8, "an eighth"), (9, "a ninth")];
    shares.into_iter().find(|&(times, _)| part * times == whole).map(|(_, words)| words)
}

/// A chance as a percentage, with about `digits` digits. It is 0% or 100% only if the chance is.
pub(crate) fn percentage(chance: f64, digits: usize) -> String {
    let shown = significant(chance * 100.0, digits);
    if chance < 1.0 - 1e-12 && shown.parse() == Ok(100.0) {
        format!("over {}%", percent(chance))
    } else {
        format!("{shown}%")
    }
}

/// A value with so many significant digits, its thousands grouped, and a power of ten if it is tiny.
pub(crate) fn significant(value: f64, digits: usize) -> String {
    let shown = rounded(value, digits);
    if let Some((mantissa, power)) = shown.split_once('e') {
        return format!("{mantissa}×10{}", superscript(power.parse().unwrap_or(0)));
    }
    // A whole number that a solver has missed by a hair is still whole.
    if (value - value.round()).abs() <= 1e-9 * value.abs() || value >= 1_000.0 {
        grouped(value.round() as u64)
    } else {
        shown
    }
}

pub(crate) fn is_corner(board: Board, square: Square) -> bool {
    let is_end = |place: i64, side: u32| place == 0 || place == i64::from(side) - 1;
    board.topology() == Topology::Bounded
        && board.width().min(board.height()) > 2
        && is_end(square.x, board.width())
        && is_end(square.y, board.height())
}

/// Whether it is the middle square, or one of the two or four that share the middle.
pub(crate) fn is_central(board: Board, square: Square) -> bool {
    let is_middle = |place: i64, side: u32| (2 * place + 1 - i64::from(side)).abs() <= 1;
    board.topology() == Topology::Bounded
        && board.width().min(board.height()) > 2
        && is_middle(square.x, board.width())
        && is_middle(square.y, board.height())
}

/// Some squares of a board: how many there are, and the first few.
#[derive(Debug, Clone, Default)]
pub(crate) struct Squares {
    pub count: u64,
    /// All of them, unless there are more than [`Squares::MAX_LISTED`].
    pub listed: Vec<Square>,
}

impl Squares {
    pub const MAX_LISTED: usize = 8;

    pub fn add(&mut self, square: Square) {
        self.count += 1;
        if self.listed.len() < Self::MAX_LISTED {
            self.listed.push(square);
        }
    }

    pub fn are_all_listed(&self) -> bool {
        self.count == self.listed.len() as u64
    }

    fn are_all(&self, is_such: impl Fn(Square) -> bool) -> bool {
        self.count > 0 && self.are_all_listed() && self.listed.iter().all(|&square| is_such(square))
    }

    /// Whether they are just the squares at the middle of the board.
    pub fn are_the_centre(&self, board: Board) -> bool {
        let middles = |side: u32| u64::from(2 - side % 2);
        self.count == middles(board.width()) * middles(board.height())
            && self.are_all(|square| is_central(board, square))
    }

    pub fn are_the_corners(&self, board: Board) -> bool {
        self.count == 4 && self.are_all(|square| is_corner(board, square))
    }

    /// `h8`, `a8 and h1` or `12 squares`. Names with commas of their own are listed only in twos.
    pub fn named(&self, naming: Naming) -> String {
        let have_own_names = self.are_all(|square| naming.own_name(square).is_some());
        let most = if naming.is_chess() || have_own_names { 4 } else { 2 };
        if self.count > most {
            return number_of(self.count, "square");
        }
        let mut names: Vec<String> = self.listed.iter().map(|&square| naming.square(square)).collect();
        if have_own_names {
            names.sort_unstable();
        }
        listed(&names, "and")
    }

    /// `the centre` or `a corner`, if that says just where they are.
    pub fn landmark(&self, board: Board) -> Option<&'static str> {
        if self.are_the_centre(board) { Some("the centre") } else { self.are_the_corners(board).then_some("a corner") }
    }

    /// `in the centre`, `in a corner`, `on h8` or `on 12 squares`.
    pub fn place(&self, board: Board, naming: Naming) -> String {
        self.landmark(board).map_or_else(|| format!("on {}", self.named(naming)), |landmark| format!("in {landmark}"))
    }
}

impl FromIterator<Square> for Squares {
    fn from_iter<I: IntoIterator<Item = Square>>(squares: I) -> Self {
        let mut all = Self::default();
        for square in squares {
            all.add(square);
        }
        all
    }
}

pub(crate) fn parity_in_words(parity: u64) -> &'static str {
    if parity == 0 { "x + y even" } else { "x + y odd" }
}

/// Names a value of `Square::congruence`, by its remainders if the knights share their factor.
pub(crate) fn remainders_in_words(cases: &[Case], value: u64) -> String {
    let factor = cases[0].knight().common_factor();
    if cases.iter().all(|case| case.knight().common_factor() == factor) {
        format!("x ≡ {}, y ≡ {} (mod {factor})", value % u64::from(factor), value / u64::from(factor))
    } else {
        format!("(x mod g) + g·(y mod g) = {value}")
    }
}
