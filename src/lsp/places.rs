//! Between Canonry's paths and byte offsets, and an editor's URIs and UTF-16 positions.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use canonry_project::Files;
use canonry_syntax::text::{BOM, RelPath, Span};
use gen_lsp_types::{Position, Range, Uri};
use url::Url;

use crate::host::{self, Disk};

/// A known position at least every so many bytes keeps a huge line with many findings linear.
const STRIDE: usize = 512;

/// A text as an editor counts it.
pub struct Positions {
    pub text: Arc<str>,
    known: Vec<(usize, Position)>,
}

impl Positions {
    /// For text that the editor sent, in which it counts every character.
    pub fn of_buffer(text: Arc<str>) -> Self {
        Self::starting_at(0, text)
    }

    /// For text on disk, whose BOM an editor will hide.
    pub fn of_file(text: Arc<str>) -> Self {
        Self::starting_at(if text.starts_with(BOM) { BOM.len() } else { 0 }, text)
    }

    fn starting_at(first: usize, text: Arc<str>) -> Self {
        let bytes = text.as_bytes();
        // To an editor, a carriage return alone ends a line too.
        let ends = memchr::memchr2_iter(b'\n', b'\r', bytes)
            .filter(|&end| !bytes[end..].starts_with(b"\r\n"));
        let mut known = Vec::new();
        let mut offset = first;
        for (line, end) in (0..).zip(ends.chain([text.len()])) {
            let mut character = 0;
            known.push((offset, Position { line, character }));
            while end - offset > STRIDE {
                let next = text.floor_char_boundary(offset + STRIDE);
                character += utf16_length(&text[offset..next]);
                offset = next;
                known.push((offset, Position { line, character }));
            }
            offset = end + 1;
        }
        Self { text, known }
    }

    pub fn range(&self, span: Span) -> Range {
        Range { start: self.position(span.start()), end: self.position(span.end()) }
    }

    /// A position past the end of its line, or of the text, is that end.
    pub fn offset(&self, position: Position) -> usize {
        let passed = self.known.partition_point(|&(_, known)| known <= position);
        let (start, known) = self.known[passed.saturating_sub(1)];
        if known.line < position.line {
            return self.text.len();
        }
        let mut character = known.character;
        for (index, c) in self.text[start..].char_indices() {
            if character >= position.character || matches!(c, '\n' | '\r') {
                return start + index;
            }
            character += c.len_utf16() as u32;
        }
        self.text.len()
    }

    fn position(&self, offset: usize) -> Position {
        let offset = self.text.floor_char_boundary(offset);
        let passed = self.known.partition_point(|&(start, _)| start <= offset);
        let (start, Position { line, character }) = self.known[passed.saturating_sub(1)];
        Position { line, character: character + utf16_length(&self.text[start..offset.max(start)]) }
    }
}

fn utf16_length(text: &str) -> u32 {
    text.encode_utf16().count() as u32
}

/// The path that a `file:` URI names, with the symlinks resolved in the folders that exist.
pub fn path_of(uri: &str) -> Option<PathBuf> {
    let path = Url::parse(uri).ok().filter(|url| url.scheme() == "file")?.to_file_path().ok()?;
    host::with_real_folders(&path)
}

/// An editor on macOS composes the accents of a name, whatever the disk has.
pub fn as_on_disk(root: &Path, path: RelPath) -> RelPath {
    Files::new(Disk::new(root)).spelling(&path).unwrap_or(path)
}

/// The URI of `path`, by way of that of a file in the same project, so that a project opened
/// through a symlink stays one project to the editor.
pub fn uri_beside(known_uri: &Uri, known: &RelPath, path: &RelPath) -> Option<Uri> {
    let mut url = Url::parse(known_uri.as_ref()).ok()?;
    {
        let mut segments = url.path_segments_mut().ok()?;
        known.segments().for_each(|_| _ = segments.pop());
        segments.extend(path.segments());
    }
    Some(Uri(url.into()))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn place_of_x(positions: Positions) -> (u32, u32) {
        let Position { line, character } = positions.position(positions.text.find('x').unwrap());
        (line, character)
    }

    #[test]
    fn columns_count_utf16_units_however_long_the_line() {
        let text = format!("a\r\nb\rc\n{}x", "é🍐".repeat(1000));
        assert_eq!(place_of_x(Positions::of_buffer(text.into())), (3, 3000));
    }

    #[test]
    fn a_bom_counts_only_where_the_editor_sent_it() {
        assert_eq!(place_of_x(Positions::of_buffer("\u{feff}x".into())), (0, 1));
        assert_eq!(place_of_x(Positions::of_file("\u{feff}x".into())), (0, 0));
    }

    #[test]
    fn a_sibling_uri_is_escaped() {
        let (known, path) = (RelPath::new("docs/a.md"), RelPath::new("notes/50% #1.md"));
        let uri = uri_beside(&"file:///home/site/docs/a.md".into(), &known, &path).unwrap();
        assert_eq!(uri.0, "file:///home/site/notes/50%25%20%231.md");
    }
}
