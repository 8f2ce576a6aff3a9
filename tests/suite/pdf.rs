//! Our PDFs, as Poppler shows them and pdflatex sets them.

use image::RgbaImage;
use leapers::Format;

use crate::support::{Folder, assert_looks_alike, bytes, description, has, picture, project};

/// Latin Modern has CFF outlines.
const CFF_FONT: &str = "lmroman10-regular.otf";

fn has_poppler() -> bool {
    ["pdfinfo", "pdffonts", "pdftotext", "pdftoppm"].into_iter().all(has)
}

fn shown(folder: &Folder, name: &str, options: &str) -> RgbaImage {
    folder.ask(&format!("pdftoppm -png -singlefile {options} {name} shown"));
    picture(&folder.read("shown.png"))
}

/// Returns the name and type of each font, after asserting that it is an embedded subset with a map to Unicode.
fn fonts_in(folder: &Folder, name: &str) -> Vec<String> {
    let table = folder.ask(&format!("pdffonts {name}"));
    let ours = table.lines().filter(|row| row.contains("Identity-H"));
    let font = |row: &str| {
        let (font, rest) = row.split_once("Identity-H").unwrap();
        assert!(rest.trim_start().starts_with("yes yes yes"), "{row}");
        font.split_once('+').unwrap().1.split_whitespace().collect::<Vec<_>>().join(" ")
    };
    ours.map(font).collect()
}

#[test]
fn a_pdf_is_light_and_looks_like_its_png() {
    if !has_poppler() {
        return;
    }
    for line in [
        "reach 2,1 camel --topology modular --to 5,5 --theme dark",
        "roam --from d4 --fall --seed 3",
        "survival --from a1 --from d4 --simulate 500",
        "classes --board 5 --outside rim",
        "map --show lifetime --board 30",
        "reach --board 320 --cell 1 --cycle 9",
        "clock 12 --stride 5",
    ] {
        let folder = Folder::with("a.pdf", bytes(line, Format::Pdf));
        assert!(folder.read("a.pdf").len() < 100_000, "{line}");
        let ours = picture(&bytes(line, Format::Png));
        // Poppler snaps text and thin lines to its pixels, so it is given finer ones.
        let fine = shown(&folder, "a.pdf", "-r 288");
        assert_eq!(fine.dimensions(), (3 * ours.width(), 3 * ours.height()), "{line}");
        assert_looks_alike(&ours, &image::imageops::thumbnail(&fine, ours.width(), ours.height()), 0, 20, line);
    }
}

#[test]
fn the_page_never_shows_between_squares() {
    if !has("pdftocairo") {
        return;
    }
    let folder = Folder::new();
    folder.ok("reach --board 12 --bare --cell 7 --palette '#000,#004' -o a.pdf");
    // At this resolution no edge falls between two pixels.
    folder.ask("pdftocairo -png -singlefile -antialias best -r 131 a.pdf shown");
    let shown = picture(&folder.read("shown.png"));
    let inside = shown.enumerate_pixels().filter(|&(x, y, _)| x.max(y) + 1 < shown.width() && x.min(y) > 0);
    assert_eq!(inside.map(|(_, _, pixel)| pixel[0]).max(), Some(0));
}

#[test]
fn the_page_has_the_size_that_was_asked_for() {
    if !has_poppler() {
        return;
    }
    // 8.4 cm is 238.11 points, and 10 cm is 283.465.
    for (options, size) in
        [("--width 8.4cm --height 10cm --font-size 7pt --scale 3", "238.11 x 283.465"), ("--bare --cell 10", "60 x 60")]
    {
        let folder = Folder::new();
        folder.ok(&format!("reach {options} -o a.pdf"));
        let about = folder.ask("pdfinfo a.pdf");
        assert!(about.contains(size), "{about}");
        assert!(!about.contains("Date"), "{about}");
    }
}

#[test]
fn an_authors_words_stay_words_in_any_font() {
    if !has_poppler() || !has("kpsewhich") {
        return;
    }
    let folder = Folder::with("own.ttf", std::fs::read(project("fonts/SourceSans3-Semibold.ttf")).unwrap());
    folder.write("own.otf", std::fs::read(folder.ask(&format!("kpsewhich {CFF_FONT}")).trim()).unwrap());
    let title = r") Tj \ (/Length 3 >> endobj é ♞ 漢字";
    // Latin Modern has no box for a missing letter, so that comes from a third font.
    for (font, embedded, count) in
        [("own.ttf", "SourceSans3-Semibold CID TrueType", 2), ("own.otf", "LMRoman10-Regular CID Type 0C", 3)]
    {
        folder
            .ok(&format!("leaps --font {font} --title '{title}' --alt '/leapers-recipe <FEFF0041>' -o a.pdf -o a.png"));
        assert!(folder.words_in("a.pdf").contains(title), "{}", folder.words_in("a.pdf"));
        let fonts = fonts_in(&folder, "a.pdf");
        assert_eq!(fonts.len(), count, "{fonts:?}");
        assert!(fonts.iter().any(|font| font == embedded), "{fonts:?}");
        assert_eq!(folder.ok("recipe a.pdf").out, folder.ok("recipe a.png").out);
    }
}

