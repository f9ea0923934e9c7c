//! The outside URLs that worked, kept from run to run. A dead one is asked about every time, so
//! that a page that is back stops failing at once.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use canonry_project::ReadError;
use canonry_project::probe::Reply;
use canonry_syntax::text::RelPath;
use jiff::civil::Date;
use serde::{Deserialize, Serialize};
use url::Url;

use crate::host::{read_text, write};

const VERSION: u32 = 1;
/// A job that is stopped for taking too long keeps most of its work.
const SAVED_EVERY: usize = 100;

pub struct Cache {
    root: PathBuf,
    path: RelPath,
    today: Date,
    stored: Stored,
    unsaved: usize,
}

#[derive(Serialize, Deserialize)]
struct Stored {
    #[serde(rename = "canonry-url-cache")]
    version: u32,
    urls: BTreeMap<String, Entry>,
}

#[derive(Serialize, Deserialize)]
struct Entry {
    /// As `YYYY-MM-DD`.
    checked: String,
    status: u16,
    redirects: usize,
    /// Where the redirects ended.
    url: String,
    html: bool,
}

impl Cache {
    /// A file that holds anything else is refused, and so never overwritten.
    pub fn open(root: &Path, named: &str, today: Date, days: u16) -> Result<Self> {
        let path = RelPath::root().resolve(named).filter(|_| !Path::new(named).has_root());
        let Some(path) = path else { bail!("the cache `{named}` is outside the project") };
        let mut stored = match read_text(&root.join(path.as_str())) {
            Err(ReadError::Missing) => Stored { version: VERSION, urls: BTreeMap::new() },
            read => serde_json::from_str(&read.with_context(|| path.to_string())?)
                .with_context(|| format!("{path} is no cache of URLs"))?,
        };
        stored.urls.retain(|_, entry| {
            let age =
                entry.checked.parse().map(|day: Date| today.duration_since(day).as_hours() / 24);
            age.is_ok_and(|age| (0..i64::from(days)).contains(&age))
        });
        let cache = Self { root: root.to_owned(), path, today, stored, unsaved: 0 };
        // Better to hear now that it cannot be written than after an hour of requests.
        cache.write()?;
        Ok(cache)
    }

    pub(super) fn get(&self, url: &Url) -> Option<Reply> {
        let entry = self.stored.urls.get(url.as_str())?;
        Some(Reply {
            status: entry.status,
            redirects: entry.redirects,
            url: entry.url.parse().ok()?,
            is_html: entry.html,
            page: None,
        })
    }

    pub(super) fn insert(&mut self, url: &Url, reply: &Reply) {
        let entry = Entry {
            checked: self.today.to_string(),
            status: reply.status,
            redirects: reply.redirects,
            url: reply.url.to_string(),
            html: reply.is_html,
        };
        self.stored.urls.insert(url.to_string(), entry);
        self.unsaved += 1;
        if self.unsaved >= SAVED_EVERY {
            self.save();
        }
    }

    pub(super) fn save(&mut self) {
        // It could be written a moment ago. If it cannot now, that costs time and changes no finding.
        if self.unsaved > 0 && self.write().is_ok() {
            self.unsaved = 0;
        }
    }

    fn write(&self) -> Result<()> {
        write::export(&self.root, &self.path, &(serde_json::to_string_pretty(&self.stored)? + "\n"))
    }
}
