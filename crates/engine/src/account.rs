//! Accounts for each Markdown file of a run, and for what an audit should have read and could not.

use std::collections::BTreeMap;

use canonry_model::{FILE_UNREADABLE, FileAccount, Findings, Location};
use canonry_project::{LeftOut, Omission, reaches};
use canonry_syntax::text::RelPath;
use rustc_hash::FxHashSet;

use super::instance::Instance;
use super::round::Round;
use super::scan::OUTSIDE_HELP;

impl Round<'_> {
    fn active(&self) -> impl Iterator<Item = &Instance> {
        self.plans.instances.iter().filter(|instance| instance.active)
    }

    fn is_read(&self, path: &RelPath) -> bool {
        self.scan_log.has_read(self.project.tree.id(path), path)
    }

    /// Whether `place` is among the `PATH`s, or a folder on the way to one.
    fn is_asked_for(&self, place: &RelPath) -> bool {
        let paths = &self.request.paths;
        place.is_in_scope(paths) || reaches(paths, place)
    }

    pub fn account(&self) -> FileAccount {
        // An editor that waits for one file shows no counts.
        if self.focus.is_some() {
            return FileAccount::default();
        }
        let tree = &self.project.tree;
        let is_counted =
            |path: &&RelPath| path.is_markdown() && path.is_in_scope(&self.request.paths);
        let mut left_out: BTreeMap<RelPath, (bool, Omission)> = BTreeMap::new();
        for path in tree.absent().iter().filter(is_counted) {
            left_out.insert(path.clone(), (false, Omission::NotCheckedOut));
        }
        for place in tree.left_out() {
            if self.is_asked_for(&place.path) {
                left_out.insert(place.path.clone(), (place.is_folder, place.reason));
            }
        }

        // An audit may read files that the walk passed over.
        let planned = self.active().flat_map(|instance| instance.audit.files());
        let unwalked: FxHashSet<&RelPath> = planned.filter(|it| !tree.is_walked(it)).collect();
        for folder in unwalked.iter().flat_map(|&path| path.ancestors()) {
            left_out.remove(folder);
        }
        let read_by_symlink = self.read_by_symlink();
        let mut read = 0;
        for path in tree.files().iter().chain(unwalked).filter(is_counted) {
            if self.is_read(path) {
                read += 1;
            } else {
                left_out.insert(path.clone(), (false, self.why_unread(path, &read_by_symlink)));
            }
        }
        let left_out = left_out.into_iter().map(|(path, (is_folder, mut reason))| {
            if read_by_symlink.contains(&path) {
                reason = Omission::SameFile;
            }
            LeftOut { path, is_folder, reason }
        });
        FileAccount { read, left_out: left_out.collect() }
    }

    /// The real names of the files that are read under another.
    fn read_by_symlink(&self) -> FxHashSet<&RelPath> {
        let links = self.project.tree.second_names();
        links.filter(|(link, _)| self.is_read(link)).map(|(_, real)| real).collect()
    }

    fn why_unread(&self, path: &RelPath, read_by_symlink: &FxHashSet<&RelPath>) -> Omission {
        if let Some(&reason) = self.scan_log.unread.get(path) {
            return reason;
        }
        let tree = &self.project.tree;
        let is_read = |real: &RelPath| self.is_read(real) || read_by_symlink.contains(real);
        match self.project.omission(path) {
            _ if tree.real_name(path).is_some_and(is_read) => Omission::SameFile,
            Some(reason) => reason,
            None if tree.leads_outside(path) => Omission::Outside,
            None => Omission::OtherAudit,
        }
    }

    /// Reports the folders and names that the walk could not get at, each for the first audit that
    /// would have read it.
    pub fn report_missed(&self, instance: &Instance, out: &mut Findings) {
        let tree = &self.project.tree;
        for place in tree.left_out().iter().filter(|place| place.reason.is_failure()) {
            let first = self.active().find(|other| other.audit.misses(place));
            if !first.is_some_and(|first| std::ptr::eq(first, instance)) {
                continue;
            }
            let at = Location::file(&place.path);
            match tree.problem_at(&place.path) {
                Some(problem) => _ = out.report(&FILE_UNREADABLE, at, problem.to_owned()),
                None => {
                    let message =
                        "a symlink leads this folder out of the project, so it was not read";
                    out.report(&FILE_UNREADABLE, at, message).help(OUTSIDE_HELP);
                }
            }
        }
    }

    /// Why the audit has nothing to go on, if it was to read some files or `PATH`s and read none.
    pub fn why_idle(&self, instance: &Instance) -> Option<String> {
        let (paths, files) = (&self.request.paths, instance.audit.files());
        let is_read =
            |path: &RelPath| path.is_in_scope(paths) && !self.scan_log.unread.contains_key(path);
        if files.iter().any(is_read) {
            return None;
        }
        if paths.is_empty() {
            return (!files.is_empty()).then(|| "none of its files could be read".to_owned());
        }
        // A config or a registry is judged without being one of the audit's pages.
        if paths.iter().any(|path| self.governing.contains(path)) {
            return None;
        }
        let first = self.project.display(&paths[0]);
        Some(match paths.len() {
            1 => format!("it read no file at `{first}`"),
            _ => format!("it read no file at `{first}` or the other paths"),
        })
    }

    /// Whether the run has read nothing of what it was asked to, which is no pass.
    pub fn is_in_vain(&self, files: &FileAccount) -> bool {
        self.active().all(|audit| self.why_idle(audit).is_some()) && !self.expects_nothing(files)
    }

    /// Whether a run that read nothing was never meant to: the config excludes all that it names,
    /// or a hook chose the names.
    fn expects_nothing(&self, files: &FileAccount) -> bool {
        let paths = &self.request.paths;
        let is_excluded = |place: &LeftOut| place.reason == Omission::Excluded;
        let holds_only_excluded =
            !files.left_out.is_empty() && files.left_out.iter().all(is_excluded);
        let are_excluded = paths.iter().all(|path| self.project.is_excluded(path));
        !paths.is_empty() && (self.request.is_hook || are_excluded || holds_only_excluded)
    }
}
