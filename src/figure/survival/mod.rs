//! The survival figure: a curve for each case and, if the curves reach a steady rate, a second plot on a log scale.

mod axes;
mod free_space;
mod labels;
mod plot;
pub(super) mod series;
mod simulated;
mod words;

use self::axes::{Axes, Scale};
use self::plot::{MAX_LABELLED, Pen, Plot};
use self::series::Series;
use self::simulated::{last_survived, lowest_logarithm};
use self::words::SurvivalWords;
use super::layout::{Body, Content, Key, Note, Page, Panel, Symbol};
use super::style::Style;
use super::style::choices::{Length, PagePart};
use super::style::resolved_look::ResolvedLook;
use super::style::sizes::{self, Size};
use crate::analysis::markov::simulation::Simulation;
use crate::analysis::markov::survival::Survival;
use crate::chess::Case;
use crate::error::Result;
use crate::scene::Scene;
use crate::text::prose::{Digits, counted};

const LONE_PLOT: Body = Body::Plot { height_per_width: 0.6, least_height: Size(140.0) };
const UPPER_PLOT: Body = Body::Plot { height_per_width: 0.5, least_height: Size(210.0) };
const LOWER_PLOT: Body = Body::Plot { height_per_width: 0.34, least_height: Size(160.0) };

/// Until some curve is below this power of ten, a log scale shows nothing new.
const MAX_LOG_WORTH_A_PLOT: f64 = -1.3;

#[derive(Clone, Copy)]
pub(crate) struct Curves<'a> {
    pub cases: &'a [Case],
    pub curves: &'a [Survival],
    /// The number of trials, and each case's simulation.
    pub simulated: Option<(u64, &'a [Simulation])>,
    pub log: bool,
    pub digits: Digits,
}

/// Returns the figure's width and height in pixels, or a little more.
pub(crate) fn estimated_size(look: &ResolvedLook, curves: usize) -> (f64, f64) {
    const TEXT_HEIGHT: Size = Size(300.0);
    const KEY_ROW: Size = Size(24.0);
    let style = Style::new(look);
    let width = look.width.map_or(sizes::PAGE_WIDTH, Length::pixels);
    let height =
        look.height.map_or(width + style.length(TEXT_HEIGHT) + curves as f32 * style.length(KEY_ROW), Length::pixels);
    (f64::from(width) * f64::from(look.scale), f64::from(height) * f64::from(look.scale))
}

pub(crate) fn draw<'a>(look: &'a ResolvedLook, curves: Curves<'_>) -> Result<Scene<'a>> {
    let series = Series::group(curves.curves, curves.digits);
    let words = SurvivalWords::new(look, curves.cases, &series);
    let figure = Figure { look, curves, series: &series, words, names: words.names() };
    // A page that is too low for two plots has one.
    if figure.needs_log_plot()
        && let Ok(scene) = figure.draw_best(true)
    {
        return Ok(scene);
    }
    figure.draw_best(false)
}

#[derive(Clone, Copy)]
struct Arrangement {
    /// The second plot draws the curves again on a log scale.
    has_second_plot: bool,
    /// Labelled curves are named where they run, and the others in the key.
    is_labelled: bool,
}

struct Figure<'a, 'c> {
    look: &'a ResolvedLook,
    curves: Curves<'c>,
    series: &'c [Series<'c>],
    words: SurvivalWords<'c>,
    /// Each series has a name, which may be empty.
    names: Vec<String>,
}

