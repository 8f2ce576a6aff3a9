//! What a Rust program gets for a request and a look.

use std::fmt;
use std::sync::{Arc, Mutex, PoisonError};

use super::command::Command;
use super::kind::Analysed;
use super::lifecycle::Request;
use super::worker::Worker;
use crate::cost::UNWATCHED;
use crate::encode::Format;
use crate::error::{Error, Result};
use crate::figure::Look;
use crate::scene::{Output, Outputs};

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
/// assert!(figure.encode(Format::Dot).is_err());
/// # Ok::<(), leapers::Error>(())
/// ```
pub struct Figure {
    request: Request,
    analysed: Mutex<Vec<(Output, Arc<dyn Analysed>)>>,
}

impl Figure {
    pub(crate) fn new<C: Command>(command: &C, look: &Look) -> Result<Self> {
        Self::of_request(Request::of(command), look)
    }

    fn of_request(mut request: Request, look: &Look) -> Result<Self> {
        request.adopt(look)?;
        request.check_values()?;
        request.look.theme.check_fonts()?;
        request.look.adjust_theme();
        request.settle(Outputs::NONE)?;
        Ok(Self { request, analysed: Mutex::default() })
    }

    /// The formats that its command has. The first is the command line's default.
    pub fn formats(&self) -> Vec<Format> {
        self.request.kind.formats()
    }

    /// The bytes that the command line would write.
    ///
    /// A picture holds its recipe, which is the command line that draws it again. It has none if no
    /// command line could choose just its cases, in their order, as for a [`Shape`](crate::Shape) with gaps.
    ///
    /// # Errors
    /// If the command has no such format, if its settings do not suit the format, or if the work or
    /// the picture would be over a limit.
    pub fn encode(&self, format: Format) -> Result<Vec<u8>> {
        let (request, analysed) = self.prepare(format)?;
        let artefact = request.present(&*analysed, format)?;
        let mut bytes = Vec::new();
        let written = request.write(artefact, format, false, UNWATCHED, &mut bytes);
        written.map_err(|cause| Error::failure(format!("cannot encode {format}: {cause}")))?;
        Ok(bytes)
    }

    /// What the command line would warn of in this format, such as a letter that the font lacks.
    /// A setting that has no effect on the format is passed over in silence.
    ///
    /// # Errors
    /// As for [`Figure::encode`].
    pub fn warnings(&self, format: Format) -> Result<Vec<String>> {
        let (request, analysed) = self.prepare(format)?;
        let mut warnings = request.warnings(format);
        warnings.extend(request.drawing_warnings(&request.present(&*analysed, format)?));
        Ok(warnings)
    }

    /// How many stills its animation has, for [`Look::frame`] to pick from: one more than its steps.
    ///
    /// # Errors
    /// If it has no animation, or as for [`Figure::encode`].
    pub fn frames(&self) -> Result<u32> {
        let (request, analysed) = self.prepare(Format::Gif)?;
        Ok(request.frames(&*analysed)?.1)
    }

    fn prepare(&self, format: Format) -> Result<(Request, Arc<dyn Analysed>)> {
        self.request.kind.check_format(format)?;
        let output = self.request.output_of(format);
        let mut request = self.request.clone();
        request.settle(Outputs::only(output))?;
        let cost = request.admit(&[format])?;

        // The lock is not held over the work, since rayon may run another call on this thread meanwhile.
        let known = || self.analysed.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some((_, analysed)) = known().iter().find(|(known, _)| *known == output) {
            return Ok((request, Arc::clone(analysed)));
        }
        let analysed: Arc<dyn Analysed> =
            request.analyse(Outputs::only(output), Worker { cost, progress: UNWATCHED })?.into();
        known().push((output, Arc::clone(&analysed)));
        Ok((request, analysed))
    }
}

impl fmt::Debug for Figure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Figure").field("command", &self.request.kind.name).finish_non_exhaustive()
    }
}
