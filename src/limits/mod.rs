//! Every limit, in one table. `docs/limits.md` lists them for users.

pub(crate) mod cost;

use crate::error::{Error, Result};
use crate::text::prose::grouped;

/// A limit is the largest amount of something that one request may ask for.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Limit {
    pub max: u64,
    pub unit: &'static str,
    hint: &'static str,
}

const fn limit(max: u64, unit: &'static str, hint: &'static str) -> Limit {
    Limit { max, unit, hint }
}

#[rustfmt::skip]
mod table {
    use super::{Limit, limit};

    pub const LEAP: Limit          = limit(100_000_000,       "squares in a leap",            "use a shorter leap");
    pub const PARTS: Limit         = limit(24,                "parts in a knight",            "join fewer knights with `+`");
    pub const SQUARES: Limit       = limit(1 << 28,           "squares",                      "use a smaller board; 16384x16384 is the largest square one");
    pub const SHAPE: Limit         = limit(1 << 26,           "squares in a board with blocks", "use a smaller board or picture; 8192x8192 is the largest square one");
    pub const PLANE: Limit         = limit(1 << 28,           "squares searched on the plane", "use a shorter leap, a smaller window or a nearer target");
    pub const CASES: Limit         = limit(100_000,           "cases",                        "narrow the ranges, or split them over several commands");
    pub const STEPS: Limit         = limit(10_000_000,        "steps",                        "ask for fewer steps");
    pub const TRIALS: Limit        = limit(1_000_000_000_000, "trials",                       "ask for fewer trials");
    pub const OUTSIDE: Limit       = limit(10_000_000,        "off-board squares",            "use a shorter leap or a smaller board, or `--outside sink` where it applies");
    pub const EXACT_SOLVE: Limit   = limit(1_024,             "unknowns in an exact solve",   "drop `--exact` and `--formula` to work in floats, or use a smaller board");
    pub const ARRIVAL: Limit       = limit(1 << 16,           "squares in a map of arrival times", "use at most 256x256, or `--show hitting` for the way to one square");
    pub const MATRIX: Limit        = limit(16_000_000,        "entries in a matrix",          "fold the board with `--orbits`, or get one row of F from `map --show visits`");
    pub const LAYERS: Limit        = limit(4_000_000,         "arcs in a graph of layers",    "use a smaller board or a nearer `--to`, or write the distances as CSV");
    pub const HOURS: Limit         = limit(1_000,             "hours on a dial",              "use a smaller modulus");
    pub const SPIRAL_LEAP: Limit   = limit(1_000,             "squares in a leap on the spiral", "use a shorter leap");
    pub const ARMIES: Limit        = limit(8,                 "armies",                       "list fewer knights, or join some with `+`");
    pub const PIECES: Limit        = limit(8,                 "pieces on one board",          "choose fewer knights or starts, or drop `--together`");
    pub const PANELS: Limit        = limit(1_024,             "panels or curves",             "put `{knight}` or `{board}` in the file's name, or use `gallery` or `atlas`");
    pub const SIDE: Limit          = limit(1_000_000,         "pixels a side",                "lower `--cell` or `--scale`, use a smaller board or rim, or write JSON");
    pub const GIF_SIDE: Limit      = limit(65_535,            "pixels a side in a GIF",       "lower `--cell` or `--scale`, or write a PNG");
    pub const WEBP_SIDE: Limit     = limit(16_383,            "pixels a side in a WebP",      "lower `--cell` or `--scale`, or write a PNG");
    pub const PDF_SIDE: Limit      = limit(19_200,            "pixels a side in a PDF",       "lower `--cell` or `--scale`, or write a PNG");
    pub const PIXELS: Limit        = limit(500_000_000,       "pixels",                       "lower `--cell` or `--scale`, or draw fewer panels");
    pub const FRAMES: Limit        = limit(1_000_001,         "frames",                       "lower `--steps` or `--tween`, or write a PNG");
    pub const STILLS: Limit        = limit(10_000,            "stills of one animation",      "lower `--steps`, pick one with `--frame`, or use `--animate`");
    pub const TITLE: Limit         = limit(1_000,             "characters in a text",         "shorten it");
    pub const LABELS: Limit        = limit(500,               "labelled marks",               "label fewer squares; a `--mark` without text is not counted");
    pub const ZOOM_SIDE: Limit     = limit(100,               "squares a side in a close-up", "zoom in on a smaller rectangle");
    pub const CLOSE_UPS: Limit     = limit(24,                "close-ups",                    "give fewer `--zoom`s, or draw fewer cases");
    pub const WIDTHS: Limit        = limit(100,               "widths of one figure",         "give fewer; two suit a web page");
    pub const TEXT_FILE: Limit     = limit(1 << 20,           "bytes in a manifest or theme", "split it into several files");
    pub const SHAPE_FILE: Limit    = limit(1 << 28,           "bytes in a shape",             "use a smaller one, or save it as a PNG");
    pub const WALK_FILE: Limit     = limit(1 << 27,           "bytes in a walk or in values", "keep only the columns that are needed, or fewer rows");
    pub const VALUE_CELLS: Limit   = limit(5_000_000,         "cells in a table of values",   "use a smaller board, or a grid in place of a row for each square");
    pub const FONT_FILE: Limit     = limit(1 << 28,           "bytes in a font",              "use a smaller font, or a subset of it");
    pub const FIGURE_FILE: Limit   = limit(1 << 30,           "bytes in a figure to read",    "run the command that drew it instead");
    pub const TOUR_SEARCH: Limit   = limit(500,               "billion steps of search for tours", "lower `--effort`, or try another `--seed`");
    pub const MEMORY: Limit        = limit(1_500,             "MB of memory",                 "ask for less: a smaller board, or fewer cases or steps");
    pub const FILE_OPERATIONS: Limit = limit(2_000,           "billion operations for one file", "ask for less: a smaller board, or fewer cases or steps");
    pub const RUN_OPERATIONS: Limit = limit(20_000,           "billion operations in one run", "ask for fewer cases or smaller boards, or spread a gallery with `--shard`");
}
pub(crate) use table::*;

