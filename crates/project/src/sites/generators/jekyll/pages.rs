//! The pages, posts and collections of a Jekyll site, and the URL of each.

use std::sync::LazyLock;

use canonry_syntax::text::{BOM, RelPath, Span};
use canonry_syntax::{DataFormat, Value};
use jiff::civil::Date;
use regex::{Captures, Regex};

use super::{PAGES_PLUGINS, has_plugin, has_theme, source_folder};
use crate::sites::data::{field, texts};
use crate::sites::routing::{folder_and_stem, split_date};
use crate::sites::{ANY, Page, Site, SiteMap, State};
use crate::url::url_of;
use crate::{Outline, Project};

const STYLES: &[(&str, &str)] = &[
    ("date", "/:categories/:year/:month/:day/:title:output_ext"),
    ("pretty", "/:categories/:year/:month/:day/:title/"),
    ("ordinal", "/:categories/:year/:y_day/:title:output_ext"),
    ("weekdate", "/:categories/:year/W:week/:short_day/:title:output_ext"),
    ("none", "/:categories/:title:output_ext"),
];

/// At the root, these stay plain files even where front matter is optional.
const REPOSITORY_FILES: &[&str] = &[
    "readme",
    "license",
    "licence",
    "copying",
    "code_of_conduct",
    "contributing",
    "issue_template",
    "pull_request_template",
];

static TOKEN: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r":([a-z]+(?:_[a-z]+)*)").expect("a valid pattern"));
static POST_NAME: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"^([0-9]{2,4})-([0-9]{1,2})-([0-9]{1,2})-(.+)$").expect("a valid pattern")
});

/// A file that Jekyll renders.
struct Source<'a> {
    site: &'a Site,
    file: &'a RelPath,
    /// From the site's source folder.
    path: &'a str,
    /// `pages`, `posts`, `drafts` or the name of a collection.
    kind: &'a str,
    /// The folders above that of its collection.
    above: &'a str,
    /// From the folder of its collection.
    below: &'a str,
    outline: &'a Outline,
}

pub fn survey(map: &mut SiteMap, project: &Project) {
    let (site, folder) = (&map.site.clone(), source_folder(&map.site));
    let layouts = site.layout_files(&project.tree);
    let layouts: Vec<String> = layouts.iter().filter_map(|it| project.tree.read(it).ok()).collect();
    let lists_pages = has_theme(site)
        || layouts
            .iter()
            .any(|text| text.contains("site.pages") || text.contains("site.html_pages"));
    for file in map.sources_in(project, &folder) {
        let path = file.below(&folder).unwrap_or_default();
        let outline = match file.extension() {
            _ if file.is_document() => project.outline(file),
            // In a collection, a text with front matter becomes a page as Markdown does.
            "txt" if path.starts_with('_') => project.read_outline(file, site.dialect),
            "mkd" | "mkdn" | "mkdown" => project.read_outline(file, site.dialect),
            _ => None,
        };
        let outline = outline.unwrap_or_default();
        let Some((kind, above, below)) = place(site, path) else {
            map.pass_over(file, "is in a folder that Jekyll does not publish");
            continue;
        };
        let source = Source { site, file, path, kind, above, below, outline: &outline };
        if !outline.has_front_matter {
            source.serve_file(map);
        }
        if let Some(permalink) = permalink_of_other(project, file) {
            map.serve_file(&url_of(&[&permalink]), file);
        }
        if source.is_page(project) {
            source.add(map, lists_pages);
        } else if file.is_markdown() {
            map.add(Page { state: State::Raw, ..Page::new(file, url_of(&[path])) });
        }
    }
    for hidden in texts(site.setting(&["include"])).filter(|name| name.starts_with('.')) {
        map.mount(folder.join(hidden), &url_of(&[hidden]));
    }
    map.include_folders = site.templates.clone();
    if !site.setting(&["paginate"]).is_blank() || !site.setting(&["pagination"]).is_blank() {
        map.open(site.text(&["paginate_path"]).unwrap_or("/page:num"));
        map.open("/*/page/:number");
    }
    // The layout of a home page often draws sections of its own.
    let home = map.add_made("/".to_owned());
    map.pages[home].is_open |=
        has_theme(site) || layouts.iter().any(|text| text.contains("id=\"{"));
}

