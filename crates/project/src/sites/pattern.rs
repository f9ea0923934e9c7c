//! Sets of URL patterns, matched in time that does not grow with the number of plain ones.

use std::sync::LazyLock;

use regex::{Captures, Regex};
use rustc_hash::FxHashMap;

use crate::url::{decoded, split_ending};

/// Stands for any text within one segment of a URL, or within an id.
pub const ANY: char = '\u{fffc}';

/// No real URL is deeper, and matching recurses on segments.
const MAX_SEGMENTS: usize = 48;

/// A segment that stands for any number of segments.
const REST: &str = "\u{fffb}";

/// The wildcards of hosts and routers. Those in the first group match the rest of a path.
static WILDCARD: LazyLock<Regex> = LazyLock::new(|| {
    let rest = r"\*+|:\w+[*+?]|\[\[?\.\.\.\w+\]\]?|(?::\w+)?\(.*\)[*+?]?";
    Regex::new(&format!(r"({rest})|:[A-Za-z_]\w*|\[\w+\]|\{{[^{{}}]*\}}")).expect("a valid pattern")
});

/// A tree of segments, with a value where a pattern ends. Slashes at the ends never matter.
pub(super) struct Patterns<T> {
    values: Vec<T>,
    plain: FxHashMap<Box<str>, Self>,
    /// Segments with a wildcard, by the text before and after it.
    wild: Vec<(Box<str>, Box<str>, Self)>,
    rest: Option<Box<Self>>,
}

impl<T> Default for Patterns<T> {
    fn default() -> Self {
        Self { values: Vec::new(), plain: FxHashMap::default(), wild: Vec::new(), rest: None }
    }
}

/// A pattern as hosts and routers write it, in the form that [`Patterns::insert`] takes.
pub(super) fn wildcards(written: &str) -> String {
    let marked = WILDCARD.replace_all(written, |found: &Captures| {
        let range = found.get_match().range();
        let starts_segment = range.start == 0 || written[..range.start].ends_with('/');
        let ends_segment = range.end == written.len() || written[range.end..].starts_with('/');
        match (found.get(1).is_some(), starts_segment, ends_segment) {
            (true, true, true) => REST.to_owned(),
            (true, false, true) => format!("{ANY}/{REST}"),
            (true, true, false) => format!("{REST}/{ANY}"),
            _ => ANY.to_string(),
        }
    });
    marked.into_owned()
}

/// [`wildcards`] for the source of a redirect, unless it is for another host or would hide every fault.
pub(super) fn redirected(pattern: &str) -> Option<String> {
    let marked = wildcards(&decoded(pattern.split('#').next().unwrap_or_default()));
    if pattern.contains("://") || matches_everything(&marked) { None } else { Some(marked) }
}

/// Whether a pattern from [`wildcards`] would match every path.
pub(super) fn matches_everything(pattern: &str) -> bool {
    pattern.contains(REST) && pattern.replace(REST, "").chars().all(|c| c == '/' || c == ANY)
}

fn segments(path: &str) -> impl Iterator<Item = &str> {
    path.split('/').filter(|segment| !segment.is_empty())
}

impl<T> Patterns<T> {
    pub fn insert(&mut self, pattern: &str, value: T) {
        let end = segments(pattern).take(MAX_SEGMENTS).fold(self, Self::branch);
        end.values.push(value);
    }

    fn branch(&mut self, segment: &str) -> &mut Self {
        if segment == REST {
            return self.rest.get_or_insert_default();
        }
        let Some(((before, _), (_, after))) = segment.split_once(ANY).zip(segment.rsplit_once(ANY))
        else {
            return self.plain.entry(segment.into()).or_default();
        };
        let known = self.wild.iter().position(|wild| (&*wild.0, &*wild.1) == (before, after));
        let index = known.unwrap_or(self.wild.len());
        if known.is_none() {
            self.wild.push((before.into(), after.into(), Self::default()));
        }
        &mut self.wild[index].2
    }

    /// The values of all the patterns that match, the most literal first.
    pub fn matches(&self, url: &str) -> Vec<&T> {
        let segments: Vec<&str> = segments(url).take(MAX_SEGMENTS).collect();
        let mut found = Vec::new();
        self.collect(&segments, 0, &mut found);
        found
    }

    /// Whether a pattern matches `url` as it is written, or without its ending.
    pub fn covers(&self, url: &str) -> bool {
        let stem = split_ending(url).0;
        !self.matches(url).is_empty() || (stem != url && !self.matches(stem).is_empty())
    }

    fn collect<'p>(&'p self, segments: &[&str], rests: usize, found: &mut Vec<&'p T>) {
        if let Some((first, later)) = segments.split_first() {
            let wild = self.wild.iter().filter(|(before, after, _)| {
                first.strip_prefix(&**before).is_some_and(|rest| rest.ends_with(&**after))
            });
            for next in self.plain.get(*first).into_iter().chain(wild.map(|wild| &wild.2)) {
                next.collect(later, rests, found);
            }
        } else {
            found.extend(&self.values);
        }
        // Each such wildcard multiplies the work, and no real pattern has more than three.
        if let Some(rest) = self.rest.as_ref().filter(|_| rests < 3) {
            (0..=segments.len()).for_each(|skip| rest.collect(&segments[skip..], rests + 1, found));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn matches(pattern: &str, url: &str) -> bool {
        let mut patterns = Patterns::default();
        patterns.insert(&wildcards(pattern), ());
        !patterns.matches(url).is_empty()
    }

    #[test]
    fn a_placeholder_is_one_segment() {
        for pattern in ["/crew/:name", "/crew/[name]/"] {
            assert!(matches(pattern, "/crew/ada/") && !matches(pattern, "/crew/ada/log"));
        }
    }

    #[test]
    fn a_splat_is_the_rest() {
        for pattern in ["/old/*", "/old*", "/old/:path*", "/old/[[...path]]", "/old/(.*)"] {
            assert!(matches(pattern, "/old") && matches(pattern, "/old/a/b.png"), "{pattern}");
            assert!(!matches(pattern, "/new/a"), "{pattern}");
        }
    }
}
