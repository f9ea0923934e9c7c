//! `[world]` of `canonry.toml`.

use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Default, Deserialize, schemars::JsonSchema)]
#[schemars(rename = "WorldSettings")]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub struct Settings {
    /// The vault's folder, for a vault whose `.obsidian` folder is not there to mark it.
    pub root: Option<String>,
    /// Whether notes are held to the eight category folders and their templates.
    pub layout: Option<Layout>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, Serialize, schemars::JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Layout {
    /// Category folders and a `World Overview.md`, with the conventions that go with them.
    Structured,
    /// Any other vault.
    Free,
}
