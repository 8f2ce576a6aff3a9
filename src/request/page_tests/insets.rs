//! Pages with insets and close-ups: nothing clips or overlaps, the main panel stays large and the page stays short.

use proptest::sample::select;

use super::{FIGURES, LOOKS, can_draw, case, inspect_all, leaves, samples, with_artefact};
use crate::chess::{Case, Topology};
use crate::encode::Format;
use crate::scene::Mark;
use crate::testing::any_case;

#[test]
fn close_ups_fit_their_pages() {
    let zooms = ["corner:center", "center:center", "corner:far-corner", "corner:center|center:far-corner"];
    let figure = (select(FIGURES), select(LOOKS), select(zooms.to_vec()), 160..500_u32, any_case(4, 20));
    let figures = samples(figure).filter(|(figure, ..)| !figure.starts_with("survival")).map(
        |(figure, look, zoom, half, case)| (format!("{figure} {look} zoom={zoom} width={}", 2 * half), vec![case]),
    );
    inspect_all(figures.filter(|(line, cases)| can_draw(line, cases)).take(120).collect());
}

#[test]
fn tables_fit_narrow_pages() {
    let knights = |max: u32| (1..=max).flat_map(move |a| (1..=a).map(move |b| format!("{a},{b}")));
    let mut figures = Vec::new();
    for (max, side, width) in [(4, 8, 320), (4, 8, 700), (6, 20, 700), (9, 12, 700)] {
        let cases: Vec<Case> = knights(max).map(|knight| case(&knight, side, side, Topology::Bounded)).collect();
        figures.extend(["reach", "leaps"].map(|figure| (format!("{figure} table=true width={width}"), cases.clone())));
    }
    inspect_all(figures);
}

/// Returns the page's height, and the longer side of its largest grid of squares.
fn height_and_main_side(line: &str, cases: &[Case]) -> (u32, f32) {
    let measured = with_artefact(line, cases, Format::Png, |artefact| {
        let scene = artefact.scene().unwrap();
        let side = |mark: &Mark<'_>| match mark {
            Mark::Cells(cells) => cells.bounds().width().max(cells.bounds().height()),
            _ => 0.0,
        };
        (scene.height, leaves(&scene.marks).iter().map(side).fold(0.0, f32::max))
    });
    measured.unwrap()
}

#[test]
fn insets_keep_the_main_panel_over_half_the_page_and_the_page_short() {
    let figures = samples((select(FIGURES), any_case(5, 30))).map(|(figure, case)| (figure, [case]));
    for (figure, cases) in figures.filter(|(figure, cases)| can_draw(figure, cases)).take(100) {
        let (height, side) = height_and_main_side(figure, &cases);
        let (plain_height, plain_side) = height_and_main_side(&format!("{figure} hide=insets"), &cases);
        assert!(height <= plain_height.max(910), "{figure} for {} is {height} px tall", cases[0]);
        assert!(side >= plain_side.min(350.0), "{figure} for {} has a board of {side} px", cases[0]);
    }
}
