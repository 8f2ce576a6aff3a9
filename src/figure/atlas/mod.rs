//! The atlas: one cell for each case, on axes of leaps or of board sizes.

pub(super) mod words;

use std::collections::{BTreeMap, HashMap};
use std::sync::Arc;

use super::keys::{self, MAX_STEPS};
use super::layout::{
    BoardBody, Body, CellNeeds, Drawing, End, Entry, FigureSpec, Key, Panel, Ramp, ScaleKey, Symbol, View,
};
use super::map::words::kind_in_words;
use super::page_words::PageWords;
use super::phrases::CaseNames;
use super::style::{Axes, Labels, ResolvedLook, Scale, Size, sizes};
use crate::analysis::fields::Field;
use crate::analysis::obstacles::ReachSummary;
use crate::analysis::obstacles::cures::knuth_connects;
use crate::chess::{Board, Case, Grid, Knight, Square, Topology};
use crate::scene::{Colour, Mark, Outline, Point};
use crate::text::parse::choice;
use crate::text::prose::{capitalised, counted, percent};

/// What a cell of an atlas shows.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Measure {
    /// The share of the board that is reached.
    Share,
    /// The number of communicating classes.
    Classes,
    /// The moves to the farthest square reached.
    Depth,
    /// The first obstacle in the way.
    Obstacles,
    /// The best tour that exists: closed, open or none.
    Tours,
}

choice!(Measure, "measure": Share = "share", Classes = "classes", Depth = "depth", Obstacles = "obstacles", Tours = "tours");

/// Where an atlas's cases stand.
#[derive(Debug, Clone)]
pub(crate) struct Chart {
    /// The axes are a board's width and height if this is true, and otherwise a leap's a and b.
    pub over_boards: bool,
    pub axes: Axes,
    /// This board has a square for each pair of values on the axes.
    pub shape: Board,
    /// Each topology and start has a panel, with a caption and the indices of its cases.
    pub panels: Vec<(String, Vec<usize>)>,
    /// What all the cases share, in words.
    pub shared: String,
}

impl Chart {
    /// Returns the noun for a cell's case.
    pub(super) fn noun(&self) -> &'static str {
        if self.over_boards { "board" } else { "knight" }
    }

    /// Returns the index of the case in each cell. A knight stands on both sides of the diagonal.
    pub(super) fn cells(&self, cases: &[Case], members: &[usize]) -> Grid<Option<usize>> {
        let axis_values = |case: &Case| match self.over_boards {
            true => Some((case.board().width(), case.board().height())),
            false => case.knight().plain(),
        };
        let case_at: HashMap<_, _> = members.iter().map(|&number| (axis_values(&cases[number]), number)).collect();
        Grid::on(self.shape, |cell| {
            let (x, y) = (self.axes.across[cell.x as usize], self.axes.along[cell.y as usize]);
            case_at.get(&Some(if self.over_boards { (x, y) } else { (x.max(y), x.min(y)) })).copied()
        })
    }
}

impl Measure {
    /// Returns a cell's value. Obstacles are numbered from 1, and 0 means none.
    pub(super) fn of(self, summary: &ReachSummary) -> f64 {
        match self {
            Self::Share => 100.0 * summary.reached as f64 / summary.squares as f64,
            Self::Classes => summary.class_count as f64,
            Self::Depth => summary.depth.into(),
            Self::Obstacles => summary.obstacles().next().map_or(0.0, |obstacle| f64::from(obstacle as u8 + 1)),
            // The atlas of tours has a builder of its own, and never comes here.
            Self::Tours => f64::NAN,
        }
    }

    fn label(self, value: f64) -> String {
        if self == Self::Share { percent(value / 100.0) } else { value.to_string() }
    }

