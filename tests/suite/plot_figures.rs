//! What the survival plot and the clock say, and how text and TeX name squares.

use leapers::Format;
use num_rational::BigRational;
use num_traits::ToPrimitive;
use proptest::prelude::*;

use crate::naive::{Model, any_shaped_model};
use crate::support::{
    Folder, bytes, changed_pixels, description, frames, has, picture, png, seeded, shown_words, text,
};

#[track_caller]
fn assert_titles(command: &str, titles: &[(&str, &str)]) {
    for (options, title) in titles {
        let found = description(&format!("{command} {options}"));
        assert!(found.starts_with(&format!("{title}. ")), "{options}: {found}");
    }
}

#[track_caller]
fn assert_says(line: &str, words: &str) {
    let found = description(line);
    assert!(found.contains(words), "{line}: {found}");
}

fn rows(line: &str) -> Vec<String> {
    text(line, Format::Text).lines().map(|row| row.split_whitespace().collect::<Vec<_>>().join(" ")).collect()
}

#[test]
fn the_title_of_one_curve_gives_its_fate() {
    assert_titles(
        "survival",
        &[
            // Two of a corner's eight moves stay on.
            ("", "From a1, the knight will probably fall off at the first step"),
            ("--from a1 --from h8", "From each start, the knight will probably fall off at the first step"),
            // From a1 half of the wazir's moves fall, which is not yet most. From a2 three of four stay on.
            ("wazir", "From a1, the wazir will probably fall off within two steps"),
            ("wazir --from a2 --steps 1", "From a2, the wazir survives one step in 75% of its walks"),
            ("--board 1", "From 0,0, the knight always falls off at the first step"),
            ("8,8 9,9", "Each knight always falls off at the first step"),
            ("--topology modular", "The knight stays on for ever: a torus has no edge"),
            ("--steps 0", "From a1, the knight starts on the board"),
            ("wazir --from d4 --steps 3", "From d4, the wazir is safe for three steps"),
            // From d4 the wazir is four steps from falling.
            (
                "wazir --from d4 --steps 40",
                "From d4, the wazir is safe for three steps, but will probably fall off within 19",
            ),
            // Only one walk in 4³⁰ falls.
            ("wazir --board 99 --from 29,49 --steps 30", "From 29,49, the wazir is all but safe for 30 steps"),
        ],
    );
}

#[test]
fn the_title_of_several_curves_compares_them() {
    assert_titles(
        "survival",
        &[
            // Of the knight's first moves, all eight stay on from d4, three from b1 and two from a corner.
            (
                "--from a1 --from d4 --steps 1",
                "The knight is 4 times as likely to survive one random step from the centre as from a corner",
            ),
            (
                "--from b1 --from b2 --steps 1",
                "The knight survives one random step in 50% of its walks from b2, against 37.5% from b1",
            ),
            ("wazir ferz --steps 1", "The wazir is twice as likely to survive one random step as the ferz"),
            // On 3×3 the knight always has two moves. On 4×4 both moves from a corner lead to squares with four.
            (
                "--board 3 --board 4 --steps 2",
                "The knight is twice as likely to survive two random steps on the 4×4 board as on the 3×3",
            ),
            ("8,8 camel 9,9", "Only the camel can survive its first step"),
            ("--board 3 --from 0,0 --from 1,1", "The knight can survive its first step only from a corner"),
            (
                "--from a1 --from d4 --from e5 --steps 1",
                "Two of the three starts tie for the best chance of surviving one random step: 100%",
            ),
        ],
    );
}

fn whole_board(leap: (i64, i64), side: i64, start: i64) -> Model {
    let start = (start, start);
    Model { parts: vec![leap], width: side, height: side, topology: "bounded", start, blocked: [].into() }
}

fn chance_after(model: &Model, steps: usize) -> f64 {
    model.occupancies(steps)[steps].values().sum::<BigRational>().to_f64().unwrap()
}

