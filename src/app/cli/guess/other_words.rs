//! Other people's words for our commands and options. They are only ever corrected, so each thing keeps one name.

/// Each row has some words, and what they may mean, the likeliest first. A meaning is a command, an option, an option
/// with its value, or one of the two numbers of a value, like `--board#0`. An empty meaning says that they add nothing.
/// Two meanings are no real options: `--input` stands for whichever option reads the file that follows, and
/// `--max-leap N` for the knights `1..N,1..N`.
#[rustfmt::skip]
const TABLE: &[(&str, &str)] = &[
    ("move jump attack pattern hop neighbour neighbor piece",                      "leaps"),
    ("distance dist bfs reachable reachability coverage cover fill flood spread where go", "reach"),
    ("path route shortest solve find compare comparison",                          "reach"),
    ("walk random wander simulate sim trail drunk",                                "roam"),
    ("hamiltonian hamilton warnsdorff circuit",                                    "tour"),
    ("survive fall falloff escape exit probability prob chance odds decay stay",   "survival"),
    ("graph chain markov component network connectivity connected graphviz scc",   "classes"),
    ("heatmap heat field",                                                         "map"),
    ("transition adjacency",                                                       "matrix"),
    ("why info describe analyze analyse analysis stats summary report",            "explain"),
    ("sweep survey",                                                               "atlas"),
    ("spiral trap",                                                                "trapped"),
    ("site website",                                                               "gallery"),
    ("combine panel montage",                                                      "compose"),
    ("new setup starter",                                                          "init"),
    ("batch manifest",                                                             "build"),
    ("manual doc",                                                                 "man"),
    ("help usage list command option example demo h ?",                            "--help"),
    ("version v",                                                                  "--version"),
    ("knight piece leaper leap move jump name type k p l",                         "--knights"),
    ("horse",                                                                      "--knights knight"),
    ("max upto range",                                                             "--max-leap"),
    ("a dx",                                                                       "--knights#0"),
    ("b dy",                                                                       "--knights#1"),
    ("size grid dimension dim side chessboard",                                    "--board, --window"),
    ("n",                                                                          "--board, --steps"),
    ("s",                                                                          "--board, --from"),
    ("width cols columns w",                                                       "--board#0"),
    ("height rows rank",                                                           "--board#1"),
    ("start begin source src origin position pos square at on initial f",          "--from"),
    ("x col column startx fromx",                                                  "--from#0"),
    ("y row starty fromy",                                                         "--from#1"),
    ("endx targetx tox",                                                           "--to#0"),
    ("endy targety toy",                                                           "--to#1"),
    ("middle centered",                                                            "--from center"),
    ("end target goal dest destination finish t",                                  "--to"),
    ("step skip",                                                                  "--stride"),
    ("step move jump hop turn length len count iteration depth limit max within m", "--steps, --max-steps, --power, --frame"),
    ("trial run sample walk walker simulation repeat",                             "--simulate"),
    ("walk",                                                                       "--path"),
    ("simulate sim montecarlo monte",                                              "--simulate 10000"),
    ("rng",                                                                        "--seed"),
    ("obstacle wall hole blocked avoid remove exclude",                            "--block"),
    ("file filename data load read",                                               "--input"),
    ("mask input board maze fen",                                                  "--shape"),
    ("wrap wraparound wrapping toroidal periodic mod modulo",                      "--topology modular"),
    ("infinite endless unbounded",                                                 "--topology plane"),
    ("cylindrical",                                                                "--topology cylinder"),
    ("loop cycle circuit reentrant",                                               "--closed"),
    ("symmetric symmetrical",                                                      "--symmetry half"),
    ("falloff die",                                                                "--fall"),
    ("fraction rational",                                                          "--exact"),
    ("precision decimal round",                                                    "--digits"),
    ("logarithmic logy semilog",                                                   "--log"),
    ("weight probability",                                                         "--probabilities"),
    ("metric quantity measure field type",                                         "--show"),
    ("degree mobility",                                                            "--show moves"),
    ("out outfile file filename save write export dir folder",          "--output"),
    ("output out type fmt ext as f t",                                             "--format"),
    ("ascii terminal console stdout print unicode plain table",                    "--format text, --format csv"),
    ("data",                                                                       "--format json"),
    ("latex",                                                                      "--format tex"),
    ("graphviz",                                                                   "--format dot"),
    ("image picture img jpg jpeg still static",                                    "--format png"),
    ("vector",                                                                     "--format svg"),
    ("animate animated animation anim movie video mp4",                            "--format gif, roam"),
    ("style mode scheme color colour",                                             "--theme, --palette"),
    ("night black",                                                                "--theme dark"),
    ("cmap colormap colourmap",                                                    "--palette"),
    ("gray grey grayscale greyscale mono monochrome bw",                           "--palette greys"),
    ("bg",                                                                         "--background"),
    ("transparent",                                                                "--background none"),
    ("retina hires",                                                               "--scale 2"),
    ("size pixel px resolution",                                                   "--width"),
    ("heading name",                                                               "--title"),
    ("label number numbered annotate",                                             "--labels on"),
    ("algebraic notation coordinate coord",                                        "--coords chess"),
    ("highlight",                                                                  "--mark"),
    ("speed interval",                                                             "--delay"),
    ("thread core worker j",                                                       "--jobs"),
    ("draw show plot render make generate gen create run print display view visualize visualise viz see get", ""),
    ("compute calculate calc check chart curve diagram figure board chess chessboard square piece leaper time", ""),
    ("a an the of for on in at to and with off by all me can how many soon long does it is between number", ""),
    ("open legal possible default verbose quiet force mode",                       ""),
];

#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) enum Meaning<'a> {
    Command(&'a str),
    /// The option's value, if it takes one, is typed after it.
    Option(&'a str),
    Setting(&'a str, &'a str),
    /// The next word is the first or the second of the two numbers of this option's value.
    Half(&'a str, usize),
    Nothing,
}

impl Meaning<'static> {
    fn read(text: &'static str) -> Self {
        let Some(option) = text.strip_prefix("--") else {
            return if text.is_empty() { Self::Nothing } else { Self::Command(text) };
        };
        match (option.split_once(' '), option.split_once('#')) {
            (Some((key, value)), _) => Self::Setting(key, value),
            (_, Some((key, half))) => Self::Half(key, usize::from(half == "1")),
            _ => Self::Option(option),
        }
    }
}

/// Returns what a word of the table, or its plural, may mean.
pub(super) fn meanings(word: &str) -> Vec<Meaning<'static>> {
    let singular = word.strip_suffix('s').filter(|singular| singular.len() > 2);
    let rows = TABLE.iter().filter(|(words, _)| words.split(' ').any(|known| known == word || Some(known) == singular));
    rows.flat_map(|(_, meanings)| meanings.split(", ")).map(Meaning::read).collect()
}

/// Returns the words of the table that mean something.
pub(super) fn all() -> impl Iterator<Item = &'static str> {
    TABLE.iter().filter(|(_, meanings)| !meanings.is_empty()).flat_map(|(words, _)| words.split(' '))
}
