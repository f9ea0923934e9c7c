//! One planned audit with all that it has scanned, its own types erased.

use std::any::Any;
use std::collections::BTreeMap;

use canonry_model::{Audit, AuditKind, Finding, Findings, Rule, RuleSet, Settled, Skip, Summary};
use canonry_project::{FileId, LeftOut, ParsedFile, Project};
use canonry_syntax::text::RelPath;

pub type AnyFacts = Box<dyn Any + Send>;

pub struct Instance {
    pub kind: &'static AuditKind,
    /// The rules that are selected and on.
    pub wanted: RuleSet,
    /// One with no selected rule is planned all the same, since it still owns its concerns.
    pub active: bool,
    pub audit: Box<dyn Erased>,
    /// The audit's files, sorted.
    pub files: Vec<FileId>,
    /// Only for the files that gave any.
    pub scan_results: BTreeMap<RelPath, ScanResult>,
}

#[derive(Clone, Default)]
pub struct ScanResult {
    pub found: Vec<Finding>,
    pub skipped: Vec<(&'static Rule, Skip)>,
}

pub trait Erased: Send + Sync {
    fn files(&self) -> &[RelPath];
    fn misses(&self, place: &LeftOut) -> bool;
    fn reads_lossily(&self) -> bool;
    fn claims(&self, project: &Project, finding: &Finding) -> bool;
    fn scan(&self, file: &ParsedFile, out: &mut Findings) -> AnyFacts;
    /// Replaces what is known of a file. Quickest in path order.
    fn store(&mut self, path: &RelPath, facts: Option<AnyFacts>);
    fn judge<'a>(&'a self, project: &'a Project, out: &mut Findings) -> Box<dyn Judged + 'a>;
}

pub trait Judged {
    fn keeps(&self, finding: &Finding) -> bool;
    fn amend(&self, finding: &mut Finding);
    fn summarize(self: Box<Self>, settled: &Settled) -> Summary;
}

struct Adapter<A: Audit> {
    audit: A,
    facts: Vec<(RelPath, A::Facts)>,
}

struct Judgement<'a, A: Audit> {
    audit: &'a A,
    project: &'a Project,
    outcome: A::Outcome,
}

pub fn erase<A: Audit>(audit: A) -> Box<dyn Erased> {
    Box::new(Adapter { facts: Vec::with_capacity(audit.files().len()), audit })
}

impl Instance {
    pub fn reads(&self, file: FileId) -> bool {
        self.files.binary_search(&file).is_ok()
    }
}

impl<A: Audit> Erased for Adapter<A> {
    fn files(&self) -> &[RelPath] {
        self.audit.files()
    }

    fn misses(&self, place: &LeftOut) -> bool {
        self.audit.misses(place)
    }

    fn reads_lossily(&self) -> bool {
        A::READS_LOSSILY
    }

    fn claims(&self, project: &Project, finding: &Finding) -> bool {
        self.audit.claims(project, finding)
    }

    fn scan(&self, file: &ParsedFile, out: &mut Findings) -> AnyFacts {
        Box::new(self.audit.scan(file, out))
    }

    fn store(&mut self, path: &RelPath, facts: Option<AnyFacts>) {
        let facts = facts.and_then(|facts| facts.downcast::<A::Facts>().ok());
        let place = match self.facts.last() {
            Some((last, _)) if last >= path => {
                self.facts.binary_search_by(|(known, _)| known.cmp(path))
            }
            _ => Err(self.facts.len()),
        };
        match (place, facts) {
            (Ok(index), Some(facts)) => self.facts[index].1 = *facts,
            (Ok(index), None) => _ = self.facts.remove(index),
            (Err(index), Some(facts)) => self.facts.insert(index, (path.clone(), *facts)),
            (Err(_), None) => {}
        }
    }

    fn judge<'a>(&'a self, project: &'a Project, out: &mut Findings) -> Box<dyn Judged + 'a> {
        let outcome = self.audit.judge(project, &self.facts, out);
        Box::new(Judgement { audit: &self.audit, project, outcome })
    }
}

impl<A: Audit> Judged for Judgement<'_, A> {
    fn keeps(&self, finding: &Finding) -> bool {
        self.audit.keeps(self.project, &self.outcome, finding)
    }

    fn amend(&self, finding: &mut Finding) {
        self.audit.amend(&self.outcome, finding);
    }

    fn summarize(self: Box<Self>, settled: &Settled) -> Summary {
        self.audit.summarize(self.project, self.outcome, settled)
    }
}
