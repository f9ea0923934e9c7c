//! Which files are content: the roots, what lies in them, and what `check` reads beside them.

use std::collections::BTreeMap;

use anyhow::{Result, ensure};
use canonry_model::Invocation;
use canonry_project::sites::Role;
use canonry_project::{LeftOut, Omission, Project, reaches};
use canonry_syntax::text::{RelPath, is_closed_folder, sorted_difference};
use rayon::prelude::*;
use rustc_hash::FxHashSet;

use super::cms::{self, Cms};
use super::{Options, Settings};

const USUAL_ROOTS: &[&str] = &["content", "posts", "articles", "docs", "blog"];
const OTHER_CONTENT: &[&str] = &["html", "htm", "txt", "astro", "tsx", "jsx"];
/// How the names of `.txt` files that are written for programs or lawyers begin.
const TOOL_FILES: &[&str] = &[
    "robots.",
    "requirements",
    "constraints",
    "cmakelists.",
    "license",
    "licence",
    "copying",
    "notice.",
    "ofl.",
];
const BINARIES: &[&str] = &[
    "png", "jpg", "jpeg", "gif", "webp", "avif", "svg", "ico", "bmp", "tif", "tiff", "heic", "psd",
    "woff", "woff2", "ttf", "otf", "eot", "mp3", "mp4", "m4a", "wav", "ogg", "flac", "webm", "mov",
    "avi", "mkv", "pdf", "zip", "tar", "gz", "tgz", "bz2", "xz", "7z", "rar",
];

#[derive(Default)]
pub struct Discovered {
    pub roots: Vec<RelPath>,
    pub roots_are_given: bool,
    /// Each file to read, with the root that it is content of. One with none is a repository doc,
    /// which `check` reads for errors and broken links only.
    pub files: BTreeMap<RelPath, Option<RelPath>>,
    /// Images, fonts, media and archives below a root.
    pub skipped: Vec<RelPath>,
    /// How many Markdown files outside the roots go unread.
    pub unread: usize,
    /// The folders and names that the walk could not get at, and that would have been read; sorted.
    pub missed: Vec<RelPath>,
    /// Where the content is, if no root holds any.
    pub cms: Option<&'static Cms>,
}

pub fn discover(
    project: &Project,
    settings: &Settings,
    options: &Options,
    invocation: &Invocation,
) -> Result<Discovered> {
    let given = given_roots(project, settings, options)?;
    let roots_are_given = !given.is_empty();
    let roots = if roots_are_given { given } else { detected_roots(project) };
    let mut discovered = Discovered { roots_are_given, ..Discovered::default() };
    let named = invocation.paths.iter().filter(|path| project.tree.is_named(path));
    let mut meant: Vec<RelPath> = roots.iter().chain(named).cloned().collect();
    meant.sort_unstable();
    for root in &roots {
        discovered.add_root(project, root);
    }
    discovered.roots = roots;
    if discovered.files.is_empty() {
        discovered.cms = cms::detect(project);
        if discovered.cms.is_some() {
            return Ok(discovered);
        }
        if !roots_are_given {
            discovered.take_whole_repository(project);
        }
    }
    if invocation.alone {
        discovered.add_named(project, &invocation.paths);
    }
    let others = sorted_difference(project.tree.files(), discovered.files.keys());
    let outside: Vec<&RelPath> =
        others.into_par_iter().filter(|path| is_repository_doc(project, path)).collect();
    let reads_all = !invocation.alone || options.names_project;
    if reads_all {
        let root = if options.names_project { Some(RelPath::root()) } else { None };
        discovered.files.extend(outside.into_iter().map(|path| (path.clone(), root.clone())));
    } else {
        discovered.unread = outside.len();
    }
    discovered.read_each_once(project, &invocation.paths);
    discovered.keep_within_project(project, &meant);
    discovered.note_missed(project, &meant, reads_all);
    discovered.skipped.sort_unstable();
    discovered.skipped.dedup();
    Ok(discovered)
}

