//! What a Rust program gets for a request and a look.

use std::fmt;
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use super::asked::Request;
use super::cases::InputFiles;
use super::command::Command;
use super::erased::Analysed;
use super::listed::ListedRequest;
use super::motion::Motion;
use super::resolved::ResolvedRequest;
use super::worker::Worker;
use crate::encode::Format;
use crate::error::{Error, Result};
use crate::figure::{Look, NamedTheme};
use crate::limits::cost::{Cost, UNWATCHED};
use crate::scene::{Artefact, Output, Outputs};

/// A request and its look, checked and ready to be encoded in any of its formats.
///
/// The numbers are worked out when a format first needs them, on the caller's rayon pool, and the
/// stills share them. Nothing is printed, read or written.
///
/// ```
/// use leapers::commands::Reach;
/// use leapers::{Board, Case, Format, Look, Topology};
///
/// let case = Case::new("camel".parse()?, Board::new(8, 8, Topology::Bounded)?, "a1".parse()?)?;
/// let figure = Reach::new([case]).to("g7".parse()?).draw(&Look::dark())?;
/// assert!(figure.encode(Format::Png)?.starts_with(b"\x89PNG"));
/// assert!(figure.warnings(Format::Png)?.is_empty());
/// assert!(figure.encode(Format::Dot)?.starts_with(b"digraph"));
/// # Ok::<(), leapers::Error>(())
/// ```
pub struct Figure {
    request: ListedRequest,
    theme: NamedTheme,
    analysed: Mutex<Vec<(Output, Arc<dyn Analysed>)>>,
    /// The iterator of an animation's frames borrows these.
    pub(super) animation: OnceLock<(ResolvedRequest, Arc<dyn Analysed>)>,
}

impl Figure {
    pub(crate) fn new<C: Command>(command: &C, look: &Look) -> Result<Self> {
        let request = ListedRequest::new(Request::of(command).with_look(look), &InputFiles::default())?;
        let theme = request.asked().look.own_theme()?;
        // What is wrong in every format is refused now, and the rest when a format is asked for.
        ResolvedRequest::new(request.clone(), &theme, Outputs::NONE)?;
        Ok(Self { request, theme, analysed: Mutex::default(), animation: OnceLock::new() })
    }

    pub(crate) fn request(&self) -> &ListedRequest {
        &self.request
    }

    /// Returns the formats that the figure's command has. The first is the command line's default.
    pub fn formats(&self) -> Vec<Format> {
        self.request.asked().kind.formats()
    }

    /// Returns the bytes that the command line would write.
    ///
    /// A picture holds its recipe, which is the command line that draws it again. It has none if no
    /// command line could choose just its cases, in their order, as for a [`Shape`](crate::Shape) with gaps.
    ///
    /// # Errors
    /// If the command has no such format, if its settings do not suit the format, or if the work or
    /// the picture would be over a limit.
    pub fn encode(&self, format: Format) -> Result<Vec<u8>> {
        if format == Format::Html {
            return self.for_web().in_one_file();
        }
        let (request, analysed) = self.prepare(format)?;
        request.encode(request.present(&*analysed, format)?, format)
    }

    /// Returns what the command line would warn of in this format, such as a letter that the font lacks. A setting that
    /// has no effect on the format is passed over in silence.
    ///
    /// # Errors
    /// As for [`Figure::encode`].
    pub fn warnings(&self, format: Format) -> Result<Vec<String>> {
        if format == Format::Html {
            return self.for_web().warnings();
        }
        let (request, analysed) = self.prepare(format)?;
        let mut warnings = request.warnings(format);
        warnings.extend(request.drawing_warnings(&request.present(&*analysed, format)?));
        Ok(warnings)
    }

    /// Returns how many stills its animation has for [`Look::frame`] to pick from, which is one more than its steps.
    ///
    /// # Errors
    /// If it has no animation, or as for [`Figure::encode`].
    pub fn frames(&self) -> Result<u32> {
        let (request, analysed) = self.prepare(Format::Gif)?;
        let (_, still_count) = request.frames(&*analysed)?;
        Ok(still_count)
    }

    pub(super) fn prepare(&self, format: Format) -> Result<(ResolvedRequest, Arc<dyn Analysed>)> {
        let (request, cost) = self.admit(format)?;
        let analysed = self.analysed(&request, format, cost)?;
        Ok((request, analysed))
    }

    pub(super) fn admit(&self, format: Format) -> Result<(ResolvedRequest, Cost)> {
        self.request.asked().kind.check_format(format)?;
        let output = Motion::of(self.request.asked()).output_of(format);
        let request = ResolvedRequest::new(self.request.clone(), &self.theme, Outputs::only(output))?;
        let cost = request.admit(&[format])?;
        Ok((request, cost))
    }

    pub(super) fn analysed(&self, request: &ResolvedRequest, format: Format, cost: Cost) -> Result<Arc<dyn Analysed>> {
        let output = request.motion.output_of(format);

        // The lock is not held over the work, since rayon may run another call on this thread meanwhile.
        let cache = || self.analysed.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some((_, analysed)) = cache().iter().find(|(cached, _)| *cached == output) {
            return Ok(Arc::clone(analysed));
        }
        let analysed: Arc<dyn Analysed> =
            request.analyse(Outputs::only(output), Worker { cost, progress: UNWATCHED })?.into();
        cache().push((output, Arc::clone(&analysed)));
        Ok(analysed)
    }
}

impl ResolvedRequest {
    pub(super) fn encode(&self, artefact: Artefact<'_>, format: Format) -> Result<Vec<u8>> {
        let mut bytes = Vec::new();
        let is_coloured = false;
        let written = self.write(artefact, format, is_coloured, UNWATCHED, &mut bytes);
        written.map_err(|cause| Error::failure(format!("cannot encode {format}: {cause}")))?;
        Ok(bytes)
    }
}

impl fmt::Debug for Figure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Figure").field("command", &self.request.asked().kind.name).finish_non_exhaustive()
    }
}
