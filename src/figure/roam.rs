//! A random walk: animated with a hopping knight and a fading trail, or still, with the whole path.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use super::layout::boards::{Cell, Panel, boards};
use super::layout::captions::{Captions, parity_in_words, remainders_in_words};
use super::layout::legend::{Legend, Symbol};
use super::layout::page::Heading;
use super::layout::view::View;
use super::style::look::{Labels, Look};
use super::style::scale::Scale;
use super::style::sprite;
use super::style::theme::Theme;
use crate::analysis::graph::walk::Walk;
use crate::chess::{Case, Square};
use crate::parse::choice;
use crate::scene::{Animation, Colour, Mark, Point, Scene};
use crate::words::grouped;

/// The opacity of each hop of the trail, from the latest.
const TRAIL: [f32; 5] = [1.0, 0.72, 0.48, 0.3, 0.15];

/// The first colours of the cells; each category then has a faint and a full one.
const LIGHT_SQUARE: u8 = 1;
const OFF_BOARD: u8 = 2;
const FIRST_CATEGORY: u8 = 3;

/// What colour shows in a roam.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum ColorBy {
    /// When each leap was made.
    Time,
    /// Whether x + y is even.
    Parity,
    /// The remainders of x and y by the knight's common factor.
    Congruence,
}

choice!(ColorBy, "colouring": Time = "time", Parity = "parity", Congruence = "congruence");

#[derive(Clone, Copy)]
pub(crate) struct Roams<'a> {
    pub cases: &'a [Case],
    pub walks: &'a [Walk],
    pub may_fall: bool,
    pub colour_by: ColorBy,
}

/// The squares drawn round a board for a knight to fall on.
pub(crate) fn margin(look: &Look, case: &Case, may_fall: bool) -> (u32, u32) {
    let (x, y) = case.rim();
    if may_fall && !look.bare { (x.min(2), y.min(2)) } else { (0, 0) }
}

impl Roams<'_> {
    fn steps(&self) -> usize {
        self.walks.iter().map(Walk::steps).max().unwrap_or(0)
    }

    fn category(&self, case: &Case) -> impl Fn(Square) -> u64 + Copy + use<> {
        let (by_parity, factor) = (self.colour_by == ColorBy::Parity, case.knight().common_factor());
        move |square| if by_parity { square.parity() } else { square.congruence(factor) }
    }

    /// The categories that get a colour, in order. Remainders that no walk has would only distract.
    fn coloured(&self) -> Vec<u64> {
        let mut present = BTreeSet::from_iter((0..2).filter(|_| self.colour_by == ColorBy::Parity));
        for (case, walk) in self.cases.iter().zip(self.walks).filter(|_| self.colour_by == ColorBy::Congruence) {
            present.extend(walk.squares().filter(|&square| case.board().contains(square)).map(self.category(case)));
        }
        Vec::from_iter(present)
    }

    fn notes(&self, panel: usize, step: usize) -> Vec<String> {
        let (walk, factor) = (&self.walks[panel], i64::from(self.cases[panel].knight().common_factor()));
        let (step, count) = (step.min(walk.steps()), |steps: usize| grouped(steps as u64));
        let mut notes = vec![match walk.fell() {
            true if step == walk.steps() => {
                format!("fell to {} at step {}", walk.square(step), count(step)).replace('-', "−")
            }
            true => format!("step {}", count(step)),
            false => format!("step {} of {}", count(step), count(walk.steps())),
        }];
        if self.colour_by == ColorBy::Congruence {
            let split = |name: char, value: i64| {
                format!("{name} = {} + {factor}·{} = {value}", value.rem_euclid(factor), value.div_euclid(factor))
                    .replace('-', "−")
            };
            notes.extend([split('x', walk.square(step).x), split('y', walk.square(step).y)]);
        }
        notes
    }
}

/// What the still and the animation share.
struct Stage<'a> {
    look: &'a Look,
    roams: Roams<'a>,
    views: Vec<View>,
    colours: Arc<[Colour]>,
    coloured: Arc<[u64]>,
    first_visits: Vec<Arc<[u32]>>,
}

