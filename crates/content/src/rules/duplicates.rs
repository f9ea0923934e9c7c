//! CC7: paragraphs that nearly repeat one in another file, found in near-linear time.
//!
//! A paragraph is kept as the hashes of its word triples. Two sets that are alike must share one
//! of their rarest members, so only those are indexed, and most paragraphs are never compared.

use std::collections::BTreeSet;

use canonry_model::{Findings, Location, Rule, Severity};
use canonry_syntax::prose;
use canonry_syntax::prose::is_cjk;
use canonry_syntax::text::{RelPath, Span, nfc, split};
use canonry_syntax::{BlockKind, Document, InlineKind, Node};
use rayon::prelude::*;
use rustc_hash::FxHashMap;

use crate::byte_bits::each_run;
use crate::facts::{Pages, ParagraphHashes};
use crate::language::LanguageCode;
use crate::page::Page;

const PASSAGE: &str = "\
    Before the ferry leaves, the deckhand counts the passengers twice, checks that every gate is \
    latched, coils the spare line beside the winch, and tells the pilot how high the water stands \
    against the third step of the quay.\n";

pub static CONTENT_DUPLICATE_PARAGRAPH: Rule = Rule {
    name: "content-duplicate-paragraph",
    severity: Severity::Advice,
    group: "CC7",
    concern: None,
    summary: "A paragraph that nearly repeats one in another file",
    why: "Sooner or later one copy is updated and the other is not. Short paragraphs, quotations, \
          boilerplate in five files or more, and translations or versions of one page are left alone.",
    fix: None,
    bad: &[("docs/crew.md", PASSAGE), ("docs/ferry.md", PASSAGE)],
    good: &[("docs/v1/ferry.md", PASSAGE), ("docs/v2/ferry.md", PASSAGE)],
};

/// The least Jaccard likeness of two duplicates, in percent.
const LIKENESS: usize = 80;
/// Text in this many files is boilerplate.
const BOILERPLATE_FILES: usize = 5;
/// Lets the last word be read eight bytes at a time.
const PADDING: &str = "        ";
/// How many paragraphs with one rare triple are compared. Past that, the triple is not rare.
const MOST_CANDIDATES: usize = 64;

impl ParagraphHashes {
    pub fn of(page: &Page, out: &Findings) -> Option<Box<Self>> {
        if page.info.section.is_none() || !page.audit.runs(&CONTENT_DUPLICATE_PARAGRAPH, out) {
            return None;
        }
        let shortest = page.audit.thresholds.duplicate_words;
        let is_long = |node: &Node| {
            node.kind() == BlockKind::Paragraph
                && node.span().len() >= 2 * shortest
                && most_words(node.source().as_bytes()) >= shortest
                && !node.inlines().first().is_some_and(|first| first.style.quoted)
                && !page.is_in_element(node.span().start(), &["li", "td", "th"])
        };
        let (mut spans, mut triples) = (Vec::new(), Vec::new());
        let (mut text, mut words, mut own) = (String::new(), Vec::new(), Vec::new());
        for paragraph in page.doc.top_level().filter(is_long) {
            text.clear();
            text.reserve(paragraph.span().len() + 2 * PADDING.len());
            spell_out(page.doc, paragraph, &mut text);
            words.clear();
            words.reserve(text.len() / 2);
            let is_in_word = |byte: u8| is_alphanumeric(byte) | !byte.is_ascii();
            let bytes = text.as_bytes();
            each_run(bytes, is_in_word, |word| {
                words.push(hash_word(&bytes[word.start..], word.len()))
            });
            if words.len() >= shortest {
                own.clear();
                own.extend(
                    words
                        .windows(3)
                        .map(|triple| (triple.iter().fold(0, |a, &b| mix(a, b)) >> 32) as u32),
                );
                own.sort_unstable();
                own.dedup();
                triples.extend_from_slice(&own);
                spans.push((paragraph.span(), triples.len() as u32));
            }
        }
        if spans.is_empty() {
            return None;
        }
        // Copies, since shrinking in place would leave the allocator's larger blocks in use.
        Some(Box::new(Self { spans: spans[..].into(), triples: triples[..].into() }))
    }

    fn iter(&self) -> impl Iterator<Item = (Span, &[u32])> {
        self.spans.iter().scan(0, |start, &(span, end)| {
            Some((span, &self.triples[std::mem::replace(start, end as usize)..end as usize]))
        })
    }
}

/// A quick bound on the words of a paragraph, most of which are too short to be worth hashing.
fn most_words(source: &[u8]) -> usize {
    let starts_word = |(&before, &byte): (&u8, &u8)| {
        u8::from(!is_alphanumeric(before) & (!byte.is_ascii() | is_alphanumeric(byte)))
    };
    // Counted in bytes, many are tried at once.
    let (earlier, later) = (source.chunks(128), source.get(1..).unwrap_or_default().chunks(128));
    let counts = earlier.zip(later).map(|(a, b)| a.iter().zip(b).map(starts_word).sum::<u8>());
    counts.map(usize::from).sum::<usize>() + 1
}

