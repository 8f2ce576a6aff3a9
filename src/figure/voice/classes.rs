//! What is said of a chain and its classes, in pictures and in DOT.

use super::cast::Cast;
use super::phrases::{Squares, all_of, number, number_of, sentence, topology_noun};
use crate::analysis::graph::chain::Outside;
use crate::analysis::graph::classes::Class;
use crate::chess::Case;
use crate::figure::chain::census::{Census, Kind, Moves};
use crate::words::{capitalised, counted, grouped};

pub(crate) const TWO_WAY: &str = "a move, possible both ways";
pub(crate) const ONE_WAY: &str = "a fall, one way only";
pub(crate) const SINK: &str = "off";
pub(crate) const LOOP: &str = "a move to the same state";
pub(crate) const FRACTIONS: &str =
    "Fractions, where they fit, are the chances of leaving the nearer state along their lines.";
pub(crate) const MERGED_NAMES: &str =
    "Squares that the board’s symmetries exchange are one state, named after one of them.";
pub(crate) const MERGED_PLACES: &str =
    "Squares that the board’s symmetries exchange are one state, drawn on one of them.";
pub(crate) const NO_ARCS: &str = "Where squares are this small, the moves are not drawn.";
pub(crate) const NO_SINK: &str = "Nothing falls off a torus, so the one state outside it is not drawn.";
pub(crate) const DASHED: &str = "Dashed moves cross a joined edge.";

/// More classes than this share one line of the key.
const MOST_LISTED: u64 = 4;
/// More lone squares than this are left to the key.
const MOST_RINGED: u64 = 4;

/// A line of the key, about one class or all those of a kind.
pub(crate) struct KeyItem {
    pub kind: Kind,
    pub class: Option<u32>,
    pub count: Option<String>,
    pub label: String,
    pub detail: String,
}

/// The cases and their chains, which all have the same kind of outside.
pub(crate) struct Account<'a> {
    pub cast: Cast<'a>,
    pub censuses: &'a [&'a Census<'a>],
    pub is_condensed: bool,
}

/// Whether no class is in pieces on the page. A cylinder's sink is two bands.
fn has_whole_regions(census: &Census<'_>) -> bool {
    let has_split_sink = census.chain.outside() == Outside::Sink && census.chain.board().wraps_x();
    census.on_board() == 1 && !census.chain.is_folded() && !has_split_sink && census.chain.surface().blocks().is_none()
}

