//! The `embed` command, which prints the markup that shows some figures' files.

use std::path::{MAIN_SEPARATOR, Path, PathBuf};

use clap::ArgMatches;

use crate::app::store;
use crate::encode::{Format, Metadata};
use crate::error::{Error, Result, quoted_path};
use crate::limits;
use crate::report::snippet::{self, Image, Language};
use crate::request::StoredRecipe;

/// A figure's light and dark files may differ only in these options.
const COLOUR_KEYS: [&str; 3] = ["theme", "background", "palette"];

/// A figure's file, as its own metadata describes it.
struct Embedded {
    format: Format,
    image: Image,
    /// The file's recipe, without the options that only set colours.
    subject: Option<StoredRecipe>,
}

impl Embedded {
    fn pairs_with(&self, other: &Self) -> bool {
        let is_same = self.subject.is_some() && self.subject == other.subject && self.format == other.format;
        is_same && self.image.is_dark != other.image.is_dark
    }
}

pub(super) fn markup(matches: &ArgMatches) -> Result<String> {
    let asked = matches.get_one::<String>("format").map(|word| word.parse::<Language>()).transpose()?;
    let paths: Vec<&PathBuf> = matches.get_many("file").into_iter().flatten().collect();
    let figures: Vec<Embedded> = paths.iter().map(|path| read(path)).collect::<Result<_>>()?;
    let has_pdf = figures.iter().any(|figure| figure.format == Format::Pdf);
    let language = asked.unwrap_or(if has_pdf { Language::Tex } else { Language::Html });

    let mut groups: Vec<(Embedded, Option<Embedded>)> = Vec::new();
    for (path, figure) in paths.into_iter().zip(figures) {
        check(path, &figure, language)?;
        let unpaired = groups.iter_mut().find(|(first, twin)| twin.is_none() && first.pairs_with(&figure));
        match unpaired.filter(|_| language != Language::Tex) {
            Some((_, twin)) => *twin = Some(figure),
            None => groups.push((figure, None)),
        }
    }
    let snippet = |(first, twin): &(Embedded, Option<Embedded>)| match twin {
        None => snippet::single(&first.image, language),
        Some(twin) if twin.image.is_dark => snippet::pair(&first.image, &twin.image),
        Some(twin) => snippet::pair(&twin.image, &first.image),
    };
    Ok(groups.iter().map(snippet).collect::<Vec<_>>().join("\n\n") + "\n")
}

fn read(path: &Path) -> Result<Embedded> {
    let no_metadata = || {
        Error::input(format!("{} holds no description and size, or is damaged", quoted_path(path))).with_hint(
            "give a whole PNG, GIF, SVG or PDF that leapers wrote; WebP holds none, and optimisers strip them",
        )
    };
    let (format, metadata) =
        Format::read_metadata(&store::read_bytes(path, "figure", limits::FIGURE_FILE)?).ok_or_else(no_metadata)?;
    let Metadata { recipe, description, is_dark, pixels, inches_wide } = metadata;
    let has_size = pixels.iter().all(|side| side.is_finite() && *side > 0.0);
    let alt = description.filter(|_| has_size).ok_or_else(no_metadata)?;
    let name = path.to_str().ok_or_else(|| {
        Error::input(format!("the name {} is not UTF-8", quoted_path(path))).with_hint("rename the file")
    })?;

    let mut recipe: Option<StoredRecipe> = recipe.and_then(|text| serde_json::from_str(&text).ok());
    let mut remove_option = |key: &str| recipe.as_mut()?.options.remove(key)?.pop();
    let scale = remove_option("scale").and_then(|scale| scale.parse::<u32>().ok()).filter(|_| format != Format::Pdf);
    let scale = scale.unwrap_or(1).max(1);
    let [theme, ..] = COLOUR_KEYS.map(remove_option);
    for part in recipe.iter_mut().flat_map(|recipe| &mut recipe.parts) {
        part.options.retain(|key, _| !COLOUR_KEYS.contains(&key.as_str()));
    }
    let [width, height] = pixels.map(|side| (side / scale as f32).round() as u32);
    let image = Image {
        name: name.replace(MAIN_SEPARATOR, "/"),
        // A blank line would end the markup's block or argument.
        alt: alt.split_ascii_whitespace().collect::<Vec<_>>().join(" "),
        width,
        height,
        is_scaled: scale > 1,
        inches_wide,
        // A file from an earlier release does not say that it is dark, so its recipe must.
        is_dark: is_dark || theme.as_deref() == Some("dark"),
    };
    Ok(Embedded { format, image, subject: recipe })
}

fn check(path: &Path, figure: &Embedded, language: Language) -> Result<()> {
    let name = quoted_path(path);
    let format = figure.format;
    let (message, hint) = match (language, format) {
        (Language::Html | Language::Markdown, Format::Pdf) => (
            format!("a web page cannot show the PDF {name} as an image"),
            "write it as SVG or PNG, or use `--format tex`",
        ),
        (Language::Tex, Format::Svg | Format::Gif) => (
            format!("LaTeX cannot include the {format} file {name}"),
            "write it as PDF or PNG, and embed files for the web apart",
        ),
        (Language::Tex, _) => match snippet::tex_name_advice(&figure.image.name) {
            Some(advice) => (format!("LaTeX would misread the name {name}"), advice),
            None => return Ok(()),
        },
        _ => return Ok(()),
    };
    Err(Error::input(message).with_hint(hint))
}
