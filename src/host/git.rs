//! Questions to the `git` program: one process for a question, never one for a file.
//!
//! Paths are from the project root, which may lie below the work tree's.

use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use anyhow::{Context, Result, bail};
use canonry_project::{Git, Text};
use canonry_syntax::text::RelPath;
use jiff::civil::Date;

#[derive(Clone)]
pub struct GitCommand {
    root: PathBuf,
}

impl GitCommand {
    /// The error says whether the program or the repository is what is missing.
    pub fn open(root: &Path) -> Result<Self> {
        if !root.ancestors().any(|folder| folder.join(".git").exists()) {
            bail!("this is not a git repository");
        }
        let git = Self { root: root.to_owned() };
        git.run(&["rev-parse", "--is-inside-work-tree"], None)?;
        Ok(git)
    }

    fn differing(&self, commit: &str, pathspecs: &[&str]) -> Result<Vec<RelPath>> {
        let diff = ["diff", "-z", "--name-only", "--relative", "--no-renames", "--no-ext-diff"];
        self.paths(&[&diff[..], &["--end-of-options", commit, "--"], pathspecs].concat())
    }

    fn line(&self, arguments: &[&str]) -> Option<String> {
        let answer = self.run(arguments, None).ok()?;
        Some(String::from_utf8_lossy(&answer).trim().to_owned())
    }

    fn paths(&self, arguments: &[&str]) -> Result<Vec<RelPath>> {
        let answer = self.run(arguments, None)?;
        let mut paths: Vec<RelPath> =
            String::from_utf8_lossy(&answer).split_terminator('\0').map(RelPath::new).collect();
        paths.sort_unstable();
        paths.dedup();
        Ok(paths)
    }

    pub(super) fn run(&self, arguments: &[&str], input: Option<&[u8]>) -> Result<Vec<u8>> {
        let mut child = Command::new("git")
            .args(["--no-optional-locks", "--literal-pathspecs", "-c", "core.fsmonitor=false"])
            .args(arguments)
            .current_dir(&self.root)
            .stdin(if input.is_some() { Stdio::piped() } else { Stdio::null() })
            .stdout(Stdio::piped())
            .stderr(Stdio::piped())
            .spawn()
            .context("the git program could not be run")?;
        let pipe = child.stdin.take().zip(input);
        // Written from a thread, since git answers before it has read the whole question.
        let output = std::thread::scope(|scope| {
            scope.spawn(|| pipe.map(|(mut pipe, input)| pipe.write_all(input)));
            child.wait_with_output()
        })?;
        if !output.status.success() {
            bail!("git {}: {}", arguments[0], String::from_utf8_lossy(&output.stderr).trim());
        }
        Ok(output.stdout)
    }
}

impl Git for GitCommand {
    fn commit(&self, revision: &str) -> Option<String> {
        let commit = format!("{revision}^{{commit}}");
        self.line(&["rev-parse", "--verify", "--quiet", "--end-of-options", &commit])
    }

    fn merge_base(&self, commit: &str) -> Option<String> {
        self.line(&["merge-base", "--end-of-options", commit, "HEAD"])
    }

    fn is_shallow(&self) -> bool {
        self.line(&["rev-parse", "--is-shallow-repository"]).is_some_and(|answer| answer == "true")
    }

    fn files_at(&self, commit: &str, folder: &RelPath) -> Result<Vec<RelPath>> {
        self.paths(&[
            "ls-tree",
            "-r",
            "-z",
            "--name-only",
            "--end-of-options",
            commit,
            pathspec(folder),
        ])
    }

    fn tracked(&self, folder: &RelPath) -> Result<Vec<RelPath>> {
        self.paths(&["ls-files", "-z", "--", pathspec(folder)])
    }

    fn untracked(&self, folder: &RelPath) -> Result<Vec<RelPath>> {
        self.paths(&["ls-files", "-z", "--others", "--exclude-standard", "--", pathspec(folder)])
    }

    fn changed_since(&self, commit: &str, folder: &RelPath) -> Result<Vec<RelPath>> {
        self.differing(commit, &[pathspec(folder)])
    }

    fn modified_within(&self, places: &[RelPath]) -> Result<Vec<RelPath>> {
        /// Git compares each name with each file, so for more it is quicker to name none.
        const MOST_NAMED: usize = 200;
        match places.len() {
            0 => Ok(Vec::new()),
            1..=MOST_NAMED => self.differing("HEAD", &Vec::from_iter(places.iter().map(pathspec))),
            _ => self.changed_since("HEAD", &RelPath::root()),
        }
    }

    fn read_at(&self, commit: &str, paths: &[RelPath]) -> Result<Vec<Option<Text>>> {
        let request: String =
            paths.iter().map(|path| format!("{commit}:./{}\n", path.replace('\n', " "))).collect();
        let answer = self.run(&["cat-file", "--batch"], Some(request.as_bytes()))?;
        let mut rest = answer.as_slice();
        let mut next = || {
            let header = rest.split_off(..=memchr::memchr(b'\n', rest)?)?;
            let size: usize =
                str::from_utf8(header).ok()?.split_whitespace().next_back()?.parse().ok()?;
            Some(Text::decode(rest.split_off(..=size)?[..size].to_vec()))
        };
        Ok(paths.iter().map(|_| next()).collect())
    }

    /// This compares two states. Asking for each file's last commit would diff every commit's tree,
    /// which on a large site takes ten times as long as the rest of the audit.
    fn unchanged_since(&self, day: Date) -> Result<Vec<RelPath>> {
        let midnight = day.duration_since(Date::constant(1970, 1, 1)).as_secs();
        let before = format!("--min-age={}", (midnight - 1).max(0));
        let then = self.line(&["rev-list", "-1", "--first-parent", &before, "HEAD", "--"]);
        let Some(then) = then.filter(|commit| !commit.is_empty()) else { return Ok(Vec::new()) };
        let compare =
            ["diff-tree", "-r", "-z", "--name-only", "--relative", "--no-renames", &then, "HEAD"];
        let (mut files, changed) = (self.files_at(&then, &RelPath::root())?, self.paths(&compare)?);
        files.retain(|path| changed.binary_search(path).is_err());
        Ok(files)
    }
}

fn pathspec(folder: &RelPath) -> &str {
    if folder.is_root() { "." } else { folder }
}
