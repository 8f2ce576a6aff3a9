//! Reads an old file as if git had not turned its line ends into CRLF.

use std::io::{self, BufRead, BufReader, Read};

use crate::encode::Format;

const BUFFER: usize = 1 << 16;

/// Returns a reader of the file's bytes as we would have written them.
pub(super) fn as_written<'a>(file: impl Read + 'a, format: Format) -> Box<dyn BufRead + 'a> {
    let file = BufReader::with_capacity(BUFFER, file);
    if format.is_binary() { Box::new(file) } else { Box::new(BufReader::with_capacity(BUFFER, CrlfToLf(file))) }
}

struct CrlfToLf<R>(R);

impl<R: BufRead> Read for CrlfToLf<R> {
    fn read(&mut self, out: &mut [u8]) -> io::Result<usize> {
        let ahead = self.0.fill_buf()?;
        let ahead = &ahead[..ahead.len().min(out.len())];
        if ahead.first() == Some(&b'\r') {
            self.0.consume(1);
            let ends_line = self.0.fill_buf()?.first() == Some(&b'\n');
            self.0.consume(ends_line.into());
            out[0] = if ends_line { b'\n' } else { b'\r' };
            return Ok(1);
        }
        // Most files have no carriage return, and `contains` is far quicker than `position`.
        let first_return = if ahead.contains(&b'\r') { ahead.iter().position(|&byte| byte == b'\r') } else { None };
        let length = first_return.unwrap_or(ahead.len());
        out[..length].copy_from_slice(&ahead[..length]);
        self.0.consume(length);
        Ok(length)
    }
}
