//! URLs that a change takes away from a site. Links within the project can be mended; those in
//! bookmarks, search engines and other sites cannot.

use std::collections::BTreeMap;

use canonry_model::{Findings, Location, Rule, Severity};
use canonry_project::Project;
use canonry_project::sites::State;
use canonry_syntax::text::RelPath;

pub static URL_REMOVED: Rule = Rule {
    name: "url-removed",
    summary: "A page's URL that the site served before the change, and now neither serves nor redirects",
    why: "Bookmarks, search engines and other sites still lead there. Needs `--since`; in the \
          examples the page had no `slug` before.",
    bad: &[
        ("hugo.toml", "title = 'Orchard'\n"),
        ("content/pears.md", "---\ntitle: Pears\nslug: perry\n---\n"),
    ],
    good: &[
        ("hugo.toml", "title = 'Orchard'\n"),
        ("content/pears.md", "---\ntitle: Pears\nslug: perry\naliases: [/pears/]\n---\n"),
    ],
    ..Rule::base(Severity::Advice, "CC6")
};

/// A URL at which a site served a page.
#[derive(Clone, Debug)]
pub struct PageUrl {
    site_root: RelPath,
    url: String,
    /// By its latest name, which need not exist any more.
    source: RelPath,
}

impl PageUrl {
    /// Those that are certain.
    pub fn all_of(project: &Project, renamed: &BTreeMap<RelPath, RelPath>) -> Vec<Self> {
        let mut urls = Vec::new();
        for (index, site) in project.sites.all().iter().enumerate() {
            for (source, url) in project.map(index).published() {
                let source = renamed.get(source).unwrap_or(source).clone();
                urls.push(Self { site_root: site.root.clone(), url: url.to_owned(), source });
            }
        }
        urls
    }
}

pub fn judge_removed(project: &Project, earlier: Option<&[PageUrl]>, out: &mut Findings) {
    let Some(earlier) = earlier else {
        return out.not_applicable(&URL_REMOVED, "no --since given");
    };
    let sites = project.sites.all().iter().enumerate();
    let readable = sites.filter(|(_, site)| site.fault.is_none());
    let by_root: BTreeMap<&RelPath, usize> = readable.map(|(at, site)| (&site.root, at)).collect();
    let mut compared = false;
    for PageUrl { site_root, url, source } in earlier {
        let Some(&site) = by_root.get(site_root) else { continue };
        compared = true;
        let map = project.map(site);
        if map.serves(&project.tree, url) {
            continue;
        }
        let shown = |url: &str| format!("{}{url}", map.site.prefix());
        let message = format!("the site no longer serves `{}`", shown(url));
        let finding = out.report(&URL_REMOVED, Location::file(source), message);
        match map.page_of(source).map(|page| &map.pages[page]) {
            Some(page) if page.state == State::Published => {
                finding.help(format!("redirect it to `{}`", shown(&page.url)))
            }
            _ => finding.help("redirect it to the page that takes its place"),
        };
    }
    if !compared {
        out.not_applicable(&URL_REMOVED, "no site had pages with known URLs before the change");
    }
}
