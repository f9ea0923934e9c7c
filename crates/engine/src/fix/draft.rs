//! The loop: apply what does not overlap, audit again, until nothing is left. All in memory.

use std::rc::Rc;
use std::sync::Arc;

use anyhow::Result;
use canonry_model::{Fix, Report, Reported, Safety};
use canonry_project::{Project, ReadError};
use canonry_syntax::text::RelPath;

use super::batch::{self, Claims, Texts};
use super::changeset::{Changeset, Revision};
use super::harm::{Additions, Errors, misread};
use super::sift::sift;
use crate::Session;

pub const MAX_ROUNDS: usize = 10;

/// A session with fixes laid over it.
pub struct Draft<'s> {
    session: &'s mut Session,
    state: State,
}

#[derive(Clone)]
struct State {
    /// Of the files as they now are.
    report: Rc<Report>,
    changeset: Changeset,
    dropped: Vec<Dropped>,
    unsettled: bool,
}

/// A fix that was not made.
#[derive(Clone, Debug)]
pub struct Dropped {
    pub path: RelPath,
    pub description: String,
    pub reason: String,
}

impl<'s> Draft<'s> {
    pub fn new(session: &'s mut Session) -> Result<Self> {
        let report = Rc::new(session.report()?);
        let changeset = Changeset::default();
        Ok(Self { session, state: State { report, changeset, dropped: vec![], unsettled: false } })
    }

    pub fn project(&self) -> &Project {
        self.session.project()
    }

    pub fn report(&self) -> Rc<Report> {
        self.state.report.clone()
    }

    pub fn changeset(&self) -> &Changeset {
        &self.state.changeset
    }

    /// The fixes that the last round would not make.
    pub fn dropped(&self) -> &[Dropped] {
        &self.state.dropped
    }

    /// Whether there were still fixes to make after [`MAX_ROUNDS`].
    pub fn unsettled(&self) -> bool {
        self.state.unsettled
    }

    /// Makes each fix that is `wanted` and needs nobody to choose it, to a fixed point.
    pub fn converge(&mut self, wanted: impl Fn(&Reported, &Fix) -> bool) -> Result<()> {
        for round in 0..=MAX_ROUNDS {
            let report = self.report();
            let with_fix = report.findings().filter_map(|each| Some((each, each.sole_fix()?)));
            let fixes = with_fix.filter(|(finding, fix)| wanted(finding, fix)).map(|(_, fix)| fix);
            let fixes: Vec<&Fix> = fixes.collect();
            self.state.unsettled = round == MAX_ROUNDS && fixes.len() > self.dropped().len();
            if round == MAX_ROUNDS || !self.make(&fixes)? {
                break;
            }
        }
        Ok(())
    }

    /// Does `work`, and takes it back unless `keep` likes the files that it changed.
    pub fn tentatively(
        &mut self,
        work: impl FnOnce(&mut Self) -> Result<()>,
        keep: impl FnOnce(&[Revision]) -> bool,
    ) -> Result<bool> {
        let earlier = self.state.clone();
        work(self)?;
        let changed = self.changeset().since(&earlier.changeset);
        let kept = changed.is_empty() || keep(&changed);
        if !kept {
            self.session.change(changed.into_iter().map(|file| (file.path, file.before)))?;
            self.state = earlier;
        }
        Ok(kept)
    }

    /// One round: makes those of `fixes` that overlap no earlier one and do no harm. Returns
    /// whether there were any.
    pub fn make(&mut self, fixes: &[&Fix]) -> Result<bool> {
        self.state.dropped.clear();
        let before = self.read(fixes);
        let mut claims = Claims::default();
        let mut round = Vec::new();
        for &fix in fixes {
            match batch::check(fix, &before) {
                Ok(changes) => round.extend((changes && claims.claim(fix)).then_some(fix)),
                Err(reason) => self.drop_fix(fix, reason),
            }
        }

        let earlier = self.report();
        let (errors, additions) = (Errors::of(&earlier), Additions::of(&earlier));
        let touched: Vec<Vec<_>> = round.iter().map(|fix| batch::paths(fix).collect()).collect();
        let mut laid = Texts::new();
        let mut last_sound = None;
        let sifted = sift(&touched, |set| {
            let fixes: Vec<&Fix> = set.iter().map(|&index| round[index]).collect();
            let after = batch::apply(fixes.iter().copied(), &before);
            let mut harm = misread(self.session.project(), &fixes, &before, &after);
            if harm.is_empty() {
                self.lay(&before, &mut laid, after)?;
                let report = self.session.report()?;
                harm = additions.repeated_in(&report, &fixes);
                harm.extend(errors.added_in(&report));
                last_sound = harm.is_empty().then_some(report).or(last_sound.take());
            }
            Ok(harm)
        })?;

        let kept = sifted.kept.iter().map(|&index| round[index]);
        if !sifted.dropped.is_empty() {
            self.lay(&before, &mut laid, batch::apply(kept.clone(), &before))?;
        }
        self.state.changeset.record(kept, &before, &laid);
        sifted.dropped.iter().for_each(|(index, reason)| self.drop_fix(round[*index], reason));
        if let Some(report) = last_sound {
            self.state.report = Rc::new(report);
        }
        Ok(!sifted.kept.is_empty())
    }

    /// The files that `fixes` touch, but for those that cannot be read exactly.
    fn read(&self, fixes: &[&Fix]) -> Texts {
        let mut paths: Vec<&RelPath> = fixes.iter().flat_map(|fix| batch::paths(fix)).collect();
        paths.sort();
        paths.dedup();
        let files = self.session.project().tree.files_view();
        let read = |path: &RelPath| match files.read(path).and_then(|read| read.exact()) {
            Ok(text) if self.session.has_changed(path, &text) => None,
            Ok(text) => Some((path.clone(), Some(text.into()))),
            Err(ReadError::Missing) => Some((path.clone(), None)),
            Err(_) => None,
        };
        paths.into_iter().filter_map(read).collect()
    }

    /// Has the session read as `before` under `after`, where it read as `before` under `laid`.
    fn lay(&mut self, before: &Texts, laid: &mut Texts, after: Texts) -> Result<()> {
        let lifted = laid.keys().filter(|path| !after.contains_key(*path));
        let restored = lifted.filter_map(|path| before.get_key_value(path));
        let new = after.iter().filter(|&(path, text)| laid.get(path) != Some(text));
        self.session
            .change(restored.chain(new).map(|(path, text)| (path.clone(), text.clone())))?;
        *laid = after;
        Ok(())
    }

    fn drop_fix(&mut self, fix: &Fix, reason: &str) {
        self.state.dropped.push(Dropped {
            path: batch::paths(fix).next().cloned().unwrap_or_default(),
            description: fix.description.to_string(),
            reason: reason.to_owned(),
        });
    }
}

/// The text of one file once its safe fixes are made, if it has any. The session stays as it was.
pub fn safely_fixed(session: &mut Session, path: &RelPath) -> Result<Option<Arc<str>>> {
    let from_disk = !session.project().tree.files_view().is_overlaid(path);
    let wanted = |_: &Reported, fix: &Fix| {
        fix.safety == Safety::Safe && batch::paths(fix).all(|touched| touched == path)
    };
    let mut fixed = None;
    Draft::new(session)?.tentatively(
        |draft| draft.converge(wanted),
        |changed| {
            fixed = changed.first().and_then(|file| file.after.clone());
            false
        },
    )?;
    if from_disk {
        session.reload(std::slice::from_ref(path))?;
    }
    Ok(fixed)
}
