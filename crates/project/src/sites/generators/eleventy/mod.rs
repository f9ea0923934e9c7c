//! Eleventy: links are left to the browser, and headings have no ids, unless a plugin says otherwise.

mod files;
mod pages;

use canonry_syntax::Dialect;
use canonry_syntax::text::RelPath;
use regex::regex;

use crate::outline::{Builder, Call, Dependency, Expansion, Form, Forms, Link};
use crate::sites::data::first_under;
use crate::sites::profile::{Profile, by_name};
use crate::sites::site::base_path;
use crate::sites::{
    Algorithm, BaseAdded, Conventions, IdScheme, Request, Site, SiteMap, Step, script,
};
use crate::{Project, Tree};

pub static PROFILE: Profile = Profile {
    name: "eleventy",
    configs: &[".eleventy.*", "eleventy.config.*"],
    confirm: by_name,
    dialect: Dialect { expands_templates: true, heading_ids: true, ..Dialect::GITHUB },
    conventions: Conventions {
        ids: IdScheme::UNCERTAIN,
        routes_by_title: true,
        ..Conventions::PLAIN
    },
    forms: Forms { expand, call, ..Forms::NONE },
    configure,
    survey,
    source_step,
};

/// Files at the top of a repository that are there for the code host, be they built or not.
const FOR_CODE_HOST: &[&str] =
    &["/README.md", "/CONTRIBUTING.md", "/CODE_OF_CONDUCT.md", "/AGENTS.md", "/CLAUDE.md"];

/// A config is spread over no more scripts than this.
const MAX_SCRIPTS: usize = 64;

struct Quirks {
    /// The text of the config, and of the site's own scripts that it imports.
    code: String,
    follows_source_links: bool,
    follows_source_images: bool,
}

fn quirks(site: &Site) -> &Quirks {
    site.quirks.downcast_ref().expect("set when the site is configured")
}

