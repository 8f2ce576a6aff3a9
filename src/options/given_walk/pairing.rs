//! Gives each walk its knight and board, and each case its start.

use std::collections::HashSet;
use std::sync::Arc;

use itertools::Itertools;

use super::{GivenWalk, GivenWalks, Squares};
use crate::chess::{Case, Knight, Square};
use crate::error::{Error, Result};
use crate::limits;
use crate::text::prose::{counted, listed};

/// Cases that start where their walks do. Two may be equal, if two walks begin on one square.
pub(crate) struct Pairing {
    pub cases: Vec<Case>,
    pub walks: Vec<Arc<GivenWalk>>,
    /// The starts choose among a file's walks, or complete one, so a recipe must state them.
    pub needs_starts: bool,
}

impl GivenWalks {
    /// Returns the width and height of a grid with a step on every square, which leaves no doubt about its board.
    pub fn size_of_full_grid(&self) -> Option<(u32, u32)> {
        match self.walks[0].squares {
            Squares::InGrid { ref squares, width, height, .. } if squares.len() == width * height => {
                Some((width as u32, height as u32))
            }
            _ => None,
        }
    }

    /// Makes a case for each walk of each knight and board. Given starts keep only the walks that begin on them.
    pub fn pair_with(&self, cases: &[Case], is_start_given: bool, may_fall: bool) -> Result<Pairing> {
        let knights_and_boards: Vec<&[Case]> = cases
            .chunk_by(|first, second| (first.knight(), first.surface()) == (second.knight(), second.surface()))
            .collect();
        let mut knights: Vec<&Knight> = cases.iter().map(Case::knight).collect();
        knights.dedup();
        let mut pairing = Pairing { cases: Vec::new(), walks: Vec::new(), needs_starts: false };
        let mut first_squares = Vec::new();
        for starts in knights_and_boards {
            let case = &starts[0];
            let walks = self.walks_of(case, &knights)?;
            pairing.needs_starts |= !self.are_typed && walks.len() > 1;
            let earlier_count = pairing.cases.len();
            first_squares.clear();
            for walk in walks {
                if walk.lacks_start() && !is_start_given {
                    return Err(Error::input("its moves do not say where the piece starts")
                        .with_hint("give that square with `--from`, or put it first, like Nb1 1. Nc3"));
                }
                pairing.needs_starts |= walk.lacks_start();
                // Moves without a start are tried from each start. Any other walk has one first square in them all.
                for case in if walk.lacks_start() { starts } else { &starts[..1] } {
                    let first = walk.first_square(case, may_fall)?;
                    first_squares.push(first);
                    if !is_start_given || starts.iter().any(|case| case.start() == first) {
                        pairing.cases.push(Case::on(case.knight().clone(), case.surface().clone(), first)?);
                        pairing.walks.push(Arc::clone(walk));
                    }
                }
            }
            if pairing.cases.len() == earlier_count {
                return Err(self.walks[0].with_zero_hint(other_start(&first_squares, case)));
            }
            limits::CASES.check(pairing.cases.len() as f64, || "the list of walks".to_owned())?;
        }
        let used_starts: HashSet<_> = pairing.cases.iter().map(Case::start).collect();
        match cases.iter().find(|case| is_start_given && !used_starts.contains(&case.start())) {
            Some(case) => Err(other_start(&first_squares, case)),
            None => Ok(pairing),
        }
    }

    /// Returns the walks that a case's knight makes on its board. `knights` are all those of the command.
    fn walks_of(&self, case: &Case, knights: &[&Knight]) -> Result<Vec<&Arc<GivenWalk>>> {
        let count = self.walks.len();
        if count == 1 || (self.are_typed && knights.len() == 1) {
            return Ok(self.walks.iter().collect());
        }
        let (walks, error): (Vec<_>, _) = if self.are_typed {
            let in_turn = self.walks.iter().zip(knights).filter(|_| count == knights.len());
            let message = format!("there are {count} walks for {}", counted(knights.len() as u64, "knight"));
            (
                in_turn.filter(|&(_, &knight)| knight == case.knight()).map(|(walk, _)| walk).collect(),
                Error::input(message).with_hint("name one knight for them all, or a different one for each in turn"),
            )
        } else {
            let message = format!("it holds {count} walks, and none for the {}", case.without_start());
            (
                self.walks.iter().filter(|walk| !walk.is_for_another_case(case)).collect(),
                self.walks[0].with_case_hint(case, Error::input(message)),
            )
        };
        if walks.is_empty() { Err(error) } else { Ok(walks) }
    }
}

fn other_start(first_squares: &[Square], case: &Case) -> Error {
    const MAX_LISTED: usize = 8;
    let distinct: Vec<String> = first_squares.iter().unique().map(|first| first.in_both_notations()).collect();
    let beginning = match first_squares {
        [_] => format!("the walk begins on {}", distinct[0]),
        _ if distinct.len() <= MAX_LISTED => format!("the walks begin on {}", listed(&distinct, "and")),
        _ => "the walks begin elsewhere".to_owned(),
    };
    // The start may also be the white knight of a FEN, and then there is no `--from` to drop.
    let hint = format!("begin on the start, or use `--from {}`", first_squares[0]);
    let start = case.start().in_both_notations();
    Error::input(format!("{beginning}, and the start is {start}")).with_hint(hint).about("from")
}
