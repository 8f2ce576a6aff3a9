//! Reads the recipe that a figure carries.
//!
//! A recipe is never trusted. It goes through the options' own parsers, cannot name an output, and is printed from the
//! values that came out.

use crate::commands;
use crate::error::{Error, Result, quoted};
use crate::request::{RECIPE_FORMAT, Recipe, Request, StoredRecipe};
use crate::scene::Outputs;
use crate::text::parse::clean;

fn damaged(fault: &str) -> Error {
    Error::input(format!("its recipe is damaged: {fault}")).with_hint("draw the figure again")
}

pub(crate) fn read(text: &str) -> Result<Recipe> {
    let value: serde_json::Value = serde_json::from_str(text).map_err(|_| damaged("it is not JSON"))?;
    if let Some(format) = value["format"].as_u64().filter(|&format| format > RECIPE_FORMAT) {
        let message = format!("its recipe is of format {format}, and this release reads up to {RECIPE_FORMAT}");
        return Err(Error::input(message).with_hint("upgrade leapers"));
    }
    let mut stored: StoredRecipe = serde_json::from_value(value).map_err(|_| damaged("it lacks a recipe's keys"))?;
    let name = clean(&stored.command);
    let Some(&kind) = commands::ALL.iter().find(|kind| kind.name == name && kind.outputs().has_any(Outputs::PICTURES))
    else {
        return Err(damaged(&format!("{} draws no figure", quoted(&stored.command))));
    };

    let mut options = Vec::new();
    for mut option in Request::new(kind).options() {
        if let Some(texts) = stored.options.remove(option.flag.key).filter(|texts| !texts.is_empty()) {
            option.replace(&texts).map_err(|error| damaged(error.message()))?;
            options.push((option.flag, option.recipe_texts()));
        }
    }
    match stored.options.keys().next() {
        Some(key) => Err(damaged(&format!("it cannot hold {}", quoted(key)))),
        None => Ok(Recipe { kind, options }),
    }
}
