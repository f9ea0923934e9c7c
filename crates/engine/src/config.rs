//! `canonry.toml`: what all audits share, and a table of each audit's own settings.

use std::collections::BTreeMap;

use anyhow::{Result, anyhow};
use canonry_content as content;
use canonry_coverage as coverage;
use canonry_design as design;
use canonry_model::Severity;
use canonry_placement as placement;
use canonry_syntax::text::{BOM, LineIndex, nearest};
use canonry_world as world;
use serde::Deserialize;

use crate::audits;

pub const FILE_NAME: &str = "canonry.toml";

/// Settings for Canonry. No audit needs any.
#[derive(Clone, Debug, Default, Deserialize, schemars::JsonSchema)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub struct Config {
    /// Globs of files that are not audited. They can still be linked to.
    pub exclude: Vec<String>,
    /// The lowest severity that makes the exit status 1.
    pub fail_on: FailOn,
    /// A baseline file, from the project root. Findings recorded there are not reported.
    pub baseline: Option<String>,
    /// A severity, or "off", for a rule, a group or an audit.
    pub rules: Levels,
    /// Other levels for some paths. A later override wins.
    pub overrides: Vec<Override>,
    pub content: content::Settings,
    pub world: world::Settings,
    pub design: design::Settings,
    pub coverage: coverage::Settings,
    pub placement: placement::Settings,
}

pub type Levels = BTreeMap<String, Level>;

#[derive(Clone, Debug, Deserialize, schemars::JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Override {
    /// Globs, from the project root.
    pub paths: Vec<String>,
    pub rules: Levels,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, schemars::JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Level {
    Off,
    Advice,
    Warning,
    Error,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, schemars::JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum FailOn {
    Error,
    #[default]
    Warning,
    Advice,
    Never,
}

impl Config {
    /// An error names the line and, for an unknown key or value, the nearest known one.
    pub fn parse(text: &str) -> Result<Self> {
        let text = text.strip_prefix(BOM).unwrap_or(text);
        let config: Self = toml::from_str(text).map_err(|error| {
            let line = LineIndex::new(text).line(error.span().map_or(0, |span| span.start));
            anyhow!("line {line}: {}", with_nearest(reworded(error.message())))
        })?;
        let overridden = config.overrides.iter().flat_map(|each| each.rules.keys());
        config.rules.keys().chain(overridden).try_for_each(|name| audits::check_name(name))?;
        Ok(config)
    }
}

/// A message of the parser's, in the terms of someone who writes TOML.
fn reworded(message: &str) -> String {
    let terms = [
        ("unknown field", "unknown key"),
        ("unknown variant", "unknown value"),
        ("expected a sequence", "expected a list in [brackets]"),
        ("wanted string or table", "expected a word in quotes"),
    ];
    terms.iter().fold(message.to_owned(), |message, (theirs, ours)| message.replace(theirs, ours))
}

/// Serde quotes the unknown name and then every known one; the nearest of them says more.
fn with_nearest(message: String) -> String {
    let mut quoted = message.split('`').skip(1).step_by(2);
    let near = quoted.next().and_then(|unknown| nearest(unknown, quoted));
    match (message.split_once(", expected"), near) {
        (Some((fault, _)), Some(near)) if fault.starts_with("unknown") => {
            format!("{fault}; did you mean `{near}`?")
        }
        _ => message,
    }
}

impl Level {
    pub fn severity(self) -> Option<Severity> {
        match self {
            Self::Off => None,
            Self::Advice => Some(Severity::Advice),
            Self::Warning => Some(Severity::Warning),
            Self::Error => Some(Severity::Error),
        }
    }
}

impl FailOn {
    pub const NAMES: [(&str, Self); 4] = [
        ("error", Self::Error),
        ("warning", Self::Warning),
        ("advice", Self::Advice),
        ("never", Self::Never),
    ];

    pub fn is_reached_by(self, severity: Severity) -> bool {
        match self {
            Self::Error => severity >= Severity::Error,
            Self::Warning => severity >= Severity::Warning,
            Self::Advice => true,
            Self::Never => false,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn fault(text: &str) -> String {
        Config::parse(text).unwrap_err().to_string()
    }

    #[test]
    fn an_unknown_key_names_the_nearest() {
        assert_eq!(
            fault("\nfail_on = \"error\""),
            "line 2: unknown key `fail_on`; did you mean `fail-on`?"
        );
    }

    #[test]
    fn an_unknown_level_names_the_nearest() {
        assert!(fault("[rules]\ncontent = \"warnign\"").contains("did you mean `warning`?"));
    }

    #[test]
    fn a_value_of_the_wrong_kind_says_what_to_write() {
        assert_eq!(fault("[rules]\nphp-tag = false"), "line 2: expected a word in quotes");
        assert!(fault("exclude = 'drafts'").ends_with("expected a list in [brackets]"));
    }

    #[test]
    fn an_unknown_rule_is_refused() {
        assert!(
            fault("[rules]\nfile-unredable = \"off\"").contains("did you mean `file-unreadable`?")
        );
    }

    #[test]
    fn a_bom_and_crlf_are_read() {
        assert_eq!(
            Config::parse("\u{feff}fail-on = \"never\"\r\n").unwrap().fail_on,
            FailOn::Never
        );
    }
}
