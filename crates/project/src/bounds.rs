//! The parts of a project that have no reader, or that its authors did not write.
//!
//! Such a folder's Markdown is left out, unless the user names the folder or something in it.

use std::sync::LazyLock;

use canonry_syntax::text::RelPath;
use regex::Regex;
use rustc_hash::FxHashMap;

use crate::sites::{Role, Sites};
use crate::{Omission, Project, Tree, obsidian};

pub const BACKLOG: &str = "memory/backlog.md";

/// Beside a site's config or at the root.
const BUILD_OUTPUT: &[&str] = &["dist", "_site", PUBLIC];
/// Some generators build into it. For others it holds sources.
const PUBLIC: &str = "public";

const VENDORED: &[&str] = &[
    "vendor",
    "third_party",
    "third-party",
    "thirdparty",
    "3rdparty",
    "bower_components",
    "site-packages",
    "addons",
    "Plugins",
    "Pods",
];

/// Folders of test input, by their letters alone: `test-data`, `TestData` and `__testdata__` are one.
const FIXTURES: &[&str] = &[
    "fixture",
    "fixtures",
    "testfixtures",
    "testdata",
    "testfiles",
    "testinputs",
    "testassets",
    "testresources",
];
/// The same, for words that mean something else without their marks.
const MARKED_FIXTURES: &[&str] = &["__snapshots__", "__mocks__"];
/// Folders of tests where there is code to test. In a book they may be chapters.
const SUITES: &[&str] = &[
    "test",
    "tests",
    "testsuite",
    "testcases",
    "e2e",
    "e2etests",
    "unittests",
    "integrationtests",
    "golden",
    "goldens",
];
/// Folders of tests if they hold code that is named like a test. Otherwise they hold specifications.
const SPECS: &[&str] = &["spec", "specs"];
const CODE: &[&str] = &[
    "c", "cc", "clj", "cjs", "cpp", "cs", "dart", "ex", "exs", "gd", "go", "hs", "java", "jl",
    "js", "jsx", "kt", "lua", "mjs", "ml", "php", "pl", "py", "r", "rb", "rs", "scala", "sh",
    "swift", "ts", "tsx", "zig",
];
/// A code host pastes these into an issue or a pull request, where their links start elsewhere.
const FORMS: &[&str] = &["issue_template", "pull_request_template", "discussion_template"];

pub(crate) struct Bounds {
    folders: FxHashMap<RelPath, Omission>,
    vaults: FxHashMap<RelPath, obsidian::Settings>,
}

impl Bounds {
    pub fn of(tree: &Tree, sites: &Sites) -> Self {
        let mut folders = FxHashMap::default();
        let mut holds_code: FxHashMap<&str, bool> = FxHashMap::default();
        let mut vaults = FxHashMap::default();
        for folder in tree.folders() {
            let (name, parent) = (folder.name(), folder.folder());
            let has_code = || tree.files_under(parent).iter().any(|it| it.has_extension(CODE));
            if VENDORED.contains(&name) {
                folders.insert(folder.clone(), Omission::Vendored);
            } else if is_fixtures(name)
                || (is_suite(name) && *holds_code.entry(parent).or_insert_with(has_code))
                || (SPECS.contains(&name) && tree.files_under(folder).iter().any(is_test_code))
            {
                folders.insert(folder.clone(), Omission::TestInput);
            } else if name == ".obsidian" || folder.as_str() == "Worlds" {
                vaults.insert(folder.parent(), obsidian::Settings::read(tree, &folder.parent()));
            }
        }
        let site_roots = sites.all().iter().map(|site| &site.root);
        for root in site_roots.clone().cloned().chain([RelPath::root()]) {
            folders.extend(BUILD_OUTPUT.iter().map(|it| (root.join(it), Omission::BuildOutput)));
        }
        let borrowed = site_roots.map(|root| root.join("themes")).chain(tree.submodules());
        folders.extend(borrowed.map(|folder| (folder, Omission::Vendored)));
        Self { folders, vaults }
    }
}

fn has_letters_of(name: &str, words: &[&str]) -> bool {
    let letters = name.bytes().filter(|byte| !b"_-.".contains(byte));
    let letters = letters.map(|byte| byte.to_ascii_lowercase());
    words.iter().any(|word| letters.clone().eq(word.bytes()))
}

fn is_fixtures(name: &str) -> bool {
    has_letters_of(name, FIXTURES) || MARKED_FIXTURES.contains(&name)
}

/// .NET keeps a project's tests in `Project.Tests`.
fn is_suite(name: &str) -> bool {
    has_letters_of(name, SUITES) || name.ends_with(".Tests")
}

fn is_test_code(path: &RelPath) -> bool {
    let stem = path.stem();
    let is_marked =
        ["_spec", ".spec", "Spec", "_test", ".test"].iter().any(|it| stem.ends_with(it));
    is_marked && path.has_extension(CODE)
}

