//! Takes a group of files from one state to another on disk: all of them, or none.

use std::sync::Arc;

use anyhow::{Result, ensure};
use canonry_syntax::text::RelPath;

use crate::host::write::Root;

/// One file's part. `None` is a file that does not exist.
pub struct Step {
    pub path: RelPath,
    pub from: Option<Arc<str>>,
    pub to: Option<Arc<str>>,
    /// The file whose mode and other attributes it gets.
    pub like: RelPath,
}

/// A file that was not written, and why.
#[derive(Clone, Debug)]
pub struct LeftAlone {
    pub path: RelPath,
    pub reason: String,
}

impl LeftAlone {
    pub(super) fn new(path: &RelPath, error: &anyhow::Error) -> Self {
        Self { path: path.clone(), reason: format!("{error:#}") }
    }

    /// This file, and the others of its group, which stay because it does.
    pub(super) fn with_group<'a>(self, group: impl Iterator<Item = &'a RelPath>) -> Vec<Self> {
        let reason = format!("its change goes together with that of {}", self.path.name());
        let others = group.filter(|&path| *path != self.path);
        let others = others.map(|path| Self { path: path.clone(), reason: reason.clone() });
        [self.clone()].into_iter().chain(others).collect()
    }
}

impl Step {
    fn check(&self, root: &Root) -> Result<()> {
        let unchanged = root.read(&self.path)?.as_deref() == self.from.as_deref();
        ensure!(unchanged, "it has changed on disk since it was read");
        root.ensure_replaceable(&self.path)
    }

    fn take_back(&self, root: &Root) -> Result<()> {
        match &self.from {
            Some(text) => root.stage(&self.path, text.as_bytes(), &self.like)?.commit(),
            None => root.remove(&self.path),
        }
    }
}

/// Whether each file is as its step expects, and may be written.
pub fn check(root: &Root, steps: &[Step]) -> Result<(), LeftAlone> {
    steps
        .iter()
        .try_for_each(|step| step.check(root).map_err(|error| LeftAlone::new(&step.path, &error)))
}

/// Takes the steps and then does `finally`. If anything fails, the files are put back.
pub fn run(
    root: &Root,
    steps: &[Step],
    finally: impl FnOnce() -> Result<(), LeftAlone>,
) -> Result<(), LeftAlone> {
    // New files first and deletions last, so that a kill midway never leaves a text nowhere.
    let mut ordered: Vec<&Step> = steps.iter().collect();
    ordered.sort_by_key(|step| (step.to.is_none(), step.from.is_some()));
    let stage = |step: &&Step| {
        let staged =
            step.to.as_ref().map(|text| root.stage(&step.path, text.as_bytes(), &step.like));
        staged.transpose().map_err(|error| LeftAlone::new(&step.path, &error))
    };
    let staged: Vec<_> = ordered.iter().map(stage).collect::<Result<_, _>>()?;
    // Writing is the slow part, so the last look for a meanwhile edit comes after it.
    check(root, steps)?;

    let mut taken = 0;
    let outcome = ordered.iter().zip(staged).try_for_each(|(step, staged)| {
        let result = staged.map_or_else(|| root.remove(&step.path), |staged| staged.commit());
        taken += usize::from(result.is_ok());
        result.map_err(|error| LeftAlone::new(&step.path, &error))
    });
    outcome.and_then(|()| finally()).map_err(|mut cause| {
        if let Err(error) = ordered[..taken].iter().rev().try_for_each(|step| step.take_back(root))
        {
            cause.reason += &format!("; the change is half made ({error:#}), so undo this run");
        }
        cause
    })
}
