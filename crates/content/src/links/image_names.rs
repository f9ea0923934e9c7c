//! The names of a project's images, and where a text has one.

use canonry_project::url::encoded;
use canonry_syntax::text::{IMAGE_EXTENSIONS, RelPath};
use canonry_syntax::{Document, InlineKind};
use rustc_hash::FxHashMap;

/// Each has a number. They lack their extensions, and are in ASCII lower case.
#[derive(Default)]
pub struct ImageNames {
    numbers: FxHashMap<Box<[u8]>, u32>,
    /// The lengths of the names, by their last two bytes. That spares most places a search.
    lengths: FxHashMap<[u8; 2], Vec<u8>>,
}

impl ImageNames {
    pub fn new(images: &[&RelPath]) -> Self {
        let mut names = Self::default();
        for name in images.iter().flat_map(|image| spellings(image)).filter(|it| !it.is_empty()) {
            let next = names.numbers.len() as u32;
            names.numbers.entry(name.into_bytes().into()).or_insert(next);
        }
        for name in names.numbers.keys() {
            let lengths = names.lengths.entry(ending(name)).or_default();
            // No file system has longer names.
            if let Ok(length) = u8::try_from(name.len())
                && !lengths.contains(&length)
            {
                lengths.push(length);
            }
        }
        names
    }

    pub fn of_image(&self, image: &RelPath) -> impl Iterator<Item = u32> {
        spellings(image).into_iter().filter_map(|name| self.numbers.get(name.as_bytes()).copied())
    }

    /// In Markdown, only front matter, tags and templates hold values.
    pub fn in_page(&self, doc: &Document) -> Box<[u32]> {
        if self.numbers.is_empty() {
            return Box::default();
        }
        if !doc.dialect.is_markdown() {
            return self.in_text(doc.text).into();
        }
        let mut found = Vec::new();
        self.with_extensions(doc.text.as_bytes(), &mut found);
        let is_markup = |kind| matches!(kind, InlineKind::Tag | InlineKind::Template);
        let markup = doc.inlines.iter().filter(|it| is_markup(it.kind)).map(|it| it.span);
        for span in markup.chain(doc.front_matter.as_ref().map(|front| front.span)) {
            self.as_values(doc.source(span).as_bytes(), &mut found);
        }
        found.sort_unstable();
        found.dedup();
        found.into()
    }

    pub fn in_text(&self, text: &str) -> Vec<u32> {
        let mut found = Vec::new();
        self.with_extensions(text.as_bytes(), &mut found);
        self.as_values(text.as_bytes(), &mut found);
        found
    }

    /// Names that an image's extension follows.
    fn with_extensions(&self, text: &[u8], found: &mut Vec<u32>) {
        let opens = |before: &[u8]| !before.last().is_some_and(u8::is_ascii_alphanumeric);
        for dot in memchr::memchr_iter(b'.', text) {
            let rest = &text[dot + 1..];
            let is_next = |extension: &&str| {
                rest.get(..extension.len())
                    .is_some_and(|it| it.eq_ignore_ascii_case(extension.as_bytes()))
            };
            if rest.first().is_some_and(u8::is_ascii_alphabetic)
                && IMAGE_EXTENSIONS.iter().any(is_next)
            {
                self.ending_at(&text[..dot], opens, found);
            }
        }
    }

    /// Names that are all of a value, or the last segment of one.
    fn as_values(&self, text: &[u8], found: &mut Vec<u32>) {
        let opens =
            |before: &[u8]| matches!(before, [.., b'"' | b'\'' | b'/' | b'='] | [.., b':', b' ']);
        for end in memchr::memchr3_iter(b'"', b'\'', b'\n', text) {
            self.ending_at(text[..end].strip_suffix(b"\r").unwrap_or(&text[..end]), opens, found);
        }
    }

    /// The names with which `text` ends, and that `opens` allows after what is before them.
    fn ending_at(&self, text: &[u8], opens: impl Fn(&[u8]) -> bool, found: &mut Vec<u32>) {
        let last = &text[text.len().saturating_sub(1)..];
        let lengths = [text, last].into_iter().filter_map(|end| self.lengths.get(&ending(end)));
        for &length in lengths.flatten() {
            let Some(start) = text.len().checked_sub(length.into()) else { continue };
            if opens(&text[..start]) {
                found.extend(self.numbers.get(&*text[start..].to_ascii_lowercase()));
            }
        }
    }
}

fn ending(text: &[u8]) -> [u8; 2] {
    let last = match *text {
        [.., before, last] => [before, last],
        [only] => [0, only],
        [] => [0, 0],
    };
    last.map(|byte| byte.to_ascii_lowercase())
}

fn spellings(image: &RelPath) -> [String; 3] {
    [image.stem(), &encoded(image.stem()), family(image)].map(str::to_ascii_lowercase)
}

/// The name that an image shares with its variants: `map` of `map@2x.png` and `map-dark.svg`.
fn family(image: &RelPath) -> &str {
    let stem = image.stem().split('@').next().unwrap_or_default();
    let plain = ["-dark", "_dark", ".dark", "-light", ".drawio", ".excalidraw"]
        .iter()
        .find_map(|variant| stem.strip_suffix(variant));
    plain.unwrap_or(stem)
}
