//! The author's choices of how a figure looks, each a field and an option.

use std::sync::Arc;

use super::choices::{Arrow, Callout, ColorScale, Labels, Length, PagePart, Rename};
use super::palette::Palette;
use super::zoom::Zoom;

use super::theme::{Background, NamedTheme, Theme};
use crate::chess::{Case, Coords, Naming};
use crate::error::Result;
use crate::limits;
use crate::options::{Binding, FileName, Flag, Form, Group, ThemeName, UserText, words};
use crate::scene::{Origin, Output, Outputs};

/// How a figure looks. One look can serve many figures, and each takes the settings that it has a use for.
///
/// The methods are named after the command line's options. Values out of range are refused when a
/// figure is drawn.
///
/// ```
/// let look = leapers::Look::dark().title("A camel's reach").palette("magma")?.scale(2);
/// # Ok::<(), leapers::Error>(())
/// ```
#[derive(Debug, Clone)]
pub struct Look {
    /// Only a Rust program sets this theme. The application reads each of `theme_names` itself.
    pub(crate) own_theme: Theme,
    /// This is empty until a theme is chosen. A figure is then light, and has a dark twin on a web page.
    pub(crate) theme_names: Vec<ThemeName>,
    pub(crate) background: Option<Background>,
    pub(crate) palette: Option<Palette>,
    pub(crate) scale: u32,
    pub(crate) title: Option<UserText>,
    pub(crate) cell: Option<u32>,
    pub(crate) labels: Labels,
    pub(crate) columns: Option<u32>,
    pub(crate) bare: bool,
    pub(crate) origin: Origin,
    pub(crate) table: bool,
    pub(crate) width: Option<Length>,
    pub(crate) height: Option<Length>,
    pub(crate) font_size: Option<Length>,
    pub(crate) font: Option<FileName>,
    pub(crate) bold_font: Option<FileName>,
    pub(crate) hide: Vec<PagePart>,
    pub(crate) subtitle: Option<UserText>,
    pub(crate) alt: Option<UserText>,
    pub(crate) captions: Vec<UserText>,
    pub(crate) notes: Vec<UserText>,
    pub(crate) renames: Vec<Rename>,
    pub(crate) coords: Option<Coords>,
    /// The first square that the user typed was in these coordinates, which become the default.
    pub(crate) typed_coords: Option<Coords>,
    pub(crate) flip: bool,
    pub(crate) color_scale: ColorScale,
    pub(crate) marks: Vec<Callout>,
    pub(crate) arrows: Vec<Arrow>,
    pub(crate) zooms: Vec<Zoom>,
    /// Times are in milliseconds. Each command has its own default delay.
    pub(crate) delay: Option<u32>,
    pub(crate) hold: u32,
    pub(crate) once: bool,
    pub(crate) animate: bool,
    pub(crate) frame: Option<u32>,
}

/// What a command's page holds, which decides the options of its look. Each kind adds to the kinds above it.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum PageKind {
    /// The page has only words.
    Prose,
    /// The page has a table among its words.
    Table,
    Plot,
    /// The page holds other figures.
    Parts,
    Panels,
    /// Each panel is a grid of cells, with a y axis.
    Grids,
    /// Each panel is a knight's board.
    Boards,
}

const fn picture_flag(group: Group, key: &'static str, form: Form, help: &'static str) -> Flag {
    Flag::new(key, form, help).in_group(group).affecting(Outputs::PICTURES)
}

const fn colour_flag(key: &'static str, form: Form, help: &'static str) -> Flag {
    picture_flag(Group::Colours, key, form, help)
}

const fn page_flag(key: &'static str, form: Form, help: &'static str) -> Flag {
    picture_flag(Group::Page, key, form, help)
}

const fn words_flag(key: &'static str, value: &'static str, help: &'static str) -> Flag {
    picture_flag(Group::Words, key, Form::Text(value), help).allowing_dash()
}

const fn square_flag(key: &'static str, form: Form, help: &'static str) -> Flag {
    picture_flag(Group::Squares, key, form, help)
}

const fn animation_flag(key: &'static str, form: Form, help: &'static str) -> Flag {
    Flag::new(key, form, help).in_group(Group::Animation).affecting(Outputs::only(Output::Animation))
}