fn is_form(path: &RelPath) -> bool {
    let is_one = |name: &str| FORMS.iter().any(|form| form.eq_ignore_ascii_case(name));
    is_one(path.stem()) || path.segments().rev().nth(1).is_some_and(is_one)
}

/// Whether the content audit wrote the file, which then quotes defects.
fn is_own_report(path: &RelPath) -> bool {
    static REPORT: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r"^content-audit-[0-9]{4}-[0-9]{2}-[0-9]{2}(-[0-9]+)?\.md$").unwrap()
    });
    path.as_str() == BACKLOG
        || (path.name().starts_with("content-") && REPORT.is_match(path.name()))
}

impl Project {
    /// Why a walked file or folder is left out, if it lies in no content root.
    pub fn omission(&self, path: &RelPath) -> Option<Omission> {
        if let Some(reason) = self.omission_within(path, "", |_, _| true) {
            return Some(reason);
        }
        if self.tree.is_named(path) {
            return None;
        }
        let mut vaults = path.ancestors().filter_map(|folder| self.bounds.vaults.get(folder));
        if vaults.any(|vault| vault.sets_aside(path)) {
            return Some(Omission::SetAside);
        }
        if is_form(path) { Some(Omission::Template) } else { None }
    }

    /// Why a file of the content root `root` is left out. There, `vendor` and `tests` are chapters.
    pub fn omission_in(&self, path: &RelPath, root: &RelPath) -> Option<Omission> {
        self.omission_within(path, root, |folder, reason| match reason {
            Omission::BuildOutput => true,
            // A site that is made of the whole repository takes in the program's tests too.
            Omission::TestInput => root.is_root() && !folder.contains('/'),
            _ => false,
        })
    }

    /// Whether the site at `root` is the project's own, and neither vendored nor a test's input.
    pub fn is_own_site(&self, root: &RelPath) -> bool {
        let counts = |_: &str, reason| matches!(reason, Omission::TestInput | Omission::Vendored);
        self.folder_omission(root, "", counts).is_none()
    }

    /// Whether a folder is among the inputs of some test.
    pub fn is_test_input(&self, folder: &RelPath) -> bool {
        self.folder_omission(folder, "", |_, reason| reason == Omission::TestInput).is_some()
    }

    /// Of the folders below `root`, only those that `counts` accepts are a reason.
    fn omission_within(
        &self,
        path: &RelPath,
        root: &str,
        counts: impl Fn(&str, Omission) -> bool,
    ) -> Option<Omission> {
        let real = self.tree.real_name(path);
        if self.is_excluded(path) || real.is_some_and(|real| self.is_excluded(real)) {
            return Some(Omission::Excluded);
        }
        if self.tree.is_named(path) {
            return None;
        }
        if is_own_report(path) {
            return Some(Omission::OwnReport);
        }
        if let Some(real) = real.filter(|real| !self.tree.is_walked(real)) {
            if real.segments().any(|name| name == "node_modules") {
                return Some(Omission::Vendored);
            }
            if self.tree.is_git_ignored(real) {
                return Some(Omission::Ignored);
            }
        }
        if let Some(reason) = self.folder_omission(path, root, counts) {
            return Some(reason);
        }
        let is_named_template = |folder: &str| {
            self.tree.is_named(folder) && self.sites.role(&RelPath::new(folder)) == Role::Template
        };
        if self.sites.role(path) == Role::Template && !path.ancestors().any(is_named_template) {
            return Some(Omission::Template);
        }
        None
    }

    fn folder_omission(
        &self,
        path: &RelPath,
        root: &str,
        counts: impl Fn(&str, Omission) -> bool,
    ) -> Option<Omission> {
        for folder in path.ancestors() {
            if folder == root || self.tree.is_named(folder) {
                break;
            }
            let Some((folder, &reason)) = self.bounds.folders.get_key_value(folder) else {
                continue;
            };
            if counts(folder, reason) && !self.is_written_for_readers(path, folder, reason) {
                return Some(reason);
            }
        }
        None
    }

    /// The exceptions within a folder that is left out for `reason`.
    fn is_written_for_readers(&self, path: &RelPath, folder: &RelPath, reason: Omission) -> bool {
        if !path.is_markdown() {
            return false;
        }
        match reason {
            Omission::TestInput => {
                let is_readme = path.stem().eq_ignore_ascii_case("readme");
                is_readme && path.folder() == folder.as_str() && !is_fixtures(folder.name())
            }
            // Markdown that a build writes lies beside the page that it is a copy of.
            Omission::BuildOutput if folder.name() == PUBLIC => {
                let bare = &path[..path.len() - path.extension().len() - 1];
                let pages = [format!("{bare}.html"), format!("{bare}/index.html")];
                !pages.iter().any(|page| self.tree.is_walked(page))
            }
            _ => false,
        }
    }
}
