//! The corrected line as it is gathered: options whose values are known to parse, and values that still lack an option.

use std::collections::BTreeMap;
use std::path::Path;

use super::other_words::Meaning;
use crate::app::input::{FORMAT, Invocation, OUTPUT, Subcommand};
use crate::app::store;
use crate::chess::{Knight, Move, Square};
use crate::encode::Format;
use crate::error::Result;
use crate::figure::Look;
use crate::limits;
use crate::options::{Flag, Form};
use crate::request::KNIGHTS;
use crate::text::parse::clean;

/// A value whose option depends on the rest of the line.
pub(super) enum Stray {
    Number(u64),
    /// Two numbers that are written as neither a `Leap` nor a `Size` may be a knight or a board.
    Pair(u64, u64),
    /// Two numbers with a comma or brackets, like `(2, 1)`, are a knight.
    Leap(u64, u64),
    /// Two numbers above 2, written like `8x6` or `8 by 6`, are a board.
    Size(u64, u64),
}

impl Stray {
    pub fn of_pair(a: u64, b: u64, text: &str) -> Self {
        // The `y` is that of `by`.
        if text.contains(['x', '×', '*', 'y']) && a.min(b) > 2 {
            Self::Size(a, b)
        } else if text.contains([',', '(', '[']) {
            Self::Leap(a, b)
        } else {
            Self::Pair(a, b)
        }
    }
}

pub(super) struct LineDraft {
    subcommand: Subcommand,
    /// Each of the command's options comes with whether it may be repeated.
    flags: Vec<(&'static Flag, bool)>,
    /// Values are tried out on this invocation, which is never run.
    trial: Invocation,
    options: Vec<(&'static Flag, String)>,
    /// Under an option's key are its two numbers if they came apart, as in `--x 3 --y 4` for `--from`.
    halves: BTreeMap<String, [Option<String>; 2]>,
    /// These are the lines of `compose`.
    parts: Vec<String>,
    squares: Vec<String>,
    strays: Vec<Stray>,
    /// This is true if the format came from a word like `--gif`, which asks for a file and not for a stream.
    is_format_implied: bool,
    /// This is `--help` or `--dry-run`, which goes last.
    last_flag: Option<String>,
}

impl LineDraft {
    pub fn new(subcommand: Subcommand) -> Self {
        Self {
            subcommand,
            flags: subcommand.option_helps().iter().map(|option| (option.flag, option.repeats)).collect(),
            trial: Invocation::new(subcommand),
            options: Vec::new(),
            halves: BTreeMap::new(),
            parts: Vec::new(),
            squares: Vec::new(),
            strays: Vec::new(),
            is_format_implied: false,
            last_flag: None,
        }
    }

    pub fn name(&self) -> &'static str {
        self.subcommand.name()
    }

    pub fn is_empty(&self) -> bool {
        self.options.is_empty() && self.halves.is_empty() && self.squares.is_empty() && self.strays.is_empty()
    }

    pub fn flag(&self, key: &str) -> Option<&'static Flag> {
        let answers = |flag: &&Flag| flag.answers_to(key) || flag.short.is_some_and(|short| key.chars().eq([short]));
        self.flags.iter().map(|&(flag, _)| flag).find(answers)
    }

    pub fn has(&self, key: &str) -> bool {
        self.flag(key).is_some()
    }

    pub fn is_set(&self, key: &str) -> bool {
        self.options.iter().any(|(flag, _)| flag.key == key)
    }

    fn try_value(&mut self, flag: &Flag, value: &str) -> Result<()> {
        self.trial.option(flag).map_or(Ok(()), |mut option| option.set(value))?;
        match self.subcommand {
            Subcommand::Figure(kind) if *flag == FORMAT => kind.check_format(value.parse()?),
            _ => Ok(()),
        }
    }

    pub fn accepts(&mut self, flag: &Flag, value: &str) -> bool {
        self.try_value(flag, value).is_ok()
    }

