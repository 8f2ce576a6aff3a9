//! All the words of a page of boards, with the marks that its notes refer to.

use super::layout::{Headings, Tone};
use super::phrases::sentence;
use super::pointers::Pointers;

pub(crate) struct PageWords {
    pub headings: Headings,
    /// Each panel has one remark, which may be empty.
    pub remarks: Vec<(String, Tone)>,
    pub pointers: Pointers,
}

impl PageWords {
    pub fn empty(panels: usize) -> Self {
        let remarks = vec![(String::new(), Tone::Plain); panels];
        Self { headings: Headings::default(), remarks, pointers: Pointers::default() }
    }
}

/// Adds to a subtitle that the panels do not share their colours.
pub(crate) fn with_own_scales(subtitle: &str) -> String {
    format!("{} Each panel has its own scale.", sentence(subtitle))
}
