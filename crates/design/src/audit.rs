//! One run of the audit, and what its judging leaves for the summary.

use std::sync::Arc;

use canonry_game::unikit::layout::WorkspaceFiles;
use canonry_game::unikit::page::Page;
use canonry_game::unikit::registry::Registry;
use canonry_game::unikit::workspace::Workspace;
use canonry_model::{Figure, Invocation};
use canonry_syntax::DataError;
use canonry_syntax::text::RelPath;

use super::conflict::Conflict;
use super::impact::Impact;
use super::scope::Scope;
use super::settings::Options;
use super::studio::{Document, Studio};

pub struct Design {
    pub(super) layout: Layout,
    pub(super) files: Vec<RelPath>,
    pub(super) scope: Scope,
    pub(super) options: Options,
    pub(super) invocation: Invocation,
}

/// What was read of the design before its documents are.
pub(super) enum Layout {
    Unikit { registry: Result<Arc<Registry>, DataError>, files: WorkspaceFiles },
    Studio(Box<Studio>),
}

/// What is kept of one document.
pub enum Facts {
    Unikit(Arc<Page>),
    Studio(Document),
}

#[derive(Default)]
pub struct Outcome {
    /// Of a unikit-ai design whose registry is not broken.
    pub(super) workspace: Option<Workspace>,
    /// By the tags of the findings.
    pub(super) conflicts: Vec<Conflict>,
    pub(super) impact: Option<Impact>,
    pub(super) graph: Option<Figure>,
    pub(super) not_assessed: Option<String>,
}
