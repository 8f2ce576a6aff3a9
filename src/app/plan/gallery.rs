//! The plan of a gallery. Each card's jobs are checked now and made again when they are run, so
//! that a plan holds little more than its cases.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use itertools::Itertools;

use super::choices::AxisChoices;
use super::claims::{Access, Claims, unresolvable};
use super::job::{Job, Target};
use super::wall::{AddedPicture, MAX_PIXELS, Wall};
use crate::analysis::diagnosis::Diagnosis;
use crate::analysis::graph::plane;
use crate::app::input::{CardFigure, FOLDER, GalleryRequest, PRUNE, Shard};
use crate::app::store;
use crate::chess::Case;
use crate::encode::Format;
use crate::error::{Error, Result, quoted_path};
use crate::figure::{Look, NamedTheme, PagePart, ResolvedLook, look};
use crate::limits;
use crate::limits::cost::Cost;
use crate::options::{Flag, Group};
use crate::report::explain::{self, Explanation};
use crate::request::quotes::{Placeholders, Sources};
use crate::request::{Cases, ListedRequest, Motion, Request};
use crate::scene::{Document, Output, Outputs};
use crate::text::prose::{Digits, counted};

pub(crate) struct Gallery {
    pub folder: PathBuf,
    /// Only this shard's cards are listed.
    pub cards: Vec<PlannedCard>,
    pub title: Option<String>,
    pub subtitle: Option<String>,
    /// The command line that makes the gallery, for its page to quote.
    pub command: String,
    /// That command and the cards' own read these files of the author's, which the gallery does not hold.
    pub needed_files: Vec<String>,
    /// This is `--scale`: a figure has this many pixels across for each pixel of the page.
    pub scale: u32,
    /// This is false when `--alt` replaces the figures' own descriptions.
    pub has_default_alt: bool,
    /// This is true if a range holds both (a,b) and (b,a), and so gives fewer cards than it seems to.
    pub merges_mirrors: bool,
    pub is_shard: bool,
    pub prune: bool,
    /// Pruning leaves every file that the run reads or writes, even if a card once had it.
    pub spared: Arc<Claims>,
    pub theme: NamedTheme,
    pub wall: Wall,
    pub choices: AxisChoices,
    /// The names of the figures' files in each card's folder, followed by those of their tiles and stills.
    pub file_names: Vec<String>,
    /// Each figure has a request, which still lacks its case.
    figures: Vec<(CardFigure, Request)>,
    /// These figures were asked for only as animations or in formats that a page cannot show, so each gets a still.
    stills: Vec<(String, Request)>,
    all_cases: Cases,
}

pub(crate) struct PlannedCard {
    pub case: Case,
    /// The index of the case among all the gallery's.
    index: usize,
    pub cost: Cost,
}

/// One file of a card.
pub(crate) struct CardJob {
    /// The figure's name without an extension, which several formats may share.
    pub figure: String,
    pub name: String,
    /// The job has just one target.
    pub job: Job,
    /// Only the first file of each figure has a tile, and perhaps a still. Both share the file's analysis.
    pub tile: Option<AddedPicture>,
    pub still: Option<AddedPicture>,
}

impl CardJob {
    fn cost(&self) -> Cost {
        self.job.cost.as_scratch() + self.tile.iter().chain(&self.still).map(|picture| picture.cost).sum()
    }
}

impl Gallery {
    pub const INDEXES: [&str; 3] = ["index.html", "index.json", "index.csv"];

    /// This hidden file in each card's folder says what was drawn there.
    pub const RECORD: &str = ".leapers-card";

    pub fn still_name(figure: &str) -> String {
        format!("still-{figure}.png")
    }

    /// Returns the format of a card's file, or `None` for a name that no gallery gives one.
    pub fn format_of(name: &str) -> Option<Format> {
        let figure: CardFigure =
            name.strip_prefix("wall-").or(name.strip_prefix("still-")).unwrap_or(name).parse().ok()?;
        let names = [figure.to_string(), Wall::file_name(&figure.name()), Self::still_name(&figure.name())];
        names.iter().any(|known| known == name).then_some(figure.format)
    }

