//! A knight's targets as JSON and CSV.

use serde::Serialize;

use super::csv::case_sheet;
use super::json::{document, pair};
use crate::analysis::leaps::Target;
use crate::chess::Case;
use crate::scene::Sheet;

#[derive(Serialize)]
struct Keys {
    targets: Vec<[i64; 2]>,
}

pub(crate) fn json(cases: &[Case], targets: &[Vec<Target>]) -> impl Serialize {
    document(cases, move |index| Keys { targets: targets[index].iter().map(|target| pair(target.square)).collect() })
}

pub(crate) fn csv<'a>(cases: &'a [Case], targets: &'a [Vec<Target>]) -> Sheet<'a> {
    case_sheet(cases, &["x", "y"], |index| {
        targets[index].iter().map(|target| vec![target.square.x.to_string(), target.square.y.to_string()])
    })
}
