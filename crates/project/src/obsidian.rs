//! Where Obsidian vaults are, and which of their files Obsidian's own settings set aside.

use std::sync::LazyLock;

use canonry_syntax::text::{RelPath, fold_case, nfc};
use canonry_syntax::{DataFormat, Document, Value};
use regex::{Regex, RegexBuilder};

use super::Tree;

const OBSIDIAN: &str = ".obsidian";

/// How the title of the world audit's Markdown report begins.
pub const REPORT_TITLE: &str = "World Audit Report: ";

/// Files below `.obsidian`, each with its key that names a folder of templates.
const TEMPLATE_SETTINGS: [(&str, &str); 2] =
    [("templates.json", "folder"), ("plugins/templater-obsidian/data.json", "templates_folder")];

pub fn is_vault(tree: &Tree, folder: &RelPath) -> bool {
    tree.folder(&folder.join(OBSIDIAN)).is_some()
}

/// Whether a note is a saved report, which tells of the vault and is no part of it.
pub fn is_report(doc: &Document) -> bool {
    // Under `check` the reports of other audits come first.
    let mut titles = doc.top_level().filter(|node| node.heading_level() == Some(1));
    doc.front_matter.is_none()
        && titles.any(|title| title.source().trim_start_matches("# ").starts_with(REPORT_TITLE))
}

/// A file of settings below a root's `.obsidian`, if it can be read.
pub fn settings_file(tree: &Tree, root: &RelPath, file: &str) -> Option<Value> {
    let text = tree.read_anywhere(&root.join(OBSIDIAN).join(file)).ok()?;
    Value::parse(DataFormat::Json, &text).ok()
}

/// Every folder within `folder` in which the walk met a `.obsidian`.
pub fn vaults(tree: &Tree, folder: &RelPath) -> Vec<RelPath> {
    let later = &tree.folders()[tree.folders().partition_point(|it| it < folder)..];
    let alike = later.iter().take_while(|it| it.starts_with(folder.as_str()));
    let settings = alike.filter(|it| it.name() == OBSIDIAN && it.is_within(folder));
    settings.map(RelPath::parent).collect()
}

/// `Templates`, with or without a prefix that only sorts it: `z_Templates`, `99 templates`.
pub fn is_template_folder(name: &str) -> bool {
    static NAME: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r"(?i)^\PL*(?:[xz]+|[a-z]\PL)?\PL*templates?\PL*$").expect("valid pattern")
    });
    NAME.is_match(name)
}

/// What a root's `.obsidian` says about files. Settings that cannot be read say nothing, as in
/// Obsidian.
pub struct Settings {
    root: RelPath,
    /// Folded, each ending in `/`.
    template_folders: Vec<String>,
    ignore_filters: Vec<Regex>,
}

impl Settings {
    pub fn read(tree: &Tree, root: &RelPath) -> Self {
        let strings = |file: &str, key: &str| -> Vec<String> {
            let json = settings_file(tree, root, file);
            let values = json.iter().filter_map(|json| json.get(key)).flat_map(Value::items);
            let texts = values.filter_map(Value::as_str).map(str::trim);
            texts.filter(|text| !text.trim_matches('/').is_empty()).map(str::to_owned).collect()
        };
        let folders = TEMPLATE_SETTINGS.iter().flat_map(|(file, key)| strings(file, key));
        let filters = strings("app.json", "userIgnoreFilters");
        Self {
            root: root.clone(),
            template_folders: folders.map(|it| fold_case(it.trim_matches('/')) + "/").collect(),
            ignore_filters: filters.iter().filter_map(|filter| ignore_filter(filter)).collect(),
        }
    }

    /// Whether `path` is a template or an excluded file of this vault, and so no note to audit.
    pub fn sets_aside(&self, path: &RelPath) -> bool {
        let mut folders = path.below(&self.root).unwrap_or_default().rsplit('/').skip(1);
        folders.any(is_template_folder) || self.is_template(path) || self.ignores(path)
    }

    pub fn is_template(&self, path: &RelPath) -> bool {
        let Some(below) = path.below(&self.root) else { return false };
        self.template_folders.iter().any(|folder| fold_case(below).starts_with(folder))
    }

    pub fn ignores(&self, path: &RelPath) -> bool {
        let Some(below) = path.below(&self.root) else { return false };
        self.ignore_filters.iter().any(|filter| filter.is_match(&nfc(below)))
    }
}

/// `/a pattern/`, or else the start of a path.
fn ignore_filter(filter: &str) -> Option<Regex> {
    let filter = nfc(filter);
    let pattern = filter.strip_prefix('/').and_then(|rest| rest.strip_suffix('/'));
    let pattern = pattern.map_or_else(|| format!("^{}", regex::escape(&filter)), str::to_owned);
    RegexBuilder::new(&pattern).case_insensitive(true).build().ok()
}
