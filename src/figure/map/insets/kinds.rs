//! The reason for the pattern of a map whose values are kinds of square.

use std::cmp::Reverse;
use std::slice;

use super::{MAX_STRIP_LENGTH, Subject, fits_a_strip, leaps, part_of_map};
use crate::analysis::facts::field::breakdown::{central_square, square_with_moves};
use crate::analysis::facts::moves::{ColourChange, count_moves_from};
use crate::analysis::fields::Field;
use crate::analysis::graph::lattice::Lattice;
use crate::analysis::obstacles::Obstacle;
use crate::chess::Square;
use crate::figure::insets::kept_squares;
use crate::figure::layout::{Inset, Picture};
use crate::figure::map::words::{Leaps, kind_in_words, leaps_that_stay};
use crate::figure::phrases::{counted_in_words, explain_obstacles, number, obstacle_with_value};
use crate::text::prose::{capitalised, counted};

/// Finding an example square on a larger board would slow the figure.
const MAX_SEARCHED_AREA: usize = 250_000;

pub(super) fn insets<'a>(subject: Subject<'_, 'a>) -> Vec<Inset<'a>> {
    if subject.case.board().area() > MAX_SEARCHED_AREA || subject.extremes.counts.len() < 2 {
        return Vec::new();
    }
    let insets = match subject.query.field {
        Field::Parity => vec![colour_rule(subject)],
        Field::Congruence => vec![factor_rule(subject), pulled_apart(subject)],
        Field::Orbits => largest_and_smallest(subject),
        _ => vec![lattice(subject), shut_in(subject), pulled_apart(subject)],
    };
    insets.into_iter().flatten().collect()
}

fn example_leaps<'a>(subject: Subject<'_, 'a>) -> Option<Picture<'a>> {
    leaps::picture(subject, square_with_moves(subject.case)?, Leaps::Out, subject.look.theme.ink)
}

fn colour_rule<'a>(subject: Subject<'_, 'a>) -> Option<Inset<'a>> {
    let knight = subject.case.knight();
    let odd = knight.parts().iter().find(|(long, short)| (long + short) % 2 == 1);
    let even = knight.parts().iter().find(|(long, short)| (long + short) % 2 == 0);
    let (heading, text) = match (ColourChange::of(subject.case, Square::parity), odd, even) {
        (ColourChange::NoMoveFits, ..) => return None,
        (ColourChange::Always, Some((long, short)), _) => {
            ("An odd leap", format!("{long} + {short} is odd, so the leap lands on the other colour."))
        }
        (ColourChange::Never, _, Some((long, short))) => {
            ("An even leap", format!("{long} + {short} is even, so the leap lands on the same colour."))
        }
        (ColourChange::Sometimes, Some(odd), Some(even)) => (
            "Odd and even leaps",
            format!("{} + {} is odd and changes colour. {} + {} is even and keeps it.", odd.0, odd.1, even.0, even.1),
        ),
        _ => {
            // Only a joined edge can undo the rule, and the leaps from a corner cross it.
            let corner = subject.case.surface().first_square();
            let picture = leaps::picture(subject, corner, Leaps::Out, subject.look.theme.ink)?;
            let text = "Where an odd side is joined up, two squares of one colour meet.";
            return Some(Inset::new("The seam", text, picture));
        }
    };
    Some(Inset::new(heading, text, example_leaps(subject)?))
}

fn factor_rule<'a>(subject: Subject<'_, 'a>) -> Option<Inset<'a>> {
    let factor = subject.case.knight().common_factor();
    let text = format!("Every leap goes a multiple of {factor} across and a multiple of {factor} up.");
    Some(Inset::new(format!("Multiples of {factor}"), text, example_leaps(subject)?))
}

/// Shows the squares that the leaps keep to, unless wrapping lets the piece leave them.
fn lattice<'a>(Subject { case, .. }: Subject<'_, 'a>) -> Option<Inset<'a>> {
    let knight = case.knight();
    let is_kept_to = Lattice::of_case(case).index() == Lattice::of(knight).index();
    let picture = kept_squares(knight, case.start()).filter(|_| is_kept_to)?;
    Some(match knight.common_factor() {
        1 => Inset::new("One colour only", "Every leap lands on the colour that it left.", picture),
        factor => {
            let text = explain_obstacles(|obstacle| obstacle == Obstacle::CommonFactor)?;
            Inset::new(format!("Multiples of {factor}"), text, picture)
        }
    })
}

