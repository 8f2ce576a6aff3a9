//! The results of `classes` and `matrix`, which show one Markov chain as a graph and as a table.

use num_rational::BigRational;
use petgraph::graph::{DiGraph, Edge, Node, NodeIndex};

use crate::analysis::graph::classes::Classes;
use crate::analysis::markov::matrix::Matrix;
use crate::chess::Square;
use crate::error::Result;
use crate::limits;

impl Classes {
    /// Returns the chain's transition graph.
    ///
    /// A node's weight is its square, or `None` for the sink, and an orbit has its first square. The squares of the
    /// board come first and the states outside it after them, each by `y` and then `x`. An edge's weight is its
    /// probability. Moves that land on one state make one edge, and a state that cannot be left has a loop.
    ///
    /// ```
    /// use leapers::petgraph::algo::kosaraju_scc;
    /// use leapers::{Board, Case, Outside, Topology};
    ///
    /// let case = Case::new("camel".parse()?, Board::new(8, 8, Topology::Bounded)?, "a1".parse()?)?;
    /// let graph = leapers::classes(&case, Outside::None)?.graph()?;
    /// assert_eq!(kosaraju_scc(&graph).len(), 2);
    ///
    /// let a1 = graph.node_indices().find(|&node| graph[node] == Some(case.start())).unwrap();
    /// assert!(graph.edges(a1).map(|edge| *edge.weight()).eq([0.5, 0.5]));
    /// # Ok::<(), leapers::Error>(())
    /// ```
    ///
    /// # Errors
    /// Fails if the graph would be over the limit on memory. It takes 32 bytes a node and 24 an edge.
    pub fn graph(&self) -> Result<DiGraph<Option<Square>, f64>> {
        let chain = self.chain();
        let node_bytes = self.states() as f64 * size_of::<Node<Option<Square>>>() as f64;
        let edge_bytes = self.arcs() as f64 * size_of::<Edge<f64>>() as f64;
        limits::MEMORY
            .check((node_bytes + edge_bytes) / 1e6, || format!("the transition graph on {}", chain.surface()))
            .map_err(|error| error.with_hint("use a smaller board, or fold it with `Classes::orbits`"))?;

        let mut graph = DiGraph::with_capacity(self.states(), self.arcs());
        for state in 0..chain.states() {
            graph.add_node(chain.square(state));
        }
        let mut row = Vec::new();
        for state in 0..chain.states() {
            let total = f64::from(chain.transitions(state, &mut row));
            for arc in &row {
                graph.add_edge(NodeIndex::from(state), NodeIndex::from(arc.to), f64::from(arc.moves) / total);
            }
        }
        Ok(graph)
    }
}

/// A matrix whose rows and columns are states of a chain, as [`Matrix`](crate::commands::Matrix) finds it.
///
/// A state is given as its square, or as `None` for the sink. An orbit has its first square.
///
/// ```
/// use leapers::commands::Matrix;
/// use leapers::{Board, Case, Topology};
///
/// let case = Case::new("knight".parse()?, Board::new(3, 3, Topology::Bounded)?, "a1".parse()?)?;
/// let matrix = Matrix::new(case).exact(true).results()?;
/// assert_eq!((matrix.rows()[0], matrix.columns()[9]), (Some("a1".parse()?), None));
/// assert_eq!(matrix.values()[0][9], 0.75);
/// assert_eq!(matrix.exact().unwrap()[0][9].to_string(), "3/4");
/// # Ok::<(), leapers::Error>(())
/// ```
#[derive(Debug, Clone)]
pub struct StateMatrix {
    rows: Vec<Option<Square>>,
    columns: Vec<Option<Square>>,
    values: Vec<Vec<f64>>,
    exact: Option<Vec<Vec<BigRational>>>,
}

impl StateMatrix {
    pub(crate) fn new(Matrix { rows, columns, values, exact }: Matrix) -> Self {
        // Every state but the sink is named after its square.
        let squares = |names: Vec<String>| names.iter().map(|name| name.parse().ok()).collect();
        Self { rows: squares(rows), columns: squares(columns), values, exact }
    }

    /// Returns the state of each row, which the walk comes from.
    pub fn rows(&self) -> &[Option<Square>] {
        &self.rows
    }

    /// Returns the state of each column, which the walk goes to.
    pub fn columns(&self) -> &[Option<Square>] {
        &self.columns
    }

    /// Returns the entries, row by row.
    pub fn values(&self) -> &[Vec<f64>] {
        &self.values
    }

    /// Returns the entries as fractions, if [`Matrix::exact`](crate::commands::Matrix::exact) asked for them.
    pub fn exact(&self) -> Option<&[Vec<BigRational>]> {
        self.exact.as_deref()
    }
}
