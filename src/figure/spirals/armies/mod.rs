//! Armies on the spiral, one colour each: as pieces with the spiral's numbers, as numbered squares, or as squares alone.

mod insets;
mod words;

use std::sync::Arc;

use super::pace;
use super::window::Window;
use crate::analysis::facts::spirals::heartland;
use crate::analysis::spirals::armies::{EMPTY, Territory};
use crate::analysis::spirals::spiral;
use crate::chess::{Knight, Square};
use crate::figure::layout::{
    Body, CellNeeds, Counter, Drawing, Entry, FigureSpec, Key, Panel, Placement, Symbol, View,
};
use crate::figure::style::{ResolvedLook, Size, Style, Theme, sizes, sprite};
use crate::scene::{Align, Colour, Font, Mark, Point, Rect};
use crate::text::prose::grouped;

/// These are the smallest squares that show a piece, and a piece with a number.
const PIECE_CELL: Size = Size(24.0);
const NUMBERED_PIECE_CELL: Size = Size(40.0);
/// A close-up has few pieces, so they may be smaller.
const ENLARGED_PIECE_CELL: Size = Size(17.0);
/// Two armies interleave finely, and the theme's deeper red would merge with the black into brown.
const BRIGHT_RED: Colour = Colour::opaque([0xfa, 0x64, 0x40]);

/// The number of the first square on the spiral that each army has not yet reached. A still has none.
type Fronts = Option<Arc<[usize]>>;

pub(crate) fn cell(look: &ResolvedLook, side: u32) -> CellNeeds {
    CellNeeds::holding(look, &(u64::from(side).pow(2) - 1).to_string())
}

pub(crate) fn still_spec<'a>(
    look: &'a ResolvedLook,
    knights: &'a [Knight],
    territory: &'a Territory,
) -> FigureSpec<'a> {
    let words = (words::headings(knights, territory), key(look, knights, territory));
    FigureSpec::with_fixed_words(look, vec![panel(look, territory)], words, |placement| {
        let painter = Painter::new(&placement.views[0], territory);
        Drawing::Still([painter.marks(None), painter.names(knights, placement)].concat())
    })
    .with_insets(|| insets::insets(look, knights, territory))
}

pub(crate) fn animation_spec<'a>(
    look: &'a ResolvedLook,
    knights: &[Knight],
    territory: &'a Territory,
) -> FigureSpec<'a> {
    let counter = Some(Counter { label: "Turn", widest: grouped(territory.turns()) });
    let words = (words::headings(knights, territory), key(look, knights, territory));
    let army_count = knights.len() as u64;
    FigureSpec::with_fixed_words(look, vec![Panel { counter, ..panel(look, territory) }], words, move |placement| {
        let painter = Painter::new(&placement.views[0], territory);
        let pieces = territory.turns() * army_count;
        let frame_count = pace::frame_count(pieces);
        let placed: Vec<u64> =
            (0..frame_count).map(|frame| pace::moves_made(pieces, frame, frame_count) as u64).collect();
        let fronts = territory.fronts(&placed);
        let flat_colours = painter.fills.iter().chain(&painter.colours).copied().collect();
        Drawing::frames(frame_count, flat_colours, move |frame| {
            let mut marks = painter.marks(Some(fronts[frame][..].into()));
            marks.push(painter.view.counter(&grouped(placed[frame].div_ceil(army_count))));
            marks
        })
    })
}

/// Returns the colour of an empty square, and then of each army. The game is known in black and red, so those come
/// first.
fn colours(look: &ResolvedLook, army_count: usize) -> Vec<Colour> {
    /// The first army has the knight's colour. The others take the theme's category colours in this order, red first.
    const DEFAULT_ORDER: [usize; 7] = [1, 0, 3, 2, 4, 5, 7];
    let theme = &look.theme;
    let categories = theme.category_colours();
    let ordered = DEFAULT_ORDER.iter().filter_map(|&index| categories.get(index).copied());
    let wanted: Vec<Colour> =
        if look.has_own_palette { Vec::new() } else { [theme.knight].into_iter().chain(ordered).collect() };
    let mut colours = vec![theme.unreached];
    // A palette may repeat itself, and no two armies may look alike.
    for colour in wanted.into_iter().chain(categories).chain(Theme::light().category_colours()) {
        if colours.len() <= army_count && !colours.contains(&colour) {
            colours.push(colour);
        }
    }
    if army_count == 2 && !look.bare && !look.has_own_palette && colours[2] == Theme::light().categories[1] {
        colours[2] = BRIGHT_RED;
    }
    colours
}

