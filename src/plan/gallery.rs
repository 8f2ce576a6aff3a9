//! The plan of a gallery. Each card's jobs are checked now and made again when they are run, so
//! that a plan holds little more than its cases.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashSet};
use std::path::{Path, PathBuf};

use super::claims::{Access, Claims, unresolvable};
use super::cost;
use super::job::{Job, Target};
use super::setting::NamedTheme;
use crate::analysis::Cost;
use crate::analysis::fields::Field;
use crate::analysis::graph::distances::Distances;
use crate::analysis::obstacles::Census;
use crate::analysis::obstacles::cures::Cures;
use crate::chess::Case;
use crate::error::{Error, Result, quoted_path};
use crate::options::{BoardChoice, CardFigure, Flag, Kind, KnightChoice, Knights, Options, Request, Shard, Start};
use crate::words::counted;
use crate::{limits, store};

#[derive(Debug)]
pub(crate) struct Gallery {
    pub folder: PathBuf,
    /// Those of this shard, each with the cost of its card.
    pub cards: Vec<(Case, Cost)>,
    pub title: Option<String>,
    pub is_shard: bool,
    pub prune: bool,
    /// The real paths of the manifest's own figures, which pruning must leave even if a card once had them.
    pub spared: HashSet<PathBuf>,
    pub theme: NamedTheme,
    /// Each with its options, but for the case.
    figures: Vec<(CardFigure, Options)>,
}

impl Gallery {
    pub const INDEXES: [&str; 3] = ["index.html", "index.json", "index.csv"];

    /// The dot-file in each card's folder.
    pub const RECORD: &str = ".leapers-card";

    pub(super) fn new(
        request: &Request,
        options: &Options,
        cases: &[Case],
        theme: NamedTheme,
        folder: PathBuf,
    ) -> Result<Self> {
        if options.prune && options.shard.is_some() {
            return Err(Error::input("a shard cannot `--prune`, since it does not know the other shards' files")
                .with_hint("prune in the last run, the one without `--shard`")
                .about("prune"));
        }
        refuse_foreign_index(&folder)?;
        let is_own = |key: &str| ["figures", "shard", "prune"].contains(&key);
        if let Some(key) = request
            .stated
            .iter()
            .find(|key| !is_own(key) && options.figures.iter().all(|figure| figure.kind.flag(key).is_none()))
        {
            return Err(Error::input(format!("`--{key}` applies to none of this gallery's figures"))
                .with_hint("add a figure that has it to `--figures`, or drop it")
                .about(key));
        }
        let mut figures: Vec<(CardFigure, Options)> = Vec::new();
        for &figure in &options.figures {
            if figures.iter().all(|(other, _)| *other != figure) {
                figures.push((figure, figure_options(figure, options)?));
            }
        }
        let title = options.title.as_ref().map(|title| title.0.clone());
        let mut gallery = Self {
            folder,
            cards: Vec::new(),
            title,
            is_shard: options.shard.is_some(),
            prune: options.prune,
            spared: HashSet::new(),
            theme,
            figures,
        };

        let (shards, mut work) = (options.shard.map_or(1.0, |shard| shard.of as f64), 0.0);
        for case in cases {
            let explanation = Distances::cost(case).passing() + Census::cost(case) + Cures::cost(case);
            let cost: Cost = gallery.jobs(case)?.iter().map(|job| job.cost.passing()).chain([explanation]).sum();
            cost.check(|| format!("the card of the {case}"))?;
            work += cost.work;
            limits::RUN_WORK.check(work / shards / 1e9, || {
                format!("this gallery, in just its first {},", counted(gallery.cards.len() as u64 + 1, "card"))
            })?;
            gallery.cards.push((case.clone(), cost));
        }
        if let Some(shard) = options.shard {
            gallery.keep_shard(shard);
        }
        Ok(gallery)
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
        for (case, _) in &self.cards {
            let card = PathBuf::from(case.slug());
            for name in self.file_names().chain([Self::RECORD.to_owned()]) {
                claim(&card.join(name))?;
            }
        }
        Ok(())
    }

