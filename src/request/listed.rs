//! The second phase of a request: its cases are listed, but not yet shared out among files.

use super::asked::Request;
use super::cases::{Cases, InputFiles};
use crate::error::Result;
use crate::figure::look;
use crate::options::Binding;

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
        Ok(Self { request, cases })
    }

    pub fn asked(&self) -> &Request {
        &self.request
    }

    pub fn cases(&self) -> &Cases {
        &self.cases
    }

    /// Returns the request for only the cases at these indices.
    pub fn part(&self, indices: &[usize]) -> Self {
        Self { request: self.request.clone(), cases: self.cases.part(indices) }
    }

    /// Binds the options as [`Request::options`] does. If `--rename` renames a square of these cases, it also
    /// affects every output that `--coords` does.
    pub(super) fn options(&mut self) -> Vec<Binding<'_>> {
        let renames_a_square = !self.request.look.renamed_squares(self.cases.on_boards()).is_empty();
        let affected_by_coords = self.request.command.affected_by(&look::COORDS);
        let mut options = self.request.options();
        for option in options.iter_mut().filter(|option| renames_a_square && *option.flag == look::RENAME) {
            option.affects = option.affects.union(affected_by_coords);
        }
        options
    }
}
