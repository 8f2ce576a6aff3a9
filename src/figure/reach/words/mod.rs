//! The words of a reachability grid: who gets everywhere, how fast, and what is in the way.

mod insets;
pub(super) mod layers;
mod notes;
pub(super) mod race;
mod titles;

use self::titles::Headline;
use crate::analysis::facts::reach::{Coverage, ReachFacts, Target};
use crate::analysis::graph::paths::{Bundle, RoughCount};
use crate::chess::{Move, Topology};
use crate::figure::layout::{Headings, Tone};
use crate::figure::page_words::PageWords;
use crate::figure::phrases::{CaseNames, counted_in_words, sentence};
use crate::figure::pointers::Pointers;
use crate::figure::reach::labels::SingledOut;
use crate::text::prose::{capitalised, counted, grouped, superscript};

/// With more panels than this, each is too narrow for a long remark.
const MAX_WIDE_PANELS: usize = 6;

pub(super) struct ReachWords<'a> {
    case_names: CaseNames<'a>,
    coverages: &'a [Coverage],
    targets: &'a [Target],
    bundles: &'a [Bundle],
    reached_without_wrapping: Option<&'a [u64]>,
    /// The panels in which every square is reached.
    complete_panels: Vec<usize>,
}

impl<'a> ReachWords<'a> {
    pub fn new(case_names: CaseNames<'a>, facts: &'a ReachFacts, bundles: &'a [Bundle]) -> Self {
        Self {
            case_names,
            coverages: &facts.coverages,
            targets: &facts.targets,
            bundles,
            reached_without_wrapping: facts.reached_without_wrapping.as_deref(),
            complete_panels: (0..facts.coverages.len()).filter(|&panel| facts.coverages[panel].missed() == 0).collect(),
        }
    }

    pub fn page_words(&self) -> PageWords {
        let case_names = self.case_names;
        let mut pointers = Pointers::default();
        let is_lone = case_names.cases.len() == 1;
        let (title, key_phrase) = match (is_lone, self.targets.is_empty()) {
            (true, true) => self.lone_title(),
            (true, false) => self.lone_route_title(),
            (false, true) => (self.joint_title(), String::new()),
            (false, false) => (self.joint_route_title(), String::new()),
        };
        let notes = if is_lone { self.lone_notes(&mut pointers) } else { self.joint_notes(&mut pointers) };
        let subtitle = subtitle(case_names);
        let details = if is_lone { self.lone_details() } else { String::new() };
        let remarks = (0..case_names.cases.len()).map(|panel| self.remark(panel)).collect();
        PageWords {
            headings: Headings { title: capitalised(&title), key_phrase, subtitle, notes, details },
            remarks,
            pointers,
        }
    }

    /// Returns the subtitle of a board that shows a route and no distances.
    pub fn route_subtitle(&self) -> String {
        let names = self.case_names;
        format!("A shortest path for {}{}", names.subject_with_leaps(), names.on_board())
    }

    /// Returns the squares that the words of a lone case single out. The first of each kind has a label.
    pub fn singled_out(&self) -> Vec<SingledOut> {
        let ([coverage], []) = (self.coverages, self.targets) else { return Vec::new() };
        let case = &self.case_names.cases[0];
        let moves = |moves: u32| counted(moves.into(), "move");
        let (theme, headline) = (&self.case_names.look.theme, self.headline());
        let colour_of = |subject: Headline| if subject == headline { theme.accent } else { theme.muted };
        let mut labels = Vec::new();
        if let Some(slow) = coverage.telling_slow_squares().filter(|slow| slow.is_striking) {
            let square = case.board().step(case.start(), slow.offset);
            let text = format!("{} to {}", moves(slow.moves), self.case_names.square(0, square));
            let colour = colour_of(Headline::Slow);
            labels.push(SingledOut { square, text, colour, needs_ring: false, is_far: false });
            if let Some((square, count)) = slow.far_corner {
                labels.push(SingledOut {
                    square,
                    text: format!("far corner: {}", moves(count)),
                    colour,
                    needs_ring: true,
                    is_far: true,
                });
            }
        }
        let mut text = format!("hardest: {}", moves(coverage.depth));
        for &square in coverage.farthest.iter().filter(|_| coverage.depth > 1) {
            if labels.iter().all(|other| other.square != square) {
                labels.push(SingledOut {
                    square,
                    text: std::mem::take(&mut text),
                    colour: colour_of(Headline::Hardest),
                    needs_ring: false,
                    is_far: true,
                });
            }
        }
        labels
    }
}

/// Returns `four paths`, or `about 3.2×10⁴⁵ paths`.
fn roughly_counted(count: RoughCount, noun: &str) -> String {
    match count.exact() {
        Some(count) => counted_in_words(count, noun),
        None => format!("about {} {noun}s", scientific(count.log10())),
    }
}

/// Returns `108 ways`, or `about 3.2×10⁴⁵ ways`.
fn ways(count: RoughCount) -> String {
    match count.exact() {
        Some(count) => counted(count, "way"),
        None => format!("about {} ways", scientific(count.log10())),
    }
}

