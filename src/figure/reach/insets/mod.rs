//! What explains a lone case's reach: why squares are missed, a slow route, a leap that wraps, and the spread.

mod centred;
mod leaps;
mod routes;
mod ruler;
mod stages;

pub(super) use self::routes::region_round;
use super::Reaches;
use super::guides::Detail;
use super::words::ReachWords;
use crate::analysis::facts::reach::{Coverage, ReachFacts, Shortfall, SlowSquares, Target, examples, tidy};
use crate::analysis::graph::distances::Distances;
use crate::analysis::graph::lattice::Lattice;
use crate::analysis::obstacles::Obstacle;
use crate::chess::{Board, Case, Square};
use crate::figure::insets::{kept_squares, leap};
use crate::figure::layout::{CellNeeds, Inset, Picture};
use crate::figure::style::ResolvedLook;

/// Beside its insets, a larger board has no room for numbers, and so gets a close-up.
pub(super) const MAX_NUMBERED_SIDE: u32 = 25;
/// The layout tries every choice among the insets, and shows at most three.
const MAX_OFFERED: usize = 4;
/// More pictures than this would not fit beside the board.
const MAX_BESIDE: usize = 2;

struct Explainer<'w, 'a> {
    look: &'a ResolvedLook,
    case: &'a Case,
    distances: &'a Distances,
    coverage: &'w Coverage,
    words: &'w ReachWords<'w>,
}

/// Returns the insets of the only case, the most useful first.
pub(super) fn insets<'a>(
    look: &'a ResolvedLook,
    reaches: Reaches<'a>,
    facts: &ReachFacts,
    detail: Option<Detail>,
    words: &ReachWords<'_>,
) -> Vec<Inset<'a>> {
    let ([case], [distances], [coverage]) = (reaches.cases, reaches.distances, &facts.coverages[..]) else {
        return Vec::new();
    };
    if coverage.squares == 1 {
        return Vec::new();
    }
    let explainer = Explainer { look, case, distances, coverage, words };
    let insets = match facts.targets.first() {
        Some(target) => explainer.of_target(reaches, target),
        None => explainer.of_board(reaches, detail),
    };
    insets.into_iter().take(MAX_OFFERED).collect()
}

