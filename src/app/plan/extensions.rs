//! Picks a format from a file's extension, and says how to convert to the formats that we do not write.

use std::path::Path;

use crate::encode::Format;
use crate::error::{Error, Result, quoted};
use crate::request::Kind;
use crate::text::parse::clean;
use crate::text::prose::listed;

/// These ffmpeg filters flatten each frame onto white, since a video has no transparency. `premultiply` flattens onto
/// black, and negating the colours before and after it makes that white.
const VIDEO_FILTERS: &str = "format=gbrap,negate,premultiply=inplace=1,negate,fps=50,format=yuv420p,crop";

pub(super) fn format_of(name: &str, kind: Kind, asked: Option<Format>) -> Result<Format> {
    let is_folder = name.ends_with(['/', '\\']);
    let extension = Path::new(name).extension().filter(|_| !is_folder).and_then(|extension| extension.to_str());
    let extension = clean(extension.unwrap_or_default());
    let format = match (extension.parse::<Format>().ok(), asked) {
        (Some(from_extension), Some(asked)) if from_extension != asked => {
            return Err(Error::input(format!("{} is not a name for {asked}", quoted(name))).with_hint(format!(
                "end it with .{}, or drop `--format` to let the extension pick {from_extension}",
                asked.extension()
            )));
        }
        (_, Some(format)) | (Some(format), None) => format,
        (None, None) => return Err(refusal(name, &extension, kind)),
    };
    kind.check_format(format)?;
    Ok(format)
}

fn refusal(name: &str, extension: &str, kind: Kind) -> Error {
    // An unset variable leaves such a name, as in `-o $name.gif`.
    let file = name.rsplit(['/', '\\']).next().unwrap_or(name);
    if file.strip_prefix('.').is_some_and(|ending| ending.parse::<Format>().is_ok()) {
        return Error::input(format!("the name {} has nothing before its extension", quoted(name)))
            .with_hint(format!("put a name there, as in `{kind}{file}`"));
    }
    let formats = kind.formats();
    let extensions: Vec<String> = formats.iter().map(|format| format!(".{}", format.extension())).collect();
    let ending_hint = format!("end it with {}", listed(&extensions, "or"));
    if let Some((source, how_to)) = conversion_to(extension) {
        let message = format!("cannot write {}: .{extension} is not one of our formats", quoted(name));
        return Error::input(message).with_hint(if formats.contains(&source) { how_to } else { ending_hint });
    }
    let hint = if name == "-" { "use `--format` without `-o` for standard output".to_owned() } else { ending_hint };
    Error::input(format!("the name {} does not say which format to write", quoted(name))).with_hint(hint)
}

/// Returns the format of ours that converts to `extension`, and a hint that says how.
fn conversion_to(extension: &str) -> Option<(Format, String)> {
    let write_then_run = |options: &str, command: &str| format!("write {options}, and then run `{command}`");
    Some(match extension {
        "mp4" | "m4v" | "mov" | "mkv" | "webm" | "avi" | "ogv" | "mpg" | "mpeg" | "wmv" => {
            let command = format!("ffmpeg -i a.png -vf {VIDEO_FILTERS} a.{extension}");
            (Format::Gif, write_then_run("`--animate -o a.png`", &command))
        }
        // These formats have no transparency, so the picture is laid on white.
        "jpg" | "jpeg" | "ppm" => {
            (Format::Png, write_then_run("`-o a.png`", &format!("magick a.png -flatten a.{extension}")))
        }
        "avif" | "bmp" | "tif" | "tiff" | "jxl" | "heic" | "ico" | "tga" => {
            (Format::Png, write_then_run("`-o a.png`", &format!("magick a.png a.{extension}")))
        }
        "apng" => {
            (Format::Gif, "use `--animate -o a.png`, or keep the name and add `--animate --format png`".to_owned())
        }
        "eps" => (Format::Pdf, write_then_run("`-o a.pdf`", "pdftops -eps a.pdf")),
        "ps" => (Format::Pdf, write_then_run("`-o a.pdf`", "pdftops a.pdf")),
        "emf" | "wmf" => (Format::Svg, write_then_run("`-o a.svg`", &format!("inkscape a.svg -o a.{extension}"))),
        "svgz" => (Format::Svg, write_then_run("`-o a.svg`", "gzip -c a.svg > a.svgz")),
        "xls" | "xlsx" | "ods" | "tsv" => (Format::Csv, "write `-o a.csv`, which any spreadsheet opens".to_owned()),
        _ => return None,
    })
}
