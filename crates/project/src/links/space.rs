//! What every kind of place in which links are followed can do.

use canonry_syntax::text::RelPath;

use super::{Origin, Resolution, Verdict, spelling};
use crate::outline::Link;
use crate::url::Parts;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Space {
    /// A code host, which shows the files as they lie.
    Repository,
    Site,
    Vault,
}

/// One space, seen from the file in which some links are written.
pub trait LinkSpace: Sync {
    fn origin(&self) -> &Origin<'_>;

    fn resolve(&self, link: &Link) -> Resolution;

    /// What the decoded `path` reaches for certain, if it is written as `like` is.
    fn locate(&self, like: &Link, path: &str) -> Resolution;

    /// Decoded paths that may lead to the file `to`, those most like `like` first.
    fn paths_to(&self, to: &RelPath, like: &Link) -> Vec<String>;

    /// The decoded path of a destination, and what follows it as that is written.
    fn split<'l>(&self, link: &Link<'l>) -> (String, &'l str) {
        let parts = Parts::of(link.url);
        (parts.path.into_owned(), parts.suffix)
    }

    /// The destination of `like` with another path; `None` if that cannot be written in its form.
    fn with_path(&self, like: &Link, path: &str) -> Option<String> {
        Some(spelling::with_path(like, self.split(like).1, path, spelling::IN_URL))
    }

    /// Destinations that lead to `to` in the form of `like`, the best first. Each has been followed.
    fn spell(&self, to: &RelPath, like: &Link) -> Vec<String> {
        let mut spellings = Vec::new();
        let mut paths = self.paths_to(to, like);
        // A relative link works wherever the site is served, and its author may count on that.
        paths.sort_by_key(|path| path.starts_with('/') != like.url.starts_with('/'));
        for path in paths {
            let found = self.locate(like, &path);
            let reached = found.target.and_then(|target| self.origin().source_of(&target));
            if found.verdict == Verdict::Ok && !found.is_ambiguous && reached.as_ref() == Some(to) {
                spellings.extend(self.with_path(like, &path));
            }
        }
        spellings
    }
}
