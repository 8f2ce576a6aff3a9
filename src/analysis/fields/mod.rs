//! The quantities that `map` shows, each with a value for every square.

mod values;

pub(crate) use self::values::{ABSENT, FieldValues, history, history_cost};
use super::exact::Solve;
use crate::text::parse::choice;
use crate::text::prose::counted;

/// A field is a quantity that every square has.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Field {
    /// Counts the square's moves that stay on the board.
    Moves,
    /// Gives (x + y) mod 2.
    Parity,
    /// Gives the remainders of x and y by the knight's common factor, as one number.
    Congruence,
    /// Gives the number of the square's communicating class.
    Classes,
    /// Gives the number of the square's orbit under the board's symmetries.
    Orbits,
    /// Says whether the square is reached, or why it is not.
    Obstacles,
    /// Gives the chance that the falling walk from the square lasts the given steps.
    Survival,
    /// Gives the expected steps of the falling walk from the square.
    Lifetime,
    /// Gives the chance that the falling walk, or on request the legal one, is on the square after the given steps.
    Occupancy,
    /// Gives the expected visits to the square by the falling walk.
    Visits,
    /// Gives the chance that the falling walk ends on a square off the board.
    Exits,
    /// Gives the share of its time that the legal walk spends on the square in the long run.
    Stationary,
    /// Gives the mean steps that the legal walk takes to return to the square.
    Return,
    /// Gives the mean steps that the legal walk takes from the square to the start.
    Hitting,
    /// Gives the mean steps that the legal walk takes from the start until it first stands on the square.
    Arrival,
}

choice!(Field, "field":
    Moves = "moves", Parity = "parity", Congruence = "congruence", Classes = "classes", Orbits = "orbits",
    Obstacles = "obstacles", Survival = "survival", Lifetime = "lifetime", Occupancy = "occupancy",
    Visits = "visits", Exits = "exits", Stationary = "stationary", Return = "return", Hitting = "hitting",
    Arrival = "arrival",
);

/// What kind of number a field's values are. This decides its colour scale, its key and its form in JSON.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Quantity {
    /// Each value is a whole number that only names a kind of square.
    Category,
    /// Each value is a whole number of the things that this noun names. Every unblocked square must have one,
    /// since JSON would write NaN as 0. The noun titles the key, whose tallies are headed "Squares", so a count of
    /// squares needs another noun, such as "destination".
    Count(&'static str),
    /// Each value is an expected number of the things that this noun names.
    Mean(&'static str),
    Chance,
}

/// The random walk that a field describes.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum WalkKind {
    None,
    Falling,
    Legal,
}

/// What a square's value depends on, besides the knight and the board.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum DependsOn {
    Square,
    SquareAndStart,
}

impl Field {
    /// Every field has a row here, so that a new one cannot take another's scale or key by accident.
    fn properties(self) -> (Quantity, WalkKind, DependsOn) {
        use DependsOn::{Square, SquareAndStart};
        use Quantity::{Category, Chance, Count, Mean};
        match self {
            Self::Moves => (Count("move"), WalkKind::None, Square),
            Self::Parity | Self::Congruence | Self::Classes | Self::Orbits => (Category, WalkKind::None, Square),
            Self::Obstacles => (Category, WalkKind::None, SquareAndStart),
            Self::Survival => (Chance, WalkKind::Falling, Square),
            Self::Lifetime => (Mean("step"), WalkKind::Falling, Square),
            Self::Occupancy | Self::Exits => (Chance, WalkKind::Falling, SquareAndStart),
            Self::Visits => (Mean("visit"), WalkKind::Falling, SquareAndStart),
            Self::Stationary => (Chance, WalkKind::Legal, SquareAndStart),
            Self::Return => (Mean("step"), WalkKind::Legal, Square),
            Self::Hitting | Self::Arrival => (Mean("step"), WalkKind::Legal, SquareAndStart),
        }
    }

    pub(crate) fn quantity(self) -> Quantity {
        self.properties().0
    }

    pub(crate) fn is_categorical(self) -> bool {
        self.quantity() == Quantity::Category
    }

    pub(crate) fn is_count(self) -> bool {
        matches!(self.quantity(), Quantity::Count(_))
    }

    pub(crate) fn is_chance(self) -> bool {
        self.quantity() == Quantity::Chance
    }

    pub(crate) fn is_whole(self) -> bool {
        self.is_categorical() || self.is_count()
    }

    pub(crate) fn depends_on_start(self) -> bool {
        self.properties().2 == DependsOn::SquareAndStart
    }

    /// Returns `true` if the field depends on `--steps`, and so has an animation.
    pub(crate) fn runs_over_steps(self) -> bool {
        matches!(self, Self::Survival | Self::Occupancy)
    }

    /// Returns `true` if the field has a meaning on the endless plane.
    pub(crate) fn serves_the_plane(self) -> bool {
        matches!(self, Self::Parity | Self::Congruence | Self::Obstacles)
    }

    /// Returns the linear system that the field's values come from, if there is one.
    pub(crate) fn linear_system(self) -> Option<Solve> {
        match self {
            Self::Lifetime => Some(Solve::Lifetimes),
            Self::Visits | Self::Exits => Some(Solve::Visits),
            Self::Hitting => Some(Solve::HittingTimes),
            Self::Arrival => Some(Solve::ArrivalTimes),
            _ => None,
        }
    }

    /// Says what a square's value is, for a report's heading or a page whose panels share no title.
    pub(crate) fn in_words(self, steps: u64) -> String {
        let steps = counted(steps, "step");
        match self {
            Self::Moves => "Moves that stay on the board".to_owned(),
            Self::Parity => "Even and odd squares".to_owned(),
            Self::Congruence => "Squares by their remainders".to_owned(),
            Self::Classes => "Squares that can reach each other".to_owned(),
            Self::Orbits => "Squares that symmetry makes alike".to_owned(),
            Self::Obstacles => "Why squares are missed".to_owned(),
            Self::Survival => format!("Chance to last {steps}"),
            Self::Lifetime => "Expected steps to fall off the board".to_owned(),
            Self::Occupancy => format!("Where the knight is after {steps}"),
            Self::Visits => "Expected visits to each square".to_owned(),
            Self::Exits => "Where the knight falls off".to_owned(),
            Self::Stationary => "Long-run share of time on each square".to_owned(),
            Self::Return => "Mean steps to return to each square".to_owned(),
            Self::Hitting => "Mean steps to reach the start".to_owned(),
            Self::Arrival => "Mean steps from the start to each square".to_owned(),
        }
    }
}

#[derive(Debug, Clone, Copy)]
pub(crate) struct FieldQuery {
    pub field: Field,
    pub steps: u64,
    pub exact: bool,
    /// Makes occupancy that of the legal walk.
    pub legal: bool,
}

impl FieldQuery {
    /// Says whether the field's walk may fall, or returns `None` if the field is not about a walk.
    pub fn walk_may_fall(self) -> Option<bool> {
        match self.field.properties().1 {
            WalkKind::None => None,
            WalkKind::Falling => Some(!self.legal),
            WalkKind::Legal => Some(false),
        }
    }
}
