//! The URLs that a move takes from a site, and the redirects that keep them.

use anyhow::{Context, Result, bail};
use canonry_project::sites::{Redirect, SiteMap};
use canonry_project::{Edits, Moves, Project};

/// Both URLs are from the root of the host.
pub struct OldUrl {
    pub from: String,
    /// `None` if the page is no longer published.
    pub to: Option<String>,
    pub is_redirected: bool,
    site: usize,
    redirect: Option<Redirect>,
}

/// The URLs of pages that `before` serves and `after` does not.
pub fn lost(before: &Project, after: &Project, moves: &Moves) -> Vec<OldUrl> {
    let mut lost = Vec::new();
    for (index, site) in before.sites.all().iter().enumerate() {
        let root = moves.renamed(&site.root);
        let Some(later) = after.sites.all().iter().position(|it| it.root == root) else { continue };
        let later: &SiteMap = after.map(later);
        for (source, url) in before.map(index).published() {
            if later.serves(&after.tree, url) {
                continue;
            }
            let new_source = moves.renamed(source);
            let page = later.page_of(&new_source).map(|page| &later.pages[page]);
            let redirect = page.filter(|page| page.is_built()).map(|page| Redirect {
                old_source: source.clone(),
                new_source,
                from: url.to_owned(),
                to: page.url.clone(),
            });
            lost.push(OldUrl {
                from: format!("{}{url}", site.prefix()),
                to: redirect.as_ref().map(|it| format!("{}{}", site.prefix(), it.to)),
                is_redirected: false,
                site: index,
                redirect,
            });
        }
    }
    lost.sort_by(|a, b| (a.site, &a.from).cmp(&(b.site, &b.from)));
    lost
}

/// Adds the edits that redirect each of `urls` whose page is still published.
pub fn redirect(project: &Project, urls: &mut [OldUrl], edits: &mut Edits) -> Result<()> {
    for urls in urls.chunk_by_mut(|a, b| a.site == b.site) {
        let map = project.map(urls[0].site);
        let mut redirects = Vec::new();
        for url in urls {
            url.is_redirected = url.redirect.is_some();
            redirects.extend(url.redirect.take());
        }
        if redirects.is_empty() {
            continue;
        }
        map.write_redirects(project, &redirects, edits).with_context(|| {
            format!(
                "the {} site has no place for a redirect; set up its plugin for those, or give its \
                 host a `_redirects` file",
                map.site.framework()
            )
        })?;
    }
    Ok(())
}

/// `after` has the redirects, and so must serve each old URL whose page it has.
pub fn ensure_kept(before: &Project, after: &Project, moves: &Moves) -> Result<()> {
    if let Some(url) = lost(before, after, moves).iter().find(|url| url.to.is_some()) {
        bail!("no redirect that Canonry can write keeps `{}`", url.from);
    }
    Ok(())
}
