//! A command as the user stated it: its request, and where its files go.

use std::fmt;
use std::str::FromStr;

use super::gallery::GalleryRequest;
use crate::chess::Coords;
use crate::commands;
use crate::encode::Format;
use crate::error::{Error, Result};
use crate::figure::{Length, Look, PageKind, look};
use crate::options::{Binding, FileName, Flag, Form, Group, UserText};
use crate::request::{CaseOptions, Kind, Request, suits_a_part};
use crate::scene::{Output, Outputs};
use crate::text::parse::{clean, unknown};

pub(crate) static OUTPUT: Flag =
    Flag::new("output", Form::Path("FILE"), "A file to write; its extension picks the format")
        .in_group(Group::Files)
        .short('o')
        .common();
pub(crate) static FORMAT: Flag = Flag::new("format", Form::Text("FORMAT"), "To stdout")
    .in_detail("With -o, the file's format")
    .in_group(Group::Files)
    .common();
pub(crate) static URL_PREFIX: Flag =
    Flag::new("url-prefix", Form::Text("TEXT"), "What stands before each picture's name in html, like /figures/")
        .in_group(Group::Files);
pub(crate) static JOBS: Flag =
    Flag::new("jobs", Form::Count("N", 1, u64::MAX), "Use at most N threads").in_group(Group::Files);

/// A command that takes options from the command line and from manifests alike.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Subcommand {
    Figure(Kind),
    Gallery,
}

pub(crate) struct OptionHelp {
    pub flag: &'static Flag,
    pub group: Group,
    pub repeats: bool,
    pub default: Vec<String>,
    /// This is false for an option of the look that the command accepts only to warn that it has no effect.
    pub has_use: bool,
}

impl OptionHelp {
    pub fn of(option: &Binding<'_>) -> Self {
        let has_use = option.affects.has_any(Outputs::ALL) || option.unused_because.is_some();
        Self { flag: option.flag, group: option.group, repeats: option.repeats(), default: option.texts(), has_use }
    }
}

impl Subcommand {
    pub fn figures() -> impl Iterator<Item = Self> {
        commands::ALL.iter().copied().map(Self::Figure)
    }

    pub fn all() -> impl Iterator<Item = Self> {
        Self::figures().chain([Self::Gallery])
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Figure(kind) => kind.name,
            Self::Gallery => "gallery",
        }
    }

    pub fn has_parts(self) -> bool {
        matches!(self, Self::Figure(kind) if kind.has_parts())
    }

    /// Returns the command of a part of `compose`, or refuses one that cannot be a part.
    pub fn as_part(self) -> Result<Kind> {
        match self {
            Self::Figure(kind) => kind.check_as_part().map(|()| kind),
            Self::Gallery => Err(Error::input("`gallery` cannot be a part").with_hint("run it by itself")),
        }
    }

    /// Returns the subcommand's options in the order of its help.
    pub fn option_helps(self) -> Vec<OptionHelp> {
        let mut helps: Vec<OptionHelp> = Invocation::new(self).options().iter().map(OptionHelp::of).collect();
        helps.sort_by_key(|option| option.group);
        helps
    }

    /// Returns the words that may stand in braces in the name of an output, like `knight`.
    pub fn placeholders(self) -> Vec<&'static str> {
        let Self::Figure(kind) = self else { return vec!["theme"] };
        let mut words = match Request::new(kind).case_options() {
            Some(cases) if cases.has_boards => vec!["knight", "board", "topology", "from"],
            Some(_) => vec!["knight"],
            None => Vec::new(),
        };
        if kind.page >= PageKind::Plot {
            words.extend(["theme", "width"]);
        }
        if kind.has_animation() {
            words.push("frame");
        }
        words
    }

    pub fn flag(self, key: &str) -> Option<&'static Flag> {
        self.option_helps().into_iter().map(|option| option.flag).find(|flag| flag.answers_to(key))
    }
}

/// Refuses an option that a part of `compose` may not take. `page` says where the page's own options go.
pub(crate) fn check_flag_of_part(flag: &Flag, page: &str) -> Result<()> {
    if suits_a_part(flag) {
        return Ok(());
    }
    let is_of_page = Subcommand::all().any(|owner| owner.has_parts() && owner.flag(flag.key).is_some());
    let hint = if is_of_page { format!("it is for the whole page, so put it {page}") } else { "leave it out".into() };
    Err(flag.refusal(format!("a part cannot take `{flag}`"), hint))
}