#[test]
fn the_title_compares_the_best_and_the_worst_at_a_step_that_the_plot_gives() {
    let line = "survival knight camel zebra giraffe --board 12 --from 5,5";
    let [knight, giraffe] = [(2, 1), (4, 1)].map(|leap| chance_after(&whole_board(leap, 12, 5), 10));
    let ratio = knight / giraffe;
    assert_says(line, &format!("knight is {ratio:.0} times as likely to survive ten random steps as the giraffe"));
    assert_says(line, &format!("{:.1}% after 10 steps", giraffe * 100.0));
}

#[test]
fn the_title_blames_long_leaps_only_if_they_rank_the_knights() {
    let chances = [(2, 1), (3, 1), (4, 1)].map(|leap| chance_after(&whole_board(leap, 12, 5), 10));
    assert!(chances.is_sorted_by(|shorter, longer| shorter > longer));
    assert_says("survival knight camel giraffe --board 12 --from 5,5", "Long leaps are risky: the ordinary knight");
    // From a corner, half of the threeleaper's first moves stay on, but only a quarter of the shorter ferz's.
    assert!(!description("survival wazir ferz threeleaper --steps 1").contains("Long leaps"));
}

#[test]
fn the_title_says_when_the_curves_hardly_differ() {
    let line = "survival knight camel --board 40 --steps 3";
    let [knight, camel] = [(2, 1), (3, 1)].map(|leap| 100.0 * chance_after(&whole_board(leap, 40, 0), 3));
    assert_says(line, &format!("The choice of knight hardly matters: {camel:.0}% to {knight:.1}% of walks"));
    assert_says(line, "Why: each of these loses 75% of its walks at the first leap");
}

#[test]
fn the_boards_name_a_cause_that_they_bear_out() {
    for (options, cause) in [
        // An (a,b) leap stays on n×n from (n − a)(n − b) squares, and all do from (n − 2a)².
        (
            "knight giraffe --board 12 --from 5,5",
            "Why: the longer the leap, the more dangerous the board: (2,1)-knight, 64 safe squares, 8 of 8 landings \
             safe; (4,1) giraffe, 16 safe squares, 0 of 8 landings safe.",
        ),
        // The camel is safe on files and ranks 3 to 8, so only its leaps of +3 land safely from 5,5.
        ("knight camel --board 12 --from 5,5", "(3,1) camel, 36 safe squares, 4 of 8 landings safe."),
        // From a corner, neither piece has a safe landing.
        ("camel giraffe --board 12", "(4,1) giraffe, 16 safe squares, 39% of all leaps fall."),
        ("--board 6 --board 10", "Why: the smaller the board, the more of it is dangerous: 10×10 board, 36 safe"),
        ("zebra giraffe 6,1 --from d4", "zebra, 8 of 8 stay on; (4,1) giraffe, 4 of 8 stay on; (6,1) flamingo, 0 of 8"),
        ("--from a1 --from d4", "Why: from a corner, 75% of walks end at the first leap"),
        ("wazir --from b2 --from d4", "Why: far from the edge, danger comes later: From d4 (centre), 3 squares in"),
        ("--from a1 --from h8", "From a1 (corner), 6 of 8 first leaps fall; From h8 (corner), 6 of 8"),
        ("", "Why: the start is dangerous, but the survivors drift to safer ground"),
        ("wazir --from d4", "drifts into danger: A quickest way off, no walk falls in fewer than four steps"),
        ("--board 3", "Why: the survivors are about as exposed as the start"),
        ("--board 1", "Why: no leap has anywhere to land"),
        // Only from the four central squares is every edge nearer than six.
        ("6,1 --board 10 --from center", "Safe leaps from each square, none from 4 squares"),
        ("--topology modular", "Why: the edges are joined"),
    ] {
        assert_says(&format!("survival {options}"), cause);
    }
}

