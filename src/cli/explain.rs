//! `canonry explain`: a rule's page, or the list of rules.

use anyhow::Result;
use canonry_engine::audits::{self, KINDS};
use canonry_model::AuditKind;
use canonry_report::rule_page;

#[derive(clap::Args)]
pub struct Arguments {
    /// A rule; or a group or an audit, to list its rules
    #[arg(value_name = "RULE")]
    name: Option<String>,
}

pub fn text(arguments: &Arguments) -> Result<String> {
    let name = arguments.name.as_deref();
    name.map(audits::check_name).transpose()?;
    let mut rules = KINDS.iter().flat_map(|kind| kind.rules.iter().map(move |rule| (kind, rule)));
    let named = name.and_then(|name| rules.find(|(_, rule)| rule.name.eq_ignore_ascii_case(name)));
    Ok(match named {
        Some((kind, rule)) => rule_page::rule(kind, rule),
        None => KINDS.iter().filter_map(|kind| list(kind, name)).collect::<Vec<_>>().join("\n"),
    })
}

/// The audit's rules that answer to `name`, if it has any.
fn list(kind: &AuditKind, name: Option<&str>) -> Option<String> {
    let rules =
        || kind.rules.iter().filter(|rule| name.is_none_or(|name| rule.answers_to(name, kind)));
    let name_width = rules().map(|rule| rule.name.len()).max()?;
    let group_width = rules().map(|rule| rule.group.len()).max()?;
    let rows = rules().map(|rule| {
        format!(
            "  {:name_width$}  {:7}  {:group_width$}  {}\n",
            rule.name, rule.severity, rule.group, rule.summary
        )
    });
    Some(format!("{}: {}\n{}", kind.name, kind.summary, rows.collect::<String>()))
}