/// Without a branch, unlike the standard one.
fn is_alphanumeric(byte: u8) -> bool {
    byte.is_ascii_alphabetic() | byte.is_ascii_digit()
}

fn mix(hash: u64, part: u64) -> u64 {
    (hash.rotate_left(26) ^ part).wrapping_mul(0x9e37_79b9_7f4a_7c15)
}

/// The hash of the first `length` bytes of `text`, which goes on for eight more. For most words it
/// takes no branch.
fn hash_word(text: &[u8], length: usize) -> u64 {
    debug_assert!(length > 0 && length + PADDING.len() <= text.len());
    let (mut hash, mut left) = (0, length);
    for &eight in text.as_chunks().0 {
        if left <= 8 {
            return mix(hash, u64::from_le_bytes(eight) & u64::MAX >> (64 - 8 * left));
        }
        (hash, left) = (mix(hash, u64::from_le_bytes(eight)), left - 8);
    }
    hash
}

/// Writes the words of a paragraph in lower case, with nothing but ASCII between them.
fn spell_out(doc: &Document, paragraph: Node, words: &mut String) {
    let shown = paragraph.inlines().iter().filter(|inline| {
        matches!(inline.kind, InlineKind::Text | InlineKind::CodeSpan) && !inline.style.image
    });
    for inline in shown {
        let source = doc.source(inline.span);
        if source.is_ascii() {
            // An apostrophe is a part of its word, however it is typed.
            words.extend(split(source, b'\''));
        } else {
            for word in prose::words(&nfc(source).replace(['\'', '’'], "")) {
                spell_out_letters(word, words);
            }
        }
        words.push(' ');
    }
    words.make_ascii_lowercase();
    words.push_str(PADDING);
}

fn spell_out_letters(word: &str, words: &mut String) {
    for letter in word.chars() {
        if is_cjk(letter) {
            // Nothing shows where such words end, so each letter counts as one.
            words.extend([' ', letter, ' ']);
        } else {
            words.extend(letter.to_lowercase());
        }
    }
    words.push(' ');
}

/// One set of triples, and every paragraph that has just that set, in path order.
struct ParagraphGroup<'a> {
    triples: &'a [u32],
    /// Each triple flips one bit, so two texts differ in at least as many triples as bits.
    parity: [u64; 4],
    places: Vec<(&'a RelPath, Span)>,
}

impl<'a> ParagraphGroup<'a> {
    fn new(triples: &'a [u32]) -> Self {
        let mut parity = [0; 4];
        for &triple in triples {
            parity[triple as usize / 64 % 4] ^= 1 << (triple % 64);
        }
        Self { triples, parity, places: Vec::with_capacity(1) }
    }

    /// How many triples can be in only one of two texts that are alike.
    fn leeway(&self, other: &Self) -> usize {
        (self.triples.len() + other.triples.len()) * (100 - LIKENESS) / (100 + LIKENESS)
    }

    fn may_be_like(&self, other: &Self) -> bool {
        let bits = self.parity.iter().zip(&other.parity).map(|(a, b)| (a ^ b).count_ones());
        bits.sum::<u32>() as usize <= self.leeway(other)
    }

    fn is_like(&self, other: &Self) -> bool {
        let shared = self.triples.iter().filter(|it| other.triples.binary_search(it).is_ok());
        self.triples.len() + other.triples.len() - 2 * shared.count() <= self.leeway(other)
    }
}

pub fn judge(pages: &Pages, out: &mut Findings) {
    if !pages.audit.runs(&CONTENT_DUPLICATE_PARAGRAPH, out) {
        return;
    }
    let texts = distinct_texts(pages);
    if texts.iter().map(|text| text.places.len()).sum::<usize>() < 2 {
        out.not_applicable(
            &CONTENT_DUPLICATE_PARAGRAPH,
            "no two paragraphs are long enough to compare",
        );
    }
    let rarest = rarest_triples(&texts);
    let mut index: FxHashMap<u32, Vec<u32>> = FxHashMap::default();
    for (text, triples) in rarest.iter().enumerate() {
        triples.iter().for_each(|&triple| index.entry(triple).or_default().push(text as u32));
    }
    let copies: Vec<_> = (texts.par_iter().zip(&rarest))
        .filter(|(text, rarest)| text.places.len() > 1 || !rarest.is_empty())
        .flat_map_iter(|(text, rarest)| {
            let sharing = rarest.iter().flat_map(|it| index[it].iter().take(MOST_CANDIDATES));
            let candidates: BTreeSet<u32> = sharing
                .copied()
                .filter(|&other| text.may_be_like(&texts[other as usize]))
                .collect();
            copies_of(text, candidates.into_iter().map(|other| &texts[other as usize]))
        })
        .collect();
    for (copy, first) in copies {
        let message =
            format!("this paragraph nearly repeats one in {}", pages.project.display(&first.path));
        out.report(&CONTENT_DUPLICATE_PARAGRAPH, copy, message).related(first, "the first copy");
    }
}

