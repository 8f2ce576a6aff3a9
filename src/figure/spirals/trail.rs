//! One trapped knight's panel: its path and its two ends, and the spiral's numbers if there is room for them.

use std::collections::HashMap;

use super::trap;
use super::window::Window;
use crate::analysis::spirals::trapped::SpiralWalk;
use crate::chess::{Knight, Square};
use crate::figure::direct_labels::DirectLabels;
use crate::figure::layout::{CellNeeds, View};
use crate::figure::route::{Disc, Label, LeapArrow, Line, Pen, Projection, Router, Stop};
use crate::figure::style::{Labels, PagePart, ResolvedLook, Scale, Size, Style, Theme, sizes, sprite};
use crate::scene::{Colour, Font, Mark, Rect};
use crate::text::prose::grouped;

/// A number takes at most this share of its square's side.
const NUMBER_SHARE: f32 = 0.56;
/// More leaps than this are a line, with no arrows.
const MAX_ARROWS: usize = 64;
/// The radius of the marks on the two ends, where squares are small.
const END_RADIUS: Size = Size(5.5);

pub(super) fn background(theme: &Theme) -> Colour {
    if theme.background.is_dark() { theme.dark_square } else { theme.light_square }
}

/// Asks for squares that hold the numbers up to `max_number`.
pub(super) fn numbered_cell(look: &ResolvedLook, max_number: u64) -> CellNeeds {
    const MIN: Size = Size(28.0);
    let style = Style::new(look);
    let width = style.semibold(sizes::MIN_NUMBER).width(&max_number.to_string());
    CellNeeds::of_size(look, Size((width / NUMBER_SHARE / style.unit).ceil().max(MIN.0)))
}

pub(super) fn number_font<'a>(view: &View<'a>) -> Option<Font<'a>> {
    const SIZE_SHARE: f32 = 0.24;
    let look = view.style.look;
    let max_number = view.board.area() as u64;
    let is_wanted = look.labels == Labels::On || view.cell >= numbered_cell(look, max_number).side_for_labels;
    let widest = max_number.to_string();
    let font = view.label_font(&widest).filter(|_| is_wanted)?;
    let min_size = Style::new(look).length(sizes::MIN_NUMBER);
    let fitting_size = view.cell * NUMBER_SHARE / font.sized(1.0).width(&widest);
    Some(font.sized(fitting_size.min((view.cell * SIZE_SHARE).max(min_size))))
}

pub(super) struct Trail<'a> {
    pub walk: &'a SpiralWalk,
    knight: &'a Knight,
    window: Window,
    projection: Projection<'a>,
    time_scale: Scale,
    line: Line<'a>,
    /// The font of the spiral's numbers, if they are shown.
    font: Option<Font<'a>>,
    /// The radius of the disc under a visited square's number, or 0.
    disc_radius: f32,
    /// The leap that lands on each visited square. This is empty unless numbers are shown.
    arrivals: HashMap<Square, usize>,
    /// The [`trap::target_scale`], if the squares round the trap have dots.
    spoke_scale: Option<f32>,
}

impl<'a> Trail<'a> {
    pub fn new(
        view: &View<'a>,
        window: Window,
        knight: &'a Knight,
        walk: &'a SpiralWalk,
        time_scale: Scale,
        is_lone: bool,
    ) -> Self {
        const DISC_PER_WIDTH: f32 = 0.62;
        const DISC_PER_SIZE: f32 = 0.9;
        let widest = view.board.area().to_string();
        let font = number_font(view);
        let pitch = view.cell * knight.common_factor() as f32;
        let projection = Projection { view: view.clone(), zero: window.on_board(Square::new(0, 0)), pitch };
        let disc_radius =
            font.map_or(0.0, |font| (font.width(&widest) * DISC_PER_WIDTH).max(font.size * DISC_PER_SIZE));
        let line = Line::projected(projection.clone(), &walk.route, &time_scale, disc_radius);
        let arrivals = if font.is_some() { walk.route.squares().zip(0..).collect() } else { HashMap::new() };
        // Among several panels, a shrunken trap would be hard to find.
        let spoke_scale = trap::target_scale(view, knight).filter(|&scale| is_lone || scale == 1.0);
        Self { walk, knight, window, projection, time_scale, line, font, disc_radius, arrivals, spoke_scale }
    }

