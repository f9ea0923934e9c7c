//! What `canonry.toml` and the command line can tell the audit.

use std::collections::BTreeMap;

use anyhow::{Context, ensure};
use canonry_syntax::text::glob_set;
use globset::GlobSet;
use regex::Regex;
use serde::Deserialize;

use super::Tier;
use super::words::{ContentType, Lexicon};

/// `[coverage]` of `canonry.toml`.
#[derive(Clone, Debug, Default, Deserialize, schemars::JsonSchema)]
#[schemars(rename = "CoverageSettings")]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub struct Settings {
    /// Globs of design documents to read, beside those of any layout that the project has.
    pub documents: Vec<String>,
    /// Content types to add or to correct, by name.
    pub types: BTreeMap<String, TypeSettings>,
}

#[derive(Clone, Debug, Default, Deserialize, schemars::JsonSchema)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub struct TypeSettings {
    /// More words that the design uses for the type. English plurals follow by themselves.
    pub nouns: Vec<String>,
    /// Globs of the only files that hold its pieces.
    pub paths: Vec<String>,
    /// A regular expression: each match in `paths` is a piece, named by the first group.
    pub pattern: Option<String>,
    /// `false` leaves the type out of the audit.
    pub enabled: Option<bool>,
}

/// What the command line adds. The default is what `check` and `fix` use.
#[derive(Clone, Debug, Default)]
pub struct Options {
    pub system: Option<String>,
    pub summary: bool,
    pub workflow: Option<Tier>,
    /// The largest planned size is Specified, and not the earliest.
    pub full_game: bool,
}

/// The settings, checked and compiled.
#[derive(Default)]
pub struct Corrections {
    pub disabled: Vec<ContentType>,
    pub searches: Vec<Search>,
}

/// Where the settings say that a type's pieces are.
pub struct Search {
    pub content: ContentType,
    pub globs: Vec<String>,
    pub paths: GlobSet,
    pub pattern: Option<Regex>,
}

impl Settings {
    /// Teaches `vocabulary` the nouns, and returns the rest.
    pub(super) fn apply(&self, lexicon: &mut Lexicon) -> anyhow::Result<Corrections> {
        let mut corrections = Corrections::default();
        for (name, settings) in &self.types {
            let content = lexicon.configure(name, &settings.nouns);
            let search =
                settings.search(content).with_context(|| format!("in [coverage.types.{name}]"))?;
            corrections.searches.extend(search);
            corrections.disabled.extend((settings.enabled == Some(false)).then_some(content));
        }
        Ok(corrections)
    }
}

impl TypeSettings {
    fn search(&self, content: ContentType) -> anyhow::Result<Option<Search>> {
        if self.paths.is_empty() {
            ensure!(self.pattern.is_none(), "`pattern` needs `paths` to search in");
            return Ok(None);
        }
        let pattern = self.pattern.as_deref().map(Regex::new).transpose();
        let pattern = pattern.context("`pattern` is not a valid regular expression")?;
        let (globs, paths) = (self.paths.clone(), glob_set(&self.paths)?);
        Ok(Some(Search { content, globs, paths, pattern }))
    }
}
