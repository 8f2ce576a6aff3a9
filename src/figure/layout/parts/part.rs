//! One part of a composed page: the room that it wants, and its panels and words in the room that it gets.

use crate::figure::layout::block::Block;
use crate::figure::layout::content::{Content, Words};
use crate::figure::layout::grid::{Fitter, PanelGrid};
use crate::figure::layout::headings::Headings;
use crate::figure::layout::insets::plan::InsetPlan;
use crate::figure::layout::insets::setter::InsetSetter;
use crate::figure::layout::legend::Legend;
use crate::figure::layout::panel::{Body, Panel};
use crate::figure::layout::typesetter::{Composition, Typesetter};
use crate::figure::layout::vocabulary::Vocabulary;
use crate::figure::style::{Size, Style, sizes};

/// A board of n squares a side wants √n times this length, so a denser board gets more room.
const SIDE_PER_ROOT: Size = Size(70.0);
const MIN_WANTED_SIDE: Size = Size(170.0);
const MAX_WANTED_SIDE: Size = Size(500.0);
/// A board that is only the background of a line has no squares to tell apart.
const MAX_WANTED_SCALED_SIDE: Size = Size(280.0);
/// Each of several panels wants this share of what it would want alone.
const SHARE_AMONG_PANELS: f32 = 0.75;
const MIN_SIDE: Size = Size(72.0);
/// A narrower column could not hold a caption and a key.
const MIN_COLUMN: Size = Size(128.0);
/// In a narrower column, captions and keys break into too many lines.
pub(super) const WANTED_COLUMN: Size = Size(190.0);
/// The gap and the captions between two rows of a part's panels take about this height.
const BETWEEN_PANEL_ROWS: Size = Size(46.0);

pub(super) struct Part<'c, 'a> {
    pub content: &'c Content<'a>,
    pub fitter: Fitter<'c>,
}

/// The room that a part gets in its row.
#[derive(Clone)]
pub(super) struct Slot {
    pub left: f32,
    /// The width for the part's words, which is at least that of its panels.
    pub width: f32,
    pub grid: PanelGrid,
    pub is_key_beside: bool,
}

/// A part in pieces, which its row sets level with those of its neighbours.
pub(super) struct SetPart {
    pub caption: Block,
    /// The panels, with any key that stands beside them.
    pub body: Composition,
    /// The key, the notes and the close-ups that stand under the panels.
    pub footer: Composition,
    pub plan: InsetPlan,
}

impl<'c, 'a> Part<'c, 'a> {
    pub fn new(content: &'c Content<'a>) -> Self {
        Self { content, fitter: Fitter::new(content.style, &content.panels, false) }
    }

