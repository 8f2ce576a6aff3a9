//! `clock`: dials stepped round by a stride.

use crate::analysis::clock::Dial;
use crate::error::Result;
use crate::figure::{self, PageKind, ResolvedLook};
use crate::limits::cost::Cost;
use crate::options::{Binding, Flag, Form};
use crate::request::{CaseOptions, Cases, Command, DataSize, Presenter, ResolvedCommand, Worker};
use crate::results::{self, AnyResults};
use crate::scene::{Outputs, PictureSize};
use crate::{limits, report};

/// Dials whose hands step round by a stride: modular boards in one dimension.
#[derive(Debug, Clone)]
pub struct Clock {
    moduli: Vec<u64>,
    stride: u64,
    start: u64,
}

static MODULI: Flag = Flag::new("moduli", Form::Count("MODULUS", 1, limits::HOURS.max), "How many hours each dial has")
    .common()
    .positional();
static STRIDE: Flag =
    Flag::new("stride", Form::Count("N", 0, u64::MAX), "How many hours the hand moves in a step").common();
static START: Flag = Flag::new("start", Form::Count("HOUR", 0, u64::MAX), "The first hour").common();

impl Clock {
    /// Makes a dial for each number of hours.
    pub fn new(moduli: impl IntoIterator<Item = u64>) -> Self {
        Self { moduli: limits::CASES.take_enough_to_refuse(moduli).collect(), ..Self::with_defaults() }
    }

    /// Sets the hours that the hand moves in a step. The default is 1.
    pub fn stride(self, stride: u64) -> Self {
        Self { stride, ..self }
    }

    /// Sets the first hour. The default is 0.
    pub fn start(self, start: u64) -> Self {
        Self { start, ..self }
    }
}

impl Command for Clock {
    const NAME: &str = "clock";
    const ABOUT: &str = "Animate clock hands that step round by a fixed stride";
    const EXAMPLES: &[&str] = &["clock 12 11 --stride 3 --start 1 -o clocks.gif"];
    const PAGE: PageKind = PageKind::Panels;

    type Resolved = ResolvedClock;

    fn with_defaults() -> Self {
        Self { moduli: vec![12], stride: 1, start: 0 }
    }

    fn case_options(&self) -> Option<&CaseOptions> {
        None
    }

    fn options(&mut self) -> Vec<Binding<'_>> {
        let Self { moduli, stride, start } = self;
        vec![MODULI.bind(moduli), STRIDE.value(stride), START.value(start)]
    }

    fn resolve(&self, _: Cases, _: &ResolvedLook) -> Result<ResolvedClock> {
        if self.moduli.is_empty() {
            return Err(MODULI.refusal("`clock` was given no dial", "give it at least one modulus"));
        }
        limits::CASES.check(self.moduli.len() as f64, || "the list".to_owned())?;
        let dial = |&modulus: &u64| Dial { modulus, stride: self.stride, start: self.start };
        Ok(ResolvedClock { dials: self.moduli.iter().map(dial).collect() })
    }
}

pub(crate) struct ResolvedClock {
    dials: Vec<Dial>,
}

impl ResolvedCommand for ResolvedClock {
    type Results = Vec<Dial>;

    const PRESENTERS: &[Presenter<Self>] = &[
        Presenter::Animation(|_, dials, look| Ok(figure::clock::animation_spec(look, dials)), Self::animation_size),
        Presenter::Still(|_, dials, look| Ok(figure::clock::still_spec(look, dials)), Self::still_size),
        Presenter::Json(|_, dials| Box::new(report::clock::json(dials)), Self::data_size),
    ];

    fn ways_to_ask_less(&self) -> Vec<&'static str> {
        vec!["smaller dials", "fewer dials"]
    }

    fn cost(&self, _: Outputs) -> Cost {
        Cost::default()
    }

    fn analyse(&self, _: Outputs, _: Worker<'_>) -> Result<Vec<Dial>> {
        Ok(self.dials.clone())
    }

    fn typed(&self, dials: Vec<Dial>) -> AnyResults {
        AnyResults::Clock(dials.into_iter().map(results::Dial).collect())
    }
}

impl ResolvedClock {
    fn total_hours(&self) -> f64 {
        self.dials.iter().map(|dial| dial.modulus).sum::<u64>() as f64
    }

    /// Each hour has a disc, a number and an arrow.
    fn still_size(&self, look: &ResolvedLook) -> Result<PictureSize> {
        let min_sizes: Vec<_> = self.dials.iter().map(|&dial| figure::clock::min_size(look, dial)).collect();
        let page = PictureSize::new(figure::estimated_size(look, &min_sizes), self.dials.len());
        Ok(PictureSize { marks: 3.0 * self.total_hours(), ..page })
    }

    fn animation_size(&self, look: &ResolvedLook) -> Result<PictureSize> {
        let steps = self.dials.iter().map(|dial| dial.reached()).max().unwrap_or(0);
        Ok(self.still_size(look)?.with_frames(steps as f64 + 1.0))
    }

    fn data_size(&self) -> DataSize {
        DataSize { values: self.total_hours(), bytes_each: DataSize::WHOLE_NUMBER }
    }
}
