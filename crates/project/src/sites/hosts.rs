//! What the host of a site adds to it: redirects, and tolerance of letter case.

use canonry_syntax::text::{BOM, RelPath, Span};
use canonry_syntax::{Data, Value};

use super::SiteMap;
use super::data::{data_or_nothing, field, texts_under};
use crate::outline::Form;
use crate::{Project, Tree};

/// A rule with one of these statuses serves an error page.
const GONE: &[&str] = &["404", "410"];

impl SiteMap {
    /// The `_redirects` files that may reach the host.
    pub(super) fn redirect_lists(&self, tree: &Tree) -> Vec<RelPath> {
        let served = self.mounts.iter().map(|(folder, _)| folder).chain(&self.site.sources);
        let folders = served.chain([&self.site.root]);
        folders.filter_map(|folder| tree.file(&folder.join("_redirects"))).collect()
    }
}

pub(super) fn survey(map: &mut SiteMap, project: &Project) {
    let (site, tree) = (&map.site.clone(), &project.tree);
    for file in map.redirect_lists(tree) {
        let list = tree.read_code(&file).unwrap_or_default();
        redirect_list(map, &list);
        listed_targets(map, &file, &list);
    }
    for folder in [&site.root, &RelPath::root()] {
        for (name, from, to) in
            [("netlify.toml", "from", "to"), ("vercel.json", "source", "destination")]
        {
            let (file, data) = (folder.join(name), data_or_nothing(tree, &folder.join(name)));
            redirect_rules(map, &data, from);
            // The rules at the root of several sites may be for any of them.
            if *folder == site.root || project.sites.all().len() == 1 {
                rule_targets(map, &file, field(&data, "redirects"), [from, to], Form::Address);
            }
        }
    }
    let has_netlify = |folder: &RelPath| tree.file(&folder.join("netlify.toml")).is_some();
    if has_netlify(&site.root) || has_netlify(&RelPath::root()) {
        map.ignore_case(tree);
    }
}

/// Enters the rules of a `_redirects` file.
pub(super) fn redirect_list(map: &mut SiteMap, list: &str) {
    listed_patterns(list).for_each(|pattern| map.redirect_all(pattern));
}

/// Enters the pattern under `key` of each rule within `rules` that leads somewhere.
pub(super) fn redirect_rules(map: &mut SiteMap, rules: &Value, key: &str) {
    rule_patterns(rules, key).for_each(|pattern| map.redirect_all(pattern));
}

/// The URLs that a `_redirects` file leads somewhere.
pub(super) fn listed_patterns(list: &str) -> impl Iterator<Item = &str> {
    list.trim_start_matches(BOM).lines().filter_map(|line| {
        let mut words = line.split_whitespace().take_while(|word| !word.starts_with('#'));
        let from = words.next()?;
        if words.any(|word| GONE.contains(&word.trim_end_matches('!'))) { None } else { Some(from) }
    })
}

pub(super) fn rule_patterns<'v>(rules: &'v Value, key: &'v str) -> impl Iterator<Item = &'v str> {
    let leads_somewhere = |rule: &&Value| {
        let mut statuses = texts_under(rule, "status").chain(texts_under(rule, "statusCode"));
        rule.get("to").or(rule.get("destination")).is_some()
            && !statuses.any(|it| GONE.contains(&it))
    };
    rules.walk().filter(leads_somewhere).filter_map(move |rule| field(rule, key).as_str())
}

/// Enters the targets of a `_redirects` file's plain redirects: those with no condition or proxy.
fn listed_targets(map: &mut SiteMap, file: &RelPath, list: &str) {
    for line in list.lines() {
        let words: Vec<&str> =
            line.split_whitespace().take_while(|it| !it.starts_with('#')).collect();
        let (from, to) = match words[..] {
            [from, to] => (from, to),
            [from, to, status] if status.starts_with('3') => (from, to),
            _ => continue,
        };
        let to = Value { data: Data::String(to.to_owned()), span: Span::of(to, list) };
        map.redirect_target(from, file, &to, Form::Address);
    }
}

/// Enters the targets of the plain redirects within `rules`, which have the keys `from` and `to`.
pub(super) fn rule_targets(
    map: &mut SiteMap,
    file: &RelPath,
    rules: &Value,
    [from, to]: [&str; 2],
    form: Form,
) {
    for rule in rules.walk() {
        let has_condition =
            ["conditions", "query", "has", "missing"].iter().any(|it| rule.get(it).is_some());
        let is_redirect = field(rule, "status").as_str().is_none_or(|it| it.starts_with('3'));
        if let Some(from) = field(rule, from).as_str()
            && is_redirect
            && !has_condition
        {
            map.redirect_target(from, file, field(rule, to), form);
        }
    }
}
