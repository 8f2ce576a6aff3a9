//! Why squares are missed, in a paragraph that an author could quote, and as JSON and CSV.

use std::collections::BTreeMap;

use num_integer::gcd;
use serde::{Deserialize, Serialize};

use super::csv::case_sheet;
use super::json::document;
use super::wording::Wording;
use crate::analysis::diagnosis::Diagnosis;
use crate::analysis::facts::reach::Delays;
use crate::analysis::obstacles::cures::{Cure, Cures, MAX_SEARCHED_SIDE, knuth_connects};
use crate::analysis::obstacles::{Obstacle, ReachSummary};
use crate::analysis::tours::Verdicts;
use crate::chess::{Case, Topology};
use crate::figure::ResolvedLook;
use crate::scene::{Section, Sheet};
use crate::text::parse::Choice;
use crate::text::prose::{counted, grouped, listed};

pub(super) const COLUMNS: [&str; 5] = ["class_count", "connected", "reached", "depth", "obstacles"];

/// These columns end each row, so that a table can be pivoted on the knight's two numbers.
pub(super) const LEAP_COLUMNS: [&str; 2] = ["a", "b"];

/// A compound has no one leap, so its fields are empty.
pub(super) fn leap_fields(case: &Case) -> [String; 2] {
    case.knight().plain().map(|(a, b)| [a.to_string(), b.to_string()]).unwrap_or_default()
}

