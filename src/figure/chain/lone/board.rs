//! A lone case's main board: its ground, and the moves of the groups that it shows.

use std::sync::Arc;

use super::{Arrangement, Lone};
use crate::analysis::facts::classes::ClassKind;
use crate::analysis::facts::endings::Amounts;
use crate::analysis::facts::groups::Spread;
use crate::analysis::graph::chain::Outside;
use crate::chess::Square;
use crate::figure::chain::diagram::fall_colour;
use crate::figure::chain::mesh::{Emphasis, Mesh};
use crate::figure::chain::regions;
use crate::figure::chequer;
use crate::figure::layout::View;
use crate::figure::phrases::percentage_label;
use crate::figure::style::{Labels, PagePart, Size, Theme, sprite};
use crate::scene::{Colour, Mark};

const CELL_FOR_NUMBERS: Size = Size(30.0);
/// A longer number would not fit its node.
const MAX_NUMBER: u32 = 99;
/// Smaller squares are not tinted by their groups, which would drown the lines.
const CELL_FOR_REGIONS: Size = Size(20.0);
/// The moves of a larger board that is one group are only a texture.
const MAX_MESHED_SQUARES: usize = 300;
const SHADES: u8 = 24;
/// The weakest shade has this share of the full colour.
const MIN_SHADE: f32 = 0.14;

/// Returns a colour between the page's and `colour`, for a `share` from 0 to 1.
pub(super) fn shade(theme: &Theme, colour: Colour, share: f32) -> Colour {
    theme.background.mixed(colour, MIN_SHADE + (1.0 - MIN_SHADE) * share)
}

fn shades(theme: &Theme, colour: Colour) -> impl Iterator<Item = Colour> {
    (0..=SHADES).map(move |step| shade(theme, colour, f32::from(step) / f32::from(SHADES)))
}

fn shade_index(share: f64) -> u8 {
    (share * f64::from(SHADES)).round() as u8
}

pub(super) fn chequered<'a>(view: &View<'a>) -> Mark<'a> {
    let theme = view.style.theme;
    let (shade, board) = (chequer::shades(view), view.board);
    let colours = [theme.dark_square, theme.light_square, theme.page_colour()].into();
    chequer::cells(view, &colours, move |square| if board.contains(square) { shade(square) } else { 2 })
}

/// Shades each square that has an amount, up to `colour` at the greatest. The weakest shade stands for the least
/// amount, or for half the greatest if that is less. It writes each amount's `label` if they all fit.
pub(super) fn shaded(
    view: &View<'_>,
    amounts: &Amounts,
    colour: Colour,
    label: impl Fn(f64) -> String,
) -> Vec<Mark<'static>> {
    /// The shades span at least this share of the greatest amount, so that amounts that are nearly equal look so.
    const MIN_RANGE: f64 = 0.5;
    let max = amounts.max();
    let min = amounts.min().min(max * (1.0 - MIN_RANGE));
    let shown = || view.shown().squares().filter_map(|square| Some((square, amounts.get(square)?)));
    let widest = shown().map(|(_, amount)| label(amount)).max_by_key(String::len);
    let font = widest.filter(|_| view.style.look.labels == Labels::Auto).and_then(|widest| view.label_font(&widest));
    let gap = if view.has_large_cells() { 1.0 } else { 0.0 };
    let mut marks = Vec::new();
    for (square, amount) in shown() {
        let share = f32::from(shade_index((amount - min) / (max - min))) / f32::from(SHADES);
        let fill = shade(view.style.theme, colour, share);
        marks.push(Mark::SolidRect(view.cell_area(square).grown(-gap), fill));
        marks.extend(font.map(|font| view.label(square, &label(amount), font, fill)));
    }
    marks.extend(view.has_outline().then(|| view.walls_and_outline()).into_iter().flatten());
    marks
}

/// Returns the colour of the likeliest end of a walk. It is softened, so that arrows show on it.
pub(super) fn likeliest_colour(theme: &Theme) -> Colour {
    shade(theme, fall_colour(theme), 0.7)
}

