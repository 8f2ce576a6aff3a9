//! What a job works out, with its options checked against one another and against its cases.

use super::plane;
use crate::analysis::clock::Dial;
use crate::analysis::exact;
use crate::analysis::fields::{Field, Query};
use crate::analysis::graph::chain::Outside;
use crate::analysis::graph::symmetry::orbit_count;
use crate::analysis::markov::matrix::{self, Part};
use crate::chess::Case;
use crate::encode::Format;
use crate::error::{Error, Result};
use crate::figure::atlas::{Measure, Plane};
use crate::figure::chain::network::{GraphOptions, Layout};
use crate::figure::roam::ColourBy;
use crate::limits;
use crate::options::{Count, Kind, Options, Start};
use crate::scene::Timing;

const USUAL_TWEEN: u64 = 4;

#[derive(Debug, Clone)]
pub(crate) enum Task {
    Reach { to: Option<Start>, cycle: Option<u64> },
    Roam { steps: u64, seed: u64, may_fall: bool, colour_by: ColourBy },
    Survival(SurvivalTask),
    Classes { outside: Outside, orbits: bool, graph_options: GraphOptions },
    Map(Query),
    Matrix(matrix::Request),
    Explain,
    Atlas(Measure, Box<Plane>),
    Clock(Vec<Dial>),
}

#[derive(Debug, Clone, Copy)]
pub(crate) struct SurvivalTask {
    pub steps: u64,
    pub log: bool,
    pub exact: bool,
    pub formula: bool,
    /// The number of trials, and their seed.
    pub simulate: Option<(u64, u64)>,
}

/// An option that its command gives a default.
fn settled<T>(value: Option<T>) -> Result<T> {
    value.ok_or_else(|| Error::failure("an option lacks its default"))
}

fn refuse(option: &str, message: String, hint: &str) -> Result<()> {
    Err(Error::input(message).with_hint(hint).about(option))
}

impl Task {
    pub(super) fn new(kind: Kind, options: &Options, cases: &[Case], formats: &[Format]) -> Result<Self> {
        let (steps, seed) = (|| Ok::<_, Error>(settled(options.steps)?.0), || Ok::<_, Error>(settled(options.seed)?.0));
        let (exact, orbits) = (options.exact, options.orbits);
        let task = match kind {
            Kind::Reach => Self::Reach { to: options.to, cycle: options.cycle.map(|cycle| cycle.0) },
            Kind::Roam => Self::Roam {
                steps: steps()?,
                seed: seed()?,
                may_fall: options.fall,
                colour_by: settled(options.colour_by)?,
            },
            Kind::Survival => {
                let simulate = options.simulate.map(|trials| seed().map(|seed| (trials.0, seed))).transpose()?;
                Self::Survival(SurvivalTask {
                    steps: steps()?,
                    log: options.log,
                    exact,
                    formula: options.formula,
                    simulate,
                })
            }
            Kind::Classes => {
                let graph_options = GraphOptions {
                    condense: options.condense,
                    probabilities: options.probabilities,
                    layout: settled(options.layout)?,
                };
                Self::Classes { outside: settled(options.outside)?, orbits, graph_options }
            }
            Kind::Map => Self::Map(Query { field: settled(options.field)?, steps: steps()?, exact }),
            Kind::Matrix => {
                let (part, outside) = (settled(options.part)?, settled(options.outside)?);
                if options.power.is_some() && !matches!(part, Part::P | Part::Q) {
                    refuse(
                        "power",
                        format!("`--power` does not apply to {part:?}"),
                        "raise P or Q, or drop `--power`",
                    )?;
                }
                Self::Matrix(matrix::Request {
                    part,
                    power: options.power.map_or(1, |power| power.0),
                    outside,
                    orbits,
                    exact,
                })
            }
            Kind::Explain | Kind::Gallery => Self::Explain,
            Kind::Atlas => Self::Atlas(settled(options.measure)?, Box::new(plane::atlas(options, cases)?)),
            Kind::Clock => {
                let (stride, start) = (settled(options.stride)?.0, settled(options.start)?.0);
                Self::Clock(options.moduli.iter().map(|modulus| Dial { modulus: modulus.0, stride, start }).collect())
            }
        };
        formats.iter().try_for_each(|&format| task.check_format(format))?;
        cases.iter().try_for_each(|case| task.check_case(case))?;
        Ok(task)
    }