#[test]
fn a_plot_has_no_boards_if_they_are_hidden_or_huge() {
    for options in ["--hide insets", "--board 400 --steps 1", "--steps 0"] {
        assert!(!description(&format!("survival {options}")).contains("Why"), "{options}");
    }
}

proptest! {
    #![proptest_config(seeded(24))]

    #[test]
    fn the_boards_of_a_lone_curve_follow_the_walk(model in any_shaped_model(3, 8)) {
        prop_assume!(model.falls_from(model.start) && !model.legal(model.start).is_empty());
        let found = description(&format!("survival {} --steps 3", model.arguments()));
        let squares = model.squares();
        let safe = squares.iter().filter(|&&square| model.legal(square).len() == model.moves().len()).count();
        let count = match safe {
            0 => "no square is safe".to_owned(),
            1 => format!("1 safe square of {}", squares.len()),
            _ => format!("{safe} safe squares of {}", squares.len()),
        };
        prop_assert!(found.contains(&count), "{count}: {found}");
        let loss_after = |steps: usize| 100.0 * (1.0 - chance_after(&model, steps + 1) / chance_after(&model, steps));
        let steps = [3, 2].into_iter().find(|&steps| loss_after(steps) > 0.0).unwrap_or(3);
        let remark = found.split(&format!("Survivors after {steps} steps, ")).nth(1).unwrap();
        let (stated, loss) = (remark.split(['%', ' ']).next().unwrap(), loss_after(steps));
        prop_assert!((stated.parse().unwrap_or(0.0) - loss).abs() <= 0.51, "{loss}: {found}");
    }
}

#[test]
fn the_description_gives_the_values_and_the_rate() {
    assert_says(
        "survival --from a1 --from d4",
        "From a1 (corner): 25% after 1 step, 12.5% after 3 steps and 0.10% after 20 steps",
    );
    assert_says("survival --board 3 --steps 2", "6.25% after 2 steps");
    // On 3×3 the knight always has two moves, and the wazir's rate is cos(π/9) on 8×8.
    assert_says("survival --board 3", "each step loses about 75% of the survivors");
    assert_says("survival wazir --steps 200", "each step loses about 6.0% of the survivors");
    assert_says("survival --board 3 --steps 1000 --log", "8.7×10⁻⁶⁰³ after 1,000 steps");
    assert_says("survival --board 1 --log --simulate 9", "No simulated walk survives its first step.");
    for unsettled in ["--steps 3", "--topology modular", "--board 1", "--board 60 --from center"] {
        assert!(!description(&format!("survival {unsettled}")).contains("loses"), "{unsettled}");
    }
}

#[test]
fn a_plot_takes_the_authors_captions() {
    let line = "survival --from a1 --from d4 --simulate 99";
    assert_says(&format!("{line} --caption Ecke --caption Mitte"), "Mitte: 62% after 3 steps, 48% after 4 steps");

    let warned = Folder::new().ok("survival --caption a --caption b -o a.png").err;
    assert!(warned.contains("2 captions for 1 curve"), "{warned}");
}

#[test]
fn a_plot_hides_or_renames_just_the_part_that_was_named() {
    if !has("pdftotext") {
        return;
    }
    let line = "survival --from a1 --from d4 --simulate 99";
    let parts = [
        ("axes", "0 2 4 6 8"),
        ("legend", "exact chance"),
        ("captions", "From a1 (corner)"),
        ("notes", "After 3 steps"),
    ];
    for (hidden, _) in parts {
        let words = shown_words(&format!("{line} --hide {hidden}"));
        for (part, phrase) in parts {
            assert_eq!(words.contains(phrase), part != hidden, "{part} with --hide {hidden}: {words}");
        }
    }
    let renamed = shown_words(&format!("{line} --rename Steps=Züge"));
    assert_eq!(renamed.matches("Züge").count(), 1, "{renamed}");
    assert_eq!(renamed.replace("Züge", "Steps"), shown_words(line));
}

