//! A figure as a value, before it is laid out.

use super::board::View;
use super::headings::Headings;
use super::insets::Inset;
use super::insets::painter::cropped;
use super::key::Key;
use super::panel::Panel;
use super::place::Place;
use super::vocabulary::Vocabulary;
use crate::chess::Square;
use crate::figure::style::{ResolvedLook, Style};
use crate::scene::{Colour, Mark, Rect, RevealedGrid};

pub(super) type HeadingsAndKey<'a> = Box<dyn Fn(&Placement<'a>) -> (Headings, Key) + 'a>;
pub(super) type Draw<'a> = Box<dyn Fn(&Placement<'a>) -> Drawing<'a> + 'a>;

/// Everything that the layout needs to know about a figure. [`Self::page`] lays it out.
pub(crate) struct FigureSpec<'a> {
    pub(super) look: &'a ResolvedLook,
    pub(super) panels: Vec<Panel>,
    pub(super) headings_and_key: HeadingsAndKey<'a>,
    pub(super) draw: Draw<'a>,
    pub(super) insets: Box<dyn FnOnce() -> Vec<Inset<'a>> + 'a>,
    pub(super) fallback: Option<Box<Self>>,
    pub(super) warnings: Vec<String>,
}

impl<'a> FigureSpec<'a> {
    /// `headings_and_key` gives the words and the key that are true of panels of the given sizes. The layout may ask
    /// about several sizes before any panel has a position. `draw` is called with the final places, and again with the
    /// one view of each close-up.
    pub fn new(
        look: &'a ResolvedLook,
        panels: Vec<Panel>,
        headings_and_key: impl Fn(&Placement<'a>) -> (Headings, Key) + 'a,
        draw: impl Fn(&Placement<'a>) -> Drawing<'a> + 'a,
    ) -> Self {
        let (headings_and_key, draw) = (Box::new(headings_and_key), Box::new(draw));
        Self { look, panels, headings_and_key, draw, insets: Box::new(Vec::new), fallback: None, warnings: Vec::new() }
    }

    /// Makes a figure whose words and key are the same at every size.
    pub fn with_fixed_words(
        look: &'a ResolvedLook,
        panels: Vec<Panel>,
        words: (Headings, Key),
        draw: impl Fn(&Placement<'a>) -> Drawing<'a> + 'a,
    ) -> Self {
        Self::new(look, panels, move |_| words.clone(), draw)
    }

    /// Names a figure with other panels, to be drawn if the page cannot hold these with room for their labels.
    /// A bare figure is always the plainer one.
    pub fn or(self, plainer: Self) -> Self {
        if self.look.bare { plainer } else { Self { fallback: Some(Box::new(plainer)), ..self } }
    }

    /// Gives the figure insets, the most useful first. `insets` is called only for a still that may show them.
    pub fn with_insets(self, insets: impl FnOnce() -> Vec<Inset<'a>> + 'a) -> Self {
        Self { insets: Box::new(insets), ..self }
    }

    /// Promises that the frames only [reveal](crate::scene::Reveal) squares. `frame_of` gives the frame in which a
    /// square of a panel changes.
    pub fn revealing(self, frame_of: impl Fn(usize, Square) -> Option<u32> + Copy + Sync + 'a) -> Self {
        let draw = self.draw;
        let draw = move |placement: &Placement<'a>| {
            let mut drawing = draw(placement);
            if let Drawing::Frames { revealed, .. } = &mut drawing {
                revealed.extend(placement.views.iter().map(|view| {
                    let panel = view.panel;
                    view.revealed_grid(move |square| frame_of(panel, square))
                }));
            }
            drawing
        };
        Self { draw: Box::new(draw), ..self }
    }

    pub fn with_warnings(self, warnings: Vec<String>) -> Self {
        Self { warnings, ..self }
    }
}

/// The places that the layout gives to a figure's panels.
pub(crate) struct Placement<'a> {
    pub style: Style<'a>,
    pub places: Vec<Place>,
    /// There is a view for each place that holds a board.
    pub views: Vec<View<'a>>,
    pub(super) vocabulary: Vocabulary<'a>,
}

impl<'a> Placement<'a> {
    pub(super) fn new(style: Style<'a>, panels: &[Panel], places: Vec<Place>, vocabulary: Vocabulary<'a>) -> Self {
        let view = |place: &Place| Some(View::new(style, panels[place.panel].board()?, place));
        Self { style, views: places.iter().filter_map(view).collect(), places, vocabulary }
    }

