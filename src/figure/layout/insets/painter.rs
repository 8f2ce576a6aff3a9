//! The insets' pictures in their places, and the frames that tie close-ups to their boards.

use super::plan::Plan;
use super::setter::{InsetPlace, tie_letter};
use super::{Inset, Subject};
use crate::chess::Region;
use crate::figure::layout::block::Block;
use crate::figure::layout::board::{View, annotations, axes, plane, tags};
use crate::figure::layout::{BoardBody, CellNeeds, Panel, Place};
use crate::figure::style::{Size, Style, sizes};
use crate::scene::{Align, Mark, Point, Rect};

const BADGE_SIDE: Size = Size(16.0);

/// What the insets add to a page.
#[derive(Default)]
pub struct Painted<'a> {
    pub pictures: Vec<Mark<'a>>,
    /// The figure's own drawing is still to be made in each of these views.
    pub close_ups: Vec<(Place, View<'a>)>,
    /// Frames and the author's marks, which lie over every drawing.
    pub overlay: Vec<Mark<'static>>,
}

/// `views` are those of the main `panels`.
pub fn paint<'a>(
    style: Style<'a>,
    (insets, plan): (&[Inset<'a>], &Plan),
    places: &[InsetPlace],
    (panels, views): (&[Panel], &[View<'a>]),
) -> Painted<'a> {
    let mut painted = Painted::default();
    for InsetPlace { inset, picture, place } in places {
        match &insets[*inset].pictures[*picture].subject {
            Subject::Diagram { draw, .. } => painted.pictures.extend(draw(style, place.area)),
            Subject::Board { body, region: None, draw } => {
                let view = View::new(style, body, place);
                painted.pictures.extend([axes::joined_edges(&view), plane::marks(&view)].into_iter().flatten());
                painted.pictures.extend(draw(&view));
            }
            Subject::Board { body, region: Some(region), draw } => {
                let view = View::of_region(style, body, place, *region);
                painted.pictures.push(cropped(draw(&view), place.area));
            }
            Subject::CloseUp { panel, region, draw, .. } => {
                let Some(body) = panels[*panel].board() else { continue };
                let body = BoardBody { cell: CellNeeds { is_scaled: false, ..body.cell }, ..body.clone() };
                let place = Place { panel: *panel, ..place.clone() };
                let view = View::of_region(style, &body, &place, *region);
                painted.pictures.extend(axes::ticks(&view, &body, &place));
                let authors_marks = [annotations::overlay(&view, &[]), tags::marks(&view)].concat();
                painted.overlay.push(cropped(authors_marks, place.area));
                painted.overlay.push(Mark::frame(place.area.grown(place.border), place.border, style.theme.ink));
                let letter = tie_letter(insets, plan, *inset).unwrap_or_default();
                for main in views.iter().filter(|main| main.panel == *panel) {
                    painted.overlay.extend(frame_on_board(main, *region, &letter));
                }
                match draw {
                    Some(draw) => painted.pictures.push(cropped(draw(&view), place.area)),
                    None => painted.close_ups.push((place, view)),
                }
            }
        }
    }
    painted
}

/// Clips marks to `area`. Those that lie outside it are dropped, and so is any text that its edge would cut.
pub fn cropped(marks: Vec<Mark<'_>>, area: Rect) -> Mark<'_> {
    fn kept(mark: Mark<'_>, area: Rect) -> Option<Mark<'_>> {
        match mark {
            Mark::Group(clip, marks) => {
                Some(Mark::Group(clip, marks.into_iter().filter_map(|mark| kept(mark, area)).collect()))
            }
            Mark::Text(ref text) => (area.union(text.bounds()) == area).then_some(mark),
            // A moving body may come into view before the next frame.
            Mark::Moving(..) => Some(mark),
            _ => mark.bounds().is_some_and(|bounds| bounds.overlaps(area)).then_some(mark),
        }
    }
    Mark::Group(Some(area), marks.into_iter().filter_map(|mark| kept(mark, area)).collect())
}

/// Returns the letter on a dark plate that marks both a close-up and its frame.
pub(in crate::figure::layout) fn tie_badge(style: Style<'_>, letter: &str) -> Block {
    let font = style.bold(sizes::MIN_TEXT);
    let side = style.pixels(BADGE_SIDE);
    let area = Rect::new(0.0, 0.0, side.max((font.width(letter) + side / 3.0).ceil()), side);
    let text = font.text(letter, area.centre(), Align::Centre, style.theme.ink_on(style.theme.ink));
    Block { marks: vec![Mark::SolidRect(area, style.theme.ink), text.into()], size: Point::new(area.width(), side) }
}

/// Draws the frame round a region of a main board. The letter stands at a corner, where it hides the least.
fn frame_on_board(view: &View<'_>, region: Region, letter: &str) -> Vec<Mark<'static>> {
    let style = view.style;
    let width = style.pixels(sizes::LINE);
    let squares = view.cell_area(region.low).union(view.cell_area(region.high));
    let whole = Rect {
        left: squares.left.floor(),
        top: squares.top.floor(),
        right: squares.right.ceil(),
        bottom: squares.bottom.ceil(),
    };
    let frame =
        whole.grown(width / 2.0).grown(((3.0 * width - whole.width().min(whole.height())) / 2.0).ceil().max(0.0));
    let badge = tie_badge(style, letter);
    // Among numbered squares the letter sits where four of them meet, and otherwise outside the frame.
    let overlap = if view.has_large_cells() { badge.size * 0.5 } else { Point::new(badge.size.x, width) };
    let board = view.outer_area;
    let is_high = frame.top - badge.size.y < board.top;
    let is_at_right = view.has_large_cells() && frame.right + badge.size.x > board.right;
    let x = if is_at_right { frame.left + overlap.x - badge.size.x } else { frame.right - overlap.x };
    let y = if is_high { frame.bottom - overlap.y } else { frame.top + overlap.y - badge.size.y };
    let inside = |at: f32, length: f32, low: f32, high: f32| at.min(high - length).max(low).round();
    let corner =
        Point::new(inside(x, badge.size.x, board.left, board.right), inside(y, badge.size.y, board.top, board.bottom));
    let casing = Mark::frame(frame.grown(1.0), width + 2.0, style.theme.background);
    let plate =
        Mark::SolidRect(Rect::new(corner.x, corner.y, badge.size.x, badge.size.y).grown(1.0), style.theme.background);
    vec![casing, plate, Mark::frame(frame, width, style.theme.ink), Mark::Group(None, badge.marks).placed(corner, 1.0)]
}
