//! The matrix of a coarse level, as a graph with weighted links.
//!
//! A link of weight w puts −w off the diagonal. The diagonal is the node's leak plus the weights of its links.
//! Merging nodes only adds weights and leaks, so the result is again such a graph, and nothing is lost to cancellation.

/// This marks a node that belongs to no group.
pub(super) const NO_GROUP: u32 = u32::MAX;

/// A node pairs with a free neighbour only if that link has at least this share of the weight of its heaviest.
const MIN_PAIRING_SHARE: f32 = 0.3;

/// Links between pairs are divided by this. Values that are constant on each pair turn a smooth slope into a staircase,
/// which has more energy (the weighted sum of squared differences along links), so corrections would be too small.
const STIFFNESS_OF_PAIRS: f64 = 1.26;

#[derive(Debug, Clone, Copy)]
pub(super) struct Link {
    pub to: u32,
    pub weight: f32,
}

/// Each link is listed at both of its ends.
pub(super) struct Graph {
    /// The links of node i are those from `starts[i]` up to `starts[i + 1]`.
    pub starts: Vec<u32>,
    pub links: Vec<Link>,
    /// A node's leak is the weight of its moves to squares that are held at 0.
    pub leaks: Vec<f64>,
}

impl Graph {
    pub fn node_count(&self) -> usize {
        self.leaks.len()
    }

    #[inline]
    pub fn links_of(&self, node: usize) -> &[Link] {
        &self.links[self.starts[node] as usize..self.starts[node + 1] as usize]
    }

    /// Merges the nodes into connected groups of about four. Returns each node's group, and the graph of the groups.
    pub fn coarsened(&self) -> (Vec<u32>, Self) {
        let (pairs, of_pairs) = self.paired();
        let (fours, of_fours) = of_pairs.paired();
        (pairs.into_iter().map(|pair| fours[pair as usize]).collect(), of_fours)
    }

    /// A node that finds no partner joins the pair to which it has its heaviest link, so the nodes at least halve.
    fn paired(&self) -> (Vec<u32>, Self) {
        let heavier = |first: Link, second: Link| if second.weight > first.weight { second } else { first };
        let mut groups = vec![NO_GROUP; self.node_count()];
        let mut count = 0;
        for node in 0..self.node_count() {
            if groups[node] != NO_GROUP {
                continue;
            }
            let links = self.links_of(node).iter().copied();
            let free = links.clone().filter(|link| groups[link.to as usize] == NO_GROUP).reduce(heavier);
            let chosen = links.reduce(heavier).map(|heaviest| {
                free.filter(|free| free.weight >= MIN_PAIRING_SHARE * heaviest.weight).unwrap_or(heaviest)
            });
            let partner = chosen.map_or(node, |link| link.to as usize);
            if groups[partner] == NO_GROUP {
                groups[partner] = count;
                count += 1;
            }
            groups[node] = groups[partner];
        }
        let merged = self.merged(&groups, count as usize);
        (groups, merged)
    }

    fn merged(&self, groups: &[u32], count: usize) -> Self {
        let mut nodes: Vec<usize> = (0..self.node_count()).collect();
        nodes.sort_by_key(|&node| groups[node]);
        let mut builder = GraphBuilder::new(count);
        for members in nodes.chunk_by(|&first, &second| groups[first] == groups[second]) {
            for link in members.iter().flat_map(|&node| self.links_of(node)) {
                builder.link(groups[link.to as usize], f64::from(link.weight) / STIFFNESS_OF_PAIRS);
            }
            builder.finish_node(members.iter().map(|&node| self.leaks[node]).sum());
        }
        builder.graph
    }
}

/// Builds a graph node by node. It adds up links to the same node, and drops those from a node to itself.
pub(super) struct GraphBuilder {
    pub graph: Graph,
    /// These are the weights so far from the present node to each other one.
    weights: Vec<f64>,
    neighbours: Vec<u32>,
}

impl GraphBuilder {
    pub fn new(node_count: usize) -> Self {
        let graph = Graph { starts: vec![0], links: Vec::new(), leaks: Vec::with_capacity(node_count) };
        Self { graph, weights: vec![0.0; node_count], neighbours: Vec::new() }
    }

    #[inline]
    pub fn link(&mut self, to: u32, weight: f64) {
        let total = &mut self.weights[to as usize];
        if *total == 0.0 && weight > 0.0 {
            self.neighbours.push(to);
        }
        *total += weight;
    }

    /// Lists the node's links in the order of their other ends.
    pub fn finish_node(&mut self, leak: f64) {
        self.neighbours.sort_unstable();
        for to in self.neighbours.drain(..) {
            let weight = std::mem::take(&mut self.weights[to as usize]) as f32;
            if to as usize != self.graph.node_count() {
                self.graph.links.push(Link { to, weight });
            }
        }
        self.graph.leaks.push(leak);
        self.graph.starts.push(self.graph.links.len() as u32);
    }
}
