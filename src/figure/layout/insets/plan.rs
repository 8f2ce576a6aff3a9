//! Which insets a page shows, and on which side of the main panel.

use super::{Inset, Role};

/// A figure is one clear picture and not a poster, so it shows at most this many insets, the badge included,
/// besides those that the author asks for.
const MAX_OPTIONAL: usize = 3;
const MAX_BESIDE: usize = 3;

/// Each inset that is shown, by its index, in one of three positions.
#[derive(Debug, Clone, Default)]
pub struct InsetPlan {
    pub next_to_title: Option<usize>,
    pub beside: Vec<usize>,
    pub below: Vec<usize>,
    /// The insets below share one low row, each with its words beside its picture.
    pub is_compact: bool,
}

impl InsetPlan {
    /// Returns the plan that shows only what the author asked for, under the main panels.
    pub fn requested(insets: &[Inset<'_>]) -> Self {
        let below = (0..insets.len()).filter(|&index| insets[index].role == Role::Requested).collect();
        Self { below, ..Self::default() }
    }

    /// Lists the plans worth trying, best first. Those with the more useful insets lead, and of two with the same
    /// insets, the one that sets them beside the main panel comes first.
    pub fn candidates(insets: &[Inset<'_>], has_room_next_to_title: bool, has_room_beside: bool) -> Vec<Self> {
        let requested = Self::requested(insets).below;
        let is_optional = |&index: &usize| match insets[index].role {
            Role::Support | Role::Banner => true,
            Role::Badge => has_room_next_to_title,
            Role::Requested => false,
        };
        let optional: Vec<usize> = (0..insets.len()).filter(is_optional).collect();
        let mut plans = Vec::new();
        // Each bit of `choice` says whether an optional inset is shown, and the most useful has the highest bit.
        for choice in (0..1_usize << optional.len()).rev() {
            let is_chosen = |rank: usize| choice >> (optional.len() - 1 - rank) & 1 == 1;
            let chosen = (0..optional.len()).filter(|&rank| is_chosen(rank)).map(|rank| optional[rank]);
            let mut shown: Vec<usize> = requested.iter().copied().chain(chosen).collect();
            if shown.is_empty() || shown.len() > requested.len() + MAX_OPTIONAL {
                continue;
            }
            let badge = shown.iter().position(|&index| insets[index].role == Role::Badge);
            let next_to_title = badge.map(|position| shown.remove(position));
            let (strips, singles): (Vec<usize>, Vec<usize>) =
                shown.iter().partition(|&&index| insets[index].spans_page());
            // Single pictures stay together, since one alone under a column of others would leave a hole beside it.
            if has_room_beside && (1..=MAX_BESIDE).contains(&singles.len()) {
                plans.push(Self { next_to_title, beside: singles, below: strips, is_compact: false });
            }
            plans.push(Self { next_to_title, below: shown, ..Self::default() });
        }
        plans
    }

    /// Returns the plan of one compact row, if every inset but the badge allows it.
    pub fn compact(insets: &[Inset<'_>]) -> Option<Self> {
        let below: Vec<usize> = (0..insets.len()).filter(|&index| insets[index].role != Role::Badge).collect();
        let is_allowed = !below.is_empty() && below.iter().all(|&index| insets[index].may_be_compact);
        is_allowed.then(|| Self { below, is_compact: true, ..Self::default() })
    }

    pub fn shown(&self) -> impl Iterator<Item = usize> {
        self.next_to_title.iter().chain(&self.beside).chain(&self.below).copied()
    }
}
