//! An animation's frames, merged into one list in which each mark stands once, with its history.

use std::ops::Range;

use super::matching::{self, Leaf, line_length};
use super::patches::Patches;
use crate::limits::cost::Progress;
use crate::scene::{Animation, Mark, Pose, Reveal};

pub(super) struct Track<'a> {
    /// The mark as it is last shown. A grid is kept as it is first shown, and `patches` has its changes.
    pub leaf: Leaf<'a>,
    pub frames: Range<usize>,
    /// The mark takes the position in paint order of one that disappears in the same frame.
    pub is_replacement: bool,
    /// Each of these three lists has the first value and every change, with its frame, or is empty if the value never
    /// changes.
    pub alphas: Vec<(usize, u8)>,
    pub line_lengths: Vec<(usize, f32)>,
    pub poses: Vec<(usize, Pose)>,
    pub patches: Option<Box<Patches>>,
}

/// Returns the tracks in the order in which they are painted.
pub(super) fn tracks<'a>(animation: &Animation<'a>, has_tweens: bool, progress: Progress<'_>) -> Vec<Track<'a>> {
    if let Some(reveal) = &animation.reveal {
        let tracks = revealed_tracks(animation, reveal);
        progress(1.0);
        return tracks;
    }
    let mut tracks: Vec<Track<'a>> = Vec::new();
    // Paint order is a linked list, since tracks are added at any depth. Slot 0 of `above` holds the bottom track, and
    // slot t + 1 holds the track that is painted next after track t.
    let mut above: Vec<Option<usize>> = vec![None];
    let mut shown: Vec<usize> = Vec::new();
    for frame in 0..animation.frames {
        let mut leaves = Vec::new();
        matching::flatten((animation.frame)(frame), None, &mut leaves);
        let old_leaves: Vec<&Leaf<'a>> = shown.iter().map(|&track| &tracks[track].leaf).collect();
        let old_indices = matching::continued(&old_leaves, &leaves, has_tweens);
        let mut has_gone = vec![true; shown.len()];
        old_indices.iter().flatten().for_each(|&index| has_gone[index] = false);

        let mut now_shown: Vec<usize> = Vec::with_capacity(leaves.len());
        let mut next_old_index = 0;
        for (leaf, old_index) in leaves.into_iter().zip(old_indices) {
            if let Some(old_index) = old_index {
                tracks[shown[old_index]].continue_as(leaf, animation.frames);
                now_shown.push(shown[old_index]);
                next_old_index = old_index + 1;
                continue;
            }
            let slot = now_shown.last().map_or(0, |below| below + 1);
            let successor = above[slot].replace(tracks.len());
            above.push(successor);
            now_shown.push(tracks.len());
            tracks.push(Track::new(leaf, frame, has_gone.get(next_old_index) == Some(&true)));
        }
        shown = now_shown;
        progress(1.0 / animation.frames as f64);
    }
    let mut tracks: Vec<Option<Track<'a>>> = tracks.into_iter().map(Some).collect();
    std::iter::successors(above[0], |track| above[track + 1]).filter_map(|track| tracks[track].take()).collect()
}