impl FromStr for Subcommand {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let name = clean(text);
        let names: Vec<&str> = Self::all().map(Self::name).collect();
        Self::all().find(|subcommand| subcommand.name() == name).ok_or_else(|| unknown("kind", text, &names))
    }
}

impl fmt::Display for Subcommand {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

#[derive(Clone)]
pub(crate) struct FigureRequest {
    pub request: Request,
    pub names: Vec<FileName>,
    pub format: Option<Format>,
    /// A look has only one width, so `--width` fills this list, and each file's request gets one of them.
    pub widths: Vec<Length>,
    pub url_prefix: Option<UserText>,
}

impl FigureRequest {
    fn new(kind: Kind) -> Self {
        Self { request: Request::new(kind), names: Vec::new(), format: None, widths: Vec::new(), url_prefix: None }
    }

    fn options(&mut self) -> Vec<Binding<'_>> {
        let Self { request, names, format, widths, url_prefix } = self;
        let has_html = request.kind.outputs().has(Output::Markup);
        let mut options = request.options();
        if let Some(width) = options.iter_mut().find(|option| *option.flag == look::WIDTH) {
            *width = look::WIDTH.bind(widths);
        }
        options.extend([OUTPUT.bind(names), FORMAT.bind(format)]);
        options.extend(has_html.then(|| URL_PREFIX.bind(url_prefix)));
        options
    }
}

pub(crate) enum Asked {
    Figure(Box<FigureRequest>),
    Gallery(Box<GalleryRequest>),
}

pub(crate) struct Invocation {
    pub subject: Asked,
    pub threads: Option<u64>,
    /// These options were given for this very command, and did not come from a manifest's defaults.
    pub stated: Vec<&'static Flag>,
    /// These are the figures that `compose` puts on its page.
    pub parts: Vec<Self>,
}

impl Invocation {
    pub fn new(subcommand: Subcommand) -> Self {
        let subject = match subcommand {
            Subcommand::Figure(kind) => Asked::Figure(Box::new(FigureRequest::new(kind))),
            Subcommand::Gallery => Asked::Gallery(Box::default()),
        };
        Self { subject, threads: None, stated: Vec::new(), parts: Vec::new() }
    }

    pub fn options(&mut self) -> Vec<Binding<'_>> {
        let mut options = match &mut self.subject {
            Asked::Figure(figure) => figure.options(),
            Asked::Gallery(gallery) => gallery.options(),
        };
        options.push(JOBS.bind(&mut self.threads));
        options
    }

    pub fn option(&mut self, flag: &Flag) -> Option<Binding<'_>> {
        self.options().into_iter().find(|option| option.flag == flag)
    }

    pub fn look(&self) -> &Look {
        match &self.subject {
            Asked::Figure(figure) => &figure.request.look,
            Asked::Gallery(gallery) => &gallery.look,
        }
    }

    pub fn case_options(&self) -> Option<&CaseOptions> {
        match &self.subject {
            Asked::Figure(figure) => figure.request.case_options(),
            Asked::Gallery(gallery) => Some(&gallery.cases),
        }
    }

    pub fn walk_file(&self) -> Option<&FileName> {
        match &self.subject {
            Asked::Figure(figure) => figure.request.walk_file(),
            Asked::Gallery(_) => None,
        }
    }

    /// Makes the figure name squares in the way that the first one was typed. Each square comes with its position in
    /// the input.
    pub fn name_squares_as_typed(&mut self, mut squares: Vec<(usize, String)>) {
        let look = match &mut self.subject {
            Asked::Figure(figure) => &mut figure.request.look,
            Asked::Gallery(gallery) => &mut gallery.look,
        };
        squares.sort_unstable();
        look.typed_coords = squares.iter().find_map(|(_, text)| Coords::of_typed(text)).or(look.typed_coords);
    }

    /// Returns the name of the first output file, or of a gallery's folder.
    pub fn first_name(&self) -> Option<&FileName> {
        match &self.subject {
            Asked::Figure(figure) => figure.names.first(),
            Asked::Gallery(gallery) => Some(&gallery.folder),
        }
    }
}
