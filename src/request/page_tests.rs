//! Every figure, over seeded cases, widths and looks: nothing leaves the page, no two texts overlap,
//! every text can be read, and the key lists what appears.

mod composed;
mod insets;
mod inspectors;

use std::panic::catch_unwind;
use std::sync::Arc;

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;
use proptest::strategy::ValueTree;
use proptest::test_runner::TestRunner;

use self::inspectors::{inspect_key, inspect_text, leaves};
use super::{CaseOptions, Cases, InputFiles, Kind, ListedRequest, Request, ResolvedRequest, Worker};
use crate::chess::{Board, Case, Shape, Square, Topology};
use crate::commands::{ALL, Field};
use crate::encode::{Format, assert_equals_full_repaints};
use crate::error::Result;
use crate::figure::Theme;
use crate::limits::cost::UNWATCHED;
use crate::scene::{Artefact, Mark, Output, Outputs, Point, Rect};
use crate::testing::{any_case, seeded};
use crate::text::parse::Choice;

/// Each line is a command and its options, as `name=value`. In a value, `_` is a space and `|` separates items.
const FIGURES: &[&str] = &[
    "reach",
    "reach to=center",
    "reach cycle=3",
    "leaps",
    "roam",
    "roam steps=150",
    "roam fall=true color-by=parity",
    "tour",
    "tour closed=true reachable=true",
    "tour symmetry=quarter",
    "survival",
    "survival simulate=100",
    "survival log=true steps=1200",
    "classes",
    "classes outside=rim",
    "classes outside=sink orbits=true probabilities=true",
    "classes outside=landings condense=true",
    "map show=moves",
    "map show=parity",
    "map show=congruence",
    "map show=classes",
    "map show=orbits",
    "map show=obstacles",
    "map show=survival steps=3",
    "map show=lifetime",
    "map show=occupancy steps=4",
    "map show=occupancy steps=5 legal=true",
    "map show=visits",
    "map show=exits",
    "map show=stationary exact=true",
    "map show=return",
    "map show=hitting",
    "map show=arrival",
];

const LOOKS: &[&str] = &["", "theme=dark flip=true", "coords=centered origin=top", "background=#555 palette=magma"];

fn kind(name: &str) -> Kind {
    *ALL.iter().find(|kind| kind.name == name).unwrap()
}

fn request(line: &str, cases: &[Case], wanted: Outputs) -> Result<ResolvedRequest> {
    let mut words = line.split_whitespace();
    let mut request = Request::new(kind(words.next().unwrap()));
    let mut cases = match request.case_options() {
        Some(options) if options.has_boards => CaseOptions::of_cases(cases.to_vec()).list(&InputFiles::default())?,
        Some(_) => {
            CaseOptions::of_knights(cases.iter().map(|case| case.knight().clone())).list(&InputFiles::default())?
        }
        None => Cases::default(),
    };
    for (name, value) in words.map(|word| word.split_once('=').unwrap()) {
        if (name, value) == ("theme", "dark") {
            request.look.own_theme = Theme::dark();
            continue;
        }
        if name == "values" {
            let grid = value.replace('|', "\n").replace('_', " ");
            cases = cases.with_values(Arc::new(grid.parse()?), false);
            continue;
        }
        let texts: Vec<String> = value.split('|').map(|text| text.replace('_', " ")).collect();
        match request.options().iter_mut().find(|option| option.flag.key == name) {
            Some(option) => option.replace(&texts)?,
            // Plots and dials have no board to turn.
            None => assert!(["flip", "origin", "coords"].contains(&name), "{line}: no option {name}"),
        }
    }
    let theme = request.look.own_theme()?;
    ResolvedRequest::new(ListedRequest::with_cases(request, cases)?, &theme, wanted)
}

fn samples<S: Strategy>(strategy: S) -> impl Iterator<Item = S::Value> {
    let mut runner = TestRunner::new(seeded(1));
    std::iter::repeat_with(move || strategy.new_tree(&mut runner).unwrap().current())
}

