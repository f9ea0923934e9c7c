//! What is kept of a doc: whom it says it is for, its keywords, and how often it uses each word.

use std::collections::BTreeMap;

use canonry_syntax::Document;
use canonry_syntax::prose;
use canonry_syntax::text::{Span, fold_case};
use rustc_hash::FxHashMap;

use super::keywords::{KeywordId, Matcher};
use super::prose::passages;
use super::settings::Persona;

/// The first of these to name a persona decides.
const AUDIENCE_KEYS: [&str; 2] = ["persona", "audience"];

pub struct Facts {
    /// The front matter key that names personas, and those that it names.
    pub declared: Option<(&'static str, Vec<usize>)>,
    /// Why front matter that seems meant to name a persona does not.
    pub misdeclared: Option<String>,
    /// The first use of each keyword.
    pub keywords: BTreeMap<KeywordId, Span>,
    pub words: usize,
    /// The words that could be terms of a vocabulary, sorted, each with its count.
    pub terms: Vec<(Box<str>, u32)>,
}

impl Facts {
    pub fn of(doc: &Document, personas: &[Persona], matcher: &Matcher) -> Self {
        let (mut keywords, mut words) = (BTreeMap::new(), 0);
        let mut counts: FxHashMap<String, u32> = FxHashMap::default();
        for passage in passages(doc) {
            for (id, range) in matcher.find(&passage.text) {
                keywords.entry(id).or_insert_with(|| passage.span(range));
            }
            for word in prose::words(&passage.text).map(fold_case) {
                words += 1;
                if is_term(&word) {
                    *counts.entry(word).or_default() += 1;
                }
            }
        }
        let mut terms: Vec<_> =
            counts.into_iter().map(|(term, count)| (term.into(), count)).collect();
        terms.sort_unstable();
        let declared = declared(doc, personas);
        let misdeclared = misdeclared(doc).filter(|_| declared.is_none());
        Self { declared, misdeclared, keywords, words, terms }
    }
}

fn is_term(word: &str) -> bool {
    word.chars().nth(2).is_some() && !word.chars().all(char::is_numeric)
}

fn declared(doc: &Document, personas: &[Persona]) -> Option<(&'static str, Vec<usize>)> {
    AUDIENCE_KEYS.into_iter().find_map(|key| {
        let names = doc.field(key)?.items().iter().filter_map(|item| item.as_str());
        let names = names.flat_map(|list| list.split(','));
        let named = names.filter_map(|name| personas.iter().position(|each| each.is_called(name)));
        Some((key, named.collect::<Vec<_>>())).filter(|(_, named)| !named.is_empty())
    })
}

/// An `audience` that is no persona is not one of these, since sites use that key for other ends.
fn misdeclared(doc: &Document) -> Option<String> {
    let front_matter = doc.front_matter.as_ref()?;
    if front_matter.value.is_ok() {
        let written = doc.source(doc.field("persona")?.span);
        return Some(format!("`persona: {written}` is passed over, since it names no persona"));
    }
    let text = doc.source(front_matter.content).to_lowercase();
    let key = AUDIENCE_KEYS.into_iter().find(|key| text.contains(key))?;
    Some(format!("`{key}` is passed over, since the front matter does not parse"))
}
