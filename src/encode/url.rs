//! The addresses by which markup names pictures. None holds a space or ends in a comma, which `srcset` would misread.

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use percent_encoding::{AsciiSet, CONTROLS, NON_ALPHANUMERIC, utf8_percent_encode};

/// Every other character is encoded, so that a name cannot be taken for a scheme, a query or a list of sources.
const ENCODED_IN_PATH: &AsciiSet = &NON_ALPHANUMERIC.remove(b'/').remove(b'.').remove(b'-').remove(b'_');
/// A prefix is an address already, so it keeps its scheme, port and query.
#[rustfmt::skip]
const ENCODED_IN_PREFIX: &AsciiSet = &CONTROLS
    .add(b' ').add(b',').add(b'#').add(b'"').add(b'\'').add(b'`').add(b'\\').add(b'^').add(b'|')
    .add(b'<').add(b'>').add(b'(').add(b')').add(b'{').add(b'}');

/// Encodes a path that is written with forward slashes.
pub(crate) fn of_path(path: &str) -> String {
    utf8_percent_encode(path, ENCODED_IN_PATH).to_string()
}

/// Encodes the text of `--url-prefix`. One that ends in a letter, a digit or a dot names a folder, and so gains a
/// slash.
pub(crate) fn of_prefix(prefix: &str) -> String {
    let mut pieces = prefix.split('%').map(|piece| utf8_percent_encode(piece, ENCODED_IN_PREFIX).to_string());
    let mut url = pieces.next().unwrap_or_default();
    for piece in pieces {
        let is_escape = piece.as_bytes().get(..2).is_some_and(|digits| digits.iter().all(u8::is_ascii_hexdigit));
        url += if is_escape { "%" } else { "%25" };
        url += &piece;
    }
    if prefix.ends_with(|letter: char| letter.is_alphanumeric() || letter == '.') {
        url.push('/');
    }
    url
}

/// Returns an address that holds the SVG itself.
pub(crate) fn of_svg(svg: &[u8]) -> String {
    format!("data:image/svg+xml;base64,{}", BASE64_STANDARD.encode(svg))
}
