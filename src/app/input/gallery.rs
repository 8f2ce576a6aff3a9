//! A gallery's options: its own, and those that it passes on to the figures of its cards.

use std::fmt;
use std::path::Path;
use std::str::FromStr;

use crate::commands;
use crate::encode::Format;
use crate::error::{Error, Result, quoted};
use crate::figure::{Look, NamedTheme, PageKind, look};
use crate::options::{Binding, FileName, Flag, Form, Group, ParsedValue, Slot, ThemeName};
use crate::request::{BoardChoice, CaseOptions, Cases, DefaultStart, InputFiles, Kind, Request, command_line};
use crate::text::parse::{clean, count, unknown};

static FIGURES: Flag = Flag::new(
    "figures",
    Form::List("LIST"),
    "Each card's figures, from leaps, reach, roam, tour, survival, classes and map-FIELD",
)
.in_detail("An extension picks the format, as in reach.gif,map-lifetime.svg")
.common();
pub(crate) static FOLDER: Flag =
    Flag::new("output", Form::Path("DIR"), "The gallery's folder").in_group(Group::Files).short('o').common();
static SHARD: Flag =
    Flag::new("shard", Form::Text("K/N"), "Draw only the Kth of N equal parts, and no index").in_group(Group::Files);
pub(crate) static PRUNE: Flag =
    Flag::new("prune", Form::Switch, "Delete what an earlier run wrote and this one would not").in_group(Group::Files);

#[derive(Clone)]
pub(crate) struct GalleryRequest {
    pub cases: CaseOptions,
    pub figures: Vec<CardFigure>,
    pub folder: FileName,
    pub shard: Option<Shard>,
    pub prune: bool,
    pub look: Look,
    passed_on: Vec<PassedOn>,
}

/// An option that the gallery hands to its cards' commands. It is kept as text, since each command has its own field
/// for it.
#[derive(Clone)]
struct PassedOn {
    flag: &'static Flag,
    /// One of the commands that have the option, which checks the values.
    kind: Kind,
    repeats: bool,
    texts: Vec<String>,
}

impl Slot for &mut PassedOn {
    fn set(&mut self, text: &str, _: Form) -> Result<()> {
        Request::new(self.kind).option(self.flag).map_or(Ok(()), |mut option| option.set(text))?;
        self.texts.push(text.to_owned());
        Ok(())
    }

    fn clear(&mut self) {
        self.texts.clear();
    }

    fn texts(&self) -> Vec<String> {
        self.texts.clone()
    }

    fn repeats(&self) -> bool {
        self.repeats
    }
}

fn card_kinds() -> impl Iterator<Item = Kind> {
    commands::ALL.iter().copied().filter(|kind| kind.in_galleries)
}

impl Default for GalleryRequest {
    fn default() -> Self {
        let mut passed_on: Vec<PassedOn> = Vec::new();
        for kind in card_kinds() {
            for flag in kind.own_flags() {
                let is_offered = kind.file_name_option != Some(flag) && !flag.is_kept_from_galleries;
                if is_offered && passed_on.iter().all(|known| known.flag != flag) {
                    let repeats = Request::new(kind).option(flag).is_some_and(|option| option.repeats());
                    passed_on.push(PassedOn { flag, kind, repeats, texts: Vec::new() });
                }
            }
        }
        Self {
            cases: CaseOptions::with_defaults(BoardChoice::Prime, DefaultStart::First),
            figures: vec![CardFigure { kind: Kind::of::<commands::Reach>(), variant: None, format: Format::Png }],
            folder: FileName("output/gallery".to_owned()),
            shard: None,
            prune: false,
            look: Look::default(),
            passed_on,
        }
    }
}

impl GalleryRequest {
    pub const ABOUT: &str = "Build a static site with a card for each knight and board";
    pub const EXAMPLES: &[&str] = &[
        "gallery 1..8,1..8 --topology bounded --topology modular -o site",
        "gallery camel zebra --figures reach,roam,classes.dot -o site",
    ];