/// A GIF counts time in hundredths of a second, in 16 bits.
const fn time_flag(key: &'static str, help: &'static str) -> Flag {
    animation_flag(key, Form::Count("MS", 20, 655_350), help).hinting("use 20 or more milliseconds, up to 655,350")
}

pub(crate) static THEME: Flag = colour_flag("theme", Form::Path("THEME"), "light, dark or FILE.toml")
    .in_detail("Several need {theme} in -o")
    .showing_default("light")
    .affecting(Outputs::DRAWINGS)
    .common();
static BACKGROUND: Flag =
    colour_flag("background", Form::Text("COLOUR"), "A CSS colour, or none for a transparent page")
        .affecting(Outputs::DRAWINGS);
pub(crate) static PALETTE: Flag = colour_flag(
    "palette",
    Form::List("PALETTE"),
    "viridis, cividis, magma, inferno, plasma, blues, oranges, greys, okabe-ito, or colours like gold,navy",
)
.affecting(Outputs::DRAWINGS);
pub(crate) static COLOR_SCALE: Flag =
    colour_flag("color-scale", Form::Word("KIND", words::<ColorScale>), "The panels' colour scales")
        .left_out_of_recipes_at("auto")
        .also_spelt("colour-scale");

static SCALE: Flag =
    page_flag("scale", Form::Count("N", 1, limits::SIDE.max), "N times the pixels a side, for a sharper image")
        .left_out_of_recipes_at("1");
pub(crate) static COLUMNS: Flag =
    page_flag("columns", Form::Count("N", 1, limits::CASES.max), "How many panels stand in a row");
static BARE: Flag = page_flag("bare", Form::Switch, "Draw the board alone, with nothing round it");
pub(crate) static TABLE: Flag = page_flag("table", Form::Switch, "Arrange the knights' panels in a table, by a and b");
pub(crate) static WIDTH: Flag =
    page_flag("width", Form::Text("LENGTH"), "The figure's exact width, like 700, 8.4cm or 3.3in")
        .in_detail("Also px, mm, pt")
        .common();
pub(crate) static HEIGHT: Flag = page_flag("height", Form::Text("LENGTH"), "The figure's exact height");
pub(crate) static FONT_SIZE: Flag =
    page_flag("font-size", Form::Text("LENGTH"), "The size of ordinary text; other sizes follow")
        .showing_default("14px");
pub(crate) static FONT: Flag = page_flag("font", Form::Path("FILE"), "A TrueType or OpenType font of your own");
pub(crate) static BOLD_FONT: Flag = page_flag("bold-font", Form::Path("FILE"), "Another font, for titles and numbers");
pub(crate) static HIDE: Flag = page_flag(
    "hide",
    Form::List("PARTS"),
    "Leave out any of title, subtitle, captions, notes, axes, legend, start, grid, insets",
)
.affecting(Outputs::DRAWINGS.union(Outputs::PROSE));

pub(crate) static TITLE: Flag =
    words_flag("title", "TEXT", "A title of your own").affecting(Outputs::DRAWINGS).common();
static SUBTITLE: Flag = words_flag("subtitle", "TEXT", "The line under the title").affecting(Outputs::DRAWINGS);
static ALT: Flag = words_flag("alt", "TEXT", "The alt text that is stored in the picture");
pub(crate) static CAPTION: Flag = words_flag("caption", "TEXT", "The name of each panel or curve in turn");
static NOTE: Flag = words_flag("note", "TEXT", "A remark, in place of the figure's own").affecting(Outputs::DRAWINGS);
pub(crate) static RENAME: Flag =
    words_flag("rename", "OLD=NEW", "Rename a piece, a square, or a label of the legend or an axis")
        .affecting(Outputs::DRAWINGS);

pub(crate) static CELL: Flag = square_flag("cell", Form::Count("PIXELS", 1, limits::SIDE.max), "The side of a square")
    .affecting(Outputs::DRAWINGS);
pub(crate) static LABELS: Flag = square_flag("labels", Form::Word("WHEN", words::<Labels>), "Numbers in the squares")
    .left_out_of_recipes_at("auto")
    .hidden_when_bare();
pub(crate) static ORIGIN: Flag = square_flag("origin", Form::Word("SIDE", words::<Origin>), "Where y = 0 is")
    .affecting(Outputs::DRAWINGS)
    .left_out_of_recipes_at("bottom");
