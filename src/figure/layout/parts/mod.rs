//! A page of unlike figures, each of which is a part with a caption and a key of its own.
//!
//! A `part` says what room it wants, a `row` shares its width among some parts, and `arrange` chooses the rows. Within
//! its room, a part is set and drawn as any figure is.

mod arrange;
mod part;
mod row;

use self::arrange::{PartsArrangement, PartsArranger};
use self::part::Part;
use super::content::{Content, authors_headings};
use super::headings::Headings;
use super::page::{Page, blank_scene};
use super::spec::{Draw, FigureSpec};
use super::vocabulary::Vocabulary;
use crate::error::{Result, quoted};
use crate::figure::phrases::sentence;
use crate::figure::style::{ResolvedLook, Size, Style};
use crate::scene::{Mark, Scene};

/// In a narrower column, the notes under a lone panel would outweigh it.
const MIN_WIDTH_FOR_NOTES: Size = Size(240.0);

/// What the layout asks of each figure that it composes.
pub(crate) trait PartFigure<'a> {
    /// A part that is short of room is asked again, for a spec with neither notes nor the marks that they explain.
    fn spec(&self, has_notes: bool) -> Result<FigureSpec<'a>>;

    fn still(&self, page: Page<'a>) -> Result<Scene<'a>>;
}

/// A part's spec, with its words as the page shows them.
struct Figure<'a> {
    content: Content<'a>,
    draw: Draw<'a>,
    fallback: Option<Box<FigureSpec<'a>>>,
    warnings: Vec<String>,
}

impl<'a> Figure<'a> {
    /// A part has no insets but the author's close-ups.
    fn new(spec: FigureSpec<'a>) -> Self {
        let FigureSpec { look, panels, headings_and_key, draw, fallback, warnings, .. } = spec;
        Self { content: Content::new(look, panels, Vec::new(), headings_and_key), draw, fallback, warnings }
    }

    /// Several panels keep their notes, since those include the remarks that tell the panels apart. So does
    /// a panel with a counter, which tells one frame from another.
    fn can_drop_notes(&self) -> bool {
        matches!(&self.content.panels[..], [panel] if !panel.is_plot() && panel.counter.is_none())
            && self.content.style.look.shows_our_notes()
    }
}

/// Lays the parts out on one page, and draws it.
pub(crate) fn compose<'a>(look: &'a ResolvedLook, parts: &[impl PartFigure<'a>]) -> Result<Scene<'a>> {
    let headings = authors_headings(look);
    let (figures, arrangement) = arrange(look, &headings, parts)?;
    let vocabularies: Vec<_> = figures.iter().map(|figure| Vocabulary::new(figure.content.style.look)).collect();
    let set = arranger(look, &headings, &figures).compose(&arrangement, &vocabularies);

    let mut scene = blank_scene(look, set.size);
    let (mut keys, mut words) = (Vec::new(), set.words.marks);
    let mut descriptions = Vec::new();
    let mut unmatched = Vec::from_iter(&look.renames);
    let placed = figures.into_iter().zip(set.parts).zip(vocabularies);
    for (part, ((figure, (composition, plan)), vocabulary)) in parts.iter().zip(placed) {
        let (mut page, vocabulary) =
            Page::draw(&figure.content, figure.draw, (composition, set.size), &plan, vocabulary);
        page.warn(figure.warnings.into_iter().chain(vocabulary.warnings_except(&look.renames)));
        unmatched.retain(|rename| vocabulary.unmatched().any(|own| own.old == rename.old));
        // The first two marks of any page are its keys and its words, so the parts' are gathered into the page's.
        let Scene { mut marks, description, warnings, .. } = part.still(page)?;
        scene.marks.extend(marks.drain(2..));
        words.extend(marks.pop());
        keys.extend(marks.pop());
        scene.warnings.extend(warnings);
        descriptions.push(description);
    }
    scene.marks.splice(0..0, [Mark::Group(None, keys), Mark::Group(None, words)]);
    scene.warnings.extend(unmatched.iter().map(|it| format!("no part has a label {} to rename", quoted(&it.old))));
    Ok(Scene { title: headings.title, description: describe(look, descriptions), ..scene })
}

fn arranger<'c, 'a>(
    look: &'a ResolvedLook,
    headings: &'c Headings,
    figures: &'c [Figure<'a>],
) -> PartsArranger<'c, 'a> {
    let style = Style { unit: largest_unit(figures), ..Style::new(look) };
    PartsArranger::new(style, headings, figures.iter().map(|figure| Part::new(&figure.content)).collect())
}

/// If a huge board enlarges its text, it enlarges that of the whole page.
fn largest_unit(figures: &[Figure<'_>]) -> f32 {
    figures.iter().map(|figure| figure.content.style.unit).fold(0.0, f32::max)
}

/// Arranges the parts again and again, until none that is short of room has a plainer form.
fn arrange<'a>(
    look: &'a ResolvedLook,
    headings: &Headings,
    parts: &[impl PartFigure<'a>],
) -> Result<(Vec<Figure<'a>>, PartsArrangement)> {
    let mut figures: Vec<Figure<'a>> =
        parts.iter().map(|part| part.spec(true).map(Figure::new)).collect::<Result<_>>()?;
    loop {
        let unit = largest_unit(&figures);
        for figure in &mut figures {
            figure.content.style.unit = unit;
        }
        let arranger = arranger(look, headings, &figures);
        let arrangement = arranger.choose();
        let mut slots = arrangement.iter().flat_map(|arrangement| arrangement.rows.iter().flatten());
        let room_for_notes_and_labels = |part: &Part<'_, '_>| {
            let Some(slot) = slots.next() else { return (false, false) };
            let min_width = part.content.style.length(MIN_WIDTH_FOR_NOTES);
            (slot.is_key_beside || slot.grid.width >= min_width, part.has_room_for_labels(slot))
        };
        let rooms: Vec<(bool, bool)> = arranger.parts.iter().map(room_for_notes_and_labels).collect();
        let mut is_settled = true;
        for ((figure, part), (holds_notes, holds_labels)) in figures.iter_mut().zip(parts).zip(rooms) {
            let plainer = if !holds_notes && figure.can_drop_notes() {
                Some(part.spec(false)?)
            } else {
                figure.fallback.take_if(|_| !holds_labels).map(|fallback| *fallback)
            };
            if let Some(plainer) = plainer {
                *figure = Figure::new(plainer);
                is_settled = false;
            }
        }
        if is_settled {
            return Ok((figures, arrangement?));
        }
    }
}

fn describe(look: &ResolvedLook, parts: Vec<String>) -> String {
    if let Some(alt) = &look.alt {
        return alt.to_string();
    }
    let count = parts.len();
    let numbered = |(index, text): (usize, String)| {
        if count > 1 { format!("Part {} of {count}: {text}", index + 1) } else { text }
    };
    let parts = parts.into_iter().enumerate().map(numbered);
    let headings = look.title.iter().chain(&look.subtitle).map(ToString::to_string);
    let texts = headings.chain(parts).chain(look.notes.iter().map(ToString::to_string));
    texts.filter(|text| !text.is_empty()).map(|text| sentence(&text)).collect::<Vec<_>>().join(" ")
}
