//! One `-o`, and the files that it stands for: one for each theme and width that its name tells apart.

use super::job::Target;
use super::names::Template;
use super::numbered::NumberedNames;
use super::path_context::{PathContext, Stdout};
use crate::app::input::OUTPUT;
use crate::chess::Case;
use crate::encode::Format;
use crate::error::{Error, Result, quoted};
use crate::figure::{NamedTheme, look};
use crate::request::{Kind, Sizing};
use crate::scene::Outputs;

pub(super) struct Destination {
    /// Standard output has no name.
    pub name: Option<Template>,
    pub format: Format,
}

/// The themes and widths that a figure is drawn in.
#[derive(Clone, Copy)]
pub(super) struct Variants<'a> {
    pub themes: &'a [NamedTheme],
    pub sizings: &'a [Sizing],
}

impl Destination {
    pub fn standard_output(format: Format, stdout: Stdout) -> Result<Self> {
        if stdout == Stdout::Terminal && format.is_binary() {
            let error = Error::input(format!("{format} is not text, and standard output is a terminal"));
            return Err(error.with_hint(format!("name a file with `-o NAME.{format}`, or redirect the output")));
        }
        Ok(Self { name: None, format })
    }

    pub fn check_case_count(&self, kind: Kind, case_count: usize) -> Result<()> {
        let format = self.format;
        if case_count <= 1 || !kind.one_case_outputs.has(format.output()) {
            return Ok(());
        }
        let name = in_words(self.name.as_ref());
        Err(OUTPUT.refusal(
            format!("a {format} file of `{kind}` holds one case, and {name} would get {case_count}"),
            format!("name the outputs like -o '{{knight}}_{{board}}_{{topology}}_{{from}}.{}'", format.extension()),
        ))
    }

    pub fn name_has(&self, placeholder: fn(&Template) -> bool) -> bool {
        self.name.as_ref().is_some_and(placeholder)
    }

    pub fn targets(
        &self,
        case: Option<&Case>,
        variants: Variants<'_>,
        context: &PathContext<'_>,
    ) -> Result<Vec<Target>> {
        let themes = themes_for(self.name.as_ref(), Outputs::DRAWINGS.has(self.format.output()), variants.themes)?;
        let sizings = self.sizings(variants.sizings)?;
        let pairs = themes.iter().flat_map(|theme| sizings.iter().map(move |&sizing| (theme, sizing)));
        pairs.map(|(theme, sizing)| self.target(case, theme, sizing, context)).collect()
    }

    fn target(
        &self,
        case: Option<&Case>,
        theme: &NamedTheme,
        sizing: Sizing,
        context: &PathContext<'_>,
    ) -> Result<Target> {
        let target = Target { sizing, ..Target::new(None, self.format, theme) };
        let Some(name) = &self.name else { return Ok(target) };
        let pieces = name.pieces(case, &theme.name.stem(), sizing.whole_pixels());
        let path = Some(context.path(&pieces.join("0"))?);
        if name.has_frame() {
            let frames = NumberedNames::new(&name.text, "{frame}", &pieces, context)?;
            Ok(Target { path, frames: Some(frames), ..target })
        } else if pieces.len() > 1 {
            let names = NumberedNames::new(&name.text, "{width}", &pieces, context)?;
            Ok(Target { path: Some(names.shown()), names_by_width: Some(names), ..target })
        } else {
            Ok(Target { path, ..target })
        }
    }

    /// Returns the sizings that the output is written in. An output that has no width is written once.
    fn sizings<'s>(&self, sizings: &'s [Sizing]) -> Result<&'s [Sizing]> {
        if self.name_has(Template::has_width) {
            // Only a single picture can take its `{width}` from the layout.
            if !self.format.is_picture() || self.name_has(Template::has_frame) {
                self.check_width_is_given(sizings[0])?;
            }
            Ok(sizings)
        } else if !self.format.is_picture() {
            Ok(&[Sizing::OfLook])
        } else if sizings.len() > 1 {
            let message = format!("{} cannot hold {} widths", in_words(self.name.as_ref()), sizings.len());
            Err(OUTPUT.refusal(message, "put {width} in the output's name, or choose one width"))
        } else {
            Ok(sizings)
        }
    }

    /// Refuses a `{width}` that only the layout could fill in.
    pub fn check_width_is_given(&self, sizing: Sizing) -> Result<()> {
        if !self.name_has(Template::has_width) || sizing.whole_pixels().is_some() {
            return Ok(());
        }
        let message = format!("{} has {{width}}, and no width is given", in_words(self.name.as_ref()));
        Err(OUTPUT.refusal(message, format!("add `{}`, or leave {{width}} out of the name", look::WIDTH)))
    }
}

pub(super) fn in_words(name: Option<&Template>) -> String {
    name.map_or("standard output".to_owned(), |name| quoted(&name.text))
}

/// Returns the themes that an output is written in. An output that shows no theme is written once.
pub(super) fn themes_for<'t>(
    name: Option<&Template>,
    shows_theme: bool,
    themes: &'t [NamedTheme],
) -> Result<&'t [NamedTheme]> {
    if name.is_some_and(Template::has_theme) {
        Ok(themes)
    } else if shows_theme && themes.len() > 1 {
        let message = format!("{} cannot hold {} themes", in_words(name), themes.len());
        Err(OUTPUT.refusal(message, "put {theme} in the output's name, or choose one theme"))
    } else {
        Ok(&themes[..1])
    }
}
