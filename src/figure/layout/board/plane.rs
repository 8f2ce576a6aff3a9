//! What shows that a board is a window on the plane: its lines run on past it and fade, and arrows point on.

use super::View;
use crate::figure::layout::{Entry, Panel, Symbol};
use crate::figure::style::{Style, sizes, sprite};
use crate::scene::{Mark, Point, Rect};

/// These are the shares of the muted ink in a line beside the window, and then in each further stretch of it.
const FADING: [f32; 4] = [0.42, 0.3, 0.19, 0.09];

pub fn marks(view: &View<'_>) -> Vec<Mark<'static>> {
    if !view.board.is_window() {
        return Vec::new();
    }
    let style = view.style;
    let outer = view.outer_area.grown(style.pixels(sizes::PLANE_ROOM));
    let centre = outer.centre();
    let tips = [(outer.left, centre.y), (outer.right, centre.y), (centre.x, outer.top), (centre.x, outer.bottom)];
    // The fringe extends the lines between squares. Without those lines it would be taken for ticks.
    let mut marks = if view.line_width > 0.0 { fringe(view) } else { Vec::new() };
    for tip in tips.map(|(x, y)| Point::new(x, y)) {
        let head = arrowhead(style, tip, tip - centre);
        // The fringe is cleared behind the arrowhead, unless that would leave a box on a transparent page.
        let clearing = head.bounds().filter(|_| !style.theme.is_transparent);
        marks.extend(clearing.map(|area| Mark::SolidRect(area, style.theme.background)));
        marks.push(head);
    }
    marks
}

fn fringe(view: &View<'_>) -> Vec<Mark<'static>> {
    let style = view.style;
    let outer_area = view.outer_area;
    let room = style.pixels(sizes::PLANE_ROOM);
    let width = style.pixels(sizes::HAIRLINE);
    let lines = |low: f32, high: f32| {
        let square_count = ((high - low) / view.cell).round() as u32;
        (0..=square_count).map(move |line| (low + line as f32 * view.cell).round().min(high - width))
    };
    let colour = |share: f32| style.theme.background.mixed(style.theme.muted, share);
    let mut marks = Vec::new();
    // The longest and faintest lines come first, and the window's own squares cover their middles.
    for (stretch, share) in FADING.into_iter().enumerate().rev() {
        let reach = outer_area.grown((room * (stretch + 1) as f32 / FADING.len() as f32).round());
        let files = lines(outer_area.left, outer_area.right).map(|x| Rect::new(x, reach.top, width, reach.height()));
        let ranks = lines(outer_area.top, outer_area.bottom).map(|y| Rect::new(reach.left, y, reach.width(), width));
        marks.extend(files.chain(ranks).map(|line| Mark::SolidRect(line, colour(share))));
    }
    marks
}

fn arrowhead(style: Style<'_>, tip: Point, heading: Point) -> Mark<'static> {
    sprite::arrowhead(tip, heading, style.length(sizes::ARROWHEAD), style.theme.muted)
}

pub fn entry(panels: &[Panel]) -> Option<Entry> {
    panels.iter().filter_map(Panel::board).find(|body| body.board().is_window())?;
    let symbol = Symbol::square(|style, area| {
        let heading = Point::new(style.length(sizes::ARROWHEAD) / 2.0, 0.0);
        vec![arrowhead(style, area.centre() + heading, heading)]
    });
    Some(Entry::new(symbol, "the plane goes on"))
}
