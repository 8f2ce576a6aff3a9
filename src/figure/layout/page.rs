//! From a figure's spec to its finished page, as a still or an animation.

use super::arrange::Arranger;
use super::bare;
use super::board::{View, annotations, axes, plane, tags};
use super::content::Content;
use super::insets::painter::paint;
use super::insets::plan::Plan;
use super::panel::{Panel, Tone};
use super::place::Place;
use super::spec::{Drawing, FigureSpec, Placement};
use super::typesetter::Composition;
use super::vocabulary::Vocabulary;
use crate::error::Result;
use crate::figure::style::choices::PIXELS_PER_INCH;
use crate::figure::style::sizes;
use crate::scene::{Animation, Mark, Scene};

/// The three layers of a page, from the bottom up.
struct Page<'a> {
    /// Unless the figure is bare, the first mark is the key, the second is the words, and the ticks follow.
    backdrop: Scene<'a>,
    drawing: Drawing<'a>,
    /// The author's marks, and the tags with the squares' names.
    overlay: Vec<Mark<'static>>,
}

impl<'a> FigureSpec<'a> {
    /// Lays the figure out as one picture, which is its last frame if it has several.
    pub fn still(self) -> Result<Scene<'a>> {
        let Page { mut backdrop, drawing, overlay } = self.page(true)?;
        backdrop.marks.extend(drawing.last_frame().into_iter().chain(overlay));
        Ok(backdrop)
    }

    pub fn animation(self) -> Result<Animation<'a>> {
        let theme = &self.look.theme;
        let Page { backdrop, drawing, overlay } = self.page(false)?;
        let (frame_count, mut flat_colours, frame) = match drawing {
            Drawing::Frames { count, flat_colours, frame } => (count, flat_colours, frame),
            Drawing::Still(marks) => (1, Vec::new(), Box::new(move |_| marks.clone()) as _),
        };
        flat_colours.extend([theme.ink, theme.muted, theme.accent]);
        let frame = move |number: usize| frame(number).into_iter().chain(overlay.iter().cloned()).collect();
        Ok(Animation { backdrop, frames: frame_count, frame: Box::new(frame), flat_colours })
    }

    fn page(self, is_still: bool) -> Result<Page<'a>> {
        let look = self.look;
        let insets = if is_still && look.shows_insets() { (self.insets)() } else { Vec::new() };
        let content = Content::new(look, self.panels, insets, self.headings_and_key);
        let vocabulary = Vocabulary::new(look);
        let ((composition, size), plan) = if look.bare {
            (bare::compose(&content)?, Plan::default())
        } else {
            let arranger = Arranger::new(&content);
            let arrangement = arranger.choose();
            if let Some(fallback) = self.fallback
                && !arrangement.as_ref().is_ok_and(|chosen| arranger.has_room_for_labels(chosen))
            {
                return fallback.page(is_still);
            }
            let arrangement = arrangement?;
            (arranger.compose(&arrangement, &vocabulary), arrangement.plan)
        };
        let Composition { key, mut words, places, insets, description, .. } = composition;
        words.marks.extend(insets.words.marks);
        let placement = Placement::new(content.style, &content.panels, places, vocabulary);
        let drawing = (self.draw)(&placement);
        let painted =
            paint(content.style, (&content.insets, &plan), &insets.places, (&content.panels, &placement.views));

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
        let warnings = content.unused_captions().into_iter().chain(self.warnings);
        let rounding_ratio = look.width.or(look.height).map_or(1.0, |length| length.whole_pixels() / length.pixels());
        let backdrop = Scene {
            width: size.x as u32,
            height: size.y as u32,
            zoom: look.scale,
            density: PIXELS_PER_INCH as f32 * rounding_ratio,
            background: look.theme.page_colour(),
            description,
            marks,
            warnings: warnings.chain(placement.vocabulary.warnings()).collect(),
        };
        Ok(Page { backdrop, drawing, overlay: overlay.chain(painted.overlay).collect() })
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
