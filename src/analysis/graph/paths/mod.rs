//! Shortest paths, read backwards off the distances: one of them, all of them, and their number.

mod layers;
mod rough;
mod search;

pub(crate) use self::layers::Layers;
pub(crate) use self::rough::RoughCount;
pub(crate) use self::search::Search;
use super::distances::Distances;
use super::plane::{self, Patch};
use crate::analysis::{Cost, LOOKUP, UNWATCHED};
use crate::chess::{Case, Move, Route, Square, SquareSet};

/// All the shortest paths to one square, in as much detail as a picture can show.
pub(crate) struct Bundle {
    /// The squares of the board that lie on any of the paths.
    pub squares: SquareSet,
    /// This is unknown only on the plane, if the paths stray too far to be searched.
    pub count: Option<RoughCount>,
    /// The paths' moves are listed only if they are few enough to draw.
    pub layers: Option<Layers>,
}

impl Bundle {
    const MAX_ARCS: usize = 10_000;

    pub fn new(case: &Case, distances: &Distances, target: Square) -> Self {
        /// A picture of a small window is not worth a search of the plane that goes further than this.
        const MAX_STRAY: u32 = 1_500;
        let stray = search::max_stray(case, distances.to(target).unwrap_or(0));
        let is_near = !case.board().is_window() || stray <= MAX_STRAY.max(case.board().longer_side()).into();
        let search = if is_near { Search::to_square(case, distances, target).ok() } else { None };
        Self {
            squares: squares_on_paths(case, distances, target),
            count: search.as_ref().map(|search| search.count(target)),
            layers: search.and_then(|search| Layers::new(&search, std::iter::once(target), Self::MAX_ARCS)),
        }
    }

    pub fn cost(case: &Case) -> Cost {
        squares_cost(case) + count_cost(case, size_of::<RoughCount>() as f64)
    }
}

/// Returns the squares of the board that lie on a shortest path to `target`. Every move can be made backwards, so those
/// are the squares whose distances from the two ends add up to the path's length.
pub(crate) fn squares_on_paths(case: &Case, distances: &Distances, target: Square) -> SquareSet {
    let mut squares = SquareSet::empty(case.board());
    let Some(length) = distances.to(target) else { return squares };
    let reversed = Case::on(case.knight().clone(), case.surface().clone(), target).expect("the target was reached");
    let from_target = Distances::new(&reversed, UNWATCHED);
    for square in case.board().squares() {
        if distances.to(square).zip(from_target.to(square)).is_some_and(|(before, after)| before + after == length) {
            squares.insert(square);
        }
    }
    squares
}

pub(crate) fn squares_cost(case: &Case) -> Cost {
    let squares = case.board().area() as f64;
    Distances::cost(case).as_scratch() + Cost::new(squares, squares / 8.0, 0.0)
}

/// Returns the earliest square that is one move nearer the start than `square`, with the highest index of a move that
/// leads from there to `square`.
fn predecessor(case: &Case, moves: &[Move], distances: &Distances, square: Square) -> Option<(Square, usize)> {
    let nearer = distances.to(square)?.checked_sub(1)?;
    let origins = moves.iter().map(|step| case.board().step(square, Move { dx: -step.dx, dy: -step.dy }));
    let last_move_first = origins.zip(0..moves.len()).rev();
    last_move_first.filter(|&(origin, _)| distances.to(origin) == Some(nearer)).min_by_key(|&(origin, _)| origin)
}

/// Returns the shortest path that always comes from the earliest square in state order. On the plane it uses the
/// narrowest margin that holds a shortest path, so that the path leaves the window only if it must.
pub(crate) fn shortest(case: &Case, distances: &Distances, target: Square) -> Option<Route> {
    let length = distances.to(target)?;
    let move_indices = if case.board().is_window() {
        margins(case).find_map(|margin| {
            let patch = Patch::around_window(case, margin).ok()?;
            let distances = Distances::new(&patch.case, UNWATCHED);
            let target = patch.local(target);
            (distances.to(target) == Some(length)).then(|| move_indices(&patch.case, &distances, target))
        })?
    } else {
        move_indices(case, distances, target)
    };
    let mut path = Route::new(Some(case.board()), case.start(), case.knight().move_list());
    move_indices.into_iter().for_each(|move_index| path.push(move_index));
    Some(path)
}

/// Returns the margins 0, 1, 2, 4 and so on, up to the one that is sure to hold a shortest path.
fn margins(case: &Case) -> impl Iterator<Item = u64> {
    let widest = plane::exact_margin(case);
    std::iter::successors(Some(0), move |&margin: &u64| (margin < widest).then(|| (2 * margin).clamp(1, widest)))
}

/// Returns, for each move of the shortest path, its index among the knight's moves.
fn move_indices(case: &Case, distances: &Distances, target: Square) -> Vec<usize> {
    let moves = case.knight().move_list();
    let mut move_indices = Vec::new();
    let mut square = target;
    while let Some((origin, move_index)) = predecessor(case, &moves, distances, square) {
        move_indices.push(move_index);
        square = origin;
    }
    move_indices.reverse();
    move_indices
}

pub(crate) fn shortest_cost(case: &Case) -> Cost {
    if !case.board().is_window() {
        return Cost::default();
    }
    let search = plane::cost(case, Distances::cost);
    Cost { operations: search.operations * margins(case).count() as f64, ..search }
}

pub(crate) fn exact_count_cost(case: &Case) -> Cost {
    // A count gains about a bit for each square that its paths cross.
    count_cost(case, f64::from(case.board().longer_side()) / 8.0)
}

/// On the plane the search grows with the distance, so [`Search`] holds it to the limits once that is known.
fn count_cost(case: &Case, count_bytes: f64) -> Cost {
    /// This is a quarter of what a square takes, since the paths to one target cross about a quarter of a layer.
    const BYTES_PER_SQUARE: f64 = 80.0;

    let board = case.board();
    let squares = board.area() as f64;
    let moves = f64::from(case.knight().move_count());
    // The squares at one distance form a ring: four sides, each one leap thick.
    let ring = 4.0 * f64::from(board.width().min(board.height())) * f64::from(case.knight().longest_leap());
    let largest_layer = ring.min(squares);
    let operations = squares * (moves * LOOKUP + count_bytes / 8.0);
    Cost::new(operations, 0.0, largest_layer * (BYTES_PER_SQUARE + count_bytes))
}