#[test]
fn hiding_a_plots_grid_turns_its_rules_to_paper() {
    const RULE: [u8; 4] = [0xdd, 0xe2, 0xe8, 255];
    let line = "survival --from a1 --from d4 --simulate 99 --hide insets";
    let (with, without) = (png(line), png(&format!("{line} --hide grid")));
    let changed = changed_pixels(&with, &without);
    let erased = changed.iter().filter(|&&place| [with[place].0, without[place].0] == [RULE, [255; 4]]).count();
    // The few other pixels are where a curve crosses a rule.
    assert!(erased > changed.len() * 9 / 10, "{erased} of {}", changed.len());
    assert!(erased > 4 * 500, "{erased} pixels are less than the four rules of the plot");
}

#[test]
fn a_low_page_keeps_the_rate() {
    assert_eq!(picture(&bytes("survival --height 360", Format::Png)).dimensions(), (700, 360));
    assert_says("survival --height 360", "each step loses about 25% of the survivors");
}

#[test]
fn the_clocks_title_counts_its_hours() {
    assert_titles(
        "clock",
        &[
            ("12 --stride 5", "Steps of 5 reach all 12 hours"),
            ("12 --stride 8", "Steps of 8 reach only 3 of 12 hours"),
            ("2", "Steps of 1 reach both hours"),
            ("1", "Steps of 1 never leave the starting hour"),
            ("12 6 --stride 24", "Steps of 24 never leave the starting hour"),
            ("12 11 --stride 3", "Steps of 3 reach all 11 hours of one dial, but only 4 of 12 on the other"),
            ("7 11 --stride 3", "Steps of 3 reach every hour on both dials"),
            ("6 9 12 --stride 3", "Steps of 3 miss some hours on all three dials"),
            ("5 6 7 --stride 3", "Steps of 3 reach every hour on two of three dials"),
        ],
    );
    assert_says("clock 12 --stride 8", "8 and 12 share the factor 4");
}

#[test]
fn a_clock_counted_from_one_has_twelve_at_the_top() {
    assert_says("clock --stride 3", "stops at 0, 3, 6 and 9");
    assert_says("clock --stride 3 --coords 1", "stops at 12, 3, 6 and 9");
    assert_says("clock --stride 3 --start 2 --coords centered", "stops at 0, 3, 6 and 9");
}

#[test]
fn the_clocks_heading_holds_still() {
    const HEADING_ROWS: usize = 70;
    let frames = frames(&bytes("clock 12 11 --stride 3", Format::Gif));
    assert_eq!(frames.len(), 12);
    let heading = |frame: usize| frames[frame].0.rows().take(HEADING_ROWS).flatten().collect::<Vec<_>>();
    assert!((1..frames.len()).all(|frame| heading(frame) == heading(0)));
}

#[test]
fn prose_names_squares_as_they_were_typed_and_data_does_not() {
    for command in ["survival", "explain", "reach", "map --show visits"] {
        for (options, name) in [("--from b3", "b3"), ("--from 1,2", "1,2"), ("--from b3 --coords 1", "2,3")] {
            let prose = rows(&format!("{command} {options}")).join(" ");
            assert!(prose.contains(&format!("on 8×8 from {name}")), "{command} {options}: {prose}");
        }
        assert_eq!(
            text(&format!("{command} --from b3"), Format::Json),
            text(&format!("{command} --from 1,2"), Format::Json)
        );
    }
    assert!(text("survival --from b3", Format::Tex).contains("b3"));
    assert!(rows("reach --to b3").join(" ").ends_with("b3 is 1 move away. Shortest paths: 1, such as a1 → b3"));
    assert_eq!(rows("classes --hide notes")[1], "0 64 yes 2 a1");
    assert_eq!(
        rows("matrix wazir --board 2 --coords chess --hide notes")[..2],
        ["a1 b1 a2 b2 off", "a1 0 0.25 0.25 0 0.5"]
    );
    assert!(text("matrix wazir --board 2 --coords chess", Format::Tex).contains(r"\text{b2}"));
    assert_eq!(text("matrix --board 3 --coords chess", Format::Csv), text("matrix --board 3", Format::Csv));
}

