//! What a figure's key holds. `legend` and `scales` draw it.

use super::symbol::Symbol;
use crate::scene::Colour;
use crate::text::prose::grouped;

/// A key must list only what appears in the figure.
#[derive(Clone, Default)]
pub(crate) struct Key {
    pub scale: Option<ScaleKey>,
    pub entries: Vec<Entry>,
    /// The key stays under a lone board, which then has the page's whole width, unless the page's height is fixed.
    pub stays_below: bool,
    /// A word on the board names the blocked squares, so they need no entry.
    pub omits_blocks: bool,
}

impl Key {
    pub fn of_scale(scale: Option<ScaleKey>) -> Self {
        Self { scale, ..Self::default() }
    }

    pub(super) fn is_empty(&self) -> bool {
        self.scale.is_none() && self.entries.is_empty()
    }

    pub fn add(&mut self, symbol: Symbol, label: impl Into<String>) {
        self.entries.push(Entry::new(symbol, label));
    }
}

/// One line of a key. Its count is kept apart from its label, so that `--rename` replaces only words.
#[derive(Clone)]
pub(crate) struct Entry {
    pub symbol: Symbol,
    /// The count stands before the label.
    pub count: Option<String>,
    pub label: String,
    /// A quieter line under the label.
    pub detail: Option<String>,
}

impl Entry {
    pub fn new(symbol: Symbol, label: impl Into<String>) -> Self {
        Self { symbol, count: None, label: label.into(), detail: None }
    }

    pub fn counting(self, count: u64) -> Self {
        Self { count: Some(grouped(count)), ..self }
    }

    pub fn with_detail(self, detail: impl Into<String>) -> Self {
        Self { detail: Some(detail.into()), ..self }
    }
}

#[derive(Clone)]
pub(crate) enum ScaleKey {
    Steps(Steps),
    Ramp(Ramp),
}

/// A scale of a few whole numbers, each printed in its colour. Beside a board it is a histogram too.
#[derive(Clone)]
pub(crate) struct Steps {
    pub title: String,
    /// The heading over the counts, such as "Squares".
    pub counted: &'static str,
    pub steps: Vec<Step>,
}

#[derive(Clone)]
pub(crate) struct Step {
    pub value: String,
    pub colour: Colour,
    pub count: u64,
}

/// Colours from low to high, with ticks at shares of the length.
#[derive(Clone)]
pub(crate) struct Ramp {
    pub title: String,
    pub colours: Vec<Colour>,
    pub ticks: Vec<(f32, String)>,
    /// The low end, and then the high end.
    pub ends: [End; 2],
}

#[derive(Clone)]
pub(crate) struct End {
    pub value: String,
    /// The squares where the value is found, in words.
    pub place: Option<String>,
}