fn code_of(site: &Site, tree: &Tree) -> String {
    let import = regex!(r#"(?:from|import|require)\s*\(?\s*["'](\.[^"']+)["']"#);
    let (mut files, mut code, mut next) = (vec![site.config.clone()], String::new(), 0);
    while let Some(file) = files.get(next).filter(|_| next < MAX_SCRIPTS).cloned() {
        let text = tree.read_code(&file).unwrap_or_default();
        for path in import.captures_iter(&text).filter_map(|it| file.beside(&it[1])) {
            let mut endings = ["", ".js", ".cjs", ".ts", "/index.js"].iter();
            let found = endings.find_map(|ending| tree.file(&format!("{path}{ending}")));
            files.extend(found.filter(|it| it.extension() != "json" && !files.contains(it)));
        }
        code.extend([&text, "\n"]);
        next += 1;
    }
    code
}

/// The value that `package.json` gives to an option of the command line.
fn on_command_line(site: &Site, tree: &Tree, option: &str) -> Option<String> {
    let manifest = tree.read_code(&site.path("package.json")).ok()?;
    let (_, after) = manifest.split_once(&format!("--{option}"))?;
    let value = after.trim_start_matches(['=', ' ', '\\', '"', '\'']);
    value.split([' ', '\\', '"', '\'']).next().map(str::to_owned)
}

/// One of the folders of `dir`, which a method may set too.
fn folder_setting(site: &Site, code: &str, key: &str, method: &str) -> Option<String> {
    let set = script::calls(code, method).into_iter().flatten().next();
    let value = set.as_ref().or(first_under(&site.settings, "dir").get(key))?;
    script::path_in(value).map(str::to_owned)
}

fn configure(site: &mut Site, tree: &Tree) {
    let code = code_of(site, tree);
    let input = folder_setting(site, &code, "input", "setInputDirectory")
        .or_else(|| on_command_line(site, tree, "input"));
    let is_computed = first_under(&site.settings, "dir").get("input").is_some() && input.is_none();
    let input = site.path(input.as_deref().unwrap_or(if is_computed { "src" } else { "" }));
    site.add_sources(tree, [input.clone()]);
    let folder = |key, method, default: &str| {
        input.resolve(&folder_setting(site, &code, key, method).unwrap_or(default.to_owned()))
    };
    let includes = folder("includes", "setIncludesDirectory", "_includes");
    let layouts = folder("layouts", "setLayoutsDirectory", "_includes");
    let data = folder("data", "setDataDirectory", "_data");
    let output = folder_setting(site, &code, "output", "setOutputDirectory");
    site.templates = [includes, layouts].into_iter().flatten().filter(|it| *it != input).collect();
    site.navigation = data.into_iter().collect();
    let templates =
        tree.files_under(&input).iter().filter(|it| it.has_extension(&["njk", "liquid"]));
    site.components = templates.cloned().collect();
    exclude(site, tree, &code, &input, output.as_deref().unwrap_or("_site"));
    site.routing_keys = ["pagination", "eleventyComputed"].map(str::to_owned).into();

    site.base = script::base_in(first_under(&site.settings, "pathPrefix"));
    if let Some(prefix) = on_command_line(site, tree, "pathprefix") {
        site.base =
            (site.prefix() == base_path(&prefix).trim_end_matches('/')).then(|| base_path(&prefix));
    }
    let has = |signs: &[&str]| signs.iter().any(|sign| code.contains(sign));
    if has(&["HtmlBasePlugin"]) {
        site.conventions.base_added = BaseAdded::ToAll;
    }
    let packages = site.packages(tree);
    let has_theme = packages.iter().any(|name| {
        name.contains("eleventy") && !name.starts_with("@11ty/") && code.contains(name.as_str())
    });
    site.conventions.ids = id_scheme(&code, has_theme);
    site.conventions.makes_pages = has(&["addTemplate(", "addExtension(\"md", "addUrlTransform"]);
    site.conventions.adds_files = has_theme
        || has(&["Vite", "eleventy-img", "eleventy.after", "afterBuild", "addExtension("]);
    let follows_source_links = has(&["InputPathToUrl", "replace-link", "\\.md", "relative-links"]);
    let follows_source_images = has(&[
        "mageTransform",
        "html-relative",
        "page-assets",
        "rules.image",
        "markdown-it-eleventy-img",
    ]);
    site.quirks = Box::new(Quirks { code, follows_source_links, follows_source_images });
}

/// Leaves out what `.eleventyignore` and `ignores.add` name, whose paths start at the root.
fn exclude(site: &mut Site, tree: &Tree, code: &str, input: &RelPath, output: &str) {
    let listed = tree.read_code(&site.path(".eleventyignore")).unwrap_or_default();
    let added: Vec<_> = script::calls(code, "ignores.add").into_iter().flatten().collect();
    let lines =
        listed.lines().map(str::trim).filter(|it| !it.is_empty() && !it.starts_with(['#', '!']));
    let mut globs = Vec::new();
    for written in lines.chain(added.iter().filter_map(|it| it.as_str())).chain([output]) {
        let path = site.path(written);
        let rest = if written.starts_with("**") { Some(written) } else { path.below(input) };
        globs.extend(rest.filter(|it| !it.is_empty()).map(|rest| format!("/{rest}")));
    }
    if *input == site.root {
        globs.extend(FOR_CODE_HOST.iter().map(|&name| name.to_owned()));
    }
    site.exclude(&globs);
}

fn id_scheme(code: &str, has_theme: bool) -> IdScheme {
    let is_custom = regex!(r"\bslugify\s*(?::|,\s*\n|\s\})|\{\s*slugify\s*,").is_match(code);
    let (algorithm, loose) = if code.contains("markdown-it-anchor") {
        (Algorithm::MarkdownIt, is_custom)
    } else if code.contains("IdAttributePlugin") {
        (Algorithm::Eleventy, is_custom)
    } else if has_theme || regex!("(?i)anchor|head(?:ing|er)|slug").is_match(code) {
        (Algorithm::GitHub, true)
    } else {
        (Algorithm::Nothing, false)
    };
    let second = loose.then_some(Algorithm::Eleventy);
    IdScheme { algorithm, second, loose, ..IdScheme::UNCERTAIN }
}

/// A literal through the `url` filter.
fn expand(link: &Link, _: &Site) -> Option<Expansion> {
    if !link.url.starts_with("{{") {
        return None;
    }
    let filtered = regex!(r#"^\{\{-?\s*["'](/[^"']*)["']\s*\|\s*url\s*-?\}\}([^{]*)$"#);
    let (_, [path, after]) = filtered.captures(link.url)?.extract();
    Some(Expansion { url: [path, after].concat(), form: Form::Route })
}

fn call(call: &Call, outline: &mut Builder) -> bool {
    let is_include = matches!(call.name, "include" | "render" | "renderFile");
    match call.argument("").filter(|path| is_include && path.ends_with(".md")) {
        Some(path) if call.rest.starts_with(['"', '\'']) => {
            outline.depend_on(Dependency::INCLUDE, path)
        }
        _ => return false,
    }
    true
}

fn survey(map: &mut SiteMap, project: &Project) {
    let site = &map.site.clone();
    let Some(input) = site.sources.first() else { return };
    pages::add_pages(map, project, input);
    files::add_copies(map, &project.tree, input);
    map.include_folders = site.templates.iter().chain([input, &site.root]).cloned().collect();
}

fn source_step<'a>(request: &Request<'a>) -> Step<'a> {
    let site = request.site();
    let is_followed = match request.is_image {
        true => quirks(site).follows_source_images,
        false => quirks(site).follows_source_links,
    };
    if !is_followed {
        return request.unchanged();
    }
    let mut folders = site.sources.iter().chain([&site.root]);
    let file = request.file_beside().or_else(|| folders.find_map(|it| request.file_in(it)));
    request
        .file_or_unchanged(file.filter(|it| request.is_image || request.map.page_of(it).is_some()))
}
