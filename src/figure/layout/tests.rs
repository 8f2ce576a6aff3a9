//! Panels of different kinds on one page, and the choice between a figure and its fallback.

use std::cell::RefCell;

use super::{BoardBody, Body, CellNeeds, Drawing, FigureSpec, Headings, Key, Panel, Place, Placement, Vocabulary};
use crate::analysis::clock::Dial;
use crate::chess::{Board, Case, Square, Topology};
use crate::figure::reach::Reaches;
use crate::figure::style::Style;
use crate::figure::survival::Curves;
use crate::figure::{Length, Look, ResolvedLook, clock, reach, survival};
use crate::numbers;
use crate::scene::{Mark, Rect, Scene};
use crate::text::prose::Digits;

fn case(knight: &str, side: u32) -> Case {
    let board = Board::new(side, side, Topology::Bounded).unwrap();
    Case::new(knight.parse().unwrap(), board, Square::new(0, 0)).unwrap()
}

fn look(width: &str, height: Option<&str>, columns: Option<u32>) -> ResolvedLook {
    let length = |text: &str| text.parse::<Length>().unwrap();
    let mut look = Look::light().resolved();
    (look.width, look.height, look.columns) = (Some(length(width)), height.map(length), columns);
    look
}

/// Returns the placement that a figure of one panel sees, when that panel has this place.
fn alone<'a>(look: &'a ResolvedLook, panel: &Panel, place: &Place) -> Placement<'a> {
    let place = Place { panel: 0, ..place.clone() };
    let style = Style::new(look);
    Placement::new(style, std::slice::from_ref(panel), vec![place], Vocabulary::new(look))
}

/// Puts figures of one panel each on one page. Each keeps its own key, and its title becomes its caption.
/// `areas` receives the rectangles that they are drawn in.
fn joined<'a>(look: &'a ResolvedLook, parts: Vec<FigureSpec<'a>>, areas: &'a RefCell<Vec<Rect>>) -> FigureSpec<'a> {
    let large = Place::new(0, Rect::new(0.0, 0.0, 600.0, 400.0), 50.0);
    let mut panels = Vec::new();
    for part in &parts {
        assert_eq!(part.panels.len(), 1);
        let (headings, key) = (part.headings_and_key)(&alone(look, &part.panels[0], &large));
        panels.push(Panel { caption: headings.title, key, ..part.panels[0].clone() });
    }
    let headings = Headings { title: "A plot, a dial and three boards".to_owned(), ..Headings::default() };
    FigureSpec::with_fixed_words(look, panels, (headings, Key::default()), move |placement| {
        areas.replace(placement.places.iter().map(|place| place.area).collect());
        let draw =
            |(part, place): (&FigureSpec<'a>, &Place)| (part.draw)(&alone(look, &part.panels[0], place)).last_frame();
        Drawing::Still(parts.iter().zip(&placement.places).flat_map(draw).collect())
    })
}