/// What a class is made of.
pub(crate) fn unit(census: &Census<'_>) -> &'static str {
    if census.chain.is_folded() { "state" } else { "square" }
}

/// `32 squares`, or `10 states` if squares are merged.
fn members(census: &Census<'_>, count: usize) -> String {
    counted(count as u64, unit(census))
}

/// `two classes`, or `2 to 16 classes`.
fn range_of(values: impl Iterator<Item = u64> + Clone, noun: &str) -> String {
    let (least, most) = (values.clone().min().unwrap_or(0), values.max().unwrap_or(0));
    if least == most { number_of(most, noun) } else { format!("{} to {}", grouped(least), counted(most, noun)) }
}

impl Account<'_> {
    /// The case and its census, if there is just one.
    fn only(&self) -> Option<(&Case, &Census<'_>)> {
        let [census] = self.censuses else { return None };
        Some((&self.cast.cases[0], census))
    }

    fn outside(&self) -> Outside {
        self.censuses[0].chain.outside()
    }

    fn is_folded(&self) -> bool {
        self.censuses[0].chain.is_folded()
    }

    pub fn title(&self) -> String {
        capitalised(&self.only().map_or_else(|| self.comparison(), |(case, census)| self.finding(case, census)))
    }

    fn finding(&self, case: &Case, census: &Census<'_>) -> String {
        let (piece, surface, board) = (self.cast.subject(), topology_noun(case.board()), case.board());
        let classes = number_of(census.on_board(), "class");
        if census.count(Kind::Roaming) == 0 {
            return match (census.has_falls(), board.wraps_x()) {
                (true, false) => format!("every move takes {piece} off the board"),
                (true, true) => format!("{piece} can reach no other square of the {surface}"),
                (false, _) if case.square_count() == 1 => format!("{piece} is stuck on the only square"),
                (false, _) => format!("{piece} is stuck on every square"),
            };
        }
        if self.is_folded() {
            let states = number_of(census.chain.board_states().into(), "state");
            let squares = counted(case.square_count() as u64, "square");
            if census.chain.board_states() as usize == case.square_count() {
                return format!("no symmetry merges any of {piece}’s {squares}");
            }
            return format!("symmetry folds {piece}’s {squares} into {states}");
        }
        match (census.on_board(), census.count(Kind::Exit)) {
            (1, 0) => format!("{piece} can get from any square to any other"),
            (_, 0) => format!("{piece}’s moves split the {surface} into {classes}"),
            (1, 1) => format!("{piece} can roam the whole {surface}, but a fall is final"),
            (1, exits) => format!("{piece} can roam the whole {surface}, but its {} exits are one-way", number(exits)),
            _ if census.has_closed_class() => {
                format!("{piece} keeps to one of {classes}, and only some have a way out")
            }
            _ => format!("{piece} keeps to one of {classes} until it falls off"),
        }
    }

    fn comparison(&self) -> String {
        let (count, plural) = (self.censuses.len(), self.cast.plural());
        let preposition = match plural {
            "knights" => "for",
            "boards" => "on",
            _ => "in",
        };
        if self.is_folded() {
            let states = range_of(self.censuses.iter().map(|census| census.chain.board_states().into()), "state");
            return format!(
                "symmetry folds the squares into {states} {preposition} these {} {plural}",
                number(count as u64)
            );
        }
        let whole = self.censuses.iter().filter(|census| census.on_board() == 1).count();
        if whole == 0 {
            let classes = range_of(self.censuses.iter().map(|census| census.on_board()), "class");
            return format!("the squares split into {classes} {preposition} these {} {plural}", number(count as u64));
        }
        let which = if whole == count {
            all_of(count, plural)
        } else {
            format!("{} of these {} {plural}", number(whole as u64), number(count as u64))
        };
        format!("the squares form a single class {preposition} {which}")
    }

    /// Whether a panel is one of those that the title singles out.
    pub fn stands_out(&self, panel: usize) -> bool {
        let is_whole = |census: &&Census<'_>| census.on_board() == 1;
        !self.is_folded() && is_whole(&self.censuses[panel]) && !self.censuses.iter().all(is_whole)
    }

    /// `is_shaded` is false for DOT, which has nodes and no regions.
    pub fn subtitle(&self, is_shaded: bool) -> String {
        let has_edge = self.cast.cases.iter().any(|case| case.surface().has_outside());
        let manner = match self.outside() {
            _ if !has_edge => "",
            Outside::None => ", never leaving it",
            _ => ", free to fall off",
        };
        let place = if self.cast.boards_vary { " on each board".to_owned() } else { self.cast.on_board() };
        let walk = format!("{} moves at random{place}{manner}", self.cast.subject_with_leaps());
        let chain = self.only().map_or(String::new(), |(_, census)| {
            let [states, classes] = [census.classes.states(), census.classes.count()].map(|count| count as u64);
            format!(": a Markov chain of {} in {}", counted(states, "state"), counted(classes, "class"))
        });
        let class = if self.is_condensed {
            "Each node is a whole class, whose states can all reach one another."
        } else if is_shaded && self.censuses.iter().all(|census| has_whole_regions(census)) {
            "Each shaded region is a class, whose states can all reach one another."
        } else {
            "Within a class, every state can reach every other."
        };
        format!("{}{chain}. {class}", capitalised(&walk))
    }

    /// A lone panel's counts are in the subtitle.
    pub fn remark(&self, panel: usize) -> String {
        let census = self.censuses[panel];
        let on_board = counted(census.on_board(), "class");
        match census.classes.count() as u64 - census.on_board() {
            _ if self.only().is_some() => String::new(),
            0 if self.is_folded() => format!("{}, {on_board}", members(census, census.classes.states())),
            0 => on_board,
            outside => format!("{on_board} on the board, {} off it", grouped(outside)),
        }
    }

    pub fn example(&self, moves: Moves) -> String {
        let Some((case, census)) = self.only() else {
            return "Bold arrows pick out the moves from one square.".to_owned();
        };
        let Moves { staying, falling, .. } = moves;
        let opening = format!("From {} {} has", self.cast.look.naming(case).square(moves.from), self.cast.subject());
        let choice = format!("{opening} {} equally likely moves", number(staying + falling));
        let verb = |count: u64, verb: &str| format!("{} {verb}{}", number(count), if count == 1 { "s" } else { "" });
        let landings = moves.distinct_landings(census.chain);
        match (staying, falling) {
            (1, 0) => format!("{opening} only one move."),
            (_, 0) if landings < staying => format!("{choice}, which land on just {}.", number_of(landings, "square")),
            (_, 0) => format!("{choice}."),
            (0, _) => format!("{choice}, and all of them fall off."),
            _ => format!(
                "{choice}: {} on the {} and {} off.",
                verb(staying, "stay"),
                topology_noun(case.board()),
                verb(falling, "fall")
            ),
        }
    }

    /// The lone squares of a lone panel, if they are rare enough to ring. `reason` then names them.
    pub fn few_lone_squares(&self) -> Option<Squares> {
        let (_, census) = self.only()?;
        let count = census.on_board() - census.count(Kind::Roaming);
        let is_rare = (1..=MOST_RINGED).contains(&count) && census.count(Kind::Roaming) > 0 && !self.is_folded();
        is_rare.then(|| census.lone_squares().collect())
    }

    /// Why the classes are as they are.
    pub fn reason(&self) -> Option<String> {
        let (case, census) = self.only()?;
        if let Some(lone) = self.few_lone_squares() {
            let squares = lone.named(self.cast.look.naming(case));
            return Some(format!("No move joins {squares} to the rest of the {}.", topology_noun(case.board())));
        }
        if census.count(Kind::Roaming) == 0 || self.is_folded() {
            return None;
        }
        if census.on_board() > 1 {
            return self.cause_of_split(case);
        }
        let has_period_two = census.classes.class(0).period() == Some(2);
        has_period_two.then(|| {
            format!("The {}’s class has period 2: a return takes an even number of moves.", topology_noun(case.board()))
        })
    }

    fn cause_of_split(&self, case: &Case) -> Option<String> {
        let (knight, board) = (case.knight(), case.board());
        let survives_wrapping = |divisor: u32| {
            (!board.wraps_x() || board.width().is_multiple_of(divisor))
                && (!board.wraps_y() || board.height().is_multiple_of(divisor))
        };
        let factor = knight.common_factor();
        let keeps_colour = knight.parts().iter().all(|(a, b)| a % 2 == b % 2);
        if factor > 1 && survives_wrapping(factor) {
            Some(format!("Every move changes x and y by multiples of {factor}, so their remainders never change."))
        } else if keeps_colour && survives_wrapping(2) {
            Some(format!("On a chequered board, {} never leaves its own colour.", self.cast.subject()))
        } else if factor == 1 && !keeps_colour && !board.wraps_x() && !case.has_blocks() {
            Some("The board is too cramped: on a large enough one, all the squares would be one class.".to_owned())
        } else {
            None
        }
    }

    /// The key in sentences, for a reader who cannot see it.
    pub fn details(&self) -> String {
        let Some((_, census)) = self.only() else { return String::new() };
        let in_words = |item: KeyItem| format!("{} {} ({})", item.count.unwrap_or_default(), item.label, item.detail);
        let items: Vec<String> = self.key(true).into_iter().map(in_words).collect();
        sentence(&format!(
            "the chain has {}. By class: {}",
            counted(census.classes.arcs() as u64, "arc"),
            items.join("; ")
        ))
    }

    /// A lone panel's counts add up to its number of classes.
    pub fn key(&self, shows_untouched: bool) -> Vec<KeyItem> {
        let appears = |&kind: &Kind| {
            (shows_untouched || kind != Kind::Untouched) && self.censuses.iter().any(|census| census.count(kind) > 0)
        };
        let items = |kind: Kind| match self.only() {
            Some((case, census)) if kind == Kind::Roaming => self.roaming_items(case, census),
            Some((_, census)) => vec![self.item(kind, Some(census.count(kind)))],
            None => vec![self.item(kind, None)],
        };
        Kind::ALL.into_iter().filter(appears).flat_map(items).collect()
    }

    fn item(&self, kind: Kind, count: Option<u64>) -> KeyItem {
        let is_one = self.censuses.iter().all(|census| census.count(kind) <= 1);
        let unit = unit(self.censuses[0]);
        let (adjective, detail) = match kind {
            Kind::Roaming if is_one => ("", "squares that moves join".to_owned()),
            Kind::Roaming => ("", "squares that moves join, by colour".to_owned()),
            Kind::Stuck => ("stuck", format!("a {unit} that no move leaves")),
            Kind::Isolated => ("isolated", format!("a {unit} left only by a fall")),
            Kind::Exit if self.outside() == Outside::Sink => {
                ("absorbing", "off the board, where a walk ends".to_owned())
            }
            Kind::Exit => ("absorbing", "the exits, where a walk ends".to_owned()),
            Kind::Untouched => ("unreached", "no move lands there".to_owned()),
        };
        let is_alone = matches!(kind, Kind::Stuck | Kind::Isolated);
        KeyItem {
            kind,
            class: None,
            count: count.map(grouped),
            label: format!("{adjective} {}", if is_one { "class" } else { "classes" }).trim_start().to_owned(),
            detail: if is_alone && !is_one { format!("each {detail}") } else { detail },
        }
    }

    fn roaming_items(&self, case: &Case, census: &Census<'_>) -> Vec<KeyItem> {
        let count = census.count(Kind::Roaming);
        let adjective = |class: Option<u32>| match class {
            Some(class) if census.classes.class(class).is_closed() => "closed ",
            None if !census.has_falls() => "closed ",
            None if census.has_closed_class() => "",
            _ => "transient ",
        };
        let fate = |class: Class<'_>| if class.is_closed() { "no walk leaves" } else { "a walk can leave" };
        let item = |class: Option<u32>, count: u64, detail: String| KeyItem {
            kind: Kind::Roaming,
            class,
            count: Some(grouped(count)),
            label: format!("{}{}", adjective(class), if count == 1 { "class" } else { "classes" }),
            detail,
        };
        if count > MOST_LISTED {
            let sizes: Vec<u64> = census.of_kind(Kind::Roaming).map(|(_, class)| class.size() as u64).collect();
            let sizes = range_of(sizes.into_iter(), unit(census));
            return vec![item(None, count, format!("{sizes} each"))];
        }
        let naming = self.cast.look.naming(case);
        let listed = census.of_kind(Kind::Roaming).map(|(number, class)| {
            let size = members(census, class.size());
            let detail = match class.squares().next() {
                Some(first) if count > 1 => format!("{size}, like {}", naming.square(first)),
                _ => format!("{size} that {}", fate(class)),
            };
            item(Some(number), 1, detail)
        });
        listed.collect()
    }
}
