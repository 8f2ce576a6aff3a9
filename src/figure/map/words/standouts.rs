//! The words for the squares that stand out: their names, the reason for their value, and the title that they make.

use super::PanelWords;
use super::labels::{amount_on_map, highest_amount, lowest_amount, lowest_value, value_on_map};
use crate::analysis::facts::field::{Standing, Standout, chance_of_return};
use crate::analysis::facts::squares::Landmark;
use crate::analysis::fields::Field;
use crate::figure::phrases::{Whereabouts, counted_in_words, hedge, number, percentage, significant};
use crate::text::prose::{capitalised, grouped, listed};

/// The leaps that explain a square's value.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Leaps {
    /// These are all the leaps from the square, and some may fall.
    Out,
    In,
    /// These are the moves from the square, of which one finds the goal.
    TowardsGoal,
}

pub(crate) struct StandoutWords {
    /// A word for the board, such as `safest`.
    pub name: &'static str,
    /// The value without its unit.
    pub value: String,
    pub heading: String,
    /// This is both a note and the sentence of the inset that shows `leaps`.
    pub sentence: String,
    pub leaps: Option<Leaps>,
}

/// Returns `all eight leaps stay on the board`, `only two of the eight leaps stay on the board` and the like.
pub(crate) fn leaps_that_stay(staying: u64, total: u64) -> String {
    let leaps = format!("{} leaps", number(total));
    let only = if 2 * staying < total { "only " } else { "" };
    match staying {
        0 => "no leap stays on the board".to_owned(),
        1 => format!("only one of the {leaps} stays on the board"),
        _ if staying == total => format!("all {leaps} stay on the board"),
        _ => format!("{only}{} of the {leaps} stay on the board", number(staying)),
    }
}

fn name(field: Field, standing: Standing) -> &'static str {
    let [high, low] = match field {
        Field::Lifetime | Field::Survival => ["safest", "riskiest"],
        Field::Return | Field::Hitting | Field::Arrival => ["slowest", "quickest"],
        Field::Occupancy | Field::Exits => ["likeliest", "rarest"],
        Field::Visits | Field::Stationary => ["busiest", "quietest"],
        Field::Moves | Field::Parity | Field::Congruence | Field::Classes | Field::Orbits | Field::Obstacles => {
            ["most", "fewest"]
        }
    };
    match standing {
        Standing::Highest => high,
        Standing::Lowest => low,
        Standing::Near => "nearby",
        Standing::Far => "far off",
    }
}

