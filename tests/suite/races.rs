//! `--together` in `reach` and `leaps`.

use std::cmp::Ordering;
use std::collections::BTreeSet;

use leapers::commands::{Leaps, Reach};
use leapers::{Board, Case, Error, Format, Look, Topology};
use proptest::prelude::*;

use crate::naive::{Model, any_shaped_model};
use crate::support::{Folder, bytes, description, frames, has, png, seeded, shown_words};

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn each_square_has_the_colour_of_the_piece_that_is_naively_first(first in any_shaped_model(4, 7)) {
        let second = Model { start: first.squares()[first.squares().len() / 2], ..first.clone() };
        prop_assume!(first.start != second.start);
        let line = format!("reach {} --from {},{} --together", first.arguments(), second.start.0, second.start.1);
        let picture = png(&format!("{line} --bare --cell 1"));
        let distances = [first.distances(), second.distances()];
        let mut colours_of_outcomes = BTreeSet::new();
        let mut wins = [0, 0];
        for (x, y) in first.squares() {
            let [ours, theirs] = [0, 1].map(|piece| distances[piece].get(&(x, y)).copied().unwrap_or(usize::MAX));
            let outcome = (ours.min(theirs) < usize::MAX).then(|| ours.cmp(&theirs));
            wins[0] += usize::from(outcome == Some(Ordering::Less));
            wins[1] += usize::from(outcome == Some(Ordering::Greater));
            colours_of_outcomes.insert((outcome, picture.get_pixel(x as u32, (first.height - 1 - y) as u32).0));
        }
        let outcomes: BTreeSet<_> = colours_of_outcomes.iter().map(|(outcome, _)| outcome).collect();
        let colours: BTreeSet<_> = colours_of_outcomes.iter().map(|(_, colour)| colour).collect();
        prop_assert_eq!([outcomes.len(), colours.len()], [colours_of_outcomes.len(); 2]);

        let words = description(&line);
        let stated: Vec<usize> = words.split("first to ").skip(1).map(|rest| rest.split(' ').next().unwrap().parse().unwrap()).collect();
        prop_assert_eq!(stated, wins);
    }
}

#[test]
fn the_title_says_who_wins() {
    for (line, title) in [
        // On a line of squares, each wazir has the half nearer to it.
        ("wazir --board 7x1 --from 0,0 --from 6,0", "Each wazir gets to 3 squares first, and one is a tie."),
        (
            "wazir --board 7x1 --from 0,0 --from 3,0",
            "The wazir from 3,0 gets to 5 squares first, and the wazir from 0,0 to 2.",
        ),
        (
            "wazir --board 7x1 --from 0,0 --from 1,0 --from 2,0",
            "The wazir from 2,0 gets to the most squares first: 5 of 7.",
        ),
        (
            "wazir --board 7x1 --from 2,0 --from 3,0 --from 4,0",
            "The wazir from 2,0 and the wazir from 4,0 lead, each first to 3",
        ),
        ("wazir king --board 7x1", "Neither piece gets to any square first."),
        ("wazir king --to h8", "The king gets to h8 first, in seven moves."),
        ("wazir king --to a8", "Both pieces get to a8 in seven moves: a tie."),
        ("wazir camel --to a2", "Only the wazir can get to a2, in one move."),
        ("ferz camel --to a2", "Neither piece can get to a2."),
        ("--from a1 --from h8 --to h8", "The knight from h8 already stands on h8."),
    ] {
        let words = description(&format!("reach {line} --together"));
        assert!(words.starts_with(title), "{line}: {words}");
    }
}

#[test]
fn a_note_says_when_pieces_first_tie_or_why_they_never_do() {
    for (line, note) in [
        ("wazir --board 7x1 --from 0,0 --from 6,0", "The first tie comes after three moves, on 3,0."),
        ("--from a1 --from h1", "change colour with every move, so they never tie."),
        ("camel --from a1 --from h1", "No square can be reached by more than one of them."),
    ] {
        assert!(description(&format!("reach {line} --together")).contains(note), "{line}");
    }
}

#[test]
fn a_piece_that_is_renamed_in_the_key_is_renamed_in_the_title() {
    let line = "reach --from a1 --from h8 --to b3 --together --rename 'knight from a1=White'";
    assert!(description(line).starts_with("White gets to b3 first"));
}

#[test]
fn the_animation_ends_when_the_last_square_is_first_reached() {
    assert_eq!(frames(&bytes("reach wazir --board 7x1 --from 0,0 --from 6,0 --together", Format::Gif)).len(), 4);
}

#[test]
fn the_data_is_as_without_it_even_on_different_boards() {
    for line in ["reach knight camel@9", "leaps knight camel"] {
        for format in [Format::Json, Format::Csv] {
            assert_eq!(bytes(&format!("{line} --together"), format), bytes(line, format), "{line}");
        }
    }
}

#[test]
fn pictures_of_pieces_that_cannot_share_a_board_are_refused() {
    let folder = Folder::new();
    folder.refuses("reach knight camel@9 --together -o a.png", "8x8 and 9x9");
    folder.refuses("leaps knight camel --from a1 --together -o a.png", "5x5 and 7x7");
    folder.refuses("reach knight camel --together --table -o a.png", "`--table` gives each knight a board");
}

#[test]
fn leaps_on_fitted_boards_move_to_the_widest() {
    assert!(png("leaps knight camel --together") == png("leaps knight camel --board 7 --together"));
}

#[test]
fn leaps_names_the_squares_that_pieces_share() {
    if !has("pdftotext") {
        return;
    }
    assert!(shown_words("leaps --board 8 --from a1 --from d4 --together").contains("Both can leap to c2 and b3."));
}

#[test]
fn the_library_draws_what_the_command_line_does() -> Result<(), Error> {
    let board = Board::new(5, 5, Topology::Bounded)?;
    let cases = [Case::new("2,1".parse()?, board, "a1".parse()?)?, Case::new("2,1".parse()?, board, "e5".parse()?)?];
    let look = Look::light();
    for (figure, command) in [
        (Reach::new(cases.clone()).together(true).draw(&look)?, "reach"),
        (Leaps::new(cases.clone()).together(true).draw(&look)?, "leaps"),
    ] {
        let line = format!("{command} --board 5 --from 0,0 --from 4,4 --together");
        assert!(figure.encode(Format::Svg)? == bytes(&line, Format::Svg), "{command}");
    }
    Ok(())
}
