//! Every kind of figure on awkward shapes, in both themes: nothing leaves the canvas, no two texts
//! overlap, every text can be read, and the plan's estimate of the size is not too small.

use super::atlas::{Measure, Plane};
use super::chain::graph;
use super::chain::network::{GraphOptions, Layout};
use super::roam::{ColorBy, Roams};
use super::*;
use crate::analysis::UNWATCHED;
use crate::analysis::clock::Dial;
use crate::analysis::fields::{Field, FieldQuery, FieldValues};
use crate::analysis::graph::chain::Outside;
use crate::analysis::graph::classes::Classes;
use crate::analysis::graph::distances::Distances;
use crate::analysis::graph::paths;
use crate::analysis::graph::walk::Walk;
use crate::analysis::markov::simulation::{Simulation, Trials};
use crate::analysis::markov::survival::Survival;
use crate::analysis::obstacles::Census;
use crate::chess::{Board, Case, Knight, Square, Topology};
use crate::encode::colour_under;
use crate::parse::Choice;
use crate::scene::{Animation, Mark, Origin, Rect, Scene};

fn case(knight: &str, width: u32, height: u32, topology: Topology) -> Case {
    Case::new(knight.parse().unwrap(), Board::new(width, height, topology).unwrap(), Square::new(0, 0)).unwrap()
}

fn shapes() -> Vec<Vec<Case>> {
    use Topology::{Bounded, Cylinder, Modular};
    let knights =
        |count: u32, side| (0..count).map(|i| case(&format!("{},{}", 6 + i / 6, i % 6), side, side, Bounded)).collect();
    vec![
        vec![case("2,1", 1, 1, Bounded)],
        vec![case("2,1", 3, 40, Cylinder)],
        vec![case("2,1", 40, 3, Bounded)],
        vec![case("3,1", 200, 200, Bounded)],
        vec![case("9,9", 8, 8, Bounded)],
        vec![case("23,0", 46, 46, Modular)],
        vec![case("5,2", 7, 7, Modular), case("squirrel+fiveleaper+flamingo", 12, 5, Bounded)],
        knights(20, 9),
        knights(36, 12),
    ]
}

fn looks() -> [Look; 3] {
    let plain = |theme| Look { theme, ..Look::default() };
    let title = format!("{} {}", "A very long title ".repeat(8), "W".repeat(90));
    let odd = Theme::light().adjusted(Some("#555".parse().unwrap()), Some(&"magma".parse().unwrap()));
    [
        plain(Theme::light()),
        plain(Theme::dark()).title(&title).origin(Origin::Top),
        Look { columns: Some(3), ..plain(odd) },
    ]
}

