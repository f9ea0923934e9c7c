//! What every command starts from: the project, its config, and the shared options.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context as _, Result, bail};
use canonry_engine::baseline::Baseline;
use canonry_engine::config::{self, Config};
use canonry_engine::{Extras, Request, Session, discover};
use canonry_model::{AuditKind, Report};
use canonry_project::{Files, Project, ReadError, Workdir};
use canonry_report::Format;
use canonry_syntax::text::RelPath;

use super::Console;
use super::destination::Destination;
use super::shared::{SharedOptions, Since};
use crate::host::{self, Disk};

pub struct Context<'a> {
    pub shared: &'a SharedOptions,
    pub console: &'a Console,
    pub workdir: Workdir,
    pub config: Arc<Config>,
    /// The arguments as typed, without the program's name.
    pub command_line: String,
    /// The working directory of the user's shell, which `-C` does not change.
    pub started_in: PathBuf,
}

impl<'a> Context<'a> {
    pub fn new(
        shared: &'a SharedOptions,
        arguments: &[OsString],
        folder: &Path,
        console: &'a Console,
    ) -> Result<Self> {
        let named = shared.directory.as_deref().unwrap_or(Path::new("."));
        let current = host::real_path(&folder.join(named)).ok().filter(|path| path.is_dir());
        let current = current.with_context(|| format!("{} is not a folder", named.display()))?;
        let workdir = Workdir::new(&host::project_root(&current), &current);
        let words: Vec<_> = arguments.iter().skip(1).map(|word| word.to_string_lossy()).collect();
        let command_line = words.join(" ");
        let (config, started_in) = (Arc::default(), host::real_path(folder).unwrap_or(current));
        let mut context = Self { shared, console, workdir, config, command_line, started_in };
        context.load_config()?;
        Ok(context)
    }

    pub fn load_config(&mut self) -> Result<()> {
        let workdir = &self.workdir;
        self.config = Arc::new(match &self.shared.config {
            Some(named) => host::read_text(&workdir.absolute(named))
                .map_err(Into::into)
                .and_then(|text| Config::parse(&text))
                .with_context(|| named.display().to_string())?,
            None => host::project_config(workdir.root())
                .with_context(|| workdir.display(&RelPath::new(config::FILE_NAME)))?,
        });
        Ok(())
    }

    /// Turns to the project at `root`, from the same working directory.
    pub fn enter(&mut self, root: &Path) -> Result<()> {
        self.workdir = Workdir::new(root, &self.workdir.absolute("."));
        self.load_config()
    }

    /// The `PATH`s that narrow a report. With none typed, a run from below the root has its own folder.
    /// If the first lies outside this project, its project is audited instead.
    pub fn paths(&mut self, typed: &[PathBuf]) -> Result<Vec<RelPath>> {
        if let Some(first) = typed.first().filter(|first| self.locate(first).is_none()) {
            let target = host::real_path(&self.workdir.absolute(first))
                .with_context(|| first.display().to_string())?;
            let folder = if target.is_dir() { &target } else { target.parent().unwrap_or(&target) };
            self.enter(&host::project_root(folder))?;
        }
        let mut paths: Vec<RelPath> =
            typed.iter().map(|path| self.existing(path)).collect::<Result<_>>()?;
        if typed.is_empty() {
            paths.push(self.workdir.folder.clone());
        }
        Ok(if paths.iter().any(RelPath::is_root) { Vec::new() } else { paths })
    }

    /// A typed path as the disk spells it, which must exist within the project.
    pub fn existing(&self, typed: &Path) -> Result<RelPath> {
        let Some(path) = self.locate(typed) else {
            bail!("{} is outside the project", typed.display())
        };
        self.files()
            .spelling(&path)
            .with_context(|| format!("{}: no such file or folder", typed.display()))
    }

