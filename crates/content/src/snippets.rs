//! Files that a page pastes into itself. Whether one ends up as prose, as code or within a table is
//! up to that page, so no fix of typography touches it.
//!
//! The link index knows only the includes that a site's generator expands as Markdown. Here a mere
//! sign of one is enough, in code too and whatever the generator, since a mistake only costs a fix.

use std::sync::{Arc, LazyLock, Mutex, PoisonError};

use aho_corasick::{AhoCorasick, MatchKind};
use canonry_project::Tree;
use canonry_syntax::Document;
use canonry_syntax::text::RelPath;
use regex::regex;
use rustc_hash::FxHashSet;

use crate::facts::Scanned;

/// What pages write in anything like an include. Many write the same, and then share it.
#[derive(Default)]
pub struct IncludeTexts(Mutex<FxHashSet<Arc<str>>>);

impl IncludeTexts {
    pub fn of(&self, doc: &Document) -> Option<Arc<str>> {
        let text = includes_in(doc)?;
        let mut known = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(shared) = known.get(text.as_str()) {
            return Some(shared.clone());
        }
        let shared: Arc<str> = text.into();
        known.insert(shared.clone());
        Some(shared)
    }
}

/// Each include up to the end of its last line; `None` if there is none.
fn includes_in(doc: &Document) -> Option<String> {
    let includes = regex::bytes::regex!(
        r"(?x-u)
          8<-+ [\ \t\r]* \n (?s:.*?) 8<         # pymdownx.snippets, as a block
        | (?: 8<-                               # and on one line
            | <<< | @include                    # VitePress, VuePress
            | \{!                               # markdown-include
            | (?: \{\{[<%\#]? | \{% | \{ | \[! )  # a shortcode, tag or directive with a telling name
              [-\ ]? [a-zA-Z_]{0,12}? -? (?: include | INCLUDE | read | file | code | snippet | embed )
            | file= | :::code | `embed:         # the plugins of remark and Gatsby, DocFX
            | raw-loader!
          )
        | import\ [^\n]* \?raw
        "
    );
    let body = doc.source(doc.body);
    let bytes = body.as_bytes();
    let line_end =
        |at: usize| memchr::memchr(b'\n', &bytes[at..]).map_or(bytes.len(), |it| at + it);
    let (mut text, mut searched) = (String::new(), 0);
    for sign in signs(bytes) {
        if sign < searched {
            continue;
        }
        let mut from = memchr::memrchr(b'\n', &bytes[..sign]).map_or(0, |end| end + 1);
        searched = line_end(sign);
        // Only a block of snippets goes on past its line.
        if body[sign..searched].contains("8<") {
            searched = bytes.len();
        }
        while let Some(include) = includes.find(&bytes[from..searched]) {
            let end = line_end(from + include.end());
            text.push_str(&body[from + include.start()..end]);
            text.push('\n');
            from = end;
        }
    }
    if text.is_empty() { None } else { Some(text) }
}

/// Every form of include has a brace or one of these on its first line. The pattern alone is too
/// slow for most lines, which have none. Gives their offsets, sorted.
fn signs(body: &[u8]) -> Vec<usize> {
    static SIGNS: LazyLock<AhoCorasick> = LazyLock::new(|| {
        let signs =
            ["8<", "<<<", "@include", "[!", "file=", ":::code", "`embed:", "raw-loader!", "?raw"];
        let mut builder = AhoCorasick::builder();
        builder.match_kind(MatchKind::LeftmostFirst).build(signs).expect("the patterns are few")
    });
    let mut signs: Vec<usize> = SIGNS.find_iter(body).map(|found| found.start()).collect();
    signs.extend(memchr::memchr_iter(b'{', body));
    signs.sort();
    signs
}

#[derive(Default)]
pub struct Snippets {
    files: FxHashSet<RelPath>,
    /// The ends of paths whose start only a generator's config knows.
    endings: FxHashSet<String>,
}

impl Snippets {
    pub fn of(tree: &Tree, pages: &[Scanned]) -> Self {
        let mut snippets = Self::default();
        let mut seen = FxHashSet::default();
        for (page, facts) in pages {
            let Some(includes) = facts.includes.as_deref() else { continue };
            // Many pages of one folder take in the same file.
            if !seen.insert((page.folder(), includes)) {
                continue;
            }
            let path =
                regex!(r#"[^\s"'`<>(){}\[\]=!:,|]+\.(?i:mdx?|markdown|html?|[jt]sx|astro)\b"#);
            for written in path.find_iter(includes).map(|found| found.as_str()) {
                let beside = page.beside(written).and_then(|path| tree.file(&path));
                if let Some(file) = beside.filter(|file| file != page) {
                    snippets.files.insert(file);
                    if written.starts_with('.') {
                        continue;
                    }
                }
                let is_start = |name: &&str| {
                    matches!(*name, "" | "." | "..") || name.starts_with(['@', '~', '$'])
                };
                let names: Vec<&str> = written.split('/').skip_while(is_start).collect();
                snippets.endings.insert(names.join("/"));
            }
        }
        snippets
    }

    pub fn holds(&self, path: &RelPath) -> bool {
        let mut endings = path.match_indices('/').map(|(slash, _)| &path[slash + 1..]);
        self.files.contains(path)
            || self.endings.contains(path.as_str())
            || endings.any(|ending| self.endings.contains(ending))
    }
}