    fn check_format(&self, format: Format) -> Result<()> {
        match self {
            Self::Classes { graph_options, .. } if graph_options.layout == Layout::Layered && format.is_picture() => {
                refuse(
                    "layout",
                    format!("`--layout layered` is for DOT, and cannot be drawn as {format}"),
                    "write DOT and run it through Graphviz",
                )
            }
            Self::Map(Query { field, .. }) if format == Format::Gif && !field.runs_over_steps() => refuse(
                "show",
                format!("`{field}` does not change with the steps, so it has no GIF"),
                "write a PNG, or show occupancy or survival",
            ),
            Self::Map(Query { field: Field::Obstacles, exact: true, .. }) => {
                refuse("exact", "`--exact` does not apply to obstacles, which are words".to_owned(), "drop `--exact`")
            }
            _ => Ok(()),
        }
    }

    fn check_case(&self, case: &Case) -> Result<()> {
        let board = case.board();
        let check_exact =
            |option: &str, unknowns: usize| exact::check_solvable(case, unknowns).map_err(|error| error.about(option));
        match *self {
            Self::Reach { to: Some(target), .. } => board.check(target.on(board)).map_err(|error| error.about("to")),
            Self::Survival(SurvivalTask { formula: true, .. }) => check_exact("formula", orbit_count(board)),
            Self::Classes { outside, .. } => outside.check(case).map_err(|error| error.about("outside")),
            Self::Map(Query { field, exact, .. }) => {
                if field == Field::Exits {
                    Outside::Rim.check(case)?;
                }
                if exact && field.is_solved() { check_exact("exact", field.unknowns(case)) } else { Ok(()) }
            }
            Self::Matrix(request @ matrix::Request { part, outside, .. }) => {
                if outside == Outside::None && !matches!(part, Part::P | Part::Q) {
                    refuse(
                        "outside",
                        format!("{part:?} is about the fall, and `--outside none` has none"),
                        "use `--outside sink`, landings or rim",
                    )?;
                }
                if part.is_solved() && !board.has_edge() {
                    refuse(
                        "part",
                        format!("{part:?} does not exist on {board}, where the walk never falls"),
                        "use a bounded board or a cylinder",
                    )?;
                }
                request.needed_outside().check(case)?;
                limits::MATRIX.check(request.most_entries(case), || format!("{part:?} on {board}"))?;
                if request.exact && part.is_solved() {
                    check_exact("exact", request.board_states(case))
                } else {
                    Ok(())
                }
            }
            _ => Ok(()),
        }
    }
}

/// Rounds the times to what a GIF can hold, and fits the tween to the delay.
pub(super) fn timing(kind: Kind, options: &mut Options) -> Result<Timing> {
    let hundredths = |time: &mut Option<Count<20, 655_350>>| {
        time.as_mut().map_or(Timing::SHORTEST, |time| {
            time.0 = (time.0 + 5) / 10 * 10;
            (time.0 / 10) as u16
        })
    };
    let (delay, hold) = (hundredths(&mut options.delay), hundredths(&mut options.hold));
    let most_frames = u64::from(delay / Timing::SHORTEST);
    let tween = if kind == Kind::Roam { options.tween.get_or_insert(Count(USUAL_TWEEN.min(most_frames))).0 } else { 1 };
    if tween > most_frames {
        let message = format!(
            "`--tween {tween}` with a delay of {} ms makes frames shorter than 20 ms, which browsers slow down",
            u32::from(delay) * 10
        );
        refuse("tween", message, &format!("use `--tween {most_frames}` or less, or `--delay {}` or more", tween * 20))?;
    }
    Ok(Timing { delay, tween: tween as u16, hold, repeats: !options.once })
}
