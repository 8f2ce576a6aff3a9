//! The squares of a case as the nodes of a graph, numbered from the rim inwards.

use std::collections::HashSet;

use super::effort::Effort;
use super::graph::{Graph, NO_NODE, Node};
use crate::analysis::buffer::Buffer;
use crate::chess::{Board, Case, Move, Square};

pub(super) struct Numbering {
    board: Board,
    /// This holds each node's index on the board.
    indices: Buffer<u32>,
}

impl Numbering {
    /// Returns the numbering and the graph of the squares that `is_toured` picks.
    ///
    /// The order decides which tour is found, so the seed moves the centre a little.
    pub fn new(case: &Case, is_toured: impl Fn(Square) -> bool, effort: &mut Effort<'_>) -> (Self, Graph) {
        let board = case.board();
        let (mut nodes, ring_count) = rings(board, is_toured, effort);
        // A counting sort, outermost ring first, replaces each square's ring by its node.
        let mut next_nodes = vec![0; ring_count];
        nodes.iter().filter(|&&ring| ring != NO_NODE).for_each(|&ring| next_nodes[ring as usize] += 1);
        let mut count = 0;
        for next in next_nodes.iter_mut().rev() {
            count += std::mem::replace(next, count);
        }
        let mut indices = Buffer::filled(count as usize, 0);
        for (index, node) in (0..).zip(nodes.iter_mut()).filter(|(_, ring)| **ring != NO_NODE) {
            let next = &mut next_nodes[*node as usize];
            *node = *next;
            *next += 1;
            indices[*node as usize] = index;
        }
        let numbering = Self { board, indices };
        let graph = numbering.graph(&distinct_moves(case), &nodes);
        (numbering, graph)
    }

    pub fn board(&self) -> Board {
        self.board
    }

    #[inline]
    pub fn square(&self, node: Node) -> Square {
        self.board.square(self.indices[node as usize] as usize)
    }

    /// Returns the nodes' indices on the board. Looking them up together lets the processor overlap the reads.
    pub fn indices(&self, nodes: impl IntoIterator<Item = Node>) -> Vec<u32> {
        nodes.into_iter().map(|node| self.indices[node as usize]).collect()
    }

    /// Returns the nodes' squares in state order.
    pub fn squares(&self, nodes: impl IntoIterator<Item = Node>) -> Vec<Square> {
        let mut indices = self.indices(nodes);
        indices.sort_unstable();
        indices.into_iter().map(|index| self.board.square(index as usize)).collect()
    }

    /// Returns the node of a square that is toured. It searches all the nodes.
    pub fn node(&self, square: Square) -> Node {
        self.indices.iter().position(|&index| index as usize == self.board.index(square)).unwrap_or(0) as Node
    }

    /// `nodes` holds the node of each square of the rectangle, or [`NO_NODE`].
    fn graph(&self, moves: &[Move], nodes: &[Node]) -> Graph {
        let board = self.board;
        let (width, height) = (i64::from(board.width()), i64::from(board.height()));
        let (reach_x, reach_y) = moves.iter().fold((0, 0), |(x, y), step| (step.dx.abs().max(x), step.dy.abs().max(y)));
        let offsets: Vec<isize> = moves.iter().map(|step| (step.dy * width + step.dx) as isize).collect();
        let is_whole = self.indices.len() == nodes.len();
        Graph::of_bounded_degree(self.indices.len(), moves.len(), |node, list| {
            let from = self.square(node);
            // Most squares of a large board are too far from its edges for any move to need a check.
            if is_whole && (reach_x..width - reach_x).contains(&from.x) && (reach_y..height - reach_y).contains(&from.y)
            {
                let index = board.index(from);
                list.extend(offsets.iter().map(|&offset| nodes[index.wrapping_add_signed(offset)]));
            } else {
                let landings = moves.iter().map(|&step| board.step(from, step)).filter(|&to| board.contains(to));
                list.extend(landings.map(|to| nodes[board.index(to)]).filter(|&other| other != NO_NODE));
            }
        })
    }
}

/// Returns each square's ring round the centre, or [`NO_NODE`] if it is not toured, and a number above every ring's.
fn rings(board: Board, is_toured: impl Fn(Square) -> bool, effort: &mut Effort<'_>) -> (Buffer<u32>, usize) {
    /// Thinner rings make a more regular tour, and thicker ones miss the cache less.
    const RINGS_PER_SQUARE: usize = 4;
    const CENTRES_PER_SQUARE: usize = 1 << 16;
    /// A small board has few places for its centre, so its squares are shuffled among nearby rings too.
    const MAX_SHUFFLED_SQUARES: usize = 150;

    let mut middle =
        |side: u32| f64::from(side) / 2.0 - effort.random_below(CENTRES_PER_SQUARE) as f64 / CENTRES_PER_SQUARE as f64;
    let (centre_x, centre_y) = (middle(board.width()), middle(board.height()));
    let mut rings = Buffer::filled(board.area(), NO_NODE);
    for (y, rank) in (0..).zip(rings.chunks_mut(board.width() as usize)) {
        for (x, ring) in (0..).zip(rank).filter(|&(x, _)| is_toured(Square::new(x, y))) {
            let (x, y) = (x as f64 - centre_x, y as f64 - centre_y);
            let shuffle =
                if board.area() <= MAX_SHUFFLED_SQUARES { effort.random_below(RINGS_PER_SQUARE) as u32 } else { 0 };
            *ring = ((x * x + y * y).sqrt() * RINGS_PER_SQUARE as f64) as u32 + shuffle;
        }
    }
    (rings, (board.longer_side() as usize + 2) * RINGS_PER_SQUARE)
}

/// Drops the moves that wrap onto their own square or onto another move's landing. Moves that do so from one square
/// do so from all.
fn distinct_moves(case: &Case) -> Vec<Move> {
    let (board, origin) = (case.board(), Square::new(0, 0));
    let mut landings = HashSet::from([origin]);
    let mut moves = board.fitting(&case.knight().move_list());
    moves.retain(|&step| landings.insert(board.step(origin, step)));
    moves
}
