//! The table of options. One line gives an option its field, its parser, its help and its key.

use std::fmt::Display;
use std::str::FromStr;

use super::selection::{BoardChoice, KnightChoice, Start};
use super::values::{CardFigure, Count, FileName, Shard, ThemeName, Title};
use crate::analysis::fields::Field;
use crate::analysis::graph::chain::Outside;
use crate::analysis::markov::matrix::Part;
use crate::chess::Topology;
use crate::encode::Format;
use crate::error::{Error, Result};
use crate::figure::atlas::Measure;
use crate::figure::chain::network::Layout;
use crate::figure::roam::ColourBy;
use crate::figure::{Background, Labels, Palette};
use crate::limits;
use crate::parse::{Choice, clean, unknown};
use crate::scene::Origin;

/// A GIF counts time in hundredths of a second, in 16 bits.
type Milliseconds = Count<20, 655_350>;

/// How an option's values are written.
#[derive(Debug, Clone, Copy)]
pub(crate) enum Form {
    /// It has none.
    Switch,
    Text(&'static str),
    /// In a manifest, a list of two numbers is one value.
    Pair(&'static str),
    /// Commas part its items, or a manifest lists them.
    List(&'static str),
    Word(&'static str, fn() -> Vec<&'static str>),
}

fn words<T: Choice>() -> Vec<&'static str> {
    T::WORDS.iter().map(|&(_, word)| word).collect()
}

#[derive(Debug, Clone, Copy)]
pub(crate) struct Flag {
    /// The long flag, and the key in manifests and recipes.
    pub key: &'static str,
    pub form: Form,
    pub heading: &'static str,
    pub help: &'static str,
    pub repeats: bool,
    slot: fn(&mut Options) -> &mut dyn Slot,
    read: fn(&Options) -> &dyn Slot,
}

impl Flag {
    pub fn is_positional(&self) -> bool {
        matches!(self.key, "knights" | "moduli")
    }

    /// Sets the option, or adds to it if it repeats.
    pub fn set(&self, options: &mut Options, text: &str) -> Result<()> {
        let slot = (self.slot)(options);
        let set = match self.form {
            Form::List(_) if self.repeats => text.split(',').try_for_each(|item| slot.set(item)),
            _ => slot.set(text),
        };
        set.map_err(|error| match self.form {
            Form::Text("MS") => error.with_hint("use 20 or more milliseconds, up to 655,350"),
            _ => error,
        })
        .map_err(|error| error.about(self.key))
    }

    pub fn clear(&self, options: &mut Options) {
        (self.slot)(options).clear();
    }

    /// Its values, in their clean forms. A switch that is on has one.
    pub fn texts(&self, options: &Options) -> Vec<String> {
        (self.read)(options).texts()
    }

    pub fn is_set(&self, options: &Options) -> bool {
        (self.read)(options).is_set()
    }
}

trait Slot {
    fn set(&mut self, text: &str) -> Result<()>;
    fn clear(&mut self);
    fn is_set(&self) -> bool;
    fn texts(&self) -> Vec<String>;
}

impl<T: FromStr<Err = Error> + Display> Slot for Option<T> {
    fn set(&mut self, text: &str) -> Result<()> {
        text.parse().map(|value| *self = Some(value))
    }

    fn clear(&mut self) {
        *self = None;
    }

    fn is_set(&self) -> bool {
        self.is_some()
    }

    fn texts(&self) -> Vec<String> {
        self.iter().map(T::to_string).collect()
    }
}

impl<T: FromStr<Err = Error> + Display> Slot for Vec<T> {
    fn set(&mut self, text: &str) -> Result<()> {
        text.parse().map(|value| self.push(value))
    }

    fn clear(&mut self) {
        Vec::clear(self);
    }

    fn is_set(&self) -> bool {
        !self.is_empty()
    }

    fn texts(&self) -> Vec<String> {
        self.iter().map(T::to_string).collect()
    }
}

impl Slot for bool {
    fn set(&mut self, text: &str) -> Result<()> {
        *self = match clean(text).as_str() {
            "true" | "yes" | "on" => true,
            "false" | "no" | "off" => false,
            _ => return Err(unknown("switch setting", text, &["true", "false"])),
        };
        Ok(())
    }

    fn clear(&mut self) {
        *self = false;
    }

    fn is_set(&self) -> bool {
        *self
    }

    fn texts(&self) -> Vec<String> {
        Vec::from_iter(self.then(|| "true".to_owned()))
    }
}

macro_rules! options {
    ($($heading:literal { $($constant:ident $field:ident: $holder:ident $(<$value:ty>)? = $key:literal, $form:expr, $help:literal;)+ })+) => {
        /// Every option of every command. Those that were not given are empty.
        #[derive(Debug, Clone, Default)]
        pub(crate) struct Options {
            $($(pub $field: $holder $(<$value>)?,)+)+
        }

        impl Flag {
            $($(pub const $constant: Self = Self {
                key: $key,
                form: $form,
                heading: $heading,
                help: $help,
                repeats: matches!(stringify!($holder).as_bytes(), b"Vec"),
                slot: |options| &mut options.$field,
                read: |options| &options.$field,
            };)+)+
        }
    };
}

use Form::{List, Pair, Switch, Text, Word};

options! {
    "Cases (each may be repeated)" {
        KNIGHTS knights: Vec<KnightChoice> = "knights", Pair("KNIGHT"), "2,1, a name (camel), a compound (2,1+3,1) or ranges (1..4,1..4); add @25 for its own board";
        BOARD board: Vec<BoardChoice> = "board", Text("SIZE"), "8, 12x5, a range (4..12, 2..9x2..9), auto or prime";
        TOPOLOGY topology: Vec<Topology> = "topology", Word("KIND", words::<Topology>), "Which edges wrap";
        FROM from: Vec<Start> = "from", Pair("SQUARE"), "The start: 3,3, d4, center or corner";
        MODULI moduli: Vec<Count<1, { limits::HOURS.most }>> = "moduli", Text("MODULUS"), "The hours on each dial";
    }
    "What to show" {
        TO to: Option<Start> = "to", Pair("SQUARE"), "Trace a shortest path to this square, and count such paths";
        CYCLE cycle: Option<Count<1>> = "cycle", Text("N"), "Repeat the palette every N moves";
        FIELD field: Option<Field> = "show", Word("FIELD", words::<Field>), "The quantity";
        MEASURE measure: Option<Measure> = "show", Word("MEASURE", words::<Measure>), "The quantity";
        STEPS steps: Option<Count<0, { limits::STEPS.most }>> = "steps", Text("N"), "How many steps";
        SEED seed: Option<Count<0>> = "seed", Text("N"), "The random seed";
        FALL fall: bool = "fall", Switch, "Pick among all moves, and fall off the board";
        COLOUR_BY colour_by: Option<ColourBy> = "color-by", Word("WHAT", words::<ColourBy>), "What colour shows";
        LOG log: bool = "log", Switch, "Plot on a log scale; add log10 to CSV and text";
        EXACT exact: bool = "exact", Switch, "Give exact fractions too";
        FORMULA formula: bool = "formula", Switch, "Give the recurrence, generating function and long-run form";
        SIMULATE simulate: Option<Count<1, { limits::TRIALS.most }>> = "simulate", Text("TRIALS"), "Simulate this many walks too";
        OUTSIDE outside: Option<Outside> = "outside", Word("STATES", words::<Outside>), "The falling walk's absorbing states, or none for the legal walk";
        ORBITS orbits: bool = "orbits", Switch, "Merge squares that a symmetry exchanges";
        CONDENSE condense: bool = "condense", Switch, "Draw one node for each class";
        PROBABILITIES probabilities: bool = "probabilities", Switch, "Label arcs with their probabilities";
        LAYOUT layout: Option<Layout> = "layout", Word("LAYOUT", words::<Layout>), "On the squares, or (DOT only) in layers";
        PART part: Option<Part> = "part", Text("P|Q|R|F|B"), "The matrix";
        POWER power: Option<Count<0, { limits::STEPS.most }>> = "power", Text("N"), "Raise P or Q to this power";
        STRIDE stride: Option<Count<0>> = "stride", Text("N"), "Hours in a step";
        START start: Option<Count<0>> = "start", Text("HOUR"), "The first hour";
        FIGURES figures: Vec<CardFigure> = "figures", List("LIST"), "Each card's figures: reach, roam, survival, classes, map-FIELD, each with an optional extension";
    }
    "Output" {
        OUTPUT output: Vec<FileName> = "output", Text("FILE"), "A file to write, and may be repeated; its name may hold {knight}, {board}, {topology}, {from} and {theme}";
        FOLDER folder: Option<FileName> = "output", Text("DIR"), "The gallery's folder; its name may hold {theme}";
        FORMAT format: Option<Format> = "format", Text("FORMAT"), "Write this format to standard output";
        SHARD shard: Option<Shard> = "shard", Text("K/N"), "Draw only the Kth of N equal parts, and no index";
        PRUNE prune: bool = "prune", Switch, "Delete what an earlier run wrote and this one would not";
        JOBS jobs: Option<Count<1>> = "jobs", Text("N"), "Use at most N threads";
    }
    "Look" {
        THEME theme: Vec<ThemeName> = "theme", Text("THEME"), "light, dark or FILE.toml; several need {theme} in the name";
        BACKGROUND background: Option<Background> = "background", Text("COLOUR"), "A colour, or none";
        PALETTE palette: Option<Palette> = "palette", List("PALETTE"), "viridis, cividis, magma, inferno, plasma, blues, oranges, greys, okabe-ito or COLOUR,COLOUR,…";
        SCALE scale: Option<Count<1, { limits::SIDE.most }>> = "scale", Text("N"), "Draw N times the pixels a side";
        TITLE title: Option<Title> = "title", Text("TEXT"), "A title of your own";
        CELL cell: Option<Count<1, { limits::SIDE.most }>> = "cell", Text("PIXELS"), "The side of a square";
        LABELS labels: Option<Labels> = "labels", Word("WHEN", words::<Labels>), "Numbers in the squares";
        COLUMNS columns: Option<Count<1, { limits::CASES.most }>> = "columns", Text("N"), "Panels in a row";
        BARE bare: bool = "bare", Switch, "Draw the board alone";
        ORIGIN origin: Option<Origin> = "origin", Word("SIDE", words::<Origin>), "Where y = 0 is";
        TABLE table: bool = "table", Switch, "Set the panels on a and b axes";
    }
    "Animation" {
        DELAY delay: Option<Milliseconds> = "delay", Text("MS"), "The time of a move or layer";
        TWEEN tween: Option<Count<1, 32_767>> = "tween", Text("N"), "Frames a move: 4, or fewer if the delay is short";
        HOLD hold: Option<Milliseconds> = "hold", Text("MS"), "The time of the last frame";
        ONCE once: bool = "once", Switch, "Play once, and do not loop";
    }
}
