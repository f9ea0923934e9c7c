//! Links in a file of no site: paths in the repository, as a code host follows them.

use canonry_syntax::text::RelPath;

use super::{LinkSpace, Origin, Reason, Resolution, Resolver, spelling};
use crate::outline::{Form, Link};
use crate::sites::Served;
use crate::url::{below, joined};

/// What a generator might leave off a page's source to get its URL.
const SOURCE_ENDINGS: &[&str] =
    &[".md", ".mdx", "/index.md", "/index.mdx", "/_index.md", "/README.md"];

/// Folders that generators serve as they are.
const SERVED_FOLDERS: &[&str] = &["", "public", "static", ".vuepress/public"];

pub(super) struct RepositorySpace<'r> {
    pub resolver: &'r Resolver<'r>,
    pub origin: Origin<'r>,
}

impl LinkSpace for RepositorySpace<'_> {
    fn origin(&self) -> &Origin<'_> {
        &self.origin
    }

    fn resolve(&self, link: &Link) -> Resolution {
        self.resolver.follow(self, link, |path, _| self.excuse(link, path))
    }

    fn locate(&self, _: &Link, path: &str) -> Resolution {
        if path.is_empty() {
            return Resolution::ok(Served::File(self.origin.file.clone()));
        }
        let Some(sought) = self.repository_path(path) else {
            return Resolution::unknown(Reason::OutsideProject);
        };
        match self.resolver.project.tree.find(&sought) {
            Some(entry) => Resolution::ok(Served::File(entry.path)),
            None if path.starts_with('/') => self.locate_in_work_tree(&RelPath::new(sought)),
            None => Resolution::missing(sought),
        }
    }

    fn paths_to(&self, to: &RelPath, like: &Link) -> Vec<String> {
        let (written, _) = self.split(like);
        if written.starts_with('/') {
            vec![format!("/{to}")]
        } else {
            vec![spelling::relative(to, self.origin.file.folder(), &written)]
        }
    }
}

impl<'r> RepositorySpace<'r> {
    pub fn new(resolver: &'r Resolver<'r>, file: &RelPath) -> Self {
        Self { resolver, origin: Origin::in_repository(file) }
    }

    /// The repository path that `path` names; `None` if it leaves the project.
    fn repository_path(&self, path: &str) -> Option<String> {
        let base = self.resolver.project.sites.declared_base.as_deref().unwrap_or_default();
        let path = below(path, base.trim_end_matches('/')).unwrap_or(path);
        let (mut sought, climbs) = joined(&self.origin.file, path);
        if climbs {
            return None;
        }
        sought.truncate(sought.trim_end_matches('/').len());
        if sought.starts_with('/') {
            sought.remove(0);
        }
        Some(sought)
    }

    /// A root-relative path starts at the git work tree, which may lie above the project.
    fn locate_in_work_tree(&self, path: &RelPath) -> Resolution {
        let project = self.resolver.project;
        let tree = &project.tree;
        if tree.find(".git").is_some() || project.git().is_err() {
            return Resolution::missing(format!("/{path}"));
        }
        // What does not start with the way down to the project lies outside it.
        let mut ways = path.ancestors().filter(|way| !way.is_empty() && tree.root().ends_with(way));
        let Some(rest) = ways.find_map(|way| path.below(way)) else {
            return Resolution::unknown(Reason::OutsideProject);
        };
        match tree.find(rest) {
            Some(entry) => Resolution::ok(Served::File(entry.path)),
            None => Resolution::missing(rest),
        }
    }

    /// A missing path is unknown if it would be a page of some site, or if a build supplies it.
    fn excuse(&self, link: &Link, path: &str) -> Option<Resolution> {
        let sought = RelPath::new(self.repository_path(path)?);
        if link.form == Form::Address {
            return self.excuse_on_branch(&sought).map(Resolution::unknown);
        }
        if let Some(likely) = self.under_other_renderers(link, path) {
            let target = Some(Served::File(likely));
            return Some(Resolution { target, ..Resolution::unknown(Reason::OtherRenderer) });
        }
        if self.resolver.is_supplied(&sought) {
            return Some(Resolution::unknown(Reason::Supplied));
        }
        self.resolver.inferred_excuse(&self.origin.file, link, path)
    }

    /// Why the default branch may have a path that the work tree lacks.
    fn excuse_on_branch(&self, sought: &RelPath) -> Option<Reason> {
        let project = self.resolver.project;
        let top = sought.segments().next().unwrap_or_default();
        if self.resolver.is_supplied(sought) {
            Some(Reason::Supplied)
        } else if !project.sites.addresses.is_default_branch && project.tree.find(top).is_none() {
            Some(Reason::OtherBranch)
        } else {
            None
        }
    }

    /// The file that some generator would serve for `path`.
    fn under_other_renderers(&self, link: &Link, path: &str) -> Option<RelPath> {
        let file = &self.origin.file;
        let (mut starts, mut rooted) = (Vec::new(), None);
        if path.starts_with('/') {
            for folder in file.ancestors().skip(1).map(RelPath::new) {
                starts.extend(SERVED_FOLDERS.iter().map(|served| folder.join(served)));
            }
            rooted = self.repository_path(path);
        } else {
            starts.push(file.parent());
            if !link.is_image && !RelPath::new(path).is_markdown() && file.is_markdown() {
                // The page may be served as a folder of its own.
                starts.push(file.parent().join(file.stem()));
            }
        }
        let endings = if link.is_image { &[] } else { SOURCE_ENDINGS };
        for start in starts {
            let Some(named) = start.resolve(rooted.as_deref().unwrap_or(path)) else { continue };
            let stem = named.strip_suffix(".html").unwrap_or(&named);
            let stem = stem.strip_suffix("/index").unwrap_or(stem);
            let folder = stem.rsplit_once('/').map_or("", |(folder, _)| folder);
            if self.resolver.project.tree.find(folder).is_none() {
                continue;
            }
            let sources = endings.iter().map(|ending| [stem, ending].concat());
            for candidate in sources.chain([named.to_string()]) {
                if let Some(entry) = self.resolver.project.tree.find(&candidate) {
                    return Some(entry.path);
                }
            }
        }
        None
    }
}
