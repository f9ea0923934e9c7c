//! What one run of the audit looks at.

use canonry_syntax::text::RelPath;

use super::vault::Vault;

/// The audit of one world.
pub struct World {
    pub(super) vault: Vault,
    /// The only category to report on, as the world spells it.
    pub(super) category: Option<String>,
}

impl World {
    pub(super) fn shows(&self, path: &RelPath) -> bool {
        self.category.as_ref().is_none_or(|only| only == self.vault.category_name(path))
    }
}
