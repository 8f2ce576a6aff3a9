//! The page: what a builder gets for its content, and finishes as a still or an animation.

use super::arrange::{Arranger, set_bare};
use super::board::{View, annotations, axes, beyond, missing, tags};
use super::content::{BoardBody, Content, Panel, Tone};
use super::fit::{Fitter, least_cell};
use super::legend::Legend;
use super::place::Place;
use super::typesetter::Typesetter;
use super::vocabulary::Vocabulary;
use super::wording::{describe, hide_parts, unused_captions, use_own_words};
use crate::error::Result;
use crate::figure::style::choices::{PIXELS_IN_AN_INCH, PagePart};
use crate::figure::style::resolved_look::ResolvedLook;
use crate::figure::style::{Style, is_page_sized, sizes};
use crate::scene::{Animation, Colour, Mark, Scene};

pub(crate) struct Page<'a> {
    pub style: Style<'a>,
    pub places: Vec<Place>,
    /// One for each place, if the panels are boards.
    pub views: Vec<View<'a>>,
    /// Its first mark holds the key.
    scene: Scene<'a>,
    /// The author's marks and the squares' names, which go over everything.
    overlay: Vec<Mark<'static>>,
    words: Vocabulary<'a>,
}

impl<'a> Page<'a> {
    pub fn new(look: &'a ResolvedLook, mut content: Content) -> Result<Self> {
        let style = poster_style(look, &content.panels);
        let warnings = unused_captions(look, &content.panels);
        content.key.entries.extend(missing::entry(&content.panels));
        content.key.entries.extend(axes::joined_edge_entries(&content.panels));
        content.key.entries.extend(beyond::entry(&content.panels));
        use_own_words(look, &mut content);
        let description = look.alt.as_deref().map_or_else(|| describe(&content), str::to_owned);
        hide_parts(look, &mut content);

        // The key tells of tags only if there is room for them, which a first layout finds out.
        let mut page = Self::lay_out(style, &content)?;
        if look.shows(PagePart::Legend)
            && page.views.iter().any(View::has_tags)
            && let Some(entry) = tags::entry(style, &content.panels)
        {
            content.key.entries.push(entry);
            page = Self::lay_out(style, &content)
                .ok()
                .filter(|page| page.views.iter().any(View::has_tags))
                .unwrap_or(page);
        }
        page.scene.description = description;
        page.scene.warnings = warnings;
        Ok(page)
    }

    /// The content's words are final.
    fn lay_out(style: Style<'a>, content: &Content) -> Result<Self> {
        let look = style.look;
        let words = Vocabulary::new(look);
        let fitter = Fitter::new(style, &content.panels);
        let typesetter = Typesetter { legend: Legend { style, words: &words }, content, fitter: &fitter };
        let (composition, size) =
            if look.bare { set_bare(style, &content.panels)? } else { Arranger::new(&typesetter).arrange()? };

        let mut marks = Vec::new();
        if !look.bare {
            marks.extend([composition.key.marks, composition.words.marks].map(|marks| Mark::Group(None, marks)));
        }
        let mut views = Vec::new();
        let mut overlay = Vec::new();
        for place in &composition.places {
            let panel = &content.panels[place.panel];
            let Some(body) = panel.board() else { continue };
            let view = View::new(style, place.panel, body, place.area.corner(), place.cell, place.counter.clone());
            if !look.bare {
                marks.extend(surround(&view, body, panel.tone, fitter.needs[place.panel].rim, place));
            }
            overlay.extend(annotations::overlay(&view, &place.badges));
            overlay.extend(tags::marks(&view));
            views.push(view);
        }
        let scene = Scene {
            width: size.x as u32,
            height: size.y as u32,
            zoom: look.scale,
            density: PIXELS_IN_AN_INCH as f32
                * look.width.or(look.height).map_or(1.0, |length| length.whole_pixels() / length.pixels()),
            background: look.theme.ground(),
            description: String::new(),
            marks,
            warnings: Vec::new(),
        };
        Ok(Self { style, places: composition.places, views, scene, overlay, words })
    }

    /// A label that the builder draws itself, as on a plot's axis, under the author's name for it.
    pub fn label(&self, ours: &str) -> String {
        self.words.label(ours)
    }

    pub fn warn(&mut self, warning: String) {
        self.scene.warnings.push(warning);
    }

    pub fn still(mut self, marks: Vec<Mark<'a>>) -> Scene<'a> {
        self.scene.warnings.extend(self.words.warnings());
        self.scene.marks.extend(marks.into_iter().chain(self.overlay));
        self.scene
    }

    /// `flat_colours` must come out exactly, however few frames show them.
    pub fn animation(
        mut self,
        frames: usize,
        mut flat_colours: Vec<Colour>,
        frame: impl Fn(usize) -> Vec<Mark<'a>> + Sync + 'a,
    ) -> Animation<'a> {
        self.scene.warnings.extend(self.words.warnings());
        let theme = self.style.theme;
        flat_colours.extend([theme.ink, theme.muted, theme.accent]);
        let overlay = self.overlay;
        let frame = move |number: usize| frame(number).into_iter().chain(overlay.iter().cloned()).collect();
        Animation { backdrop: self.scene, frames, frame: Box::new(frame), flat_colours }
    }
}

/// Beside a board that must be thousands of pixels wide, ordinary type would be specks.
fn poster_style<'a>(look: &'a ResolvedLook, panels: &[Panel]) -> Style<'a> {
    let style = Style::new(look);
    if look.font_size.is_some() || is_page_sized(look) {
        return style;
    }
    let shorter_side = |body: &BoardBody| {
        let (width, height) = body.extent();
        width.min(height) as f32 * least_cell(look, width.max(height) as f32, body.cell.labelled)
    };
    let side = panels.iter().filter_map(Panel::board).map(shorter_side).fold(0.0, f32::max);
    Style { unit: (side / sizes::POSTER_SIDE).floor().max(1.0), ..style }
}

/// A board's ticks, edges and frame.
fn surround(view: &View<'_>, body: &BoardBody, tone: Tone, rim: f32, place: &Place) -> Vec<Mark<'static>> {
    let style = view.style;
    let mut marks = axes::ticks(view, body, rim, place.has_file_ticks, place.has_rank_ticks);
    marks.extend(axes::joined_edges(view));
    marks.extend(beyond::marks(view));
    if tone == Tone::Framed {
        marks.push(Mark::frame(view.stage.grown(rim), style.pixels(sizes::LINE), style.theme.ink));
    }
    marks
}
