//! Live text calls things by their registered names, and not by a forbidden alias.

use std::cell::LazyCell;
use std::ops::Range;

use canonry_model::Rule;
use canonry_syntax::prose::{Phrases, Stops, sentences};
use canonry_syntax::text::Span;
use regex::regex;
use rustc_hash::{FxHashMap, FxHashSet};

use super::base::{GENERAL, TIDE};
use crate::conflict::Conflicts;
use crate::names;
use canonry_game::unikit::page::{Page, Passage};
use canonry_game::unikit::registry::{Detail, Registry, Row, Term};
use canonry_game::unikit::workspace::Workspace;

pub static TERM_DRIFT: Rule = Rule {
    name: "gd-term-drift",
    summary: "A forbidden alias of a registered term",
    why: "Two words for one thing read as two things. Quotations, code, file names and glosses may have the alias.",
    fix: Some(
        "Review: writes the term in the language that the document uses, unless the alias is plural or the term needs another article.",
    ),
    bad: &[(TIDE, "A boat needs a free slot.\n")],
    good: &[(TIDE, "A boat needs a free berth, which testers call a slot.\n")],
    ..GENERAL
};

#[derive(Clone, Copy)]
struct Alias<'r> {
    id: &'r str,
    term: &'r Term,
    span: Span,
}

/// A term's id, and whether this is its translation.
type RightForm<'r> = (&'r str, bool);

pub(super) struct Glossary<'r> {
    /// The aliases, and with `None` the registered names, which shelter an alias within them.
    names: Phrases<Option<Alias<'r>>>,
    right_forms: Phrases<Vec<RightForm<'r>>>,
    has_aliases: bool,
}

impl<'r> Glossary<'r> {
    pub(super) fn new(registry: &'r Registry) -> Self {
        let mut glossary =
            Self { names: names::table(), right_forms: names::table(), has_aliases: false };
        for row in &registry.rows {
            if let Some(name) = &row.name {
                glossary.names.slot(name).get_or_insert(None);
            }
            if let Detail::Term(term) = &row.detail {
                glossary.add_term(row, term);
            }
        }
        glossary
    }

    fn add_term(&mut self, row: &'r Row, term: &'r Term) {
        let translation = term.translation.iter().map(|form| (form, true));
        for (form, is_translation) in translation.chain([(&term.canonical, false)]) {
            self.names.slot(form).get_or_insert(None);
            self.right_forms.slot(form).get_or_insert_default().push((&row.id, is_translation));
        }
        for alias in term.aliases.iter().filter(|_| !row.deprecated) {
            let slot = self.names.slot(&alias.value).get_or_insert(None);
            slot.get_or_insert(Alias { id: &row.id, term, span: alias.span });
            self.has_aliases = true;
        }
    }

    pub(super) fn check(&self, workspace: &Workspace, page: &Page, out: &mut Conflicts) {
        let usage = LazyCell::new(|| self.usage(page));
        let passages = page.passages.iter();
        for passage in passages.filter(|it| self.has_aliases && !is_about_other_games(page, it)) {
            for (Alias { id, term, span: listed }, range, is_plural) in self.uses(passage) {
                let count = |is_translation| usage.get(&(id, is_translation));
                let translation = term.translation.as_ref().filter(|_| count(true) > count(false));
                let words: Vec<&str> = passage.text()[range.clone()].split_whitespace().collect();
                let before = &passage.text()[..range.start];
                let (written, span) = (words.join(" "), passage.plain.span(range));
                let right = cased_like(&written, translation.unwrap_or(&term.canonical));
                // Markup within the alias would be cut in two by a fix.
                let is_bare = page.text[span].split_whitespace().eq(words);
                let plural = if is_plural { "the plural of " } else { "" };
                let canonical = &term.canonical;
                let message =
                    format!("`{written}` is a forbidden alias of the term {id} (`{canonical}`)");
                out.report(&TERM_DRIFT, page.at(span), id, message)
                    .related(workspace.in_registry(listed), "forbidden here")
                    .apply(format!("replace `{written}` with {plural}`{right}`"))
                    .rewrite_if(is_bare && !is_plural && suits_article(before, &right), &right);
            }
        }
    }

