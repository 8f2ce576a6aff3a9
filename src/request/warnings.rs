//! What the user should know about work that will still be done.

use super::estimate::Estimate;
use super::lifecycle::Request;
use crate::encode::Format;
use crate::error::{Result, quoted};
use crate::figure::{Background, Labels, look};
use crate::options::{Binding, Flag, ThemeName};
use crate::scene::{Artefact, Colour, Mark, Output, Outputs};
use crate::words::listed;

/// Smaller text, in pixels of the file, is only specks.
const LEAST_READABLE: f32 = 7.0;

impl Request {
    /// Those that are known before any work.
    pub fn warnings(&self, format: Format) -> Vec<String> {
        let output = self.output_of(format);
        let mut warnings = self.command.warnings(Outputs::only(output));
        if format.is_picture() {
            warnings.extend(self.missing_glyphs());
        }
        if Outputs::DRAWINGS.has(output) {
            warnings.extend(self.unsuited_theme());
        }
        if format == Format::Gif {
            for (flag, time) in [(&look::DELAY, self.look.delay), (&look::HOLD, Some(self.look.hold))] {
                if let Some(time) = time.filter(|time| time % 10 > 0) {
                    warnings.push(format!("a GIF counts in tens of ms, so `{flag} {time}` is rounded"));
                }
            }
        }
        if let Ok(Estimate::Data(size)) = self.command.estimate(output, &self.look) {
            let gigabytes = size.file_bytes(output) / 1e9;
            if gigabytes > 1.0 {
                warnings.push(format!("the {format} output will be about {gigabytes:.1} GB"));
            }
        }
        warnings
    }

    /// One for each of the `stated` options that changes none of the `wanted` outputs.
    pub fn unused_options(&mut self, stated: &[&Flag], wanted: Outputs) -> Result<Vec<String>> {
        self.settle_names();
        let kind = self.kind;
        let formats = kind.formats();
        let mut warnings = Vec::new();
        self.for_each_option(&mut |option| {
            if stated.contains(&option.flag) && !option.affects.has_any(wanted) {
                let only_for = match formats_affected(option, &formats) {
                    affected if affected.is_empty() => format!("`{kind}` has no use for it"),
                    affected => format!("it is for {affected}"),
                };
                warnings.push(format!(
                    "`{}` has no effect: {}",
                    option.flag,
                    option.unused_because.unwrap_or(&only_for)
                ));
            }
            Ok(())
        })?;
        Ok(warnings)
    }

    /// Those that only the drawing can give.
    pub fn drawing_warnings(&self, artefact: &Artefact<'_>) -> Vec<String> {
        let mut warnings = artefact.scene().map(|scene| scene.warnings.clone()).unwrap_or_default();
        if let Artefact::Network(network) = artefact {
            warnings.extend_from_slice(&network.warnings);
        }
        if let (Some(cell), Labels::On) = (self.look.cell, self.look.labels) {
            let least = match artefact {
                Artefact::Still(scene) => least_text_size(&scene.marks),
                Artefact::Animation(animation) => least_text_size(&(animation.frame)(animation.frames - 1)),
                _ => f32::INFINITY,
            };
            if least * (self.look.scale as f32) < LEAST_READABLE {
                warnings
                    .push(format!("the numbers are too small to read at `--cell {cell}`; raise it, or leave it out"));
            }
        }
        warnings
    }

    fn missing_glyphs(&self) -> Option<String> {
        let typeface = &self.look.theme.fonts.regular;
        let mut missing: String = self.look.own_words().map(|words| typeface.missing(words)).collect();
        if let Some(case) = self.cases().and_then(|cases| cases.first()).filter(|_| !self.look.bare) {
            for (_, name) in self.look.naming(case).own_names() {
                let lacking = typeface.missing(name);
                if !missing.contains(&lacking) {
                    missing += &lacking;
                }
            }
        }
        let warning =
            || format!("the font has no {}, so boxes show there; give `--font` one that has", quoted(&missing));
        (!missing.is_empty()).then(warning)
    }

    fn unsuited_theme(&self) -> Option<String> {
        let Background::Colour(colour) = self.look.background? else { return None };
        let [theme @ (ThemeName::Light | ThemeName::Dark)] = &self.look.theme_names[..] else { return None };
        let suited = if colour.ink() == Colour::WHITE { ThemeName::Dark } else { ThemeName::Light };
        (*theme != suited).then(|| format!("the {theme} theme is not made for {colour}; try `--theme {suited}`"))
    }
}

fn formats_affected(option: &Binding<'_>, formats: &[Format]) -> String {
    let words = |is_wanted: &dyn Fn(Format) -> bool| {
        let wanted: Vec<String> = formats.iter().filter(|&&format| is_wanted(format)).map(Format::to_string).collect();
        listed(&wanted, "and")
    };
    let affected = words(&|format| option.affects.has(format.output()));
    if *option.flag == look::ANIMATE {
        words(&Format::moves_on_request)
    } else if option.affects.has(Output::Animation)
        && !option.affects.has(Output::Still)
        && formats.contains(&Format::Gif)
    {
        format!("{affected}, and for {} with `--animate`", words(&Format::moves_on_request))
    } else {
        affected
    }
}

fn least_text_size(marks: &[Mark<'_>]) -> f32 {
    let mut least = f32::INFINITY;
    for mark in marks {
        mark.for_each(&mut |mark| {
            if let Mark::Text(text) = mark {
                least = least.min(text.size);
            }
        });
    }
    least
}
