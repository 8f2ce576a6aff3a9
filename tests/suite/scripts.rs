//! Chinese, Arabic and Hebrew words, in tables, prose and PDF.

use leapers::Format;

use crate::support::{Folder, has, text};

/// Counts a terminal's columns, for text whose only wide letters are Chinese.
fn columns(line: &str) -> usize {
    line.chars().map(|letter| if letter >= '\u{3000}' { 2 } else { 1 }).sum()
}

#[test]
fn chinese_names_keep_a_tables_columns_straight() {
    let folder = Folder::with("pad", "中文.\n...\n");
    for (format, rows) in [("text", 8), ("md", 9)] {
        let table = folder.ok(&format!("matrix --shape pad --format {format}")).out;
        let widths: Vec<usize> = table.split("\n\n").nth(1).unwrap().lines().map(columns).collect();
        assert_eq!(widths, vec![widths[0]; rows], "{table}");
    }
}

#[test]
fn chinese_prose_is_wrapped_at_88_columns() {
    let report = text(&format!("reach --title {}", "马".repeat(100)), Format::Text);
    assert_eq!(report.lines().take(3).map(columns).collect::<Vec<_>>(), [88, 88, 24], "{report}");
}

#[test]
fn right_to_left_words_are_copied_from_a_pdf_as_they_were_typed() {
    if !has("pdftotext") {
        return;
    }
    let folder = Folder::new();
    for typed in ["السلام عليكم", "لا إله إلا الله", "مُحَمَّد", "שָׁלוֹם עולם", "אב (גד) הו"]
    {
        folder.ok(&format!("leaps --title '{typed}' -o a.pdf"));
        let copied = folder.ask("pdftotext a.pdf -").replace(['\u{202b}', '\u{202c}'], "");
        let typed: String = unicode_normalization::UnicodeNormalization::nfc(typed).collect();
        assert_eq!(copied.lines().next().unwrap(), typed);
    }
}

#[test]
fn latin_words_after_hebrew_stand_to_its_left_in_their_own_order() {
    if !has("pdftotext") {
        return;
    }
    let folder = Folder::new();
    folder.ok("reach --subtitle 'שלום abc def' -o a.pdf");
    let boxes = folder.ask("pdftotext -bbox a.pdf -");
    let left = |letter: &str| -> f32 {
        let word = boxes.lines().find(|line| line.contains("<word") && line.contains(letter)).unwrap();
        word.split('"').nth(1).unwrap().parse().unwrap()
    };
    assert!([left("abc"), left("def"), left("ש")].is_sorted(), "{boxes}");
}
