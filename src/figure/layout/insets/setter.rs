//! The sizes and places of insets: by the title, in a column beside the main panel, or in rows under it.

use super::plan::InsetPlan;
use super::tie;
use super::{DiagramShape, Inset, Picture, Role, Subject};
use crate::chess::Region;
use crate::figure::layout::block::Block;
use crate::figure::layout::board::axes;
use crate::figure::layout::{BoardBody, Panel, Place, extent};
use crate::figure::style::{PagePart, Size, Style, sizes};
use crate::scene::{Point, Rect};

/// The picture beside the title has this much room.
const BADGE: Point = Point::new(96.0, 58.0);
/// An inset's squares are no larger than this, or than [`MIN_ENLARGEMENT`] times what they need if that is more.
const MAX_CELL: Size = Size(44.0);
const MAX_PICTURE: Size = Size(236.0);
/// A close-up that the author asks for has squares at least this many times as large as the board's.
const MIN_ENLARGEMENT: f32 = 1.5;
const OVER_PICTURE: Size = Size(6.0);
const UNDER_PICTURE: Size = Size(5.0);
/// This gap separates pictures that stand side by side.
const BETWEEN_PICTURES: Size = Size(14.0);

/// Some insets, measured from their top left.
#[derive(Clone, Default)]
pub struct SetInsets {
    /// The size of this block includes the pictures, which are drawn later in their `places`.
    pub words: Block,
    pub places: Vec<InsetPlace>,
    /// Some picture has less room than it needs.
    pub is_cramped: bool,
}

#[derive(Clone)]
pub struct InsetPlace {
    pub inset: usize,
    pub picture: usize,
    pub place: Place,
}

impl SetInsets {
    pub fn size(&self) -> Point {
        self.words.size
    }

    fn of_words(words: Block) -> Self {
        Self { words, ..Self::default() }
    }

    pub fn put(&mut self, other: Self, at: Point) {
        let at = Point::new(at.x.round(), at.y.round());
        self.words.put(other.words, at);
        self.is_cramped |= other.is_cramped;
        self.places.extend(other.places.into_iter().map(|mut placed| {
            placed.place.shift(at);
            placed
        }));
    }

    fn stack(&mut self, other: Self, gap: f32) {
        self.put(other, Point::new(0.0, self.words.height_with(gap)));
    }
}

/// What a picture of squares needs, in pixels.
struct GridNeeds {
    columns: f32,
    rows: f32,
    min_cell: f32,
    border: f32,
    /// The room for ticks at the left and underneath.
    ticks: Point,
}

pub struct InsetSetter<'s, 'a> {
    pub style: Style<'a>,
    pub insets: &'s [Inset<'a>],
    pub plan: &'s InsetPlan,
    /// The main panels, and the side of a square in each.
    pub panels: &'s [Panel],
    pub square_sides: Vec<f32>,
}

impl InsetSetter<'_, '_> {
    /// Sets the small inset that stands beside the title, with its label under it.
    pub fn next_to_title(&self) -> SetInsets {
        let Some(index) = self.plan.next_to_title else { return SetInsets::default() };
        let room = BADGE * self.style.unit;
        let picture = self.picture(index, 0, Point::new(room.x.round(), room.y.round()));
        let font = self.style.regular(sizes::TICK);
        let label = Block::balanced(font, &self.insets[index].heading, self.style.theme.muted, room.x);
        let width = picture.size().x.max(label.size.x);
        let mut set = SetInsets::default();
        let left = (width - picture.size().x) / 2.0;
        set.put(picture, Point::new(left, 0.0));
        let corner = Point::new((width - label.size.x) / 2.0, set.size().y);
        set.words.put(label, corner);
        set.words.size.x = width;
        SetInsets { is_cramped: false, ..set }
    }

    /// Sets the column beside the main panel. Its pictures shrink, as far as they can, to keep it within `height`.
    pub fn beside(&self, width: f32, height: f32) -> SetInsets {
        let gap = self.style.pixels(sizes::BETWEEN_INSETS);
        let column = |max_height: f32| {
            let mut column = SetInsets::default();
            for &index in &self.plan.beside {
                column.stack(self.header_over_picture(index, width, max_height, 0.0), gap);
            }
            column
        };
        let heights: Vec<f32> = (self.style.pixels(sizes::MIN_INSET) as u32..=width as u32).map(|h| h as f32).collect();
        let fitting = heights.partition_point(|&max_height| column(max_height).size().y <= height);
        column(heights.get(fitting.saturating_sub(1)).copied().unwrap_or(width))
    }