    fn view(&self) -> &View<'a> {
        &self.projection.view
    }

    pub fn still(&self) -> Vec<Mark<'a>> {
        let leaps = self.walk.route.leaps();
        let has_arrows = self.font.is_some() && leaps <= MAX_ARROWS;
        let path = if has_arrows { self.arrows() } else { self.line.whole() };
        vec![self.background(), path, self.numbers(leaps), self.start_mark(), self.end_mark()]
    }

    /// Draws the path and its ends with no spokes round the trap, for a page whose insets and labels explain them.
    pub fn plain_still(self) -> Vec<Mark<'a>> {
        let plain = Self { spoke_scale: None, ..self };
        let ground = if plain.line.fills_squares() { plain.background() } else { Mark::NOTHING };
        vec![ground, plain.line.whole(), plain.start_mark(), plain.end_mark()]
    }

    /// Names the two ends beside their marks.
    pub fn end_labels(&self, start: &str, end: &str) -> Mark<'static> {
        let view = self.view();
        let theme = view.style.theme;
        let [first, last] = [Square::new(0, 0), self.walk.route.end()].map(|square| self.projection.centre(square));
        let radius = self.end_radius();
        let mut labels = DirectLabels::new(view, &[]);
        labels.keep_clear(Rect::around(first, 2.0 * radius));
        labels.keep_clear(Rect::around(last, 2.0 * radius));
        // The end's name is to cover as little of the path as it can, so it turns away from the centre.
        labels.avoid_line([last, first]);
        labels.add(end, last, radius * 1.5, theme.accent);
        if view.style.look.shows(PagePart::Start) {
            labels.add(start, first, radius * 1.5, theme.ink);
        }
        labels.finish()
    }

    /// Draws the path after `leaps` leaps. The marks keep their order, so that only those that change are repainted.
    pub fn frame(&self, leaps: f64) -> Mark<'a> {
        let leaps_made = (leaps as usize).min(self.walk.route.leaps());
        let is_over = leaps_made == self.walk.route.leaps();
        let progress = if is_over { 0.0 } else { leaps.fract() as f32 };
        let marks = vec![
            self.view().counter(&grouped(leaps_made as u64)),
            self.background(),
            self.line.prefix(leaps_made, progress),
            self.numbers(leaps_made),
            // The knight would hide all but a sliver of the ring.
            if leaps == 0.0 && !is_over { Mark::NOTHING } else { self.start_mark() },
            if is_over { self.end_mark() } else { self.leaping(leaps_made, progress) },
        ];
        Mark::Group(None, marks)
    }

    fn background(&self) -> Mark<'static> {
        const WALL_STRENGTH: f32 = 0.32;
        let view = self.view();
        let mut marks = vec![Mark::SolidRect(view.area, background(view.style.theme))];
        let colour = view.style.theme.background.mixed(view.style.theme.muted, WALL_STRENGTH);
        marks.extend(self.font.map(|_| self.window.wall(view, colour)));
        Mark::Group(None, marks)
    }

    fn arrows(&self) -> Mark<'static> {
        const LINE_SHARE: f32 = 0.03;
        /// Arrows keep off the numbers of the other squares, unless there are more than this.
        const MAX_AVOIDED: u32 = 225;
        let view = self.view();
        let route = &self.walk.route;
        let avoids_all = self.window.side().pow(2) <= MAX_AVOIDED;
        let radius = |square: Square| match self.arrivals.get(&square) {
            Some(&step) if step == 0 || step == route.leaps() => self.end_radius() + view.style.length(sizes::LINE),
            Some(_) => self.disc_radius,
            None => self.disc_radius * 0.7,
        };
        let stop = |square: Square| Stop { centre: self.projection.centre(square), radius: radius(square) };
        let stops: Vec<Stop> =
            if avoids_all { self.window.squares().map(stop).collect() } else { route.squares().map(stop).collect() };
        let leap = |step: usize| LeapArrow {
            flight: [step, step + 1].map(|end| self.projection.centre(route.square(end))),
            colour: self.time_scale.colour(step as f64 + 1.0),
        };
        let leaps: Vec<LeapArrow> = (0..route.leaps()).map(leap).collect();
        Router { view, pen: Pen::new(view, LINE_SHARE), stops: &stops }.arrows(&leaps)
    }

    /// Draws the spiral's numbers. Those that the first `leaps` visit stand on discs in the colour of their time.
    fn numbers(&self, leaps: usize) -> Mark<'static> {
        let Some(font) = self.font else { return Mark::NOTHING };
        let view = self.view();
        let theme = view.style.theme;
        let number = |square: Square| {
            let centre = self.projection.centre(square);
            let label = SpiralWalk::number_from_one(square).to_string();
            let disc = match self.arrivals.get(&square).filter(|&&step| step <= leaps) {
                Some(&step) if self.walk.is_trapped && step == self.walk.route.leaps() => {
                    Disc { label: Label::Text(label, font), ..Disc::new(centre, self.disc_radius, [theme.accent]) }
                }
                Some(&step) => {
                    let colour = self.time_scale.colour(step as f64);
                    Disc::with_text(view.style, centre, self.disc_radius, colour, label, font)
                }
                None => {
                    let font = view.style.regular(sizes::TEXT).sized(font.size);
                    let radius = font.width(&label).max(font.size) * 0.55;
                    Disc {
                        radius,
                        fills: vec![background(theme)],
                        ..Disc::unvisited(centre, label, font, background(theme))
                    }
                }
            };
            disc.mark(view.style)
        };
        Mark::Group(None, self.window.shown_squares(view).map(number).collect())
    }

    fn end_radius(&self) -> f32 {
        const SHARE: f32 = 0.3;
        let view = self.view();
        if self.font.is_some() {
            return self.disc_radius + view.style.length(sizes::BOLD_LINE);
        }
        (view.cell * SHARE).max(view.marker_style().length(END_RADIUS))
    }

    fn start_mark(&self) -> Mark<'static> {
        let style = self.view().marker_style();
        let ring =
            || sprite::ring(style, self.projection.centre(Square::new(0, 0)), self.end_radius(), style.theme.knight);
        Mark::Group(None, if style.look.shows(PagePart::Start) { ring() } else { Vec::new() })
    }

    fn end_mark(&self) -> Mark<'static> {
        let style = self.view().marker_style();
        if style.look.bare || self.walk.route.leaps() == 0 {
            return Mark::NOTHING;
        }
        let centre = self.projection.centre(self.walk.route.end());
        let mut marks = if self.walk.is_trapped { self.visited_targets() } else { Vec::new() };
        if self.walk.is_trapped && self.font.is_none() {
            let scale = self.spoke_scale.unwrap_or(1.0);
            marks.extend(trap::cross_on_disc(style, centre, self.end_radius() * 1.25 * scale));
        } else {
            marks.extend(sprite::ring(style, centre, self.end_radius(), style.theme.accent));
        }
        Mark::Group(None, marks)
    }

    /// Marks the squares that the trapped knight might have leapt to. Numbered squares are boxed. Others stand at the
    /// ends of spokes, if those are long enough to be seen.
    fn visited_targets(&self) -> Vec<Mark<'static>> {
        let view = self.view();
        let style = view.style;
        let ink = style.theme.ink;
        let end = self.walk.route.end();
        let moves = self.knight.move_list();
        let targets = moves.iter().map(|step| self.projection.centre(Square::new(end.x + step.dx, end.y + step.dy)));
        if self.font.is_some() {
            return targets.flat_map(|target| sprite::outline(style, Rect::around(target, view.cell), ink)).collect();
        }
        let Some(scale) = self.spoke_scale else { return Vec::new() };
        let centre = self.projection.centre(end);
        let marks: Vec<_> = targets.flat_map(|target| trap::spoke(style, centre, target, scale)).collect();
        marks.iter().filter_map(|mark| sprite::casing(style, mark)).chain(marks.clone()).collect()
    }

    /// Draws the knight `progress` of the way through the leap that follows `step` earlier ones.
    fn leaping(&self, step: usize, progress: f32) -> Mark<'static> {
        const SHARE: f32 = 0.7;
        const MIN: Size = Size(18.0);
        let view = self.view();
        let [from, to] = [step, step + 1].map(|end| self.projection.centre(self.walk.route.square(end)));
        let side = (view.cell * SHARE).max(view.marker_style().length(MIN));
        let piece = sprite::knight(view.style.theme, from.towards(to, progress), side);
        Mark::Group(view.clip(), piece)
    }
}
