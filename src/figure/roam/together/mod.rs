//! Several walks on one board. The pieces move all at once, and their first meeting is marked.

mod animation;
mod still;
mod tokens;
mod words;

use std::sync::Arc;

pub(crate) use self::animation::animation_spec;
pub(crate) use self::still::still_spec;
use self::words::TogetherWords;
use super::{Roams, Subject, piece, symbols};
use crate::analysis::facts::meetings::{Meetings, position};
use crate::analysis::graph::walk::Walk;
use crate::chess::Square;
use crate::figure::chequer;
use crate::figure::layout::{CellNeeds, Headings, Key, Panel, Symbol, View};
use crate::figure::route::knight;
use crate::figure::route::pieces::Piece;
use crate::figure::style::{PagePart, ResolvedLook, sizes, sprite};
use crate::scene::{Colour, Mark, Point, Rect};

const FIRST_MEETING: &str = "first meeting";

/// These are indices into [`Company::square_colours`].
const OFF_BOARD: u8 = 2;
const FIRST_TINT: u8 = 3;

/// What the still and the animation share.
#[derive(Clone)]
struct Company<'a> {
    subject: Subject<'a>,
    pieces: Arc<[Piece]>,
    meetings: Arc<Meetings>,
}

impl<'a> Company<'a> {
    fn new(look: &'a ResolvedLook, roams: Roams<'a>) -> Self {
        let subject = Subject::new(look, roams);
        let pieces = Piece::of_each(subject.words().case_names).into();
        let meetings = Arc::new(Meetings::new(roams.cases, roams.walks, roams.seeds, roams.may_fall));
        Self { subject, pieces, meetings }
    }

