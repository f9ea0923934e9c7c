//! The words of a note's prose: its names with their places, and the rest as hashes.

use std::hash::BuildHasher;

use canonry_syntax::prose::{Splitter, words};
use canonry_syntax::text::{Span, fold_case};
use canonry_syntax::{Document, InlineKind};
use rustc_hash::{FxBuildHasher, FxHashMap};

/// Shorter words are near too many others.
const SHORTEST: usize = 4;
/// So many single names between commas are a list of names.
const FEWEST_LISTED: usize = 6;

pub type WordHash = u64;

pub fn word_hash(word: &str) -> WordHash {
    FxBuildHasher.hash_one(word)
}

#[derive(Default)]
pub struct Words {
    /// Those in lower case.
    pub ordinary: Box<[WordHash]>,
    pub names: Box<[Name]>,
}

/// A word with a capital.
pub struct Name {
    pub written: Box<str>,
    pub count: usize,
    /// Its first use in plain prose; `None` if it is only in links, or in lists of names.
    pub first: Option<Span>,
    /// Whether it somewhere follows a word in lower case, where only a name takes a capital.
    pub is_mid_sentence: bool,
    /// A word with a capital that directly follows it, as a surname would.
    pub next: Option<WordHash>,
}

impl Words {
    pub fn of(doc: &Document) -> Self {
        let mut ordinary = Vec::new();
        let mut names: FxHashMap<&str, Name> = FxHashMap::default();
        for inline in &doc.inlines {
            let is_prose =
                inline.kind == InlineKind::Text && !inline.style.link && !inline.style.image;
            if inline.kind != InlineKind::Text && inline.kind != InlineKind::Wikilink {
                continue;
            }
            let text = doc.source(inline.span);
            let is_name_list = is_name_list(text);
            for word in Splitter::WORDS.split(text) {
                let mut letters = word.text.chars();
                let Some(initial) = letters.next().filter(|_| word.text.len() >= SHORTEST) else {
                    continue;
                };
                if initial.is_lowercase() {
                    // A link may name its note in any case.
                    if is_prose && word.text.is_ascii() {
                        ordinary.push(word_hash(word.text));
                    } else if is_prose {
                        ordinary.push(word_hash(&fold_case(word.text)));
                    }
                } else if initial.is_uppercase()
                    && !letters.any(|c| c.is_uppercase() || c.is_numeric())
                {
                    let name = names.entry(word.text).or_insert_with(|| Name {
                        written: word.text.into(),
                        count: 0,
                        first: None,
                        is_mid_sentence: false,
                        next: None,
                    });
                    name.count += 1;
                    if let Some(rest) = text[word.range.end..].strip_prefix(' ')
                        && rest.starts_with(char::is_uppercase)
                    {
                        name.next = words(rest).next().map(word_hash);
                    }
                    if is_prose && !is_name_list {
                        let before = text[..word.range.start].trim_end_matches([' ', ',']);
                        name.is_mid_sentence |= before.ends_with(char::is_lowercase);
                        name.first.get_or_insert(Span::of(word.text, doc.text));
                    }
                }
            }
        }
        ordinary.sort_unstable();
        ordinary.dedup();
        Self { ordinary: ordinary.into(), names: names.into_values().collect() }
    }
}

/// Names to pick from, such as those of a people, are meant to be much alike.
fn is_name_list(text: &str) -> bool {
    let is_one_name = |item: &&str| item.starts_with(char::is_uppercase) && !item.contains(' ');
    let commas = text.bytes().filter(|&byte| byte == b',').count();
    commas + 1 >= FEWEST_LISTED && text.split(", ").filter(is_one_name).count() >= FEWEST_LISTED
}