impl PanelWords<'_> {
    pub(super) fn standout_words(&self, standout: &Standout) -> StandoutWords {
        let field = self.query.field;
        let is_next_door = standout.standing == Standing::Near && self.contrast().is_some_and(|pair| pair.is_next_door);
        let name = if is_next_door { "next door" } else { name(field, standout.standing) };
        let amount = match standout.standing {
            Standing::Highest => highest_amount(field, self.extremes),
            Standing::Lowest => lowest_amount(field, self.extremes),
            Standing::Near | Standing::Far => amount_on_map(field, self.extremes, standout.value),
        };
        let leaps = match (field, standout.standing) {
            (Field::Moves | Field::Lifetime | Field::Survival, _) | (Field::Visits, Standing::Highest) => {
                Some(Leaps::Out)
            }
            (Field::Stationary | Field::Return | Field::Arrival, _) | (Field::Exits, Standing::Highest) => {
                Some(Leaps::In)
            }
            (Field::Hitting, Standing::Lowest) => Some(Leaps::TowardsGoal),
            _ => None,
        };
        let sentence =
            leaps.map_or_else(|| self.whereabouts(standout, name, &amount), |leaps| self.reason(standout, leaps));
        let value = if field.is_chance() { &amount } else { amount.split(' ').next().unwrap_or_default() }.to_owned();
        StandoutWords { name, value, heading: format!("{}: {amount}", capitalised(name)), sentence, leaps }
    }

    fn whereabouts(&self, standout @ Standout { squares, .. }: &Standout, name: &str, amount: &str) -> String {
        let is_plural = squares.count > 1 && squares.landmark(self.case.board()) != Some(Landmark::Corner);
        let each = if is_plural { " each" } else { "" };
        let routes = match self.routes_to(standout) {
            None => String::new(),
            Some(1) => " from a single route".to_owned(),
            Some(routes) => format!(" from {}", counted_in_words(routes, "route")),
        };
        format!("{} {}, with {amount}{each}{routes}.", capitalised(name), self.place(squares).with_preposition())
    }

    /// Counts the routes that end on each of the squares. All routes of a falling walk are equally likely, so the
    /// count follows from the chance, while that has the digits to give it.
    fn routes_to(&self, standout: &Standout) -> Option<u64> {
        const MAX_ROUTES: u32 = 1 << 30;
        let Self { extremes, query, .. } = *self;
        let all_routes = self.case.knight().move_count().checked_pow(query.steps.try_into().ok()?)?;
        // Tied squares may only read alike, so the count must also hold for the least extreme of them.
        let least_extreme =
            if standout.standing == Standing::Highest { extremes.bottom_of_highest } else { extremes.top_of_lowest };
        let [routes, of_tied] =
            [standout.value, least_extreme].map(|chance| (chance * f64::from(all_routes)).round() as u64);
        let is_known = query.field == Field::Occupancy && !query.legal && all_routes <= MAX_ROUTES;
        (is_known && (standout.squares.count == 1 || routes == of_tied)).then_some(routes)
    }

    /// Counts the leaps of the squares, or of one of them if they are many or unlike.
    fn reason(&self, standout: &Standout, leaps: Leaps) -> String {
        let Standout { squares, example, moves, standing, .. } = standout;
        let place = self.place(squares);
        let is_landing = self.query.field == Field::Exits;
        let speaks_of_all = place.is_exact() && standout.are_alike;
        let subject = match place {
            _ if is_landing && squares.count == 1 => "the likeliest landing".to_owned(),
            _ if is_landing && standout.are_alike => "each of the likeliest".to_owned(),
            _ if is_landing => "one of the likeliest".to_owned(),
            _ if speaks_of_all => place.noun(),
            _ => self.case_names.square(0, *example),
        };
        let ties = if speaks_of_all || is_landing || squares.count == 1 {
            String::new()
        } else if place.is_exact() {
            format!("{} {}. ", capitalised(name(self.query.field, *standing)), place.with_preposition())
        } else {
            format!("{} tie. ", capitalised(&counted_in_words(squares.count, "square")))
        };
        let other = self.facts.standouts.iter().find(|other| other.standing != *standing);
        let has_more = other.is_some_and(|other| *moves > other.moves);
        let has_fewer = other.is_some_and(|other| *moves < other.moves);
        // Where the count of leaps does not explain the value, something else must.
        let besides = match (self.query.field, standing) {
            (Field::Lifetime | Field::Survival, Standing::Highest) if other.is_some() && !has_more => {
                ", and they land on safer squares".to_owned()
            }
            (Field::Return, Standing::Lowest) if !has_more => ", and less room to wander".to_owned(),
            (Field::Arrival | Field::Exits, _) if self.is_one_leap_from_start(standout) => {
                if *moves == 1 { ", from the start" } else { ", one from the start" }.to_owned()
            }
            (Field::Arrival, Standing::Highest) if !has_fewer => {
                let distance = self.facts.arrival.as_ref().and_then(|facts| facts.moves_to_slowest);
                distance.map_or(String::new(), |moves| {
                    format!(", {} from the start", counted_in_words(moves.into(), "move"))
                })
            }
            _ => String::new(),
        };
        let fact = match leaps {
            Leaps::Out => {
                format!("From {subject}, {}", leaps_that_stay(*moves, self.case.knight().move_count().into()))
            }
            Leaps::In => {
                let is_plural =
                    speaks_of_all && !is_landing && matches!(&place, Whereabouts::Names(names) if names.len() > 1);
                // A square's name keeps its small letter.
                let is_name = subject == self.case_names.square(0, *example) || is_plural;
                let subject = if is_name { subject } else { capitalised(&subject) };
                let has = if is_plural { "each have" } else { "has" };
                let only = if has_fewer { "only " } else { "" };
                format!("{subject} {has} {only}{} in", counted_in_words(*moves, "way"))
            }
            Leaps::TowardsGoal => {
                let knight = self.case.knight();
                let finds = |step: &_| self.case.landing(*example, *step) == Some(self.case.start());
                match moves - knight.move_list().into_iter().filter(finds).count() as u64 {
                    0 => format!("From {subject}, every move finds the goal"),
                    1 => format!("From {subject}, one of the {} moves misses the goal", number(*moves)),
                    misses => {
                        format!("From {subject}, {} of the {} moves miss the goal", number(misses), number(*moves))
                    }
                }
            }
        };
        format!("{ties}{fact}{besides}.")
    }

    fn is_one_leap_from_start(&self, standout: &Standout) -> bool {
        let (board, start) = (self.case.board(), self.case.start());
        let moves = self.case.knight().move_list();
        let is_landing = |&square: &_| moves.iter().any(|&step| board.step(start, step) == square);
        is_landing(&standout.example) && standout.squares.listed.iter().all(is_landing)
    }

    /// Returns a title about the squares that stand out, and its key phrase, if the field has a better one than
    /// [`Self::title`].
    pub(super) fn standouts_title(&self) -> Option<(String, String)> {
        let Self { extremes, query, .. } = *self;
        let (field, who) = (query.field, self.case_names.subject());
        let first = self.facts.standouts.first()?;
        let high = format!("{}{}", self.about(), highest_amount(field, extremes));
        let low = lowest_value(field, extremes);
        let [top, bottom] = [(Standing::Highest, &extremes.highest), (Standing::Lowest, &extremes.lowest)].map(
            |(standing, squares)| match self.place(squares) {
                place @ Whereabouts::Landmark(_) => place.noun(),
                Whereabouts::Names(names) if names.len() <= 2 => listed(&names, "or"),
                _ => format!("its {} squares", name(field, standing)),
            },
        );
        // After `its safest squares`, it is enough to say `its riskiest`.
        let bottom = if top.ends_with(" squares") { bottom.trim_end_matches(" squares") } else { &bottom };
        // A title mentions the centre only if its value is below the highest, and also reads differently.
        let centre = self.facts.highest_in_centre.filter(|&value| value > 0.0 && value < extremes.bottom_of_highest);
        let centre = centre.map(|value| value_on_map(field, extremes, value));
        let centre = centre.filter(|centre| *centre != value_on_map(field, extremes, extremes.high));
        let steps = counted_in_words(query.steps, "step");
        let start = self.case_names.start(self.case);
        let (before, key, after) = match (field, centre) {
            (Field::Lifetime, Some(centre)) => (
                format!("{who} lasts"),
                "longest off centre".to_owned(),
                format!(": {high} on average, against {centre} from the middle"),
            ),
            (Field::Lifetime, None) => (
                format!("{who} averages"),
                format!("{high} from {top}"),
                format!(" before it falls, but only {low} from {bottom}"),
            ),
            (Field::Survival, Some(centre)) => (
                format!("{who} is"),
                "safest off centre".to_owned(),
                format!(": its chance to last {steps} is {high}, against {centre} from the middle"),
            ),
            (Field::Survival, None) if extremes.never == 0 => (
                format!("{who}’s chance to last {steps} is"),
                format!("{high} from {top}"),
                format!(", but {}{low} from {bottom}", if extremes.low < 0.5 { "only " } else { "" }),
            ),
            (Field::Return, _) => (
                format!("{who} averages"),
                format!("{high} to return to {top}"),
                format!(", but as few as {low} elsewhere"),
            ),
            (Field::Arrival, _) if self.contrast().is_none() && self.any_of(&extremes.highest).is_none() => (
                format!("{who} averages"),
                format!("{high} to reach {top}"),
                format!(", but as few as {low} elsewhere"),
            ),
            (Field::Stationary, _) => {
                let ratio = significant(extremes.high / extremes.low, 3);
                // A digit could be misread as part of the square's name before it.
                let ratio = ratio.parse().map_or(ratio, number);
                let times = if ratio == "two" { "twice".to_owned() } else { format!("{ratio} times") };
                (format!("{who} visits"), format!("{top} {times} as often"), format!(" as {bottom}"))
            }
            // The quickest squares are always one leap from the goal, since a walk from any other passes one of those.
            (Field::Hitting, _) if first.standing == Standing::Lowest => (
                "even".to_owned(),
                format!("one leap from {start}"),
                format!(", {who} averages at least {} to land on it", lowest_amount(field, extremes)),
            ),
            // No square is visited more often than the start.
            (Field::Visits, _) => {
                let chance = chance_of_return(extremes.high);
                let only = if chance < 0.25 { "only " } else { "" };
                (
                    format!("{only}{} of {who}’s walks get", percentage(chance, 2)),
                    format!("back to {start}"),
                    " before they fall".to_owned(),
                )
            }
            (Field::Exits, _) => {
                let count = extremes.highest.count;
                let share = percentage((extremes.bottom_of_highest + extremes.high) / 2.0 * count as f64, 2);
                let takes = if count == 1 { "takes" } else { "take" };
                let just = if 4 * count <= extremes.on_scale { "just " } else { "" };
                let key = format!("{just}{} of the {} landing squares", number(count), grouped(extremes.on_scale));
                return Some((format!("{key} {takes} {}{share} of {who}’s falls", hedge(&share)), capitalised(&key)));
            }
            _ => return None,
        };
        Some((format!("{before} {key}{after}"), key))
    }

    /// Returns the part of [`Self::title`] that speaks of the first standout. The title must contain it exactly, or
    /// nothing is accented.
    pub(super) fn key_phrase(&self) -> String {
        let Some(first) = self.facts.standouts.first() else { return String::new() };
        let place = self.place(&first.squares).with_preposition();
        match self.query.field {
            Field::Moves if first.moves == 0 => format!("none {place}"),
            Field::Moves => format!("only {} {place}", number(first.value as u64)),
            Field::Occupancy if self.place(&first.squares).is_exact() => format!("likeliest {place}"),
            _ => match self.contrast() {
                Some(pair) => self.slow_to_get_near(pair),
                None => highest_amount(self.query.field, self.extremes),
            },
        }
    }
}
