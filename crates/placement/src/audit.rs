//! One run of the audit: the docs that it reads, and what it judges them by.

use canonry_syntax::text::RelPath;

use super::keywords::Matcher;
use super::layout::PersonaFolders;
use super::relocation::Moved;
use super::scope::Scope;

pub struct Placement {
    pub(super) layout: PersonaFolders,
    pub(super) matcher: Matcher,
    /// All of them, since each verdict rests on the others.
    pub(super) docs: Vec<RelPath>,
    pub(super) scope: Scope,
    pub(super) learn: bool,
    pub(super) moved: Vec<Moved>,
}