fn inspect(scene: &Scene<'_>) {
    let (canvas, about) = (Rect::new(0.0, 0.0, scene.width as f32, scene.height as f32), &scene.description);
    let (mut texts, mut ground) = (Vec::new(), Scene { marks: Vec::new(), ..scene.clone() });
    for mark in &scene.marks {
        mark.for_each(&mut |mark| match mark {
            Mark::Text(text) => texts.push(text.clone()),
            // Thin lines and a label's own rule are no ground to be read on.
            Mark::Shape(shape) if shape.stroke.is_some_and(|line| line.width < 10.0) => {}
            Mark::Block(area, _) if area.height().min(area.width()) < 3.0 => {}
            _ => ground.marks.push(mark.clone()),
        });
    }
    fn inside(marks: &[Mark<'_>], canvas: Rect) -> bool {
        marks.iter().all(|mark| match mark {
            Mark::Group(None, marks) => inside(marks, canvas),
            Mark::Text(text) => canvas.union(text.bounds()) == canvas,
            _ => mark.reach().is_none_or(|area| canvas.union(area) == canvas),
        })
    }
    assert!(inside(&scene.marks, canvas), "a mark leaves the canvas: {about}");
    for (place, text) in texts.iter().enumerate() {
        let covered = texts[..place].iter().find(|other| other.bounds().overlaps(text.bounds()));
        assert!(covered.is_none(), "{text:?} overlaps {covered:?}: {about}");
        if place % texts.len().div_ceil(60) == 0 {
            let contrast = text.colour.contrast(colour_under(&ground, text.bounds().centre()));
            assert!(contrast >= 4.5, "{text:?} has a contrast of {contrast}: {about}");
        }
    }
}

fn inspect_frames(animation: &Animation<'_>) {
    for frame in
        [0, 1, animation.frames / 2, animation.frames - 1].into_iter().filter(|&frame| frame < animation.frames)
    {
        let mut scene = animation.backdrop.clone();
        scene.marks.extend((animation.frame)(frame));
        inspect(&scene);
    }
}

fn on_every_shape(draw: impl Fn(&Look, &[Case])) {
    looks().iter().for_each(|look| shapes().iter().for_each(|cases| draw(look, cases)));
}

#[test]
fn reach() {
    on_every_shape(|look, cases| {
        let distances: Vec<_> = cases.iter().map(|case| Distances::new(case, UNWATCHED)).collect();
        let route = |(case, distances): (&Case, _)| {
            let target = case.board().square(case.board().area() - 1);
            (target, paths::shortest(case, distances, target))
        };
        let routes: Vec<_> = cases.iter().zip(&distances).map(route).collect();
        let animation =
            reach::draw(look, reach::Reaches { cases, distances: &distances, routes: &routes, cycle: None });
        inspect_frames(&animation);
        let extents: Vec<_> = cases.iter().map(|case| extent(case.board(), (0, 0))).collect();
        let (width, height) = estimated_size(look, &extents, Cell::PLAIN);
        assert!(width * height * 1.5 > f64::from(animation.backdrop.width * animation.backdrop.height));
    });
}

#[test]
fn roam() {
    on_every_shape(|look, cases| {
        for (colour_by, may_fall) in [(ColorBy::Time, false), (ColorBy::Parity, true), (ColorBy::Congruence, false)] {
            let walks: Vec<_> = cases.iter().map(|case| Walk::new(case, 13, 5, may_fall)).collect();
            let roams = Roams { cases, walks: &walks, may_fall, colour_by };
            inspect_frames(&roam::film(look, roams, 4));
            inspect(&roam::still(look, roams));
        }
    });
}

#[test]
fn survival() {
    on_every_shape(|look, cases| {
        for (steps, log) in [(0, false), (20, false), (20, true), (1200, true)] {
            let trials = Trials { count: 100, seed: 1, steps, to_the_fall: false };
            let curves: Vec<_> = cases.iter().map(|case| Survival::new(case, steps, UNWATCHED).unwrap()).collect();
            let simulations: Vec<_> = cases.iter().map(|case| Simulation::new(case, trials, UNWATCHED)).collect();
            inspect(&survival::draw(
                look,
                survival::Curves { cases, curves: &curves, simulated: Some((100, &simulations)), log },
            ));
        }
    });
}

#[test]
fn classes() {
    on_every_shape(|look, cases| {
        let variants = [
            (Outside::None, false, false, false),
            (Outside::Sink, true, false, true),
            (Outside::Rim, false, true, false),
            (Outside::Sink, false, false, true),
        ];
        for (outside, orbits, condense, probabilities) in variants {
            let classes: Vec<_> = cases.iter().map(|case| Classes::new(case, outside, orbits, UNWATCHED)).collect();
            inspect(&graph::draw(
                look,
                cases,
                &classes,
                GraphOptions { condense, probabilities, layout: Layout::Pinned },
            ));
        }
    });
}

#[test]
fn map() {
    for cases in shapes() {
        for &(field, _) in Field::WORDS {
            let query =
                FieldQuery { field, steps: 3, exact: field != Field::Obstacles && cases[0].board().area() < 100 };
            let maps: Vec<_> = cases.iter().map(|case| FieldValues::new(case, query, UNWATCHED).unwrap()).collect();
            looks().iter().for_each(|look| inspect(&map::still(look, &cases, query, &maps)));
        }
    }
}

#[test]
fn atlas() {
    for (widths, heights) in [(1, 1), (3, 40), (40, 3), (60, 60)] {
        let shape = Board::new(widths, heights, Topology::Bounded).unwrap();
        let board = |cell: Square| Board::new(cell.x as u32 + 1, cell.y as u32 + 1, Topology::Bounded).unwrap();
        let cases: Vec<_> = shape
            .squares()
            .map(|cell| Case::new(Knight::new(3, 2).unwrap(), board(cell), Square::new(0, 0)).unwrap())
            .collect();
        let censuses: Vec<_> = cases.iter().map(|case| Census::new(case, &Distances::new(case, UNWATCHED))).collect();
        let axes = Axes { across: (1..=widths).collect(), along: (1..=heights).collect() };
        let panels = vec![("one".to_owned(), (0..cases.len()).collect()); 2];
        let plane = Plane { over_boards: true, axes, shape, panels, shared: "Boards".to_owned() };
        for &(measure, _) in Measure::WORDS {
            looks().iter().for_each(|look| inspect(&atlas::draw(look, &plane, &cases, &censuses, measure)));
        }
    }
}

#[test]
fn clock() {
    for moduli in [vec![1], vec![12, 11], vec![2, 60, 200], (1..=36).collect()] {
        let dials: Vec<_> = moduli.into_iter().map(|modulus| Dial { modulus, stride: 7, start: 1 }).collect();
        looks().iter().for_each(|look| inspect_frames(&clock::draw(look, &dials)));
    }
}

#[test]
fn a_gifs_frames_equal_full_repaints() {
    use crate::encode::assert_equals_full_repaints;

    let [plain, ..] = looks();
    let see_through = Theme::dark().adjusted(Some(Background::None), None);
    let small = Look { cell: Some(20), ..plain };
    let looks = [
        Look { labels: Labels::On, ..small.clone() },
        Look { bare: true, scale: 2, cell: Some(9), ..small.clone() },
        Look { theme: see_through, ..small },
    ];
    let cases = [case("5,2", 7, 7, Topology::Modular), case("2,1", 9, 6, Topology::Bounded)];
    for look in &looks {
        // More frames than one run of the encoder holds.
        let walks: Vec<_> = cases.iter().map(|case| Walk::new(case, 10, 3, true)).collect();
        let roams = Roams { cases: &cases, walks: &walks, may_fall: true, colour_by: ColorBy::Time };
        assert_equals_full_repaints(&roam::film(look, roams, 3));

        let distances: Vec<_> = cases.iter().map(|case| Distances::new(case, UNWATCHED)).collect();
        let target = Square::new(5, 5);
        let routes = [0, 1].map(|panel| (target, paths::shortest(&cases[panel], &distances[panel], target)));
        let reaches = reach::Reaches { cases: &cases, distances: &distances, routes: &routes, cycle: None };
        assert_equals_full_repaints(&reach::draw(look, reaches));

        let query = FieldQuery { field: Field::Occupancy, steps: 5, exact: false };
        let histories: Vec<_> = cases.iter().map(|case| crate::analysis::fields::history(case, query)).collect();
        assert_equals_full_repaints(&map::film(look, &cases, query, &histories));
        assert_equals_full_repaints(&clock::draw(look, &[Dial { modulus: 11, stride: 3, start: 1 }]));
    }
}
