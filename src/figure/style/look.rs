//! The author's choices of how a figure looks. Each is a field, an option and a method, all in this file.

use std::sync::Arc;

use super::palette::Palette;
use super::theme::{Background, Theme};
use crate::error::{Result, Source};
use crate::limits;
use crate::options::{Binding, FileName, Flag, Form, Group, ThemeName, Title, words};
use crate::parse::choice;
use crate::scene::{Origin, Output, Outputs, Timing};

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
    pub(crate) theme: Theme,
    /// The name of `theme`; or, until a run's files are planned, of every theme that was asked for.
    pub(crate) theme_names: Vec<ThemeName>,
    pub(crate) background: Option<Background>,
    pub(crate) palette: Option<Palette>,
    pub(crate) scale: u32,
    pub(crate) title: Option<Title>,
    pub(crate) cell: Option<u32>,
    pub(crate) labels: Labels,
    pub(crate) columns: Option<u32>,
    pub(crate) bare: bool,
    pub(crate) origin: Origin,
    pub(crate) table: bool,
    /// Worked out from the cases when `table` is set.
    pub(crate) table_axes: Option<Axes>,
    /// Milliseconds. Each command has its own default.
    pub(crate) delay: Option<u32>,
    pub(crate) hold: u32,
    pub(crate) once: bool,
}

/// What a command's page holds, which decides the options of its look. Each has those of the one before.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Page {
    /// The command draws nothing.
    None,
    Plot,
    Panels,
    /// Panels of cells, with a y axis.
    Grids,
    /// A knight's board in each panel.
    Boards,
}

const fn look_flag(key: &'static str, form: Form, help: &'static str) -> Flag {
    Flag::new(key, form, help).in_group(Group::Look).affecting(Outputs::PICTURES)
}

const fn animation_flag(key: &'static str, form: Form, help: &'static str) -> Flag {
    Flag::new(key, form, help).in_group(Group::Animation).affecting(Outputs::only(Output::Animation))
}

/// A GIF counts time in hundredths of a second, in 16 bits.
const fn time_flag(key: &'static str, help: &'static str) -> Flag {
    animation_flag(key, Form::Count("MS", 20, 655_350), help).hinting("use 20 or more milliseconds, up to 655,350")
}

pub(crate) static THEME: Flag =
    look_flag("theme", Form::Path("THEME"), "light, dark or FILE.toml; several need {theme} in the name")
        .affecting(Outputs::DRAWINGS);
static BACKGROUND: Flag =
    look_flag("background", Form::Text("COLOUR"), "A colour, or none").affecting(Outputs::DRAWINGS);
pub(crate) static PALETTE: Flag = look_flag(
    "palette",
    Form::List("PALETTE"),
    "viridis, cividis, magma, inferno, plasma, blues, oranges, greys, okabe-ito or COLOUR,COLOUR,…",
)
.affecting(Outputs::DRAWINGS);
static SCALE: Flag =
    look_flag("scale", Form::Count("N", 1, limits::SIDE.most), "Draw N times the pixels a side").implying("1");
pub(crate) static TITLE: Flag =
    look_flag("title", Form::Text("TEXT"), "A title of your own").affecting(Outputs::DRAWINGS).allowing_dash();
pub(crate) static CELL: Flag =
    look_flag("cell", Form::Count("PIXELS", 1, limits::SIDE.most), "The side of a square").affecting(Outputs::DRAWINGS);
pub(crate) static LABELS: Flag = look_flag("labels", Form::Word("WHEN", words::<Labels>), "Numbers in the squares")
    .implying("auto")
    .hidden_when_bare();
pub(crate) static COLUMNS: Flag = look_flag("columns", Form::Count("N", 1, limits::CASES.most), "Panels in a row");
static BARE: Flag = look_flag("bare", Form::Switch, "Draw the board alone");
pub(crate) static ORIGIN: Flag = look_flag("origin", Form::Word("SIDE", words::<Origin>), "Where y = 0 is")
    .affecting(Outputs::DRAWINGS)
    .implying("bottom");
pub(crate) static TABLE: Flag = look_flag("table", Form::Switch, "Set the panels on a and b axes");
pub(crate) static DELAY: Flag = time_flag("delay", "The time of a move or layer");
pub(crate) static HOLD: Flag = time_flag("hold", "The time of the last frame");
static ONCE: Flag = animation_flag("once", Form::Switch, "Play once, and do not loop");

fn hundredths(milliseconds: u32) -> u16 {
    ((milliseconds + 5) / 10) as u16
}

impl Default for Look {
    fn default() -> Self {
        Self::with_theme(ThemeName::Light, Theme::light())
    }
}

impl Look {
    fn with_theme(name: ThemeName, theme: Theme) -> Self {
        Self {
            theme,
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
            table_axes: None,
            delay: None,
            hold: 2_000,
            once: false,
        }
    }