pub(super) fn shaded_chances(view: &View<'_>, chances: &Amounts) -> Vec<Mark<'static>> {
    // A chance that rounds to less than 1% has one digit, so that its label is no wider than the others.
    let label = |chance: f64| percentage_label(chance, if chance < 0.0095 { 1 } else { 2 });
    shaded(view, chances, likeliest_colour(view.style.theme), label)
}

impl<'a> Lone<'a> {
    pub(super) fn colour(&self, group: u32) -> Colour {
        self.diagram.class_style(group).rim
    }

    /// Returns the distances that the nodes of a view bear.
    pub(super) fn numbers(&self, view: &View<'_>, arrangement: Arrangement) -> Option<&Spread> {
        let look = self.look;
        let has_names = !look.shows(PagePart::Axes) || !view.naming.own_names().is_empty();
        let is_wanted = look.labels == Labels::Auto && !has_names && view.cell >= view.style.length(CELL_FOR_NUMBERS);
        let is_one_group = self.groups.len() == 1 || arrangement == Arrangement::BoardPerGroup;
        let fit = self.spreads.iter().all(|spread| spread.distances.depth() <= MAX_NUMBER);
        self.spreads.get(view.panel).filter(|_| is_wanted && is_one_group && fit && self.draws_moves(view, arrangement))
    }

    /// Returns the distances that shade a board whose moves are not drawn.
    pub(super) fn shading(&self, panel: usize, arrangement: Arrangement) -> Option<&Spread> {
        let is_one_group = self.facts().classes_on_board() == 1 || arrangement == Arrangement::BoardPerGroup;
        self.spreads.get(panel).filter(|_| is_one_group)
    }

    /// Returns the chances that shade the squares off the board.
    pub(super) fn landings(&self) -> Option<&Amounts> {
        self.endings.as_ref().map(|endings| &endings.landings).filter(|_| self.outside() != Outside::Sink)
    }

    /// Returns whether a view has nodes and lines. Otherwise its squares are simply filled.
    pub(super) fn draws_moves(&self, view: &View<'_>, arrangement: Arrangement) -> bool {
        let is_better_shaded = self.shading(view.panel, arrangement).is_some()
            && self.journey.is_none()
            && self.case.square_count() > MAX_MESHED_SQUARES
            && self.look.labels != Labels::On
            && view.naming.own_names().is_empty()
            && !view.is_close_up();
        view.has_large_cells() && !is_better_shaded
    }

    pub(super) fn emphasis(&self, panel: usize, arrangement: Arrangement) -> Emphasis {
        match (arrangement, self.featured()) {
            (Arrangement::BoardPerGroup, _) => Emphasis::Only(self.groups[panel]),
            (_, Some(group)) => Emphasis::MovesOf(group),
            _ if self.landings().is_some() => Emphasis::OnBoard,
            _ => Emphasis::Even,
        }
    }

    pub(super) fn marks(&self, view: &View<'a>, arrangement: Arrangement) -> Vec<Mark<'a>> {
        let lone_squares = self.facts().lone_squares.iter().filter(|_| self.look.shows_our_notes());
        let lone_squares = lone_squares.flat_map(|squares| &squares.listed);
        let landings = self.landings().map_or_else(Vec::new, |chances| shaded_chances(view, chances));
        let emphasis = self.emphasis(view.panel, arrangement);
        if !self.draws_moves(view, arrangement) {
            let rings = lone_squares.map(|&square| view.ring(square, self.look.theme.accent));
            let shading = self.shading(view.panel, arrangement);
            let tiles = shading.map_or_else(|| self.tiles(view, emphasis), |spread| self.distance_tiles(view, spread));
            let start = shading.map(|spread| view.knight(spread.from));
            return std::iter::once(tiles).chain(landings).chain(rings).chain(start).collect();
        }
        let mut mesh = Mesh::new(view, &self.diagram, self.example.map(|moves| moves.from), emphasis)
            .with_route(self.drawn_journey().map_or(&[], |journey| &journey.leaps));
        let numbers = self.numbers(view, arrangement);
        if let Some(spread) = numbers {
            mesh.number(|square| spread.distances.to(square));
        }
        let mut marks = match emphasis {
            Emphasis::MovesOf(_) if view.cell >= view.style.length(CELL_FOR_REGIONS) => {
                regions::regions(view, &self.diagram)
            }
            _ if self.outside() == Outside::None => vec![chequered(view)],
            _ => vec![self.ground_with_outside(view)],
        };
        marks.extend(landings);
        marks.extend(lone_squares.map(|&square| mesh.ring(square)));
        let labels_every_arc = false;
        marks.extend(mesh.marks(labels_every_arc));
        let start = numbers.map(|spread| spread.from).or(self.drawn_journey().map(|journey| journey.from));
        // The knight would cover a square's name.
        let has_name = |&square: &Square| self.look.labels == Labels::On || view.naming.own_name(square).is_some();
        if let Some(start) = start.filter(|start| self.example.is_none() && !has_name(start)) {
            marks.extend(sprite::knight_on_disc(view.style.theme, view.centre(start), mesh.knight_radius()));
        }
        marks
    }

    /// Draws a chequered board amid the tints of the squares outside it.
    fn ground_with_outside(&self, view: &View<'a>) -> Mark<'a> {
        let theme = view.style.theme;
        let has_chances = self.landings().is_some();
        let exit = if has_chances { theme.page_colour() } else { self.outside_tint(ClassKind::Exit) };
        let unreached = self.outside_tint(ClassKind::Unreached);
        let colours = [theme.dark_square, theme.light_square, theme.page_colour(), exit, unreached].into();
        let (classes, shade) = (self.facts().classes, chequer::shades(view));
        let is_exit: Vec<bool> =
            (0..classes.count() as u32).map(|class| self.facts().kind(class) == ClassKind::Exit).collect();
        chequer::cells(view, &colours, move |square| match classes.chain().state(square) {
            None => 2,
            Some(state) if state < classes.chain().board_states() => shade(square),
            Some(state) if is_exit[classes.class_of(state) as usize] => 3,
            Some(_) => 4,
        })
    }

    pub(super) fn outside_tint(&self, kind: ClassKind) -> Colour {
        let theme = &self.look.theme;
        theme.tint(if kind == ClassKind::Exit { fall_colour(theme) } else { theme.muted })
    }

    /// Fills tiny squares. Groups that interleave would only shimmer, so all but one are pale.
    fn tiles(&self, view: &View<'a>, emphasis: Emphasis) -> Mark<'a> {
        let is_pale = |class: u32| match emphasis {
            Emphasis::Only(group) => class != group,
            _ if self.facts().kind(class) != ClassKind::Joined => false,
            _ if self.has_main_group() => class == self.groups[0],
            _ => self.groups.get(1) != Some(&class),
        };
        regions::tiles(view, &self.diagram, is_pale)
    }

    /// Returns whether one group holds more than two thirds of the squares, so that the others are exceptions.
    pub(super) fn has_main_group(&self) -> bool {
        let size = |&group: &u32| self.facts().classes.class(group).size();
        self.groups.first().is_some_and(|group| 3 * size(group) > 2 * self.case.square_count())
    }

    fn distance_tiles(&self, view: &View<'a>, spread: &Spread) -> Mark<'a> {
        let theme = view.style.theme;
        let colours: Arc<[Colour]> =
            shades(theme, self.colour(self.groups[view.panel])).chain([theme.light_square]).collect();
        let (board, depth) = (view.board, f64::from(spread.distances.depth()));
        let index = |square: Square| {
            spread.distances.to(square).map_or(SHADES + 1, |moves| shade_index(f64::from(moves) / depth))
        };
        let indices: Vec<u8> = board.squares().map(index).collect();
        view.cells(&colours, chequer::by_rank(view, move |square| indices[board.index(board.wrap(square))]))
    }
}
