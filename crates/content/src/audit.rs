//! One run of the audit: its files, and the settings that the rules consult.

use std::sync::Arc;

use canonry_model::{Findings, Invocation, Rule};
use canonry_project::built::Folder;
use canonry_project::{FileId, PerFile};
use canonry_syntax::text::RelPath;
use rustc_hash::FxHashSet;

use super::dictionaries::Dictionaries;
use super::discovery::Discovered;
use super::file_info::FileInfo;
use super::links::ImageNames;
use super::live::Unprobed;
use super::settings::{Options, Thresholds};
use super::snippets::IncludeTexts;

pub struct Content {
    pub(crate) invocation: Invocation,
    /// With the config's language, if the command line gave none.
    pub(crate) options: Options,
    /// Under `--quick`, all the rules that run.
    pub(crate) only: Option<&'static [&'static Rule]>,
    pub(crate) thresholds: Thresholds,
    pub(crate) discovered: Discovered,
    /// Sorted.
    pub(crate) files: Vec<RelPath>,
    /// In their place, for a site whose content is in a CMS: the URLs of its pages, sorted.
    pub(crate) served: Vec<RelPath>,
    /// The pages that such a site lists, and that were not read.
    pub(crate) unserved: Vec<Unprobed>,
    pub(crate) infos: PerFile<Arc<FileInfo>>,
    /// Hosts here are in lower case and have no `www.`.
    pub(crate) old_domains: Vec<String>,
    pub(crate) live_host: Option<String>,
    /// The files that came along from Joomla, each from `images/stories/` on.
    pub(crate) joomla_images: FxHashSet<String>,
    pub(crate) accepted_words: FxHashSet<String>,
    pub(crate) dictionaries: Dictionaries,
    pub(crate) max_image_kb: u64,
    pub(crate) image_names: ImageNames,
    pub(crate) include_texts: IncludeTexts,
    pub(crate) build: Option<Folder>,
}

impl Content {
    pub(crate) fn info_of(&self, file: FileId) -> Arc<FileInfo> {
        self.infos.get(file).unwrap_or_default()
    }

    pub(crate) fn takes(&self, rule: &Rule) -> bool {
        self.only.is_none_or(|only| only.contains(&rule))
    }

    /// Whether it is worth looking for findings of `rule`.
    pub(crate) fn runs(&self, rule: &Rule, out: &Findings) -> bool {
        out.wants(rule) && self.takes(rule)
    }
}
