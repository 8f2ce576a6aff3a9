//! GraphML. Each key declares its type, without which a reader takes the numbers for strings.

use std::io::{self, Write};

use super::writer::{Encoder, Writer};
use crate::scene::{Graph, GraphNode, Role};

pub(super) static WRITER: Writer = Writer::of_text("graphml", Encoder::Graph(write));

const HEADER: &str = r#"<?xml version="1.0" encoding="UTF-8"?>
<graphml xmlns="http://graphml.graphdrawing.org/xmlns">
<key id="name" for="graph" attr.name="name" attr.type="string"/>
<key id="x" for="node" attr.name="x" attr.type="int"/>
<key id="y" for="node" attr.name="y" attr.type="int"/>"#;

const CHAIN_HEADER: &str = r#"<key id="scc" for="node" attr.name="scc" attr.type="int"/>
<key id="probability" for="edge" attr.name="probability" attr.type="double"/>
<key id="weight" for="edge" attr.name="weight" attr.type="double"/>
<graph id="chain" edgedefault="directed">"#;

/// A count of paths is a string, since it may outgrow every type of number.
const LAYERS_HEADER: &str = r#"<key id="distance" for="node" attr.name="distance" attr.type="int"/>
<key id="paths" for="node" attr.name="paths" attr.type="string"/>
<graph id="layers" edgedefault="directed">"#;

fn write(graph: Graph<'_>, out: &mut dyn Write) -> io::Result<()> {
    let is_chain = graph.nodes.first().is_some_and(|node| matches!(node.role, Role::State { .. }));
    writeln!(out, "{HEADER}\n{}", if is_chain { CHAIN_HEADER } else { LAYERS_HEADER })?;
    writeln!(out, r#"<data key="name">{}</data>"#, html_escape::encode_text(&graph.name))?;
    for GraphNode { id, place: (x, y), role } in &graph.nodes {
        write!(out, r#"<node id="{id}"><data key="x">{x}</data><data key="y">{y}</data>"#)?;
        match role {
            Role::State { class } => write!(out, r#"<data key="scc">{class}</data>"#)?,
            Role::Reached { distance, paths } => {
                write!(out, r#"<data key="distance">{distance}</data><data key="paths">{paths}</data>"#)?;
            }
        }
        writeln!(out, "</node>")?;
    }
    for (from, to, probability) in graph.arcs {
        let [source, target] = [from, to].map(|node| &graph.nodes[node as usize].id);
        let Some(probability) = probability else {
            writeln!(out, r#"<edge source="{source}" target="{target}"/>"#)?;
            continue;
        };
        // Gephi takes an edge's weight only from a key of that name.
        let data =
            format_args!(r#"<data key="probability">{probability}</data><data key="weight">{probability}</data>"#);
        writeln!(out, r#"<edge source="{source}" target="{target}">{data}</edge>"#)?;
    }
    writeln!(out, "</graph>\n</graphml>")
}
