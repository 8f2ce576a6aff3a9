//! `armies`: rival armies that take turns along the spiral.

use super::shared::check_spiral_knight;
use crate::analysis::spirals::armies::Territory;
use crate::chess::Knight;
use crate::error::Result;
use crate::figure::spirals::window::Window;
use crate::figure::spirals::{armies, pace};
use crate::figure::{PageKind, ResolvedLook, look};
use crate::limits::cost::Cost;
use crate::options::{Binding, Flag, Form};
use crate::request::{
    BoardsSize, CaseOptions, Cases, Command, DataSize, KnightChoice, Presenter, ResolvedCommand, Worker,
};
use crate::results::{self, AnyResults};
use crate::scene::{Outputs, PictureSize};
use crate::{limits, report};

/// Jonas Karlsson's game: in turn, each army puts a piece on the lowest empty square of a numbered spiral that no
/// enemy attacks.
///
/// ```
/// use leapers::commands::Armies;
/// use leapers::{Format, Look};
///
/// let figure = Armies::new(["knight".parse()?, "zebra".parse()?]).window(51).draw(&Look::dark())?;
/// assert!(figure.encode(Format::Svg)?.starts_with(b"<svg"));
/// # Ok::<(), leapers::Error>(())
/// ```
#[derive(Debug, Clone)]
pub struct Armies {
    knights: Vec<KnightChoice>,
    window: u32,
}

static KNIGHTS: Flag = Flag::new(
    "knights",
    Form::Pair("KNIGHT"),
    "Each army's piece, in turn: a leap (3,1), a name (camel) or a compound (2,1+3,1)",
)
.common()
.positional();
/// The side of the largest square board is even, so the largest window is one less.
static WINDOW: Flag =
    Flag::new("window", Form::Count("N", 1, limits::SQUARES.max.isqrt() - 1), "Show N by N squares; N must be odd")
        .common();

impl Armies {
    /// Makes an army for each knight, in the order of their turns. A knight may come again.
    pub fn new(knights: impl IntoIterator<Item = Knight>) -> Self {
        Self { knights: limits::ARMIES.take_enough_to_refuse(knights).map(KnightChoice::of).collect(), window: 201 }
    }

    /// Shows the square of this odd side round the centre, in place of 201.
    pub fn window(self, side: u32) -> Self {
        Self { window: side, ..self }
    }
}

impl Command for Armies {
    const NAME: &str = "armies";
    const ABOUT: &str = "Draw rival armies that take turns to settle on a spiral";
    const EXAMPLES: &[&str] = &["armies --window 11 -o rule.svg", "armies knight zebra --window 601 -o armies.png"];
    const PAGE: PageKind = PageKind::Boards;
    const DELAY: u32 = 50;
    const NEEDS_AXES: bool = false;

    type Resolved = ResolvedArmies;

    fn with_defaults() -> Self {
        Self::new(Knight::new(2, 1).into_iter().cycle().take(2))
    }

    fn case_options(&self) -> Option<&CaseOptions> {
        None
    }

    fn options(&mut self) -> Vec<Binding<'_>> {
        let Self { knights, window } = self;
        vec![KNIGHTS.bind(knights), WINDOW.value(window)]
    }

    fn affected_by(&self, look_option: &Flag) -> Outputs {
        let unused = [&look::COORDS, &look::TABLE, &look::COLUMNS, &look::COLOR_SCALE];
        if unused.contains(&look_option) { Outputs::NONE } else { look_option.affects }
    }

    fn resolve(&self, cases: Cases, look: &ResolvedLook) -> Result<ResolvedArmies> {
        let count = self.knights.iter().map(|choice| choice.knights.count()).sum();
        limits::ARMIES.check(count, || "this choice of knights".to_owned()).map_err(|error| KNIGHTS.blame(error))?;
        let mut knights = Vec::new();
        for choice in &self.knights {
            choice.refuse_board().map_err(|error| KNIGHTS.blame(error))?;
            // A range may hold both (a,b) and (b,a), which are one knight. Only a separate value can repeat a knight.
            let choice_start = knights.len();
            for knight in choice.knights.list() {
                if !knights[choice_start..].contains(&knight) {
                    knights.push(cases.named(knight));
                }
            }
        }
        if knights.is_empty() {
            return Err(KNIGHTS.refusal("`armies` was given no knight", "give it at least one"));
        }
        knights.iter().try_for_each(check_spiral_knight)?;

        let side = self.window;
        Window { radius: (side / 2).into() }.check(look)?;
        if side.is_multiple_of(2) {
            let message = format!("`--window {side}` has no centre square");
            return Err(WINDOW.refusal(message, format!("use an odd side, like {} or {}", side - 1, side + 1)));
        }
        Ok(ResolvedArmies { knights, window: side })
    }
}

pub(crate) struct ResolvedArmies {
    /// Each army has one piece, and a piece may serve several armies.
    knights: Vec<Knight>,
    window: u32,
}

impl ResolvedCommand for ResolvedArmies {
    type Results = Territory;

    const PRESENTERS: &[Presenter<Self>] = &[
        Presenter::Still(
            |armies, territory, look| Ok(armies::still_spec(look, &armies.knights, territory)),
            Self::still_size,
        ),
        Presenter::Animation(
            |armies, territory, look| Ok(armies::animation_spec(look, &armies.knights, territory)),
            Self::animation_size,
        ),
        Presenter::Json(
            |armies, territory| Box::new(report::spirals::armies_json(&armies.knights, territory)),
            Self::data_size,
        ),
        Presenter::Sheet(|armies, territory| report::spirals::armies_csv(&armies.knights, territory), Self::data_size),
    ];

    fn ways_to_ask_less(&self) -> Vec<&'static str> {
        vec!["a smaller `--window`", "fewer armies"]
    }

    fn cost(&self, _: Outputs) -> Cost {
        Territory::cost(&self.knights, self.window)
    }

    fn analyse(&self, _: Outputs, worker: Worker<'_>) -> Result<Territory> {
        Ok(Territory::new(&self.knights, self.window, worker.progress))
    }

    fn typed(&self, territory: Territory) -> AnyResults {
        AnyResults::Armies(results::Territory(territory))
    }
}

impl ResolvedArmies {
    fn still_size(&self, look: &ResolvedLook) -> Result<PictureSize> {
        let side = f64::from(self.window);
        let boards = BoardsSize::new(look, &[(side, side)], armies::cell(look, self.window));
        // A square has at most four marks: its number, and three shapes for its piece.
        Ok(boards.with_marks_per_square(if look.bare { 0.0 } else { 4.0 }))
    }

    fn animation_size(&self, look: &ResolvedLook) -> Result<PictureSize> {
        Ok(self.still_size(look)?.with_frames(pace::frame_count(u64::from(self.window).pow(2)) as f64))
    }

    fn data_size(&self) -> DataSize {
        DataSize { values: f64::from(self.window * self.window), bytes_each: DataSize::WHOLE_NUMBER }
    }
}
