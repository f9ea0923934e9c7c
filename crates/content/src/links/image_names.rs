//! The names of a project's images, and where a text has one.

use std::sync::LazyLock;

use canonry_project::url::encoded;
use canonry_syntax::text::{IMAGE_EXTENSIONS, RelPath};
use canonry_syntax::{Document, InlineKind};
use regex::bytes::Regex;
use rustc_hash::FxHashMap;

/// Each has a number. They lack their extensions, and are in ASCII lower case.
#[derive(Default)]
pub struct ImageNames {
    numbers: FxHashMap<Box<[u8]>, u32>,
    /// The lengths of the names, by their last few bytes. That spares most places a search.
    lengths: FxHashMap<u32, Vec<u8>>,
    /// Those of the names that are too short to have such an ending.
    short_lengths: Vec<u8>,
}

impl ImageNames {
    pub fn new(images: &[&RelPath]) -> Self {
        let mut names = Self::default();
        for name in images.iter().flat_map(|image| spellings(image)).filter(|it| !it.is_empty()) {
            let next = names.numbers.len() as u32;
            names.numbers.entry(name.into_bytes().into()).or_insert(next);
        }
        for name in names.numbers.keys() {
            let lengths = match ending(name) {
                Some(ending) => names.lengths.entry(ending).or_default(),
                None => &mut names.short_lengths,
            };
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
        // With so few letters of each, all their spellings are looked for at once.
        static STARTS: LazyLock<Regex> = LazyLock::new(|| {
            let starts: Vec<&str> = IMAGE_EXTENSIONS.iter().map(|it| &it[..2]).collect();
            Regex::new(&format!(r"\.(?i-u:{})", starts.join("|"))).expect("a valid pattern")
        });
        let opens = |before: &[u8]| !before.last().is_some_and(u8::is_ascii_alphanumeric);
        for dot in STARTS.find_iter(text).map(|found| found.start()) {
            let rest = &text[dot + 1..];
            let is_next = |extension: &&str| {
                rest.get(..extension.len())
                    .is_some_and(|it| it.eq_ignore_ascii_case(extension.as_bytes()))
            };
            if IMAGE_EXTENSIONS.iter().any(is_next) {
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
        let lengths = ending(text).and_then(|ending| self.lengths.get(&ending));
        for &length in lengths.into_iter().flatten().chain(&self.short_lengths) {
            let Some(start) = text.len().checked_sub(length.into()) else { continue };
            if opens(&text[..start]) {
                found.extend(self.numbers.get(&*text[start..].to_ascii_lowercase()));
            }
        }
    }
}

/// The last four bytes, in either letter case.
fn ending(text: &[u8]) -> Option<u32> {
    Some(u32::from_le_bytes(*text.last_chunk()?) | 0x2020_2020)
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