    pub(super) fn new(request: &GalleryRequest, cases: &Cases, theme: NamedTheme, folder: PathBuf) -> Result<Self> {
        if request.prune && request.shard.is_some() {
            return Err(PRUNE.refusal(
                "a shard cannot `--prune`, since it does not know the other shards' files",
                "prune in the last run, the one without `--shard`",
            ));
        }
        refuse_foreign_index(&folder)?;
        let cases = &cases.clone().with_named_pieces(request.look.named_pieces());
        let mut figures = Vec::new();
        for figure in request.figures.iter().unique_by(|figure| figure.to_string()) {
            figures.push((figure.clone(), without_insets(request.card_request(figure)?, figure.format)));
        }
        let mut gallery = Self {
            folder,
            cards: Vec::new(),
            title: None,
            subtitle: None,
            command: request.command_line(&theme.name, cases),
            needed_files: request.needed_files(&theme).into_iter().unique().collect(),
            scale: request.look.scale,
            has_default_alt: request.look.alt.is_none(),
            merges_mirrors: request
                .cases
                .knights
                .iter()
                .any(|choice| choice.knights.list().len() as f64 > choice.knights.count()),
            is_shard: request.shard.is_some(),
            prune: request.prune,
            spared: Arc::default(),
            wall: Wall::new(&theme),
            theme,
            file_names: figures.iter().map(|(figure, _)| figure.to_string()).collect(),
            stills: stills_for(&figures),
            figures,
            all_cases: cases.clone(),
            choices: AxisChoices::of(&request.cases),
        };
        for figure in gallery.figure_names() {
            gallery.file_names.push(Wall::file_name(&figure));
        }
        gallery.file_names.extend(gallery.stills.iter().map(|(figure, _)| Self::still_name(figure)));

        let shard_count = request.shard.map_or(1.0, |shard| shard.total as f64);
        let mut operations = 0.0;
        for (index, case) in cases.iter().enumerate() {
            let card = PlannedCard { case: case.clone(), index, cost: Cost::default() };
            let figures_cost: Cost = gallery.jobs(&card)?.iter().map(CardJob::cost).sum();
            plane::check(case)?;
            let cost = figures_cost + Diagnosis::cost(case);
            cost.check(|| format!("the card of the {case}"))?;
            operations += cost.operations;
            limits::RUN_OPERATIONS.check(operations / shard_count / 1e9, || {
                format!("this gallery, in just its first {},", counted(gallery.cards.len() as u64 + 1, "card"))
            })?;
            gallery.cards.push(PlannedCard { cost, ..card });
        }
        match request.shard {
            Some(shard) => gallery.keep_shard(shard),
            None => gallery.take_headings(&request.look)?,
        }
        Ok(gallery)
    }

    /// Takes the page's title and subtitle, which may quote what `index.json` says of all the cases alike.
    fn take_headings(&mut self, look: &Look) -> Result<()> {
        let cases = &self.all_cases;
        let Look { title, subtitle, .. } = look.clone();
        let headings = Look { title, subtitle, coords: look.coords_for(cases), ..Look::default() };
        let headings = ResolvedLook::new(&headings, &self.theme, cases, None);
        let placeholders = Placeholders::of(&headings, Outputs::PICTURES);
        let explain = |case: &Case| Explanation::new(case, &Diagnosis::new(case));
        let explanations: Option<Vec<_>> = placeholders.need_json().then(|| cases.iter().map(explain).collect());
        let sources = Sources {
            look: &headings,
            pieces: cases.iter().map(Case::knight).cloned().collect(),
            cases,
            json: explanations.as_ref().map(|all| Box::new(explain::json(cases, all)) as Box<dyn Document>),
            digits: Digits::default(),
            captions_name_cases: false,
        };
        let filled = placeholders.fill(&headings, Outputs::PICTURES, &[sources])?;
        self.title = filled.title.as_deref().filter(|title| !title.is_empty()).map(str::to_owned);
        self.subtitle = filled.subtitle.as_deref().map(str::to_owned);
        Ok(())
    }

