//! The values that choose cases: knights, boards and starts, each perhaps a range not yet expanded.

use std::fmt;
use std::ops::RangeInclusive;
use std::str::FromStr;

use crate::chess::{Board, Knight, Topology};
use crate::error::{Error, ErrorKind, Result, quoted};
use crate::limits;
use crate::options::ParsedValue;
use crate::text::parse::{clean, count, nearest, unbracketed};

/// A number like `3`, or a range like `1..4` with both ends included.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Span {
    first: u32,
    last: u32,
}

impl Span {
    fn read(text: &str, number: impl Fn(&str) -> Result<u32>, malformed: impl Fn() -> Error) -> Result<Self> {
        let number = |text: &str| {
            number(text).map_err(|error| if error.kind() == ErrorKind::Limit { error } else { malformed() })
        };
        let (first, last) = text.split_once("..").unwrap_or((text, text));
        let first = number(first)?;
        let last = number(last.trim_start_matches('='))?;
        if first > last {
            return Err(Error::input(format!("the range {} runs backwards", quoted(text.trim())))
                .with_hint(format!("write {last}..{first}")));
        }
        Ok(Self { first, last })
    }

    pub fn values(self) -> RangeInclusive<u32> {
        self.first..=self.last
    }

    fn len(self) -> f64 {
        f64::from(self.last - self.first) + 1.0
    }
}

impl fmt::Display for Span {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.first == self.last { self.first.fmt(f) } else { write!(f, "{}..{}", self.first, self.last) }
    }
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) enum Knights {
    One(Knight),
    Range(Span, Span),
}

impl Knights {
    /// Counts the distinct knights without listing them.
    pub fn count(&self) -> f64 {
        let Self::Range(a, b) = *self else { return 1.0 };
        let overlap = (f64::from(a.last.min(b.last)) - f64::from(a.first.max(b.first)) + 1.0).max(0.0);
        // Two different values that are in both ranges give one knight twice, and (0,0) is no knight.
        a.len() * b.len() - overlap * (overlap - 1.0) / 2.0 - f64::from(a.first == 0 && b.first == 0)
    }

    /// Lists the knights, with the first number varying slowest. A knight may come twice, as (a,b) and (b,a).
    pub fn list(&self) -> Vec<Knight> {
        match self {
            Self::One(knight) => vec![knight.clone()],
            Self::Range(a, b) => {
                a.values().flat_map(|a| b.values().filter_map(move |b| Knight::new(a, b).ok())).collect()
            }
        }
    }
}

/// Knights, perhaps with a board of their own.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct KnightChoice {
    pub knights: Knights,
    pub board: Option<BoardChoice>,
}

impl KnightChoice {
    pub fn of(knight: Knight) -> Self {
        Self { knights: Knights::One(knight), board: None }
    }

    /// Refuses a knight with a board of its own, in a game on the spiral.
    pub fn refuse_board(&self) -> Result<()> {
        let Some(board) = self.board else { return Ok(()) };
        Err(Error::input(format!("`{self}` has a board, and the spiral is endless"))
            .with_hint(format!("drop the `@{board}`")))
    }
}

impl ParsedValue for KnightChoice {}

impl FromStr for KnightChoice {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let (knights, board) = text.split_once('@').map_or((text, None), |(knights, board)| (knights, Some(board)));
        let board = board.map(str::parse).transpose()?;
        if !knights.contains("..") {
            return Ok(Self { knights: Knights::One(knights.parse()?), board });
        }
        let malformed = || Knight::malformed(text).with_hint("write a range of knights like 1..4,1..4 or 5,0..5");
        let cleaned = clean(knights);
        let (a, b) = unbracketed(&cleaned).split_once(',').ok_or_else(malformed)?;
        let a = Span::read(a, Knight::leap, malformed)?;
        let b = Span::read(b, Knight::leap, malformed)?;
        let knights =
            if a.len() * b.len() == 1.0 { Knights::One(Knight::new(a.first, b.first)?) } else { Knights::Range(a, b) };
        Ok(Self { knights, board })
    }
}

