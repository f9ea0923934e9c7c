//! The URL of each template: its path, or the `permalink` that it or a folder above it gives.

use std::borrow::Cow;

use canonry_syntax::Value;
use canonry_syntax::text::RelPath;
use regex::{Captures, regex};
use rustc_hash::FxHashMap;

use super::quirks;
use crate::sites::data::{data_or_nothing, first_under};
use crate::sites::routing::Routing;
use crate::sites::routing::{folder_and_stem, split_date};
use crate::sites::{ANY, Algorithm, Page, SiteMap, State, script, slug};
use crate::url::url_of;
use crate::{Outline, Project, Tree};

const ROUTING: Routing = Routing {
    ending: "/",
    redirect_keys: &["aliases", "redirect_from"],
    segment: |name| Cow::Borrowed(name.trim_end_matches(".11ty")),
    ..Routing::PLAIN
};

const LANGUAGES: &[&str] =
    &["html", "njk", "liquid", "webc", "hbs", "mustache", "ejs", "pug", "haml"];

const DATA_ENDINGS: &[&str] = &[
    ".11tydata.js",
    ".11tydata.cjs",
    ".11tydata.mjs",
    ".11tydata.json",
    ".11tydata.yaml",
    ".json",
    ".yaml",
    ".yml",
];

#[derive(Clone)]
enum Permalink {
    Template(String),
    /// A function gives it. These are the folders that its code names.
    Computed(Vec<String>),
}

pub(super) fn is_template(file: &RelPath) -> bool {
    file.is_markdown() || file.has_extension(LANGUAGES) || file.stem().ends_with(".11ty")
}

pub(super) fn add_pages(map: &mut SiteMap, project: &Project, input: &RelPath) {
    let (site, tree) = (&map.site.clone(), &project.tree);
    let global = global_permalink(map, tree);
    let mut by_folder: FxHashMap<&str, Option<Permalink>> = FxHashMap::default();
    for path in map.sources_in(project, input).into_iter().filter(|path| is_template(path)) {
        if site.navigation.iter().any(|data| path.is_within(data)) {
            continue;
        }
        let (rest, outline) =
            (path.below(input).unwrap_or_default(), project.outline(path).unwrap_or_default());
        let mut permalink = own_permalink(tree, path, &outline);
        for folder in path.ancestors().skip(1).take_while(|it| it.len() >= input.len()) {
            let read =
                || in_data_file(tree, &RelPath::new(folder).join(RelPath::new(folder).name()));
            permalink = permalink.or_else(|| by_folder.entry(folder).or_insert_with(read).clone());
        }
        let mut page = Page::new(path, default_url(rest));
        page.is_open = !path.is_markdown();
        match permalink.or_else(|| global.clone()) {
            Some(Permalink::Template(text)) if text == "false" => {
                page.state = State::Unbuilt("has `permalink: false`")
            }
            Some(Permalink::Template(text)) => page.url = expanded(&text, rest, &outline),
            Some(Permalink::Computed(folders)) => {
                // Such a function often just keeps drafts out, so the page may be where it would be.
                let usual = std::mem::take(&mut page.url);
                map.serve_fallback(&usual, map.pages.len());
                folders.iter().for_each(|folder| map.open(&format!("{folder}*")));
            }
            None if outline.fields("pagination").next().is_some() => {
                map.open(&format!("{}:number", page.url))
            }
            None => {}
        }
        ROUTING.add(map, page, &outline);
    }
}

/// A file with its folder's name stands for that folder, as an index does.
fn default_url(rest: &str) -> String {
    match folder_and_stem(rest) {
        (folder, stem) if folder.rsplit('/').next() == Some(stem) => url_of(&[folder, "/"]),
        _ => ROUTING.url("", rest),
    }
}

fn own_permalink(tree: &Tree, path: &RelPath, outline: &Outline) -> Option<Permalink> {
    if let Some(text) = outline.field("eleventyComputed.permalink").or(outline.field("permalink")) {
        return Some(Permalink::Template(text.to_owned()));
    }
    if !outline.has_front_matter {
        // The template, or its front matter, may be a script.
        let text = tree.read(path).unwrap_or_default();
        let front = text.strip_prefix("---j").and_then(|rest| rest.split("\n---").next());
        if let Some(code) = front.or(path.stem().ends_with(".11ty").then_some(&text)) {
            return in_script(code, &script::literals(code));
        }
    }
    in_data_file(tree, &path.parent().join(path.stem()))
}