/// `explain`, `atlas` and a gallery's index share these keys.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub(crate) struct ConnectivityKeys {
    pub(super) class_count: u64,
    pub(super) connected: bool,
    pub(super) reached: u64,
    pub(super) depth: u32,
    pub(super) obstacles: Vec<String>,
    /// This maps each obstacle to the number of squares that it costs.
    pub(super) missed: BTreeMap<String, u64>,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub(crate) struct Explanation {
    #[serde(flatten)]
    pub(super) facts: ConnectivityKeys,
    cures: BTreeMap<String, CureKeys>,
    pub explanation: String,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
struct CureKeys {
    side: Option<u64>,
    basis: String,
}

impl ConnectivityKeys {
    fn new(summary: &ReachSummary) -> Self {
        Self {
            class_count: summary.class_count,
            connected: summary.is_connected(),
            reached: summary.reached,
            depth: summary.depth,
            obstacles: summary.obstacles().map(|obstacle| obstacle.to_string()).collect(),
            missed: summary.losses.iter().map(|(obstacle, lost)| (obstacle.to_string(), *lost)).collect(),
        }
    }

    pub(super) fn columns(&self) -> Vec<String> {
        vec![
            self.class_count.to_string(),
            self.connected.to_string(),
            self.reached.to_string(),
            self.depth.to_string(),
            self.obstacles.join(" "),
        ]
    }
}

impl Explanation {
    pub fn new(case: &Case, &Diagnosis { ref summary, cures, ref delays }: &Diagnosis) -> Self {
        let keys = |cure: Cure| match cure {
            Cure::Searched(side) => CureKeys { side: Some(side), basis: "search".to_owned() },
            Cure::Proved(side) => CureKeys { side: Some(side), basis: "theorem".to_owned() },
            Cure::Impossible => CureKeys { side: None, basis: "impossible".to_owned() },
            Cure::Unknown => CureKeys { side: None, basis: "unknown".to_owned() },
        };
        let mut sentences = vec![reach_sentence(case, summary)];
        sentences.extend(summary.losses.iter().map(|&(obstacle, lost)| obstacle_sentence(case, obstacle, lost)));
        sentences.extend(knuth_sentence(case));
        sentences.extend(delays.as_ref().map(|delays| delays_sentence(summary, delays)));
        if !summary.is_connected() && case.surface().whole().is_some() {
            sentences.push(cures_sentence(case, cures));
        }
        let cures =
            [("bounded", cures.bounded), ("modular", cures.modular)].map(|(name, cure)| (name.to_owned(), keys(cure)));
        Self { facts: ConnectivityKeys::new(summary), cures: cures.into(), explanation: sentences.join(" ") }
    }
}

fn reach_sentence(case: &Case, summary: &ReachSummary) -> String {
    let farthest = counted(summary.depth.into(), "move");
    let squares = grouped(summary.squares);
    let classes = format!(
        "The board falls into {}, and no move leads from one to another.",
        counted(summary.class_count, "class")
    );
    if case.board().is_window() {
        let reached = grouped(summary.reached);
        return format!("The {case} reaches {reached} of the {squares} squares shown, the farthest in {farthest}.");
    }
    let moves = case.knight().move_list();
    let moves_back_to_start =
        moves.iter().filter(|&&step| case.board().step(case.start(), step) == case.start()).count();
    let why = match moves_back_to_start {
        0 if case.has_blocks() => "leaves the board or lands on a blocked square",
        0 => "leaves the board",
        _ if moves_back_to_start == moves.len() => "wraps round to where it began",
        _ if case.has_blocks() => "leaves the board, lands on a blocked square or wraps round to where it began",
        _ => "leaves the board or wraps round to where it began",
    };
    match summary.reached {
        1 if summary.squares == 1 => format!("The {case} stands on the only square, so the board is connected."),
        1 => format!("The {case} is stuck: every move {why}, so it reaches 1 of the {squares} squares. {classes}"),
        _ if summary.is_connected() => {
            format!("The {case} reaches all {squares} squares, the farthest in {farthest}, so the board is connected.")
        }
        reached => format!(
            "The {case} reaches {} of the {squares} squares, the farthest in {farthest}. {classes}",
            grouped(reached)
        ),
    }
}

fn obstacle_sentence(case: &Case, obstacle: Obstacle, lost: u64) -> String {
    let board = case.board();
    let factor = case.knight().common_factor();
    let cost = counted(lost, "square");
    match obstacle {
        Obstacle::CommonFactor => {
            let modulus = |side: u32, wraps: bool| if wraps { gcd(factor, side) } else { factor };
            let keeps = match (modulus(board.width(), board.wraps_x()), modulus(board.height(), board.wraps_y())) {
                (x, y) if x == y => format!("x and y keep their remainders modulo {x}"),
                (1, y) => format!("y keeps its remainder modulo {y}"),
                (x, 1) => format!("x keeps its remainder modulo {x}"),
                (x, y) => format!("x keeps its remainder modulo {x} and y modulo {y}"),
            };
            let wrapping = if board.wraps_x() { ", even after wrapping" } else { "" };
            format!(
                "A common factor costs {cost}: every leap is a multiple of {factor} along both axes, so {keeps}{wrapping}."
            )
        }
        Obstacle::Parity => {
            let sums: Vec<String> =
                case.knight().parts().iter().map(|(a, b)| format!("{} + {}", a / factor, b / factor)).collect();
            let even = format!("{} {} even", listed(&sums, "and"), if sums.len() == 1 { "is" } else { "are" });
            let wrapping = if board.wraps_x() { ", and so does wrapping round this board" } else { "" };
            match factor {
                1 => format!("Parity costs {cost}: {even}, so every move keeps to squares of one colour{wrapping}."),
                _ => format!(
                    "Parity costs {cost}: counted in strides of {factor}, {even}, so every move keeps to one colour of that coarser chessboard{wrapping}."
                ),
            }
        }
        Obstacle::Cramped => {
            let them = if lost == 1 { "it" } else { "them" };
            format!(
                "The board is cramped, which costs {cost}: a sum of moves leads to {them}, but every route goes over an edge."
            )
        }
        Obstacle::Blocked => {
            format!("The blocks cost {cost}, which the knight would reach with nothing blocked.")
        }
    }
}

fn delays_sentence(summary: &ReachSummary, delays: &Delays) -> String {
    let cuts_off = summary.obstacles().any(|obstacle| obstacle == Obstacle::Blocked);
    let (squares, longest) = (counted(delays.squares, "square"), counted(delays.longest.into(), "move"));
    match (cuts_off, delays.squares) {
        (true, 0) => "They lengthen the way to no other.".to_owned(),
        (true, _) => format!("They lengthen the way to {squares} that it does reach, by at most {longest}."),
        (false, 0) => "The blocks cost it no other square, and no move.".to_owned(),
        (false, _) => {
            format!("The blocks cost it no other square, but lengthen the way to {squares}, by at most {longest}.")
        }
    }
}

fn knuth_sentence(case: &Case) -> Option<String> {
    let board = case.surface().whole().filter(|board| board.topology() == Topology::Bounded)?;
    // Only whether the theorem applies matters here, and not its verdict.
    knuth_connects(case.knight(), board.width(), board.height())?;
    let (a, b) = case.knight().plain()?;
    let theorem = "By Knuth's theorem (\"Leaper Graphs\", 1994)";
    Some(match gcd(a + b, a - b) {
        1 => format!(
            "{theorem}, a bounded board is connected exactly when its shorter side is at least a + b = {} and its longer at least 2a = {}.",
            a + b,
            2 * a
        ),
        shared => format!(
            "{theorem}, a bounded board can be connected only if a + b and a − b are coprime, and here gcd({}, {}) = {shared}.",
            a + b,
            a - b
        ),
    })
}

fn cures_sentence(case: &Case, cures: Cures) -> String {
    let clause = |kind: &str, cure: Cure| match cure {
        Cure::Searched(side) => format!("the least connected {kind} one is {side}×{side} (checked by search)"),
        Cure::Proved(side) => format!("the least connected {kind} one is {side}×{side} (by theorem)"),
        Cure::Impossible => format!("no {kind} one is connected"),
        Cure::Unknown => {
            format!(
                "the least connected {kind} one is unknown (the search stops at {MAX_SEARCHED_SIDE}×{MAX_SEARCHED_SIDE})"
            )
        }
    };
    let side = case.board().longer_side();
    format!(
        "Among square boards of side {side} or more, {}, and {}.",
        clause("bounded", cures.bounded),
        clause("modular", cures.modular)
    )
}

pub(crate) fn json(cases: &[Case], explanations: &[Explanation]) -> impl Serialize {
    document(cases, move |index| &explanations[index])
}

/// The stored paragraph is also data, so it counts squares from 0. Its only square is the start, in the case's name,
/// which is rewritten here in the author's coordinates.
pub(crate) fn text(cases: &[Case], explanations: &[Explanation], look: &ResolvedLook) -> Vec<Section<'static>> {
    let wording = Wording::new(look, cases);
    let renamed =
        |(case, found): (&Case, &Explanation)| found.explanation.replacen(&case.to_string(), &wording.case(case), 1);
    cases.iter().zip(explanations).map(renamed).map(Section::Paragraph).collect()
}

