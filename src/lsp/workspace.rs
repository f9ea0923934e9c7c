//! One project and its open files. An edit has that file judged at once; judging the whole project
//! waits for a save or a pause.

use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;
use std::sync::Arc;

use anyhow::{Context, Result};
use canonry_content::Build;
use canonry_engine::baseline::Baseline;
use canonry_engine::config;
use canonry_engine::fix;
use canonry_engine::{Request, Session};
use canonry_model::{Report, Reported};
use canonry_project::Files;
use canonry_project::Workdir;
use canonry_syntax::text::RelPath;
use jiff::civil::Date;

use super::document::OpenDocument;
use crate::host::{self, Disk};

pub struct Workspace {
    root: PathBuf,
    today: fn() -> Date,
    pub documents: BTreeMap<RelPath, OpenDocument>,
    /// Opened when it is first needed, and again after it failed or its settings changed.
    session: Option<Session>,
    baseline: Option<RelPath>,
    /// Since the session last read the disk.
    changed: BTreeSet<RelPath>,
    /// Nothing has changed since the whole project was judged.
    is_judged: bool,
    /// Left here each time that the whole project is judged.
    pub folders_to_watch: Option<BTreeSet<RelPath>>,
}

impl Workspace {
    pub fn new(root: PathBuf, today: fn() -> Date) -> Self {
        Self {
            root,
            today,
            documents: BTreeMap::new(),
            session: None,
            baseline: None,
            changed: BTreeSet::new(),
            is_judged: true,
            folders_to_watch: None,
        }
    }

    /// The text of a file that is not open.
    pub fn read(&self, path: &RelPath) -> Option<String> {
        Files::new(Disk::new(&self.root)).read(path).ok()?.exact().ok()
    }

    /// Whether the open files may have findings that only judging the whole project would give.
    pub fn is_behind(&self) -> bool {
        !self.is_judged && !self.documents.is_empty()
    }

    /// Notes that a file was opened, saved or closed, or changed on disk.
    pub fn changed(&mut self, path: RelPath) {
        let holds_settings = path.is_root()
            || path.as_str() == config::FILE_NAME
            || self.baseline.as_ref() == Some(&path);
        if holds_settings {
            self.session = None;
        }
        self.changed.insert(path);
        self.is_judged = false;
    }

    /// Judges the edited files alone, and names them.
    pub fn judge_edits(&mut self) -> Result<Vec<RelPath>> {
        let edited = self.documents.iter_mut().filter(|(_, document)| document.is_edited);
        let texts: Vec<_> = edited
            .map(|(path, document)| {
                document.is_edited = false;
                (path.clone(), Some(document.text().clone()))
            })
            .collect();
        let paths: Vec<RelPath> = texts.iter().map(|(path, _)| path.clone()).collect();
        if paths.is_empty() {
            return Ok(paths);
        }
        self.is_judged = false;
        let mut session = self.take_session(|session| session.change(texts))?;
        for (path, document) in self.documents.iter_mut().filter(|(path, _)| paths.contains(path)) {
            // A hidden or ignored file that the tree has not met has each keystroke walk it anew.
            session.project().tree.find(path);
            document.own = findings(session.report_on(path)?).collect();
        }
        self.session = Some(session);
        Ok(paths)
    }

    /// Judges the whole project if it is behind, and names the open files.
    pub fn judge_project(&mut self) -> Result<Vec<RelPath>> {
        // After a fault nothing is left to do until the next change.
        self.judge_edits().inspect_err(|_| self.is_judged = true)?;
        if !self.is_behind() {
            return Ok(Vec::new());
        }
        self.is_judged = true;
        self.refresh()?;
        let mut session = self.take_session(|_| Ok(()))?;
        let mut by_path: BTreeMap<RelPath, Vec<Reported>> = BTreeMap::new();
        for finding in findings(session.report()?) {
            by_path.entry(finding.at.path.clone()).or_default().push(finding);
        }
        for (path, document) in &mut self.documents {
            let own: Vec<Reported> = findings(session.report_on(path)?).collect();
            document.settle(by_path.remove(path).unwrap_or_default(), &own);
        }
        let mut folders = session.folders();
        folders.extend(self.baseline.as_ref().map(RelPath::parent));
        self.folders_to_watch = Some(folders);
        self.session = Some(session);
        Ok(self.documents.keys().cloned().collect())
    }

    /// Has the session take in what has changed on disk.
    pub fn refresh(&mut self) -> Result<()> {
        let mut changed = Vec::from_iter(std::mem::take(&mut self.changed));
        changed.retain(|path| !self.documents.contains_key(path));
        let session = self.take_session(|session| {
            // An editor's save makes files that are gone at once, and need no new walk.
            let tree = &session.project().tree;
            changed.retain(|path| tree.size(path).is_some() || tree.find(path).is_some());
            if changed.is_empty() { Ok(()) } else { session.reload(&changed) }
        })?;
        self.session = Some(session);
        Ok(())
    }

    /// Like [`Self::refresh`], also where no open file has had the folders watched.
    pub fn reread(&mut self) -> Result<()> {
        if self.documents.is_empty() {
            self.session = None;
        }
        self.refresh()
    }

    pub fn session(&self) -> Result<&Session> {
        self.session.as_ref().context("the project has not been read")
    }

    /// The text of an open file with every safe fix applied, if that changes it.
    pub fn fixed(&mut self, path: &RelPath) -> Result<Option<Arc<str>>> {
        let mut session = self.take_session(|_| Ok(()))?;
        let fixed = fix::safely_fixed(&mut session, path)?;
        self.session = Some(session);
        Ok(fixed)
    }

    /// The session, brought up to date. Whoever takes it gives it back only if all went well.
    fn take_session(&mut self, update: impl FnOnce(&mut Session) -> Result<()>) -> Result<Session> {
        match self.session.take() {
            Some(mut session) => update(&mut session).map(|()| session),
            None => self.open(),
        }
    }

    fn open(&mut self) -> Result<Session> {
        let mut files = Files::new(Disk::new(&self.root));
        let config = host::project_config(&self.root).context(config::FILE_NAME)?;
        self.baseline = config.baseline.as_ref().and_then(|path| RelPath::root().resolve(path));
        let baseline = config.baseline.as_ref().map(|path| {
            let read = || Baseline::parse(&host::read_text(&self.root.join(path))?);
            read().with_context(|| format!("the baseline {path}"))
        });
        let baseline = baseline.transpose()?.map(Arc::new);
        let mut request = Request { baseline, ..Request::new((self.today)()) };
        request.options.content.build = Build::None;
        for (path, document) in &self.documents {
            files.lay_over(path.clone(), Some(document.text().clone()));
        }
        Session::open(files, Workdir::new(&self.root, &self.root), Arc::new(config), request)
    }
}

fn findings(report: Report) -> impl Iterator<Item = Reported> {
    report.audits.into_iter().flat_map(|audit| audit.findings)
}
