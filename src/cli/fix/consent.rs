//! What the user has allowed, by a flag or by an answer.

use canonry_engine::Request;
use canonry_engine::audits::KINDS;
use canonry_model::{Fix, Reported, Rule, Safety};

/// Which fixes may be made without asking.
#[derive(Clone)]
pub struct Consent {
    pub selected: Vec<&'static Rule>,
    /// The least safe kind that needs no question.
    pub up_to: Option<Safety>,
    /// What a person has said yes to.
    pub agreed: Vec<Topic>,
}

/// What one question is about. To mend a link and to create its note are two decisions.
#[derive(Clone, Copy, PartialEq)]
pub struct Topic {
    pub rule: &'static Rule,
    pub creates_files: bool,
}

impl Topic {
    pub fn of(finding: &Reported, fix: &Fix) -> Self {
        Self { rule: finding.rule, creates_files: fix.creates_a_file() }
    }
}

impl Consent {
    pub fn new(request: &Request, up_to: Option<Safety>) -> Self {
        let names = &request.select;
        let selected = KINDS.iter().flat_map(|kind| {
            let named = |rule: &&Rule| {
                names.is_empty() || names.iter().any(|name| rule.answers_to(name, kind))
            };
            kind.rules.iter().copied().filter(named)
        });
        Self { selected: selected.collect(), up_to, agreed: Vec::new() }
    }

    pub fn covers(&self, finding: &Reported, fix: &Fix) -> bool {
        self.selected.contains(&finding.rule)
            && (Some(fix.safety) <= self.up_to || self.agreed.contains(&Topic::of(finding, fix)))
    }
}