    /// Sets the rows under the main panel, below a rule.
    pub fn below(&self, width: f32) -> SetInsets {
        let style = self.style;
        let gap = style.pixels(sizes::BETWEEN_INSETS);
        if self.plan.below.is_empty() {
            return SetInsets::default();
        }
        if self.plan.is_compact {
            return self.compact_row(width);
        }
        let mut rows = SetInsets::of_words(Block::rule(style, width));
        let (strips, singles): (Vec<usize>, Vec<usize>) =
            self.plan.below.iter().partition(|&&index| self.insets[index].spans_page());
        let min_width =
            singles.iter().map(|&index| self.min_width(index)).fold(style.pixels(sizes::MIN_COLUMN), f32::max);
        for row in singles.chunks(per_row(singles.len(), min_width, width, BETWEEN_PICTURES.0 * style.unit)) {
            let set = match row {
                &[index] if singles.len() == 1 || self.insets[index].role != Role::Requested => {
                    self.alone(index, width)
                }
                _ => self.row(row, width),
            };
            rows.stack(set, gap * 0.75);
        }
        for index in strips {
            rows.stack(self.strip(index, width), gap * 0.75);
        }
        rows
    }

    fn compact_row(&self, width: f32) -> SetInsets {
        const SIDE: Size = Size(124.0);
        let gap = self.style.pixels(BETWEEN_PICTURES);
        let slot = slot_width(self.plan.below.len(), width, gap);
        let mut row = SetInsets::default();
        for (column, &index) in self.plan.below.iter().enumerate() {
            let side = self.style.pixels(SIDE).max(self.min_width(index));
            let mut inset = self.picture(index, 0, Point::new(side, side));
            let left = inset.size().x + gap;
            let room = self.style.pixels(sizes::MIN_COLUMN).max(slot - left);
            inset.is_cramped |= left + room > slot;
            inset.words.put(self.header(index, room), Point::new(left, 0.0));
            row.put(inset, Point::new(column as f32 * (slot + gap), 0.0));
        }
        row
    }

    /// Sets insets side by side, with their pictures level.
    fn row(&self, indices: &[usize], width: f32) -> SetInsets {
        let gap = self.style.pixels(BETWEEN_PICTURES);
        let slot = slot_width(indices.len(), width, gap);
        let header_height = indices.iter().map(|&index| self.header(index, slot).size.y).fold(0.0, f32::max);
        let mut row = SetInsets::default();
        for (column, &index) in indices.iter().enumerate() {
            let inset = self.header_over_picture(index, slot, self.max_picture(), header_height);
            row.put(inset, Point::new(column as f32 * (slot + gap), 0.0));
        }
        row
    }

    /// Sets an inset that has a row to itself. Its words stand beside its picture if they have room.
    fn alone(&self, index: usize, width: f32) -> SetInsets {
        const MAX_LINE: Size = Size(330.0);
        const PICTURE_SHARE: f32 = 0.44;
        let style = self.style;
        let gap = style.pixels(sizes::PANEL_GAP);
        let side = (width * PICTURE_SHARE).floor().min(self.max_picture()).max(self.min_width(index));
        if self.insets[index].text.is_empty() || side + gap + style.pixels(sizes::MIN_COLUMN) > width {
            return self.header_over_picture(index, width, self.max_picture(), 0.0);
        }
        let mut set = self.picture(index, 0, Point::new(side, (side * 0.8).floor()));
        let left = set.size().x + gap;
        set.words.put(self.header(index, (width - left).min(style.pixels(MAX_LINE))), Point::new(left, 0.0));
        set
    }

    /// Sets a strip under its words. Two pictures would not fill a wide page, so their words stand beside them.
    fn strip(&self, index: usize, width: f32) -> SetInsets {
        let style = self.style;
        if self.insets[index].role == Role::Banner {
            return self.header_over_picture(index, width, self.max_picture(), 0.0);
        }
        let gap = style.pixels(BETWEEN_PICTURES);
        let third = slot_width(3, width, gap);
        let has_room_beside = third >= self.min_width(index).max(style.pixels(sizes::MIN_COLUMN));
        if self.insets[index].pictures.len() == 2 && has_room_beside {
            let mut strip = SetInsets::of_words(self.header(index, third - gap));
            strip.put(self.captioned_pictures(index, width - third - gap), Point::new(third + gap, 0.0));
            return strip;
        }
        let mut strip = SetInsets::of_words(self.header(index, width));
        strip.stack(self.captioned_pictures(index, width), style.pixels(OVER_PICTURE) + 2.0);
        strip
    }

