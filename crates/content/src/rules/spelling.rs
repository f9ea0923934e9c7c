//! CC8: misspelt words. Only whole words of prose are looked at, and never names.

use std::collections::BTreeMap;

use canonry_model::{Finding, Findings, Location, Rule, Safety, Severity};
use canonry_syntax::prose::{Stops, ends_sentence, folded_words, is_quote};
use canonry_syntax::text::{Span, fold_case};
use canonry_syntax::{Document, Inline, InlineKind};

use super::misspellings;
use super::word_lists::Accents;
use crate::edits::{self, Edit, SideEffects};
use crate::english::Reading;
use crate::page::{EnglishBlocks, Neighbour, Page};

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
    fix: Some("Review: writes an English word's one correction, unless an anchor would change."),
    bad: &[("docs/port.md", "---\nlang: en\n---\n\nThe ferry is definately late.\n")],
    good: &[("docs/port.md", "---\nlang: en\n---\n\nThe bosun is definitely late.\n")],
};

/// Calls `visit` with each stretch of `prose` between spaces, less the punctuation around it, that
/// begins with a letter. Whether it is a whole word is left to [`is_plain_word`].
pub(super) fn each_word<'a, 'i>(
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
    for inline in prose {
        let source = doc.source(inline.span);
        let mut take = |token: &'a str| {
            let word = match token.as_bytes() {
                [] | [b'0'..=b'9', ..] => return,
                [b'a'..=b'z', .., b'a'..=b'z'] => token,
                _ => token.trim_matches(is_mark),
            };
            if word.starts_with(char::is_alphabetic) {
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
pub(super) fn is_plain_word(page: &Page, word: &str) -> bool {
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
        && !page.audit.accepted_words.contains(&fold_case(word))
}

/// A quotation may well be in another language, or spelt as its source has it.
pub(super) fn own_prose<'d>(doc: &'d Document) -> impl Iterator<Item = &'d Inline> {
    doc.prose().filter(|inline| !inline.style.quoted)
}

/// `être` of `l'être`.
pub(super) fn without_elision(word: &str) -> &str {
    let elided = word.split_once(['\'', '’']).filter(|(article, _)| article.len() <= "qu".len());
    elided.map_or(word, |(_, rest)| rest)
}

pub fn check_diacritics(page: &Page, out: &mut Findings) {
    let Some(accents) = page.language.and_then(Accents::of) else { return };
    each_word(page.doc, own_prose(page.doc), |token| {
        let word = without_elision(token);
        if token.starts_with(char::is_lowercase)
            && let Some(right) = accents.correct(word)
            && is_plain_word(page, word)
        {
            let at = Location::in_doc(page.doc, Span::of(word, page.doc.text));
            out.report(&TYPO_DIACRITICS, at, format!("`{word}` should be `{right}`"));
        }
    });
}

pub fn check_english(page: &Page, out: &mut Findings) {
    if page.language.is_some_and(|language| !language.is_english()) {
        return;
    }
    let doc = page.doc;
    let mut blocks = EnglishBlocks::new(page);
    let mut uses: BTreeMap<&str, Vec<Span>> = BTreeMap::new();
    each_word(doc, doc.prose_holding(misspellings::find), |word| {
        let span = Span::of(word, doc.text);
        if corrections(word).is_some()
            && is_plain_word(page, word)
            && !is_cited(doc, span)
            && blocks.hold(span.start())
        {
            uses.entry(word).or_default().push(span);
        }
    });
    for (word, spans) in uses {
        if word.starts_with(char::is_uppercase) && may_be_name(doc, &spans) {
            continue;
        }
        let meant = corrections(word).unwrap_or_default();
        let finding = report_misspelling(Location::in_doc(doc, spans[0]), word, &meant, out);
        if let [right] = meant.as_slice() {
            let edits: Vec<Edit> = spans.iter().map(|&it| Edit::new(it, right.clone())).collect();
            if !SideEffects::of(doc, &edits).renames {
                finding.fix(edits::fix(doc, Safety::Review, "correct the word", edits));
            }
        }
    }
}

/// Whether the word at `span` is named as a mistake, as a changelog does: `Fix the typo recieve`.
fn is_cited(doc: &Document, span: Span) -> bool {
    /// In bytes.
    const REACH: usize = 60;
    let line = doc.lines().span_at(span.start());
    let start = doc.text.ceil_char_boundary(span.start().saturating_sub(REACH).max(line.start()));
    let end = doc.text.floor_char_boundary((span.end() + REACH).min(line.end()));
    let near = folded_words(&doc.text[start..end]);
    let is_sign =
        |word: &String| matches!(&**word, "typo" | "typos") || word.starts_with("misspel");
    let after = doc.text[span.end()..end].trim_start_matches(|c| c == ' ' || is_quote(c));
    let has_arrow = ["->", "→", "=>"].iter().any(|arrow| after.starts_with(arrow));
    let meant = corrections(doc.source(span)).unwrap_or_default();
    near.iter().any(is_sign) || has_arrow && meant.iter().any(|right| after.contains(right))
}

/// What a known misspelling should be, with a capital if it has one.
fn corrections(word: &str) -> Option<Vec<String>> {
    let (first, rest) = word.split_at_checked(1)?;
    if !rest.bytes().all(|byte| byte.is_ascii_lowercase()) {
        return None;
    }
    if first.starts_with(char::is_lowercase) {
        let meant = misspellings::corrections(word.as_bytes())?;
        return Some(meant.into_iter().map(str::to_owned).collect());
    }
    if word.len() < misspellings::SHORTEST_CAPITALISED {
        return None;
    }
    let capitalised = |right: &str| {
        let mut letters = right.chars();
        letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
    };
    let meant = misspellings::corrections(word.to_ascii_lowercase().as_bytes())?;
    Some(meant.into_iter().map(capitalised).collect())
}

/// Whether a word that stands at `spans` may have its capital for being a name, and not for opening
/// a sentence or standing in a heading.
fn may_be_name(doc: &Document, spans: &[Span]) -> bool {
    // A name recurs, and a slip does not.
    let &[span] = spans else { return true };
    let Some(block) = doc.node_at(span.start()) else { return true };
    if block.heading_level().is_some() {
        return false;
    }
    let before = doc.text[block.span().start()..span.start()].trim_end_matches(['*', '_']);
    let last = before.trim_end().char_indices().next_back();
    let opens_sentence = last.is_none_or(|(at, _)| ends_sentence(before, at, Stops::BeforeSpace));
    let next_word = doc.text[span.end()..].strip_prefix(' ').unwrap_or_default();
    !opens_sentence || !next_word.starts_with(|c: char| c.is_lowercase() || c == '`')
}

pub(super) fn report_misspelling<'f>(
    at: Location,
    word: &str,
    meant: &[String],
    out: &'f mut Findings,
) -> &'f mut Finding {
    let finding = out.report(&TYPO_SPELL_CHECK, at, format!("`{word}` looks misspelt"));
    let quoted: Vec<String> = meant.iter().take(3).map(|it| format!("`{it}`")).collect();
    if !quoted.is_empty() {
        finding.help(format!("did you mean {}?", quoted.join(" or ")));
    }
    finding.cause(word)
}

/// Whether the page may hold misspellings that were passed over, since its language is not known.
pub fn lacks_language(page: &Page) -> bool {
    let has_suspect = || page.doc.prose_holding(misspellings::find).next().is_some();
    page.language.is_none() && (page.reading() == Reading::Other || has_suspect())
}
