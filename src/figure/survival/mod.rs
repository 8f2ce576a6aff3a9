//! The survival figure: a curve for each case, with the step that the title quotes, and boards that show the cause.

mod annotations;
mod axes;
mod free_space;
mod insets;
mod labels;
mod pens;
mod plot;
mod ranking;
mod readout;
pub(super) mod series;
mod simulated;
mod words;

use std::rc::Rc;

use self::annotations::{Annotations, Annotator};
use self::axes::{Axes, Scale};
use self::pens::Pen;
use self::plot::Plot;
use self::ranking::Ranking;
use self::series::Series;
use self::simulated::{last_step_survived, lowest_logarithm};
use self::words::SurvivalWords;
use super::layout::{Body, Drawing, FigureSpec, Headings, Key, Note, Panel, Placement, Symbol};
use super::style::{Length, PagePart, ResolvedLook, Size, Style, sizes};
use crate::analysis::markov::simulation::Simulation;
use crate::analysis::markov::survival::Survival;
use crate::chess::Case;
use crate::scene::{Mark, Rect};
use crate::text::prose::{Digits, spare_captions};

/// Among more curves than this, the search for room would be slow, so a key takes the place of the labels.
const MAX_ANNOTATED: usize = 100;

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
    // The plot is wider than it is high, so the page's width is a generous estimate of its height.
    let plots_height = look.width.map_or(sizes::PAGE_WIDTH, Length::pixels);
    (style.length(sizes::MIN_COLUMN).into(), (plots_height + curve_count as f32 * style.length(KEY_ROW)).into())
}

pub(crate) fn spec<'a>(look: &'a ResolvedLook, curves: Curves<'a>) -> FigureSpec<'a> {
    /// A lower page has a brief subtitle, which leaves room for the plot.
    const LOW_PAGE: Size = Size(400.0);
    let figure = Rc::new(Figure::new(look, curves));
    let full = || figure_spec(Rc::clone(&figure), false);
    let brief = || figure_spec(Rc::clone(&figure), true);
    match look.height {
        None => full(),
        Some(height) if height.pixels() < Style::new(look).length(LOW_PAGE) => brief(),
        // Without the fallback, a page could be refused although a lower one fits.
        Some(_) => full().or(brief()),
    }
}

fn figure_spec(figure: Rc<Figure<'_>>, is_brief: bool) -> FigureSpec<'_> {
    let (headings, warnings) = (figure.headings(is_brief), figure.warnings());
    let panel = figure.panel();
    let (for_key, for_insets) = (Rc::clone(&figure), Rc::clone(&figure));
    FigureSpec::new(
        figure.look,
        vec![panel],
        move |placement| (headings.clone(), for_key.key(placement)),
        move |placement| Drawing::Still(figure.marks(placement)),
    )
    .with_insets(move || insets::insets(&for_insets))
    .with_warnings(warnings)
}

struct Figure<'a> {
    look: &'a ResolvedLook,
    curves: Curves<'a>,
    series: Vec<Series<'a>>,
    ranking: Ranking,
    /// Each series has a pen, and a name that may be empty.
    pens: Vec<Pen>,
    names: Vec<String>,
}

impl<'a> Figure<'a> {
    fn new(look: &'a ResolvedLook, curves: Curves<'a>) -> Self {
        let series = Series::group(curves.curves, curves.digits);
        let ranking = Ranking::new(&series, curves.log);
        let names = SurvivalWords::new(look, curves.cases, &series).names();
        Self { look, curves, pens: pens::pens(&look.theme, &ranking), series, ranking, names }
    }

