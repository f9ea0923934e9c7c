//! CC8: words that a Hunspell dictionary lacks. These wait until all files are scanned, since a word
//! that several use is the site's own.

use std::collections::{BTreeMap, BTreeSet};

use canonry_model::{Findings, Location};
use canonry_syntax::prose::Script;
use canonry_syntax::text::{Span, counted, nfc};
use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};

use super::repeated_words::TYPO_REPEATED_WORD;
use super::spelling::{
    TYPO_DIACRITICS, TYPO_SPELL_CHECK, each_word, is_plain_word, own_prose, report_misspelling,
    without_elision,
};
use super::word_lists::Accents;
use crate::facts::{DistinctWords, Pages, Scanned};
use crate::language::LanguageCode;
use crate::page::{EnglishBlocks, Page};

/// A word that this many files use is the site's own vocabulary.
const FILES_OF_A_TERM: usize = 3;
/// Finding a suggestion is slow, so only as many words of a language get one as a screen lists.
const MOST_SUGGESTIONS: usize = 20;

impl DistinctWords {
    pub fn of(page: &Page, out: &Findings) -> Self {
        let has_dictionary =
            |code: LanguageCode| !code.is_english() && page.audit.dictionaries.has(code);
        if !page.language.is_some_and(has_dictionary)
            || page.doc.bad_byte.is_some()
            || !page.audit.runs(&TYPO_SPELL_CHECK, out)
        {
            return Self::default();
        }
        let is_letter =
            |c: char| c.is_lowercase() || (Script::of(c) == Script::Latin && !c.is_alphabetic());
        let (mut words, mut spans, mut seen) = (Vec::new(), Vec::new(), FxHashSet::default());
        // Translated sites keep passages that nobody has translated yet.
        let mut english = EnglishBlocks::new(page);
        let translated = own_prose(page.doc).filter(|inline| !english.hold(inline.span.start()));
        each_word(page.doc, translated, |token| {
            let word = without_elision(token);
            let is_new =
                token.starts_with(char::is_lowercase) && word.len() > 1 && !seen.contains(word);
            if is_new && word.chars().all(is_letter) && is_plain_word(page, word) {
                seen.insert(word);
                words.push(nfc(word));
                spans.push(Span::of(word, page.doc.text));
            }
        });
        Self { words: words.join(" ").into(), spans: spans.into() }
    }

    fn iter(&self) -> impl Iterator<Item = (&str, Span)> {
        self.words.split(' ').zip(self.spans.iter().copied())
    }
}

/// Checks the languages that need a dictionary, and says what neither rule could read. Returns the
/// dictionaries used.
pub fn judge(pages: &Pages, out: &mut Findings) -> Vec<String> {
    let mut by_language: BTreeMap<LanguageCode, Vec<&Scanned>> = BTreeMap::new();
    let (mut reported, mut unknown) = (BTreeSet::new(), 0);
    for page @ (path, facts) in pages.all.iter().filter(|(_, facts)| facts.is_legible) {
        let language = facts.language.map(|it| pages.audit.dictionaries.nearest(it));
        if let Some(language) = language {
            by_language.entry(language).or_default().push(page);
        }
        if out.reports(path) {
            reported.extend(language);
            unknown += usize::from(facts.lacks_language);
        }
    }
    if reported.is_empty() || unknown > 0 {
        let files =
            if reported.is_empty() { "any file".to_owned() } else { counted(unknown, "file") };
        for rule in [&TYPO_DIACRITICS, &TYPO_SPELL_CHECK] {
            out.not_assessed(
                rule,
                format!("no language is known for {files}; give one with --lang"),
            );
        }
    } else if !reported.iter().any(|&language| Accents::of(language).is_some()) {
        out.not_applicable(&TYPO_DIACRITICS, "there is no word list for these languages");
    }
    if !reported.iter().any(|language| language.is_english()) {
        out.not_applicable(&TYPO_REPEATED_WORD, "no file is in English");
    }
    reported.retain(|it| !it.is_english() && pages.audit.runs(&TYPO_SPELL_CHECK, out));
    let (mut used, mut lacking) = (Vec::new(), Vec::new());
    for language in reported {
        match pages.audit.dictionaries.load(pages.project, language) {
            Some(Ok((name, dictionary))) => {
                check_with(&dictionary, &by_language[&language], out);
                used.push(name);
            }
            Some(Err(error)) => out.not_assessed(&TYPO_SPELL_CHECK, format!("{error:#}")),
            None => lacking.push(language.as_str()),
        }
    }
    if !lacking.is_empty() {
        let reason = format!(
            "no Hunspell dictionary for {}; name a folder with `dictionaries` or DICPATH",
            lacking.join(", ")
        );
        out.not_assessed(&TYPO_SPELL_CHECK, reason);
    }
    used
}

fn check_with(dictionary: &spellbook::Dictionary, files: &[&Scanned], out: &mut Findings) {
    let mut uses: FxHashMap<&str, usize> = FxHashMap::default();
    for (word, _) in files.iter().flat_map(|(_, facts)| facts.lists().words.iter()) {
        *uses.entry(word).or_default() += 1;
    }
    let shown = files.iter().filter(|(path, _)| out.reports(path));
    let words = shown.flat_map(|(path, it)| it.lists().words.iter().map(move |word| (path, word)));
    let rare: Vec<_> = words.filter(|(_, (word, _))| uses[word] < FILES_OF_A_TERM).collect();
    let wrong: Vec<_> =
        rare.into_par_iter().filter(|(_, (word, _))| !dictionary.check(word)).collect();
    let suggest = |word| {
        let mut meant = Vec::new();
        dictionary.suggester().with_ngram_suggestions(false).suggest(word, &mut meant);
        (word, meant)
    };
    let meant: FxHashMap<&str, Vec<String>> =
        wrong.par_iter().take(MOST_SUGGESTIONS).map(|(_, (word, _))| suggest(*word)).collect();
    for (path, (word, span)) in wrong {
        let meant = meant.get(word).map_or(&[][..], Vec::as_slice);
        report_misspelling(Location::new(path, span), word, meant, out);
    }
}
