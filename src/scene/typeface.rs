//! A chain of faces, and words shaped in it.

use std::cell::RefCell;
use std::collections::HashMap;
use std::sync::Arc;

use xxhash_rust::xxh3::xxh3_64;

use super::face::{Word, is_invisible};
use super::{Direction, Face, bidi};

const MAX_CACHED_WORDS: usize = 20_000;

/// A face, and those that its missing glyphs come from.
#[derive(Debug, Clone)]
pub(crate) struct Typeface {
    faces: Arc<[Face]>,
    pub(super) id: u64,
}

impl Typeface {
    /// `faces` must not be empty.
    pub fn new(faces: Vec<Face>) -> Self {
        let ids: Vec<[u8; 8]> = faces.iter().map(|face| face.id().to_le_bytes()).collect();
        Self { faces: faces.into(), id: xxh3_64(ids.as_flattened()) }
    }

    /// Returns the letters that would be drawn as boxes.
    pub fn missing(&self, text: &str) -> String {
        let is_missing = |&letter: &char| !is_invisible(letter) && !self.faces.iter().any(|face| face.has(letter));
        text.chars().filter(is_missing).collect()
    }

    pub(super) fn word(&self, text: &str, direction: Direction) -> Arc<Word> {
        type Key = (u64, Direction, String);
        thread_local! {
            static WORDS: RefCell<HashMap<Key, Arc<Word>>> = RefCell::default();
        }
        WORDS.with_borrow_mut(|words| {
            if words.len() >= MAX_CACHED_WORDS {
                words.clear();
            }
            let word = words.entry((self.id, direction, text.to_owned()));
            Arc::clone(word.or_insert_with(|| Arc::new(self.shape(text, direction))))
        })
    }

    /// Returns the index in the chain of the first face that has `letter`, or else of one that shows a box for it.
    fn face_of(&self, letter: char) -> usize {
        let with_letter = self.faces.iter().position(|face| face.has(letter));
        with_letter.or_else(|| self.faces.iter().position(|face| face.shows_box_for(letter))).unwrap_or(0)
    }

    fn shape(&self, text: &str, direction: Direction) -> Word {
        let mut runs: Vec<(usize, String)> = Vec::new();
        for letter in text.chars().filter(|&letter| !bidi::is_control(letter)) {
            let face = self.face_of(letter);
            match runs.last_mut() {
                // A joiner works only if it is shaped together with its neighbours.
                Some((last_face, run)) if *last_face == face || is_invisible(letter) => run.push(letter),
                _ => runs.push((face, letter.to_string())),
            }
        }
        if direction == Direction::RightToLeft {
            runs.reverse();
        }
        let mut word = Word::default();
        for (face, run) in runs {
            self.faces[face].shape(&run, direction, &mut word);
        }
        word
    }
}
