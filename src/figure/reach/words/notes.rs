//! The notes of a reachability grid: why squares are missed, and which take longest.

use itertools::Itertools;

use super::ReachWords;
use super::titles::Headline;
use crate::analysis::facts::reach::{Coverage, SlowSquares, Target};
use crate::analysis::facts::squares::{Landmark, Squares};
use crate::analysis::obstacles::Obstacle;
use crate::chess::Square;
use crate::figure::layout::{Note, Symbol};
use crate::figure::phrases::{Whereabouts, counted_in_words, number, number_doing};
use crate::figure::pointers::{Marker, Pointers};
use crate::figure::reach::detour::DASHES;
use crate::text::prose::{capitalised, counted, grouped, listed};

/// If more panels than this miss squares, their reasons are counted and not given one by one.
const MAX_EXPLAINED: usize = 2;
/// On a larger board the knight hides the squares near the start, and no close-up has room.
const MAX_RINGED_SIDE: u32 = 200;

impl ReachWords<'_> {
    pub(super) fn lone_notes(&self, pointers: &mut Pointers) -> Vec<Note> {
        let coverage = &self.coverages[0];
        if self.is_stuck(0) {
            return Vec::from_iter((coverage.squares > 1).then(|| Note::plain(self.why_stuck(0, "it"))));
        }
        // A marked square would compete with the path, which is in the same colour.
        if !self.targets.is_empty() {
            return self.route_notes();
        }
        let mut notes = Vec::new();
        if coverage.missed() > 0 {
            notes.push(self.missed_note(pointers, 0, "it"));
        }
        let (ring, ringed) = self.rings();
        notes.extend(self.farthest_note(pointers, ring, &ringed));
        let delay = self.delay_sentence().map(|text| pointers.note(0, ring, &ringed, text));
        notes.extend(delay.or_else(|| self.wrapping_note()));
        notes.extend(
            coverage.telling_slow_squares().map(|slow| pointers.note(0, ring, &ringed, self.slow_sentence(slow))),
        );
        notes
    }

    pub(super) fn joint_notes(&self, pointers: &mut Pointers) -> Vec<Note> {
        if !self.targets.is_empty() {
            return Vec::new();
        }
        let failing: Vec<usize> =
            (0..self.coverages.len()).filter(|&panel| self.coverages[panel].missed() > 0).collect();
        let mut notes = Vec::new();
        if failing.len() > MAX_EXPLAINED {
            notes.push(Note::plain(self.tally_of_reasons(&failing)));
        } else {
            for &panel in &failing {
                let mention = self.mention(panel);
                notes.push(self.missed_note(pointers, panel, &mention));
            }
        }
        if failing.is_empty() {
            notes.extend(self.wrapping_note().or_else(|| self.slowest_note()));
        }
        notes
    }

    fn route_notes(&self) -> Vec<Note> {
        let Target { moves: Some(moves), moves_without_blocks, leaves_window, ref detour, .. } = self.targets[0] else {
            return vec![Note::plain(self.reasons(0, "it"))];
        };
        if leaves_window {
            return vec![Note::plain("Every shortest path leaves the window on its way.")];
        }
        let Some(detour) = detour else {
            let is_compared = moves_without_blocks.is_some() && moves > 0;
            return Vec::from_iter(is_compared.then(|| Note::plain("It would be no quicker on the whole board.")));
        };
        let text = format!("On the whole board it would need only {}.", number(detour.shortcut.leaps() as u64));
        let mut notes = vec![Note { symbol: Some(Symbol::line(self.case_names.look.theme.muted, Some(DASHES))), text }];
        let case = &self.case_names.cases[0];
        let open = detour.gaps.iter().flat_map(|gap| gap.squares()).filter(|&square| case.contains(square));
        let place = match open.count() as u64 {
            0 => return notes,
            1 => "this one square".to_owned(),
            count => format!("one of these {} squares", number(count)),
        };
        notes.push(Note { symbol: Some(Symbol::outline()), text: format!("Every path must land on {place}.") });
        notes
    }

    /// Says what blocks add on the way to the square that they delay most.
    pub(super) fn delay_sentence(&self) -> Option<String> {
        let delays = self.coverages[0].delays.as_ref()?;
        let square = self.case_names.square(0, delays.most_delayed?);
        let added = counted_in_words(delays.longest.into(), "more move");
        Some(match delays.squares {
            1 => format!("Only {square} takes longer than on the whole board: {added}."),
            count => {
                let squares = capitalised(&counted_in_words(count, "square"));
                format!("{squares} take longer than on the whole board, and {square} takes {added}.")
            }
        })
    }

    /// On the plane a knight always has moves, even if it comes back to no square of the window.
    pub fn is_stuck(&self, panel: usize) -> bool {
        self.coverages[panel].reached == 1 && !self.case_names.cases[panel].board().is_window()
    }

    pub(super) fn why_stuck(&self, panel: usize, who: &str) -> String {
        let case = &self.case_names.cases[panel];
        let (board, start) = (case.board(), case.start());
        let landings: Vec<Square> = case.knight().move_list().into_iter().map(|step| board.step(start, step)).collect();
        let fates = [
            landings.iter().any(|&landing| !board.contains(landing)).then_some("leaves the board"),
            landings.iter().any(|&landing| case.surface().is_blocked(landing)).then_some("lands on a missing square"),
            landings.contains(&start).then_some("wraps round to where it began"),
        ];
        let fates: Vec<&str> = fates.into_iter().flatten().collect();
        format!("Every leap that {who} makes{} {}.", self.case_names.at_start(), listed(&fates, "or"))
    }

    fn missed_note(&self, pointers: &mut Pointers, panel: usize, who: &str) -> Note {
        let coverage = &self.coverages[panel];
        if self.is_stuck(panel) {
            return Note::plain(self.why_stuck(panel, who));
        }
        // Among several panels, the note of a confined knight marks how far it gets.
        if let [farthest] = coverage.farthest[..]
            && coverage.is_only_cramped()
            && self.coverages.len() > 1
            && !self.case_names.cases[panel].has_blocks()
            && !coverage.are_cramped_moveless
        {
            let squares = counted_in_words(coverage.reached, "square");
            let moves = counted_in_words(coverage.depth.into(), "move");
            let text = format!("The edges confine {who} to {squares}. The farthest takes {moves}.");
            return pointers.note(panel, Marker::Outline, &[farthest], text);
        }
        let text = self.reasons(panel, who);
        // Only one kind of square is crossed, because one marker cannot show two reasons.
        let marked = if coverage.cramped.is_empty() { &coverage.cut_off } else { &coverage.cramped };
        pointers.note(panel, Marker::Cross, marked, text)
    }

    /// Returns a sentence for each obstacle. `who` names the piece in the first.
    pub(super) fn reasons(&self, panel: usize, who: &str) -> String {
        let case = &self.case_names.cases[panel];
        let coverage = &self.coverages[panel];
        let factor = case.knight().common_factor();
        let mut sentences = Vec::new();
        for &(obstacle, lost) in &coverage.losses {
            let is_first = sentences.is_empty();
            let who = if is_first { who } else { "it" };
            let lost = if is_first { counted_in_words(lost, "square") } else { format!("{} more", number(lost)) };
            sentences.push(match obstacle {
                Obstacle::CommonFactor => format!("{who} leaps in multiples of {factor}, which rules out {lost}."),
                Obstacle::Parity if factor == 1 => {
                    format!("{who} keeps to one colour of the chessboard, which rules out {lost}.")
                }
                Obstacle::Parity => format!("{who} keeps to a diagonal pattern, which rules out {lost}."),
                Obstacle::Cramped if coverage.are_cramped_moveless => {
                    let squares = self.name_squares(panel, &coverage.cramped);
                    // A piece that is named by its start cannot be "from" another square too.
                    if self.case_names.starts_vary {
                        format!("{who} misses {squares}, where no leap stays on the board.")
                    } else {
                        format!("from {squares}, {who} has no leap that stays on the board, so none leads there.")
                    }
                }
                Obstacle::Cramped if is_first && !case.has_blocks() => {
                    format!(
                        "the edges confine {who} to {}.{}",
                        counted_in_words(coverage.reached, "square"),
                        smallest_board(coverage)
                    )
                }
                Obstacle::Cramped => format!("the edges cut {who} off from {lost}."),
                Obstacle::Blocked => format!("the missing squares cut {who} off from {lost}."),
            });
        }
        sentences.iter().map(|sentence| capitalised(sentence)).collect::<Vec<_>>().join(" ")
    }

    /// Counts, for each obstacle, the cases that it is the first to stop.
    fn tally_of_reasons(&self, failing: &[usize]) -> String {
        let mut parts = Vec::new();
        for obstacle in Obstacle::ALL {
            let count = failing.iter().filter(|&&panel| self.coverages[panel].losses[0].0 == obstacle).count() as u64;
            let (verb, rest) = match obstacle {
                Obstacle::CommonFactor => ("leap", "in multiples of a common factor"),
                Obstacle::Parity => ("keep", "to squares of one colour"),
                Obstacle::Cramped => ("run", "out of room"),
                Obstacle::Blocked => ("get", "cut off by missing squares"),
            };
            if count > 0 {
                parts.push(format!("{} {rest}", number_doing(count, verb)));
            }
        }
        let opening = if failing.len() == self.coverages.len() { "Of these" } else { "Of the others" };
        format!("{opening}, {}.", listed(&parts, "and"))
    }

    /// A square has only one marker, so those that are `ringed` get no box.
    fn farthest_note(&self, pointers: &mut Pointers, ring: Marker, ringed: &[Square]) -> Option<Note> {
        let case = &self.case_names.cases[0];
        let coverage = &self.coverages[0];
        let squares = &coverage.farthest;
        let moves = counted_in_words(coverage.depth.into(), "move");
        if squares.is_empty() || coverage.depth < 2 {
            return None;
        }
        let place = self.place(0, squares);
        let named = self.name_squares(0, squares);
        let is_corner = |square: Square| Landmark::at(case.board(), square) == Some(Landmark::Corner);
        let is_opposite =
            |square: Square| is_corner(case.start()) && square.x != case.start().x && square.y != case.start().y;
        let shown = if case.board().is_window() { " in this window" } else { "" };
        let text = match squares[..] {
            [square] if is_corner(square) && is_opposite(square) => {
                format!("The opposite corner, {named}, is the one square that needs {moves}.")
            }
            [_] => format!("The hardest square to reach{shown} is {named}, at {moves}."),
            _ if !matches!(place, Whereabouts::Names(_)) => {
                format!("{} are the hardest to reach{shown}, at {moves}.", capitalised(&named))
            }
            _ => format!("The hardest squares to reach{shown} are {named}, at {moves}."),
        };
        if squares.len() == ringed.len() && squares.iter().all(|square| ringed.contains(square)) {
            // The other note draws the rings, and this one shares their symbol.
            return Some(Pointers::default().note(0, ring, ringed, text));
        }
        let boxed: Vec<Square> = squares.iter().copied().filter(|square| !ringed.contains(square)).collect();
        let outline = if self.headline() == Headline::Hardest { Marker::Outline } else { Marker::QuietOutline };
        let inclusion = match squares.len() - boxed.len() {
            0 => "",
            1 => " That includes the ringed one.",
            _ => " That includes the ringed ones.",
        };
        Some(pointers.note(0, outline, &boxed, text + inclusion))
    }

    /// Returns the ring and its squares: the one that blocks delay most, or else the slow ones near the start.
    fn rings(&self) -> (Marker, Vec<Square>) {
        let coverage = &self.coverages[0];
        let is_small = self.case_names.cases[0].board().longer_side() <= MAX_RINGED_SIDE;
        let slow = coverage
            .telling_slow_squares()
            .filter(|_| is_small)
            .into_iter()
            .flat_map(|slow| slow.squares.iter().copied());
        // A note's ring could not be told from the rings of `--mark`.
        let squares = coverage.most_delayed().into_iter().chain(slow).filter(|_| self.case_names.look.marks.is_empty());
        let is_headline = matches!(self.headline(), Headline::Delayed | Headline::Slow);
        (if is_headline { Marker::Ring } else { Marker::QuietRing }, squares.collect())
    }

    pub(super) fn slow_sentence(&self, slow: &SlowSquares) -> String {
        let named = self.name_squares(0, &slow.squares);
        let moves = counted_in_words(slow.moves.into(), "move");
        let each = if slow.squares.len() > 1 { "each of " } else { "" };
        let nearness = if slow.is_next_door() { "right next to" } else { "close to" };
        let comma = if self.place(0, &slow.squares).is_exact() { "," } else { "" };
        format!("It takes {moves} to get to {each}{named}{comma} {nearness} the start.")
    }

    /// Names the case that takes the most moves, unless there is a tie. All the cases must reach every square.
    fn slowest_note(&self) -> Option<Note> {
        let depth = self.coverages.iter().map(|coverage| coverage.depth).max()?;
        let panel =
            (0..self.coverages.len()).filter(|&panel| self.coverages[panel].depth == depth).exactly_one().ok()?;
        let moves = counted_in_words(depth.into(), "move");
        Some(Note::plain(capitalised(&format!("{} is the slowest, and needs up to {moves}.", self.mention(panel)))))
    }

    fn wrapping_note(&self) -> Option<Note> {
        let squares = match *self.reached_without_wrapping? {
            [count] => counted(count, "square"),
            ref counts => {
                format!("{} squares", listed(&counts.iter().copied().map(grouped).collect::<Vec<_>>(), "and"))
            }
        };
        let who = if self.case_names.knights_vary { "they" } else { "it" };
        Some(Note::plain(format!("If the edges did not wrap, {who} would reach only {squares}.")))
    }

    /// Describes squares by name, unless they are the several squares at the board's centre.
    fn place(&self, panel: usize, squares: &[Square]) -> Whereabouts {
        let squares: Squares = squares.iter().copied().collect();
        match squares.landmark(self.case_names.cases[panel].board()) {
            Some(Landmark::Centre) if squares.count > 1 => Whereabouts::Landmark(Landmark::Centre),
            _ => Whereabouts::named(&squares, &self.case_names.naming(panel)),
        }
    }

    /// Returns `a8 and h1`, `the four central squares` or `12 squares`.
    fn name_squares(&self, panel: usize, squares: &[Square]) -> String {
        match self.place(panel, squares) {
            Whereabouts::Landmark(_) => format!("the {} central squares", number(squares.len() as u64)),
            place => place.noun(),
        }
    }
}

/// Returns a sentence on the smallest board that would do, with a space before it, or nothing.
fn smallest_board(coverage: &Coverage) -> String {
    let in_words = |(width, height)| format!(" On a board of {width}×{height} it would go everywhere.");
    coverage.smallest_connected_board.map(in_words).unwrap_or_default()
}
