//! A command with its look, and the steps that take it to bytes: fill, settle, admit, analyse, present, write.

use std::io;

use super::axes;
use super::cases::{Cases, KNIGHTS};
use super::command::Command;
use super::kind::{Analysed, AnyCommand, Kind};
use super::worker::Worker;
use crate::chess::Coords;
use crate::cost::{Cost, Progress};
use crate::encode::{Context, Format};
use crate::error::{Error, Result};
use crate::figure::{self, Labels, Look, PageKind, look};
use crate::limits;
use crate::options::{Binding, FileName, Flag};
use crate::scene::{Artefact, Output, Outputs};
use crate::words::{counted, listed};

pub(crate) struct Request {
    pub kind: Kind,
    pub(super) command: Box<dyn AnyCommand>,
    pub look: Look,
}

impl Clone for Request {
    fn clone(&self) -> Self {
        self.with_look(self.look.clone())
    }
}

impl Request {
    /// With every option at its default.
    pub fn new(kind: Kind) -> Self {
        Self { kind, command: (kind.usual)(), look: Look { delay: Some(kind.delay), ..Look::default() } }
    }

    pub(super) fn of<C: Command>(command: &C) -> Self {
        Self { command: Box::new(command.clone()), ..Self::new(Kind::of::<C>()) }
    }

    pub fn with_look(&self, look: Look) -> Self {
        Self { kind: self.kind, command: self.command.boxed(), look }
    }

    /// Takes from `look` its theme, and the settings that this command has options for.
    pub fn adopt(&mut self, look: &Look) -> Result<()> {
        self.look.theme = look.theme.clone();
        self.look.typed_coords = look.typed_coords;
        let mut look = Look { delay: look.delay.or(self.look.delay), ..look.clone() };
        let offered = look.options(PageKind::Boards, true);
        for mut option in self.look.options(self.kind.page, self.kind.outputs().has(Output::Animation)) {
            let texts = offered.iter().find(|offer| offer.flag == option.flag).map(Binding::texts).unwrap_or_default();
            option.replace(&texts).map_err(|error| error.within(&option.flag.to_string()))?;
        }
        Ok(())
    }

    pub fn cases(&self) -> Option<&Cases> {
        self.command.cases()
    }

    pub fn cases_mut(&mut self) -> Option<&mut Cases> {
        self.command.cases_mut()
    }

    pub fn input_file(&self) -> Option<(&FileName, &'static str)> {
        self.command.input_file()
    }

    pub fn take_input(&mut self, text: Option<&str>) -> Result<()> {
        self.command.take_input(text)
    }

    /// The values of those of its own options that `is_wanted` picks.
    pub fn own_texts(&self, is_wanted: &dyn Fn(&Flag) -> bool) -> Vec<String> {
        let mut texts = Vec::new();
        for option in self.command.boxed().options() {
            if is_wanted(option.flag) {
                texts.extend(option.texts());
            }
        }
        texts
    }

    /// The value of its [`Kind::variant`].
    pub fn variant(&self) -> Option<String> {
        self.own_texts(&|flag| self.kind.variant == Some(flag)).pop()
    }

    /// Visits each of its options: those of its cases, its own, and those of its look.
    ///
    /// The first two are parts of one value, so they cannot be lent at once as a list.
    pub fn for_each_option(&mut self, visit: &mut dyn FnMut(&mut Binding<'_>) -> Result<()>) -> Result<()> {
        let is_bare = self.look.bare;
        let mut visit = |mut option: Binding<'_>| {
            if is_bare && option.flag.is_hidden_when_bare {
                option.affects = option.affects.without(Outputs::PICTURES);
                option.unused_because = Some("a bare board has no marks");
            }
            visit(&mut option)
        };
        for option in self.command.cases_mut().map(Cases::options).unwrap_or_default() {
            visit(option)?;
        }
        for option in self.command.options() {
            visit(option)?;
        }
        let renames_a_square = self.look.renames.iter().any(|rename| rename.is_of_square);
        for mut option in self.look.options(self.kind.page, self.kind.outputs().has(Output::Animation)) {
            if option.unused_because.is_none() {
                option.affects = self.command.affected_by(option.flag);
            }
            if renames_a_square && *option.flag == look::RENAME {
                option.affects = option.affects.and(self.command.affected_by(&look::COORDS));
            }
            visit(option)?;
        }
        Ok(())
    }

