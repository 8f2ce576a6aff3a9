//! What a page shows of a figure: the author's words in place of the default ones, less the parts that are hidden.

use super::board::{axes, missing, plane, tags};
use super::grid::min_cell;
use super::headings::{Headings, Note};
use super::insets::plan::InsetPlan;
use super::insets::{Inset, zoom};
use super::key::Key;
use super::panel::{Panel, Tone};
use super::place::Place;
use super::spec::{HeadingsAndKey, Placement};
use super::vocabulary::Vocabulary;
use crate::figure::phrases::sentence;
use crate::figure::style::{PagePart, ResolvedLook, Style, is_page_sized, sizes};
use crate::text::prose::spare_captions;

pub(super) struct Content<'a> {
    pub style: Style<'a>,
    pub panels: Vec<Panel>,
    /// The author's close-ups come first, and then the figure's own insets.
    pub insets: Vec<Inset<'a>>,
    /// The captions and remarks of the panels as one sentence, hidden ones included.
    panel_summary: String,
    headings_and_key: HeadingsAndKey<'a>,
}

/// The final words of a page. Hidden ones are empty.
pub(super) struct Words {
    pub headings: Headings,
    pub key: Key,
    /// The alt text, which includes the hidden words.
    pub description: String,
}

impl<'a> Content<'a> {
    pub fn new(
        look: &'a ResolvedLook,
        mut panels: Vec<Panel>,
        own_insets: Vec<Inset<'a>>,
        headings_and_key: HeadingsAndKey<'a>,
    ) -> Self {
        // In a plot the author's captions name the curves, so its builder deals with them.
        for (panel, caption) in panels.iter_mut().filter(|panel| !panel.is_plot()).zip(&look.captions) {
            panel.caption = caption.to_string();
        }
        let panel_summary = summary(&panels);
        for panel in &mut panels {
            hide_panel_parts(look, panel);
        }
        let mut insets = zoom::close_ups(look, &panels);
        let has_zooms = !insets.is_empty();
        insets.extend(own_insets.into_iter().filter(|inset| !(has_zooms && inset.is_close_up())));
        Self { style: poster_style(look, &panels), panels, insets, panel_summary, headings_and_key }
    }

    /// Returns the only panel, unless there are several, or it is a plot or stands in a table.
    pub fn lone_panel(&self) -> Option<&Panel> {
        let [panel] = &self.panels[..] else { return None };
        (!panel.is_plot() && !self.style.look.is_table()).then_some(panel)
    }

    /// Returns a warning if the author gave more captions than there are panels.
    pub fn unused_captions(&self) -> Option<String> {
        let panels = self.panels.iter().filter(|panel| !panel.is_plot()).count();
        spare_captions(self.style.look.captions.len(), panels, "panel")
    }

    /// Returns a placement that may never be drawn, so its labels do not count as matches for `--rename`.
    pub fn trial_placement(&self, places: Vec<Place>) -> Placement<'a> {
        Placement::new(self.style, &self.panels, places, Vocabulary::new(self.style.look))
    }

    /// Returns the words that go with panels of the sizes of `places`, and with the insets that `plan` shows.
    pub fn words(&self, places: Vec<Place>, plan: &InsetPlan) -> Words {
        let look = self.style.look;
        let placement = self.trial_placement(places);
        let (mut headings, mut key) = (self.headings_and_key)(&placement);
        key.entries.extend(missing::entry(&self.panels).filter(|_| !key.omits_blocks));
        key.entries.extend(axes::joined_edge_entries(&self.panels));
        key.entries.extend(plane::entry(&self.panels));
        key.entries.extend(tags::entry(&placement.views));
        let insets: Vec<&Inset<'_>> = plan.shown().map(|index| &self.insets[index]).collect();
        headings.notes.retain(|note| insets.iter().all(|inset| inset.text != note.text));
        use_authors_words(look, &mut headings);
        let description = look.alt.as_deref().map_or_else(|| self.describe(&headings, &insets), str::to_owned);
        hide_headings(look, &mut headings);
        Words { headings, key: if look.shows(PagePart::Legend) { key } else { Key::default() }, description }
    }

    fn describe(&self, headings: &Headings, insets: &[&Inset<'_>]) -> String {
        let insets: Vec<String> = insets.iter().map(|inset| inset.description()).collect();
        let Headings { title, subtitle, notes, details, .. } = headings;
        let notes = notes.iter().map(|note| &note.text);
        let parts = [title, subtitle, &self.panel_summary, details].into_iter().chain(notes).chain(&insets);
        parts.filter(|part| !part.is_empty()).map(|part| sentence(part)).collect::<Vec<_>>().join(" ")
    }
}

