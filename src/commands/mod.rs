//! A typed request for each command that draws or reports.
//!
//! Make one from [`Case`]s, change what you like, and `draw` it in a [`Look`], or ask for its
//! [`results`]. The defaults are the command line's, and the methods are named after its options. Where a request
//! has several cases, a picture has a *panel*, with a board of its own, for each.
//!
//! ```
//! use leapers::commands::{Field, Map};
//! use leapers::{Board, Case, Format, Look, Topology};
//!
//! let case = Case::new("zebra".parse()?, Board::new(10, 10, Topology::Bounded)?, "a1".parse()?)?;
//! let figure = Map::new([case]).show(Field::Lifetime).draw(&Look::light())?;
//! assert!(figure.encode(Format::Svg)?.starts_with(b"<svg"));
//! assert!(figure.encode(Format::Csv)?.starts_with(b"knight,"));
//! # Ok::<(), leapers::Error>(())
//! ```

mod armies;
mod atlas;
mod classes;
mod clock;
mod compose;
mod explain;
mod leaps;
mod map;
mod matrix;
mod reach;
mod roam;
mod shared;
mod survival;
mod tour;
mod trapped;

pub use crate::analysis::fields::Field;
pub use crate::analysis::markov::matrix::Part;
pub use crate::analysis::tours::Symmetry;
use crate::chess::{Case, Knight};
use crate::error::{Error, Result};
use crate::figure::Look;
pub use crate::figure::atlas::Measure;
pub use crate::figure::chain::network::Layout;
pub use crate::figure::roam::ColorBy;
use crate::request::{Figure, Kind, typed_results};
use crate::results::{self, AnyResults};

/// Exports each request, gives it `draw` and `results`, and lists it for the command line, manifests and recipes.
macro_rules! commands {
    ($($module:ident::$request:ident -> $results:ty,)+) => {
        $(
            pub use $module::$request;

            impl $request {
                /// Checks the request, and joins it to a look. The work is done when the [`Figure`] is encoded.
                ///
                /// # Errors
                /// If a value is out of range, or does not suit the cases or the other values.
                pub fn draw(&self, look: &Look) -> Result<Figure> {
                    Figure::new(self, look)
                }

                /// Works out the numbers that the command's JSON holds, as [values](results), and draws nothing.
                ///
                /// # Errors
                /// As for [`Self::draw`], and if the work or memory would be over a limit.
                pub fn results(&self) -> Result<$results> {
                    match typed_results(self)? {
                        AnyResults::$request(results) => Ok(results),
                        _ => Err(Error::failure("the command gave another's results")),
                    }
                }
            }
        )+

        pub(crate) static ALL: &[Kind] = &[$(Kind::of::<$request>()),+];
    };
}

commands! {
    leaps::Leaps -> Vec<(Case, results::Targets)>,
    reach::Reach -> Vec<(Case, results::Reachability)>,
    roam::Roam -> Vec<(Case, results::Walk)>,
    tour::Tour -> Vec<(Case, crate::Tours)>,
    survival::Survival -> Vec<(Case, results::FallingWalk)>,
    classes::Classes -> Vec<(Case, crate::Classes)>,
    map::Map -> Vec<(Case, results::SquareValues)>,
    matrix::Matrix -> results::StateMatrix,
    explain::Explain -> Vec<(Case, results::Diagnosis)>,
    atlas::Atlas -> Vec<(Case, results::AtlasCell)>,
    clock::Clock -> Vec<results::Dial>,
    trapped::Trapped -> Vec<(Knight, results::SpiralWalk)>,
    armies::Armies -> results::Territory,
    compose::Compose -> Vec<AnyResults>,
}
