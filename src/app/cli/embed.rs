//! The `embed` command, which prints the markup that shows some figures' files.

use std::path::{MAIN_SEPARATOR, Path, PathBuf};

use clap::ArgMatches;

use super::arguments;
use crate::app::input::URL_PREFIX;
use crate::app::store;
use crate::encode::html::{Picture, WebImage};
use crate::encode::{Format, Metadata, url};
use crate::error::{Error, Result, quoted_path};
use crate::limits;
use crate::options::UserText;
use crate::report::snippet::{self, Language};
use crate::request::StoredRecipe;

/// The files of one figure may differ only in these options, in [`SIZE_KEYS`] and in `scale`.
const COLOUR_KEYS: [&str; 3] = ["theme", "background", "palette"];
const SIZE_KEYS: [&str; 3] = ["width", "height", "font-size"];

/// A figure's file, as its own metadata describes it.
struct Embedded {
    /// The path is written with forward slashes.
    name: String,
    /// This is the same path from the root, since names that are typed differently may still share a folder.
    full_name: String,
    format: Format,
    image: WebImage,
    is_scaled: bool,
    is_transparent: bool,
    inches_wide: Option<f32>,
    /// The file's recipe, without the options that only set its colours and its size.
    subject: Option<StoredRecipe>,
}

impl Embedded {
    /// Returns whether the two show one figure in one format, and differ in being dark or in their width.
    fn is_alternative_to(&self, other: &Self) -> bool {
        let is_same = self.subject.is_some() && self.subject == other.subject && self.format == other.format;
        is_same && (self.image.is_dark, self.image.width) != (other.image.is_dark, other.image.width)
    }
}

pub(super) fn markup(matches: &ArgMatches) -> Result<String> {
    let asked = matches.get_one::<String>("format").map(|word| word.parse::<Language>()).transpose()?;
    let mut url_prefix: Option<UserText> = None;
    arguments::fill(&mut URL_PREFIX.bind(&mut url_prefix), matches)?;
    let paths: Vec<&PathBuf> = matches.get_many("file").into_iter().flatten().collect();
    let figures: Vec<Embedded> = paths.iter().map(|path| read(path)).collect::<Result<_>>()?;
    let has_pdf = figures.iter().any(|figure| figure.format == Format::Pdf);
    let language = asked.unwrap_or(if has_pdf { Language::Tex } else { Language::Html });
    if language == Language::Tex && url_prefix.is_some() {
        return Err(Error::input(format!("`{URL_PREFIX}` is for a web page, and this markup is LaTeX"))
            .with_hint(r"drop it, and name the folder in the paper's `\graphicspath`"));
    }

    let mut groups: Vec<Vec<Embedded>> = Vec::new();
    for (path, figure) in paths.into_iter().zip(figures) {
        check(path, &figure, language)?;
        let joinable = groups.iter_mut().find(|group| group.iter().all(|other| other.is_alternative_to(&figure)));
        match joinable.filter(|_| language != Language::Tex) {
            Some(group) => group.push(figure),
            None => groups.push(vec![figure]),
        }
    }
    let shared_length = shared_folder_length(&groups.iter().flatten().map(|file| &*file.full_name).collect::<Vec<_>>());
    let addressed = |Embedded { full_name, image, .. }: &Embedded| match &url_prefix {
        Some(prefix) => {
            WebImage { url: url::of_prefix(prefix) + &url::of_path(&full_name[shared_length..]), ..image.clone() }
        }
        None => image.clone(),
    };
    let snippet = |group: &Vec<Embedded>| {
        let images: Vec<WebImage> = group.iter().map(addressed).collect();
        let any = |holds: fn(&Embedded) -> bool| group.iter().any(holds);
        match language {
            Language::Html => Picture::new(&images).html(),
            Language::Markdown => {
                snippet::markdown(&images, any(|file| file.is_scaled), any(|file| file.is_transparent))
            }
            Language::Tex => snippet::tex_figure(&group[0].name, &images[0], group[0].inches_wide),
        }
    };
    Ok(groups.iter().map(snippet).collect::<Vec<_>>().join("\n\n") + "\n")
}

/// Returns the length of the folder that all the names begin with, which `--url-prefix` replaces.
fn shared_folder_length(names: &[&str]) -> usize {
    let first = names.first().copied().unwrap_or_default();
    let mut lengths = first.rmatch_indices('/').map(|(slash, _)| slash + 1);
    lengths.find(|&length| names.iter().all(|name| name.starts_with(&first[..length]))).unwrap_or(0)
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
    let description = description.filter(|_| has_size).ok_or_else(no_metadata)?;
    let name = path.to_str().ok_or_else(|| {
        Error::input(format!("the name {} is not UTF-8", quoted_path(path))).with_hint("rename the file")
    })?;

    let mut recipe: Option<StoredRecipe> = recipe.and_then(|text| serde_json::from_str(&text).ok());
    let mut remove_option = |key: &str| recipe.as_mut()?.options.remove(key)?.pop();
    let scale = remove_option("scale").and_then(|scale| scale.parse::<u32>().ok()).filter(|_| format != Format::Pdf);
    let scale = scale.unwrap_or(1).max(1);
    let [theme, background, _] = COLOUR_KEYS.map(&mut remove_option);
    _ = SIZE_KEYS.map(remove_option);
    for part in recipe.iter_mut().flat_map(|recipe| &mut recipe.parts) {
        part.options.retain(|key, _| !COLOUR_KEYS.contains(&key.as_str()));
    }
    let [width, height] = pixels.map(|side| (side / scale as f32).round() as u32);
    let full_path = store::browser_path(path).unwrap_or_else(|_| path.to_owned());
    let [name, full_name] = [name, &full_path.to_string_lossy()].map(|name| name.replace(MAIN_SEPARATOR, "/"));
    // A file from an earlier release does not say that it is dark, so its recipe must.
    let is_dark = is_dark || theme.as_deref() == Some("dark");
    let image = WebImage { url: url::of_path(&name), description, width, height, is_dark };
    // A file without a recipe does not tell its background, so it is taken to be transparent.
    let is_transparent = recipe.is_none() || background.as_deref() == Some("none");
    Ok(Embedded { name, full_name, format, image, is_scaled: scale > 1, is_transparent, inches_wide, subject: recipe })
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
        (Language::Tex, _) => match snippet::tex_name_advice(&figure.name) {
            Some(advice) => (format!("LaTeX would misread the name {name}"), advice),
            None => return Ok(()),
        },
        _ => return Ok(()),
    };
    Err(Error::input(message).with_hint(hint))
}
