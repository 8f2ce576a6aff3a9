//! The insets of a survival plot, which show why its curves fall as they do.

mod board;

use self::board::{Leap, ShownSquares};
use super::Figure;
use super::words::causes::{self, Contender};
use crate::analysis::facts::danger::{Danger, Survivors, quickest_fall};
use crate::analysis::graph::falls::can_fall;
use crate::chess::Case;
use crate::figure::layout::{Inset, Picture};
use crate::figure::style::ResolvedLook;
use crate::scene::Colour;

const MAX_BOARDS: usize = 5;
const MAX_NARROW_BOARDS: usize = 2;
/// The survivors are shown after no more steps than this, which bounds the work.
const MAX_SURVIVOR_STEPS: usize = 20;

pub(super) fn insets<'a>(figure: &Figure<'a>) -> Vec<Inset<'a>> {
    let shown = shown_cases(figure);
    if figure.last_step() == 0 || !shown.iter().all(|(case, _)| Danger::is_quick_for(case)) {
        return Vec::new();
    }
    if let [(case, _)] = shown[..] {
        return vec![lone(figure, case)];
    }
    let contenders: Vec<_> = shown.iter().map(|&(case, _)| Contender { case, danger: Danger::of(case) }).collect();
    // Where no leap can fall, there is no danger to compare.
    if contenders.iter().all(|contender| contender.danger.share == 0.0) {
        return Vec::new();
    }
    vec![comparison(figure, contenders, shown.iter().map(|&(_, colour)| colour))]
}

/// Lists the cases that get a board, with the colours of their curves: one for each curve from the best down, or for
/// the best few and the worst if there are too many. A lone curve gives the first few cases that share it.
fn shown_cases<'a>(figure: &Figure<'a>) -> Vec<(&'a Case, Colour)> {
    let cases = figure.curves.cases;
    let count = match figure.series.len() {
        _ if figure.is_narrow() => MAX_NARROW_BOARDS,
        ..=MAX_BOARDS => MAX_BOARDS,
        _ => MAX_BOARDS - 1,
    };
    if figure.series.len() == 1 {
        return cases.iter().take(count).map(|case| (case, figure.pens[0].colour)).collect();
    }
    let of_curve = |index: usize| (&cases[figure.series[index].cases[0]], figure.pens[index].colour);
    figure.ranking.best_and_worst(count).into_iter().map(of_curve).collect()
}

fn first_leaps(case: &Case) -> Vec<Leap> {
    case.knight().move_list().into_iter().map(|step| (case.start(), step)).collect()
}

