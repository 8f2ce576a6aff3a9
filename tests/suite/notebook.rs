//! The manual's cell for a notebook runs, with a stand-in for IPython's display.

use crate::support::{Folder, has, project};

const DISPLAY: &str = "def Image(data): return data\ndef display(image): print(image[1:4].decode())\n";

#[test]
fn the_cell_shows_a_picture_and_prints_its_numbers() {
    if !has("python3") {
        return;
    }
    let page = std::fs::read_to_string(project("docs/publishing.md")).unwrap();
    let cell = page.split("```python\n").nth(1).unwrap().split("```").next().unwrap();
    let folder = Folder::with("cell.py", cell);
    folder.write("IPython/__init__.py", "");
    folder.write("IPython/display.py", DISPLAY);
    let ran = folder.shell("python3 cell.py");
    // A camel keeps to the 32 squares of its colour.
    assert_eq!(ran.status, Some(0), "{}{}", ran.out, ran.err);
    assert!(ran.out.starts_with("PNG\n32 squares"), "{}{}", ran.out, ran.err);
}