    pub fn work(&self) -> f64 {
        self.cards.iter().map(|(_, cost)| cost.work).sum()
    }

    /// Deals the cards, dearest first, each to the shard that has the least work so far.
    fn keep_shard(&mut self, shard: Shard) {
        let mut order: Vec<usize> = (0..self.cards.len()).collect();
        order.sort_by_key(|&card| Reverse(self.cards[card].1.work as u64));
        let mut loads: BinaryHeap<Reverse<(u64, u64)>> =
            (1..=shard.of.min(order.len() as u64)).map(|number| Reverse((0, number))).collect();
        let mut is_ours = vec![false; order.len()];
        for card in order {
            if let Some(mut lightest) = loads.peek_mut() {
                is_ours[card] = lightest.0.1 == shard.number;
                lightest.0.0 += self.cards[card].1.work as u64;
            }
        }
        let mut is_ours = is_ours.into_iter();
        self.cards.retain(|_| is_ours.next() == Some(true));
    }

    pub fn card_folder(&self, case: &Case) -> Result<PathBuf> {
        let slug = PathBuf::from(case.slug());
        match self.file_names().map(|name| slug.join(name)).find(|file| !store::is_inside(&self.folder, file)) {
            None => Ok(self.folder.join(slug)),
            Some(file) => {
                Err(Error::failure(format!("a link leads {} out of the gallery", quoted_path(&self.folder.join(file))))
                    .with_hint("delete the link"))
            }
        }
    }

    /// The names of each card's files, in the order of its jobs.
    pub fn file_names(&self) -> impl Iterator<Item = String> {
        self.figures.iter().map(|(figure, _)| figure.to_string())
    }

    /// One for each figure of the card, with one target each.
    pub fn jobs(&self, case: &Case) -> Result<Vec<Job>> {
        let job = |(figure, options): &(CardFigure, Options)| {
            let options = Options {
                knights: vec![KnightChoice { knights: Knights::One(case.knight().clone()), board: None }],
                board: vec![BoardChoice::exactly(case.board())],
                topology: vec![case.board().topology()],
                from: vec![Start::Square(case.start())],
                ..options.clone()
            };
            let path = self.folder.join(case.slug()).join(figure.to_string());
            let target = Target { path: Some(path), format: figure.format, theme: self.theme.clone() };
            Job::new(figure.kind, options, vec![case.clone()], vec![target]).and_then(cost::admitted)
        };
        self.figures.iter().map(job).collect()
    }
}

/// The gallery's options that this figure has. The title is the page's, and no figure's.
fn figure_options(figure: CardFigure, gallery: &Options) -> Result<Options> {
    let mut options = Options { field: figure.field, title: None, ..gallery.clone() };
    let is_shared = |flag: &Flag| {
        figure.kind.flag(flag.key).is_some()
            && flag.heading != Flag::KNIGHTS.heading
            && flag.heading != Flag::OUTPUT.heading
    };
    Kind::Gallery.flags().filter(|flag| !is_shared(flag)).for_each(|flag| flag.clear(&mut options));
    options.exact &= figure.field != Some(Field::Obstacles);
    figure.kind.settle(&mut options).map(|()| options)
}

/// A folder with an index and no trace of a gallery is someone's site, whose home page must not be lost.
fn refuse_foreign_index(folder: &Path) -> Result<()> {
    let Some(index) = Gallery::INDEXES.iter().map(|name| folder.join(name)).find(|index| index.is_file()) else {
        return Ok(());
    };
    let has_cards = || store::children(folder).iter().any(|card| folder.join(card).join(Gallery::RECORD).exists());
    if store::opening(&folder.join(Gallery::INDEXES[0])).contains(r#"<meta name="generator" content="leapers">"#)
        || has_cards()
    {
        return Ok(());
    }
    Err(Error::input(format!("{} is not a gallery's, and would be replaced", quoted_path(&index)))
        .with_hint("give the gallery a folder of its own, or delete that file")
        .about("output"))
}