#[derive(Serialize)]
struct AtlasKeys {
    #[serde(flatten)]
    facts: ConnectivityKeys,
    #[serde(skip_serializing_if = "Option::is_none")]
    closed: Option<&'static str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    open: Option<&'static str>,
}

/// `verdicts` is empty unless the atlas shows tours.
pub(crate) fn atlas_json(cases: &[Case], summaries: &[ReachSummary], verdicts: &[Verdicts]) -> impl Serialize {
    document(cases, move |index| AtlasKeys {
        facts: ConnectivityKeys::new(&summaries[index]),
        closed: verdicts.get(index).map(|verdicts| verdicts.closed.word()),
        open: verdicts.get(index).map(|verdicts| verdicts.open.word()),
    })
}

pub(crate) fn atlas_csv<'a>(cases: &'a [Case], summaries: &'a [ReachSummary], verdicts: &'a [Verdicts]) -> Sheet<'a> {
    let tour_columns: &[&str] = if verdicts.is_empty() { &[] } else { &["closed", "open"] };
    case_sheet(cases, &[&COLUMNS[..], tour_columns, &LEAP_COLUMNS].concat(), |index| {
        let mut columns = ConnectivityKeys::new(&summaries[index]).columns();
        columns.extend(
            verdicts.get(index).iter().flat_map(|verdicts| [verdicts.closed.to_string(), verdicts.open.to_string()]),
        );
        columns.extend(leap_fields(&cases[index]));
        std::iter::once(columns)
    })
}