impl<'a> Stage<'a> {
    fn new(look: &'a Look, roams: Roams<'a>, mut legend: Legend) -> (Scene<'a>, Self) {
        let (theme, coloured) = (&look.theme, roams.coloured());
        let categories: Vec<Colour> = theme.category_colours().into_iter().take(24).collect();
        let mut colours = vec![theme.dark_square, theme.light_square, theme.background.mixed(theme.unreached, 0.35)];
        if roams.colour_by == ColorBy::Time {
            colours.extend([theme.dark_square, theme.light_square].map(|square| square.mixed(categories[0], 0.26)));
            legend.add(Symbol::Swatch(colours[4]), "visited");
        } else {
            colours.extend(categories.iter().flat_map(|&colour| [faint(theme, colour), colour]));
            legend.entries.extend(visited_key(theme, roams, &coloured, categories).entries);
        }
        legend.add(Symbol::Ring, "start");
        if roams.walks.iter().any(Walk::fell) {
            legend.add(Symbol::Cross, "the fall");
        }

        let captions = Captions::new(roams.cases, true);
        let panel = |(number, case): (usize, &Case)| {
            let notes = roams.notes(number, roams.steps());
            Panel { margin: margin(look, case, roams.may_fall), ..Panel::of(case, captions.own(case), notes) }
        };
        let panels: Vec<Panel> = roams.cases.iter().enumerate().map(panel).collect();
        let title = if panels.len() == 1 { "A random walk" } else { "Random walks" };
        let heading = Heading { title: title.to_owned(), subtitle: captions.with_walk(Some(roams.may_fall)) };
        let (backdrop, views) = boards(look, &heading, &panels, Cell::PLAIN, legend);
        let first_visits = roams.walks.iter().map(|walk| walk.first_visits().into()).collect();
        (backdrop, Self { look, roams, views, colours: colours.into(), coloured: coloured.into(), first_visits })
    }

