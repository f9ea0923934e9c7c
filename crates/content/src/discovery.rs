//! Which files are content: the roots, what lies in them, and what `check` reads beside them.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use anyhow::{Result, ensure};
use canonry_model::Invocation;
use canonry_project::sites::Role;
use canonry_project::{Project, obsidian};
use canonry_syntax::text::{RelPath, is_closed_folder};
use rayon::prelude::*;
use regex::Regex;

use super::cms::{self, Cms};
use super::{Options, Settings};

const USUAL_ROOTS: &[&str] = &["content", "posts", "articles", "docs", "blog"];
const BUILD_OUTPUT: &[&str] = &["dist", "_site", "public"];
const VENDORED: &[&str] = &["vendor", "third_party", "addons", "Plugins"];
/// Their Markdown is input for tests, and often broken on purpose.
const FIXTURES: &[&str] = &["fixtures", "__fixtures__", "testdata", "__snapshots__"];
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
    let bounds = Bounds::of(project);
    for root in &roots {
        discovered.add_root(&bounds, root);
    }
    discovered.roots = roots;
    if discovered.files.is_empty() {
        discovered.cms = cms::detect(project);
        if discovered.cms.is_some() {
            return Ok(discovered);
        }
        if !roots_are_given {
            discovered.take_whole_repository(&bounds);
        }
    }
    if invocation.alone {
        for named in &invocation.paths {
            discovered.add_named(&bounds, named);
        }
    }
    let outside: Vec<&RelPath> =
        bounds.repository_docs().filter(|path| !discovered.files.contains_key(*path)).collect();
    if invocation.alone {
        discovered.unread = outside.len();
    } else {
        discovered.files.extend(outside.into_iter().map(|path| (path.clone(), None)));
    }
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
        folders.filter(|folder| !project.tree.is_git_ignored(folder)).collect()
    };
    let sites = project.sites.all();
    let mut roots: Vec<RelPath> = sites
        .iter()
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
    fn add_root(&mut self, bounds: &Bounds, root: &RelPath) {
        let project = bounds.project;
        let is_source = project.sites.all().iter().any(|site| site.sources.contains(root));
        let unwalked;
        let mut files = project.tree.files_under(root);
        if files.is_empty() && (self.roots_are_given || root.segments().any(is_closed_folder)) {
            unwalked = project.tree.all_files_under(root);
            files = &unwalked;
        }
        let is_content = |path: &&RelPath| {
            is_content_kind(path)
                && match project.sites.role(path) {
                    Role::Page | Role::Fragment => true,
                    Role::Template => false,
                    // The site's config excludes it.
                    Role::Generic => self.roots_are_given || !is_source,
                }
        };
        let admitted = files.par_iter().filter(|path| bounds.admits(path, root));
        let (binaries, others): (Vec<_>, Vec<_>) =
            admitted.partition(|it| it.has_extension(BINARIES));
        let content: Vec<_> = others.into_par_iter().filter(is_content).collect();
        self.files
            .append(&mut content.into_iter().map(|it| (it.clone(), Some(root.clone()))).collect());
        self.skipped.extend(binaries.into_iter().cloned());
    }

    fn take_whole_repository(&mut self, bounds: &Bounds) {
        let root = RelPath::root();
        self.files = bounds.repository_docs().map(|it| (it.clone(), Some(root.clone()))).collect();
        let files = bounds.project.tree.files().iter();
        let binaries = files.filter(|path| path.has_extension(BINARIES) && bounds.is_own(path));
        self.skipped = binaries.cloned().collect();
        self.roots = vec![root];
    }

    /// Adds what a `PATH` names outside the roots. One that holds a root only narrows the report.
    fn add_named(&mut self, bounds: &Bounds, named: &RelPath) {
        let project = bounds.project;
        let Some(entry) = project.tree.find(named) else { return };
        if !entry.is_folder {
            let (path, folder) = (&entry.path, entry.path.parent());
            let is_content = is_content_kind(path) && project.sites.role(path) != Role::Template;
            if is_content && bounds.admits(path, &folder) {
                self.files.entry(entry.path).or_insert(Some(folder));
            }
            return;
        }
        let is_read = self.roots.iter().any(|root| named.is_within(root))
            && self.files.keys().any(|path| path.is_within(named));
        if !is_read && !self.roots.iter().any(|root| root.is_within(named)) {
            self.add_root(bounds, &entry.path);
        }
    }
}

fn is_content_kind(path: &RelPath) -> bool {
    let is_tool_file = || {
        let name = path.name().to_ascii_lowercase();
        path.has_extension(&["txt"]) && TOOL_FILES.iter().any(|start| name.starts_with(start))
    };
    path.is_markdown() || (path.has_extension(OTHER_CONTENT) && !is_tool_file())
}

/// The parts of a project that its authors did not write.
struct Bounds<'p> {
    project: &'p Project,
    build_output: Vec<RelPath>,
    /// Submodules, and the themes beside a site's config.
    borrowed: Vec<RelPath>,
    vaults: Vec<obsidian::Settings>,
}

impl<'p> Bounds<'p> {
    fn of(project: &'p Project) -> Self {
        let bases = project.sites.all().iter().map(|site| site.root.clone());
        let build_output = bases
            .chain([RelPath::root()])
            .flat_map(|base| BUILD_OUTPUT.iter().map(move |name| base.join(name)))
            .collect();
        let themes = project.sites.all().iter().map(|site| site.root.join("themes"));
        let borrowed = project.tree.submodules().into_iter().chain(themes).collect();
        let is_mark =
            |folder: &&RelPath| folder.name() == ".obsidian" || folder.as_str() == "Worlds";
        let vaults = project.tree.folders().iter().filter(is_mark).map(RelPath::parent);
        let vaults = vaults.map(|root| obsidian::Settings::read(&project.tree, &root)).collect();
        Self { project, build_output, borrowed, vaults }
    }

    /// Whether `path` can be content of `root`.
    fn admits(&self, path: &RelPath, root: &RelPath) -> bool {
        let is_built = |output: &RelPath| path.is_within(output) && !root.is_within(output);
        !self.build_output.iter().any(is_built)
            && !self.project.is_excluded(path)
            && !is_own_output(path)
    }

    fn is_own(&self, path: &RelPath) -> bool {
        self.admits(path, &RelPath::root())
            && !path
                .folder()
                .split(['/'])
                .any(|it| VENDORED.contains(&it) || FIXTURES.contains(&it))
            && !self.borrowed.iter().any(|folder| path.is_within(folder))
            && !self.vaults.iter().any(|vault| vault.sets_aside(path))
    }

    fn repository_docs(&self) -> impl ParallelIterator<Item = &'p RelPath> {
        self.project.tree.files().par_iter().filter(|path| {
            path.is_markdown()
                && self.is_own(path)
                && self.project.sites.role(path) != Role::Template
        })
    }
}

pub const BACKLOG: &str = "memory/backlog.md";

/// Whether this audit wrote the file. It quotes defects, so it is never audited.
pub fn is_own_output(path: &RelPath) -> bool {
    static REPORT: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r"^content-audit-[0-9]{4}-[0-9]{2}-[0-9]{2}(-[0-9]+)?\.md$").unwrap()
    });
    path.as_str() == BACKLOG
        || (path.name().starts_with("content-") && REPORT.is_match(path.name()))
}
