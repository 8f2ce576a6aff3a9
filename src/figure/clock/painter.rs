//! One dial after a given number of steps: its hours, the arrows between them and its hand.

use std::f32::consts::TAU;

use super::words;
use super::{
    HOUR_SHARE, MIN_HOUR_RADIUS, NUMBER_SHARE, RING_ROOM, fill, hour_disc, number_extent, shows_start, trail_colour,
};
use crate::analysis::clock::Dial;
use crate::figure::style::{Labels, PagePart, Size, Style, sizes, sprite};
use crate::scene::{Align, Mark, Point, Pose, Rect};

/// However few the hours are, the radius of each is at most this share of the dial's side.
const MAX_HOUR_RADIUS_PER_SIDE: f32 = 0.062;
const HAND_WIDTH: Size = Size(3.5);
const HAND_HEAD: Size = Size(15.0);
const HUB_RADIUS: Size = Size(5.5);
/// Below this radius of the rim, the hand's width, head and hub shrink in proportion.
const FULL_HAND_RIM: Size = Size(104.0);

pub(super) struct Painter<'a> {
    style: Style<'a>,
    dial: Dial,
    centre: Point,
    rim_radius: f32,
    hour_radius: f32,
}

impl<'a> Painter<'a> {
    pub fn new(style: Style<'a>, dial: Dial, area: Rect) -> Self {
        let room = area.width() / 2.0 - RING_ROOM;
        let radius_per_rim = HOUR_SHARE * TAU / dial.modulus as f32;
        let largest = style.look.cell.map_or(area.width() * MAX_HOUR_RADIUS_PER_SIDE, |cell| cell as f32 * HOUR_SHARE);
        // The rim's radius and an hour's add up to `room`, and the hour's is `radius_per_rim` times the rim's.
        let radius = (room * radius_per_rim / (1.0 + radius_per_rim)).min(largest).max(MIN_HOUR_RADIUS);
        Self { style, dial, centre: area.centre(), rim_radius: room - radius, hour_radius: radius }
    }

    fn position(&self, hour: u64) -> Point {
        self.centre + Point::on_dial(hour as f32 / self.dial.modulus as f32) * self.rim_radius
    }

    pub fn marks(&self, step: u64) -> Vec<Mark<'static>> {
        let style = self.style;
        let look = self.style.look;
        let mut marks = Vec::new();
        // The rim is left out if the steps join neighbouring hours, since their arrows already trace it.
        let hours_apart = self.dial.hour(0).abs_diff(self.dial.hour(1));
        if !look.hide.contains(&PagePart::Grid) && hours_apart != 1 && hours_apart + 1 != self.dial.modulus {
            marks.push(Mark::ring(self.centre, self.rim_radius, style.length(sizes::HAIRLINE), style.theme.rule));
        }
        marks.push(Mark::Group(None, (0..step).flat_map(|step| self.step_arrow(step)).collect()));
        marks.extend(self.hours(step));
        if shows_start(look) {
            let width = style.length(sizes::LINE).min(RING_ROOM / 2.0);
            let to_neighbour = self.rim_radius * TAU / self.dial.modulus as f32 - 2.0 * self.hour_radius - width / 2.0;
            marks.push(Mark::ring(
                self.position(self.dial.hour(0)),
                self.hour_radius + to_neighbour.clamp(width / 2.0, RING_ROOM / 2.0),
                width,
                style.theme.accent,
            ));
        }
        marks.push(self.hand(step));
        marks
    }

    /// Draws the step from one hour to the next, with an arrowhead if the hours are large enough and far enough apart.
    fn step_arrow(&self, step: u64) -> Vec<Mark<'static>> {
        let style = self.style;
        let [from, to] = [step, step + 1].map(|step| self.position(self.dial.hour(step)));
        let width = (self.hour_radius / 7.0).max(0.7).min(style.length(sizes::LINE));
        let head = style.length(sizes::ARROWHEAD).min(self.hour_radius);
        let is_last = step + 1 == self.dial.reached() && shows_start(style.look);
        let clearance = self.hour_radius + if is_last { RING_ROOM * 0.75 } else { width };
        if head < style.length(sizes::ARROWHEAD) / 2.0 || (to - from).length() < self.hour_radius + clearance + head {
            return vec![Mark::line(from, to, width, trail_colour(style))];
        }
        sprite::arrow([from, to - (to - from).unit() * clearance], width, head, trail_colour(style))
    }

    fn hours(&self, step: u64) -> Vec<Mark<'static>> {
        let Self { style, dial, hour_radius: radius, .. } = *self;
        let mut are_lit = vec![false; dial.modulus as usize];
        for step in 0..=step {
            are_lit[dial.hour(step) as usize] = true;
        }
        let min_size = style.length(sizes::MIN_NUMBER);
        let fitting = 2.0 * radius * NUMBER_SHARE / number_extent(style, dial);
        let font =
            style.semibold(sizes::TEXT).sized(fitting.min((radius * 0.9).max(style.length(sizes::DEFAULT_NUMBER))));
        // Even a bare dial has its numbers.
        let labels = if style.look.bare { Labels::Auto } else { style.look.labels };
        let is_numbered = labels == Labels::On || (labels == Labels::Auto && font.size >= min_size);
        let mut marks = Vec::new();
        for (hour, is_lit) in (0..).zip(are_lit) {
            marks.extend(hour_disc(style, self.position(hour), radius, is_lit));
            if is_numbered {
                let ink = if is_lit {
                    style.theme.ink_on(fill(style, true))
                } else {
                    style.theme.muted.legible_on(fill(style, false))
                };
                marks.push(
                    font.text(words::hour_name(style.look, dial, hour), self.position(hour), Align::Centre, ink).into(),
                );
            }
        }
        marks
    }

    /// The hand stops well short of the hours, to keep clear of the arrowheads there.
    fn hand(&self, step: u64) -> Mark<'static> {
        const LENGTH_SHARE: f32 = 0.68;
        let style = self.style;
        let ink = self.style.theme.ink;
        let heading = (self.position(self.dial.hour(step)) - self.centre).unit();
        let tip = self.centre + heading * ((self.rim_radius - self.hour_radius - RING_ROOM).max(0.0) * LENGTH_SHARE);
        let scale = (self.rim_radius / style.length(FULL_HAND_RIM)).min(1.0);
        let mut marks =
            sprite::arrow([self.centre, tip], style.length(HAND_WIDTH) * scale, style.length(HAND_HEAD) * scale, ink);
        marks.push(Mark::disc(self.centre, style.length(HUB_RADIUS) * scale, ink));
        let Dial { modulus, stride, .. } = self.dial;
        let turn = if step < self.dial.reached() { (stride % modulus) as f32 / modulus as f32 } else { 0.0 };
        Mark::Moving(Box::new([0.0, turn].map(|turns| Pose { at: self.centre, size: 1.0, turns })), marks)
    }
}