    fn scale_and_key(self, look: &ResolvedLook, chart: &Chart, summaries: &[ReachSummary]) -> (Scale, Key) {
        const MAX_LINEAR_RATIO: u64 = 40;
        let theme = &look.theme;
        let mut counts: BTreeMap<u64, u64> = BTreeMap::new();
        for summary in summaries {
            *counts.entry(self.of(summary) as u64).or_default() += 1;
        }
        let (low, high) = (counts.keys().copied().min().unwrap_or(0), counts.keys().copied().max().unwrap_or(0));
        let (noun, heading) = (chart.noun(), if chart.over_boards { "Boards" } else { "Knights" });
        let mut key = Key::default();
        let title = if self == Self::Classes { "Groups" } else { "Moves" };
        let scale = match self {
            Self::Obstacles | Self::Tours => Scale::obstacles(theme),
            Self::Share => Scale::linear(theme, 0.0, 100.0),
            Self::Classes if high > MAX_LINEAR_RATIO * low => Scale::logarithmic(theme, low as f64, high as f64),
            Self::Classes | Self::Depth => Scale::whole(theme, low, high - low + 1),
        };
        match self {
            Self::Obstacles => {
                for (value, count) in counts {
                    let label =
                        if value == 0 { "no obstacle".to_owned() } else { kind_in_words(&[], Field::Obstacles, value) };
                    key.entries.push(
                        Entry::new(Symbol::swatch(scale.colour(value as f64)), label).with_detail(counted(count, noun)),
                    );
                }
            }
            Self::Share => {
                let ticks = scale.ticks(1.0).into_iter().map(|(share, label)| (share, label + "%")).collect();
                let ends = ["0%", "100%"].map(|value| End { value: value.to_owned(), place: None });
                key.scale = Some(ScaleKey::Ramp(Ramp {
                    title: "Squares reached".to_owned(),
                    colours: scale.ramp(),
                    ticks,
                    ends,
                }));
            }
            _ if counts.len() as u64 <= MAX_STEPS => key.scale = Some(keys::steps(&scale, title, heading, counts)),
            _ => key.scale = Some(keys::whole_ramp(&scale, title, low..=high)),
        }
        (scale, key)
    }
}

/// What the cells show.
pub(super) struct Shading {
    pub values: Vec<f64>,
    pub scale: Scale,
    pub key: Key,
    /// The measure whose numbers stand in the cells, if any do.
    pub labelled_as: Option<Measure>,
}

pub(crate) fn spec<'a>(
    look: &'a ResolvedLook,
    chart: &'a Chart,
    cases: &'a [Case],
    summaries: &[ReachSummary],
    measure: Measure,
) -> FigureSpec<'a> {
    let (scale, key) = measure.scale_and_key(look, chart, summaries);
    let values = summaries.iter().map(|summary| measure.of(summary)).collect();
    let labelled_as = (measure != Measure::Obstacles).then_some(measure);
    let uses_start = true;
    let page_words = words::page_words(CaseNames::new(look, cases, uses_start), chart, summaries, measure);
    shaded_spec(look, chart, cases, Shading { values, scale, key, labelled_as }, page_words)
}

