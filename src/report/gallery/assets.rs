//! The page's templates, style and script, which are compiled in.

macro_rules! asset {
    ($path:literal) => {
        include_str!(concat!("../../../templates/gallery/", $path))
    };
}

pub(super) const TEMPLATES: [(&str, &str); 3] =
    [("opening", asset!("opening.html")), ("card", asset!("card.html")), ("closing", asset!("closing.html"))];

pub(super) const STYLE: &[&str] =
    &[asset!("style/page.css"), asset!("style/wall.css"), asset!("style/axes.css"), asset!("style/card.css")];

/// Each module comes after those that it imports.
const MODULES: &[&str] = &[
    asset!("script/dom.js"),
    asset!("script/address.js"),
    asset!("script/theme.js"),
    asset!("script/cards.js"),
    asset!("script/search.js"),
    asset!("script/filters.js"),
    asset!("script/controls.js"),
    asset!("script/notice.js"),
    asset!("script/tile.js"),
    asset!("script/wall.js"),
    asset!("script/scale.js"),
    asset!("script/axes.js"),
    asset!("script/files.js"),
    asset!("script/figure.js"),
    asset!("script/card.js"),
    asset!("script/clicks.js"),
    asset!("script/dialog.js"),
    asset!("script/main.js"),
];

/// Joins the modules into one script, because a page that is opened from a folder may not import any. So no two modules
/// may use the same top-level name.
pub(super) fn script() -> String {
    let lines = MODULES.iter().flat_map(|module| module.lines()).filter(|line| !line.starts_with("import "));
    lines.flat_map(|line| [line.strip_prefix("export ").unwrap_or(line), "\n"]).collect()
}
