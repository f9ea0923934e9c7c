//! A GitHub wiki: a page goes by its name alone, in any letter case and whatever folder holds it.

use canonry_syntax::text::{RelPath, fold_case};
use canonry_syntax::{Dialect, LinkForm};

use crate::outline::{Builder, Form, Forms};
use crate::sites::profile::Profile;
use crate::sites::routing::Routing;
use crate::sites::{Conventions, IdScheme, Page, Request, Site, SiteMap, Step};
use crate::url::url_of;
use crate::{Outline, Project, Tree};

pub static PROFILE: Profile = Profile {
    name: "github-wiki",
    configs: &["Home.md"],
    confirm,
    dialect: Dialect::GITHUB,
    conventions: Conventions {
        ids: IdScheme { slugs_fragments: true, ..IdScheme::GITHUB },
        may_have_neighbours: true,
        also_on_code_host: true,
        may_be_leftover: true,
        has_wikilinks: true,
        ..Conventions::PLAIN
    },
    forms: Forms { rest, ..Forms::NONE },
    configure,
    survey,
    source_step,
};

const PAGES: &[&str] = &[
    "md",
    "markdown",
    "asciidoc",
    "adoc",
    "creole",
    "mediawiki",
    "wiki",
    "org",
    "pod",
    "rdoc",
    "rst",
    "textile",
];

fn confirm(tree: &Tree, root: &RelPath, home: &RelPath) -> Option<RelPath> {
    let has = |name| tree.find(&root.join(name)).is_some();
    let is_clone = root.is_root() && tree.root().extension().is_some_and(|it| it == "wiki");
    let is_wiki =
        is_clone || root.name().ends_with(".wiki") || has("_Sidebar.md") || has("_Footer.md");
    (is_wiki && !has(".obsidian")).then(|| home.clone())
}

fn configure(site: &mut Site, tree: &Tree) {
    site.add_sources(tree, [site.root.clone()]);
}

/// In `[[Text|Page]]` the page comes last. An image comes first, and its options after.
fn rest(outline: &mut Builder) {
    let doc = outline.doc;
    let page_of = |span| {
        let (first, last) = doc.source(span).strip_suffix("]]")?.split_once('|')?;
        (!last.contains('=') && !first.contains('/')).then_some(last.trim())
    };
    outline.revise_links(|span, form| match form {
        Form::Wiki if page_of(span).is_some() || doc.source(span).contains("://") => None,
        _ => Some(form),
    });
    for link in doc.links.iter().filter(|link| link.form == LinkForm::Wiki) {
        if let Some(page) = page_of(link.span).filter(|page| !page.contains("://")) {
            outline.link_at(page, Form::Wiki, false);
        }
    }
}

fn key(name: &str) -> String {
    fold_case(name).replace([' ', '/'], "-")
}

fn survey(map: &mut SiteMap, project: &Project) {
    let root = map.site.root.clone();
    for path in map.sources_in(project, &root).into_iter().filter(|it| it.has_extension(PAGES)) {
        let url = url_of(&[&path.stem().replace(' ', "-")]);
        let page = Page { is_open: !path.is_markdown(), ..Page::new(path, url) };
        let page = Routing::PLAIN.add(map, page, &Outline::default());
        if map.named("", &key(path.stem())).is_none() {
            map.name("", &key(path.stem()), page);
        }
    }
    map.mount(root, "");
    for own in ["/", "/_pages", "/_history", "/_new", "/:page/_edit", "/:page/_history"] {
        map.open(own);
    }
}

fn source_step<'a>(request: &Request<'a>) -> Step<'a> {
    // The home page is also shown one level up, at `wiki` without a slash.
    let path = request.path.trim_start_matches("./").trim_start_matches("../wiki/");
    let path = path.strip_prefix("wiki/").unwrap_or(path).trim_end_matches('/');
    let last = path.rsplit('/').next().filter(|_| !path.starts_with(['.', '/'])).unwrap_or(path);
    let file = request.file_in(&request.site().root);
    match request.map.named("", &key(path)).or(request.map.named("", &key(last))) {
        Some(page) if !request.is_image => Step::Page(page),
        _ => request.file_or_unchanged(file.or_else(|| Request { path, ..*request }.file_beside())),
    }
}
