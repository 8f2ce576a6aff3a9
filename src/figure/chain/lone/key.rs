//! What a lone case's picture cannot label: its key and its notes.

use super::board::{likeliest_colour, shade};
use super::{Arrangement, Lone};
use crate::analysis::facts::classes::ClassKind;
use crate::analysis::graph::chain::Outside;
use crate::figure::chain::key::{knight_symbol, line_entries};
use crate::figure::chain::mesh::{self, has_few_lines};
use crate::figure::chain::regions::tile_colour;
use crate::figure::chain::words;
use crate::figure::layout::{Entry, Key, Note, Symbol, View};
use crate::scene::{Colour, Mark, Rect};

/// Returns a symbol of a few colours side by side.
fn stripes(colours: Vec<Colour>) -> Symbol {
    Symbol::square(move |_, area| {
        let width = area.width() / colours.len() as f32;
        let stripe = |(number, &colour): (usize, &Colour)| {
            Mark::SolidRect(Rect { left: (area.left + number as f32 * width).round(), ..area }, colour)
        };
        colours.iter().enumerate().map(stripe).collect()
    })
}

impl Lone<'_> {
    pub(super) fn key(&self, view: &View<'_>, arrangement: Arrangement) -> Key {
        let theme = &self.look.theme;
        let is_ringed = self.facts().lone_squares.is_some() && self.look.shows_our_notes();
        let mut entries = Vec::new();
        for item in self.words().plain_key() {
            let style = self.diagram.styles[item.kind as usize];
            let symbol = match item.kind {
                ClassKind::Joined => continue,
                ClassKind::Stuck | ClassKind::Isolated if is_ringed || arrangement == Arrangement::BoardPerGroup => {
                    continue;
                }
                ClassKind::Exit if self.landings().is_some() => Symbol::swatch(likeliest_colour(theme)),
                _ if !self.draws_moves(view, arrangement) => Symbol::swatch(tile_colour(theme, style)),
                ClassKind::Exit | ClassKind::Unreached => Symbol::swatch(self.outside_tint(item.kind)),
                _ => Symbol::square(move |_, area| mesh::dot(style, area.centre(), area.width() / 3.0)),
            };
            entries.push(Entry { symbol, count: item.count, label: item.label, detail: None });
        }
        if self.draws_moves(view, arrangement) && arrangement == Arrangement::OneBoard && self.featured().is_none() {
            let is_sparse = has_few_lines(&self.diagram) && self.example.is_none() && self.drawn_journey().is_none();
            let lines = self.line_entries.get_or_init(|| line_entries(theme, &[&self.diagram], is_sparse));
            let is_drawn = |entry: &&Entry| self.landings().is_none() || entry.label != words::ONE_WAY;
            // The journey's arrows run along the lines, and so show what they are.
            let is_needed = |entry: &&Entry| self.drawn_journey().is_none() || entry.label != words::TWO_WAY;
            entries.extend(lines.iter().filter(is_drawn).filter(is_needed).cloned());
        }
        Key { entries, stays_below: self.outside() != Outside::None, ..Key::default() }
    }

    pub(super) fn notes(&self, view: &View<'_>, arrangement: Arrangement) -> Vec<Note> {
        let (theme, words) = (&self.look.theme, self.words());
        let with_symbol = |symbol: Symbol, text: String| Note { symbol: Some(symbol), text };
        let has_moves = self.draws_moves(view, arrangement);
        let mut notes = Vec::new();
        if let Some(moves) = self.example.filter(|_| has_moves) {
            notes.push(with_symbol(knight_symbol(), words.example(moves)));
        }
        if let Some(journey) = self.drawn_journey().filter(|_| has_moves) {
            notes.push(with_symbol(Symbol::arrow(theme.accent), words.longest_journey(journey)));
        }
        if self.numbers(view, arrangement).is_some() {
            notes.push(Note::plain(words.numbers()));
        }
        if !has_moves && self.shading(0, arrangement).is_some() {
            let colours = [0.0, 0.5, 1.0].map(|share| shade(theme, self.colour(self.groups[0]), share));
            notes.push(with_symbol(stripes(colours.into()), words.shades(&self.spreads)));
        }
        if let Some(&group) = self.groups.get(1).filter(|_| arrangement == Arrangement::OneBoard) {
            if has_moves && self.featured().is_some() {
                notes.push(with_symbol(Symbol::line(self.colour(group), None), words.moves_of_one(group)));
            } else if !has_moves && !self.has_main_group() {
                notes.push(with_symbol(Symbol::swatch(self.colour(group)), words.one_in_full(group)));
            }
        }
        notes.extend(self.landings().map(|chances| Note::plain(words.landings(chances))));
        notes.extend(words.lone_note().map(|text| with_symbol(Symbol::ring(), text)));
        notes.extend(words.plain_reason().map(Note::plain));
        if self.outside() == Outside::Sink && !self.case.surface().has_outside() {
            notes.push(Note::plain(words::NO_SINK));
        }
        notes
    }
}
