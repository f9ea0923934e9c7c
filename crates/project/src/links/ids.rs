//! The ids of one page, made from its headings as each generator makes them.

use std::borrow::Cow;
use std::sync::OnceLock;

use canonry_syntax::text::{SimilarNames, fold_case, nfc};
use rustc_hash::{FxHashMap, FxHashSet};
use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

use super::AnchorAt;
use crate::FileId;
use crate::Outline;
use crate::outline::{AnchorKind, Heading, HeadingKind};
use crate::sites::slug;
use crate::sites::{ANY, Algorithm, IdScheme, Marker};

/// A page with more patterns than this is taken as open, since each must be tried in turn.
const MAX_PATTERNS: usize = 500;

const FOOTNOTE_PREFIXES: &[&str] = &["fn", "user-content-fn", "footnote-", "fr-"];

pub struct Ids {
    scheme: IdScheme,
    /// The page is shown by a code host, which ignores letter case and gives HTML headings ids.
    is_on_host: bool,
    /// Each with where it is written, unless a layout or the generator adds it.
    exact: FxHashMap<String, Option<AnchorAt>>,
    /// How many headings have asked for each made id.
    repeats: FxHashMap<String, usize>,
    /// The letters and digits of headings whose ids are uncertain.
    loose: FxHashSet<String>,
    /// Ids with [`ANY`] in them, and whether each is loose.
    patterns: Vec<(String, bool)>,
    /// Explicit ids, each with the letters and digits of its heading.
    replaced: Vec<(String, String)>,
    has_footnotes: bool,
    /// Code may add any id.
    pub is_open: bool,
    /// Code may add any id that has a digit.
    pub has_numbered: bool,
    /// The letters and digits of values from which templates make ids.
    arguments: Vec<String>,
    hints: OnceLock<Box<Hints>>,
}

struct Hints {
    /// `None` where several ids have the same letters and digits.
    by_letters: FxHashMap<String, Option<String>>,
    near: SimilarNames,
}

/// Letters and digits alone, without case or accents.
fn letters(text: &str) -> String {
    let kept = text.nfkd().filter(|&c| c == ANY || (c.is_alphanumeric() && !is_combining_mark(c)));
    kept.flat_map(char::to_lowercase).collect()
}

/// A pattern with nothing literal would let every fragment pass.
fn matches_any_id(pattern: &str) -> bool {
    pattern.contains(ANY) && !pattern.contains(char::is_alphanumeric)
}

fn matches_pattern(pattern: &str, id: &str) -> bool {
    let mut parts = pattern.split(ANY);
    let (first, last) = (parts.next().unwrap_or_default(), parts.next_back().unwrap_or_default());
    let middle = id.strip_prefix(first).and_then(|rest| rest.strip_suffix(last));
    middle
        .and_then(|middle| parts.try_fold(middle, |rest, part| Some(rest.split_once(part)?.1)))
        .is_some()
}

impl Ids {
    /// With no scheme, the ids that a code host gives.
    pub fn new(scheme: Option<IdScheme>) -> Self {
        let mut ids = Self {
            scheme: scheme.unwrap_or(IdScheme::UNCERTAIN),
            is_on_host: scheme.is_none(),
            exact: FxHashMap::default(),
            repeats: FxHashMap::default(),
            loose: FxHashSet::default(),
            patterns: Vec::new(),
            replaced: Vec::new(),
            has_footnotes: false,
            is_open: false,
            has_numbered: false,
            arguments: Vec::new(),
            hints: OnceLock::new(),
        };
        ids.scheme.fixed.iter().for_each(|id| ids.add_id(id, None));
        ids
    }

    pub fn add(&mut self, file: FileId, outline: &Outline) {
        self.has_footnotes |= outline.has_footnotes;
        for anchor in outline.anchors() {
            match anchor.kind {
                AnchorKind::Id => {
                    self.add_id(anchor.name, Some(AnchorAt { file, span: anchor.span }))
                }
                AnchorKind::LooseId => self.add_loose(anchor.name),
                AnchorKind::NoteHeading { .. } | AnchorKind::Block => {}
            }
        }
        for heading in outline.headings() {
            self.add_heading(&heading, AnchorAt { file, span: heading.span });
        }
        self.is_open |= self.patterns.len() > MAX_PATTERNS;
    }