    /// Returns the warnings of the card with the largest board, as a sample of all the cards.
    pub(super) fn warnings(&self, stated: &[&Flag]) -> Result<Vec<String>> {
        let Some(card) = self.cards.iter().max_by_key(|card| card.case.board().area()) else {
            return Ok(Vec::new());
        };
        let jobs = self.jobs(card)?;
        // Options of the other groups may change the page or its tiles, even if they change no figure.
        let for_figures = stated.iter().filter(|flag| matches!(flag.group, Group::Subject | Group::Animation));
        // Under `--animate`, a figure that has no animation is meant to stay still.
        let for_figures = for_figures.filter(|&&flag| *flag != look::ANIMATE);
        let unused = for_figures.filter_map(|flag| self.unused_option(flag, card, &jobs));
        Ok(unused.chain(jobs.iter().flat_map(|card_job| card_job.job.warnings())).collect())
    }

    /// Returns a warning if the option changes none of the card's figures that have it.
    fn unused_option(&self, flag: &Flag, card: &PlannedCard, jobs: &[CardJob]) -> Option<String> {
        let mut first_warning = None;
        for ((_, request), CardJob { job, .. }) in self.figures.iter().zip(jobs) {
            let warning = match request.clone().option(flag).map(|option| option.conflict) {
                None => continue,
                Some(Some(conflict)) => conflict.message().to_owned(),
                // Whatever its format, a figure has a still in its tile.
                Some(None) => {
                    self.listed(card, request).ok()?.unused_options(&[flag], job.wanted.with(Output::Still)).pop()?
                }
            };
            first_warning.get_or_insert(warning);
        }
        first_warning
    }

    pub(super) fn claim_files(&self, claims: &mut Claims) -> Result<()> {
        let real_folder = store::real_path(&self.folder).map_err(|cause| unresolvable(&self.folder, &cause))?;
        let mut claim = |name: &Path| {
            let shown = self.folder.join(name);
            let real = store::follow(&real_folder, name).map_err(|cause| unresolvable(&shown, &cause))?;
            claims.add_resolved(&shown, real, Access::Write)
        };
        for name in Self::INDEXES {
            claim(Path::new(name))?;
        }
        for PlannedCard { case, .. } in &self.cards {
            let card = PathBuf::from(case.slug());
            for name in self.file_names.iter().map(String::as_str).chain([Self::RECORD]) {
                claim(&card.join(name))?;
            }
        }
        Ok(())
    }

    /// Deals the cards, largest board first, each to the shard that has the fewest squares so far.
    fn keep_shard(&mut self, shard: Shard) {
        let mut largest_first: Vec<usize> = (0..self.cards.len()).collect();
        largest_first.sort_by_key(|&card| Reverse(self.cards[card].case.board().area() as u64));
        // The heap holds each shard's squares and number, with the fewest squares on top.
        let mut loads: BinaryHeap<Reverse<(u64, u64)>> =
            (1..=shard.total.min(largest_first.len() as u64)).map(|number| Reverse((0, number))).collect();
        let mut is_ours = vec![false; largest_first.len()];
        for card in largest_first {
            if let Some(Reverse((load, number))) = loads.pop() {
                is_ours[card] = number == shard.number;
                loads.push(Reverse((load + self.cards[card].case.board().area() as u64, number)));
            }
        }
        let mut is_ours = is_ours.into_iter();
        self.cards.retain(|_| is_ours.next() == Some(true));
    }

    /// Returns the card's folder, or refuses it if a link would lead any of its files out of the gallery.
    pub fn card_folder(&self, case: &Case) -> Result<PathBuf> {
        let slug = PathBuf::from(case.slug());
        match self.file_names.iter().map(|name| slug.join(name)).find(|file| !store::is_inside(&self.folder, file)) {
            None => Ok(self.folder.join(slug)),
            Some(file) => {
                Err(Error::failure(format!("a link leads {} out of the gallery", quoted_path(&self.folder.join(file))))
                    .with_hint("delete the link"))
            }
        }
    }

    /// Returns each figure's name once, without an extension.
    pub fn figure_names(&self) -> Vec<String> {
        self.figures.iter().map(|(figure, _)| figure.name()).unique().collect()
    }

    /// Returns the value of `--cycle`, if a figure has it.
    pub fn cycle(&self) -> Option<String> {
        self.figures.iter().find_map(|(_, request)| request.texts_of(|flag| flag.key == "cycle").pop())
    }

