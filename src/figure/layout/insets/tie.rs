//! What ties a close-up to its board: a frame round its squares, and a letter on both.

use super::Inset;
use super::plan::InsetPlan;
use crate::chess::Region;
use crate::figure::layout::block::Block;
use crate::figure::layout::board::View;
use crate::figure::style::{Size, Style, sizes};
use crate::scene::{Align, Mark, Point, Rect};

const BADGE_SIDE: Size = Size(16.0);

/// The squares of a main board that a close-up shows.
pub struct Tie<'a> {
    pub view: View<'a>,
    pub region: Region,
    pub letter: String,
}

/// Returns the letter of a close-up, or `None` for another kind of inset. It is a number if the author's marks have
/// labels, since those may be lettered.
pub fn letter(style: Style<'_>, insets: &[Inset<'_>], plan: &InsetPlan, index: usize) -> Option<String> {
    let number = plan.shown().filter(|&shown| insets[shown].is_close_up()).position(|shown| shown == index)?;
    let may_use_letters = style.look.marks.iter().all(|mark| mark.text.is_empty());
    Some(('A'..='Z').nth(number).filter(|_| may_use_letters).map_or_else(|| (number + 1).to_string(), String::from))
}

/// Returns the letter on a dark plate.
pub(super) fn badge(style: Style<'_>, letter: &str) -> Block {
    let font = style.bold(sizes::MIN_TEXT);
    let side = style.pixels(BADGE_SIDE);
    let area = Rect::new(0.0, 0.0, side.max((font.width(letter) + side / 3.0).ceil()), side);
    let text = font.text(letter, area.centre(), Align::Centre, style.theme.ink_on(style.theme.ink));
    Block { marks: vec![Mark::SolidRect(area, style.theme.ink), text.into()], size: Point::new(area.width(), side) }
}

/// Draws the frames, and over them their letters. `taken_areas` begins with those of the page's text. A letter is left
/// out if at every corner it would hide text or an earlier letter.
pub fn marks(ties: &[Tie<'_>], mut taken_areas: Vec<Rect>) -> Vec<Mark<'static>> {
    let (mut frames, mut badges) = (Vec::new(), Vec::new());
    for tie in ties {
        let style = tie.view.style;
        let width = style.pixels(sizes::LINE);
        let frame = tie.frame();
        frames.extend([
            Mark::frame(frame.grown(1.0), width + 2.0, style.theme.background),
            Mark::frame(frame, width, style.theme.ink),
        ]);
        let badge = badge(style, &tie.letter);
        let is_free = |spot: &Rect| !taken_areas.iter().any(|area| area.overlaps(*spot));
        if let Some(spot) = tie.spots(badge.size).find(is_free) {
            taken_areas.push(spot.grown(1.0));
            badges.push(Mark::SolidRect(spot.grown(1.0), style.theme.background));
            badges.push(Mark::Group(None, badge.marks).placed(spot.corner(), 1.0));
        }
    }
    [frames, badges].concat()
}

impl Tie<'_> {
    /// Returns the frame's outer edge, on whole pixels. It has a hole however small the squares are.
    fn frame(&self) -> Rect {
        let width = self.view.style.pixels(sizes::LINE);
        let Rect { left, top, right, bottom } = self.view.area_between(self.region.low, self.region.high);
        let squares = Rect { left: left.floor(), top: top.floor(), right: right.ceil(), bottom: bottom.ceil() };
        let shortfall = 3.0 * width - squares.width().min(squares.height());
        squares.grown((width / 2.0).round() + (shortfall / 2.0).ceil().max(0.0))
    }

    /// Lists the places for a letter at the frame's corners, best first. Among large squares it sits where four of
    /// them meet, and otherwise over or under the frame.
    fn spots(&self, size: Point) -> impl Iterator<Item = Rect> {
        let frame = self.frame();
        let (xs, ys) = if self.view.has_large_cells() {
            ([frame.right, frame.left].map(|x| x - size.x / 2.0), [frame.top, frame.bottom].map(|y| y - size.y / 2.0))
        } else {
            ([frame.right - size.x, frame.left], [frame.top - size.y, frame.bottom])
        };
        let board = self.view.outer_area;
        let corners = ys.into_iter().flat_map(move |y| xs.map(|x| Point::new(x, y)));
        let on_board = move |corner: Point| {
            let x = corner.x.min(board.right - size.x).max(board.left);
            let y = corner.y.min(board.bottom - size.y).max(board.top);
            (Rect::new(x.round(), y.round(), size.x, size.y), (Point::new(x, y) - corner).length())
        };
        let mut spots: Vec<(Rect, f32)> = corners.map(on_board).collect();
        spots.sort_by(|(_, first_shift), (_, second_shift)| first_shift.total_cmp(second_shift));
        spots.into_iter().map(|(spot, _)| spot)
    }
}