/// Returns a frame that the cases on one board share, so that they have one scale. Parts of a large board are shared
/// only by cases with one start.
fn shared_frame(case: &Case, all: &[Contender<'_>]) -> ShownSquares {
    let frame = |case: &Case| ShownSquares::near(case, &first_leaps(case));
    let is_alike = |other: &&Case| {
        other.board() == case.board() && (other.start() == case.start() || frame(case).shows_all_of(case))
    };
    all.iter().map(|other| other.case).filter(is_alike).map(frame).fold(frame(case), ShownSquares::union)
}

/// Makes a board for each of several curves, from the best down.
fn comparison<'a>(figure: &Figure<'a>, all: Vec<Contender<'a>>, colours: impl Iterator<Item = Colour>) -> Inset<'a> {
    let words = figure.words();
    let frames: Vec<ShownSquares> = all.iter().map(|own| shared_frame(own.case, &all)).collect();
    let are_whole = frames.iter().zip(&all).all(|(frame, own)| frame.shows_all_of(own.case));
    let (heading, text) = (causes::comparison_heading(words, &all), causes::comparison_text(&all, are_whole));
    let labels: Vec<_> = all.iter().map(|own| causes::label(words, own, &all)).collect();
    let marks_landings = causes::landings_explain(&all);
    let is_plain = causes::first_leaps_explain(&all);
    let mut pictures = Vec::new();
    for ((Contender { case, danger }, frame), (colour, label)) in all.into_iter().zip(frames).zip(colours.zip(labels)) {
        let picture = frame.picture(figure.look, case, move |view| {
            let leaps = board::leaps(view, case, &first_leaps(case), marks_landings.then_some(&danger), colour);
            let ground = if is_plain { board::chequered(view) } else { board::danger(view, case, &danger) };
            [ground, leaps].concat()
        });
        pictures.push(picture.captioned(label.0, label.1).in_colour(colour));
    }
    Inset::strip(heading, text, pictures)
}

/// Makes the story of one curve: how the first walks fall, where the danger is, and where the last ones stand.
fn lone<'a>(figure: &Figure<'a>, case: &'a Case) -> Inset<'a> {
    let look = figure.look;
    let danger = Danger::of(case);
    let first_falls = *danger.falls.at(case.start());
    let route = (first_falls == 0 && can_fall(case)).then(|| quickest_fall(case)).flatten();
    let (caption, remark) = match &route {
        Some(route) => causes::quickest_fall(route.len()),
        None => causes::first_leap(case, first_falls),
    };
    // A route's last leap need only be seen to leave the board.
    let frame = match &route {
        Some(route) => ShownSquares::near(case, route).trimmed(case, 1),
        None => ShownSquares::near(case, &first_leaps(case)),
    };
    let leaps = route.unwrap_or_else(|| first_leaps(case));
    let caption = causes::of_part(caption, frame.shows_all_of(case));
    let opening = frame.picture(look, case, move |view| {
        [board::chequered(view), board::leaps(view, case, &leaps, None, view.style.theme.accent)].concat()
    });
    let opening = opening.captioned(caption, remark);
    let steps = figure.series[0].last_step().min(MAX_SURVIVOR_STEPS);
    let Some(survivors) = Survivors::near(case, &danger, steps).filter(|_| can_fall(case)) else {
        let (heading, text) = causes::certain_fate(case);
        let safe_leaps = can_fall(case).then(|| safe_leaps_map(look, case, danger)).flatten();
        return Inset::strip(heading, text, std::iter::once(opening).chain(safe_leaps).collect());
    };
    let heading = causes::lone_heading(case, survivors.next_loss);
    // Boards in one frame have one size.
    let frame = frame.or_whole(case);
    let mut pictures = vec![opening, danger_map(look, case, frame, danger)];
    pictures.extend((!figure.is_narrow()).then(|| survivors_map(look, case, frame, survivors)));
    Inset::strip(heading, "", pictures)
}

/// Shows where else a walk that falls at once could have started, unless every square is as bad.
fn safe_leaps_map<'a>(look: &ResolvedLook, case: &'a Case, danger: Danger) -> Option<Picture<'a>> {
    /// A larger board might not fit, and the whole inset would then be dropped, with its picture of the first leaps.
    const MAX_SIDE: u32 = 100;
    let doomed = case.squares().filter(|&square| *danger.falls.at(square) == case.knight().move_count()).count();
    if doomed == case.square_count() || case.board().longer_side() > MAX_SIDE {
        return None;
    }
    let (caption, remark) = causes::safe_leaps(doomed as u64);
    let picture =
        ShownSquares::whole(case, &[]).picture(look, case, move |view| board::safe_leaps(view, case, &danger));
    Some(picture.captioned(caption, remark))
}

fn danger_map<'a>(look: &ResolvedLook, case: &'a Case, frame: ShownSquares, danger: Danger) -> Picture<'a> {
    let (caption, remark) = causes::danger(case, &danger);
    let picture = frame.picture(look, case, move |view| {
        [board::danger(view, case, &danger), board::fall_counts(view, case, &danger)].concat()
    });
    picture.captioned(caption, remark)
}

fn survivors_map<'a>(look: &ResolvedLook, case: &Case, frame: ShownSquares, survivors: Survivors) -> Picture<'a> {
    let (caption, remark) = causes::survivors(survivors.steps, survivors.next_loss);
    let likeliest = survivors.chances.values().iter().copied().fold(0.0, f64::max);
    // A square that hardly any walk has reached stays blank.
    let shares = survivors.chances.map(|_, chance| (chance / likeliest * 100.0).round() / 100.0);
    let picture = frame.picture(look, case, move |view| board::shaded(view, &shares, view.style.theme.accent));
    picture.captioned(caption, remark)
}
