//! Logseq graphs. A link there names a *page*: by the page's `title::` or `alias::`, or else by its
//! file's name, in which `___` or `%2F` stands for a slash.

use canonry_syntax::text::RelPath;
use percent_encoding::percent_decode_str;
use regex::regex;
use rustc_hash::FxHashMap;

use crate::Tree;
use crate::file_names::fold;

/// The file that marks a graph. Its folder also holds old copies of pages.
pub const CONFIG: &str = "logseq/config.edn";

/// Whether `path` is one of the app's own files in the graph at `root`.
pub fn is_own_file(root: &RelPath, path: &RelPath) -> bool {
    path.below(root).is_some_and(|below| below.starts_with("logseq/"))
}

/// The files of a graph, by the folded names of their pages.
pub(crate) struct Pages(FxHashMap<String, RelPath>);

impl Pages {
    pub fn read(tree: &Tree, root: &RelPath) -> Self {
        let mut pages = FxHashMap::default();
        for path in tree.files_under(root) {
            if !path.has_extension(&["md", "org"]) || is_own_file(root, path) {
                continue;
            }
            let decoded = percent_decode_str(path.stem()).decode_utf8_lossy();
            pages.insert(fold(&decoded.replace("___", "/")), path.clone());
            let Ok(file) = tree.files_view().read(path) else { continue };
            for name in declared_names(&file.text) {
                pages.entry(fold(name)).or_insert_with(|| path.clone());
            }
        }
        Self(pages)
    }

    pub fn find(&self, name: &str) -> Option<&RelPath> {
        self.0.get(&fold(name.trim()))
    }
}

/// The title and aliases among the properties that open a page.
fn declared_names(text: &str) -> Vec<&str> {
    let mut names = Vec::new();
    for line in text.lines().filter(|line| line.trim() != "---") {
        let Some((key, value)) = line.split_once(':') else { break };
        let value = value.trim_start_matches(':').trim();
        match key.trim_start_matches(['\u{feff}', '-', ' ']) {
            "title" => names.push(value.trim_matches('"')),
            "alias" => names.extend(value.split(',').map(|it| it.trim_matches([' ', '[', ']']))),
            _ => {}
        }
    }
    names
}

/// Whether the app makes what `name` refers to: a day of the journal, or a block by its id.
pub(crate) fn is_made_by_app(name: &str) -> bool {
    let day = regex!(
        r"(?x) ^(?:\pL+,?\ )? (?: \pL+\ [0-9]{1,2}\pL*,\ [0-9]{4} | [0-9]{1,2}\pL*\ \pL+\ [0-9]{4}
            | [0-9]{2,4}[-/._][0-9]{2}[-/._][0-9]{2,4} ) (?:\ \pL+)? $"
    );
    name.starts_with("((") || day.is_match(name)
}
