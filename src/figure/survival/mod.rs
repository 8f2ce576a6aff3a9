//! The survival figure: a curve for each case and, if the curves reach a steady rate, a second plot on a log scale.

mod axes;
mod free_space;
mod labels;
mod plot;
pub(super) mod series;
mod simulated;
mod words;

use std::rc::Rc;

use self::axes::{Axes, Scale};
use self::labels::Label;
use self::plot::{MAX_LABELLED, Pen, Plot};
use self::series::Series;
use self::simulated::{last_step_survived, lowest_logarithm};
use self::words::SurvivalWords;
use super::layout::{Body, Drawing, FigureSpec, Headings, Key, Note, Panel, Place, Placement, Symbol};
use super::style::{Length, PagePart, ResolvedLook, Size, Style, sizes};
use crate::analysis::markov::simulation::Simulation;
use crate::analysis::markov::survival::Survival;
use crate::chess::Case;
use crate::scene::{Mark, Rect};
use crate::text::prose::{Digits, counted};

const LONE_PLOT: Body = Body::Plot { height_per_width: 0.6, min_height: Size(140.0) };
const UPPER_PLOT: Body = Body::Plot { height_per_width: 0.5, min_height: Size(210.0) };
const LOWER_PLOT: Body = Body::Plot { height_per_width: 0.34, min_height: Size(160.0) };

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

/// Returns a width and height in pixels for the estimate of the page, which takes the plots and the key as one panel.
pub(crate) fn min_size(look: &ResolvedLook, curve_count: usize) -> (f64, f64) {
    const KEY_ROW: Size = Size(24.0);
    let style = Style::new(look);
    let plots_height = look.width.map_or(sizes::PAGE_WIDTH, Length::pixels);
    (style.length(sizes::MIN_COLUMN).into(), (plots_height + curve_count as f32 * style.length(KEY_ROW)).into())
}

