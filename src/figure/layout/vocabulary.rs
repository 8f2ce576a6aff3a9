//! The labels of a figure's key and axes, under the author's names for them.

use std::cell::RefCell;

use crate::error::quoted;
use crate::figure::style::ResolvedLook;
use crate::figure::style::choices::Rename;
use crate::text::prose::listed;

pub(crate) struct Vocabulary<'a> {
    look: &'a ResolvedLook,
    /// The default labels that the figure has asked for, in that order.
    used: RefCell<Vec<String>>,
}

/// Compares labels without regard to case or to the kind of apostrophe, since keyboards have no curly one.
fn is_same_label(old: &str, default: &str) -> bool {
    let plain = |label: &str| label.to_lowercase().replace('’', "'");
    plain(old) == plain(default)
}

/// Returns the author's name for a label, or else the label.
pub(crate) fn renamed<'a>(look: &'a ResolvedLook, label: &'a str) -> &'a str {
    look.renames.iter().rfind(|rename| is_same_label(&rename.old, label)).map_or(label, |rename| &rename.new)
}

impl<'a> Vocabulary<'a> {
    pub fn new(look: &'a ResolvedLook) -> Self {
        Self { look, used: RefCell::default() }
    }

    pub fn label(&self, default: &str) -> String {
        let mut used = self.used.borrow_mut();
        if !self.look.renames.is_empty() && !default.is_empty() && !used.iter().any(|known| known == default) {
            used.push(default.to_owned());
        }
        renamed(self.look, default).to_owned()
    }

    /// Returns the renamings that matched no label and no square.
    pub fn unmatched(&self) -> impl Iterator<Item = &Rename> {
        self.look.renames.iter().filter(|rename| {
            !self.look.renamed_squares.contains(&rename.old)
                && !self.used.borrow().iter().any(|default| is_same_label(&rename.old, default))
        })
    }

    pub fn warnings(&self) -> Vec<String> {
        self.warnings_except(&[])
    }

    /// Returns a warning for each unmatched renaming, but for those of a whole page, which another part may match.
    pub fn warnings_except(&self, of_page: &[Rename]) -> Vec<String> {
        let labels: Vec<String> = self.used.borrow().iter().map(|label| quoted(label)).collect();
        let has =
            if labels.is_empty() { "it has none".to_owned() } else { format!("it has {}", listed(&labels, "and")) };
        let own = self.unmatched().filter(|rename| of_page.iter().all(|shared| shared.old != rename.old));
        own.map(|rename| format!("the figure has no label {} to rename; {has}", quoted(&rename.old))).collect()
    }
}