    pub(super) fn options(&mut self) -> Vec<Binding<'_>> {
        let Self { cases, figures, folder, shard, prune, look, passed_on } = self;
        let mut options =
            cases.followed_by([FIGURES.bind(figures), FOLDER.value(folder), SHARD.bind(shard), PRUNE.bind(prune)]);
        // A card has one case, and so one panel.
        let multi_panel_flags = [&look::COLUMNS, &look::TABLE, &look::COLOR_SCALE];
        let is_animated = true;
        let look_options = look.options(PageKind::Boards, is_animated);
        options.extend(look_options.into_iter().filter(|option| !multi_panel_flags.contains(&option.flag)));
        options.extend(passed_on.iter_mut().map(|option| option.flag.bind(option).in_group(Group::Cards)));
        options
    }

    pub fn list_cases(&self, files: &InputFiles) -> Result<Cases> {
        let target = self.figures.iter().find_map(|figure| self.card_request(figure).ok()?.target());
        let shares_window = false;
        self.cases.holding(target, shares_window).list(files)
    }

    /// Refuses an option that was stated for the cards, and that none of their figures has.
    pub fn check_stated(&self, stated: &[&'static Flag]) -> Result<()> {
        for flag in stated.iter().copied().filter(|&flag| flag.group != Group::Files && *flag != FIGURES) {
            if self.figures.iter().all(|figure| Request::new(figure.kind).option(flag).is_none()) {
                let message = format!("`{flag}` applies to none of this gallery's figures");
                return Err(flag.refusal(message, "add a figure that has it to `--figures`, or drop it"));
            }
        }
        Ok(())
    }

    /// Returns the command line that makes this gallery in one theme. It leaves out defaults and the options about
    /// files.
    pub fn command_line(&self, theme: &ThemeName, cases: &Cases) -> String {
        let mut gallery = self.clone();
        gallery.look.theme_names = vec![theme.clone()];
        // Squares are restated as x,y, so the way in which they were typed must be stated too.
        if gallery.look.typed_coords.is_some() {
            gallery.look.coords = gallery.look.coords_for(cases);
        }
        let mut default = Self::default();
        default.look.theme_names = vec![ThemeName::Light];
        let mut options = Vec::new();
        for (option, default) in gallery.options().iter().zip(default.options()) {
            if option.flag.group != Group::Files && option.texts() != default.texts() {
                let texts = option.recipe_texts();
                options.push((option.flag, if option.flag == &FIGURES { vec![texts.join(",")] } else { texts }));
            }
        }
        command_line("gallery", &options)
    }

    /// Names the author's own files that the gallery's commands read, without their folders, as recipes do.
    pub fn needed_files(&self, NamedTheme { name, theme }: &NamedTheme) -> Vec<String> {
        let Look { font, bold_font, .. } = &self.look;
        let theme_file = matches!(name, ThemeName::File(_)).then(|| name.to_string());
        let given = |file: &Option<FileName>| file.as_ref().map(|file| file.0.clone());
        // `--font` sets both of the theme's fonts aside.
        let of_theme = |name: &Option<String>| name.clone().filter(|_| font.is_none());
        let paths = [
            given(&self.cases.shape_file),
            theme_file,
            given(font).or_else(|| of_theme(&theme.font.name)),
            given(bold_font).or_else(|| of_theme(&theme.bold_font.name)),
        ];
        let file_name = |path: String| Some(Path::new(&path).file_name()?.to_string_lossy().into_owned());
        paths.into_iter().flatten().filter_map(file_name).collect()
    }

    /// Returns the request for one figure of every card, with no case yet. The title and subtitle belong to the page,
    /// so no figure gets them.
    pub fn card_request(&self, figure: &CardFigure) -> Result<Request> {
        let mut request = figure.request()?.with_look(&Look { title: None, subtitle: None, ..self.look.clone() });
        for PassedOn { flag, texts, .. } in self.passed_on.iter().filter(|option| !option.texts.is_empty()) {
            // An option that this figure cannot take is meant for the others.
            if let Some(mut option) = request.option(flag).filter(|option| option.conflict.is_none()) {
                option.replace(texts)?;
            }
        }
        Ok(request)
    }
}

/// The Kth of N equal parts of a gallery, counted from 1.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Shard {
    pub number: u64,
    pub total: u64,
}

impl ParsedValue for Shard {}

impl FromStr for Shard {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let parts = text
            .split_once('/')
            .and_then(|(number, total)| Some(Self { number: count(number).ok()?, total: count(total).ok()? }));
        parts.filter(|shard| (1..=shard.total).contains(&shard.number)).ok_or_else(|| {
            Error::input(format!("{} is not a shard", quoted(text))).with_hint("write K/N with K from 1 to N, like 2/8")
        })
    }
}

impl fmt::Display for Shard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.number, self.total)
    }
}

/// One item of `--figures`, such as `reach`, `reach.gif` or `map-lifetime.svg`.
#[derive(Clone, PartialEq)]
pub(crate) struct CardFigure {
    pub kind: Kind,
    /// The value of the option that [`Kind::file_name_option`] names, such as `lifetime`.
    variant: Option<String>,
    pub format: Format,
}

impl CardFigure {
    /// Returns the name without an extension, such as `reach` or `map-lifetime`.
    pub fn name(&self) -> String {
        match &self.variant {
            Some(variant) => format!("{}-{variant}", self.kind),
            None => self.kind.to_string(),
        }
    }

    fn request(&self) -> Result<Request> {
        let mut request = Request::new(self.kind);
        if let (Some(flag), Some(variant)) = (self.kind.file_name_option, &self.variant) {
            request.option(flag).map_or(Ok(()), |mut option| option.set(variant))?;
        }
        Ok(request)
    }
}

impl ParsedValue for CardFigure {}

impl FromStr for CardFigure {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let cleaned = clean(text);
        let (stem, extension) = split_at_first(&cleaned, '.');
        let (name, variant) = split_at_first(stem, '-');
        let Some(kind) =
            card_kinds().find(|kind| kind.name == name && kind.file_name_option.is_some() == variant.is_some())
        else {
            let pattern = |kind: Kind| match kind.file_name_option.and_then(|flag| flag.form.value_name()) {
                Some(value) => format!("{kind}-{value}"),
                None => kind.to_string(),
            };
            let patterns: Vec<String> = card_kinds().map(pattern).collect();
            return Err(unknown("figure", text, &patterns.iter().map(String::as_str).collect::<Vec<_>>()));
        };
        // A card is there to be looked at, so it is a picture unless something else is asked for.
        let default = kind.formats().into_iter().find(|format| format.is_picture()).unwrap_or(Format::Png);
        let format = extension.map_or(Ok(default), str::parse)?;
        kind.check_format(format)?;
        let typed = Self { kind, variant: variant.map(str::to_owned), format };
        Ok(Self { variant: typed.request()?.variant(), ..typed })
    }
}

fn split_at_first(text: &str, mark: char) -> (&str, Option<&str>) {
    text.split_once(mark).map_or((text, None), |(before, after)| (before, Some(after)))
}

/// A figure prints as the name of its file.
impl fmt::Display for CardFigure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}.{}", self.name(), self.format.extension())
    }
}
