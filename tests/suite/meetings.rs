//! `roam --together`: when the pieces meet, or why they do not.

use leapers::Format;

use crate::support::{Folder, bytes, cases, changed_pixels, description, frames, read, spelt, text};

fn said(options: &str) -> String {
    description(&format!("roam --together --width 340 {options}"))
}

/// Finds the first move after which two walks in the data stand on one square, and names that square.
fn first_meeting(line: &str) -> Option<(usize, String)> {
    let walks: Vec<Vec<[u8; 2]>> = cases(line).iter().map(|case| read(&case["walk"])).collect();
    let step = (1..walks[0].len()).find(|&step| walks[0][step] == walks[1][step])?;
    let [x, y] = walks[0][step];
    Some((step, format!("{}{}", char::from(b'a' + x), y + 1)))
}

#[test]
fn the_words_tell_the_first_meeting_that_the_data_holds() {
    let mut kinds = [0, 0];
    for seed in 1..=6 {
        let options = format!("--from a1 --from h8 --seed {seed}");
        let (step, square) = first_meeting(&format!("roam {options} --steps 1000")).unwrap();
        let expected = if step <= 40 {
            format!("The two knights first meet on {square} after {} random moves.", spelt(step))
        } else {
            format!("they would meet on {square}, on move {step}.")
        };
        let said = said(&options);
        assert!(said.contains(&expected), "{expected} {said}");
        kinds[usize::from(step <= 40)] += 1;
    }
    assert!(!kinds.contains(&0), "the seeds must give both kinds");
}

#[test]
fn the_title_says_why_pieces_can_never_meet() {
    for (options, title) in [
        ("--from a1 --from h1", "The two knights can never meet: they always stand on opposite colours."),
        ("camel --from a1 --from b1", "The two camels can never meet: one keeps to dark squares, the other to light."),
        ("--board 3 --from a1 --from b2", "The two knights can never meet: no square is within reach of both."),
        ("camel --from a1 --from b2", "The two camels can never meet: they are always out of step."),
        ("dabbaba --from a1 --from b1 --from a2", "No two of the three dabbabas can ever meet."),
    ] {
        let said = said(options);
        assert!(said.starts_with(title), "{said}");
    }
}

#[test]
fn only_standing_on_one_square_after_a_move_is_a_meeting() {
    for (paths, title) in [
        ("--path 'a1 b3 c5' --path 'a1 c2 e3'", "The two knights do not meet again in two moves."),
        ("--path 'a1 b3 d4' --path 'a1 c2 d4'", "The two knights meet again on d4 after two moves."),
        ("--path 'a1 b3' --path 'e6 c5 b3'", "The two knights first meet on b3 after two moves."),
        ("--path 'a1 b3' --path 'b3 a1'", "The two knights can never meet"),
        ("--fall --path '0,0 -1,2' --path '0,4 -1,2'", "The two knights both fall before they can meet."),
        ("--fall --path '0,0 -1,2' --path '0,0 2,-1'", "The two knights both fall before they can meet again."),
        ("king --path 'a1 a2' --path 'a1 b2' --path 'a1 b1'", "No two of the three kings meet again in one move."),
        ("--path 'h8 g6' --path 'a1 b3' --path 'c1 b3'", "The knight from a1 and the knight from c1 are the first"),
    ] {
        let said = said(paths);
        assert!(said.starts_with(title), "{said}");
    }
}

#[test]
fn a_piece_that_ends_on_its_start_is_not_said_to_go_there() {
    let said = said("--path 'a1 b3 a1' --path h8");
    assert!(said.contains("from a1 comes back to a1. The knight from h8 stays on h8."), "{said}");
}

#[test]
fn arrows_are_given_by_their_moves_only_if_every_walk_makes_those() {
    let long = format!("--path '{}a1'", "a1 b3 ".repeat(20));
    assert!(said(&format!("{long} --path h8")).contains("to 40."));
    assert!(said(&format!("{long} --path 'h8 g6'")).contains("Arrows show their last moves."));
}

#[test]
fn the_title_uses_the_authors_names() {
    let said = said("--path 'a1 b3' --path 'c1 b3' --rename 'Knight from a1=Ann' --rename 'Knight from c1=Bob'");
    assert!(said.starts_with("Ann and Bob first meet on b3 after one move."), "{said}");
}

#[test]
fn the_data_is_as_without_the_option() {
    for format in [Format::Json, Format::Csv] {
        let line = "roam knight camel --board 6 --board 8 --steps 5";
        assert_eq!(text(&format!("{line} --together"), format), text(line, format));
    }
}

#[test]
fn a_picture_needs_one_board() {
    Folder::new().refuses("roam --together --board 6 --board 8 -o a.gif", "needs one board");
}

#[test]
fn the_pieces_move_in_the_same_frames() {
    let line = "roam --together --path 'a1 b3' --path 'h8 g6' --bare --cell 20 --tween 1";
    let frames = frames(&bytes(line, Format::Gif));
    let changed = changed_pixels(&frames[0].0, &frames[1].0);
    for centre in [(30, 110), (130, 50)] {
        assert!(changed.contains(&centre), "{centre:?}");
    }
}
