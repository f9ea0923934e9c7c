//! The five audits, and the names by which users select their rules.

use canonry_model::AuditKind;
use canonry_syntax::text::nearest;

/// In the order of reports.
pub static KINDS: [&AuditKind; 5] = [
    &canonry_content::KIND,
    &canonry_world::KIND,
    &canonry_design::KIND,
    &canonry_coverage::KIND,
    &canonry_placement::KIND,
];

fn all_names() -> impl Iterator<Item = &'static str> {
    let of_audit = |kind: &&'static AuditKind| {
        kind.rules.iter().flat_map(|rule| [rule.name, rule.group]).chain([kind.name])
    };
    KINDS.iter().flat_map(of_audit)
}

/// Whether `name` is a rule, a group or an audit.
pub fn is_known(name: &str) -> bool {
    all_names().any(|other| other.eq_ignore_ascii_case(name))
}

pub fn nearest_name(name: &str) -> Option<&'static str> {
    nearest(name, all_names())
}

/// Fails on a misspelt name, which would select nothing.
pub fn check_name(name: &str) -> anyhow::Result<()> {
    if is_known(name) {
        return Ok(());
    }
    let hint = match nearest_name(name) {
        Some(near) => format!("did you mean `{near}`?"),
        None => "`canonry explain` lists them".to_owned(),
    };
    anyhow::bail!("no rule, group or audit is called `{name}`; {hint}")
}