/// The collection of a path, with the parts above and below its folder; `None` if it is left out.
fn place<'p>(site: &Site, path: &'p str) -> Option<(&'p str, &'p str, &'p str)> {
    let is_included = |name: &str| {
        texts(site.setting(&["include"])).any(|it| it.trim_matches('/') == name || it == path)
    };
    let is_hidden = |name: &&str| name.starts_with(['_', '.', '#']) && !is_included(name);
    let is_collection = |name: &str| {
        name.strip_prefix('_')
            .is_some_and(|it| site.flag(&["collections", it, "output"]) == Some(true))
    };
    let Some(folder) = path.split('/').find(|name| is_hidden(name) || is_collection(name)) else {
        return Some(("pages", "", path));
    };
    let at = Span::of(folder, path);
    let (above, below) = (&path[..at.start()], path[at.end()..].strip_prefix('/')?);
    let above =
        above.strip_prefix(site.text(&["collections_dir"]).unwrap_or_default()).unwrap_or(above);
    let is_published = matches!(folder, "_posts" | "_drafts") || is_collection(folder);
    (is_published && !below.split('/').any(|name| is_hidden(&name)))
        .then(|| (&folder[1..], above, below))
}

/// Posts and drafts are collections too.
pub fn is_in_collection(site: &Site, file: &RelPath) -> bool {
    let place = file.below(&source_folder(site)).and_then(|path| place(site, path));
    place.is_some_and(|(kind, ..)| kind != "pages")
}

/// Whether the `path` of a scope of `defaults` takes in a file. It may be a glob.
fn is_in_scope(file: &str, scope: &str) -> bool {
    if !scope.contains('*') {
        return file.starts_with(scope);
    }
    let fits = |pattern: &str, name: &str| match (pattern.split_once('*'), pattern.rsplit_once('*'))
    {
        (Some((start, _)), Some((_, end))) => name.starts_with(start) && name.ends_with(end),
        _ => name == pattern,
    };
    let mut names = file.split('/');
    let mut patterns = scope.split('/').take_while(|pattern| *pattern != "**");
    patterns.all(|pattern| names.next().is_some_and(|name| fits(pattern, name)))
}

/// Any file that has front matter is rendered, such as a feed or a style sheet.
fn permalink_of_other(project: &Project, file: &RelPath) -> Option<String> {
    const KINDS: &[&str] = &[
        "xml",
        "json",
        "txt",
        "atom",
        "rss",
        "ics",
        "xsl",
        "webmanifest",
        "liquid",
        "css",
        "scss",
        "sass",
        "js",
    ];
    /// A longer file is a bundle or data, and no template.
    const MAX_BYTES: u64 = 32 << 10;
    if !file.has_extension(KINDS) || project.tree.size(file)? > MAX_BYTES {
        return None;
    }
    let text = project.tree.read(file).ok()?;
    let (front_matter, _) =
        text.trim_start_matches(BOM).strip_prefix("---")?.split_once("\n---")?;
    let fields = Value::parse(DataFormat::Yaml, front_matter.trim_end()).ok()?;
    Some(fields.get("permalink")?.as_str()?.to_owned())
}

/// A date as Ruby also reads it, such as `April 9, 2024`, `9th Apr 2024` or `2024/4/9`.
fn date_in_words(text: &str) -> Option<Date> {
    const MONTHS: &str = "jan feb mar apr may jun jul aug sep oct nov dec";
    let text = text.to_lowercase();
    let words: Vec<&str> = text.split([' ', ',', '-', '/', '.']).collect();
    let numbers =
        words.iter().filter_map(|it| it.trim_end_matches(char::is_alphabetic).parse().ok());
    let numbers: Vec<i16> = numbers.collect();
    let month = MONTHS.split(' ').position(|month| words.iter().any(|it| it.starts_with(month)));
    let (year, month, day) = match (month, &numbers[..]) {
        (Some(month), &[day, year, ..]) if year > 31 => (year, month as i16 + 1, day),
        (None, &[year, month, day, ..]) if year > 31 => (year, month, day),
        _ => return None,
    };
    Date::new(year, month.try_into().ok()?, day.try_into().ok()?).ok()
}

