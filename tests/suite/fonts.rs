//! Colour fonts, variable fonts and fonts that may not be embedded. Each is made by changing the tables of ours.

use std::collections::BTreeMap;

use image::RgbaImage;
use leapers::Format;
use skrifa::raw::TableProvider;
use skrifa::raw::tables::glyf::Glyph;
use skrifa::{FontRef, MetadataProvider};

use crate::support::{Folder, assert_looks_alike, bytes, has, picture};

const REGULAR: &[u8] = include_bytes!("../../fonts/SourceSans3-Regular.ttf");

type Tables = BTreeMap<[u8; 4], Vec<u8>>;

fn big_endian(numbers: &[u16]) -> Vec<u8> {
    numbers.iter().flat_map(|number| number.to_be_bytes()).collect()
}

/// Makes a folder that holds our regular font, after `change`, as `own.ttf`.
fn with_font(change: impl FnOnce(&mut Tables)) -> Folder {
    let font = FontRef::new(REGULAR).unwrap();
    let tags = font.table_directory.table_records().iter().map(|record| record.tag());
    let mut tables: Tables =
        tags.map(|tag| (tag.to_be_bytes(), font.table_data(tag).unwrap().as_bytes().to_vec())).collect();
    change(&mut tables);
    let mut directory = big_endian(&[1, 0, tables.len() as u16, 0, 0, 0]);
    let mut data = Vec::new();
    for (tag, table) in &tables {
        let offset = 12 + 16 * tables.len() + data.len();
        directory.extend([*tag, [0; 4], (offset as u32).to_be_bytes(), (table.len() as u32).to_be_bytes()].concat());
        data.extend(table);
        data.resize(data.len().next_multiple_of(4), 0);
    }
    Folder::with("own.ttf", [directory, data].concat())
}

/// Makes a font whose letters all have empty outlines, like a font that paints its letters in layers of colour.
fn with_colour_font() -> Folder {
    with_font(|tables| tables.get_mut(b"loca").unwrap().fill(0))
}

fn with_rights(fs_type: u16) -> Folder {
    with_font(|tables| tables.get_mut(b"OS/2").unwrap()[8..10].copy_from_slice(&fs_type.to_be_bytes()))
}

/// Makes a font whose weights run from 100, the default, to 900, and whose `I` grows by a thousandth of an em for each
/// unit of weight. Also returns the width of that `I` at weight 100.
fn with_variable_font() -> (Folder, f32) {
    let font = FontRef::new(REGULAR).unwrap();
    let letter = font.charmap().map('I').unwrap();
    let glyph = font.loca(None).unwrap().get_glyf(letter, &font.glyf().unwrap()).unwrap();
    let Some(Glyph::Simple(glyph)) = glyph else { panic!("the letter is a composite") };
    // Four more points give the margins, and the second of them the advance.
    let shifts = glyph.points().map(|point| if point.x == glyph.x_max() { 800 } else { 0 });
    let shifts: Vec<u16> = shifts.chain([0, 800, 0, 0]).collect();
    let last = shifts.len() as u8 - 1;
    // All points move: by words along x, and by nothing along y.
    let deltas = [vec![0, 0x40 | last], big_endian(&shifts), vec![0x80 | last]].concat();
    let mut variation = [big_endian(&[1, 10, deltas.len() as u16, 0xa000, 0x4000]), deltas].concat();
    variation.resize(variation.len().next_multiple_of(2), 0);

    let glyphs = font.maxp().unwrap().num_glyphs();
    let half_offset = |glyph: u16| if u32::from(glyph) > letter.to_u32() { variation.len() as u16 / 2 } else { 0 };
    let offsets = big_endian(&(0..=glyphs).map(half_offset).collect::<Vec<_>>());
    let header = big_endian(&[1, 0, 1, 0, 0, 20, glyphs, 0, 0, 20 + offsets.len() as u16]);
    let axes =
        [big_endian(&[1, 0, 16, 2, 1, 20, 0, 8]), b"wght".to_vec(), big_endian(&[100, 0, 100, 0, 900, 0, 0, 256])];
    let folder = with_font(|tables| {
        tables.insert(*b"fvar", axes.concat());
        tables.insert(*b"gvar", [header, offsets, variation].concat());
    });
    (folder, f32::from(glyph.x_max() - glyph.x_min()))
}