/// Enlarges the text beside a board that must be thousands of pixels wide, where ordinary text would be specks.
fn poster_style<'a>(look: &'a ResolvedLook, panels: &[Panel]) -> Style<'a> {
    let style = Style::new(look);
    if look.font_size.is_some() || is_page_sized(look) {
        return style;
    }
    let shorter_side = |panel: &Panel| {
        let extent = panel.extent();
        Some(extent.x.min(extent.y) * min_cell(look, extent.x.max(extent.y), panel.board()?.cell.side_for_labels))
    };
    let side = panels.iter().filter_map(shorter_side).fold(0.0, f32::max);
    Style { unit: (side / sizes::POSTER_SIDE).floor().max(1.0), ..style }
}

fn summary(panels: &[Panel]) -> String {
    const MAX_DESCRIBED: usize = 40;
    let describe = |panel: &Panel| match (panel.caption.as_str(), panel.remark.as_str()) {
        ("", words) | (words, "") => words.to_owned(),
        (caption, remark) => format!("{caption}: {remark}"),
    };
    let mut parts: Vec<String> =
        panels.iter().take(MAX_DESCRIBED).map(describe).filter(|words| !words.is_empty()).collect();
    if panels.len() > MAX_DESCRIBED {
        parts.push(format!("and {} more", panels.len() - MAX_DESCRIBED));
    }
    parts.join("; ")
}

/// Returns the words of a page that has none of its own.
pub(super) fn authors_headings(look: &ResolvedLook) -> Headings {
    let mut headings = Headings::default();
    use_authors_words(look, &mut headings);
    hide_headings(look, &mut headings);
    headings
}

fn use_authors_words(look: &ResolvedLook, headings: &mut Headings) {
    // An empty title is hidden, but the description still has the default one.
    for (default, authors) in [(&mut headings.title, &look.title), (&mut headings.subtitle, &look.subtitle)] {
        if let Some(authors) = authors.as_deref().filter(|words| !words.is_empty()) {
            authors.clone_into(default);
        }
    }
    if look.title.is_some() {
        headings.key_phrase.clear();
    }
    if !look.notes.is_empty() {
        headings.notes = look.notes.iter().map(|note| Note::plain(&**note)).collect();
    }
}

fn hide_headings(look: &ResolvedLook, headings: &mut Headings) {
    if !look.shows(PagePart::Title) || look.title.as_deref() == Some("") {
        headings.title.clear();
    }
    if !look.shows(PagePart::Subtitle) || look.subtitle.as_deref() == Some("") {
        headings.subtitle.clear();
    }
    if !look.shows(PagePart::Notes) {
        headings.notes.clear();
    }
}

fn hide_panel_parts(look: &ResolvedLook, panel: &mut Panel) {
    if !look.shows(PagePart::Captions) {
        panel.caption.clear();
    }
    if !look.shows_our_notes() {
        panel.remark.clear();
        panel.tone = Tone::Plain;
    }
    if !look.shows(PagePart::Notes) {
        panel.counter = None;
    }
    if !look.shows(PagePart::Legend) {
        panel.key = Key::default();
    }
}