    /// The options that such a page has.
    pub(crate) fn options(&mut self, page: Page, is_animated: bool) -> Vec<Binding<'_>> {
        let Self {
            theme: _,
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
            table_axes: _,
            delay,
            hold,
            once,
        } = self;
        let options = [
            (page >= Page::Plot, THEME.bind(theme_names)),
            (page >= Page::Plot, BACKGROUND.bind(background)),
            (page >= Page::Plot, PALETTE.bind(palette)),
            (page >= Page::Plot, SCALE.value(scale)),
            (page >= Page::Plot, TITLE.bind(title)),
            (page >= Page::Panels, CELL.bind(cell)),
            (page >= Page::Panels, LABELS.value(labels)),
            (page >= Page::Panels, COLUMNS.bind(columns).unused_if(*table, "`--table` sets the columns")),
            (page >= Page::Panels, BARE.bind(bare)),
            (page >= Page::Grids, ORIGIN.value(origin)),
            (page >= Page::Boards, TABLE.bind(table)),
            (is_animated, DELAY.bind(delay)),
            (is_animated, HOLD.value(hold)),
            (is_animated, ONCE.bind(once)),
        ];
        options.into_iter().filter(|(is_offered, _)| *is_offered).map(|(_, option)| option).collect()
    }

    /// The files that it names, which must be read before it can be used.
    pub(crate) fn files(&self) -> impl Iterator<Item = &str> {
        self.theme_names.iter().filter_map(|name| match name {
            ThemeName::File(file) => Some(file.0.as_str()),
            ThemeName::Light | ThemeName::Dark => None,
        })
    }

    /// Applies the options that override a theme. It is done once, when the theme is known.
    pub(crate) fn adjust_theme(&mut self) {
        self.theme = self.theme.clone().adjusted(self.background, self.palette.as_ref());
    }

    /// Rounds its times to the tens of milliseconds that a GIF can hold.
    pub(crate) fn round_times(&mut self) {
        self.delay = self.delay.map(|delay| u32::from(hundredths(delay)) * 10);
        self.hold = u32::from(hundredths(self.hold)) * 10;
    }

    pub(crate) fn timing(&self, tween: u16) -> Timing {
        Timing {
            delay: self.delay.map_or(Timing::SHORTEST, hundredths),
            tween,
            hold: hundredths(self.hold),
            repeats: !self.once,
        }
    }

    /// The light theme, which is the default.
    pub fn light() -> Self {
        Self::default()
    }

    /// The dark theme.
    pub fn dark() -> Self {
        Self::with_theme(ThemeName::Dark, Theme::dark())
    }

    /// A theme of your own, from its file's name and text. Recipes and errors give the name.
    ///
    /// # Errors
    /// If the name does not end in `.toml`, or the text is no theme.
    pub fn from_theme(file_name: &str, text: &str) -> Result<Self> {
        let name = ThemeName::File(FileName(file_name.to_owned()));
        let source = Arc::new(Source { name: file_name.to_owned(), text: text.to_owned() });
        Ok(Self::with_theme(name.to_string().parse()?, Theme::read(&source)?))
    }

    /// The page's colour, as CSS writes one, or `none` for a page that is seen through.
    ///
    /// # Errors
    /// If it is no opaque colour.
    pub fn background(self, colour: &str) -> Result<Self> {
        Ok(Self { background: Some(colour.parse()?), ..self })
    }

    /// The colours of the data: a name like `viridis`, or a list like `gold,navy`.
    ///
    /// # Errors
    /// If it is neither.
    pub fn palette(self, palette: &str) -> Result<Self> {
        Ok(Self { palette: Some(palette.parse()?), ..self })
    }

    /// So many times the pixels a side.
    pub fn scale(self, scale: u32) -> Self {
        Self { scale, ..self }
    }

    /// A title in place of ours.
    pub fn title(self, title: &str) -> Self {
        Self { title: Some(Title::new(title)), ..self }
    }

    /// The side of a square, in pixels.
    pub fn cell(self, pixels: u32) -> Self {
        Self { cell: Some(pixels), ..self }
    }

    /// Whether numbers stand in the squares.
    pub fn labels(self, labels: Labels) -> Self {
        Self { labels, ..self }
    }

    /// So many panels in a row.
    pub fn columns(self, columns: u32) -> Self {
        Self { columns: Some(columns), ..self }
    }

    /// Whether the board is drawn alone.
    pub fn bare(self, bare: bool) -> Self {
        Self { bare, ..self }
    }

    /// Where y = 0 is.
    pub fn origin(self, origin: Origin) -> Self {
        Self { origin, ..self }
    }

    /// Whether the panels are set on a and b axes.
    pub fn table(self, table: bool) -> Self {
        Self { table, ..self }
    }

    /// The time of a move or layer in an animation.
    pub fn delay(self, milliseconds: u32) -> Self {
        Self { delay: Some(milliseconds), ..self }
    }

    /// The time of an animation's last frame.
    pub fn hold(self, milliseconds: u32) -> Self {
        Self { hold: milliseconds, ..self }
    }

    /// Whether an animation plays once, and does not loop.
    pub fn once(self, once: bool) -> Self {
        Self { once, ..self }
    }
}

/// Whether numbers stand in the squares.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Labels {
    /// While they are legible.
    Auto,
    /// With squares enlarged to hold them.
    On,
    /// Never.
    Off,
}

choice!(Labels, "labels setting": Auto = "auto", On = "on" | "true", Off = "off" | "false");

/// The values along two axes, each ascending.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub(crate) struct Axes {
    pub across: Vec<u32>,
    pub along: Vec<u32>,
}
