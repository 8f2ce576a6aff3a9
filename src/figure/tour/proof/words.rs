//! A proof in a reader's words: a few for the title, a sentence for each step, and a label for each kind of square.

use super::{ProofPanel, Role};
use crate::analysis::tours::{Fault, Forced, Proof, Reason, Turn, Use};
use crate::chess::Square;
use crate::figure::phrases::counted_in_words;
use crate::figure::tour::inks;
use crate::text::prose::{capitalised, counted, grouped};

/// A step of a proof. Its sentence is a note, unless an inset shows it under the heading.
pub(super) struct Step {
    pub heading: String,
    pub text: String,
}

fn step(heading: impl Into<String>, text: impl Into<String>) -> Step {
    Step { heading: heading.into(), text: text.into() }
}

/// Returns `one` or `many`, whichever agrees with `count`.
fn agreeing(count: u64, one: &'static str, many: &'static str) -> &'static str {
    if count == 1 { one } else { many }
}

impl ProofPanel<'_> {
    /// Returns adjectives for the marked squares and for those that stand against them.
    pub(super) fn names(&self) -> [&'static str; 2] {
        match self.marks_dark {
            Some(true) => ["dark", "light"],
            Some(false) => ["light", "dark"],
            None => inks::names(self.theme, self.look.bare),
        }
    }

    /// Returns the clause that ends the title.
    pub fn cause(&self) -> Option<String> {
        let reason = self.reason?;
        let count = reason.squares.count() as u64;
        let squares = counted_in_words(count, "square");
        let [ours, _] = self.names();
        let is_stuck = || self.case.board().fitting(&self.case.knight().move_list()).is_empty();
        Some(match &reason.proof {
            Proof::Disconnected { .. } if is_stuck() => "none of its leaps fits".to_owned(),
            Proof::Disconnected { .. } if self.marks_dark.is_some() => "its leaps never change colour".to_owned(),
            Proof::Disconnected { .. } => format!("{squares} {} cut off from the rest", agreeing(count, "is", "are")),
            Proof::Colours { .. } if reason.start.is_some() => format!("it would have to start on a {ours} square"),
            Proof::Colours { others } => {
                // An open tour can use one extra square of a colour, and a closed one none.
                let surplus = count - others - u64::from(reason.rules_out_open);
                let squares = counted_in_words(surplus, &format!("{ours} square"));
                format!("there {} {squares} too many", agreeing(surplus, "is", "are"))
            }
            Proof::TooFewSquares => "a loop needs three squares".to_owned(),
            Proof::DeadEnds => format!("{squares} {}", agreeing(count, "is a dead end", "are dead ends")),
            Proof::Bottleneck { .. } => format!("{squares} {} too few neighbours", agreeing(count, "has", "share")),
            Proof::Captors(captors) => {
                let captives = counted_in_words(count - captors.len() as u64, "other");
                format!("{} lead only to {captives}", counted_in_words(captors.len() as u64, "square"))
            }
            Proof::Forced(Forced { fault, .. }) => match fault {
                Fault::Apart => format!("the leaps that it must make cut off {squares}"),
                Fault::Gate(_) => "it would have to pass one square twice".to_owned(),
                Fault::Starved => format!("{squares} {} out of leaps", agreeing(count, "runs", "run")),
            },
            Proof::Search => "every attempt fails".to_owned(),
            Proof::Asymmetric => "the turned board does not match".to_owned(),
            Proof::Middle => "the middle square stays in place".to_owned(),
            Proof::TurnedColours { .. } => "the turn swaps dark and light".to_owned(),
        })
    }

    pub fn notes(&self) -> Vec<String> {
        let Some(reason) = self.reason else { return Vec::new() };
        // The board of an open tour has no coloured squares for the steps to speak of.
        if self.tours.route.is_some() && self.marks_dark.is_none() {
            return Vec::from_iter(self.cause().map(|cause| format!("No tour can close: {cause}.")));
        }
        let (rule, count) = self.steps(reason);
        [Some(rule.text), count.map(|count| count.text), reason.wider_conclusion()].into_iter().flatten().collect()
    }

    /// Returns what holds of single squares, and then what follows by counting, if the proof counts.
    pub(super) fn steps(&self, reason: &Reason) -> (Step, Option<Step>) {
        match &reason.proof {
            Proof::Disconnected { others } => (self.no_way_across(reason, *others), None),
            Proof::Colours { others } => (self.alternation(), Some(self.surplus_colour(reason, *others))),
            Proof::TooFewSquares => (step("Too small", "A closed tour needs three squares or more."), None),
            Proof::DeadEnds => self.dead_ends(reason),
            Proof::Bottleneck { needed, takers } => self.bottleneck(reason, *needed, takers),
            Proof::Captors(captors) => self.captives(reason, captors.len() as u64),
            Proof::Forced(forced) => (self.leaps_left(reason, forced), None),
            Proof::Search => (exhausted_search(reason), None),
            Proof::Asymmetric => (self.asymmetry(reason), None),
            Proof::Middle => fixed_middle(reason),
            Proof::TurnedColours { shift, has_crossing } => {
                (self.alternation(), Some(even_shift(reason, *shift, *has_crossing)))
            }
        }
    }

    /// Returns `the orange square` or `the 3 orange squares`.
    fn marked(&self, reason: &Reason) -> String {
        let [ours, _] = self.names();
        match reason.squares.count() {
            1 => format!("the {ours} square"),
            count => format!("the {} {ours} squares", grouped(count as u64)),
        }
    }

    fn no_way_across(&self, reason: &Reason, others: u64) -> Step {
        let (marked, [_, theirs]) = (self.marked(reason), self.names());
        if self.marks_dark.is_none() {
            let others = if others == 1 { "one".to_owned() } else { grouped(others) };
            return step("No way across", format!("No leap joins {marked} to the other {others}."));
        }
        let others = match others {
            1 => format!("the {theirs} one"),
            _ => format!("any of the {} {theirs} ones", grouped(others)),
        };
        step("Every leap keeps its colour", format!("From {marked}, no leap lands on {others}."))
    }

    fn alternation(&self) -> Step {
        let each = if self.is_chequer { "Each" } else { "With this shading, each" };
        step("Every leap changes colour", format!("{each} leap goes from dark to light, or from light to dark."))
    }

    fn surplus_colour(&self, reason: &Reason, others: u64) -> Step {
        let [ours, theirs] = self.names();
        let (heading, rule) = match (reason.rules_out_open, reason.start) {
            (false, _) => (format!("So two {ours}s must meet"), "A loop needs as many of each"),
            (true, None) => (format!("Too many {ours} squares"), "A tour can use just one extra"),
            (true, Some(_)) => (format!("It must start on {ours}"), "A tour starts and ends on the commoner colour"),
        };
        let count = grouped(reason.squares.count() as u64);
        step(heading, format!("{rule}: here {count} are {ours} and {} {theirs}.", grouped(others)))
    }

    fn dead_ends(&self, reason: &Reason) -> (Step, Option<Step>) {
        let have = agreeing(reason.squares.count() as u64, "has only one leap", "have only one leap each");
        let rule = step("One way in, no way on", format!("{} {have}.", capitalised(&self.marked(reason))));
        let text = match (reason.rules_out_open, reason.start) {
            (false, _) => "A loop must enter every square by one leap and leave it by another.",
            (true, None) => "A tour can only start or end on such a square, and it has just two ends.",
            (true, Some(_)) => "A tour that starts elsewhere must end on such a square, and it ends just once.",
        };
        (rule, Some(step("Too many dead ends", text)))
    }

    fn bottleneck(&self, reason: &Reason, needed: u64, takers: &[(Square, u8)]) -> (Step, Option<Step>) {
        let count = reason.squares.count() as u64;
        let (marked, [ours, theirs]) = (self.marked(reason), self.names());
        let taken_by = |is_marked: bool| -> u64 {
            let takers = takers.iter().filter(|&&(square, _)| (*self.roles.at(square) == Role::Marked) == is_marked);
            takers.map(|&(_, leaps)| u64::from(leaps)).sum()
        };
        // Unless every leap changes colour, a marked square may be a neighbour of another.
        let [by_ours, by_theirs] = [true, false].map(taken_by);
        let (heading, landing, offer) = if by_ours == 0 {
            let article = if theirs == "orange" { "an" } else { "a" };
            let heading = format!("{} leads only to {theirs}", capitalised(ours));
            (heading, format!("{article} {theirs} one"), grouped(by_theirs))
        } else {
            let offer = format!("{}, and {ours} {}", grouped(by_theirs), grouped(by_ours));
            ("Few places to land".to_owned(), format!("{theirs} or {ours}"), offer)
        };
        let rule = step(heading, format!("Every leap from {marked} lands on {landing}, which can take two at most."));

        // Each marked square needs two leaps, less one for each end of the tour that may lie there.
        let ends = match 2 * count - needed {
            0 if reason.rules_out_open => ", as no tour can end there",
            0 => "",
            1 => ", less one if a tour ends there",
            _ => ", less two for a tour’s ends",
        };
        let need = match count {
            1 => format!("{marked} needs {needed} leaps"),
            _ => format!("{ours} squares need {} leaps: two each", grouped(needed)),
        };
        let text = format!("{}{ends}. {} can take only {offer}.", capitalised(&need), capitalised(theirs));
        let shortfall = counted_in_words(needed - by_ours - by_theirs, "leap");
        (rule, Some(step(format!("{} short", capitalised(&shortfall)), text)))
    }

    fn captives(&self, reason: &Reason, captors: u64) -> (Step, Option<Step>) {
        let count = reason.squares.count() as u64;
        let [ours, theirs] = self.names();
        let landing = match count - captors {
            1 => format!("the {theirs} one"),
            captives => format!("one of the {} {theirs}", grouped(captives)),
        };
        let rule = step(
            format!("{} leads only to {theirs}", capitalised(ours)),
            format!("Every leap from the {} {ours} squares lands on {landing}.", grouped(captors)),
        );
        let (heading, tour) = if reason.rules_out_open {
            ("The tour ends too soon", "tour")
        } else {
            ("The loop closes too soon", "loop")
        };
        let rest = match self.tours.square_count - count {
            1 => "square".to_owned(),
            rest => counted(rest, "square"),
        };
        let text = format!(
            "{} uses up every leap of {theirs}, so a {tour} never gets to the other {rest}.",
            capitalised(ours)
        );
        (rule, Some(step(heading, text)))
    }

    fn leaps_left(&self, reason: &Reason, Forced { fault, moves }: &Forced) -> Step {
        let (marked, [_, theirs]) = (self.marked(reason), self.names());
        let outcome = match fault {
            Fault::Apart => format!("no leap joins {marked} to the rest"),
            Fault::Gate(_) => format!("the only way to {marked} and back is through the {theirs} one"),
            Fault::Starved => format!("too few leaps are left for {marked}"),
        };
        // A large board lists no moves, though some may be ruled out.
        let rules_some_out =
            moves.is_empty() || moves.iter().any(|&(ends, used)| used == Use::Never && self.bears_on_proof(ends));
        let text = if rules_some_out {
            format!("Some leaps would strand a square or close a loop too soon. Without them, {outcome}.")
        } else {
            format!("{}.", capitalised(&outcome))
        };
        step("The leaps that are left", text)
    }

    fn asymmetry(&self, reason: &Reason) -> Step {
        let (marked, turn) = (self.marked(reason), reason.turn.map_or("turn", Turn::noun));
        let text = format!("A {turn} takes {marked} to where there is no square to visit, so it changes every tour.");
        step(format!("After a {turn}"), text)
    }

    /// Several panels share one key, so their words for the marked squares must suit every proof.
    pub(super) fn label(&self, role: Role, is_lone: bool) -> Option<&'static str> {
        let proof = &self.reason?.proof;
        let [ours, theirs] = self.names();
        Some(match role {
            Role::Marked if self.marks_dark.is_some() => ours,
            Role::Other if self.marks_dark.is_some() => theirs,
            Role::Marked | Role::Captor if !is_lone => "where a tour fails",
            Role::Marked => match proof {
                Proof::Disconnected { .. } | Proof::Forced(Forced { fault: Fault::Apart, .. }) => "cut off",
                Proof::DeadEnds => "dead end",
                Proof::Bottleneck { .. } => "needs a way in and out",
                Proof::Forced(Forced { fault: Fault::Gate(_), .. }) => "beyond the gate",
                Proof::Forced(_) => "short of leaps",
                Proof::Asymmetric => "turns onto no square",
                Proof::Middle => "stays in place",
                _ => return None,
            },
            Role::Captor => "no way out",
            Role::Captive => "no leap to spare",
            Role::TakesOne => "can take one leap",
            Role::TakesTwo => "can take two leaps",
            Role::Gate => "the one gate",
            Role::Other | Role::LeftOut => return None,
        })
    }
}