#[test]
fn pdflatex_sets_three_figures_in_two_columns() {
    if !has_poppler() || !has("pdflatex") {
        return;
    }
    let folder = Folder::new();
    let lines = ["reach camel", "survival", "map --show lifetime"];
    let mut paper =
        r"\documentclass[twocolumn]{article}\usepackage{graphicx}\textwidth=17.4cm\columnsep=6mm".to_owned();
    paper += r"\textheight=24cm\oddsidemargin=-5mm\topmargin=-2cm\begin{document}";
    for (number, line) in lines.iter().enumerate() {
        folder.ok(&format!("{line} --width 8.4cm --height 11cm --font-size 8pt -o {number}.pdf"));
        paper += &format!(r"\sbox0{{\includegraphics{{{number}.pdf}}}}\typeout{{WIDE \the\wd0}}\noindent\usebox0\par");
    }
    folder.write("paper.tex", paper + r"\end{document}");
    let log = folder.ask("pdflatex -interaction=nonstopmode -halt-on-error paper.tex");
    assert!(!log.contains("Overfull"), "{log}");
    assert!(!log.to_lowercase().contains("warning"), "{log}");
    assert!(log.contains("(1 page"), "{log}");
    // 8.4 cm is 239 of TeX's points.
    assert_eq!(log.matches("WIDE 239.00").count(), 3, "{log}");
    assert!(fonts_in(&folder, "paper.pdf").len() >= 6);
    let words = folder.words_in("paper.pdf");
    for line in lines {
        let description = description(line);
        assert!(words.contains(description.split_once(". ").unwrap().0), "{line}: {words}");
    }
    assert_eq!(folder.run("recipe paper.pdf").status, Some(2));
}

#[test]
fn a_recipe_redraws_it_and_a_check_reads_it() {
    let manifest = "output = '.'\n[[figure]]\nkind = 'reach'\nknights = 'zebra'\nwidth = '9cm'\noutput = 'a.pdf'";
    let folder = Folder::with("figures.toml", manifest);
    folder.ok("build");
    let pdf = folder.read("a.pdf");
    folder.ok(&format!("{} --jobs 1 -o again.pdf", folder.recipe("a.pdf")));
    assert!(folder.read("again.pdf") == pdf);

    // A zlib header that names another level stands for another compressor.
    let first_stream = pdf.windows(9).position(|bytes| bytes == b"stream\n\x78\x9c").unwrap() + 8;
    let changed = |place: usize, byte: u8| [&pdf[..place], &[byte], &pdf[place + 1..]].concat();
    let damaged = changed(first_stream + 40, !pdf[first_stream + 40]);
    let cut = pdf[..pdf.len() - 30].to_vec();
    for (file, status) in [(changed(first_stream, 0xda), 0), (damaged, 1), (bytes("reach", Format::Pdf), 1), (cut, 1)] {
        folder.write("a.pdf", file);
        assert_eq!(folder.run("build --check").status, Some(status));
    }
    assert_eq!(folder.run("recipe a.pdf").status, Some(2));
}

const REWRITES: [&str; 5] =
    ["", "--linearize", "--object-streams=generate", "--qdf", "--linearize --object-streams=generate"];

#[test]
fn recipe_and_embed_read_a_pdf_that_qpdf_has_rewritten() {
    if !has("qpdf") {
        return;
    }
    let folder = Folder::new();
    let ours = bytes(r"reach camel --width 8.4cm --title 'Ré (x) \ 马'", Format::Pdf);
    for original in [ours, std::fs::read(project("tests/released/0.3/stored/leaps.pdf")).unwrap()] {
        folder.write("a.pdf", &original);
        folder.write("original.pdf", &original);
        let read = || ["recipe a.pdf", "embed a.pdf"].map(|line| folder.ok(line).out);
        let expected = read();
        for options in REWRITES {
            folder.ask(&format!("qpdf {options} original.pdf a.pdf"));
            assert_eq!(read(), expected, "{options}");
        }
    }
}

#[test]
fn a_damaged_pdf_is_read_or_refused() {
    if !has("qpdf") {
        return;
    }
    let folder = Folder::with("original.pdf", bytes("leaps --bare", Format::Pdf));
    for options in REWRITES {
        folder.ask(&format!("qpdf --static-id {options} original.pdf whole.pdf"));
        let whole = folder.read("whole.pdf");
        for place in (0..whole.len() - 8).step_by(whole.len() / 12) {
            for damage in [&b""[..], b"99999999", b"[<<[<<[("] {
                folder.write("a.pdf", [&whole[..place], damage, &whole[place + 8..]].concat());
                let ran = folder.run("recipe a.pdf");
                assert!(matches!(ran.status, Some(0 | 2)), "{options} at {place}: {}", ran.err);
            }
        }
    }
}
