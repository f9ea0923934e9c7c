//! A file for each format, each with its own escaping. None of them names an audit or a rule.

mod concise;
mod github;
mod gitlab;
mod html;
mod json;
mod junit;
pub mod markdown;
pub mod rule_page;
mod sarif;
mod text;
mod wording;

use std::io;

use canonry_model::Report;
use canonry_project::Workdir;

pub use text::TextOptions;
pub use wording::{left_out, not_assessed};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    Text,
    Concise,
    Json,
    Markdown,
    Sarif,
    Github,
    Gitlab,
    Junit,
    Html,
}

impl Format {
    pub const NAMES: [(&str, Self); 9] = [
        ("text", Self::Text),
        ("concise", Self::Concise),
        ("json", Self::Json),
        ("markdown", Self::Markdown),
        ("sarif", Self::Sarif),
        ("github", Self::Github),
        ("gitlab", Self::Gitlab),
        ("junit", Self::Junit),
        ("html", Self::Html),
    ];

    pub fn shows_source(self) -> bool {
        matches!(self, Self::Text | Self::Html)
    }

    /// Whether the format holds findings alone, so that what was not assessed must be said beside it.
    pub fn is_bare(self) -> bool {
        matches!(self, Self::Concise | Self::Github | Self::Gitlab | Self::Junit)
    }

    /// What the format had no room for.
    pub fn limit_note(self, report: &Report) -> Option<String> {
        if self == Self::Sarif { sarif::limit_note(report) } else { None }
    }

    /// The formats of CI services give their paths from `checkout`.
    pub fn render(
        self,
        report: &Report,
        options: &TextOptions,
        checkout: &Workdir,
        out: &mut dyn io::Write,
    ) -> io::Result<()> {
        match self {
            Self::Text => text::render(report, options, out),
            Self::Concise => concise::render(report, out),
            Self::Json => json::render(report, out),
            Self::Markdown => markdown::render(report, out),
            Self::Sarif => sarif::render(report, checkout, out),
            Self::Github => github::render(report, checkout, out),
            Self::Gitlab => gitlab::render(report, checkout, out),
            Self::Junit => junit::render(report, checkout, out),
            Self::Html => html::render(report, out),
        }
    }
}