    /// The squares after `step` moves, and the counter.
    fn ground(&self, view: &View, step: usize) -> Vec<Mark<'a>> {
        let (theme, case) = (&self.look.theme, &self.roams.cases[view.panel()]);
        let (board, first_x, visits) = (view.board, view.corners().0.x, Arc::clone(&self.first_visits[view.panel()]));
        let (by_time, category) = (self.roams.colour_by == ColorBy::Time, self.roams.category(case));
        // A chequer of tiny squares only shimmers.
        let is_plain = view.cell < 6.0;
        let categories = (self.colours.len() as u64 - u64::from(FIRST_CATEGORY)) / 2;
        let coloured = Arc::clone(&self.coloured);
        let index = move |square: Square| {
            let is_visited = visits[board.index(square)] as usize <= step;
            if by_time {
                return (square.parity() as u8 | u8::from(is_plain)) + if is_visited { FIRST_CATEGORY } else { 0 };
            }
            let shade = |rank: usize| FIRST_CATEGORY + 2 * (rank as u64 % categories) as u8 + u8::from(is_visited);
            coloured.binary_search(&category(square)).map_or(LIGHT_SQUARE, shade)
        };
        let index_of = index.clone();
        let fill_rank = move |y: i64, row: &mut [u8]| {
            let squares = (first_x..).map(|x| Square::new(x, y));
            row.iter_mut()
                .zip(squares)
                .for_each(|(entry, square)| *entry = if board.contains(square) { index_of(square) } else { OFF_BOARD });
        };
        let mut marks = vec![view.cells(theme, &self.colours, fill_rank)];
        if !self.look.bare {
            marks.push(view.place.notes(self.roams.notes(view.panel(), step), theme.ink));
        }
        // The trail needs the room, so squares are numbered only on request.
        if let Some(font) = view.label_font(&self.roams.steps().to_string()).filter(|_| self.look.labels == Labels::On)
        {
            let visits = board.squares().zip(self.first_visits[view.panel()].iter());
            let label = |(square, first): (Square, &u32)| match *first as usize <= step {
                true => view.label(square, &first.to_string(), font, self.colours[usize::from(index(square))]),
                false => Mark::Group(None, Vec::new()),
            };
            marks.push(Mark::Group(None, visits.map(label).collect()));
        }
        marks
    }

    fn start(&self, view: &View) -> Option<Mark<'a>> {
        let (centre, radius) =
            (view.centre(self.roams.cases[view.panel()].start()), (view.cell * 0.24).max(5.0 * view.unit));
        (!self.look.bare).then(|| Mark::Group(None, sprite::ring(&self.look.theme, centre, radius, view.unit * 0.9)))
    }

    /// The hop that follows `step` earlier ones. A long fall is cut short, so that it stays in sight.
    fn flight(&self, view: &View, step: usize) -> [Point; 2] {
        let walk = &self.roams.walks[view.panel()];
        let flight = view.flight(walk.square(step), walk.move_after(step));
        if !walk.fell() || step + 1 < walk.steps() {
            return flight;
        }
        view.cut_at(view.stage.grown(if self.look.bare { 0.0 } else { -view.cell / 2.0 }), flight)
    }

    /// The first `share` of a hop, as lines.
    fn hop(&self, view: &View, step: usize, share: f32, colour: Colour) -> impl Iterator<Item = Mark<'a>> + use<'a> {
        let ([from, to], width) = (self.flight(view, step), (view.cell * 0.065).max(1.5 * view.unit));
        view.pieces([from, from.towards(to, share)])
            .into_iter()
            .map(move |[from, to]| Mark::line(from, to, width, colour))
    }

    /// The knight, `share` of the way through the hop that follows `step` earlier ones.
    fn knight(&self, view: &View, step: usize, share: f32) -> Mark<'a> {
        let (theme, walk) = (&self.look.theme, &self.roams.walks[view.panel()]);
        let resting = (view.cell * 0.82).max(22.0 * view.unit).min(view.stage.width().max(view.stage.height()));
        if walk.fell() && step == walk.steps() {
            let [from, to] = self.flight(view, step - 1);
            let [edge, landing] = [view.cut_at(view.area, [from, to])[1], to].map(|point| point + view.wrapping(point));
            let marks =
                [sprite::fallen_knight(theme, landing, resting * 1.15), sprite::cross(theme, edge, resting * 0.14)];
            return Mark::Group(self.look.bare.then_some(view.stage), marks.concat());
        }
        let [from, to] = if share > 0.0 { self.flight(view, step) } else { [view.centre(walk.square(step)); 2] };
        let height = 4.0 * share * (1.0 - share);
        let (side, ground) = (resting * (1.0 + 0.15 * height), from.towards(to, share));
        let centre = ground + view.wrapping(ground) - Point::new(0.0, 0.3 * view.cell * height);
        if view.wrapping(to) == Point::ZERO || share == 0.0 {
            let room = view.stage.grown(if self.look.bare { -side * 0.46 } else { 3.0 * view.unit - side * 0.46 });
            let kept =
                |place: f32, low: f32, high: f32| if low < high { place.clamp(low, high) } else { (low + high) / 2.0 };
            let centre = Point::new(kept(centre.x, room.left, room.right), kept(centre.y, room.top, room.bottom));
            return Mark::Group(self.look.bare.then_some(view.stage), sprite::knight(theme, centre, side));
        }
        // Whatever sticks out past one wrapped edge comes in at the other.
        let reaches =
            [(-1.0, -1.0), (1.0, -1.0), (-1.0, 1.0), (1.0, 1.0)].map(|(x, y)| centre + Point::new(x, y) * (side / 2.0));
        let mut shifts = reaches.map(|corner| view.wrapping(corner)).to_vec();
        shifts.sort_by(|a, b| a.x.total_cmp(&b.x).then(a.y.total_cmp(&b.y)));
        shifts.dedup();
        Mark::Group(
            Some(view.stage),
            shifts.into_iter().flat_map(|shift| sprite::knight(theme, centre + shift, side)).collect(),
        )
    }
}