pub(super) fn shaded_spec<'a>(
    look: &'a ResolvedLook,
    chart: &'a Chart,
    cases: &'a [Case],
    shading: Shading,
    page_words: PageWords,
) -> FigureSpec<'a> {
    let theme = &look.theme;
    let Shading { values, scale, mut key, labelled_as } = shading;
    let boundary_of = |members: &[usize]| {
        let case = &cases[members[0]];
        let is_plain_board = case.surface().whole().is_some_and(|board| board.topology() == Topology::Bounded);
        let applies = chart.over_boards && is_plain_board && !look.bare;
        if applies { knuth_boundary(chart, case.knight()) } else { Vec::new() }
    };
    let boundaries: Vec<_> = chart.panels.iter().map(|(_, members)| boundary_of(members)).collect();
    if boundaries.iter().any(|boundary| !boundary.is_empty()) {
        key.add(Symbol::line(theme.ink, None), "Knuth’s boundary of the connected boards");
    }
    let PageWords { headings, remarks, pointers } = page_words;
    // Many labels of 100% would bury the few shares that fall short.
    let omits_whole_shares =
        labelled_as == Some(Measure::Share) && look.labels == Labels::Auto && values.iter().any(|&share| share < 100.0);
    let label = move |value: f64| match labelled_as {
        Some(measure) if !(omits_whole_shares && value == 100.0) => measure.label(value),
        _ => String::new(),
    };
    let widest = values.iter().map(|&value| label(value)).max_by_key(String::len).unwrap_or_default();
    let cell = if labelled_as.is_none() { CellNeeds::PLAIN } else { CellNeeds::holding(look, &widest) };
    let body = BoardBody {
        surface: chart.shape.into(),
        axes: Some((if chart.over_boards { ["width", "height"] } else { ["a", "b"] }, chart.axes.clone())),
        ..BoardBody::of(look, &cases[0], cell)
    };
    let mut panels = Vec::new();
    for ((caption, _), (remark, tone)) in chart.panels.iter().zip(remarks) {
        panels.push(Panel { caption: capitalised(caption), remark, tone, ..Panel::new(Body::Board(body.clone())) });
    }
    FigureSpec::with_fixed_words(look, panels, (headings, key), move |placement| {
        // Cells without a case have the page's colour.
        let colours: Arc<[Colour]> = std::iter::once(theme.page_colour()).chain(scale.ramp()).collect();
        let mut marks = Vec::new();
        for view in &placement.views {
            let (_, members) = &chart.panels[view.panel];
            let values = chart.cells(cases, members).map(|_, case| case.map_or(f64::NAN, |case| values[case]));
            let indices = values.map(|_, &value| scale.index(value));
            marks.push(view.cells(&colours, move |y, row| row.copy_from_slice(indices.row(y))));
            marks.extend(boundary_marks(view, &boundaries[view.panel]));
            if let Some(font) = view.label_font(&widest) {
                for (cell, &value) in values.iter().filter(|(_, value)| !value.is_nan()) {
                    let label = label(value);
                    if !label.is_empty() {
                        marks.push(view.label(cell, &label, font, scale.colour(value)));
                    }
                }
            }
            marks.extend(pointers.marks(view));
        }
        Drawing::Still(marks)
    })
}

/// Returns the pairs of neighbouring cells of which Knuth's theorem says that just one board is connected. The theorem
/// only draws this line: every cell's colour is computed.
fn knuth_boundary(chart: &Chart, knight: &Knight) -> Vec<[Square; 2]> {
    let connects = |cell: Square| {
        knuth_connects(knight, chart.axes.across[cell.x as usize], chart.axes.along[cell.y as usize]) == Some(true)
    };
    let pairs = chart
        .shape
        .squares()
        .flat_map(|cell| [[cell, Square::new(cell.x + 1, cell.y)], [cell, Square::new(cell.x, cell.y + 1)]]);
    pairs.filter(|&[cell, next]| chart.shape.contains(next) && connects(cell) != connects(next)).collect()
}

/// The boundary has the colour of text, since the accent is among the colours of some scales.
fn boundary_marks(view: &View<'_>, boundary: &[[Square; 2]]) -> Vec<Mark<'static>> {
    const WIDTH: Size = Size(3.0);
    const CASING_WIDTH: Size = Size(6.0);
    if boundary.is_empty() {
        return Vec::new();
    }
    let edge = |pair: &[Square; 2]| {
        let [from, to] = pair.map(|cell| view.centre(cell) + Point::new(0.5, 0.5));
        let middle = from.towards(to, 0.5);
        let half = (to - from).turned() * 0.5;
        [middle - half, middle + half]
    };
    let outline = Outline::lines(boundary.iter().map(edge));
    let style = view.style;
    // The line is thinner among small cells, so as not to cover those beside it.
    let thinning = (view.cell / style.length(sizes::MIN_LARGE_CELL)).clamp(0.5, 1.0);
    let line =
        |width: Size, colour| Mark::stroked(outline.clone(), Point::ZERO, style.length(width) * thinning, colour);
    vec![line(CASING_WIDTH, style.theme.background), line(WIDTH, style.theme.ink)]
}