    /// Sets a strip's pictures in rows, with the captions of each row level.
    fn captioned_pictures(&self, index: usize, width: f32) -> SetInsets {
        let gap = self.style.pixels(BETWEEN_PICTURES);
        let pictures = &self.insets[index].pictures;
        let columns = per_row(pictures.len(), self.min_width(index), width, gap);
        let slot = slot_width(columns, width, gap);
        let side = slot.min(self.max_picture());
        let mut rows = SetInsets::default();
        for (row_number, members) in pictures.chunks(columns).enumerate() {
            let mut row = SetInsets::default();
            let left = |column: usize| column as f32 * (slot + gap);
            for column in 0..members.len() {
                let picture = self.picture(index, row_number * columns + column, Point::new(side, side));
                row.put(picture, Point::new(left(column), 0.0));
            }
            let top = row.size().y + self.style.pixels(UNDER_PICTURE);
            for (column, picture) in members.iter().enumerate() {
                // A caption starts under its board, and not under the empty squares that are drawn round that.
                let margin = picture.left_margin() * row.places[column].place.cell;
                let indent = margin.min(slot - self.style.pixels(sizes::MIN_COLUMN)).max(0.0);
                row.words.put(self.caption(picture, slot - indent), Point::new(left(column) + indent, top));
            }
            rows.stack(row, gap);
        }
        rows
    }

    fn caption(&self, picture: &Picture<'_>, width: f32) -> Block {
        let (style, theme) = (self.style, self.style.theme);
        let colour = picture.colour.map_or(theme.ink, |colour| colour.legible_on(theme.background));
        let mut caption = Block::paragraph(style.semibold(sizes::SMALL), &picture.caption, colour, width);
        for line in picture.remark.lines() {
            caption.stack(Block::paragraph(style.regular(sizes::TICK), line, theme.muted, width), 0.0);
        }
        caption
    }

    fn header_over_picture(&self, index: usize, width: f32, max_height: f32, min_header_height: f32) -> SetInsets {
        let mut set = SetInsets::of_words(self.header(index, width));
        let top = set.size().y.max(min_header_height) + self.style.pixels(OVER_PICTURE);
        set.put(self.picture(index, 0, Point::new(width, max_height)), Point::new(0.0, top));
        set
    }

    /// Sets an inset's heading and its sentence. A close-up's heading starts with the letter that its frame bears.
    fn header(&self, index: usize, width: f32) -> Block {
        let Self { style, insets, plan, .. } = *self;
        let inset = &insets[index];
        let font = style.bold(sizes::TEXT);
        let mut header = Block::default();
        if let Some(letter) = tie::letter(style, insets, plan, index) {
            let badge = tie::badge(style, &letter);
            let top = (font.line_height() - badge.size.y) / 2.0;
            header.put(badge, Point::new(0.0, top));
        }
        let left = header.width_with(style.pixels(sizes::TICK_GAP));
        header.put(Block::heading(style, font, &inset.heading, &inset.key_phrase, width - left), Point::new(left, 0.0));
        header.stack(Block::balanced(style.regular(sizes::SMALL), &inset.text, style.theme.muted, width), 1.0);
        header
    }

    /// Returns the longest side that a picture may have, unless its squares need more. The main panel stays clearly the
    /// largest, unless the author asks for a close-up.
    fn max_picture(&self) -> f32 {
        const MAX_SHARE_OF_MAIN: f32 = 0.6;
        if self.plan.below.iter().any(|&index| self.insets[index].role == Role::Requested) {
            return self.style.pixels(MAX_PICTURE);
        }
        let sides = self.panels.iter().zip(&self.square_sides);
        let boards = sides.filter_map(|(panel, side)| Some(panel.board()?.board().longer_side() as f32 * side));
        let of_main = boards.reduce(f32::max).map_or(f32::MAX, |side| (side * MAX_SHARE_OF_MAIN).floor());
        of_main.clamp(self.style.pixels(sizes::MIN_INSET), self.style.pixels(MAX_PICTURE))
    }

