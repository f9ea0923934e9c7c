//! Jekyll: links are URLs, which Liquid may write; on GitHub Pages they may also name source files.

mod pages;

use std::sync::LazyLock;

use canonry_syntax::Dialect;
use canonry_syntax::TableSyntax;
use canonry_syntax::text::{RelPath, Span};
use regex::Regex;

use crate::Tree;
use crate::outline::Link;
use crate::outline::{Builder, Call, Dependency, Expansion, Form, Forms};
use crate::sites::data::texts;
use crate::sites::profile::{Profile, makes_pages};
use crate::sites::{Conventions, IdScheme, Marker, Menu, Redirects, Request, Site, Slot, Step};

pub static PROFILE: Profile = Profile {
    name: "jekyll",
    configs: &["_config.yml", "_config.yaml"],
    confirm,
    dialect: Dialect {
        lenient: true,
        repeats_keys: true,
        nbsp_is_letter: true,
        caret_ends_blocks: true,
        tables: TableSyntax::KRAMDOWN,
        foreign_tags: &["{{<", "{{%"],
        expands_templates: true,
        curls_quotes: true,
        heading_ids: true,
        ..Dialect::GITHUB
    },
    conventions: Conventions {
        ids: IdScheme {
            markers: &[Marker::Braces, Marker::OwnLine],
            attribute_lists: true,
            fixed: &["markdown-toc", "markdown-toc-\u{fffc}"],
            ..IdScheme::GITHUB
        },
        menus: &[
            Menu {
                files: &["_data/{nav,navigation,navbar,menu,menus,sidebar,toc}.{yml,yaml,json}"],
                slots: &[
                    Slot::link("**.url", Form::Route),
                    Slot::link("**.link", Form::Route),
                    Slot::link("**.href", Form::Route),
                ],
            },
            Menu { files: &[Menu::CONFIG], slots: &[Slot::link("header_pages", Form::Source)] },
        ],
        redirects: Redirects::FrontMatter {
            key: "redirect_from",
            plugin: Some("jekyll-redirect-from"),
        },
        ..Conventions::PLAIN
    },
    forms: Forms { expand, call, ..Forms::NONE },
    configure,
    survey: pages::survey,
    source_step,
};

/// What GitHub Pages switches on without being asked.
const PAGES_PLUGINS: &[&str] =
    &["jekyll-relative-links", "jekyll-optional-front-matter", "jekyll-readme-index"];

