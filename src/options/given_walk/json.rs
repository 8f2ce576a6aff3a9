//! Walks in the JSON that `roam` and `tour` write, and the path in that of `reach --to`.

use serde::Deserialize;

use super::saved_for::{SavedBlocks, SavedFor};
use super::{GivenWalk, Squares};
use crate::chess::Square;
use crate::error::{Error, Result, quoted};

/// This is a whole document, which has `cases`, or one case that was cut out of it.
#[derive(Deserialize)]
struct Record {
    cases: Option<Vec<Record>>,
    knight: Option<Vec<[u32; 2]>>,
    width: Option<u32>,
    height: Option<u32>,
    topology: Option<String>,
    blocked: Option<Vec<[i64; 2]>>,
    #[serde(alias = "tour", alias = "path")]
    walk: Option<Vec<[i64; 2]>>,
}

pub(super) fn read(text: &str) -> Result<Option<Vec<GivenWalk>>> {
    // Chess moves may open with a comment in braces.
    if !text.trim_start().strip_prefix('{').is_some_and(|rest| rest.trim_start().starts_with('"')) {
        return Ok(None);
    }
    let mut document: Record = serde_json::from_str(text).map_err(|error| {
        Error::input(format!("its JSON cannot be read: {}", quoted(&error.to_string())))
            .with_hint("give the file as `roam` or `tour` wrote it")
    })?;
    let records = document.cases.take().unwrap_or_else(|| vec![document]);
    let walks: Vec<GivenWalk> = records.iter().filter_map(Record::walk).collect();
    if walks.is_empty() {
        return Err(Error::input("its JSON records no walk, tour or path")
            .with_hint("give the JSON of `roam`, of a `tour` that was found, or of `reach --to`"));
    }
    Ok(Some(walks))
}

fn squares(pairs: &[[i64; 2]]) -> Vec<Square> {
    pairs.iter().map(|&[x, y]| Square::new(x, y)).collect()
}

impl Record {
    fn walk(&self) -> Option<GivenWalk> {
        Some(GivenWalk { squares: Squares::Exact(squares(self.walk.as_ref()?)), saved_for: self.saved_for() })
    }

    fn saved_for(&self) -> Option<SavedFor> {
        let parts: Vec<String> = self.knight.as_ref()?.iter().map(|[a, b]| format!("{a},{b}")).collect();
        Some(SavedFor::Options {
            knight: parts.join("+"),
            size: format!("{}x{}", self.width?, self.height?),
            topology: self.topology.clone()?,
            blocks: self.blocked.as_ref().map_or(SavedBlocks::None, |pairs| SavedBlocks::Listed(squares(pairs))),
        })
    }
}
