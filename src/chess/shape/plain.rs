//! Tuned reading of the text that programs write for a large shape: a full rectangle of `.` and `#`.
//!
//! Such a text has no name, heading, separator or empty row, so the general reader would guess at nothing. It takes a
//! dozen passes to learn that, and this takes two.

use super::{Shape, rectangle};
use crate::chess::SquareSet;

/// Returns `None` for any other text, and for one that the general reader refuses.
pub(super) fn read(text: &str) -> Option<Shape> {
    let width = text.find(['\r', '\n'])?;
    let line_end: &[u8] = if text[width..].starts_with("\r\n") { b"\r\n" } else { b"\n" };
    let stride = width + line_end.len();
    let height = text.len().div_ceil(stride);
    let rectangle = rectangle(width, height).ok()?;
    let mut gaps = SquareSet::empty(rectangle);
    for (line, y) in text.as_bytes().chunks(stride).zip((0..height).rev()) {
        let (row, end) = line.split_at_checked(width)?;
        // A fold has no early exit, so it vectorises.
        let is_plain = row.iter().fold(true, |is_plain, &cell| is_plain & ((cell == b'.') | (cell == b'#')));
        if !is_plain || !(end == line_end || end.is_empty()) {
            return None;
        }
        gaps.insert_marked(y, row, |&cell| cell == b'#');
    }
    (gaps.count() < rectangle.area()).then_some(Shape { rectangle, gaps, names: None, pieces: Vec::new() })
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::chess::shape::text;
    use crate::testing::seeded;

    proptest! {
        #![proptest_config(seeded(300))]

        #[test]
        fn it_reads_what_the_general_reader_does(
            cells in prop::collection::vec(prop::sample::select(&['.', '#'][..]), 2..200),
            width in 1..80usize,
            line_end in prop::sample::select(&["\n", "\r\n"][..]),
            last_end in prop::sample::select(&["", "\n", "\r\n", "\n\n", "K"][..]),
        ) {
            let rows: Vec<String> = cells.chunks_exact(width.min(cells.len() / 2)).map(String::from_iter).collect();
            let whole = rows.join(line_end) + last_end;
            let is_plain = last_end.is_empty() || last_end == line_end;
            prop_assert_eq!(read(&whole), text::read(&whole, None).ok().filter(|_| is_plain));
        }
    }
}
