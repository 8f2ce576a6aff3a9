//! Chinese, Arabic and Hebrew words, in tables, prose and PDF.

use leapers::Format;

use crate::support::{Folder, text};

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
