//! Links in a file of no site: paths in the repository, as a code host follows them.

use canonry_syntax::text::RelPath;

use super::{Resolution, Resolver, Verdict};
use crate::outline::Destination;
use crate::sites::Served;
use crate::url::{below, joined};

/// What a generator might leave off a page's source to get its URL.
const SOURCE_ENDINGS: &[&str] =
    &[".md", ".mdx", "/index.md", "/index.mdx", "/_index.md", "/README.md"];

/// Folders that generators serve as they are.
const SERVED_FOLDERS: &[&str] = &["", "public", "static", ".vuepress/public"];

impl Resolver<'_> {
    /// The repository path that `path` names from `file`; `None` if it leaves the project.
    fn repository_path(&self, file: &RelPath, path: &str) -> Option<String> {
        let base = self.project.sites.declared_base.as_deref().unwrap_or_default();
        let (mut sought, climbs) =
            joined(file, below(path, base.trim_end_matches('/')).unwrap_or(path));
        sought.truncate(sought.trim_end_matches('/').len());
        if sought.starts_with('/') {
            sought.remove(0);
        }
        (!climbs).then_some(sought)
    }

    pub(super) fn locate_in_repository(&self, file: &RelPath, path: &str) -> Resolution {
        if path.is_empty() {
            return Resolution::ok(Served::File(file.clone()));
        }
        let Some(sought) = self.repository_path(file, path) else {
            return Resolution::of(Verdict::Unknown);
        };
        match self.project.tree.find(&sought) {
            Some(entry) => Resolution::ok(Served::File(entry.path)),
            None if path.starts_with('/') => self.locate_in_work_tree(&RelPath::new(sought)),
            None => Resolution::missing(sought, None),
        }
    }

    /// A root-relative path starts at the git work tree, which may lie above the project.
    fn locate_in_work_tree(&self, path: &RelPath) -> Resolution {
        let tree = &self.project.tree;
        if tree.find(".git").is_some() || self.project.git().is_err() {
            return Resolution::missing(format!("/{path}"), None);
        }
        // What does not start with the way down to the project lies outside it.
        let mut ways = path.ancestors().filter(|way| !way.is_empty() && tree.root().ends_with(way));
        let Some(rest) = ways.find_map(|way| path.below(way)) else {
            return Resolution::of(Verdict::Unknown);
        };
        let found = tree.find(rest);
        found.map_or_else(
            || Resolution::missing(rest, None),
            |it| Resolution::ok(Served::File(it.path)),
        )
    }

    /// A missing path is unknown if a build supplies it, or if it would be a page of some site.
    pub(super) fn under_other_renderers(
        &self,
        file: &RelPath,
        link: &Destination,
        path: &str,
    ) -> Option<Resolution> {
        let starts: Vec<RelPath> = if path.starts_with('/') {
            let above = file.ancestors().skip(1).map(RelPath::new);
            above.flat_map(|folder| SERVED_FOLDERS.iter().map(move |it| folder.join(it))).collect()
        } else {
            let is_url = !link.is_image && !RelPath::new(path).is_markdown();
            let as_folder = is_url.then(|| file.parent().join(file.stem()));
            std::iter::once(file.parent()).chain(as_folder).collect()
        };
        let rooted = self.repository_path(file, path).filter(|_| path.starts_with('/'));
        let relative = rooted.as_deref().unwrap_or(path);
        let likely = starts.iter().find_map(|start| {
            let named = start.resolve(relative)?;
            let stem = named.strip_suffix(".html").unwrap_or(&named);
            let stem = stem.strip_suffix("/index").unwrap_or(stem);
            let sources = SOURCE_ENDINGS.iter().map(|ending| [stem, ending].concat());
            let mut paths = sources.filter(|_| !link.is_image).chain([named.to_string()]);
            paths.find_map(|path| self.project.tree.find(&path))
        });
        let is_supplied = || {
            self.repository_path(file, path).is_some_and(|it| self.is_supplied(&RelPath::new(it)))
        };
        (likely.is_some() || is_supplied()).then(|| Resolution {
            verdict: Verdict::Unknown,
            target: likely.map(|it| Served::File(it.path)),
        })
    }
}
