//! Files that a page pastes into itself. Whether one ends up as prose, as code or within a table is
//! up to that page, so no fix of typography touches it.
//!
//! The link index knows only the includes that a site's generator expands as Markdown. Here a mere
//! sign of one is enough, in code too and whatever the generator, since a mistake only costs a fix.

use std::sync::LazyLock;

use canonry_project::Tree;
use canonry_syntax::Document;
use canonry_syntax::text::RelPath;
use memchr::memmem::Finder;
use regex::regex;
use rustc_hash::FxHashSet;

use crate::facts::Scanned;

/// The paths that a page writes in anything like an include.
pub fn named_in(doc: &Document) -> Box<[Box<str>]> {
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
          ) [^\n]*
        | import\ [^\n]* \?raw
        "
    );
    let path = regex!(r#"[^\s"'`<>(){}\[\]=!:,|]+\.(?i:mdx?|markdown|html?|[jt]sx|astro)\b"#);
    let mut paths = Vec::new();
    let body = doc.source(doc.body);
    let Some(start) = first_sign(body.as_bytes()) else { return Box::default() };
    let body = &body[body[..start].rfind('\n').map_or(0, |end| end + 1)..];
    for include in includes.find_iter(body.as_bytes()) {
        paths.extend(path.find_iter(&body[include.range()]).map(|found| found.as_str().into()));
    }
    paths.into()
}

/// Every form of include has one of these on its first line. The pattern alone is too slow for most
/// pages, which have none.
fn first_sign(body: &[u8]) -> Option<usize> {
    const SIGNS: [&str; 9] =
        ["8<", "<<<", "@include", "[!", "file=", ":::code", "`embed:", "raw-loader!", "?raw"];
    static FINDERS: LazyLock<[Finder; 9]> = LazyLock::new(|| SIGNS.map(Finder::new));
    FINDERS.iter().filter_map(|sign| sign.find(body)).chain(memchr::memchr(b'{', body)).min()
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
            // Many pages of one folder take in the same file.
            for written in facts.snippets.iter().filter(|it| seen.insert((page.folder(), &***it))) {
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
