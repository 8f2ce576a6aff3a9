//! The markup of `embed`, in Chromium, a Markdown parser and pdflatex.

use pulldown_cmark::{Event, Options, Parser, Tag};

use crate::browser::chromium;
use crate::support::{Folder, has, picture, project};

const WORDS: &str = r#"<b>"A" & ]( *c* `d` \e{ 50% #1 $x^2$ ~ é"#;

#[test]
fn a_light_and_a_dark_file_of_one_figure_make_one_picture() {
    let folder = Folder::with("ink.toml", std::fs::read(project("templates/themes/dark.toml")).unwrap());
    for extension in ["png", "svg", "gif"] {
        folder.ok(&format!(
            "reach --bare --cell 5 --scale 2 --background none --theme light --theme ink.toml -o {{theme}}.{extension}"
        ));
        folder.ok(&format!("reach camel --bare --cell 5 -o other.{extension}"));
        let markup = folder.ok(&format!("embed ink.{extension} other.{extension} light.{extension}")).out;
        let (pair, other) = markup.split_once("\n\n").unwrap();
        assert!(pair.starts_with(&format!("<picture>\n  <source srcset=\"ink.{extension}\"")), "{pair}");
        assert!(pair.contains(&format!(r#"<img src="light.{extension}" width="40" height="40""#)), "{pair}");
        assert!(other.starts_with(&format!(r#"<img src="other.{extension}" width="40""#)), "{other}");
        assert!(other.contains(r#"alt="The camel reaches"#), "{other}");
    }
}

#[test]
fn its_page_fits_a_phone_and_can_be_read_in_light_and_dark() {
    if !has("chromium") {
        return;
    }
    let folder = Folder::new();
    folder.ok(&format!(
        "reach --theme light --theme dark --background none --scale 2 --alt '{WORDS}' -o 'a, #1?/{{theme}}.png'"
    ));
    let markup = folder.ok("embed 'a, #1?/light.png' 'a, #1?/dark.png'").out;
    let report = "onload = () => { const image = document.images[0];
        console.log('SEEN', encodeURIComponent(JSON.stringify([document.documentElement.scrollWidth, image.width,
            image.currentSrc.split('/').pop(), image.alt, document.body.innerText.trim()])), 'SEEN') }";
    folder.write("post.html", format!("<!doctype html><meta charset=utf-8>{markup}<script>{report}</script>"));
    // Chromium's own window cannot be as narrow as a phone.
    folder.write(
        "phone.html",
        "<!doctype html><body style=margin:0><iframe src=post.html style=border:0 width=375 height=600></iframe>",
    );
    // Blink numbers its schemes from dark.
    for (scheme, file) in [(0, "dark.png"), (1, "light.png")] {
        let setting = format!("--blink-settings=preferredColorScheme={scheme}");
        let ran = chromium(&folder, &[&setting, "--window-size=600,800", "--screenshot=shot.png"], "phone.html");
        let seen =
            percent_encoding::percent_decode_str(ran.err.split("SEEN").nth(1).unwrap().trim()).decode_utf8().unwrap();
        assert_eq!(
            serde_json::from_str::<serde_json::Value>(&seen).unwrap(),
            serde_json::json!([375, 359, file, WORDS, ""])
        );
        let shot = picture(&folder.read("shot.png"));
        let title: Vec<u8> =
            (12..300).flat_map(|x| (12..30).map(move |y| (x, y))).map(|(x, y)| shot.get_pixel(x, y)[1]).collect();
        assert!(title.iter().max().unwrap() - title.iter().min().unwrap() > 170, "{file}");
    }
}

#[test]
fn markdown_keeps_the_words_and_the_name() {
    let folder = Folder::new();
    folder.ok(&format!("leaps --alt '{WORDS}' -o 'a (1).svg'"));
    let markup = folder.ok("embed 'a (1).svg' --format MD").out;
    let mut addresses = Vec::new();
    let mut alt = String::new();
    for event in Parser::new_ext(&markup, Options::all().difference(Options::ENABLE_SMART_PUNCTUATION)) {
        match event {
            Event::Start(Tag::Image { dest_url, .. }) => addresses.push(dest_url.to_string()),
            Event::Text(text) => alt += &text,
            other => assert!(matches!(other, Event::Start(Tag::Paragraph) | Event::End(_)), "{other:?}"),
        }
    }
    assert_eq!((addresses, alt), (vec!["a%20%281%29.svg".to_owned()], format!("{WORDS}\u{200b}")));
}

/// Each of these figures needs another form of Markdown.
const MARKDOWN_FORMS: [&str; 4] =
    ["", "--scale 2", "--background none", "--theme light --theme dark --width 50 --width 90"];

/// Draws a figure with the alt text `Words`, and writes its Markdown to `post.md`.
fn markdown_post(options: &str) -> Folder {
    let folder = Folder::new();
    folder.ok(&format!("leaps --bare --cell 9 --alt Words {options} -o {{theme}}-{{width}}.png"));
    folder.write("post.md", folder.ok(&format!("embed --format md {}", folder.names("").join(" "))).out);
    folder
}

#[test]
fn pandoc_keeps_the_picture_in_latex_and_prints_no_caption() {
    if !has("pandoc") {
        return;
    }
    for options in MARKDOWN_FORMS {
        let folder = markdown_post(options);
        let latex = folder.ask("pandoc post.md --to latex");
        assert_eq!(latex.matches(r"\includegraphics").count(), 1, "{latex}");
        assert!(!latex.contains(r"\caption"), "{latex}");
        let html = folder.ask("pandoc post.md --to html");
        assert_eq!(html.matches("Words").count(), 1, "{html}");
    }
}

#[test]
fn commonmark_puts_the_image_inside_the_picture() {
    for options in &MARKDOWN_FORMS[1..] {
        let markup = markdown_post(options).text("post.md");
        let events: Vec<Event<'_>> = Parser::new(&markup).collect();
        let [_, Event::InlineHtml(first), .., Event::Start(Tag::Image { .. }), _, _, Event::InlineHtml(last), _] =
            &events[..]
        else {
            panic!("{events:?}")
        };
        assert!(first.starts_with("<picture"), "{markup}");
        assert_eq!(&**last, "</picture>");
    }
}

#[test]
fn markdown_shows_a_scaled_figure_at_its_true_width() {
    assert!(markdown_post("--scale 2").text("post.md").contains(r#"<source srcset="light-45.png" width="45""#));
}

#[test]
fn a_lone_transparent_light_figure_gets_a_light_backing() {
    let folder = markdown_post("--background none");
    for markup in [folder.text("post.md"), folder.ok("embed light-45.png").out] {
        assert!(markup.contains("color-scheme:light;background:Canvas"), "{markup}");
    }
}

#[test]
fn widths_of_one_figure_make_one_picture_although_their_type_differs() {
    let folder = Folder::new();
    folder.ok("leaps -o wide.svg");
    folder.ok("leaps --width 360 --font-size 15 -o narrow.svg");
    let markup = folder.ok("embed wide.svg narrow.svg").out;
    assert!(markup.starts_with("<picture>\n  <source srcset=\"narrow.svg\""), "{markup}");
    assert_eq!(markup.matches("<img").count(), 1, "{markup}");
}

#[test]
fn pdflatex_sets_it_at_its_true_size_or_within_the_line() {
    if !has("pdflatex") || !has("pdfimages") {
        return;
    }
    let folder = Folder::new();
    folder.ok(&format!("leaps --width 8.4cm --scale 3 --alt '{WORDS}' -o 'my_figures/a b&c.pdf' -o small.png"));
    folder.ok("leaps -o wide.pdf");
    let markup = folder.ok("embed 'my_figures/a b&c.pdf' small.png wide.pdf").out;
    assert_eq!(markup.matches(r"\else8.4cm").count(), 2, "{markup}");
    folder.write(
        "paper.tex",
        format!(r"\documentclass{{article}}\usepackage{{graphicx}}\begin{{document}}{markup}\end{{document}}"),
    );
    assert!(!folder.ask("pdflatex -interaction=nonstopmode -halt-on-error paper.tex").contains("Overfull"));
    // A scale of 3 gives three times 96 pixels an inch.
    assert!(folder.ask("pdfimages -list paper.pdf").contains(" 288 "));
}

#[test]
fn what_cannot_be_embedded_is_refused() {
    let folder = Folder::with("notes.txt", "no figure");
    folder.ok("leaps -o a.svg -o a.pdf -o a.webp -o 50%.pdf");
    for (line, complaint) in [
        ("embed a.svg a.webp", "WebP holds none"),
        ("embed notes.txt", "holds no description"),
        ("embed absent.png", "cannot read"),
        ("embed a.pdf --format html", "cannot show the PDF"),
        ("embed a.svg --format tex", "cannot include"),
        ("embed 50%.pdf", "would misread"),
        ("embed a.pdf --url-prefix /a/", "is for a web page"),
        ("embed a.svg --format htm", "did you mean `html`"),
    ] {
        assert_eq!(folder.refuses(line, complaint).out, "", "{line}");
    }
}

#[cfg(unix)]
#[test]
fn a_name_that_pdflatex_cannot_include_is_refused() {
    let folder = Folder::new();
    folder.ok("leaps -o a.pdf");
    for name in ["~a.pdf", "Mi.Pdf", "a.out", "plain", "a.pdf ", " a.pdf", "|a.pdf", "a$HOME.pdf"] {
        folder.write(name, folder.read("a.pdf"));
        folder.refuses(&format!("embed '{name}'"), "would misread");
    }
}

#[cfg(unix)]
#[test]
fn pdflatex_includes_the_odd_names_that_are_accepted() {
    if !has("pdflatex") {
        return;
    }
    let folder = Folder::new();
    folder.ok("leaps --bare -o a.pdf");
    let mut markup = String::new();
    for name in ["./~a.pdf", "b~|.pdf", "C.PDF", "d.e.pdf", "f--[g],=;:!?.pdf", "é&.pdf"] {
        folder.write(name, folder.read("a.pdf"));
        markup += &folder.ok(&format!("embed '{name}'")).out;
    }
    folder.write(
        "paper.tex",
        format!(r"\documentclass{{article}}\usepackage{{graphicx}}\begin{{document}}{markup}\end{{document}}"),
    );
    folder.ask("pdflatex -interaction=nonstopmode -halt-on-error paper.tex");
}
