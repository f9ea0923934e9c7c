//! A project in a temporary folder. Shared by the unit tests and those of the built program.

#![allow(dead_code, reason = "each of the two test binaries uses a part of this")]

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use tempfile::TempDir;

pub struct Sandbox {
    _folder: TempDir,
    root: PathBuf,
}

/// What a command printed, and its exit status.
#[derive(Debug, PartialEq)]
pub struct Output {
    pub exit: i32,
    pub stdout: String,
    pub stderr: String,
}

impl Sandbox {
    /// The root is always called `project`, since reports name it.
    pub fn new(files: &[(&str, &str)]) -> Self {
        let folder = TempDir::new().unwrap();
        let root = folder.path().canonicalize().unwrap().join("project");
        fs::create_dir(&root).unwrap();
        let sandbox = Self { _folder: folder, root };
        files.iter().for_each(|(path, text)| sandbox.write(path, text));
        sandbox
    }

    pub fn root(&self) -> &Path {
        &self.root
    }

    pub fn write(&self, path: &str, content: impl AsRef<[u8]>) {
        let path = self.root.join(path);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, content).unwrap();
    }

    pub fn read(&self, path: &str) -> String {
        fs::read_to_string(self.root.join(path)).unwrap_or_else(|error| panic!("{path}: {error}"))
    }

    pub fn remove(&self, path: &str) {
        fs::remove_file(self.root.join(path)).unwrap();
    }

    pub fn exists(&self, path: &str) -> bool {
        self.root.join(path).exists()
    }

    /// The bytes of every file but git's and the backups.
    pub fn snapshot(&self) -> BTreeMap<String, Vec<u8>> {
        let walk = ignore::WalkBuilder::new(&self.root)
            .standard_filters(false)
            .filter_entry(|entry| {
                entry.file_name() != ".git" && entry.file_name() != ".audit-backup"
            })
            .build();
        let files = walk.map(|entry| entry.unwrap().into_path()).filter(|path| path.is_file());
        let name = |path: &Path| {
            path.strip_prefix(&self.root).unwrap().to_string_lossy().replace('\\', "/")
        };
        files.map(|path| (name(&path), fs::read(&path).unwrap())).collect()
    }

    /// Runs git, untouched by the machine's own config, and gives what it printed.
    pub fn git(&self, arguments: &[&str]) -> String {
        let output = Command::new("git")
            .args(["-c", "user.name=Test", "-c", "user.email=test@example.com"])
            .args(arguments)
            .current_dir(&self.root)
            .env("GIT_CONFIG_GLOBAL", "/dev/null")
            .env("GIT_CONFIG_NOSYSTEM", "1")
            .env("GIT_AUTHOR_DATE", "2020-01-15T12:00:00Z")
            .env("GIT_COMMITTER_DATE", "2020-01-15T12:00:00Z")
            .output()
            .unwrap();
        assert!(
            output.status.success(),
            "git {arguments:?}: {}",
            String::from_utf8_lossy(&output.stderr)
        );
        String::from_utf8(output.stdout).unwrap()
    }

    /// Commits everything, dated 2020-01-15, in a new repository on `main` if there is none.
    pub fn commit(&self) {
        if !self.exists(".git") {
            self.git(&["init", "-q", "-b", "main"]);
        }
        self.git(&["add", "-A"]);
        self.git(&["commit", "-q", "--allow-empty", "-m", "Change"]);
    }

    /// The JSON report of a command line.
    pub fn json(&self, command: &str) -> serde_json::Value {
        let output = self.run(&format!("{command} --format json"));
        serde_json::from_str(&output.stdout)
            .unwrap_or_else(|_| panic!("no JSON report: {output:?}"))
    }

    /// Splits at spaces outside single quotes, and fixes the date unless the command does.
    pub fn arguments(command: &str) -> Vec<String> {
        let quoted = command.split('\'').enumerate();
        let words = quoted.flat_map(|(index, part)| {
            if index % 2 == 1 { vec![part] } else { part.split_whitespace().collect() }
        });
        let today = ["--today", "2026-03-27"].into_iter().filter(|_| !command.contains("--today"));
        words.chain(today).map(str::to_owned).collect()
    }
}