fn given_roots(project: &Project, settings: &Settings, options: &Options) -> Result<Vec<RelPath>> {
    let mut roots = options.content_paths.clone();
    if roots.is_empty() {
        for written in &settings.paths {
            let root = RelPath::root().resolve(written);
            ensure!(root.is_some(), "the content path `{written}` is outside the project");
            roots.extend(root);
        }
    }
    let spelled_as_on_disk = |root: &RelPath| {
        let found = if root.is_root() { Some(root.clone()) } else { project.tree.folder(root) };
        found.ok_or_else(|| {
            anyhow::anyhow!("the content path `{}` is not a folder", project.display(root))
        })
    };
    roots.iter().map(spelled_as_on_disk).collect()
}

fn detected_roots(project: &Project) -> Vec<RelPath> {
    let usual = |base: &RelPath| -> Vec<RelPath> {
        let folders = USUAL_ROOTS.iter().filter_map(|name| project.tree.folder(&base.join(name)));
        let is_generated = |folder: &RelPath| {
            project.tree.files_under(folder).is_empty() && project.tree.is_git_ignored(folder)
        };
        folders.filter(|folder| !is_generated(folder)).collect()
    };
    let sites = project.sites.all().iter().filter(|site| project.is_own_site(&site.root));
    let mut roots: Vec<RelPath> = sites
        .flat_map(|it| if it.sources.is_empty() { usual(&it.root) } else { it.sources.clone() })
        .collect();
    if roots.is_empty() {
        roots = usual(&RelPath::root());
    }
    roots.sort_unstable();
    roots.dedup();
    roots
}

impl Discovered {
    fn add_root(&mut self, project: &Project, root: &RelPath) {
        let tree = &project.tree;
        let is_source = project.sites.of(root).is_some_and(|site| site.sources.contains(root));
        let unwalked;
        let mut files = tree.files_under(root);
        let is_asked_for = self.roots_are_given || root.segments().any(is_closed_folder);
        if files.is_empty() && is_asked_for && tree.symlink(root).is_none() {
            unwalked = tree.all_files_under(root);
            files = &unwalked;
        }
        let is_content = |path: &&RelPath| {
            is_content_kind(path)
                && match project.sites.role(path) {
                    Role::Page | Role::Fragment => true,
                    // It was named, or it would not have come this far.
                    Role::Template => path.is_markdown(),
                    // The site's config excludes it.
                    Role::Generic => self.roots_are_given || !is_source,
                }
        };
        let admitted = files.par_iter().filter(|path| project.omission_in(path, root).is_none());
        let (binaries, others): (Vec<_>, Vec<_>) =
            admitted.partition(|it| it.has_extension(BINARIES));
        let content: Vec<_> = others.into_par_iter().filter(is_content).collect();
        let content = content.into_iter().map(|it| (it.clone(), Some(root.clone())));
        if self.files.is_empty() {
            // From sorted paths a map is built without a search for each.
            self.files = content.collect();
        } else {
            self.files.extend(content);
        }
        self.skipped.extend(binaries.into_iter().cloned());

        // A symlinked folder that was not entered has its files under their real names.
        let links = tree.symlinks();
        let later = &links[links.partition_point(|link| link.path < *root)..];
        for link in later.iter().take_while(|link| link.path.starts_with(root.as_str())) {
            let Some(real) = tree.real_name(&link.path) else { continue };
            let is_shortcut = link.is_folder && tree.files_under(&link.path).is_empty();
            if is_shortcut && link.path.is_within(root) && !link.path.is_within(real) {
                self.add_docs(project, real);
            }
        }
    }

    /// Adds the Markdown of a folder that is no root, but is to be read as if it were.
    fn add_docs(&mut self, project: &Project, folder: &RelPath) {
        for path in project.tree.files_under(folder) {
            if path.is_markdown()
                && !self.files.contains_key(path)
                && project.omission(path).is_none()
            {
                self.files.insert(path.clone(), Some(folder.clone()));
            }
        }
    }

    fn take_whole_repository(&mut self, project: &Project) {
        let root = RelPath::root();
        let docs = project.tree.files().par_iter().filter(|path| is_repository_doc(project, path));
        self.files = docs.map(|it| (it.clone(), Some(root.clone()))).collect();
        let binaries = project.tree.files().iter().filter(|path| path.has_extension(BINARIES));
        self.skipped = binaries.filter(|path| project.omission(path).is_none()).cloned().collect();
        self.roots = vec![root];
    }

