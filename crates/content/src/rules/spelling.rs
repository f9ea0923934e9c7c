//! CC8: misspelt words. Only whole lower-case words of prose are looked at, never names or quotes.

use std::collections::{BTreeMap, BTreeSet};

use canonry_model::{Findings, Location, Rule, Severity};
use canonry_syntax::prose::{Script, is_quote, words};
use canonry_syntax::text::{Span, nfc};
use canonry_syntax::{Document, Inline, InlineKind, Node};
use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};

use super::misspellings;
use super::word_lists::Accents;
use crate::facts::{DistinctWords, Pages, Scanned};
use crate::language::LanguageCode;
use crate::page::{Neighbour, Page};

pub static TYPO_DIACRITICS: Rule = Rule {
    name: "typo-diacritics",
    severity: Severity::Warning,
    group: "CC8",
    concern: None,
    summary: "A common word without its accents",
    why: "It was typed on a foreign keyboard or went through a lossy import. There are lists for \
          French, German, Polish, Portuguese, Spanish and Turkish, of words that are wrong in \
          every reading.",
    fix: None,
    bad: &[("docs/port.md", "---\nlang: fr\n---\n\nLe bac est deja parti.\n")],
    good: &[("docs/port.md", "---\nlang: fr\n---\n\nLe bac a du retard ou non.\n")],
};

pub static TYPO_SPELL_CHECK: Rule = Rule {
    name: "typo-spell-check",
    severity: Severity::Advice,
    group: "CC8",
    concern: None,
    summary: "A misspelt word",
    why: "English is checked against known misspellings, so jargon passes. Other languages need \
          a Hunspell dictionary. `words` in the config accepts a spelling.",
    fix: None,
    bad: &[("docs/port.md", "---\nlang: en\n---\n\nThe ferry is definately late.\n")],
    good: &[("docs/port.md", "---\nlang: en\n---\n\nThe bosun is definitely late.\n")],
};

/// A paragraph this long with none of [`COMMONEST_ENGLISH`] is in another language.
const TELLING_WORDS: usize = 8;
const COMMONEST_ENGLISH: &[&str] = &[
    "the", "and", "of", "to", "is", "are", "that", "this", "for", "with", "you", "it", "be", "by",
    "or", "from", "not", "can", "if", "we", "at", "have", "has",
];
/// A word that this many files use is the site's own vocabulary.
const FILES_OF_A_TERM: usize = 3;
/// Finding a suggestion is slow, so only this many words of a language get one.
const MOST_SUGGESTIONS: usize = 200;

/// Calls `visit` with each stretch of `prose` between spaces, less the punctuation around it, that
/// begins with a lower-case letter. Whether it is a whole word is left to [`is_plain_word`].
fn each_word<'a, 'i>(
    doc: &Document<'a>,
    prose: impl Iterator<Item = &'i Inline>,
    mut visit: impl FnMut(&'a str),
) {
    let is_mark = |c: char| {
        is_quote(c)
            || matches!(
                c,
                '(' | ')' | '[' | ']' | '.' | ',' | ';' | ':' | '!' | '?' | '…' | '¡' | '¿'
            )
    };
    for inline in prose.filter(|inline| !inline.style.quoted) {
        let source = doc.source(inline.span);
        let mut take = |token: &'a str| {
            let word = match token.as_bytes() {
                [] | [b'A'..=b'Z' | b'0'..=b'9', ..] => return,
                [b'a'..=b'z', .., b'a'..=b'z'] => token,
                _ => token.trim_matches(is_mark),
            };
            if word.starts_with(char::is_lowercase) {
                visit(word);
            }
        };
        if source.is_ascii() {
            source.split_ascii_whitespace().for_each(take);
        } else {
            source.split(|c: char| c.is_whitespace() || c == '—').for_each(&mut take);
        }
    }
}

/// Whether `word` is no part of something longer, and not accepted by the config.
fn is_plain_word(page: &Page, word: &str) -> bool {
    let span = Span::of(word, page.doc.text);
    let stands_apart = |side, continues: &dyn Fn(&str) -> bool, touches: bool| match side {
        Neighbour::Text(text) => !continues(text),
        Neighbour::Other(kind) => !touches || kind == InlineKind::FootnoteMark,
        Neighbour::Nothing => true,
    };
    let joins = |c: char| c.is_alphanumeric() || "-_/\\@#".contains(c);
    let (before, after) = (&page.doc.text[..span.start()], &page.doc.text[span.end()..]);
    let ends_joined = |text: &str| text.ends_with(|c| joins(c) || c == '.' || c == ':');
    let starts_joined = |text: &str| text.starts_with(|c| joins(c) || c == '(' || c == '[');
    stands_apart(page.before(span.start()), &ends_joined, !before.ends_with(char::is_whitespace))
        && stands_apart(
            page.after(span.end()),
            &starts_joined,
            !after.starts_with(char::is_whitespace),
        )
        && !page.audit.accepted_words.contains(&*nfc(word))
}

