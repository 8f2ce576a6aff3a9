//! What the look decides in text and TeX: the names of squares, the title, and whether notes stand round a table.

use itertools::Itertools;

use super::tex;
use crate::chess::{Case, Square};
use crate::figure::{PagePart, ResolvedLook};
use crate::scene::Section;

#[derive(Clone, Copy)]
pub(super) struct Wording<'a> {
    look: &'a ResolvedLook,
    has_several_cases: bool,
    starts_vary: bool,
    markup: Markup,
}

/// A report is written in plain text or in TeX. Markdown is made from the plain text.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Markup {
    Plain,
    Tex,
}

impl Markup {
    fn title(self, text: &str) -> Section<'static> {
        match self {
            Self::Plain => Section::Title(text.to_owned()),
            Self::Tex => Section::Lines(vec![tex::title(text)]),
        }
    }

    fn paragraph(self, text: String) -> Section<'static> {
        Section::Paragraph(if self == Self::Tex { tex::paragraph(&text) } else { text })
    }

    fn suits_heading(self, heading: &str) -> bool {
        const MAX_LETTERS: usize = 40;
        match self {
            _ if heading.is_empty() => false,
            Self::Plain => heading.chars().count() <= MAX_LETTERS,
            Self::Tex => tex::suits_heading(heading),
        }
    }
}

impl<'a> Wording<'a> {
    pub fn new(look: &'a ResolvedLook, cases: &[Case]) -> Self {
        let starts_vary = !cases.iter().map(Case::start).all_equal();
        Self { look, has_several_cases: cases.len() > 1, starts_vary, markup: Markup::Plain }
    }

    pub fn in_markup(self, markup: Markup) -> Self {
        Self { markup, ..self }
    }

    /// Only `--hide` hides a part of a report, because `--bare` is about pictures.
    fn shows(self, part: PagePart) -> bool {
        !self.look.hide.contains(&part)
    }

    pub fn shows_notes(self) -> bool {
        self.shows(PagePart::Notes)
    }

    /// Returns the sections that open a report: the author's title, or none.
    pub fn opening(self) -> Vec<Section<'static>> {
        let title = self.look.title.as_deref().filter(|title| !title.is_empty() && self.shows(PagePart::Title));
        Vec::from_iter(title.map(|title| self.markup.title(title)))
    }

    /// Returns a paragraph about a table, unless notes are hidden.
    pub fn note(self, text: String) -> Option<Section<'static>> {
        self.shows_notes().then_some(self.markup.paragraph(text))
    }

    /// Returns a paragraph that names one of several cases, if the note that would name it is hidden.
    pub fn name_for_hidden_note(self, name: &str) -> Option<Section<'static>> {
        (self.has_several_cases && !self.shows_notes()).then(|| self.markup.paragraph(format!("{name}:")))
    }

    /// Returns the paragraph over one case's table: its note, or just its name if notes are hidden.
    pub fn note_or_name(self, note: String, name: &str) -> Option<Section<'static>> {
        self.note(note).or_else(|| self.name_for_hidden_note(name))
    }

    /// Returns a heading for each case that tells it from the others, like `from a1`. If any heading is too long, the
    /// cases are numbered instead, and the sections that are returned are the key to the numbers.
    pub fn column_headings(self, cases: &[Case]) -> (Vec<String>, Vec<Section<'static>>) {
        let knights_vary = !cases.iter().map(Case::knight).all_equal();
        let boards_vary = !cases.iter().map(Case::surface).all_equal();
        let heading = |case: &Case| {
            let parts = [
                knights_vary.then(|| case.knight().in_words()),
                boards_vary.then(|| format!("on {}", case.surface())),
                self.starts_vary.then(|| format!("from {}", self.look.start_name(case, self.starts_vary))),
            ];
            parts.into_iter().flatten().join(" ")
        };
        let headings: Vec<String> = cases.iter().map(heading).collect();
        if !self.has_several_cases || headings.iter().all(|heading| self.markup.suits_heading(heading)) {
            return (headings, Vec::new());
        }
        let numbered = |(number, case): (usize, &Case)| {
            (format!("case {number}"), self.markup.paragraph(format!("Case {number}: {}.", self.case(case))))
        };
        (1..).zip(cases).map(numbered).unzip()
    }

    /// Describes a case in the author's coordinates, like `(2,1)-knight on 8×8 from a1`.
    pub fn case(self, case: &Case) -> String {
        format!("{} from {}", case.without_start(), self.look.start_name(case, self.starts_vary))
    }

    /// Names a state, given its name in data. That is `x,y`, or a word for a state that is not a square.
    pub fn state(self, case: &Case, name: &str) -> String {
        let square = name.split_once(',').and_then(|(x, y)| Some(Square::new(x.parse().ok()?, y.parse().ok()?)));
        square.map_or_else(|| name.to_owned(), |square| plain_minus(&self.look.naming(case).label(square)))
    }
}

/// Tables get pasted into programs, which read only a hyphen as a minus.
pub(super) fn plain_minus(name: &str) -> String {
    name.replace('−', "-")
}
