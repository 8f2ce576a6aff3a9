//! Animated SVG: the last frame as plain markup, with the marks of earlier frames hidden among it, and a style sheet.
//!
//! It needs no script, so it plays inside `<img>`. A reader who asks for less motion, and a viewer that knows no
//! style sheets, get the last frame.

use std::io::{self, Write};

use super::elements::Elements;
use super::header;
use super::keyframes::StyleSheet;
use super::numbers::Short;
use super::patches::Patch;
use super::timeline::{self, Track};
use crate::encode::drawing_cost;
use crate::encode::writer::{Context, Encoder, PictureBudget};
use crate::limits;
use crate::limits::cost::Cost;
use crate::scene::{Animation, Cells, Mark, PictureSize};

pub(super) const ENCODER: Encoder = Encoder::Animation(write, PictureBudget { longest_side: limits::SIDE, cost });

/// Every frame is compared with the one before, and the marks that it adds are held to the end.
fn cost(size: &PictureSize) -> Cost {
    const BYTES_PER_TRACK: f64 = 500.0;
    const MAX_NEW_MARKS: f64 = 1_000.0;
    /// Where changes are scattered, each square is written out as a run of its own.
    const OPERATIONS_PER_RUN: f64 = 40.0;
    let new_marks = size.marks.min(MAX_NEW_MARKS).max(size.panels as f64);
    let operations = (size.drawn_frames() + OPERATIONS_PER_RUN) * size.squares + drawing_cost::of_moving_marks(size);
    // A reveal holds the marks of three frames, and a patch with its keyframes for each of the others.
    let tracks = if size.is_revealed { 3.0 * size.marks + 3.0 * size.frames } else { size.frames * new_marks };
    Cost::new(operations, 0.0, tracks * BYTES_PER_TRACK + size.squares * 20.0)
}

fn write(animation: &Animation<'_>, context: &Context<'_>, out: &mut dyn Write) -> io::Result<()> {
    let backdrop = &animation.backdrop;
    let tracks = timeline::tracks(animation, context.timing.tween > 1, context.progress);
    header::write(backdrop, context, out)?;
    let mut identity = header::identity(backdrop, context);
    identity.extend(format!("{:?}", context.timing).bytes());
    let mut elements =
        Elements::new(out, identity, backdrop.marks.iter().chain(tracks.iter().map(|track| &track.leaf.mark)));
    let mut sheet = StyleSheet::new(&elements.prefix, context.timing, animation.frames);
    let attributes: Vec<String> = tracks.iter().map(|track| sheet.attributes_of(track)).collect();
    let patches = tracks.iter().flat_map(patches_of);
    let patch_attributes: Vec<String> = patches.map(|patch| sheet.attributes_while_shown(&patch.frames)).collect();
    // The sheet comes first, so that a page that is still loading never flashes the last frame.
    sheet.write(&mut elements.out)?;
    elements.marks(&backdrop.marks)?;

    let mut patch_attributes = patch_attributes.iter();
    let tracks: Vec<(&Track<'_>, &String)> = tracks.iter().zip(&attributes).collect();
    for clipped in tracks.chunk_by(|(track, _), (next, _)| track.leaf.clip == next.leaf.clip) {
        let clip = clipped[0].0.leaf.clip;
        if let Some(clip) = clip {
            elements.open_clip(clip)?;
        }
        // Marks with the same attributes share a `<g>`. A grid with patches ends one, so that they come right after it.
        for alike in clipped.chunk_by(|(track, attributes), (_, next)| attributes == next && track.patches.is_none()) {
            let marks: Vec<Mark<'_>> = alike.iter().map(|(track, _)| without_animated_properties(track)).collect();
            let (last, attributes) = alike[alike.len() - 1];
            if !attributes.is_empty() {
                write!(elements.out, "<g{attributes}>")?;
            }
            elements.marks(&marks)?;
            if let (Mark::Cells(cells), patches @ [_, ..]) = (&last.leaf.mark, patches_of(last)) {
                write_patches(cells, patches.iter().zip(&mut patch_attributes), &mut elements.out)?;
            }
            if !attributes.is_empty() {
                write!(elements.out, "</g>")?;
            }
        }
        if clip.is_some() {
            writeln!(elements.out, "</g>")?;
        }
    }
    writeln!(elements.out, "</svg>")
}

fn patches_of<'t>(track: &'t Track<'_>) -> &'t [Patch] {
    track.patches.as_ref().map_or(&[], |patches| &patches.list)
}

/// Returns the track's mark without what its `<g>` sets: a fading shape's opacity, or a moving body's position.
fn without_animated_properties<'a>(track: &Track<'a>) -> Mark<'a> {
    let mut mark = track.leaf.mark.clone();
    let fades = !track.alphas.is_empty();
    if fades && let Mark::Shape(shape) = &mut mark {
        shape.colour.alpha = u8::MAX;
    }
    match track.drawn_pose() {
        Some(pose) => mark.placed(pose.at * -1.0, 1.0),
        None => mark,
    }
}

fn write_patches<'p>(
    cells: &Cells<'_>,
    patches: impl Iterator<Item = (&'p Patch, &'p String)>,
    out: &mut impl Write,
) -> io::Result<()> {
    let (x, y) = (cells.corner.x, Short(cells.corner.y + cells.side as f32 / 2.0));
    let style = r#"fill="none" stroke-linecap="butt" shape-rendering="crispEdges""#;
    writeln!(out, r#"<g transform="translate({x} {y}) scale({})" {style}>"#, cells.side)?;
    for (patch, attributes) in patches {
        write!(out, "<g{attributes}>")?;
        for (colour, lines) in &patch.lines {
            write!(out, r#"<path stroke="{colour}" d="{}"/>"#, lines.path)?;
        }
        writeln!(out, "</g>")?;
    }
    writeln!(out, "</g>")
}
