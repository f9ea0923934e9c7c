//! Which rules count, and how severely: `--select`, `--ignore`, `[rules]` and `[[overrides]]`.

use anyhow::Result;
use canonry_model::{AuditKind, FILE_UNREADABLE, Rule, Severity};
use canonry_syntax::text::{RelPath, glob_set};
use globset::GlobSet;

use super::Request;
use crate::audits;
use crate::config::{Config, Level, Levels};

pub struct Policy {
    select: Vec<String>,
    ignore: Vec<String>,
    levels: Levels,
    overrides: Vec<(GlobSet, Levels)>,
}

impl Policy {
    pub fn new(config: &Config, request: &Request) -> Result<Self> {
        request
            .select
            .iter()
            .chain(&request.ignore)
            .try_for_each(|name| audits::check_name(name))?;
        let overrides =
            config.overrides.iter().map(|each| Ok((glob_set(&each.paths)?, each.rules.clone())));
        Ok(Self {
            select: request.select.clone(),
            ignore: request.ignore.clone(),
            levels: config.rules.clone(),
            overrides: overrides.collect::<Result<_>>()?,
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
    pub fn wanted(&self, kind: &AuditKind) -> Vec<&'static Rule> {
        let is_on = |rule: &Rule| {
            let mut overridden =
                self.overrides.iter().filter_map(|(_, levels)| level(levels, kind, rule));
            level(&self.levels, kind, rule) != Some(Level::Off)
                || overridden.any(|level| level != Level::Off)
        };
        kind.rules
            .iter()
            .copied()
            .filter(|rule| self.is_selected(kind, rule) && is_on(rule))
            .collect()
    }

    /// `None` where the rule is off.
    pub fn severity(&self, kind: &AuditKind, rule: &Rule, path: &RelPath) -> Option<Severity> {
        let matching =
            self.overrides.iter().rev().filter(|(paths, _)| paths.is_match(path.as_str()));
        let mut tables = matching.map(|(_, levels)| levels).chain([&self.levels]);
        tables
            .find_map(|levels| level(levels, kind, rule))
            .map_or(Some(rule.severity), Level::severity)
    }
}

/// The rule's own entry wins over its group's, and that over its audit's.
fn level(levels: &Levels, kind: &AuditKind, rule: &Rule) -> Option<Level> {
    [rule.name, rule.group, kind.name].into_iter().find_map(|name| {
        levels.iter().find(|(key, _)| key.eq_ignore_ascii_case(name)).map(|(_, &level)| level)
    })
}
