//! A look as figures and reports see it: with one theme, and with every default filled in.

use std::sync::Arc;

use super::choices::{Arrow, Callout, ColorScale, Labels, Length, PagePart, Rename};
use super::look::{Look, naming};
use super::theme::{NamedTheme, Theme};
use super::zoom::Zoom;
use crate::chess::{Case, Coords, Naming};
use crate::options::{ThemeName, UserText};
use crate::scene::{Origin, Timing};

/// The values along the two axes of a table of panels or of an atlas. `across` has one for each column, and `along` one
/// for each row. Each list is ascending.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub(crate) struct Axes {
    pub across: Vec<u32>,
    pub along: Vec<u32>,
}

/// Fields without a comment are the options of [`Look`] with the same name.
#[derive(Debug, Clone)]
pub(crate) struct ResolvedLook {
    pub theme: Arc<Theme>,
    pub theme_name: ThemeName,
    pub has_own_palette: bool,
    pub color_scale: ColorScale,

    pub scale: u32,
    pub width: Option<Length>,
    pub height: Option<Length>,
    pub font_size: Option<Length>,
    pub columns: Option<u32>,
    /// This is present when `--table` arranges the panels.
    pub table_axes: Option<Axes>,
    pub bare: bool,
    pub hide: Vec<PagePart>,

    pub title: Option<UserText>,
    pub subtitle: Option<UserText>,
    pub alt: Option<UserText>,
    pub captions: Vec<UserText>,
    pub notes: Vec<UserText>,
    pub renames: Vec<Rename>,
    /// These are the old names in `renames` that belong to squares, and not to labels.
    pub renamed_squares: Vec<UserText>,

    pub cell: Option<u32>,
    /// This is `Off` for a bare figure.
    pub labels: Labels,
    pub origin: Origin,
    /// This is absent only if every square has a name of its own, and the author chose no coordinates.
    pub coords: Option<Coords>,
    pub flip: bool,
    pub marks: Vec<Callout>,
    pub arrows: Vec<Arrow>,
    pub zooms: Vec<Zoom>,

    timing: Timing,
}

fn suited(theme: &NamedTheme, is_table: bool) -> Arc<Theme> {
    if is_table { Arc::new(theme.theme.for_table()) } else { Arc::clone(&theme.theme) }
}

impl ResolvedLook {
    pub fn new(look: &Look, theme: &NamedTheme, cases: &[Case], table_axes: Option<Axes>) -> Self {
        let delay = look.delay.unwrap_or(Timing::MIN_FRAME_TIME);
        Self {
            theme: suited(theme, table_axes.is_some() && !look.bare),
            theme_name: theme.name.clone(),
            has_own_palette: look.palette.is_some(),
            color_scale: look.color_scale,
            scale: look.scale,
            width: look.width,
            height: look.height,
            font_size: look.font_size,
            columns: look.columns,
            table_axes,
            bare: look.bare,
            hide: look.hide.clone(),
            title: look.title.clone(),
            subtitle: look.subtitle.clone(),
            alt: look.alt.clone(),
            captions: look.captions.clone(),
            notes: look.notes.clone(),
            renames: look.renames.clone(),
            renamed_squares: look.renamed_squares(cases),
            cell: look.cell,
            labels: if look.bare { Labels::Off } else { look.labels },
            origin: look.origin,
            coords: look.coords_for(cases),
            flip: look.flip,
            marks: look.marks.clone(),
            arrows: look.arrows.clone(),
            zooms: look.zooms.clone(),
            timing: Timing { delay, tween: 1, hold: look.hold, repeats: !look.once, tick: 1 },
        }
    }

    pub fn in_theme(&self, theme: &NamedTheme) -> Self {
        Self { theme: suited(theme, self.is_table() && !self.bare), theme_name: theme.name.clone(), ..self.clone() }
    }

    pub fn shows(&self, part: PagePart) -> bool {
        !self.bare && !self.hide.contains(&part)
    }

    /// Returns whether our own counts and remarks are shown, with the rings that tie them to their squares.
    pub fn shows_our_notes(&self) -> bool {
        self.shows(PagePart::Notes) && self.notes.is_empty()
    }

    /// Insets go with our notes, so that a figure in another language gains no English.
    pub fn shows_insets(&self) -> bool {
        self.shows(PagePart::Insets) && self.shows_our_notes()
    }

    /// Returns whether `y` grows down the page. `--origin top` and `--flip` each reverse it.
    pub fn ranks_run_down(&self) -> bool {
        (self.origin == Origin::Top) != self.flip
    }

    pub fn is_table(&self) -> bool {
        self.table_axes.is_some()
    }

    pub fn naming(&self, case: &Case) -> Naming {
        naming(self.coords.unwrap_or(Coords::FromZero), &self.renames, case)
    }

    /// Names a case's start. Centred coordinates would call every start 0,0, so varying starts count from the corner.
    pub fn start_name(&self, case: &Case, starts_vary: bool) -> String {
        let naming = self.naming(case);
        let is_centred = self.coords == Some(Coords::Centered);
        if starts_vary && is_centred { naming.counted_from_corner() } else { naming }.square(case.start())
    }

    /// `tween` is the number of frames in each move.
    pub fn timing(&self, tween: u16) -> Timing {
        Timing { tween, ..self.timing }
    }
}

#[cfg(test)]
impl Look {
    pub(crate) fn resolved(&self) -> ResolvedLook {
        ResolvedLook::new(self, &self.own_theme().unwrap(), &[], None)
    }
}
