//! mdBook: only the chapters of `SUMMARY.md` become pages.

use std::borrow::Cow;

use canonry_syntax::text::RelPath;
use canonry_syntax::{Dialect, Value};

use regex::regex;

use crate::outline::Link;
use crate::outline::{Builder, Call, Dependency, Form, Forms};
use crate::sites::navigation::NavigationLink;
use crate::sites::profile::{Profile, by_name};
use crate::sites::routing::folder_and_stem;
use crate::sites::{
    Algorithm, Conventions, IdScheme, Marker, Page, Redirects, Request, Site, SiteMap, Step,
};
use crate::url::{is_external, url_of};
use crate::{Project, Tree};

pub static PROFILE: Profile = Profile {
    name: "mdbook",
    configs: &["book.toml"],
    confirm: by_name,
    dialect: Dialect { heading_ids: true, curls_quotes: true, ..Dialect::GITHUB },
    conventions: Conventions {
        ids: IdScheme {
            markers: &[Marker::Braces],
            algorithm: Algorithm::MdBook,
            second: Some(Algorithm::OldMdBook),
            terms: true,
            ..IdScheme::GITHUB
        },
        may_have_neighbours: true,
        needs_listing: true,
        needs_utf8: true,
        copies_hidden_files: true,
        redirects: Redirects::Config {
            key: "redirect",
            entry: "<from> = <relative to>",
            opening: Some("[output.html.redirect]\n"),
        },
        ..Conventions::PLAIN
    },
    forms: Forms { call, rest, ..Forms::NONE },
    configure,
    survey,
    source_step,
};

fn source_folder(site: &Site) -> RelPath {
    site.folder(&["book", "src"], "src")
}

fn configure(site: &mut Site, tree: &Tree) {
    let html = |key| site.flag(&["output", "html", key]);
    site.dialect.curls_quotes = html("smart-punctuation").or(html("curly-quotes")) != Some(false);
    site.require_source(tree, source_folder(site));
    site.fragments.push(source_folder(site).join("SUMMARY.md"));
    site.templates.push(site.folder(&["output", "html", "theme"], "theme"));
    if site.setting(&["preprocessor"]).is_blank() {
        site.dialect.foreign_tags = &["{%", "{{<", "{{%"];
    }
    site.language = site.text(&["book", "language"]).map(str::to_owned);
    site.set_base(&["output", "html", "site-url"]);
    site.conventions.may_have_neighbours = site.text(&["output", "html", "site-url"]).is_none();
}

fn call(call: &Call, outline: &mut Builder) -> bool {
    match call.name {
        "include" => {
            let path = call.rest.split(':').next().unwrap_or_default();
            let is_partial = path.len() < call.rest.len();
            outline.depend_on(Dependency::Include { is_partial, keeps_folder: false }, path);
        }
        "title" => {}
        _ => outline.is_open |= !call.is_output,
    }
    true
}

/// The build takes in files within code blocks too.
fn rest(outline: &mut Builder) {
    let body = outline.doc.source(outline.doc.body);
    let include = regex!(r"(\\?)\{\{ *#(?:include|rustdoc_include|playground) +([^\s:}]+)");
    for (_, [escape, path]) in include.captures_iter(body).map(|found| found.extract()) {
        if escape.is_empty() {
            outline.require(path);
        }
    }
}

fn survey(map: &mut SiteMap, project: &Project) {
    let (site, folder) = (&map.site.clone(), source_folder(&map.site));
    let summary = folder.join("SUMMARY.md");
    let creates_missing = site.flag(&["build", "create-missing"]) != Some(false);
    for entry in
        project.outline(&summary).unwrap_or_default().links().filter(Link::is_followed_by_readers)
    {
        let written = entry.url.replace("%20", " ");
        let Some(path) = folder.resolve(&written) else { continue };
        let url = chapter_url(path.below(&folder).unwrap_or(&path));
        let is_first = map.pages.is_empty();
        let file = project.tree.file(&path);
        if file.is_some() || !creates_missing {
            map.add_link(&summary, entry.at, entry.url, Form::Source);
        }
        let page = match file {
            Some(file) => map.add(Page::new(&file, url).listed_if(true)),
            None if creates_missing => map.add_made(url),
            None => continue,
        };
        if is_first {
            map.serve("/", page);
        }
    }
    let is_generated = project.tree.file(&summary).is_none();
    for path in map.sources_in(project, &folder) {
        let rest = path.below(&folder).unwrap_or_default();
        if path.extension() != "md" {
            map.copy(&url_of(&[rest]), path);
        } else if is_generated {
            map.add(Page::new(path, chapter_url(rest)).listed_if(true));
        } else if map.page_of(path).is_none() {
            map.pass_over(path, "is not in `SUMMARY.md`");
        }
    }
    for redirect in site.setting(&["output", "html", "redirect"]).entries() {
        // A key with a fragment redirects just that fragment, which is as good as having the id.
        match redirect.key.split_once('#') {
            Some((page, id)) => map.redirect_fragment(&url_of(&[page]), id),
            None => {
                map.redirect(&redirect.key);
                redirect_target(map, &redirect.key, &redirect.value);
            }
        }
    }
    map.open("/print.html");
}

/// A relative target starts at the folder of the old URL.
fn redirect_target(map: &mut SiteMap, from: &str, to: &Value) {
    let Some(written) = to.as_str().filter(|it| !is_external(it)) else { return };
    let mut link = NavigationLink::new(&map.site.config, to.span, written, Form::Address);
    if !written.starts_with('/') {
        let folder = url_of(&[RelPath::new(from).folder(), "/"]);
        link.url = format!("{}{folder}{written}", map.site.prefix());
        link.form = Form::Html;
    }
    map.links.push(link);
}

fn chapter_url(path: &str) -> String {
    let (folder, stem) = folder_and_stem(path);
    let stem = if stem.eq_ignore_ascii_case("readme") { "index" } else { stem };
    url_of(&[folder, &format!("{stem}.html")])
}

fn source_step<'a>(request: &Request<'a>) -> Step<'a> {
    match request.path.strip_suffix(".md") {
        _ if request.form == Form::Source => request.required_in(&source_folder(request.site())),
        Some(stem) => Step::Url(Cow::Owned(format!("{stem}.html"))),
        None => request.unchanged(),
    }
}
