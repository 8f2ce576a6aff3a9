//! All that a figure of several boards says.

use crate::figure::layout::{Headings, Tone};
use crate::figure::pointers::Pointers;

/// What a subtitle gains when its panels do not share their colours.
pub(crate) const OWN_SCALES: &str = "Each panel has its own scale.";

pub(crate) struct PageWords {
    pub headings: Headings,
    /// For each panel.
    pub remarks: Vec<(String, Tone)>,
    pub pointers: Pointers,
}

impl PageWords {
    /// For a figure that shows no words and has a description already.
    pub fn empty(panels: usize) -> Self {
        let remarks = vec![(String::new(), Tone::Plain); panels];
        Self { headings: Headings::default(), remarks, pointers: Pointers::default() }
    }
}
