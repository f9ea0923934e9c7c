//! The literal links of a site's own layouts, components and pages of code.

use canonry_syntax::LinkContext;
use canonry_syntax::text::{RelPath, Span};
use regex::regex;
use rustc_hash::FxHashSet;

use super::SiteMap;
use super::navigation::NavigationLink;
use crate::Project;
use crate::outline::{Form, Link};

/// A file in one of these folders is shown only where something calls it by its name.
const CALLED: &[&str] = &["partials", "shortcodes", "includes", "components", "macros"];

pub(super) fn links(map: &SiteMap, project: &Project) -> Vec<NavigationLink> {
    let mut templates = Vec::new();
    for file in map.site.own_code(&project.tree) {
        if let Ok(text) = project.tree.read_code(&file) {
            templates.push((file, without_comments(text)));
        }
    }
    let mut links = Vec::new();
    for (file, text) in &templates {
        links_in(map, file, text, &mut links);
    }
    if links.iter().any(|link| called_name(&link.file).is_some()) {
        let unused = unused(map, project, &templates);
        links.retain(|link| !unused.contains(&link.file));
    }
    links
}

/// The text with blanks for its comments, in any of the usual template languages, and for the
/// samples that Go templates keep in raw strings.
fn without_comments(text: String) -> String {
    let comment = regex!(
        r"(?sx) <!--.*?--> | \{\{-?\ */\*.*?\*/\ *-?\}\} | \{\#\s.*?\#\} | \{\{!.*?\}\}
        | \{%-?\ *comment.*?endcomment | (?m:^|[\s{])/\*.*?\*/ | (?m:^)[\ \t]*//[^\n]*
        | \{\{[^`{}\n]*`\r?\n[^`]*`"
    );
    comment.replace_all(&text, |found: &regex::Captures| " ".repeat(found[0].len())).into_owned()
}

fn links_in(map: &SiteMap, file: &RelPath, text: &str, links: &mut Vec<NavigationLink>) {
    let attribute = regex!(
        r#"(?x) <(a|img|[A-Z][A-Za-z0-9]*|router-link|nuxt-link)(?:\s[^<>]*?)?\s(href|to|src)=\{?
        (?: "((?:\{\{[^\n]*?\}\}|[^"\n])*)" | '([^'\n]*)' )"#
    );
    let site = &*map.site;
    for found in attribute.captures_iter(text) {
        let Some(value) = found.get(3).or(found.get(4)) else { continue };
        let (tag, is_image) = (&found[1], &found[2] == "src");
        // What follows a literal may be added to it.
        let goes_on = text[found.get_match().end()..].trim_start().starts_with(['+', '.']);
        if goes_on || (is_image && !matches!(tag, "img" | "Image" | "Img")) {
            continue;
        }
        let form = if matches!(tag, "a" | "img") { Form::Html } else { Form::Component };
        let span = Span::from(value.range());
        let mut link = NavigationLink::new(file, span, value.as_str(), form);
        let written =
            Link { context: LinkContext::Navigation, ..Link::new(span, value.as_str(), form) };
        if let Some(known) = (site.forms().expand)(&written, site) {
            link.written = spelled_end(&known.url, value.as_str()).to_owned();
            (link.url, link.form) = (known.url, known.form);
        }
        // Where any other link leads depends on the page that shows it.
        if link.url.starts_with('/') && link.form != Form::Source {
            links.push(NavigationLink { is_image, ..link });
        }
    }
}

/// The longest end of `url`, in whole segments, that is a part of `written`.
fn spelled_end<'u>(url: &'u str, written: &str) -> &'u str {
    let starts = url.match_indices('/').flat_map(|(slash, _)| [slash, slash + 1]);
    starts.map(|start| &url[start..]).find(|end| written.contains(end)).unwrap_or_default()
}

/// The name by which a file must be called to be shown; `None` if the generator finds it by itself.
fn called_name(file: &RelPath) -> Option<&str> {
    let mut folders = file.folder().split('/');
    if !folders.any(|name| CALLED.contains(&name.trim_start_matches('_'))) {
        return None;
    }
    match file.name().split('.').next() {
        Some("index") => file.folder().rsplit('/').next(),
        name => name,
    }
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| !c.is_alphanumeric() && c != '-' && c != '_')
}

/// The templates that no page calls on, be it through others.
fn unused<'t>(
    map: &SiteMap,
    project: &Project,
    templates: &'t [(RelPath, String)],
) -> FxHashSet<&'t RelPath> {
    let mut named = FxHashSet::default();
    let mut note = |text: &str| {
        for word in words(text) {
            if !named.contains(word) {
                named.insert(word.to_owned());
            }
        }
    };
    let sources = map.pages.iter().filter_map(|page| page.source.as_ref());
    for outline in sources.filter(|it| it.is_document()).filter_map(|it| project.outline(it)) {
        outline.dependencies().for_each(|(_, name)| note(name));
    }
    note(&project.tree.read_code(&map.site.config).unwrap_or_default());
    let mut waiting: Vec<_> = templates.iter().collect();
    loop {
        let is_used = |file| called_name(file).is_none_or(|name| named.contains(name));
        let (used, rest): (Vec<_>, Vec<_>) = waiting.into_iter().partition(|it| is_used(&it.0));
        if used.is_empty() {
            return rest.into_iter().map(|(file, _)| file).collect();
        }
        let texts = used.into_iter().flat_map(|(_, text)| words(text));
        named.extend(texts.collect::<FxHashSet<_>>().into_iter().map(str::to_owned));
        waiting = rest;
    }
}