    fn words(&self) -> SurvivalWords<'_> {
        SurvivalWords::new(self.look, self.curves.cases, &self.series)
    }

    fn is_narrow(&self) -> bool {
        self.look.width.is_some_and(|width| width.pixels() < Style::new(self.look).length(sizes::NARROW_PAGE))
    }

    /// Several curves need height for their names, and most of all on a phone. One that ends at once needs little.
    fn panel(&self) -> Panel {
        let height_per_width = match self.series.len() {
            1 if self.series[0].falls_at_once() => 0.3,
            _ if self.is_narrow() => 0.85,
            1 => 0.5,
            _ => 0.6,
        };
        Panel::new(Body::Plot { height_per_width, min_height: Size(96.0) })
    }

    fn last_step(&self) -> usize {
        self.series[0].last_step()
    }

    /// Returns a log scale that reaches a little below every curve and every interval.
    fn log_scale(&self) -> Scale {
        const MARGIN: f64 = 1.04;
        let ends = self.series.iter().map(Series::final_log).filter(|final_log| final_log.is_finite());
        let simulated = self.curves.simulated.into_iter();
        let intervals = simulated.flat_map(|(trials, runs)| runs.iter().map(move |run| lowest_logarithm(run, trials)));
        Scale::Log(ends.chain(intervals).fold(-1.0, f64::min) * MARGIN)
    }

    /// Returns the last step that any simulated walk survives, if it comes so early that most of a log plot has no
    /// dots.
    fn early_end(&self) -> Option<usize> {
        let (_, simulations) = self.curves.simulated?;
        let longest = simulations.iter().max_by_key(|simulation| last_step_survived(simulation))?;
        simulated::early_end(longest)
    }

    /// Returns a note that explains why the dots stop, since a log scale cannot show that no walk is left.
    fn missing_dots(&self) -> Option<Note> {
        let (_, simulations) = self.curves.simulated?;
        let ends = simulations.iter().map(last_step_survived);
        let (earliest, latest) = (ends.clone().min()?, ends.max()?);
        (earliest < self.last_step()).then(|| words::missing_dots((latest < self.last_step()).then_some(latest)))
    }

    fn headings(&self, is_brief: bool) -> Headings {
        let mut headings = self.words().headings(&self.ranking, is_brief);
        if let Some(rate) = self.words().long_run_caption() {
            // Several curves get their rates as a note if a log scale shows them as slopes, or if there are no insets to
            // explain the curves better. Otherwise the rates go in the alt text, since a lone curve has its own label.
            if self.series.len() > 1 && (self.curves.log || !self.look.shows_insets()) {
                headings.notes.push(Note::plain(rate + "."));
            } else {
                headings.details += &format!(". {rate}");
            }
        }
        headings.notes.extend(self.missing_dots().filter(|_| self.curves.log));
        headings
    }

    fn key(&self, placement: &Placement<'_>) -> Key {
        let theme = &self.look.theme;
        let mut key = Key::default();
        let featured = self.ranking.featured();
        if self.series.len() > MAX_ANNOTATED || Annotator::new(&self.plot(placement)).needs_key() {
            for &index in featured.iter().filter(|&&index| !self.names[index].is_empty()) {
                key.add(Symbol::line(self.pens[index].colour, None), &self.names[index]);
            }
        }
        if featured.len() < self.series.len() {
            let crowd =
                words::crowd_entry(Symbol::line(pens::crowd_colour(theme), None), self.series.len() - featured.len());
            key.entries.push(crowd);
        }
        if let Some((trials, _)) = self.curves.simulated {
            let colour = if self.series.len() == 1 { self.pens[0].colour } else { theme.muted };
            if key.entries.is_empty() {
                key.add(Symbol::line(colour, None), "exact chance");
            }
            key.entries.push(words::simulation_entry(simulated::symbol(colour), trials));
        }
        if self.curves.log && self.series.iter().any(Series::falls_at_once) {
            key.add(Symbol::square(|style, area| plot::cross(style, area.centre())), "falls to 0, below any log scale");
        }
        key
    }

    /// The plot lies at the origin, so that whether its labels fit depends on its size alone.
    fn plot<'p>(&'p self, placement: &Placement<'p>) -> Plot<'p> {
        let area = placement.places[0].area;
        let (scale, y_title) = match self.curves.log {
            true => (self.log_scale(), "Still on the board, log scale"),
            false => (Scale::Linear, "Still on the board"),
        };
        let titles = ["Steps", y_title].into_iter().filter(|_| self.look.shows(PagePart::Axes));
        let titles: Vec<String> = titles.map(|title| placement.label(title)).collect();
        let at_origin = Rect::new(0.0, 0.0, area.width(), area.height());
        Plot::new(Axes::new(placement.style, at_origin, scale, self.last_step(), &titles), self)
    }

    fn marks(&self, placement: &Placement<'_>) -> Vec<Mark<'static>> {
        let plot = self.plot(placement);
        let annotations =
            if self.series.len() > MAX_ANNOTATED { Annotations::default() } else { Annotator::new(&plot).annotate() };
        plot.marks(annotations).into_iter().map(|mark| mark.placed(placement.places[0].area.corner(), 1.0)).collect()
    }

    fn warnings(&self) -> Vec<String> {
        let mut warnings = Vec::new();
        // If no walk survives even one step, then lowering `--steps` would not help.
        if let Some(last) = self.early_end().filter(|&last| self.curves.log && last > 0) {
            warnings.push(format!(
                "no simulated walk lasts past step {last}, so the points crowd at the left; lower `--steps`"
            ));
        }
        warnings.extend(spare_captions(self.look.captions.len(), self.curves.cases.len(), "curve"));
        warnings
    }
}