/// An output tag with one value: the base, the site's address, or a literal through a URL filter.
static KNOWN_OUTPUT: LazyLock<Regex> = LazyLock::new(|| {
    let filter = r"\|\s*(?:relative_url|absolute_url|prepend:\s*site\.baseurl)\s*";
    let host = r"(?:\|\s*prepend:\s*site\.url\s*)?";
    let literal = format!(r#"["']([^"']*)["']\s*{filter}{host}"#);
    Regex::new(&format!(r"^\{{\{{-?\s*(?:site\.(baseurl)\s*|site\.url\s*|{literal})-?\}}\}}"))
        .expect("a valid pattern")
});

fn confirm(tree: &Tree, root: &RelPath, config: &RelPath) -> Option<RelPath> {
    let is_other =
        Site::depends_on(tree, root, "hexo") || tree.file(&root.join("_toc.yml")).is_some();
    (!is_other).then(|| config.clone())
}

fn source_folder(site: &Site) -> RelPath {
    site.folder(&["source"], "")
}

fn is_utf8(encoding: &str) -> bool {
    encoding.eq_ignore_ascii_case("utf-8")
}

fn has_plugin(site: &Site, name: &str) -> bool {
    site.plugins.iter().any(|plugin| plugin == name)
}

fn has_theme(site: &Site) -> bool {
    site.text(&["theme"]).or(site.text(&["remote_theme"])).is_some()
}

fn configure(site: &mut Site, tree: &Tree) {
    let source = source_folder(site);
    site.require_source(tree, source.clone());
    site.conventions.needs_utf8 = site.setting(&["encoding"]).as_str().is_none_or(is_utf8);
    let built_in = ["node_modules", "vendor/bundle", "vendor/cache", "vendor/gems", "vendor/ruby"];
    let excluded = texts(site.setting(&["exclude"])).chain(built_in);
    let excluded = excluded.filter(|glob| !texts(site.setting(&["include"])).any(|it| it == *glob));
    site.exclude(&excluded.map(|glob| format!("/{glob}")).collect::<Vec<_>>());
    let folder = |key, default| source.resolve(site.text(&[key]).unwrap_or(default));
    let templates = [folder("layouts_dir", "_layouts"), folder("includes_dir", "_includes")];
    site.navigation = folder("data_dir", "_data").into_iter().collect();
    site.templates = templates.into_iter().flatten().collect();
    let collections = source.join(site.text(&["collections_dir"]).unwrap_or_default());
    let declared = site.setting(&["collections"]);
    let names = declared.entries().iter().map(|entry| entry.key.as_str()).chain(texts(declared));
    site.collections = names.map(|name| collections.join(&format!("_{name}"))).collect();
    site.address = site.text(&["url"]).map(str::to_owned);
    if site.text(&["markdown"]).is_some_and(|name| !name.eq_ignore_ascii_case("kramdown")) {
        site.dialect.tables = TableSyntax::GITHUB;
    }
    site.language = site.text(&["lang"]).or(site.text(&["locale"])).map(str::to_owned);
    site.languages = texts(site.setting(&["languages"])).map(str::to_owned).collect();
    site.conventions.ids.loose =
        site.text(&["kramdown", "input"]).is_some_and(|it| !it.eq_ignore_ascii_case("gfm"));

    site.set_base(&["baseurl"]);
    read_plugins(site, tree);
}

fn read_plugins(site: &mut Site, tree: &Tree) {
    let homes = [&site.root, &RelPath::root()];
    let gemfile = homes.iter().find_map(|at| tree.read_code(&tree.file(&at.join("Gemfile"))?).ok());
    let lines = gemfile.iter().flat_map(|text| text.lines()).map(str::trim_start);
    let gems: Vec<&str> = lines
        .filter(|line| line.starts_with("gem"))
        .filter_map(|it| it.split(['"', '\'']).nth(1))
        .collect();
    let is_on_pages = gemfile.is_none() || gems.contains(&"github-pages");
    let listed = texts(site.setting(&["plugins"])).chain(texts(site.setting(&["gems"])));
    let implied = PAGES_PLUGINS.iter().copied().filter(|_| is_on_pages);
    let gems = gems.into_iter().filter(|gem| gem.starts_with("jekyll-"));
    site.plugins = listed.chain(gems).chain(implied).map(str::to_owned).collect();

    let own = tree.files_under(&source_folder(site).join("_plugins"));
    site.conventions.makes_pages = own.iter().any(|file| file.extension() == "rb")
        || site.plugins.iter().any(|name| name != "jekyll-remote-theme" && makes_pages(name));
    site.conventions.also_on_code_host = gemfile.is_none();
    if is_on_pages && site.settings.get("baseurl").is_none() {
        site.base = None;
    }
}

/// The source that a `link` or `post_url` tag names.
fn named_source(call: &Call) -> Option<String> {
    let name = call.rest.trim_matches(['"', '\'']);
    match call.name {
        "link" => Some(name.to_owned()),
        "post_url" => Some(format!("_posts/{}", name.rsplit('/').next()?)),
        _ => None,
    }
}

fn expand(link: &Link, site: &Site) -> Option<Expansion> {
    let written = link.url;
    if !written.contains('{') {
        return None;
    }
    let (mut url, mut rest) = (String::new(), written);
    let has_slash = site.text(&["baseurl"]).is_some_and(|base| base.ends_with('/'));
    while let Some(found) = KNOWN_OUTPUT.captures(rest) {
        rest = &rest[found.get_match().end()..];
        let final_slash = if has_slash && !rest.starts_with('/') { "/" } else { "" };
        match found.get(2).map(|literal| literal.as_str()) {
            Some(literal) if literal.contains("//") => url.push_str(literal),
            Some(literal) => url.extend([site.prefix(), "/", literal.trim_start_matches('/')]),
            None if found.get(1).is_some() => url.extend([site.prefix(), final_slash]),
            None => {}
        }
    }
    if let Some((tag, after)) = rest.trim_start_matches('/').split_once("%}") {
        let url = named_source(&Call::parse(&format!("{tag}%}}"))?)? + after;
        return Some(Expansion { url, form: Form::Source });
    }
    let is_whole = rest.len() < written.len() && !rest.contains('{') && !rest.starts_with("//");
    // With an empty base, what follows it need not start with a slash, and is then relative.
    is_whole.then(|| Expansion { url: url + rest, form: Form::Template })
}

fn call(call: &Call, outline: &mut Builder) -> bool {
    let path = call.rest.split_whitespace().next().unwrap_or_default();
    match (call.name, named_source(call)) {
        (_, Some(source)) => {
            outline.link(Span::of(call.rest, outline.doc.text), &source, Form::Source, false)
        }
        ("include" | "include_relative", _) => {
            let is_relative = call.name == "include_relative";
            let named = if is_relative { path.to_owned() } else { format!("/{path}") };
            outline.depend_on(Dependency::INCLUDE, &named);
            // A theme or a plugin brings includes of its own.
            let is_bare = |site: &Site| !has_theme(site) && !site.conventions.makes_pages;
            if !path.is_empty() && (is_relative || outline.site.is_some_and(is_bare)) {
                outline.link(Span::of(path, outline.doc.text), &named, Form::Include, false);
            }
        }
        _ => return matches!(call.name, "highlight" | "comment" | "capture"),
    }
    true
}

/// Whether the plugin rewrites the links of `file`. In posts and collections it must be asked to.
fn has_relative_links(site: &Site, file: &RelPath) -> bool {
    let option = |key| site.flag(&["relative_links", key]);
    has_plugin(site, PAGES_PLUGINS[0])
        && option("enabled") != Some(false)
        && (option("collections") == Some(true) || !pages::is_in_collection(site, file))
}

fn source_step<'a>(request: &Request<'a>) -> Step<'a> {
    let source = source_folder(request.site());
    match request.form {
        Form::Source => match request.map.named("", request.path) {
            Some(post) => Step::Page(post),
            None => request.required_in(&source),
        },
        Form::Markdown if has_relative_links(request.site(), request.file) => {
            let file =
                if request.is_rooted() { request.file_in(&source) } else { request.file_beside() };
            request.file_or_unchanged(file.filter(|file| request.map.is_built(file)))
        }
        _ => request.unchanged(),
    }
}