/// Writes a large number to two digits, given its logarithm.
fn scientific(log10: f64) -> String {
    let tenths = (libm::exp10(log10.fract()) * 10.0).round();
    let (mantissa, carry) = if tenths < 100.0 { (tenths / 10.0, 0) } else { (1.0, 1) };
    format!("{mantissa:.1}×10{}", superscript(log10 as i64 + carry))
}

/// Returns what a title adds about the number of shortest paths.
fn choice_of_paths(count: Option<RoughCount>) -> String {
    match count {
        None => String::new(),
        Some(count) if count.exact() == Some(1) => ", and has just one way to do it".to_owned(),
        Some(count) => format!(", and has {} to do it", roughly_counted(count, "way")),
    }
}

fn subtitle(case_names: CaseNames<'_>) -> String {
    let mut words = format!("Fewest moves{} to each square", case_names.at_start());
    if !case_names.knights_vary {
        words += &format!(", for {}{}", case_names.subject_with_leaps(), case_names.on_board());
    } else if case_names.cases.iter().all(|case| case.board().topology() == Topology::Modular && !case.has_blocks()) {
        words += ", when a leap over one edge comes back in at the opposite one";
    } else {
        words += &case_names.on_board();
    }
    if case_names.cases.iter().any(|case| case.board().is_window()) {
        words += ". Paths may leave this window.";
    }
    let is_on_axes = |a: u32, b: u32| {
        case_names.look.table_axes.as_ref().is_some_and(|axes| axes.across.contains(&a) && axes.along.contains(&b))
    };
    let mut leaps = case_names.cases.iter().filter_map(|case| case.knight().plain());
    if case_names.look.is_table() && leaps.any(|(a, b)| a != b && is_on_axes(a, b) && is_on_axes(b, a)) {
        words = format!("{} (a,b) and (b,a) are one piece, shown twice.", sentence(&words));
    }
    words
}

impl ReachWords<'_> {
    fn start(&self, panel: usize) -> String {
        self.case_names.square(panel, self.case_names.cases[panel].start())
    }

    /// Returns the way in which `offset` runs as the page shows it.
    fn up_or_down(&self, offset: Move) -> &'static str {
        let runs_up = !self.case_names.look.ranks_run_down();
        if (offset.dy > 0) == runs_up { "up" } else { "down" }
    }

    fn start_colour(&self) -> &'static str {
        if self.case_names.cases[0].start().parity() == 0 { "dark" } else { "light" }
    }

    /// Returns whether the only case's missing squares are a shape's gaps, and not just blocks.
    fn is_shaped(&self) -> bool {
        self.case_names.cases[0].surface().blocks().is_some_and(|blocks| blocks.has_gaps())
    }

    fn lone_details(&self) -> String {
        let Coverage { squares, reached, depth, .. } = self.coverages[0];
        if reached == 1 {
            return String::new();
        }
        format!(
            "It reaches {} of {}, the farthest in {}",
            grouped(reached),
            counted(squares, "square"),
            counted(depth.into(), "move")
        )
    }

    fn mention(&self, panel: usize) -> String {
        self.case_names.mention(&self.case_names.cases[panel])
    }

    fn remark(&self, panel: usize) -> (String, Tone) {
        let panel_count = self.coverages.len();
        if panel_count == 1 {
            return (String::new(), Tone::Plain);
        }
        let is_wide = panel_count <= MAX_WIDE_PANELS && !self.case_names.look.is_table();
        if let Some(&Target { square, moves, .. }) = self.targets.get(panel) {
            let target = self.case_names.square(panel, square);
            return match (moves, self.bundles[panel].count) {
                (Some(moves @ 1..), Some(count)) => {
                    let goal = if is_wide { format!(" to {target}") } else { String::new() };
                    (format!("{}{goal}, {}", counted(moves.into(), "move"), ways(count)), Tone::Plain)
                }
                (Some(moves), _) => (format!("{} to {target}", counted(moves.into(), "move")), Tone::Plain),
                (None, _) => (format!("no way to {target}"), Tone::Accent),
            };
        }
        let coverage = &self.coverages[panel];
        let squares = grouped(coverage.squares);
        let moves = counted(coverage.depth.into(), "move");
        let complete_count = self.complete_panels.len();
        let words = match coverage.missed() {
            0 if coverage.squares == 1 && self.is_stuck(panel) => "nowhere to go".to_owned(),
            0 if self.case_names.look.is_table() => format!("all {squares}"),
            _ if self.case_names.look.is_table() => format!("{} of {squares}", grouped(coverage.reached)),
            0 if complete_count == panel_count => format!("within {moves}"),
            0 if is_wide => format!("all {squares} squares within {moves}"),
            0 => format!("all {squares}, in {moves}"),
            missed if is_wide => format!("misses {} of {squares} squares", grouped(missed)),
            _ => format!("reaches {} of {squares}", grouped(coverage.reached)),
        };
        let tone = match coverage.missed() {
            // A frame would make a window on the plane look like a bounded board.
            0 if complete_count < panel_count && self.case_names.cases[panel].board().is_window() => Tone::Accent,
            0 if complete_count < panel_count => Tone::Framed,
            1.. if complete_count == 0 && is_wide => Tone::Accent,
            _ => Tone::Plain,
        };
        (words, tone)
    }
}