    /// Drops what only adding needs.
    pub fn finished(self) -> Self {
        Self { repeats: FxHashMap::default(), ..self }
    }

    pub fn add_id(&mut self, id: &str, at: Option<AnchorAt>) {
        let id = self.key(id).into_owned();
        if matches_any_id(&id) {
            self.is_open = true
        } else if id.contains(ANY) {
            self.patterns.push((id, false))
        } else {
            _ = self.exact.entry(id).or_insert(at)
        }
    }

    pub fn add_argument(&mut self, text: &str) {
        // An expression may have any value.
        self.is_open |=
            text.starts_with(['{', '$']) && text.contains(char::is_alphabetic) && text != "{true}";
        let letters = letters(text);
        if !letters.is_empty() {
            self.arguments.push(letters);
        }
    }

    fn add_loose(&mut self, text: &str) {
        let letters = letters(text);
        if matches_any_id(&letters) {
            self.is_open = true;
        } else if letters.contains(ANY) {
            self.loose.insert(letters.replace(ANY, ""));
            self.patterns.push((letters, true));
        } else {
            self.loose.insert(letters);
        }
    }

    fn add_heading(&mut self, heading: &Heading, at: AnchorAt) {
        let scheme = self.scheme;
        let has_id = match heading.kind {
            HeadingKind::Title => !scheme.skips_level_one || heading.explicit.is_some(),
            HeadingKind::Section => true,
            HeadingKind::Html => self.is_on_host,
            HeadingKind::Term => !self.is_on_host,
        };
        match heading.explicit {
            // The title's id is not printed, but a later heading of the same words is numbered.
            _ if !has_id && heading.kind == HeadingKind::Title => {
                *self.repeats.entry(slug(scheme.algorithm, heading.text)).or_default() += 1;
            }
            _ if !has_id => {}
            Some((marker, id)) if scheme.slugs_explicit && scheme.markers.contains(&marker) => {
                self.add_made(heading, at, id);
            }
            Some((marker, id)) if scheme.markers.contains(&marker) => {
                self.add_id(id, Some(at));
                self.replaced.push((letters(heading.text), id.to_owned()));
                if scheme.markers_are_uncertain {
                    self.add_made(heading, at, heading.text);
                    self.add_made(heading, at, &format!("{} {id}", heading.text));
                }
            }
            // A marker that the generator does not know is a part of the text.
            Some((Marker::Braces | Marker::Brackets, id)) => {
                self.add_made(heading, at, &format!("{} {id}", heading.text))
            }
            _ => self.add_made(heading, at, heading.text),
        }
    }

    fn add_made(&mut self, heading: &Heading, at: AnchorAt, text: &str) {
        let scheme = self.scheme;
        if scheme.loose || heading.is_loose {
            self.add_loose(text);
        }
        if text.contains(ANY) {
            return;
        }
        let made = slug(scheme.algorithm, text);
        if made.contains(ANY) {
            return self.add_id(&made, Some(at));
        }
        if scheme.loose {
            // The algorithm may add letters of its own.
            self.add_loose(&made);
        }
        let is_python = scheme.algorithm == Algorithm::Python;
        let mut number =
            self.repeats.get(&made).copied().unwrap_or(usize::from(is_python && made.is_empty()));
        let numbered = |number| match number {
            0 => made.clone(),
            _ => format!("{made}{}{number}", if is_python { '_' } else { '-' }),
        };
        let mut id = numbered(number);
        while number > 0 && self.exact.contains_key(&id) {
            number += 1;
            id = numbered(number);
        }
        // Generators differ on whether a heading gives way to an id that is written out.
        if number == 0 && self.exact.contains_key(&id) {
            self.exact.entry(numbered(1)).or_insert(Some(at));
        }
        if let Some(second) = scheme.second {
            let other = format!("{}{}", slug(second, text), &id[made.len()..]);
            self.exact.entry(other).or_insert(Some(at));
        }
        if scheme.drops_final_hyphen
            && let Some(shorter) = id.strip_suffix('-')
        {
            self.exact.entry(shorter.to_owned()).or_insert(Some(at));
        }
        self.exact.entry(id).or_insert(Some(at));
        self.repeats.insert(made, number + 1);
    }