/// `être` of `l'être`.
fn without_elision(word: &str) -> &str {
    let elided = word.split_once(['\'', '’']).filter(|(article, _)| article.len() <= "qu".len());
    elided.map_or(word, |(_, rest)| rest)
}

pub fn check_diacritics(page: &Page, out: &mut Findings) {
    let Some(accents) = page.language.and_then(Accents::of) else { return };
    each_word(page.doc, page.doc.prose(), |token| {
        let word = without_elision(token);
        if let Some(right) = accents.correct(word)
            && is_plain_word(page, word)
        {
            let at = Location::in_doc(page.doc, Span::of(word, page.doc.text));
            out.report(&TYPO_DIACRITICS, at, format!("`{word}` should be `{right}`"));
        }
    });
}

pub fn check_english(page: &Page, out: &mut Findings) {
    if page.language != Some(LanguageCode::ENGLISH) {
        return;
    }
    let doc = page.doc;
    let mut reported = FxHashSet::default();
    let mut last_block: Option<(Node, bool)> = None;
    each_word(doc, doc.prose_holding(misspellings::find), |word| {
        if !word.bytes().all(|it| it.is_ascii_lowercase()) {
            return;
        }
        let Some(meant) = misspellings::corrections(word.as_bytes()) else { return };
        let span = Span::of(word, doc.text);
        if let Some(block) = doc.node_at(span.start())
            && last_block.is_none_or(|(last, _)| last != block)
        {
            last_block = Some((block, is_foreign(doc, block)));
        }
        let is_foreign = last_block.is_some_and(|(_, is_foreign)| is_foreign);
        if !is_foreign && is_plain_word(page, word) && reported.insert(word) {
            report_misspelling(Location::in_doc(doc, span), word, &meant, out);
        }
    });
}

fn is_foreign(doc: &Document, block: Node) -> bool {
    let texts = block.inlines().iter().filter(|inline| inline.kind == InlineKind::Text);
    let words = texts.flat_map(|it| words(doc.source(it.span)));
    let words = words.filter(|word| word.contains(char::is_alphabetic));
    let is_common = |word: &str| COMMONEST_ENGLISH.iter().any(|it| it.eq_ignore_ascii_case(word));
    words.clone().count() >= TELLING_WORDS && !words.into_iter().any(is_common)
}

fn report_misspelling(at: Location, word: &str, meant: &[impl AsRef<str>], out: &mut Findings) {
    let finding = out.report(&TYPO_SPELL_CHECK, at, format!("`{word}` looks misspelt"));
    let quoted: Vec<String> = meant.iter().take(3).map(|it| format!("`{}`", it.as_ref())).collect();
    if !quoted.is_empty() {
        finding.help(format!("did you mean {}?", quoted.join(" or ")));
    }
}

impl DistinctWords {
    pub fn of(page: &Page, out: &Findings) -> Self {
        let has_dictionary =
            |code| code != LanguageCode::ENGLISH && page.audit.dictionaries.has(code);
        if !page.language.is_some_and(has_dictionary)
            || page.doc.bad_byte.is_some()
            || !page.audit.runs(&TYPO_SPELL_CHECK, out)
        {
            return Self::default();
        }
        let is_letter =
            |c: char| c.is_lowercase() || (Script::of(c) == Script::Latin && !c.is_alphabetic());
        let (mut words, mut spans, mut seen) = (Vec::new(), Vec::new(), FxHashSet::default());
        each_word(page.doc, page.doc.prose(), |token| {
            let word = without_elision(token);
            let is_new = word.len() > 1 && !seen.contains(word);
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
    let mut reported = BTreeSet::new();
    for page @ (path, facts) in pages.all {
        let is_read = facts.is_legible && facts.info.section.is_some();
        if let Some(language) = facts.language.filter(|_| is_read) {
            by_language.entry(language).or_default().push(page);
            reported.extend(out.reports(path).then_some(language));
        }
    }
    if reported.is_empty() {
        for rule in [&TYPO_DIACRITICS, &TYPO_SPELL_CHECK] {
            out.not_assessed(rule, "no file has a known language; give one with --lang");
        }
    } else if !reported.iter().any(|&language| Accents::of(language).is_some()) {
        out.not_applicable(&TYPO_DIACRITICS, "there is no word list for these languages");
    }
    reported.retain(|&it| it != LanguageCode::ENGLISH && pages.audit.runs(&TYPO_SPELL_CHECK, out));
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
    for (word, _) in files.iter().flat_map(|(_, facts)| facts.words.iter()) {
        *uses.entry(word).or_default() += 1;
    }
    let shown = files.iter().filter(|(path, _)| out.reports(path));
    let words = shown.flat_map(|(path, it)| it.words.iter().map(move |word| (path, word)));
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
        report_misspelling(Location::new(path, span), word, &meant, out);
    }
}
