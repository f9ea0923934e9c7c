//! Which rules count, and how severely: `--select`, `--ignore`, `[rules]` and `[[overrides]]`.

use anyhow::Result;
use canonry_model::{AuditKind, FILE_UNREADABLE, Finding, Rule, RuleSet, Severity};
use canonry_syntax::text::{GlobGroups, RelPath};

use super::Request;
use crate::audits;
use crate::config::{Config, Level, Levels};

pub struct Policy {
    select: Vec<String>,
    ignore: Vec<String>,
    levels: Levels,
    overrides: Vec<Levels>,
    /// The paths of all overrides, so that a file is matched once however many there are.
    override_paths: GlobGroups,
}

impl Policy {
    pub fn new(config: &Config, request: &Request) -> Result<Self> {
        request
            .select
            .iter()
            .chain(&request.ignore)
            .try_for_each(|name| audits::check_name(name))?;
        Ok(Self {
            select: request.select.clone(),
            ignore: request.ignore.clone(),
            levels: config.rules.clone(),
            overrides: config.overrides.iter().map(|each| each.rules.clone()).collect(),
            override_paths: GlobGroups::new(config.overrides.iter().map(|each| &each.paths[..]))?,
        })
    }

    pub fn is_selected(&self, kind: &AuditKind, rule: &Rule) -> bool {
        let named_in = |names: &[String]| names.iter().any(|name| rule.answers_to(name, kind));
        // Whatever was asked for, a file that could not be read has not passed it.
        let selected = self.select.is_empty() || rule == &FILE_UNREADABLE || named_in(&self.select);
        selected && !named_in(&self.ignore)
    }

    /// Whether `--select` and `--ignore` leave the audit anything to do.
    pub fn selects_any(&self, kind: &AuditKind) -> bool {
        let asked_for = |rule: &Rule| {
            rule != &FILE_UNREADABLE || self.select.iter().any(|name| rule.answers_to(name, kind))
        };
        kind.rules.iter().any(|rule| self.is_selected(kind, rule) && asked_for(rule))
    }

    /// The rules that are selected, and on for at least some paths.
    pub fn wanted(&self, kind: &AuditKind) -> RuleSet {
        let is_on = |rule: &Rule| {
            let mut overridden =
                self.overrides.iter().filter_map(|levels| level(levels, kind, rule));
            level(&self.levels, kind, rule) != Some(Level::Off)
                || overridden.any(|level| level != Level::Off)
        };
        kind.rules
            .iter()
            .copied()
            .filter(|rule| self.is_selected(kind, rule) && is_on(rule))
            .collect()
    }

    pub fn levels_at(&self, path: &RelPath) -> FileLevels<'_> {
        let matching = self.override_paths.matching(path).into_iter().rev();
        FileLevels(matching.map(|index| &self.overrides[index]).chain([&self.levels]).collect())
    }
}

/// The tables of levels that hold for one file, the strongest first.
pub struct FileLevels<'p>(Vec<&'p Levels>);

impl FileLevels<'_> {
    /// `None` where the rule is off.
    pub fn severity(&self, kind: &AuditKind, finding: &Finding) -> Option<Severity> {
        match self.0.iter().find_map(|levels| level(levels, kind, finding.rule)) {
            Some(level) => level.severity(),
            None => Some(finding.default_severity()),
        }
    }
}

/// The rule's own entry wins over its group's, and that over its audit's.
fn level(levels: &Levels, kind: &AuditKind, rule: &Rule) -> Option<Level> {
    [rule.name, rule.group, kind.name].into_iter().find_map(|name| {
        levels.iter().find(|(key, _)| key.eq_ignore_ascii_case(name)).map(|(_, &level)| level)
    })
}
