//! The painter of a route's stops. A figure chooses each stop's size, colours and label.

use super::arrows::Stop;
use super::ramp;
use crate::figure::style::{Style, sizes, sprite};
use crate::scene::{Align, Colour, Font, Mark, Outline, Point};

/// The radius that a number of two digits needs, as a multiple of its font size.
const NUMBER_RADIUS: f32 = 0.76;

/// One stop of a route, as it is drawn.
pub(crate) struct Disc<'a> {
    pub centre: Point,
    pub radius: f32,
    /// The colours of equal sectors, clockwise from the top. With none, only the ring and the label show.
    pub fills: Vec<Colour>,
    /// A casing is a thin border that separates the disc from the lines under it.
    pub is_cased: bool,
    pub ring: Option<Ring>,
    pub label: Label<'a>,
}

#[derive(Clone, Copy)]
pub(crate) enum Ring {
    Thin(Colour),
    Bold(Colour),
}

pub(crate) enum Label<'a> {
    None,
    /// Text in whichever ink shows on the disc.
    Text(String, Font<'a>),
    /// Text on a smaller disc of the page's colour, which leaves the fills as a band round it.
    OnHub {
        text: String,
        font: Font<'a>,
        hub_radius: f32,
    },
    /// Faint text, for a square that the route does not visit.
    Unvisited {
        text: String,
        font: Font<'a>,
        background: Colour,
    },
    /// A label for each sector. `zoom` enlarges the knight and the spacing.
    Sectors {
        labels: Vec<SectorLabel>,
        font: Font<'a>,
        zoom: f32,
    },
}

pub(crate) enum SectorLabel {
    Text(String),
    /// The knight's sector is pale, so its disc gets a rim of this colour.
    Knight(Colour),
}

impl<'a> Disc<'a> {
    pub fn new(centre: Point, radius: f32, fills: impl IntoIterator<Item = Colour>) -> Self {
        Self { centre, radius, fills: fills.into_iter().collect(), is_cased: false, ring: None, label: Label::None }
    }

    /// Returns a disc with `text` on it, in a shade of `colour` on which text is legible.
    pub fn with_text(
        style: Style<'_>,
        centre: Point,
        radius: f32,
        colour: Colour,
        text: String,
        font: Font<'a>,
    ) -> Self {
        Self { label: Label::Text(text, font), ..Self::new(centre, radius, [ramp::under_text(style.theme, colour)]) }
    }

    /// Returns the label of a square that the route does not visit, with nothing under it.
    pub fn unvisited(centre: Point, text: String, font: Font<'a>, background: Colour) -> Self {
        Self { label: Label::Unvisited { text, font, background }, ..Self::new(centre, 0.0, []) }
    }

    /// Returns the radius that holds a number in each sector, as a multiple of their font size.
    pub fn radius_for_numbers(sector_count: usize) -> f32 {
        const MIN_RADIUS: f32 = 0.95;
        (label_distance(sector_count) + NUMBER_RADIUS).max(MIN_RADIUS)
    }

    /// A ring stands a little outside the fills, if there are any.
    fn outer_radius(&self, style: Style<'_>) -> f32 {
        let has_gap = self.ring.is_some() && !self.fills.is_empty();
        if has_gap { self.radius + style.length(sizes::BOLD_LINE) * 1.4 } else { self.radius }
    }

    /// Returns the circle at which arrows end, which is `gap` outside the disc and its ring.
    pub fn stop(&self, style: Style<'_>, gap: f32) -> Stop {
        Stop { centre: self.centre, radius: self.outer_radius(style) + gap }
    }

