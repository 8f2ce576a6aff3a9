//! Everything that an encoder is given: pictures, animations, networks and tables. It knows no chess.

mod animation;
mod bidi;
mod breaks;
mod colour;
mod face;
mod geometry;
mod graph;
mod lookup;
mod mark;
mod network;
mod outline;
mod output;
mod picture_size;
mod reveal;
mod shape;
mod table;
mod text;
mod typeface;

pub(crate) use animation::{Animation, Pose, Timing};
pub(crate) use bidi::{Direction, has_right_to_left};
pub(crate) use breaks::unbreakable_parts;
pub(crate) use colour::Colour;
pub(crate) use face::{Face, Glyph};
pub use geometry::Origin;
pub(crate) use geometry::{Point, Rect};
pub(crate) use graph::{Graph, GraphNode, Role};
pub(crate) use lookup::EACH;
pub(crate) use mark::{Cells, Mark, Scene};
pub(crate) use network::{Heading, KeyLine, Link, LinkStyle, Network, Node, NodeStyle, Placing};
pub(crate) use outline::Outline;
pub(crate) use output::{Artefact, Document, Output, Outputs};
pub(crate) use picture_size::PictureSize;
#[cfg(test)]
pub(crate) use reveal::scattered_reveal;
pub(crate) use reveal::{Reveal, RevealedGrid};
pub(crate) use shape::{Shape, Stroke};
pub(crate) use table::{NumberRows, Section, Sheet, Table};
pub(crate) use text::{Align, Font, Text};
pub(crate) use typeface::Typeface;
