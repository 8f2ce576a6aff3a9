//! The parts of a composed page. Each is a whole request, which takes its size, theme and fonts from the page.

use std::sync::{Arc, OnceLock};

use super::erased::{Analysed, AnyResolvedCommand, lacks};
use super::estimate::{DataSize, Estimate};
use super::kind::Kind;
use super::listed::ListedRequest;
use super::motion::Motion;
use super::quotes::has_placeholder;
use super::recipe::Recipe;
use super::resolved::ResolvedRequest;
use super::warnings::smallest_text_size;
use super::worker::Worker;
use crate::chess::{Case, Coords, Knight};
use crate::encode::Format;
use crate::error::{Error, Result};
use crate::figure::{self, FigureSpec, Length, Look, NamedTheme, Page, PagePart, PartFigure, ResolvedLook, look};
use crate::limits;
use crate::limits::cost::Cost;
use crate::options::{Flag, Group, RecipeValues};
use crate::report::compose::PartDocuments;
use crate::results::AnyResults;
use crate::scene::{Artefact, Output, Outputs, PictureSize, Scene};

/// Returns whether an option is about a part's own picture, and not about the page or its files.
pub(crate) fn suits_a_part(flag: &Flag) -> bool {
    let own = [
        &look::PALETTE,
        &look::COLOR_SCALE,
        &look::TABLE,
        &look::HIDE,
        &look::TITLE,
        &look::CAPTION,
        &look::RENAME,
        &look::FRAME,
    ];
    matches!(flag.group, Group::Cases | Group::Subject | Group::Squares) || own.contains(&flag)
}

/// Names the part at this index in an error.
pub(crate) fn in_part(index: usize, kind: Kind, error: Error) -> Error {
    error.within(&part_context(index, kind)).in_part(index)
}

fn warnings_in_part(index: usize, kind: Kind, warnings: impl IntoIterator<Item = String>) -> Vec<String> {
    warnings.into_iter().map(|warning| format!("{}: {warning}", part_context(index, kind))).collect()
}

fn part_context(index: usize, kind: Kind) -> String {
    format!("in part {} (`{kind}`)", index + 1)
}

impl ListedRequest {
    /// Returns the warnings of [`Self::unused_options`] for the part at `index` of a page that has `wanted` outputs.
    pub fn unused_options_of_part(self, index: usize, stated: &[&Flag], wanted: Outputs) -> Vec<String> {
        let wanted = wanted.union(outputs_of_part(Motion::of(&self.request), wanted));
        warnings_in_part(index, self.request.kind, self.unused_options(stated, wanted))
    }
}

/// Under `--frame`, a part's still is taken from its animation.
fn outputs_of_part(motion: Motion, wanted: Outputs) -> Outputs {
    let others = wanted.without(Outputs::only(Output::Still));
    if wanted.has(Output::Still) { others.with(motion.output_of(Format::Png)) } else { others }
}

#[derive(Clone)]
pub(super) struct Part {
    index: usize,
    pub request: ResolvedRequest,
    /// This is the part's look without what it takes from the page.
    own_look: Look,
    /// The layout asks for this look only if the part is short of room.
    look_without_notes: OnceLock<ResolvedLook>,
}

impl Part {
    /// Resolves each part of `page`. An ordinary figure has none.
    pub fn all_of(page: &super::Request, theme: &NamedTheme, wanted: Outputs) -> Result<Vec<Self>> {
        let parts = page.command.parts();
        limits::PANELS.check(parts.len() as f64, || "the page".to_owned())?;
        limits::CASES.check(parts.iter().map(|part| part.cases.len() as f64).sum(), || "the page".to_owned())?;
        let pieces_of = |part: &ListedRequest| part.request.pieces(&part.cases);
        let mut all_pieces: Vec<Knight> = parts.iter().flat_map(pieces_of).collect();
        all_pieces.sort_unstable();
        let resolve = |index: usize, part: &ListedRequest| {
            let mut request = part.request.clone();
            request.kind.check_as_part()?;
            request.look = without_page_options(&request.look, request.kind);
            request.look.typed_coords = request.look.typed_coords.or_else(|| coords_typed_for_board(part, parts));
            let own_look = request.look.clone();
            let pieces = pieces_of(part);
            let is_only_in_other_parts =
                |knight: &Knight| !pieces.contains(knight) && all_pieces.binary_search(knight).is_ok();
            request.look = on_page(&own_look, index, &page.look.without_names_of(is_only_in_other_parts));
            let wanted = outputs_of_part(Motion::of(&request), wanted);
            let listed = ListedRequest::with_cases(request, part.cases.clone())?;
            let request = ResolvedRequest::new(listed, &theme_of_part(&own_look, theme), wanted)?;
            request.check_cost(request.analysis_cost(wanted))?;
            Ok(Self { index, request, own_look, look_without_notes: OnceLock::new() })
        };
        let numbered = parts.iter().enumerate();
        numbered.map(|(index, part)| resolve(index, part).map_err(|it| in_part(index, part.request.kind, it))).collect()
    }

