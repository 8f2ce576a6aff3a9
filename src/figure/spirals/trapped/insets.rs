//! What explains a lone trapped knight: the rule at its first leap, and the trap enlarged.

use std::collections::HashSet;

use super::words;
use crate::analysis::facts::spirals::targets;
use crate::analysis::spirals::trapped::SpiralWalk;
use crate::chess::{Knight, Square};
use crate::figure::chequer;
use crate::figure::insets::leap;
use crate::figure::layout::{CellNeeds, Inset, Picture, View, trim};
use crate::figure::spirals::rule::{self, Emphasis};
use crate::figure::spirals::trap::cross_on_disc;
use crate::figure::spirals::window::Window;
use crate::figure::style::{ResolvedLook, Scale, Style, sizes, sprite};
use crate::scene::{Align, Mark, Outline};

/// A window up to this radius has room for its own numbers, and then shows the rule itself.
const MAX_NUMBERED_RADIUS: i64 = 10;
/// The squares round the trap of a longer leap would be specks.
const MAX_LEAP_OF_TRAP: u32 = 16;

pub(super) fn insets<'a>(
    look: &ResolvedLook,
    knight: &'a Knight,
    walk: &'a SpiralWalk,
    window: Window,
    time_scale: Scale,
) -> Vec<Inset<'a>> {
    if window.radius <= MAX_NUMBERED_RADIUS {
        return vec![leap(knight)];
    }
    let (rule, first_leap) = first_leap(look, knight);
    if !shows_trap(look, knight, walk, window) {
        return vec![Inset::new("The rule", rule, first_leap), leap(knight)];
    }
    // As a strip the two stand under the path, which then has the page's whole width.
    let trap = trap(knight, walk, window, time_scale).captioned("No way out", "").in_colour(look.theme.accent);
    let pictures = vec![first_leap.captioned("The rule", ""), trap];
    vec![Inset::strip("How it starts and ends", words::start_and_end(knight), pictures)]
}

pub(super) fn shows_trap(look: &ResolvedLook, knight: &Knight, walk: &SpiralWalk, window: Window) -> bool {
    let can_be_drawn = window.radius > MAX_NUMBERED_RADIUS && knight.longest_leap() <= MAX_LEAP_OF_TRAP;
    walk.is_trapped && can_be_drawn && look.zooms.is_empty()
}

fn trap<'a>(knight: &'a Knight, walk: &'a SpiralWalk, window: Window, time_scale: Scale) -> Picture<'a> {
    let end = window.on_board(walk.route.end());
    let reach = i64::from(knight.longest_leap());
    let corners = [-reach, reach].map(|offset| Square::new(end.x + offset, end.y + offset));
    let draw = move |view: &View<'a>| trap_marks(view, knight, walk, window, &time_scale);
    let shows_plane_beyond = false;
    Picture::region(window.body(CellNeeds::PLAIN, shows_plane_beyond), corners, draw)
}

/// Draws the squares a leap from the trap in the colours of their visits, with their numbers if those fit, and the leap
/// that led in.
fn trap_marks<'a>(
    view: &View<'a>,
    knight: &Knight,
    walk: &SpiralWalk,
    window: Window,
    time_scale: &Scale,
) -> Vec<Mark<'a>> {
    let Style { theme, unit, .. } = view.style;
    let centre = |square: Square| view.centre(window.on_board(square));
    let end = walk.route.end();
    let last_but_one = walk.route.square(walk.route.leaps() - 1);
    let landings = targets(knight, end);
    let visited: HashSet<Square> = landings.iter().copied().collect();
    let font = view.style.semibold(sizes::MIN_NUMBER);
    let font = font.sized(font.size.max((view.cell * 0.31).floor()));
    let number = |square: Square| SpiralWalk::number_from_one(square).to_string();
    let has_numbers = landings.iter().all(|&landing| font.width(&number(landing)) + 3.0 * unit <= view.cell);
    let radius = (view.cell * 0.52).max(view.style.length(sizes::TICK_GAP));

    let mut marks = vec![chequer::cells(view, &[theme.dark_square, theme.light_square].into(), chequer::shades(view))];
    for &landing in &landings {
        let mut line = [[centre(end), centre(landing)]];
        trim(&mut line, radius + 2.0 * unit, view.cell * 0.6);
        let [from, to] = line[0];
        if landing == last_but_one {
            marks.extend(sprite::arrow([to, from], 2.0 * unit, view.style.length(sizes::ARROWHEAD), theme.ink));
        } else {
            marks.push(Mark::line(from, to, 1.3 * unit, theme.accent).dashed(Some([2.0 * unit, 3.5 * unit])));
        }
    }
    for (step, landing) in walk.route.squares().enumerate().filter(|(_, square)| visited.contains(square)) {
        let fill = time_scale.colour(step as f64);
        marks.push(Mark::SolidRect(view.cell_area(window.on_board(landing)), fill));
        let ink = theme.ink_on(fill);
        marks.push(if has_numbers {
            font.text(number(landing), centre(landing), Align::Centre, ink).into()
        } else {
            Mark::stroked(Outline::cross(view.cell * 0.2), centre(landing), (view.cell * 0.09).max(1.0), ink)
        });
    }
    if has_numbers {
        marks.push(Mark::disc(centre(end), radius, theme.accent));
        marks.push(font.text(number(end), centre(end), Align::Centre, theme.ink_on(theme.accent)).into());
    } else {
        marks.extend(cross_on_disc(view.style, centre(end), radius));
    }
    marks
}

/// Tells the rule. The picture rings each first leap and draws the one that is taken, if the window can hold them.
fn first_leap<'a>(look: &ResolvedLook, knight: &Knight) -> (String, Picture<'a>) {
    let shows_leaps = knight.longest_leap() <= rule::MAX_RADIUS;
    let window = Window { radius: if shows_leaps { knight.longest_leap().max(2).into() } else { 2 } };
    let start = Square::new(0, 0);
    let choices = targets(knight, start);
    let text = words::rule(&choices, shows_leaps);
    let draw = move |view: &View<'a>| {
        let theme = view.style.theme;
        let emphasis = |square: Square| match choices.iter().position(|&choice| choice == square) {
            _ if square == start => Emphasis::Disc(theme.ink),
            Some(0) if shows_leaps => Emphasis::Disc(theme.accent),
            Some(_) if shows_leaps => Emphasis::Ring(theme.ink),
            _ => Emphasis::None,
        };
        let arrow = shows_leaps.then_some(([start, choices[0]], theme.accent));
        rule::marks(view, window, 1, arrow.into_iter(), emphasis)
    };
    (text, Picture::board(rule::body(look, window), draw))
}
