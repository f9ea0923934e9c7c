//! One run of the audit, and what its judging leaves for the summary.

use std::sync::Arc;

use anyhow::Result;
use canonry_model::Invocation;
use canonry_syntax::DataError;
use canonry_syntax::text::RelPath;

use super::conflict::Conflict;
use super::impact::Impact;
use super::layout::WorkspaceFiles;
use super::registry::Registry;
use super::scope::Scope;
use super::settings::Options;
use super::workspace::Workspace;

pub struct Design {
    pub(super) registry: Result<Arc<Registry>, DataError>,
    pub(super) layout: WorkspaceFiles,
    pub(super) files: Vec<RelPath>,
    pub(super) scope: Scope,
    pub(super) options: Options,
    pub(super) invocation: Invocation,
}

#[derive(Default)]
pub struct Outcome {
    /// `None` if the registry is broken.
    pub(super) workspace: Option<Workspace>,
    /// By the tags of the findings.
    pub(super) conflicts: Vec<Conflict>,
    pub(super) impact: Option<Impact>,
    pub(super) not_assessed: Option<String>,
}
