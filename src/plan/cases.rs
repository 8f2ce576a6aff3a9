//! The cases that options choose, and the shortest options that choose some of them again.

use std::collections::HashSet;

use crate::chess::{Board, Case};
use crate::error::Result;
use crate::limits;
use crate::options::{BoardChoice, KnightChoice, Knights, Options, Start};

fn boards_of<'a>(choice: &'a KnightChoice, options: &'a Options) -> &'a [BoardChoice] {
    choice.board.as_ref().map_or(&options.board, std::slice::from_ref)
}

/// Knights vary slowest and starts fastest. The count is checked before any range is expanded.
pub(super) fn expand(options: &Options) -> Result<Vec<Case>> {
    let shared_boards: f64 = options.board.iter().map(|board| board.count()).sum();
    let pairs = options
        .knights
        .iter()
        .map(|choice| choice.knights.count() * choice.board.map_or(shared_boards, BoardChoice::count));
    let count = pairs.sum::<f64>() * options.topology.len() as f64 * options.from.len() as f64;
    limits::CASES
        .check(count, || "this choice of knights and boards".to_owned())
        .map_err(|error| error.about("knights"))?;

    let (mut cases, mut seen) = (Vec::new(), HashSet::new());
    for choice in &options.knights {
        for knight in choice.knights.list() {
            for (width, height) in boards_of(choice, options).iter().flat_map(|board| board.sizes(&knight)) {
                for &topology in &options.topology {
                    let board = Board::new(width, height, topology).map_err(|error| error.about("board"))?;
                    for start in &options.from {
                        let case =
                            Case::new(knight.clone(), board, start.on(board)).map_err(|error| error.about("from"))?;
                        if seen.insert(case.clone()) {
                            cases.push(case);
                        }
                    }
                }
            }
        }
    }
    Ok(cases)
}

/// Sets `options` to choose exactly `cases`, which are all that it chose, or all of those that share
/// the parts of one file's name. Doing it twice changes nothing, so a recipe's recipe is itself.
pub(super) fn narrow(options: &mut Options, cases: &[Case], is_whole: bool) {
    let Some(first) = cases.first() else { return };
    let size = |case: &Case| (case.board().width(), case.board().height());
    let all = |same: &dyn Fn(&Case) -> bool| cases.iter().all(same);
    let (one_knight, one_size) = (all(&|case| case.knight() == first.knight()), all(&|case| size(case) == size(first)));
    if all(&|case| case.board().topology() == first.board().topology()) {
        options.topology = vec![first.board().topology()];
    }
    if all(&|case| case.start() == first.start()) {
        options.from = vec![Start::Square(first.start())];
    }

    let own_boards = options.knights.iter().any(|choice| choice.board.is_some())
        || options.board.iter().any(|board| board.follows_knight());
    if !is_whole {
        if one_knight && !own_boards {
            options.knights = vec![KnightChoice { knights: Knights::One(first.knight().clone()), board: None }];
        }
        if one_size && !own_boards {
            options.board = vec![BoardChoice::exactly(first.board())];
        }
        if own_boards || expand(options).as_deref() != Ok(cases) {
            let pair = |case: &Case| KnightChoice {
                knights: Knights::One(case.knight().clone()),
                board: Some(BoardChoice::exactly(case.board())),
            };
            options.knights = cases.iter().map(pair).collect();
            options.knights.dedup();
        }
    }
    if one_size {
        options.knights.iter_mut().for_each(|choice| choice.board = None);
        options.board = vec![BoardChoice::exactly(first.board())];
    } else if options.knights.iter().all(|choice| choice.board.is_some()) {
        options.board.clear();
    }
    if one_size && one_knight {
        options.knights = vec![KnightChoice { knights: Knights::One(first.knight().clone()), board: None }];
    }
}