    /// Returns the value that the option's own error suggests.
    pub fn nearest_value(&mut self, flag: &Flag, value: &str) -> Option<String> {
        self.try_value(flag, value).err()?.suggestion().map(str::to_owned)
    }

    /// Mends each item of a list, since an error suggests a word for only the item at fault.
    pub fn nearest_list(&mut self, flag: &Flag, list: &str) -> String {
        let mended = |item: &str| self.nearest_value(flag, item).unwrap_or_else(|| item.to_owned());
        list.split(',').map(mended).collect::<Vec<_>>().join(",")
    }

    /// Returns the key of the option that has this word among its values, like `theme` for `dark`.
    pub fn option_with_value(&self, word: &str) -> Option<&'static str> {
        let has_value = |flag: &&Flag| match flag.form {
            // `parity` and `congruence` are also fields of `map`, and are taken for those.
            _ if flag.key == "color-by" => false,
            Form::Word(_, values) => word.len() > 3 && values().contains(&word) && !["auto", "none"].contains(&word),
            _ => false,
        };
        match word {
            "light" | "dark" => Some("theme"),
            "torus" => Some("topology"),
            _ if word.parse::<Format>().is_ok() => Some(FORMAT.key),
            _ if Look::default().palette(word).is_ok() => Some("palette"),
            _ => self.flags.iter().map(|&(flag, _)| flag).find(has_value).map(|flag| flag.key),
        }
    }

    /// Adds an option if its value parses, and returns whether it did.
    pub fn set(&mut self, flag: &'static Flag, value: &str) -> bool {
        // A smaller `--width` or `--height` is taken to count the board's squares, and not pixels.
        const MIN_PIXELS: u64 = 101;
        // A list like `camel,zebra` is several knights.
        let names: Vec<&str> = value.split(',').filter(|name| !name.is_empty()).collect();
        if *flag == KNIGHTS
            && value.contains(',')
            && !names.is_empty()
            && names.iter().all(|name| self.accepts(flag, name))
        {
            names.iter().for_each(|name| self.keep(flag, name));
            return true;
        }
        let counts_squares =
            ["width", "height"].contains(&flag.key) && value.parse().is_ok_and(|number: u64| number < MIN_PIXELS);
        // In `-o png` the value is a format, and not the name of a file.
        let is_format = *flag == OUTPUT && value.parse::<Format>().is_ok();
        let is_accepted = !is_format && !counts_squares && self.accepts(flag, value);
        if is_accepted {
            self.keep(flag, value);
        }
        is_accepted
    }

    /// Adds an option without trying its value. It replaces any earlier value, unless the option may be repeated. Even
    /// then it replaces an equal value, unless the option is positional.
    pub fn keep(&mut self, flag: &'static Flag, value: &str) {
        let repeats = self.flags.contains(&(flag, true));
        self.options.retain(|(known, old)| *known != flag || repeats && (old != value || flag.is_positional));
        self.options.push((flag, value.to_owned()));
    }

    /// Sets an option that the user did not name.
    pub fn imply(&mut self, key: &str, value: &str) -> bool {
        let is_set = self.flag(key).is_some_and(|flag| self.set(flag, value));
        self.is_format_implied |= is_set && key == FORMAT.key;
        is_set
    }

    pub fn unset(&mut self, key: &str) {
        self.options.retain(|(flag, _)| flag.key != key);
    }

    pub fn end_with(&mut self, key: &str) -> bool {
        self.last_flag = Some(format!("--{key}"));
        true
    }

    pub fn set_half(&mut self, key: &str, half: usize, number: String) -> bool {
        let has_option = self.has(key);
        if has_option {
            self.halves.entry(key.to_owned()).or_default()[half] = Some(number);
        }
        has_option
    }

    pub fn set_positional(&mut self, text: &str) -> bool {
        let command = text.split(' ').next().unwrap_or_default();
        if self.subcommand.has_parts() && command.parse::<Subcommand>().is_ok_and(|part| !part.has_parts()) {
            self.parts.push(text.to_owned());
            return true;
        }
        let positional = self.flags.iter().map(|&(flag, _)| flag).find(|flag| flag.is_positional);
        positional.is_some_and(|flag| self.set(flag, text))
    }

    pub fn is_output(&self, text: &str) -> bool {
        extension(text).is_some_and(|ending| ending.parse::<Format>().is_ok() || ["jpg", "jpeg"].contains(&&*ending))
    }

    /// Gives a file's name to the option that would read or write it, and returns whether one took it. A file that
    /// exists and is no figure of ours is never proposed as an output, which would replace it.
    pub fn set_file(&mut self, text: &str) -> bool {
        let path = Path::new(text);
        let is_ours = || {
            let bytes = store::read_bytes(path, "figure", limits::FIGURE_FILE).unwrap_or_default();
            Format::read_metadata(&bytes).is_some_and(|(_, metadata)| metadata.recipe.is_some())
        };
        let keys: &[&str] = match extension(text).as_deref() {
            _ if self.subcommand == Subcommand::Gallery && text.ends_with('/') => &["output"],
            _ if !path.is_file() || is_ours() => return self.is_output(text) && self.imply("output", text),
            Some("toml") => &["theme"],
            Some("ttf" | "otf") => &["font"],
            Some("png") => &["shape"],
            _ => &["path-file", "values", "shape"],
        };
        keys.iter().any(|key| self.imply(key, text))
    }

    /// Keeps the squares, and returns whether the command has room for all so far. It may have room for a start and
    /// perhaps a target, or for a whole walk.
    pub fn add_squares(&mut self, squares: Vec<String>) -> bool {
        self.squares.extend(squares);
        match self.squares.len() {
            1 => self.has("from"),
            2 => self.has("to") || self.has("path") && self.are_one_leap_apart(),
            _ => self.has("path"),
        }
    }

    /// Tells `roam a1 b3`, which is a walk, from `roam a1 h8`, which asks for a route.
    fn are_one_leap_apart(&self) -> bool {
        let squares: Vec<Square> = self.squares.iter().filter_map(|name| name.parse().ok()).collect();
        let [from, to] = squares[..] else { return false };
        let named = self.options.iter().find(|(flag, _)| **flag == KNIGHTS).map(|(_, name)| name.as_str());
        let step = Move { dx: to.x - from.x, dy: to.y - from.y };
        named.unwrap_or("knight").parse().is_ok_and(|knight: Knight| knight.move_list().contains(&step))
    }

    /// Keeps the value, and returns whether the command has a place for it.
    pub fn add(&mut self, stray: Stray) -> bool {
        let has_place = self.has("knights") && (self.has("board") || !matches!(stray, Stray::Size(..)));
        match stray {
            Stray::Leap(a, b) => self.keep(&KNIGHTS, &format!("{a},{b}")),
            _ => self.strays.push(stray),
        }
        has_place
    }

    /// Reads the `steps` of `30 steps`, which says what the number before it is.
    pub fn take_number_before(&mut self, meanings: &[Meaning<'_>]) -> bool {
        let Some(&Stray::Number(number)) = self.strays.last() else { return false };
        let is_taken = meanings.iter().any(|meaning| match meaning {
            Meaning::Option(key) => self
                .flag(key)
                .is_some_and(|flag| matches!(flag.form, Form::Count(..)) && self.set(flag, &number.to_string())),
            _ => false,
        });
        if is_taken {
            self.strays.pop();
        }
        is_taken
    }

    /// Returns the words after `leapers`. `is_route` says that the line asks for a way from one square to another.
    pub fn finish(mut self, is_route: bool, is_terminal: bool) -> Vec<String> {
        self.join_halves();
        self.place_numbers(is_route);
        self.place_squares();
        self.make_room_for_squares();
        self.name_outputs(is_terminal);
        self.options.sort_by_key(|(flag, _)| self.flags.iter().position(|(known, _)| known == flag));
        self.options.sort_by_key(|(flag, _)| *flag == &OUTPUT);
        let mut words = vec![self.name().to_owned()];
        words.extend(self.parts);
        for (flag, value) in self.options {
            match flag.form {
                _ if flag.is_positional => words.push(value),
                Form::Switch => words.push(flag.to_string()),
                _ if value.starts_with('-') => words.push(format!("{flag}={value}")),
                _ => words.extend([flag.short.map_or_else(|| flag.to_string(), |short| format!("-{short}")), value]),
            }
        }
        words.extend(self.last_flag);
        words
    }

    /// Sets the first of these options that the command has and the line has not set.
    fn place(&mut self, keys: &[&str], value: &str) {
        let is_placed = keys.iter().any(|key| !self.is_set(key) && self.imply(key, value));
        // A value with no place goes among the knights, where it is refused by name.
        if !is_placed {
            self.options.push((&KNIGHTS, value.to_owned()));
        }
    }

    fn join_halves(&mut self) {
        // Beside `--rows`, `--columns` is the board's width.
        if let Some([width @ None, Some(_)]) = self.halves.get_mut("board")
            && let Some(index) = self.options.iter().position(|(flag, _)| flag.key == "columns")
        {
            *width = self.options.remove(index).1.into();
        }
        for (key, halves) in std::mem::take(&mut self.halves) {
            match (key.as_str(), halves) {
                ("board", [Some(width), Some(height)]) if width != height => {
                    self.place(&["board"], &format!("{width}x{height}"));
                }
                // Without `-a`, `-b` is taken for the board's side and not for a knight's second number.
                ("knights", [None, Some(side)]) | ("board", [Some(side), _] | [_, Some(side)]) => {
                    self.place(&["board"], &side);
                }
                ("knights", [Some(a), b]) => self.keep(&KNIGHTS, &format!("{a},{}", b.as_deref().unwrap_or("1"))),
                (_, halves) => {
                    self.place(&[&key], &halves.map(|half| half.unwrap_or_else(|| "0".to_owned())).join(","))
                }
            }
        }
    }

    fn place_numbers(&mut self, is_route: bool) {
        /// A larger number is more likely the length of a walk than the side of its board.
        const MAX_USUAL_SIDE: u64 = 12;
        // A board is taken first, so that a lone number beside it is known to be something else.
        let mut strays = std::mem::take(&mut self.strays);
        strays.sort_by_key(|stray| matches!(stray, Stray::Number(_)));
        // Programming contests state a route as four numbers: the x and y of its start, and then of its target.
        let are_squares = is_route && matches!(strays[..], [Stray::Pair(..), Stray::Pair(..)]);
        for stray in strays {
            let min_side = if self.name() == "tour" { 3 } else { 5 };
            let is_board = |a: u64, b: u64| self.is_set("knights") || a.min(b) >= min_side || a == b && a > 2;
            match stray {
                Stray::Pair(a, b) if are_squares || !(self.has("board") && !self.is_set("board") && is_board(a, b)) => {
                    self.keep(&KNIGHTS, &format!("{a},{b}"));
                }
                Stray::Leap(a, b) => self.keep(&KNIGHTS, &format!("{a},{b}")),
                Stray::Pair(a, b) | Stray::Size(a, b) if a == b => self.place(&["board"], &a.to_string()),
                Stray::Pair(a, b) | Stray::Size(a, b) => self.place(&["board"], &format!("{a}x{b}")),
                Stray::Number(number) if number > MAX_USUAL_SIDE && ["roam", "survival"].contains(&self.name()) => {
                    self.place(&["steps", "board"], &number.to_string());
                }
                Stray::Number(number) => self.place(&["board", "steps", "window", "max-steps"], &number.to_string()),
            }
        }
        // Squares that are typed as x,y have so far been kept as knights. A route takes the last two as its ends.
        // Otherwise the squares begin at 0,0, if that was typed.
        let is_pair = |(flag, value): &(&Flag, String)| **flag == KNIGHTS && value.parse::<Square>().is_ok();
        let pairs: Vec<usize> = (0..self.options.len()).filter(|&index| is_pair(&self.options[index])).collect();
        let first_square = match pairs.iter().position(|&index| self.options[index].1 == "0,0") {
            _ if is_route && pairs.len() > 1 && self.squares.is_empty() && !self.is_set("to") => pairs.len() - 2,
            Some(corner) => corner,
            None => return,
        };
        for &index in pairs[first_square..].iter().rev() {
            self.squares.insert(0, self.options.remove(index).1);
        }
    }

    fn place_squares(&mut self) {
        let squares = std::mem::take(&mut self.squares);
        if squares.len() > 1 && self.name() == "roam" {
            return self.place(&["path"], &squares.join(" "));
        }
        squares.iter().for_each(|square| self.place(&["from", "to"], square));
    }

    /// Enlarges the default board until it holds the start and the target.
    fn make_room_for_squares(&mut self) {
        let ends = self.options.iter().filter(|(flag, _)| ["from", "to"].contains(&flag.key));
        let squares = ends.filter_map(|(_, value)| value.parse::<Square>().ok());
        let side = squares.map(|square| square.x.max(square.y).saturating_add(1)).max().unwrap_or(0);
        if side > 8 && !["board", "shape", "topology"].iter().any(|key| self.is_set(key)) {
            self.imply("board", &side.to_string());
        }
    }

    /// Gives each output an extension of ours, and a picture a file to go to.
    fn name_outputs(&mut self, is_terminal: bool) {
        let Subcommand::Figure(kind) = self.subcommand else { return };
        let stated = self.options.iter().find(|(flag, _)| **flag == FORMAT);
        let format: Option<Format> = stated.and_then(|(_, word)| word.parse().ok());
        let needs_file = |format: &Format| {
            let is_figure = format.is_picture() || *format == Format::Html;
            is_figure && self.is_format_implied || format.is_binary() && is_terminal
        };
        if format.as_ref().is_some_and(needs_file) && !self.is_set("output") {
            self.options.push((&OUTPUT, self.name().to_owned()));
        }
        if self.options.iter().any(|(flag, name)| **flag == OUTPUT && name != "-") {
            self.unset(FORMAT.key);
        }
        let picture = kind.formats().into_iter().find(|format| format.is_picture());
        for (_, name) in self.options.iter_mut().filter(|(flag, name)| **flag == OUTPUT && name != "-") {
            let format = match extension(name).as_deref() {
                // A name like `.gif` lacks its stem, and not its extension.
                None if !name.ends_with('/') && !is_hidden(name) => format.or(picture),
                Some("jpg" | "jpeg") => Some(Format::Png),
                Some("mp4" | "webm" | "mov") => Some(Format::Gif),
                _ => continue,
            };
            let ending = format.unwrap_or(kind.formats()[0]).extension();
            *name = free_name(&Path::new(name).with_extension("").to_string_lossy(), ending);
        }
    }
}

fn is_hidden(name: &str) -> bool {
    Path::new(name).file_name().is_some_and(|file| file.to_string_lossy().starts_with('.'))
}

fn extension(name: &str) -> Option<String> {
    Some(clean(Path::new(name).extension()?.to_str()?))
}

/// Returns a name that no file has, since the user did not choose it.
fn free_name(stem: &str, extension: &str) -> String {
    let name =
        |number: u32| if number == 1 { format!("{stem}.{extension}") } else { format!("{stem}-{number}.{extension}") };
    (1..).map(name).find(|name| !Path::new(name).exists()).unwrap_or_default()
}
