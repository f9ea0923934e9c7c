//! The words that audits, the engine and the reporters share.

mod account;
mod audit;
mod finding;
mod findings;
mod report;
mod rule;
mod summary;
mod tally;

pub use account::FileAccount;
pub use audit::{Audit, Invocation, Plan, Settled};
pub use finding::{Change, Finding, Fix, Location, Safety};
pub use findings::{Findings, Skip};
pub use report::{
    AuditReport, Check, CodeScanning, Edit, Excerpt, Fingerprint, Related, Report, Reported, Since,
    Status, Verdict,
};
pub use rule::{AuditKind, Concern, Example, FILE_UNREADABLE, Rule, RuleSet, Severity};
pub use summary::{Bar, Block, Export, ExportBody, Figure, GraphNode, Question, Summary, Tone};
pub use tally::SeverityCounts;
