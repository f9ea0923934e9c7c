//! What is different on the disks of macOS and Windows, and in the repositories on them.

use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use canonry::host::Disk;
use canonry_engine::config::Config;
use canonry_engine::refactor::{MoveOptions, move_files};
use canonry_engine::{Request, Session, discover};
use canonry_project::{Child, Files, Git, Metadata, Move, ReadError, RealPlace, System, Workdir};
use canonry_syntax::text::RelPath;

use crate::testing::Sandbox;

/// A disk that ignores letter case. All the names on it are in small letters.
struct Caseless(Disk);

impl System for Caseless {
    fn root(&self) -> &Path {
        self.0.root()
    }

    fn read(&self, path: &str) -> Result<Vec<u8>, ReadError> {
        self.0.read(&path.to_lowercase())
    }

    fn metadata(&self, path: &str) -> Option<Metadata> {
        self.0.metadata(&path.to_lowercase())
    }

    fn is_symlink(&self, path: &str) -> bool {
        self.0.is_symlink(&path.to_lowercase())
    }

    fn real_place(&self, path: &str) -> Option<RealPlace> {
        self.0.real_place(&path.to_lowercase())
    }

    fn read_folder(&self, folder: &RelPath) -> io::Result<Vec<Child>> {
        self.0.read_folder(&RelPath::new(folder.to_lowercase()))
    }

    fn git(&self) -> anyhow::Result<Box<dyn Git>> {
        self.0.git()
    }

    fn dictionary_folders(&self) -> Vec<PathBuf> {
        Vec::new()
    }
}

const FILES: &[(&str, &str)] = &[("docs/weir.md", "[Mill](../mill.md)\n"), ("mill.md", "Mill\n")];

#[test]
fn a_typed_path_gets_the_letter_case_of_the_disk() {
    let sandbox = Sandbox::new(FILES);
    let files = Files::new(Caseless(Disk::new(sandbox.root())));
    assert_eq!(files.spelling(&RelPath::new("Docs/WEIR.md")), Some(RelPath::new("docs/weir.md")));
    assert_eq!(files.spelling(&RelPath::new("Docs/dam.md")), None);
}

#[test]
fn a_move_takes_no_name_that_is_there_in_another_case() {
    let sandbox = Sandbox::new(FILES);
    let (root, config) = (sandbox.root(), Config::default());
    let files = Files::new(Caseless(Disk::new(root)));
    let request = Request::new(jiff::civil::date(2026, 3, 27));
    let project = discover(files, Workdir::new(root, root), &config, &request).unwrap();
    let refusal = |from, to| {
        let moves = vec![Move { from: RelPath::new(from), to: RelPath::new(to) }];
        move_files(&project, &config, moves, MoveOptions::default()).err().map(|it| it.to_string())
    };
    assert!(refusal("mill.md", "Docs/mill.md").unwrap().starts_with("docs exists"));
    assert!(refusal("mill.md", "docs/Weir.md").unwrap().starts_with("docs/weir.md exists"));
    assert_eq!(refusal("mill.md", "Mill.md"), None);
    assert_eq!(refusal("docs", "Docs"), None);
}

#[test]
fn a_move_is_staged_under_the_names_that_git_has() {
    let staged = |setting, in_git, on_disk, to| {
        let project = Sandbox::new(&[(in_git, "Tea\n")]);
        project.commit();
        project.git(&["config", setting, "true"]);
        std::fs::rename(project.root().join(in_git), project.root().join(on_disk)).unwrap();
        assert_eq!(project.run(&format!("mv {on_disk} {to}")).exit, 0);
        project.git(&["ls-files", "-z"])
    };
    assert_eq!(staged("core.ignoreCase", "tea.md", "Tea.md", "cup.md"), "cup.md\0");
    let composed = staged("core.precomposeUnicode", "th\u{e9}.md", "the\u{301}.md", "e\u{301}.md");
    assert_eq!(composed, "\u{e9}.md\0");
}

#[test]
#[cfg(target_os = "linux")]
fn a_move_leaves_a_namesake_in_another_case_in_the_index() {
    let project = Sandbox::new(&[("tea.md", "Green\n"), ("Tea.md", "Black\n")]);
    project.commit();
    project.git(&["config", "core.ignoreCase", "true"]);
    assert_eq!(project.run("mv tea.md cup.md").exit, 0);
    assert_eq!(project.git(&["ls-files"]), "Tea.md\ncup.md\n");
}

#[test]
fn the_earlier_text_of_a_file_is_found_under_the_name_that_git_has() {
    let sandbox = Sandbox::new(&[("Mill.md", "[Old](old.md)\n")]);
    sandbox.commit();
    sandbox.git(&["config", "core.ignoreCase", "true"]);
    sandbox.remove("Mill.md");
    sandbox.write("mill.md", "[Old](old.md)\n\n[New](new.md)\n");
    let (root, config) = (sandbox.root(), Arc::new(Config::default()));
    let (files, workdir) = (Files::new(Caseless(Disk::new(root))), Workdir::new(root, root));
    let request = Request::new(jiff::civil::date(2026, 3, 27));
    let request = request.since("main", files.clone(), &workdir, &config).unwrap();
    let report = Session::open(files, workdir, config, request).unwrap().report().unwrap();
    let new: Vec<&str> = report.findings().map(|it| &*it.message).collect();
    assert_eq!(new, ["no page at `new.md`"]);
}
