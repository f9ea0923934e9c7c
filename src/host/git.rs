//! Questions to the `git` program: one process for a question, never one for a file.
//!
//! A repository may be a stranger's, and its config can name programs to run. So only plumbing that
//! never writes the index is used, and hooks, filters and fetching are switched off.

use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use anyhow::{Context, Result, bail};
use canonry_project::{Git, GitIndex, Text};
use canonry_syntax::text::RelPath;
use jiff::civil::Date;

const WITHOUT_EFFECTS: &[&str] = &[
    "--no-optional-locks",
    "--literal-pathspecs",
    "-c",
    "core.fsmonitor=false",
    "-c",
    "core.hooksPath=/dev/null",
];

/// Git sets these for a hook. They mean the top of the work tree, or another repository altogether.
const HOOK_VARIABLES: &[&str] = &[
    "GIT_DIR",
    "GIT_WORK_TREE",
    "GIT_IMPLICIT_WORK_TREE",
    "GIT_COMMON_DIR",
    "GIT_INDEX_FILE",
    "GIT_PREFIX",
    "GIT_OBJECT_DIRECTORY",
    "GIT_ALTERNATE_OBJECT_DIRECTORIES",
];

/// An empty value for `--config-env`.
const NOTHING: &str = "CANONRY_NOTHING";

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

    /// The files that the index has otherwise than `commit`, sorted.
    fn staged_since(&self, commit: &str, pathspecs: &[&str]) -> Result<Vec<RelPath>> {
        let compare = ["diff-index", "--cached", "-z", "--name-only", "--relative", "--no-renames"];
        self.paths(&[&compare[..], &["--end-of-options", commit, "--"], pathspecs].concat())
    }

    /// `git diff` would say this in one step, but it refreshes the index whatever it is told.
    fn differing(&self, commit: &str, pathspecs: &[&str]) -> Result<Vec<RelPath>> {
        let mut paths = self.staged_since(commit, pathspecs)?;
        // Only `ls-files` can tell a changed file from a touched one, but it looks at every file
        // of the work tree, whichever are named. So `diff-files` first says if any was touched.
        let touched = [
            &["diff-files", "-z", "--name-only", "--ignore-submodules=dirty", "--"][..],
            pathspecs,
        ]
        .concat();
        if pathspecs == ["."] || !self.run_unfiltered(&touched, None)?.is_empty() {
            let modified = [&["ls-files", "-z", "--modified", "--"][..], pathspecs].concat();
            paths.extend(paths_in(&self.run_unfiltered(&modified, None)?));
        }
        paths.sort_unstable();
        paths.dedup();
        Ok(paths)
    }

    /// The files of `commit` without its submodules, sorted.
    fn blobs_at(&self, commit: &str) -> Result<Vec<RelPath>> {
        let listing = self.run(&["ls-tree", "-r", "-z", "--end-of-options", commit, "."], None)?;
        let mut blobs = Vec::new();
        for entry in String::from_utf8_lossy(&listing).split_terminator('\0') {
            if let Some((about, path)) = entry.split_once('\t')
                && about.contains(" blob ")
            {
                blobs.push(RelPath::new(path));
            }
        }
        blobs.sort_unstable();
        Ok(blobs)
    }

    fn line(&self, arguments: &[&str]) -> Option<String> {
        let answer = self.run(arguments, None).ok()?;
        Some(String::from_utf8_lossy(&answer).trim().to_owned())
    }

    fn paths(&self, arguments: &[&str]) -> Result<Vec<RelPath>> {
        let mut paths = paths_in(&self.run(arguments, None)?);
        paths.sort_unstable();
        paths.dedup();
        Ok(paths)
    }

    /// For a command that may hash a file of the work tree, which git first pipes through its filter.
    pub(super) fn run_unfiltered(
        &self,
        arguments: &[&str],
        input: Option<&[u8]>,
    ) -> Result<Vec<u8>> {
        let keys = self.run(&["config", "-z", "--list", "--name-only"], None)?;
        let keys = str::from_utf8(&keys).context("git's config is not UTF-8")?;
        let mut options = Vec::new();
        for key in keys.split_terminator('\0').filter(|key| key.starts_with("filter.")) {
            // An empty command is none, and an empty `required` is false.
            if key.contains('=') {
                options.push(format!("--config-env={key}={NOTHING}"));
            } else {
                options.extend(["-c".to_owned(), format!("{key}=")]);
            }
        }
        self.run_with(&options, arguments, input)
    }

    pub(super) fn run(&self, arguments: &[&str], input: Option<&[u8]>) -> Result<Vec<u8>> {
        self.run_with(&[], arguments, input)
    }

    fn run_with(
        &self,
        options: &[String],
        arguments: &[&str],
        input: Option<&[u8]>,
    ) -> Result<Vec<u8>> {
        let mut command = Command::new("git");
        for variable in HOOK_VARIABLES {
            command.env_remove(variable);
        }
        let mut child = command
            .args(WITHOUT_EFFECTS)
            .args(options)
            .args(arguments)
            // A partial clone fetches what it lacks. An older git knows only the second of these.
            .env("GIT_NO_LAZY_FETCH", "1")
            .env("GIT_ALLOW_PROTOCOL", "")
            .env(NOTHING, "")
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

    fn removed(&self, folder: &RelPath) -> Result<Vec<RelPath>> {
        /// How the id of an empty file begins, under SHA-1 and SHA-256.
        const EMPTY: [&str; 2] = [" e69de29", " 473a0f4"];
        let log = ["log", "-z", "--raw", "--format=", "--diff-filter=D", "--no-renames"];
        let rest = ["--relative", "--no-show-signature", "--no-abbrev", "--", pathspec(folder)];
        let answer = self.run(&[&log[..], &rest].concat(), None)?;
        let answer = String::from_utf8_lossy(&answer);
        let mut fields = answer.split('\0');
        let mut paths = Vec::new();
        while let (Some(change), Some(path)) = (fields.next(), fields.next()) {
            if !EMPTY.iter().any(|id| change.contains(id)) {
                paths.push(RelPath::new(path));
            }
        }
        paths.sort_unstable();
        paths.dedup();
        Ok(paths)
    }

    fn renames(&self, commits: usize) -> Result<Vec<(RelPath, RelPath)>> {
        let renamed = ["-z", "--name-status", "--relative", "-M", "-l500", "--diff-filter=R"];
        let staged = [&["diff-index", "--cached"][..], &renamed, &["HEAD", "--"]].concat();
        let commits =
            self.run(&["rev-list", &format!("--max-count={commits}"), "HEAD", "--"], None)?;
        let committed = [&["diff-tree", "--stdin", "-r", "--no-commit-id"][..], &renamed].concat();
        let answer = std::thread::scope(|scope| -> Result<Vec<u8>> {
            let in_index = scope.spawn(|| self.run(&staged, None));
            let in_commits = self.run(&committed, Some(&commits))?;
            Ok([in_index.join().expect("asking git does not panic")?, in_commits].concat())
        })?;
        let fields = paths_in(&answer);
        let (entries, _) = fields.as_chunks();
        Ok(entries.iter().map(|[_status, from, to]| (from.clone(), to.clone())).collect())
    }

    fn index(&self) -> Result<GitIndex> {
        let answer = self.run(&["ls-files", "-z", "-t"], None)?;
        let mut index = GitIndex::default();
        for entry in String::from_utf8_lossy(&answer).split_terminator('\0') {
            let Some((tag, path)) = entry.split_once(' ') else { continue };
            let path = RelPath::new(path);
            if tag == "S" {
                index.skipped.push(path.clone());
            }
            index.files.push(path);
        }
        // Git's order is ours, but for names that are not UTF-8.
        index.files.sort();
        index.skipped.sort();
        Ok(index)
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
        let texts: Vec<Option<Text>> = paths.iter().map(|_| next()).collect();
        // Git says `missing` both of a file that the commit lacks and of one that was never fetched.
        if texts.iter().any(Option::is_none) {
            let files = self.blobs_at(commit)?;
            let mut unread = paths.iter().zip(&texts).filter(|(_, text)| text.is_none());
            if let Some((path, _)) = unread.find(|(path, _)| files.binary_search(path).is_ok()) {
                bail!(
                    "this partial clone lacks the earlier text of {path}; `git show {commit}:./{path}` fetches it"
                );
            }
        }
        Ok(texts)
    }

    /// This compares two states. Asking for each file's last commit would diff every commit's tree,
    /// which on a large site takes ten times as long as the rest of the audit.
    fn staged_since_day(&self, day: Date) -> Result<Option<Vec<RelPath>>> {
        let midnight = day.duration_since(Date::constant(1970, 1, 1)).as_secs();
        let before = format!("--min-age={}", (midnight - 1).max(0));
        let then = self.line(&["rev-list", "-1", "--first-parent", &before, "HEAD", "--"]);
        let Some(then) = then.filter(|commit| !commit.is_empty()) else { return Ok(None) };
        Ok(Some(self.staged_since(&then, &[])?))
    }
}

fn pathspec(folder: &RelPath) -> &str {
    if folder.is_root() { "." } else { folder }
}

fn paths_in(answer: &[u8]) -> Vec<RelPath> {
    String::from_utf8_lossy(answer).split_terminator('\0').map(RelPath::new).collect()
}