    /// A typed `PATH` or `PATH#ID`. A name may hold a `#` itself.
    pub fn existing_with_id<'t>(&self, typed: &'t str) -> Result<(RelPath, Option<&'t str>)> {
        let missing = match self.existing(Path::new(typed)) {
            Ok(path) => return Ok((path, None)),
            Err(error) => error,
        };
        for (mark, _) in typed.rmatch_indices('#') {
            if let Ok(path) = self.existing(Path::new(&typed[..mark])) {
                return Ok((path, Some(&typed[mark + 1..])));
            }
        }
        Err(missing)
    }

    /// An absolute path may reach the project through a symlink, as `/tmp` does on macOS.
    pub fn locate(&self, typed: &Path) -> Option<RelPath> {
        let (workdir, absolute) = (&self.workdir, self.workdir.absolute(typed));
        let real =
            || host::real_path(&absolute).ok().or_else(|| host::with_real_folders(&absolute));
        workdir.locate(typed).or_else(|| workdir.locate(real()?))
    }

    pub fn destination(&self) -> Destination<'a> {
        match &self.shared.output {
            Some(file) => Destination::File(self.workdir.absolute(file)),
            None => Destination::Stdout(self.console),
        }
    }

    pub fn files(&self) -> Files {
        Files::new(Disk::new(self.workdir.root()))
    }

    /// A request with the shared options, for one audit or for all.
    pub fn request(
        &self,
        only: Option<&'static AuditKind>,
        paths: Vec<RelPath>,
    ) -> Result<Request> {
        let SharedOptions { format, rules, fail_on, quiet, .. } = self.shared;
        let trimmed = |names: &[String]| names.iter().map(|name| name.trim().to_owned()).collect();
        Ok(Request {
            only,
            paths,
            select: trimmed(&rules.select),
            ignore: trimmed(&rules.ignore),
            fail_on: fail_on.unwrap_or(self.config.fail_on),
            baseline: self.load_baseline()?.map(Arc::new),
            extras: Extras {
                excerpts: format.shows_source(),
                code_scanning: *format == Format::Sarif,
                document: *format == Format::Markdown,
                details: *format == Format::Json,
            },
            progress: self.console.progress().filter(|_| !quiet),
            ..Request::new(self.shared.today())
        })
    }

    /// The baseline that a flag or the config names. Under `--write-baseline` that is the file as it
    /// stands, so that the report tells what to add to it and what to drop.
    fn load_baseline(&self) -> Result<Option<Baseline>> {
        let to_write = self.shared.write_baseline.as_deref();
        let (named, path) =
            match (to_write.or(self.shared.baseline.as_deref()), &self.config.baseline) {
                (Some(typed), _) => (typed, self.workdir.absolute(typed)),
                (None, Some(configured)) => {
                    (Path::new(configured), self.workdir.root().join(configured))
                }
                (None, None) => return Ok(None),
            };
        let baseline = match host::read_text(&path) {
            Err(ReadError::Missing) if to_write.is_some() => return Ok(None),
            Ok(text) if to_write.is_some() && text.trim().is_empty() => return Ok(None),
            read => read.map_err(Into::into).and_then(|text| Baseline::parse(&text)),
        };
        baseline.map(Some).with_context(|| format!("the baseline {}", named.display()))
    }

    /// Under `--since`, narrows the request to what is new.
    pub fn since(&self, since: &Since, request: Request) -> Result<Request> {
        match &since.revision {
            Some(revision) => request.since(revision, self.files(), &self.workdir, &self.config),
            None => Ok(request),
        }
    }

    /// The project's files, sites and vaults, with nothing audited.
    pub fn project(&self) -> Result<Project> {
        let request = Request::new(self.shared.today());
        discover(self.files(), self.workdir.clone(), &self.config, &request)
    }

    /// Like [`Self::project`], with the links of `paths` even where git ignores those.
    pub fn project_with(&self, paths: &[RelPath]) -> Result<Project> {
        let project = self.project()?;
        let tree = &project.tree;
        let mut ignored = paths.to_vec();
        ignored.retain(|path| !tree.is_walked(path) && tree.is_git_ignored(path));
        if ignored.is_empty() {
            return Ok(project);
        }
        ignored.sort_unstable();
        let request = Request { paths: ignored, ..Request::new(self.shared.today()) };
        discover(self.files(), self.workdir.clone(), &self.config, &request)
    }

    pub fn open(&self, request: Request) -> Result<Session> {
        Session::open(self.files(), self.workdir.clone(), self.config.clone(), request)
    }

    /// For a run that ends soon after: the session's memory is not given back.
    pub fn audit(&self, request: Request) -> Result<Report> {
        self.open(request)?.finish()
    }

    /// Whether the user agrees, by `--yes` or at the terminal.
    pub fn consents(&self, question: &str) -> bool {
        self.shared.yes || self.console.confirm(question)
    }

    /// Whether a person is reading the report, and may be asked about it.
    pub fn is_attended(&self) -> bool {
        let SharedOptions { format, yes, watch, write_baseline, .. } = self.shared;
        let is_unattended = *yes || *watch || write_baseline.is_some();
        self.console.interactive && *format == Format::Text && !is_unattended
    }
}
