//! What a Rust program gets for a request that it does not draw.

use super::asked::Request;
use super::cases::InputFiles;
use super::command::Command;
use super::listed::ListedRequest;
use super::resolved::ResolvedRequest;
use super::worker::Worker;
use crate::error::Result;
use crate::limits::cost::UNWATCHED;
use crate::results::AnyResults;
use crate::scene::{Output, Outputs};

/// Checks, admits and analyses a command just as for its JSON, which is not written.
pub(crate) fn typed_results<C: Command>(command: &C) -> Result<AnyResults> {
    let wanted = Outputs::only(Output::Json);
    let listed = ListedRequest::new(Request::of(command), &InputFiles::default())?;
    let theme = listed.asked().look.own_theme()?;
    let request = ResolvedRequest::new(listed, &theme, wanted)?;
    let cost = request.analysis_cost(wanted);
    request.check_cost(cost)?;
    Ok(request.analyse(wanted, Worker { cost, progress: UNWATCHED })?.into_typed())
}
