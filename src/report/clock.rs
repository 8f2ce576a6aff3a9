//! Dials as JSON.

use serde::Serialize;

use super::json::envelope;
use crate::analysis::clock::Dial;

#[derive(Serialize)]
struct Keys {
    modulus: u64,
    stride: u64,
    start: u64,
    hours: Vec<u64>,
    reached: u64,
}

pub(crate) fn json(dials: &[Dial]) -> impl Serialize {
    let keys = |dial: &Dial| Keys {
        modulus: dial.modulus,
        stride: dial.stride,
        start: dial.hour(0),
        hours: dial.hours().collect(),
        reached: dial.reached(),
    };
    envelope(dials.iter().map(keys).collect::<Vec<_>>())
}
