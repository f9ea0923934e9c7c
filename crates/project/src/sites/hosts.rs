//! What the host of a site adds to it: redirects, and tolerance of letter case.

use canonry_syntax::text::{BOM, RelPath, Span};
use canonry_syntax::{Data, Value};

use super::SiteMap;
use super::data::{data_or_nothing, field, texts_under};
use crate::Project;
use crate::outline::Form;

/// A rule with one of these statuses serves an error page.
const GONE: &[&str] = &["404", "410"];

pub(super) fn survey(map: &mut SiteMap, project: &Project) {
    let (site, tree) = (&map.site.clone(), &project.tree);
    let served = map.mounts.iter().map(|(folder, _)| folder).chain(&site.sources);
    let lists: Vec<RelPath> = served.chain([&site.root]).map(|at| at.join("_redirects")).collect();
    for file in lists.iter().filter_map(|path| tree.file(path)) {
        let list = tree.read(&file).unwrap_or_default();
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
    list.trim_start_matches(BOM).lines().for_each(|line| redirect_line(map, line));
}

fn redirect_line(map: &mut SiteMap, line: &str) {
    let mut words = line.split_whitespace().take_while(|word| !word.starts_with('#'));
    if let Some(from) = words.next()
        && !words.any(|word| GONE.contains(&word.trim_end_matches('!')))
    {
        map.redirect_all(from);
    }
}

/// Enters the pattern under `key` of each rule within `rules` that leads somewhere.
pub(super) fn redirect_rules(map: &mut SiteMap, rules: &Value, key: &str) {
    for rule in rules.walk().filter(|rule| rule.get("to").or(rule.get("destination")).is_some()) {
        let mut statuses = texts_under(rule, "status").chain(texts_under(rule, "statusCode"));
        if let Some(pattern) = field(rule, key).as_str()
            && !statuses.any(|status| GONE.contains(&status))
        {
            map.redirect_all(pattern);
        }
    }
}

/// Enters the targets of a `_redirects` file's plain redirects: those with no condition or proxy.
fn listed_targets(map: &mut SiteMap, file: &RelPath, list: &str) {
    for line in list.trim_start_matches(BOM).lines() {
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