#[test]
fn text_boards_turn_and_take_other_names() {
    let board = |options: &str| rows(&format!("reach wazir --board 3x2 --hide notes {options}"));
    assert_eq!(board(""), ["1 | 1 2 3", "0 | 0 1 2", "x = 0 1 2"]);
    assert_eq!(board("--coords chess"), ["2 | 1 2 3", "1 | 0 1 2", "a b c"]);
    assert_eq!(board("--coords chess --flip"), ["1 | 2 1 0", "2 | 3 2 1", "c b a"]);
    assert_eq!(board("--from 1,1 --coords centered"), ["0 | 1 0 1", "-1 | 2 1 2", "x = -1 0 1"]);
    assert_eq!(rows("map wazir --board 3x1 --coords 1 --flip --hide notes"), ["1 | 1 2 1", "x = 3 2 1"]);
    assert_eq!(Folder::new().ok("map --flip --coords 1 --hide notes --format text").err, "");
}

#[test]
fn hidden_notes_leave_the_table_alone() {
    assert_eq!(rows("survival --steps 1 --hide notes"), ["step survival", "0 1", "1 0.25"]);
    for line in ["survival --steps 1", "matrix --board 2"] {
        assert!(text(line, Format::Tex).contains("Falling walk"));
        assert!(!text(&format!("{line} --hide notes"), Format::Tex).contains("Falling walk"));
    }
}

#[test]
fn a_low_page_holds_a_plot_whose_names_save_it_a_key() {
    let line = "survival knight camel zebra --board 12 --height 300 --log";
    assert_eq!(png(line).height(), 300);
}

#[test]
fn curves_that_cannot_fall_are_not_told_where_the_danger_lies() {
    assert!(!description("survival knight gnu --topology modular").contains("danger"));
}

#[test]
fn a_curve_that_ends_at_once_is_no_taller_on_a_narrow_page() {
    let plot_height = |line: &str| png(&format!("{line} --hide title,subtitle,notes,insets")).height();
    assert!(plot_height("survival 9,8 --width 400") <= plot_height("survival 9,8 --width 600"));
}

#[test]
fn a_dial_without_numbers_makes_no_room_for_them() {
    let height = |hours: u32| png(&format!("clock {hours} --labels off --hide title,subtitle,notes,legend")).height();
    assert_eq!(height(100), height(12));
}

#[test]
fn a_chance_that_is_hedged_already_gets_no_second_hedge() {
    assert_says("survival --board 100 --board 101 --from 50,50 --steps 30", "hardly matters: over 99% of walks");
}

#[test]
fn knights_on_different_boards_are_compared_with_their_boards() {
    assert_says("survival knight@8 camel@20", "The camel on the 20×20 is");
    assert_says("survival knight@8 camel@20", "as the ordinary knight on the 8×8");
}

#[test]
fn a_board_is_called_one_beside_a_torus() {
    assert_says("survival --topology bounded --topology modular", "on the 8×8 torus as on the 8×8 board.");
}

#[test]
fn a_block_that_only_every_second_step_can_meet_is_not_far_away() {
    // d4 has the colour of a1 and is two leaps from it, so walks fall only at even steps.
    let line = "survival --topology modular --block d4";
    assert_says(line, "the walk drifts into danger");
    assert_says(line, "Survivors after 19 steps");
}

#[test]
fn a_curve_with_a_blank_caption_is_not_named() {
    for blank in ["", " "] {
        let line = format!("survival 4,2 6,1 --board 8x5 --from center --caption '{blank}'");
        assert_says(&line, ". On the one curve that settles to a steady fall, each step loses");
    }
}
