//! The author's marks and arrows. A callout stands over its board, where it hides no square.

use super::{View, trim};
use crate::figure::layout::block::Block;
use crate::figure::layout::content::BoardBody;
use crate::figure::style::{Style, sizes, sprite};
use crate::order;
use crate::scene::{Mark, Point, Rect};

/// The callouts' words over a panel, and where the line to each one's ring leaves them.
#[derive(Clone, Default)]
pub(in crate::figure::layout) struct Callouts {
    pub block: Block,
    /// The number of each mark, and the top of its line.
    pub lines: Vec<(usize, Point)>,
}

/// Each has a line of its own, the leftmost on top, so that words run clear of the lines of the others.
pub(in crate::figure::layout) fn callouts(style: Style<'_>, body: &BoardBody, cell: f32, width: f32) -> Callouts {
    let look = style.look;
    let mut callouts = Callouts::default();
    let view = View::new(style, 0, body, Point::ZERO, cell, None);
    // The line runs between two files, beside the square.
    let line_x = |mark: usize| view.cell_area(view.authors_square(look.marks[mark].square)).left;
    let mut marks: Vec<usize> = (0..look.marks.len()).filter(|&mark| !look.marks[mark].text.is_empty()).collect();
    order::sort_by(&mut marks, |&first, &second| line_x(first).total_cmp(&line_x(second)));
    for mark in marks {
        let words = Block::paragraph(style.semibold(sizes::SMALL), &look.marks[mark].text, style.theme.accent, width);
        let size = words.size;
        let x = line_x(mark);
        let top = callouts.block.size.y;
        let left = x.min(width - size.x).max(0.0).round();
        // Words that had to move left stand on the page's colour, over any line that comes from above.
        let mut ground =
            Block { marks: vec![Mark::Block(Rect::new(0.0, 0.0, size.x, size.y), style.theme.background)], size };
        if left >= x {
            ground.marks.clear();
        }
        ground.put(words, Point::ZERO);
        callouts.block.put(ground, Point::new(left, top));
        callouts.lines.push((mark, Point::new(x, top + size.y)));
    }
    callouts
}

/// What is drawn over a board in every frame. `lines` are measured on the page.
pub(in crate::figure::layout) fn overlay(view: &View<'_>, lines: &[(usize, Point)]) -> Vec<Mark<'static>> {
    let style = view.style;
    let look = style.look;
    let accent = style.theme.accent;
    let mut marks = Vec::new();
    for &(mark, top) in lines {
        let centre = view.centre(view.authors_square(look.marks[mark].square));
        let end = Point::new(top.x, centre.y);
        let line = Mark::line(top, end, style.length(sizes::HAIRLINE) * 1.5, accent);
        marks.extend(sprite::casing(style, &line));
        marks.push(line);
    }
    for mark in &look.marks {
        marks.push(view.ring(view.authors_square(mark.square), accent));
    }
    let width = (view.cell * 0.07).clamp(style.length(sizes::LINE), 2.0 * style.length(sizes::LINE));
    for arrow in &look.arrows {
        let mut ends = [[arrow.from, arrow.to].map(|square| view.centre(view.authors_square(square)))];
        trim(&mut ends, view.cell * 0.3, view.cell * 0.3);
        marks.extend(sprite::cased_arrow(style, ends[0], width, 4.5 * width, accent));
    }
    if look.bare && !marks.is_empty() { vec![Mark::Group(Some(view.stage), marks)] } else { marks }
}