    /// A fragment or id in the form in which the two are compared.
    fn key<'i>(&self, id: &'i str) -> Cow<'i, str> {
        if self.is_on_host {
            Cow::Owned(fold_case(id).trim_start_matches("user-content-").to_owned())
        } else {
            nfc(id)
        }
    }

    /// Where the id that a fragment names letter for letter is written.
    pub fn definition(&self, fragment: &str) -> Option<AnchorAt> {
        *self.exact.get(&*self.key(fragment))?
    }

    /// The ids that are written in the sources, in the order of their places.
    pub fn written(&self) -> Vec<(&str, AnchorAt)> {
        let mut written: Vec<_> =
            self.exact.iter().filter_map(|(id, at)| Some((id.as_str(), (*at)?))).collect();
        written.sort_by_key(|&(id, at)| (at.file, at.span, id.len(), id));
        written
    }

    /// Whether `id` is what the site's main algorithm makes of `heading`, perhaps with a number.
    pub fn is_made_of(&self, id: &str, heading: &str) -> bool {
        id.starts_with(&*self.key(&slug(self.scheme.algorithm, heading)))
    }

    pub fn has(&self, fragment: &str) -> bool {
        let id = &*self.key(fragment);
        let scheme = self.scheme;
        self.exact.contains_key(id)
            || (self.has_footnotes && FOOTNOTE_PREFIXES.iter().any(|prefix| id.starts_with(prefix)))
            || (scheme.slugs_fragments && self.exact.contains_key(&slug(scheme.algorithm, id)))
            || self.has_loosely(id)
    }

    /// Whether code may add an id that the page is not known to have.
    pub fn may_have(&self, fragment: &str) -> bool {
        let is_made_of_argument = || {
            let own = letters(fragment);
            self.arguments.iter().any(|it| own.contains(it.as_str()) || it.contains(&own))
        };
        self.is_open
            || (self.has_numbered && fragment.contains(|c: char| c.is_ascii_digit()))
            || (!self.arguments.is_empty() && is_made_of_argument())
    }

    /// Whether some id differs from a fragment in no letter or digit.
    pub fn has_letters_of(&self, fragment: &str) -> bool {
        self.hints().by_letters.contains_key(&letters(fragment))
    }

    fn has_loosely(&self, id: &str) -> bool {
        if self.loose.is_empty() && self.patterns.is_empty() {
            return false;
        }
        let unnumbered = id.trim_end_matches(|c: char| c.is_ascii_digit());
        let forms =
            [letters(id), letters(if unnumbered.ends_with(['-', '_']) { unnumbered } else { id })];
        let matches = |(pattern, is_loose): &(String, bool)| {
            if *is_loose {
                forms.iter().any(|form| matches_pattern(pattern, form))
            } else {
                matches_pattern(pattern, id)
            }
        };
        forms.iter().any(|form| self.loose.contains(form))
            || self.patterns.iter().take(MAX_PATTERNS).any(matches)
    }

    fn hints(&self) -> &Hints {
        self.hints.get_or_init(|| {
            let mut by_letters: FxHashMap<String, Option<String>> = FxHashMap::default();
            let own = self.exact.keys().map(|id| (letters(id), id.clone()));
            for (letters, id) in own.chain(self.replaced.iter().cloned()) {
                let held = by_letters.entry(letters).or_insert_with(|| Some(id.clone()));
                held.take_if(|other| *other != id);
            }
            Box::new(Hints { by_letters, near: SimilarNames::new(self.exact.keys()) })
        })
    }

    /// The one id that a missing fragment most likely means.
    pub fn nearest(&self, fragment: &str) -> Option<&str> {
        let hints = self.hints();
        let same_letters = hints.by_letters.get(&letters(fragment)).and_then(Option::as_deref);
        let lower_case = self.exact.get_key_value(&fold_case(fragment)).map(|(id, _)| id.as_str());
        lower_case.or(same_letters).or_else(|| match hints.near.slips(fragment)[..] {
            [(_, only)] => Some(only),
            [(least, best), (next, _), ..] if least < next => Some(best),
            _ => None,
        })
    }
}
