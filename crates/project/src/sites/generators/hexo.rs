//! Hexo: a pattern gives each post its URL, and links are left to the browser.

use std::borrow::Cow;

use canonry_syntax::Dialect;
use canonry_syntax::text::RelPath;
use regex::{Captures, Regex, regex};

use crate::outline::{Builder, Call, Form, Forms};
use crate::sites::data::texts;
use crate::sites::profile::Profile;
use crate::sites::routing::Routing;
use crate::sites::routing::{folder_and_stem, split_date};
use crate::sites::site::{base_path, lenient_globs};
use crate::sites::{
    ANY, Algorithm, Conventions, IdScheme, Page, Redirects, Request, Site, SiteMap, Step, slug,
};
use crate::url::url_of;
use crate::{Outline, Project, Tree};

pub static PROFILE: Profile = Profile {
    name: "hexo",
    configs: &["_config.yml"],
    confirm,
    dialect: Dialect { expands_templates: true, curls_quotes: true, ..Dialect::GITHUB },
    conventions: Conventions {
        ids: IdScheme { algorithm: Algorithm::Hexo, fixed: &["more"], ..IdScheme::GITHUB },
        adds_files: true,
        routes_by_title: true,
        redirects: Redirects::FrontMatter { key: "alias", plugin: Some("hexo-generator-alias") },
        ..Conventions::PLAIN
    },
    forms: Forms { call, ..Forms::NONE },
    configure,
    survey,
    source_step,
};

const ROUTING: Routing = Routing {
    other_pages: &["html", "ejs", "njk", "pug", "swig"],
    url_keys: &["permalink"],
    redirect_keys: &["alias", "aliases"],
    has_drafts: true,
    copies_files: true,
    ..Routing::PLAIN
};

/// The settings that name the folders of lists, each with its default.
const LISTS: &[(&str, &str)] = &[
    ("tag_dir", "tags"),
    ("category_dir", "categories"),
    ("archive_dir", "archives"),
    ("pagination_dir", "page"),
];

fn confirm(tree: &Tree, root: &RelPath, config: &RelPath) -> Option<RelPath> {
    Site::depends_on(tree, root, "hexo").then(|| config.clone())
}

fn source_folder(site: &Site) -> RelPath {
    site.folder(&["source_dir"], "source")
}

fn permalink(site: &Site) -> &str {
    site.text(&["permalink"]).unwrap_or(":year/:month/:day/:title/")
}

fn placeholder() -> &'static Regex {
    regex!(r":([A-Za-z0-9_]*[A-Za-z0-9])")
}

fn configure(site: &mut Site, tree: &Tree) {
    site.add_sources(tree, [source_folder(site)]);
    site.set_address(&["url"]);
    if let Some(root) = site.text(&["root"]) {
        site.base = Some(base_path(root));
    }
    site.language =
        site.setting(&["language"]).items().first().and_then(|it| it.as_str()).map(str::to_owned);
    site.templates = vec![site.path("scaffolds")];
    site.templates
        .extend(site.text(&["theme"]).map(|it| site.path(&format!("themes/{it}/layout"))));
    let keys = placeholder().captures_iter(permalink(site)).map(|found| found[1].to_owned());
    site.routing_keys = keys.chain(["alias".to_owned()]).collect();
    site.plugins = site.packages(tree);
    site.conventions.makes_pages = !tree.files_under(&site.path("scripts")).is_empty();
    // Each renderer has ids of its own.
    let is_marked = site.plugins.iter().any(|name| name == "hexo-renderer-marked");
    // Before its version 1, it read Markdown in blocks of HTML, and took sloppy markers.
    let manifest = tree.read_code(&site.path("package.json")).unwrap_or_default();
    site.dialect.lenient = regex!(r#""hexo-renderer-marked":\s*"[~^]?0\."#).is_match(&manifest);
    if !is_marked || !matches!(site.text(&["marked", "modifyAnchors"]), None | Some("" | "0")) {
        site.conventions.ids =
            IdScheme { loose: true, second: Some(Algorithm::GitHub), ..site.conventions.ids };
    }
}

fn call(call: &Call, outline: &mut Builder) -> bool {
    let is_link = matches!(call.name, "post_link" | "post_path" | "asset_link" | "asset_path");
    if !is_link && call.name != "asset_img" {
        return false;
    }
    // Names of classes may come before an image.
    let mut arguments = call.arguments().map(|(_, value)| value);
    if let Some(name) = arguments.find(|value| is_link || value.contains('.')) {
        outline.link_at(name, Form::Source, !is_link);
    }
    true
}

/// A post's path below `_posts`, without the extension or any date that new posts are named with.
fn title_of<'r>(site: &Site, rest: &'r str) -> &'r str {
    let path = rest.rsplit_once('.').map_or(rest, |(path, _)| path);
    if !site.text(&["new_post_name"]).is_some_and(|it| it.starts_with(":year")) {
        return path;
    }
    let date = regex!(r"^[0-9]{4}(?:[-/]?[0-9]{1,2}){0,2}[-/]");
    date.find(path).map_or(path, |date| &path[date.end()..])
}

