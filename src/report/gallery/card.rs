//! What a card holds, and what the page says of it.
//!
//! A card is a gallery's entry for one case. A tile is the thumbnail of one of its figures, in a grid called the wall.

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::terms;
use crate::chess::Case;
use crate::report::explain::Explanation;
use crate::text::prose::{counted, grouped, listed, percent};

/// A browser shows these extensions in an `<img>`. Any other picture is only a download.
const SHOWN_BY_BROWSERS: [&str; 4] = ["png", "webp", "svg", "gif"];

/// A page without its script assumes that a tile of at most this many pixels a side is enlarged, and does not smooth
/// it.
const MAX_COARSE_TILE_SIDE: u32 = 128;

pub(crate) struct Card<'a> {
    pub case: &'a Case,
    /// The start goes by its own name, if it has one.
    pub start: String,
    pub needed_files: &'a [String],
    /// The gallery's filters find the card under these choices of board, like `prime` or `8x8`.
    pub boards: Vec<String>,
    /// They also find it under these choices of start, like `center` or `0,0`.
    pub starts: Vec<String>,
    pub explanation: Explanation,
    /// The files are in the order in which they were asked for.
    pub files: Vec<CardFile>,
    pub figures: Vec<ShownFigure>,
    /// A default description begins with the picture's title, unlike one that the author gave.
    pub has_default_alt: bool,
}

/// The page needs these facts about a picture file.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub(crate) struct Picture {
    pub width: u32,
    pub height: u32,
    /// This is the description, or for a tile the label that stands on it, such as `no tour`.
    pub alt: String,
    #[serde(default)]
    pub is_animated: bool,
}

pub(crate) struct CardFile {
    /// The name of the figure that the file shows.
    pub figure: String,
    pub name: String,
    pub command: String,
    pub picture: Option<Picture>,
}

/// The page offers each figure once, in however many formats it was asked for.
pub(crate) struct ShownFigure {
    pub name: String,
    pub tile: Option<AddedFile>,
    /// This is present if none of the figure's files is a still that the page can show.
    pub still: Option<AddedFile>,
}

/// A picture that the gallery adds for its page.
pub(crate) struct AddedFile {
    pub name: String,
    pub picture: Picture,
}

impl AddedFile {
    pub(super) fn path(&self, slug: &str) -> String {
        format!("{slug}/{}", self.name)
    }
}

