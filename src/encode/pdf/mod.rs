//! PDF: one page of the figure's true size, with no date and no id, so that its bytes never vary.

mod clusters;
mod file;
mod fonts;
mod painter;
mod read_back;
mod text;

use std::io::{self, Write};

use pdf_writer::{Finish, Name, Pdf, Rect, Ref, Str, TextStr};

use self::file::{CREATOR, Objects, POINTS_IN_A_PIXEL, POINTS_IN_AN_INCH, resource_name};
use self::fonts::Fonts;
use self::painter::Painter;
use super::writer::{Content, Context, Encoder, PictureBudget, RECIPE_KEY, Writer};
use crate::limits;
use crate::limits::cost::Cost;
use crate::scene::{PictureSize, Scene};

pub(super) static WRITER: Writer = Writer {
    extension: "pdf",
    encoder: Encoder::Still(write, PictureBudget { longest_side: limits::PDF_SIDE, cost }),
    animated: None,
    content: Content::Binary(read_back::same),
    read_metadata: Some(read_back::metadata),
};

/// The page's operators are held whole, and so is a large grid's image.
fn cost(size: &PictureSize) -> Cost {
    Cost::new(size.squares, 0.0, size.squares * 2.5 + size.marks * 300.0)
}

fn write(scene: &Scene<'_>, context: &Context<'_>, out: &mut dyn Write) -> io::Result<()> {
    let mut objects = Objects { pdf: Pdf::new(), next_id: Ref::new(1) };
    // Version 1.5 is the latest that pdflatex includes without a warning.
    objects.pdf.set_version(1, 5);
    let [info, catalog, pages, page] = [(); 4].map(|()| objects.reserve());
    let mut about = objects.pdf.document_info(info);
    about.creator(TextStr(CREATOR));
    about.pair(Name(b"Subject"), Str(&utf16(&scene.description)));
    if let Some(recipe) = context.recipe {
        about.pair(Name(RECIPE_KEY.as_bytes()), Str(&utf16(recipe)));
    }
    about.finish();
    objects.pdf.catalog(catalog).pages(pages);
    objects.pdf.pages(pages).kids([page]).count(1);

    // The size that was asked for is kept exactly, if the scene's size is only that rounded to whole pixels.
    let points = |pixels: u32, asked: Option<f32>| match asked {
        Some(asked) if (asked - pixels as f32).abs() <= 0.5 => asked * POINTS_IN_A_PIXEL,
        _ => pixels as f32 * POINTS_IN_AN_INCH / scene.density,
    };
    let width = points(scene.width, context.asked_size[0]);
    let height = points(scene.height, context.asked_size[1]);
    let fonts = Fonts::embed(&scene.marks, &mut objects);
    let mut painter = Painter::new(&fonts, &mut objects);
    painter.page(scene, width, height);
    let Painter { content, blank_font, opacities, images, .. } = painter;
    let contents = objects.stream(&content.finish(), |_| {});
    let blank_font = blank_font.embed(&mut objects);

    let mut page = objects.pdf.page(page);
    page.parent(pages).media_box(Rect::new(0.0, 0.0, width, height)).contents(contents);
    let mut resources = page.resources();
    list_resources(resources.fonts(), fonts.objects().chain(blank_font));
    list_resources(resources.ext_g_states(), opacities.into_values());
    list_resources(resources.x_objects(), images);
    resources.finish();
    page.finish();
    out.write_all(&objects.pdf.finish())
}

fn list_resources(mut names: pdf_writer::Dict<'_>, objects: impl IntoIterator<Item = Ref>) {
    for id in objects {
        names.pair(Name(resource_name(id).as_bytes()), id);
    }
}

/// Encodes text as UTF-16. Such a string is written in hexadecimal, so an author's words cannot be taken for the file's
/// own keys.
fn utf16(text: &str) -> Vec<u8> {
    let units: Vec<[u8; 2]> = format!("\u{feff}{text}").encode_utf16().map(u16::to_be_bytes).collect();
    units.into_flattened()
}
