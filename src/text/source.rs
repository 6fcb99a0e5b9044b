//! A file's bytes, with lines and columns.

use super::Span;

#[derive(Debug)]
pub struct Source {
    /// Relative to the project's root.
    pub path: String,
    pub bytes: Vec<u8>,
    /// `bytes` with `_` for each byte that is not UTF-8, so that offsets hold for both.
    pub text: String,
    line_starts: Vec<usize>,
}

impl Source {
    pub fn new(path: impl Into<String>, bytes: Vec<u8>) -> Self {
        let mut text = String::with_capacity(bytes.len());
        for chunk in bytes.utf8_chunks() {
            text.push_str(chunk.valid());
            text.extend(chunk.invalid().iter().map(|_| '_'));
        }
        let first = text.len() - text.trim_start_matches('\u{feff}').len();
        let line_starts = [first].into_iter().chain(memchr::memchr_iter(b'\n', &bytes).map(|at| at + 1)).collect();
        Self { path: path.into(), bytes, text, line_starts }
    }

    /// Where the first line starts: after a byte-order mark.
    pub fn start(&self) -> usize {
        self.line_starts[0]
    }

    /// The line of a byte offset, from 1.
    pub fn line(&self, offset: usize) -> usize {
        self.line_starts.partition_point(|&start| start <= offset).max(1)
    }

    /// The column of a byte offset, from 1, in characters.
    pub fn column(&self, offset: usize) -> usize {
        let start = self.line_starts[self.line(offset) - 1].min(offset);
        self.text[start..self.text.floor_char_boundary(offset)].chars().count() + 1
    }

    /// `span` grown to whole lines, with the last one's line ending.
    pub fn whole_lines(&self, span: Span) -> Span {
        let start = self.line_starts[self.line(span.start) - 1].min(span.start);
        let end = self.line_starts.get(self.line(span.end)).copied().unwrap_or(self.bytes.len());
        Span::new(start, end)
    }

    /// `path:line:column`.
    pub fn place(&self, offset: usize) -> String {
        format!("{}:{}:{}", self.path, self.line(offset), self.column(offset))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn columns_count_characters_and_no_byte_order_mark() {
        let source = Source::new("a", "\u{feff}a\r\n\t😀+".into());
        assert_eq!(source.place(3), "a:1:1");
        assert_eq!(source.place(11), "a:2:3");
        assert_eq!(Source::new("a", b"\xe9\xe9+".to_vec()).column(2), 3);
    }
}
