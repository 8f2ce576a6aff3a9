//! Plans a job's files together with its HTML: which pictures that shows, and by which addresses.

use std::cmp::Reverse;
use std::ffi::OsString;
use std::ops::Range;
use std::path::Path;

use super::claims::unresolvable;
use super::destination::{Destination, Variants, in_words};
use super::job::{HtmlTarget, Target};
use super::names::Template;
use super::path_context::PathContext;
use crate::app::input::{OUTPUT, URL_PREFIX};
use crate::app::store;
use crate::chess::Case;
use crate::encode::{Format, url};
use crate::error::{Result, quoted, quoted_path};
use crate::figure::NamedTheme;

pub(super) struct FilePlanner<'a> {
    pub variants: Variants<'a>,
    /// The pictures that HTML shows have these variants, which differ from the others only in their defaults.
    pub web_variants: Variants<'a>,
    pub url_prefix: Option<&'a str>,
    pub context: &'a PathContext<'a>,
}

impl FilePlanner<'_> {
    /// Plans the files of `destinations`, which all hold the same cases. `case` is the first of those.
    pub fn plan(&self, destinations: &[&Destination], case: Option<&Case>) -> Result<(Vec<Target>, Vec<HtmlTarget>)> {
        let (pages, others): (Vec<&Destination>, Vec<_>) =
            destinations.iter().partition(|destination| destination.format == Format::Html);
        let shown = best_to_show(&others).filter(|_| !pages.is_empty());
        let mut targets = Vec::new();
        let mut named_pictures = None;
        for (index, destination) in others.into_iter().enumerate() {
            if shown == Some(index) {
                named_pictures = Some((destination.name.clone(), self.add_pictures(destination, case, &mut targets)?));
            } else {
                targets.extend(destination.targets(case, self.variants, self.context)?);
            }
        }
        let mut markups = Vec::new();
        for page in pages {
            let (name, pictures) = match (&named_pictures, &page.name) {
                (Some(named), _) => named.clone(),
                (None, Some(name)) => {
                    let beside = Destination { name: Some(name.for_side_pictures()), format: Format::Svg };
                    let pictures = self.add_pictures(&beside, case, &mut targets)?;
                    (beside.name, pictures)
                }
                (None, None) => (None, self.add_inlined_pictures(&mut targets)),
            };
            markups.extend(self.markups(page, case, name.as_ref(), &targets, pictures)?);
        }
        Ok((targets, markups))
    }

    /// Adds the targets of pictures that HTML shows, and returns their indices.
    fn add_pictures(
        &self,
        pictures: &Destination,
        case: Option<&Case>,
        targets: &mut Vec<Target>,
    ) -> Result<Range<usize>> {
        let variants_for = |placeholder| if pictures.name_has(placeholder) { self.web_variants } else { self.variants };
        let variants = Variants {
            themes: variants_for(Template::has_theme).themes,
            sizings: variants_for(Template::has_width).sizings,
        };
        let first = targets.len();
        targets.extend(pictures.targets(case, variants, self.context)?);
        Ok(first..targets.len())
    }

    /// Standard output has no folder for pictures, so its HTML holds them itself.
    fn add_inlined_pictures(&self, targets: &mut Vec<Target>) -> Range<usize> {
        let first = targets.len();
        for theme in self.web_variants.themes {
            let inlined = |&sizing| Target { sizing, is_inlined: true, ..Target::new(None, Format::Svg, theme) };
            targets.extend(self.web_variants.sizings.iter().map(inlined));
        }
        first..targets.len()
    }

    /// Shares the pictures among the files of `page`, which are several if its name has `{theme}` or `{width}`.
    fn markups(
        &self,
        page: &Destination,
        case: Option<&Case>,
        pictures_name: Option<&Template>,
        targets: &[Target],
        pictures: Range<usize>,
    ) -> Result<Vec<HtmlTarget>> {
        let mut markups: Vec<HtmlTarget> = Vec::new();
        for (index, picture) in pictures.clone().zip(&targets[pictures]) {
            page.check_width_is_given(picture.sizing)?;
            let filled = |name: &Template| name.pieces(case, &picture.theme.name.stem(), picture.sizing.whole_pixels());
            let path = page.name.as_ref().map(|name| self.context.path(&filled(name).concat())).transpose()?;
            let folder_url = match (&path, &picture.path, pictures_name) {
                (Some(page), Some(picture), Some(name)) => self.folder_url(page, picture, name)?,
                _ => String::new(),
            };
            match markups.iter_mut().find(|markup| markup.path == path) {
                Some(markup) => {
                    let mut earlier = markup.pictures.iter().map(|&(index, _)| &targets[index].theme);
                    earlier.try_for_each(|theme| check_told_apart(theme, &picture.theme, page))?;
                    markup.pictures.push((index, folder_url));
                }
                None => markups.push(HtmlTarget { path, pictures: vec![(index, folder_url)] }),
            }
        }
        Ok(markups)
    }

    /// Returns what stands before a picture's name in its address.
    fn folder_url(&self, page: &Path, picture: &Path, name: &Template) -> Result<String> {
        let folders = folders_of(picture)?;
        let as_url = |folders: &[OsString]| -> String {
            folders.iter().map(|folder| url::of_path(&folder.to_string_lossy()) + "/").collect()
        };
        // The prefix stands for the folders that all the pictures of this name share.
        if let Some(prefix) = self.url_prefix {
            let own_folders = &folders[folders.len().saturating_sub(name.varying_folders())..];
            return Ok(url::of_prefix(prefix) + &as_url(own_folders));
        }
        let page_folders = folders_of(page)?;
        let shared = folders.iter().zip(&page_folders).take_while(|(first, second)| first == second).count();
        if shared == 0 {
            let message = format!("no relative path leads from {} to {}", quoted_path(page), quoted_path(picture));
            return Err(OUTPUT.refusal(message, format!("put them on one drive, or add `{URL_PREFIX}`")));
        }
        Ok("../".repeat(page_folders.len() - shared) + &as_url(&folders[shared..]))
    }
}