impl fmt::Display for KnightChoice {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.knights {
            Knights::One(knight) => write!(f, "{knight}")?,
            Knights::Range(a, b) => write!(f, "{a},{b}")?,
        }
        self.board.map_or(Ok(()), |board| write!(f, "@{board}"))
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum BoardChoice {
    Squares(Span),
    Rectangles(Span, Span),
    /// The board is a square of side 2(a + b) for the leap with the greatest sum, and at least 8.
    Auto,
    /// The side is the least prime that is no smaller than that of `Auto`.
    Prime,
    /// The board is the smallest square that holds every leap from its centre.
    Fit,
}

impl BoardChoice {
    pub fn exactly(board: Board) -> Self {
        Self::of_size(board.width(), board.height())
    }

    pub fn of_size(width: u32, height: u32) -> Self {
        let [width, height] = [width, height].map(|side| Span { first: side, last: side });
        if width == height { Self::Squares(width) } else { Self::Rectangles(width, height) }
    }

    pub fn count(self) -> f64 {
        match self {
            Self::Squares(sides) => sides.len(),
            Self::Rectangles(widths, heights) => widths.len() * heights.len(),
            Self::Auto | Self::Prime | Self::Fit => 1.0,
        }
    }

    pub fn follows_knight(self) -> bool {
        matches!(self, Self::Auto | Self::Prime | Self::Fit)
    }

    /// Returns each width and height, with the width varying slowest.
    pub fn sizes(self, knight: &Knight) -> Vec<(u32, u32)> {
        let auto = knight.parts().iter().map(|(a, b)| 2 * (a + b)).fold(8, u32::max);
        let fit = 2 * knight.longest_leap() + 1;
        let is_prime = |side: &u32| (2..=side.isqrt()).all(|divisor| !side.is_multiple_of(divisor));
        match self {
            Self::Squares(sides) => sides.values().map(|side| (side, side)).collect(),
            Self::Rectangles(widths, heights) => {
                widths.values().flat_map(|w| heights.values().map(move |h| (w, h))).collect()
            }
            Self::Auto => vec![(auto, auto)],
            Self::Fit => vec![(fit, fit)],
            Self::Prime => (auto..u32::MAX).find(is_prime).map(|side| (side, side)).into_iter().collect(),
        }
    }
}

impl ParsedValue for BoardChoice {}

impl FromStr for BoardChoice {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let cleaned = clean(text);
        let malformed = || {
            Error::input(format!("{} is not a board", quoted(text)))
                .with_hint("write 8, 12x5, a range like 4..12, auto, prime or fit")
                .suggesting(nearest(text, ["auto", "prime", "fit"]))
        };
        let side = |text: &str| {
            let side = count(text)?;
            limits::SQUARES.check(side as f64, || format!("a side of {side}"))?;
            Ok(side as u32)
        };
        let span = |text: &str| Span::read(text, side, malformed);
        let (widths, heights) = match cleaned.as_str() {
            "auto" => return Ok(Self::Auto),
            "prime" => return Ok(Self::Prime),
            "fit" => return Ok(Self::Fit),
            _ => match cleaned.split_once(['x', '×', '*']) {
                Some((widths, heights)) => (span(widths)?, Some(span(heights)?)),
                None => (span(&cleaned)?, None),
            },
        };
        // Making the smallest and the largest board checks every size between them.
        let height_span = heights.unwrap_or(widths);
        Board::new(widths.first, height_span.first, Topology::Bounded)?;
        Board::new(widths.last, height_span.last, Topology::Bounded)?;
        Ok(match heights {
            Some(heights) if widths != heights || widths.len() > 1.0 => Self::Rectangles(widths, heights),
            _ => Self::Squares(widths),
        })
    }
}

impl fmt::Display for BoardChoice {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Squares(sides) => sides.fmt(f),
            Self::Rectangles(widths, heights) => write!(f, "{widths}x{heights}"),
            Self::Auto => f.write_str("auto"),
            Self::Prime => f.write_str("prime"),
            Self::Fit => f.write_str("fit"),
        }
    }
}
