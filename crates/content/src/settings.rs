//! What the config and the command line say to the content audit.

use std::sync::Arc;

use canonry_project::probe::{ProbeSettings, Prober};
use canonry_project::sites::LinkSettings;
use canonry_syntax::text::RelPath;
use serde::Deserialize;

use super::language::LanguageCode;
use super::links::PageUrl;

/// `[content]` of `canonry.toml`.
#[derive(Clone, Debug, Deserialize, schemars::JsonSchema)]
#[schemars(rename = "ContentSettings")]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub struct Settings {
    /// The content roots, in place of the detected ones.
    pub paths: Vec<String>,
    /// The ISO 639-1 language of every file.
    pub lang: Option<String>,
    /// The thresholds for stale pages and duplicates.
    pub profile: Profile,
    /// Hosts that the site has left.
    pub old_domains: Vec<String>,
    pub links: LinkSettings,
    pub probing: ProbeSettings,
    /// Accepted spellings, and files that list more.
    pub words: Vec<String>,
    /// A folder of Hunspell files.
    pub dictionaries: Option<String>,
    /// The size above which an image is oversized, in units of 1,024 bytes.
    pub max_image_kb: u64,
}

/// What the command line adds. The default is what `check` and `fix` use.
#[derive(Clone, Debug, Default)]
pub struct Options {
    pub content_paths: Vec<RelPath>,
    /// The project's root is among the `PATH`s, so all its Markdown is content.
    pub names_project: bool,
    pub lang: Option<LanguageCode>,
    pub profile: Option<Profile>,
    pub quick: bool,
    /// As given, whether or not it may be probed.
    pub live_url: Option<url::Url>,
    /// There is one only after consent.
    pub prober: Option<Arc<dyn Prober>>,
    pub build: Build,
    pub report: Option<ReportRequest>,
    pub persist_backlog: bool,
    /// Under `--since`, what the sites served then.
    pub earlier_urls: Option<Arc<[PageUrl]>>,
}

/// Which built site decides on links.
#[derive(Clone, Debug, Default)]
pub enum Build {
    /// That of the config, if it names one.
    #[default]
    Configured,
    /// By its path from the project's root, which it may leave.
    At(RelPath),
    /// The files are not those that any build was made from.
    None,
}

/// Where the report files go, and what they record of the call.
#[derive(Clone, Debug)]
pub struct ReportRequest {
    pub folder: RelPath,
    pub timestamp: jiff::Timestamp,
    pub arguments: String,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, schemars::JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Profile {
    #[default]
    Default,
    Blog,
    Docs,
    Ecommerce,
    Marketing,
}

/// What a profile expects of a complete site.
pub struct Thresholds {
    pub name: &'static str,
    pub stale_days: i32,
    /// The fewest words of a paragraph that can be a duplicate.
    pub duplicate_words: usize,
    /// A section of mostly old pages is an archive.
    pub convention_excuses_age: bool,
    /// A page with a date is never stale or an orphan.
    pub date_excuses: bool,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            paths: Vec::new(),
            lang: None,
            profile: Profile::Default,
            old_domains: Vec::new(),
            links: LinkSettings::default(),
            probing: ProbeSettings::default(),
            words: Vec::new(),
            dictionaries: None,
            max_image_kb: 500,
        }
    }
}

impl Profile {
    /// Those that the command line offers.
    pub const CHOICES: [Self; 4] = [Self::Blog, Self::Docs, Self::Ecommerce, Self::Marketing];

    pub fn thresholds(self) -> Thresholds {
        let (name, stale_days, duplicate_words) = match self {
            Self::Default => ("default", 730, 30),
            Self::Blog => ("blog", 730, 30),
            Self::Docs => ("docs", 365, 50),
            Self::Ecommerce => ("ecommerce", 180, 80),
            Self::Marketing => ("marketing", 365, 20),
        };
        Thresholds {
            name,
            stale_days,
            duplicate_words,
            convention_excuses_age: matches!(self, Self::Default | Self::Blog),
            date_excuses: self == Self::Blog,
        }
    }
}