/// Measures the topmost letter, if it is a plain bar, in pixels.
fn stem(picture: &RgbaImage) -> f32 {
    let mut widths = picture.rows().map(|row| row.filter(|pixel| pixel[0] < 170).count()).skip_while(|&dark| dark == 0);
    widths.nth(3).unwrap() as f32
}

/// Draws an `I` in bold and in regular, and compares it with the weights 700 and 400.
fn assert_weights(draw: impl Fn(&Folder, &str) -> RgbaImage) {
    let (folder, thinnest) = with_variable_font();
    for (words, size, weight) in [("--title I", 88.0, 700.0), ("--title '' --subtitle I", 56.0, 400.0)] {
        let found = stem(&draw(&folder, &format!("leaps {words} --font own.ttf --font-size 56")));
        let expected = (thinnest + weight - 100.0) * size / 1000.0;
        assert!((found - expected).abs() <= 1.5, "{words}: {found} is not {expected}");
    }
}

fn shown(folder: &Folder, options: &str) -> RgbaImage {
    folder.ask(&format!("pdftoppm -png -singlefile {options} a.pdf shown"));
    picture(&folder.read("shown.png"))
}

#[test]
fn letters_with_empty_outlines_come_from_our_font() {
    let folder = with_colour_font();
    folder.ok("reach --font own.ttf -o a.png");
    assert!(picture(&folder.read("a.png")) == picture(&bytes("reach", Format::Png)));
}

#[test]
fn a_letter_whose_only_outline_is_empty_gets_a_warning_and_a_box() {
    let folder = with_font(|tables| {
        tables.get_mut(b"loca").unwrap().fill(0);
        // The character map's one group gives glyph 1 to U+1F434.
        let map = [0, 1, 3, 10, 0, 12, 12, 0, 0, 28, 0, 0, 0, 1, 1, 0xf434, 1, 0xf434, 0, 1];
        tables.insert(*b"cmap", big_endian(&map));
    });
    let ran = folder.ok("reach --title 🐴 --font own.ttf -o a.png");
    assert!(ran.err.contains("the font has no `🐴`"), "{}", ran.err);
    assert!(picture(&folder.read("a.png")) == picture(&bytes("reach --title 马", Format::Png)));
}

#[test]
fn a_variable_font_is_drawn_in_regular_and_bold() {
    assert_weights(|folder, line| {
        folder.ok(&format!("{line} -o a.png"));
        picture(&folder.read("a.png"))
    });
}

#[test]
fn a_variable_font_is_embedded_in_regular_and_bold() {
    if !has("pdftoppm") {
        return;
    }
    assert_weights(|folder, line| {
        folder.ok(&format!("{line} -o a.pdf"));
        assert!(!folder.ask("pdffonts a.pdf").contains("DejaVu"), "the letters are shapes");
        shown(folder, "-r 96")
    });
}

#[test]
fn a_font_is_embedded_only_if_its_licence_allows() {
    if !has("pdffonts") {
        return;
    }
    for (fs_type, is_allowed) in
        [(0, true), (2, false), (4, true), (6, true), (8, true), (0x104, false), (0x208, false)]
    {
        let folder = with_rights(fs_type);
        folder.ok("reach --font own.ttf -o a.pdf");
        assert_eq!(folder.ask("pdffonts a.pdf").contains("SourceSans3"), is_allowed, "{fs_type:#x}");
    }
}

#[test]
fn a_font_that_may_not_be_embedded_is_still_shown() {
    if !has("pdftoppm") {
        return;
    }
    let folder = with_rights(2);
    folder.ok("reach --font own.ttf -o a.pdf -o a.png");
    let ours = picture(&folder.read("a.png"));
    let theirs = image::imageops::thumbnail(&shown(&folder, "-r 288"), ours.width(), ours.height());
    assert_looks_alike(&ours, &theirs, 0, 25, "the letters");
}

#[test]
fn words_in_a_font_that_may_not_be_embedded_can_still_be_copied() {
    if !has("pdftotext") {
        return;
    }
    let folder = with_rights(2);
    folder.ok("reach --font own.ttf --title 'Vingt-six cases, déjà' -o a.pdf");
    assert_eq!(folder.ask("pdftotext a.pdf -").lines().next(), Some("Vingt-six cases, déjà"));
}
