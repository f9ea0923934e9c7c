//! Asks each audit what it makes of the project.

use std::collections::BTreeMap;

use anyhow::Result;
use canonry_content as content;
use canonry_coverage as coverage;
use canonry_design as design;
use canonry_model::{Audit, AuditKind, Invocation, Plan, Summary};
use canonry_placement as placement;
use canonry_project::{FileId, Project};
use canonry_world as world;

use super::Request;
use super::instance::{Instance, erase};
use super::policy::Policy;
use crate::config::Config;

#[derive(Default)]
pub struct Plans {
    /// In the order in which audits have a claim to a concern.
    pub instances: Vec<Instance>,
    pub not_assessed: Vec<(&'static AuditKind, Summary)>,
    pub without_input: Vec<(&'static AuditKind, String)>,
    /// Each file with the index of each instance that reads it; sorted.
    readers: Vec<(FileId, u32)>,
}

impl Plans {
    /// The instances that read `file`, with their indices. A project may have thousands of vaults.
    pub fn readers(&self, file: FileId) -> impl Iterator<Item = (usize, &Instance)> {
        let later = &self.readers[self.readers.partition_point(|&(other, _)| other < file)..];
        let own = later.iter().take_while(move |&&(other, _)| other == file);
        own.map(|&(_, index)| (index as usize, &self.instances[index as usize]))
    }
}

pub fn plan(
    project: &Project,
    config: &Config,
    request: &Request,
    policy: &Policy,
) -> Result<Plans> {
    let call = &Invocation {
        alone: request.only.is_some(),
        paths: request.paths.clone(),
        today: request.today,
    };
    let options = &request.options;
    let mut planner = Planner { project, request, policy, plans: Plans::default() };
    planner.ask(&design::KIND, || design::plan(project, &config.design, &options.design, call))?;
    planner.ask(&world::KIND, || world::plan(project, &config.world, &options.world, call))?;
    planner.ask(&placement::KIND, || {
        placement::plan(project, &config.placement, &options.placement, call)
    })?;
    planner.ask(&coverage::KIND, || {
        let root = config.design.root.as_deref();
        coverage::plan(project, &config.coverage, root, &options.coverage, call)
    })?;
    planner
        .ask(&content::KIND, || content::plan(project, &config.content, &options.content, call))?;
    let mut plans = planner.plans;
    for (index, instance) in (0..).zip(&plans.instances) {
        plans.readers.extend(instance.files.iter().map(|&file| (file, index)));
    }
    plans.readers.sort_unstable();
    Ok(plans)
}

struct Planner<'a> {
    project: &'a Project,
    request: &'a Request,
    policy: &'a Policy,
    plans: Plans,
}

impl Planner<'_> {
    fn ask<A: Audit>(
        &mut self,
        kind: &'static AuditKind,
        plan: impl FnOnce() -> Result<Plan<A>>,
    ) -> Result<()> {
        if self.request.only.is_some_and(|only| only.name != kind.name) {
            return Ok(());
        }
        let active = self.policy.selects_any(kind);
        match plan()? {
            Plan::NoInput(reason) => self.pass_over(kind, reason),
            Plan::NotAssessed(summary) if active => self.plans.not_assessed.push((kind, *summary)),
            Plan::NotAssessed(_) => self.pass_over(kind, NOT_SELECTED.to_owned()),
            Plan::Run(audits) => {
                if !active {
                    self.pass_over(kind, NOT_SELECTED.to_owned());
                }
                self.plans.instances.extend(audits.into_iter().map(|audit| {
                    debug_assert!(audit.files().is_sorted(), "{} must sort its files", kind.name);
                    let wanted = self.policy.wanted(kind);
                    let mut files: Vec<_> =
                        audit.files().iter().map(|it| self.project.tree.id(it)).collect();
                    files.sort_unstable();
                    Instance {
                        kind,
                        wanted,
                        active,
                        files,
                        audit: erase(audit),
                        scan_results: BTreeMap::new(),
                    }
                }));
            }
        }
        Ok(())
    }

    /// `check` just names an audit that has nothing to do; asked for by name, it is not assessed.
    fn pass_over(&mut self, kind: &'static AuditKind, reason: String) {
        if self.request.only.is_some() {
            self.plans
                .not_assessed
                .push((kind, Summary { not_assessed: Some(reason), ..Summary::default() }));
        } else {
            self.plans.without_input.push((kind, reason));
        }
    }
}

const NOT_SELECTED: &str = "none of its rules is selected";
