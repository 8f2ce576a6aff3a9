//! Which words a page has: the author's in place of ours, less those that are hidden, and its description.

use super::content::{Body, Content, Headings, Key, Note, Panel, Tone};
use crate::figure::phrases::sentence;
use crate::figure::style::choices::PagePart;
use crate::figure::style::resolved_look::ResolvedLook;
use crate::text::prose::counted;

/// More panels than this are not described one by one.
const MAX_DESCRIBED: usize = 40;

/// A plot's captions name its curves, so its builder deals with them.
fn takes_captions(panels: &[Panel]) -> bool {
    !matches!(panels[0].body, Body::Plot { .. })
}

pub(super) fn unused_captions(look: &ResolvedLook, panels: &[Panel]) -> Vec<String> {
    if !takes_captions(panels) || look.captions.len() <= panels.len() {
        return Vec::new();
    }
    vec![format!(
        "there are {} for {}",
        counted(look.captions.len() as u64, "caption"),
        counted(panels.len() as u64, "panel")
    )]
}

pub(super) fn use_own_words(look: &ResolvedLook, content: &mut Content) {
    let finding = &mut content.finding;
    // An empty title is hidden, but the description still has ours.
    for (ours, own) in [(&mut finding.title, &look.title), (&mut finding.subtitle, &look.subtitle)] {
        if let Some(own) = own.as_deref().filter(|own| !own.is_empty()) {
            own.clone_into(ours);
        }
    }
    if !look.notes.is_empty() {
        finding.notes = look.notes.iter().map(|note| Note::plain(&**note)).collect();
    }
    if takes_captions(&content.panels) {
        for (panel, caption) in content.panels.iter_mut().zip(&look.captions) {
            panel.caption = caption.to_string();
        }
    }
}

pub(super) fn hide_parts(look: &ResolvedLook, content: &mut Content) {
    let finding = &mut content.finding;
    if !look.shows(PagePart::Title) || look.title.as_deref() == Some("") {
        finding.title.clear();
    }
    if !look.shows(PagePart::Subtitle) || look.subtitle.as_deref() == Some("") {
        finding.subtitle.clear();
    }
    if !look.shows(PagePart::Notes) {
        finding.notes.clear();
    }
    if !look.shows(PagePart::Legend) {
        content.key = Key::default();
    }
    for panel in &mut content.panels {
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
            panel.scale = None;
        }
    }
}

/// For a reader who cannot see the figure.
pub(super) fn describe(content: &Content) -> String {
    let Headings { title, subtitle, notes, details } = &content.finding;
    let of_panel = |panel: &Panel| match (panel.caption.as_str(), panel.remark.as_str()) {
        ("", words) | (words, "") => words.to_owned(),
        (caption, remark) => format!("{caption}: {remark}"),
    };
    let mut panels: Vec<String> =
        content.panels.iter().take(MAX_DESCRIBED).map(of_panel).filter(|words| !words.is_empty()).collect();
    if content.panels.len() > MAX_DESCRIBED {
        panels.push(format!("and {} more", content.panels.len() - MAX_DESCRIBED));
    }
    let panels = panels.join("; ");
    let parts = [title, subtitle, &panels, details].into_iter().chain(notes.iter().map(|note| &note.text));
    parts.filter(|part| !part.is_empty()).map(|part| sentence(part)).collect::<Vec<_>>().join(" ")
}
