//! Where links lead, and how to write one that leads somewhere.
//!
//! A link is followed in a *space*: on a code host, on the built site, or in Obsidian. Each
//! [`LinkSpace`] resolves a link to a [`Verdict`], and spells a link to a given file. The
//! [`LinkIndex`] keeps the verdicts as *edges*, so that broken links, orphans, backlinks and moves
//! are all questions to it. A [`Resolver`] holds what the spaces work out on the way.

mod aliases;
mod anchors;
mod browser;
mod completion;
mod edges;
mod ids;
mod includes;
mod index;
mod inferred;
mod known_names;
mod mend;
mod mentions;
mod origin;
mod rebase;
mod refragment;
mod relink;
mod renames;
mod repository;
mod resolution;
mod resolver;
mod site;
mod space;
mod spelling;
mod supplied;
mod template_ids;
mod templates;
mod uncertain;
mod vault;

pub use completion::Completion;
pub(crate) use edges::Edges;
pub use edges::{Edge, Outgoing};
pub use includes::Part;
pub use index::{LinkIndex, LinkSource};
pub use mend::Mend;
pub use origin::{OnSite, Origin};
pub use rebase::{rebase_listings, rebase_sourceless};
pub use refragment::refragment;
pub use relink::{Relink, relink};
pub use renames::Renames;
pub use resolution::{AnchorAt, Miss, Reason, Resolution, Verdict};
pub use resolver::Resolver;
pub use space::{LinkSpace, Space};
pub use vault::{NoteLink, VaultSpace};
