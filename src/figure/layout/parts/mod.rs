//! A page of unlike figures, each of which is a part with a caption and a key of its own.
//!
//! A `part` says what room it wants, a `row` shares its width among some parts, and `arrange` chooses the rows. Within
//! its room, a part is set and drawn as any figure is.

mod arrange;
mod part;
mod row;

use self::arrange::{Arrangement, Arranger, SetPage};
use self::part::Part;
use super::content::{Content, authors_headings};
use super::page::{Page, blank_scene};
use super::spec::{Draw, FigureSpec};
use super::vocabulary::Vocabulary;
use crate::error::{Result, quoted};
use crate::figure::phrases::sentence;
use crate::figure::style::{ResolvedLook, Style};
use crate::scene::{Mark, Scene};

/// A part's spec, with its words as the page shows them.
struct Figure<'a> {
    content: Content<'a>,
    draw: Draw<'a>,
    fallback: Option<Box<FigureSpec<'a>>>,
    warnings: Vec<String>,
}

impl<'a> Figure<'a> {
    /// A second plot only supports the first, as an inset does, so a part has none.
    fn new(spec: FigureSpec<'a>) -> Self {
        let FigureSpec { look, panels, headings_and_key, draw, fallback, warnings, .. } = spec;
        match fallback {
            Some(plainer) if panels.iter().filter(|panel| panel.is_plot()).count() > 1 => Self::new(*plainer),
            _ => Self { content: Content::new(look, panels, Vec::new(), headings_and_key), draw, fallback, warnings },
        }
    }
}

/// Lays the figures out on one page. `picture` is given each part's index and page, and makes its still.
pub(crate) fn compose<'a>(
    look: &'a ResolvedLook,
    specs: Vec<FigureSpec<'a>>,
    picture: impl Fn(usize, Page<'a>) -> Result<Scene<'a>>,
) -> Result<Scene<'a>> {
    let mut figures: Vec<Figure<'a>> = specs.into_iter().map(Figure::new).collect();
    let (style, arrangement) = arrange(look, &mut figures)?;
    let headings = authors_headings(look);
    let vocabularies: Vec<_> = figures.iter().map(|figure| Vocabulary::new(figure.content.style.look)).collect();
    let arranger = Arranger::new(style, &headings, figures.iter().map(|figure| Part::new(&figure.content)).collect());
    let SetPage { words, parts, size } = arranger.compose(&arrangement, &vocabularies);

    let mut scene = blank_scene(look, size);
    let (mut keys, mut words) = (Vec::new(), words.marks);
    let mut descriptions = Vec::new();
    let mut unmatched = Vec::from_iter(&look.renames);
    let count = figures.len();
    for (index, ((figure, (composition, plan)), vocabulary)) in
        figures.into_iter().zip(parts).zip(vocabularies).enumerate()
    {
        let (mut page, vocabulary) = Page::draw(&figure.content, figure.draw, (composition, size), &plan, vocabulary);
        page.warn(figure.warnings.into_iter().chain(vocabulary.warnings_except(&look.renames)));
        unmatched.retain(|rename| vocabulary.unmatched().any(|own| own.old == rename.old));
        let Scene { mut marks, description, warnings, .. } = picture(index, page)?;
        scene.marks.extend(marks.drain(2..));
        words.extend(marks.pop());
        keys.extend(marks.pop());
        scene.warnings.extend(warnings);
        descriptions.push(if count > 1 {
            format!("Part {} of {count}: {description}", index + 1)
        } else {
            description
        });
    }
    scene.marks.splice(0..0, [Mark::Group(None, keys), Mark::Group(None, words)]);
    scene.warnings.extend(unmatched.iter().map(|it| format!("no part has a label {} to rename", quoted(&it.old))));
    Ok(Scene { description: describe(look, descriptions), ..scene })
}

/// Arranges the figures, and replaces by a plainer one each that then has no room for its labels.
fn arrange<'a>(look: &'a ResolvedLook, figures: &mut [Figure<'a>]) -> Result<(Style<'a>, Arrangement)> {
    let headings = authors_headings(look);
    loop {
        // If a huge board enlarges its text, it enlarges that of the whole page.
        let unit = figures.iter().map(|figure| figure.content.style.unit).fold(0.0, f32::max);
        for figure in figures.iter_mut() {
            figure.content.style.unit = unit;
        }
        let style = Style { unit, ..Style::new(look) };
        let arranger = Arranger::new(style, &headings, figures.iter().map(|it| Part::new(&it.content)).collect());
        let arrangement = arranger.choose();
        let have_room: Vec<bool> = match &arrangement {
            Ok(Arrangement { rows, .. }) => arranger
                .parts
                .iter()
                .zip(rows.iter().flatten())
                .map(|(part, slot)| part.has_room_for_labels(slot))
                .collect(),
            Err(_) => vec![false; figures.len()],
        };
        let mut is_settled = true;
        for (figure, _) in figures.iter_mut().zip(have_room).filter(|(_, has_room)| !has_room) {
            if let Some(plainer) = figure.fallback.take() {
                *figure = Figure::new(*plainer);
                is_settled = false;
            }
        }
        if is_settled {
            return Ok((style, arrangement?));
        }
    }
}

fn describe(look: &ResolvedLook, parts: Vec<String>) -> String {
    if let Some(alt) = &look.alt {
        return alt.to_string();
    }
    let headings = look.title.iter().chain(&look.subtitle).map(ToString::to_string);
    let texts = headings.chain(parts).chain(look.notes.iter().map(ToString::to_string));
    texts.filter(|text| !text.is_empty()).map(|text| sentence(&text)).collect::<Vec<_>>().join(" ")
}
