//! A project that has been scanned, and can be judged again after a change without starting over.

use std::collections::BTreeSet;
use std::sync::Arc;

use anyhow::Result;
use canonry_model::Report;
use canonry_project::{Files, OutlineUpdate, Project, Workdir};
use canonry_syntax::text::{RelPath, is_closed_folder};
use rustc_hash::FxHashSet;

use super::Request;
use super::discovery::discover;
use super::instance::ScanResult;
use super::plan::{Plans, plan};
use super::policy::Policy;
use super::round::Round;
use super::scan::{ScanLog, scan};
use super::settle::settle;
use crate::config::Config;

pub struct Session {
    config: Arc<Config>,
    request: Request,
    policy: Policy,
    project: Project,
    plans: Plans,
    scan_log: ScanLog,
    /// The files that discovery and the plans were made from.
    governing: FxHashSet<RelPath>,
}

impl Session {
    pub fn open(
        files: Files,
        workdir: Workdir,
        config: Arc<Config>,
        mut request: Request,
    ) -> Result<Self> {
        request.paths.sort_unstable();
        let policy = Policy::new(&config, &request)?;
        let mut project = discover(files, workdir, &config, &request)?;
        let mut plans = plan(&project, &config, &request, &policy)?;
        let governing = project.tree.take_consulted();

        let active = plans.instances.iter().filter(|instance| instance.active);
        let mut paths: Vec<RelPath> =
            active.flat_map(|instance| instance.audit.files()).cloned().collect();
        paths.sort();
        paths.dedup();
        let mut scan_log = ScanLog::new(&project);
        scan(&paths, &mut project, &mut plans, &mut scan_log, &request);
        Ok(Self { config, request, policy, project, plans, scan_log, governing })
    }

    pub fn project(&self) -> &Project {
        &self.project
    }

    pub fn config(&self) -> &Config {
        &self.config
    }

    /// The folders in which a change can alter a finding: those walked and not excluded, and any
    /// other from which a file was read.
    pub fn folders(&self) -> BTreeSet<RelPath> {
        let project = &self.project;
        let is_audited =
            |folder: &&RelPath| !is_closed_folder(folder.name()) && !project.is_excluded(folder);
        let mut folders: BTreeSet<RelPath> =
            project.tree.folders().iter().filter(is_audited).cloned().collect();
        let scanned = self.plans.instances.iter().flat_map(|instance| instance.audit.files());
        for file in scanned.chain(&self.governing) {
            for folder in file.ancestors().skip(1) {
                if folders.contains(folder) {
                    break;
                }
                folders.insert(RelPath::new(folder));
            }
        }
        folders.retain(|folder| project.tree.folder(folder).is_some());
        folders
    }

    /// Whether `text` is not what was scanned at `path`, so that its findings' spans do not fit it.
    pub fn has_changed(&self, path: &RelPath, text: &str) -> bool {
        self.scan_log.has_changed(self.project.tree.id(path), Some(text))
    }

    /// Lays new texts over the disk, `None` being a deleted file, and rescans what changed.
    pub fn change(
        &mut self,
        texts: impl IntoIterator<Item = (RelPath, Option<Arc<str>>)>,
    ) -> Result<()> {
        let files = self.project.tree.files_view_mut();
        let lay_over = |(path, text): (RelPath, _)| {
            files.lay_over(path.clone(), text);
            path
        };
        let paths = texts.into_iter().map(lay_over).collect();
        self.refresh(paths)
    }

    /// Takes these files from the disk again.
    pub fn reload(&mut self, paths: &[RelPath]) -> Result<()> {
        paths.iter().for_each(|path| self.project.tree.files_view_mut().lift(path));
        self.refresh(paths.to_vec())
    }

    /// Judges everything.
    pub fn report(&mut self) -> Result<Report> {
        self.settled(|session| session.round(None, session.copy_scan_results(None)))
    }

    /// Like [`Self::report`] for a program that ends soon, which then need not keep its findings and edges.
    pub fn finish(mut self) -> Result<Report> {
        let report = self.settled(|session| {
            session.project.expect_last_round();
            let instances = session.plans.instances.iter_mut();
            let results = instances
                .map(|each| std::mem::take(&mut each.scan_results).into_values().collect())
                .collect();
            session.round(None, results)
        });
        // Freeing a large project piece by piece takes a while.
        std::mem::forget(self);
        report
    }

    /// What can be said of one file between two keystrokes: its own rules and its links. Rules that
    /// compare many files may be left out.
    pub fn report_on(&mut self, path: &RelPath) -> Result<Report> {
        self.settled(|session| session.round(Some(path), session.copy_scan_results(Some(path))))
    }

    /// A file that changed between its scan and its report would get wrong lines, so start over, once.
    fn settled(&mut self, mut round: impl FnMut(&mut Self) -> (Report, bool)) -> Result<Report> {
        let (report, disturbed) = round(self);
        if !disturbed {
            return Ok(report);
        }
        self.start_over()?;
        Ok(round(self).0)
    }

    fn round(&self, focus: Option<&RelPath>, scan_results: Vec<Vec<ScanResult>>) -> (Report, bool) {
        let Self { project, plans, policy, request, scan_log, governing, .. } = self;
        settle(&Round { project, plans, policy, request, scan_log, governing, focus }, scan_results)
    }

    fn copy_scan_results(&self, focus: Option<&RelPath>) -> Vec<Vec<ScanResult>> {
        let copies = self.plans.instances.iter().map(|instance| match focus {
            Some(path) => instance.scan_results.get(path).into_iter().cloned().collect(),
            None => instance.scan_results.values().cloned().collect(),
        });
        copies.collect()
    }

    fn refresh(&mut self, mut paths: Vec<RelPath>) -> Result<()> {
        if paths.iter().any(|path| self.needs_new_plans(path)) {
            return self.start_over();
        }
        let (tree, instances) = (&self.project.tree, &self.plans.instances);
        let is_scanned =
            |path: &RelPath| instances.iter().any(|it| it.active && it.reads(tree.id(path)));
        let unscanned = paths.extract_if(.., |path| !is_scanned(path));
        let updates: Vec<_> =
            unscanned.map(|path| (tree.id(&path), OutlineUpdate::Unknown)).collect();
        self.project.update(updates);
        paths.sort();
        paths.dedup();
        scan(&paths, &mut self.project, &mut self.plans, &mut self.scan_log, &self.request);
        Ok(())
    }

    fn needs_new_plans(&self, path: &RelPath) -> bool {
        let tree = &self.project.tree;
        let is_planned =
            || self.plans.instances.iter().any(|instance| instance.reads(tree.id(path)));
        let only_text_changed =
            tree.stands_as_walked(path) || is_planned() && tree.is_file_now(path);
        self.governing.contains(path) || !only_text_changed
    }

    fn start_over(&mut self) -> Result<()> {
        let (files, workdir) =
            (self.project.tree.files_view().clone(), self.project.workdir.clone());
        *self = Self::open(files, workdir, self.config.clone(), self.request.clone())?;
        Ok(())
    }
}