    pub fn in_theme(&self, theme: &NamedTheme) -> Self {
        Self {
            request: self.request.in_theme(&theme_of_part(&self.own_look, theme)),
            look_without_notes: OnceLock::new(),
            ..self.clone()
        }
    }

    pub fn at_width(&self, width: Length) -> Self {
        Self { request: self.request.at_width(width), look_without_notes: OnceLock::new(), ..self.clone() }
    }

    /// A part's recipe holds only its own options, so that the page gives it the others again.
    pub fn recipe(&self, format: Format, quoted_by_page: bool) -> Option<Recipe> {
        let mut request = self.request.clone();
        request.source.request.look = self.own_look.clone();
        let mut recipe = request.recipe_with(format, quoted_by_page)?;
        recipe.options.retain(|(flag, _)| suits_a_part(flag));
        Some(recipe)
    }

    pub fn warnings(&self, format: Format) -> Vec<String> {
        warnings_in_part(self.index, self.request.kind(), self.request.warnings(format))
    }

    fn blame(&self, mut error: Error) -> Error {
        if error.option() == Some(look::TITLE.key) && self.request.look.title != self.own_look.title {
            error = error.with_hint("the page's `--caption` is a whole part's title, so quote it in the part's own");
        }
        in_part(self.index, self.request.kind(), error)
    }

    fn outputs(&self, wanted: Outputs) -> Outputs {
        outputs_of_part(self.request.motion, wanted)
    }

    fn picture_output(&self) -> Output {
        self.request.motion.output_of(Format::Png)
    }
}

struct AnalysedPart<'a> {
    part: &'a Part,
    analysed: &'a dyn Analysed,
}

impl<'a> PartFigure<'a> for AnalysedPart<'a> {
    fn spec(&self, has_notes: bool) -> Result<FigureSpec<'a>> {
        let Self { part, analysed } = *self;
        let mut look = part.request.quoting_look(analysed)?;
        if !has_notes {
            look = part.look_without_notes.get_or_init(|| {
                let mut look = look.clone();
                look.hide.push(PagePart::Notes);
                look
            });
        }
        analysed.spec(part.picture_output(), look).map_err(|error| part.blame(error))
    }

    fn still(&self, page: Page<'a>) -> Result<Scene<'a>> {
        let Part { index, request, .. } = self.part;
        let scene = match request.motion.frame {
            Some(moves) => request.frame_of(&page.into_animation(), moves).map_err(|error| self.part.blame(error))?,
            None => page.into_still(),
        };
        let unreadable = request.unreadable_numbers(|| smallest_text_size(&scene.marks));
        let warnings = warnings_in_part(*index, request.kind(), scene.warnings.into_iter().chain(unreadable));
        Ok(Scene { warnings, ..scene })
    }
}

/// Parts that show one board name its squares alike, even if squares were typed in only one of them.
fn coords_typed_for_board(part: &ListedRequest, parts: &[ListedRequest]) -> Option<Coords> {
    let board_of = |part: &ListedRequest| part.cases.on_boards().first().map(Case::board);
    let board = board_of(part)?;
    parts.iter().filter(|other| board_of(other) == Some(board)).find_map(|other| other.request.look.typed_coords)
}

/// Clears the options that only a page takes, since a program may give one look to the page and to its parts.
fn without_page_options(look: &Look, kind: Kind) -> Look {
    // The scale cannot be empty, so clearing its option would not reset it.
    let mut look = Look { scale: 1, ..look.clone() };
    let options = look.options(kind.page, kind.has_animation());
    for mut option in options.into_iter().filter(|option| !suits_a_part(option.flag)) {
        option.clear();
    }
    Look { delay: Some(kind.delay), ..look }
}