fn with_artefact<T>(line: &str, cases: &[Case], format: Format, inspect: impl Fn(&Artefact<'_>) -> T) -> Result<T> {
    let wanted = Outputs::only(format.output());
    let request = request(line, cases, wanted)?;
    let analysed = request.analyse(wanted, Worker { cost: request.admit(&[format])?, progress: UNWATCHED })?;
    Ok(inspect(&request.present(&*analysed, format)?))
}

fn inspect(line: &str, cases: &[Case]) {
    let about = format!("{line} for {}", cases.iter().take(6).map(Case::to_string).collect::<Vec<_>>().join("; "));
    let width = line.split("width=").nth(1).map(|width| width.parse::<u32>().unwrap());
    let drawn = with_artefact(line, cases, Format::Png, |artefact| {
        let scene = artefact.scene().unwrap();
        assert!(width.is_none_or(|width| scene.width == width), "it is {} px wide: {about}", scene.width);
        inspect_text(scene, &about);
        let has_gaps = cases.iter().filter_map(|case| case.surface().blocks()).any(|blocks| blocks.has_gaps());
        inspect_key(scene, line.starts_with("reach") || line.starts_with("map"), has_gaps, cases.len() == 1, &about);
    });
    drawn.unwrap_or_else(|error| panic!("{error}: {about}"));
}

fn case(knight: &str, width: u32, height: u32, topology: Topology) -> Case {
    Case::new(knight.parse().unwrap(), Board::new(width, height, topology).unwrap(), Square::new(0, 0)).unwrap()
}

/// Returns false for a target that is blocked, and for a figure that the plane does not serve.
fn can_draw(line: &str, cases: &[Case]) -> bool {
    let refusal = request(line, cases, Outputs::only(Output::Still));
    !refusal.is_err_and(|error| ["is blocked", "is endless"].iter().any(|words| error.message().contains(words)))
}

/// Reports every figure that fails, since one fault seldom comes alone.
fn inspect_all(figures: Vec<(String, Vec<Case>)>) {
    let fails = |(line, cases): &&(String, Vec<Case>)| catch_unwind(|| inspect(line, cases)).is_err();
    assert_eq!(figures.iter().filter(fails).count(), 0, "of {} figures", figures.len());
}

#[test]
fn random_figures_fit_their_pages() {
    let cases = prop_oneof![vec(any_case(5, 14), 1), vec(any_case(5, 14), 2..6)];
    let half_width = prop_oneof![Just(160), 160..600_u32];
    let figure = (select(FIGURES), select(LOOKS), half_width, cases)
        .prop_map(|(figure, look, half_width, cases)| (format!("{figure} {look} width={}", 2 * half_width), cases));
    inspect_all(samples(figure).filter(|(line, cases)| can_draw(line, cases)).take(600).collect());
}

#[test]
fn awkward_shapes_fit_their_pages() {
    use Topology::{Bounded, Cylinder, Modular};
    let many = (0..36).map(|number| case(&format!("{},{}", 6 + number / 6, number % 6), 9, 9, Bounded)).collect();
    let shapes: [Vec<Case>; 8] = [
        vec![case("2,1", 1, 1, Bounded)],
        vec![case("2,1", 3, 40, Cylinder)],
        vec![case("2,1", 40, 3, Bounded)],
        vec![case("3,1", 200, 200, Bounded)],
        vec![case("9,9", 8, 8, Bounded)],
        vec![case("23,0", 46, 46, Modular)],
        vec![case("5,2", 7, 7, Modular), case("squirrel+fiveleaper+flamingo", 12, 5, Bounded)],
        many,
    ];
    let long_title = format!("title={}{}", "A_very_long_title_".repeat(8), "W".repeat(90));
    let mut figures = Vec::new();
    for (number, cases) in shapes.iter().enumerate() {
        for (figure_index, figure) in FIGURES.iter().enumerate() {
            let look = ["", "width=320", &long_title][(number + figure_index) % 3];
            figures.push((format!("{figure} {look}"), cases.clone()));
        }
    }
    inspect_all(figures);
}

#[test]
fn pieces_together_fit_their_pages() {
    let on = |side: u32, topology: Topology| {
        ["2,1", "3,1", "squirrel+fiveleaper"].map(|knight| case(knight, side, side, topology))
    };
    let starts =
        |file| Case::new("2,1".parse().unwrap(), Board::new(8, 3, Topology::Bounded).unwrap(), Square::new(file, 1));
    let groups = [
        on(1, Topology::Bounded).to_vec(),
        on(7, Topology::Modular).to_vec(),
        on(5, Topology::Plane).to_vec(),
        on(90, Topology::Bounded).to_vec(),
        (0..8).map(|file| starts(file).unwrap()).collect(),
    ];
    let mut figures = Vec::new();
    for cases in groups {
        for figure in ["leaps", "reach", "reach to=center"] {
            figures.extend(
                ["width=320", "theme=dark"].map(|look| (format!("{figure} together=true {look}"), cases.clone())),
            );
        }
    }
    inspect_all(figures);
}

#[test]
fn shapes_and_windows_on_the_plane_fit_their_pages() {
    let speckled: String =
        (0..200 * 200).map(|index| ["\n", "#", "."][(index % 200).min(1 + index % 7).min(2)]).collect();
    let shapes = [
        vec![shaped("...\n...\n...\n#.", Topology::Bounded)],
        vec![shaped("#.", Topology::Bounded), shaped("..#..\n.....\n#...", Topology::Cylinder)],
        vec![shaped(&speckled, Topology::Modular)],
    ];
    let windows = [("2,1", 9, 9), ("17,8", 3, 3), ("6,2", 200, 40), ("2,1", 1, 1)];
    let mut figures = Vec::new();
    for (figure_index, figure) in FIGURES.iter().enumerate() {
        let line = format!("{figure} {} width={}", LOOKS[figure_index % LOOKS.len()], [700, 320][figure_index % 2]);
        figures.extend(
            shapes.iter().map(|cases| (line.clone(), cases.clone())).filter(|(line, cases)| can_draw(line, cases)),
        );
        let cases = windows.map(|(knight, width, height)| vec![case(knight, width, height, Topology::Plane)]);
        figures
            .extend(cases.map(|cases| (line.clone(), cases)).into_iter().filter(|(line, cases)| can_draw(line, cases)));
    }
    assert!(figures.len() > 100);
    inspect_all(figures);
}

#[test]
fn given_values_fit_their_pages() {
    let long_words = format!("square,{0}|a1,{0}|b1,w/l", "a_very_long_name_".repeat(5));
    let files = ["-1.5,2e9,|0,4,1e-9|7,7,7", "p,q,r|s,t,u|v,w,p", "x,y,share|0,0,12.5%", &long_words];
    let mut figures = Vec::new();
    for (file, look) in files.iter().flat_map(|file| LOOKS.iter().map(move |look| (file, look))) {
        for (side, width) in [(3, 320), (3, 700), (40, 320)] {
            figures.push((
                format!("map values={file} {look} width={width}"),
                vec![case("2,1", side, side, Topology::Modular)],
            ));
        }
    }
    inspect_all(figures);
}

fn shaped(text: &str, topology: Topology) -> Case {
    let shape: Shape = text.parse().unwrap();
    Case::shaped("2,1".parse().unwrap(), &shape, topology, shape.squares().next().unwrap()).unwrap()
}

#[test]
fn named_squares_fit_their_pages() {
    let keypad = shaped("123\n456\n789\n#0", Topology::Bounded);
    let shapes = [
        vec![keypad.clone()],
        vec![keypad, shaped("W..\n.7.\n..j", Topology::Modular)],
        vec![shaped("abcdefgW\nijklmnop\nqrstuvwx\n01234567\nABCDEFGH", Topology::Cylinder)],
        vec![shaped(&format!("1{}\n{}", ".".repeat(30), "...\n".repeat(3)), Topology::Bounded)],
    ];
    let mut figures = Vec::new();
    for (figure_index, figure) in FIGURES.iter().enumerate() {
        for (number, cases) in shapes.iter().enumerate() {
            let size = ["width=700", "width=380", "rename=1=first|7=seventh width=1000"][(figure_index + number) % 3];
            figures.push((format!("{figure} {} {size}", LOOKS[figure_index % LOOKS.len()]), cases.clone()));
        }
        // These are the smallest squares that have tags.
        figures.extend((!figure.starts_with("survival")).then(|| (format!("{figure} cell=40"), shapes[0].clone())));
    }
    inspect_all(figures.into_iter().filter(|(line, cases)| can_draw(line, cases)).collect());
}

#[test]
fn every_name_stands_once_in_its_own_square_under_nothing() {
    let cases = [shaped("abc\ndef\nghi\n#j", Topology::Bounded)];
    let on_squares = |line: &&&str| !line.starts_with("survival") && !line.contains("orbits=true");
    for line in FIGURES.iter().filter(on_squares) {
        let drawn = with_artefact(line, &cases, Format::Png, |artefact| {
            let marks = leaves(&artefact.scene().unwrap().marks[2..]);
            let centre_of = |name: &str| {
                let is_it = |mark: &Mark<'_>| matches!(mark, Mark::Text(text) if text.string == name);
                assert_eq!(marks.iter().filter(|mark| is_it(mark)).count(), 1, "{name}: {line}");
                let first = marks.iter().position(is_it).unwrap();
                let centre = marks[first].bounds().unwrap().centre();
                let point = Rect::around(centre, 1.0);
                let is_over = |mark: &Mark<'_>| mark.bounds().is_some_and(|area| area.overlaps(point));
                assert!(!marks[first + 1..].iter().any(is_over), "{name} is covered: {line}");
                centre
            };
            let (first, step) = (centre_of("a"), centre_of("b").x - centre_of("a").x);
            assert!(step > 0.0, "{line}");
            for (name, x, y) in [("c", 2, 0), ("d", 0, 1), ("e", 1, 1), ("h", 1, 2), ("i", 2, 2), ("j", 1, 3)] {
                let offset = (centre_of(name) - first) * (1.0 / step);
                assert_eq!((offset.x.round(), offset.y.round()), (x as f32, y as f32), "{name}: {line}");
            }
        });
        drawn.unwrap();
    }
}

/// These patterns put marks in one file, one rank, a diagonal, a cluster and four corners, as steps from a square.
const MARK_PATTERNS: [[(i64, i64); 4]; 5] = [
    [(0, 0), (0, 4), (0, 2), (0, 1)],
    [(2, 0), (0, 0), (1, 0), (4, 0)],
    [(0, 0), (3, 3), (1, 1), (2, 2)],
    [(0, 0), (1, 0), (0, 1), (1, 1)],
    [(0, 0), (4, 0), (0, 4), (4, 4)],
];

#[test]
fn every_label_is_tied_to_its_own_square() {
    let labels = ["first", "second", "third", "fourth"];
    for (side, spread) in [(5, 1), (8, 1), (20, 1), (20, 3), (200, 1), (200, 20)] {
        for (pattern, width) in MARK_PATTERNS.iter().flat_map(|pattern| [(pattern, 700), (pattern, 320)]) {
            let first = i64::from(side) / 5 - 1;
            let squares = pattern.map(|(x, y)| (first + x * spread, first + y * spread));
            let marks: Vec<String> =
                squares.iter().zip(labels).map(|((x, y), text)| format!("{x},{y}:{text}")).collect();
            let line = format!("reach coords=0 mark={} width={width}", marks.join("|"));
            let cases = [case("2,1", side, side, Topology::Bounded)];
            let drawn = with_artefact(&line, &cases, Format::Png, |artefact| {
                let marks = leaves(&artefact.scene().unwrap().marks);
                for (number, label) in labels.iter().enumerate() {
                    assert_tied(&marks, &squares, number, label, &format!("{line} on {side}"));
                }
            });
            drawn.unwrap();
        }
    }
}

/// A label must name its square, or else be on a badge that its own ring alone touches or leads to.
fn assert_tied(marks: &[Mark<'_>], squares: &[(i64, i64)], label_index: usize, label: &str, about: &str) {
    let find_text = |words: &str| marks.iter().rposition(|mark| matches!(mark, Mark::Text(it) if it.string == words));
    let (x, y) = squares[label_index];
    let is_listed = find_text(&format!("{x},{y}: {label}")).is_some();
    let letter = ["A", "B", "C", "D"][label_index];
    let Some(text) = find_text(if is_listed { letter } else { label }) else {
        return assert!(is_listed, "{label} is missing: {about}");
    };
    let grids = marks.iter().filter_map(|mark| if let Mark::Cells(cells) = mark { Some(cells) } else { None });
    let cells = grids.max_by_key(|cells| cells.columns * cells.side).unwrap();
    let side = cells.side as f32;
    // A badge is its leader if it has one, two plates and its text. A leader starts on the ring.
    let anchor = match &marks[text - 3] {
        Mark::Shape(leader) if side < 14.0 => leader.at,
        _ => marks[text].bounds().unwrap().centre(),
    };
    let distance = |&(x, y): &(i64, i64)| {
        let centre = cells.corner + Point::new(x as f32 + 0.5, cells.rows as f32 - y as f32 - 0.5) * side;
        (centre - anchor).length()
    };
    let nearest = squares.iter().min_by(|first, second| distance(first).total_cmp(&distance(second)));
    assert_eq!(nearest, Some(&squares[label_index]), "{label}: {about}");
    assert!(distance(&squares[label_index]) <= side / 2.0 + 12.0, "{label} is adrift: {about}");
}

#[test]
fn labels_fit_their_pages() {
    let crowd: Vec<String> = (0..300).map(|number| format!("{},{}:mark_{number}", number % 20, number / 20)).collect();
    let long = format!("0,0:{}|0,0:again|7,7:corner", "many_words_".repeat(20));
    let mut figures = vec![(format!("reach mark={}", crowd.join("|")), vec![case("2,1", 20, 20, Topology::Bounded)])];
    for (side, look) in [(8, ""), (8, "width=320"), (12, "theme=dark flip=true"), (200, "")] {
        for marks in ["3,1:first|3,5:second|3,3:third|7,7:corner", &long] {
            figures.push((format!("reach mark={marks} {look}"), vec![case("2,1", side, side, Topology::Bounded)]));
        }
    }
    inspect_all(figures);
}

#[test]
fn too_many_labels_are_refused() {
    let line = format!("reach mark={}", ["a1:here"; 501].join("|"));
    let error = with_artefact(&line, &[case("2,1", 8, 8, Topology::Bounded)], Format::Png, |_| {}).unwrap_err();
    assert!(error.message().contains("501 labelled marks, and the limit is 500"), "{error}");
}

#[test]
fn atlases_and_clocks_fit_their_pages() {
    let mut figures = Vec::new();
    for look in ["", "theme=dark width=320"] {
        for (widths, heights) in [(1, 1), (3, 40), (40, 3), (30, 30)] {
            let sizes = (1..=widths).flat_map(|width| (1..=heights).map(move |height| (width, height)));
            let cases: Vec<Case> = sizes.map(|(width, height)| case("3,2", width, height, Topology::Bounded)).collect();
            for measure in ["share", "classes", "depth", "obstacles"] {
                figures.push((format!("atlas show={measure} {look}"), cases.clone()));
            }
        }
        let cases =
            (3..=11).flat_map(|side| [Topology::Bounded, Topology::Cylinder].map(|kind| case("2,1", side, 4, kind)));
        figures.push((format!("atlas show=tours {look}"), cases.collect()));
        for moduli in ["1", "12", "200", "12|11|2|60|3|4|5"] {
            figures.push((format!("clock moduli={moduli} stride=7 {look}"), Vec::new()));
        }
    }
    inspect_all(figures);
}

#[test]
fn spirals_fit_their_pages() {
    let knights = ["2,1", "1,1", "6,3", "squirrel+fiveleaper+flamingo", "3,2"]
        .map(|knight| case(knight, 1, 1, Topology::Bounded));
    let mut figures = Vec::new();
    for (index, look) in
        ["", "theme=dark flip=true width=320", "background=#555 palette=magma width=1000"].iter().enumerate()
    {
        for steps in [0, 1, 20, 150, 6_000] {
            for cases in [&knights[index..=index], &knights] {
                figures.push((format!("trapped max-steps={steps} {look}"), cases.to_vec()));
            }
        }
        for window in [1, 3, 11, 15, 23, 201] {
            for armies in ["2,1", "2,1|2,1", "1,0|1,1|2,0|2,1|gnu|3,1|3,2|17,8+5,5"] {
                figures.push((format!("armies knights={armies} window={window} {look}"), Vec::new()));
            }
        }
    }
    inspect_all(figures);
}

#[test]
fn a_gifs_frames_equal_full_repaints() {
    let cases = [case("5,2", 7, 7, Topology::Modular), case("2,1", 9, 6, Topology::Bounded)];
    let compare = |line: &str| {
        let compared = with_artefact(line, &cases, Format::Gif, |artefact| match artefact {
            Artefact::Animation(animation) => assert_equals_full_repaints(animation),
            _ => panic!("{line} is no animation"),
        });
        compared.unwrap();
    };
    for look in ["cell=20 labels=on", "bare=true scale=2 cell=9", "cell=20 theme=dark background=none"] {
        // The roam has more frames than one run of the encoder holds.
        for figure in ["roam steps=10 seed=3 fall=true", "reach to=5,5", "tour delay=20", "map show=occupancy steps=5"]
        {
            compare(&format!("{figure} {look}"));
        }
    }
    compare("clock moduli=11 stride=3");
    // These draw the path with numbers, as a line in runs, and as coloured squares.
    for figure in ["max-steps=3 cell=28", "max-steps=300 cell=3 bare=true", "max-steps=6000 cell=1 bare=true"] {
        compare(&format!("trapped {figure}"));
    }
    compare("armies window=3 cell=40");
}

#[test]
fn every_field_of_map_is_among_the_figures() {
    for (_, field) in Field::WORDS {
        let line = format!("map show={field}");
        assert!(FIGURES.iter().any(|figure| figure.starts_with(&line)), "add `{line}` to FIGURES");
    }
}

#[test]
fn walks_on_one_board_fit_their_pages() {
    let others = vec((select(&["2,1", "3,1", "1,0", "5,2"][..]), any::<usize>()), 1..4);
    let options = select(&["", "steps=150", "steps=0", "fall=true"][..]);
    let figure = (any_case(3, 14), others, options, select(LOOKS), select(&[320, 700][..]));
    let figures = samples(figure).map(|(first, others, options, look, width)| {
        let other = |(knight, start): (&str, usize)| {
            let start = first.squares().nth(start % first.square_count()).unwrap();
            Case::on(knight.parse().unwrap(), first.surface().clone(), start).unwrap()
        };
        let cases = others.into_iter().map(other).chain([first.clone()]).collect();
        (format!("roam together=true {options} {look} width={width}"), cases)
    });
    inspect_all(figures.take(60).collect());
}