fn distinct_texts<'a>(pages: &Pages<'a>) -> Vec<ParagraphGroup<'a>> {
    let mut texts: Vec<ParagraphGroup> = Vec::new();
    let mut known: FxHashMap<&[u32], usize> = FxHashMap::default();
    for (path, facts) in pages.all {
        for (span, triples) in facts.paragraphs.iter().flat_map(|it| it.iter()) {
            let index = *known.entry(triples).or_insert(texts.len());
            if index == texts.len() {
                texts.push(ParagraphGroup::new(triples));
            }
            texts[index].places.push((path, span));
        }
    }
    texts
}

/// For each text, the triples of which any like text must share one, less those that no other has.
fn rarest_triples(texts: &[ParagraphGroup]) -> Vec<Vec<u32>> {
    let total: usize = texts.iter().map(|text| text.triples.len()).sum();
    let mask = (total * 2).next_power_of_two() - 1;
    let mut counts = vec![0_u8; mask + 1];
    for &triple in texts.iter().flat_map(|text| text.triples) {
        let count = &mut counts[triple as usize & mask];
        *count = count.saturating_add(1);
    }
    let rarest = |text: &ParagraphGroup| {
        let enough = text.triples.len() - (text.triples.len() * LIKENESS).div_ceil(100) + 1;
        let counted = || text.triples.iter().map(|&it| (counts[it as usize & mask], it));
        if counted().filter(|&(count, _)| count == 1).nth(enough - 1).is_some() {
            return Vec::new();
        }
        let mut ranked: Vec<(u8, u32)> = counted().collect();
        ranked.sort_unstable();
        ranked[..enough].iter().filter(|(count, _)| *count > 1).map(|&(_, it)| it).collect()
    };
    texts.par_iter().map(rarest).collect()
}

/// Each place of `text` that repeats an earlier file, with the first place that it repeats.
fn copies_of<'t>(
    text: &'t ParagraphGroup,
    candidates: impl Iterator<Item = &'t ParagraphGroup<'t>>,
) -> Vec<(Location, Location)> {
    // The first place in each file.
    let mut firsts: Vec<(&RelPath, Span)> = Vec::new();
    let alike = candidates.filter(|&other| !std::ptr::eq(text, other) && text.is_like(other));
    for &(path, span) in std::iter::once(text).chain(alike).flat_map(|text| &text.places) {
        match firsts.iter_mut().find(|(known, _)| *known == path) {
            Some((_, first)) => *first = span.min(*first),
            None => firsts.push((path, span)),
        }
        if firsts.len() >= BOILERPLATE_FILES {
            return Vec::new();
        }
    }
    firsts.sort_unstable();
    let with_first = |&(path, span): &(&RelPath, Span)| {
        let first = firsts.iter().find(|(other, _)| *other < path && !is_same_page(other, path))?;
        Some((Location::new(path, span), Location::new(first.0, first.1)))
    };
    text.places.iter().filter_map(with_first).collect()
}

/// Whether two paths are one page in two languages or versions.
fn is_same_page(a: &RelPath, b: &RelPath) -> bool {
    fn page(path: &RelPath) -> &str {
        let name = path.strip_suffix(path.extension()).unwrap_or(path).trim_end_matches('.');
        name.rsplit_once('.')
            .filter(|_| LanguageCode::of_name(path).is_some())
            .map_or(name, |it| it.0)
    }
    let is_edition_of = |edition: &RelPath, other: &RelPath| {
        edition.ancestors().skip(1).find(|it| names_edition(it)).is_some_and(|folder| {
            let below = page(edition).get(folder.len()..).unwrap_or_default();
            !other.is_within(folder) && format!("/{}", page(other)).ends_with(below)
        })
    };
    page(a) == page(b) || is_edition_of(a, b) || is_edition_of(b, a)
}

fn names_edition(folder: &str) -> bool {
    let name = folder.rsplit('/').next().unwrap_or(folder);
    let number = name.trim_start_matches("version-").trim_start_matches('v');
    let is_version = number.starts_with(|c: char| c.is_ascii_digit())
        && number.chars().all(|c| c.is_ascii_digit() || ".x".contains(c))
        && (number != name || name.contains('.'));
    is_version
        || LanguageCode::of_tag(name).is_some()
        || matches!(name, "current" | "latest" | "next" | "stable")
        || name.starts_with("version-")
        || name.starts_with("docusaurus-plugin-content-")
}
