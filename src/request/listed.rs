//! The second phase of a request: its cases are listed, but not yet shared out among files.

use super::asked::Request;
use super::axes;
use super::cases::Cases;
use super::command::StartRole;
use super::resolved::ResolvedRequest;
use crate::error::{Error, Result};
use crate::figure::{NamedTheme, ResolvedLook, look};
use crate::options::Binding;
use crate::scene::{Output, Outputs};

#[derive(Clone)]
pub(crate) struct ListedRequest {
    pub(super) request: Request,
    pub(super) cases: Cases,
}

impl ListedRequest {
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

    /// Binds the options as [`Request::options`] does. Only the cases can tell whether `--rename` renames a square,
    /// and so changes all that `--coords` does.
    pub(super) fn options(&mut self) -> Vec<Binding<'_>> {
        let renames_a_square = !self.request.look.renamed_squares(self.cases.on_boards()).is_empty();
        let affected_by_coords = self.request.command.affected_by(&look::COORDS);
        let mut options = self.request.options();
        for option in options.iter_mut().filter(|option| renames_a_square && *option.flag == look::RENAME) {
            option.affects = option.affects.union(affected_by_coords);
        }
        options
    }

    /// Refuses what cannot be done for the `wanted` outputs, and fills in every default.
    pub fn resolve(self, theme: &NamedTheme, wanted: Outputs) -> Result<ResolvedRequest> {
        let Self { request, cases } = self;
        if cases.len() > 1 && wanted.has_any(request.kind.one_case_outputs) {
            let message = format!("this output of `{}` holds one case, and would get {}", request.kind, cases.len());
            return Err(Error::input(message).with_hint("draw each case by itself"));
        }
        if wanted.has(Output::Animation) {
            request.check_animation()?;
        }
        let cases = match request.command.start_role() {
            StartRole::Optional => cases.without_default_start(),
            StartRole::Needed | StartRole::Ignored => cases,
        };
        // One look may serve many figures, so settings that only a picture obeys cannot refuse a report.
        let mut table_axes = None;
        if wanted.has_any(Outputs::PICTURES) {
            request.look.check_for_pictures(cases.on_boards())?;
            if request.look.table && !cases.is_empty() {
                table_axes = Some(axes::table(&cases)?);
            }
        }
        let look = ResolvedLook::new(&request.look, theme, cases.on_boards(), table_axes);
        let command = request.command.resolve(cases.clone(), &look, wanted)?;
        Ok(ResolvedRequest { motion: request.motion(), source: Self { request, cases }, look, command })
    }
}