impl<'a> Figure<'a, '_> {
    fn steps(&self) -> usize {
        self.series[0].last_step()
    }

    fn needs_log_plot(&self) -> bool {
        let has_steady_tail =
            |series: &Series<'_>| series.steady_loss().is_some() && series.ending() < MAX_LOG_WORTH_A_PLOT;
        !self.curves.log && self.series.len() <= MAX_LABELLED && self.series.iter().any(has_steady_tail)
    }

    /// Returns a log scale that reaches a little below every curve and every interval.
    fn log_scale(&self) -> Scale {
        const MARGIN: f64 = 1.04;
        let ends = self.series.iter().map(Series::ending).filter(|ending| ending.is_finite());
        let simulated = self.curves.simulated.into_iter();
        let intervals = simulated.flat_map(|(trials, all)| all.iter().map(move |one| lowest_logarithm(one, trials)));
        Scale::Log(ends.chain(intervals).fold(-1.0, f64::min) * MARGIN)
    }

    /// Returns the scale of each plot, from the top.
    fn scales(&self, arrangement: Arrangement) -> Vec<Scale> {
        match (arrangement.has_second_plot, self.curves.log) {
            (true, _) => vec![Scale::Linear, self.log_scale()],
            (false, true) => vec![self.log_scale()],
            (false, false) => vec![Scale::Linear],
        }
    }

    /// Returns the last step that any simulated walk survives, if it comes so early that most of a log plot has no
    /// dots.
    fn early_end(&self) -> Option<usize> {
        let longest = self.curves.simulated?.1.iter().max_by_key(|simulation| last_survived(simulation))?;
        simulated::early_end(longest).filter(|&last| last > 0)
    }

    /// Returns a note that explains why the dots stop, since a log scale cannot show that no walk is left.
    fn missing_dots(&self) -> Option<Note> {
        let ends = self.curves.simulated?.1.iter().map(last_survived);
        let (earliest, latest) = (ends.clone().min()?, ends.max()?);
        (earliest < self.steps()).then(|| words::missing_dots((latest < self.steps()).then_some(latest)))
    }

    fn content(&self, arrangement: Arrangement) -> Content {
        let has_log = self.curves.log || arrangement.has_second_plot;
        let mut finding = self.words.headings();
        let panels = if arrangement.has_second_plot {
            let mut lower = Panel::new(LOWER_PLOT);
            if self.look.shows_our_notes() {
                lower.caption = self.words.rate().unwrap_or_default();
            }
            vec![Panel::new(UPPER_PLOT), lower]
        } else {
            finding.notes.extend(self.words.rate().map(|rate| Note::plain(rate + ".")));
            vec![Panel::new(LONE_PLOT)]
        };
        finding.notes.extend(self.missing_dots().filter(|_| has_log));
        Content { finding, panels, key: self.key(arrangement, has_log) }
    }

    fn key(&self, arrangement: Arrangement, has_log: bool) -> Key {
        let style = Style::new(self.look);
        let mut key = Key::default();
        let pens = self.pens(arrangement);
        if !arrangement.is_labelled {
            for (pen, name) in pens.iter().zip(&self.names).filter(|(_, name)| !name.is_empty()) {
                key.add(Symbol::line(pen.colour, pen.dashes), name);
            }
        }
        if let Some((trials, _)) = self.curves.simulated {
            let colour = if self.series.len() == 1 { pens[0].colour } else { style.theme.muted };
            if key.entries.is_empty() {
                key.add(Symbol::line(colour, None), "exact chance");
            }
            key.entries.push(words::simulation_entry(simulated::symbol(colour), trials));
        }
        if has_log && self.series.iter().any(Series::falls_at_once) {
            key.add(Symbol::square(|style, area| plot::cross(style, area.centre())), "falls to 0, below any log scale");
        }
        key
    }

    fn pens(&self, arrangement: Arrangement) -> Vec<Pen> {
        Pen::all(Style::new(self.look), self.series.len(), arrangement.is_labelled)
    }

    /// Draws the figure with labels if they all fit, and otherwise with a key.
    fn draw_best(&self, has_second_plot: bool) -> Result<Scene<'a>> {
        if self.series.len() <= MAX_LABELLED
            && let (scene, true) = self.draw(Arrangement { has_second_plot, is_labelled: true })?
        {
            return Ok(scene);
        }
        Ok(self.draw(Arrangement { has_second_plot, is_labelled: false })?.0)
    }

    /// Returns the figure, and whether every curve of its first plot has found room for its label.
    fn draw(&self, arrangement: Arrangement) -> Result<(Scene<'a>, bool)> {
        let mut page = Page::new(self.look, self.content(arrangement))?;
        let style = page.style;
        let scales = self.scales(arrangement);
        let pens = self.pens(arrangement);
        let gutter = scales.iter().map(|scale| scale.gutter(style)).fold(0.0, f32::max);
        let mut marks = Vec::new();
        let mut are_all_named = true;
        for (place, &scale) in page.places.iter().zip(&scales) {
            let y_title = match scale {
                Scale::Linear => "Still on the board",
                _ if place.panel > 0 => "The same on a log scale",
                _ => "Still on the board, log scale",
            };
            let axis_titles = ["Steps", y_title].into_iter().filter(|_| self.look.shows(PagePart::Axes));
            let axis_titles: Vec<String> = axis_titles.map(|name| page.label(name)).collect();
            let axes = Axes::new(style, place.area, gutter, scale, self.steps(), &axis_titles);
            let plot = Plot::new(axes, self.curves, self.series, &pens);
            let labels = arrangement.is_labelled.then(|| plot.labels(&self.names)).flatten();
            are_all_named &= labels.is_some() || place.panel > 0;
            marks.extend(plot.marks(labels.unwrap_or_default()));
        }
        for warning in self.warnings() {
            page.warn(warning);
        }
        Ok((page.still(marks), are_all_named))
    }

    fn warnings(&self) -> Vec<String> {
        let mut warnings = Vec::new();
        if let Some(last) = self.early_end().filter(|_| self.curves.log) {
            warnings.push(format!(
                "no simulated walk lasts past step {last}, so the points crowd at the left; lower `--steps`"
            ));
        }
        let captions = self.look.captions.len() as u64;
        let curves = self.curves.cases.len() as u64;
        if captions > curves {
            warnings.push(format!("there are {} for {}", counted(captions, "caption"), counted(curves, "curve")));
        }
        warnings
    }
}
