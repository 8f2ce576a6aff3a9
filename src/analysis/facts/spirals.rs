//! The moments and places that explain a game on the spiral.

use crate::analysis::spirals::armies::Territory;
use crate::analysis::spirals::spiral;
use crate::chess::{Knight, Region, Square};
use crate::limits::cost::UNWATCHED;

/// Returns the squares that a knight can leap to from `square`, in the spiral's order.
pub(crate) fn targets(knight: &Knight, square: Square) -> Vec<Square> {
    let mut targets: Vec<Square> =
        knight.move_list().iter().map(|step| Square::new(square.x + step.dx, square.y + step.dy)).collect();
    targets.sort_by_key(|&target| spiral::number(target));
    targets
}

/// The first time that an army must pass over an empty square, because it is under attack.
pub(crate) struct FirstSkip {
    /// The pieces that stand by then, each with its army.
    pub pieces: Vec<(Square, usize)>,
    pub army: usize,
    /// Each square that is passed over, and a piece that attacks it.
    pub skipped: Vec<(Square, Square)>,
    pub taken: Square,
}

impl FirstSkip {
    /// Returns `None` if no army passes over a square within `radius` of the centre.
    pub fn find(knights: &[Knight], radius: u32) -> Option<Self> {
        let territory = Territory::new(knights, 2 * radius + 1, UNWATCHED);
        let in_order = (0..territory.area() as usize).map(spiral::square);
        let mut pieces: Vec<(Square, usize)> = Vec::new();
        for army in (0..knights.len()).cycle() {
            let is_empty = |square: &Square| pieces.iter().all(|(held, _)| held != square);
            let taken = in_order.clone().filter(is_empty).find(|&square| territory.owner(square) == Some(army))?;
            let attacker = |square: Square| {
                // An army that plays alone is its own enemy.
                let is_enemy = |other: usize| other != army || knights.len() == 1;
                let mut enemies = pieces.iter().filter(|&&(_, other)| is_enemy(other));
                enemies.find(|&&(from, other)| targets(&knights[other], from).contains(&square)).map(|&(from, _)| from)
            };
            let passed = in_order.clone().take(spiral::number(taken)).filter(is_empty);
            let skipped: Vec<(Square, Square)> =
                passed.filter_map(|square| Some((square, attacker(square)?))).collect();
            if !skipped.is_empty() {
                return Some(Self { pieces, army, skipped, taken });
            }
            pieces.push((taken, army));
        }
        None
    }
}

/// Returns the patch of this side where two armies stand most clearly on opposite sides, and those two armies.
/// Only patches along one ring, two thirds of the way out, are looked at.
pub(crate) fn frontier(territory: &Territory, side: i64) -> Option<(Region, [usize; 2])> {
    const MAX_PATCHES_A_SIDE: i64 = 600;
    let ring = (territory.radius() * 2 / 3).min(territory.radius() - side);
    let stride = (2 * ring / MAX_PATCHES_A_SIDE + 1) as usize;
    let centres = (-ring..ring).step_by(stride).flat_map(|at| [(ring, at), (-at, ring), (-ring, -at), (at, -ring)]);
    let scored = centres.filter_map(|(x, y)| {
        let low = Square::new(x - side / 2, y - side / 2);
        let patch = Region { low, high: Square::new(low.x + side - 1, low.y + side - 1) };
        let (score, armies) = separation(territory, patch)?;
        Some((score, patch, armies))
    });
    scored.max_by(|first, second| first.0.total_cmp(&second.0)).map(|(_, patch, armies)| (patch, armies))
}

/// Returns the two largest armies in a patch, and a score that grows with the smaller one and with the distance
/// between their centres.
fn separation(territory: &Territory, patch: Region) -> Option<(f64, [usize; 2])> {
    let mut sums = vec![(0.0, 0.0, 0.0); territory.counts.len()];
    for square in patch.squares() {
        if let Some(army) = territory.owner(square) {
            let (count, x, y) = sums[army];
            sums[army] = (count + 1.0, x + square.x as f64, y + square.y as f64);
        }
    }
    let mut armies: Vec<usize> = (0..sums.len()).filter(|&army| sums[army].0 > 0.0).collect();
    armies.sort_by(|&first, &second| f64::total_cmp(&sums[second].0, &sums[first].0));
    let &[larger, smaller, ..] = &armies[..] else { return None };
    let [(x, y), (other_x, other_y)] = [sums[larger], sums[smaller]].map(|(count, x, y)| (x / count, y / count));
    Some((sums[smaller].0 * libm::hypot(x - other_x, y - other_y), [larger.min(smaller), larger.max(smaller)]))
}

/// Returns the largest square of squares that an army fills, if it has one, to within a sample's spacing.
pub(crate) fn heartland(territory: &Territory, army: usize) -> Option<Region> {
    const SAMPLES_A_SIDE: usize = 67;
    // The spacing is odd, so that a chequered pattern does not pass for a solid one.
    let spacing = (territory.side / SAMPLES_A_SIDE) | 1;
    let count = territory.side.div_ceil(spacing);
    let square = |x: usize, y: usize| {
        Square::new((x * spacing) as i64 - territory.radius(), (y * spacing) as i64 - territory.radius())
    };
    // `sides[y + 1][x + 1]` is the side, in samples, of the largest filled square whose top right is sample x,y.
    let mut sides = vec![vec![0; count + 1]; count + 1];
    let mut largest = (0, 0, 0);
    for (x, y) in (0..count).flat_map(|y| (0..count).map(move |x| (x, y))) {
        if territory.owner(square(x, y)) == Some(army) {
            sides[y + 1][x + 1] = 1 + sides[y][x].min(sides[y][x + 1]).min(sides[y + 1][x]);
            largest = largest.max((sides[y + 1][x + 1], x, y));
        }
    }
    let (side, x, y) = largest;
    (side > 0).then(|| Region { low: square(x + 1 - side, y + 1 - side), high: square(x, y) })
}