/// What the site's `permalink` style adds to the path of a page.
fn page_ending(site: &Site) -> &'static str {
    let style = site.text(&["permalink"]).unwrap_or_default();
    if style == "pretty" || style.ends_with('/') { "/" } else { ":output_ext" }
}

fn slugify(text: &str, kept: &str) -> String {
    let words = text.split(|c: char| !c.is_alphanumeric() && !kept.contains(c));
    words.filter(|word| !word.is_empty()).collect::<Vec<_>>().join("-")
}

impl Source<'_> {
    fn is_post(&self) -> bool {
        matches!(self.kind, "posts" | "drafts")
    }

    fn is_readme(&self) -> bool {
        self.file.stem().eq_ignore_ascii_case("readme")
    }

    /// Whether this README stands in for the index that its folder lacks.
    fn is_readme_index(&self, project: &Project) -> bool {
        let has = |name| project.tree.file(&self.file.parent().join(name)).is_some();
        self.is_readme()
            && has_plugin(self.site, PAGES_PLUGINS[2])
            && !["index.md", "index.html", "index.markdown"].into_iter().any(has)
    }

    fn is_page(&self, project: &Project) -> bool {
        let is_of_repository = REPOSITORY_FILES
            .contains(&folder_and_stem(self.path).1.to_lowercase().as_str())
            && !self.path.contains('/');
        let needs_none =
            has_plugin(self.site, PAGES_PLUGINS[1]) && self.kind == "pages" && !is_of_repository;
        self.outline.has_front_matter
            || (self.file.is_document() && self.is_post())
            || (self.file.is_markdown() && (needs_none || self.is_readme_index(project)))
    }

    fn serve_file(&self, map: &mut SiteMap) {
        let (folder, stem) = folder_and_stem(self.path);
        if self.kind == "pages" {
            map.copy(&url_of(&[self.path]), self.file);
        } else if !self.is_post() {
            map.serve_file(&self.static_url(), self.file);
        }
        if self.file.has_extension(&["scss", "sass"]) {
            map.serve_file(&url_of(&[folder, &format!("{stem}.css")]), self.file);
        }
    }

    /// A collection's pattern also places its files that are no pages, with fewer values.
    fn static_url(&self) -> String {
        let pattern = self.site.text(&["collections", self.kind, "permalink"]);
        let (folder, stem) = folder_and_stem(self.below);
        let value = |token: &Captures| match &token[1] {
            "collection" => self.kind.to_owned(),
            "path" => format!("{folder}/{stem}"),
            "name" => stem.to_owned(),
            "title" | "output_ext" => String::new(),
            _ => token[0].to_owned(),
        };
        let url = url_of(&[&TOKEN.replace_all(pattern.unwrap_or("/:collection/:path"), value)]);
        let extension = &self.file.name()[self.file.stem().len()..];
        format!("{}{extension}", url.trim_end_matches('/'))
    }

    /// A value of the front matter, else of the most specific `defaults` that apply.
    fn values(&self, key: &str) -> Vec<&str> {
        let own: Vec<&str> = self.outline.fields(key).filter(|value| !value.is_empty()).collect();
        let applying = self.site.setting(&["defaults"]).items().iter().filter_map(|default| {
            let value = field(default, "values").get(key)?;
            let scope = |key| field(field(default, "scope"), key).as_str();
            let folder = scope("path").unwrap_or_default().trim_start_matches("./");
            let start = folder.trim_matches(['/', '.']);
            let is_kind = scope("type")
                .is_none_or(|kind| kind.trim_end_matches('s') == self.kind.trim_end_matches('s'));
            (is_kind && is_in_scope(self.path, start))
                .then_some(((folder.len(), scope("type").is_some()), value))
        });
        let default =
            || applying.max_by_key(|(rank, _)| *rank).map(|(_, value)| texts(value).collect());
        if own.is_empty() { default().unwrap_or_default() } else { own }
    }

    fn value(&self, key: &str) -> Option<&str> {
        self.values(key).first().copied()
    }

    fn add(&self, map: &mut SiteMap, lists_pages: bool) {
        let (folder, stem) = folder_and_stem(self.below);
        let named = POST_NAME.captures(stem);
        if self.kind == "posts" && named.is_none() {
            return map
                .pass_over(self.file, "is no post, since its name does not start with a date");
        }
        let written = self.value("date").and_then(split_date);
        let by_name = named.as_ref().and_then(|it| {
            Date::new(it[1].parse().ok()?, it[2].parse().ok()?, it[3].parse().ok()?).ok()
        });
        let in_words = || self.value("date").and_then(date_in_words);
        let date = written.and_then(|(date, _)| date.parse().ok()).or_else(in_words).or(by_name);
        let slug = self
            .value("slug")
            .or(named.as_ref().and_then(|it| Some(it.get(4)?.as_str())))
            .unwrap_or(stem);
        let url = self.url(slug, date);
        let is_draft = self.kind == "drafts" || self.value("published") == Some("false");
        let page =
            Page { is_open: url == "/" && !self.file.is_markdown(), ..Page::new(self.file, url) };
        let page = map.add(page.draft_if(is_draft).listed_if(lists_pages || self.kind != "pages"));
        // The day of a time depends on the zone of the machine that builds.
        for day in date.iter().filter(|_| written.is_some_and(|(_, time)| !time.is_empty())) {
            for near in [day.yesterday(), day.tomorrow()].into_iter().flatten() {
                map.serve_fallback(&self.url(slug, Some(near)), page);
            }
        }
        if self.is_post() {
            map.name("", &format!("_posts/{stem}"), page);
        }
        if self.is_readme() && self.kind == "pages" && has_plugin(self.site, PAGES_PLUGINS[2]) {
            map.serve_fallback(&url_of(&[folder, "/"]), page);
        }
        self.outline.fields("redirect_from").for_each(|from| map.redirect(from));
        if self.outline.field("redirect_to").is_some() {
            (map.pages[page].is_open, map.pages[page].is_listed) = (true, true);
        }
    }

    fn pattern(&self) -> String {
        let of_collection = self.site.text(&["collections", self.kind, "permalink"]);
        let style = self.site.text(&["permalink"]).unwrap_or("date");
        let is_index = folder_and_stem(self.below).1 == "index";
        match self.value("permalink").or(of_collection) {
            Some(pattern) => pattern.to_owned(),
            None if self.is_post() => {
                STYLES.iter().find(|it| it.0 == style).map_or(style, |it| it.1).to_owned()
            }
            None if self.kind != "pages" => format!("/:collection/:path{}", page_ending(self.site)),
            None if is_index => "/:path/".to_owned(),
            None => format!("/:path/:basename{}", page_ending(self.site)),
        }
    }

    fn categories(&self) -> String {
        let listed = self.values("categories");
        let is_words = listed.len() == 1 && self.outline.fields("categories[]").next().is_none();
        let listed =
            listed.iter().flat_map(|text| text.split(move |c: char| is_words && c.is_whitespace()));
        let mut names: Vec<String> = Vec::new();
        for name in self
            .above
            .split('/')
            .chain(self.values("category"))
            .chain(listed)
            .map(str::to_lowercase)
        {
            if !names.contains(&name) {
                names.push(name);
            }
        }
        names.join("/")
    }

    fn url(&self, slug: &str, date: Option<Date>) -> String {
        let (folder, stem) = folder_and_stem(self.below);
        let day = |format| date.map(|date| date.strftime(format).to_string());
        let value = |token: &Captures| {
            let value = match &token[1] {
                "year" => day("%Y"),
                "month" => day("%m"),
                "day" => day("%d"),
                "categories" => Some(self.categories()),
                "title" => Some(slugify(slug, "._~!$&'()+,;=@")),
                "slug" => Some(slugify(slug, "").to_lowercase()),
                "name" => Some(slugify(stem, "").to_lowercase()),
                "path" if self.kind == "pages" => Some(folder.to_owned()),
                "path" => Some(format!("{folder}/{stem}")),
                "basename" => Some(stem.to_owned()),
                "collection" => Some(self.kind.to_owned()),
                "output_ext" => Some(".html".to_owned()),
                _ => None,
            };
            value.unwrap_or_else(|| ANY.to_string())
        };
        url_of(&[&TOKEN.replace_all(&self.pattern(), value)])
    }
}
