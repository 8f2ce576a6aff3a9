//! The checks that every page must pass: on its text, and on its key.

use std::collections::BTreeSet;

use crate::encode::colour_under;
use crate::figure::Theme;
use crate::scene::{Mark, Rect, Scene, Text};

pub(super) fn leaves<'a>(marks: &[Mark<'a>]) -> Vec<Mark<'a>> {
    let mut leaves = Vec::new();
    marks.iter().for_each(|mark| mark.for_each(&mut |leaf| leaves.push(leaf.clone())));
    leaves
}

/// Returns each mark that is no group, with the rectangle that it is clipped to.
fn clipped_leaves<'a>(marks: &[Mark<'a>], clip: Option<Rect>) -> Vec<(Mark<'a>, Option<Rect>)> {
    let of_mark = |mark: &Mark<'a>| match mark {
        Mark::Group(own_clip, marks) => clipped_leaves(marks, clip.or(*own_clip)),
        Mark::Moving(_, marks) => clipped_leaves(marks, clip),
        _ => vec![(mark.clone(), clip)],
    };
    marks.iter().flat_map(of_mark).collect()
}

fn is_inside(marks: &[Mark<'_>], page: Rect) -> bool {
    marks.iter().all(|mark| match mark {
        Mark::Group(None, marks) => is_inside(marks, page),
        Mark::Text(text) => page.union(text.bounds()) == page,
        _ => mark.bounds().is_none_or(|area| page.union(area) == page),
    })
}

pub(super) fn inspect_text(scene: &Scene<'_>, about: &str) {
    let page = Rect::new(0.0, 0.0, scene.width as f32, scene.height as f32);
    assert!(is_inside(&scene.marks, page), "a mark leaves the page: {about}");
    assert_eq!((scene.width % 2, scene.height % 2), (0, 0), "a side is odd: {about}");

    let mut texts: Vec<Text> = Vec::new();
    let mut background = Scene { marks: Vec::new(), ..scene.clone() };
    for (mark, clip) in clipped_leaves(&scene.marks, None) {
        match mark {
            Mark::Text(text) => texts.push(text),
            // Thin lines and a label's own rule do not count as the background of a text.
            Mark::Shape(ref shape) if shape.stroke.is_some_and(|line| line.width < 10.0) => {}
            Mark::SolidRect(area, _) if area.height().min(area.width()) < 3.0 => {}
            _ => background.marks.push(Mark::Group(clip, vec![mark])),
        }
    }
    for (index, text) in texts.iter().enumerate() {
        let string = &text.string;
        let has_words = string.split(|letter: char| !letter.is_alphabetic()).any(|word| word.len() > 1);
        assert!(text.size >= if has_words { 11.0 } else { 10.0 }, "{string:?} is {} px: {about}", text.size);
        let covered = texts[..index].iter().find(|other| other.bounds().overlaps(text.bounds()));
        assert!(covered.is_none(), "{string:?} overlaps {:?}: {about}", covered.map(|text| &text.string));
        if index % texts.len().div_ceil(20) == 0 {
            let contrast = text.colour.contrast(colour_under(&background, text.bounds().centre()));
            assert!(contrast >= 4.5, "{string:?} has a contrast of {contrast}: {about}");
        }
    }
}

/// A scene's first mark is its key, and the second its words.
pub(super) fn inspect_key(scene: &Scene<'_>, keys_squares: bool, has_gaps: bool, has_insets: bool, about: &str) {
    /// A bar of colours is thinner, or is made of thinner slices.
    const MIN_SWATCH_SIDE: f32 = 14.0;
    let (key, drawing) = (leaves(&scene.marks[..1]), leaves(&scene.marks[2..]));
    let (mut squares, mut drawn) = (BTreeSet::new(), BTreeSet::new());
    // An inset's board is smaller than the main one, and its own words explain it.
    let side = |mark: &Mark<'_>| mark.bounds().map_or(0.0, |bounds| bounds.width().max(bounds.height()));
    let largest = drawing.iter().filter(|mark| matches!(mark, Mark::Cells(_))).map(side).fold(0.0, f32::max);
    let mut main_squares = BTreeSet::new();
    for mark in &drawing {
        match mark {
            Mark::Cells(cells) => {
                let mut row = vec![0; cells.columns as usize];
                for number in 0..cells.rows as usize {
                    (cells.fill_row)(number, &mut row);
                    let colours = row.iter().map(|&index| cells.colours[usize::from(index)].rgb);
                    main_squares.extend(colours.clone().filter(|_| !has_insets || side(mark) == largest));
                    squares.extend(colours);
                }
            }
            Mark::Shape(shape) => _ = drawn.insert(shape.colour.rgb),
            Mark::SolidRect(_, colour) => _ = drawn.insert(colour.rgb),
            _ => {}
        }
    }
    // A colour bar, or a list that ends in "and …", shows only some of the colours.
    let (mut listed, mut is_partial_key) = (BTreeSet::from([scene.background.rgb]), false);
    for mark in &key {
        match mark {
            Mark::SolidRect(area, colour) if area.width().min(area.height()) >= MIN_SWATCH_SIDE => {
                assert!(!keys_squares || squares.contains(&colour.rgb), "the key has an unused {colour:?}: {about}");
                listed.insert(colour.rgb);
            }
            Mark::SolidRect(area, colour) => {
                is_partial_key |= area.width().min(area.height()) == 1.0
                    && area.width().max(area.height()) >= 13.0
                    && squares.contains(&colour.rgb);
                listed.insert(colour.rgb);
            }
            Mark::Shape(shape) => {
                let colour = shape.colour.rgb;
                let appears = drawn.contains(&colour) || squares.contains(&colour) || colour == scene.background.rgb;
                assert!(appears, "the key has a symbol in an unused {colour:?}: {about}");
            }
            Mark::Text(text) => is_partial_key |= text.string.starts_with("and "),
            _ => {}
        }
    }
    // Among tiny squares a shape's outline is made of squares, and it needs no key.
    listed.extend([Theme::light(), Theme::dark()].map(|theme| theme.blocked.rgb).into_iter().filter(|_| has_gaps));
    // Nor does the chequer under a path.
    let chequer = |theme: Theme| [[theme.dark_square, theme.light_square], theme.deepened_chequer()].concat();
    listed.extend([Theme::light(), Theme::dark()].into_iter().flat_map(chequer).map(|colour| colour.rgb));
    if keys_squares && !is_partial_key {
        assert!(main_squares.is_subset(&listed), "the key lacks {:?}: {about}", main_squares.difference(&listed));
    }
}
