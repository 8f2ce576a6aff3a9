//! GraphML. Each key declares its type, without which a reader takes the numbers for strings.

use std::io::{self, Write};

use super::writer::{Encoder, Writer};
use crate::scene::{Graph, GraphNode};

pub(super) static WRITER: Writer = Writer::of_text("graphml", Encoder::Graph(write));

const HEADER: &str = r#"<?xml version="1.0" encoding="UTF-8"?>
<graphml xmlns="http://graphml.graphdrawing.org/xmlns">
<key id="name" for="graph" attr.name="name" attr.type="string"/>
<key id="x" for="node" attr.name="x" attr.type="int"/>
<key id="y" for="node" attr.name="y" attr.type="int"/>
<key id="scc" for="node" attr.name="scc" attr.type="int"/>
<key id="probability" for="edge" attr.name="probability" attr.type="double"/>
<key id="weight" for="edge" attr.name="weight" attr.type="double"/>
<graph id="chain" edgedefault="directed">"#;

fn write(graph: Graph<'_>, out: &mut dyn Write) -> io::Result<()> {
    writeln!(out, "{HEADER}")?;
    writeln!(out, r#"<data key="name">{}</data>"#, html_escape::encode_text(&graph.name))?;
    for GraphNode { id, place: (x, y), class } in &graph.nodes {
        let data = format_args!(r#"<data key="x">{x}</data><data key="y">{y}</data><data key="scc">{class}</data>"#);
        writeln!(out, r#"<node id="{id}">{data}</node>"#)?;
    }
    for (from, to, probability) in graph.arcs {
        let [source, target] = [from, to].map(|node| &graph.nodes[node as usize].id);
        // Gephi takes an edge's weight only from a key of that name.
        let data =
            format_args!(r#"<data key="probability">{probability}</data><data key="weight">{probability}</data>"#);
        writeln!(out, r#"<edge source="{source}" target="{target}">{data}</edge>"#)?;
    }
    writeln!(out, "</graph>\n</graphml>")
}