impl Limit {
    pub fn admits(self, amount: f64) -> bool {
        amount <= self.max as f64
    }

    /// Cuts a list off one item past the limit. A program's list may be endless, and that item is enough for a refusal.
    pub fn take_enough_to_refuse<T>(self, items: impl IntoIterator<Item = T>) -> impl Iterator<Item = T> {
        items.into_iter().take(self.max as usize + 1)
    }

    /// Refuses an amount over the limit. Amounts are floats so that no product of sizes can overflow on its way here.
    pub fn check(self, amount: f64, subject: impl FnOnce() -> String) -> Result<()> {
        if self.admits(amount) { Ok(()) } else { Err(self.refusal(amount, &subject())) }
    }

    /// Refuses work that was given up when it passed the limit, so that its whole amount is unknown.
    pub fn exceeded(self, subject: &str) -> Error {
        Error::limit(format!("{subject} comes to more than the limit of {} {}", grouped(self.max), self.unit))
            .with_hint(self.hint)
    }

    fn refusal(self, amount: f64, subject: &str) -> Error {
        let asked = if amount < 1e15 { grouped(amount.ceil() as u64) } else { format!("{amount:.1e}") };
        let max = grouped(self.max);
        let unit = self.unit;
        Error::limit(format!("{subject} comes to {asked} {unit}, and the limit is {max}")).with_hint(self.hint)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_manual_lists_every_limit() {
        let manual = include_str!("../../docs/limits.md");
        let all = [
            LEAP,
            PARTS,
            SQUARES,
            SHAPE,
            PLANE,
            CASES,
            STEPS,
            TRIALS,
            OUTSIDE,
            EXACT_SOLVE,
            ARRIVAL,
            MATRIX,
            LAYERS,
            HOURS,
            SPIRAL_LEAP,
            ARMIES,
            PIECES,
            PANELS,
            SIDE,
            GIF_SIDE,
            WEBP_SIDE,
            PDF_SIDE,
            PIXELS,
            FRAMES,
            STILLS,
            TITLE,
            LABELS,
            ZOOM_SIDE,
            CLOSE_UPS,
            WIDTHS,
            TEXT_FILE,
            SHAPE_FILE,
            WALK_FILE,
            VALUE_CELLS,
            FONT_FILE,
            FIGURE_FILE,
            TOUR_SEARCH,
            MEMORY,
            FILE_OPERATIONS,
            RUN_OPERATIONS,
        ];
        for limit in all {
            let row = format!("| {} | {} |", grouped(limit.max), limit.unit);
            assert!(manual.contains(&row), "docs/limits.md lacks {row}");
        }
    }
}
