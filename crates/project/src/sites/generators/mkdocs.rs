//! MkDocs: links to source files are rewritten, and all others are left to the browser.

use std::sync::LazyLock;

use canonry_syntax::TableSyntax;
use canonry_syntax::text::{RelPath, Span, nfc};
use canonry_syntax::{Data, Dialect, Value};
use ignore::gitignore::{Gitignore, GitignoreBuilder};
use regex::Regex;

use crate::outline::AnchorKind;
use crate::outline::{Builder, Call, Dependency, Form, Forms};
use crate::sites::data::{NOTHING, field, merge, texts};
use crate::sites::profile::{Profile, by_name, makes_pages};
use crate::sites::routing::folder_and_stem;
use crate::sites::{
    ANY, Algorithm, Conventions, IdScheme, Marker, Page, Redirects, Request, Site, SiteMap, Step,
};
use crate::url::{is_external, url_of};
use crate::{Project, Tree};

pub static PROFILE: Profile = Profile {
    name: "mkdocs",
    configs: &["mkdocs.yml", "mkdocs.yaml"],
    confirm: by_name,
    dialect: Dialect {
        lenient: true,
        repeats_keys: true,
        indented_bodies: true,
        lists_need_gap: true,
        tables: TableSyntax::PYTHON_MARKDOWN,
        ..Dialect::GITHUB
    },
    conventions: Conventions {
        ids: IdScheme {
            algorithm: Algorithm::Python,
            markers: &[Marker::Braces],
            ..IdScheme::GITHUB
        },
        needs_utf8: true,
        redirects: Redirects::Config {
            key: "redirect_maps",
            entry: "<old source>: <new source>",
            opening: None,
        },
        ..Conventions::PLAIN
    },
    forms: Forms { call, rest, ..Forms::NONE },
    configure,
    survey,
    source_step,
};

/// A chain of `INHERIT` that is longer has a loop.
const MAX_PARENTS: usize = 8;

/// Files of the common themes that a page may link to as if they were among the sources.
const THEME_FILES: &[&str] = &["img/favicon.ico", "assets/images/favicon.png"];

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
/// With these, `[text][label]` may name any heading or documented item of the site.
const REFERENCE_ADDONS: &[&str] = &["autorefs", "mkdocstrings"];
/// These put a blank line above a list that lacks one.
const LIST_ADDONS: &[&str] = &["breakless", "prependnewline", "callouts", "obsidian"];

static SNIPPET: LazyLock<Regex> = LazyLock::new(|| {
    let (mark, quoted) = (r"-+8<-+", r#"["']([^"'\n]+)["']"#);
    Regex::new(&format!(r"(?m)^[ \t>]*{mark}(?:[ \t]+{quoted}|[ \t\r]*\n((?s:.*?))^[ \t>]*{mark})"))
        .expect("a valid pattern")
});
/// The form of the `markdown_include` extension.
static BANG_INCLUDE: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"\{!\s*([^!\n]+?)\s*!(\s*lines=[^}\n]*)?\}").expect("a valid pattern")
});
static TAB: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r#"(?m)^[ \t]*(?:===[!+]* +"|/{3,} *tab *\|)([^"\n]*)"#).expect("a valid pattern")
});
/// The id in the head of a `///` block, or in its `attrs`.
static BLOCK_ID: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r#"(?m)^[ \t]*(?:/{3,}[^\n|]*\|[^\n#]*#|attrs:[^\n]*\bid: *["']?| {6,}id: *["']?)([\w.:-]+)"#)
        .expect("a valid pattern")
});
/// Python-Markdown needs no space after the hashes of a heading.
static TIGHT_HEADING: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"(?m)^#{1,6}([^#\s][^#\n]*)").expect("a valid pattern"));
/// It may stand in a heading, which gives it a level.
static DOC_BLOCK: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"(?m)^[ \t#]*::: ?\w").expect("a valid pattern"));

/// The plugins or extensions under `key`, each with its options.
fn listed<'s>(site: &'s Site, key: &str) -> impl Iterator<Item = (&'s str, &'s Value)> {
    site.setting(&[key]).items().iter().flat_map(|item| {
        let named = item.entries().iter().map(|entry| (entry.key.as_str(), &entry.value));
        named.chain(item.as_str().map(|name| (name, &NOTHING)))
    })
}

/// The options of the plugin or extension whose name ends in `name`.
fn options<'s>(site: &'s Site, key: &str, name: &str) -> Option<&'s Value> {
    listed(site, key).find(|(own, _)| own.rsplit(['.', '/']).next() == Some(name)).map(|it| it.1)
}

fn has_extension(site: &Site, name: &str) -> bool {
    options(site, "markdown_extensions", name).is_some()
}

/// MkDocs reads YAML 1.1, in which these words are booleans too.
fn is_off(setting: &Value) -> bool {
    setting
        .as_str()
        .is_some_and(|it| ["false", "no", "off"].iter().any(|off| off.eq_ignore_ascii_case(it)))
}

fn docs_folder(site: &Site) -> RelPath {
    site.folder(&["docs_dir"], "docs")
}