    fn style(&self) -> Style<'a> {
        self.content.style
    }

    pub fn is_plot(&self) -> bool {
        self.content.panels.iter().any(Panel::is_plot)
    }

    /// Returns the height at which the part's tallest panel reads well.
    pub fn wanted_panel_height(&self) -> f32 {
        let style = self.style();
        let share = if self.content.panels.len() > 1 { SHARE_AMONG_PANELS } else { 1.0 };
        let height = |(index, panel): (usize, &Panel)| {
            let extent = panel.extent();
            let longer = extent.x.max(extent.y);
            let for_detail = match &panel.body {
                Body::Board(body) if body.cell.is_scaled => {
                    (SIDE_PER_ROOT.0 * (body.board().width() as f32).sqrt()).min(MAX_WANTED_SCALED_SIDE.0)
                }
                Body::Board(_) => SIDE_PER_ROOT.0 * longer.sqrt(),
                Body::Square { min_side, .. } => min_side.0 * 1.3,
                Body::Plot { .. } => 0.0,
            };
            let side = share * style.length(Size(for_detail.clamp(MIN_WANTED_SIDE.0, MAX_WANTED_SIDE.0)));
            let needs = &self.fitter.needs[index];
            let for_labels = Some(needs.label_cell * longer).filter(|&side| side <= style.length(MAX_WANTED_SIDE));
            (side.max(for_labels.unwrap_or(0.0)) / longer).min(needs.max_cell).max(needs.min_cell) * extent.y
        };
        self.content.panels.iter().enumerate().map(height).fold(1.0, f32::max)
    }

    /// Returns the grid whose tallest panel is as near `height` as the part allows.
    pub fn grid(&self, columns: usize, height: f32) -> PanelGrid {
        let flatness = |panel: &Panel| (panel.extent().y / panel.extent().x).min(1.0);
        let min_height = self.style().length(MIN_SIDE) * self.content.panels.iter().map(flatness).fold(0.0, f32::max);
        self.fitter.of_height(columns, height.max(min_height))
    }

    pub fn column_width(&self, grid: &PanelGrid) -> f32 {
        grid.width.max(self.style().pixels(if self.is_plot() { sizes::MIN_COLUMN } else { MIN_COLUMN }))
    }

    pub fn min_width(&self) -> f32 {
        let widths = self.fitter.column_counts().into_iter().map(|columns| self.column_width(&self.grid(columns, 0.0)));
        widths.fold(f32::MAX, f32::min)
    }

    /// Returns the number of columns that suits the part's panels in `width`.
    pub fn columns_in(&self, width: f32) -> usize {
        let counts = self.fitter.column_counts();
        if let [count] = counts[..] {
            return count;
        }
        let fitting = counts.iter().filter(|&&columns| self.grid(columns, 0.0).width <= width);
        let grids = fitting.filter_map(|&columns| self.fitter.largest(columns, width, |_| true));
        let best = grids.min_by(|a, b| self.fitter.badness(a, width).total_cmp(&self.fitter.badness(b, width)));
        best.map_or(counts[0], |grid| grid.columns.len())
    }

    /// Returns the number of rows that the part's panels make, and the height that their captions take between them.
    pub fn rows(&self, columns: usize) -> (f32, f32) {
        let rows = self.fitter.smallest(columns).slots.len().div_ceil(columns) as f32;
        (rows, (rows - 1.0) * self.style().length(BETWEEN_PANEL_ROWS))
    }

    pub fn panel_height(&self, grid: &PanelGrid) -> f32 {
        self.content.panels.iter().zip(&grid.cells).map(|(panel, cell)| panel.extent().y * cell).fold(0.0, f32::max)
    }

    pub fn has_room_for_labels(&self, slot: &Slot) -> bool {
        self.content.trial_placement(self.fitter.trial_places(&slot.grid, slot.width)).has_room_for_labels()
    }

    /// Sets the part with its title as its caption. Under the panels, only the notes that explain a mark have room.
    pub fn set(&self, slot: &Slot, caption_width: f32, vocabulary: &Vocabulary<'_>) -> SetPart {
        let style = self.style();
        let requested = InsetPlan::requested(&self.content.insets);
        let plan =
            if slot.is_key_beside { InsetPlan { beside: requested.below, ..InsetPlan::default() } } else { requested };
        let Words { headings, key, description } =
            self.content.words(self.fitter.trial_places(&slot.grid, slot.width), &plan);
        let Headings { title, key_phrase, mut notes, .. } = headings;
        let caption = Block::heading(style, style.bold(sizes::CAPTION), &title, &key_phrase, caption_width);
        let insets = |plan| InsetSetter {
            style,
            insets: &self.content.insets,
            plan,
            panels: &self.content.panels,
            square_sides: self.fitter.square_sides(&slot.grid),
        };
        let no_insets = InsetPlan::default();
        let typesetter = Typesetter {
            style,
            legend: Legend { style, vocabulary },
            fitter: &self.fitter,
            grid: &slot.grid,
            width: slot.width,
            is_key_beside: slot.is_key_beside,
            is_part: true,
            insets: insets(if slot.is_key_beside { &plan } else { &no_insets }),
        };
        let mut footer = Composition::default();
        let body = if slot.is_key_beside {
            typesetter.set(Words { headings: Headings { notes, ..Headings::default() }, key, description })
        } else {
            let mut body = Composition { description, ..Composition::default() };
            typesetter.set_rows(0.0, &mut body);
            notes.retain(|note| note.symbol.is_some());
            // A key ends where its panels do, unless they are too narrow for it.
            let key_width = if self.is_plot() { slot.width } else { slot.grid.width.max(style.pixels(WANTED_COLUMN)) };
            typesetter.set_footer(&key, &notes, key_width.min(slot.width), &mut footer);
            let corner = footer.below(style.pixels(sizes::OVER_FOOTER));
            footer.insets.put(insets(&plan).below(slot.width), corner);
            body
        };
        SetPart { caption, body, footer, plan }
    }
}