/// Calls `check` with pages of several sizes and orders, and with the rectangles of each page's panels.
fn for_each_mixed_page(check: impl Fn(&Scene<'_>, &[Rect])) {
    let cases = [case("2,1", 8), case("3,1", 6), case("3,2", 20)];
    let distances = cases.each_ref().map(|case| numbers::distances(case).unwrap());
    let curves = [numbers::survival(&cases[0], 3).unwrap()];
    let dials = [Dial { modulus: 12, stride: 5, start: 0 }];
    let looks =
        [look("700", None, None), look("320", None, None), look("1200", Some("900"), None), look("900", None, Some(3))];
    for (look, turn) in looks.iter().flat_map(|look| (0..5).map(move |turn| (look, turn))) {
        let curves = Curves { cases: &cases[..1], curves: &curves, simulated: None, log: false, digits: Digits(None) };
        let board = |index: usize| {
            let (cases, distances) = (&cases[index..=index], &distances[index..=index]);
            reach::spec(look, Reaches { cases, distances, routes: &[], bundles: &[], cycle: None })
        };
        let areas = RefCell::default();
        let mut parts =
            vec![survival::spec(look, curves), clock::still_spec(look, &dials), board(0), board(1), board(2)];
        parts.rotate_left(turn);
        let scene = joined(look, parts, &areas).page().unwrap().into_still();
        check(&scene, &areas.borrow());
    }
}

/// Returns the bounds of each text, and of each other mark that is not a group.
fn bounds(marks: &[Mark<'_>]) -> (Vec<Rect>, Vec<Rect>) {
    let (mut texts, mut others) = (Vec::new(), Vec::new());
    for mark in marks {
        mark.for_each(&mut |leaf| match leaf {
            Mark::Text(text) => texts.push(text.bounds()),
            _ => others.extend(leaf.bounds()),
        });
    }
    (texts, others)
}

fn assert_apart(areas: &[Rect]) {
    for (index, area) in areas.iter().enumerate() {
        assert_eq!(areas[..index].iter().find(|other| other.overlaps(*area)), None, "{area:?}");
    }
}

#[test]
fn nothing_leaves_a_page_of_mixed_panels() {
    for_each_mixed_page(|scene, _| {
        let page = Rect::new(0.0, 0.0, scene.width as f32, scene.height as f32);
        let (texts, others) = bounds(&scene.marks);
        for area in texts.into_iter().chain(others) {
            assert_eq!(page.union(area), page);
        }
    });
}

#[test]
fn no_texts_overlap_on_a_page_of_mixed_panels() {
    for_each_mixed_page(|scene, _| assert_apart(&bounds(&scene.marks).0));
}

#[test]
fn mixed_panels_keep_clear_of_each_other_and_of_the_words_and_keys() {
    for_each_mixed_page(|scene, areas| {
        assert_eq!(areas.len(), 5);
        let (texts, others) = bounds(&scene.marks[..2]);
        for area in texts.into_iter().chain(others) {
            assert_apart(&[areas, &[area]].concat());
        }
    });
}

/// Returns a figure with a title and a board of 8 × 8 that asks for squares of this side.
fn titled<'a>(look: &'a ResolvedLook, title: &str, labelled: f32) -> FigureSpec<'a> {
    let body = BoardBody::of(look, &case("2,1", 8), CellNeeds { side_for_labels: labelled, ..CellNeeds::PLAIN });
    let words = (Headings { title: title.to_owned(), ..Headings::default() }, Key::default());
    FigureSpec::with_fixed_words(look, vec![Panel::new(Body::Board(body))], words, |_| Drawing::Still(Vec::new()))
}

#[test]
fn a_fallback_is_drawn_only_if_the_labels_have_no_room() {
    for (width, expected) in [("700", "Full."), ("320", "Plain.")] {
        let look = look(width, None, None);
        let scene = titled(&look, "Full", 60.0).or(titled(&look, "Plain", 0.0)).page().unwrap().into_still();
        assert_eq!(scene.description, expected);
    }
}

#[test]
fn the_labels_of_one_panel_do_not_starve_the_others() {
    let look = look("700", Some("900"), Some(2));
    let panel = |side: u32, side_for_labels: f32| {
        let cell = CellNeeds { side_for_labels, ..CellNeeds::PLAIN };
        Panel::new(Body::Board(BoardBody::of(&look, &case("2,1", side), cell)))
    };
    let panels = vec![panel(5, 0.0), panel(14, 37.0), panel(5, 0.0), panel(14, 0.0)];
    let cells = RefCell::new(Vec::new());
    let spec = FigureSpec::with_fixed_words(&look, panels, (Headings::default(), Key::default()), |placement| {
        cells.replace(placement.views.iter().map(|view| view.cell).collect());
        Drawing::Still(Vec::new())
    });
    spec.page().unwrap().into_still();
    assert_eq!(cells.borrow()[1], cells.borrow()[3]);
}

#[test]
fn the_words_are_those_of_the_size_that_is_drawn() {
    for height in [None, Some("200"), Some("400")] {
        let look = look("700", height, None);
        let drawn_cell = RefCell::new(0.0);
        let headings_and_key = |placement: &Placement<'_>| {
            (Headings { title: placement.views[0].cell.to_string(), ..Headings::default() }, Key::default())
        };
        let spec = FigureSpec::new(&look, titled(&look, "", 0.0).panels, headings_and_key, |placement| {
            drawn_cell.replace(placement.views[0].cell);
            Drawing::Still(Vec::new())
        });
        let description = spec.page().unwrap().into_still().description;
        assert_eq!(description, format!("{}.", drawn_cell.borrow()));
    }
}