impl Card<'_> {
    /// Returns the values that fill the template `card.html`.
    pub(super) fn markup(&self, slug: &str) -> Value {
        let (case, facts) = (self.case, &self.explanation.facts);
        let [_, size, topology, _] = case.slugs();
        // The stored paragraph is data, and so lacks the author's names for the piece and the start.
        let named_case = format!("{} from {}", case.without_start(), self.start);
        json!({
            "slug": slug,
            "knight": case.knight().to_string(),
            "name": case.knight().shown_name().unwrap_or(""),
            "heading": case.knight().in_words(),
            "size": size,
            "place": case.surface().to_string(),
            "start": self.start,
            "topology": topology,
            "boards": self.boards.join(" "),
            "starts": self.starts.join(" "),
            "connected": facts.connected,
            "obstacles": facts.obstacles.join(" "),
            "reached": facts.reached,
            "squares": self.square_count(),
            "percent": self.percent(),
            "depth": facts.depth,
            "classes": facts.class_count,
            "words": self.searched_words(),
            "needs": terms::needed_files_notice(self.needed_files),
            "fact": self.tile_caption(),
            "finding": self.summary(),
            "explanation": self.explanation.explanation.replacen(&case.to_string(), &named_case, 1),
            "figures": Value::from_iter(self.figures.iter().map(|figure| self.figure_markup(figure, slug))),
        })
    }

    /// Returns what the card's tiles and its first line say, for the page to search without parsing the card.
    fn searched_words(&self) -> String {
        let mut lines = vec![self.tile_caption(), self.summary()];
        for figure in &self.figures {
            lines.extend(self.figure_caption(figure));
            lines.extend(figure.tile.as_ref().map(|tile| tile.picture.alt.clone()).filter(|label| !label.is_empty()));
        }
        lines.join(" ")
    }

    fn files_of<'f>(&'f self, figure: &'f ShownFigure) -> impl Iterator<Item = &'f CardFile> {
        self.files.iter().filter(|file| file.figure == figure.name)
    }

    fn square_count(&self) -> u64 {
        self.case.square_count() as u64
    }

    fn percent(&self) -> String {
        percent(self.explanation.facts.reached as f64 / self.square_count() as f64)
    }

    /// Says how much is reached, briefly enough for one line under a tile.
    fn tile_caption(&self) -> String {
        let facts = &self.explanation.facts;
        match self.square_count() {
            1 => "the only square".to_owned(),
            all if all == facts.reached => format!("all {} in {}", grouped(all), counted(facts.depth.into(), "move")),
            all => format!("{} of {} reached", grouped(facts.reached), grouped(all)),
        }
    }

    fn summary(&self) -> String {
        let facts = &self.explanation.facts;
        let squares = grouped(self.square_count());
        let farthest = format!("the farthest in {}", counted(facts.depth.into(), "move"));
        let extent = match facts.reached {
            1 if self.square_count() == 1 => "Stands on the only square.".to_owned(),
            1 => format!("Is stuck on 1 of {squares} squares ({}%).", self.percent()),
            reached if reached == self.square_count() => format!("Reaches all {squares} squares, {farthest}."),
            reached => format!("Reaches {} of {squares} squares ({}%), {farthest}.", grouped(reached), self.percent()),
        };
        let obstacles: Vec<String> = facts.obstacles.iter().map(|name| name.replace('-', " ")).collect();
        match obstacles.len() {
            0 => extent,
            1 => format!("{extent} Obstacle: {}.", obstacles[0]),
            _ => format!("{extent} Obstacles: {}.", listed(&obstacles, "and")),
        }
    }

    /// Returns the line that replaces [`Card::tile_caption`] under this figure's tile. It is usually the picture's
    /// title.
    fn figure_caption(&self, figure: &ShownFigure) -> Option<String> {
        if terms::shows_classes(&figure.name) {
            return Some(counted(self.explanation.facts.class_count, "class"));
        }
        let still = figure.still.as_ref().map(|still| &still.picture);
        let picture = self.files_of(figure).find_map(|file| file.picture.as_ref()).or(still);
        let picture = picture.filter(|_| self.has_default_alt && !terms::shows_distances(&figure.name))?;
        let knight = self.case.knight();
        let piece = knight.shown_name().map_or_else(|| knight.in_words(), str::to_owned);
        let title = first_sentence(&picture.alt, [&piece, &self.start]);
        Some(without_subject(title, &piece).to_owned())
    }

    fn figure_markup(&self, figure: &ShownFigure, slug: &str) -> Value {
        let added = |file: &AddedFile| {
            let Picture { width, height, ref alt, .. } = file.picture;
            let is_coarse = width.max(height) <= MAX_COARSE_TILE_SIDE;
            json!({ "path": file.path(slug), "width": width, "height": height, "alt": alt, "is_coarse": is_coarse })
        };
        json!({
            "name": figure.name,
            "finding": self.figure_caption(figure),
            "is_shaded": terms::is_shaded(&figure.name),
            "tile": figure.tile.as_ref().map(added),
            "still": figure.still.as_ref().map(added),
            "files": Value::from_iter(self.files_of(figure).map(file_markup)),
        })
    }
}

fn file_markup(file: &CardFile) -> Value {
    let is_shown = file.name.rsplit_once('.').is_some_and(|(_, extension)| SHOWN_BY_BROWSERS.contains(&extension));
    json!({ "name": file.name, "command": file.command, "picture": file.picture.as_ref().filter(|_| is_shown) })
}

/// A full stop inside one of the `names`, as in "St. George", ends no sentence.
fn first_sentence<'t>(text: &'t str, names: [&str; 2]) -> &'t str {
    let is_in = |name: &str, stop: usize| text.match_indices(name).any(|(at, _)| (at..at + name.len()).contains(&stop));
    let mut stops = text.match_indices(". ").map(|(stop, _)| stop);
    stops.find(|&stop| !names.iter().any(|name| is_in(name, stop))).map_or(text, |stop| &text[..stop])
}

/// Drops the piece's name, which the tile has already. So "From a1, the camel will fall" becomes "will fall".
fn without_subject<'t>(title: &'t str, piece: &str) -> &'t str {
    let from_start = title.strip_prefix("From ").and_then(|rest| rest.split_once(", "));
    let clause = from_start.map_or(title, |(_, clause)| clause);
    let after_article = ["The ", "the ", "This "].iter().find_map(|article| clause.strip_prefix(article));
    after_article.and_then(|rest| rest.strip_prefix(piece)?.strip_prefix(' ')).unwrap_or(title)
}

#[cfg(test)]
mod tests {
    use super::without_subject;

    #[test]
    fn a_title_loses_its_subject_only_if_that_is_the_piece() {
        assert_eq!(without_subject("From 0,0, the camel will fall off", "camel"), "will fall off");
        assert_eq!(without_subject("This (5,2)-knight visits 7 squares", "(5,2)-knight"), "visits 7 squares");
        for title in ["The camel’s moves split the board", "From a1, the centre is safest", "The king is stuck"] {
            assert_eq!(without_subject(title, "camel"), title);
        }
    }
}