    fn walks(&self) -> &'a [Walk] {
        self.subject.roams.walks
    }

    /// The figure shows the walks up to move `last_step`.
    fn headings(&self, how_shown: &str, last_step: usize) -> Headings {
        TogetherWords { roams: self.subject.words(), pieces: &self.pieces, meetings: &self.meetings }
            .headings(how_shown, last_step)
    }

    fn panel(&self, cell: CellNeeds) -> Panel {
        Panel::new(self.subject.panels(cell).swap_remove(0).body)
    }

    /// Returns a key to the pieces and to the marks that appear by move `last_step`, but for their lines and tints.
    fn key(&self, last_step: usize) -> Key {
        let mut key = Key { entries: self.pieces.iter().map(Piece::entry).collect(), ..Key::default() };
        if last_step > 0 && self.subject.look.shows(PagePart::Start) {
            key.add(symbols::rings([0, 1].map(|piece| self.start_colour(&self.pieces[piece]))), "start");
        }
        if !self.meetings.first.is_empty() {
            key.add(Symbol::outline(), FIRST_MEETING);
        }
        if self.walks().iter().any(|walk| position(walk, last_step).is_none()) {
            key.add(symbols::fall(), "the fall");
        }
        key
    }

    /// Returns the colours of dark and light squares: plain, off the board, and then visited by each piece.
    fn square_colours(&self, has_large_cells: bool) -> Arc<[Colour]> {
        /// The first tint is for tiny squares, which need a stronger one to be seen.
        const TINTS: [f32; 2] = [0.5, 0.2];
        let theme = &self.subject.look.theme;
        let chequer = [theme.dark_square, theme.light_square];
        let tint = TINTS[usize::from(has_large_cells)];
        let visitors = self.pieces.iter().map(|piece| piece.colour);
        let tinted = visitors.flat_map(|colour| chequer.map(|square| square.mixed(colour, tint)));
        chequer.into_iter().chain([theme.page_colour()]).chain(tinted).collect()
    }

    /// Draws the squares. Those that are visited by move `tinted_until` have the tint of the piece that came first.
    fn cells(&self, view: &View<'a>, tinted_until: Option<usize>) -> Mark<'a> {
        let (visits, board, shade) = (Arc::clone(&self.subject.visits), view.board, chequer::shades(view));
        chequer::cells(view, &self.square_colours(view.has_large_cells()), move |square| {
            if !board.contains(square) {
                return OFF_BOARD;
            }
            let arrivals = visits.iter().zip(0..).filter_map(|(visits, piece)| Some((visits.first(square)?, piece)));
            let first = arrivals.min().filter(|&(arrival, _)| Some(arrival) <= tinted_until);
            // The plain chequer and each piece's tint are pairs of colours, for a dark square and a light one.
            first.map_or(0, |(_, piece): (usize, u8)| FIRST_TINT + 2 * piece) + shade(square)
        })
    }

    fn add_tints_to(&self, key: &mut Key) {
        let on_light_squares =
            self.square_colours(true)[usize::from(FIRST_TINT) + 1..].iter().step_by(2).copied().collect();
        key.add(symbols::striped(on_light_squares), "first to visit");
    }

    /// The ring on a start has its piece's colour, unless several start there.
    fn start_colour(&self, piece: &Piece) -> Colour {
        let is_shared = self.pieces.iter().filter(|other| other.start == piece.start).count() > 1;
        if is_shared { self.subject.look.theme.knight } else { piece.colour }
    }

    fn start_rings(&self, view: &View<'_>) -> Mark<'static> {
        let ring = |piece: &Piece| view.ring(piece.start, self.start_colour(piece));
        let is_shown = view.style.look.shows(PagePart::Start);
        Mark::Group(None, self.pieces.iter().filter(|_| is_shown).map(ring).collect())
    }

    /// Frames the squares of the first meeting, once it has happened. A bare board's frames are in ink, since with no
    /// words to explain it the accent would pass for a piece's colour.
    fn meeting_frames(&self, view: &View<'_>, step: usize) -> Mark<'static> {
        let side = meeting_side(view);
        let frame = |square: Square| {
            let area = Rect::around(view.centre(square), side);
            let plate = sprite::rounded(side, side, view.style.length(sizes::LINE));
            let theme = view.style.theme;
            [
                vec![Mark::filled(plate, area.corner(), theme.background)],
                sprite::outline(view.marker_style(), area, if view.style.look.bare { theme.ink } else { theme.accent }),
            ]
        };
        let past = self.meetings.first.iter().filter(|meeting| meeting.step <= step);
        Mark::Group(view.clip(), past.flat_map(|meeting| frame(meeting.square)).flatten().collect())
    }

    /// Draws the pieces on the hop after `step` moves. `progress` is how far they have come, in this frame and the next.
    fn knights(&self, view: &View<'_>, step: usize, progress: [f32; 2]) -> Vec<Mark<'static>> {
        /// The pieces are smaller than a lone knight, so that two fit on a square.
        const SCALE: f32 = 0.85;
        let draw = |(index, (piece, walk)): (usize, (&Piece, &Walk))| {
            let mut view = piece.view(view);
            let Some(square) = position(walk, step) else { return piece::knight(&view, walk, walk.steps(), [0.0; 2]) };
            let is_moving = step < walk.leaps() && progress[1] > 0.0;
            let [from, to] = if is_moving { piece::flight(&view, walk, step) } else { [view.centre(square); 2] };
            view.cell *= SCALE;
            let shift = |step: usize| self.shift_in_crowd(index, step) * knight::side(&view);
            let flight = [from + shift(step), to + shift(step + usize::from(is_moving))];
            knight::in_flight(&view, flight, if is_moving { progress } else { [0.0; 2] })
        };
        self.pieces.iter().zip(self.walks()).enumerate().map(draw).collect()
    }

    /// Returns how far a piece stands aside for others on its square, as a share of its size. They stand in a ring,
    /// with the first on the left.
    fn shift_in_crowd(&self, piece: usize, step: usize) -> Point {
        const SHIFT: f32 = 0.27;
        let walks = self.walks();
        let Some(square) = position(&walks[piece], step) else { return Point::ZERO };
        let count_on_square = |walks: &[Walk]| walks.iter().filter(|walk| position(walk, step) == Some(square)).count();
        match count_on_square(walks) {
            1 => Point::ZERO,
            count => Point::on_dial(count_on_square(&walks[..piece]) as f32 / count as f32 - 0.25) * SHIFT,
        }
    }
}

/// Returns the side of a meeting's frame, which holds two knights however small the squares are.
fn meeting_side(view: &View<'_>) -> f32 {
    const KNIGHTS_WIDE: f32 = 1.2;
    view.cell.max(knight::side(view) * KNIGHTS_WIDE)
}
