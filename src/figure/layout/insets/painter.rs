//! The insets' pictures, drawn in their places.

use super::plan::InsetPlan;
use super::setter::InsetPlace;
use super::tie::{self, Tie};
use super::{Inset, Subject};
use crate::figure::layout::board::{View, annotations, axes, plane, tags};
use crate::figure::layout::{BoardBody, CellNeeds, Panel, Place};
use crate::figure::style::{Style, sizes};
use crate::scene::{Mark, Rect};

/// What the insets add to a page.
#[derive(Default)]
pub struct Painted<'a> {
    pub pictures: Vec<Mark<'a>>,
    /// The figure's own drawing is still to be made in each of these views.
    pub close_ups: Vec<(Place, View<'a>)>,
    pub ties: Vec<Tie<'a>>,
    /// The close-ups' frames and the author's marks, which lie over every drawing.
    pub overlay: Vec<Mark<'static>>,
}

/// `views` are those of the main `panels`.
pub fn paint<'a>(
    style: Style<'a>,
    (insets, plan): (&[Inset<'a>], &InsetPlan),
    places: &[InsetPlace],
    (panels, views): (&[Panel], &[View<'a>]),
) -> Painted<'a> {
    let mut painted = Painted::default();
    for InsetPlace { inset, picture, place } in places {
        match &insets[*inset].pictures[*picture].subject {
            Subject::Diagram { draw, .. } => painted.pictures.extend(draw(style, place.area)),
            Subject::Board { body, region: None, draw } => {
                let view = View::new(style, body, place);
                if body.marks_joined_edges {
                    painted.pictures.extend(axes::joined_edges(&view));
                }
                painted.pictures.extend(plane::marks(&view));
                painted.pictures.extend(draw(&view));
            }
            Subject::Board { body, region: Some(region), draw } => {
                let view = View::of_region(style, body, place, *region);
                painted.pictures.push(cropped(draw(&view), with_overhang(&view)));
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
                let letter = tie::letter(style, insets, plan, *inset).unwrap_or_default();
                for main in views.iter().filter(|main| main.panel == *panel) {
                    painted.ties.push(Tie { view: main.clone(), region: *region, letter: letter.clone() });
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

/// Returns the area that a view shows, with a little more wherever the board itself ends, so that a mark on the rim
/// stays whole.
fn with_overhang(view: &View<'_>) -> Rect {
    let (shown, board) = (view.shown_area(), view.outer_area);
    let grown = shown.grown(view.style.pixels(sizes::TICK_GAP));
    Rect {
        left: if shown.left == board.left { grown.left } else { shown.left },
        top: if shown.top == board.top { grown.top } else { shown.top },
        right: if shown.right == board.right { grown.right } else { shown.right },
        bottom: if shown.bottom == board.bottom { grown.bottom } else { shown.bottom },
    }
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
