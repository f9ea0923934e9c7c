//! mdBook: only the chapters of `SUMMARY.md` become pages.

use std::borrow::Cow;

use canonry_syntax::Dialect;
use canonry_syntax::text::RelPath;

use crate::outline::Link;
use crate::outline::{Builder, Call, Dependency, Form, Forms};
use crate::sites::map::folder_and_stem;
use crate::sites::profile::{Profile, by_name};
use crate::sites::{Conventions, IdScheme, Marker, Page, Request, Site, SiteMap, Step};
use crate::url::url_of;
use crate::{Project, Tree};

pub static PROFILE: Profile = Profile {
    name: "mdbook",
    configs: &["book.toml"],
    confirm: by_name,
    dialect: Dialect { heading_ids: true, curls_quotes: true, ..Dialect::GITHUB },
    conventions: Conventions {
        ids: IdScheme {
            markers: &[Marker::Braces],
            drops_marks: true,
            terms: true,
            ..IdScheme::GITHUB
        },
        may_have_neighbours: true,
        needs_listing: true,
        needs_utf8: true,
        copies_hidden_files: true,
        ..Conventions::PLAIN
    },
    forms: Forms { call, ..Forms::NONE },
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
    site.language = site.text(&["book", "language"]).map(str::to_owned);
    site.set_base(&["output", "html", "site-url"]);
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
        let page = match project.tree.file(&path) {
            Some(file) => map.add(Page::new(&file, url).listed_if(true)),
            None if creates_missing => map.add_made(url),
            None => {
                map.entries.push((summary.clone(), entry.at, entry.url.to_owned()));
                continue;
            }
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
            None => map.redirect(&redirect.key),
        }
    }
    map.open("/print.html");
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
