//! The pages of an MkDocs site with their URLs, its navigation and its redirects.

use canonry_syntax::Data;
use canonry_syntax::text::{RelPath, nfc};
use ignore::gitignore::{Gitignore, GitignoreBuilder};

use super::{docs_folder, is_off, listed, options};
use crate::outline::Form;
use crate::sites::data::{NOTHING, field, texts};
use crate::sites::routing::folder_and_stem;
use crate::sites::{Page, Site, SiteMap};
use crate::url::{is_external, url_of};
use crate::{Project, Tree};

/// Files of the common themes that a page may link to as if they were among the sources.
const THEME_FILES: &[&str] = &[
    "img/favicon.ico",
    "css/base.css",
    "js/base.js",
    "css/theme.css",
    "js/theme.js",
    "assets/images/favicon.png",
];

/// What a build writes unless it is told not to.
const USUAL_FILES: &[&str] = &["/sitemap.xml.gz", "/search/search_index.json"];

/// What plugins write at the root of the site.
const PLUGIN_FILES: &[(&str, &[&str])] = &[
    ("llmstxt", &["/llms.txt", "/llms-full.txt", "/*/index.md"]),
    ("rss", &["/feed_rss_:kind.xml", "/feed_json_:kind.json"]),
    ("mkdocstrings", &["/objects.inv"]),
    ("print-site", &["/print_page"]),
    ("with-pdf", &["/pdf/:name.pdf"]),
    ("to-pdf", &["/pdf/:name.pdf"]),
];

/// The patterns of a setting that is written like a `.gitignore`, after `defaults`.
fn patterns(site: &Site, key: &str, defaults: &str) -> Gitignore {
    let mut patterns = GitignoreBuilder::new("");
    for line in defaults.lines().chain(site.text(&[key]).unwrap_or_default().lines()) {
        // A line that is no pattern matches nothing.
        _ = patterns.add_line(None, line.split(" #").next().unwrap_or_default().trim());
    }
    patterns.build().unwrap_or_else(|_| Gitignore::empty())
}

pub fn survey(map: &mut SiteMap, project: &Project) {
    let (site, docs) = (&map.site.clone(), docs_folder(&map.site));
    let excluded = patterns(site, "exclude_docs", ".*\n/templates/");
    let (drafts, unlisted) = (patterns(site, "draft_docs", ""), patterns(site, "not_in_nav", ""));
    let lists_all = site.setting(&["nav"]).is_blank()
        || listed(site, "plugins").any(|(name, _)| name.contains("nav") || name.contains("pages"));
    for path in map.sources_in(project, &docs) {
        let rest = path.below(&docs).unwrap_or_default();
        let matches = |set: &Gitignore| set.matched_path_or_any_parents(rest, false).is_ignore();
        let is_shadowed = path.name() == "README.md"
            && project.tree.file(&path.parent().join("index.md")).is_some();
        if matches(&excluded) {
            map.pass_over(path, "is excluded from the build");
        } else if is_shadowed {
            map.pass_over(path, "is not built, since `index.md` takes its place");
        } else if path.has_extension(&["md", "markdown", "mdown", "mkdn", "mkd"]) {
            let is_listed = lists_all || matches(&unlisted) || rest.contains("posts/");
            add_page(
                map,
                page_of(site, path, rest).draft_if(matches(&drafts)).listed_if(is_listed),
            );
        } else {
            map.copy(&url_of(&[rest]), path);
        }
    }
    site.templates.iter().for_each(|folder| map.mount(folder.clone(), ""));
    navigation(map);
    redirects(map, &project.tree);
    map.promised.extend(THEME_FILES.iter().map(|file| docs.join(file)));
    USUAL_FILES.iter().for_each(|url| map.open(url));
    for (plugin, files) in PLUGIN_FILES {
        if options(site, "plugins", plugin).is_some() {
            files.iter().for_each(|pattern| map.open(pattern));
        }
    }
    let extensions = listed(site, "markdown_extensions");
    let base_paths = extensions.flat_map(|(_, options)| texts(field(options, "base_path")));
    map.include_folders = base_paths.map(|it| site.path(it)).collect();
    map.include_folders.extend([site.root.clone(), docs, RelPath::root()]);
    let macros = options(site, "plugins", "macros").unwrap_or(&NOTHING);
    map.include_folders.extend(texts(field(macros, "include_dir")).map(|it| site.path(it)));
}

fn page_url(site: &Site, path: &str) -> String {
    match folder_and_stem(path) {
        (folder, "index" | "README") => url_of(&[folder, "/"]),
        (folder, stem) if is_off(site.setting(&["use_directory_urls"])) => {
            url_of(&[folder, &format!("{stem}.html")])
        }
        (folder, stem) => url_of(&[folder, stem, "/"]),
    }
}

/// A page, whose language is the first folder or the inner extension if the site has languages.
fn page_of(site: &Site, path: &RelPath, rest: &str) -> Page {
    let translated = site.languages.iter().find_map(|code| {
        let by_folder = rest.strip_prefix(code.as_str()).and_then(|rest| rest.strip_prefix('/'));
        let by_suffix = || Some(format!("{}.md", rest.strip_suffix(&format!(".{code}.md"))?));
        Some((code, by_folder.map(str::to_owned).or_else(by_suffix)?))
    });
    let name = translated.as_ref().map_or(rest, |(_, name)| name);
    let other = translated.as_ref().map(|it| it.0).filter(|it| Some(*it) != site.language.as_ref());
    let language = other.cloned().unwrap_or_default();
    let url = url_of(&[&language, &page_url(site, name)]);
    Page { name: RelPath::new(name), ..Page::new(path, url) }.in_language(&language, "")
}

fn add_page(map: &mut SiteMap, page: Page) {
    let (name, language, url) = (page.name.clone(), page.language().to_owned(), page.url.clone());
    let index = map.add(page);
    map.name(&language, &name, index);
    for fallback in map.site.clone().languages.iter().filter(|_| language.is_empty()) {
        map.serve_fallback(&url_of(&[fallback, &url]), index);
    }
}

fn navigation(map: &mut SiteMap) {
    let site = &map.site.clone();
    for entry in site.setting(&["nav"]).walk() {
        let Data::String(path) = &entry.data else { continue };
        match map.named("", &nfc(path.trim_start_matches("./").trim_start_matches('/'))) {
            Some(page) => map.pages[page].is_listed = true,
            None if site.conventions.makes_pages => {
                map.promised.extend(docs_folder(site).resolve(path))
            }
            None => {}
        }
        // Plugins give a meaning to globs, folders and tags.
        let is_special = path.contains(['*', '!']) || path.ends_with('/') || path.starts_with("..");
        // From the root of the host, all but the name of a source may be another site's.
        let is_plain = !is_special && (!path.starts_with('/') || path.ends_with(".md"));
        if is_plain {
            map.add_link(&site.config, entry.span, path, Form::Source);
        }
    }
}

fn redirects(map: &mut SiteMap, tree: &Tree) {
    let site = &map.site.clone();
    let Some(options) = options(site, "plugins", "redirects") else { return };
    for moved in field(options, "redirect_maps").entries() {
        let target = moved.value.as_str().unwrap_or_default();
        map.add_link(&site.config, moved.value.span, target, Form::Source);
        // The plugin writes no page for a redirect to a file that is not there.
        let path = target.split('#').next().unwrap_or_default();
        let exists =
            map.named("", path).is_some() || tree.file(&docs_folder(site).join(path)).is_some();
        if exists || is_external(target) || site.conventions.makes_pages {
            map.redirect(&page_url(site, &moved.key));
        }
    }
}