fn panel(look: &ResolvedLook, territory: &Territory) -> Panel {
    const MAX_BORDERED_SIDE: u32 = 100;
    let window = Window { radius: territory.radius() };
    // Beside regions or fine patterns that run off every edge, a border would only be clutter.
    let has_border = !territory.has_regions() && window.side() <= MAX_BORDERED_SIDE;
    Panel::new(Body::Board(window.body(cell(look, window.side()), has_border)))
}

fn key(look: &ResolvedLook, knights: &[Knight], territory: &Territory) -> Key {
    let colours = colours(look, knights.len());
    let mut key = Key { stays_below: true, ..Key::default() };
    for (army, &count) in territory.counts.iter().enumerate().filter(|&(_, &count)| count > 0) {
        let entry = Entry::new(Symbol::swatch(colours[army + 1]), words::pieces(&knights[army], count)).counting(count);
        key.entries.push(entry.with_detail(words::place_in_turn(army, knights.len())));
    }
    let empty = territory.area() - territory.pieces();
    if empty > 0 {
        let entry = Entry::new(Symbol::swatch(colours[0]), "empty").counting(empty);
        key.entries.push(entry.with_detail(words::why_empty(knights.len())));
    }
    key
}

struct Painter<'a> {
    view: View<'a>,
    territory: &'a Territory,
    window: Window,
    colours: Vec<Colour>,
    /// The colours of the squares, which are pale under pieces.
    fills: Arc<[Colour]>,
    /// The font of the spiral's numbers, if they are shown.
    font: Option<Font<'a>>,
    /// Each army has a theme whose knight has its colour. This is empty if the squares have no room for pieces.
    piece_themes: Vec<Theme>,
}

impl<'a> Painter<'a> {
    fn new(view: &View<'a>, territory: &'a Territory) -> Self {
        Self::with_font(view, territory, view.label_font(&(territory.area() - 1).to_string()))
    }

    fn with_font(view: &View<'a>, territory: &'a Territory, font: Option<Font<'a>>) -> Self {
        const TINT: f32 = 0.16;
        let look = view.style.look;
        let theme = view.style.theme;
        let colours = colours(look, territory.counts.len());
        let min_cell = match font {
            Some(_) => NUMBERED_PIECE_CELL,
            None if view.is_close_up() => ENLARGED_PIECE_CELL,
            None => PIECE_CELL,
        };
        let has_pieces = !look.bare && view.cell >= Style::new(look).length(min_cell);
        let fill = |&colour: &Colour| if has_pieces { colours[0].mixed(colour, TINT) } else { colour };
        let piece_theme = |&colour: &Colour| {
            let mut piece_theme = theme.clone();
            piece_theme.knight = colour;
            piece_theme
        };
        let piece_themes = colours[1..].iter().filter(|_| has_pieces).map(piece_theme).collect();
        let fills = colours.iter().map(fill).collect();
        let window = Window { radius: territory.radius() };
        Self { view: view.clone(), territory, window, colours, fills, font, piece_themes }
    }

