//! One builder for each figure, over the layout, style and phrases that they share. It names no file format.

pub(crate) mod atlas;
pub(crate) mod chain;
mod chart;
mod chequer;
pub(crate) mod clock;
mod direct_labels;
mod insets;
mod keys;
mod layout;
pub(crate) mod leaps;
pub(crate) mod map;
mod page_words;
pub(crate) mod phrases;
mod pointers;
pub(crate) mod reach;
pub(crate) mod roam;
mod route;
pub(crate) mod spirals;
mod style;
pub(crate) mod survival;
pub(crate) mod tour;

pub(crate) use layout::{
    CellNeeds, FigureSpec, Page, PartFigure, compose, estimated_size, estimated_size_of_parts, extent, min_board_size,
};
pub use style::choices::{ColorScale, Labels, Length, PagePart};
pub(crate) use style::fonts::read_face;
pub use style::look::Look;
pub(crate) use style::look::{self, PageKind};
pub(crate) use style::resolved_look::{Axes, ResolvedLook};
pub(crate) use style::theme::{Background, NamedTheme, Theme};
