//! The second phase of a request: its cases are listed, but not yet shared out among files.

use super::asked::Request;
use super::cases::{Cases, InputFiles};
use crate::error::Result;
use crate::figure::{Look, look};
use crate::options::Binding;
use crate::scene::{Output, Outputs};

#[derive(Clone)]
pub(crate) struct ListedRequest {
    pub(super) request: Request,
    pub(super) cases: Cases,
}

impl ListedRequest {
    /// Checks each option, and lists the cases that the options choose.
    pub fn new(request: Request, files: &InputFiles) -> Result<Self> {
        let cases = request.command.list_cases(files)?;
        Self::with_cases(request, cases)
    }

    /// Checks each option, and takes cases that were listed elsewhere, as a gallery's are.
    pub fn with_cases(mut request: Request, cases: Cases) -> Result<Self> {
        request.options().iter().try_for_each(Binding::check)?;
        request.look.check_texts_and_lengths()?;
        let cases = cases.with_named_pieces(request.look.named_pieces());
        Ok(Self { request, cases })
    }

    pub fn asked(&self) -> &Request {
        &self.request
    }

    pub fn cases(&self) -> &Cases {
        &self.cases
    }

    /// Returns the request for only the cases at these indices.
    pub fn subset(&self, indices: &[usize]) -> Self {
        let cases = self.cases.subset(indices);
        let mut request = self.request.clone();
        request.look = request.look.for_subset(&self.cases, &cases);
        Self { request, cases }
    }

    /// Returns the look without the names of pieces, which the knights themselves carry.
    pub(super) fn look_of_page(&self) -> Look {
        self.request.look.without_names_of(|knight| self.request.pieces(&self.cases).contains(knight))
    }

    /// Binds the options as [`Request::options`] does. If `--rename` renames a square of these cases, it also
    /// affects every output that `--coords` does, and if it names a piece, every output that has words.
    pub(super) fn options(&mut self) -> Vec<Binding<'_>> {
        let page_look = self.look_of_page();
        let mut affected = Outputs::NONE;
        if !page_look.renamed_squares(self.cases.on_boards()).is_empty() {
            affected = self.request.command.affected_by(&look::COORDS);
        }
        if page_look.renames.len() < self.request.look.renames.len() {
            affected = affected.union(Outputs::PROSE).with(Output::Graph);
        }
        let mut options = self.request.options();
        for option in options.iter_mut().filter(|option| *option.flag == look::RENAME) {
            option.affects = option.affects.union(affected);
        }
        options
    }
}
