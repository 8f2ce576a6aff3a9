//! Several pieces on one board, each with a colour and a name.

use itertools::Itertools;

use crate::chess::Square;
use crate::figure::layout::{Entry, Symbol, View, Vocabulary};
use crate::figure::phrases::{CaseNames, piece_noun};
use crate::figure::style::{Theme, sprite};
use crate::scene::{Colour, Mark};
use crate::text::prose::capitalised;

#[derive(Clone)]
pub(crate) struct Piece {
    pub colour: Colour,
    /// The piece's label in a key, like `(3,1) camel` or `Knight from a1`.
    pub name: String,
    /// The piece inside a sentence, like `the camel` or `the knight from a1`.
    pub mention: String,
    /// `--rename` gave it its name.
    pub is_renamed: bool,
    pub start: Square,
    /// Another piece has the same start.
    pub shares_start: bool,
    /// The page's theme, with the knight in this piece's colour.
    pub theme: Theme,
}

impl Piece {
    /// Returns a piece for each case. The cases share their board. Equal cases, as given walks may have, are numbered.
    pub fn of_each(case_names: CaseNames<'_>) -> Vec<Self> {
        let look = case_names.look;
        let mut pieces = Vec::new();
        for (case, colour) in case_names.cases.iter().zip(look.theme.category_colours().into_iter().cycle()) {
            let mut mention = case_names.mention(case);
            let mut name = if case_names.knights_vary {
                case_names.caption(case)
            } else {
                capitalised(mention.trim_start_matches("the "))
            };
            if case_names.cases.iter().filter(|&other| other == case).count() > 1 {
                mention = format!("{} {}", piece_noun(case.knight()), pieces.len() + 1);
                name = capitalised(&mention);
            }
            // Sentences follow the author's name for the piece in the key.
            let authors_name = Vocabulary::new(look).label(&name);
            let is_renamed = authors_name != name;
            let mention = if is_renamed { authors_name } else { mention };
            let mut theme = Theme::clone(&look.theme);
            theme.knight = colour;
            let start = case.start();
            let shares_start = case_names.cases.iter().filter(|other| other.start() == start).count() > 1;
            pieces.push(Self { colour, name, mention, is_renamed, start, shares_start, theme });
        }
        pieces
    }

    /// Returns `view` such that whatever draws a knight on it draws this piece.
    pub fn view<'a>(&'a self, view: &View<'a>) -> View<'a> {
        let mut view = view.clone();
        view.style.theme = &self.theme;
        view
    }

    /// Returns the piece's line in a key: its knight and its name.
    pub fn entry(&self) -> Entry {
        let theme = self.theme.clone();
        let knight = Symbol::square(move |_, area| sprite::knight(&theme, area.centre(), area.height() * 1.2));
        Entry::new(knight, &self.name)
    }
}

/// Draws each piece on its start. Pieces that share a start share one knight, which has the colour of none of them.
pub(crate) fn on_starts(view: &View<'_>, pieces: &[Piece]) -> Vec<Mark<'static>> {
    let draw = |piece: &Piece| {
        if piece.shares_start { view.knight(piece.start) } else { piece.view(view).knight(piece.start) }
    };
    pieces.iter().unique_by(|piece| piece.start).map(draw).collect()
}
