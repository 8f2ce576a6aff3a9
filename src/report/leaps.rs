//! A knight's targets as JSON and CSV.

use serde::Serialize;

use super::csv::case_sheet;
use super::json::{document, pair};
use crate::analysis::leaps::Target;
use crate::chess::{Case, Square};
use crate::scene::Sheet;

#[derive(Serialize)]
struct Keys {
    targets: Vec<[i64; 2]>,
}

fn squares(case: &Case, targets: &[Target]) -> impl Iterator<Item = Square> {
    targets.iter().map(|target| case.surface().on_plane(target.square))
}

pub(crate) fn json(cases: &[Case], targets: &[Vec<Target>]) -> impl Serialize {
    document(cases, move |index| Keys { targets: squares(&cases[index], &targets[index]).map(pair).collect() })
}

pub(crate) fn csv<'a>(cases: &'a [Case], targets: &'a [Vec<Target>]) -> Sheet<'a> {
    case_sheet(cases, &["x", "y"], |index| {
        squares(&cases[index], &targets[index]).map(|square| vec![square.x.to_string(), square.y.to_string()])
    })
}
