//! What the template rules share.

use canonry_model::{Rule, Severity};
use canonry_syntax::text::RelPath;

use crate::note::Note;
use crate::rules::base::WARNING;

pub const TEMPLATE: Rule = Rule { group: "templates", ..WARNING };
pub const ADVICE: Rule = Rule { severity: Severity::Advice, ..TEMPLATE };

pub struct Template<'a> {
    pub path: &'a RelPath,
    pub note: Note,
}