    /// Returns the placement of a close-up, which is one view of one panel.
    pub(super) fn of_close_up(place: Place, view: View<'a>) -> Self {
        let style = view.style;
        Self { style, places: vec![place], views: vec![view], vocabulary: Vocabulary::new(style.look) }
    }

    /// Returns the author's name for a label that the builder draws itself, such as that of a plot's axis.
    pub fn label(&self, default: &str) -> String {
        self.vocabulary.label(default)
    }

    /// Returns whether every board has squares as large as it asked for.
    pub fn has_room_for_labels(&self) -> bool {
        self.views.iter().all(View::has_room_for_labels)
    }
}

pub(super) type Frame<'a> = Box<dyn Fn(usize) -> Vec<Mark<'a>> + Sync + 'a>;

/// What a builder draws in its panels.
pub(crate) enum Drawing<'a> {
    Still(Vec<Mark<'a>>),
    /// `revealed` is empty unless the frames only reveal squares.
    Frames {
        count: usize,
        flat_colours: Vec<Colour>,
        frame: Frame<'a>,
        revealed: Vec<RevealedGrid<'a>>,
    },
}

impl<'a> Drawing<'a> {
    /// `flat_colours` must come out exactly, however few frames show them.
    pub fn frames(count: usize, flat_colours: Vec<Colour>, frame: impl Fn(usize) -> Vec<Mark<'a>> + Sync + 'a) -> Self {
        Self::Frames { count, flat_colours, frame: Box::new(frame), revealed: Vec::new() }
    }

    /// Returns frames in which `draw` gives the marks of each view in turn.
    pub fn frames_of_views(
        placement: &Placement<'a>,
        count: usize,
        flat_colours: Vec<Colour>,
        draw: impl Fn(&View<'a>, usize) -> Vec<Mark<'a>> + Sync + 'a,
    ) -> Self {
        let views = placement.views.clone();
        let frame = move |frame| views.iter().map(|view| Mark::Group(None, draw(view, frame))).collect();
        Self::frames(count, flat_colours, frame)
    }

    /// Adds the drawing of a close-up, frame for frame, cut to its `area`.
    pub(super) fn with_close_up(self, close_up: Self, area: Rect) -> Self {
        match (self, close_up) {
            (
                Self::Frames { count, flat_colours, frame, mut revealed },
                Self::Frames { frame: enlarged, revealed: revealed_in_close_up, .. },
            ) => {
                revealed.extend(revealed_in_close_up);
                let frame = move |number| frame(number).into_iter().chain([cropped(enlarged(number), area)]).collect();
                Self::Frames { count, flat_colours, frame: Box::new(frame), revealed }
            }
            (main, close_up) => {
                Self::Still(main.last_frame().into_iter().chain([cropped(close_up.last_frame(), area)]).collect())
            }
        }
    }

    /// Returns where the texts of the last frame stand.
    pub(super) fn text_areas(&self) -> Vec<Rect> {
        match self {
            Self::Still(marks) => Mark::text_areas(marks),
            Self::Frames { count, frame, .. } => Mark::text_areas(&frame(count - 1)),
        }
    }

    pub(super) fn last_frame(self) -> Vec<Mark<'a>> {
        match self {
            Self::Still(marks) => marks,
            Self::Frames { count, frame, .. } => frame(count - 1),
        }
    }
}
