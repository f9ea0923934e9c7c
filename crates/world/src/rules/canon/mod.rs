//! Notes held against the vault's own habits: the names that it uses, the values of its properties,
//! and what its notes of one kind have. A habit can be broken on purpose, so all this is advice.

pub mod names;
pub mod properties;

use canonry_model::{Rule, Severity};

const CANON: Rule = Rule::base(Severity::Advice, "consistency");