    /// Does nothing if it has no such option.
    pub fn with_option(&mut self, flag: &Flag, change: &mut dyn FnMut(&mut Binding<'_>) -> Result<()>) -> Result<()> {
        self.for_each_option(&mut |option| if option.flag == flag { change(option) } else { Ok(()) })
    }

    /// Holds the values that a program set to the bounds that typed ones have.
    pub(super) fn check_values(&mut self) -> Result<()> {
        if let Some(cases) = self.cases() {
            if cases.is_empty() {
                return Err(KNIGHTS.refusal(format!("`{}` was given no case", self.kind), "give it at least one"));
            }
            limits::CASES.check(cases.len() as f64, || "the list".to_owned())?;
        }
        self.for_each_option(&mut |option| {
            option.replace(&option.texts()).map_err(|error| error.within(&option.flag.to_string()))
        })
    }

    /// Settles what depends on other options, and refuses what cannot be done. Its cases must be listed.
    pub fn settle(&mut self, wanted: Outputs) -> Result<()> {
        self.for_each_option(&mut |option| match option.conflict.take() {
            Some(conflict) if !option.texts().is_empty() => Err(conflict),
            _ => Ok(()),
        })?;
        let cases = self.cases().map_or(0, |cases| cases.len());
        if cases > 1 && wanted.has_any(self.kind.one_case) {
            let message = format!("this output of `{}` holds one case, and would get {cases}", self.kind);
            return Err(Error::input(message).with_hint("draw each case by itself"));
        }
        self.settle_names();
        self.command.settle(&self.look)?;
        self.command.check(wanted)?;
        if wanted.has_any(Outputs::PICTURES) {
            self.settle_look()?;
        }
        Ok(())
    }

    pub(super) fn settle_names(&mut self) {
        self.look.settle_names(self.command.cases().filter(|cases| cases.has_boards).map_or(&[], |cases| cases));
    }

    fn settle_look(&mut self) -> Result<()> {
        const LEAST_LABELLED_CELL: u32 = 8;
        if self.look.bare {
            self.look.labels = Labels::Auto;
        }
        if let Some(cell @ ..LEAST_LABELLED_CELL) = self.look.cell
            && self.look.labels == Labels::On
        {
            let message = format!("`--labels on` cannot fit numbers in squares of {}", counted(cell.into(), "pixel"));
            return Err(look::LABELS.refusal(message, "use `--cell 18` or more, or leave `--cell` out"));
        }
        let on_boards = self.command.cases().filter(|cases| cases.has_boards);
        figure::check_look(&self.look, on_boards.map_or(&[], |cases| cases))?;
        if self.look.table {
            self.look.table_axes = self.command.cases().map(axes::table).transpose()?;
        }
        Ok(())
    }

    /// Whether nothing that it shows depends on the start. Squares may be counted from there.
    pub fn ignores_start(&self) -> bool {
        !self.command.depends_on_start() && self.look.coords != Some(Coords::Centered)
    }

    /// The cost of analysing once and writing each of `formats`, if that is within the limits.
    pub fn admit(&self, formats: &[Format]) -> Result<Cost> {
        let mut cost = self.command.cost(formats.iter().map(|&format| self.output_of(format)).collect());
        for &format in formats {
            cost += self.writing_cost(format)?;
        }
        self.check_cost(cost)?;
        Ok(cost)
    }

    pub fn check_cost(&self, cost: Cost) -> Result<()> {
        let checked = cost.check(|| match self.cases().filter(|cases| cases.has_boards).map(|cases| &cases[..]) {
            None => format!("`{}`", self.kind),
            Some([case]) => format!("`{}` for the {case}", self.kind),
            Some(cases) => format!("`{}` for {}", self.kind, counted(cases.len() as u64, "case")),
        });
        checked.map_err(|error| error.with_hint(format!("ask for {}", listed(&self.command.ways_to_ask_less(), "or"))))
    }

    /// Of making one file from findings that are there already.
    pub fn writing_cost(&self, format: Format) -> Result<Cost> {
        let output = self.output_of(format);
        self.command.estimate(output, &self.look)?.cost(format, self.is_animated(format))
    }

    pub fn analyse(&self, wanted: Outputs, worker: Worker<'_>) -> Result<Box<dyn Analysed>> {
        self.command.analyse(wanted, worker)
    }

    /// What `format` is written from. A picture is held to the limits again, now that its size is known.
    pub fn present<'a>(&'a self, analysed: &'a dyn Analysed, format: Format) -> Result<Artefact<'a>> {
        let artefact = analysed.present(self.output_of(format), &self.look)?;
        if let Some(scene) = artefact.scene() {
            let zoom = f64::from(scene.zoom);
            format.check_pixels(f64::from(scene.width) * zoom, f64::from(scene.height) * zoom)?;
        }
        if let Artefact::Animation(animation) = &artefact {
            limits::FRAMES.check(animation.frames as f64, || "the animation".to_owned())?;
            if let Some(moves) = self.look.frame.filter(|_| format.output() == Output::Still) {
                return self.frame_of(animation, moves).map(Artefact::Still);
            }
        }
        Ok(artefact)
    }

    /// `progress` is told the share of the file that each piece of work finishes.
    pub fn write(
        &self,
        artefact: Artefact<'_>,
        format: Format,
        is_coloured: bool,
        progress: Progress<'_>,
        out: &mut dyn io::Write,
    ) -> io::Result<()> {
        let recipe = if format.is_picture() { self.recipe(format).map(|recipe| recipe.stored()) } else { None };
        let timing = self.look.timing(self.command.frames_per_move());
        let asked_size = [self.look.width, self.look.height].map(|length| Some(length?.pixels()));
        format.write(artefact, &Context { recipe: recipe.as_deref(), timing, asked_size, progress, is_coloured }, out)
    }
}
