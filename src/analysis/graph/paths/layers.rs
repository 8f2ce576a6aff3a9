//! Shortest paths as a graph: their squares in layers by distance, and each move from one layer to the next.

use num_bigint::BigUint;

use super::search::Search;
use crate::analysis::graph::distances::Distances;
use crate::analysis::{Cost, LOOKUP};
use crate::chess::{Case, Move, Square};
use crate::error::Result;
use crate::limits;

/// The graph of some shortest paths from the start. A layer is its nodes at one distance.
#[derive(Default)]
pub(crate) struct Layers {
    /// Each node is a square and its distance. They are in order of distance, and then in state order.
    pub nodes: Vec<(Square, u32)>,
    /// The arcs are in order of their sources, and then of their targets.
    pub arcs: Vec<LayerArc>,
}

#[derive(Clone, Copy)]
pub(crate) struct LayerArc {
    pub from: u32,
    pub to: u32,
    pub step: Move,
}

impl Layers {
    /// Of a move and its reverse, at most one leads to the next layer.
    pub fn estimated_arcs(case: &Case) -> f64 {
        (case.square_count() as f64 * f64::from(case.knight().move_count()) / 2.0).min(limits::LAYERS.max as f64)
    }

    pub fn cost(case: &Case) -> Cost {
        const BYTES_PER_NODE: f64 = 200.0;
        const LOOKUPS_PER_ARC: f64 = 10.0;
        let arcs = Self::estimated_arcs(case);
        let nodes = arcs.min(case.square_count() as f64);
        Cost::new(arcs * LOOKUPS_PER_ARC * LOOKUP, arcs * size_of::<LayerArc>() as f64, nodes * BYTES_PER_NODE)
    }

    /// Gathers every shortest path to `target`, or without one to every square of the board.
    pub fn to_export(case: &Case, distances: &Distances, target: Option<Square>) -> Result<Self> {
        let max_arcs = limits::LAYERS.max as usize;
        let layers = match target {
            Some(target) => Self::new(&Search::to_square(case, distances, target)?, std::iter::once(target), max_arcs),
            None => Self::new(&Search::to_board(case, distances)?, distances.reached_squares(), max_arcs),
        };
        layers.ok_or_else(|| limits::LAYERS.exceeded(&format!("the {case}")))
    }

    /// Gathers every shortest path to the reached `targets`. Returns `None` if that takes more than `max_arcs`.
    pub(super) fn new(search: &Search<'_>, targets: impl Iterator<Item = Square>, max_arcs: usize) -> Option<Self> {
        let reached = targets.filter_map(|square| Some((search.distance(square)?, square)));
        // Every node but the start has an arc into it, so too many targets mean too many arcs.
        let mut waiting: Vec<(u32, Square)> = reached.take(max_arcs + 2).collect();
        if waiting.len() > max_arcs + 1 {
            return None;
        }
        waiting.sort_unstable();
        let Some(&(depth, _)) = waiting.last() else { return Some(Self::default()) };

        // The layers are found from the farthest to the start, so the graph is built backwards and then turned round.
        let mut layers = Self::default();
        let mut farther = Vec::new();
        for distance in (0..=depth).rev() {
            let moves = search.moves_into(&farther, distance);
            if layers.arcs.len() + moves.len() > max_arcs {
                return None;
            }
            let own_targets = waiting.drain(waiting.partition_point(|&(other, _)| other < distance)..);
            let origins = moves.iter().map(|&(origin, ..)| origin);
            let mut squares: Vec<Square> = own_targets.map(|(_, square)| square).chain(origins).collect();
            squares.sort();
            squares.dedup();
            let farther_end = layers.nodes.len();
            layers.nodes.extend(squares.iter().rev().map(|&square| (square, distance)));
            // A layer is stored in reverse, so the square at an index in it is that far from the layer's last node.
            for &(origin, landing_index, step) in moves.iter().rev() {
                let from = layers.nodes.len() - 1 - squares.partition_point(|&square| square < origin);
                layers.arcs.push(LayerArc { from: from as u32, to: (farther_end - 1 - landing_index) as u32, step });
            }
            farther = squares;
        }
        Some(layers.reversed())
    }

    fn reversed(mut self) -> Self {
        let last = self.nodes.len() as u32 - 1;
        self.nodes.reverse();
        self.arcs.reverse();
        for arc in &mut self.arcs {
            (arc.from, arc.to) = (last - arc.from, last - arc.to);
        }
        self
    }

    pub fn square(&self, node: u32) -> Square {
        self.nodes[node as usize].0
    }

    pub fn distance(&self, node: u32) -> u32 {
        self.nodes[node as usize].1
    }

    pub fn arcs_from(&self, node: u32) -> &[LayerArc] {
        let later = &self.arcs[self.arcs.partition_point(|arc| arc.from < node)..];
        &later[..later.partition_point(|arc| arc.from == node)]
    }

    /// Returns each node's number of shortest paths from the start, in decimal digits.
    ///
    /// Their length cannot be foreseen in a maze, so it is held to the limit on memory as they are found.
    pub fn path_counts(&self) -> Result<Vec<String>> {
        /// The digits are held twice: here, and in the output.
        const COPIES: f64 = 2.0;
        let mut ways: Vec<BigUint> = self.nodes.iter().map(|&(_, distance)| u8::from(distance == 0).into()).collect();
        let mut counts = Vec::with_capacity(ways.len());
        let mut digits = 0;
        for node in 0..ways.len() {
            let count = std::mem::take(&mut ways[node]);
            for arc in self.arcs_from(node as u32) {
                ways[arc.to as usize] += &count;
            }
            counts.push(count.to_string());
            digits += counts[node].len();
            limits::MEMORY.check(digits as f64 * COPIES / 1e6, || "just a part of the counts of paths".to_owned())?;
        }
        Ok(counts)
    }
}