/// Shows the leaps of a square that the edges or the blocks cut off.
fn shut_in<'a>(subject: Subject<'_, 'a>) -> Option<Inset<'a>> {
    let Subject { look, case, grid, extremes, query, .. } = subject;
    let square = if query.field == Field::Obstacles {
        let is_shut_in =
            |value: f64| matches!(obstacle_with_value(value as u64), Some(Obstacle::Cramped | Obstacle::Blocked));
        central_square(case, grid, is_shut_in)?
    } else {
        let (&smallest, _) = extremes.counts.iter().min_by_key(|&(_, count)| count)?;
        let is_split_further = extremes.counts.len() as u128 > Lattice::of_case(case).index();
        central_square(case, grid, |value| value == smallest as f64).filter(|_| is_split_further)?
    };
    let moves = count_moves_from(case, square);
    let lands = match (moves, query.field) {
        (0, _) => "",
        (_, Field::Obstacles) => ", and none lands on a reached square",
        _ => ", and none leaves its group",
    };
    let name = look.naming(case).square(square);
    let text = format!("From {name}, {}{lands}.", leaps_that_stay(moves, case.knight().move_count().into()));
    Some(Inset::new("Cut off", text, leaps::picture(subject, square, Leaps::Out, look.theme.ink)?))
}

fn one_kind<'a>(subject: Subject<'_, 'a>, kind: u64) -> Picture<'a> {
    let grid = subject.grid;
    part_of_map(subject, move |square| *grid.at(square) == kind as f64)
}

/// Gives each of the largest kinds a board of its own.
fn pulled_apart<'a>(subject: Subject<'_, 'a>) -> Option<Inset<'a>> {
    let Subject { case, extremes, query, .. } = subject;
    let mut kinds: Vec<(u64, u64)> = extremes.counts.iter().map(|(&kind, &count)| (kind, count)).collect();
    let is_worth_it = kinds.len() > 2 && kinds.len() < case.square_count() && query.field != Field::Obstacles;
    let heading = if kinds.len() > MAX_STRIP_LENGTH {
        kinds.sort_by_key(|&(_, count)| Reverse(count));
        format!(
            "{} of the {}, largest first",
            capitalised(&number(MAX_STRIP_LENGTH as u64)),
            number(kinds.len() as u64)
        )
    } else {
        "Pulled apart".to_owned()
    };
    let picture = |(kind, count): (u64, u64)| {
        let name = kind_in_words(slice::from_ref(case), query.field, kind);
        one_kind(subject, kind).captioned(name, counted(count, "square"))
    };
    (is_worth_it && fits_a_strip(case))
        .then(|| Inset::strip(heading, "", kinds.into_iter().take(MAX_STRIP_LENGTH).map(picture).collect()))
}

/// Shows the largest kind of square, and the smallest if it is smaller.
fn largest_and_smallest<'a>(subject: Subject<'_, 'a>) -> Vec<Option<Inset<'a>>> {
    let Subject { look, case, grid, extremes, .. } = subject;
    let kinds = || extremes.counts.iter().map(|(&kind, &count)| (kind, count));
    let (Some(largest), Some(smallest)) =
        (kinds().min_by_key(|&(_, count)| Reverse(count)), kinds().min_by_key(|&(_, count)| count))
    else {
        return Vec::new();
    };
    let inset = |(kind, count): (u64, u64)| {
        let name = look.naming(case).square(central_square(case, grid, |value| value == kind as f64)?);
        let text = match count {
            _ if count == largest.1 => {
                format!("Symmetry carries {name} onto {}.", counted_in_words(count - 1, "other square"))
            }
            1 => format!("Every symmetry leaves {name} where it is."),
            _ => format!("Some symmetries leave {name} where it is, so it has fewer twins."),
        };
        Some(Inset::new(format!("Kind {}: {}", kind + 1, counted(count, "square")), text, one_kind(subject, kind)))
    };
    if largest.1 == 1 || !fits_a_strip(case) {
        return Vec::new();
    }
    vec![inset(largest), inset(smallest).filter(|_| smallest.1 < largest.1)]
}
