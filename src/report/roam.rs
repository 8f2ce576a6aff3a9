//! Walks as JSON and CSV.

use serde::Serialize;

use super::csv::route_sheet;
use super::json::{Lazy, document, pair};
use crate::analysis::graph::walk::Walk;
use crate::chess::Case;
use crate::scene::Sheet;

#[derive(Serialize)]
struct Keys<W> {
    walk: W,
}

pub(crate) fn json(cases: &[Case], walks: &[Walk]) -> impl Serialize {
    document(cases, move |index| Keys { walk: Lazy(move || walks[index].squares().map(pair)) })
}

pub(crate) fn csv<'a>(cases: &'a [Case], walks: &'a [Walk]) -> Sheet<'a> {
    route_sheet(cases, walks.iter().map(|walk| Some((walk.route(), walk.steps() + 1))))
}
