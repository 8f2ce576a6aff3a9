//! A proof in a reader's words: a few for the title, a sentence for each step, and a label for each kind of square.

use super::{ProofPanel, Role};
use crate::analysis::tours::{Fault, Forced, Proof, Reason, Turn, Use};
use crate::figure::phrases::{counted_in_words, number};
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

/// Returns whether the reason leaves room for closed tours without the symmetry.
pub(super) fn is_about_turn(reason: &Reason) -> bool {
    reason.turn.is_some()
        && matches!(reason.proof, Proof::Search | Proof::Asymmetric | Proof::Middle | Proof::TurnedColours { .. })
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
            None => inks::names(self.theme),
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
            Proof::Forced(Forced { fault, .. }) => match fault {
                Fault::Apart { captors } if !captors.is_empty() => {
                    let captors = captors.len() as u64;
                    format!("{} lead only to {} others", counted_in_words(captors, "square"), number(count - captors))
                }
                Fault::Apart { .. } => format!("the leaps that it must make cut off {squares}"),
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
        let (rule, count) = self.steps(reason);
        let mut notes: Vec<String> = [Some(rule), count].into_iter().flatten().map(|step| step.text).collect();
        // The board of an open tour has no coloured squares for the steps to speak of.
        if self.tours.route.is_some() && self.marks_dark.is_none() {
            notes = vec![self.why_open(reason)];
        }
        if let Some(turn) = reason.turn.filter(|_| !is_about_turn(reason)) {
            notes.push(format!("That rules out every closed tour, with {} symmetry or without.", turn.adjective()));
        }
        notes
    }

    fn why_open(&self, reason: &Reason) -> String {
        format!("No tour can close: {}.", self.cause().unwrap_or_else(|| reason.gist().to_owned()))
    }

    /// Returns what holds of single squares, and then what follows by counting, if the proof counts.
    pub(super) fn steps(&self, reason: &Reason) -> (Step, Option<Step>) {
        let count = reason.squares.count() as u64;
        let [ours, theirs] = self.names();
        let marked = match count {
            1 => format!("the {ours} square"),
            _ => format!("the {} {ours} squares", grouped(count)),
        };
        let tour = if reason.rules_out_open { "tour" } else { "loop" };
        let turn = reason.turn.map_or("turn", Turn::noun);
        let alternation = || {
            let shading = if self.is_chequer { "Each" } else { "With this shading, each" };
            step("Every leap changes colour", format!("{shading} leap goes from dark to light, or from light to dark."))
        };
        match &reason.proof {
            Proof::Disconnected { others } if self.marks_dark.is_some() => {
                let text = format!("From {marked}, no leap lands on any of the {} {theirs} ones.", grouped(*others));
                (step("Every leap keeps its colour", text), None)
            }
            Proof::Disconnected { others } => {
                let others = if *others == 1 { "one".to_owned() } else { grouped(*others) };
                (step("No way across", format!("No leap joins {marked} to the other {others}.")), None)
            }
            Proof::Colours { others } => {
                let (heading, text) = match (reason.rules_out_open, reason.start) {
                    (false, _) => (format!("So two {ours}s must meet"), "A loop needs as many of each"),
                    (true, None) => (format!("Too many {ours} squares"), "A tour can use just one extra"),
                    (true, Some(_)) => {
                        (format!("It must start on {ours}"), "A tour starts and ends on the commoner colour")
                    }
                };
                let text = format!("{text}: here {} are {ours} and {} {theirs}.", grouped(count), grouped(*others));
                (alternation(), Some(step(heading, text)))
            }
            Proof::TooFewSquares => (step("Too small", "A closed tour needs three squares or more."), None),
            Proof::DeadEnds => {
                let each = agreeing(count, "has only one leap", "have only one leap each");
                let rule = step("One way in, no way on", format!("{} {each}.", capitalised(&marked)));
                let text = match (reason.rules_out_open, reason.start) {
                    (false, _) => "A loop must enter every square by one leap and leave it by another.",
                    (true, None) => "A tour can only start or end on such a square, and it has just two ends.",
                    (true, Some(_)) => "A tour that starts elsewhere must end on such a square, and it ends just once.",
                };
                (rule, Some(step("Too many dead ends", text)))
            }
            Proof::Bottleneck { needed, takers } => {
                let taken: u64 = takers.iter().map(|&(_, moves)| u64::from(moves)).sum();
                // Each marked square needs two leaps, less one for each end of the tour that may lie there.
                let ends = match 2 * count - needed {
                    0 if reason.rules_out_open => ", as no tour can end there",
                    0 => "",
                    1 => ", less one if a tour ends there",
                    _ => ", less two for a tour's ends",
                };
                let rule = format!("Every leap from {marked} lands on a {theirs} one, which can take two at most.");
                let text = format!(
                    "{} squares need {} leaps: two each{ends}. {} can take only {}.",
                    capitalised(ours),
                    grouped(*needed),
                    capitalised(theirs),
                    grouped(taken)
                );
                let heading = format!("{} short", capitalised(&counted_in_words(needed - taken, "leap")));
                (step(format!("{} leads only to {theirs}", capitalised(ours)), rule), Some(step(heading, text)))
            }
            Proof::Forced(Forced { fault: Fault::Apart { captors }, .. }) if !captors.is_empty() => {
                let captives = count - captors.len() as u64;
                let rule = format!(
                    "Every leap from the {} lands on one of the {} {theirs}.",
                    counted(captors.len() as u64, &format!("{ours} square")),
                    grouped(captives)
                );
                let text = format!(
                    "{} uses up every leap of {theirs}, so a {tour} never gets to the other {}.",
                    capitalised(ours),
                    counted(self.tours.square_count - count, "square")
                );
                let heading = if reason.rules_out_open { "The tour ends too soon" } else { "The loop closes too soon" };
                (step(format!("{} leads only to {theirs}", capitalised(ours)), rule), Some(step(heading, text)))
            }
            Proof::Forced(Forced { fault, moves }) => {
                let outcome = match fault {
                    Fault::Apart { .. } => format!("no leap joins {marked} to the rest"),
                    Fault::Gate(_) => format!("the only way to {marked} and back is through the {theirs} one"),
                    Fault::Starved => format!("too few leaps are left for {marked}"),
                };
                // A large board lists no moves, though some may be ruled out.
                let rules_some_out = moves.is_empty()
                    || moves.iter().any(|&(ends, used)| used == Use::Never && self.bears_on_proof(ends));
                let text = if rules_some_out {
                    format!("Some leaps would strand a square or close a loop too soon. Without them, {outcome}.")
                } else {
                    format!("{}.", capitalised(&outcome))
                };
                (step("The leaps that are left", text), None)
            }
            Proof::Search => {
                let sought = match reason.turn {
                    Some(_) => format!("a loop that a {turn} leaves unchanged"),
                    None => format!("a {tour}"),
                };
                (
                    step(
                        "Every way was tried",
                        format!("A search tried every way to join the leaps into {sought}. All fail."),
                    ),
                    None,
                )
            }
            Proof::Asymmetric => {
                let text =
                    format!("A {turn} takes {marked} to where there is no square to visit, so it changes every tour.");
                (step(format!("After a {turn}"), text), None)
            }
            Proof::Middle if reason.turn == Some(Turn::Half) => (
                step(
                    "Two copies set out",
                    "From the middle, the two halves of the tour would stay on opposite squares.",
                ),
                Some(step(
                    "They can never meet",
                    "To close the loop, a leap must join two opposite squares. None does.",
                )),
            ),
            Proof::Middle => (
                step("One leap becomes four", "The turn copies any leap from the middle square four times."),
                Some(step("Two leaps too many", "A tour makes only two leaps there: one in and one out.")),
            ),
            Proof::TurnedColours { shift, has_crossing } => {
                let mut text = format!(
                    "The {turn} must move each square {} along the tour, to its own colour. But it swaps the colours.",
                    counted(*shift, "leap")
                );
                if reason.turn == Some(Turn::Half) {
                    let crossings = if *has_crossing { "only one" } else { "none" };
                    text += &format!(
                        " To run backwards takes two leaps between opposite squares, and there is {crossings}."
                    );
                }
                (alternation(), Some(step(format!("{} is an even number", grouped(*shift)), text)))
            }
        }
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
                Proof::Disconnected { .. } | Proof::Forced(Forced { fault: Fault::Apart { .. }, .. }) => "cut off",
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