pub(crate) static COORDS: Flag = square_flag("coords", Form::Word("KIND", words::<Coords>), "How squares are named")
    .in_detail("Chess is a1; the others are x,y counted from 0, from 1 or from the start")
    .affecting(Outputs::PICTURES.union(Outputs::PROSE));
pub(crate) static FLIP: Flag =
    square_flag("flip", Form::Switch, "Show the board from Black's side").affecting(Outputs::DRAWINGS);
pub(crate) static MARK: Flag =
    square_flag("mark", Form::Pair("SQUARE[:TEXT]"), "Ring a square, with any text as its callout")
        .allowing_dash()
        .naming_squares();
pub(crate) static ARROW: Flag =
    square_flag("arrow", Form::Text("SQUARE:SQUARE"), "Draw an arrow, like a1:b3").allowing_dash().naming_squares();
pub(crate) static ZOOM: Flag =
    square_flag("zoom", Form::Text("SQUARE:SQUARE"), "Add a close-up of this rectangle, like a1:d4")
        .allowing_dash()
        .naming_squares()
        .hidden_when_bare();

pub(crate) static ANIMATE: Flag = animation_flag("animate", Form::Switch, "Make SVG and PNG move, as a GIF does");
pub(crate) static FRAME: Flag =
    animation_flag("frame", Form::Count("N", 0, limits::FRAMES.max), "Draw a still of the animation after N steps")
        .affecting(Outputs::only(Output::Still));
pub(crate) static DELAY: Flag = time_flag("delay", "The milliseconds of each step");
pub(crate) static HOLD: Flag = time_flag("hold", "The milliseconds of the last frame");
static ONCE: Flag = animation_flag("once", Form::Switch, "Play once, and do not loop");

impl Default for Look {
    fn default() -> Self {
        let mut look = Self::light();
        look.theme_names.clear();
        look
    }
}

impl Look {
    pub(super) fn with_theme(name: ThemeName, theme: Theme) -> Self {
        Self {
            own_theme: theme,
            theme_names: vec![name],
            background: None,
            palette: None,
            scale: 1,
            title: None,
            cell: None,
            labels: Labels::Auto,
            columns: None,
            bare: false,
            origin: Origin::Bottom,
            table: false,
            width: None,
            height: None,
            font_size: None,
            font: None,
            bold_font: None,
            hide: Vec::new(),
            subtitle: None,
            alt: None,
            captions: Vec::new(),
            notes: Vec::new(),
            renames: Vec::new(),
            coords: None,
            typed_coords: None,
            flip: false,
            color_scale: ColorScale::Auto,
            marks: Vec::new(),
            arrows: Vec::new(),
            zooms: Vec::new(),
            delay: None,
            hold: 2_000,
            once: false,
            animate: false,
            frame: None,
        }
    }