impl<'a> Explainer<'_, 'a> {
    fn of_board(&self, reaches: Reaches<'a>, detail: Option<Detail>) -> Vec<Inset<'a>> {
        const MAX_SIDE_BESIDE_INSETS: u32 = 230;
        let Self { case, distances, coverage, .. } = *self;
        let mut insets = Vec::new();
        if self.words.is_stuck(0) {
            insets
                .extend(leaps::all_from(self.look, case, case.start()).map(|picture| self.words.stuck_inset(picture)));
        } else {
            // One picture shows both a common factor and the diagonal pattern within it.
            let mut obstacles: Vec<Obstacle> = coverage.losses.iter().map(|&(obstacle, _)| obstacle).collect();
            obstacles.dedup_by_key(|obstacle| matches!(obstacle, Obstacle::CommonFactor | Obstacle::Parity));
            insets.extend(obstacles.into_iter().filter_map(|obstacle| self.cause(obstacle, None)));
            insets.extend(self.wrapping_leap());
        }
        let is_large = case.board().longer_side() > MAX_NUMBERED_SIDE;
        let slow = coverage.telling_slow_squares().filter(|_| !is_large);
        // On a small board that wraps, a route is a tangle of pieces, and the start's neighbours seem far apart.
        let wrapped_slow = slow.filter(|_| case.board().wraps_x());
        match wrapped_slow {
            Some(slow) => insets.extend(
                centred::round_start(self.look, case, slow).map(|picture| self.words.centred_inset(slow, picture)),
            ),
            None => insets.extend(self.costliest_detour().or_else(|| self.slow_route(slow?))),
        }
        // Beside a cause, a close-up that has no slow square to show would only compete.
        let detail = detail.filter(|_| insets.is_empty() || coverage.telling_slow_squares().is_some());
        insets.extend(detail.and_then(|detail| self.detail(reaches, detail)));
        if insets.len() < MAX_BESIDE && !is_large {
            insets.extend(self.route_across());
        }
        insets.truncate(MAX_BESIDE);
        // A board with numbers shows its spread by itself, so there the leap comes before the strip of stages, unless
        // an inset already shows it.
        let leap_index = insets.len();
        // A huge board leaves room for one inset, and there the spread says more than the first few squares.
        let strip_index = if case.board().longer_side() > MAX_SIDE_BESIDE_INSETS { 0 } else { insets.len() };
        insets.splice(strip_index..strip_index, stages::strip(self.look, case, distances));
        insets.insert(if is_large || wrapped_slow.is_some() { insets.len() } else { leap_index }, leap(case.knight()));
        insets
    }

    fn of_target(&self, reaches: Reaches<'a>, target: &Target) -> Vec<Inset<'a>> {
        let Self { look, case, words, .. } = *self;
        let mut insets = Vec::from_iter(target.obstacle.and_then(|obstacle| self.cause(obstacle, Some(target.square))));
        if let Some(path) = reaches.path(0) {
            if let Some(detour) = &target.detour {
                let (picture, count) = routes::without_blocks(look, case, &detour.shortcut);
                insets.push(words.shortcut_inset(detour.shortcut.leaps(), count, picture));
            }
            let is_tangle = reaches.weight_of_others(0, target.detour.is_some()).is_none();
            if let Some(bundle) = reaches.bundle(0).filter(|_| is_tangle) {
                let picture = routes::all_shortest(look, case, path, bundle);
                insets.extend(picture.zip(bundle.count).map(|(picture, count)| words.all_routes_inset(count, picture)));
            }
            if let Some(detour) = target.detour.as_ref().filter(|detour| !detour.gaps.is_empty()) {
                let picture = leaps::into_wall(look, case, target.square, detour.is_wall_upright);
                insets.extend(picture.map(|picture| words.thick_wall_inset(picture)));
            }
            if insets.len() < MAX_BESIDE && target.detour.is_none() && path.leaps() > 1 {
                insets.extend(self.why_not_fewer(target.square, path.leaps()));
            }
        }
        insets.push(leap(case.knight()));
        insets
    }

    /// Shows that fewer than `moves` do not reach `target`: by counting if that proves it, or else by the spread.
    fn why_not_fewer(&self, target: Square, moves: usize) -> Option<Inset<'a>> {
        let Self { look, case, distances, words, .. } = *self;
        if let Some(shortfall) = Shortfall::find(case, target, moves as u32) {
            let picture = ruler::falling_short(shortfall, words.distance_to_goal(shortfall));
            return Some(words.shortfall_inset(shortfall, picture));
        }
        Some(match stages::short_of(look, case, distances, target) {
            Some(pictures) => words.falling_short_strip(moves - 1, pictures),
            None => words.falling_short_inset(moves - 1, stages::falling_short(look, case, distances, target)?),
        })
    }

    /// Shows what keeps the knight from `square`, or else from a square that is typical of the obstacle.
    fn cause(&self, obstacle: Obstacle, square: Option<Square>) -> Option<Inset<'a>> {
        let Self { look, case, distances, words, .. } = *self;
        if matches!(obstacle, Obstacle::CommonFactor | Obstacle::Parity) {
            // Wrapping can carry a knight off the squares that it keeps to on the plane.
            let holds_here = Lattice::of_case(case).index() == Lattice::of(case.knight()).index();
            let picture = kept_squares(case.knight(), case.start()).filter(|_| holds_here)?;
            return Some(words.kept_squares_inset(picture));
        }
        let square = square.or_else(|| examples::shut_out_square(case, distances, obstacle))?;
        Some(words.shut_out_inset(square, leaps::all_from(look, case, square)?))
    }

    fn wrapping_leap(&self) -> Option<Inset<'a>> {
        const MIN_SIDE: u32 = 8;
        let (board, knight) = (self.case.board(), self.case.knight());
        // On a large board one leap would be a speck, so a board about two leaps wide stands in for it.
        let side = (2 * knight.longest_leap()).max(MIN_SIDE);
        let is_whole = board.longer_side() <= MAX_NUMBERED_SIDE.max(side);
        let smaller = || Case::new(knight.clone(), Board::for_drawing(side, board.topology()), Square::new(0, 0)).ok();
        let case = if is_whole { self.case.clone() } else { smaller()? };
        let (from, step) = examples::wrapping_leap(&case)?;
        Some(self.words.wrapping_inset(is_whole, leaps::over_edge(self.look, &case, from, step)))
    }

    fn route_to(&self, target: Square) -> Option<Picture<'a>> {
        Some(routes::one(self.look, self.case, examples::short_route(self.case, self.distances, target)?))
    }

    fn costliest_detour(&self) -> Option<Inset<'a>> {
        Some(self.words.detour_inset(self.route_to(self.coverage.most_delayed()?)?))
    }

    fn slow_route(&self, slow: &SlowSquares) -> Option<Inset<'a>> {
        Some(self.words.slow_inset(slow, self.route_to(self.case.board().step(self.case.start(), slow.offset))?))
    }

    /// Shows the way to the far corner if the title speaks of it, or else to a hardest square, unless that is a tangle.
    fn route_across(&self) -> Option<Inset<'a>> {
        const MAX_CROSSINGS: usize = 3;
        let Self { look, case, distances, coverage, words } = *self;
        let slow = coverage.telling_slow_squares();
        if let Some((corner, moves)) = slow.filter(|slow| slow.is_striking).and_then(|slow| slow.far_corner) {
            return Some(words.far_corner_inset(moves, self.route_to(corner)?));
        }
        let is_new = |square: &&Square| {
            coverage.most_delayed() != Some(**square) && slow.is_none_or(|slow| !slow.squares.contains(square))
        };
        let &square = coverage.farthest.iter().rfind(is_new).filter(|_| coverage.depth > 1)?;
        let route = examples::short_route(case, distances, square)?;
        (tidy::crossings(&route) <= MAX_CROSSINGS)
            .then(|| words.longest_trip_inset(square, routes::one(look, case, route)))
    }

    fn detail(&self, reaches: Reaches<'a>, detail: Detail) -> Option<Inset<'a>> {
        let Self { look, case, distances, coverage, words } = *self;
        let picture = match detail {
            Detail::Numbers(region) => {
                let largest = region.squares().filter_map(|square| distances.to(square)).max();
                let cell = CellNeeds::holding(look, &largest.unwrap_or(0).to_string());
                return Some(words.close_up_inset(Picture::close_up([region.low, region.high], cell.side_for_labels)));
            }
            Detail::EnlargedRoute(route, region) => {
                routes::close_up(distances, reaches.scale(look, &look.theme, distances.depth()), region, route)
            }
            Detail::Route(route) => routes::one(look, case, route),
        };
        Some(words.slow_inset(coverage.telling_slow_squares()?, picture))
    }
}
