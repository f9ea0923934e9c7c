//! The verdicts that hold on a site whose URLs are not known.

use canonry_syntax::text::{RelPath, fold_case};

use super::{Origin, Reason, Resolution, Resolver, Verdict};
use crate::outline::Link;
use crate::sites::{Served, Uncertainty};
use crate::url::{Parts, extension_of};

impl Resolver<'_> {
    /// What is left of a resolution that rests on the usual URLs of pages.
    pub(super) fn under_any_urls(
        &self,
        link: &Link,
        found: Resolution,
        why: Uncertainty,
    ) -> Resolution {
        let reason = match why {
            Uncertainty::NoProfile => Reason::NoProfile,
            Uncertainty::ComputedUrls => Reason::ComputedUrls,
        };
        let path = RelPath::new(Parts::of(link.url).path);
        let names_file = extension_of(&path).is_some_and(|extension| extension != "html");
        let holds = match (found.verdict, &found.miss) {
            (Verdict::Unknown(_), _) => true,
            // The generator looked for a source file.
            (_, Some(miss)) if miss.url.is_none() => true,
            // No way of making URLs finds a source that is nowhere in the project.
            (_, Some(_)) => {
                let is_nowhere = self.known_names.spellings_of(&fold_case(path.stem())).is_empty();
                names_file && (link.is_image || path.is_markdown()) && is_nowhere
            }
            _ => path.is_root() || names_file || matches!(found.target, Some(Served::File(_))),
        };
        match found.verdict {
            _ if !holds => Resolution { target: found.target, ..Resolution::unknown(reason) },
            Verdict::UnknownId(_) if why == Uncertainty::NoProfile => {
                Resolution { verdict: Verdict::UnknownId(reason), ..found }
            }
            _ => found,
        }
    }

    /// Whether a path that resolves here is sure to work, so that a link may be rewritten to it.
    pub(super) fn proves_path(&self, origin: &Origin, link: &Link) -> bool {
        let path = Parts::of(link.url).path;
        let names_file = extension_of(&path).is_some_and(|extension| extension != "html");
        match origin.on {
            Some(on) => on.map.site.uncertainty.is_none() && (names_file || !on.map.has_guesses()),
            None => (names_file && !path.starts_with('/')) || !self.is_inferred_page(&origin.file),
        }
    }

    /// The same of a fragment.
    pub(super) fn proves_id(&self, origin: &Origin) -> bool {
        match origin.on {
            Some(on) => on.map.site.uncertainty.is_none() && !on.map.site.conventions.ids.loose,
            None => !self.is_inferred_page(&origin.file),
        }
    }
}
