//! SVG that needs no font. Ids and classes begin with a hash of the figure, so that several can be inlined in one page.

mod animated;
mod elements;
mod header;
mod keyframes;
mod matching;
mod numbers;
mod patches;
mod read_back;
mod timeline;

use std::io::{self, Write};

use self::elements::Elements;
use super::writer::{Content, Context, Encoder, PictureBudget, Writer};
use crate::limits;
use crate::limits::cost::Cost;
use crate::scene::{PictureSize, Scene};

pub(super) static WRITER: Writer = Writer {
    extension: "svg",
    encoder: Encoder::Still(write, PictureBudget { longest_side: limits::SIDE, cost }),
    animated: Some(animated::ENCODER),
    content: Content::Text,
    read_metadata: Some(read_back::metadata),
};

/// A grid is held as the text of its runs of one colour. A grid of over 100,000 squares is a PNG instead, so the count
/// of squares is capped, at what 100 grids of that size have.
fn cost(size: &PictureSize) -> Cost {
    Cost::new(size.squares, 0.0, size.squares.min(1e7) * 20.0)
}

fn write(scene: &Scene<'_>, context: &Context<'_>, out: &mut dyn Write) -> io::Result<()> {
    header::write(scene, context, out)?;
    let mut elements = Elements::new(out, header::identity(scene, context), &scene.marks);
    elements.marks(&scene.marks)?;
    writeln!(elements.out, "</svg>")
}
