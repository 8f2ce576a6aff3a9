//! Each command's options, defaults and help.

use super::flags::{Flag, Options};
use super::kind::Kind;
use crate::error::Result;

const CASES: &[Flag] = &[Flag::KNIGHTS, Flag::BOARD, Flag::TOPOLOGY, Flag::FROM];
const OUTPUT: &[Flag] = &[Flag::OUTPUT, Flag::FORMAT, Flag::JOBS];
const STYLE: &[Flag] = &[Flag::THEME, Flag::BACKGROUND, Flag::PALETTE, Flag::SCALE, Flag::TITLE];
const PANELS: &[Flag] = &[Flag::CELL, Flag::LABELS, Flag::COLUMNS, Flag::BARE];
const BOARDS: &[Flag] = &[Flag::ORIGIN, Flag::TABLE];
const TIMING: &[Flag] = &[Flag::DELAY, Flag::HOLD, Flag::ONCE];

const REACH: &[Flag] = &[Flag::TO, Flag::CYCLE];
const ROAM: &[Flag] = &[Flag::STEPS, Flag::SEED, Flag::FALL, Flag::COLOUR_BY];
const SURVIVAL: &[Flag] = &[Flag::LOG, Flag::EXACT, Flag::FORMULA, Flag::SIMULATE];
const CLASSES: &[Flag] = &[Flag::OUTSIDE, Flag::ORBITS, Flag::CONDENSE, Flag::PROBABILITIES, Flag::LAYOUT];

struct Declaration {
    about: &'static str,
    flags: &'static [&'static [Flag]],
    defaults: &'static [(&'static str, &'static str)],
    examples: &'static [&'static str],
}

/// For each command that has such an option and no default of its own.
const DEFAULTS: &[(&str, &str)] = &[
    ("knights", "2,1"),
    ("board", "8"),
    ("topology", "bounded"),
    ("from", "0,0"),
    ("theme", "light"),
    ("seed", "1"),
    ("delay", "500"),
    ("hold", "2000"),
];

impl Kind {
    fn declaration(self) -> &'static Declaration {
        match self {
            Self::Reach => &Declaration {
                about: "Draw the moves needed to reach each square",
                flags: &[CASES, REACH, OUTPUT, STYLE, PANELS, BOARDS, TIMING],
                defaults: &[],
                examples: &[
                    "reach 4,2 9,6 --board 25 -o common.png -o common.gif",
                    "reach zebra --to h8 --format text",
                ],
            },
            Self::Roam => &Declaration {
                about: "Animate a random walk, or draw its whole path",
                flags: &[CASES, ROAM, OUTPUT, STYLE, PANELS, BOARDS, TIMING, &[Flag::TWEEN]],
                defaults: &[("steps", "40"), ("color-by", "time"), ("delay", "400")],
                examples: &["roam camel --steps 60 --seed 7 -o roam.gif", "roam --from d4 --fall -o fall.svg"],
            },
            Self::Survival => &Declaration {
                about: "Plot the chance that the falling walk is still on the board",
                flags: &[CASES, &[Flag::STEPS], SURVIVAL, &[Flag::SEED], OUTPUT, STYLE],
                defaults: &[("steps", "20")],
                examples: &[
                    "survival --from a1 --from d4 --steps 100 --log -o survival.svg",
                    "survival --exact --formula --format text",
                ],
            },
            Self::Classes => &Declaration {
                about: "Export or draw the transition graph and its communicating classes",
                flags: &[CASES, CLASSES, OUTPUT, STYLE, PANELS, BOARDS],
                defaults: &[("outside", "none"), ("layout", "pinned")],
                examples: &["classes 2,1 --outside rim -o chain.dot", "classes --outside sink --orbits -o orbits.png"],
            },
            Self::Map => &Declaration {
                about: "Draw one quantity for every square",
                flags: &[CASES, &[Flag::FIELD, Flag::STEPS, Flag::EXACT], OUTPUT, STYLE, PANELS, BOARDS, TIMING],
                defaults: &[("show", "moves"), ("steps", "20")],
                examples: &[
                    "map --show lifetime --exact -o lifetime.png",
                    "map --show occupancy --from d4 -o spread.gif",
                ],
            },
            Self::Matrix => &Declaration {
                about: "Print P, its blocks Q and R, F = (I−Q)⁻¹ or B = FR",
                flags: &[CASES, &[Flag::PART, Flag::POWER, Flag::OUTSIDE, Flag::ORBITS, Flag::EXACT], OUTPUT],
                defaults: &[("part", "P"), ("outside", "sink")],
                examples: &["matrix --orbits --exact", "matrix --part F -o fundamental.csv"],
            },
            Self::Explain => &Declaration {
                about: "Say why squares are missed, and what would cure it",
                flags: &[CASES, OUTPUT],
                defaults: &[],
                examples: &["explain 5,2", "explain 7,7 --board 7 --topology modular"],
            },
            Self::Atlas => &Declaration {
                about: "Draw one cell a case, over the plane of knights or of boards",
                flags: &[CASES, &[Flag::MEASURE], OUTPUT, STYLE, PANELS, &[Flag::ORIGIN]],
                defaults: &[("show", "share")],
                examples: &[
                    "atlas 1..24,1..24 --board 25 --show obstacles -o knights.png",
                    "atlas 5,2 --board 2..20x2..20 -o boards.png",
                ],
            },
            Self::Clock => &Declaration {
                about: "Animate dials stepped round by a stride",
                flags: &[&[Flag::MODULI, Flag::STRIDE, Flag::START], OUTPUT, STYLE, PANELS, TIMING],
                defaults: &[("moduli", "12"), ("stride", "1"), ("start", "0")],
                examples: &["clock 12 11 --stride 3 --start 1 -o clocks.gif"],
            },
            Self::Gallery => &Declaration {
                about: "Build a static site with a card for each case",
                flags: &[
                    CASES,
                    &[Flag::FIGURES],
                    REACH,
                    ROAM,
                    SURVIVAL,
                    CLASSES,
                    &[Flag::FOLDER, Flag::SHARD, Flag::PRUNE, Flag::JOBS],
                    STYLE,
                    &[Flag::CELL, Flag::LABELS, Flag::BARE, Flag::ORIGIN],
                    TIMING,
                    &[Flag::TWEEN],
                ],
                // The empty defaults are left to each figure's own command.
                defaults: &[("board", "prime"), ("figures", "reach"), ("output", "output/gallery"), ("delay", "")],
                examples: &[
                    "gallery 1..8,1..8 --topology bounded --topology modular -o site",
                    "gallery camel zebra --figures reach,roam,classes.dot -o site",
                ],
            },
        }
    }

    pub fn about(self) -> &'static str {
        self.declaration().about
    }

    pub fn examples(self) -> &'static [&'static str] {
        self.declaration().examples
    }

    pub fn flags(self) -> impl Iterator<Item = &'static Flag> {
        self.declaration().flags.iter().copied().flatten()
    }

    pub fn flag(self, key: &str) -> Option<&'static Flag> {
        self.flags().find(|flag| flag.key == key)
    }

    pub fn default_of(self, key: &str) -> Option<&'static str> {
        let default = self.declaration().defaults.iter().chain(DEFAULTS).find(|(name, _)| *name == key);
        default.map(|&(_, text)| text).filter(|text| !text.is_empty())
    }

    /// Gives each of its options that is not set its default.
    pub fn settle(self, options: &mut Options) -> Result<()> {
        for flag in self.flags() {
            if let Some(default) = self.default_of(flag.key).filter(|_| !flag.is_set(options)) {
                flag.set(options, default)?;
            }
        }
        Ok(())
    }
}
