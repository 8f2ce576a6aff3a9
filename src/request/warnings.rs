//! What the user should know about work that will still be done.

use itertools::Itertools;

use super::cases::FROM;
use super::command::StartRole;
use super::estimate::Estimate;
use super::listed::ListedRequest;
use super::resolved::ResolvedRequest;
use crate::chess::Coords;
use crate::encode::Format;
use crate::error::quoted;
use crate::figure::{Background, Labels, PagePart, look};
use crate::options::{Binding, Flag, ThemeName};
use crate::scene::{Artefact, Mark, Output, Outputs};
use crate::text::prose::{listed, spare_captions};

/// Text that is smaller than this, in pixels of the file, cannot be read.
const MIN_READABLE_SIZE: f32 = 7.0;

impl ListedRequest {
    /// Returns a warning for each of the `stated` options that changes none of the `wanted` outputs.
    pub fn unused_options(mut self, stated: &[&Flag], wanted: Outputs) -> Vec<String> {
        let kind = self.request.kind;
        let wanted = self.request.look.with_quoted_outputs(wanted);
        // Under `--coords centered` squares are counted from the start, so then it does matter. Recipes state the
        // default start, and must replay without a warning.
        let ignores_start = self.request.command.start_role() == StartRole::Ignored
            && self.request.look.coords != Some(Coords::Centered)
            && self.cases.has_other_start_than_default();
        let has_animation = self.request.check_animation().is_ok();
        let reason = |option: &Binding<'_>| {
            if *option.flag == FROM && ignores_start {
                return Some(format!("this `{kind}` is the same from every start"));
            }
            if *option.flag == look::FRAME && !has_animation {
                return Some(format!("this `{kind}` has no animation"));
            }
            if option.affects.has_any(wanted) {
                return None;
            }
            Some(match (option.unused_because, formats_affected(option, &kind.formats())) {
                (Some(reason), _) => reason.to_owned(),
                (None, affected) if affected.is_empty() => format!("`{kind}` has no use for it"),
                (None, affected) => format!("it is for {affected}"),
            })
        };
        let warning = |option: &Binding<'_>| Some(format!("`{}` has no effect: {}", option.flag, reason(option)?));
        self.options().iter().filter(|option| stated.contains(&option.flag)).filter_map(warning).collect()
    }
}

impl ResolvedRequest {
    /// Returns the warnings that are known before any work.
    pub fn warnings(&self, format: Format) -> Vec<String> {
        let output = self.motion.output_of(format);
        let mut warnings = self.command.warnings(Outputs::only(output));
        warnings.extend(self.parts.iter().flat_map(|part| part.warnings(format)));
        if format.is_picture() {
            warnings.extend(self.unused_captions_of_parts());
            warnings.extend(self.missing_glyphs());
        }
        if Outputs::DRAWINGS.has(output) {
            warnings.extend(self.unsuited_theme());
        }
        if format == Format::Gif {
            let timing = self.look.timing(1);
            for (flag, milliseconds) in [(&look::DELAY, timing.delay), (&look::HOLD, timing.hold)] {
                if milliseconds % 10 > 0 {
                    warnings.push(format!("a GIF counts in tens of ms, so `{flag} {milliseconds}` is rounded"));
                }
            }
        }
        if let Ok(Estimate::Data(size)) = self.command.estimate(output, &self.look) {
            let gigabytes = size.file_bytes(output) / 1e9;
            if gigabytes > 1.0 {
                warnings.push(format!("the {format} output will be large: roughly {gigabytes:.0} GB"));
            }
        }
        warnings
    }

    /// Returns the warnings that only the drawing can give.
    pub fn drawing_warnings(&self, artefact: &Artefact<'_>) -> Vec<String> {
        let mut warnings = artefact.scene().map(|scene| scene.warnings.clone()).unwrap_or_default();
        if let Artefact::Network(network) = artefact {
            warnings.extend_from_slice(&network.warnings);
        }
        warnings.extend(self.unreadable_numbers(|| match artefact {
            Artefact::Still(scene) => smallest_text_size(&scene.marks),
            Artefact::Animation(animation) => smallest_text_size(&(animation.frame)(animation.frames - 1)),
            _ => f32::INFINITY,
        }));
        warnings
    }

    pub(super) fn unreadable_numbers(&self, smallest_size: impl Fn() -> f32) -> Option<String> {
        let cell = self.look.cell.filter(|_| self.look.labels == Labels::On)?;
        (smallest_size() * (self.look.scale as f32) < MIN_READABLE_SIZE)
            .then(|| format!("the numbers are too small to read at `--cell {cell}`; raise it, or leave it out"))
    }

    fn unused_captions_of_parts(&self) -> Option<String> {
        spare_captions(self.source.request.look.captions.len(), self.parts.len(), "part")
    }

    fn missing_glyphs(&self) -> Option<String> {
        if self.look.bare {
            return None;
        }
        let mut look = self.source.request.look.clone();
        look.title.take_if(|_| !self.look.shows(PagePart::Title));
        look.subtitle.take_if(|_| !self.look.shows(PagePart::Subtitle));
        let typeface = &self.look.theme.fonts.regular;
        let mut missing: String = look.own_words().map(|words| typeface.missing(words)).collect();
        if let Some(case) = self.source.cases.first() {
            for (_, name) in self.look.naming(case).own_names() {
                missing += &typeface.missing(name);
            }
        }
        let missing: String = missing.chars().unique().collect();
        let warning =
            || format!("the font has no {}, so boxes show there; give `--font` one that has", quoted(&missing));
        (!missing.is_empty()).then(warning)
    }

    fn unsuited_theme(&self) -> Option<String> {
        let Background::Colour(colour) = self.source.request.look.background? else { return None };
        let theme @ (ThemeName::Light | ThemeName::Dark) = &self.look.theme_name else { return None };
        let suited = if colour.is_dark() { ThemeName::Dark } else { ThemeName::Light };
        (*theme != suited).then(|| format!("the {theme} theme is not made for {colour}; try `--theme {suited}`"))
    }
}

/// Lists in words those of a command's `formats` that the option changes.
fn formats_affected(option: &Binding<'_>, formats: &[Format]) -> String {
    let affected = formats_in_words(formats, |format| option.affects.has(format.output()));
    let animated = formats_in_words(formats, Format::can_be_animated);
    let is_for_animations = option.affects.has(Output::Animation) && !option.affects.has(Output::Still);
    if *option.flag == look::ANIMATE {
        animated
    } else if is_for_animations && formats.contains(&Format::Gif) {
        format!("{affected}, and for {animated} with `--animate`")
    } else {
        affected
    }
}

fn formats_in_words(formats: &[Format], is_wanted: impl Fn(Format) -> bool) -> String {
    let wanted: Vec<String> = formats.iter().filter(|&&format| is_wanted(format)).map(Format::to_string).collect();
    listed(&wanted, "and")
}

pub(super) fn smallest_text_size(marks: &[Mark<'_>]) -> f32 {
    let mut smallest = f32::INFINITY;
    for mark in marks {
        mark.for_each(&mut |mark| {
            if let Mark::Text(text) = mark {
                smallest = smallest.min(text.size);
            }
        });
    }
    smallest
}
