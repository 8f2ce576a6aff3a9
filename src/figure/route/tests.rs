//! What a line paints, read back from its pixels.

use super::{Line, ShortestPaths, ramp};
use crate::chess::{Board, Case, Knight, Route, Square, Topology};
use crate::encode::colour_under;
use crate::figure::layout::{BoardBody, CellNeeds, Drawing, FigureSpec, Panel, View};
use crate::figure::{Look, ResolvedLook};
use crate::scene::{Mark, Point, Rect, Scene};

fn scene<'a>(
    look: &'a ResolvedLook,
    knight: &Knight,
    board: Board,
    draw: impl Fn(&View<'a>) -> Mark<'a> + 'a,
) -> Scene<'a> {
    let case = Case::new(knight.clone(), board, Square::new(0, 0)).unwrap();
    let panel = Panel::of_case(&case, BoardBody::of(look, &case, CellNeeds::PLAIN), String::new());
    let spec = FigureSpec::with_fixed_words(look, vec![panel], Default::default(), move |placement| {
        Drawing::Still(vec![draw(&placement.views[0])])
    });
    spec.page().unwrap().into_still()
}

/// Returns the square at a step of a route that runs to and fro along ranks of this length.
fn to_and_fro(step: i64, side: i64) -> Square {
    Square::new(if step / side % 2 == 0 { step % side } else { side - 1 - step % side }, step / side)
}

#[test]
fn a_line_leaves_by_a_joined_edge_and_enters_by_the_other() {
    let board = Board::new(5, 3, Topology::Cylinder).unwrap();
    let knight = Knight::new(2, 0).unwrap();
    let route = Route::through(board, &knight, Square::new(2, 1), [Square::new(4, 1), Square::new(1, 1)]).unwrap();
    let look = Look::light().bare(true).cell(40).resolved();
    let times = ramp::for_moves(&look.theme, route.leaps());
    let (blank, first, second) = (look.theme.background, times.colour(1.0), times.colour(2.0));
    for (leaps, share, expected) in [
        (0, 0.0, [blank, blank, blank, blank, blank]),
        (1, 0.0, [blank, blank, blank, first, blank]),
        (1, 0.5, [second, blank, blank, first, second]),
        (2, 0.0, [second, second, blank, first, second]),
    ] {
        let scene = scene(&look, &knight, board, |view| Line::new(view, &route, &times, 0.0).prefix(leaps, share));
        assert_eq!([5.0, 40.0, 80.0, 140.0, 195.0].map(|x| colour_under(&scene, Point::new(x, 60.0))), expected);
    }
}

#[test]
fn a_line_too_fine_to_follow_colours_its_squares() {
    const SIDE: i64 = 100;
    let board = Board::new(SIDE as u32, SIDE as u32, Topology::Bounded).unwrap();
    let knight = Knight::new(1, 0).unwrap();
    let square = |step: i64| to_and_fro(step, SIDE);
    let route = Route::through(board, &knight, square(0), (1..SIDE * SIDE).map(square)).unwrap();
    let look = Look::light().bare(true).cell(2).flip(true).resolved();
    let times = ramp::for_moves(&look.theme, route.leaps());
    let scene = scene(&look, &knight, board, |view| Line::new(view, &route, &times, 0.0).prefix(7_150, 0.0));
    // On the flipped board, x runs to the left and y runs down.
    let centre = |Square { x, y }: Square| Point::new((2 * (SIDE - x) - 1) as f32, (2 * y + 1) as f32);
    for step in (0..SIDE * SIDE).step_by(13) {
        let expected = if step <= 7_150 { times.colour(step as f64) } else { look.theme.unreached };
        assert_eq!(colour_under(&scene, centre(square(step))), expected, "{step}");
    }
}

#[test]
fn a_long_shortest_path_is_unbroken_and_its_next_move_changes_only_its_end() {
    const SIDE: i64 = 40;
    const CELL: f32 = 10.0;
    let board = Board::new(SIDE as u32, SIDE as u32, Topology::Bounded).unwrap();
    let knight = Knight::new(1, 0).unwrap();
    let square = |step: i64| to_and_fro(step, SIDE);
    let route = Route::through(board, &knight, square(0), (1..SIDE * SIDE).map(square)).unwrap();
    let look = Look::light().bare(true).cell(CELL as u32).resolved();
    let (blank, accent) = (look.theme.background, look.theme.accent);
    let after = |moves: usize| {
        let route = &route;
        scene(&look, &knight, board, move |view| {
            ShortestPaths::new(view, &[(route, accent)], None, &[]).mark(view, moves)
        })
    };
    let centre = |Square { x, y }: Square| Point::new(x as f32 + 0.5, (SIDE - y) as f32 - 0.5) * CELL;

    let (earlier, later) = (after(1_000), after(1_001));
    for step in (1..SIDE * SIDE).step_by(7).filter(|step| step.abs_diff(1_000) > 2) {
        let midway = centre(square(step - 1)).towards(centre(square(step)), 0.5);
        assert_eq!(colour_under(&earlier, midway), if step < 1_000 { accent } else { blank }, "{step}");
    }
    let shapes = |scene: &Scene<'_>| {
        let mut shapes = Vec::new();
        Mark::Group(None, scene.marks.clone()).for_each(&mut |mark| {
            if let Mark::Shape(shape) = mark {
                shapes.push(shape.clone());
            }
        });
        shapes
    };
    let old_shapes = shapes(&earlier);
    let new_bounds = shapes(&later).into_iter().filter(|shape| !old_shapes.contains(shape)).map(|shape| shape.bounds());
    assert!(new_bounds.reduce(Rect::union).unwrap().height() < 4.0 * CELL);
}
