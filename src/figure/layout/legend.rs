//! A figure's key: perhaps a bar of colours, and then symbols with their words, flowing in lines.

use crate::figure::style::sprite;
use crate::figure::style::theme::Theme;
use crate::scene::{Align, Colour, Font, Mark, NodeStyle, Point, Rect};

const FONT: Font = Font::regular(12.0);
const TICK_FONT: Font = Font::regular(11.0);
const LINE: f32 = 22.0;
const BETWEEN: f32 = 18.0;
const BAR_HEIGHT: f32 = 14.0;

#[derive(Debug, Clone, Copy)]
pub(crate) enum Symbol {
    Swatch(Colour),
    Knight,
    /// The start, where there is no knight on it.
    Ring,
    Line(Colour, Option<[f32; 2]>),
    Arrow(Colour),
    Node(NodeStyle),
    ErrorBar,
    Cross,
    /// Words alone.
    Note,
}

/// Colours side by side, with ticks at shares of the length.
#[derive(Debug, Clone)]
pub(crate) struct Bar {
    pub title: String,
    pub colours: Vec<Colour>,
    pub ticks: Vec<(f32, String)>,
}

#[derive(Debug, Clone, Default)]
pub(crate) struct Legend {
    pub bar: Option<Bar>,
    pub entries: Vec<(Symbol, String)>,
}

impl Legend {
    pub fn with_bar(bar: Bar) -> Self {
        Self { bar: Some(bar), entries: Vec::new() }
    }

    pub fn add(&mut self, symbol: Symbol, words: impl Into<String>) {
        self.entries.push((symbol, words.into()));
    }

    /// Its marks from the origin, no wider than `width`, and their height.
    pub fn marks(&self, theme: &Theme, width: f32) -> (Vec<Mark<'static>>, f32) {
        let own_width = |(symbol, words): &(Symbol, String)| symbol.room() + FONT.width(words).ceil();
        // A long list reads better in columns.
        let is_long = self.entries.len() > 8;
        let column = self.entries.iter().map(own_width).filter(|&own| is_long && own < width / 4.0).fold(0.0, f32::max);
        let entry_width = |entry: &(Symbol, String)| own_width(entry).max(column);
        let (mut marks, mut at, mut bottom) = (Vec::new(), Point::new(0.0, LINE / 2.0), 0.0);
        if let Some(bar) = &self.bar {
            let bar_width = bar.draw(theme, width.min(448.0), &mut marks);
            let beside: f32 = self.entries.iter().map(|entry| entry_width(entry) + BETWEEN).sum();
            bottom = 52.0;
            let fits_beside = bar_width + 6.0 + beside <= width;
            at = if fits_beside {
                Point::new(bar_width + 6.0 + BETWEEN, 26.0)
            } else {
                Point::new(0.0, bottom + LINE / 2.0)
            };
        }
        for entry @ (symbol, words) in &self.entries {
            if at.x > 0.0 && at.x + entry_width(entry) > width {
                at = Point::new(0.0, at.y + LINE);
            }
            marks.extend(symbol.marks(theme, at));
            for (number, line) in FONT.wrapped(words, width - symbol.room()).into_iter().enumerate() {
                at.y += if number > 0 { FONT.line_height() } else { 0.0 };
                marks.push(FONT.text(line, at + Point::new(symbol.room(), 0.0), Align::Left, theme.muted).into());
            }
            at.x += entry_width(entry) + BETWEEN;
            bottom = f32::max(bottom, at.y + LINE / 2.0);
        }
        (marks, bottom)
    }
}

impl Bar {
    /// Returns its width.
    fn draw(&self, theme: &Theme, room: f32, marks: &mut Vec<Mark<'static>>) -> f32 {
        let count = self.colours.len() as f32;
        let widest_tick = self.ticks.iter().map(|(_, label)| TICK_FONT.width(label)).fold(0.0, f32::max);
        let step = (room / count).floor().clamp(1.0, (widest_tick + 12.0).ceil().max(30.0));
        let (length, gap) = (step * count, if step >= 8.0 { 1.0 } else { 0.0 });
        marks.push(FONT.text(&self.title, Point::new(0.0, 7.0), Align::Left, theme.muted).into());
        for (place, &colour) in self.colours.iter().enumerate() {
            marks.push(Mark::Block(Rect::new(place as f32 * step, 19.0, step - gap, BAR_HEIGHT), colour));
        }
        let mut free_from = f32::MIN;
        for (share, label) in &self.ticks {
            let (centre, half) = (share * length - gap / 2.0, TICK_FONT.width(label) / 2.0);
            let left = (centre - half).min(length - 2.0 * half).max(0.0);
            if left >= free_from {
                if gap == 0.0 {
                    marks.push(Mark::Block(Rect::new(centre.floor().min(length - 1.0), 33.0, 1.0, 3.0), theme.muted));
                }
                marks.push(TICK_FONT.text(label, Point::new(left, 43.0), Align::Left, theme.muted).into());
                free_from = left + 2.0 * half + 5.0;
            }
        }
        length.max(FONT.width(&self.title)).ceil()
    }
}

impl Symbol {
    /// Its width, with the space before its words.
    fn room(self) -> f32 {
        match self {
            Self::Line(..) | Self::Arrow(_) => 31.0,
            Self::Note => 0.0,
            _ => 20.0,
        }
    }

    fn marks(self, theme: &Theme, left: Point) -> Vec<Mark<'static>> {
        let (centre, end) = (left + Point::new(7.0, 0.0), left + Point::new(24.0, 0.0));
        let upright = Point::new(0.0, 7.0);
        match self {
            Self::Swatch(colour) => {
                let area = Rect::around(centre, BAR_HEIGHT);
                let is_faint = colour.contrast(theme.background) < 1.3;
                vec![
                    Mark::Block(area, colour),
                    Mark::frame(area, 1.0, if is_faint { colour.mixed(theme.ink, 0.2) } else { colour }),
                ]
            }
            Self::Knight => sprite::knight(theme, centre, 19.0),
            Self::Ring => sprite::ring(theme, centre, 5.5, 1.0),
            Self::Line(colour, dashes) => {
                vec![Mark::line(left + Point::new(1.0, 0.0), end, 2.0, colour).dashed(dashes)]
            }
            Self::Arrow(colour) => vec![
                Mark::line(left, end, 1.2, colour),
                sprite::arrowhead(end + Point::new(1.0, 0.0), end - left, 7.0, colour),
            ],
            Self::Node(style) => sprite::node(style, centre, 6.5),
            Self::ErrorBar => {
                let bar = Mark::line(centre - upright, centre + upright, 1.2, theme.muted);
                vec![bar, Mark::disc(centre, 3.2, theme.background), Mark::ring(centre, 3.2, 1.4, theme.muted)]
            }
            Self::Cross => sprite::cross(theme, centre, 5.0),
            Self::Note => Vec::new(),
        }
    }
}