    /// Adds what the `PATH`s name outside the roots.
    fn add_named(&mut self, project: &Project, paths: &[RelPath]) {
        let mut roots = self.roots.clone();
        roots.sort_unstable();
        for entry in paths.iter().filter_map(|named| project.tree.find(named)) {
            let path = &entry.path;
            if !entry.is_folder {
                let is_code = !path.is_markdown() && project.sites.role(path) == Role::Template;
                if is_content_kind(path) && !is_code && project.omission(path).is_none() {
                    self.files.entry(path.clone()).or_insert(Some(path.parent()));
                }
                continue;
            }
            let is_read =
                || project.tree.files_under(path).iter().any(|it| self.files.contains_key(it));
            if reaches(&roots, path) || (path.is_in_scope(&roots) && is_read()) {
                self.add_docs(project, path);
            } else {
                self.add_root(project, path);
            }
        }
    }

    /// Of the names that symlinks give to one file, keeps one for each site or vault that has it,
    /// and else the real one. Only names that are reported on count.
    fn read_each_once(&mut self, project: &Project, scope: &[RelPath]) {
        let home_of = |path| (project.sites.index_of(path), project.vault_reading(path).is_some());
        let mut seen = FxHashSet::default();
        for (link, real) in project.tree.second_names() {
            if !self.files.contains_key(link) || !link.is_in_scope(scope) {
                continue;
            }
            let (home, real_home) = (home_of(link), home_of(real));
            let is_homeless = home == (None, false);
            let may_read_real = real.is_in_scope(scope)
                && (self.files.contains_key(real)
                    || (is_homeless && is_repository_doc(project, real)));
            if may_read_real && (is_homeless || home == real_home) {
                let root = self.files.remove(link).flatten();
                let real_root = self.files.entry(real.clone()).or_default();
                *real_root = real_root.take().or(root);
            } else if !seen.insert((real, home)) {
                self.files.remove(link);
            } else if real_home == (None, false) && project.tree.is_behind_symlink(link) {
                // The folder is there for the site. A lone file, such as a README, has readers in both places.
                self.files.remove(real);
            }
        }
    }

    /// A file that a symlink brings from outside is never read. That is a fault only for one that
    /// is `meant`, by a root or a `PATH`; and not in a vault, where it is still there for links.
    fn keep_within_project(&mut self, project: &Project, meant: &[RelPath]) {
        let tree = &project.tree;
        for link in tree.symlinks().iter().filter(|link| tree.leads_outside(&link.path)) {
            if !is_meant(project, &link.path, meant) {
                self.files.remove(&link.path);
            }
        }
    }

    fn note_missed(&mut self, project: &Project, meant: &[RelPath], reads_all: bool) {
        let mut roots = self.roots.clone();
        roots.sort_unstable();
        for LeftOut { path, reason, .. } in project.tree.left_out() {
            let is_missed = match reason {
                Omission::Outside => is_meant(project, path, meant),
                Omission::Unreadable => {
                    reads_all || path.is_in_scope(&roots) || is_meant(project, path, meant)
                }
                _ => false,
            };
            let is_root = || roots.binary_search(path).is_ok();
            if is_missed && (is_root() || project.omission(path).is_none()) {
                self.missed.push(path.clone());
            }
        }
    }
}

/// Whether `path` is a page or folder of `meant`, which is sorted, or lies on the way to one.
fn is_meant(project: &Project, path: &RelPath, meant: &[RelPath]) -> bool {
    let is_covered = (!meant.is_empty() && path.is_in_scope(meant)) || reaches(meant, path);
    is_covered && project.vault_reading(path).is_none()
}

fn is_repository_doc(project: &Project, path: &RelPath) -> bool {
    path.is_markdown() && project.tree.is_walked(path) && project.omission(path).is_none()
}

fn is_content_kind(path: &RelPath) -> bool {
    let is_tool_file = || {
        let name = path.name().to_ascii_lowercase();
        path.has_extension(&["txt"]) && TOOL_FILES.iter().any(|start| name.starts_with(start))
    };
    path.is_markdown() || (path.has_extension(OTHER_CONTENT) && !is_tool_file())
}
