//! Questions to servers about URLs. Holding a [`Prober`] is the user's consent: without one nothing
//! touches the network.

use std::fmt;
use std::sync::Arc;

use url::Url;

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
