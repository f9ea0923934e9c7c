//! Questions to servers about URLs. Holding a [`Prober`] is the user's consent: without one nothing
//! touches the network.

use std::collections::BTreeMap;
use std::fmt;
use std::sync::Arc;

use anyhow::Context;
use globset::GlobSet;
use serde::Deserialize;
use url::Url;

/// `[content.probing]` of `canonry.toml`.
#[derive(Clone, Debug, Deserialize, schemars::JsonSchema)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub struct ProbeSettings {
    /// A file in the project that remembers the outside URLs that worked.
    pub cache: Option<String>,
    /// For how many days a remembered URL is not asked about again.
    pub cache_days: u16,
    /// URLs that are never asked about. `*` stands for any text.
    pub exclude: Vec<String>,
    /// Requests a second, by host name; `*` is every outside host that is not named.
    pub pace: BTreeMap<String, f64>,
}

impl Default for ProbeSettings {
    fn default() -> Self {
        Self { cache: None, cache_days: 7, exclude: Vec::new(), pace: BTreeMap::new() }
    }
}

/// Compiled patterns of `exclude`.
#[derive(Default)]
pub struct UrlPatterns(GlobSet);

impl UrlPatterns {
    /// A pattern without a scheme holds for both, and one without a path for its whole host.
    pub fn new(patterns: &[String]) -> anyhow::Result<Self> {
        let mut set = GlobSet::builder();
        for written in patterns {
            let (scheme, rest) = written.split_once("://").unwrap_or(("http{,s}", written));
            let path = if rest.contains('/') { "" } else { "/*" };
            let glob = globset::GlobBuilder::new(&format!("{scheme}://{rest}{path}"))
                .empty_alternates(true)
                .case_insensitive(true)
                .build();
            set.add(glob.with_context(|| format!("`{written}` is not a valid pattern"))?);
        }
        Ok(Self(set.build()?))
    }

    pub fn matches(&self, url: &Url) -> bool {
        self.0.is_match(url.as_str())
    }
}

pub trait Prober: fmt::Debug + Send + Sync {
    /// Where the project's own site is served, if that may be asked.
    fn live_url(&self) -> Option<&Url>;

    /// The answer for each of `urls`, in their order.
    fn probe(&self, urls: &[Url], want: Want) -> Vec<Answer>;

    fn ask(&self, url: &Url, want: Want) -> Answer;
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Want {
    Status,
    /// The body too, if it is HTML or XML.
    Page,
}

pub type Answer = Result<Reply, Silence>;

#[derive(Clone, Debug)]
pub struct Reply {
    pub status: u16,
    pub redirects: usize,
    /// Where the redirects ended.
    pub url: Url,
    /// By its content type.
    pub is_html: bool,
    pub page: Option<Arc<str>>,
}

/// Why nothing is known of a URL.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Silence {
    /// It was not to be asked, or asking failed.
    Failed(String),
    /// Probing had stopped, for its host or for all.
    Halted(&'static str),
}

/// Reads the value of `--live-url`.
pub fn parse_url(text: &str) -> Result<Url, String> {
    let url = Url::parse(text).ok().filter(is_http);
    let url = url.ok_or("expected an http(s) URL, such as http://localhost:1313/")?;
    if has_credentials(&url) {
        return Err("a URL with credentials is never probed".to_owned());
    }
    Ok(url)
}

pub fn is_http(url: &Url) -> bool {
    matches!(url.scheme(), "http" | "https")
}

pub fn has_credentials(url: &Url) -> bool {
    !url.username().is_empty() || url.password().is_some()
}

impl fmt::Display for Silence {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Failed(reason) => f.write_str(reason),
            Self::Halted(reason) => write!(f, "halted: {reason}"),
        }
    }
}