    fn marks(&self, fronts: Fronts) -> Vec<Mark<'a>> {
        let mut marks = vec![self.squares(fronts.clone())];
        // Between strong colours a wall could not be followed.
        if self.font.is_some() && !self.piece_themes.is_empty() {
            marks.push(self.window.wall(&self.view, self.view.style.theme.muted));
        }
        if self.font.is_some() || !self.piece_themes.is_empty() {
            let contents = self.window.shown_squares(&self.view).map(|square| {
                let number = spiral::number(square);
                let is_placed = |&army: &usize| fronts.as_ref().is_none_or(|fronts| number < fronts[army]);
                self.piece_and_number(
                    number,
                    self.window.on_board(square),
                    self.territory.owner(square).filter(is_placed),
                )
            });
            marks.push(Mark::Group(None, contents.collect()));
        }
        marks
    }

    /// Writes each army's name on its largest region, if that has room for it.
    fn names(&self, knights: &[Knight], placement: &Placement<'_>) -> Vec<Mark<'a>> {
        let (view, style) = (&self.view, self.view.style);
        let is_free = self.font.is_none() && self.piece_themes.is_empty() && style.look.marks.is_empty();
        if !is_free || view.is_close_up() || !style.look.shows_our_notes() || !self.territory.has_regions() {
            return Vec::new();
        }
        let font = style.bold(sizes::TEXT);
        let name = |army: usize| {
            let region = heartland(self.territory, army)?;
            let [low, high] = [region.low, region.high].map(|corner| view.cell_area(self.window.on_board(corner)));
            let (area, fill) = (low.union(high), self.colours[army + 1]);
            let words = placement.label(&words::army_name(knights, army));
            let text = font.text(words, area.centre(), Align::Centre, style.theme.ink_on(fill));
            let Rect { left, top, right, bottom } = text.bounds();
            let plate = Rect { left: left.floor(), top: top.floor(), right: right.ceil(), bottom: bottom.ceil() };
            (text.width < area.width()).then(|| [Mark::SolidRect(plate, fill), text.into()])
        };
        (0..knights.len()).filter_map(name).flatten().collect()
    }

    fn squares(&self, fronts: Fronts) -> Mark<'a> {
        let territory = self.territory;
        let radius = territory.radius();
        self.view.cells(&self.fills, move |rank, holders| {
            let y = rank - radius;
            holders.copy_from_slice(territory.rank(y));
            let Some(fronts) = &fronts else { return };
            // A holder is its army's index plus 1. Pieces at or past their army's front are not placed yet.
            for (holder, x) in holders.iter_mut().zip(-radius..) {
                if *holder != EMPTY && spiral::number(Square::new(x, y)) >= fronts[usize::from(*holder) - 1] {
                    *holder = EMPTY;
                }
            }
        })
    }

    fn piece_and_number(&self, number: usize, square: Square, army: Option<usize>) -> Mark<'static> {
        /// These are shares of a square's side: a piece's size alone, and its size and shift beside a number.
        const PIECE: f32 = 0.86;
        const NUMBERED_PIECE: f32 = 0.68;
        const SHIFT: Point = Point::new(0.08, 0.12);
        /// The size of a number in a corner, and its distance from the sides.
        const CORNER_NUMBER: f32 = 0.2;
        const INSET: f32 = 0.08;
        let view = &self.view;
        let theme = view.style.theme;
        let fill = self.fills[army.map_or(0, |army| army + 1)];
        let ink = if army.is_some() { theme.ink_on(fill) } else { theme.muted.legible_on(fill) };
        let piece_theme = army.and_then(|army| self.piece_themes.get(army));
        let piece = |centre: Point, share: f32| {
            piece_theme.map_or(Vec::new(), |piece_theme| sprite::knight(piece_theme, centre, view.cell * share))
        };
        let Some(font) = self.font else { return Mark::Group(None, piece(view.centre(square), PIECE)) };
        if self.piece_themes.is_empty() {
            return view.label_in(square, &number.to_string(), font, ink);
        }
        let font = font.sized((view.cell * CORNER_NUMBER).max(Style::new(view.style.look).length(sizes::MIN_NUMBER)));
        let anchor =
            view.cell_area(square).corner() + Point::new(view.cell * INSET, view.cell * INSET + font.size * 0.4);
        let mut marks = piece(view.centre(square) + SHIFT * view.cell, NUMBERED_PIECE);
        marks.push(font.text(number.to_string(), anchor, Align::Left, ink).into());
        Mark::Group(None, marks)
    }
}
