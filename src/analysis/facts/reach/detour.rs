//! What blocks cost: the moves that they add, the shortcut that they spoil, and the gap that they leave.

use super::tidy;
use crate::analysis::graph::distances::Distances;
use crate::chess::{Case, Region, Route, Square};

/// The moves that blocks add on the way to the squares that are still reached.
#[derive(Debug, Clone)]
pub(crate) struct Delays {
    /// The number of squares that take longer than with nothing blocked.
    pub squares: u64,
    /// The most moves that are added for any one square.
    pub longest: u32,
    /// This square is the quickest to reach among those that are delayed by `longest` moves.
    pub most_delayed: Option<Square>,
}

impl Delays {
    pub fn new(distances: &Distances, unblocked: &Distances) -> Self {
        let added = |square: Square| {
            distances.to(square).zip(unblocked.to(square)).map_or(0, |(around, direct)| around - direct)
        };
        let delayed = || distances.reached_squares().filter(|&square| added(square) > 0);
        let longest = delayed().map(added).max().unwrap_or(0);
        let most_delayed =
            delayed().filter(|&square| added(square) == longest).min_by_key(|&square| distances.to(square));
        Self { squares: delayed().count() as u64, longest, most_delayed }
    }
}

/// The way to one square, which blocks make longer.
#[derive(Clone)]
pub(crate) struct Detour {
    /// A shortest route with nothing blocked. It lands on a blocked square.
    pub shortcut: Route,
    /// Every route lands in one of these rectangles. The list is empty if the blocks form no such wall.
    pub gaps: Vec<Region>,
    /// The wall that has the gaps is a band of files, and not of ranks.
    pub is_wall_upright: bool,
}

impl Detour {
    /// Returns `None` unless the target is reached, and would be reached sooner with nothing blocked.
    pub fn find(case: &Case, distances: &Distances, unblocked: &Distances, target: Square) -> Option<Self> {
        if unblocked.to(target)? == distances.to(target)? {
            return None;
        }
        let wall = |is_upright| narrowest_gaps(case, target, is_upright).map(|(open, gaps)| (open, gaps, is_upright));
        let (_, gaps, is_wall_upright) =
            [true, false].into_iter().filter_map(wall).min_by_key(|&(open, ..)| open).unwrap_or_default();
        Some(Self {
            shortcut: tidy::shortest(&case.unblocked(), unblocked, target, |square| !case.contains(square))?,
            gaps,
            is_wall_upright,
        })
    }
}

/// Finds the band of files between the start and the target that has the fewest open squares, and returns their number
/// and the rectangles that hold them. Unless `is_upright`, the band is of ranks.
///
/// A band is as wide as the longest leap, so no route can pass without landing in it. It counts as a wall only if at
/// least half of its squares are blocked, and it has at most two gaps, which take up at most two thirds of its length.
fn narrowest_gaps(case: &Case, target: Square, is_upright: bool) -> Option<(i64, Vec<Region>)> {
    const MAX_GAPS: usize = 2;
    let board = case.board();
    let turned = |x: i64, y: i64| if is_upright { Square::new(x, y) } else { Square::new(y, x) };
    let (wraps, length) = if is_upright { (board.wraps_x(), board.height()) } else { (board.wraps_y(), board.width()) };
    if wraps {
        return None;
    }
    let (length, width) = (i64::from(length), i64::from(case.knight().longest_leap()));
    let ends = [case.start(), target].map(|end| turned(end.x, end.y).x);
    let (first, last) = (ends[0].min(ends[1]) + 1, ends[0].max(ends[1]) - 1);
    let open_in_line = |x: i64| (0..length).filter(|&y| case.contains(turned(x, y))).count() as i64;
    let open_by_line: Vec<i64> = (first..=last).map(open_in_line).collect();
    let bands = open_by_line.windows(width as usize).map(|lines| lines.iter().sum::<i64>()).zip(first..);
    let (open, low) = bands.min().filter(|&(open, _)| 2 * open <= width * length)?;
    let crossings: Vec<i64> =
        (0..length).filter(|&y| (low..low + width).any(|x| case.contains(turned(x, y)))).collect();
    let gap = |run: &[i64]| Region::between([turned(low, run[0]), turned(low + width - 1, run[run.len() - 1])]);
    let gaps: Vec<Region> = crossings.chunk_by(|below, above| below + 1 == *above).map(gap).collect();
    (gaps.len() <= MAX_GAPS && 3 * crossings.len() as i64 <= 2 * length).then_some((open, gaps))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::analysis::UNWATCHED;
    use crate::chess::{Board, Knight, Topology};

    #[test]
    fn a_square_gap_does_not_hide_which_way_its_wall_runs() {
        for is_upright in [false, true] {
            let square = |x, y| if is_upright { Square::new(y, x) } else { Square::new(x, y) };
            let board = Board::new(8, 8, Topology::Bounded).unwrap();
            let whole = Case::new(Knight::new(2, 1).unwrap(), board, square(0, 2)).unwrap();
            let wall = [0, 1, 2, 5, 6, 7].into_iter().flat_map(|x| [square(x, 3), square(x, 4)]);
            let case = whole.clone().block(wall).unwrap();
            let [distances, unblocked] = [&case, &whole].map(|case| Distances::new(case, UNWATCHED));
            assert_eq!(Detour::find(&case, &distances, &unblocked, square(7, 5)).unwrap().is_wall_upright, is_upright);
        }
    }
}
