//! What one run of the audit looks at.

use std::sync::Arc;

use canonry_syntax::text::RelPath;

use super::history::History;
use super::vault::Vault;

/// The audit of one world.
pub struct World {
    pub(super) vault: Vault,
    /// The only category to report on, as the world spells it.
    pub(super) category: Option<String>,
    pub(super) history: Arc<History>,
}

impl World {
    pub(super) fn shows(&self, path: &RelPath) -> bool {
        self.category.as_ref().is_none_or(|only| only == self.vault.category_name(path))
    }
}