    /// Returns the width that the widest of an inset's pictures needs.
    fn min_width(&self, index: usize) -> f32 {
        let of_grid = |grid: GridNeeds| grid.columns * grid.min_cell + 2.0 * grid.border + grid.ticks.x;
        let of_picture = |picture: &Picture<'_>| match picture.subject {
            Subject::Diagram { shape: DiagramShape::Fixed { min_width, .. }, .. } => self.style.pixels(min_width),
            _ => self.grid_needs(index, picture).map_or(0.0, of_grid),
        };
        self.insets[index].pictures.iter().map(of_picture).fold(self.style.pixels(sizes::MIN_INSET), f32::max)
    }

    fn grid_needs(&self, index: usize, picture: &Picture<'_>) -> Option<GridNeeds> {
        let of_region = |region: Region, min_cell: f32| GridNeeds {
            columns: region.width() as f32,
            rows: region.height() as f32,
            min_cell: min_cell.ceil().max(1.0),
            border: 0.0,
            ticks: Point::ZERO,
        };
        match &picture.subject {
            Subject::Diagram { .. } => None,
            Subject::Board { body, region: Some(region), .. } => Some(of_region(*region, body.cell.side_for_labels)),
            Subject::Board { body, region: None, .. } => {
                let (columns, rows) = extent(body.board(), body.margin);
                let min_cell = if body.cell.is_scaled { 0.0 } else { body.cell.side_for_labels.max(1.0) };
                let border = body.edge_room(self.style);
                Some(GridNeeds { columns: columns as f32, rows: rows as f32, min_cell, border, ticks: Point::ZERO })
            }
            &Subject::CloseUp { panel, region, min_cell, .. } => {
                let is_requested = self.insets[index].role == Role::Requested;
                let enlarged = self.square_sides[panel] * if is_requested { MIN_ENLARGEMENT } else { 1.0 };
                let body = self.panels[panel].board().filter(|_| is_requested && self.style.look.shows(PagePart::Axes));
                let ticks = |body: &BoardBody| {
                    Point::new(axes::width_of_ticks(self.style, body), axes::height_of_ticks(self.style))
                };
                let (border, ticks) = (self.style.pixels(sizes::LINE), body.map_or(Point::ZERO, ticks));
                Some(GridNeeds { border, ticks, ..of_region(region, min_cell.max(enlarged)) })
            }
        }
    }

    /// Places a picture as large as fits `room`. It grows taller than that if its squares need to.
    fn picture(&self, inset: usize, picture: usize, room: Point) -> SetInsets {
        let shown = &self.insets[inset].pictures[picture];
        let room = match shown.subject {
            Subject::Board { .. } => Point::new(room.x.min(self.max_picture().max(self.min_width(inset))), room.y),
            _ => room,
        };
        let (place, size, is_cramped) = match (&shown.subject, self.grid_needs(inset, shown)) {
            (subject, Some(needs)) => self.place_grid(subject, &needs, room),
            (subject, None) => {
                let size = match *subject {
                    Subject::Diagram { shape: DiagramShape::Fixed { height, .. }, .. } => {
                        let max_width = if self.insets[inset].spans_page() { room.x } else { 1.4 * self.max_picture() };
                        Point::new(room.x.min(max_width).floor(), self.style.pixels(height))
                    }
                    Subject::Diagram { shape: DiagramShape::Scaled { height_per_width }, .. } => {
                        let width = room.x.min(room.y / height_per_width).min(self.max_picture()).floor();
                        Point::new(width, (width * height_per_width).round())
                    }
                    _ => Point::ZERO,
                };
                (Place::new(0, Rect::new(0.0, 0.0, size.x, size.y), size.x), size, self.min_width(inset) > room.x)
            }
        };
        SetInsets {
            words: Block { marks: Vec::new(), size },
            places: vec![InsetPlace { inset, picture, place }],
            is_cramped,
        }
    }

    /// Returns the place of a picture of squares, its whole size, and whether its squares are smaller than they need.
    fn place_grid(&self, subject: &Subject<'_>, needs: &GridNeeds, room: Point) -> (Place, Point, bool) {
        let GridNeeds { columns, rows, min_cell, border, ticks } = *needs;
        let around = ticks + Point::new(2.0, 2.0) * border;
        let widest = (room.x - around.x) / columns;
        let max_cell = self.style.pixels(MAX_CELL).max(min_cell * MIN_ENLARGEMENT);
        let cell = ((room.y - around.y) / rows).min(max_cell).max(min_cell).min(widest);
        let is_scaled = matches!(subject, Subject::Board { body, region: None, .. } if body.cell.is_scaled);
        let cell = if is_scaled { (cell * columns).floor() / columns } else { cell.floor().max(1.0) };
        let area = Rect::new(ticks.x + border, border, (columns * cell).round(), (rows * cell).round());
        let has_ticks = ticks != Point::ZERO;
        let place = Place {
            border,
            has_file_ticks: has_ticks,
            has_rank_ticks: has_ticks,
            ..Place::new(0, area, if is_scaled { area.width() } else { cell })
        };
        (place, Point::new(area.width(), area.height()) + around, min_cell > widest)
    }
}

/// Returns how many of `count` things stand in a row, so that the rows are few and about equally full.
fn per_row(count: usize, min_width: f32, width: f32, gap: f32) -> usize {
    let most = (((width + gap) / (min_width + gap)) as usize).max(1);
    count.div_ceil(count.div_ceil(most).max(1)).max(1)
}

fn slot_width(columns: usize, width: f32, gap: f32) -> f32 {
    ((width + gap) / columns as f32 - gap).floor()
}