    pub fn mark(&self, style: Style<'_>) -> Mark<'static> {
        let outer_radius = self.outer_radius(style);
        let mut marks = Vec::new();
        if self.is_cased {
            marks.push(Mark::disc(self.centre, outer_radius + style.length(sizes::CASING), style.theme.knight_outline));
        }
        // A bold ring has a casing of its own, which must not cover the fills.
        if let Some(Ring::Bold(colour)) = self.ring {
            marks.extend(sprite::ring(style, self.centre, outer_radius, colour));
        }
        marks.extend(self.fill_marks(style));
        if let Some(Ring::Thin(colour)) = self.ring {
            marks.push(Mark::ring(self.centre, outer_radius, style.length(sizes::LINE), colour));
        }
        marks.extend(self.label_marks(style));
        Mark::Group(None, marks)
    }

    fn fill_marks(&self, style: Style<'_>) -> Vec<Mark<'static>> {
        const ARC_SEGMENTS: usize = 24;
        let Self { centre, radius, ref fills, .. } = *self;
        if fills.len() < 2 {
            return fills.iter().map(|&fill| Mark::disc(centre, radius, fill)).collect();
        }
        let rim = |sector: f32| Point::on_dial((sector - 0.5) / fills.len() as f32) * radius;
        let wedge = |(sector, &fill): (usize, &Colour)| {
            let arc = (0..=ARC_SEGMENTS).map(|point| rim(sector as f32 + point as f32 / ARC_SEGMENTS as f32));
            Mark::filled(Outline::polygons([arc.chain([Point::ZERO]).collect::<Vec<_>>()]), centre, fill)
        };
        let spokes = Outline::lines((0..fills.len()).map(|sector| [Point::ZERO, rim(sector as f32)]));
        let spokes = Mark::stroked(spokes, centre, style.length(sizes::CASING), style.theme.knight_outline);
        fills.iter().enumerate().map(wedge).chain([spokes]).collect()
    }

    fn label_marks(&self, style: Style<'_>) -> Vec<Mark<'static>> {
        let theme = style.theme;
        let centred = |text: &str, font: Font<'_>, ink: Colour| font.text(text, self.centre, Align::Centre, ink).into();
        match &self.label {
            Label::None => Vec::new(),
            Label::Text(text, font) => vec![centred(text, *font, theme.ink_on(self.fills[0]))],
            Label::OnHub { text, font, hub_radius } => {
                vec![Mark::disc(self.centre, *hub_radius, theme.background), centred(text, *font, theme.ink)]
            }
            Label::Unvisited { text, font, background } => {
                vec![centred(text, *font, theme.muted.legible_on(*background))]
            }
            Label::Sectors { labels, font, zoom } => self.sector_marks(style, labels, *font, font.size * zoom),
        }
    }

    fn sector_marks(&self, style: Style<'_>, labels: &[SectorLabel], font: Font<'_>, size: f32) -> Vec<Mark<'static>> {
        const KNIGHT_PER_SIZE: f32 = 1.3;
        let distance = label_distance(labels.len()) * size;
        let mut marks = Vec::new();
        for (sector, (label, &fill)) in labels.iter().zip(&self.fills).enumerate() {
            let at = self.centre + Point::on_dial(sector as f32 / labels.len() as f32) * distance;
            match label {
                SectorLabel::Text(text) => {
                    marks.push(font.text(text, at, Align::Centre, style.theme.ink_on(fill)).into())
                }
                SectorLabel::Knight(rim) => {
                    marks.push(Mark::ring(self.centre, self.radius, style.length(sizes::LINE), *rim));
                    marks.extend(sprite::knight(style.theme, at, size * KNIGHT_PER_SIZE));
                }
            }
        }
        marks
    }
}

/// Returns the distance from a disc's centre to its sectors' labels, as a multiple of their font size.
fn label_distance(sector_count: usize) -> f32 {
    const HALF_LINE: f32 = 0.62;
    match sector_count {
        ..=1 => 0.0,
        2 => HALF_LINE,
        // At this distance neighbouring labels are two of their radii apart, and so just touch.
        _ => NUMBER_RADIUS / libm::sinf(std::f32::consts::PI / sector_count as f32),
    }
}
