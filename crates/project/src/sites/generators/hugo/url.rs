//! The URL that Hugo gives a page, from its path, its front matter and the `permalinks` patterns.

use std::sync::LazyLock;

use canonry_syntax::Value;
use regex::{Captures, Regex};
use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

use super::config::{default_language, is_multihost, setting};
use super::pages::{Kind, Node, Target};
use crate::sites::data::{field, texts};
use crate::sites::routing::split_date;
use crate::sites::{ANY, Site};
use crate::url::url_of;

static TOKEN: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r":(\w+)(\[[^\]]*\])?").expect("a valid pattern"));

/// The settings that shape the URLs of one language.
pub struct Urls<'s> {
    /// `/de`, or empty.
    pub prefix: String,
    keeps_case: bool,
    drops_accents: bool,
    dates_from_names: bool,
    permalinks: &'s Value,
    /// The permalinks, where they are a list of patterns with targets.
    rules: Vec<(Target<'s>, &'s str)>,
    ugly: &'s Value,
}

impl<'s> Urls<'s> {
    pub fn of(site: &'s Site, language: &str) -> Self {
        let flag = |key| setting(site, language, key).as_bool() == Some(true);
        let has_prefix = language != default_language(site)
            || flag("defaultContentLanguageInSubdir")
            || is_multihost(site);
        let mut date_sources = texts(field(setting(site, language, "frontmatter"), "date"));
        let permalinks = setting(site, language, "permalinks");
        let rule = |rule| Some((Target::of(rule), field(rule, "pattern").as_str()?));
        Self {
            prefix: if has_prefix { format!("/{language}") } else { String::new() },
            keeps_case: flag("disablePathToLower"),
            drops_accents: flag("removePathAccents"),
            dates_from_names: date_sources.any(|source| source == ":filename"),
            permalinks,
            rules: permalinks.items().iter().filter_map(rule).collect(),
            ugly: setting(site, language, "uglyURLs"),
        }
    }

    pub fn url(&self, node: &Node) -> String {
        if let Some(written) = node.field("url") {
            let url = self.expand(written, node);
            let prefix = if url.starts_with('/') { "" } else { &self.prefix };
            let is_file = url.rsplit('/').next().is_some_and(|name| name.contains('.'));
            return url_of(&[prefix, &url, if is_file { "" } else { "/" }]);
        }
        // In a content path every space becomes a hyphen; in a title or slug, every run of them.
        let own = node.path.replace(' ', "-");
        let (folder, _) = own.rsplit_once('/').unwrap_or_default();
        let path = match (self.pattern(node), self.slug(node)) {
            (Some(pattern), _) => self.expand(pattern, node),
            (None, Some(slug)) if node.kind == Kind::Page => {
                self.clean(&format!("{folder}/{slug}"))
            }
            (None, _) => self.clean(&own),
        };

        match node.kind {
            _ if path.ends_with(".html") => url_of(&[&self.prefix, &path]),
            Kind::Page | Kind::Term if self.is_ugly(node) => {
                url_of(&[&self.prefix, &path, ""]) + ".html"
            }
            _ => url_of(&[&self.prefix, &path, "/"]),
        }
    }

    pub fn is_ugly(&self, node: &Node) -> bool {
        self.ugly.as_bool().or(field(self.ugly, node.section()).as_bool()) == Some(true)
    }

    /// A path as a URL: spaces become hyphens, and most punctuation goes.
    fn clean(&self, path: &str) -> String {
        let mut url = String::with_capacity(path.len());
        let mut follows_space = false;
        for c in path.chars() {
            if c.is_alphanumeric() || "._-+~@/#".contains(c) || is_combining_mark(c) {
                if std::mem::take(&mut follows_space) && c != '-' {
                    url.push('-');
                }
                url.push(c);
            } else if c.is_whitespace() && !url.is_empty() && !url.ends_with('-') {
                follows_space = true;
            }
        }
        if self.drops_accents {
            url = url.nfd().filter(|&c| !is_combining_mark(c)).nfc().collect();
        }
        if self.keeps_case { url } else { url.to_lowercase() }
    }

    fn pattern(&self, node: &Node) -> Option<&'s str> {
        let section = match node.section() {
            _ if node.path.is_empty() => return None,
            "" => "/",
            section => section,
        };
        let by_kind = field(field(self.permalinks, node.kind.name()), section).as_str();
        let flat = field(self.permalinks, section).as_str();
        let listed = self.rules.iter().find(|(target, _)| target.takes(node)).map(|rule| rule.1);
        by_kind.or(flat.filter(|_| matches!(node.kind, Kind::Page | Kind::Term))).or(listed)
    }

    /// The date that starts a name, and the rest, on a site that reads them so.
    fn dated_name<'n>(&self, node: &'n Node) -> Option<(&'n str, &'n str)> {
        self.dates_from_names.then(|| split_date(node.name()))?
    }

    fn slug<'n>(&self, node: &'n Node) -> Option<&'n str> {
        node.field("slug").or(self.dated_name(node).map(|it| it.1).filter(|rest| !rest.is_empty()))
    }

    fn expand(&self, pattern: &str, node: &Node) -> String {
        let written = ["date", "publishdate", "pubdate"].iter().find_map(|key| node.field(key));
        let date = self.dated_name(node).or(written.and_then(split_date));
        let part = |index| date.and_then(|(date, _)| date.split('-').nth(index));
        let title = node.field("title").or(Some(node.name()).filter(|_| node.kind != Kind::Page));
        let value = |token: &Captures| {
            let value = match &token[1] {
                "year" => part(0),
                "month" => part(1),
                "day" => part(2),
                "section" => Some(node.section()),
                "sections" => match token.get(2) {
                    Some(range) => return self.clean(&sliced(&node.sections, range.as_str())),
                    None => Some(node.sections.as_str()),
                },
                "title" => title,
                "slug" => self.slug(node).or(title),
                "filename" | "contentbasename" => Some(node.name()),
                "slugorfilename" | "slugorcontentbasename" => self.slug(node).or(Some(node.name())),
                _ => None,
            };
            value.map_or(ANY.to_string(), |value| self.clean(value))
        };
        TOKEN.replace_all(pattern, value).into_owned()
    }
}

/// The part of a path that `[1:]`, `[:last]`, `[2]` or the like selects.
fn sliced(path: &str, range: &str) -> String {
    let names: Vec<&str> = path.split('/').collect();
    let index = |written: &str, default: usize| match written.trim() {
        "last" => names.len() - 1,
        number => number.parse().unwrap_or(default).min(names.len()),
    };
    let range = range.trim_matches(['[', ']']);
    let (start, end) = match range.split_once(':') {
        Some((start, end)) => (index(start, 0), index(end, names.len())),
        None => (index(range, 0), index(range, 0) + 1),
    };
    names.get(start..end).unwrap_or_default().join("/")
}
