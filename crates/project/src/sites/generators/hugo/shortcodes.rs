//! Where the body of a shortcode ends up. `markdownify` renders text as a part of the home page, so
//! the built-in link hook looks for its fragments and relative paths there.

use std::collections::BTreeMap;

use canonry_syntax::text::RelPath;
use regex::regex;

use super::quirks::Quirks;
use crate::outline::Builder;
use crate::sites::{Diversion, Request, Site, Step};
use crate::{Tree, walk};

static TO_HOME_PAGE: Diversion = Diversion {
    message: "the build points this link at the home page, which has no such id",
    help: "the shortcode around it gives its body to `markdownify`, which renders as the home page; \
           use `.Page.RenderString` in that template",
};

/// The folders of shortcodes or of partials, with or without `_` in front; the strongest first.
pub fn folders(site: &Site, tree: &Tree, kind: &str) -> Vec<RelPath> {
    let mut found = Vec::new();
    for own in &site.templates {
        let within = walk::below(tree.folders(), own).iter();
        let mut named: Vec<_> =
            within.filter(|it| it.name().trim_start_matches('_') == kind).collect();
        named.sort_by_key(|folder| folder.len());
        found.extend(named.into_iter().cloned());
    }
    found
}

/// The shortcodes whose body goes to `markdownify`, and nowhere else.
pub fn rendered_at_home(site: &Site, tree: &Tree) -> Vec<String> {
    let mut templates = BTreeMap::new();
    for folder in folders(site, tree, "shortcodes") {
        for file in tree.files_under(&folder) {
            let name =
                file.below(&folder).unwrap_or_default().split('.').next().unwrap_or_default();
            templates.entry(name).or_insert_with(|| tree.read_code(file).unwrap_or_default());
        }
    }
    // One shortcode may put its body aside for another, as tabs and glossaries do.
    let is_taken_up = |action: &str, field: &str| {
        let Some(key) = store_key(action) else { return false };
        let reads =
            |text: &&String| actions(text).any(|it| it.contains(".Get") && it.contains(key));
        let mut readers = templates.values().filter(reads).filter(|text| !text.contains(action));
        readers.next().is_some_and(|text| only_markdownifies(text, field, |_, _| false))
    };
    let at_home =
        templates.iter().filter(|(_, text)| only_markdownifies(text, ".Inner", is_taken_up));
    at_home.map(|(name, _)| (*name).to_owned()).collect()
}

/// Marks the links in the body of such a shortcode.
pub fn mark_links(outline: &mut Builder) {
    let Some(site) = outline.site else { return };
    let names = &Quirks::of(site).rendered_at_home;
    if !names.is_empty() {
        outline.detach_links(|name| names.iter().any(|own| own == name));
    }
}

/// Where a bare fragment in such a body is looked for.
pub fn fragment_step<'a>(request: &Request<'a>) -> Step<'a> {
    match request.map.named(request.page.language(), "/") {
        Some(home) if request.map.pages[home].url != request.page.url => {
            Step::Diverted(home, &TO_HOME_PAGE)
        }
        _ => request.unchanged(),
    }
}

/// What stands between each `{{` and `}}`, but for comments.
fn actions(template: &str) -> impl Iterator<Item = &str> {
    let all = template.split("{{").skip(1).filter_map(|rest| Some(rest.split_once("}}")?.0));
    all.map(|action| action.trim_matches('-').trim()).filter(|action| !action.starts_with("/*"))
}

/// The key, with its quotes, under which an action puts something in a `Scratch` or `Store`.
fn store_key(action: &str) -> Option<&str> {
    let found =
        regex!(r#"\.(?:Scratch|Store)\.(?:Set|SetInMap|Add) +("[^"]+")"#).captures(action)?;
    Some(found.get(1)?.as_str())
}

/// Whether the template uses the value `start`, through any variables, and each time either gives it
/// to `markdownify` or puts it aside in an action and a field that `is_taken_up`.
fn only_markdownifies(
    template: &str,
    start: &str,
    is_taken_up: impl Fn(&str, &str) -> bool,
) -> bool {
    let (mut holders, mut is_rendered) = (vec![start], false);
    let mut is_dot = false;
    for action in actions(template) {
        let words: Vec<&str> = action.split([' ', '\t', '\r', '\n', '(', ')', '|']).collect();
        let is_value = |word: &&str| {
            let word = word.strip_suffix("Deindent").unwrap_or(word);
            holders.iter().any(|holder| word.ends_with(holder)) || (is_dot && word == ".")
        };
        let place = words.iter().position(is_value);
        match (words.as_slice(), place) {
            (["with" | "range" | "end", ..], _) if !words.contains(&"markdownify") => {
                is_dot = words[0] == "with" && place.is_some();
            }
            (["if" | "else", ..], _) | (_, None) => {}
            _ if words.contains(&"markdownify") => is_rendered = true,
            _ if action.contains("Render") => return false,
            ([variable, ":=" | "=", ..], _) => holders.push(variable),
            (_, Some(place)) => {
                let field = words[..place].last().map_or("", |name| name.trim_matches('"'));
                if !is_taken_up(action, &format!(".{field}")) {
                    return false;
                }
                is_rendered = true;
            }
        }
    }
    is_rendered
}