fn post_url(site: &Site, rest: &str, outline: &Outline) -> String {
    let title = title_of(site, rest);
    let date = outline.field("date").or(split_date(folder_and_stem(rest).1).map(|it| it.0));
    let date: Vec<u32> = date
        .unwrap_or_default()
        .split(['-', '/', ' ', 'T', ':'])
        .map_while(|it| it.parse().ok())
        .collect();
    let number = |index: usize, width: usize| date.get(index).map(|it| format!("{it:0width$}"));
    let url = placeholder().replace_all(permalink(site), |found: &Captures| {
        let value = match &found[1] {
            "year" => number(0, 4),
            "month" => number(1, 2),
            "i_month" => number(1, 1),
            "day" => number(2, 2),
            "i_day" => number(2, 1),
            "hour" => number(3, 2),
            "minute" => number(4, 2),
            "second" => number(5, 2),
            "title" => Some(title.to_owned()),
            "name" => title.rsplit('/').next().map(str::to_owned),
            "post_title" => {
                outline.field("title").map(|it| slug(Algorithm::Hexo, it).to_lowercase())
            }
            "category" | "hash" => None,
            key => {
                outline.field(key).or(site.text(&["permalink_defaults", key])).map(str::to_owned)
            }
        };
        value.unwrap_or(ANY.to_string())
    });
    url_of(&[&url])
}

fn survey(map: &mut SiteMap, project: &Project) {
    let (site, source) = (&map.site.clone(), source_folder(&map.site));
    for folder in ["_posts", "_drafts"] {
        for (path, rest, outline) in map.markdown_in(project, &source.join(folder)) {
            let page = ROUTING.add(map, Page::new(path, post_url(site, rest, &outline)), &outline);
            for name in [title_of(site, rest)].into_iter().chain(outline.field("title")) {
                map.name("", name, page);
            }
            if site.flag(&["post_asset_folder"]) == Some(true) {
                let url = map.pages[page].url.trim_end_matches(".html").to_owned();
                map.mount(assets_of(path), &url);
            }
        }
    }
    let skipped = lenient_globs(&texts(site.setting(&["skip_render"])).collect::<Vec<_>>());
    for path in map.sources_in(project, &source) {
        let rest = path.below(&source).unwrap_or_default();
        if rest.split('/').any(|name| name.starts_with('_')) {
            continue;
        }
        if skipped.is_match(rest) {
            map.serve_file(&url_of(&[rest]), path);
        } else {
            ROUTING.add_source(map, project, path, "", rest);
        }
    }
    map.add_made("/".to_owned());
    for &(key, default) in LISTS {
        map.open(&url_of(&[site.text(&[key]).unwrap_or(default), "*"]));
    }
    if let Some(path) = site.text(&["index_generator", "path"]) {
        map.open(&url_of(&[path]));
    }
    for moved in site.setting(&["alias"]).entries() {
        map.redirect(&url_of(&[&moved.key]));
    }
    if let Some(theme) = site.text(&["theme"]) {
        map.mount(site.path(&format!("themes/{theme}/source")), "");
    }
}

/// The folder that has a post's name.
fn assets_of(post: &RelPath) -> RelPath {
    post.parent().join(post.stem())
}

fn source_step<'a>(request: &Request<'a>) -> Step<'a> {
    let (site, assets) = (request.site(), assets_of(request.file));
    if request.form == Form::Source {
        return match request.map.named("", request.path) {
            Some(post) => Step::Page(post),
            None if request.is_image => request.required_in(&assets),
            None => {
                request.file_in(&assets).map_or(Step::Missing(request.path.to_owned()), Step::File)
            }
        };
    }
    let follows_files = match request.is_image {
        true => site.has_plugin_like(&["asset", "image", "img"]),
        false => {
            site.has_plugin_like(&["link-post", "-links", "asset-link", "relative", "obsidian"])
        }
    };
    if follows_files && let Some(file) = request.file_beside() {
        return Step::File(file);
    }
    if request.is_image && request.form == Form::Markdown {
        // The renderer looks among the post's files, and else puts the site's root in front.
        let from_root = url_of(&[request.path]);
        match request.file_in(&assets) {
            Some(file) if site.flag(&["post_asset_folder"]) == Some(true) => {
                return Step::File(file);
            }
            _ if request.map.at(request.tree, &from_root).is_some() => {
                return Step::Url(Cow::Owned(format!("{}{from_root}", site.prefix())));
            }
            _ => {}
        }
    }
    request.unchanged()
}