/// Returns the index of the output that HTML should show. A name with `{width}` is preferred, then one with `{theme}`,
/// and then the first, since more variants suit more readers.
fn best_to_show(destinations: &[&Destination]) -> Option<usize> {
    let shows_in_browser = |destination: &Destination| {
        destination.format.is_picture()
            && destination.format != Format::Pdf
            && destination.name.as_ref().is_some_and(|name| !name.has_frame())
    };
    let candidates = (0..destinations.len()).filter(|&index| shows_in_browser(destinations[index]));
    let placeholders =
        |index: usize| [Template::has_width, Template::has_theme].map(|has| destinations[index].name_has(has));
    candidates.min_by_key(|&index| Reverse(placeholders(index)))
}

/// Refuses two themes between which a reader's setting cannot choose.
fn check_told_apart(first: &NamedTheme, second: &NamedTheme, page: &Destination) -> Result<()> {
    let is_dark = first.theme.background.is_dark();
    if first.name == second.name || is_dark != second.theme.background.is_dark() {
        return Ok(());
    }
    let [first, second] = [first, second].map(|theme| quoted(&theme.name.to_string()));
    let (page, shade) = (in_words(page.name.as_ref()), if is_dark { "dark" } else { "light" });
    Err(OUTPUT.refusal(
        format!("{page} cannot choose between the themes {first} and {second}, which are both {shade}"),
        "give one light theme and one dark, or put {theme} in its name",
    ))
}

/// Lists the root and the folders above a file.
fn folders_of(file: &Path) -> Result<Vec<OsString>> {
    let mut path = store::browser_path(file).map_err(|cause| unresolvable(file, &cause))?;
    path.pop();
    Ok(path.iter().map(OsString::from).collect())
}
