//! The author's marks and arrows.

use super::{View, trim};
use crate::figure::style::{sizes, sprite};
use crate::scene::Mark;

/// Returns what is drawn over a board in every frame. `badges` are measured from the top left of its outer area.
pub fn overlay(view: &View<'_>, badges: &[Mark<'static>]) -> Vec<Mark<'static>> {
    let style = view.marker_style();
    let look = style.look;
    let accent = style.theme.accent;
    let mut marks = Vec::new();
    for mark in &look.marks {
        marks.push(view.ring(view.authors_square(mark.square), accent));
    }
    let width = (view.cell * 0.07).clamp(style.length(sizes::LINE), 2.0 * style.length(sizes::LINE));
    for arrow in &look.arrows {
        let mut ends = [[arrow.from, arrow.to].map(|square| view.centre(view.authors_square(square)))];
        trim(&mut ends, view.cell * 0.3, view.cell * 0.3);
        marks.extend(sprite::cased_arrow(style, ends[0], width, 4.5 * width, accent));
    }
    marks.extend(badges.iter().map(|mark| mark.clone().placed(view.outer_area.corner(), 1.0)));
    if view.clip().is_some() && !marks.is_empty() { vec![Mark::Group(view.clip(), marks)] } else { marks }
}
