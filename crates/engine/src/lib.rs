//! Runs audits: discover, plan, scan, judge, settle. It reads files and never writes one.

mod account;
pub mod audits;
pub mod baseline;
mod checks;
mod code_scanning;
pub mod config;
mod discovery;
mod fingerprint;
pub mod fix;
mod ignores;
mod instance;
pub mod link_lists;
mod locate;
mod plan;
mod policy;
pub mod refactor;
mod round;
mod scan;
mod session;
mod settle;
mod since;

use std::collections::BTreeMap;
use std::sync::Arc;

use canonry_content as content;
use canonry_coverage as coverage;
use canonry_design as design;
use canonry_model::AuditKind;
use canonry_placement as placement;
use canonry_syntax::text::RelPath;
use canonry_world as world;
use jiff::civil::Date;

use crate::config::FailOn;
use baseline::Baseline;
pub use discovery::discover;
pub use session::Session;
pub use since::Earlier;

/// What to audit, and what to say of it.
#[derive(Clone)]
pub struct Request {
    /// One audit by its own command; `None` for every audit that applies.
    pub only: Option<&'static AuditKind>,
    pub options: Options,
    /// Narrows what is reported, never what is known. Empty for the whole project. These are read
    /// wherever they lie, unless the config excludes them.
    pub paths: Vec<RelPath>,
    /// The `paths` are those of a commit, and nobody chose them: they only narrow the report.
    pub is_hook: bool,
    /// Rules, groups or audits. Empty selects all.
    pub select: Vec<String>,
    pub ignore: Vec<String>,
    pub fail_on: FailOn,
    pub today: Date,
    pub baseline: Option<Arc<Baseline>>,
    /// Under `--since`, what is not new.
    pub earlier: Option<Arc<Earlier>>,
    /// In an audit of an earlier commit, the later name of each file that has one.
    pub renamed: Arc<BTreeMap<RelPath, RelPath>>,
    pub extras: Extras,
    pub progress: Option<Progress>,
}

/// What each audit's own command adds.
#[derive(Clone, Default)]
pub struct Options {
    pub content: content::Options,
    pub world: world::Options,
    pub design: design::Options,
    pub coverage: coverage::Options,
    pub placement: placement::Options,
}

/// What only some formats need of each finding, and the others should not pay for.
#[derive(Clone, Copy, Default)]
pub struct Extras {
    pub excerpts: bool,
    pub code_scanning: bool,
    /// Its lines in the Markdown report.
    pub document: bool,
    /// Its own part of the JSON report.
    pub details: bool,
}

/// Told, from any thread, how many files of how many have been scanned.
pub type Progress = Arc<dyn Fn(usize, usize) + Send + Sync>;

impl Request {
    /// Every audit that applies, on the whole project.
    pub fn new(today: Date) -> Self {
        Self {
            only: None,
            options: Options::default(),
            paths: Vec::new(),
            is_hook: false,
            select: Vec::new(),
            ignore: Vec::new(),
            fail_on: FailOn::default(),
            today,
            baseline: None,
            earlier: None,
            renamed: Arc::default(),
            extras: Extras { details: true, ..Extras::default() },
            progress: None,
        }
    }
}
