//! Composed pages: as on any page nothing clips or overlaps, and the parts share their edges and their room.

use std::panic::{AssertUnwindSafe, catch_unwind};

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;

use super::{FIGURES, can_draw, case, inspect_text, leaves, request, samples};
use crate::chess::{Case, Topology};
use crate::commands::Compose;
use crate::encode::Format;
use crate::error::Result;
use crate::figure::{Length, Look};
use crate::limits::cost::UNWATCHED;
use crate::request::{InputFiles, ListedRequest, ResolvedRequest, Worker};
use crate::scene::{Mark, Output, Outputs, Rect, Scene};
use crate::testing::any_case;

type Parts = Vec<(&'static str, Vec<Case>)>;

fn with_page<T>(parts: &Parts, look: &Look, inspect: impl Fn(&Scene<'_>) -> T) -> Result<T> {
    let wanted = Outputs::only(Output::Still);
    let parts = parts.iter().map(|(line, cases)| Ok(request(line, cases, wanted)?.source)).collect::<Result<_>>()?;
    let page = ListedRequest::new(Compose::request(parts, look), &InputFiles::default())?;
    let page = ResolvedRequest::new(page, &look.own_theme()?, wanted)?;
    let analysed = page.analyse(wanted, Worker { cost: page.admit(&[Format::Png])?, progress: UNWATCHED })?;
    Ok(inspect(page.present(&*analysed, Format::Png)?.scene().unwrap()))
}

fn boards(scene: &Scene<'_>) -> Vec<Rect> {
    let grids = leaves(&scene.marks[2..]).into_iter().filter(|mark| matches!(mark, Mark::Cells(_)));
    let mut boards: Vec<Rect> = grids.filter_map(|grid| grid.bounds()).collect();
    boards.dedup();
    boards
}

fn pixels(count: u32) -> Length {
    count.to_string().parse().unwrap()
}

fn on_square_board(line: &'static str, knight: &str, side: u32) -> (&'static str, Vec<Case>) {
    (line, vec![case(knight, side, side, Topology::Bounded)])
}

/// The keys and the words of a page must stand beside its boards, and never on them.
fn inspect(scene: &Scene<'_>, about: &str) {
    inspect_text(scene, about);
    let boards = boards(scene);
    for mark in leaves(&scene.marks[..2]) {
        let area = if let Mark::Text(text) = &mark { Some(text.bounds()) } else { mark.bounds() };
        assert!(
            !boards.iter().any(|board| area.is_some_and(|area| area.overlaps(*board))),
            "{area:?} is on a board: {about}"
        );
    }
}

/// Returns the look that the hint of a refusal for size asks for.
fn as_hinted(look: &Look, hint: &str) -> Look {
    let asked = |flag: &str| Some(pixels(hint.split_once(flag)?.1.split_once('`')?.0.parse().unwrap()));
    Look { width: asked("`--width ").or(look.width), height: asked("`--height ").or(look.height), ..look.clone() }
}

#[test]
fn random_parts_fit_their_page_or_the_one_that_a_refusal_names() {
    let figures =
        [FIGURES, &["clock moduli=12|5", "trapped max-steps=40", "armies window=9", "reach mark=0,0:here labels=off"]]
            .concat();
    let cases = prop_oneof![3 => vec(any_case(5, 14), 1), 1 => vec(any_case(5, 9), 2..5)];
    let parts = prop_oneof![3 => vec((select(figures.clone()), cases.clone()), 1..5), 1 => vec((select(figures), cases), 5..10)];
    let look = (
        any::<bool>(),
        prop_oneof![Just(170), Just(350), 170..700_u32],
        prop::option::weighted(0.25, 1..5_u32),
        prop::option::weighted(0.25, 150..700_u32),
    )
        .prop_map(|(is_dark, half_width, columns, half_height)| Look {
            width: Some(pixels(2 * half_width)),
            height: half_height.map(|half| pixels(2 * half)),
            columns,
            ..if is_dark { Look::dark() } else { Look::light() }.title("A title").note("A note")
        });
    let mut failures = 0;
    for (number, (mut parts, mut look)) in samples((parts, look)).take(60).enumerate() {
        parts.retain(|(line, cases)| can_draw(line, cases));
        parts.push(on_square_board("leaps", "2,1", 5));
        if number % 4 > 0 {
            look.notes.clear();
        }
        let lines: Vec<String> =
            parts.iter().map(|(line, cases)| format!("{line} for {} × {}", cases.len(), cases[0])).collect();
        let about = format!("{lines:?} at {:?} by {:?} in {:?} columns", look.width, look.height, look.columns);
        let draw = |look: &Look| {
            with_page(&parts, look, |scene| {
                assert_eq!(Some(pixels(scene.width)), look.width, "{about}");
                assert!(look.height.is_none_or(|height| height == pixels(scene.height)), "{about}");
                inspect(scene, &about);
            })
        };
        let check = || {
            let Err(refusal) = draw(&look) else { return };
            assert!(look.columns.is_some() || look.height.is_some(), "{refusal}: {about}");
            draw(&as_hinted(&look, refusal.hint().unwrap()))
                .unwrap_or_else(|error| panic!("{refusal}, then {error}: {about}"));
        };
        failures += usize::from(catch_unwind(AssertUnwindSafe(check)).is_err());
    }
    assert_eq!(failures, 0);
}

#[test]
fn boards_of_a_row_share_their_top_and_nearly_their_height() {
    let parts = vec![
        on_square_board("leaps", "3,1", 7),
        on_square_board("reach title=A_caption_so_long_that_it_takes_more_lines_than_the_others_do", "3,1", 8),
        on_square_board("map", "2,1", 5),
    ];
    for width in [700, 850, 1200] {
        let boards = with_page(&parts, &Look::light().width(pixels(width)).columns(3), boards).unwrap();
        assert_eq!(boards.len(), 3);
        for board in &boards {
            assert_eq!(board.top, boards[0].top, "at {width}");
            assert!((board.height() - boards[0].height()).abs() <= 4.0, "{boards:?} at {width}");
        }
        assert_eq!(boards[2].right, width as f32 - 18.0, "the last board meets the margin at {width}");
    }
}

#[test]
fn columns_line_up_down_to_a_short_last_row() {
    let parts: Parts = [8, 7, 8, 5, 8, 9, 8].into_iter().map(|side| on_square_board("reach", "2,1", side)).collect();
    let boards = with_page(&parts, &Look::light().columns(3), boards).unwrap();
    for (above, below) in boards.iter().zip(&boards[3..]) {
        assert_eq!(above.left, below.left, "{boards:?}");
        assert!(above.bottom < below.top, "{boards:?}");
    }
    assert_eq!(boards[6].width(), boards[4].width());
}

#[test]
fn a_dense_board_gets_more_room_than_a_leap() {
    let parts = vec![on_square_board("leaps", "2,1", 5), on_square_board("reach", "2,1", 60)];
    let boards = with_page(&parts, &Look::light(), boards).unwrap();
    assert!(boards[1].width() > 2.0 * boards[0].width(), "{boards:?}");
}