    pub(crate) fn options(&mut self, page: PageKind, is_animated: bool) -> Vec<Binding<'_>> {
        let Self {
            own_theme: _,
            theme_names,
            background,
            palette,
            scale,
            title,
            cell,
            labels,
            columns,
            bare,
            origin,
            table,
            width,
            height,
            font_size,
            font,
            bold_font,
            hide,
            subtitle,
            alt,
            captions,
            notes,
            renames,
            coords,
            typed_coords: _,
            flip,
            color_scale,
            marks,
            arrows,
            zooms,
            delay,
            hold,
            once,
            animate,
            frame,
        } = self;
        let options = [
            (page >= PageKind::Plot, THEME.bind(theme_names)),
            (page >= PageKind::Plot, BACKGROUND.bind(background)),
            (page >= PageKind::Plot, PALETTE.bind(palette)),
            (page >= PageKind::Plot, SCALE.value(scale)),
            (page >= PageKind::Plot, TITLE.bind(title)),
            (page >= PageKind::Panels, CELL.bind(cell)),
            (page >= PageKind::Panels, LABELS.value(labels)),
            (page >= PageKind::Parts, COLUMNS.bind(columns).unused_if(*table, "`--table` sets the columns")),
            (page >= PageKind::Panels, BARE.bind(bare)),
            (page >= PageKind::Grids, ORIGIN.value(origin)),
            (page >= PageKind::Boards, TABLE.bind(table)),
            (page >= PageKind::Plot, WIDTH.bind(width)),
            (page >= PageKind::Plot, HEIGHT.bind(height)),
            (page >= PageKind::Plot, FONT_SIZE.bind(font_size)),
            (page >= PageKind::Plot, FONT.bind(font)),
            (page >= PageKind::Plot, BOLD_FONT.bind(bold_font)),
            (page >= PageKind::Table, HIDE.bind(hide)),
            (page >= PageKind::Plot, SUBTITLE.bind(subtitle)),
            (page >= PageKind::Plot, ALT.bind(alt)),
            (page >= PageKind::Plot, CAPTION.bind(captions)),
            (page >= PageKind::Plot, NOTE.bind(notes)),
            (page >= PageKind::Prose, RENAME.bind(renames)),
            (page >= PageKind::Prose, COORDS.bind(coords)),
            (page >= PageKind::Boards, FLIP.bind(flip)),
            (page >= PageKind::Grids, COLOR_SCALE.value(color_scale)),
            (page >= PageKind::Boards, MARK.bind(marks)),
            (page >= PageKind::Boards, ARROW.bind(arrows)),
            (page >= PageKind::Boards, ZOOM.bind(zooms)),
            (is_animated, ANIMATE.bind(animate).unused_if(frame.is_some(), "a frame is a still")),
            (is_animated, FRAME.bind(frame)),
            (is_animated, DELAY.bind(delay)),
            (is_animated, HOLD.value(hold)),
            (is_animated, ONCE.bind(once)),
        ];
        options.into_iter().filter(|(is_offered, _)| *is_offered).map(|(_, option)| option).collect()
    }

    /// Returns the look without the settings that such a page has no option for.
    pub(crate) fn for_page(&self, page: PageKind, is_animated: bool) -> Self {
        let mut look = self.clone();
        let kept: Vec<&Flag> = look.options(page, is_animated).iter().map(|option| option.flag).collect();
        for mut option in look.options(PageKind::Boards, true) {
            if !kept.contains(&option.flag) {
                option.clear();
            }
        }
        // These two always have a value, so clearing leaves them as they are. The boards under a plot would obey them.
        if page == PageKind::Plot {
            (look.origin, look.labels) = (Origin::Bottom, Labels::Auto);
        }
        look
    }

    /// Chooses the coordinates, unless the author did or every square has a name of its own.
    pub(crate) fn coords_for(&self, cases: &[Case]) -> Option<Coords> {
        let is_all_named = |case: &Case| naming(Coords::FromZero, &self.renames, case).names_all_of(case.surface());
        let needs_coords = cases.is_empty() || !cases.iter().all(is_all_named);
        self.coords.or_else(|| needs_coords.then(|| self.typed_coords.unwrap_or_else(|| Coords::default_for(cases))))
    }

    /// Returns the old names in `--rename` that belong to a square of some case.
    pub(crate) fn renamed_squares(&self, cases: &[Case]) -> Vec<UserText> {
        let is_square =
            |name: &UserText| cases.iter().any(|case| Naming::square_called(case.surface(), name).is_some());
        self.renames.iter().map(|rename| rename.old.clone()).filter(is_square).collect()
    }

    /// Returns all the words that the author gave for the page.
    pub(crate) fn own_words(&self) -> impl Iterator<Item = &UserText> {
        let headings = self.title.iter().chain(&self.subtitle);
        let labels = self.renames.iter().map(|rename| &rename.new).chain(self.marks.iter().map(|mark| &mark.text));
        headings.chain(&self.captions).chain(&self.notes).chain(labels)
    }

    pub(crate) fn themes_or_default(&self) -> &[ThemeName] {
        if self.theme_names.is_empty() { &[ThemeName::Light] } else { &self.theme_names }
    }

    /// Applies the options that override a theme.
    pub(crate) fn adjust(&self, name: ThemeName, theme: Theme) -> NamedTheme {
        NamedTheme { name, theme: Arc::new(theme.adjusted(self.background, self.palette.as_ref())) }
    }

    /// Returns the theme that a Rust program chose.
    pub(crate) fn own_theme(&self) -> Result<NamedTheme> {
        self.own_theme.check_fonts()?;
        Ok(self.adjust(self.themes_or_default()[0].clone(), self.own_theme.clone()))
    }
}

pub(super) fn naming(coords: Coords, renames: &[Rename], case: &Case) -> Naming {
    let renames = renames.iter().map(|rename| (&*rename.old, &*rename.new));
    Naming::new(coords, case.start()).with_names(case.surface(), renames)
}
