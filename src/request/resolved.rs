//! The last phase of a request: it is checked and complete, and can be admitted, analysed, presented and written.

use std::io;
use std::sync::{Arc, OnceLock};

use super::axes;
use super::command::StartRole;
use super::erased::{Analysed, AnyResolvedCommand, lacks};
use super::estimate::Estimate;
use super::kind::Kind;
use super::listed::ListedRequest;
use super::motion::Motion;
use super::parts::{Part, WorkOfParts};
use super::quotes::{Placeholders, Sources};
use super::web::Sizing;
use super::worker::Worker;
use crate::encode::{Context, Format};
use crate::error::{Error, Result};
use crate::figure::{Look, NamedTheme, PageKind, PagePart, ResolvedLook};
use crate::limits::cost::{Cost, Progress};
use crate::scene::{Artefact, Document, Output, Outputs, PictureSize};
use crate::text::prose::{Digits, counted, listed};

#[derive(Clone)]
pub(crate) struct ResolvedRequest {
    /// Recipes and warnings speak of the options as they were asked.
    pub(super) source: ListedRequest,
    pub(super) command: Arc<dyn AnyResolvedCommand>,
    pub(super) look: ResolvedLook,
    pub(super) motion: Motion,
    /// Only a composed page has parts.
    pub(super) parts: Vec<Part>,
    /// These are the outputs that it was resolved for.
    pub(super) wanted: Outputs,
    /// This is the look with the placeholders of the author's words filled in, which only the results can do.
    pub(super) filled_look: OnceLock<Result<ResolvedLook>>,
}