fn configure(site: &mut Site, tree: &Tree) {
    inherit(site, tree);
    site.require_source(tree, docs_folder(site));
    site.set_address(&["site_url"]);
    let url = site.setting(&["site_url"]);
    // What is no URL is the name of an environment variable.
    if !url.is_blank() && !url.as_str().is_some_and(|url| url.contains('/')) {
        (site.address, site.base) = (None, None);
    }
    site.templates.extend(site.text(&["theme", "custom_dir"]).map(|folder| site.path(folder)));
    site.language =
        site.text(&["theme", "language"]).or(site.text(&["theme", "locale"])).map(str::to_owned);
    declare_languages(site);
    // Other excluded files may be included in pages, but a README is there for the code host.
    let excluded = site.text(&["exclude_docs"]).unwrap_or_default().lines().map(str::trim);
    let excluded: Vec<&str> = excluded.filter(|line| line.contains("README")).collect();
    let readmes = excluded.iter().filter(|line| line.starts_with("README"));
    let readmes: Vec<String> = readmes.map(|line| line.to_string()).collect();
    // A pattern with `!` takes some back, which only the survey can follow.
    if !excluded.iter().any(|line| line.starts_with('!')) {
        site.exclude(&readmes);
    }

    let extension = |name| options(site, "markdown_extensions", name);
    let attribute_lists = extension("attr_list").or(extension("extra")).is_some();
    let is_custom = |toc: &Value| toc.get("slugify").or(toc.get("separator")).is_some();
    let (loose, curls) = (extension("toc").is_some_and(is_custom), extension("smarty").is_some());
    let appends = extension("snippets").is_some_and(|it| it.get("auto_append").is_some());
    let has_hooks = !site.setting(&["hooks"]).is_blank();
    site.conventions.ids = IdScheme { attribute_lists, loose, ..site.conventions.ids };
    site.conventions.makes_pages =
        listed(site, "plugins").any(|(name, _)| makes_pages(name)) || has_hooks;
    site.dialect.expands_comments = has_hooks;
    site.dialect.shares_definitions = appends;
    site.dialect.heading_ids = attribute_lists;
    site.dialect.curls_quotes = curls;
    let is_templating =
        |name: &str| ["macros", "markdownextradata", "jinja"].iter().any(|it| name.contains(it));
    let expands_templates = listed(site, "plugins").any(|(name, _)| is_templating(name));
    site.dialect.expands_templates = expands_templates;
    site.dialect.shares_definitions |= has_addon(site, REFERENCE_ADDONS);
    site.dialect.lists_need_gap = !has_addon(site, LIST_ADDONS);
    // Any other plugin, or a hook, may be what expands a tag.
    if !has_hooks && listed(site, "plugins").all(|(name, _)| name == "search") {
        site.dialect.foreign_tags = &["{%", "{{<", "{{%"];
    }
}

/// Whether the name of a plugin or an extension holds one of `signs`.
fn has_addon(site: &Site, signs: &[&str]) -> bool {
    let mut addons = listed(site, "plugins").chain(listed(site, "markdown_extensions"));
    addons.any(|(name, _)| signs.iter().any(|sign| name.contains(sign)))
}

fn inherit(site: &mut Site, tree: &Tree) {
    let mut child = site.config.clone();
    let mut parent = site.text(&["INHERIT"]).map(str::to_owned);
    for _ in 0..MAX_PARENTS {
        let Some(path) = parent.and_then(|parent| child.beside(&parent)) else { break };
        let mut settings = site.load(tree, &path);
        (child, parent) = (path, field(&settings, "INHERIT").as_str().map(str::to_owned));
        merge(&mut settings, site.settings.clone());
        site.settings = settings;
    }
}

fn declare_languages(site: &mut Site) {
    let i18n = options(site, "plugins", "i18n").unwrap_or(&NOTHING).clone();
    let declared = field(&i18n, "languages");
    for language in declared.items().iter().filter(|item| item.get("locale").is_some()) {
        let code = field(language, "locale").as_str().map(str::to_owned);
        if field(language, "default").as_bool() == Some(true) {
            site.language.clone_from(&code);
        }
        site.languages.extend(code);
    }
    site.languages.extend(declared.entries().iter().map(|entry| entry.key.clone()));
    site.language =
        texts(field(&i18n, "default_language")).next().map(str::to_owned).or(site.language.take());
}

fn call(call: &Call, outline: &mut Builder) -> bool {
    let is_include = matches!(call.name, "include" | "include-markdown");
    if let Some(path) = call.argument("").filter(|_| is_include) {
        let is_partial = call.argument("start").or(call.argument("end")).is_some();
        let is_run = |site| options(site, "plugins", "include-markdown").is_some();
        if call.rest.starts_with(['"', '\'']) && outline.site.is_some_and(is_run) {
            outline.require(path);
        }
        outline.depend_on(
            Dependency::Include { is_partial, keeps_folder: call.name != "include" },
            path,
        );
    }
    is_include
}

fn rest(outline: &mut Builder) {
    add_includes(outline);
    add_ids(outline);
}