fn exhausted_search(reason: &Reason) -> Step {
    let sought = match reason.turn {
        Some(turn) => format!("loop that a {} leaves unchanged", turn.noun()),
        None => if reason.rules_out_open { "tour" } else { "loop" }.to_owned(),
    };
    step("Every way was tried", format!("A search tried every way to join the leaps into a {sought}. All fail."))
}

fn fixed_middle(reason: &Reason) -> (Step, Option<Step>) {
    if reason.turn == Some(Turn::Half) {
        let rule = "From the middle, the two halves of the tour would stay on opposite squares.";
        let count = "To close the loop, a leap must join two opposite squares. None does.";
        (step("Two copies set out", rule), Some(step("They can never meet", count)))
    } else {
        let rule = "The turn copies any leap from the middle square four times.";
        let count = "A tour makes only two leaps there: one in and one out.";
        (step("One leap becomes four", rule), Some(step("Two leaps too many", count)))
    }
}

fn even_shift(reason: &Reason, shift: u64, has_crossing: bool) -> Step {
    let (turn, leaps) = (reason.turn.map_or("turn", Turn::noun), counted(shift, "leap"));
    let mut text = format!(
        "The {turn} must move each square {leaps} along the tour, to its own colour. But it swaps the colours."
    );
    if reason.turn == Some(Turn::Half) {
        let crossings = if has_crossing { "only one" } else { "none" };
        text += &format!(" To run backwards takes two leaps between opposite squares, and there is {crossings}.");
    }
    step(format!("{} is an even number", grouped(shift)), text)
}
