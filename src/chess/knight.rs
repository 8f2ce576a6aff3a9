//! A knight in its one canonical form, with its moves in the fixed order that seeded walks rely on.

use std::cmp::Ordering;
use std::fmt;
use std::hash::{Hash, Hasher};
use std::str::FromStr;
use std::sync::Arc;

use num_integer::gcd;

use super::Move;
use crate::error::{Error, ErrorKind, Result, quoted};
use crate::limits;
use crate::text::parse::{clean, count, nearest, unbracketed};

const NAMES: [(&str, &[(u32, u32)]); 19] = [
    ("wazir", &[(1, 0)]),
    ("ferz", &[(1, 1)]),
    ("dabbaba", &[(2, 0)]),
    ("knight", &[(2, 1)]),
    ("alfil", &[(2, 2)]),
    ("threeleaper", &[(3, 0)]),
    ("camel", &[(3, 1)]),
    ("zebra", &[(3, 2)]),
    ("tripper", &[(3, 3)]),
    ("giraffe", &[(4, 1)]),
    ("lancer", &[(4, 2)]),
    ("antelope", &[(4, 3)]),
    ("flamingo", &[(6, 1)]),
    ("king", &[(1, 0), (1, 1)]),
    ("gnu", &[(2, 1), (3, 1)]),
    ("okapi", &[(2, 1), (3, 2)]),
    ("bison", &[(3, 1), (3, 2)]),
    ("squirrel", &[(2, 0), (2, 1), (2, 2)]),
    ("fiveleaper", &[(4, 3), (5, 0)]),
];

/// A knight is a piece that leaps `a` squares along one axis and `b` along the other, or a union of such pieces.
///
/// ```
/// use leapers::Knight;
///
/// assert_eq!("Camel".parse(), Knight::new(1, 3));
/// assert_eq!("3,1 + 2,1".parse::<Knight>()?.name(), Some("gnu"));
/// # Ok::<(), leapers::Error>(())
/// ```
#[derive(Debug, Clone)]
pub struct Knight {
    parts: Vec<(u32, u32)>,
    /// The author's name for the piece. Only words use it, and knights compare without it.
    own_name: Option<Arc<str>>,
}

impl PartialEq for Knight {
    fn eq(&self, other: &Self) -> bool {
        self.parts == other.parts
    }
}

impl Eq for Knight {}

impl PartialOrd for Knight {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl Ord for Knight {
    fn cmp(&self, other: &Self) -> Ordering {
        self.parts.cmp(&other.parts)
    }
}

impl Hash for Knight {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.parts.hash(state);
    }
}

impl Knight {
    /// Makes the (a,b)-knight, which is also the (b,a)-knight.
    ///
    /// # Errors
    /// Fails if both numbers are 0, or if either is over 10⁸.
    pub fn new(a: u32, b: u32) -> Result<Self> {
        Self::compound(vec![(a, b)])
    }

    fn compound(mut parts: Vec<(u32, u32)>) -> Result<Self> {
        for part in &mut parts {
            let (a, b) = (part.0.max(part.1), part.0.min(part.1));
            if a == 0 {
                return Err(Error::input("the knight `0,0` does not leap")
                    .with_hint("make one of its numbers at least 1, as in 1,0"));
            }
            limits::LEAP.check(a.into(), || format!("the knight {a},{b}"))?;
            *part = (a, b);
        }
        parts.sort_unstable();
        parts.dedup();
        limits::PARTS.check(parts.len() as f64, || "the compound".to_owned())?;
        Ok(Self { parts, own_name: None })
    }

    /// Returns the knight's leaps `(a, b)`, sorted and with `a ≥ b`. A plain knight has one, and a compound has
    /// several.
    pub fn parts(&self) -> &[(u32, u32)] {
        &self.parts
    }