/// Compares the last frame with the first. A mark that is in just one of them goes or comes when its cell is revealed,
/// unless the last frame but one shows that it comes only at the end.
fn revealed_tracks<'a>(animation: &Animation<'a>, reveal: &Reveal<'_>) -> Vec<Track<'a>> {
    let count = animation.frames;
    let [first, last_but_one, last] = [0, count - 2, count - 1].map(|frame| {
        let mut leaves = Vec::new();
        matching::flatten((animation.frame)(frame), None, &mut leaves);
        leaves
    });
    let has_tweens = false;
    let old_indices = matching::continued(&Vec::from_iter(&first), &last, has_tweens);
    let recent_indices = matching::continued(&Vec::from_iter(&last_but_one), &last, has_tweens);
    drop(last_but_one);
    let frame_of = |leaf: &Leaf<'_>| {
        let centre = leaf.mark.bounds().unwrap_or_default().centre();
        reveal.grid_at(centre).and_then(|grid| grid.frame_at(centre)).unwrap_or(count - 1)
    };
    let going = |(_, leaf): (usize, Leaf<'a>)| Track { frames: 0..frame_of(&leaf), ..Track::new(leaf, 0, false) };
    let mut first = first.into_iter().enumerate().peekable();
    let mut tracks = Vec::new();
    for ((leaf, old_index), recent_index) in last.into_iter().zip(old_indices).zip(recent_indices) {
        let is_earlier = |(index, _): &(usize, Leaf<'_>)| Some(*index) < old_index;
        tracks.extend(std::iter::from_fn(|| first.next_if(is_earlier)).map(going));
        let Some((_, old)) = first.next_if(|(index, _)| Some(*index) == old_index) else {
            let is_replacement = true;
            let arrival = if recent_index.is_some() { frame_of(&leaf) } else { count - 1 };
            tracks.push(Track { frames: arrival..count, ..Track::new(leaf, 0, is_replacement) });
            continue;
        };
        let patches = match (&old.mark, &leaf.mark) {
            (Mark::Cells(old), Mark::Cells(new)) => {
                reveal.grid_at(old.bounds().centre()).map(|grid| Box::new(Patches::revealing(old, new, grid, count)))
            }
            _ => None,
        };
        tracks.push(Track { frames: 0..count, patches, ..Track::new(old, 0, false) });
    }
    tracks.extend(first.map(going));
    tracks
}

/// Adds a change to a history. An empty history first gets the old value, which has held since the frame `since`.
fn record<T: PartialEq>(history: &mut Vec<(usize, T)>, (since, old): (usize, T), (frame, new): (usize, T)) {
    if old == new {
        return;
    }
    if history.is_empty() {
        history.push((since, old));
    }
    history.push((frame, new));
}

impl<'a> Track<'a> {
    fn new(leaf: Leaf<'a>, frame: usize, is_replacement: bool) -> Self {
        let mut track = Self {
            leaf,
            frames: frame..frame + 1,
            is_replacement,
            alphas: Vec::new(),
            line_lengths: Vec::new(),
            poses: Vec::new(),
            patches: None,
        };
        track.record_next_pose();
        track
    }

    /// Returns the pose that the mark is drawn in, if it ever has another.
    pub fn drawn_pose(&self) -> Option<Pose> {
        self.leaf.pose().filter(|_| !self.poses.is_empty())
    }

    /// Extends the track into the next frame, where its mark is `leaf`.
    fn continue_as(&mut self, leaf: Leaf<'a>, frame_count: usize) {
        let Range { start: first_frame, end: frame } = self.frames;
        self.frames.end += 1;
        match (&self.leaf.mark, &leaf.mark) {
            (Mark::Cells(grid), Mark::Cells(cells)) => {
                self.patches.get_or_insert_with(|| Box::new(Patches::over(grid))).update(cells, frame..frame_count);
                return;
            }
            (Mark::Shape(old), Mark::Shape(new)) => {
                record(&mut self.alphas, (first_frame, old.colour.alpha), (frame, new.colour.alpha));
                if let Some((old, new)) = self.leaf.pose().zip(leaf.pose()) {
                    record(&mut self.poses, (first_frame, old), (frame, new));
                }
                if old.outline != new.outline {
                    record(&mut self.line_lengths, (first_frame, line_length(old)), (frame, line_length(new)));
                }
            }
            _ => {}
        }
        self.leaf = leaf;
        self.record_next_pose();
    }

    fn record_next_pose(&mut self) {
        if let Mark::Moving(poses, _) = &self.leaf.mark {
            record(&mut self.poses, (self.frames.start, poses[0]), (self.frames.end, poses[1]));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::limits::cost::UNWATCHED;
    use crate::scene::{Colour, scattered_reveal};

    fn histories(animation: &Animation<'_>) -> Vec<String> {
        let history = |track: Track<'_>| {
            let patches = track.patches.iter().flat_map(|patches| &patches.list);
            let lines = patches.flat_map(|patch| patch.lines.values().map(|lines| (&patch.frames, &lines.path)));
            format!("{:?} {:?} {:?}", track.leaf.mark.bounds(), track.frames, Vec::from_iter(lines))
        };
        tracks(animation, false, UNWATCHED).into_iter().map(history).collect()
    }

    #[test]
    fn a_reveal_has_the_tracks_that_comparing_every_frame_finds() {
        let revealed = scattered_reveal(Colour::WHITE);
        assert_eq!(histories(&revealed), histories(&Animation { reveal: None, ..revealed }));
    }
}