fn in_data_file(tree: &Tree, stem: &RelPath) -> Option<Permalink> {
    let mut files = DATA_ENDINGS.iter().filter_map(|it| tree.file(&format!("{stem}{it}")));
    files.find_map(|file| in_script(&tree.read(&file).ok()?, &data_or_nothing(tree, &file)))
}

fn in_script(code: &str, data: &Value) -> Option<Permalink> {
    match first_under(data, "permalink").as_str() {
        Some(text) => Some(Permalink::Template(text.to_owned())),
        None => Some(computed(&code[regex!(r"\bpermalink\b").find(code)?.start()..])),
    }
}

fn computed(code: &str) -> Permalink {
    let start = regex!(r#"(?:return|=>|[?:])\s*(?:`([^`$]*)\$|["']([^"'\s]*/)["']\s*\+)"#);
    let mut folders: Vec<String> =
        start.captures_iter(code).map(|found| url_of(&[found.extract::<1>().1[0]])).collect();
    if folders.is_empty() && !code.contains("draft") {
        folders.push("/".to_owned());
    }
    Permalink::Computed(folders)
}

/// The permalink that the config or the global data gives to every template.
fn global_permalink(map: &SiteMap, tree: &Tree) -> Option<Permalink> {
    let site = &map.site;
    let code = &quirks(site).code;
    if let Some(call) =
        regex!(r#"addGlobalData\(\s*["'](?:eleventyComputed\.)?permalink"#).find(code)
    {
        return Some(computed(code[call.end()..].split("\n\n").next().unwrap_or_default()));
    }
    let files = site.navigation.iter().flat_map(|data| tree.files_under(data));
    let mut files = files.filter(|it| matches!(it.stem(), "permalink" | "eleventyComputed"));
    files.find_map(|file| {
        in_script(
            &format!("{} {}", file.stem(), tree.read(file).ok()?),
            &data_or_nothing(tree, file),
        )
    })
}

/// A permalink with the values of its tags, and [`ANY`] for those that only a build knows.
fn expanded(template: &str, rest: &str, outline: &Outline) -> String {
    // What a condition or a loop makes may be any number of segments.
    let (template, end) =
        template.split_once("{%").map_or((template, None), |it| (it.0, Some(ANY)));
    let tag = regex!(r"\{\{-?\s*(.*?)\s*-?\}\}");
    let mut url = tag
        .replace_all(template, |found: &Captures| {
            value_of(&found[1], rest, outline).unwrap_or(ANY.to_string())
        })
        .into_owned();
    url.extend(end);
    let url = url_of(&[url.trim()]);
    url.strip_suffix("/index.html").map_or(url.clone(), |folder| format!("{folder}/"))
}

fn value_of(expression: &str, rest: &str, outline: &Outline) -> Option<String> {
    let (folder, stem) = folder_and_stem(rest);
    let undated = |name| split_date(name).map_or(name, |(_, rest)| rest);
    let mut steps = expression.split('|').map(str::trim);
    let mut value = match steps.next()? {
        "page.fileSlug" if stem == "index" => undated(folder.rsplit('/').next()?).to_owned(),
        "page.fileSlug" => undated(stem).to_owned(),
        "page.filePathStem" => url_of(&[folder, undated(stem)]),
        "page.outputFileExtension" => "html".to_owned(),
        key => outline.field(key).filter(|it| key != "date" && !it.contains('{'))?.to_owned(),
    };
    for filter in steps {
        value = match filter {
            "slugify" => slug(Algorithm::Eleventy, &value),
            // The older filter keeps some punctuation.
            "slug" if value.chars().all(|c| c.is_ascii_alphanumeric() || " -".contains(c)) => {
                slug(Algorithm::Eleventy, &value)
            }
            "lower" | "downcase" => value.to_lowercase(),
            "safe" => value,
            _ => return None,
        };
    }
    Some(value)
}
