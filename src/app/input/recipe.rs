//! Reads the recipe that a figure carries.
//!
//! A recipe is never trusted. It goes through the options' own parsers, cannot name an output, and is printed from the
//! values that came out.

use crate::commands;
use crate::error::{Error, Result, quoted};
use crate::request::{RECIPE_FORMAT, Recipe, Request, StoredRecipe, suits_a_part};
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
    checked(serde_json::from_value(value).map_err(|_| damaged("it lacks a recipe's keys"))?)
}

fn checked(mut stored: StoredRecipe) -> Result<Recipe> {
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
    if let Some(key) = stored.options.keys().next() {
        return Err(damaged(&format!("it cannot hold {}", quoted(key))));
    }
    if stored.parts.is_empty() == kind.has_parts() {
        return Err(damaged(&format!("its parts do not suit `{kind}`")));
    }
    Ok(Recipe { kind, options, parts: stored.parts.into_iter().map(checked_part).collect::<Result<_>>()? })
}

fn checked_part(stored: StoredRecipe) -> Result<Recipe> {
    let part = checked(stored)?;
    part.kind.check_as_part().map_err(|error| damaged(error.message()))?;
    match part.options.iter().find(|(flag, _)| !suits_a_part(flag)) {
        Some((flag, _)) => Err(damaged(&format!("a part cannot hold `{}`", flag.key))),
        None => Ok(part),
    }
}
