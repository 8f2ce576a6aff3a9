//! Reads an SVG's metadata back.

use crate::encode::writer::{DARK_KEY, Metadata, RECIPE_KEY};

pub(super) fn metadata(bytes: &[u8]) -> Option<Metadata> {
    let (text, _, _) = encoding_rs::UTF_8.decode(bytes);
    let document = roxmltree::Document::parse(&text).ok()?;
    let root = document.root_element();
    let metadata = |key: &str| root.children().find(|node| node.attribute("class") == Some(key));
    let content = |node: roxmltree::Node<'_, '_>| node.text().unwrap_or_default().to_owned();
    // An author may have taken out the size, and the recipe is still good.
    let side = |name: &str| root.attribute(name).and_then(|side| side.parse().ok()).unwrap_or(0.0);
    Some(Metadata {
        recipe: metadata(RECIPE_KEY).map(content),
        description: root.children().find(|node| node.has_tag_name("desc")).map(content),
        is_dark: metadata(DARK_KEY).is_some(),
        pixels: ["width", "height"].map(side),
        inches_wide: None,
    })
}