fn add_includes(outline: &mut Builder) {
    let Some(site) = outline.site else { return };
    let snippets = options(site, "markdown_extensions", "snippets");
    for path in snippets.into_iter().flat_map(|it| texts(field(it, "auto_append"))) {
        outline.depend_on(Dependency::INCLUDE, path);
    }
    let doc = outline.doc;
    let body = doc.source(doc.body);
    for found in SNIPPET.captures_iter(if body.contains("8<") { body } else { "" }) {
        let lines = found.iter().skip(1).flatten().flat_map(|paths| paths.as_str().lines());
        for line in lines.map(str::trim).filter(|line| !line.is_empty() && !line.starts_with(';')) {
            let path = line.split(':').next().unwrap_or_default();
            // In a code block the file must be there all the same, but is no Markdown.
            if !doc.is_code(Span::of(line, doc.text).start()) {
                let is_partial = path.len() < line.len();
                outline.depend_on(Dependency::Include { is_partial, keeps_folder: false }, path);
            }
            if snippets.is_some() && !is_external(line.rsplit_once("//").map_or("", |it| it.0)) {
                outline.require(path);
            }
        }
    }
    for found in outline.find("{!", &BANG_INCLUDE) {
        let is_partial = found.get(2).is_some();
        outline.depend_on(Dependency::Include { is_partial, keeps_folder: false }, &found[1]);
        if let Some(path) = found.get(1)
            && (has_extension(site, "include") || has_extension(site, "mdx_include"))
        {
            outline.require(path.as_str());
        }
    }
}

fn add_ids(outline: &mut Builder) {
    let text = outline.doc.text;
    let has_blocks = outline.doc.source(outline.doc.body).contains("///");
    if has_blocks {
        // The options of a block are indented, and so look like code.
        for (_, [id]) in BLOCK_ID.captures_iter(text).map(|found| found.extract()) {
            outline.id(Span::of(id, text), id);
        }
        for kind in ["figure-caption", "table-caption"].into_iter().filter(|it| text.contains(it)) {
            outline.anchor(AnchorKind::Id, Span::at(0), &format!("__{kind}_{ANY}"));
        }
    }
    for heading in outline.find("#", &TIGHT_HEADING) {
        let (whole, [title]) = heading.extract();
        outline.anchor(AnchorKind::LooseId, Span::of(whole, text), title);
    }
    let has_tabs = has_blocks || text.contains("=== ");
    let tabs: Vec<_> = TAB.captures_iter(if has_tabs { text } else { "" }).collect();
    for (index, tab) in tabs.iter().enumerate() {
        let span = Span::of(tab.get_match().as_str(), outline.doc.text);
        outline.anchor(AnchorKind::LooseId, span, &format!("{ANY}{}", &tab[1]));
        if index == 0 {
            outline.anchor(AnchorKind::Id, span, &format!("__tabbed_{ANY}"));
        }
    }
    outline.is_open |= !outline.find(":::", &DOC_BLOCK).is_empty();
}

/// The patterns of a setting that is written like a `.gitignore`, after `defaults`.
fn patterns(site: &Site, key: &str, defaults: &str) -> Gitignore {
    let mut patterns = GitignoreBuilder::new("");
    for line in defaults.lines().chain(site.text(&[key]).unwrap_or_default().lines()) {
        // A line that is no pattern matches nothing.
        _ = patterns.add_line(None, line.split(" #").next().unwrap_or_default().trim());
    }
    patterns.build().unwrap_or_else(|_| Gitignore::empty())
}

fn survey(map: &mut SiteMap, project: &Project) {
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

fn source_step<'a>(request: &Request<'a>) -> Step<'a> {
    let (site, docs) = (request.site(), docs_folder(request.site()));
    let absolute = |keys| site.text(keys) == Some("relative_to_docs");
    let roots_at_docs = absolute(&["validation", "absolute_links"])
        || absolute(&["validation", "links", "absolute_links"]);
    let is_rewritten = request.form == Form::Markdown && (roots_at_docs || !request.is_rooted());
    let nav_roots_at_docs = absolute(&["validation", "absolute_links"])
        || absolute(&["validation", "nav", "absolute_links"]);
    let (start, named_start) = match request.form {
        Form::Source if request.is_rooted() && !nav_roots_at_docs => return request.unchanged(),
        Form::Source => (docs.clone(), RelPath::root()),
        _ if !is_rewritten => return request.unchanged(),
        _ if request.is_rooted() => (docs.clone(), RelPath::root()),
        _ => (request.file.parent(), request.page.name.parent()),
    };
    let translation = || {
        let name = named_start.resolve(request.path).filter(|_| !site.languages.is_empty())?;
        request.map.named(request.page.language(), &name).or(request.map.named("", &name))
    };
    let file = request.file_in(&start).filter(|file| file.is_within(&docs));
    match (translation(), file) {
        (Some(page), _) => Step::Page(page),
        (None, None) if request.form == Form::Source && request.names_markdown() => {
            request.required_in(&docs)
        }
        (None, file) => request.file_or_unchanged(file),
    }
}
