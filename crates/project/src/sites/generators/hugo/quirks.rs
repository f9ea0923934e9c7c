//! What Hugo's version and templates decide about a site's links, which no other module needs.

use rustc_hash::FxHashSet;

use crate::sites::Site;

#[derive(Default)]
pub struct Quirks {
    /// HTML without front matter may be served as it is, and not made into a page.
    pub copies_plain_html: bool,
    /// A render hook looks for the source file that a Markdown link names.
    pub hooks_links: bool,
    pub hooks_images: bool,
    /// A hook is the site's or a theme's, so it may do more than Hugo's own.
    pub has_own_hook: bool,
    /// Destinations to which such a hook gives a meaning.
    pub hook_words: FxHashSet<String>,
    /// The shortcodes whose body is rendered as a part of the home page.
    pub rendered_at_home: Vec<String>,
}

impl Quirks {
    pub fn of(site: &Site) -> &Self {
        site.quirks.downcast_ref().expect("`configure` gives each Hugo site its quirks")
    }
}