    pub fn jobs(&self, card: &PlannedCard) -> Result<Vec<CardJob>> {
        let mut jobs: Vec<CardJob> = Vec::new();
        for (figure, request) in &self.figures {
            let name = figure.to_string();
            let job = self.job(card, request, &name, figure.format)?;
            let figure = figure.name();
            let (tile, still) = if jobs.iter().all(|earlier| earlier.figure != figure) {
                (self.wall.tile(&figure, &job, &card.case), self.still(card, &figure))
            } else {
                (None, None)
            };
            jobs.push(CardJob { figure, name, job, tile, still });
        }
        Ok(jobs)
    }

    /// Gives a figure's request the card's case.
    fn listed(&self, card: &PlannedCard, request: &Request) -> Result<ListedRequest> {
        let cases = self.all_cases.only(card.index, request.target());
        let mut request = request.clone();
        request.look = request.look.for_subset(&self.all_cases, &cases);
        ListedRequest::with_cases(request, cases)
    }

    fn job(&self, card: &PlannedCard, request: &Request, name: &str, format: Format) -> Result<Job> {
        let path = self.folder.join(card.case.slug()).join(name);
        let target = Target::new(Some(path), format, &self.theme);
        Job::admitted(self.listed(card, request)?, vec![target])
    }

    /// Nobody asked for the still, so one that is refused or vast is left out, and the page shows the tile.
    fn still(&self, card: &PlannedCard, figure: &str) -> Option<AddedPicture> {
        let (_, request) = self.stills.iter().find(|(name, _)| name == figure)?;
        let Job { request, cost, .. } = self.job(card, request, &Self::still_name(figure), Format::Png).ok()?;
        let cost = Cost::new(request.writing_cost(Format::Png).ok()?.operations, 0.0, cost.memory());
        (request.picture_size(Output::Still).ok()?.pixels() <= MAX_PIXELS).then_some(AddedPicture { request, cost })
    }
}

/// Hides a still's insets, since the open card explains in words of its own. The board then gets their room, and the
/// still is drawn in half the time.
fn without_insets(mut request: Request, format: Format) -> Request {
    let is_still = Motion::of(&request).output_of(format) == Output::Still;
    if is_still && !request.look.bare && !request.look.hide.contains(&PagePart::Insets) {
        request.look.hide.push(PagePart::Insets);
    }
    request
}

/// Returns the request of a still for each figure that has none for the page. A bare one would only repeat the tile.
fn stills_for(figures: &[(CardFigure, Request)]) -> Vec<(String, Request)> {
    let is_shown_still = |(figure, request): &&(CardFigure, Request)| {
        let motion = Motion::of(request);
        let is_still = motion.frame.is_some() || motion.output_of(figure.format) == Output::Still;
        is_still && matches!(figure.format, Format::Png | Format::Webp | Format::Svg)
    };
    let mut served: Vec<String> = figures.iter().filter(is_shown_still).map(|(figure, _)| figure.name()).collect();
    let mut stills = Vec::new();
    for (figure, request) in figures {
        if !request.look.bare && !served.contains(&figure.name()) {
            let mut request = request.clone();
            (request.look.animate, request.look.frame) = (false, None);
            served.push(figure.name());
            stills.push((figure.name(), without_insets(request, Format::Png)));
        }
    }
    stills
}

/// Refuses a folder with no card and an index that is not ours. It is someone's site, whose home page must not be lost.
fn refuse_foreign_index(folder: &Path) -> Result<()> {
    /// Each index has these words near its start.
    const SIGNATURES: [&str; 3] = [
        r#"<meta name="generator" content="leapers">"#,
        "{\"schema\":1,\"cases\":[\n",
        "knight,board,topology,from,class_count,connected,reached,depth,obstacles,alt,files",
    ];
    let mut indexes = Gallery::INDEXES.iter().map(|name| folder.join(name)).zip(SIGNATURES);
    let is_foreign = |(index, signature): &(PathBuf, &str)| {
        index.is_file() && !store::opening_text(index).replace('\r', "").contains(signature)
    };
    let Some((index, _)) = indexes.find(is_foreign) else { return Ok(()) };
    if store::folders_in(folder).iter().any(|card| folder.join(card).join(Gallery::RECORD).exists()) {
        return Ok(());
    }
    let message = format!("{} is not a gallery's, and would be replaced", quoted_path(&index));
    Err(FOLDER.refusal(message, "give the gallery a folder of its own, or delete that file"))
}
