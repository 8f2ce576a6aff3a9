//! The words of a chain's key in DOT, which a picture's stored description repeats.

use super::{ChainWords, members, range_of, unit};
use crate::analysis::facts::classes::{ClassFacts, ClassKind};
use crate::analysis::graph::chain::Outside;
use crate::analysis::graph::classes::Class;
use crate::chess::Case;
use crate::figure::phrases::{noun_for, sentence};
use crate::text::prose::{counted, grouped};

/// If there are more classes than this, they all share one line of the key.
const MAX_LISTED: u64 = 4;

/// A line of the key, about one class or all those of a kind.
pub(crate) struct KeyItem {
    pub kind: ClassKind,
    pub class: Option<u32>,
    pub count: Option<String>,
    pub label: String,
    pub detail: String,
}

impl ChainWords<'_> {
    /// Returns the key in sentences, for a reader who cannot see it.
    pub fn details(&self) -> String {
        let Some((case, facts)) = self.lone_case() else { return String::new() };
        let in_words = |item: KeyItem| format!("{} {} ({})", item.count.unwrap_or_default(), item.label, item.detail);
        let items: Vec<String> = self.key(case, facts).into_iter().map(in_words).collect();
        sentence(&format!(
            "the chain has {} in {}, and {}. By class: {}",
            counted(facts.classes.states() as u64, "state"),
            counted(facts.classes.count() as u64, "class"),
            counted(facts.classes.arcs() as u64, "arc"),
            items.join("; ")
        ))
    }

    /// Returns the lines of the key, whose counts add up to the number of classes.
    pub fn key(&self, case: &Case, facts: &ClassFacts<'_>) -> Vec<KeyItem> {
        let items = |kind: ClassKind| match kind {
            ClassKind::Joined => self.joined_items(case, facts),
            _ => vec![self.item(facts, kind)],
        };
        ClassKind::ALL.into_iter().filter(|&kind| facts.count(kind) > 0).flat_map(items).collect()
    }

    fn item(&self, facts: &ClassFacts<'_>, kind: ClassKind) -> KeyItem {
        let is_singular = facts.count(kind) == 1;
        let unit = unit(facts);
        let (adjective, detail) = match kind {
            ClassKind::Joined => ("", "squares that moves join".to_owned()),
            ClassKind::Stuck => ("stuck ", format!("a {unit} that no move leaves")),
            ClassKind::Isolated => ("isolated ", format!("a {unit} left only by a fall")),
            ClassKind::Exit if self.outside() == Outside::Sink => {
                ("absorbing ", "off the board, where a walk ends".to_owned())
            }
            ClassKind::Exit => ("absorbing ", "the exits, where a walk ends".to_owned()),
            ClassKind::Unreached => ("unreached ", "no move lands there".to_owned()),
        };
        let is_single_state = matches!(kind, ClassKind::Stuck | ClassKind::Isolated);
        KeyItem {
            kind,
            class: None,
            count: Some(grouped(facts.count(kind))),
            label: format!("{adjective}{}", if is_singular { "class" } else { "classes" }),
            detail: if is_single_state && !is_singular { format!("each {detail}") } else { detail },
        }
    }

    fn joined_items(&self, case: &Case, facts: &ClassFacts<'_>) -> Vec<KeyItem> {
        let count = facts.count(ClassKind::Joined);
        // `None` is the shared line. It has no adjective if it may mix closed and transient classes.
        let adjective = |class: Option<u32>| match class {
            Some(class) if facts.classes.class(class).is_closed() => "closed ",
            None if !facts.has_falls() => "closed ",
            None if facts.has_closed_class => "",
            _ => "transient ",
        };
        let fate = |class: Class<'_>| if class.is_closed() { "no walk leaves" } else { "a walk can leave" };
        let item = |class: Option<u32>, count: u64, detail: String| KeyItem {
            kind: ClassKind::Joined,
            class,
            count: Some(grouped(count)),
            label: format!("{}{}", adjective(class), noun_for(count, "class")),
            detail,
        };
        if count > MAX_LISTED {
            let sizes: Vec<u64> = facts.of_kind(ClassKind::Joined).map(|(_, class)| class.size() as u64).collect();
            let sizes = range_of(sizes.into_iter(), unit(facts));
            return vec![item(None, count, format!("{sizes} each"))];
        }
        let naming = self.case_names.look.naming(case);
        let listed = facts.of_kind(ClassKind::Joined).map(|(number, class)| {
            let size = members(facts, class.size());
            let detail = match class.squares().next() {
                Some(first) if count > 1 => format!("{size}, like {}", naming.square(first)),
                _ => format!("{size} that {}", fate(class)),
            };
            item(Some(number), 1, detail)
        });
        listed.collect()
    }
}
