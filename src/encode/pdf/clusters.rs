//! Clusters: the groups of glyphs that share their letters.

use crate::scene::{Direction, Glyph, Point};

/// A glyph, and where it stands in its line.
pub(super) type Placed<'a> = (&'a Glyph, Point);

/// Groups the glyphs that share their letters, as a base and its accents do.
pub(super) fn clusters<'a, 'g>(glyphs: &'a [Placed<'g>]) -> impl Iterator<Item = &'a [Placed<'g>]> {
    glyphs.chunk_by(|_, (next, _)| next.letters.is_empty())
}

/// Returns whether a cluster runs from right to left, and has several glyphs or several letters.
///
/// Viewers reverse such text as they copy it, and some reverse the letters within a glyph or a span too. Only a glyph
/// for each letter comes out right in all of them.
pub(super) fn is_reversed_compound(cluster: &[Placed<'_>]) -> bool {
    let first = cluster[0].0;
    first.direction == Direction::RightToLeft && (cluster.len() > 1 || first.letters.chars().count() > 1)
}