pub(crate) fn spec<'a>(look: &'a ResolvedLook, curves: Curves<'a>) -> FigureSpec<'a> {
    let series: Rc<[Series<'a>]> = Series::group(curves.curves, curves.digits).into();
    let names = SurvivalWords::new(look, curves.cases, &series).names();
    let plots = Plots { look, curves, series, names, has_second_plot: false };
    if !plots.needs_log_plot() {
        return plots.spec();
    }
    // A page that is too low for two plots has one.
    Plots { has_second_plot: true, ..plots.clone() }.spec().or(plots.spec())
}

#[derive(Clone)]
struct Plots<'a> {
    look: &'a ResolvedLook,
    curves: Curves<'a>,
    series: Rc<[Series<'a>]>,
    /// Each series has a name, which may be empty.
    names: Vec<String>,
    has_second_plot: bool,
}

impl<'a> Plots<'a> {
    fn spec(self) -> FigureSpec<'a> {
        let (plots, headings, warnings) = (self.clone(), self.headings(), self.warnings());
        let headings_and_key =
            move |placement: &Placement<'_>| (headings.clone(), plots.key(plots.is_labelled(placement)));
        let spec = FigureSpec::new(self.look, self.panels(), headings_and_key, move |placement| {
            let is_labelled = self.is_labelled(placement);
            Drawing::Still(
                placement.places.iter().flat_map(|place| self.marks(placement, place, is_labelled)).collect(),
            )
        });
        spec.with_warnings(warnings)
    }

    fn words(&self) -> SurvivalWords<'_> {
        SurvivalWords::new(self.look, self.curves.cases, &self.series)
    }

    fn has_log(&self) -> bool {
        self.curves.log || self.has_second_plot
    }

    fn last_step(&self) -> usize {
        self.series[0].last_step()
    }

    fn needs_log_plot(&self) -> bool {
        let has_steady_tail =
            |series: &Series<'_>| series.steady_loss().is_some() && series.final_log() < MAX_LOG_WORTH_A_PLOT;
        !self.curves.log && self.series.len() <= MAX_LABELLED && self.series.iter().any(has_steady_tail)
    }

    /// Returns a log scale that reaches a little below every curve and every interval.
    fn log_scale(&self) -> Scale {
        const MARGIN: f64 = 1.04;
        let ends = self.series.iter().map(Series::final_log).filter(|final_log| final_log.is_finite());
        let simulated = self.curves.simulated.into_iter();
        let intervals = simulated.flat_map(|(trials, runs)| runs.iter().map(move |run| lowest_logarithm(run, trials)));
        Scale::Log(ends.chain(intervals).fold(-1.0, f64::min) * MARGIN)
    }

    /// Returns the scale of each plot, from the top.
    fn scales(&self) -> Vec<Scale> {
        match (self.has_second_plot, self.curves.log) {
            (true, _) => vec![Scale::Linear, self.log_scale()],
            (false, true) => vec![self.log_scale()],
            (false, false) => vec![Scale::Linear],
        }
    }

    /// Returns the last step that any simulated walk survives, if it comes so early that most of a log plot has no
    /// dots.
    fn early_end(&self) -> Option<usize> {
        let (_, simulations) = self.curves.simulated?;
        let longest = simulations.iter().max_by_key(|simulation| last_step_survived(simulation))?;
        simulated::early_end(longest).filter(|&last| last > 0)
    }

    /// Returns a note that explains why the dots stop, since a log scale cannot show that no walk is left.
    fn missing_dots(&self) -> Option<Note> {
        let (_, simulations) = self.curves.simulated?;
        let ends = simulations.iter().map(last_step_survived);
        let (earliest, latest) = (ends.clone().min()?, ends.max()?);
        (earliest < self.last_step()).then(|| words::missing_dots((latest < self.last_step()).then_some(latest)))
    }

    fn panels(&self) -> Vec<Panel> {
        if !self.has_second_plot {
            return vec![Panel::new(LONE_PLOT)];
        }
        let caption = self.words().long_run_caption().filter(|_| self.look.shows_our_notes()).unwrap_or_default();
        vec![Panel::new(UPPER_PLOT), Panel { caption, ..Panel::new(LOWER_PLOT) }]
    }

    fn headings(&self) -> Headings {
        let mut headings = self.words().headings();
        if !self.has_second_plot {
            headings.notes.extend(self.words().long_run_caption().map(|rate| Note::plain(rate + ".")));
        }
        headings.notes.extend(self.missing_dots().filter(|_| self.has_log()));
        headings
    }

    fn key(&self, is_labelled: bool) -> Key {
        let style = Style::new(self.look);
        let mut key = Key::default();
        let pens = self.pens(is_labelled);
        if !is_labelled {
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
        if self.has_log() && self.series.iter().any(Series::falls_at_once) {
            key.add(Symbol::square(|style, area| plot::cross(style, area.centre())), "falls to 0, below any log scale");
        }
        key
    }

    fn pens(&self, is_labelled: bool) -> Vec<Pen> {
        Pen::all(Style::new(self.look), self.series.len(), is_labelled)
    }

    /// Returns whether the curves are named where they run. If the first plot has no room for that, the key names them.
    fn is_labelled(&self, placement: &Placement<'_>) -> bool {
        self.series.len() <= MAX_LABELLED && self.labels(placement, &placement.places[0]).is_some()
    }

    /// The labels are placed in a plot at the origin, so that whether they fit depends on its size alone.
    fn labels(&self, placement: &Placement<'_>, place: &Place) -> Option<Vec<Label>> {
        let at_origin = Rect::new(0.0, 0.0, place.area.width(), place.area.height());
        let labels = self.plot(placement, place.panel, at_origin, &self.pens(true)).labels(&self.names)?;
        Some(labels.into_iter().map(|label| label.shifted(place.area.corner())).collect())
    }

    fn plot<'p>(&'p self, placement: &Placement<'p>, panel: usize, area: Rect, pens: &'p [Pen]) -> Plot<'p> {
        let scales = self.scales();
        let gutter = scales.iter().map(|scale| scale.gutter(placement.style)).fold(0.0, f32::max);
        let scale = scales[panel];
        let y_title = match scale {
            Scale::Linear => "Still on the board",
            _ if panel > 0 => "The same on a log scale",
            _ => "Still on the board, log scale",
        };
        let titles = ["Steps", y_title].into_iter().filter(|_| self.look.shows(PagePart::Axes));
        let titles: Vec<String> = titles.map(|title| placement.label(title)).collect();
        Plot::new(
            Axes::new(placement.style, area, gutter, scale, self.last_step(), &titles),
            self.curves,
            &self.series,
            pens,
        )
    }

    fn marks(&self, placement: &Placement<'_>, place: &Place, is_labelled: bool) -> Vec<Mark<'static>> {
        let labels = is_labelled.then(|| self.labels(placement, place)).flatten().unwrap_or_default();
        self.plot(placement, place.panel, place.area, &self.pens(is_labelled)).marks(labels)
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
