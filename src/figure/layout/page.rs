//! From a figure's spec to its finished page, as a still or an animation.

use super::arrange::Arranger;
use super::bare;
use super::board::{View, annotations, axes, plane, tags};
use super::content::Content;
use super::insets::painter::paint;
use super::insets::plan::InsetPlan;
use super::insets::tie;
use super::panel::{Panel, Tone};
use super::place::Place;
use super::spec::{Draw, Drawing, FigureSpec, Placement};
use super::typesetter::Composition;
use super::vocabulary::Vocabulary;
use crate::error::Result;
use crate::figure::style::choices::PIXELS_PER_INCH;
use crate::figure::style::{ResolvedLook, sizes};
use crate::scene::{Animation, Mark, Point, Reveal, Scene};

/// A figure that is laid out and drawn, as three layers from the bottom up.
pub(crate) struct Page<'a> {
    look: &'a ResolvedLook,
    /// Unless the figure is bare, the first mark is the key, the second is the words, and the ticks follow.
    backdrop: Scene<'a>,
    drawing: Drawing<'a>,
    /// The author's marks, and the tags with the squares' names.
    overlay: Vec<Mark<'static>>,
}

impl<'a> FigureSpec<'a> {
    /// Returns the figure as an animation or its frames show it.
    pub fn without_insets(self) -> Self {
        let fallback = self.fallback.map(|plainer| Box::new(plainer.without_insets()));
        Self { insets: Box::new(Vec::new), fallback, ..self }
    }

    /// Lays the figure out on a page of its own.
    pub fn page(self) -> Result<Page<'a>> {
        let look = self.look;
        let insets = if look.shows_insets() { (self.insets)() } else { Vec::new() };
        let content = Content::new(look, self.panels, insets, self.headings_and_key);
        let vocabulary = Vocabulary::new(look);
        let (composed, plan) = if look.bare {
            (bare::compose(&content)?, InsetPlan::default())
        } else {
            let arranger = Arranger::new(&content);
            let arrangement = arranger.choose();
            if let Some(fallback) = self.fallback
                && !arrangement.as_ref().is_ok_and(|chosen| arranger.has_room_for_labels(chosen))
            {
                return fallback.page();
            }
            let arrangement = arrangement?;
            (arranger.compose(&arrangement, &vocabulary), arrangement.plan)
        };
        let (mut page, vocabulary) = Page::draw(&content, self.draw, composed, &plan, vocabulary);
        page.warn(self.warnings.into_iter().chain(vocabulary.warnings()));
        Ok(page)
    }
}

impl<'a> Page<'a> {
    /// Has the panels drawn in their places, and hands back the vocabulary with the labels that they used.
    pub(super) fn draw(
        content: &Content<'a>,
        draw: Draw<'a>,
        (composition, size): (Composition, Point),
        plan: &InsetPlan,
        vocabulary: Vocabulary<'a>,
    ) -> (Self, Vocabulary<'a>) {
        let look = content.style.look;
        let Composition { key, mut words, places, insets, title, description, .. } = composition;
        words.marks.extend(insets.words.marks);
        let placement = Placement::new(content.style, &content.panels, places, vocabulary);
        let mut drawing = draw(&placement);
        let painted =
            paint(content.style, (&content.insets, plan), &insets.places, (&content.panels, &placement.views));
        let ties = if painted.ties.is_empty() { Vec::new() } else { tie::marks(&painted.ties, drawing.text_areas()) };
        for (place, view) in painted.close_ups {
            let area = place.area;
            drawing = drawing.with_close_up(draw(&Placement::of_close_up(place, view)), area);
        }

        let board_places = placement.places.iter().filter(|place| content.panels[place.panel].board().is_some());
        let boards = || placement.views.iter().zip(board_places.clone());
        let mut marks = Vec::new();
        if !look.bare {
            marks.extend([Mark::Group(None, key.marks), Mark::Group(None, words.marks)]);
            marks.extend(
                boards().flat_map(|(view, place)| ticks_edges_and_frame(view, &content.panels[place.panel], place)),
            );
        }
        marks.extend(painted.pictures);
        let overlay =
            boards().flat_map(|(view, place)| [annotations::overlay(view, &place.badges), tags::marks(view)].concat());
        let overlay = overlay.chain(painted.overlay).chain(ties).collect();
        let warnings = Vec::from_iter(content.unused_captions());
        let backdrop = Scene { title, description, marks, warnings, ..blank_scene(look, size) };
        (Self { look, backdrop, drawing, overlay }, placement.vocabulary)
    }

    pub(super) fn warn(&mut self, warnings: impl IntoIterator<Item = String>) {
        self.backdrop.warnings.extend(warnings);
    }

    /// Returns one picture, which is the last frame if there are several.
    pub fn into_still(self) -> Scene<'a> {
        let Self { mut backdrop, drawing, overlay, .. } = self;
        backdrop.marks.extend(drawing.last_frame().into_iter().chain(overlay));
        backdrop
    }

    pub fn into_animation(self) -> Animation<'a> {
        let Self { look, backdrop, drawing, overlay } = self;
        let (frame_count, mut flat_colours, frame, grids) = match drawing {
            Drawing::Frames { count, flat_colours, frame, revealed } => (count, flat_colours, frame, revealed),
            Drawing::Still(marks) => (1, Vec::new(), Box::new(move |_| marks.clone()) as _, Vec::new()),
        };
        flat_colours.extend([look.theme.ink, look.theme.muted, look.theme.accent]);
        let frame = move |number: usize| frame(number).into_iter().chain(overlay.iter().cloned()).collect();
        let reveal = (!grids.is_empty() && frame_count >= Reveal::MIN_FRAMES).then_some(Reveal { grids });
        Animation { backdrop, frames: frame_count, frame: Box::new(frame), flat_colours, reveal }
    }
}

pub(super) fn blank_scene<'a>(look: &ResolvedLook, size: Point) -> Scene<'a> {
    // The density makes up for rounding to whole pixels, so that the page prints at the size that was asked for.
    let rounding_ratio = look.width.or(look.height).map_or(1.0, |length| length.whole_pixels() / length.pixels());
    Scene {
        width: size.x as u32,
        height: size.y as u32,
        zoom: look.scale,
        density: PIXELS_PER_INCH as f32 * rounding_ratio,
        background: look.theme.page_colour(),
        title: String::new(),
        description: String::new(),
        marks: Vec::new(),
        warnings: Vec::new(),
    }
}

fn ticks_edges_and_frame(view: &View<'_>, panel: &Panel, place: &Place) -> Vec<Mark<'static>> {
    let style = view.style;
    let mut marks = panel.board().map_or_else(Vec::new, |body| axes::ticks(view, body, place));
    marks.extend(axes::joined_edges(view));
    marks.extend(plane::marks(view));
    if panel.tone == Tone::Framed {
        marks.push(Mark::frame(view.outer_area.grown(place.border), style.pixels(sizes::LINE), style.theme.ink));
    }
    marks
}