/// Returns the look of the part at `index`, with what it takes from the page. Its own choices win, except its title.
fn on_page(own: &Look, index: usize, page: &Look) -> Look {
    let mut hide = own.hide.clone();
    hide.extend(page.hide.iter().filter(|hidden| ![PagePart::Title, PagePart::Subtitle].contains(hidden)));
    hide.push(PagePart::Insets);
    // The parts' titles are the page's captions.
    hide.extend(page.hide.contains(&PagePart::Captions).then_some(PagePart::Title));
    // The author's notes stand in place of ours, so that a page in another language gains no English.
    hide.extend((!page.notes.is_empty()).then_some(PagePart::Notes));
    let caption = match &page.captions[..] {
        [caption] if has_placeholder(caption) => Some(caption),
        captions => captions.get(index),
    };
    Look {
        title: caption.or(own.title.as_ref()).cloned(),
        hide,
        renames: [&page.renames[..], &own.renames].concat(),
        palette: own.palette.clone().or(page.palette.clone()),
        coords: own.coords.or(page.coords),
        scale: page.scale,
        width: page.width,
        font_size: page.font_size,
        ..own.clone()
    }
}

fn theme_of_part(own_look: &Look, theme: &NamedTheme) -> NamedTheme {
    match own_look.palette {
        Some(_) => own_look.adjust(theme.name.clone(), (*theme.theme).clone()),
        None => theme.clone(),
    }
}

impl ResolvedRequest {
    /// Makes an output of a composed page from the same output of each of its parts.
    pub(super) fn present_parts<'a>(&'a self, analysed: &'a dyn Analysed, output: Output) -> Result<Artefact<'a>> {
        let parts = self
            .parts
            .iter()
            .zip(analysed.parts())
            .map(|(part, analysed)| AnalysedPart { part, analysed: &**analysed });
        if output == Output::Json {
            let documents = parts.map(|AnalysedPart { part, analysed }| part.request.json(analysed));
            return Ok(Artefact::Json(Box::new(PartDocuments(documents.collect::<Result<_>>()?))));
        }
        figure::compose(self.quoting_look(analysed)?, &Vec::from_iter(parts)).map(Artefact::Still)
    }
}

/// The work of a composed page, which is that of all its parts.
pub(super) struct WorkOfParts(pub Vec<Part>);

impl AnyResolvedCommand for WorkOfParts {
    fn recipe_values(&self) -> RecipeValues {
        Vec::new()
    }

    fn frames_per_move(&self) -> u16 {
        1
    }

    fn warnings(&self, _: Outputs) -> Vec<String> {
        Vec::new()
    }

    fn ways_to_ask_less(&self) -> Vec<&'static str> {
        vec!["fewer parts", "smaller boards"]
    }

    fn cost(&self, wanted: Outputs) -> Cost {
        self.0.iter().map(|part| part.request.analysis_cost(part.outputs(wanted))).sum()
    }

    fn estimate(&self, output: Output, look: &ResolvedLook) -> Result<Estimate> {
        if output == Output::Still {
            let size =
                |part: &Part| part.request.picture_size(part.picture_output()).map_err(|error| part.blame(error));
            let sizes: Vec<PictureSize> = self.0.iter().map(size).collect::<Result<_>>()?;
            return Ok(Estimate::Picture(figure::estimated_size_of_parts(look, &sizes)));
        }
        let (mut values, mut bytes) = (0.0, 0.0);
        for part in &self.0 {
            if let Estimate::Data(size) = part.request.command.estimate(output, &part.request.look)? {
                values += size.values;
                bytes += size.file_bytes(output);
            }
        }
        Ok(Estimate::Data(DataSize { values, bytes_each: bytes / f64::max(values, 1.0) }))
    }

    fn analyse(self: Arc<Self>, wanted: Outputs, worker: Worker<'_>) -> Result<Box<dyn Analysed>> {
        let analyse = |part: &Part| {
            let wanted = part.outputs(wanted);
            let worker = Worker { cost: part.request.analysis_cost(wanted), ..worker };
            part.request.analyse(wanted, worker).map_err(|error| part.blame(error))
        };
        // Each part already uses every thread, and in turn they need no more memory than their cost says.
        Ok(Box::new(AnalysedParts(self.0.iter().map(analyse).collect::<Result<_>>()?)))
    }
}

struct AnalysedParts(Vec<Box<dyn Analysed>>);

impl Analysed for AnalysedParts {
    fn present<'a>(&'a self, output: Output, _: &'a ResolvedLook) -> Result<Artefact<'a>> {
        Err(lacks(output))
    }

    fn spec<'a>(&'a self, output: Output, _: &'a ResolvedLook) -> Result<FigureSpec<'a>> {
        Err(lacks(output))
    }

    fn into_typed(self: Box<Self>) -> AnyResults {
        AnyResults::Compose(self.0.into_iter().map(Analysed::into_typed).collect())
    }

    fn parts(&self) -> &[Box<dyn Analysed>] {
        &self.0
    }
}
