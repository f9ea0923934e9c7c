//! What the host of a site adds to it: redirects, and tolerance of letter case.

use canonry_syntax::Value;
use canonry_syntax::text::{BOM, RelPath};

use super::SiteMap;
use super::data::{data_or_nothing, field, texts_under};
use crate::Tree;

/// A rule with one of these statuses serves an error page.
const GONE: &[&str] = &["404", "410"];

pub(super) fn survey(map: &mut SiteMap, tree: &Tree) {
    let site = &map.site.clone();
    let served = map.mounts.iter().map(|(folder, _)| folder).chain(&site.sources);
    let lists: Vec<RelPath> = served.chain([&site.root]).map(|at| at.join("_redirects")).collect();
    for list in lists.iter().filter_map(|path| tree.read(&tree.file(path)?).ok()) {
        redirect_list(map, &list);
    }
    for folder in [&site.root, &RelPath::root()] {
        let netlify = data_or_nothing(tree, &folder.join("netlify.toml"));
        redirect_rules(map, field(&netlify, "redirects"), "from");
        redirect_rules(map, &data_or_nothing(tree, &folder.join("vercel.json")), "source");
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