impl ResolvedRequest {
    /// Refuses what cannot be done for the `wanted` outputs, and fills in every default.
    pub fn new(listed: ListedRequest, theme: &NamedTheme, wanted: Outputs) -> Result<Self> {
        let page_look = listed.look_of_page();
        let ListedRequest { request, cases } = listed;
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
            request.look.check_zooms(cases.on_boards())?;
            if request.look.table && !cases.is_empty() {
                table_axes = Some(axes::table(&cases)?);
            }
        }
        let mut look = ResolvedLook::new(&page_look, theme, cases.on_boards(), table_axes);
        let points_at_squares = !(look.marks.is_empty() && look.arrows.is_empty() && look.zooms.is_empty());
        if !request.kind.needs_axes && !points_at_squares && !look.is_table() {
            look.hide.push(PagePart::Axes);
        }
        let mut command = request.command.resolve(cases.clone(), &look, wanted)?;
        let parts = Part::all_of(&request, theme, wanted)?;
        if !parts.is_empty() {
            command = Arc::new(WorkOfParts(parts.clone()));
            // The parts have taken the captions as their titles.
            look.captions.clear();
        }
        let motion = Motion::of(&request);
        Ok(Self {
            motion,
            parts,
            source: ListedRequest { request, cases },
            look,
            command,
            wanted,
            filled_look: OnceLock::new(),
        })
    }

    pub fn kind(&self) -> Kind {
        self.source.request.kind
    }

    pub fn look(&self) -> &ResolvedLook {
        &self.look
    }

    pub fn motion(&self) -> Motion {
        self.motion
    }

    /// Returns the same request in another theme. The two can share one analysis.
    pub fn in_theme(&self, theme: &NamedTheme) -> Self {
        let parts = self.parts.iter().map(|part| part.in_theme(theme)).collect();
        Self { look: self.look.in_theme(theme), parts, filled_look: OnceLock::new(), ..self.clone() }
    }

    /// Returns the same request as a still in a plainer look, which must need no checks. The two can share one
    /// analysis.
    pub fn in_plain_look(&self, look: Look, theme: &NamedTheme) -> Self {
        let mut source = self.source.clone();
        source.request.look = look;
        let look = ResolvedLook::new(&source.request.look, theme, source.cases.on_boards(), None);
        Self { source, look, motion: Motion::default(), filled_look: OnceLock::new(), ..self.clone() }
    }

    /// Returns the cost of analysing once and writing each of `formats`, if that is within the limits.
    pub fn admit(&self, formats: &[Format]) -> Result<Cost> {
        self.admit_sized(&Vec::from_iter(formats.iter().map(|&format| (format, Sizing::OfLook))))
    }

    pub(super) fn analysis_cost(&self, wanted: Outputs) -> Cost {
        self.command.cost(self.with_quoted(wanted))
    }

    pub fn check_cost(&self, cost: Cost) -> Result<()> {
        let subject = || match self.source.cases.on_boards() {
            [] => format!("`{}`", self.kind()),
            [case] => format!("`{}` for the {case}", self.kind()),
            cases => format!("`{}` for {}", self.kind(), counted(cases.len() as u64, "case")),
        };
        let hint = || format!("ask for {}", listed(&self.command.ways_to_ask_less(), "or"));
        cost.check(subject).map_err(|error| error.with_hint(hint()))
    }

    /// Estimates the cost of making one file from results that are there already.
    pub fn writing_cost(&self, format: Format) -> Result<Cost> {
        let mut estimate = self.command.estimate(self.motion.output_of(format), &self.look)?;
        if let Estimate::Picture(size) = &mut estimate
            && self.motion.frame.is_some()
            && format.output() == Output::Still
        {
            size.frames = 1.0;
        }
        estimate.cost(format, self.motion.animates(format))
    }

    pub fn picture_size(&self, output: Output) -> Result<PictureSize> {
        match self.command.estimate(output, &self.look)? {
            Estimate::Picture(size) => Ok(size),
            Estimate::Data(_) => Err(Error::failure(format!("{output:?} is no picture"))),
        }
    }

    pub fn analyse(&self, wanted: Outputs, worker: Worker<'_>) -> Result<Box<dyn Analysed>> {
        let analysed = Arc::clone(&self.command).analyse(self.with_quoted(wanted), worker)?;
        // Words that cannot be filled in are refused before any file is written.
        self.quoting_look(&*analysed)?;
        Ok(analysed)
    }

    /// Adds JSON to the outputs, if the author's words quote it.
    fn with_quoted(&self, outputs: Outputs) -> Outputs {
        if Placeholders::of(&self.look, self.wanted).need_json() { outputs.with(Output::Json) } else { outputs }
    }

    /// Returns the look with the results in the author's words.
    pub(super) fn quoting_look(&self, analysed: &dyn Analysed) -> Result<&ResolvedLook> {
        let placeholders = Placeholders::of(&self.look, self.wanted);
        if placeholders.is_empty() {
            return Ok(&self.look);
        }
        let fill = || {
            let own = self.parts.is_empty().then_some((self, analysed));
            let parts = self.parts.iter().zip(analysed.parts()).map(|(part, analysed)| (&part.request, &**analysed));
            let quoted = own.into_iter().chain(parts);
            let sources = quoted.map(|(request, analysed)| request.sources(analysed, placeholders.need_json()));
            placeholders.fill(&self.look, self.wanted, &sources.collect::<Result<Vec<_>>>()?)
        };
        self.filled_look.get_or_init(fill).as_ref().map_err(Error::clone)
    }

    fn sources<'a>(&'a self, analysed: &'a dyn Analysed, needs_json: bool) -> Result<Sources<'a>> {
        let ListedRequest { request, cases } = &self.source;
        let digits = request.texts_of(|flag| flag.key == "digits").pop().and_then(|digits| digits.parse().ok());
        let pieces = request.pieces(cases);
        let are_armies = cases.is_empty() && !pieces.is_empty();
        let is_together = !request.texts_of(|flag| flag.key == "together").is_empty();
        Ok(Sources {
            look: &self.look,
            pieces,
            cases: cases.on_boards(),
            json: needs_json.then(|| self.json(analysed)).transpose()?,
            digits: Digits(digits),
            captions_name_cases: !(request.kind.page == PageKind::Grids || are_armies || is_together),
        })
    }

    pub(super) fn json<'a>(&'a self, analysed: &'a dyn Analysed) -> Result<Box<dyn Document + 'a>> {
        match analysed.present(Output::Json, &self.look)? {
            Artefact::Json(json) => Ok(json),
            _ => Err(lacks(Output::Json)),
        }
    }

    /// Makes what `format` is written from. A picture is held to the limits again, now that its size is known.
    pub fn present<'a>(&'a self, analysed: &'a dyn Analysed, format: Format) -> Result<Artefact<'a>> {
        let output = self.motion.output_of(format);
        let artefact = if self.parts.is_empty() {
            analysed.present(output, self.quoting_look(analysed)?)?
        } else {
            self.present_parts(analysed, output)?
        };
        if let Some(scene) = artefact.scene() {
            let zoom = f64::from(scene.zoom);
            format.check_pixels(f64::from(scene.width) * zoom, f64::from(scene.height) * zoom)?;
        }
        if let Artefact::Animation(animation) = &artefact {
            if let Some(moves) = self.motion.frame.filter(|_| format.output() == Output::Still) {
                return self.frame_of(animation, moves).map(Artefact::Still);
            }
            let size = self.picture_size(Output::Animation)?.of_animation(animation);
            self.check_cost(Estimate::Picture(size).cost(format, self.motion.animates(format))?)?;
        }
        Ok(artefact)
    }

    /// Encodes `artefact`. `progress` is told the share of the file that each piece of work finishes.
    /// `is_coloured` lets a table of text use a terminal's colours.
    pub fn write(
        &self,
        artefact: Artefact<'_>,
        format: Format,
        is_coloured: bool,
        progress: Progress<'_>,
        out: &mut dyn io::Write,
    ) -> io::Result<()> {
        let recipe = if format.is_picture() { self.recipe(format).map(|recipe| recipe.stored()) } else { None };
        let timing = self.look.timing(self.command.frames_per_move());
        let asked_size = [self.look.width, self.look.height].map(|length| Some(length?.pixels()));
        format.write(artefact, &Context { recipe: recipe.as_deref(), timing, asked_size, progress, is_coloured }, out)
    }
}
