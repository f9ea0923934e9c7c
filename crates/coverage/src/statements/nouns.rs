//! The types that a design names for itself. In a place that exists to count content any noun is
//! one, so these places are read first, and the lexicon learns their nouns.

use canonry_game::DocumentKind;
use canonry_syntax::Document;
use canonry_syntax::prose::singular;

use super::counts::{is_listed, quantity};
use super::evidence::BlockRole;
use super::passage::{Passage, ends_title, without_numbering};
use super::reader::Reader;
use crate::words::{Lexicon, Role, Token, TokenKind};

/// A noun, and up to three words before it.
const LONGEST_PHRASE: usize = 4;
/// In characters of an unspaced script.
const LONGEST_NOUN: usize = 3;
const LONGEST_RUN: usize = 6;

/// Each in the singular or the plural.
pub fn stated_nouns(doc: &Document, kind: DocumentKind, lexicon: &Lexicon) -> Vec<String> {
    let mut nouns = Vec::new();
    if kind != DocumentKind::System {
        nouns = Reader::unknown_nouns(doc, kind, lexicon);
    }
    // `card-database.md`.
    if let [.., noun, store] = &lexicon.name_words(doc.path.stem())[..]
        && store.is_any(&[Role::Store, Role::BareRoster])
    {
        nouns.extend(as_noun(noun));
    }
    // `### MVP Relic Catalog`.
    for heading in doc.top_level().filter(|node| node.heading_level().is_some_and(|it| it > 1)) {
        let passage = Passage::of(doc, heading, lexicon);
        let title = without_numbering(&passage.tokens).split(ends_title).next();
        if let Some([.., noun, roster]) = title
            && roster.is(Role::BareRoster)
            && noun.shape == TokenKind::Word
        {
            nouns.extend(as_noun(noun));
        }
    }
    nouns
}

/// The nouns that a sentence counts and the lexicon lacks.
pub(super) fn counted_in(sentence: &[Token], role: BlockRole) -> Vec<String> {
    let mut nouns = Vec::new();
    for start in 0..sentence.len() {
        let (before, tokens) = sentence.split_at(start);
        let Some((length, Some(number))) = quantity(tokens) else { continue };
        // A list of what the MVP needs has features too: `One way to win`, `Shop with 3 tabs`.
        if role == BlockRole::Item && (number == 1 || !is_listed(before)) {
            continue;
        }
        let rest = &tokens[length..];
        nouns.extend(match rest.first().map(|word| word.shape) {
            Some(TokenKind::Unspaced) => unspaced_head(rest),
            _ => head(rest, number).and_then(as_noun),
        });
    }
    nouns
}

/// The noun that heads the phrase at the start of `words`.
fn head(words: &[Token], number: u32) -> Option<&Token> {
    let is_in_phrase = |word: &&Token| word.is_content_word() && word.meaning.number.is_none();
    let phrase = &words[..words.iter().take(LONGEST_PHRASE).take_while(is_in_phrase).count()];
    for (at, word) in phrase.iter().enumerate() {
        if word.is_any(&[Role::Kind, Role::OneKind]) {
            return match &words[at + 1..] {
                [of, noun, ..] if of.is(Role::Of) => Some(noun),
                _ => phrase[..at].last(),
            };
        }
        if word.text.rsplit(' ').next().and_then(singular).is_some() {
            return Some(word);
        }
    }
    if number != 1 || phrase.iter().any(|word| word.noun().is_some() || word.is(Role::Uncounted)) {
        return None;
    }
    phrase.iter().rfind(|word| !word.may_trail())
}

/// Such a script has its noun last, and most of its nouns are two characters long.
fn unspaced_head(words: &[Token]) -> Option<String> {
    // Without a measure word, the first character of a longer run may be one that is not listed.
    let (words, longest) =
        if words.first()?.is(Role::Measure) { (&words[1..], LONGEST_RUN) } else { (words, 2) };
    let is_in_run = |word: &&Token| word.shape == TokenKind::Unspaced && word.is_content_word();
    let run = &words[..words.iter().take_while(is_in_run).count()];
    if !(2..=longest).contains(&run.len()) || run.iter().any(|word| word.is(Role::Uncounted)) {
        return None;
    }
    let noun = if run.len() <= LONGEST_NOUN { run } else { &run[run.len() - 2..] };
    let is_unknown = |word: &Token| !word.meaning.has_roles() && word.meaning.number.is_none();
    if !noun.iter().all(is_unknown) || run.iter().any(|word| word.noun().is_some()) {
        return None;
    }
    Some(noun.iter().map(|word| word.text.as_str()).collect())
}

fn as_noun(word: &Token) -> Option<String> {
    use Role::*;
    let is_other =
        word.is_any(&[Uncounted, Filler, Scaffolding, Kind, OneKind, Rate, Play, Plan, Aspect]);
    let is_new = word.noun().is_none() && word.meaning.milestone.is_none();
    let is_word = word.shape == TokenKind::Word
        && word.is_content_word()
        && word.text.len() > 2
        && word.text.chars().all(|c| c.is_ascii_alphabetic() || c == ' ');
    (is_new && is_word && !is_other).then(|| word.text.clone())
}
