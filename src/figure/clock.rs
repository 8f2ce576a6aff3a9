//! Dials stepped by a stride. Visited hours stay lit, and a dial that is back at its start waits.

use super::layout::legend::{Legend, Symbol};
use super::layout::page::{Heading, page};
use super::layout::slots::{self, Place, Slot};
use super::style::look::{Labels, Look};
use super::style::sprite;
use crate::analysis::clock::Dial;
use crate::scene::{Align, Animation, Font, Mark, NodeStyle, Point};
use crate::words::{counted, grouped};

/// The room that an hour takes round the rim, unless the dial would grow too large.
const HOUR: f32 = 36.0;
const RADII: (f32, f32) = (104.0, 300.0);

/// The radius of a dial's rim, and of each hour on it.
fn radii(look: &Look, dial: Dial) -> (f32, f32) {
    let hour = look.cell.map_or(HOUR, |cell| cell as f32);
    let wanted = (hour * dial.modulus as f32 / std::f32::consts::TAU).max(RADII.0 * hour / HOUR);
    let rim = if look.cell.is_some() || look.labels == Labels::On { wanted } else { wanted.min(RADII.1) };
    (rim, (hour * 0.44).min(rim * std::f32::consts::TAU / dial.modulus as f32 * 0.44).max(0.8))
}

fn side(look: &Look, dial: Dial) -> f32 {
    let (rim, hour) = radii(look, dial);
    (2.0 * (rim + hour + 7.0)).ceil()
}

/// The width and height in pixels, or a little more.
pub(crate) fn estimated_size(look: &Look, dials: &[Dial]) -> (f64, f64) {
    let columns = slots::columns(look, dials.len(), 1.0);
    let side = f64::from(dials.iter().map(|&dial| side(look, dial)).fold(200.0, f32::max)) + 60.0;
    let length = |panels: usize| (panels as f64 * side + 220.0) * f64::from(look.scale);
    (length(columns), length(dials.len().div_ceil(columns)))
}

fn notes(dial: Dial, step: u64) -> Vec<String> {
    vec![format!("{} of {} reached", grouped((step + 1).min(dial.reached())), counted(dial.modulus, "hour"))]
}

pub(crate) fn draw<'a>(look: &'a Look, dials: &'a [Dial]) -> Animation<'a> {
    let (theme, lit) = (&look.theme, look.theme.categories[0]);
    let steps = dials.iter().map(|dial| dial.reached()).max().unwrap_or(0);
    let slot = |&dial: &Dial| {
        let caption = match dial.common_factor() {
            1 => format!("{}: no common factor", counted(dial.modulus, "hour")),
            factor => format!("{}: common factor {factor}", counted(dial.modulus, "hour")),
        };
        Slot {
            caption,
            notes: notes(dial, steps),
            size: Point::new(1.0, 1.0) * side(look, dial),
            inset: 0.0,
            leap: None,
        }
    };
    let slots: Vec<Slot> = dials.iter().map(slot).collect();
    let (body, places) = slots::arrange(look, &slots, slots::columns(look, dials.len(), 1.0), 1.0, 8.0);
    let style = move |is_lit: bool| {
        let fill = if is_lit { lit } else { theme.unreached };
        NodeStyle { is_square: false, fill, rim: fill }
    };
    let mut legend = Legend::default();
    legend.add(Symbol::Node(style(true)), "reached");
    legend.add(Symbol::Node(style(false)), "unreached");
    legend.add(Symbol::Ring, "start");
    let subtitle = format!("Steps of {} from hour {}", counted(dials[0].stride, "hour"), dials[0].start);
    let (backdrop, corner) =
        page(look, &Heading { title: "Stepping round a clock".to_owned(), subtitle }, body, &legend);

    let draw_dial = move |place: Place, frame: u64| {
        let dial = dials[place.slot];
        let (step, (rim, radius)) = (frame.min(dial.reached()), radii(look, dial));
        let centre = place.corner + Point::new(0.5, 0.5) * side(look, dial);
        let at = |hour: u64| centre + Point::on_dial(hour as f32 / dial.modulus as f32) * rim;
        let mut is_lit = vec![false; dial.modulus as usize];
        (0..=step).for_each(|step| is_lit[dial.hour(step) as usize] = true);
        let chord = |step: u64| {
            Mark::line(
                at(dial.hour(step)),
                at(dial.hour(step + 1)),
                (radius / 8.0).max(0.7),
                lit.mixed(theme.background, 0.5),
            )
        };
        let mut marks = vec![
            place.notes(notes(dial, step), theme.muted),
            Mark::ring(centre, rim, 1.5, theme.rule),
            Mark::Group(None, (0..step).map(chord).collect()),
        ];
        let font =
            Font::regular((radius * 0.9).min(1.6 * radius / Font::regular(1.0).width(&(dial.modulus - 1).to_string())));
        for (hour, &is_lit) in (0..).zip(&is_lit) {
            marks.extend(sprite::node(style(is_lit), at(hour), radius));
            if look.labels == Labels::On || (look.labels == Labels::Auto && font.size >= 8.0) {
                marks.push(font.text(hour.to_string(), at(hour), Align::Centre, style(is_lit).fill.ink()).into());
            }
        }
        marks.push(Mark::ring(at(dial.hour(0)), radius + 3.5, 2.0, theme.knight));
        let heading = (at(dial.hour(step)) - centre).unit();
        let (tip, weight) = (centre + heading * (rim - radius - 6.0).max(0.0), rim.min(RADII.0) / RADII.0);
        marks.push(Mark::line(centre, tip - heading * (10.0 * weight), 3.5 * weight, theme.ink));
        marks.extend([
            sprite::arrowhead(tip, heading, 15.0 * weight, theme.ink),
            Mark::disc(centre, 5.5 * weight, theme.ink),
        ]);
        Mark::Group(None, marks)
    };
    let frame = move |frame: usize| places.iter().map(|place| draw_dial(place.moved(corner), frame as u64)).collect();
    Animation {
        backdrop,
        frames: steps as usize + 1,
        frame: Box::new(frame),
        flat_colours: vec![lit, theme.unreached, theme.ink],
    }
}