    /// The aliases that `passage` uses as its own words, and whether each is plural.
    fn uses(&self, passage: &Passage) -> Vec<(Alias<'r>, Range<usize>, bool)> {
        let text = passage.text();
        let mut uses = Vec::new();
        for found in self.names.find_all(text) {
            if let Some(alias) = *found.value {
                uses.push((alias, found.range, found.is_inflected));
            }
        }
        if uses.is_empty() {
            return uses;
        }
        let holder = |ranges: &[Range<usize>], at: usize| {
            let index = ranges.partition_point(|range| range.end <= at);
            ranges.get(index).is_some_and(|range| range.contains(&at)).then_some(index)
        };
        let quotations = quotations(text);
        let file_names = file_names(text);
        let sentences: Vec<_> =
            if passage.is_cell() { Vec::new() } else { sentences(text, Stops::BeforeSpace) };
        let aliases: Vec<_> = uses.iter().map(|(_, range, _)| range.clone()).collect();
        let glossed: FxHashSet<_> = (self.right_forms.find_all(text).into_iter())
            .filter(|form| holder(&aliases, form.range.start).is_none())
            .flat_map(|form| form.value.iter().map(move |&(id, _)| (id, form.range.start)))
            .map(|(id, at)| (id, holder(&sentences, at)))
            .collect();
        uses.retain(|(alias, Range { start, .. }, _)| {
            !passage.is_code(*start)
                && holder(&quotations, *start).is_none()
                && holder(&file_names, *start).is_none()
                && !glossed.contains(&(alias.id, holder(&sentences, *start)))
        });
        uses
    }

    /// How often the page has each right form.
    fn usage(&self, page: &Page) -> FxHashMap<RightForm<'r>, usize> {
        let mut counts = FxHashMap::default();
        let found =
            page.passages.iter().flat_map(|passage| self.right_forms.find_all(passage.text()));
        for &form in found.flat_map(|found| found.value) {
            *counts.entry(form).or_default() += 1;
        }
        counts
    }
}

fn is_about_other_games(page: &Page, passage: &Passage) -> bool {
    let mut headings = page.headings.over(passage.span.start());
    headings.any(|over| over.text.to_lowercase().contains("reference games"))
}

/// A straight quotation mark after a letter or digit opens nothing: it closes, or means inches.
fn quotations(text: &str) -> Vec<Range<usize>> {
    let quotation = regex!(
        r#"(?x) (?-u:\B)"[^"]*" | „[^„“”]*[“”] | “[^“”]*” | «[^«»]*» | »[^«»]*« | ‹[^‹›]*›
              | 「[^「」]*」 | 『[^『』]*』 | 《[^《》]*》"#
    );
    quotation.find_iter(text).map(|found| found.range()).collect()
}

fn file_names(text: &str) -> Vec<Range<usize>> {
    let file_name = regex!(r"(?-u)[\w./-]+\.[a-z][a-z0-9]+\b");
    file_name.find_iter(text).map(|found| found.range()).collect()
}

/// False if `before` ends in `a` or `an`, unless `word` surely takes the same.
fn suits_article(before: &str, word: &str) -> bool {
    let last = before.trim_end().rsplit(|c: char| !c.is_alphanumeric()).next().unwrap_or_default();
    // Spelling does not tell how `unit`, `hour` or `XP` begins.
    let is_unsure =
        regex!(r"^(?:(?i:u|eu|on[ce]|hour|hon|heir)|[A-Z][A-Z0-9]|[0-9])").is_match(word);
    let opens_with_vowel = regex!(r"^(?i)[aeio]").is_match(word);
    match last {
        "a" | "A" => !is_unsure && !opens_with_vowel,
        "an" | "An" => !is_unsure && opens_with_vowel,
        _ => true,
    }
}

/// `word` with its first letter in the case of `model`'s. An abbreviation such as `XP` stays whole.
fn cased_like(model: &str, word: &str) -> String {
    let mut letters = word.chars();
    match (letters.next(), letters.as_str()) {
        (Some(first), rest) if model.starts_with(char::is_uppercase) => {
            format!("{}{rest}", first.to_uppercase())
        }
        (Some(first), rest)
            if model.starts_with(char::is_lowercase) && !rest.starts_with(char::is_uppercase) =>
        {
            format!("{}{rest}", first.to_lowercase())
        }
        _ => word.to_owned(),
    }
}