fn faint(theme: &Theme, colour: Colour) -> Colour {
    theme.background.mixed(colour, 0.24)
}

/// The categories of the squares that the walks stand on.
fn visited_key(theme: &Theme, roams: Roams<'_>, coloured: &[u64], colours: Vec<Colour>) -> Legend {
    let name = |rank: u64| match roams.colour_by {
        ColorBy::Parity => parity_in_words(rank),
        _ => remainders_in_words(roams.cases, coloured[rank as usize]),
    };
    let unvisited = faint(theme, colours[0]);
    let mut legend = Scale::categories(theme, colours).key(&Vec::from_iter(0..coloured.len() as u64), "pairs", name);
    legend.add(Symbol::Swatch(unvisited), "faint: not yet visited");
    legend
}

/// `tween` frames a move, and one more to end on.
pub(crate) fn film<'a>(look: &'a Look, roams: Roams<'a>, tween: usize) -> Animation<'a> {
    let trail = if roams.colour_by == ColorBy::Time { look.theme.categories[0] } else { look.theme.ink };
    let mut legend = Legend::default();
    legend.add(Symbol::Line(trail, None), "latest moves");
    let (backdrop, stage) = Stage::new(look, roams, legend);
    let flat_colours =
        stage.colours.iter().copied().chain([trail, look.theme.knight, look.theme.knight_outline]).collect();
    let frame = move |frame: usize| {
        let draw_view = |view: &View| {
            let last = roams.walks[view.panel()].steps();
            let (step, phase) =
                if frame / tween < last { (frame / tween, (frame % tween) as f32 / tween as f32) } else { (last, 0.0) };
            let mut marks = stage.ground(view, step);
            let faded = (0..step).rev().zip(TRAIL).collect::<Vec<_>>().into_iter().rev();
            marks.push(Mark::Group(
                None,
                faded.flat_map(|(hop, opacity)| stage.hop(view, hop, 1.0, trail.with_opacity(opacity))).collect(),
            ));
            marks.push(Mark::Group(
                None,
                if phase > 0.0 { stage.hop(view, step, phase, trail).collect() } else { Vec::new() },
            ));
            marks.extend(stage.start(view));
            marks.push(stage.knight(view, step, phase));
            Mark::Group(None, marks)
        };
        stage.views.iter().map(draw_view).collect()
    };
    Animation { backdrop, frames: roams.steps() * tween + 1, frame: Box::new(frame), flat_colours }
}

pub(crate) fn still<'a>(look: &'a Look, roams: Roams<'a>) -> Scene<'a> {
    let scale = Scale::whole(&look.theme, 1, roams.steps().max(1) as u64);
    let by_time = roams.colour_by == ColorBy::Time;
    let mut legend = if by_time && roams.steps() > 0 { scale.bar("step") } else { Legend::default() };
    legend.add(Symbol::Knight, "end");
    let (mut scene, stage) = Stage::new(look, roams, legend);
    for view in &stage.views {
        let walk = &roams.walks[view.panel()];
        // A hop that is made again covers its earlier line, so only the last is drawn.
        let mut latest = BTreeMap::new();
        for step in 0..walk.steps() {
            latest.insert((walk.square(step), walk.move_after(step).dx, walk.move_after(step).dy), step);
        }
        let colour =
            |step: usize| if by_time { scale.colour(step as f64 + 1.0) } else { look.theme.ink.with_opacity(0.6) };
        scene.marks.extend(stage.ground(view, walk.steps()));
        for step in BTreeSet::from_iter(latest.into_values()) {
            scene.marks.extend(stage.hop(view, step, 1.0, colour(step)));
            let has_dot = view.has_room_for_knight() && look.labels != Labels::On && step + 1 < walk.steps();
            scene.marks.extend(
                has_dot.then(|| Mark::disc(view.centre(walk.square(step + 1)), view.cell * 0.09, colour(step))),
            );
        }
        scene.marks.extend(stage.start(view));
        scene.marks.push(stage.knight(view, walk.steps(), 0.0));
    }
    scene
}
