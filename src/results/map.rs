//! The results of `map`.

use num_rational::BigRational;

use crate::analysis::fields::{Field, FieldValues};
use crate::analysis::obstacles::Obstacle;
use crate::chess::{Grid, Square};
use crate::options::given_values::{Values, ValuesKind};

/// A number or a word for each square, as [`Map`](crate::commands::Map) finds it.
///
/// A square has neither if it is blocked or off the map, or if its value is infinite or undefined. A map of
/// [`Field::Exits`] has values just where the walk can end, which is off the board and on blocked squares.
///
/// ```
/// use leapers::commands::{Field, Map};
/// use leapers::{Board, Case, Topology};
///
/// let case = Case::new("knight".parse()?, Board::new(8, 8, Topology::Bounded)?, "a1".parse()?)?;
/// let (_, returns) = &Map::new([case]).show(Field::Return).results()?[0];
/// assert_eq!(returns.value("a1".parse()?), Some(168.0));
/// assert_eq!(returns.values().filter(|&(_, steps)| steps == 42.0).count(), 16);
/// # Ok::<(), leapers::Error>(())
/// ```
#[derive(Debug, Clone)]
pub struct SquareValues {
    numbers: Grid<f64>,
    exact: Option<Grid<Option<BigRational>>>,
    /// If the values are words, each number is an index into this list.
    words: Option<Vec<String>>,
}

impl SquareValues {
    pub(crate) fn of_field(field: Field, FieldValues { values, exact }: FieldValues) -> Self {
        let obstacles = || ["reached".to_owned()].into_iter().chain(Obstacle::ALL.map(|it| it.to_string())).collect();
        Self { numbers: values, exact, words: (field == Field::Obstacles).then(obstacles) }
    }

    pub(crate) fn of_given(values: &Values, numbers: Grid<f64>) -> Self {
        let words = if let ValuesKind::Words(words) = values.kind() { Some(words.clone()) } else { None };
        Self { numbers, exact: None, words }
    }

    /// Returns the square's number. A map of words has no numbers.
    pub fn value(&self, square: Square) -> Option<f64> {
        self.number(square).filter(|_| self.words.is_none())
    }

    /// Returns each square that has a number, with that number, by `y` and then `x`.
    pub fn values(&self) -> impl Iterator<Item = (Square, f64)> {
        self.numbers.iter().filter_map(|(square, _)| Some((square, self.value(square)?)))
    }

    /// Returns the square's number as a fraction, if [`Map::exact`](crate::commands::Map::exact) asked for that.
    pub fn exact(&self, square: Square) -> Option<&BigRational> {
        self.exact.as_ref()?.get(square)?.as_ref()
    }

    /// Returns the square's word, in a map of your own [words](Values::words) or of [`Field::Obstacles`]. In the latter
    /// it is `reached`, or parses as an [`Obstacle`].
    pub fn word(&self, square: Square) -> Option<&str> {
        Some(&self.words.as_ref()?[self.number(square)? as usize])
    }

    fn number(&self, square: Square) -> Option<f64> {
        self.numbers.get(square).copied().filter(|number| number.is_finite())
    }
}
