//! The still of one case: a route that can be followed or a proof, with the insets that explain it.

use std::borrow::Cow;
use std::rc::Rc;

use super::drawn_route::{self, DrawnRoute};
use super::proof::ProofPanel;
use super::words::{TourWords, strong_note};
use super::{Subject, move_lines, stages, trace};
use crate::analysis::tours::Tours;
use crate::chess::Case;
use crate::figure::insets::leap;
use crate::figure::layout::{
    BoardBody, CellNeeds, Drawing, FigureSpec, Headings, Inset, Key, Note, Panel, Placement, Symbol, View,
};
use crate::figure::style::ResolvedLook;
use crate::scene::Mark;

/// A tour of more squares, or on a board of a greater area, is better seen as a line in all the colours.
const MAX_SQUARES: u64 = 400;
const MAX_AREA: usize = 2_500;

/// The main panel shows the route if there is one, and otherwise the proof.
struct Lone<'a> {
    look: &'a ResolvedLook,
    subject: Subject<'a>,
    drawn: Option<DrawnRoute<'a>>,
    proof: Option<Rc<ProofPanel<'a>>>,
}

/// Returns `None` for a tour that is not drawn with one strong stretch.
pub(super) fn spec<'a>(look: &'a ResolvedLook, subject: Subject<'a>) -> Option<FigureSpec<'a>> {
    let (case, tours) = (&subject.cases[0], &subject.tours[0]);
    if tours.route.is_some() && !is_followed(look, case, tours) {
        return None;
    }
    let has_proof = tours.route.is_none() || tours.reason().is_some();
    let proof = has_proof.then(|| Rc::new(ProofPanel::new(look, case, tours)));
    let tour = tours.route.as_ref().map(|route| DrawnRoute::new(tours, Cow::Borrowed(route)));
    let drawn = match (tour, &proof) {
        (Some(tour), Some(proof)) => Some(proof.coloured(tour)),
        (None, Some(proof)) if is_followed(look, case, tours) => proof.main_attempt(),
        (tour, _) => tour,
    };
    let cell = drawn.as_ref().map_or(CellNeeds::PLAIN, |_| trace::cell_needs(look, tours, drawn_route::MAX_STOP_SHARE));
    let words = TourWords::new(look, subject.cases, subject.tours, subject.options);
    let panel = Panel::of_case(case, BoardBody::of(look, case, cell), words.case_names.caption(case));

    let lone = Rc::new(Lone { look, subject, drawn, proof });
    let (for_words, for_marks) = (Rc::clone(&lone), Rc::clone(&lone));
    let draw = move |placement: &Placement<'a>| {
        Drawing::Still(placement.views.iter().flat_map(|view| for_marks.marks(view)).collect())
    };
    let spec = FigureSpec::new(look, vec![panel], move |placement| for_words.headings_and_key(&placement.views), draw);
    Some(spec.with_insets(move || lone.insets()))
}

/// Returns whether a route is drawn with one strong stretch. Without numbers or a symmetry, only colours can tell the
/// order of the squares.
fn is_followed(look: &ResolvedLook, case: &Case, tours: &Tours) -> bool {
    (2..=MAX_SQUARES).contains(&tours.square_count)
        && case.board().area() <= MAX_AREA
        && (tours.strands.is_some() || trace::wants_numbers(look, tours))
        && !trace::are_stops_named(look, &look.naming(case), case.surface())
}

impl<'a> Lone<'a> {
    fn marks(&self, view: &View<'a>) -> Vec<Mark<'a>> {
        match (&self.drawn, &self.proof) {
            (Some(drawn), proof) => {
                let squares = match proof {
                    Some(proof) if drawn.beads.is_some() => proof.cells(view),
                    _ => trace::background(view, drawn.tours),
                };
                vec![squares, drawn.mark(view), drawn.labels(view).0]
            }
            (None, Some(proof)) => vec![proof.mark(view), proof.labels(view)],
            (None, None) => Vec::new(),
        }
    }

    fn headings_and_key(&self, views: &[View<'a>]) -> (Headings, Key) {
        let Subject { cases, tours, options } = self.subject;
        let mut key = Key { stays_below: true, ..Key::default() };
        let ending = self.drawn.as_ref().map(|drawn| drawn.ending);
        if let Some(drawn) = &self.drawn {
            key.entries.extend(views.iter().flat_map(|view| drawn.labels(view).1));
            if drawn.tours.leaves_some_out() {
                let theme = &self.look.theme;
                let colour = if drawn.beads.is_some() { theme.background } else { trace::left_out_colour(theme) };
                key.add(Symbol::swatch(colour), "out of reach");
            }
        } else if let Some(proof) = &self.proof {
            let is_lone = true;
            proof.add_to(&mut key, is_lone, views.iter().any(move_lines::has_room));
        }
        let mut headings = TourWords::new(self.look, cases, tours, options).headings(self.proof.as_deref(), ending);
        headings.notes.extend(self.drawn.as_ref().and_then(strong_note).map(Note::plain));
        (headings, key)
    }

    fn insets(&self) -> Vec<Inset<'a>> {
        let case = &self.subject.cases[0];
        let mut insets = self.proof.as_ref().map_or_else(Vec::new, |proof| proof.insets(self.drawn.as_ref()));
        let tour = self.drawn.as_ref().filter(|drawn| drawn.tours.route.is_some());
        insets.extend(tour.and_then(|tour| stages::of_route(self.look, case, tour)));
        insets.push(leap(case.knight()));
        insets
    }
}
