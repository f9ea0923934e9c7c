//! All that one round of judging and settling looks at.

use canonry_project::Project;
use canonry_syntax::text::RelPath;
use rustc_hash::FxHashSet;

use super::Request;
use super::plan::Plans;
use super::policy::Policy;
use super::scan::ScanLog;

pub struct Round<'a> {
    pub project: &'a Project,
    pub plans: &'a Plans,
    pub policy: &'a Policy,
    pub request: &'a Request,
    pub scan_log: &'a ScanLog,
    /// The files that discovery and the plans were made from.
    pub governing: &'a FxHashSet<RelPath>,
    /// The one file that an editor is waiting for.
    pub focus: Option<&'a RelPath>,
}

impl Round<'_> {
    pub fn paths(&self) -> &[RelPath] {
        self.focus.map_or(&self.request.paths, std::slice::from_ref)
    }

    pub fn reports(&self, path: &RelPath) -> bool {
        path.is_in_scope(self.paths()) && !self.project.is_excluded(path)
    }
}
