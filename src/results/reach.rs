//! The results of `leaps` and `reach`.

use num_bigint::BigUint;
use petgraph::graph::{DiGraph, NodeIndex};

use crate::analysis::graph::distances::Distances;
use crate::analysis::graph::paths::Layers;
use crate::chess::{Case, Route, Square};
use crate::error::Result;

/// Where one leap from the start can land, as [`Leaps`](crate::commands::Leaps) finds it.
///
/// ```
/// use leapers::commands::Leaps;
/// use leapers::{Board, Case, Topology};
///
/// let case = Case::new("knight".parse()?, Board::new(8, 8, Topology::Bounded)?, "a1".parse()?)?;
/// let (_, leaps) = &Leaps::new([case]).results()?[0];
/// assert_eq!(leaps.targets(), ["c2".parse()?, "b3".parse()?]);
/// # Ok::<(), leapers::Error>(())
/// ```
#[derive(Debug, Clone)]
pub struct Targets(pub(crate) Vec<Square>);

impl Targets {
    /// Returns the distinct squares of the board that are one leap from the start, by `y` and then `x`.
    pub fn targets(&self) -> &[Square] {
        &self.0
    }
}

/// The distances from the start and the shortest paths, as [`Reach`](crate::commands::Reach) finds them.
///
/// ```
/// use leapers::commands::Reach;
/// use leapers::{Board, Case, Topology};
///
/// let case = Case::new("knight".parse()?, Board::new(8, 8, Topology::Bounded)?, "a1".parse()?)?;
/// let (_, reach) = &Reach::new([case]).to("h8".parse()?).results()?[0];
/// assert_eq!(reach.distances().depth(), 6);
/// assert_eq!(reach.path().map(Iterator::count), Some(7));
/// assert_eq!(reach.path_count(), Some(&108u32.into()));
/// # Ok::<(), leapers::Error>(())
/// ```
#[derive(Debug)]
pub struct Reachability {
    pub(crate) case: Case,
    pub(crate) distances: Distances,
    /// A target comes with a path to it, if there is one.
    pub(crate) route: Option<(Square, Option<Route>)>,
    pub(crate) path_count: Option<BigUint>,
}

impl Reachability {
    /// Returns each square's distance, with the `layers`, `reached` and `depth`.
    pub fn distances(&self) -> &Distances {
        &self.distances
    }

    /// Returns the target, if [`Reach::to`](crate::commands::Reach::to) gave one.
    pub fn to(&self) -> Option<Square> {
        self.route.as_ref().map(|&(target, _)| target)
    }

    /// Returns one shortest path, from the start to the target, or `None` if there is no target or it is unreached.
    pub fn path(&self) -> Option<impl Iterator<Item = Square>> {
        let (_, path) = self.route.as_ref()?;
        path.as_ref().map(Route::squares)
    }

    /// Returns the number of shortest paths to the target, if there is a target. Paths through the same squares count
    /// once.
    pub fn path_count(&self) -> Option<&BigUint> {
        self.path_count.as_ref()
    }

    /// Returns the layers of the breadth-first search as a graph, with an edge for each leap to the next layer. If
    /// there is a target, the graph holds only the shortest paths to it, and so is empty if there are none.
    ///
    /// A node's weight is its square and its distance. Nodes are in order of distance, so the first is the start. An
    /// edge's weight is the probability that the legal walk takes it. On the plane, paths may leave the window.
    ///
    /// ```
    /// use leapers::commands::Reach;
    /// use leapers::petgraph::algo::is_cyclic_directed;
    /// use leapers::{Board, Case, Topology};
    ///
    /// let case = Case::new("knight".parse()?, Board::new(8, 8, Topology::Bounded)?, "a1".parse()?)?;
    /// let (_, reach) = &Reach::new([case]).to("d4".parse()?).results()?[0];
    /// let graph = reach.graph()?;
    /// let nodes: Vec<_> = graph.node_weights().map(|(square, distance)| format!("{square} in {distance}")).collect();
    /// assert_eq!(nodes, ["0,0 in 0", "2,1 in 1", "1,2 in 1", "3,3 in 2"]);
    /// assert!(graph.edge_weights().eq(&[1.0 / 2.0, 1.0 / 2.0, 1.0 / 6.0, 1.0 / 6.0]));
    /// assert!(!is_cyclic_directed(&graph));
    /// # Ok::<(), leapers::Error>(())
    /// ```
    ///
    /// # Errors
    /// Fails if the graph would have over 4,000,000 edges, or if paths on the plane stray too far to be searched.
    pub fn graph(&self) -> Result<DiGraph<(Square, u32), f64>> {
        let layers = Layers::to_export(&self.case, &self.distances, self.to())?;
        let (board, moves) = (self.case.board(), self.case.knight().move_list());
        let mut graph = DiGraph::with_capacity(layers.nodes.len(), layers.arcs.len());
        for &node in &layers.nodes {
            graph.add_node(node);
        }
        for arcs in layers.arcs.chunk_by(|first, second| first.from == second.from) {
            let landings = moves.iter().map(|&step| board.step(layers.square(arcs[0].from), step));
            let legal: Vec<Square> = landings.filter(|&to| board.is_window() || self.case.contains(to)).collect();
            for arc in arcs {
                let ways = legal.iter().filter(|&&to| to == layers.square(arc.to)).count();
                graph.add_edge(NodeIndex::from(arc.from), NodeIndex::from(arc.to), ways as f64 / legal.len() as f64);
            }
        }
        Ok(graph)
    }
}
