//! How a game of any length is spread over a bounded number of frames.

/// An animation has at most this many frames after the one that it begins on.
pub(crate) const MAX_FRAMES: usize = 180;

/// A short game gives each of its moves this many frames.
const FRAMES_PER_MOVE: u64 = 8;
/// A long game begins and ends at this many moves a frame, which the eye can follow.
const MIN_MOVES_PER_FRAME: f64 = 0.25;

/// Returns the number of frames, which includes one to begin on.
pub(crate) fn frame_count(moves: u64) -> usize {
    (moves * FRAMES_PER_MOVE).min(MAX_FRAMES as u64) as usize + 1
}

/// Returns how many of `moves` are made by this frame. The count never falls, and the last frame has them all.
pub(super) fn moves_made(moves: u64, frame: usize, frame_count: usize) -> f64 {
    let moves = moves as f64;
    if frame + 1 >= frame_count {
        return moves;
    }
    let last_frame = (frame_count - 1) as f64;
    let steady_moves = moves.min(MIN_MOVES_PER_FRAME * last_frame);
    let time = frame as f64 / last_frame;
    // The other moves follow 4t³ − 3t⁴, which is at rest at both ends and quickest late, when the rings are long.
    let eased = time * time * time * (4.0 - 3.0 * time);
    steady_moves * frame as f64 / last_frame + (moves - steady_moves) * eased
}
