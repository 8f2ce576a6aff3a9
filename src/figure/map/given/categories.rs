//! The author's words as categories. The commonest have colours of their own, and any others share a grey.

use std::cmp::Reverse;
use std::sync::Arc;

use super::{Shown, Subject, renamed};
use crate::analysis::facts::given::{GivenFacts, word_counts};
use crate::figure::layout::{Entry, Key, Symbol};
use crate::figure::phrases::{counted_in_words, part_of};
use crate::figure::style::ResolvedLook;
use crate::scene::Colour;
use crate::text::prose::{capitalised, counted, grouped, listed};

/// A longer key would swamp the board, however many colours a palette has.
const MAX_COLOURED_WORDS: usize = 24;

pub(super) fn shown<'a>(subject: Subject<'a>, facts: &GivenFacts, words: &'a [String]) -> Shown<'a> {
    let Subject { look, grid, .. } = subject;
    let theme = &look.theme;
    let counts = word_counts(grid, words.len());
    let mut commonest: Vec<usize> = (0..words.len()).filter(|&word| counts[word] > 0).collect();
    commonest.sort_by_key(|&word| Reverse(counts[word]));

    // Among too many words, one that stands only once is a name and no category.
    let max_coloured = theme.categories.len().min(MAX_COLOURED_WORDS);
    let is_category = |word: &usize| commonest.len() <= max_coloured || counts[*word] > 1;
    let mut coloured: Vec<usize> = commonest.iter().copied().filter(is_category).take(max_coloured).collect();
    coloured.sort_unstable();

    let grey = theme.muted.mixed(theme.background, 0.55);
    let mut colours = vec![theme.unreached, grey];
    let grey_index = 1;
    let mut colour_of_word = vec![grey_index; words.len()];
    let mut key = Key::default();
    let mut add_entry = |colour: Colour, label: String, count: u64| {
        key.entries.push(Entry::new(Symbol::swatch(colour), label).with_detail(counted(count, "square")));
    };
    for (&word, colour) in coloured.iter().zip(colours_for(look, coloured.iter().map(|&word| &words[word][..]))) {
        colour_of_word[word] = colours.len() as u8;
        colours.push(colour);
        add_entry(colour, words[word].clone(), counts[word]);
    }
    let others: Vec<usize> = commonest.iter().copied().filter(|word| !coloured.contains(word)).collect();
    let label = match others[..] {
        [] => None,
        [only] => Some(words[only].clone()),
        _ => Some(counted(others.len() as u64, if coloured.is_empty() { "word" } else { "other word" })),
    };
    if let Some(label) = label {
        add_entry(grey, label, others.iter().map(|&word| counts[word]).sum());
    }

    let leaders = commonest.iter().take_while(|&&word| counts[word] == counts[commonest[0]]);
    let leaders: Vec<String> = leaders.map(|&word| format!("“{}”", renamed(look, &words[word]))).collect();
    let finding = finding(&leaders, commonest.len(), counts[commonest[0]], facts.filled + facts.empty);
    Shown {
        colours,
        colour_index: Arc::new(move |word| colour_of_word[word as usize]),
        // A label with a plain slash would be stacked as a fraction.
        label: Box::new(move |word| renamed(look, &words[word as usize]).replace('/', "\u{2009}\u{2215}\u{2009}")),
        key,
        title: subject.heading().map_or_else(|| capitalised(&finding), |name| format!("{name}: {finding}")),
    }
}

/// Gives out the theme's colours for categories in order, but a word like `red` first takes the one nearest to it.
fn colours_for<'a>(look: &ResolvedLook, words: impl Iterator<Item = &'a str>) -> Vec<Colour> {
    let mut unused = look.theme.categories.clone();
    let mut nearest = |word: &str| {
        // The blue of CSS is nearer to a violet than to the blues that themes use.
        let word = if word.eq_ignore_ascii_case("blue") { "steelblue" } else { word };
        let named: Colour = word.parse().ok().filter(|_| !look.has_own_palette)?;
        Some(unused.remove((0..unused.len()).min_by_key(|&index| unused[index].distance(named))?))
    };
    let named: Vec<Option<Colour>> = words.map(&mut nearest).collect();
    let mut unused = unused.into_iter();
    named.into_iter().filter_map(|colour| colour.or_else(|| unused.next())).collect()
}

/// `leaders` are the commonest of `word_count` words, and each has `count` squares.
fn finding(leaders: &[String], word_count: usize, count: u64, squares: u64) -> String {
    let each = counted_in_words(count, "square");
    match leaders {
        [only] if count == squares => format!("every square is {only}"),
        [only] if word_count == 1 => format!("{only} is on {}", part_of(count, squares, "square")),
        [only] => format!("{only} is commonest, on {}", part_of(count, squares, "square")),
        [_, _] | [_, _, _] if word_count == leaders.len() => format!("{} are on {each} each", listed(leaders, "and")),
        [_, _] | [_, _, _] => format!("{} are commonest, on {each} each", listed(leaders, "and")),
        _ if word_count == leaders.len() => {
            format!("{} are on {each} each", counted_in_words(word_count as u64, "word"))
        }
        _ => format!("none of the {} words is on more than {each}", grouped(word_count as u64)),
    }
}