    /// Returns the knight's name in fairy chess, if it has one.
    pub fn name(&self) -> Option<&'static str> {
        NAMES.iter().find(|(_, parts)| *parts == self.parts).map(|&(name, _)| name)
    }

    /// Returns the knight's distinct moves as `(dx, dy)`, sorted by `dy` and then `dx`.
    /// [`Case::moves_from`](crate::Case::moves_from) gives where they land on a board.
    ///
    /// ```
    /// let wazir: leapers::Knight = "wazir".parse()?;
    /// assert!(wazir.moves().eq([(0, -1), (-1, 0), (1, 0), (0, 1)]));
    /// # Ok::<(), leapers::Error>(())
    /// ```
    pub fn moves(&self) -> impl ExactSizeIterator<Item = (i64, i64)> + use<> {
        self.move_list().into_iter().map(|step| (step.dx, step.dy))
    }

    pub(crate) fn called(self, name: &str) -> Self {
        Self { own_name: Some(name.into()), ..self }
    }

    /// Returns the name that words use: the author's, or else the one in fairy chess.
    pub(crate) fn shown_name(&self) -> Option<&str> {
        self.own_name.as_deref().or(self.name())
    }

    /// Returns a plain knight's one leap, or `None` for a compound.
    pub(crate) fn plain(&self) -> Option<(u32, u32)> {
        match self.parts[..] {
            [part] => Some(part),
            _ => None,
        }
    }

    /// Returns the distinct moves, sorted by `dy` and then `dx`. Changing this order would change every seeded walk.
    pub(crate) fn move_list(&self) -> Vec<Move> {
        let mut moves = Vec::with_capacity(8 * self.parts.len());
        for &(a, b) in &self.parts {
            let (a, b) = (i64::from(a), i64::from(b));
            for (dx, dy) in [(a, b), (b, a)] {
                moves.extend([(dx, dy), (-dx, dy), (dx, -dy), (-dx, -dy)].map(|(dx, dy)| Move { dx, dy }));
            }
        }
        moves.sort_unstable_by_key(|step| (step.dy, step.dx));
        moves.dedup();
        moves
    }

    pub(crate) fn move_count(&self) -> u32 {
        self.parts.iter().map(|&(a, b)| if b == 0 || a == b { 4 } else { 8 }).sum()
    }

    pub(crate) fn longest_leap(&self) -> u32 {
        self.parts.iter().map(|&(a, _)| a).max().unwrap_or(0)
    }

    /// Returns the mean of dy² over the knight's moves, which is also the mean of dx².
    pub(crate) fn variance(&self) -> f64 {
        let moves = self.move_list();
        moves.iter().map(|step| step.dy as f64 * step.dy as f64).sum::<f64>() / moves.len() as f64
    }

    /// Returns the greatest number that divides every leap.
    pub(crate) fn common_factor(&self) -> u32 {
        self.parts.iter().fold(0, |factor, &(a, b)| gcd(factor, gcd(a, b)))
    }

    /// Returns the leaps in brackets, like `(3,1)` or `(2,1)+(3,1)`.
    pub(crate) fn bracketed(&self) -> String {
        let parts: Vec<String> = self.parts.iter().map(|(a, b)| format!("({a},{b})")).collect();
        parts.join("+")
    }

    /// Names the knight for prose, like `(5,2)-knight`, `(3,1) camel` or `(2,1)+(3,1) gnu`.
    pub(crate) fn in_words(&self) -> String {
        self.in_words_as(self.shown_name())
    }

    pub(super) fn in_words_as(&self, name: Option<&str>) -> String {
        match name {
            Some("knight") | None => format!("{}-knight", self.bracketed()),
            Some(name) => format!("{} {name}", self.bracketed()),
        }
    }

    /// Reads one of a knight's two numbers.
    pub(crate) fn leap(text: &str) -> Result<u32> {
        let length = count(text)?;
        limits::LEAP.check(length as f64, || "the knight".to_owned())?;
        Ok(length as u32)
    }

    pub(crate) fn malformed(text: &str) -> Error {
        Error::input(format!("{} is not a knight", quoted(text)))
            .with_hint("write two numbers like 2,1, a name like camel, or a compound like 2,1+3,1")
    }
}

impl FromStr for Knight {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let mut parts = Vec::new();
        for part in clean(text).split('+').map(unbracketed) {
            if let Some((_, named)) = NAMES.iter().find(|(name, _)| *name == part) {
                parts.extend_from_slice(named);
            } else if let Some((a, b)) = part.split_once(',') {
                let a = Self::leap(a).map_err(|error| blame_whole_knight(error, text))?;
                let b = Self::leap(b).map_err(|error| blame_whole_knight(error, text))?;
                parts.push((a, b));
            } else {
                let error = Self::malformed(text);
                return Err(if ["rook", "bishop", "queen", "pawn"].contains(&part) {
                    error.with_hint(format!("a {part} is no leaper; try wazir, ferz or king, which take one step"))
                } else {
                    error.suggesting(nearest(part, NAMES.map(|(name, _)| name)))
                });
            }
        }
        Self::compound(parts)
    }
}

/// A leap that is too long keeps its own error. Any other bad number makes all of `text` a malformed knight.
fn blame_whole_knight(error: Error, text: &str) -> Error {
    if error.kind() == ErrorKind::Limit { error } else { Knight::malformed(text) }
}

impl fmt::Display for Knight {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let parts: Vec<String> = self.parts.iter().map(|(a, b)| format!("{a},{b}")).collect();
        f.write_str(&parts.join("+"))
    }
}
